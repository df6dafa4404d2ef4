// `preset: city`: a town square with streets, facades and trees.
#ifndef THRONG_SCENE_CITY_H
#define THRONG_SCENE_CITY_H

#include <throng/render.h>

typedef struct throng_named_box {
    const char *name;
    throng_box box;
} throng_named_box;

// A ready-made place. Everything in it lives until throng_preset_destroy.
typedef struct throng_preset {
    const throng_ring *rings; // The walkable ground.
    uint32_t ring_count;
    const throng_named_box *areas; // Names that a scene may use, such as the ends of the streets.
    uint32_t area_count;
    const throng_scenery *scenery;
} throng_preset;

throng_status throng_city_create(throng_preset **out, throng_error *err);
void throng_preset_destroy(throng_preset *preset);

#endif
