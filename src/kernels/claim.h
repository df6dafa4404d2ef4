// Who gives way.
//
// A claim is a number that others can see. It rises by chance while somebody is held up by a person
// who is not simply ahead of them in a queue, and falls once they are free. Whoever stands in the
// way of a higher claim backs off. While they do, they show a claim just below it and wish to go
// where they are backing, so that those behind them back off too. Such a borrowed claim is odd.
// Followers copy the claim of whoever leads them, so a whole file gets through on one turn. A claim
// that reaches the top starts again from nothing, so nobody presses for ever into a dead end.
#ifndef THRONG_KERNELS_CLAIM_H
#define THRONG_KERNELS_CLAIM_H

#include "kernels/sense.h"

#define MOST_CLAIM 56
#define LEADING 0.005F
#define POLITENESS 0.242F
#define CHAIN 12.6F           // How much lower each borrowed claim is than the one before.
#define DEADLOCK 36.4F // From this claim up it is only just lower, so that a whole crowd backs off.
#define ASKED (-0.019F)
#define DEADLOCK_ODDS 0.539F
#define JAMMED 0.56F
#define WHIM 0.919F
#define ESCORTED 0.472F
#define IMPATIENCE 3.62F    // Rises a second at first,
#define WEARYING 0.166F     // and how they slow as the claim grows.
#define FORGETTING 4.67F    // Falls a second.
#define STALLED 0.214F      // The part of their speed below which somebody is held up.
#define OPPOSED (-0.871F)     // The agreement below which two are head on.
#define FOLLOWING 0.719F    // And above which they go the same way.
#define YIELD_RANGE 0.08F  // Metres within which somebody starts to give way,
#define ESCORT_RANGE 0.729F // and keeps doing so.
#define YIELD_BACK 2.19F    // How much they go back, for each part that they go aside.
#define YIELD_RIGHT 0.045F  // Metres by which they prefer their own right.
#define WEDGE_RANGE 0.01F // Metres.
#define STILL 0.04F        // Metres a second.

typedef struct contest {
    floats own; // Their claim, less any that is borrowed.
    floats threshold; // That another's must pass.
    mask yielding, lingering;
    vec retreat;
    floats pusher, leader; // The highest claims of those whom they yield to, and follow.
    mask opposed, escorting;
    mask told; // By example, to keep right.
    ints stander; // The row of a standing person just ahead; else their own.
} contest;

KERNEL mask is_still(vec velocity) { return less(dot(velocity, velocity), splat(STILL * STILL)); }

KERNEL mask by_chance(const walkers *w, floats odds) {
    return less(to_floats(w->dice), odds * 65536.0F);
}

KERNEL void give_way(const walkers *w, const other *o, const sensed *s, contest *c) {
    floats claim = to_floats(claim_of(o->state));
    mask outranks = without(less(c->threshold, claim), is_pinned(o->state));
    // A jam can only loosen from behind, so those in it make room for anybody who is backing off.
    mask asks = has(o->state, 1 << THRONG_CLAIM_SHIFT) & less(splat(1), claim) & is_still(w->velocity);
    if (!any(outranks | asks)) return;
    mask urgent = less(splat(MOST_CLAIM), claim);
    floats range = pick(has(w->claim, 1) | urgent, splat(ESCORT_RANGE), splat(YIELD_RANGE));
    floats nearing = -dot(s->wish, s->towards), side = -cross(s->wish, o->offset);
    mask at_odds = less(s->agreement, pick(asks, splat(ASKED), splat(OPPOSED))) | urgent | without(o->there, w->going) | w->patient;
    at_odds |= less(splat(DEADLOCK), claim) & is_still(o->velocity) & less(s->agreement, splat(DEADLOCK_ODDS));
    mask pressed = at_odds & less(s->gap, range) & less(splat(0.2F), nearing) &
                   less(magnitude(side), o->reach + 0.03F);
    // Two who have jammed each other side by side, as in a door.
    mask wedged = less(s->gap, splat(WEDGE_RANGE)) & positive(nearing) & is_still(o->velocity);
    pressed &= outranks | asks;
    wedged = without(wedged & (outranks | asks), pressed);
    pressed |= wedged;

    floats hand = pick(less(side, splat(-YIELD_RIGHT)), splat(-1), splat(1));
    vec out = plus(times(s->wish, splat(YIELD_BACK)), times(left_of(s->wish), hand));
    // They try behind the other first, and then in front, by turns as the claim rises.
    floats front = pick(has(claim_of(o->state), 16) | has(o->state, 1 << THRONG_CLAIM_SHIFT), splat(1), splat(-1));
    out = pick_vec(wedged, minus(times(s->wish, front), s->towards), out);
    c->retreat = plus(c->retreat, times(out, only(pressed, 1.0F - s->gap / range)));
    c->pusher = pick(pressed, most(c->pusher, claim), c->pusher);
}

KERNEL void look_ahead(const walkers *w, const other *o, const sensed *s, ints row, contest *c) {
    mask ahead = less(s->gap, splat(ESCORT_RANGE)) & positive(dot(w->wish, o->offset)) &
                 less(magnitude(cross(w->wish, o->offset)), o->reach + 0.05F);
    floats claim = to_floats(claim_of(o->state));
    mask borrowed = has(o->state, 1 << THRONG_CLAIM_SHIFT);
    mask close = ahead & less(s->gap, splat(YIELD_RANGE));
    mask stands = less(dot(s->wish, s->wish), splat(0.1F)) | without(o->there, is(o->state, THRONG_WALKING));
    c->opposed |= stands & less(s->gap, splat(0.02F)) & positive(dot(w->wish, o->offset));
    c->opposed |= close & ((borrowed & less(claim, c->own) & less(dot(o->velocity, w->wish), splat(ESCORTED))) |
                           without(less(s->agreement, splat(OPPOSED)) | stands, borrowed));
    c->escorting |= ahead & borrowed;
    mask leads = ahead & s->goes_first & less(splat(FOLLOWING), s->agreement) &
                 less(claim, splat(MOST_CLAIM + 1)) & less(splat(LEADING), dot(o->velocity, w->wish));
    c->told |= leads & has(o->state, THRONG_KEEPS_RIGHT) & less(c->own - 1.0F, claim) & positive(claim);
    c->leader = pick(without(leads, borrowed), most(c->leader, claim), c->leader);
    c->stander = pick_int(without(close & same(c->stander, w->row), is(o->state, THRONG_WALKING)),
                          row, c->stander);
}

KERNEL void hold_contest(const throng_step *step, const walkers *w, const neighbours *near, const surroundings *around,
                         contest *c) {
    c->own = pick(has(w->claim, 1), splat(0), to_floats(w->claim));
    c->threshold = pick(w->going, most(c->own, splat(1)), splat(2));
    c->threshold = pick(w->insists, splat(THRONG_CLAIM_PRIORITY), c->threshold);
    c->retreat = (vec){splat(0), splat(0)};
    c->pusher = c->leader = splat(0);
    c->opposed = c->escorting = c->told = no_lanes();
    c->stander = w->row;
    for (int32_t k = 0; k < around->count; k++) {
        if (!any(less(around->senses[k].gap, splat(ESCORT_RANGE)))) continue;
        give_way(w, &around->others[k], &around->senses[k], c);
        look_ahead(w, &around->others[k], &around->senses[k], near->rows[k], c);
    }
    floats whim = only(less(splat(DEADLOCK), c->pusher), length_of(c->retreat) * (WHIM / 127.5F));
    c->retreat = plus(c->retreat, times((vec){to_floats(w->whim & 255) - 127.5F, to_floats(w->whim >> 8) - 127.5F}, whim));
    c->yielding = without(positive(c->pusher), w->driven | w->fixed);
    c->lingering = without(has(w->claim, 1), c->yielding | by_chance(w, splat(step->time_step / POLITENESS)));
}

KERNEL mask is_stalled(const walkers *w, vec velocity) {
    return w->going & less(dot(velocity, w->wish), STALLED * least(w->urge, splat(1.3F)));
}

// `free` is whether they saw room to move, whatever `velocity` they ended with.
KERNEL ints next_claim(const throng_step *step, const walkers *w, const contest *c, vec velocity,
                       mask free) {
    mask pressing = (is_stalled(w, velocity) & c->opposed) | (w->going & free & is_still(velocity));
    mask jammed = w->going & is_still(velocity);
    floats rate = pick(pressing, splat(IMPATIENCE), splat(JAMMED));
    pressing = without(pressing | jammed, w->patient);
    mask rises = pressing & by_chance(w, step->time_step * rate / (1.0F + c->own * WEARYING));
    mask falls = without(by_chance(w, splat(step->time_step * FORGETTING)),
                         pressing | (c->escorting & w->going));
    floats own = c->own + only(rises, splat(2)) - only(falls, splat(2));
    own = most(own, only(w->going, c->leader));
    own = only(less(own, splat(MOST_CLAIM + 1)), own);

    ints pusher = rounded(least(c->pusher, splat(MOST_CLAIM)));
    ints borrowed = clamp_int(pick_int(has(pusher, 1), pusher - pick_int(less(c->pusher, splat(DEADLOCK)), splat_int((int32_t)CHAIN & ~1), splat_int(2)), pusher - 1), 1, MOST_CLAIM);
    ints claim = pick_int(c->yielding, borrowed, pick_int(c->lingering, splat_int(1), rounded(own)));
    claim = pick_int(has(w->tag, THRONG_HAS_PRIORITY) | w->insists, splat_int(THRONG_CLAIM_PRIORITY), claim);
    return pick_int(has(w->tag, THRONG_IS_PINNED), splat_int(THRONG_CLAIM_PINNED), claim);
}

#endif
