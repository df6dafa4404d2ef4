// A scene in motion: its world, and the queues of those who have yet to enter.
#include <math.h>

#include "base/def.h"
#include "base/memory.h"
#include "base/random.h"
#include "formats/try.h"
#include "scene/clock.h"
#include "scene/fill.h"
#include "scene/scene.h"

typedef struct queue {
    throng_route_id route;
    uint32_t entered;
    uint32_t found; // How many more have a spot on this tick.
} queue;

struct throng_run {
    const throng_scene *scene;
    throng_world *world;
    throng_event_fn *on_event; // The host's.
    void *event_context;
    uint32_t capacity;
    queue *queues; // One for each crowd.
    uint32_t not_entered;
    throng_discs newcomers; // Those with a spot on this tick, who are not in the world yet.
    uint32_t most_newcomers;
    throng_person *leavers;
    uint32_t leaver_count;
    double step_seconds;
};

static throng_world_info world_info(const throng_run *run) {
    throng_world_info info;
    throng_world_describe(run->world, &info, sizeof info);
    return info;
}

static void note_event(void *context, throng_event_kind kind, const throng_person *person) {
    throng_run *run = context;
    if (kind == THRONG_EVENT_LEFT) run->leavers[run->leaver_count++] = *person;
    if (run->on_event) run->on_event(run->event_context, kind, person);
}

// ---- Entering ----

static throng_status enter(throng_run *run, uint32_t crowd_index, throng_point spot,
                           throng_error *err) {
    const throng_crowd *crowd = &run->scene->crowds[crowd_index];
    queue *line = &run->queues[crowd_index];
    uint32_t index = line->entered++;
    run->not_entered--;
    throng_person_def person = throng_crowd_person(crowd, &run->scene->world, index, spot);
    person.route = line->route;
    throng_person_id id;
    throng_status status = throng_person_add(run->world, &person, &id, err);
    if (status == THRONG_OK && crowd->goals)
        status = throng_person_set_goal(run->world, id, 0, crowd->goals[index], crowd->then, err);
    return throng_blame(crowd->origin, "somebody in this crowd", status, err);
}

static bool is_free(const throng_run *run, throng_point spot, double reach) {
    throng_person somebody;
    return !throng_discs_hit(&run->newcomers, spot, reach) &&
           !throng_world_read_near(run->world, 0, spot, reach, &somebody, 1, sizeof somebody);
}

// Looks for elbow room first, and then for any room. Each tick has its own tries.
static bool find_spot(const throng_run *run, const throng_crowd *crowd, uint32_t index,
                      double radius, uint64_t tick, throng_point *spot) {
    enum { TRIES = 48, TRIES_A_GAP = 12 };
    static const double gaps[TRIES / TRIES_A_GAP] = {0.4, 0.2, 0.05, THRONG_LEAST_GAP};
    if (!crowd->start) {
        *spot = crowd->spots[index];
        return is_free(run, *spot, radius);
    }
    for (uint32_t attempt = 0; attempt < TRIES; attempt++) {
        uint64_t bits =
            throng_random(run->scene->world.seed, THRONG_STREAM_SPAWN, crowd->first_serial + index,
                          (uint32_t)tick * TRIES + attempt);
        *spot = throng_spans_pick(&crowd->doorway, bits);
        if (throng_spans_admit(&crowd->doorway, *spot, radius) &&
            is_free(run, *spot, radius + gaps[attempt / TRIES_A_GAP]))
            return true;
    }
    return false;
}

// Every spot is found before anybody enters, because the world is slow to search among those who
// have only just been added. Crowds take turns to choose first, so that none hogs a shared start.
static throng_status admit_queues(throng_run *run, throng_error *err) {
    const throng_scene *scene = run->scene;
    throng_world_info now = world_info(run);
    uint32_t room = (uint32_t)fmin(run->capacity - now.count, run->most_newcomers);
    uint32_t first = (uint32_t)(throng_mix(now.ticks) % scene->crowd_count);
    throng_discs_keep(&run->newcomers, 0);
    for (uint32_t turn = 0; turn < scene->crowd_count; turn++) {
        uint32_t i = (first + turn) % scene->crowd_count;
        const throng_crowd *crowd = &scene->crowds[i];
        uint32_t due = throng_crowd_due(crowd, now.time);
        for (uint32_t index = run->queues[i].entered; index < due && room; index++, room--) {
            double radius = throng_crowd_radius(crowd, scene->world.seed, index);
            throng_point spot;
            if (!find_spot(run, crowd, index, radius, now.ticks, &spot)) break;
            throng_discs_add(&run->newcomers, spot, radius);
            run->queues[i].found++;
        }
    }
    const throng_disc *newcomer = run->newcomers.items;
    for (uint32_t turn = 0; turn < scene->crowd_count; turn++) {
        uint32_t i = (first + turn) % scene->crowd_count;
        for (; run->queues[i].found; run->queues[i].found--)
            RETURN_IF_FAILED(enter(run, i, newcomer++->centre, err));
    }
    return THRONG_OK;
}

static throng_status timed(throng_run *run, throng_status (*call)(throng_world *, throng_error *),
                           throng_error *err) {
    double start = throng_wall_clock();
    throng_status status = call(run->world, err);
    run->step_seconds += throng_wall_clock() - start;
    return status;
}

// ---- Starting ----

// Those with a rate need room only for as many as are due, and as the ground could ever hold.
static void size_up(throng_run *run) {
    const throng_scene *scene = run->scene;
    double step = scene->world.time_step, at_once = 0, later = 0, radius = THRONG_MAX_RADIUS;
    for (const throng_crowd *c = scene->crowds; c < scene->crowds + scene->crowd_count; c++) {
        *(c->rate > 0 ? &later : &at_once) += throng_crowd_due(c, (double)scene->steps * step);
        if (c->rate > 0) radius = fmin(radius, c->radius.mean > 0 ? c->radius.low : 0.15);
    }
    double ground = throng_area_size(throng_place_ground(scene->place, 0));
    run->most_newcomers = (uint32_t)fmin(later, ground / (radius * radius) + 100);
    run->capacity = (uint32_t)fmax(at_once + run->most_newcomers, 1);
}

static throng_status make_world(throng_run *run, const throng_world_def *host, throng_error *err) {
    throng_world_def def = run->scene->world, theirs = def;
    if (host)
        RETURN_IF_FAILED(
            throng_def_read(&theirs, sizeof theirs, sizeof theirs, host, "throng_world_def", err));
    def.capacity = run->capacity;
    def.simd = theirs.simd;
    def.threads = theirs.threads;
    def.scheduler = theirs.scheduler;
    def.scheduler_context = theirs.scheduler_context;
    def.allocator = theirs.allocator;
    def.on_event = note_event;
    def.event_context = run;
    run->on_event = theirs.on_event;
    run->event_context = theirs.event_context;
    return throng_world_create(&def, &run->world, err);
}

static throng_status start_crowd(throng_run *run, uint32_t index, throng_error *err) {
    const throng_crowd *crowd = &run->scene->crowds[index];
    if (crowd->stop_count) {
        throng_route_def route;
        throng_route_def_init(&route);
        route.stops = crowd->stops;
        route.stop_count = crowd->stop_count;
        route.then = crowd->then;
        throng_status status = throng_route_add(run->world, &route, &run->queues[index].route, err);
        RETURN_IF_FAILED(throng_blame(crowd->goal_origin, "the route", status, err));
    }
    for (uint32_t i = 0; i < crowd->count && crowd->rate == 0; i++)
        RETURN_IF_FAILED(enter(run, index, crowd->spots[i], err));
    return THRONG_OK;
}

static throng_status start(throng_run *run, const throng_world_def *host, throng_error *err) {
    const throng_scene *scene = run->scene;
    size_up(run);
    run->not_entered = scene->people;
    run->queues = throng_allocate(NULL, scene->crowd_count, sizeof *run->queues);
    run->leavers = throng_allocate(NULL, run->capacity, sizeof *run->leavers);
    if (!run->queues || !run->leavers) return throng_fail_memory(err);
    RETURN_IF_FAILED(throng_discs_init(&run->newcomers, run->most_newcomers, 0.2, err));
    RETURN_IF_FAILED(make_world(run, host, err));
    for (uint32_t i = 0; i < scene->crowd_count; i++) RETURN_IF_FAILED(start_crowd(run, i, err));
    if (run->not_entered) RETURN_IF_FAILED(admit_queues(run, err));
    return timed(run, throng_world_plan, err);
}

// ---- The API ----

throng_status throng_run_create(const throng_scene *scene, const throng_world_def *host,
                                throng_run **out, throng_error *err) {
    if (!scene || !out)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "a run needs a scene and somewhere to go");
    *out = NULL;
    throng_run *run = throng_allocate(NULL, 1, sizeof *run);
    if (!run) return throng_fail_memory(err);
    run->scene = scene;
    throng_status status = start(run, host, err);
    if (status == THRONG_OK) *out = run;
    else throng_run_destroy(run);
    return status;
}

void throng_run_destroy(throng_run *run) {
    if (!run) return;
    if (run->world) throng_world_destroy(run->world);
    throng_discs_clear(&run->newcomers);
    throng_release(NULL, run->queues);
    throng_release(NULL, run->leavers);
    throng_release(NULL, run);
}

throng_status throng_run_step(throng_run *run, throng_error *err) {
    if (!run) return throng_fail(err, THRONG_BAD_ARGUMENT, "there is no run to step");
    run->leaver_count = 0;
    RETURN_IF_FAILED(timed(run, throng_world_step, err));
    if (!run->not_entered) return THRONG_OK;
    RETURN_IF_FAILED(admit_queues(run, err));
    // Newcomers face their way from the moment that they are first seen.
    return run->newcomers.count ? timed(run, throng_world_plan, err) : THRONG_OK;
}

uint32_t throng_run_read(const throng_run *run, throng_person *people, uint32_t capacity,
                         size_t size) {
    uint32_t count = throng_world_read(run->world, people, capacity, size);
    for (uint32_t i = 0; i < run->leaver_count && count < capacity; i++, count++)
        throng_copy_sized((char *)people + count * size, size, &run->leavers[i], sizeof *people);
    return count;
}

void throng_run_describe(const throng_run *run, throng_run_info *info, size_t size) {
    throng_world_info now = world_info(run);
    throng_run_info ours = {
        .step_seconds = run->step_seconds,
        .present = now.count + run->leaver_count,
        .not_entered = run->not_entered,
        .finished = now.ticks >= run->scene->steps ||
                    (run->scene->people && !now.count && !run->not_entered),
    };
    throng_copy_sized(info, size, &ours, sizeof ours);
}

throng_world *throng_run_world(throng_run *run) { return run->world; }
