// The inside of a navigator.
#ifndef THRONG_WORLD_NAVIGATOR_H
#define THRONG_WORLD_NAVIGATOR_H

#include <string.h>

#include "route/policy.h"
#include "world/navigator_calls.h"
#include "world/world.h"

#define THRONG_JAM_UNITS 16.0F   // In a person a square metre who stands.
#define THRONG_MOST_JAM 1000     // Over 60 of them.
#define THRONG_JAM_BLOCKED 65535 // An obstacle is there.

// The way to one stop and those of its alternatives that are on the same storey.
typedef struct throng_leg {
    uint32_t stop; // The first of them.
    throng_raster raster;
    throng_policy *policy;
    uint32_t guide; // One more than its index, or 0.
    uint8_t *ground, *open;
    // The state. Both the policy and the guide follow from it.
    uint16_t *jam;
} throng_leg;

struct throng_navigator {
    throng_navigator_def def; // Its costs and rewards are not kept.
    throng_allocator allocator;
    throng_engine *engine; // NULL on the CPU.
    throng_leg *legs;
    uint32_t leg_count;
    uint64_t digest; // Of the settings, costs and goals.

    // Room for an adaptation of any leg.
    throng_person *people;
    uint8_t *clear;
    uint32_t *weights;
    throng_policy_cell *changes;
    uint64_t adaptations;
};

// ---- navigator_step.c ----

// Measures the jams, from obstacles alone unless `with_people`, and adapts to them.
throng_status throng_navigator_look(throng_navigator *navigator, bool with_people,
                                    throng_error *err);
// Adapts a leg's policy to its jam, and brings its guide up to date.
throng_status throng_leg_adapt(throng_navigator *navigator, throng_leg *leg, throng_error *err);

// ---- navigator_guide.c ----

// Rewrites the guide in the tiles where the policy has changed.
void throng_leg_refresh_guide(throng_world *world, const throng_leg *leg);

#endif
