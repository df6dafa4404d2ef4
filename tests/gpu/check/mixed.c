// Checks in a house where everything goes on at once: a short tour, and random mixes of every call.
#include <pthread.h>

#include "checks.h"
#include "script.h"
#include "world/world.h"

// A drift to the north over the lowest storey.
static void add_drift(trial *t, throng_route_id route) {
    for (role r = REFERENCE; r < ROLES && !t->check->failed; r++) {
        throng_world *world = t->replicas[r].world;
        throng_guide guide = {.cells = NULL};
        throng_error err;
        uint32_t index;
        if (!world) continue;
        if (throng_raster_over(t->place, 0, 4, 4, 16, &guide.raster, &err) ||
            throng_guide_add(world, &guide, &index, &err) ||
            throng_guide_attach(world, index, route, THRONG_NONE, &err)) {
            fail_in(t, r, "%s", err.message);
            return;
        }
        int32_t *cells = throng_guide_edit(world, index, 0, guide.raster.rows);
        for (size_t i = 0; i < throng_raster_size(guide.raster); i++)
            cells[i] = throng_pack(0, THRONG_SPEED_UNITS);
    }
}

// As little as launches every kernel, for a simulator that takes a second over a tick.
void check_tour(check *c) {
    trial t;
    trial_prepare(&t, c, build_house(c, 20), 37);
    t.def.time_step = 0.5;
    t.unwatched = c->effort == TINY;
    trial_start(&t);
    throng_stop exits[] = {area_stop(&t, 0, (throng_box){8, 18, 10, 20}),
                           area_stop(&t, 0, (throng_box){12, 18, 14, 20})};
    exits[1].alternative = 1;
    throng_route_id leave = add_choice(&t, exits, 2, THRONG_LEAVE), wander = add_wandering(&t, 1);
    for (uint32_t link = 0; link < HOUSE_LINKS; link++) send_through(&t, link, THRONG_STAY);
    throng_person_id ids[9];
    for (uint32_t i = 0; i < LENGTH(ids); i++)
        ids[i] = add(&t, newcomer(&t, 0, somewhere_in(&t, 0, (throng_box){9, 12, 13, 15}), leave));
    join(&t, ids, 3);
    scatter(&t, 9, 1, wander);
    add(&t, newcomer(&t, 0, (throng_point){7, 13}, NO_ROUTE));
    trial_run_to(&t, 2);
    throng_obstacle_id crate = add_obstacle(&t, 0, (throng_box){6.5, 12.5, 7.5, 13.5});
    add_obstacle(&t, 0, (throng_box){8, 17.2, 10, 17.4});
    must(&t, (call){REMOVE, .person = ids[3]});
    must(&t, (call){WAIT, .person = ids[4], .amount = 1});
    must(&t, (call){STEER, .person = ids[5], .point = {0.5, 0}});
    must(&t, (call){SET_RANK, .person = ids[6], .rank = THRONG_PRIORITY});
    must(&t, (call){SET_SPEED, .person = ids[7], .amount = 2});
    must(&t, (call){SET_ROUTE, .person = ids[8], .route = wander});
    trial_run_to(&t, 4);
    add_drift(&t, leave);
    must(&t, (call){MOVE_OBSTACLE, .obstacle = crate, .point = {0.5, 0}});
    scatter(&t, 2, 1, wander);
    must(&t, (call){.kind = PLAN});
    must(&t, (call){SET_FOCUS, .point = {3, 3}, .amount = 2});
    trial_run_to(&t, 7);
    must(&t, (call){REMOVE_OBSTACLE, .obstacle = crate});
    trial_run_to(&t, 12);
    for (uint32_t link = 0; link < HOUSE_LINKS; link++) expect(c, t.seen.on_link[link] > 0);
    expect(c, t.seen.events[THRONG_EVENT_LEFT] > 0 && t.seen.events[THRONG_EVENT_ARRIVED] > 0);
    trial_end(&t);
}

// ---- A random mix ----

enum { ROUTES = 6, OBSTACLES = 4 };

typedef struct mix {
    trial trial;
    throng_route_id routes[ROUTES]; // The first is none.
    throng_obstacle_id obstacles[OBSTACLES];
    throng_stop ends[HOUSE_STOREYS];
    const throng_area *crate;
    uint32_t until; // For a thread.
} mix;

static throng_route_id random_route(mix *m) {
    trial *t = &m->trial;
    throng_stop stops[3];
    for (uint32_t i = 0; i < LENGTH(stops); i++) {
        uint32_t storey = pick(t, HOUSE_STOREYS);
        stops[i] = m->ends[storey];
        stops[i].kind = (throng_stop_kind)pick(t, 3);
        stops[i].point = anywhere(t, storey);
        stops[i].wait = pick(t, 3) * 0.5;
        stops[i].alternative = i && stops[i].kind != THRONG_STOP_RANDOM &&
                               stops[i - 1].kind != THRONG_STOP_RANDOM && pick(t, 2);
    }
    uint32_t count = 1 + pick(t, LENGTH(stops));
    throng_then then = (throng_then)pick(t, 3);
    return (pick(t, 2) ? add_choice : add_route)(t, stops, count, then);
}

static void add_somebody(mix *m) {
    trial *t = &m->trial;
    uint32_t storey = pick(t, HOUSE_STOREYS);
    throng_point at = anywhere(t, storey);
    throng_person_def def = newcomer(t, storey, at, m->routes[pick(t, ROUTES)]);
    def.wheelchair = pick(t, 10) == 0;
    if (pick(t, 50) == 0) def.radius = 0.7; // Too wide for most links.
    attempt(t, (call){ADD, .newcomer = &def});
}

static void replace_route(mix *m) {
    trial *t = &m->trial;
    throng_route_id *route = &m->routes[1 + pick(t, ROUTES - 1)];
    // One in use is refused, so half the time a fresh one is tried.
    if (pick(t, 2)) *route = random_route(m);
    if (attempt(t, (call){REMOVE_ROUTE, .route = *route}).status == THRONG_OK)
        *route = random_route(m);
}

static void change_obstacle(mix *m) {
    trial *t = &m->trial;
    throng_obstacle_id *id = &m->obstacles[pick(t, OBSTACLES)];
    if (pick(t, 3) == 0 && attempt(t, (call){REMOVE_OBSTACLE, .obstacle = *id}).status == THRONG_OK)
        return;
    call move = {MOVE_OBSTACLE, .obstacle = *id, .point = anywhere(t, 1)};
    move.amount = roll(t, -3, 3);
    if (attempt(t, move).status != THRONG_OK) {
        move.obstacle = *id =
            must(t, (call){ADD_OBSTACLE, .storey = pick(t, HOUSE_STOREYS), .shape = m->crate})
                .obstacle;
        must(t, move);
    }
    move.point.x += 0.3; // A short move warns those in its path.
    must(t, move);
}

// As often as not there is none.
static void move_focus(trial *t) {
    throng_point at = anywhere(t, 0);
    must(t, (call){SET_FOCUS, .point = at, .amount = pick(t, 2) ? INFINITY : roll(t, 1, 8)});
}

static void make_a_call(mix *m) {
    trial *t = &m->trial;
    throng_person_id ids[4];
    for (uint32_t i = 0; i < LENGTH(ids); i++) ids[i] = anybody(t).id;
    uint32_t luck = pick(t, 100);
    if (luck < 3) move_focus(t);
    else if (luck < 40) attempt(t, random_order(t, ids[0], m->routes, ROUTES));
    else if (luck < 60) add_somebody(m);
    else if (luck < 70) attempt(t, (call){REMOVE, .person = ids[0]});
    else if (luck < 78) attempt(t, (call){GROUP, .members = ids, .member_count = 1 + pick(t, 4)});
    else if (luck < 86) change_obstacle(m);
    else if (luck < 90) replace_route(m);
    else if (luck < 94) must(t, (call){.kind = PLAN});
    else if (t->count + 20 < t->def.capacity) send_through(t, pick(t, HOUSE_LINKS), THRONG_LEAVE);
}

static void mix_begin(mix *m, check *c, uint32_t people, uint64_t seed) {
    *m = (mix){.until = 0};
    trial *t = &m->trial;
    trial_prepare(t, c, build_house(c, people < 500 ? 20 : 50), 2 * people + 1);
    t->def.time_step = 0.25;
    t->dice += seed << 32;
    trial_start(t);
    for (uint32_t storey = 0; storey < HOUSE_STOREYS; storey++)
        m->ends[storey] = area_stop(t, storey, (throng_box){11, 12, 15, 15});
    m->crate = box_area(t, (throng_box){-0.5, -1, 0.5, 1});
    for (uint32_t i = 1; i < ROUTES; i++) m->routes[i] = random_route(m);
    for (uint32_t i = 0; i < people; i++) add_somebody(m);
}

static void make_calls(mix *m) {
    for (uint32_t i = 0, count = pick(&m->trial, 10); i < count; i++) make_a_call(m);
}

static void mix_run_to(mix *m, uint32_t ticks) {
    trial *t = &m->trial;
    while (trial_before(t, ticks)) {
        make_calls(m);
        if (t->asks && !t->check->failed) {
            trial_look(t);
            compare_answers(t, WATCHED); // With the calls still queued.
        }
        if (pick(t, 8)) trial_step(t);
        else trial_advance(t, roll(t, 0, 2.5) * t->def.time_step);
    }
}

static void mix_end(mix *m) {
    const tally *seen = &m->trial.seen;
    expect(m->trial.check, seen->events[THRONG_EVENT_LEFT] > 0 && seen->carried > 0);
    make_calls(m);
    trial_end(&m->trial);
}

void check_mix(check *c) {
    for (uint32_t seed = 1; seed <= by_effort(c, 1, 3); seed++) {
        mix m;
        mix_begin(&m, c, seed % 3 ? 101 : 1501, seed);
        mix_run_to(&m, by_effort(c, 120, 300));
        for (call_kind kind = 0; kind < CALL_KINDS; kind++)
            expect(c, m.trial.seen.accepted[kind] > 0);
        mix_end(&m);
    }
}

void check_reads(check *c) {
    mix m;
    mix_begin(&m, c, by_effort(c, 151, 2003), 10);
    m.trial.asks = true;
    for (uint32_t ticks = 5; ticks <= by_effort(c, 40, 200); ticks += 5) {
        mix_run_to(&m, ticks);
        make_calls(&m);
        if (!c->failed) compare_everybody(&m.trial, WATCHED);
    }
    mix_end(&m);
}

void check_snapshots(check *c) {
    uint32_t stretch = by_effort(c, 15, 60);
    mix m;
    trial *t = &m.trial;
    mix_begin(&m, c, by_effort(c, 101, 2003), 11);
    mix_run_to(&m, stretch);
    make_calls(&m);
    trial_reload(t, REFERENCE, c->device);
    mix_run_to(&m, 2 * stretch);
    make_calls(&m);
    trial_reload(t, WATCHED, THRONG_DEVICE_CPU);
    mix_run_to(&m, 3 * stretch);
    trial_reload(t, WATCHED, c->device);
    mix_run_to(&m, 4 * stretch);
    mix_end(&m);
}

static void *run_on_thread(void *context) {
    mix *m = context;
    mix_run_to(m, m->until);
    return NULL;
}

// Worlds of both models take turns on one thread, and then run at once on threads that did not make
// them.
void check_two_worlds(check *c) {
    uint32_t stretch = by_effort(c, 15, 100);
    check other = *c;
    other.model = c->model == THRONG_WALK ? THRONG_ORCA : THRONG_WALK;
    mix mixes[2];
    mix_begin(&mixes[0], c, 101, 12);
    mix_begin(&mixes[1], &other, by_effort(c, 67, 701), 13);
    for (uint32_t tick = 1; tick <= stretch; tick++)
        for (int i = 0; i < 2; i++) mix_run_to(&mixes[i], tick);
    pthread_t threads[2];
    bool started[2];
    for (int i = 0; i < 2; i++) {
        mixes[i].until = 3 * stretch;
        started[i] = pthread_create(&threads[i], NULL, run_on_thread, &mixes[i]) == 0;
    }
    for (int i = 0; i < 2; i++)
        if (started[i]) (void)pthread_join(threads[i], NULL);
    expect(c, started[0] && started[1]);
    mix_end(&mixes[1]);
    mix_run_to(&mixes[0], 3 * stretch + 3); // One goes on when the other is destroyed.
    mix_end(&mixes[0]);
    if (other.failed) fail(c, "the second scene: %.1300s", other.figure);
}
