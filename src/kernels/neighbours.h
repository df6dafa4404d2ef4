// Finds each lane's nearest neighbours.
//
// The lanes hold consecutive rows, which are close together, so they share their candidates: one
// run of rows in each of three bands. Each candidate becomes a key, a float whose high bits are the
// squared distance and whose low bits count along the runs. Sorting keys then needs only minimum
// and maximum, and ties fall to the lower row at any lane width.
#ifndef THRONG_KERNELS_NEIGHBOURS_H
#define THRONG_KERNELS_NEIGHBOURS_H

#include "kernels/maths.h"

#define INDEX_MASK 0x1fff
#define BATCH 8       // Keys that are sorted together,
#define BATCH_KEEP 10 // and merged into this many.
#define PENDING 64

typedef struct run {
    uint32_t begin, end;
} run;

// Nearest first. A lane with fewer than `count` has its own row in the places left over.
typedef struct neighbours {
    ints rows[THRONG_MAX_NEIGHBOURS];
    int32_t count;
} neighbours;

KERNEL uint32_t first_from(GLOBAL const throng_body *bodies, run within, int32_t x) {
    while (within.begin < within.end) {
        uint32_t middle = (within.begin + within.end) / 2;
        if (bodies[middle].x < x) within.begin = middle + 1;
        else within.end = middle;
    }
    return within.begin;
}

KERNEL void start_runs(const throng_step *step, uint32_t band, uint32_t row, run runs[3]) {
    UNROLLED_ON_GPU for (uint32_t i = 0; i < 3; i++) {
        run whole = {step->bands[band + i - 1], step->bands[band + i]};
        runs[i].begin = first_from(step->bodies, whole, step->bodies[row].x - step->range);
        runs[i].end = runs[i].begin;
    }
}

// The same for an answer that is close ahead. It halves without branching, since how far ahead
// cannot be predicted.
KERNEL uint32_t next_from(GLOBAL const throng_body *bodies, run within, int32_t x) {
    const uint32_t leap = LANES < 4 ? 4 : 2 * LANES;
    uint32_t row = within.begin;
    while (row + leap <= within.end && bodies[row + leap - 1].x < x) row += leap;
    if (row + leap > within.end) return first_from(bodies, (run){row, within.end}, x);
    UNROLLED for (uint32_t half = leap / 2; half; half /= 2) row +=
        half & -(uint32_t)(bodies[row + half - 1].x < x);
    return row;
}

// Moves the runs along their bands until they cover the range of rows `first` to `last`.
KERNEL void slide_runs(const throng_step *step, uint32_t band, uint32_t first, uint32_t last,
                       run runs[3]) {
    GLOBAL const throng_body *bodies = step->bodies;
    int32_t low = bodies[first].x - step->range, high = bodies[last].x + step->range;
    UNROLLED for (uint32_t i = 0; i < 3; i++) {
        uint32_t limit = step->bands[band + i];
        runs[i] = (run){next_from(bodies, (run){runs[i].begin, limit}, low),
                        next_from(bodies, (run){runs[i].end, limit}, high + 1)};
    }
}

KERNEL ints key_of(const walkers *w, GLOBAL const throng_body *other, ints index) {
    floats dx = to_floats(w->x - other->x), dy = to_floats(w->y - other->y);
    return and_or(to_bits(dx * dx + dy * dy), ~INDEX_MASK, index);
}

#ifdef THRONG_ON_DEVICE
// A GPU's thread keeps the best in registers, which only constants may index, and merges each key
// as it comes.
#define fits_selection(keep) ((keep) <= BATCH_KEEP)

typedef struct selection {
    floats best[BATCH_KEEP];
    floats beyond; // The key of the range.
} selection;

KERNEL void start_selection(selection *s, int32_t keep) {
    (void)keep;
    UNROLLED for (int k = 0; k < BATCH_KEEP; k++) s->best[k] = s->beyond;
}

KERNEL void flush(selection *s) { (void)s; }

KERNEL void consider(selection *s, const throng_step *step, const walkers *w, run rows,
                     uint32_t index, bool may_be_self) {
    for (; rows.begin < rows.end; rows.begin++, index++) {
        floats key = from_bits(key_of(w, &step->bodies[rows.begin], (ints)index));
        if (!(key < s->best[BATCH_KEEP - 1]) || (may_be_self && rows.begin == (uint32_t)w->row))
            continue;
        // Keys are positive, so their bits are in the same order.
        UNROLLED for (int k = 0; k < BATCH_KEEP; k++) {
            ints held = to_bits(s->best[k]), bits = to_bits(key);
            s->best[k] = from_bits(held < bits ? held : bits);
            key = from_bits(held < bits ? bits : held);
        }
    }
}

#define FOR_EACH_K_BELOW(keep) UNROLLED for (int32_t k = 0; k < BATCH_KEEP; k++) if (k < (keep))
#else
#define fits_selection(keep) true
#define FOR_EACH_K_BELOW(keep) for (int32_t k = 0; k < (keep); k++)

KERNEL void order(floats *keys, int low, int high) {
    floats lower = least(keys[low], keys[high]);
    keys[high] = most(keys[low], keys[high]);
    keys[low] = lower;
}

// Two sorting networks: one for the batch, and one for the rising, then falling sequence that is
// left when each new key has met the old key that it could displace.
KERNEL void merge_batch(floats best[BATCH_KEEP], const floats *pending) {
    const int sort[19][2] = {{0, 2}, {1, 3}, {4, 6}, {5, 7}, {0, 4}, {1, 5}, {2, 6},
                             {3, 7}, {0, 1}, {2, 3}, {4, 5}, {6, 7}, {2, 4}, {3, 5},
                             {1, 4}, {3, 6}, {1, 2}, {3, 4}, {5, 6}};
    const int merge[15][2] = {{0, 8}, {1, 9}, {2, 6}, {3, 7}, {4, 8}, {5, 9}, {2, 4}, {3, 5},
                              {6, 8}, {7, 9}, {0, 1}, {2, 3}, {4, 5}, {6, 7}, {8, 9}};
    floats batch[BATCH];
    UNROLLED for (int i = 0; i < BATCH; i++) batch[i] = pending[i];
    UNROLLED for (int i = 0; i < 19; i++) order(batch, sort[i][0], sort[i][1]);
    UNROLLED for (int i = 0; i < BATCH; i++) best[9 - i] = least(best[9 - i], batch[i]);
    UNROLLED for (int i = 0; i < 15; i++) order(best, merge[i][0], merge[i][1]);
}

// `pending` has room for a batch more than `count`.
KERNEL void keep_nearest(floats *best, int32_t keep, floats *pending, int32_t count,
                         floats beyond) {
    if (keep <= BATCH_KEEP) {
        floats held[BATCH_KEEP];
        UNROLLED for (int i = 0; i < BATCH_KEEP; i++) held[i] = best[i];
        UNROLLED for (int i = 0; i < BATCH - 1; i++) pending[count + i] = beyond;
        for (int32_t i = 0; i < count; i += BATCH) merge_batch(held, pending + i);
        UNROLLED for (int i = 0; i < BATCH_KEEP; i++) best[i] = held[i];
        return;
    }
    for (int32_t i = 0; i < count; i++) {
        floats key = pending[i];
        for (int32_t k = 0; k < keep; k++) {
            floats lower = least(best[k], key);
            key = most(best[k], key);
            best[k] = lower;
        }
    }
}

typedef struct selection {
    floats best[THRONG_MAX_NEIGHBOURS];
    floats pending[PENDING + BATCH]; // Keys that some lane wants, not yet merged into `best`.
    floats beyond;                   // The key of the range.
    int32_t keep, count;
} selection;

KERNEL void start_selection(selection *s, int32_t keep) {
    s->keep = keep;
    s->count = 0;
    for (int32_t k = 0; k < BATCH_KEEP || k < keep; k++) s->best[k] = s->beyond;
}

KERNEL void flush(selection *s) {
    keep_nearest(s->best, s->keep, s->pending, s->count, s->beyond);
    s->count = 0;
}

// `index` is what the first row of the run counts as.
KERNEL void consider(selection *s, const throng_step *step, const walkers *w, run rows,
                     uint32_t index, bool may_be_self) {
    ints counter = splat_int((int32_t)index), self = w->row - (int32_t)(rows.begin - index);
    while (rows.begin < rows.end) {
        if (s->count > PENDING - BATCH) flush(s);
        uint32_t room = (uint32_t)(PENDING - s->count), left = rows.end - rows.begin;
        uint32_t end = rows.begin + (left < room ? left : room);
        floats worst = s->best[s->keep - 1], *next = s->pending + s->count;
        for (; rows.begin < end; rows.begin++, counter += 1) {
            floats key = from_bits(key_of(w, &step->bodies[rows.begin], counter));
            if (may_be_self) key = pick(same(counter, self), s->beyond, key);
            *next = key;
            next += may_be_self || any(less(key, worst));
        }
        s->count = (int32_t)(next - s->pending);
    }
}
#endif

KERNEL void select_by_keys(const throng_step *step, const walkers *w, const run runs[3],
                           ints beyond, neighbours *out) {
    selection s;
    s.beyond = from_bits(beyond);
    const int32_t keep = step->neighbours;
    start_selection(&s, keep);
    uint32_t second = runs[0].end - runs[0].begin, third = second + runs[1].end - runs[1].begin;
    // The lanes' own band goes first: it holds most of the nearest, who then rule out many others.
    consider(&s, step, w, runs[1], second, true);
    flush(&s);
    consider(&s, step, w, runs[0], 0, false);
    consider(&s, step, w, runs[2], third, false);
    flush(&s);

    int32_t count = 0;
    FOR_EACH_K_BELOW(keep) {
        mask found = less(s.best[k], s.beyond);
        if (!any(found)) break;
        ints index = to_bits(s.best[k]) & INDEX_MASK;
        ints start = pick_int(less_int(index, splat_int((int32_t)third)),
                              splat_int((int32_t)(runs[1].begin - second)),
                              splat_int((int32_t)(runs[2].begin - third)));
        start = pick_int(less_int(index, splat_int((int32_t)second)),
                         splat_int((int32_t)runs[0].begin), start);
        out->rows[k] = pick_int(found, start + index, w->row);
        count = k + 1;
    }
    out->count = count;
}

// For a heap with more candidates than a key can count. Rows come in rising order and never
// displace an equal, so the result is the same.
KERNEL void select_by_rows(const throng_step *step, const walkers *w, const run runs[3],
                           ints beyond, neighbours *out) {
    ints best[THRONG_MAX_NEIGHBOURS];
    const int32_t count = out->count = step->neighbours;
    for (int32_t k = 0; k < THRONG_MAX_NEIGHBOURS; k++) {
        best[k] = beyond;
        out->rows[k] = w->row;
    }
    UNROLLED_ON_GPU for (int i = 0; i < 3; i++) for (uint32_t other = runs[i].begin;
                                                     other < runs[i].end; other++) {
        ints row = splat_int((int32_t)other);
        ints key =
            pick_int(same(row, w->row), beyond, key_of(w, &step->bodies[other], splat_int(0)));
        for (int32_t k = count - 1; k >= 0; k--) {
            mask nearer = less_int(key, best[k]);
            if (!any(nearer)) break;
            if (k + 1 < count) {
                best[k + 1] = pick_int(nearer, best[k], best[k + 1]);
                out->rows[k + 1] = pick_int(nearer, out->rows[k], out->rows[k + 1]);
            }
            best[k] = pick_int(nearer, key, best[k]);
            out->rows[k] = pick_int(nearer, row, out->rows[k]);
        }
    }
}

// Those in tiles that are out of focus. A player never is.
KERNEL mask out_of_focus(const throng_step *step, const walkers *w) {
    throng_focus_tiles focus = step->focus;
    if (!(focus.reach > 0)) return no_lanes();
    floats x = to_floats(w->x >> THRONG_FOCUS_TILE_SHIFT) - focus.x;
    floats y = to_floats((w->y - focus.shift) >> THRONG_FOCUS_TILE_SHIFT) - focus.y;
    vec gap = {most(magnitude(x) - 0.5F, splat(0)), most(magnitude(y) - 0.5F, splat(0))};
    return without(less(splat(focus.reach * focus.reach), dot(gap, gap)), w->driven);
}

// Those who are pinned with nowhere to go, as in a stadium's seats, need not look about them.
KERNEL mask is_awake(ints tag, ints manner) {
    ints errands = manner & (THRONG_AIM_ONWARD | THRONG_AIM_RETRY | THRONG_AIM_INSIST);
    return differ((tag & THRONG_IS_PINNED) | errands, splat_int(THRONG_IS_PINNED));
}

// Those whom one of the searches of searches.h has found.
KERNEL void load_neighbours(const throng_step *step, const walkers *w, neighbours *out) {
    GLOBAL const int32_t *found = step->found;
    for (out->count = 0; out->count < step->neighbours; out->count++, found += step->found_stride) {
        out->rows[out->count] = gather(found, w->row);
        if (!any(differ(out->rows[out->count], w->row))) break;
    }
}

// Lanes that are `heedless` find nobody.
KERNEL void find_neighbours(const throng_step *step, const walkers *w, const run runs[3],
                            mask heedless, neighbours *out) {
    ints beyond = to_bits(splat((float)step->range * (float)step->range)) & ~INDEX_MASK;
    beyond = pick_int(heedless, splat_int(0), beyond);
    uint32_t candidates = 0;
    for (int i = 0; i < 3; i++) candidates += runs[i].end - runs[i].begin;
    if (candidates <= INDEX_MASK && fits_selection(step->neighbours))
        select_by_keys(step, w, runs, beyond, out);
    else select_by_rows(step, w, runs, beyond, out);
}

#endif
