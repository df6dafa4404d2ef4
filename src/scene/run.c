// A scene in motion: its world, its barriers, and those who have yet to enter.
#include "scene/run.h"

#include <math.h>

#include "base/def.h"
#include "base/memory.h"
#include "base/try.h"
#include "scene/clock.h"
#include "scene/focus.h"
#include "scene/navigation.h"
#include "scene/quest.h"

static void note_event(void *context, throng_event_kind kind, const throng_person *person) {
    throng_run *run = context;
    if (kind == THRONG_EVENT_LEFT && run->leaver_count < run->capacity)
        run->leavers[run->leaver_count++] = *person;
    if (run->on_event) run->on_event(run->event_context, kind, person);
}

static throng_status timed(throng_run *run, throng_status (*call)(throng_world *, throng_error *),
                           throng_error *err) {
    double start = throng_wall_clock();
    throng_status status = call(run->world, err);
    run->step_seconds += throng_wall_clock() - start;
    return status;
}

// ---- Barriers ----

// A closed barrier is not solid while it waits for a flight to empty.
static bool is_solid(const throng_run *run, uint32_t index) {
    return run->barriers[index].closed && run->obstacles[index].generation;
}

static bool is_pending(const throng_run *run, uint32_t index) {
    return run->barriers[index].closed && !is_solid(run, index);
}

static throng_status make_solid(throng_run *run, uint32_t index, throng_error *err) {
    const throng_barrier *barrier = &run->barriers[index];
    if (!is_pending(run, index)) return THRONG_OK;
    return throng_obstacle_add(run->world, barrier->storey, barrier->area, &run->obstacles[index],
                               err);
}

static bool shuts_a_flight(const throng_scene *scene, uint32_t barrier) {
    throng_link_def link;
    for (uint32_t i = 0; throng_place_link(scene->place, i, &link, sizeof link); i++)
        if (scene->link_barriers[i] == barrier ||
            (barrier && scene->link_barriers[i] == barrier - 1))
            return link.kind < THRONG_LIFT;
    return false;
}

static throng_status set_barrier(throng_run *run, uint32_t index, bool closed, throng_error *err) {
    if (run->barriers[index].closed == closed) return THRONG_OK;
    if (is_solid(run, index))
        RETURN_IF_FAILED(throng_obstacle_remove(run->world, run->obstacles[index], err));
    run->barriers[index].closed = closed;
    if (closed) run->obstacles[index] = (throng_obstacle_id){0};
    return closed && !shuts_a_flight(run->scene, index) ? make_solid(run, index, err) : THRONG_OK;
}

// So as to trap nobody, the end that most of those on it make for stays open until they are off.
static throng_status shut_flight(throng_run *run, uint32_t index, uint32_t people,
                                 throng_error *err) {
    throng_link_def link;
    (void)throng_place_link(run->scene->place, index, &link, sizeof link);
    uint32_t from = run->scene->link_barriers[index], to = from + 1, aboard = 0, backwards = 0;
    for (const throng_person *p = run->everybody; p < run->everybody + people; p++) {
        if (p->link != index + 1) continue;
        aboard++;
        backwards += p->vx * (link.to.x - link.from.x) + p->vy * (link.to.y - link.from.y) < 0;
    }
    uint32_t counts[] = {aboard, backwards};
    RETURN_IF_FAILED(throng_run_sum(run, counts, 2, err));
    aboard = counts[0];
    backwards = counts[1];
    if (!aboard) {
        RETURN_IF_FAILED(make_solid(run, from, err));
        return make_solid(run, to, err);
    }
    if (is_solid(run, from) || is_solid(run, to)) return THRONG_OK;
    return make_solid(run, !link.one_way && 2 * backwards > aboard ? to : from, err);
}

static throng_status shut_flights(throng_run *run, throng_error *err) {
    uint32_t people = 0;
    for (uint32_t i = 0; i < run->scene->link_count; i++) {
        uint32_t first = run->scene->link_barriers[i];
        if (first == THRONG_NO_BARRIER || !(is_pending(run, first) || is_pending(run, first + 1)))
            continue;
        if (!people)
            people =
                throng_world_read(run->world, run->everybody, run->capacity, sizeof(throng_person));
        RETURN_IF_FAILED(shut_flight(run, i, people, err));
    }
    return THRONG_OK;
}

throng_status throng_run_set_barrier(throng_run *run, uint32_t index, bool closed,
                                     throng_error *err) {
    return set_barrier(run, index, closed, err);
}

static throng_status make_changes(throng_run *run, throng_error *err) {
    const throng_scene *scene = run->scene;
    for (; run->changes_made < scene->change_count; run->changes_made++) {
        const throng_change *change = &scene->changes[run->changes_made];
        if (change->tick > throng_run_world_info(run).ticks) break;
        RETURN_IF_FAILED(set_barrier(run, change->barrier, change->closes, err));
    }
    return shut_flights(run, err);
}

// ---- Looks ----

throng_status throng_run_change_looks(throng_run *run, throng_error *err) {
    const throng_scene *scene = run->scene;
    for (; run->makeovers_made < scene->makeover_count; run->makeovers_made++) {
        const throng_makeover *m = &scene->makeovers[run->makeovers_made];
        if (m->tick > throng_run_world_info(run).ticks) break;
        RETURN_IF_FAILED(throng_cast_set(run->cast, m->first, m->count, m->change, err));
    }
    return THRONG_OK;
}

// ---- Starting ----

// Those with a rate need room only for as many as are due, and as the ground could ever hold.
static void size_up(throng_run *run, uint32_t least) {
    const throng_scene *scene = run->scene;
    double end = (double)scene->steps * scene->world.time_step;
    double at_once = 0, later = 0, radius = THRONG_MAX_RADIUS;
    for (const throng_crowd *c = scene->crowds; c < scene->crowds + scene->crowd_count; c++) {
        double due = fmin(throng_crowd_due(c, end) + c->largest_group - 1, c->count);
        if (c->playback) due = c->playback->recording.people;
        *(c->inflow.points ? &later : &at_once) += due;
        if (c->inflow.points) radius = fmin(radius, c->radius.mean > 0 ? c->radius.low : 0.15);
    }
    double ground = throng_scene_ground_size(scene);
    run->most_newcomers = (uint32_t)fmin(later, ground / (radius * radius) + 100);
    run->capacity = (uint32_t)fmax(at_once + run->most_newcomers, least);
}

// A part has slots for its own people, and as many again for those of others whom it must know of.
// Unused, they cost nothing but on a GPU, where a part gets room for twice its share.
static uint32_t size_part(throng_run *run, throng_device device, uint32_t least) {
    const uint32_t spare = 1 << 18, most_guests = THRONG_MAX_PEOPLE / 5;
    run->room = run->capacity;
    if (!run->sharing) return run->room;
    if (device != THRONG_DEVICE_CPU)
        run->room = (uint32_t)fmin(run->room, 2.0 * run->capacity / run->sharing->parts + spare);
    run->room = (uint32_t)fmax(fmin(run->room, THRONG_MAX_PEOPLE - most_guests), least);
    double images = run->scene->link_count ? fmin(4.0 * run->room, spare) : 0;
    return (uint32_t)fmin(run->room + fmin(run->room + images, most_guests), THRONG_MAX_PEOPLE);
}

static throng_status define_world(throng_run *run, const throng_world_def *host, uint32_t least,
                                  throng_world_def *def, throng_error *err) {
    throng_world_def theirs = *def = run->scene->world;
    if (host)
        RETURN_IF_FAILED(throng_def_read(&theirs, sizeof theirs, offsetof(throng_world_def, device),
                                         host, "throng_world_def", err));
    def->capacity = size_part(run, theirs.device, least);
    def->simd = theirs.simd;
    def->threads = theirs.threads;
    def->scheduler = theirs.scheduler;
    def->scheduler_context = theirs.scheduler_context;
    def->allocator = theirs.allocator;
    def->device = theirs.device;
    def->device_number = theirs.device_number;
    def->device_memory = theirs.device_memory;
    def->on_event = note_event;
    def->event_context = run;
    run->on_event = theirs.on_event;
    run->event_context = theirs.event_context;
    return THRONG_OK;
}

static throng_status allocate_parts(throng_run *run, throng_error *err) {
    const throng_scene *scene = run->scene;
    run->lines = throng_allocate(NULL, scene->crowd_count, sizeof *run->lines);
    run->leavers = throng_allocate(NULL, run->capacity, sizeof *run->leavers);
    run->barriers = throng_allocate(NULL, scene->barrier_count, sizeof *run->barriers);
    run->obstacles = throng_allocate(NULL, scene->barrier_count, sizeof *run->obstacles);
    run->replay.players =
        throng_allocate(NULL, scene->replay.appearance_count, sizeof *run->replay.players);
    bool shuts_flights = false;
    for (uint32_t i = 0; i < scene->barrier_count; i++) shuts_flights |= shuts_a_flight(scene, i);
    run->everybody =
        throng_allocate(NULL, shuts_flights ? run->capacity : 0, sizeof *run->everybody);
    if (!run->lines || !run->leavers || !run->everybody || !run->barriers || !run->obstacles ||
        !run->replay.players)
        return throng_fail_memory(err);
    for (uint32_t i = 0; i < scene->barrier_count; i++) {
        run->barriers[i] = scene->barriers[i];
        run->barriers[i].closed = 0;
    }
    bool admits = false;
    for (uint32_t i = 0; i < scene->crowd_count; i++) admits |= scene->crowds[i].inflow.count > 0;
    return throng_discs_init(&run->taken, admits ? run->capacity + run->most_newcomers : 0, 0.2,
                             err);
}

throng_status throng_run_prepare(const throng_scene *scene, const throng_world_def *host,
                                 throng_sharing *sharing, uint32_t capacity, throng_run **out,
                                 throng_world_def *world, throng_error *err) {
    throng_run *run = *out = throng_allocate(NULL, 1, sizeof *run);
    if (!run) return throng_fail_memory(err);
    run->scene = scene;
    run->sharing = sharing;
    run->not_entered = scene->people;
    size_up(run, capacity);
    RETURN_IF_FAILED(allocate_parts(run, err));
    RETURN_IF_FAILED(throng_cast_copy(scene->cast, &run->cast, err));
    return define_world(run, host, capacity, world, err);
}

static throng_status start(throng_run *run, const throng_world_def *world, throng_error *err) {
    const throng_scene *scene = run->scene;
    RETURN_IF_FAILED(throng_world_create(world, &run->world, err));
    if (run->sharing) throng_world_share(run->world, run->sharing, run->room);
    for (uint32_t i = 0; i < scene->barrier_count; i++)
        RETURN_IF_FAILED(set_barrier(run, i, scene->barriers[i].closed, err));
    RETURN_IF_FAILED(shut_flights(run, err));
    RETURN_IF_FAILED(throng_run_change_looks(run, err));
    RETURN_IF_FAILED(throng_run_start_troupe(run, err));
    RETURN_IF_FAILED(throng_match_start(run, world, err));
    RETURN_IF_FAILED(throng_run_populate(run, err));
    RETURN_IF_FAILED(throng_replay_come_and_go(run, err));
    RETURN_IF_FAILED(throng_run_start_navigators(run, err));
    RETURN_IF_FAILED(throng_run_admit(run, err));
    RETURN_IF_FAILED(throng_run_lead(run, true, err));
    RETURN_IF_FAILED(throng_run_direct(run, err));
    return timed(run, throng_world_plan, err);
}

throng_status throng_run_create_part(const throng_scene *scene, const throng_world_def *host,
                                     throng_sharing *sharing, throng_run **out, throng_error *err) {
    *out = NULL;
    throng_run *run;
    throng_world_def world;
    throng_status status = throng_run_prepare(scene, host, sharing, 1, &run, &world, err);
    if (status == THRONG_OK) status = start(run, &world, err);
    if (status == THRONG_OK) *out = run;
    else throng_run_destroy(run);
    return status;
}

// ---- The API ----

throng_status throng_run_create(const throng_scene *scene, const throng_world_def *host,
                                throng_run **out, throng_error *err) {
    if (!scene || !out)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "a run needs a scene and somewhere to go");
    return throng_run_create_part(scene, host, NULL, out, err);
}

void throng_run_destroy(throng_run *run) {
    if (!run) return;
    throng_troupe_destroy(run->troupe);
    throng_run_end_navigators(run);
    throng_run_end_quests(run);
    if (run->world) throng_world_destroy(run->world);
    throng_match_end(&run->match);
    throng_cast_destroy(run->cast);
    throng_discs_clear(&run->taken);
    throng_release(NULL, run->replay.players);
    throng_release(NULL, run->lines);
    throng_release(NULL, run->leavers);
    throng_release(NULL, run->everybody);
    throng_release(NULL, run->barriers);
    throng_release(NULL, run->obstacles);
    throng_release(NULL, run);
}

throng_status throng_run_step(throng_run *run, throng_error *err) {
    if (!run) return throng_fail(err, THRONG_BAD_ARGUMENT, "there is no run to step");
    run->leaver_count = 0;
    RETURN_IF_FAILED(throng_run_focus(run, err));
    RETURN_IF_FAILED(throng_replay_place(run, err));
    RETURN_IF_FAILED(timed(run, throng_world_step, err));
    RETURN_IF_FAILED(throng_replay_come_and_go(run, err));
    RETURN_IF_FAILED(throng_match_step(run, err));
    RETURN_IF_FAILED(make_changes(run, err));
    RETURN_IF_FAILED(throng_run_step_navigators(run, err));
    RETURN_IF_FAILED(throng_run_change_looks(run, err));
    uint32_t outside = run->not_entered;
    RETURN_IF_FAILED(throng_run_admit(run, err));
    RETURN_IF_FAILED(throng_run_lead(run, true, err));
    RETURN_IF_FAILED(throng_run_direct(run, err));
    // Newcomers face their way from the moment that they are first seen.
    return run->not_entered < outside ? timed(run, throng_world_plan, err) : THRONG_OK;
}

uint32_t throng_run_read(const throng_run *run, throng_person *people, uint32_t capacity,
                         size_t size) {
    uint32_t count = throng_cues_read(run, people, capacity, size);
    for (uint32_t i = 0; i < run->leaver_count && count < capacity; i++, count++)
        throng_copy_sized((char *)people + count * size, size, &run->leavers[i], sizeof *people);
    return count;
}

void throng_run_describe(const throng_run *run, throng_run_info *info, size_t size) {
    throng_world_info now = throng_run_world_info(run);
    uint32_t to_come = run->not_entered + throng_replay_still_to_come(run);
    throng_run_info ours = {
        .step_seconds = run->step_seconds,
        .present = now.count + run->leaver_count,
        .not_entered = to_come,
        .finished =
            now.ticks >= run->scene->steps ||
            (run->scene->people && !now.count && !throng_world_elsewhere(run->world) && !to_come),
    };
    throng_copy_sized(info, size, &ours, sizeof ours);
}

bool throng_run_barrier(const throng_run *run, uint32_t index, throng_barrier *barrier,
                        size_t size) {
    if (index >= run->scene->barrier_count) return false;
    throng_barrier ours = run->barriers[index];
    ours.closed = is_solid(run, index);
    throng_copy_sized(barrier, size, &ours, sizeof ours);
    return true;
}

throng_world *throng_run_world(throng_run *run) { return run->world; }
throng_cast *throng_run_cast(throng_run *run) { return run->cast; }

static throng_status ready_frame(throng_run *run, throng_frame *frame, throng_error *err) {
    const throng_scene *scene = run->scene;
    throng_frame_set_cast(frame, run->cast);
    throng_frame_set_place(frame, scene->place);
    if (scene->controller) throng_frame_set_controller(frame, scene->controller);
    for (const throng_crowd *c = scene->crowds; c < scene->crowds + scene->crowd_count; c++)
        if (c->styles && c->count)
            RETURN_IF_FAILED(
                throng_frame_set_styles(frame, c->first_serial, c->count, c->styles, err));
    return THRONG_OK;
}

throng_status throng_run_make_frame(throng_run *run, const throng_allocator *allocator,
                                    throng_frame **out, throng_error *err) {
    if (!run || !out)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "a frame needs a run and somewhere to go");
    *out = NULL;
    throng_frame *frame;
    RETURN_IF_FAILED(throng_frame_create(run->scene->world.seed, allocator, &frame, err));
    throng_status status = ready_frame(run, frame, err);
    if (status == THRONG_OK) *out = frame;
    else throng_frame_destroy(frame);
    return status;
}
