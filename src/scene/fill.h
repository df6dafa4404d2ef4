// Filling one start with the crowds that share it.
#ifndef THRONG_SCENE_FILL_H
#define THRONG_SCENE_FILL_H

#include "scene/vacancy.h"

typedef struct throng_tenant {
    throng_crowd *crowd;
    uint32_t first, count; // Of its people. The first leads a group.
    throng_point *spots;   // For those.
    double widest;         // Radius.
    uint32_t placed, turns_taken;
} throng_tenant;

typedef struct throng_fill {
    throng_vacancy ground; // Its discs have room for these people, and are left as they were found.
    throng_tenant *tenants;
    uint32_t tenant_count;
    uint32_t people;
    uint64_t seed;
} throng_fill;

// Sets `*fit` to how many found room. If that is everybody, each tenant has its spots.
throng_status throng_fill_start(const throng_fill *fill, uint32_t *fit, throng_error *err);

#endif
