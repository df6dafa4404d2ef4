#include "policy_bench.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <throng/policy.h>
#include <time.h>

#include "base/memory.h"
#include "base/random.h"
#include "base/try.h"
#include "formats/grid_map.h"

enum { SIDE = 1024, SOLVES = 3, ADAPTATIONS = 40, OBJECT = 4, JAM = 12, RADIUS = 16 };
#define BLOCKED_SHARE 0.2
#define SLIP 0.1
#define JAM_COST 3
#define TOLERANCE 1e-5 // Of a length. Some are published to only six figures.

typedef struct figures {
    double solve, adaptation; // Seconds: the best of a few, and the mean of many.
    double mean_cost;
    uint32_t reached;
    uint64_t hash;
} figures;

// The CPU's work is on one thread, whose own time is not disturbed by other programs.
static double seconds_on(throng_device device) {
    return device == THRONG_DEVICE_CPU ? (double)clock() / CLOCKS_PER_SEC : bench_now();
}

static throng_status make_map(const char *path, throng_grid_map *map, throng_error *err) {
    if (path) {
        char *text;
        RETURN_IF_FAILED(throng_text_load(path, &text, err));
        throng_status status = throng_grid_map_read(text, (throng_origin){path, 1, true}, map, err);
        throng_release(NULL, text);
        return status;
    }
    *map = (throng_grid_map){SIDE, SIDE, throng_allocate(NULL, (size_t)SIDE * SIDE, sizeof(float))};
    if (!map->costs) return throng_fail_memory(err);
    for (uint32_t i = 0; i < SIDE * SIDE; i++)
        map->costs[i] = throng_uniform(throng_mix(i + 1)) < BLOCKED_SHARE ? INFINITY : 1;
    return THRONG_OK;
}

// ---- Timing ----

static void survey(const throng_policy *policy, const throng_policy_def *def, figures *f) {
    for (uint32_t row = 0; row < def->rows; row++)
        for (uint32_t column = 0; column < def->columns; column++) {
            float value = throng_policy_value(policy, column, row);
            uint32_t bits;
            memcpy(&bits, &value, sizeof bits);
            f->hash = throng_mix(f->hash ^ bits);
            f->reached += value > -INFINITY;
            f->mean_cost -= value > -INFINITY ? value : 0;
        }
    f->mean_cost /= f->reached;
}

// An object with a jam round it crosses the grid. The first adaptation, which allocates, counts.
static throng_status time_adaptations(throng_policy *policy, const throng_policy_def *def,
                                      figures *f, throng_error *err) {
    throng_policy_cell changes[JAM * JAM];
    double start = seconds_on(def->device);
    for (uint32_t i = 0; i < ADAPTATIONS; i++) {
        for (uint32_t k = 0; k < JAM * JAM; k++) {
            uint32_t x = k % JAM, y = k / JAM;
            changes[k] =
                (throng_policy_cell){(def->columns * i / ADAPTATIONS + x) % def->columns,
                                     (def->rows / 4 + y) % def->rows,
                                     x / OBJECT == 1 && y / OBJECT == 1 ? INFINITY : JAM_COST};
        }
        RETURN_IF_FAILED(throng_policy_adapt(policy, changes, JAM * JAM, RADIUS, err));
    }
    f->adaptation = (seconds_on(def->device) - start) / ADAPTATIONS;
    return THRONG_OK;
}

static throng_status measure(const throng_policy_def *def, figures *f, throng_error *err) {
    throng_policy *policy = NULL;
    *f = (figures){.solve = INFINITY};
    for (int i = 0; i < (def->slip > 0 || def->device != THRONG_DEVICE_CPU ? 1 : SOLVES); i++) {
        throng_policy_destroy(policy);
        double start = seconds_on(def->device);
        RETURN_IF_FAILED(throng_policy_solve(def, &policy, err));
        f->solve = fmin(f->solve, seconds_on(def->device) - start);
    }
    survey(policy, def, f);
    throng_status status = time_adaptations(policy, def, f, err);
    throng_policy_destroy(policy);
    return status;
}

static throng_status time_solves(throng_policy_def def, bool json, throng_error *err) {
    // The goal is the first open cell from the middle on.
    uint32_t cells = def.columns * def.rows, cell = def.rows / 2 * def.columns + def.columns / 2;
    for (uint32_t i = 0; i < cells && def.costs[cell] == INFINITY; i++) cell = (cell + 1) % cells;
    const throng_policy_cell goal = {cell % def.columns, cell / def.columns, 0};
    def.goals = &goal;
    figures sure, slipping;
    RETURN_IF_FAILED(measure(&def, &sure, err));
    def.slip = SLIP;
    RETURN_IF_FAILED(measure(&def, &slipping, err));
    printf(json ? "{\"columns\": %u, \"rows\": %u, \"device\": \"%s\", \"reached\": %u, "
                  "\"mean_distance\": %.4f, "
                : "Grid           %u x %u on the %s; %u cells reach the goal, in %.1f on average\n",
           def.columns, def.rows, throng_device_name(def.device), sure.reached, sure.mean_cost);
    for (int slips = 0; slips < 2; slips++) {
        const figures *f = slips ? &slipping : &sure;
        const char *name = slips ? "slipping" : "field";
        if (json)
            printf("\"%s_seconds\": %.6f, \"%s_adaptation_seconds\": %.6f, ", name, f->solve, name,
                   f->adaptation);
        else
            printf("Slip %-9g %.1f ms to solve, and %.3f ms (%.2f%%) to adapt within %d cells\n",
                   slips * SLIP, 1e3 * f->solve, 1e3 * f->adaptation,
                   100 * f->adaptation / fmax(f->solve, 1e-9), RADIUS);
    }
    printf(json ? "\"hash\": \"%016" PRIx64 "\"}\n" : "Hash           %016" PRIx64 "\n",
           sure.hash + slipping.hash);
    return THRONG_OK;
}

// ---- Problems ----

static throng_status solve_problems(throng_policy_def def, const throng_grid_problem *problems,
                                    uint32_t count, bool json, throng_error *err) {
    double worst = 0;
    uint32_t right = 0;
    for (const throng_grid_problem *p = problems; p < problems + count; p++) {
        const throng_policy_cell goal = {p->to[0], p->to[1], 0};
        throng_policy *policy;
        def.goals = &goal;
        RETURN_IF_FAILED(throng_policy_solve(&def, &policy, err));
        double gap = fabs(p->length + throng_policy_value(policy, p->from[0], p->from[1]));
        throng_policy_destroy(policy);
        worst = fmax(worst, fmin(gap, 1e9));
        right += gap <= TOLERANCE * p->length;
    }
    printf(json ? "{\"right\": %u, \"problems\": %u, \"largest_difference\": %.3g}\n"
                : "%u of %u lengths are as published; the largest difference is %.2g cells\n",
           right, count, worst);
    if (right == count) return THRONG_OK;
    return throng_fail(err, THRONG_BAD_INPUT, "%u lengths differ; expected this map's problems",
                       count - right);
}

static throng_status check_problems(throng_policy_def def, const throng_grid_map *map,
                                    const char *path, bool json, throng_error *err) {
    char *text;
    throng_grid_problem *problems;
    uint32_t count;
    RETURN_IF_FAILED(throng_text_load(path, &text, err));
    throng_status status = throng_grid_problems_read(text, (throng_origin){path, 1, true}, map,
                                                     &problems, &count, err);
    if (status == THRONG_OK) status = solve_problems(def, problems, count, json, err);
    throng_release(NULL, problems);
    throng_release(NULL, text);
    return status;
}

throng_status policy_bench_run(const bench_settings *settings, const char *problems, bool json,
                               throng_error *err) {
    throng_grid_map map = {0};
    throng_status status = make_map(settings->plan_path, &map, err);
    throng_policy_def def;
    throng_policy_def_init(&def);
    def.columns = map.columns;
    def.rows = map.rows;
    def.costs = map.costs;
    def.goal_count = 1;
    def.simd = settings->simd;
    def.device = settings->device.kind;
    def.device_number = settings->device.number;
    if (status == THRONG_OK)
        status =
            problems ? check_problems(def, &map, problems, json, err) : time_solves(def, json, err);
    throng_release(NULL, map.costs);
    return status;
}
