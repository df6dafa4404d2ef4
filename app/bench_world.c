#include "bench_world.h"

#include "base/error.h"
#include "base/memory.h"
#include "bench_grid.h"

#define START_GAP 0.1 // Between bodies on a plan: the least that the plaza's jitter leaves.

enum { SPOT_ATTEMPTS = 1000, GOAL_CANDIDATES = 64 };

typedef struct subject {
    throng_world *world;
    throng_person *people;
    uint32_t count;
} subject;

static throng_status step_world(void *context, throng_error *err) {
    return throng_world_step(((subject *)context)->world, err);
}

static void read_world(void *context, throng_point *positions) {
    const subject *run = context;
    uint32_t count = throng_world_read(run->world, run->people, run->count, sizeof *run->people);
    for (uint32_t i = 0; i < count; i++)
        positions[run->people[i].serial - 1] = (throng_point){run->people[i].x, run->people[i].y};
}

static throng_status create_plaza(uint32_t people, throng_place **out, throng_error *err) {
    double side = bench_plaza_side(people);
    const throng_point corners[] = {{0, 0}, {side, 0}, {side, side}, {0, side}};
    const throng_ring outline = {corners, 4, THRONG_OUTLINE};
    return throng_place_create(&outline, 1, NULL, out, err);
}

throng_person_def bench_walker(uint32_t index, throng_point start) {
    throng_person_def def;
    throng_person_def_init(&def);
    def.serial = index + 1;
    def.position = start;
    def.radius = BENCH_RADIUS;
    def.speed = BENCH_SPEED;
    return def;
}

static throng_status fill_plaza(throng_world *world, uint32_t people, throng_error *err) {
    throng_status status = THRONG_OK;
    for (uint32_t i = 0; i < people && status == THRONG_OK; i++) {
        throng_person_def def = bench_walker(i, bench_plaza_start(people, i));
        throng_person_id id;
        status = throng_person_add(world, &def, &id, err);
        if (status == THRONG_OK)
            status =
                throng_person_set_goal(world, id, 0, bench_plaza_goal(people, i), THRONG_STAY, err);
    }
    return status;
}

// The most open of some random spots, so that the goal is not in a nook that nobody can enter.
static throng_point shared_goal(const throng_place *plan) {
    throng_point best = {0, 0};
    double widest = -2;
    for (uint64_t key = 0; key < GOAL_CANDIDATES; key++) {
        throng_point point = throng_area_random_point(throng_place_ground(plan, 0), ~key);
        double clearance = throng_place_clearance(plan, 0, point);
        if (clearance <= widest) continue;
        widest = clearance;
        best = point;
    }
    return best;
}

static throng_status add_route(throng_world *world, const bench_settings *settings,
                               throng_route_id *out, throng_error *err) {
    throng_stop stop = {.kind = THRONG_STOP_RANDOM};
    if (!settings->wander)
        stop = (throng_stop){.kind = THRONG_STOP_POINT, .point = shared_goal(settings->plan)};
    throng_route_def def;
    throng_route_def_init(&def);
    def.then = settings->wander ? THRONG_REPEAT : THRONG_STAY;
    def.stops = &stop;
    def.stop_count = 1;
    return throng_route_add(world, &def, out, err);
}

static bool find_spot(const throng_place *plan, const bench_grid *taken, throng_point *spot) {
    for (uint64_t attempt = 0; attempt < SPOT_ATTEMPTS; attempt++) {
        *spot =
            throng_area_random_point(throng_place_ground(plan, 0), attempt << 32 | taken->count);
        double nearest;
        if (throng_place_clearance(plan, 0, *spot) >= BENCH_RADIUS + START_GAP / 2 &&
            !bench_grid_count(taken, *spot, 2 * BENCH_RADIUS + START_GAP, &nearest))
            return true;
    }
    return false;
}

static throng_status fill_plan(throng_world *world, const bench_settings *settings,
                               throng_error *err) {
    throng_route_id route = {0, 0};
    bench_grid taken;
    throng_status status = bench_grid_create(&taken, settings->people)
                               ? add_route(world, settings, &route, err)
                               : throng_fail_memory(err);
    for (uint32_t i = 0; i < settings->people && status == THRONG_OK; i++) {
        throng_point spot;
        if (!find_spot(settings->plan, &taken, &spot)) {
            status = throng_fail_at(err, THRONG_BAD_INPUT, settings->plan_path, 0,
                                    "the plan has room for about %u people, not %u; lower --people",
                                    (unsigned)i, (unsigned)settings->people);
            break;
        }
        bench_grid_add(&taken, spot);
        throng_person_def def = bench_walker(i, spot);
        def.route = route;
        status = throng_person_add(world, &def, NULL, err);
    }
    bench_grid_destroy(&taken);
    return status;
}

throng_world_def bench_world_def(const bench_settings *settings, const throng_place *place) {
    throng_world_def def;
    throng_world_def_init(&def);
    def.place = place;
    def.capacity = settings->people;
    def.model = settings->model;
    def.search = settings->search;
    if (settings->rays) def.voronoi_rays = settings->rays;
    def.simd = settings->simd;
    def.threads = settings->threads;
    def.time_step = BENCH_TIME_STEP;
    def.neighbours = BENCH_NEIGHBOURS;
    def.range = BENCH_RANGE;
    def.horizon = BENCH_HORIZON;
    def.max_speed = BENCH_MAX_SPEED;
    device_choice_apply(settings->device, &def);
    return def;
}

static throng_status measure(throng_world *world, const bench_settings *settings,
                             bench_report *report, throng_error *err) {
    double start = bench_now();
    throng_status status = throng_world_plan(world, err);
    report->first_routes = bench_now() - start;
    if (status != THRONG_OK) return status;

    subject run = {world, throng_allocate(NULL, settings->people, sizeof *run.people),
                   settings->people};
    if (!run.people) return throng_fail_memory(err);
    bench_engine engine = {.context = &run,
                           .step = step_world,
                           .read = read_world,
                           .people = settings->people,
                           .on_plaza = !settings->plan};
    status = bench_trial_run(&engine, settings->steps, &report->result, err);
    throng_release(NULL, run.people);
    throng_world_describe(world, &report->world, sizeof report->world);
    report->hash = throng_world_hash(world);
    return status;
}

throng_status bench_world_create(const bench_settings *settings, throng_place **plaza,
                                 throng_world **world, throng_error *err) {
    throng_status status = settings->plan ? THRONG_OK : create_plaza(settings->people, plaza, err);
    throng_world_def def = bench_world_def(settings, settings->plan ? settings->plan : *plaza);
    if (status == THRONG_OK) status = throng_world_create(&def, world, err);
    if (status == THRONG_OK && settings->focus) {
        throng_box box =
            throng_area_bounds(throng_place_ground(settings->plan ? settings->plan : *plaza, 0));
        throng_point middle = {(box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2};
        status = throng_world_set_focus(*world, middle, settings->focus, err);
    }
    if (status != THRONG_OK) return status;
    return settings->plan ? fill_plan(*world, settings, err)
                          : fill_plaza(*world, settings->people, err);
}

throng_status bench_world_run(const bench_settings *settings, bench_report *report,
                              throng_error *err) {
    throng_place *plaza = NULL;
    throng_world *world = NULL;
    throng_status status = bench_world_create(settings, &plaza, &world, err);
    if (status == THRONG_OK) status = measure(world, settings, report, err);
    throng_world_destroy(world);
    throng_place_destroy(plaza);
    return status;
}
