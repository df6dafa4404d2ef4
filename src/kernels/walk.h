// The `walk` model. A person picks a direction, by stepping aside from whomever they would meet;
// then a speed, which keeps a time gap to whoever is in the way; and eases towards that velocity.
// Last, each takes at most half of the gap to any neighbour, which keeps bodies solid.
#ifndef THRONG_KERNELS_WALK_H
#define THRONG_KERNELS_WALK_H

#include "kernels/neighbours.h"
#include "kernels/walls.h"

#define FORESIGHT 3.0F      // Seconds ahead that a meeting matters.
#define PASSING_ROOM 0.15F  // Metres wanted between two bodies that pass.
#define KEEP_RIGHT 0.04F    // Metres by which a meeting dead ahead seems to be on the left.
#define PERSONAL_SPACE 0.3F // Metres within which a neighbour is too close.
#define WALL_SPACE 0.15F
#define TIME_GAP 0.5F
#define EASING 0.3F // Seconds in which most of a change of velocity is made.
#define WALL_SECONDS 0.2F
#define SHUFFLE 0.6F // Metres a second at which even the slowest can step aside or part.

KERNEL vec wish_of(ints state) {
    ints x = ((state >> THRONG_WISH_SHIFT & 15) ^ 8) - 8, y = state >> (THRONG_WISH_SHIFT + 4);
    return (vec){to_floats(x) * (1 / 7.0F), to_floats(y) * (1 / 7.0F)};
}

// The velocity to add so as to pass `o` with room to spare, if both keep going.
KERNEL vec sidestep(const walkers *w, other o) {
    vec closing = minus(times(w->wish, w->urge), o.velocity);
    floats slowness = 1.0F / root(dot(closing, closing) + 0.01F);
    vec course = times(closing, slowness);
    floats seconds = dot(o.offset, course) * slowness, miss = cross(course, o.offset) + KEEP_RIGHT;
    floats lacking = most(o.reach + PASSING_ROOM - magnitude(miss), splat(0));
    floats concern = most(1.0F - seconds * (1 / FORESIGHT), splat(0));
    floats speed =
        only(o.there & positive(seconds), lacking * concern / (most(seconds, splat(0)) + 0.4F));
    return times(left_of(course), pick(negative(miss), speed, -speed));
}

// Where two are each in the other's way, the one who has the other more squarely ahead waits.
KERNEL mask goes_first(const walkers *w, other o) {
    floats mine = dot(wish_of(w->state), o.offset), theirs = -dot(wish_of(o.state), o.offset);
    return less(mine, theirs);
}

KERNEL vec walk(const throng_step *step, walkers *w, const neighbours *near) {
    float dt = step->time_step, wall_seconds = dt > WALL_SECONDS ? dt : WALL_SECONDS;
    w->fastest = most(w->speed, splat(SHUFFLE));
    near_walls walls;
    lines all;
    find_walls(step, w, most(w->fastest * wall_seconds, splat(WALL_SPACE)), &walls);
    limit_by_walls(step, &walls, wall_seconds, &all);

    other others[THRONG_MAX_NEIGHBOURS];
    look_at(step, w, near, others);
    floats gaps[THRONG_MAX_NEIGHBOURS];
    vec aside = {splat(0), splat(0)}, apart = aside;
    mask walking = is(w->state, THRONG_WALKING);
    for (int32_t k = 0; k < near->count; k++) {
        other o = others[k];
        floats distance = length_of(o.offset), gap = gaps[k] = distance - o.reach;
        vec away = times(o.offset, -1.0F / distance);
        floats bound = least(gap * (-0.5F / dt), splat(SHUFFLE));
        all.at[all.count++] = (line){away, pick(o.there, bound, splat(NO_BOUND))};

        aside = plus(aside, sidestep(w, o));
        floats closeness = clamp(1.0F - gap * (1 / PERSONAL_SPACE), 0, 1);
        floats ahead = 0.5F - 0.5F * dot(away, w->wish);
        mask heeded = o.there & (walking | is(o.state, THRONG_WALKING));
        apart =
            plus(apart, times(away, only(heeded, closeness * closeness * (0.2F + 0.5F * ahead))));
    }
    for (int32_t k = 0; k < walls.count; k++) {
        floats closeness = clamp(1.0F - walls.at[k].gap * (1 / WALL_SPACE), 0, 1);
        apart = plus(apart, times(walls.at[k].away, only(walking, 0.4F * closeness * closeness)));
    }

    floats sideways = least(most(cross(w->wish, aside), -0.7F * w->urge), 0.7F * w->urge);
    vec wanted = plus(times(w->wish, w->urge), times(left_of(w->wish), sideways));
    wanted = plus(wanted, times(apart, w->fastest));
    floats asked = length_of(wanted);
    vec direction = times(wanted, 1.0F / asked);
    floats speed = pick(walking, w->urge, least(asked, w->fastest));
    for (int32_t k = 0; k < near->count; k++) {
        other o = others[k];
        mask in_way = o.there & positive(dot(o.offset, direction)) &
                      less(magnitude(cross(direction, o.offset)), o.reach);
        floats allowed = most(gaps[k] * (1 / TIME_GAP), splat(0.15F));
        speed = pick(without(in_way, goes_first(w, o)), least(speed, allowed), speed);
    }

    floats ease = splat(dt / (dt + EASING));
    wanted = plus(w->velocity, times(minus(times(direction, speed), w->velocity), ease));
    w->fastest = most(w->fastest, length_of(w->velocity));
    wanted = pick_vec(without(less(dot(wanted, wanted), splat(1e-5F)), walking),
                      (vec){splat(0), splat(0)}, wanted);
    return stop_at_walls(step, w, &walls, solve(&all, wanted, w->fastest));
}

#endif
