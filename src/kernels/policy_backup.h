// The Bellman backup of a cell: what each of its eight moves can expect to cost.
#ifndef THRONG_KERNELS_POLICY_BACKUP_H
#define THRONG_KERNELS_POLICY_BACKUP_H

#include <math.h>

#include "kernels/policy_layout.h"
#include "mind/lanes.h"

// The neighbours, anticlockwise from +x, and whether each may be stepped to.
KERNEL void read_ring(GLOBAL const float *to_go, int32_t stride, floats ring[8], mask open[8]) {
    const floats wall = splat(INFINITY);
    ring[0] = load_floats(to_go + 1);
    ring[1] = load_floats(to_go + stride + 1);
    ring[2] = load_floats(to_go + stride);
    ring[3] = load_floats(to_go + stride - 1);
    ring[4] = load_floats(to_go - 1);
    ring[5] = load_floats(to_go - stride - 1);
    ring[6] = load_floats(to_go - stride);
    ring[7] = load_floats(to_go - stride + 1);
    open[0] = less(ring[0], wall);
    open[2] = less(ring[2], wall);
    open[4] = less(ring[4], wall);
    open[6] = less(ring[6], wall);
    open[1] = open[0] & open[2] & less(ring[1], wall);
    open[3] = open[2] & open[4] & less(ring[3], wall);
    open[5] = open[4] & open[6] & less(ring[5], wall);
    open[7] = open[6] & open[0] & less(ring[7], wall);
}

// What each move can expect to cost. A slip into a wall goes nowhere, at a straight move's cost.
// A move to an unreached cell is ruled out, or a discount would wear such cells down for ever.
KERNEL void price_moves(const throng_policy_rules *rules, GLOBAL const float *to_go, floats cost,
                        floats prices[8]) {
    floats ring[8], outcomes[8];
    mask open[8];
    read_ring(to_go, rules->stride, ring, open);
    floats staying = cost + rules->discount[0] * load_floats(to_go);
    for (int k = 0; k < 8; k++)
        outcomes[k] = pick(
            open[k], (k % 2 ? cost * THRONG_DIAGONAL : cost) + rules->discount[k % 2] * ring[k],
            staying);
    for (int k = 0; k < 8; k++)
        prices[k] = pick(open[k] & less(ring[k], splat(THRONG_UNREACHED)),
                         (1 - rules->slip) * outcomes[k] +
                             0.5F * rules->slip * (outcomes[(k + 7) % 8] + outcomes[(k + 1) % 8]),
                         splat(INFINITY));
}

KERNEL floats price_of_step(floats cost, float discount, floats to_go) {
    return pick(less(to_go, splat(THRONG_UNREACHED)), cost + discount * to_go, splat(INFINITY));
}

// The least of those prices. With no slipping, only the best neighbour of each kind needs one.
KERNEL floats back_up(const throng_policy_rules *rules, GLOBAL const float *to_go, floats cost) {
    floats each[8];
    if (rules->slip > 0) {
        price_moves(rules, to_go, cost, each);
        return least(least(least(each[0], each[1]), least(each[2], each[3])),
                     least(least(each[4], each[5]), least(each[6], each[7])));
    }
    const floats wall = splat(INFINITY);
    mask open[8];
    read_ring(to_go, rules->stride, each, open);
    floats straight = least(least(each[0], each[4]), least(each[2], each[6]));
    floats diagonal = least(
        least(pick(open[0] & open[2], each[1], wall), pick(open[2] & open[4], each[3], wall)),
        least(pick(open[4] & open[6], each[5], wall), pick(open[6] & open[0], each[7], wall)));
    return least(price_of_step(cost, rules->discount[0], straight),
                 price_of_step(cost * THRONG_DIAGONAL, rules->discount[1], diagonal));
}

#endif
