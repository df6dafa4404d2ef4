#include "serve_local.h"

#include <string.h>
#include <throng/rules.h>

#include "base/memory.h"
#include "base/try.h"
#include "cluster/cluster.h"
#include "commands.h"
#include "scene/live_rules.h"
#include "scene/run.h"
#include "view_facts.h"

#define WAVE_STARTERS 40

static serve_local *local_of(serve_stage *stage) { return (serve_local *)stage; }

// ---- Time ----

static throng_status record(serve_local *l, serve_clock *clock, throng_error *err) {
    throng_run_info state;
    throng_run_describe(l->run, &state, sizeof state);
    if (!throng_reserve(NULL, l->people, state.present + 1)) return throng_fail_memory(err);
    l->count = throng_run_read(l->run, l->people, state.present, sizeof *l->people);
    *clock = (serve_clock){throng_run_world_info(l->run).time, state.finished};
    return ranks_record(l->cluster, l->frame, clock->time, l->people, l->count, err);
}

static throng_status step(serve_stage *stage, serve_clock *clock, throng_error *err) {
    serve_local *l = local_of(stage);
    if (l->fault.status != THRONG_OK)
        return throng_fail(err, l->fault.status, "%s", l->fault.message);
    throng_frame_seek(l->frame, throng_run_world_info(l->run).time);
    RETURN_IF_FAILED(throng_renderer_extend_trails(l->renderer, l->frame, err));
    bool moved;
    if (l->cluster) RETURN_IF_FAILED(throng_cluster_settle(l->cluster, &moved, err));
    RETURN_IF_FAILED(l->cluster ? throng_cluster_step(l->cluster, err)
                                : throng_run_step(l->run, err));
    return record(l, clock, err);
}

static void end_run(throng_run *run, throng_frame *frame) {
    if (frame) throng_frame_destroy(frame);
    throng_run_destroy(run);
}

static throng_status restart(serve_stage *stage, throng_error *err) {
    serve_local *l = local_of(stage);
    throng_run *run = NULL;
    throng_frame *frame = NULL;
    throng_status status = throng_run_create_part(
        l->scene, &l->host, l->cluster ? &l->cluster->sharing : NULL, &run, err);
    if (status == THRONG_OK && l->edited)
        status = throng_live_rules_swap(run, l->picked, l->edited, err);
    if (status == THRONG_OK) status = throng_run_make_frame(run, NULL, &frame, err);
    if (status != THRONG_OK) {
        end_run(run, frame);
        return status;
    }
    end_run(l->run, l->frame);
    l->run = run;
    l->frame = frame;
    script_feed_release(&l->script);
    if (l->cluster) RETURN_IF_FAILED(throng_cluster_attach(l->cluster, run, err));
    serve_clock clock;
    return record(l, &clock, err);
}

// ---- What viewers are told ----

static throng_status count(serve_stage *stage, serve_counts *counts, throng_error *err) {
    (void)err;
    const throng_run *run = local_of(stage)->run;
    throng_world_info world;
    throng_run_info state;
    throng_world_describe(run->world, &world, sizeof world);
    throng_run_describe(run, &state, sizeof state);
    *counts = (serve_counts){.present = world.count,
                             .left = world.left + world.removed,
                             .not_entered = state.not_entered,
                             .unreachable = world.unreachable};
    for (uint32_t i = 0; i < run->scene->match.count; i++)
        counts->actions[run->match.now[i].action]++;
    return THRONG_OK;
}

static void read_barriers(serve_stage *stage, uint8_t *states) {
    const throng_run *run = local_of(stage)->run;
    throng_barrier solid;
    for (uint32_t i = 0; throng_run_barrier(run, i, &solid, sizeof solid); i++)
        states[i] = solid.closed              ? SERVE_CLOSED
                    : run->barriers[i].closed ? SERVE_CLOSING
                                              : SERVE_OPEN;
}

static throng_status portray(serve_stage *stage, uint32_t serial, view_portrait *portrait,
                             throng_error *err) {
    (void)err;
    serve_local *l = local_of(stage);
    view_portray(l->run, l->frame, l->people, l->count, serial, portrait);
    return THRONG_OK;
}

// ---- What viewers change ----

static throng_status set_barrier(serve_stage *stage, const serve_barrier_change *change,
                                 throng_error *err) {
    const throng_barrier *barriers = stage->scene->barriers;
    for (uint32_t i = 0; i < stage->scene->barrier_count; i++)
        if (strcmp(barriers[i].name, barriers[change->index].name) == 0)
            RETURN_IF_FAILED(throng_run_set_barrier(local_of(stage)->run, i, change->closed, err));
    return THRONG_OK;
}

static throng_status tell(serve_stage *stage, const serve_match_event *event, throng_error *err) {
    throng_spectators *engine = local_of(stage)->run->match.engine;
    if (event->name[0])
        return throng_spectators_tell(engine, event->team, event->name, event->strength, err);
    throng_point centre = stage->scene->match.centre;
    return throng_spectators_start_wave(
        engine, (throng_point){event->near.x - centre.x, event->near.y - centre.y}, WAVE_STARTERS,
        err);
}

static throng_status set_rules(serve_stage *stage, const char *text, throng_error *err) {
    serve_local *l = local_of(stage);
    throng_fuzzy *rules;
    RETURN_IF_FAILED(throng_fuzzy_read(text, strlen(text), NULL, &rules, err));
    throng_status status = throng_live_rules_swap(l->run, l->picked, rules, err);
    if (status == THRONG_BAD_INPUT) {
        throng_fuzzy_destroy(rules);
        return status;
    }
    if (status != THRONG_OK) throng_report(&l->fault, status, NULL, 0, "%s", err->message);
    throng_fuzzy_destroy(l->edited);
    l->edited = rules;
    if (l->picked == l->scene->match.rules) stage->rules = rules;
    return status;
}

// ---- The stage ----

static void destroy(serve_stage *stage) {
    serve_local *l = local_of(stage);
    throng_renderer_destroy(l->renderer);
    script_feed_release(&l->script);
    route_feed_release(&l->routes);
    end_run(l->run, l->frame);
    throng_cluster_destroy(l->cluster);
    throng_fuzzy_destroy(l->edited);
    throng_scene_destroy(l->scene);
    throng_release(NULL, l->obstacles);
    throng_release(NULL, l->people);
    throng_release(NULL, l);
}

throng_status serve_local_create_on(const ranks *all, const serve_source *source, serve_stage **out,
                                    throng_error *err) {
    serve_local *l = throng_allocate(NULL, 1, sizeof *l);
    if (!l) return throng_fail_memory(err);
    *out = &l->stage;
    l->stage = (serve_stage){.step = step,
                             .restart = restart,
                             .count = count,
                             .read_barriers = read_barriers,
                             .set_barrier = set_barrier,
                             .tell = tell,
                             .set_rules = set_rules,
                             .portray = portray,
                             .destroy = destroy};
    l->peers = ranks_peers(all);
    throng_world_def_init(&l->host);
    l->host.threads = source->threads;
    ranks_share_machine(all, &l->host);
    RETURN_IF_FAILED(
        ranks_load_scene(all, source->path, &source->settings, &l->scene, &l->cluster, err));
    throng_scene_describe(l->scene, &l->about, sizeof l->about);
    l->stage.scene = l->scene;
    l->stage.rules = l->scene->match.rules;
    l->picked = throng_live_rules_pick(l->scene, source->rules_path);
    RETURN_IF_FAILED(restart(&l->stage, err));
    return serve_local_equip(l, source->quality, err);
}

throng_status serve_local_create(const serve_source *source, void *context, serve_stage **out,
                                 throng_error *err) {
    (void)context;
    return serve_local_create_on(NULL, source, out, err);
}
