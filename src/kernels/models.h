// The frame round `elastic`, `social-force`, `boids` and `vision`. Each gives the velocity that it
// would like, and walls and solid bodies then have their say as they do under `walk`.
#ifndef THRONG_KERNELS_MODELS_H
#define THRONG_KERNELS_MODELS_H

#include "kernels/boids.h"
#include "kernels/elastic.h"
#include "kernels/lookout.h"
#include "kernels/social.h"
#include "kernels/vision.h"

#define QUEUING 0.3F    // Metres from the body ahead at which the patient stop.
#define CLOSING_UP 1.0F // Seconds in which they would get there.
#define STUBBORN 11.0F  // The claim, some 3 s of being held up, to which others yield at a door.
#define DRIFTING                                                                                   \
    0.05F // Metres a second below which somebody who is where they belong stands still.

// Stops the patient behind whoever is ahead, and notes who meets somebody head on. Returns the row
// of the nearest person who stands in their way, or else their own.
KERNEL ints mind_those_ahead(walkers *w, const neighbours *near, surroundings *around) {
    ints stander = w->row;
    w->keeps_right = no_lanes();
    for (int32_t k = 0; k < around->count; k++) {
        int32_t at = recall(around, k);
        const sensed *s = &around->senses[at];
        mask ahead =
            less(s->gap, splat(ESCORT_RANGE)) & less(splat(0.5F), dot(s->towards, w->wish));
        floats room = (s->gap - QUEUING) * (1 / CLOSING_UP);
        w->urge = pick(ahead & w->patient, least(w->urge, only(less(splat(FIDGET), room), room)),
                       w->urge);
        w->keeps_right |= ahead & less(s->agreement, splat(-0.5F));
        mask stands = without(ahead, is(around->others[at].state, THRONG_WALKING));
        stander = pick_int(stands & same(stander, w->row), near->rows[k], stander);
    }
    return stander;
}

// None of the papers' models can undo a deadlock, so people take turns as under `walk`. They start
// later, and later still in the open, so that meetings and lanes are left to the model. Returns
// what is added to the velocity that they want.
KERNEL vec take_turns(const throng_step *step, walkers *w, const neighbours *near,
                      surroundings *around, contest *c) {
    hold_contest(step, w, near, around, c);
    // Somebody slow, as at the top of a stair, is held further off than `walk` looks.
    c->opposed |= w->keeps_right & less(w->speed, splat(BRISK));
    // Priority is above DEADLOCK, and an odd claim is borrowed from one that was due.
    mask due = less(splat(DEADLOCK), c->pusher) | has(rounded(c->pusher), 1) | w->patient;
    if (any(without(c->yielding, due)))
        due |= less(splat(STUBBORN), c->pusher) &
               less(nearest_jamb(step, w, 2 * DOORWAY), splat(DOORWAY));
    c->yielding &= due;
    vec nudge = pick_vec(c->yielding, times(unit(c->retreat), splat(SHUFFLE)), jostle(w, around));
    w->urge = pick(without(c->yielding | c->lingering, w->driven), splat(0), w->urge);
    return nudge;
}

// As find_blocker, but by chance: those who jostle or are repelled may never raise a claim.
KERNEL ints name_blocker(const throng_step *step, const walkers *w, const ints aim[4], ints stander,
                         vec velocity) {
    mask asks = is_stalled(w, velocity) & by_chance(w, step->time_step / (0.5F + 0.3F * w->far));
    mask may = has(aim[3], THRONG_AIM_POINT) |
               without(same(aim[3] & THRONG_AIM_ONWARD, splat_int(0)), w->driven | w->insists);
    return pick_int(asks & may, stander, w->row);
}

// Easing towards nothing would never get there. Whoever is slow but gathering speed is left to.
KERNEL mask comes_to_rest(const throng_step *step, const walkers *w, const surroundings *around,
                          vec goal) {
    vec soon = plus(goal, times(minus(goal, w->velocity), splat(ALERT / step->time_step)));
    return without(less(most(dot(goal, goal), dot(soon, soon)), splat(DRIFTING * DRIFTING)),
                   positive(w->urge) | less(around->least_gap, splat(-TOUCHING)));
}

KERNEL vec keep_solid(const throng_step *step, const walkers *w, surroundings *around, lines *all,
                      vec goal) {
    mask overlapping;
    vec parting = stay_solid(step, w, around, all, &overlapping);
    return pick_vec(overlapping, plus(goal, no_faster(parting, splat(SHUFFLE))), goal);
}

// Returns their mean velocity over the step. `*after` gets that at its end.
KERNEL vec by_model(const throng_step *step, walkers *w, const ints aim[4], ints heading,
                    const neighbours *near, vec *after) {
    const int32_t model = step->model;
    const bool bounces = model == THRONG_ELASTIC;
    float seconds = bounces || step->time_step > WALL_SECONDS ? step->time_step : WALL_SECONDS;
    mask roams = model == THRONG_BOIDS ? start_roaming(w, aim, heading) : no_lanes();
    w->fastest = least(most(most(w->speed * HURRYING, splat(SHUFFLE)), length_of(w->velocity)),
                       splat(step->tuning.top_speed));
    if (bounces) w->fastest = splat(step->tuning.top_speed);
    near_walls walls;
    surroundings around;
    find_walls(step, w, most(w->fastest * seconds, splat(SHYING)), &walls);
    clear_corner(w, &walls);
    sense(step, w, near, &around);
    ints stander = mind_those_ahead(w, near, &around);
    contest c;
    vec nudge = take_turns(step, w, near, &around, &c);

    bump b = {w->velocity, no_lanes(), no_lanes()};
    vec goal = w->wish;
    if (bounces || model == THRONG_VISION) goal = clearest_way(step, w, &around, !bounces);
    if (bounces) goal = elastic(step, w, &around, &walls, goal, nudge, &b);
    else if (model == THRONG_VISION) goal = vision(step, w, &around, &walls, goal, nudge);
    else if (model == THRONG_BOIDS) goal = boids(step, w, near, &around, &walls, roams, nudge);
    else goal = social_force(step, w, &around, &walls, nudge);
    mask rests = without(comes_to_rest(step, w, &around, goal), b.bounces);
    goal = pick_vec(rests, (vec){splat(0), splat(0)}, goal);
    b.after = pick_vec(rests, goal, b.after);

    lines all;
    limit_by_walls(step, &walls, seconds, &all);
    if (model == THRONG_SOCIAL_FORCE) limit_giving(step, w, &around, &all);
    else goal = keep_solid(step, w, &around, &all, goal);
    goal = emerge(w, &all, no_faster(goal, w->fastest));
    b.crushed |= dodge_the_placed(step, w, &around, &all, &goal);
    vec velocity = *after = stop_at_walls(step, w, &walls, solve(&all, goal, w->fastest));
    if (bounces) *after = no_faster(after_stride(step, &walls, &b, velocity), w->fastest);

    // A chore that names anybody else moves their spot to where they are.
    w->blocker = pick_int(roams, pick_int(less(splat(LEASH), w->far), w->row + 1, w->row),
                          name_blocker(step, w, aim, stander, velocity));
    w->claim = next_claim(step, w, &c, velocity, w->going);
    // Those who are pushed back keep facing the way that they mean to go.
    w->facing = minus(w->facing, times(w->wish, least(dot(velocity, w->wish), splat(0))));
    w->wish = pick_vec(c.yielding, unit(c.retreat), w->wish);
    return velocity;
}

#endif
