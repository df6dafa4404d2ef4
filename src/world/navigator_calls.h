// What scenes and the command ask of a navigator, besides throng/policy.h.
#ifndef THRONG_WORLD_NAVIGATOR_CALLS_H
#define THRONG_WORLD_NAVIGATOR_CALLS_H

#include <throng/overlay.h>
#include <throng/policy.h>

// Checks all that it can without a world: the numbers, and the grids for these stops.
throng_status throng_navigator_check(const throng_navigator_def *def, const throng_place *place,
                                     const throng_stop *stops, uint32_t stop_count,
                                     throng_error *err);
// 0 for NULL.
uint64_t throng_navigator_hash(const throng_navigator *navigator);

// It starts zeroed. Free `values` and `arrows` with throng_release.
typedef struct throng_policy_picture {
    throng_shown_field field;
    float *values, *arrows;
    uint64_t adaptations; // When it was drawn.
} throng_policy_picture;

// Draws the policy for a stop, coloured by its costs or else by its cost to go. False without
// memory. It leaves the picture alone if that is up to date, or if the stop has no policy.
bool throng_navigator_draw(const throng_navigator *navigator, uint32_t stop, bool costs,
                           throng_policy_picture *picture);

#endif
