// The `walk` model. A person veers to pass those whom they would meet, or backs off from somebody
// with a higher claim; picks a course near that which keeps a time gap; and eases towards it. Last,
// each takes at most half of the gap to any neighbour, which keeps bodies solid.
//
// The constants here, in fan.h and in claim.h were fitted together to the measured crowds of
// docs/validation.md. After changing one, run `make validate`.
#ifndef THRONG_KERNELS_WALK_H
#define THRONG_KERNELS_WALK_H

#include "kernels/dodge.h"

#define DOORWAY 1.81F // Metres from a sharp corner at which haste starts. It is full 1 m nearer.
#define COMPANY_RANGE 1.2F // Metres within which a neighbour counts towards a crowd.

#define FORESIGHT 3.97F     // Seconds ahead that a meeting matters.
#define PASSING_ROOM 0.325F // Metres wanted between two bodies that pass.
#define KEEP_RIGHT 0.155F   // Metres by which a meeting dead ahead seems to be on the left.
#define DODGING 0.85F       // The part of a sidestep that is each one's to make,
#define DODGE_LAG 0.4F      // and the least seconds to make it in.
#define MOST_DODGE 0.467F   // Radians, roughly; so are the next two.
#define OPPOSITION 0.935F   // To the right, before a wall of oncoming people,
#define DETOUR 0.82F        // and when held up for long. That is how lanes and roundabouts form.
#define ONCOMING 0.301F     // The opposition at which somebody starts to keep right.
#define HASTY_ONCOMING                                                                             \
    0.5F             // At a door, where those who come from its two sides face each other too.
#define KEEPING 6.0F // Seconds for which they then go on doing so.
#define DETOUR_CLAIM 11.8F // At which that is fullest.
#define DETOUR_FADE 0.202F // How it falls with each metre a second of progress,
#define DETOUR_DOOR 0.386F // and with haste.

// Metres within which a neighbour is too close, and metres a second at which one eases off.
#define CALM_SPACE 0.391F
#define HASTY_SPACE 0.153F
#define CALM_SPACING 0.374F
#define HASTY_SPACING 0.686F
#define BACK_SPACING 0.286F // From those behind.
#define WALL_SPACE 0.192F
#define WALL_SPACING 0.278F

#define SQUEEZE 0.035F // Metres by which bodies give when pressed together.
#define TOO_CLOSE 0.04F
#define EASING_OFF 0.01F // Metres a second at which those who are closer than that must part.
#define HEAPED 0.047F    // Any deeper, they were put there, and part without regard to others.
#define PARTING 0.15F    // Metres a second, for those who overlap by more than the squeeze,
#define STIFFNESS 4.0F   // and for each metre of any overlap.
#define SHUFFLE 0.6F     // Metres a second at which even the slowest can give way.
#define FIDGET                                                                                     \
    0.15F // The patient stand still rather than move slower than this, or start for under twice it.
#define ROOM_TO_MOVE                                                                               \
    0.161F            // Metres a second. Whoever could go this fast, and cannot move, is wedged.
#define AT_WALL 0.05F // Metres.
#define WALL_SECONDS 0.2F

// Seconds in which most of a change of velocity is made.
#define SPEEDING_UP 0.3F
#define SLOWING 0.246F
#define STEERING 0.325F

// The claim, for each metre to go, at which somebody asks whether their goal is taken.
#define SETTLING 1.0F
#define GIVING_UP 15.0F // And at which one who is going back to their spot stays put instead.

// The slow states: haste near doorways, and company, which spreads a crowd round a corner.
KERNEL void glance(const throng_step *step, walkers *w, surroundings *around) {
    w->haste = rounded(clamp(DOORWAY - nearest_jamb(step, w, DOORWAY), 0, 1) * THRONG_MOST_HASTE);
    w->haste = pick_int(w->patient & w->going, splat_int(0), w->haste);
    floats company = splat(0);
    for (int32_t k = 0; k < around->count; k++) {
        int32_t at = recall(around, k);
        company += only(less(around->senses[at].gap, splat(COMPANY_RANGE)), splat(1.5F));
    }
    w->company += clamp_int(rounded(company) - w->company, -1, 2);
    w->company = clamp_int(w->company, 0, THRONG_MOST_COMPANY);
}

// How far to the left of their wish they go so as to pass people, if everybody keeps going.
KERNEL floats anticipate(const throng_step *step, walkers *w, surroundings *around,
                         const contest *c) {
    vec intended = times(w->wish, w->urge);
    floats aside = splat(0), opposition = splat(0);
    for (int32_t k = 0; k < around->count; k++) {
        int32_t at = recall(around, k);
        const other *o = &around->others[at];
        floats agreement = around->senses[at].agreement;
        vec closing = minus(intended, o->velocity);
        floats slowness = 1.0F / root(dot(closing, closing) + 0.01F);
        vec heading = times(closing, slowness);
        floats before = dot(o->offset, heading);
        floats seconds = most(before - o->reach, splat(0)) * slowness;
        floats miss = cross(heading, o->offset) + KEEP_RIGHT * (0.5F - 0.5F * agreement);
        floats worry = most(o->reach + PASSING_ROOM - magnitude(miss), splat(0)) *
                       most(1.0F - seconds * (1 / FORESIGHT), splat(0));
        worry = only(o->there & positive(before) & less(before, w->left + 0.5F * o->reach), worry);
        // Those who go the same way are left to the fan.
        floats dodge = worry * (1.0F - most(agreement, splat(0))) / (seconds + DODGE_LAG);
        aside += dot(heading, w->wish) * pick(negative(miss), dodge, -dodge);
        opposition += worry * most(-agreement, only(is_pinned(o->state), splat(1)));
    }
    w->keeps_right =
        less(by_haste(w, ONCOMING, HASTY_ONCOMING), opposition) | c->told |
        without(w->keeps_right & positive(c->own), by_chance(w, splat(step->time_step / KEEPING)));
    w->keeps_right = without(w->keeps_right, w->patient);
    floats detour = DETOUR * least(only(w->keeps_right, c->own) * (1 / DETOUR_CLAIM), splat(1)) *
                        clamp(1.0F - DETOUR_FADE * dot(w->velocity, w->wish), 0, 1) +
                    OPPOSITION * clamp(opposition - 0.4F, 0, 1);
    detour = only(without(less_int(w->claim, splat_int(MOST_CLAIM + 1)), w->patient), detour);
    return clamp(aside * DODGING / most(w->urge, splat(0.5F)), -MOST_DODGE, MOST_DODGE) -
           detour * by_haste(w, 1, 1 - DETOUR_DOOR);
}

// The velocity with which they keep their distance.
KERNEL vec keep_apart(const walkers *w, surroundings *around, const near_walls *walls) {
    floats nearness = 1.0F / by_haste(w, CALM_SPACE, HASTY_SPACE);
    floats spacing = by_haste(w, CALM_SPACING, HASTY_SPACING);
    vec apart = {splat(0), splat(0)};
    for (int32_t k = 0; k < around->count; k++) {
        int32_t at = recall(around, k);
        const sensed *s = &around->senses[at];
        floats close = clamp(1.0F - s->gap * nearness, 0, 1);
        apart =
            minus(apart, times(s->towards,
                               close * close * pick(s->goes_first, spacing, splat(BACK_SPACING))));
    }
    for (int32_t k = 0; k < walls->count; k++) {
        floats close = clamp(1.0F - walls->at[k].gap * (1 / WALL_SPACE), 0, 1);
        apart = plus(apart, times(walls->at[k].away, WALL_SPACING * close * close));
    }
    return apart;
}

// Adds a line for each neighbour, and returns the velocity with which they leave those whom they
// overlap. The lines allow standing still, unless they are too close.
KERNEL vec stay_solid(const throng_step *step, const walkers *w, surroundings *around, lines *all,
                      mask *overlapping) {
    vec parting = {splat(0), splat(0)};
    *overlapping = no_lanes();
    mask heaped = less(around->least_gap, splat(-HEAPED));
    for (int32_t k = 0; k < around->count; k++) {
        int32_t at = recall(around, k);
        const sensed *s = &around->senses[at];
        floats bound = least((s->gap + SQUEEZE) * (-0.5F / step->time_step),
                             only(less(s->gap, splat(-TOO_CLOSE)), splat(EASING_OFF)));
        bound = pick(heaped, splat(NO_BOUND), most(bound, splat(NO_BOUND)));
        all->at[all->count++] = (line){times(s->towards, splat(-1)), bound};
        mask deep = less(s->gap, splat(-TOO_CLOSE)),
             inside = deep | (negative(s->gap) & w->patient);
        if (!any(inside)) continue;
        *overlapping |= deep;
        parting =
            minus(parting,
                  times(s->towards, only(inside, only(deep, splat(PARTING)) - STIFFNESS * s->gap)));
    }
    *overlapping |= without(w->patient, is_still(parting));
    return pick_vec(*overlapping, parting, (vec){splat(0), splat(0)});
}

// Somebody in a wall leaves it only as fast as others let them, so the walls' lines are relaxed to
// allow standing still, and what they asked for is added to the goal.
KERNEL vec emerge(walkers *w, lines *all, vec goal) {
    for (int32_t k = 0; k < all->walls; k++) {
        line *l = &all->at[k];
        mask in_wall = positive(l->bound);
        if (!any(in_wall)) continue;
        goal = plus(goal, times(l->normal, only(in_wall, most(shortfall(*l, goal), splat(0)))));
        w->fastest = most(w->fastest, l->bound);
        goal = pick_vec(in_wall, times(goal, least(splat(1), w->fastest / length_of(goal))), goal);
        l->bound = least(l->bound, splat(0));
    }
    return goal;
}

KERNEL vec ease(const throng_step *step, vec velocity, vec wanted) {
    float dt = step->time_step, steering = dt / (dt + STEERING);
    vec change = minus(wanted, velocity),
        facing = times(velocity, 1.0F / (length_of(velocity) + 0.05F));
    floats forward = dot(change, facing);
    floats easing =
        pick(negative(forward), splat(dt / (dt + SLOWING)), splat(dt / (dt + SPEEDING_UP)));
    return plus(velocity,
                plus(times(change, splat(steering)), times(facing, forward * (easing - steering))));
}

// Somebody who cannot get to where they would stand names whoever is in the way, as a chore.
KERNEL ints find_blocker(const walkers *w, const contest *c, const neighbours *near,
                         const surroundings *around, const ints aim[4], vec velocity) {
    if (!near->count) return w->row;
    mask stalled = is_stalled(w, velocity), onward = has(aim[3], THRONG_AIM_ONWARD);
    mask crowded_out = stalled & has(aim[3], THRONG_AIM_POINT) & less(w->left * SETTLING, c->own);
    mask displaced = less(around->least_gap, splat(-TOO_CLOSE)) |
                     without(stalled & less(splat(GIVING_UP), c->own), w->insists);
    return pick_int(onward, pick_int(crowded_out, c->stander, w->row),
                    pick_int(without(displaced, w->driven), near->rows[0], w->row));
}

// Whether somebody with nowhere to go has been backed into a doorway that they do not fit.
KERNEL mask is_cornered(const throng_step *step, const walkers *w, const contest *c,
                        const near_walls *walls, const ints aim[4], vec velocity) {
    if (!walls->count) return no_lanes();
    mask stuck = c->yielding & is_still(velocity) & less(walls->at[0].gap, splat(0.02F));
    return without(stuck & less_int(splat_int(0), w->haste), has(aim[3], THRONG_AIM_ONWARD)) &
           by_chance(w, splat(step->time_step));
}

// Somebody whom a pinned person holds up feels their way round: as they are already moving, or
// else on the side away from any wall, or else on each side in turn.
KERNEL vec skirt_post(const walkers *w, const contest *c, const near_walls *walls, vec direction) {
    mask skirting = c->at_post & positive(c->own);
    if (!any(skirting)) return direction;
    floats left = pick(has(w->claim, 32), splat(1), splat(-1));
    if (walls->count)
        left = pick(less(walls->at[0].gap, splat(WALL_SIGHT)) & negative(left),
                    cross(w->wish, walls->at[0].away), left);
    floats moving = cross(c->post, w->velocity);
    left = pick(less(splat(FIDGET), magnitude(moving)), moving, left);
    return pick_vec(skirting, times(left_of(c->post), pick(negative(left), splat(-1), splat(1))),
                    direction);
}

// A way is a thin line, which may pass a corner closer than the body can.
KERNEL void clear_corner(walkers *w, const near_walls *walls) {
    if (!walls->count) return;
    vec towards = times(walls->corner.away, splat(-1));
    floats distance = most(walls->corner.gap + w->radius, splat(1e-3F)),
           miss = cross(towards, w->wish);
    floats needed = least(w->radius / distance, splat(1));
    mask grazes = less(walls->corner.gap, splat(WALL_SIGHT)) & less(magnitude(miss), needed) &
                  less(distance, w->far);
    vec tangent = plus(times(towards, root(1.0F - needed * needed)),
                       times(left_of(towards), pick(negative(miss), -needed, needed)));
    w->wish = pick_vec(without(grazes, w->driven), tangent, w->wish);
}

// Nobody veers into a wall that they already touch, or they could never slide off a door's jamb.
KERNEL vec spare_wall(const walkers *w, const near_walls *walls, vec veering) {
    if (!walls->count) return veering;
    wall_contact wall = walls->at[0];
    mask into = less(dot(veering, wall.away), least(dot(w->wish, wall.away), splat(0)));
    return pick_vec(into & less(wall.gap, splat(AT_WALL)), w->wish, veering);
}

// Those who wait at a barrier do not walk right up to it.
KERNEL floats stop_short(const walkers *w, const near_walls *walls, course wanted, mask yielding) {
    for (int32_t k = 0; k < walls->count; k++) {
        mask facing = without(w->patient, yielding) &
                      less(dot(walls->at[k].away, wanted.direction), splat(-0.7F));
        wanted.speed = pick(facing & less(walls->at[k].gap, splat(WALL_SIGHT)),
                            least(wanted.speed, most(walls->at[k].gap, splat(0))), wanted.speed);
    }
    return wanted.speed;
}

KERNEL vec walk(const throng_step *step, walkers *w, const ints aim[4], const neighbours *near) {
    float wall_seconds = step->time_step > WALL_SECONDS ? step->time_step : WALL_SECONDS;
    const vec zero = {splat(0), splat(0)};
    w->fastest = most(most(w->speed, splat(SHUFFLE)), length_of(w->velocity));
    near_walls walls;
    lines all;
    surroundings around;
    contest c;
    find_walls(step, w, most(w->fastest * wall_seconds, splat(WALL_SIGHT)), &walls);
    limit_by_walls(step, &walls, wall_seconds, &all);
    clear_corner(w, &walls);
    sense(step, w, near, &around);
    if (step->glancing) glance(step, w, &around);
    hold_contest(step, w, near, &around, &c);

    vec veering = plus(w->wish, times(left_of(w->wish), anticipate(step, w, &around, &c)));
    veering = skirt_post(w, &c, &walls, spare_wall(w, &walls, veering));
    floats backing = SHUFFLE * least(1.5F * length_of(c.retreat), splat(1));
    course wanted = {unit(pick_vec(c.yielding, c.retreat, veering)),
                     pick(c.yielding, backing, only(without(w->going, c.lingering), w->urge))};
    wanted.speed = stop_short(w, &walls, wanted, c.yielding);
    course best = look_along_fan(w, &around, &walls, wanted);

    mask overlapping, active = w->going | c.yielding;
    vec goal = plus(times(best.direction, best.speed), keep_apart(w, &around, &walls));
    mask content =
        w->patient &
        less(dot(goal, w->wish),
             least(pick(is_still(w->velocity), splat(2 * FIDGET), splat(FIDGET)), 0.5F * w->urge));
    // Pressing on while already squeezed would let rounding drive two bodies further together.
    content |= less(around.least_gap, splat(-TOO_CLOSE));
    content = without(content, c.yielding);
    goal = pick_vec(without(active, content), goal, zero);
    goal = plus(goal, stay_solid(step, w, &around, &all, &overlapping));
    goal = times(goal, least(splat(1), most(wanted.speed, splat(SHUFFLE / 2)) / length_of(goal)));
    goal = ease(step, w->velocity, pick_vec(w->driven, times(w->wish, w->urge), goal));
    mask resting =
        without(less(dot(goal, goal), splat(1e-4F)), without(active, content) | overlapping);
    goal = emerge(w, &all, pick_vec(resting, zero, goal));
    dodge_the_placed(step, w, &around, &all, &goal);
    vec velocity = stop_at_walls(step, w, &walls, solve(&all, goal, w->fastest));

    w->blocker = find_blocker(w, &c, near, &around, aim, velocity);
    w->blocker = pick_int(is_cornered(step, w, &c, &walls, aim, velocity),
                          splat_int(THRONG_CORNERED), w->blocker);
    w->claim = next_claim(step, w, &c, velocity, less(splat(ROOM_TO_MOVE), best.speed));
    // Those who back off keep facing the way that they mean to go.
    w->facing = pick_vec(
        c.yielding, minus(times(w->wish, splat(0.4F)), times(velocity, splat(0.8F))), w->facing);
    w->wish = pick_vec(c.yielding, unit(plus(wanted.direction, best.direction)), w->wish);
    return velocity;
}

#endif
