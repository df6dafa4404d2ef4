// Value iteration. A backup can only lower a cell's cost to go, and in floats as in exact numbers
// it gives no more when its neighbours fall. So backups in any order, kept up until none changes a
// bit, end on the same bits. That leaves each device free to take the order that suits it.
#ifndef THRONG_KERNELS_POLICY_H
#define THRONG_KERNELS_POLICY_H

#include "kernels/policy_backup.h"

#ifdef THRONG_ON_DEVICE
// One pass, with a thread for each cell from the first word's. The second word counts the passes.
// A tile that is not due did not change in the last pass, so its two planes already agree.
MIND_KERNEL(relax) {
    const throng_policy_rules rules = *MIND_BUFFER(const throng_policy_rules, THRONG_POLICY_RULES);
    uint32_t cell = call->words.at[0] + call->begin, pass = call->words.at[1];
    uint32_t stride = (uint32_t)rules.stride, across = stride / THRONG_POLICY_TILE;
    uint32_t x = cell % stride, y = cell / stride;
    GLOBAL uint32_t *stamps = MIND_BUFFER(uint32_t, THRONG_POLICY_WORK);
    if (stamps[pass % 2 * rules.stamps + y / THRONG_POLICY_TILE * across +
               x / THRONG_POLICY_TILE] != pass)
        return;
    float cost = MIND_BUFFER(const float, THRONG_POLICY_COSTS)[cell];
    if (cost == INFINITY) return;
    GLOBAL float *to_go = MIND_BUFFER(float, THRONG_POLICY_TO_GO) + cell;
    float old = to_go[pass % 2 * rules.cells];
    float now = least(back_up(&rules, to_go + pass % 2 * rules.cells, cost), old);
    to_go[(pass + 1) % 2 * rules.cells] = now;
    if (!(now < old)) return;
    for (uint32_t row = (y - 1) / THRONG_POLICY_TILE; row <= (y + 1) / THRONG_POLICY_TILE; row++)
        for (uint32_t column = (x - 1) / THRONG_POLICY_TILE; column <= (x + 1) / THRONG_POLICY_TILE;
             column++)
            throng_exchange(stamps + (pass + 1) % 2 * rules.stamps + row * across + column,
                            pass + 1);
    throng_exchange(stamps + 2 * rules.stamps, pass);
}
#else
// Returns a bit for each cell that fell.
KERNEL uint32_t relax_line(const throng_policy_rules *rules, float *to_go, const float *costs) {
    uint32_t fallen = 0;
    for (int x = 0; x < THRONG_POLICY_TILE; x += LANES) {
        floats old = load_floats(to_go + x);
        floats now = least(back_up(rules, to_go + x, load_floats(costs + x)), old);
        store_floats(to_go + x, now);
        fallen |= lane_bits(less(now, old)) << x;
    }
    return fallen;
}

// On the CPU it takes one tile until that is still, a line at a time and in place.
MIND_KERNEL(relax) {
    enum { LAST = THRONG_POLICY_TILE - 1 };
    const throng_policy_rules rules = *MIND_BUFFER(const throng_policy_rules, THRONG_POLICY_RULES);
    throng_policy_visit *visit = MIND_BUFFER(throng_policy_visit, THRONG_POLICY_WORK);
    float *to_go = MIND_BUFFER(float, THRONG_POLICY_TO_GO) + visit->corner;
    const float *costs = MIND_BUFFER(const float, THRONG_POLICY_COSTS) + visit->corner;
    uint32_t fallen[THRONG_POLICY_TILE] = {0};
    for (uint32_t due = visit->due, flip = 0; due; flip ^= LAST, due &= (2U << LAST) - 1)
        for (uint32_t i = 0; i <= LAST; i++) {
            uint32_t y = i ^ flip;
            if (!(due >> y & 1)) continue;
            size_t at = (size_t)y * (size_t)rules.stride;
            uint32_t bits = relax_line(&rules, to_go + at, costs + at);
            fallen[y] |= bits;
            due = (due & ~(1U << y)) | (bits ? 7U << y >> 1 : 0);
        }
    visit->bottom = fallen[0];
    visit->top = fallen[LAST];
    visit->left = visit->right = 0;
    for (uint32_t y = 0; y <= LAST; y++) {
        visit->left |= (fallen[y] & 1) << y;
        visit->right |= fallen[y] >> LAST << y;
    }
}
#endif

#endif
