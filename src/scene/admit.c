// Letting people into a run, a group at a time. Somebody alone is a group of one.
#include <math.h>

#include "base/random.h"
#include "base/try.h"
#include "scene/quest.h"
#include "scene/run.h"
#include "scene/vacancy.h"
#include "world/flow_queries.h"

// ---- Entering ----

static throng_status add_person(throng_run *run, const throng_crowd *crowd, throng_line *line,
                                throng_point spot, throng_person_id *id, throng_error *err) {
    uint32_t index = line->entered++;
    run->not_entered--;
    throng_person_def person = throng_crowd_person(crowd, &run->scene->world, index, spot);
    person.route = line->route;
    if (crowd->carried && isnan(person.heading))
        person.heading = throng_flow_heading(run->world, spot);
    RETURN_IF_FAILED(throng_person_add(run->world, &person, id, err));
    if (crowd->carried) RETURN_IF_FAILED(throng_person_join_flow(run->world, *id, err));
    if (crowd->machine)
        RETURN_IF_FAILED(throng_run_give_machine(run, *id, person.serial, crowd->machine - 1, err));
    if (line->quest) return throng_quest_send(line->quest, run->world, *id, index, err);
    if (!crowd->goals) return THRONG_OK;
    return throng_person_set_goal(run->world, *id, crowd->goal_storeys[index], crowd->goals[index],
                                  crowd->then, err);
}

// Their spots are those of `discs`, or the crowd's own if that is NULL.
static throng_status add_group(throng_run *run, const throng_crowd *crowd, throng_line *line,
                               const throng_disc *discs, throng_error *err) {
    uint64_t seed = run->scene->world.seed;
    uint32_t first = line->entered, size = throng_crowd_group_size(crowd, seed, first);
    throng_person_id ids[THRONG_MAX_GROUP];
    for (uint32_t i = 0; i < size; i++) {
        throng_point spot = discs ? discs[i].centre : crowd->spots[first + i];
        RETURN_IF_FAILED(add_person(run, crowd, line, spot, &ids[i], err));
    }
    if (size > 1) RETURN_IF_FAILED(throng_people_group(run->world, ids, size, err));
    double delay = throng_crowd_delay(crowd, seed, first); // One for all, or they would part.
    for (uint32_t i = 0; i < size && delay > 0; i++)
        RETURN_IF_FAILED(throng_person_wait(run->world, ids[i], delay, err));
    return THRONG_OK;
}

static throng_status enter(throng_run *run, uint32_t index, uint32_t count,
                           const throng_disc *discs, throng_error *err) {
    const throng_crowd *crowd = &run->scene->crowds[index];
    throng_line *line = &run->lines[index];
    for (uint32_t first = line->entered; line->entered < first + count;) {
        const throng_disc *spots = discs ? discs + (line->entered - first) : NULL;
        RETURN_IF_FAILED(throng_blame(crowd->origin, "somebody in this crowd",
                                      add_group(run, crowd, line, spots, err), err));
    }
    return THRONG_OK;
}

static throng_status add_route(throng_run *run, uint32_t index, uint32_t first_stop,
                               throng_error *err) {
    const throng_crowd *crowd = &run->scene->crowds[index];
    throng_route_def route;
    throng_route_def_init(&route);
    route.stops = crowd->stops + first_stop;
    route.stop_count = crowd->stop_count;
    route.then = crowd->then;
    route.weigh_queues = crowd->weighs_queues;
    throng_status status = throng_route_add(run->world, &route, &run->lines[index].route, err);
    return throng_blame(crowd->goal_origin, "the route", status, err);
}

// There is a route from each sector. A group takes that of its first member.
static throng_status enter_circle(throng_run *run, uint32_t index, throng_error *err) {
    const throng_crowd *crowd = &run->scene->crowds[index];
    throng_line *line = &run->lines[index];
    throng_route_id routes[THRONG_SECTORS];
    for (uint32_t i = 0; i < THRONG_SECTORS; i++) {
        RETURN_IF_FAILED(add_route(run, index, i, err));
        routes[i] = line->route;
    }
    while (line->entered < crowd->count) {
        line->route = routes[throng_crowd_first_sector(crowd, crowd->spots[line->entered])];
        RETURN_IF_FAILED(enter(run, index, 1, NULL, err));
    }
    return THRONG_OK;
}

throng_status throng_run_populate(throng_run *run, throng_error *err) {
    if (run->scene->first_carried)
        RETURN_IF_FAILED(throng_blame(run->scene->first_carried->goal_origin, "the flow",
                                      throng_world_add_flow(run->world, &run->scene->flow, err),
                                      err));
    for (uint32_t i = 0; i < run->scene->crowd_count; i++) {
        const throng_crowd *crowd = &run->scene->crowds[i];
        if (crowd->playback) { // They come by themselves.
            run->not_entered -= run->lines[i].entered = crowd->count;
            continue;
        }
        bool has_route = crowd->stop_count && !crowd->carried;
        if (has_route && crowd->circles) {
            RETURN_IF_FAILED(enter_circle(run, i, err));
            continue;
        }
        if (has_route) RETURN_IF_FAILED(add_route(run, i, 0, err));
        if (!crowd->inflow.points) RETURN_IF_FAILED(enter(run, i, crowd->count, NULL, err));
    }
    return THRONG_OK;
}

// ---- Finding room ----

// The members of a group may overlap each other, as exact starts may.
static bool take_exact_spots(throng_vacancy v, const throng_crowd *crowd, uint64_t seed,
                             uint32_t first) {
    uint32_t end = first + throng_crowd_group_size(crowd, seed, first);
    for (uint32_t i = first; i < end; i++) {
        v.storey = throng_crowd_storey(crowd, i);
        if (throng_vacancy_barrier_at(&v, crowd->spots[i]) ||
            !throng_vacancy_is_empty(&v, crowd->spots[i], throng_crowd_radius(crowd, seed, i)))
            return false;
    }
    for (uint32_t i = first; i < end; i++)
        throng_discs_add(v.discs, throng_crowd_storey(crowd, i), crowd->spots[i],
                         throng_crowd_radius(crowd, seed, i));
    return true;
}

// Looks for elbow room first, and then for any room. Each tick has its own tries.
static bool take_spots(throng_run *run, const throng_crowd *crowd, uint32_t first, uint64_t tick) {
    enum { TRIES = 48, TRIES_A_GAP = 12 };
    static const double gaps[TRIES / TRIES_A_GAP] = {0.4, 0.2, 0.05, THRONG_LEAST_GAP};
    const throng_vacancy v = {crowd->storey, &crowd->doorway,
                              run->barriers, run->scene->barrier_count,
                              &run->taken,   &run->survey};
    uint64_t seed = run->scene->world.seed;
    if (!crowd->start) return take_exact_spots(v, crowd, seed, first);
    double radius = throng_crowd_radius(crowd, seed, first);
    for (uint32_t attempt = 0; attempt < TRIES; attempt++) {
        uint64_t bits = throng_random(seed, THRONG_STREAM_SPAWN, crowd->first_serial + first,
                                      (uint32_t)tick * TRIES + attempt);
        throng_point spot = throng_spans_pick(&crowd->doorway, bits);
        if (!throng_vacancy_admits(&v, spot, radius) ||
            !throng_vacancy_is_empty(&v, spot,
                                     fmax(radius + gaps[attempt / TRIES_A_GAP], crowd->spacing)))
            continue;
        throng_discs_add(v.discs, v.storey, spot, radius);
        if (throng_vacancy_gather(&v, crowd, seed, first, bits)) return true;
    }
    return false;
}

// A group is due with its first member. Returns how many found room.
static uint32_t find_room(throng_run *run, uint32_t index, const throng_world_info *now,
                          uint32_t room) {
    const throng_crowd *crowd = &run->scene->crowds[index];
    uint32_t entered = run->lines[index].entered, found = 0;
    uint32_t due = entered < crowd->count ? throng_crowd_due(crowd, now->time) : 0;
    throng_survey_begin(&run->survey, run->world, crowd->start ? &crowd->doorway.bounds : NULL);
    while (entered + found < due) {
        uint32_t size = throng_crowd_group_size(crowd, run->scene->world.seed, entered + found);
        if (found + size > room || !take_spots(run, crowd, entered + found, now->ticks)) break;
        found += size;
    }
    return found;
}

// Those who have just left are still in this tick's frame, so their spots are not free yet.
static void mark_leavers(throng_run *run) {
    throng_discs_keep(&run->taken, 0);
    for (const throng_person *p = run->leavers; p < run->leavers + run->leaver_count; p++)
        throng_discs_add(&run->taken, p->storey, (throng_point){p->x, p->y}, p->radius);
}

// Every spot is found before anybody enters, because the world is slow to search among those who
// have only just been added. Crowds take turns to choose first, so that none hogs a shared start.
throng_status throng_run_admit(throng_run *run, throng_error *err) {
    if (!run->not_entered) return THRONG_OK;
    uint32_t crowds = run->scene->crowd_count;
    throng_world_info now = throng_run_world_info(run);
    uint32_t room = (uint32_t)fmin(fmax((double)run->capacity - now.count, 0), run->most_newcomers);
    uint32_t first = (uint32_t)(throng_mix(now.ticks) % crowds);
    mark_leavers(run);
    for (uint32_t turn = 0; turn < crowds; turn++) {
        uint32_t i = (first + turn) % crowds;
        room -= run->lines[i].found = find_room(run, i, &now, room);
    }
    const throng_disc *newcomers = run->taken.items + run->leaver_count;
    for (uint32_t turn = 0; turn < crowds; turn++) {
        uint32_t i = (first + turn) % crowds;
        RETURN_IF_FAILED(enter(run, i, run->lines[i].found, newcomers, err));
        newcomers += run->lines[i].found;
    }
    return THRONG_OK;
}
