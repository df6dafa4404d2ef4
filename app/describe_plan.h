// What throng check says of a scene's plan files, beside their ground.
#ifndef THRONG_APP_DESCRIBE_PLAN_H
#define THRONG_APP_DESCRIBE_PLAN_H

#include <jansson.h>

#include "scene/scene.h"

void describe_plan(const throng_scene *scene);
// Keys to add to the scene's. NULL if there is no memory.
json_t *describe_plan_as_json(const throng_scene *scene);
// Warns if a bare plan has exits that nobody will use.
void suggest_init(const throng_scene *scene);

#endif
