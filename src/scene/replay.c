#include "scene/replay.h"

#include <math.h>
#include <stdlib.h>

#include "base/codec.h"
#include "base/memory.h"
#include "base/sort.h"
#include "base/try.h"
#include "scene/run.h"
#include "world/departure.h"

void throng_replay_clear(throng_replay *replay) {
    for (uint32_t i = 0; i < replay->playback_count; i++)
        throng_recording_clear(&replay->playbacks[i].recording);
    throng_release(NULL, replay->appearances);
}

uint64_t throng_reel_digest(const throng_reel *playback, uint64_t digest) {
    const throng_recording *r = &playback->recording;
    for (const throng_fix *fix = r->fixes; fix < r->fixes + r->fix_count; fix++)
        digest = THRONG_DIGEST(digest, fix->id, fix->time, fix->x, fix->y, fix->heading);
    return THRONG_DIGEST(digest, playback->skip, r->spell_count);
}

throng_status throng_replay_busiest(const throng_replay *replay, uint64_t *tick,
                                    throng_error *err) {
    uint32_t count = replay->appearance_count;
    uint64_t *lasts = throng_allocate(NULL, count + 1, sizeof *lasts);
    if (!lasts) return throng_fail_memory(err);
    for (uint32_t i = 0; i < count; i++) lasts[i] = replay->appearances[i].last;
    throng_sort_keys(lasts, count);
    *tick = 0;
    for (uint32_t come = 0, gone = 0, most = 0; come < count;) {
        uint64_t first = replay->appearances[come++].first;
        while (lasts[gone] < first) gone++;
        if (come - gone <= most) continue;
        most = come - gone;
        *tick = (first + lasts[gone]) / 2;
    }
    throng_release(NULL, lasts);
    return THRONG_OK;
}

static throng_fix fix_at(const throng_scene *scene, const throng_appearance *a, uint64_t tick) {
    double time = (double)tick * scene->world.time_step + a->playback->skip;
    return throng_recording_at(&a->playback->recording, a->spell, time);
}

static throng_person_def newcomer(const throng_scene *scene, const throng_appearance *a) {
    const throng_crowd *crowd = &scene->crowds[a->playback->crowd];
    throng_fix fix = fix_at(scene, a, a->first);
    throng_person_def person = throng_crowd_person(
        crowd, &scene->world, a->serial - crowd->first_serial, (throng_point){fix.x, fix.y});
    person.heading = fix.heading;
    person.placed = 1;
    return person;
}

void throng_replay_take_spots(const throng_scene *scene, throng_discs *discs) {
    const throng_replay *replay = &scene->replay;
    for (uint32_t i = 0; i < replay->appearance_count && !replay->appearances[i].first; i++) {
        throng_person_def person = newcomer(scene, &replay->appearances[i]);
        throng_discs_add(discs, person.storey, person.position, person.radius);
    }
}

// ---- Playing ----

static throng_status send(throng_run *run, throng_replayer player, uint64_t tick, double heading,
                          throng_error *err) {
    const throng_scene *scene = run->scene;
    throng_fix fix = fix_at(scene, player.appearance, tick);
    return throng_person_place(
        run->world, player.id, scene->crowds[player.appearance->playback->crowd].storey,
        (throng_point){fix.x, fix.y}, isnan(heading) ? fix.heading : heading, err);
}

// The host may have removed any of them, so a stale id is no fault.
throng_status throng_replay_place(throng_run *run, throng_error *err) {
    uint64_t next = run->replay.player_count ? throng_run_world_info(run).ticks + 1 : 0;
    for (uint32_t i = 0; i < run->replay.player_count; i++) {
        throng_status status = send(run, run->replay.players[i], next, NAN, err);
        if (status != THRONG_OK && status != THRONG_STALE_ID) return status;
    }
    return THRONG_OK;
}

// They are given their first step at once, so that they are first seen in their stride.
static throng_status enter(throng_run *run, const throng_appearance *a, throng_error *err) {
    throng_person_def person = newcomer(run->scene, a);
    throng_replayer *player = &run->replay.players[run->replay.player_count];
    player->appearance = a;
    RETURN_IF_FAILED(throng_person_add(run->world, &person, &player->id, err));
    run->replay.player_count++;
    if (a->serial == run->scene->focus.person) run->has_sought_focus = false;
    return send(run, *player, a->first + 1, person.heading, err);
}

static throng_status leave(throng_run *run, throng_person_id id, throng_error *err) {
    throng_status status = throng_person_depart(run->world, id, err);
    return status == THRONG_STALE_ID ? THRONG_OK : status;
}

throng_status throng_replay_come_and_go(throng_run *run, throng_error *err) {
    const throng_replay *replay = &run->scene->replay;
    throng_replay_run *now = &run->replay;
    if (!replay->appearance_count) return THRONG_OK;
    uint64_t tick = throng_run_world_info(run).ticks;
    while (now->begun < replay->appearance_count && replay->appearances[now->begun].first <= tick)
        RETURN_IF_FAILED(enter(run, &replay->appearances[now->begun++], err));
    uint32_t kept = 0;
    for (uint32_t i = 0; i < now->player_count; i++) {
        if (now->players[i].appearance->last > tick) now->players[kept++] = now->players[i];
        else RETURN_IF_FAILED(leave(run, now->players[i].id, err));
    }
    now->player_count = kept;
    return THRONG_OK;
}

static int compare_serials(const void *left, const void *right) {
    uint32_t a = ((const throng_person *)left)->serial, b = ((const throng_person *)right)->serial;
    return (a > b) - (a < b);
}

throng_status throng_replay_resume(throng_run *run, throng_error *err) {
    const throng_replay *replay = &run->scene->replay;
    throng_replay_run *now = &run->replay;
    if (!replay->appearance_count) return THRONG_OK;
    throng_world_info world = throng_run_world_info(run);
    throng_person *people = throng_allocate(NULL, world.count, sizeof *people);
    if (!people) return throng_fail_memory(err);
    uint32_t count = throng_world_read(run->world, people, world.count, sizeof *people);
    qsort(people, count, sizeof *people, compare_serials);
    for (; now->begun < replay->appearance_count; now->begun++) {
        const throng_appearance *a = &replay->appearances[now->begun];
        if (a->first > world.ticks) break;
        const throng_person *found = bsearch(&(throng_person){.serial = a->serial}, people, count,
                                             sizeof *people, compare_serials);
        if (found && a->last > world.ticks)
            now->players[now->player_count++] = (throng_replayer){a, found->id};
    }
    throng_release(NULL, people);
    return THRONG_OK;
}

uint32_t throng_replay_still_to_come(const throng_run *run) {
    return run->scene->replay.appearance_count - run->replay.begun;
}
