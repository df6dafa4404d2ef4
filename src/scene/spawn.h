// Finding free spots for the people who are there at time 0.
#ifndef THRONG_SCENE_SPAWN_H
#define THRONG_SCENE_SPAWN_H

#include "scene/scene.h"

// Gives `spots` to each crowd that enters all at once, and a `doorway` to each that has a rate. A
// start with too little room is an error.
throng_status throng_spawn_prepare(throng_scene *scene, throng_error *err);

#endif
