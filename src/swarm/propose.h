// Where a move's switches lead a run of lanes. It reads the positions and costs from before the
// move, and writes only its own trials, velocities and states. It is part of swarm/kernel.h.
#ifndef THRONG_SWARM_PROPOSE_H
#define THRONG_SWARM_PROPOSE_H

#include "swarm/costs.h"

// The indexes of a particle's random numbers. The last ones start streams of their own.
enum {
    SWARM_DRAW_CHANCE,
    SWARM_DRAW_COORDINATE,
    SWARM_DRAW_OTHER,
    SWARM_DRAW_RIVAL,
    SWARM_DRAW_STEPS,
    SWARM_DRAW_PULLS,
};

// Particles in a block sample the same others, so that those can be broadcast to any lanes.
#define SWARM_BLOCK 64U

typedef struct swarm_mover {
    swarm_bits stream;
    ints coordinate; // The only one that changes, if the move says so.
    uint32_t switches;
    mask active;
} swarm_mover;

KERNEL mask swarm_changes(const swarm_mover *m, mask lanes, uint32_t d) {
    if (!(m->switches & SWARM_ONE_COORDINATE)) return lanes;
    return lanes & same(m->coordinate, splat_int((int32_t)d));
}

// The entries of a column for one particle, `shared`, or if that is negative for `each`.
KERNEL floats swarm_fetch(GLOBAL const float *column, int32_t shared, ints each) {
    if (shared >= 0) return splat(column[shared]);
    return from_bits(gather((GLOBAL const int32_t *)column, each));
}

// Equations 1 and 3: draws the trials towards another particle.
KERNEL void swarm_pull(const swarm_view *v, const swarm_mover *m, mask lanes, int32_t shared,
                       ints each, uint32_t turn) {
    GLOBAL const throng_swarm_move *move = &v->orders->move;
    uint32_t count = v->orders->dimensions;
    floats fall = splat(move->distance_multiplier), weight = splat(move->attraction);
    if (m->switches & SWARM_USE_DISTANCE) {
        floats squares = splat(0);
        for (uint32_t d = 0; d < count; d++) {
            floats gap = swarm_fetch(v->positions + (size_t)d * v->stride, shared, each) -
                         load_floats(v->trials + swarm_column(v, d));
            if (!(m->switches & SWARM_PLAIN_UNITS)) gap *= v->axes[d].per_width;
            squares += gap * gap;
        }
        fall *= move->half_power == 1 ? squares : swarm_power(squares, splat(move->half_power));
    }
    if (m->switches & SWARM_EXPONENTIAL) weight *= swarm_exp(0.0F - fall);
    else if (m->switches & SWARM_USE_DISTANCE) weight /= 1.0F + fall;

    swarm_bits stream = swarm_draw(m->stream, SWARM_DRAW_PULLS + turn);
    for (uint32_t d = 0; d < count; d++) {
        mask changes = swarm_changes(m, lanes, d);
        if (!any(changes)) continue;
        GLOBAL float *trial = v->trials + swarm_column(v, d);
        floats x = load_floats(trial), share = weight;
        if (m->switches & (SWARM_RANDOMNESS | SWARM_EITHER_WAY)) {
            floats u = swarm_uniform(swarm_draw(stream, d));
            share *= m->switches & SWARM_EITHER_WAY ? 2.0F * u - 1.0F : u;
        }
        floats other = swarm_fetch(v->positions + (size_t)d * v->stride, shared, each);
        store_floats(trial, pick(changes, x + share * (other - x), x));
    }
}

KERNEL void swarm_follow_better(const swarm_view *v, const swarm_mover *m) {
    GLOBAL const throng_swarm_orders *o = v->orders;
    uint32_t count = o->move.sample ? o->move.sample : o->population, other = 0;
    if (o->move.sample) { // A run of others, from a random start.
        uint32_t start = (v->row / SWARM_BLOCK + o->key[1]) * 0x9e3779b9U;
        other = ((start ^ start >> 15) * 0x846ca68bU >> 4) % o->population;
    }
    floats cost = load_floats(swarm_floats(v, SWARM_COST));
    for (uint32_t turn = 0; turn < count; turn++) {
        mask lanes = m->active & less(splat(v->rows[other]), cost); // Costs are the first column.
        if (any(lanes)) swarm_pull(v, m, lanes, (int32_t)other, splat_int(0), turn);
        other = other + 1 < o->population ? other + 1 : 0;
    }
}

// Anybody but the particle itself.
KERNEL ints swarm_other(const swarm_view *v, swarm_bits bits) {
    ints other = swarm_choose(bits, v->orders->population - 1);
    return pick_int(less_int(other, lane_numbers() + (int32_t)v->row), other, other + 1);
}

KERNEL void swarm_follow_one(const swarm_view *v, const swarm_mover *m) {
    if (v->orders->population < 2) return;
    ints other = swarm_other(v, swarm_draw(m->stream, SWARM_DRAW_OTHER));
    if (m->switches & SWARM_TO_FITTER) {
        ints rival = swarm_other(v, swarm_draw(m->stream, SWARM_DRAW_RIVAL));
        mask wins = less(swarm_fetch(v->rows, -1, rival), swarm_fetch(v->rows, -1, other));
        other = pick_int(wins, rival, other);
    }
    swarm_pull(v, m, m->active, -1, other, 0);
}

// How far each particle's cost is above the best.
KERNEL floats swarm_excess(const swarm_view *v) {
    return most(load_floats(swarm_floats(v, SWARM_COST)) - v->orders->best_cost, splat(0));
}

// Equation 3 again, towards each attractor that outshines the particle.
KERNEL void swarm_follow_lures(const swarm_view *v, const swarm_mover *m) {
    GLOBAL const throng_swarm_orders *o = v->orders;
    floats light = o->light * swarm_exp(0.0F - o->dimming * least(swarm_excess(v), splat(1e30F)));
    for (uint32_t i = o->first_lure; i < o->lure_end; i++) {
        GLOBAL const float *lure = swarm_lure(v, i);
        mask lanes = m->active & less(light, splat(lure[0]));
        floats share = o->move.attraction *
                       swarm_exp(0.0F - o->move.distance_multiplier * swarm_lure_distance(v, lure));
        for (uint32_t d = 0; d < o->dimensions; d++) {
            GLOBAL float *trial = v->trials + swarm_column(v, d);
            floats x = load_floats(trial);
            store_floats(trial, pick(lanes, x + share * (lure[1 + d] - x), x));
        }
    }
}

// What the bests and the random vector add to coordinate `d`.
KERNEL floats swarm_urge(const swarm_view *v, const swarm_mover *m, swarm_bits stream, uint32_t d,
                         floats x) {
    GLOBAL const throng_swarm_move *move = &v->orders->move;
    floats urge = splat(0);
    for (uint32_t own = 0; own < 2; own++) {
        float strength = own ? move->personal_best : move->global_best;
        if (strength == 0) continue;
        floats best = own ? load_floats(v->memories + swarm_column(v, d))
                          : splat(v->bests[v->orders->dimensions + d]);
        floats pull = strength * (best - x);
        if (m->switches & SWARM_RANDOMNESS) pull *= swarm_uniform(swarm_draw(stream, 3 * d + own));
        urge += pull;
    }
    if (!(m->switches & (SWARM_GAUSSIAN | SWARM_UNIFORM | SWARM_ANYWHERE))) return urge;
    swarm_bits bits = swarm_draw(stream, 3 * d + 2);
    float width = v->axes[d].width;
    if (m->switches & SWARM_ANYWHERE) // Only the pace shortens a leap.
        return urge + move->random_size * (v->axes[d].low + width * swarm_uniform(bits) - x);
    floats noise =
        m->switches & SWARM_GAUSSIAN ? swarm_normal(bits) : 2.0F * swarm_uniform(bits) - 1.0F;
    return urge + noise * (move->random_size * (m->switches & SWARM_PLAIN_UNITS ? 1.0F : width));
}

// Completes each trial, or its velocity, and returns the share of that which damping leaves.
KERNEL floats swarm_add_urges(const swarm_view *v, const swarm_mover *m) {
    GLOBAL const throng_swarm_move *move = &v->orders->move;
    swarm_bits stream = swarm_draw(m->stream, SWARM_DRAW_STEPS);
    floats squares = splat(0);
    for (uint32_t d = 0; d < v->orders->dimensions; d++) {
        mask changes = swarm_changes(m, m->active, d);
        if (!any(changes)) continue;
        uint32_t at = swarm_column(v, d);
        floats x = load_floats(v->positions + at), trial = load_floats(v->trials + at);
        floats urge = swarm_urge(v, m, stream, d, x);
        if (!(m->switches & SWARM_USE_VELOCITY)) {
            store_floats(v->trials + at, pick(changes, trial + urge, trial));
            continue;
        }
        floats old = load_floats(v->velocities + at), width = splat(v->axes[d].width);
        floats velocity = move->velocity_multiplier * old + (trial - x) + urge;
        velocity = least(most(velocity, 0.0F - width), width);
        // It would otherwise die away through the denormals, at which processors are slow.
        velocity = pick(less(swarm_abs(velocity), 1e-18F * width), splat(0), velocity);
        store_floats(v->velocities + at, pick(changes, velocity, old));
        if (!(m->switches & SWARM_PLAIN_UNITS)) velocity *= v->axes[d].per_width;
        squares = pick(changes, squares + velocity * velocity, squares);
    }
    if (!(m->switches & SWARM_USE_VELOCITY) || move->damping == 0) return splat(1);
    return move->damping / most(root(squares), splat(move->damping));
}

// Keeps the trials within the bounds, and returns which are somewhere new.
KERNEL mask swarm_confine(const swarm_view *v, const swarm_mover *m, floats damped) {
    mask moved = without(m->active, m->active);
    for (uint32_t d = 0; d < v->orders->dimensions; d++) {
        mask changes = swarm_changes(m, m->active, d);
        if (!any(changes)) continue;
        uint32_t at = swarm_column(v, d);
        floats x = load_floats(v->positions + at), velocity = splat(0), old = velocity;
        floats wanted = load_floats(v->trials + at);
        if (m->switches & SWARM_USE_VELOCITY) {
            old = load_floats(v->velocities + at);
            velocity = old * damped;
            wanted = x + velocity;
        }
        floats kept = least(most(wanted, splat(v->axes[d].low)), splat(v->axes[d].high));
        if (m->switches & SWARM_USE_VELOCITY) { // It bounces, or a swarm could stick to a wall.
            velocity = pick(swarm_unequal(kept, wanted), -0.5F * velocity, velocity);
            store_floats(v->velocities + at, pick(changes, velocity, old));
        }
        store_floats(v->trials + at, pick(changes, kept, x));
        moved = moved | (changes & swarm_unequal(kept, x));
    }
    return moved;
}

KERNEL mask swarm_takes_part(const swarm_view *v, swarm_bits stream, ints state) {
    GLOBAL const throng_swarm_move *move = &v->orders->move;
    mask lanes = less_int(lane_numbers() + (int32_t)v->row, splat_int((int32_t)v->orders->allowed));
    lanes = without(
        lanes, less_int(load_ints(swarm_ints(v, SWARM_FAILURES)), splat_int(move->after_failures)));
    if (move->switches & SWARM_ONLY_IF_NOT_UPDATED)
        lanes = without(lanes, swarm_has(state, SWARM_UPDATED));
    floats chance = splat(move->chance);
    if (move->switches & SWARM_BY_FITNESS) chance *= 0.1F + 0.9F / (1.0F + swarm_excess(v));
    return lanes & less(swarm_uniform(swarm_draw(stream, SWARM_DRAW_CHANCE)), chance);
}

static void swarm_propose(const swarm_view *v) {
    GLOBAL const throng_swarm_orders *o = v->orders;
    swarm_mover m;
    m.switches = o->move.switches;
    m.stream = (swarm_bits)(lane_numbers() + (int32_t)v->row);
    m.stream = swarm_draw(swarm_draw(m.stream, o->key[0]), o->key[1]);
    ints state = load_ints(swarm_ints(v, SWARM_STATE));
    state = state & (m.switches & SWARM_FIRST ? 0 : SWARM_UPDATED);
    m.active = swarm_takes_part(v, m.stream, state);
    if (any(m.active)) {
        m.coordinate = swarm_choose(swarm_draw(m.stream, SWARM_DRAW_COORDINATE), o->dimensions);
        for (uint32_t d = 0; d < o->dimensions; d++)
            store_floats(v->trials + swarm_column(v, d),
                         load_floats(v->positions + swarm_column(v, d)));
        if (m.switches & SWARM_TO_BETTER) swarm_follow_better(v, &m);
        if (m.switches & (SWARM_TO_RANDOM | SWARM_TO_FITTER)) swarm_follow_one(v, &m);
        if (m.switches & SWARM_TO_LURES) swarm_follow_lures(v, &m);
        mask moved = swarm_confine(v, &m, swarm_add_urges(v, &m));
        state = swarm_mark(m.switches & SWARM_START ? m.active : moved, state, SWARM_MOVED);
    }
    store_ints(swarm_ints(v, SWARM_STATE), swarm_mark(m.active, state, SWARM_TRIED));
}

#endif
