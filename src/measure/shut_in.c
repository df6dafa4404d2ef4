// Finds who is shut in, and by which barrier. Somebody who waits may only be pausing, so each is
// put into a world that never steps, and asked for their way with each barrier open in turn.
#include "base/memory.h"
#include "base/try.h"
#include "measure/exits.h"
#include "measure/jams.h"

#define BATCH 1024
#define MOST_TRIED 64 // With more closed barriers than this, the nearest is blamed.
#define MOST_LEGS 16  // Of a route, from its end.

typedef struct probe {
    throng_straggler *who;
    throng_person_id id;
    bool is_overdue; // They have stood for longer than their route ever asks.
    bool is_barred;  // From the stop that is being tried.
    double distance; // To the barrier that is blamed.
} probe;

typedef struct inquiry {
    const throng_measurer *m;
    throng_error *err;
    throng_barrier *closed;
    throng_obstacle_id *obstacles;
    uint32_t closed_count;
    throng_world *world;
    const throng_crowd *crowd; // Of all the probes.
    throng_route_id route;     // Zeroed if they have goals of their own.
    uint32_t count;
    probe probes[BATCH];
} inquiry;

static throng_status close_barrier(inquiry *q, uint32_t i) {
    return throng_obstacle_add(q->world, q->closed[i].storey, q->closed[i].area, &q->obstacles[i],
                               q->err);
}

static throng_status make_world(inquiry *q) {
    throng_world_def def;
    throng_world_def_init(&def);
    def.place = q->m->scene->place;
    def.time_step = q->m->time_step;
    def.capacity = BATCH;
    RETURN_IF_FAILED(throng_world_create(&def, &q->world, q->err));
    for (uint32_t i = 0; i < q->closed_count; i++) RETURN_IF_FAILED(close_barrier(q, i));
    return THRONG_OK;
}

static throng_status send_the_barred(inquiry *q) {
    for (const probe *p = q->probes; p < q->probes + q->count; p++) {
        if (!p->is_barred) continue;
        uint32_t index = p->who->id - q->crowd->first_serial;
        RETURN_IF_FAILED(
            q->crowd->goals ? throng_person_set_goal(q->world, p->id, q->crowd->goal_storeys[index],
                                                     q->crowd->goals[index], THRONG_STAY, q->err)
                            : throng_person_set_route(q->world, p->id, q->route, q->err));
    }
    return throng_world_plan(q->world, q->err);
}

static bool waits(const inquiry *q, const probe *p) {
    throng_person person = {0};
    (void)throng_person_read(q->world, p->id, &person, sizeof person, NULL); // None ever leaves.
    return person.status == THRONG_WAITING;
}

static void blame_if_nearer(probe *p, const throng_barrier *barrier) {
    double distance = throng_box_distance(throng_area_bounds(barrier->area), p->who->at) +
                      (barrier->storey == p->who->storey ? 0 : 2 * THRONG_MAX_EXTENT);
    if (p->who->barrier && distance >= p->distance) return;
    p->who->barrier = barrier->name;
    p->distance = distance;
}

// The nearest of those that alone would let them go on, or else the nearest of all.
static throng_status blame_barriers(inquiry *q) {
    for (uint32_t i = 0; q->closed_count <= MOST_TRIED && i < q->closed_count; i++) {
        // A link has one at each end, under one name.
        uint32_t first = i;
        while (i + 1 < q->closed_count && q->closed[i + 1].name == q->closed[i].name) i++;
        for (uint32_t j = first; j <= i; j++)
            RETURN_IF_FAILED(throng_obstacle_remove(q->world, q->obstacles[j], q->err));
        RETURN_IF_FAILED(send_the_barred(q));
        for (uint32_t j = first; j <= i; j++)
            for (probe *p = q->probes; p < q->probes + q->count; p++)
                if (p->is_barred && !waits(q, p)) blame_if_nearer(p, &q->closed[j]);
        for (uint32_t j = first; j <= i; j++) RETURN_IF_FAILED(close_barrier(q, j));
    }
    for (probe *p = q->probes; p < q->probes + q->count; p++) {
        if (!p->is_barred || p->who->barrier) continue;
        for (uint32_t i = 0; i < q->closed_count; i++) blame_if_nearer(p, &q->closed[i]);
    }
    return THRONG_OK;
}

// An earlier stop may be behind somebody who is pausing, so it is tried only for the overdue.
static throng_status try_goal(inquiry *q, bool is_last) {
    for (probe *p = q->probes; p < q->probes + q->count; p++)
        p->is_barred = !p->who->barrier && (is_last || p->is_overdue);
    RETURN_IF_FAILED(send_the_barred(q));
    bool any = false;
    for (probe *p = q->probes; p < q->probes + q->count; p++) {
        p->is_barred = p->is_barred && waits(q, p);
        if (p->is_barred) p->who->reason = THRONG_SHUT_IN;
        any |= p->is_barred;
    }
    return any ? blame_barriers(q) : THRONG_OK;
}

static throng_status try_stops(inquiry *q, throng_stop_list stops, bool is_last) {
    throng_route_def def;
    throng_route_def_init(&def);
    def.then = THRONG_STAY;
    def.stops = stops.items;
    def.stop_count = stops.count;
    RETURN_IF_FAILED(throng_route_add(q->world, &def, &q->route, q->err));
    RETURN_IF_FAILED(try_goal(q, is_last));
    for (const probe *p = q->probes; p < q->probes + q->count; p++)
        RETURN_IF_FAILED(throng_person_set_route(q->world, p->id, (throng_route_id){0}, q->err));
    return throng_route_remove(q->world, q->route, q->err);
}

static throng_status try_route(inquiry *q) {
    const throng_crowd *crowd = q->crowd;
    if (crowd->goals) return try_goal(q, true);
    if (!throng_crowd_has_end(crowd)) return try_stops(q, throng_ways_out(q->m, crowd), true);
    for (uint32_t legs = 0, end = crowd->stop_count; end && legs < MOST_LEGS; legs++) {
        throng_stop_list stops = throng_stops_before(crowd, end);
        RETURN_IF_FAILED(try_stops(q, stops, !legs));
        end -= stops.count;
    }
    return THRONG_OK;
}

static throng_status try_batch(inquiry *q) {
    if (q->count) RETURN_IF_FAILED(try_route(q));
    while (q->count)
        RETURN_IF_FAILED(throng_person_remove(q->world, q->probes[--q->count].id, q->err));
    return THRONG_OK;
}

static throng_status add_probe(inquiry *q, throng_straggler *who) {
    const throng_world_def *world = &q->m->scene->world;
    const throng_crowd *crowd = q->crowd;
    const uint32_t index = who->id - crowd->first_serial;
    throng_person_def def = throng_crowd_person(crowd, world, index, who->at);
    def.storey = who->storey;
    def.model = THRONG_WORLDS_MODEL;
    double pause = throng_crowd_delay(crowd, world->seed, index);
    for (uint32_t i = 0; i < crowd->stop_count; i++) pause = fmax(pause, crowd->stops[i].wait);
    probe *p = &q->probes[q->count];
    *p = (probe){who, .is_overdue = throng_seconds_held(q->m, &q->m->traces[who->id]) > pause};
    throng_status status = throng_person_add(q->world, &def, &p->id, q->err);
    q->count += status == THRONG_OK;
    return status == THRONG_BAD_ARGUMENT ? THRONG_OK : status; // They are off the ground.
}

static throng_status inquire(inquiry *q, throng_straggler *list, uint32_t count) {
    for (throng_straggler *who = list; who < list + count; who++) {
        const throng_crowd *crowd = &q->m->scene->crowds[who->crowd];
        const throng_trace *trace = &q->m->traces[who->id];
        if (who->reason != THRONG_ON_THE_WAY || trace->status != THRONG_WAITING || trace->link ||
            crowd->playback)
            continue;
        if (!q->world) RETURN_IF_FAILED(make_world(q));
        if (crowd != q->crowd || q->count == BATCH) RETURN_IF_FAILED(try_batch(q));
        q->crowd = crowd;
        RETURN_IF_FAILED(add_probe(q, who));
    }
    return try_batch(q);
}

throng_status throng_find_shut_in(const throng_measurer *m, const throng_run *run,
                                  throng_straggler *list, uint32_t count, throng_error *err) {
    inquiry *q = throng_allocate(NULL, 1, sizeof *q);
    if (!q) return throng_fail_memory(err);
    q->m = m;
    q->err = err;
    q->closed = throng_allocate(NULL, m->scene->barrier_count, sizeof *q->closed);
    q->obstacles = throng_allocate(NULL, m->scene->barrier_count, sizeof *q->obstacles);
    throng_status status = q->closed && q->obstacles ? THRONG_OK : throng_fail_memory(err);
    throng_barrier barrier;
    for (uint32_t i = 0; !status && throng_run_barrier(run, i, &barrier, sizeof barrier); i++)
        if (barrier.closed) q->closed[q->closed_count++] = barrier;
    if (q->closed_count) status = inquire(q, list, count);
    if (q->world) throng_world_destroy(q->world);
    throng_release(NULL, q->closed);
    throng_release(NULL, q->obstacles);
    throng_release(NULL, q);
    return status;
}
