// The ladder of detail: which way of drawing somebody suits their size on screen.
#ifndef THRONG_RENDER_LADDER_H
#define THRONG_RENDER_LADDER_H

#include <throng/render.h>

#include "people/family.h"
#include "people/look.h"

// The meshes come first, from 0.
enum {
    THRONG_LEVEL_IMPOSTOR = THRONG_LEVEL_COUNT, // See impostor.h.
    THRONG_LEVEL_OCTREE, // The rest are specks: see splats.h. Only this one has a pose.
    THRONG_LEVEL_LIMBS,
    THRONG_LEVEL_POINT,
    THRONG_LEVEL_TILE,       // See quadtree.h.
    THRONG_RUNG_TESSELLATED, // No level of its own: it is the finest mesh, from close up.
    THRONG_RUNG_COUNT,
    THRONG_NOT_DRAWN = 15
};

// Past the meshes, everybody changes rung at a size of their own, within this percentage.
enum { THRONG_SCATTER = 12 };

// What a host has asked for. Zeroed, it is the default.
typedef struct throng_ladder {
    throng_quality quality;
    bool sees_all; // Occlusion culling is off.
    bool coloured;
    bool forced;
    uint8_t rung;     // If forced, its level,
    bool tessellates; // and whether that is for close-ups.
} throng_ladder;

// Leaves `ladder` alone if `def` is bad, and its quality in any case.
throng_status throng_ladder_set(throng_ladder *ladder, const throng_ladder_def *def,
                                throng_error *err);

// How tall somebody of the base height must be on screen to have that level.
float throng_crowd_least_pixels(throng_quality quality, uint32_t level);
// For somebody with the finest mesh: from 0, if it is drawn as it is, to 1, fully tessellated.
float throng_closeness(const throng_ladder *ladder, float pixels);
// The level for a part of somebody who has a mesh, of which only a share shows past nearer people.
uint32_t throng_covered_level(throng_quality quality, uint32_t level, float share);
// Whether a mesh is lit and painted in full at each pixel. If not, it is lit at its vertices.
bool throng_is_fine(throng_quality quality, uint32_t level, float pixels);
// A shadow is blurred, so it can come from a coarser level than its caster is drawn at.
uint32_t throng_shadow_level(throng_quality quality, uint32_t level);

uint32_t throng_rung_colour(uint32_t rung); // 0xRRGGBB.
// The same person, in the colour of their rung from head to foot.
throng_look throng_look_on_rung(const throng_look *look, uint32_t rung);

#endif
