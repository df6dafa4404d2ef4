// Decides on the device who can be seen, whose shadow can, and on which rung each is drawn. Only
// the head counts come back, and a sorted list of those whom the CPU has to pose.
#ifndef THRONG_RENDER_CULLING_H
#define THRONG_RENDER_CULLING_H

#include "render/sieve.h"

// Starts zeroed. The context owns its objects.
typedef struct throng_culler {
    GLuint of_people, of_tiles, sort; // Programs.
    throng_store tallies, listed[2];
    throng_store specks; // For splats.h: a list of each kind, in no order.
    uint32_t first_specks[THRONG_SPECK_KINDS], speck_counts[THRONG_SPECK_KINDS];
    // A bit for each thirty-second of the picture that may hold any: from the left, and upwards.
    uint32_t speck_extent[2];
} throng_culler;

// Fills the list's `sighted` and `counts`. It is an error for more than `most_listed` people to
// need posing.
throng_status throng_cull(throng_culler *culler, const throng_sieve *sieve, uint32_t most_listed,
                          throng_crowd_list *list, throng_error *err);

#endif
