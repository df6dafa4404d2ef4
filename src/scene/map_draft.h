// A map while a scene's reader fills its cells, from areas or from an image.
#ifndef THRONG_SCENE_MAP_DRAFT_H
#define THRONG_SCENE_MAP_DRAFT_H

#include "people/texture.h"
#include "scene/read.h"

typedef struct throng_map_draft {
    throng_scene_reader *reader;
    const throng_node *keys;
    throng_map *map;
    float *values;
    throng_shape *solid;  // The ground that an obstacle map is cut from, or NULL.
    throng_texture image; // Zeroed if it comes from areas.
} throng_map_draft;

// Both take a map with its size, its labels' names and zeroed values.
throng_status throng_fill_map_from_areas(const throng_map_draft *d);
throng_status throng_fill_map_from_image(const throng_map_draft *d);

#endif
