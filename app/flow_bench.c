#include "flow_bench.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

#include <throng/flow.h>

#include "base/memory.h"
#include "base/random.h"
#include "base/try.h"
#include "bench_grid.h"
#include "scene/clock.h"

#define DENSITY 5.5
#define RADIUS 0.19 // The mean of a city's people.
#define JITTER 0.03
#define SPEED 1.0
#define RUN_OUT 10.0 // Metres of empty floor, at the end of which is the exit.
#define WARMING_STEPS 20

// People fill a square in staggered rows, and all make for one side.
typedef struct hall {
    uint32_t in_row;
    double spacing, side;
    throng_place *place;
    throng_area *exit;
} hall;

typedef struct figures {
    double nanoseconds; // For each person and step.
    double speed, deepest_overlap;
} figures;

static throng_status build_hall(hall *h, uint32_t people, throng_error *err) {
    h->spacing = sqrt(2 / (sqrt(3) * DENSITY));
    h->in_row = (uint32_t)ceil(sqrt(people / DENSITY) / h->spacing);
    h->side = (h->in_row + 1) * h->spacing;
    double end = h->side + RUN_OUT;
    const throng_point floor[] = {{0, 0}, {end, 0}, {end, h->side}, {0, h->side}};
    const throng_point exit[] = {{end - 1, 0}, {end, 0}, {end, h->side}, {end - 1, h->side}};
    RETURN_IF_FAILED(
        throng_area_create(&(throng_ring){exit, 4, THRONG_OUTLINE}, 1, NULL, &h->exit, err));
    return throng_place_create(&(throng_ring){floor, 4, THRONG_OUTLINE}, 1, NULL, &h->place, err);
}

static throng_point start_of(const hall *h, uint32_t index) {
    uint32_t row = index / h->in_row;
    double x = index % h->in_row + 0.6 + 0.5 * (row % 2), y = 0.6 + row * sqrt(3) / 2;
    return (throng_point){x * h->spacing + JITTER * (2 * throng_uniform(throng_mix(index)) - 1),
                          y * h->spacing + JITTER * (2 * throng_uniform(throng_mix(~index)) - 1)};
}

static throng_status fill_hall(throng_world *world, const hall *h, uint32_t people, bool by_flow,
                               throng_error *err) {
    const throng_area *outlet = h->exit;
    throng_flow_def flow;
    throng_flow_def_init(&flow);
    flow.outlets = &outlet;
    flow.outlet_count = 1;
    flow.speed = SPEED;
    flow.density = DENSITY;
    throng_route_def route;
    throng_route_def_init(&route);
    route.stops = &(throng_stop){.kind = THRONG_STOP_AREA, .area = outlet};
    route.stop_count = 1;
    throng_person_def person;
    throng_person_def_init(&person);
    person.radius = RADIUS;
    person.speed = SPEED;
    RETURN_IF_FAILED(by_flow ? throng_world_add_flow(world, &flow, err)
                             : throng_route_add(world, &route, &person.route, err));
    for (uint32_t i = 0; i < people; i++) {
        throng_person_id id;
        person.position = start_of(h, i);
        RETURN_IF_FAILED(throng_person_add(world, &person, &id, err));
        if (by_flow) RETURN_IF_FAILED(throng_person_join_flow(world, id, err));
    }
    return THRONG_OK;
}

static throng_status survey(const throng_world *world, uint32_t most, figures *out,
                            throng_error *err) {
    bench_grid grid;
    throng_person *people = throng_allocate(NULL, most, sizeof *people);
    bool ok = bench_grid_create(&grid, most) && people;
    uint32_t count = ok ? throng_world_read(world, people, most, sizeof *people) : 0;
    for (const throng_person *p = people; p < people + count; p++) {
        double nearest = 2 * RADIUS;
        bench_grid_count(&grid, (throng_point){p->x, p->y}, 2 * RADIUS, &nearest);
        bench_grid_add(&grid, (throng_point){p->x, p->y});
        out->deepest_overlap = fmax(out->deepest_overlap, 2 * RADIUS - nearest);
        out->speed += (double)p->vx / count;
    }
    bench_grid_destroy(&grid);
    throng_release(NULL, people);
    return ok ? THRONG_OK : throng_fail_memory(err);
}

// One thread's own time does not count the turns of other programs.
static double now(const bench_settings *settings) {
    bool is_alone = settings->threads == 1 && settings->device.kind == THRONG_DEVICE_CPU;
    return is_alone ? (double)clock() / CLOCKS_PER_SEC : throng_wall_clock();
}

static throng_status time_world(throng_world *world, const bench_settings *settings, figures *out,
                                throng_error *err) {
    double seconds = 0, person_steps = 0;
    for (uint32_t i = 0; i < WARMING_STEPS + settings->steps; i++) {
        throng_world_info info;
        throng_world_describe(world, &info, sizeof info);
        double start = now(settings);
        RETURN_IF_FAILED(throng_world_step(world, err));
        if (i < WARMING_STEPS) continue;
        seconds += now(settings) - start;
        person_steps += info.count;
    }
    out->nanoseconds = 1e9 * fmax(seconds, 1e-9) / fmax(person_steps, 1);
    return survey(world, settings->people, out, err);
}

static throng_status run_one(const hall *h, const bench_settings *settings, bool by_flow,
                             figures *out, throng_error *err) {
    throng_world_def def;
    throng_world_def_init(&def);
    def.place = h->place;
    def.capacity = settings->people;
    def.threads = settings->threads;
    def.simd = settings->simd;
    def.device = settings->device.kind;
    def.device_number = settings->device.number;
    throng_world *world;
    RETURN_IF_FAILED(throng_world_create(&def, &world, err));
    throng_status status = fill_hall(world, h, settings->people, by_flow, err);
    if (status == THRONG_OK) status = time_world(world, settings, out, err);
    throng_world_destroy(world);
    return status;
}

static void print_figures(uint32_t people, figures flow, figures walk, bool json) {
    if (json) {
        printf("{\"people\": %u, \"person_steps_per_second\": %.0f, "
               "\"walk_person_steps_per_second\": %.0f, \"speed\": %.4f, "
               "\"deepest_overlap\": %.4f}\n",
               (unsigned)people, 1e9 / flow.nanoseconds, 1e9 / walk.nanoseconds, flow.speed,
               flow.deepest_overlap);
        return;
    }
    printf("Crowd          %u leaving a hall, from %g a square metre\n", (unsigned)people, DENSITY);
    for (int i = 0; i < 2; i++) {
        figures f = i ? walk : flow;
        printf("%-14s %.1f ns a person and step; %.2f m/s; the deepest overlap %.0f mm\n",
               i ? "Under walk" : "On the flow", f.nanoseconds, f.speed, 1e3 * f.deepest_overlap);
    }
    printf("Saving         %.1f times, the lattice included\n",
           walk.nanoseconds / flow.nanoseconds);
}

throng_status flow_bench_run(const bench_settings *settings, bool json, throng_error *err) {
    hall h = {0};
    figures flow = {0}, walk = {0};
    throng_status status = build_hall(&h, settings->people, err);
    if (status == THRONG_OK) status = run_one(&h, settings, true, &flow, err);
    if (status == THRONG_OK) status = run_one(&h, settings, false, &walk, err);
    if (status == THRONG_OK) print_figures(settings->people, flow, walk, json);
    throng_place_destroy(h.place);
    throng_area_destroy(h.exit);
    return status;
}
