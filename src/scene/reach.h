// Finding goals that cannot be reached, without running the scene.
#ifndef THRONG_SCENE_REACH_H
#define THRONG_SCENE_REACH_H

#include "scene/scene.h"

// Adds a warning for each stop, and each list of goals, that some of its crowd cannot get to. Of a
// large crowd, an even sample is tried.
throng_status throng_scene_warn_of_unreachable(throng_scene *scene, throng_error *err);

// Refuses a group of which somebody could reach a stop alone, but that cannot reach it together.
throng_status throng_scene_check_groups(throng_scene *scene, throng_error *err);
// Warns of each alternative of a stop that none of its crowd can reach.
throng_status throng_scene_check_alternatives(throng_scene *scene, throng_error *err);

#endif
