// The stage of one process, which holds the whole run. Another stage may wrap it.
#ifndef THRONG_APP_SERVE_LOCAL_H
#define THRONG_APP_SERVE_LOCAL_H

#include "render/camera.h"
#include "route_feed.h"
#include "script_feed.h"
#include "serve_stage.h"

typedef struct serve_local {
    serve_stage stage; // First, so that a pointer to either is one to both.
    throng_scene *scene;
    throng_scene_info about;
    uint32_t threads;
    throng_run *run;
    throng_frame *frame;
    throng_person *people; // As of the latest tick.
    uint32_t count;
    const throng_fuzzy *picked; // The scene's rules that may be replaced, or NULL.
    throng_fuzzy *edited;       // What has replaced them, or NULL.
    throng_error fault;         // Of a change of rules that left the run unable to go on.

    throng_renderer *renderer;
    throng_operator crews[SERVE_MOST_VIEWERS]; // The renderer takes each viewer's in turn.
    script_feed script;
    route_feed routes;
    throng_shown_obstacle *obstacles;
} serve_local;

serve_stage_maker serve_local_create; // It takes no context.

// ---- serve_local_draw.c ----

// Gives a stage that has its scene a renderer, and the calls that use it.
throng_status serve_local_equip(serve_local *local, int quality, throng_error *err);

#endif
