#include "search_bench.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <throng/search.h>
#include <time.h>

#include "base/angle.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/try.h"
#include "bench_grid.h"

#define WATCHED 256      // People whose view is worked out by brute force at each look.
#define CIRCLE_LOOKS 200 // In the time that a straight walk takes.
#define PATIENCE 1.5     // Times that, and
#define GRACE 60.0       // seconds more, within which everybody is to arrive.
#define FULL_TURN (360 * THRONG_DEGREE)

typedef struct figures {
    double seconds, cpu_seconds, person_steps;
    double bytes, deepest_overlap;
    double in_view, found; // Neighbours, under voronoi.
    double last_arrival;
    uint32_t people, arrived;
    uint64_t hash;
} figures;

typedef struct watch {
    throng_world *world;
    throng_person *people;
    bench_grid grid;
    figures *out;
    uint32_t looks;
} watch;

static throng_status timed_step(watch *w, throng_error *err) {
    clock_t cpu_start = clock();
    double start = bench_now();
    throng_status status = throng_world_step(w->world, err);
    w->out->seconds += bench_now() - start;
    w->out->cpu_seconds += (double)(clock() - cpu_start) / CLOCKS_PER_SEC;
    w->out->person_steps += w->out->people;
    return status;
}

static double squared_between(const throng_person *a, const throng_person *b) {
    return (a->x - b->x) * (a->x - b->x) + (a->y - b->y) * (a->y - b->y);
}

static bool is_among(uint32_t serial, const uint32_t *serials, uint32_t count) {
    while (count > 0 && serials[count - 1] != serial) count--;
    return count > 0;
}

// A full list has no room for anybody further off than its last, so they do not count as missed.
static throng_status count_found(watch *w, const throng_person *self, throng_error *err) {
    throng_world_def def;
    throng_world_def_init(&def);
    uint32_t serials[THRONG_MAX_NEIGHBOURS], count;
    RETURN_IF_FAILED(throng_person_read_neighbours(w->world, self->id, serials, &count, err));
    const throng_person *end = w->people + w->out->people;
    double limit = BENCH_RANGE * BENCH_RANGE, least = cos(def.voronoi_angle * THRONG_DEGREE / 2);
    for (const throng_person *p = w->people; count == BENCH_NEIGHBOURS && p < end; p++)
        if (p->serial == serials[count - 1]) limit = squared_between(self, p);
    throng_point facing = throng_direction_of(self->heading);
    for (const throng_person *p = w->people; p < end; p++) {
        double squared = squared_between(self, p);
        if (p == self || squared >= limit ||
            (p->x - self->x) * facing.x + (p->y - self->y) * facing.y < least * sqrt(squared))
            continue;
        w->out->in_view++;
        w->out->found += is_among(p->serial, serials, count);
    }
    return THRONG_OK;
}

// A step, and a look at the crowd as that step's search saw it.
static throng_status watched_step(watch *w, throng_search_kind search, throng_error *err) {
    uint32_t count = throng_world_read(w->world, w->people, w->out->people, sizeof *w->people);
    RETURN_IF_FAILED(timed_step(w, err));
    bench_grid_clear(&w->grid);
    for (const throng_person *p = w->people; p < w->people + count; p++) {
        double nearest;
        bench_grid_count(&w->grid, (throng_point){p->x, p->y}, 2 * BENCH_RADIUS, &nearest);
        bench_grid_add(&w->grid, (throng_point){p->x, p->y});
        w->out->deepest_overlap = fmax(w->out->deepest_overlap, 2 * BENCH_RADIUS - nearest);
        if (search == THRONG_SEARCH_VORONOI && (p->serial + w->looks) % (count / WATCHED + 1) == 0)
            RETURN_IF_FAILED(count_found(w, p, err));
    }
    w->looks++;
    return THRONG_OK;
}

static throng_status cross_plaza(watch *w, const bench_settings *settings, throng_error *err) {
    for (uint32_t i = 0; i < BENCH_WARM_UP_STEPS; i++)
        RETURN_IF_FAILED(throng_world_step(w->world, err));
    for (uint32_t left = settings->steps; left-- > 0;)
        RETURN_IF_FAILED(left % 10 ? timed_step(w, err) : watched_step(w, settings->search, err));
    return THRONG_OK;
}

// ---- The circle: people a metre apart, each bound for the spot opposite ----

static double circle_radius(uint32_t people) { return fmax(people / FULL_TURN, 2); }

static void note_arrival(void *context, throng_event_kind kind, const throng_person *person) {
    (void)person;
    ((figures *)context)->arrived += kind == THRONG_EVENT_ARRIVED;
}

static throng_status create_circle(const bench_settings *settings, figures *out,
                                   throng_place **place, throng_world **world, throng_error *err) {
    double radius = circle_radius(settings->people), half = ceil(radius) + 8;
    const throng_point corners[] = {{-half, -half}, {half, -half}, {half, half}, {-half, half}};
    const throng_ring outline = {corners, 4, THRONG_OUTLINE};
    RETURN_IF_FAILED(throng_place_create(&outline, 1, NULL, place, err));
    throng_world_def def = bench_world_def(settings, *place);
    def.on_event = note_arrival;
    def.event_context = out;
    RETURN_IF_FAILED(throng_world_create(&def, world, err));
    for (uint32_t i = 0; i < settings->people; i++) {
        throng_point way = throng_direction_of(FULL_TURN * i / settings->people);
        throng_person_def person = bench_walker(i, (throng_point){radius * way.x, radius * way.y});
        throng_point goal = {-person.position.x, -person.position.y};
        throng_person_id id;
        RETURN_IF_FAILED(throng_person_add(*world, &person, &id, err));
        RETURN_IF_FAILED(throng_person_set_goal(*world, id, 0, goal, THRONG_STAY, err));
    }
    return throng_world_plan(*world, err);
}

static throng_status cross_circle(watch *w, const bench_settings *settings, throng_error *err) {
    double straight = 2 * circle_radius(settings->people) / BENCH_SPEED;
    uint32_t between = (uint32_t)(straight / BENCH_TIME_STEP / CIRCLE_LOOKS) + 1;
    for (uint32_t step = 1; w->out->arrived < settings->people &&
                            step * BENCH_TIME_STEP <= PATIENCE * straight + GRACE;
         step++) {
        uint32_t before = w->out->arrived;
        RETURN_IF_FAILED(step % between ? timed_step(w, err)
                                        : watched_step(w, settings->search, err));
        if (w->out->arrived > before) w->out->last_arrival = step * BENCH_TIME_STEP;
    }
    return THRONG_OK;
}

// ---- Both ----

static throng_status measure(const bench_settings *settings, bool circle, figures *out,
                             throng_error *err) {
    *out = (figures){.people = settings->people};
    throng_place *place = NULL;
    watch w = {.people = throng_allocate(NULL, out->people, sizeof *w.people), .out = out};
    throng_status status =
        bench_grid_create(&w.grid, out->people) && w.people ? THRONG_OK : throng_fail_memory(err);
    if (status == THRONG_OK)
        status = circle ? create_circle(settings, out, &place, &w.world, err)
                        : bench_world_create(settings, &place, &w.world, err);
    if (status == THRONG_OK) status = (circle ? cross_circle : cross_plaza)(&w, settings, err);
    if (status == THRONG_OK) {
        throng_world_info info;
        throng_world_describe(w.world, &info, sizeof info);
        out->bytes = (double)info.bytes / out->people;
        out->hash = throng_world_hash(w.world);
    }
    throng_world_destroy(w.world);
    throng_place_destroy(place);
    bench_grid_destroy(&w.grid);
    throng_release(NULL, w.people);
    return status;
}

static void print_as_json(throng_search_kind search, bool circle, const figures *f) {
    printf("{\"place\": \"%s\", \"search\": \"%s\", \"people\": %u, \"step_seconds\": %.6f, "
           "\"cpu_seconds\": %.6f, \"person_steps\": %.0f, \"bytes_per_person\": %.1f, "
           "\"deepest_overlap\": %.4f, ",
           circle ? "circle" : "plaza", throng_search_name(search), (unsigned)f->people, f->seconds,
           f->cpu_seconds, f->person_steps, f->bytes, f->deepest_overlap);
    if (f->in_view) printf("\"share_found\": %.4f, ", f->found / f->in_view);
    if (circle)
        printf("\"arrived\": %u, \"last_arrival\": %.1f, ", (unsigned)f->arrived, f->last_arrival);
    printf("\"state_hash\": \"%016" PRIx64 "\"}\n", f->hash);
}

static void print_row(throng_search_kind search, bool circle, const figures *f) {
    if (search == THRONG_SEARCH_BANDS)
        printf(
            "%s of %u\n  Search    Seconds  Processor  M steps/s  Bytes each  Overlap  %-18s%s\n",
            circle ? "\nCircle" : "Plaza", (unsigned)f->people, "Hash", circle ? "Arrived" : "");
    printf("  %-8s %8.2f %10.2f %10.2f %11.0f %5.0f mm  %016" PRIx64, throng_search_name(search),
           f->seconds, f->cpu_seconds, f->person_steps / fmax(f->seconds, 1e-9) / 1e6, f->bytes,
           1e3 * f->deepest_overlap, f->hash);
    if (circle) printf("  %u by %.1f s", (unsigned)f->arrived, f->last_arrival);
    if (f->in_view)
        printf("\n           Its rays find %.2f%% of the neighbours in view",
               100 * f->found / f->in_view);
    printf("\n");
}

static throng_status vary_rays(bench_settings settings, bool json, throng_error *err) {
    settings.search = THRONG_SEARCH_VORONOI;
    if (!json)
        printf("\nNeighbours in view that are found on a plaza of %u\n", (unsigned)settings.people);
    for (settings.rays = 1; settings.rays <= 9; settings.rays += 2) {
        figures f;
        RETURN_IF_FAILED(measure(&settings, false, &f, err));
        if (f.in_view == 0) continue;
        if (json)
            printf("{\"rays\": %u, \"share_found\": %.4f}\n", (unsigned)settings.rays,
                   f.found / f.in_view);
        else
            printf("  With %u ray%-2s %6.2f%%\n", (unsigned)settings.rays,
                   settings.rays == 1 ? "" : "s", 100 * f.found / f.in_view);
    }
    return THRONG_OK;
}

throng_status search_bench_run(const bench_settings *settings, uint32_t circle, bool json,
                               throng_error *err) {
    bench_settings own = *settings;
    for (int on_circle = 0; on_circle < 2; on_circle++) {
        if (on_circle) own.people = circle;
        for (own.search = THRONG_SEARCH_BANDS; throng_search_name(own.search); own.search++) {
            figures f;
            RETURN_IF_FAILED(measure(&own, on_circle, &f, err));
            (json ? print_as_json : print_row)(own.search, on_circle, &f);
            (void)fflush(stdout);
        }
    }
    return vary_rays(own, json, err);
}
