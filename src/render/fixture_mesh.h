// A fixture as plain data. libthrong-io writes it and the renderer reads it.
#ifndef THRONG_RENDER_FIXTURE_MESH_H
#define THRONG_RENDER_FIXTURE_MESH_H

#include <math.h>
#include <throng/fixture.h>

#include "people/character.h"

#define THRONG_MIN_FIXTURE_SCALE 1e-6
#define THRONG_MAX_FIXTURE_SCALE 1e6
#define THRONG_MAX_FIXTURE_REACH 1e6 // Metres from its origin, once it is scaled.

typedef struct throng_fixture_vertex {
    float position[3], normal[3]; // z is up. The normal is zero where faces are flat.
    float uv[2];
    uint16_t colour[4]; // Linear.
} throng_fixture_vertex;

struct throng_fixture {
    // The readers' home for pieces, textures and warnings. It has the indices too, but no vertices.
    throng_character *parts;
    throng_fixture_vertex *vertices;
    uint32_t vertex_count;
    float radius, bottom, top; // Of an upright cylinder round the origin that holds it.
};

static inline void throng_fixture_take_in(throng_fixture *fixture, const float at[3]) {
    fixture->radius = fmaxf(fixture->radius, hypotf(at[0], at[1]));
    fixture->bottom = fminf(fixture->bottom, at[2]);
    fixture->top = fmaxf(fixture->top, at[2]);
}

static inline double throng_fixture_reach(const throng_fixture *fixture) {
    return fmaxf(fixture->radius, fmaxf(fixture->top, -fixture->bottom));
}

#endif
