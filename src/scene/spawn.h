// Finding free spots for the people who are there at time 0.
#ifndef THRONG_SCENE_SPAWN_H
#define THRONG_SCENE_SPAWN_H

#include "scene/fill.h"
#include "scene/scene.h"

// Gives `spots` to each crowd that enters all at once, and a `doorway` to each that has a rate. A
// start with too little room is an error.
throng_status throng_spawn_prepare(throng_scene *scene, throng_error *err);

// Those who start in one of a scene's strips.
typedef struct throng_filled_strip {
    throng_tenant *tenants;
    uint32_t count;
    throng_point *spots; // Of them all.
} throng_filled_strip;

// Clear `out` even if this fails.
throng_status throng_strip_fill(const throng_scene *scene, uint32_t strip, throng_filled_strip *out,
                                throng_error *err);
void throng_strip_clear(throng_filled_strip *strip);

#endif
