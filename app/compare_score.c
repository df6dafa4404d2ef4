#include "compare_score.h"

#include <math.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/try.h"
#include "bench_grid.h"
#include "interrupt.h"
#include "progress.h"
#include "scene/run.h"

#define SAME_LEVEL 1.0 // Metres of height within which two bodies can meet.

typedef struct history {
    float vx, vy;
    uint64_t walked; // One more than the last tick on which they were on their way.
    bool arrived;
} history;

typedef struct judge {
    const throng_scene *scene;
    throng_run *run;
    throng_person *people;
    history *histories; // By serial.
    bench_grid grid;
    uint32_t bound, arrived; // How many have a route with an end, and have reached it.
    uint64_t person_steps, overlapping, walking, changes;
    double speed, change, deepest;
} judge;

typedef struct contact {
    const throng_person *people, *person;
    double depth;
} contact;

static void touch(void *context, uint32_t index, double distance) {
    contact *c = context;
    const throng_person *other = &c->people[index];
    if (other != c->person && !other->carried && fabs(other->z - c->person->z) < SAME_LEVEL)
        c->depth = fmax(c->depth, other->radius + c->person->radius - distance);
}

// Lifts and escalators place their riders, so those say nothing of the steering.
static void judge_overlaps(judge *j, uint32_t count) {
    double largest = 0;
    bench_grid_clear(&j->grid);
    for (const throng_person *p = j->people; p < j->people + count; p++) {
        bench_grid_add(&j->grid, (throng_point){p->x, p->y});
        largest = fmax(largest, p->radius);
    }
    for (const throng_person *p = j->people; p < j->people + count; p++) {
        contact c = {j->people, p, 0};
        if (!p->carried)
            bench_grid_visit(&j->grid, (throng_point){p->x, p->y}, p->radius + largest, touch, &c);
        j->overlapping += c.depth > SCORE_OVERLAP;
        j->deepest = fmax(j->deepest, c.depth);
    }
    j->person_steps += count;
}

static void judge_person(judge *j, const throng_person *p, uint64_t tick) {
    history *h = &j->histories[p->serial];
    if (p->status == THRONG_ARRIVED && !h->arrived) {
        h->arrived = true;
        j->arrived += throng_crowd_has_end(throng_scene_crowd_of(j->scene, p->serial));
    }
    if (p->status != THRONG_WALKING || p->carried) return;
    j->walking++;
    j->speed += hypotf(p->vx, p->vy);
    if (h->walked == tick) {
        j->changes++;
        j->change += hypotf(p->vx - h->vx, p->vy - h->vy);
    }
    *h = (history){p->vx, p->vy, tick + 1, h->arrived};
}

static double ratio(double part, double whole) { return whole > 0 ? part / whole : NAN; }

static throng_status watch(judge *j, const throng_scene_info *about, score *out,
                           throng_error *err) {
    double *m = out->measures;
    m[MEASURE_HALF] = m[MEASURE_CLEAR] = NAN;
    progress bar = progress_begin((double)about->steps * about->time_step);
    throng_run_info state;
    throng_run_describe(j->run, &state, sizeof state);
    throng_status status = THRONG_OK;
    while (!state.finished && isnan(m[MEASURE_CLEAR]) && !interrupt_noted()) {
        if ((status = throng_run_step(j->run, err)) != THRONG_OK) break;
        throng_run_describe(j->run, &state, sizeof state);
        throng_world_info now = throng_run_world_info(j->run);
        uint32_t count = throng_run_read(j->run, j->people, about->people, sizeof *j->people);
        for (uint32_t i = 0; i < count; i++) judge_person(j, &j->people[i], now.ticks);
        judge_overlaps(j, count);
        out->seconds = now.time;
        if (j->bound && 2 * j->arrived >= j->bound)
            m[MEASURE_HALF] = fmin(m[MEASURE_HALF], now.time);
        if (j->bound && j->arrived == j->bound) m[MEASURE_CLEAR] = now.time;
        progress_show(&bar, now.time, now.count);
    }
    progress_end(&bar);
    m[MEASURE_ARRIVED] = ratio(100.0 * j->arrived, j->bound);
    m[MEASURE_SPEED] = ratio(j->speed, (double)j->walking);
    m[MEASURE_ACCELERATION] = ratio(j->change / about->time_step, (double)j->changes);
    m[MEASURE_OVERLAPPING] = ratio(100.0 * (double)j->overlapping, (double)j->person_steps);
    m[MEASURE_DEEPEST] = j->deepest;
    m[MEASURE_COST] = ratio(1e9 * state.step_seconds, (double)j->person_steps);
    return status;
}

static throng_status judge_scene(judge *j, const throng_world_def *host, score *out,
                                 throng_error *err) {
    throng_scene_info about;
    throng_scene_describe(j->scene, &about, sizeof about);
    *out = (score){.seed = about.seed};
    for (uint32_t i = 0; i < about.crowds; i++)
        if (throng_crowd_has_end(&j->scene->crowds[i])) j->bound += j->scene->crowds[i].count;
    j->people = throng_allocate(NULL, about.people + 1, sizeof *j->people);
    j->histories = throng_allocate(NULL, about.people + 1, sizeof *j->histories);
    if (!bench_grid_create(&j->grid, about.people + 1) || !j->people || !j->histories)
        return throng_fail_memory(err);
    RETURN_IF_FAILED(throng_run_create(j->scene, host, &j->run, err));
    interrupt_catch(); // A driver's compiler may have put its own handlers in place of ours.
    RETURN_IF_FAILED(watch(j, &about, out, err));
    out->state_hash = throng_run_hash(j->run);
    return THRONG_OK;
}

throng_status score_run(const throng_scene *scene, const throng_world_def *host, score *out,
                        throng_error *err) {
    judge j = {.scene = scene};
    throng_status status = judge_scene(&j, host, out, err);
    throng_run_destroy(j.run);
    bench_grid_destroy(&j.grid);
    throng_release(NULL, j.people);
    throng_release(NULL, j.histories);
    return status;
}
