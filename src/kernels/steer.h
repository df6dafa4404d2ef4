// One step for a run of rows: aim, look, steer, move. The one text behind every throng_steer_fn.
#ifndef THRONG_KERNELS_STEER_H
#define THRONG_KERNELS_STEER_H

#include "kernels/models.h"
#include "kernels/orca.h"

// A processor has `walk` and `orca` in one function and the other models in a second, so that these
// cost those nothing. A GPU has a kernel for each of the three.
#if defined(THRONG_ON_DEVICE)
#define is_other_model(step) ((step)->model > THRONG_ORCA)
#elif defined(THRONG_OTHER_MODELS)
#define is_other_model(step) true
#else
#define is_other_model(step) false
#endif

#define BRAKING 0.6F      // Seconds from their goal at which those who will stay begin to slow.
#define AT_HOME 0.1F      // Metres from their spot within which those who have arrived stand still.
#define TIGHTEST 0.2F     // Metres between a body and a corner that it rounds.
#define QUEUE_LENGTH 6.0F // Metres from a service within which people wait patiently.
#define NEAR_HOME 0.35F   // Within which they do not press anybody to get back to it.
#define TURNING 6.0F      // Radians a second, at most.

KERNEL floats swing_of(const ints aim[4]) {
    return to_floats(low_half(aim[3])) * (1 / THRONG_SWING_UNITS);
}

// Towards the end of the way, or along the tangent to a circle round the next corner.
KERNEL void make_wish(const throng_step *step, walkers *w, const ints aim[4]) {
    vec to_aim = offset_to(aim, w->x, w->y);
    floats distance = length_of(to_aim), nearness = 1.0F / distance;
    floats widest = magnitude(swing_of(aim)), tightest = least(widest, w->radius + TIGHTEST);
    floats company = to_floats(w->company) * (1.0F / THRONG_MOST_COMPANY);
    floats swing = tightest + (widest - tightest) * company * company;
    floats sine = least(swing * nearness, splat(1));
    sine = pick(negative(swing_of(aim)), -sine, sine);
    vec straight = times(to_aim, nearness);
    w->wish = minus(times(straight, root(1.0F - sine * sine)), times(left_of(straight), sine));

    floats veer = to_floats(aim[3] >> THRONG_VEER_SHIFT) * (1 / THRONG_VEER_UNITS);
    w->wish = plus(times(w->wish, 1.0F - 0.5F * veer * veer), times(left_of(w->wish), veer));

    float dt = step->time_step;
    mask queuing = has(aim[3], THRONG_AIM_QUEUE), stopping = has(aim[3], THRONG_AIM_STOP);
    floats left = distance - only(queuing, to_floats(aim[2]) * (1 / THRONG_LENGTH_UNITS));
    floats rate = pick(stopping, splat(1 / (dt + BRAKING)), splat(1 / dt));
    w->far = distance;
    w->left = pick(stopping, left, splat(FAR));
    w->urge =
        pick(stopping | has(aim[3], THRONG_AIM_POINT), least(w->speed, left * rate), w->speed);
    w->patient = has(aim[3], THRONG_AIM_PATIENT) | (queuing & less(left, splat(QUEUE_LENGTH)));
    mask moving = without(has(aim[3], THRONG_AIM_ONWARD), queuing) |
                  without(less(splat(AT_HOME), left), has(aim[3], THRONG_AIM_NONE));

    w->driven = has(aim[3], THRONG_AIM_DRIVEN);
    w->insists =
        same(aim[3] & (THRONG_AIM_ONWARD | THRONG_AIM_INSIST), splat_int(THRONG_AIM_INSIST));
    w->patient |=
        same(aim[3] & (THRONG_AIM_ONWARD | THRONG_AIM_DRIVEN | THRONG_AIM_INSIST), splat_int(0)) &
        less(left, splat(NEAR_HOME));
    if (any(w->driven)) {
        vec asked = unpack(aim[2], THRONG_SPEED_UNITS);
        w->speed = pick(w->driven, most(w->speed, length_of(asked)), w->speed);
        w->urge = pick(w->driven, length_of(asked), w->urge);
        w->wish = pick_vec(w->driven, unit(asked), w->wish);
        moving = without(moving, w->driven) | (w->driven & differ(aim[2], splat_int(0)));
    }
    moving = without(moving, w->fixed);
    w->urge = only(moving, w->urge);
    w->going = positive(w->urge);
    w->wish = (vec){only(moving, w->wish.x), only(moving, w->wish.y)};
    w->facing = times(w->wish, 0.4F * least(w->urge, splat(1)));
}

// The body follows the velocity, and the wish when there is little velocity to follow.
KERNEL ints turn(const throng_step *step, const walkers *w, vec velocity, ints packed) {
    packed = pick_int(same(packed, splat_int(0)), splat_int((int32_t)THRONG_HEADING_UNITS), packed);
    vec heading = unpack_heading(packed);
    vec pull = plus(velocity, w->facing);
    floats across = cross(heading, pull), behind = most(-dot(heading, pull), splat(0));
    floats wanted = pick(negative(across), across - behind, across + behind);
    floats strength = most(length_of(pull), splat(0.5F));
    float rate = step->time_step * TURNING / (1 + step->time_step * TURNING);
    vec turned = unit(plus(times(heading, strength), times(left_of(heading), wanted * rate)));
    return pick_int(less(dot(pull, pull), splat(0.01F)), packed,
                    (rounded(turned.x * THRONG_HEADING_UNITS) & 0xfff) |
                        (rounded(turned.y * THRONG_HEADING_UNITS) & 0xfff) << 12);
}

KERNEL mask in_goal_box(const throng_step *step, ints x, ints y, ints pace) {
    ints index = pace >> 16, box[4];
    mask boxed = less_int(splat_int(0), index);
    if (!any(boxed)) return boxed;
    gather_quads(step->boxes, index, box);
    return without(boxed, less_int(x, box[0]) | less_int(y, box[1]) | less_int(box[2], x) |
                              less_int(box[3], y));
}

// Those who may have arrived, have rounded their corner, or are due to check their way.
KERNEL mask needs_attention(const throng_step *step, const ints body[4], const ints aim[4],
                            const ints self[4], mask at_wall) {
    vec from_aim = times(offset_to(aim, body[0], body[1]), splat(-1));
    mask near = has(aim[3], THRONG_AIM_POINT) &
                less(dot(from_aim, from_aim), splat(THRONG_ARRIVAL * THRONG_ARRIVAL + 1e-3F));

    vec onward = unpack(aim[2], THRONG_UNIT_LENGTH);
    floats swing = swing_of(aim), outside = cross(from_aim, onward) * swing;
    mask past = positive(outside) & positive(dot(from_aim, onward));
    mask wide = without(less(swing * swing, outside), has(aim[3], THRONG_AIM_STRICT));

    mask due = no_lanes();
    if (step->review_mask >= 0) {
        ints period =
            pick_int(at_wall, splat_int(step->review_mask >> 3), splat_int(step->review_mask));
        due = same(((self[0] & 0xffff) + (step->tick & 0xffff)) & period, splat_int(0));
    }
    mask under_way = has(aim[3], THRONG_AIM_ONWARD);
    mask woken = has(aim[3], THRONG_AIM_ALARM) & same(aim[2], splat_int(step->tick));
    return (under_way & (near | past | wide | in_goal_box(step, body[0], body[1], self[2]))) |
           (due & differ(aim[3] & (THRONG_AIM_ONWARD | THRONG_AIM_RETRY | THRONG_AIM_INSIST),
                         splat_int(0))) |
           woken | has(self[1], THRONG_NEWS);
}

KERNEL void move(const throng_step *step, const walkers *w, vec velocity, ints body[4]) {
    float units = step->time_step * THRONG_LENGTH_UNITS;
    body[0] = clamp_int(w->x + rounded(velocity.x * units), step->bounds.x0, step->bounds.x1);
    body[1] = clamp_int(w->y + rounded(velocity.y * units), step->bounds.y0, step->bounds.y1);
    body[2] = pack(velocity, THRONG_SPEED_UNITS);
    ints wish = (rounded(w->wish.x * 7.0F) & 15) | rounded(w->wish.y * 7.0F) * 16;
    body[3] = (w->state & (THRONG_RADIUS_MASK | THRONG_STATUS_MASK)) |
              pick_int(w->keeps_right, splat_int(THRONG_KEEPS_RIGHT), splat_int(0)) |
              w->claim << THRONG_CLAIM_SHIFT | wish * (1 << THRONG_WISH_SHIFT);
}

// Those who are placed go where they were told, and show what they were given with it. With no new
// order they are there already, and stand as if pinned.
KERNEL void move_the_placed(const walkers *w, const ints aim[4], ints body[4]) {
    mask placed = has(aim[3], THRONG_AIM_PLACED);
    mask moves = placed & (differ(aim[0], w->x) | differ(aim[1], w->y));
    UNROLLED for (int i = 0; i < 3; i++) body[i] = pick_int(moves, aim[i], body[i]);
    body[3] = pick_int(moves, w->state, pick_int(placed, body[3] & ~THRONG_STATUS_MASK, body[3]));
}

// Lanes past the end of a run of rows repeat its last one, and are not written back.
KERNEL void load_rows(GLOBAL const void *column, uint32_t first, uint32_t count, ints rows,
                      ints out[4]) {
    if (count == LANES) load_quads((GLOBAL const char *)column + 16 * (size_t)first, out);
    else gather_quads(column, rows, out);
}

KERNEL void store_rows(GLOBAL void *column, uint32_t first, uint32_t count, const ints words[4]) {
    GLOBAL void *to = (GLOBAL char *)column + 16 * (size_t)first;
#if LANES == 1
    if (count) store_quads(to, words);
#else
    int32_t part[LANES][4];
    store_quads(count == LANES ? to : part, words);
    if (count < LANES) memcpy(to, part, 16 * (size_t)count);
#endif
}

// Puts back what the lanes that are not `mine` already hold.
KERNEL void keep_other_rows(GLOBAL const void *column, uint32_t first, uint32_t count, ints rows,
                            mask mine, ints words[4]) {
    ints held[4];
    load_rows(column, first, count, rows, held);
    for (int i = 0; i < 4; i++) words[i] = pick_int(mine, words[i], held[i]);
}

KERNEL void store_partners(const throng_step *step, uint32_t first, uint32_t count, ints partners) {
#if LANES == 1
    if (count) step->partners[first] = partners;
#else
    memcpy(step->partners + first, &partners, count * sizeof(int32_t));
#endif
}

// Products stay within 31 bits, since lanes are signed.
KERNEL ints roll_dice(ints serial, int32_t tick) {
    ints bits = ((serial & 0xffff) * 20011 + (serial >> 16 & 0xfff) + tick * 7919) & 0xffff;
    bits = (bits ^ bits >> 8) * 0x2f6b & 0xffff;
    bits = ((bits ^ bits >> 7) * 0x5b2d + tick) & 0xffff;
    return (bits ^ bits >> 9) * 0x6d35 & 0xffff;
}

KERNEL void unpack_walkers(const throng_step *step, const ints body[4], const ints self[4],
                           walkers *w) {
    w->x = body[0];
    w->y = body[1];
    w->velocity = unpack(body[2], THRONG_SPEED_UNITS);
    w->state = body[3];
    w->radius = radius_of(body[3]);
    w->speed = to_floats(self[2] & 0xffff) * (1 / THRONG_SPEED_UNITS);
    w->whim = roll_dice(self[0], step->spell);
}

// The runs of a band's candidates, which are found only once somebody needs them.
typedef struct outlook {
    run runs[3];
    uint32_t band;
    bool started;
} outlook;

KERNEL void look_for_people(const throng_step *step, const walkers *w, uint32_t first,
                            uint32_t count, outlook *view, neighbours *near) {
    if (step->found) {
        load_neighbours(step, w, near);
        return;
    }
    mask heedless = out_of_focus(step, w);
    near->count = 0;
    if (lane_bits(heedless) == (1U << LANES) - 1) return;
    if (!view->started) start_runs(step, view->band, first, view->runs);
    view->started = true;
    slide_runs(step, view->band, first, first + count - 1, view->runs);
    find_neighbours(step, w, view->runs, heedless, near);
}

// Moves `count` people, from row `first`, and returns a bit for each who needs attention.
KERNEL uint32_t steer_lanes(const throng_step *step, uint32_t first, uint32_t count, outlook *view,
                            uint32_t *blockers) {
    walkers w;
    ints body[4], aim[4], self[4];
    w.row = clamp_int(lane_numbers(), 0, (int32_t)count - 1) + (int32_t)first;
    bool pairing = is_other_model(step) && step->model == THRONG_PAIRING;
    mask mine = is_other_model(step) || step->natures
                    ? follows(nature_of(step, w.row), pairing ? THRONG_ELASTIC : step->model)
                    : same(w.row, w.row);
    if (!any(mine)) return 0;
    load_rows(step->bodies, first, count, w.row, body);
    load_rows(step->aims, first, count, w.row, aim);
    if (step->flow.cells && !pairing) mine = without(mine, has(aim[3], THRONG_AIM_CARRIED));
    if (!any(mine)) return 0;
    load_rows(step->selves, first, count, w.row, self);
    unpack_walkers(step, body, self, &w);
    w.at_wall = no_lanes();
    w.tag = self[1];
    w.fixed = differ(w.tag & (THRONG_IS_PINNED | THRONG_ABOARD | THRONG_IMAGE), splat_int(0));
    w.dice = roll_dice(self[0], step->tick & 0xffff);
    w.keeps_right = has(body[3], THRONG_KEEPS_RIGHT);
    w.claim = claim_of(body[3]);
    w.haste = self[3] >> THRONG_HASTE_SHIFT & THRONG_MOST_HASTE;
    w.company = self[3] >> THRONG_COMPANY_SHIFT;
    w.blocker = w.row;
    mask placed = step->has_placed ? has(aim[3], THRONG_AIM_PLACED) : no_lanes();
    w.fixed |= placed;
    make_wish(step, &w, aim);

    mask awake = without(is_awake(w.tag, aim[3]), placed);
    vec velocity = {splat(0), splat(0)}, after = velocity;
    if (any(awake) || pairing) {
        neighbours near;
        look_for_people(step, &w, first, count, view, &near);
        if (pairing) {
            store_partners(step, first, count, first_touched(step, &w, &near));
            return 0;
        }
        if (is_other_model(step))
            velocity = by_model(step, &w, aim, self[3] & THRONG_HEADING_MASK, &near, &after);
        else if (step->model == THRONG_ORCA) velocity = orca(step, &w, &near);
        else velocity = walk(step, &w, aim, &near);
        velocity = pick_vec(w.fixed, (vec){splat(0), splat(0)}, velocity);
    }
    w.keeps_right &= awake;
    w.claim = pick_int(awake, w.claim, splat_int(THRONG_CLAIM_PINNED));
    w.haste = pick_int(awake, w.haste, splat_int(0));
    w.company = pick_int(awake, w.company, splat_int(0));
    w.facing = (vec){only(awake, w.facing.x), only(awake, w.facing.y)};

    w.blocker = pick_int(w.fixed, w.row, w.blocker);
    move(step, &w, velocity, body);
    if (is_other_model(step))
        body[2] = pick_int(w.fixed, splat_int(0), pack(after, THRONG_SPEED_UNITS));
    if (step->has_placed) move_the_placed(&w, aim, body);
    body[3] |= self[1] >> 31 & THRONG_GONE; // Images.
    self[3] = turn(step, &w, velocity, self[3] & THRONG_HEADING_MASK) |
              w.haste << THRONG_HASTE_SHIFT | w.company << THRONG_COMPANY_SHIFT;
    if (lane_bits(mine) != (1U << LANES) - 1) {
        keep_other_rows(step->moved, first, count, w.row, mine, body);
        keep_other_rows(step->selves, first, count, w.row, mine, self);
    }
    store_rows(step->moved, first, count, body);
    store_rows(step->selves, first, count, self);
#if LANES == 1
    blockers[0] = (uint32_t)w.blocker;
#else
    memcpy(blockers, &w.blocker, sizeof w.blocker);
#endif
    return lane_bits(needs_attention(step, body, aim, self, w.at_wall) | differ(w.blocker, w.row)) &
           lane_bits(mine) & ((1U << count) - 1);
}

KERNEL uint32_t steer(const throng_step *step, uint32_t band, uint32_t begin, uint32_t end,
                      throng_chore *chores) {
    outlook view;
    view.band = band;
    view.started = false;
    for (int i = 0; i < 3; i++) view.runs[i] = (run){0, 0};
    uint32_t listed = 0;
    for (uint32_t first = begin; first < end; first += LANES) {
        uint32_t count = end - first < LANES ? end - first : LANES;
        uint32_t blockers[LANES], bits = steer_lanes(step, first, count, &view, blockers);
        for (uint32_t row = first; bits; row++, bits >>= 1) {
            chores[listed] = (throng_chore){row, blockers[row - first]};
            listed += bits & 1;
        }
    }
    return listed;
}

#endif
