// Who gives way.
//
// A claim is a number that others can see. It rises by chance while somebody is held up by a person
// who is not simply ahead of them in a queue, and falls once they are free. Whoever stands in the
// way of a higher claim backs off. While they do, they show a claim below it and wish to go where
// they are backing, so that those behind them back off too. Such a borrowed claim is odd. Followers
// copy the claim of whoever leads them, so a whole file gets through on one turn.
//
// The higher a claim, the more people it moves, and the more at random. One that reaches the top
// starts again from nothing, so nobody presses for ever into a dead end.
#ifndef THRONG_KERNELS_CLAIM_H
#define THRONG_KERNELS_CLAIM_H

#include "kernels/sense.h"

#define MOST_CLAIM 56
#define DEADLOCK 36.0F    // The claim above which a whole crowd backs off.
#define MOST_COPIED 30.0F // Or a queue would keep a high claim alive for as long as it lasts.
#define CHAIN 10          // Below it, how much lower each borrowed claim is than the one before.

// How often a claim changes, in a second.
#define IMPATIENCE 2.56F // It rises when they are opposed or wedged,
#define JAMMED 0.3F      // and when they only get nowhere.
#define WEARYING 0.119F  // Both slow by this part for each unit of the claim.
#define FORGETTING 3.24F
#define POLITENESS 0.415F // Seconds for which somebody waits after giving way.

#define STALLED 0.306F // The part of their speed below which somebody is held up.
#define STILL 0.021F   // Metres a second; so are the next two.
#define NOWHERE 0.01F
#define ESCORTED 0.282F // Somebody who backs off this fast holds nobody up.

// Agreements between two wishes.
#define OPPOSED (-0.95F) // Below this, two are head on.
#define WIDENING 1.5F    // The highest claim adds this to that.
#define ASKED (-0.138F)  // Below this, one who is stuck makes room for one who is backing off.
#define FOLLOWING 0.727F // Above this, they go the same way.
#define BEHIND 0.6F      // The cosine within which somebody is simply behind another.

// Metres between two bodies.
#define YIELD_RANGE 0.226F  // Within which somebody starts to give way,
#define STANDOFF 0.318F     // or does so if either has stopped,
#define ESCORT_RANGE 0.759F // and keeps doing so.
#define TOUCHING 0.01F

#define YIELD_BACK 2.04F // How much they go back, for each part that they go aside.
#define STEP_BACK 0.3F   // The same for those who have nowhere to go, while that lets the other by.
#define YIELD_RIGHT 0.023F // Metres by which they prefer their own right.

typedef struct contest {
    floats own;            // Their claim, less any that is borrowed.
    floats threshold;      // That another's must pass.
    floats pusher, leader; // The highest claims of those whom they yield to, and follow.
    vec retreat;
    vec post;     // Towards a pinned person just ahead, where `at_post`.
    ints stander; // The row of a standing person just ahead; else their own.
    mask yielding, lingering, opposed, escorting, at_post;
    mask told; // By their leader's example, to keep right.
} contest;

KERNEL mask is_still(vec velocity) { return less(dot(velocity, velocity), splat(STILL * STILL)); }
KERNEL mask is_borrowed(ints state) { return has(state, 1 << THRONG_CLAIM_SHIFT); }

KERNEL mask by_chance(const walkers *w, floats odds) {
    return less(to_floats(w->dice), odds * 65536.0F);
}

KERNEL floats opposed_below(floats claim) {
    return OPPOSED + claim * claim * (WIDENING / (MOST_CLAIM * MOST_CLAIM));
}

KERNEL void give_way(const walkers *w, const other *o, const sensed *s, contest *c) {
    floats claim = to_floats(claim_of(o->state));
    mask outranks = without(less(c->threshold, claim), is_pinned(o->state));
    // A jam can only loosen from behind, so those in it make room for anybody who is backing off.
    mask asks = is_borrowed(o->state) & less(splat(1), claim) & is_still(w->velocity);
    if (!any(outranks | asks)) return;

    mask urgent = less(splat(MOST_CLAIM), claim), stuck = is_still(o->velocity);
    floats range = pick(w->patient | stuck, splat(STANDOFF), splat(YIELD_RANGE));
    range = pick(is_borrowed(w->state) | urgent, splat(ESCORT_RANGE), range);
    floats nearing = -dot(s->wish, s->towards), side = -cross(s->wish, o->offset);
    floats opposed =
        pick(asks, splat(ASKED),
             opposed_below(only(less(dot(o->velocity, s->wish), splat(NOWHERE)), claim)));
    mask at_odds = less(s->agreement, opposed) | urgent | without(o->there, w->going) | w->patient;
    mask pressed = (outranks | asks) & at_odds & less(s->gap, range) & less(splat(0.2F), nearing) &
                   less(magnitude(side), o->reach + 0.03F);
    floats hand = pick(less(side, splat(-YIELD_RIGHT)), splat(-1), splat(1));
    vec aside =
        plus(times(s->wish,
                   pick(without(is(w->state, THRONG_WAITING) | is(w->state, THRONG_ARRIVED), stuck),
                        splat(STEP_BACK), splat(YIELD_BACK))),
             times(left_of(s->wish), hand));

    // Two may also jam side by side, as in a door. One then tries behind the other, and in front,
    // by turns as the claim rises.
    mask wedged =
        (outranks | asks) & stuck & less(s->gap, splat(TOUCHING)) & less(splat(-0.35F), nearing);
    wedged = without(wedged, less(splat(BEHIND), nearing) & positive(s->agreement) &
                                 less(claim, splat(DEADLOCK)));
    floats front = pick(has(claim_of(o->state), 16) | is_borrowed(o->state), splat(1), splat(-1));
    vec out = pick_vec(pressed, aside, minus(times(s->wish, front), s->towards));
    c->retreat = plus(c->retreat, times(out, only(pressed | wedged, 1.0F - s->gap / range)));
    c->pusher = pick(pressed | wedged, most(c->pusher, claim), c->pusher);
}

KERNEL void look_ahead(const walkers *w, const other *o, const sensed *s, ints row, contest *c) {
    mask in_front = positive(dot(w->wish, o->offset));
    mask post = in_front & is_pinned(o->state) & less(s->gap, splat(ESCORT_RANGE));
    c->post = pick_vec(without(post, c->at_post), s->towards, c->post);
    c->at_post |= post;

    floats claim = to_floats(claim_of(o->state)), receding = dot(o->velocity, w->wish);
    mask ahead = in_front & less(s->gap, splat(ESCORT_RANGE)) &
                 less(magnitude(cross(w->wish, o->offset)), o->reach + 0.05F);
    mask borrowed = is_borrowed(o->state), idle = without(o->there, is(o->state, THRONG_WALKING));
    mask stands = idle | less(dot(s->wish, s->wish), splat(0.1F));
    mask close = ahead & less(s->gap, pick(stands | is_still(w->velocity), splat(STANDOFF),
                                           splat(YIELD_RANGE)));
    mask dawdles = borrowed & less(claim, c->own) & less(receding, splat(ESCORTED));
    mask resists = without(less(s->agreement, opposed_below(c->own)) | stands, borrowed);
    c->opposed |= post | (close & (dawdles | resists)) |
                  (in_front & stands & less(s->gap, splat(2 * TOUCHING)));
    c->escorting |= ahead & borrowed;
    c->stander = pick_int(close & idle & same(c->stander, w->row), row, c->stander);

    mask leads = ahead & s->goes_first & less(splat(FOLLOWING), s->agreement) &
                 less(claim, splat(MOST_CLAIM + 1)) & less(splat(STILL / 2), receding);
    c->told |=
        leads & has(o->state, THRONG_KEEPS_RIGHT) & less(most(c->own - 1.0F, splat(0)), claim);
    c->leader = pick(without(leads, borrowed), most(c->leader, claim), c->leader);
}

KERNEL void hold_contest(const throng_step *step, const walkers *w, const neighbours *near,
                         surroundings *around, contest *c) {
    c->own = pick(is_borrowed(w->state), splat(0), to_floats(w->claim));
    c->threshold = pick(w->going, most(c->own, splat(1)), splat(2));
    c->threshold = pick(w->insists, splat(THRONG_CLAIM_PRIORITY), c->threshold);
    c->retreat = c->post = (vec){splat(0), splat(0)};
    c->pusher = c->leader = splat(0);
    c->opposed = c->escorting = c->told = c->at_post = no_lanes();
    c->stander = w->row;
    for (int32_t k = 0; k < around->count; k++) {
        int32_t at = recall(around, k);
        if (!any(less(around->senses[at].gap, splat(ESCORT_RANGE)))) continue;
        give_way(w, &around->others[at], &around->senses[at], c);
        look_ahead(w, &around->others[at], &around->senses[at], near->rows[k], c);
    }
    mask desperate = less(splat(DEADLOCK), c->pusher) & less(c->pusher, splat(MOST_CLAIM + 1));
    c->retreat = plus(c->retreat, times(scatter_of(w->whim),
                                        only(desperate, length_of(c->retreat) * (1 / 127.5F))));
    c->yielding = without(positive(c->pusher), w->driven | w->fixed);
    c->lingering = without(is_borrowed(w->state),
                           c->yielding | by_chance(w, splat(step->time_step / POLITENESS)));
}

KERNEL mask is_stalled(const walkers *w, vec velocity) {
    return w->going & less(dot(velocity, w->wish), STALLED * least(w->urge, splat(1.3F)));
}

// `free` is whether they saw room to move, whatever `velocity` they ended with.
KERNEL ints next_claim(const throng_step *step, const walkers *w, const contest *c, vec velocity,
                       mask free) {
    mask hard = (is_stalled(w, velocity) & c->opposed) | (w->going & free & is_still(velocity));
    mask jammed = w->going & less(dot(velocity, w->wish), least(splat(NOWHERE), 0.5F * w->urge));
    mask pressing = without(hard | jammed, w->patient);
    floats rate = pick(hard, splat(IMPATIENCE), splat(JAMMED)) / (1.0F + c->own * WEARYING);
    mask rises = pressing & by_chance(w, step->time_step * rate);
    floats forgetting = FORGETTING * clamp(dot(velocity, w->wish) * (1 / STILL), 0, 1);
    forgetting = pick(without(w->going, w->patient), forgetting, splat(FORGETTING));
    mask falls = without(by_chance(w, step->time_step * forgetting),
                         pressing | without(c->escorting & w->going, w->patient));
    floats own = c->own + only(rises, splat(2)) - only(falls, splat(2));
    own = most(own, only(without(w->going, w->patient), least(c->leader, splat(MOST_COPIED))));
    own = only(less(own, splat(MOST_CLAIM + 1)), own);

    ints pusher = rounded(least(c->pusher, splat(MOST_CLAIM)));
    ints drop = pick_int(less(c->pusher, splat(DEADLOCK)), splat_int(CHAIN), splat_int(2));
    ints borrowed = clamp_int(pusher - pick_int(has(pusher, 1), drop, splat_int(1)), 1, MOST_CLAIM);
    ints claim =
        pick_int(c->yielding, borrowed, pick_int(c->lingering, splat_int(1), rounded(own)));
    claim = pick_int(has(w->tag, THRONG_HAS_PRIORITY) | w->insists,
                     splat_int(THRONG_CLAIM_PRIORITY), claim);
    return pick_int(has(w->tag, THRONG_IS_PINNED), splat_int(THRONG_CLAIM_PINNED), claim);
}

#endif
