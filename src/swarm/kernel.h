// The kernel of swarms, which mind/kernels.h includes. Its stages share one entry, so that a driver
// has only one to compile.
#ifndef THRONG_SWARM_KERNEL_H
#define THRONG_SWARM_KERNEL_H

#include "swarm/propose.h"

static void swarm_accept(const swarm_view *v) {
    GLOBAL const throng_swarm_move *move = &v->orders->move;
    ints state = load_ints(swarm_ints(v, SWARM_STATE));
    mask tried = swarm_has(state, SWARM_TRIED), moved = swarm_has(state, SWARM_MOVED);
    if (!any(tried)) return;
    floats cost = load_floats(swarm_floats(v, SWARM_COST));
    floats trial_cost = load_floats(swarm_floats(v, SWARM_TRIAL_COST));
    floats memory_cost = load_floats(swarm_floats(v, SWARM_MEMORY_COST));
    mask better = moved & less(trial_cost, cost), best = moved & less(trial_cost, memory_cost);
    if (move->switches & SWARM_START) better = best = moved;
    mask kept = move->switches & SWARM_ONLY_IF_BETTER ? better : moved;

    ints failures = load_ints(swarm_ints(v, SWARM_FAILURES));
    failures = pick_int(tried & less_int(failures, splat_int(1 << 30)), failures + 1, failures);
    failures = pick_int(move->after_failures ? tried : better, splat_int(0), failures);
    store_ints(swarm_ints(v, SWARM_FAILURES), failures);
    store_ints(swarm_ints(v, SWARM_STATE), swarm_mark(better, state, SWARM_UPDATED));
    if (!any(kept)) return;
    store_floats(swarm_floats(v, SWARM_COST), pick(kept, trial_cost, cost));
    store_floats(swarm_floats(v, SWARM_MEMORY_COST), pick(best, trial_cost, memory_cost));
    for (uint32_t d = 0; d < v->orders->dimensions; d++) {
        uint32_t at = swarm_column(v, d);
        floats trial = load_floats(v->trials + at);
        store_floats(v->positions + at, pick(kept, trial, load_floats(v->positions + at)));
        if (v->orders->remembers)
            store_floats(v->memories + at, pick(best, trial, load_floats(v->memories + at)));
    }
}

static void swarm_count(const swarm_view *v, uint32_t tile, GLOBAL throng_swarm_tally *out) {
    uint32_t population = v->orders->population, begin = tile * SWARM_TILE;
    uint32_t end = population - begin < SWARM_TILE ? population : begin + SWARM_TILE;
    GLOBAL const float *costs = swarm_floats(v, SWARM_COST);
    GLOBAL const float *trial_costs = swarm_floats(v, SWARM_TRIAL_COST);
    GLOBAL const int32_t *states = swarm_ints(v, SWARM_STATE);
    throng_swarm_tally t = {0, costs[begin], begin, 0, population};
    for (uint32_t row = begin; row < end; row++) {
        t.sum += costs[row];
        if (costs[row] < t.least) {
            t.least = costs[row];
            t.least_row = row;
        }
        t.evaluations += (states[row] & SWARM_MOVED) != 0;
        if (!(trial_costs[row] >= -0x1.fffffep127F) && states[row] & SWARM_MOVED && row < t.bad_row)
            t.bad_row = row;
    }
    *out = t;
}

MIND_KERNEL(swarm) {
    swarm_view v;
    v.orders = MIND_BUFFER(const throng_swarm_orders, SWARM_ORDERS);
    v.axes = MIND_BUFFER(const throng_swarm_axis, SWARM_AXES);
    v.lures = MIND_BUFFER(const float, SWARM_LURES);
    v.rows = MIND_BUFFER(float, SWARM_ROWS);
    v.bests = MIND_BUFFER(float, SWARM_BESTS);
    v.positions = MIND_BUFFER(float, SWARM_POSITIONS);
    v.trials = MIND_BUFFER(float, SWARM_TRIALS);
    v.velocities = MIND_BUFFER(float, SWARM_VELOCITIES);
    v.memories = MIND_BUFFER(float, SWARM_MEMORIES);
    v.stride = v.orders->stride;
    v.row = 0;
    uint32_t stages = call->words.at[0];
    if (stages == SWARM_TALLY) {
        FOR_ROWS(tile) swarm_count(&v, tile, MIND_BUFFER(throng_swarm_tally, SWARM_TALLIES) + tile);
    } else if (stages == SWARM_KEEP) {
        GLOBAL float *best = v.bests + (size_t)call->words.at[2] * v.orders->dimensions;
        FOR_ROWS(d) best[d] = v.positions[d * v.stride + call->words.at[1]];
    } else {
        FOR_LANES(row) {
            v.row = row;
            if (stages & SWARM_PROPOSE) swarm_propose(&v);
            if (stages & SWARM_PRICE)
                swarm_price(&v, MIND_BUFFER(const throng_swarm_op, SWARM_CODE));
            if (stages & SWARM_ACCEPT) swarm_accept(&v);
        }
    }
}

#endif
