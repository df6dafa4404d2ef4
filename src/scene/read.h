// From the tree of a scene file to a scene.
#ifndef THRONG_SCENE_READ_H
#define THRONG_SCENE_READ_H

#include "scene/keys.h"
#include "scene/scene.h"

// `plan` is the text of a bare plan, which then is the place, or NULL.
throng_status throng_scene_read(throng_scene *scene, const throng_node *root, const char *plan,
                                throng_error *err);

// Refuses a plan whose name says that it is not WKT.
throng_status throng_refuse_other_formats(const char *path, throng_error *err);

// ---- Between the readers of the parts ----

typedef struct throng_scene_reader {
    throng_scene *scene;
    const char *plan;
    throng_error *err;
    // The scene's named areas and then the preset's, ending with NULL. Each is made on first use.
    const throng_node *area_map;
    const char **names;
    const throng_area **named_areas;
    throng_arena scratch;
} throng_scene_reader;

// Reads `place` and `areas`, which the other parts need.
throng_status throng_read_place(throng_scene_reader *reader, const throng_node *root);
// `node` is in the value of `key`. The scene owns the area.
throng_status throng_read_area(throng_scene_reader *reader, const throng_node *node, throng_key key,
                               const throng_area **out);
throng_status throng_read_crowds(throng_scene_reader *reader, const throng_node *root);

// Where a list of one thing is wanted, the thing may stand alone. Points and boxes are lists of
// numbers, and so count as one thing.
const throng_node *const *throng_items_of(const throng_node *const *node, uint32_t *count);

#endif
