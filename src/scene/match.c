#include "scene/match.h"

#include "base/memory.h"
#include "base/try.h"
#include "mind/stands.h"
#include "scene/clock.h"
#include "scene/run.h"

void throng_match_clear(throng_match *match) {
    throng_fuzzy_destroy(match->rules);
    throng_release(NULL, match->calls);
}

uint64_t throng_match_digest(const throng_match *match, uint64_t digest) {
    if (match->count) digest = throng_digest_number(digest, match->count);
    for (uint32_t i = 0; i < match->call_count; i++) {
        const throng_match_call *c = &match->calls[i];
        digest = THRONG_DIGEST(digest, (double)c->tick, c->kind, c->team, c->variable, c->amount,
                               c->near.x, c->near.y);
    }
    return digest;
}

// ---- In a run ----

static throng_status make_call(const throng_run *run, const throng_match_call *call,
                               throng_error *err) {
    throng_spectators *engine = run->match.engine;
    const char *name = throng_fuzzy_variable_name(run->scene->match.rules, call->variable);
    if (call->kind == THRONG_MATCH_SET)
        return throng_spectators_set(engine, call->team, name, call->amount, err);
    if (call->kind == THRONG_MATCH_TELL)
        return throng_spectators_tell(engine, call->team, name, call->amount, err);
    return throng_spectators_start_wave(engine, call->near, (uint32_t)call->amount, err);
}

// NULL if no more are due.
static const throng_match_call *take_call(throng_run *run) {
    const throng_match *match = &run->scene->match;
    uint32_t next = run->match.calls_made;
    if (next == match->call_count || match->calls[next].tick > throng_run_world_info(run).ticks)
        return NULL;
    return &match->calls[run->match.calls_made++];
}

static throng_status make_calls(throng_run *run, throng_error *err) {
    for (const throng_match_call *call = take_call(run); call; call = take_call(run))
        RETURN_IF_FAILED(make_call(run, call, err));
    return THRONG_OK;
}

static throng_status make_engine(throng_run *run, const throng_world_def *world,
                                 throng_error *err) {
    const throng_match *match = &run->scene->match;
    run->match.now = throng_allocate(NULL, match->count, sizeof *run->match.now);
    if (!run->match.now) return throng_fail_memory(err);
    throng_spectators_def def;
    throng_spectators_def_init(&def);
    def.count = match->count;
    def.seats = match->seats;
    def.rules = match->rules;
    def.seed = world->seed;
    def.device = world->device;
    def.device_number = world->device_number;
    def.simd = world->simd;
    def.allocator = world->allocator;
    throng_status status = throng_spectators_create(&def, &run->match.engine, err);
    return throng_blame(run->scene->origin, "spectators", status, err);
}

throng_status throng_match_start(throng_run *run, const throng_world_def *world,
                                 throng_error *err) {
    if (!run->scene->match.count) return THRONG_OK;
    RETURN_IF_FAILED(make_engine(run, world, err));
    return make_calls(run, err);
}

void throng_match_end(throng_match_run *match) {
    throng_spectators_destroy(match->engine);
    throng_release(NULL, match->now);
}

throng_status throng_match_step(throng_run *run, throng_error *err) {
    if (!run->match.engine) return THRONG_OK;
    double start = throng_wall_clock();
    RETURN_IF_FAILED(
        throng_spectators_advance(run->match.engine, run->scene->world.time_step, err));
    RETURN_IF_FAILED(make_calls(run, err));
    run->step_seconds += throng_wall_clock() - start;
    return THRONG_OK;
}

bool throng_match_look(const throng_run *run) {
    return !run->match.engine ||
           throng_spectators_read(run->match.engine, run->match.now, run->scene->match.count,
                                  sizeof *run->match.now, NULL) == THRONG_OK;
}

bool throng_match_action(const throng_run *run, uint32_t serial, uint32_t *action) {
    const throng_match *match = &run->scene->match;
    if (!match->count || serial > run->scene->people || !match->numbers[serial]) return false;
    *action = match->actions[run->match.now[match->numbers[serial] - 1].action];
    return true;
}

uint64_t throng_match_hash(const throng_run *run) {
    return run->match.engine ? throng_stands_hash(run->match.engine) : 0;
}

// ---- Snapshots ----

bool throng_match_save(throng_codec *c, const throng_run *run) {
    if (!run->match.engine) return true;
    size_t start = c->at + sizeof(uint64_t), room = c->size > start ? c->size - start : 0;
    uint64_t size = throng_spectators_save(run->match.engine, room ? c->out + start : NULL, room);
    throng_code_u64(c, &size);
    c->at += (size_t)size;
    return size > 0;
}

throng_status throng_match_load(throng_codec *c, throng_run *run, const throng_world_def *world,
                                throng_error *err) {
    if (!run->scene->match.count) return THRONG_OK;
    uint64_t size = 0;
    throng_code_u64(c, &size);
    if (c->at > c->size || size > c->size - c->at)
        return throng_fail(err, THRONG_BAD_INPUT, "the snapshot is damaged, in its spectators");
    c->at += (size_t)size;
    while (take_call(run)) continue;
    RETURN_IF_FAILED(make_engine(run, world, err));
    return throng_spectators_restore(run->match.engine, c->in + c->at - size, (size_t)size, err);
}
