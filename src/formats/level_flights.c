// What lies between a level's floors. A straight run from one storey to another is a flight.
#include <math.h>
#include <stdio.h>

#include "base/try.h"
#include "formats/level.h"

#define SHORTEST 0.6 // Metres. A single step is drawn out to this.
#define NARROWEST 0.5
#define STEEPEST_RAMP 0.2 // Games often put a plain slope in place of a stair's treads.

// The footholds in the queue.
typedef struct run {
    uint32_t count, flat;
    float lowest, highest;
    bool touches[THRONG_MAX_STOREYS];
    uint32_t bottom, top; // The storeys that it touches. LEVEL_NONE if there are none.
    throng_point middle;
    double z;
} run;

static const throng_foothold *hold_of(const throng_level *level, uint32_t i) {
    return &level->holds[level->queue[i]];
}

static run run_from(throng_level *level, uint32_t seed, throng_level_sieve sieve) {
    run r = {throng_level_flood(level, seed, sieve), .lowest = INFINITY, .highest = -INFINITY,
             .bottom = LEVEL_NONE, .top = LEVEL_NONE};
    for (uint32_t i = 0; i < r.count; i++) {
        const throng_foothold *hold = hold_of(level, i);
        throng_point at = throng_level_point(level, hold);
        r.middle = (throng_point){r.middle.x + at.x / r.count, r.middle.y + at.y / r.count};
        r.z += (double)hold->z / r.count;
        r.flat += hold->is_flat;
        r.lowest = fminf(r.lowest, hold->z);
        r.highest = fmaxf(r.highest, hold->z);
        for (int side = 0; side < 4; side++) {
            if (hold->next[side] == LEVEL_NONE) continue;
            uint32_t storey = level->holds[hold->next[side]].storey;
            if (storey == LEVEL_NONE) continue;
            r.touches[storey] = true;
            if (storey < r.bottom) r.bottom = storey;
            if (r.top == LEVEL_NONE || storey > r.top) r.top = storey;
        }
    }
    return r;
}

// The two flights of a switchback may touch beside their landing, so each is taken apart.
static run single_run_from(throng_level *level, uint32_t seed) {
    throng_level_sieve sieve = {-INFINITY, INFINITY, false};
    run r = run_from(level, seed, sieve);
    for (uint32_t i = r.bottom + 1; r.bottom != LEVEL_NONE && i < r.top; i++) {
        float z = (float)level->storeys[i].z;
        if (r.touches[i] && z <= level->holds[seed].z) sieve.lowest = z;
        else if (r.touches[i]) sieve.highest = fminf(sieve.highest, z);
    }
    if (isinf(sieve.lowest) && isinf(sieve.highest)) return r;
    for (uint32_t i = 0; i < r.count; i++) level->holds[level->queue[i]].mark = 0;
    return run_from(level, seed, sieve);
}

// Up the plane that fits best. False if it is level.
static bool find_uphill(const throng_level *level, const run *r, throng_point *out) {
    double xx = 0, xy = 0, yy = 0, xz = 0, yz = 0;
    for (uint32_t i = 0; i < r->count; i++) {
        throng_point at = throng_level_point(level, hold_of(level, i));
        double x = at.x - r->middle.x, y = at.y - r->middle.y, z = hold_of(level, i)->z - r->z;
        xx += x * x, xy += x * y, yy += y * y, xz += x * z, yz += y * z;
    }
    throng_point way = {xz * yy - yz * xy, yz * xx - xz * xy};
    if (fabs(way.x) < 0.03 * fabs(way.y)) way.x = 0; // The grid's own error.
    if (fabs(way.y) < 0.03 * fabs(way.x)) way.y = 0;
    double length = sqrt(way.x * way.x + way.y * way.y);
    *out = (throng_point){way.x / length, way.y / length};
    return length > 0 && r->highest - r->lowest > 0.01;
}

// A single tread is level, so it rises away from where it touches the lower storey.
static bool find_way_across(const throng_level *level, const run *r, throng_point *out) {
    static const int steps[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    throng_point way = {0, 0};
    for (uint32_t i = 0; i < r->count; i++)
        for (int side = 0; side < 4; side++) {
            uint32_t next = hold_of(level, i)->next[side];
            uint32_t storey = next == LEVEL_NONE ? LEVEL_NONE : level->holds[next].storey;
            int sign = (storey == r->top) - (storey == r->bottom);
            way = (throng_point){way.x + sign * steps[side][0], way.y + sign * steps[side][1]};
        }
    double length = sqrt(way.x * way.x + way.y * way.y);
    *out = (throng_point){way.x / length, way.y / length};
    return length > 0;
}

// NULL, or why it is no flight.
static const char *fit_flight(const throng_level *level, const run *r, throng_link_def *def) {
    throng_point up;
    if (!find_uphill(level, r, &up) && !find_way_across(level, r, &up)) return "has no direction";
    throng_box box = {INFINITY, INFINITY, -INFINITY, -INFINITY}; // x is up it, and y to the left.
    for (uint32_t i = 0; i < r->count; i++) {
        throng_point at = throng_level_point(level, hold_of(level, i));
        double x = at.x - r->middle.x, y = at.y - r->middle.y;
        double along = x * up.x + y * up.y, left = y * up.x - x * up.y;
        box = (throng_box){fmin(box.x0, along), fmin(box.y0, left), fmax(box.x1, along),
                           fmax(box.y1, left)};
    }
    double cell = level->options.cell, length = box.x1 - box.x0 + cell;
    double width = throng_level_size(level, r->count) / length;
    if (width < 0.7 * (box.y1 - box.y0 + cell) && length > SHORTEST) return "is not straight";
    if (length <= SHORTEST) width = box.y1 - box.y0 + cell;
    if (width < NARROWEST) return "is too narrow";
    double along = (box.x0 + box.x1) / 2, half = fmax(length, SHORTEST) / 2;
    throng_link_def_init(def);
    def->from_storey = r->bottom;
    def->to_storey = r->top;
    def->from =
        (throng_point){r->middle.x + (along - half) * up.x, r->middle.y + (along - half) * up.y};
    def->to =
        (throng_point){r->middle.x + (along + half) * up.x, r->middle.y + (along + half) * up.y};
    def->width = fmin(round(width * 100) / 100, 100);
    double rise = level->storeys[r->top].z - level->storeys[r->bottom].z;
    def->kind =
        r->flat > r->count / 2 || rise > STEEPEST_RAMP * 2 * half ? THRONG_STAIR : THRONG_RAMP;
    return NULL;
}

// What is within a step of a storey that it touches becomes part of that. Returns the rest's size.
static double annex(throng_level *level, const run *r) {
    uint32_t left = 0;
    for (uint32_t i = 0; i < r->count; i++) {
        throng_foothold *hold = &level->holds[level->queue[i]];
        for (uint32_t k = r->bottom; r->bottom != LEVEL_NONE && k <= r->top; k++)
            if (r->touches[k] && fabs(hold->z - level->storeys[k].z) <= level->options.step + 1e-3)
                hold->storey = k;
        left += hold->storey == LEVEL_NONE;
    }
    return throng_level_size(level, left);
}

static throng_status use_run(throng_level *level, const run *r) {
    throng_link_def def;
    bool joins = r->top != r->bottom;
    const char *fault = joins ? fit_flight(level, r, &def) : "leads to no other floor";
    if (!fault) {
        char name[32];
        uint32_t number = 1;
        for (uint32_t i = 0; i < level->plan->link_count; i++)
            number += level->plan->links[i].def.kind == def.kind;
        (void)snprintf(name, sizeof name, "%s_%u", def.kind == THRONG_STAIR ? "stair" : "ramp",
                       number);
        return throng_floor_plan_add_link(level->plan, name, &def, level->err);
    }
    double left = annex(level, r), size = joins ? throng_level_size(level, r->count) : left;
    if (size < (joins ? 0.25 : 1)) return THRONG_OK;
    throng_note note = {THRONG_NOTE_WARNING, .has_place = true, .at = r->middle,
                        .storey = r->bottom == LEVEL_NONE ? 0 : r->bottom, .lost_floor = size};
    return throng_floor_plan_note(level->plan, note, level->err,
                                  "left out %.1f m² of steps or slope at (%.1f, %.1f), from z = "
                                  "%.2f to %.2f, as it %s; storeys are level and flights are "
                                  "straight, so add a link to the scene if people need it",
                                  size, r->middle.x, r->middle.y, r->lowest, r->highest, fault);
}

throng_status throng_level_find_flights(throng_level *level) {
    throng_level_clear_marks(level);
    for (uint32_t i = 0; i < level->hold_count; i++) {
        const throng_foothold *hold = &level->holds[i];
        if (hold->mark || hold->is_dropped || hold->storey != LEVEL_NONE) continue;
        run r = single_run_from(level, i);
        RETURN_IF_FAILED(use_run(level, &r));
    }
    return THRONG_OK;
}
