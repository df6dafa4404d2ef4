#include "scene/quest.h"

#include <math.h>

#include "base/memory.h"
#include "base/random.h"
#include "base/try.h"
#include "scene/clock.h"

#define SMALL_MOVE 0.25 // Metres, for which somebody who has settled does not stir.
#define MOST_PAUSE 0.9  // Seconds before they set off, so that they do not all start as one.

struct throng_quest {
    const throng_quest_def *def;
    throng_swarm *swarm, *judge;
    throng_point middle; // The swarm's floats count from here, so a distant site loses nothing.
    throng_point *spots, *earlier; // Of the particles, now and an iteration ago.
    throng_point fault;            // The last place with a cost that cannot be compared.
    bool has_fault;
    uint32_t iterations;
    throng_person *people;
};

throng_status throng_quest_make_judge(const throng_quest_def *def, throng_swarm **out,
                                      throng_error *err) {
    throng_point probe = throng_area_random_point(def->area, 1);
    for (uint64_t key = 2; key < 1000 && !throng_area_contains(def->ground, probe); key++)
        probe = throng_area_random_point(def->area, key);
    throng_swarm_def judge;
    throng_swarm_def_init(&judge);
    judge.algorithm = &def->algorithm;
    judge.function = def->function;
    judge.population = 1;
    judge.low = -1e12;
    judge.high = 1e12;
    judge.starts = (const double[]){(probe.x - def->offset.x) / def->scale,
                                    (probe.y - def->offset.y) / def->scale};
    return throng_blame(def->origin, "the swarm", throng_swarm_create(&judge, out, err), err);
}

static bool is_searched(const throng_quest_def *def, throng_point point) {
    return throng_area_contains(def->ground, point) &&
           (def->area == def->ground || throng_area_contains(def->area, point));
}

double throng_quest_cost(const throng_quest *q, throng_point point) {
    const throng_quest_def *def = q->def;
    if (!is_searched(def, point)) return INFINITY;
    double at[] = {(point.x - def->offset.x) / def->scale, (point.y - def->offset.y) / def->scale};
    double cost;
    return throng_swarm_evaluate(q->judge, at, 1, &cost, NULL) == THRONG_OK ? cost : NAN;
}

static throng_point on_site(const throng_quest *q, double x, double y) {
    return (throng_point){q->middle.x + x, q->middle.y + y};
}

static double cost_of(void *context, const double *position, uint32_t dimensions) {
    (void)dimensions;
    throng_quest *q = context;
    throng_point point = on_site(q, position[0], position[1]);
    double cost = throng_quest_cost(q, point);
    if (cost > -INFINITY) return cost;
    q->has_fault = true;
    q->fault = point;
    return NAN;
}

static throng_status blame(const throng_quest *q, throng_status status, throng_error *err) {
    if (!q->has_fault) return throng_blame(q->def->origin, "the swarm", status, err);
    return throng_fail_on(err, q->def,
                          "the swarm's cost is NaN or minus infinity at (%.7g, %.7g); expected a "
                          "function with a value all over its area",
                          q->fault.x, q->fault.y);
}

// Those who enter later have no spot yet, so their particles start anywhere.
static throng_status start(throng_run *run, uint32_t index, throng_error *err) {
    const throng_crowd *crowd = &run->scene->crowds[index];
    throng_quest *q = run->lines[index].quest = throng_allocate(NULL, 1, sizeof *q);
    if (!q) return throng_fail_memory(err);
    q->def = crowd->quest;
    q->spots = throng_allocate(NULL, crowd->count, sizeof *q->spots);
    q->earlier = throng_allocate(NULL, crowd->count, sizeof *q->earlier);
    q->people = throng_allocate(NULL, run->capacity, sizeof *q->people);
    if (!q->spots || !q->earlier || !q->people) return throng_fail_memory(err);
    RETURN_IF_FAILED(throng_quest_make_judge(q->def, &q->judge, err));

    throng_box box = throng_area_bounds(q->def->area);
    q->middle = (throng_point){(box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2};
    throng_swarm_def def;
    throng_swarm_def_init(&def);
    def.seed = throng_mix(run->scene->world.seed) + index;
    for (uint32_t i = 0; i < crowd->count; i++) {
        bool is_there = crowd->spots && is_searched(q->def, crowd->spots[i]);
        throng_point spot = is_there
                                ? crowd->spots[i]
                                : throng_area_random_point(q->def->area, throng_mix(def.seed) + i);
        q->spots[i] = (throng_point){spot.x - q->middle.x, spot.y - q->middle.y};
    }
    def.algorithm = &q->def->algorithm;
    def.population = crowd->count;
    def.iterations = q->def->iterations;
    def.pace = q->def->pace;
    def.cost = cost_of;
    def.cost_context = q;
    def.lows = (const double[]){box.x0 - q->middle.x, box.y0 - q->middle.y};
    def.highs = (const double[]){box.x1 - q->middle.x, box.y1 - q->middle.y};
    def.starts = (const double *)q->spots;
    return blame(q, throng_swarm_create(&def, &q->swarm, err), err);
}

static throng_status iterate(throng_quest *q, throng_error *err) {
    throng_point *spare = q->earlier;
    q->earlier = q->spots;
    q->spots = spare;
    q->iterations++;
    RETURN_IF_FAILED(blame(q, throng_swarm_step(q->swarm, err), err));
    return throng_swarm_read(q->swarm, (double *)q->spots, NULL, err);
}

static bool is_leaving(const throng_quest *q) {
    return q->def->leaves && q->iterations == q->def->iterations;
}

// Somebody whose particle has strayed off the ground makes for the best point so far.
throng_status throng_quest_send(const throng_quest *q, throng_world *world, throng_person_id id,
                                uint32_t index, throng_error *err) {
    throng_swarm_info info;
    throng_swarm_describe(q->swarm, &info);
    throng_point goal = on_site(q, q->spots[index].x, q->spots[index].y);
    if (is_leaving(q) || !is_searched(q->def, goal)) goal = on_site(q, info.best[0], info.best[1]);
    if (!is_searched(q->def, goal)) return THRONG_OK;
    return throng_person_set_goal(world, id, q->def->storey, goal,
                                  is_leaving(q) ? THRONG_LEAVE : THRONG_STAY, err);
}

static throng_status direct(throng_run *run, const throng_quest *q, const throng_person *person,
                            uint32_t index, throng_error *err) {
    double dx = q->spots[index].x - q->earlier[index].x,
           dy = q->spots[index].y - q->earlier[index].y;
    bool is_settled = person->status == THRONG_ARRIVED;
    if (is_settled && !is_leaving(q) && dx * dx + dy * dy < SMALL_MOVE * SMALL_MOVE)
        return THRONG_OK;
    RETURN_IF_FAILED(throng_quest_send(q, run->world, person->id, index, err));
    if (!is_settled) return THRONG_OK;
    uint64_t bits = throng_mix((uint64_t)q->iterations << 32 | person->serial);
    double longest = fmin(MOST_PAUSE, (double)q->def->period * run->scene->world.time_step / 4);
    return throng_person_wait(run->world, person->id, longest * (double)(bits >> 56) / 256, err);
}

static throng_status lead(throng_run *run, uint32_t index, bool directs, throng_error *err) {
    const throng_crowd *crowd = &run->scene->crowds[index];
    if (!run->lines[index].quest) RETURN_IF_FAILED(start(run, index, err));
    throng_quest *q = run->lines[index].quest;
    uint64_t due = throng_run_world_info(run).ticks / q->def->period + 1;
    uint32_t before = q->iterations;
    while (q->iterations < due && q->iterations < q->def->iterations)
        RETURN_IF_FAILED(iterate(q, err));
    if (!directs || q->iterations == before) return THRONG_OK;
    uint32_t count = throng_world_read(run->world, q->people, run->capacity, sizeof *q->people);
    for (const throng_person *person = q->people; person < q->people + count; person++)
        if (person->serial - crowd->first_serial < crowd->count)
            RETURN_IF_FAILED(direct(run, q, person, person->serial - crowd->first_serial, err));
    return THRONG_OK;
}

throng_status throng_run_lead(throng_run *run, bool directs, throng_error *err) {
    for (uint32_t i = 0; i < run->scene->crowd_count; i++) {
        if (!run->scene->crowds[i].quest || !run->scene->crowds[i].count) continue;
        double began = throng_wall_clock();
        RETURN_IF_FAILED(lead(run, i, directs, err));
        run->step_seconds += throng_wall_clock() - began;
    }
    return THRONG_OK;
}

void throng_run_end_quests(throng_run *run) {
    for (uint32_t i = 0; run->lines && i < run->scene->crowd_count; i++) {
        throng_quest *q = run->lines[i].quest;
        if (!q) continue;
        throng_swarm_destroy(q->swarm);
        throng_swarm_destroy(q->judge);
        throng_release(NULL, q->spots);
        throng_release(NULL, q->earlier);
        throng_release(NULL, q->people);
        throng_release(NULL, q);
    }
}
