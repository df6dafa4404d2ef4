// The cloth that hangs from one person's hips, as it moves. A coarse cage of masses and springs is
// simulated, and the vertices of their garments follow it. Lengths are metres from their feet.
#ifndef THRONG_PEOPLE_CLOTH_H
#define THRONG_PEOPLE_CLOTH_H

#include "motion/skeleton.h"
#include "people/family.h"
#include "people/look.h"
#include "people/seat.h"

// Coarser meshes have too few vertices to keep a knee covered. They may still cast the shadow.
enum { THRONG_LAST_CLOTH_LEVEL = 1 };

// A top that lies over a skirt, or a skirt under a coat, moves with it.
typedef enum throng_layer {
    THRONG_LAYER_TOP,
    THRONG_LAYER_BOTTOM,
    THRONG_LAYER_COUNT
} throng_layer;

typedef struct throng_cloth throng_cloth;

// One texel for person_drape.glsl.
typedef struct throng_cloth_vertex {
    float position[3];
    int8_t normal[3]; // In 127ths, as is
    int8_t share;     // how far the vertex goes from its skinned place to this one.
} throng_cloth_vertex;

// Whether a part has cloth that hangs below the crotch.
bool throng_part_hangs(const throng_family *family, throng_body_part part);

// The share of their usual stride that somebody's hem leaves them.
float throng_stride_allowed(const throng_look *look);

// NULL if there is no memory. `family` must outlive it.
throng_cloth *throng_cloth_create(const throng_family *family);
void throng_cloth_destroy(throng_cloth *cloth);

// What the cloth rests on from now on. NULL, as at first, is nothing.
void throng_cloth_set_seat(throng_cloth *cloth, const throng_seat *seat);
// Fits the cloth to a look whose top or bottom hangs, and lets it come to rest in `pose`, in the
// draught of somebody moving at `velocity`.
void throng_cloth_begin(throng_cloth *cloth, const throng_look *look, const throng_pose *pose,
                        const double velocity[3]);
// Follows the body to `pose`, which it reaches after `seconds` with its feet moved by `shift`.
void throng_cloth_advance(throng_cloth *cloth, const throng_pose *pose, const double shift[3],
                          double seconds);

// All that changes once it has begun. It may be copied to cloth that has begun with the same look.
struct throng_cage *throng_cloth_cage(throng_cloth *cloth);

// The mesh that moves, or NULL if that layer stays skinned.
const throng_part_mesh *throng_cloth_mesh(const throng_cloth *cloth, throng_layer layer,
                                          uint32_t level);
// Writes every vertex of that mesh, moved by `feet` and with its share scaled by `share`. False if
// there is no memory.
bool throng_cloth_place(throng_cloth *cloth, throng_layer layer, uint32_t level,
                        const float feet[3], double share, throng_cloth_vertex *out);

#endif
