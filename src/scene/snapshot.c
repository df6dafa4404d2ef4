#include "scene/snapshot.h"

#include <string.h>

#include "base/codec.h"
#include "base/try.h"
#include "scene/fingerprint.h"
#include "scene/navigation.h"
#include "scene/quest.h"
#include "scene/run.h"

// The first byte starts no UTF-8 text, so no scene is ever taken for a snapshot.
static const char kind[8] = {'\x89', 'T', 'H', 'R', 'R', 'U', 'N', '\n'};

// ---- For both reading and writing ----

static void code_facts(throng_codec *c, throng_snapshot_facts *facts) {
    throng_code_u64(c, &facts->seed);
    throng_code_u64(c, &facts->ticks);
    throng_code_u64(c, &facts->hash);
    throng_code_u64(c, &facts->added);
    throng_code_u64(c, &facts->left);
    throng_code_double(c, &facts->time_step);
    throng_code_u32(c, &facts->remaining);
    throng_code_u32(c, &facts->not_entered);
    throng_code_u32(c, &facts->closed_barriers);
    throng_code_u32(c, &facts->capacity);
}

static void code_fingerprint(throng_codec *c, throng_fingerprint *print) {
    for (int i = 0; i < THRONG_FINGERPRINT_PARTS; i++) throng_code_u64(c, &print->parts[i]);
}

static void code_line(throng_codec *c, throng_line *line) {
    throng_code_u32(c, &line->route.slot);
    throng_code_u32(c, &line->route.generation);
    throng_code_u32(c, &line->entered);
}

static void code_barrier(throng_codec *c, uint32_t *closed, throng_obstacle_id *obstacle) {
    throng_code_u32(c, closed);
    throng_code_u32(c, &obstacle->slot);
    throng_code_u32(c, &obstacle->generation);
}

// ---- Writing ----

static throng_snapshot_facts facts_of(const throng_run *run) {
    throng_world_info now = throng_run_world_info(run);
    throng_snapshot_facts facts = {.seed = run->scene->world.seed,
                                   .ticks = now.ticks,
                                   .hash = throng_run_hash(run),
                                   .added = now.added,
                                   .left = now.left,
                                   .time_step = run->scene->world.time_step,
                                   .remaining = now.count,
                                   .not_entered =
                                       run->not_entered + throng_replay_still_to_come(run),
                                   .capacity = run->capacity};
    for (uint32_t i = 0; i < run->scene->barrier_count; i++)
        facts.closed_barriers += run->barriers[i].closed;
    return facts;
}

static bool save_world(throng_codec *c, const throng_world *world) {
    size_t start = c->at + sizeof(uint64_t), room = c->size > start ? c->size - start : 0;
    uint64_t size = throng_world_save(world, room ? c->out + start : NULL, room);
    throng_code_u64(c, &size);
    c->at += (size_t)size;
    return size > 0;
}

size_t throng_run_save(const throng_run *run, void *data, size_t capacity) {
    if (!run) return 0;
    throng_codec c = {.out = data, .size = data ? capacity : 0};
    throng_snapshot_facts facts = facts_of(run);
    throng_fingerprint print = throng_fingerprint_of(run->scene);
    throng_seal_begin(&c, kind, THRONG_RUN_SNAPSHOT_VERSION);
    code_facts(&c, &facts);
    code_fingerprint(&c, &print);
    if (!save_world(&c, run->world)) return 0;
    throng_run_save_troupe(run, &c);
    if (!throng_match_save(&c, run)) return 0;
    for (uint32_t i = 0; i < run->scene->crowd_count; i++) {
        throng_line line = run->lines[i];
        code_line(&c, &line);
    }
    throng_run_save_navigators(run, &c);
    for (uint32_t i = 0; i < run->scene->barrier_count; i++) {
        uint32_t closed = run->barriers[i].closed;
        throng_obstacle_id obstacle = run->obstacles[i];
        code_barrier(&c, &closed, &obstacle);
    }
    throng_code(&c, run->changes_made);
    return throng_seal_end(&c);
}

// ---- Reading ----

static throng_status damaged(const char *part, throng_error *err) {
    return throng_fail(err, THRONG_BAD_INPUT, "the snapshot is damaged, in its %s", part);
}

bool throng_snapshot_recognise(const void *data, size_t size) {
    return size > 0 && memcmp(data, kind, size < sizeof kind ? size : sizeof kind) == 0;
}

static throng_status open_snapshot(throng_codec *c, const void *data, size_t size,
                                   throng_snapshot_facts *facts, throng_error *err) {
    RETURN_IF_FAILED(throng_seal_open(c, data, size, kind, THRONG_RUN_SNAPSHOT_VERSION,
                                      "snapshot of a run", err));
    *facts = (throng_snapshot_facts){
        .version = throng_code(&(throng_codec){.in = data, .size = size, .at = sizeof kind}, 0)};
    code_facts(c, facts);
    bool sound = c->at <= c->size && facts->time_step > 0 && facts->time_step <= 1 &&
                 facts->capacity >= 1 && facts->capacity <= THRONG_MAX_PEOPLE;
    return sound ? THRONG_OK : damaged("counts", err);
}

throng_status throng_snapshot_describe(const void *data, size_t size, throng_snapshot_facts *out,
                                       throng_error *err) {
    throng_codec c;
    return open_snapshot(&c, data, size, out, err);
}

static throng_status load_world(throng_codec *c, const throng_world_def *def, throng_run *run,
                                throng_error *err) {
    uint64_t size = 0;
    throng_code_u64(c, &size);
    if (c->at > c->size || size > c->size - c->at) return damaged("world", err);
    c->at += (size_t)size;
    return throng_world_load(def, c->in + c->at - size, (size_t)size, &run->world, err);
}

static bool load_lines(throng_codec *c, throng_run *run) {
    for (uint32_t i = 0; i < run->scene->crowd_count; i++) {
        const throng_crowd *crowd = &run->scene->crowds[i];
        throng_line *line = &run->lines[i];
        code_line(c, line);
        if (crowd->inflow.points ? line->entered > crowd->count : line->entered != crowd->count)
            return false;
        run->not_entered -= line->entered;
    }
    return true;
}

static bool load_barriers(throng_codec *c, throng_run *run) {
    for (uint32_t i = 0; i < run->scene->barrier_count; i++) {
        code_barrier(c, &run->barriers[i].closed, &run->obstacles[i]);
        if (run->barriers[i].closed > 1) return false;
    }
    throng_code_u32(c, &run->changes_made);
    return run->changes_made <= run->scene->change_count && c->at == c->size;
}

// The world is loaded before the fingerprint is judged, so that another place is reported as such,
// and not as the crowds that start anywhere in it.
static throng_status load(throng_codec *c, const throng_world_def *def, throng_run *run,
                          const throng_snapshot_facts *facts, throng_error *err) {
    throng_fingerprint saved = {0}, ours = throng_fingerprint_of(run->scene);
    code_fingerprint(c, &saved);
    RETURN_IF_FAILED(load_world(c, def, run, err));
    if (run->sharing) throng_world_share(run->world, run->sharing, run->room);
    const char *keys = throng_fingerprint_difference(&saved, &ours);
    if (keys)
        return throng_fail(
            err, THRONG_BAD_INPUT,
            "the snapshot is of a different scene: %.300s differs in its %s; expected "
            "the scene, seed (%llu) and settings that it was saved with, apart from "
            "duration, camera, video, clothes and motion",
            run->scene->origin.file, keys, (unsigned long long)facts->seed);
    RETURN_IF_FAILED(throng_run_load_troupe(run, c, err));
    RETURN_IF_FAILED(throng_match_load(c, run, def, err));
    if (!load_lines(c, run)) return damaged("crowds", err);
    RETURN_IF_FAILED(throng_run_load_navigators(run, c, err));
    if (!load_barriers(c, run)) return damaged("barriers", err);
    RETURN_IF_FAILED(throng_replay_resume(run, err));
    RETURN_IF_FAILED(throng_run_lead(run, false, err));
    return throng_run_change_looks(run, err);
}

throng_status throng_run_load(const throng_scene *scene, const throng_world_def *host,
                              const void *data, size_t size, throng_run **out, throng_error *err) {
    if (!scene || !out)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "a run needs a scene and somewhere to go");
    return throng_run_load_part(scene, host, NULL, data, size, out, err);
}

throng_status throng_run_load_part(const throng_scene *scene, const throng_world_def *host,
                                   throng_sharing *sharing, const void *data, size_t size,
                                   throng_run **out, throng_error *err) {
    *out = NULL;
    throng_codec c;
    throng_snapshot_facts facts;
    RETURN_IF_FAILED(open_snapshot(&c, data, size, &facts, err));
    throng_run *run;
    throng_world_def world;
    throng_status status =
        throng_run_prepare(scene, host, sharing, facts.capacity, &run, &world, err);
    if (status == THRONG_OK) status = load(&c, &world, run, &facts, err);
    if (status == THRONG_OK) *out = run;
    else throng_run_destroy(run);
    return status;
}
