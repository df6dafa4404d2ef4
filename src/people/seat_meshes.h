// The chair and the wheelchair at every level of detail, ready to draw.
#ifndef THRONG_PEOPLE_SEAT_MESHES_H
#define THRONG_PEOPLE_SEAT_MESHES_H

#include "people/family.h"
#include "people/seat.h"

enum { THRONG_SEAT_LEVELS = THRONG_LEVEL_COUNT + 1 }; // The last goes with a speck.

// In the order of the table in seat.vert.
typedef enum throng_seat_material {
    THRONG_SEAT_ENAMEL, // In the owner's colour.
    THRONG_SEAT_FABRIC,
    THRONG_SEAT_RUBBER,
    THRONG_SEAT_BRIGHT_METAL,
    THRONG_SEAT_DARK_METAL,
    THRONG_SEAT_WOOD,
} throng_seat_material;

typedef struct throng_seat_vertex {
    float position[3], normal[3];
    float gives[3]; // How far it goes with a seat's front, back and side: along x, x and y.
    uint8_t material;
    // 1 on a big wheel and 2 on a caster's, which turn. Their positions are from their axles.
    uint8_t wheel;
    float axle[3];
} throng_seat_vertex;

typedef struct throng_seat_meshes {
    struct throng_seat_mesh {
        uint32_t first_index, index_count; // Triangles, anticlockwise.
    } meshes[THRONG_SEAT_KIND_COUNT][THRONG_SEAT_LEVELS];
    throng_seat_vertex *vertices;
    uint32_t *indices;
    uint32_t vertex_count, index_count;
} throng_seat_meshes;

// False if there is no memory. Release them either way.
bool throng_seat_meshes_make(throng_seat_meshes *out);
void throng_seat_meshes_release(throng_seat_meshes *meshes);

#endif
