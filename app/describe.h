// What throng check says of a file: as text on standard output, or as JSON.
#ifndef THRONG_APP_DESCRIBE_H
#define THRONG_APP_DESCRIBE_H

#include <jansson.h>
#include <throng/scene.h>

#include "scene/snapshot.h"

void describe_scene(const throng_scene *scene);
void describe_snapshot(const char *path, const throng_snapshot_facts *facts);

// NULL if there is no memory.
json_t *describe_scene_as_json(const throng_scene *scene);
json_t *describe_snapshot_as_json(const throng_snapshot_facts *facts);

#endif
