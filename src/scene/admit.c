// Letting people into a run, a group at a time. Somebody alone is a group of one.
#include <math.h>

#include "base/random.h"
#include "base/try.h"
#include "scene/quest.h"
#include "scene/run.h"
#include "scene/spawn.h"
#include "world/flow_queries.h"

// ---- Entering ----

// A crowd that circles has a route from each sector, in slots one after another. A group takes that
// of its first member.
static throng_route_id route_from(const throng_crowd *crowd, const throng_line *line,
                                  throng_point spot) {
    throng_route_id route = line->route;
    if (route.generation && crowd->circles) route.slot += throng_crowd_first_sector(crowd, spot);
    return route;
}

static throng_status add_person(throng_run *run, const throng_crowd *crowd, uint32_t index,
                                throng_person_def person, throng_person_id *id, throng_error *err) {
    const throng_line *line = &run->lines[crowd - run->scene->crowds];
    if (crowd->carried && isnan(person.heading))
        person.heading = throng_flow_heading(run->world, person.position);
    RETURN_IF_FAILED(throng_person_add(run->world, &person, id, err));
    if (crowd->carried) RETURN_IF_FAILED(throng_person_join_flow(run->world, *id, err));
    if (crowd->machine)
        RETURN_IF_FAILED(throng_run_give_machine(run, *id, person.serial, crowd->machine - 1, err));
    if (line->quest) return throng_quest_send(line->quest, run->world, *id, index, err);
    if (!crowd->goals) return THRONG_OK;
    return throng_person_set_goal(run->world, *id, crowd->goal_storeys[index], crowd->goals[index],
                                  crowd->then, err);
}

static throng_status add_group(throng_run *run, const throng_crowd *crowd, uint32_t first,
                               uint32_t size, const throng_point *spots, throng_error *err) {
    throng_route_id route = route_from(crowd, &run->lines[crowd - run->scene->crowds], spots[0]);
    throng_person_id ids[THRONG_MAX_GROUP];
    for (uint32_t i = 0; i < size; i++) {
        throng_person_def person =
            throng_crowd_person(crowd, &run->scene->world, first + i, spots[i]);
        person.route = route;
        RETURN_IF_FAILED(add_person(run, crowd, first + i, person, &ids[i], err));
    }
    if (size > 1) RETURN_IF_FAILED(throng_people_group(run->world, ids, size, err));
    // One for all, or they would part.
    double delay = throng_crowd_delay(crowd, run->scene->world.seed, first);
    for (uint32_t i = 0; i < size && delay > 0; i++)
        RETURN_IF_FAILED(throng_person_wait(run->world, ids[i], delay, err));
    return THRONG_OK;
}

static throng_status enter(throng_run *run, const throng_crowd *crowd, uint32_t first,
                           uint32_t size, const throng_point *spots, throng_error *err) {
    return throng_blame(crowd->origin, "somebody in this crowd",
                        add_group(run, crowd, first, size, spots, err), err);
}

static void count_in(throng_run *run, uint32_t crowd, uint32_t people) {
    run->lines[crowd].entered += people;
    run->not_entered -= people;
}

// ---- Those who are there from the start ----

// The parts of a shared run take equal runs of `count` things.
static bool is_our_share(const throng_run *run, uint32_t index, uint32_t count) {
    return !run->sharing || (uint64_t)index * run->sharing->parts / count == run->sharing->part;
}

static throng_status enter_tenant(throng_run *run, const throng_tenant *t, bool takes_all,
                                  throng_error *err) {
    for (uint32_t i = 0, size; i < t->count; i += size) {
        size = throng_crowd_group_size(t->crowd, run->scene->world.seed, t->first + i);
        if (takes_all || is_our_share(run, i, t->count))
            RETURN_IF_FAILED(enter(run, t->crowd, t->first + i, size, t->spots + i, err));
    }
    return THRONG_OK;
}

static throng_status enter_strip(throng_run *run, uint32_t index, throng_error *err) {
    throng_filled_strip strip;
    throng_status status = throng_strip_fill(run->scene, index, &strip, err);
    for (uint32_t i = 0; status == THRONG_OK && i < strip.count; i++)
        status = enter_tenant(run, &strip.tenants[i], true, err);
    throng_strip_clear(&strip);
    return status;
}

static throng_status add_routes(throng_run *run, uint32_t index, throng_error *err) {
    const throng_crowd *crowd = &run->scene->crowds[index];
    throng_route_def route;
    throng_route_def_init(&route);
    route.stop_count = crowd->stop_count;
    route.then = crowd->then;
    route.weigh_queues = crowd->weighs_queues;
    for (uint32_t i = 0; i < (crowd->circles ? THRONG_SECTORS : 1); i++) {
        throng_route_id id;
        route.stops = crowd->stops + i;
        RETURN_IF_FAILED(throng_blame(crowd->goal_origin, "the route",
                                      throng_route_add(run->world, &route, &id, err), err));
        if (!i) run->lines[index].route = id;
    }
    return THRONG_OK;
}

throng_status throng_run_populate(throng_run *run, throng_error *err) {
    const throng_scene *scene = run->scene;
    if (scene->first_carried)
        RETURN_IF_FAILED(throng_blame(scene->first_carried->goal_origin, "the flow",
                                      throng_world_add_flow(run->world, &scene->flow, err), err));
    for (uint32_t i = 0; i < scene->crowd_count; i++) {
        throng_crowd *crowd = &scene->crowds[i];
        if (crowd->playback || !crowd->inflow.points) count_in(run, i, crowd->count);
        if (crowd->playback) continue; // They come by themselves.
        if (crowd->stop_count && !crowd->carried) RETURN_IF_FAILED(add_routes(run, i, err));
        const throng_tenant all = {.crowd = crowd, .count = crowd->count, .spots = crowd->spots};
        if (!crowd->inflow.points && crowd->spots)
            RETURN_IF_FAILED(enter_tenant(run, &all, false, err));
    }
    for (uint32_t i = 0; scene->defers_strips && i < scene->strip_count; i++)
        if (is_our_share(run, i, scene->strip_count)) RETURN_IF_FAILED(enter_strip(run, i, err));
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
    const throng_vacancy v = {.storey = crowd->storey,
                              .start = &crowd->doorway,
                              .barriers = run->barriers,
                              .barrier_count = run->scene->barrier_count,
                              .discs = &run->taken,
                              .world = &run->survey};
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
    throng_start_survey_begin(&run->survey, run->world,
                              crowd->start ? &crowd->doorway.bounds : NULL);
    while (entered + found < due) {
        uint32_t size = throng_crowd_group_size(crowd, run->scene->world.seed, entered + found);
        if (found + size > room || !take_spots(run, crowd, entered + found, now->ticks)) break;
        found += size;
    }
    return found;
}

// Those who have just left are still in this tick's frame, so their spots are not free yet.
static throng_status mark_leavers(throng_run *run, throng_error *err) {
    throng_items all = {run->leavers, run->leaver_count};
    if (run->sharing)
        RETURN_IF_FAILED(
            run->sharing->pool(run->sharing, all.at, all.count, sizeof *run->leavers, &all, err));
    throng_discs_keep(&run->taken, 0);
    for (uint32_t i = 0; i < all.count; i++) {
        const throng_person *p = (const throng_person *)all.at + i;
        throng_discs_add(&run->taken, p->storey, (throng_point){p->x, p->y}, p->radius);
    }
    return THRONG_OK;
}

static throng_status enter_found(throng_run *run, uint32_t index, const throng_disc *discs,
                                 throng_error *err) {
    const throng_crowd *crowd = &run->scene->crowds[index];
    const throng_line *line = &run->lines[index];
    for (uint32_t done = 0, size; done < line->found; done += size) {
        throng_point spots[THRONG_MAX_GROUP] = {discs[done].centre};
        size = throng_crowd_group_size(crowd, run->scene->world.seed, line->entered);
        for (uint32_t i = 1; i < size; i++) spots[i] = discs[done + i].centre;
        if (!run->sharing || run->sharing->owns(run->sharing, spots[0]))
            RETURN_IF_FAILED(enter(run, crowd, line->entered, size, spots, err));
        count_in(run, index, size);
    }
    return THRONG_OK;
}

// Every spot is found before anybody enters, because the world is slow to search among those who
// have only just been added. Crowds take turns to choose first, so that none hogs a shared start.
// The parts of a shared run all find the same spots.
throng_status throng_run_admit(throng_run *run, throng_error *err) {
    if (!run->not_entered) return THRONG_OK;
    uint32_t crowds = run->scene->crowd_count;
    throng_world_info now = throng_run_world_info(run);
    RETURN_IF_FAILED(throng_run_sum(run, &now.count, 1, err));
    uint32_t room = (uint32_t)fmin(fmax((double)run->capacity - now.count, 0), run->most_newcomers);
    uint32_t first = (uint32_t)(throng_mix(now.ticks) % crowds);
    RETURN_IF_FAILED(mark_leavers(run, err));
    const throng_disc *newcomers = run->taken.items + run->taken.count;
    run->survey.sharing = run->sharing;
    run->survey.err = err;
    for (uint32_t turn = 0; turn < crowds; turn++) {
        uint32_t i = (first + turn) % crowds;
        room -= run->lines[i].found = find_room(run, i, &now, room);
    }
    RETURN_IF_FAILED(run->survey.status);
    for (uint32_t turn = 0; turn < crowds; turn++) {
        uint32_t i = (first + turn) % crowds;
        RETURN_IF_FAILED(enter_found(run, i, newcomers, err));
        newcomers += run->lines[i].found;
    }
    return THRONG_OK;
}
