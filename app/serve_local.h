// The stage of one process, which holds the whole run or a rank's part of it.
#ifndef THRONG_APP_SERVE_LOCAL_H
#define THRONG_APP_SERVE_LOCAL_H

#include "ranks.h"
#include "render/camera.h"
#include "route_feed.h"
#include "script_feed.h"
#include "serve_stage.h"

typedef struct serve_local {
    serve_stage stage; // First, so that a pointer to either is one to both.
    throng_scene *scene;
    throng_scene_info about;
    throng_world_def host;
    throng_peers *peers; // NULL in one process, as is the cluster.
    throng_cluster *cluster;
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
// The same, for which every rank must make each call. `all` may be NULL.
throng_status serve_local_create_on(const ranks *all, const serve_source *source, serve_stage **out,
                                    throng_error *err);

// ---- serve_local_draw.c ----

// Gives a stage that has its scene a renderer, and the calls that use it.
throng_status serve_local_equip(serve_local *local, int quality, throng_error *err);

#endif
