// One step for those whom a flow carries, and its push on the others. It follows steer.h, and runs
// after steering, which leaves the carried alone.
//
// They take the velocity of the current, and heed only those whom they could touch. That is one sum
// over the rows nearby, with no choice of the nearest and no linear program among people. The sum
// goes in order of row, and a row out of reach adds zero, so the width of the lanes does not
// matter.
#ifndef THRONG_KERNELS_CARRY_H
#define THRONG_KERNELS_CARRY_H

#include "kernels/lattice_layout.h"

#define BODY_ROOM 0.25F    // Metres between two bodies, within which they heed each other.
#define SPREADING 0.25F    // Metres a second at which somebody eases off a body that they touch,
#define GIVING_WAY 3.0F    // and how many times that from one whom the flow does not carry.
#define CLOSING 0.25F      // Seconds in which a gap may be closed, or an overlap undone.
#define CRUSHED 0.03F      // Metres of overlap with somebody ahead, at which they stop pressing on.
#define TRUST 0.85F        // The part of their speed that those ahead are expected to keep.
#define CATCHING_ON 0.3F   // Seconds in which most of a change of velocity is made.
#define RESTLESSNESS 0.06F // The part of the current by which whims differ, along it and across.
#define SWEEPING 0.1F      // Seconds in which the hardest push gives its velocity to somebody.
#define WORD 30            // Bits that signed lanes can count in.
#define SHORTLIST (LANES == 1 ? 1 : 2 * WORD)

typedef struct drift {
    vec velocity;
    mask is_dry;     // No cell near them is open.
    mask is_notable; // One is an outlet, or leads to none.
} drift;

// Blends the open cells of the nearest four.
KERNEL drift sample_current(const throng_carriage *flow, const walkers *w) {
    floats x =
        clamp(to_floats(w->x - flow->x) * flow->cells_a_unit - 0.5F, 0, (float)(flow->columns - 1));
    floats y =
        clamp(to_floats(w->y - flow->y) * flow->cells_a_unit - 0.5F, 0, (float)(flow->rows - 1));
    ints column = clamp_int(rounded(x - 0.5F), 0, flow->columns - 2);
    ints row = clamp_int(rounded(y - 0.5F), 0, flow->rows - 2), flags = splat_int(0);
    floats right = x - to_floats(column), up = y - to_floats(row), total = splat(TINY);
    vec sum = {splat(0), splat(0)};
    UNROLLED for (int32_t i = 0; i < 4; i++) {
        ints cell = gather(flow->cells, (row + i / 2) * flow->columns + column + i % 2);
        floats weight = (i % 2 ? right : 1.0F - right) * (i / 2 ? up : 1.0F - up) + 1e-4F;
        weight = only(has(cell, THRONG_CURRENT_OPEN), weight);
        sum = plus(sum, times(unpack(cell & ~THRONG_CURRENT_FLAGS, THRONG_SPEED_UNITS), weight));
        total += weight;
        flags |= cell;
    }
    drift out;
    out.velocity = times(sum, 1.0F / total);
    out.is_dry = same(flags & THRONG_CURRENT_OPEN, splat_int(0));
    out.is_notable = differ(flags & (THRONG_CURRENT_OUTLET | THRONG_CURRENT_LOST), splat_int(0));
    return out;
}

// What the bodies round somebody add up to.
typedef struct press {
    vec towards;      // Them, by how close each is.
    vec too_fast;     // Towards them, by how much too fast each is being closed on,
    floats squares;   // and the squares of those.
    floats crush;     // The deepest overlap with any of those.
    vec stream;       // The velocities of the carried, by how close each is,
    floats closeness; // and how close they are.
} press;

KERNEL mask is_within_range(const throng_step *step, const walkers *w, int32_t row) {
    floats x = to_floats(w->x - step->bodies[row].x), y = to_floats(w->y - step->bodies[row].y);
    return less(x * x + y * y, splat((float)step->range * (float)step->range));
}

// Each lane has a body of its own, or its own row for none.
KERNEL void feel_bodies(const throng_step *step, const walkers *w, vec wanted, ints rows,
                        bool has_others, press *sum) {
    ints body[4];
    gather_quads(step->bodies, rows, body);
    // Of two on one spot, the later row counts as a hair to the east.
    vec offset = {to_floats(body[0] - w->x) + to_floats(rows - w->row) * 1e-5F,
                  to_floats(body[1] - w->y)};
    floats distance = length_of(offset);
    floats gap = distance * (1 / THRONG_LENGTH_UNITS) - (w->radius + radius_of(body[3]));
    vec towards = times(offset, 1.0F / distance), theirs = unpack(body[2], THRONG_SPEED_UNITS);
    floats close = only(differ(rows, w->row), clamp(1.0F - gap * (1 / BODY_ROOM), 0, 1));
    floats allowed = TRUST * most(dot(theirs, towards), splat(0)) + gap * (1 / CLOSING);
    floats excess = only(positive(close), most(dot(wanted, towards) - allowed, splat(0)));
    sum->too_fast = plus(sum->too_fast, times(towards, excess));
    sum->squares += excess * excess;
    sum->crush = most(sum->crush, only(positive(close) & positive(dot(w->wish, towards)), -gap));
    floats weight = close * close;
    if (has_others) {
        ints manner = gather((GLOBAL const int32_t *)step->aims, rows * 4 + 3);
        mask carried = has(manner, THRONG_AIM_CARRIED);
        weight = pick(carried, weight, weight * GIVING_WAY);
        sum->stream = plus(sum->stream, times(theirs, only(carried, close)));
        sum->closeness += only(carried, close);
    }
    sum->towards = plus(sum->towards, times(towards, weight));
}

// Rows that the lanes might touch, in order.
typedef struct shortlist {
    int32_t rows[SHORTLIST];
    int32_t count;
    bool has_others; // Whether the flow does not carry one of them.
} shortlist;

#if LANES == 1
KERNEL void feel_listed(const throng_step *step, const walkers *w, vec wanted,
                        const shortlist *list, press *sum) {
    if (list->count && is_within_range(step, w, list->rows[0]))
        feel_bodies(step, w, wanted, list->rows[0], true, sum);
}
#else
// A lane touches few of them. Each marks its own with a bit, and then takes those in turn.
KERNEL void feel_listed(const throng_step *step, const walkers *w, vec wanted,
                        const shortlist *list, press *sum) {
    ints words[2], found[SHORTLIST];
    for (int32_t i = 0; i < 2; i++) {
        ints word = splat_int(0), bit = splat_int(1);
        for (int32_t k = i * WORD; k < list->count && k < (i + 1) * WORD; k++, bit += bit)
            word = pick_int(is_within_range(step, w, list->rows[k]), word | bit, word);
        words[i] = word;
    }
    int32_t count = 0;
    for (; any(differ(words[0] | words[1], splat_int(0))); count++) {
        mask in_first = differ(words[0], splat_int(0));
        ints word = pick_int(in_first, words[0], words[1]), lowest = word & -word;
        words[0] &= words[0] - 1;
        words[1] = pick_int(in_first, words[1], word ^ lowest);
        ints index = (to_bits(to_floats(lowest)) >> 23) -
                     pick_int(in_first, splat_int(127), splat_int(127 - WORD));
        mask some = differ(word, splat_int(0));
        found[count] =
            pick_int(some, gather(list->rows, pick_int(some, index, splat_int(0))), w->row);
    }
    for (int32_t k = 0; k < count; k++)
        feel_bodies(step, w, wanted, found[k], list->has_others, sum);
}
#endif

// A band is far higher than a body can reach, so most of the rows of those beside it are left out
// by their y, from `low` to `high`.
KERNEL press feel_press(const throng_step *step, const walkers *w, vec wanted, const run runs[3],
                        int32_t low, int32_t high, bool has_others) {
    press sum;
    sum.towards = sum.too_fast = sum.stream = (vec){splat(0), splat(0)};
    sum.squares = sum.crush = sum.closeness = splat(0);
    shortlist list;
    int32_t count = 0;
    for (uint32_t i = 0, row = runs[0].begin; i < 3;) {
        for (; row < runs[i].end && count < SHORTLIST; row++) {
            list.rows[count] = (int32_t)row;
            count += (uint32_t)step->bodies[row].y - (uint32_t)low <= (uint32_t)(high - low);
        }
        if (row == runs[i].end && ++i < 3) row = runs[i].begin;
        if (count < SHORTLIST && i < 3) continue;
        int32_t manner = THRONG_AIM_CARRIED;
        for (int32_t k = 0; k < count; k++) manner &= step->aims[list.rows[k]].manner;
        list.count = count;
        list.has_others = has_others || !throng_is_carried(manner);
        feel_listed(step, w, wanted, &list, &sum);
        count = 0;
    }
    return sum;
}

// `scale` gives the least change that would slow them enough for one body, or for two on either
// hand. Beyond 1 it may only brake, or those who are squeezed would bounce from side to side.
KERNEL vec give_room(const press *felt, vec wanted, vec wish) {
    floats scale = felt->squares / (dot(felt->too_fast, felt->too_fast) + 1e-6F);
    wanted = minus(wanted, times(felt->too_fast, least(scale, splat(1))));
    floats onward = dot(wanted, wish),
           braking = dot(felt->too_fast, wish) * clamp(scale - 1.0F, 0, 4);
    braking = least(most(braking, onward * felt->crush * (1 / CRUSHED)), onward);
    return minus(
        wanted, plus(times(wish, most(braking, splat(0))), times(felt->towards, splat(SPREADING))));
}

KERNEL vec ride_current(const throng_step *step, walkers *w, drift current) {
    vec whim = {to_floats(w->whim & 255) * (2 / 255.0F) - 1.0F,
                to_floats(w->whim >> 8) * (2 / 255.0F) - 1.0F};
    vec goal = plus(times(current.velocity, 1.0F + RESTLESSNESS * whim.x),
                    times(left_of(current.velocity), RESTLESSNESS * whim.y));
    floats speed = length_of(goal);
    w->wish = times(goal, 1.0F / (speed + 0.01F));
    goal = times(goal, least(splat(1), w->speed / speed));
    float easing = step->time_step / (step->time_step + CATCHING_ON);
    return plus(w->velocity, times(minus(goal, w->velocity), splat(easing)));
}

// The lattice cuts corners closer than a body can, and may hold one squarely against a sharp one.
// They then feel their way round it, on a side that changes with their whim.
KERNEL vec round_corner(const walkers *w, const near_walls *walls, vec goal, mask is_free) {
    mask caught = is_free & less(walls->corner.gap, splat(AT_WALL)) &
                  less(dot(walls->corner.away, w->wish), splat(-0.85F));
    floats speed = pick(has(w->whim, 1), splat(SHUFFLE), splat(-SHUFFLE));
    return pick_vec(caught, times(left_of(walls->corner.away), speed), goal);
}

// Walls are as solid as under any model. Somebody in a nook that has no open cell backs out of it.
KERNEL vec keep_off_walls(const throng_step *step, walkers *w, vec goal, mask is_dry,
                          mask is_free) {
    near_walls walls;
    find_walls(step, w, pick(is_dry, splat(THRONG_WALL_REACH), w->fastest * WALL_SECONDS), &walls);
    for (int32_t k = 0; k < walls.count; k++)
        goal = pick_vec(is_dry & less(walls.at[k].gap, splat(THRONG_WALL_REACH)),
                        plus(goal, times(walls.at[k].away, splat(SPREADING))), goal);
    if (walls.count) goal = round_corner(w, &walls, goal, is_free);
    goal = times(goal, least(splat(1), w->fastest / length_of(goal)));
    if (!walls.count) return goal;
    lines all;
    limit_by_walls(step, &walls, WALL_SECONDS, &all);
    // Where a wall ends, it and its corner give two lines that are all but one, and the solver may
    // stop anybody who is on both. So they leave the nearest by a hair first.
    floats inwards = least(all.at[0].bound, splat(0)) - dot(all.at[0].normal, goal);
    goal = pick_vec(positive(inwards), plus(goal, times(all.at[0].normal, inwards + 0.005F)), goal);
    goal = emerge(w, &all, goal);
    return stop_at_walls(step, w, &walls, solve(&all, goal, w->fastest));
}

// `step` has the range within which bodies can touch. Returns a bit for each who may have arrived.
KERNEL uint32_t carry_lanes(const throng_step *step, const throng_carriage *flow, uint32_t first,
                            uint32_t count, const run runs[3]) {
    const vec zero = {splat(0), splat(0)};
    walkers w;
    ints body[4], aim[4], self[4], moved[4];
    w.row = clamp_int(lane_numbers(), 0, (int32_t)count - 1) + (int32_t)first;
    load_rows(step->bodies, first, count, w.row, body);
    load_rows(step->aims, first, count, w.row, aim);
    load_rows(step->selves, first, count, w.row, self);
    mask carried = has(aim[3], THRONG_AIM_CARRIED);
    bool has_others = lane_bits(carried) != (1U << LANES) - 1;
    if (!any(carried) && !(flow->push > 0)) return 0;
    load_rows(has_others ? step->moved : step->bodies, first, count, w.row, moved);
    unpack_walkers(step, body, self, &w);
    w.fixed = has(self[1], THRONG_IS_PINNED) | has(aim[3], THRONG_AIM_PLACED);
    w.keeps_right = no_lanes();
    w.claim = pick_int(w.fixed, splat_int(THRONG_CLAIM_PINNED), splat_int(0));

    int32_t low = INT32_MAX, high = INT32_MIN;
    for (uint32_t row = first; row < first + count; row++) {
        low = step->bodies[row].y < low ? step->bodies[row].y : low;
        high = step->bodies[row].y > high ? step->bodies[row].y : high;
    }
    drift current = sample_current(flow, &w);
    vec wanted = ride_current(step, &w, current);
    press felt =
        feel_press(step, &w, wanted, runs, low - step->range, high + step->range, has_others);
    vec goal = give_room(&felt, wanted, w.wish);
    w.fastest = most(w.speed, splat(SHUFFLE));

    // The others have steered already, and are drawn towards the velocity of those who press on
    // them.
    mask swept = without(positive(felt.closeness * flow->push), carried | w.fixed);
    if (any(swept)) {
        vec own = unpack(moved[2], THRONG_SPEED_UNITS);
        vec slip = minus(felt.stream, times(own, felt.closeness));
        float rate = flow->push * step->time_step / (step->time_step + SWEEPING);
        goal = pick_vec(swept, plus(own, times(slip, rate / most(felt.closeness, splat(1)))), goal);
        w.fastest = pick(swept, length_of(goal), w.fastest);
    }
    if (!any(carried | swept)) return 0;
    vec velocity = keep_off_walls(step, &w, goal, current.is_dry & carried,
                                  without(carried, positive(felt.squares)));
    velocity = pick_vec(w.fixed, zero, velocity);
    w.wish = pick_vec(w.fixed, zero, w.wish);
    move(step, &w, velocity, body);
    UNROLLED for (int i = 0; i < 4; i++) moved[i] =
        pick_int(i < 3 ? carried | swept : carried, body[i], moved[i]);
    store_rows(step->moved, first, count, moved);

    // They face down the current, however they are jostled.
    w.facing = minus(times(w.wish, splat(0.6F)), times(velocity, splat(0.5F)));
    self[3] = pick_int(carried, turn(step, &w, velocity, self[3] & THRONG_HEADING_MASK), self[3]);
    store_rows(step->selves, first, count, self);
    return lane_bits(carried & current.is_notable) & ((1U << count) - 1);
}

// As a throng_steer_fn.
KERNEL uint32_t carry(const throng_step *whole, uint32_t band, uint32_t begin, uint32_t end,
                      throng_chore *chores) {
    throng_step step = *whole;
    int32_t reach = 2 * step.flow.largest + (int32_t)(BODY_ROOM * THRONG_LENGTH_UNITS) + 2;
    step.range = reach;
    run runs[3];
    start_runs(&step, band, begin, runs);
    uint32_t listed = 0;
    for (uint32_t first = begin; first < end; first += LANES) {
        uint32_t count = end - first < LANES ? end - first : LANES;
        slide_runs(&step, band, first, first + count - 1, runs);
        uint32_t bits = carry_lanes(&step, &step.flow, first, count, runs);
        for (uint32_t row = first; bits; row++, bits >>= 1) {
            chores[listed] = (throng_chore){row, row};
            listed += bits & 1;
        }
    }
    return listed;
}

#endif
