// The text of a first scene for a plan.
#ifndef THRONG_APP_INIT_SCENE_H
#define THRONG_APP_INIT_SCENE_H

#include <stdio.h>

#include "scene/scene.h"

enum { INIT_GUESSES = 12 };

typedef struct init_request {
    const throng_scene *plan;
    const char *plan_path;   // As the scene is to name it.
    const char *scene_path;  // For the commands in its comments.
    const throng_node *keys; // More for `place`, or NULL.
    uint32_t guess;          // Which way to place a start and an exit that the plan lacks.
    uint32_t halvings;       // Of the crowds, to find them room.
} init_request;

void init_scene_write(const init_request *request, FILE *to);
// Whether `guess` matters.
bool init_scene_guesses(const throng_floor_plan *plan);

#endif
