// Mamdani inference: carries out the steps of mind/code.h on a tile of rows.
#ifndef THRONG_MIND_INFER_H
#define THRONG_MIND_INFER_H

#include "mind/code.h"
#include "mind/degrees.h"

// A sum that runs through a list keeps several vectors going, to share the reading of the list.
// Their rows divide the padding of a column.
#if LANES == 1
#define BATCH 1
#define SLOT_STRIDE call->scratch_stride
#define FETCH_SOON(floats) (void)0
#else
#define BATCH (LANES == 16 ? 4 : 8)
#define SLOT_STRIDE THRONG_MIND_TILE
// A tile is too short a run for the processor to foresee the next. The address may be past the end.
#define FETCH_SOON(floats)                                                                         \
    __builtin_prefetch((const char *)(floats) + sizeof(float) * THRONG_MIND_TILE)
#endif
#define SLOT(slot) (call->scratch + (size_t)(slot)*SLOT_STRIDE)
#define FOR_TILE(at, vectors)                                                                      \
    for (size_t at = 0, rows = call->end - call->begin; (at) < rows;                               \
         (at) += (size_t)(vectors)*LANES)
#define FOR_BATCH(k) UNROLLED for (size_t k = 0; (k) < BATCH; (k)++)
// Fills `out` with an expression of `x`, which comes from `in`.
#define MAP_TILE(expression)                                                                       \
    FOR_TILE(at, BATCH) FOR_BATCH(k) {                                                             \
        floats x = load_floats(in + at + k * LANES);                                               \
        if (k * LANES % 16 == 0) FETCH_SOON(in + at + k * LANES);                                  \
        store_floats(out + at + k * LANES, (expression));                                          \
    }

typedef GLOBAL const throng_degree_step *degree_step;
typedef GLOBAL const throng_verdict_step *verdict_step;

KERNEL GLOBAL float *column_of(const throng_mind_call *call, GLOBAL const throng_column *column) {
    return MIND_BUFFER(float, column->buffer) + column->first + (column->shared ? 0 : call->begin);
}

KERNEL floats from_variable(uint32_t op, floats x, const float *n) {
    if (op == THRONG_OP_LOAD) return most(splat(n[0]), least(splat(n[1]), x));
    floats rising = (x - n[0]) * n[1];
    // Where `lower` may err both are negative, and either gives 0.
    return degree(op == THRONG_OP_RAMP ? rising : lower(rising, (x - n[2]) * n[3]));
}

// The steps that may read a column as well as a slot.
KERNEL void read_variable(const throng_mind_call *call, degree_step step,
                          GLOBAL const throng_column *columns) {
    GLOBAL const float *in = step->b ? SLOT(step->a) : column_of(call, columns + step->a);
    GLOBAL float *out = SLOT(step->to);
    const float n[4] = {step->numbers[0], step->numbers[1], step->numbers[2], step->numbers[3]};
    if (!step->b && columns[step->a].shared) {
        floats for_all = from_variable(step->op, splat(*in), n);
        FOR_TILE(at, BATCH) FOR_BATCH(k) store_floats(out + at + k * LANES, for_all);
    } else if (step->op == THRONG_OP_RAMP) {
        MAP_TILE(from_variable(THRONG_OP_RAMP, x, n))
    } else if (step->op == THRONG_OP_TRAPEZOID) {
        MAP_TILE(from_variable(THRONG_OP_TRAPEZOID, x, n))
    } else {
        MAP_TILE(from_variable(THRONG_OP_LOAD, x, n))
    }
}

KERNEL floats on_pieces(floats x, GLOBAL const throng_piece *pieces, uint32_t count) {
    floats m = splat(0);
    for (GLOBAL const throng_piece *p = pieces; p < pieces + count; p++) {
        floats here = clamp(p->low + (x - p->foot) * p->slope, p->low, p->high);
        m = higher(m, only(less(splat(p->before), x) & less(x, splat(p->after)), here));
    }
    return m;
}

KERNEL floats lesser_at(GLOBAL const float *a, GLOBAL const float *b, size_t k) {
    return lower(load_floats(a + k * LANES), load_floats(b + k * LANES));
}

KERNEL void fire_rules(const throng_mind_call *call, degree_step step) {
    GLOBAL const uint32_t *pairs = (GLOBAL const uint32_t *)(step + 1), *end = pairs + 2 * step->b;
    GLOBAL const float *first = SLOT(pairs[0]), *second = SLOT(pairs[1]);
    GLOBAL float *out = SLOT(step->to);
    FOR_TILE(at, BATCH) {
        floats best[BATCH];
        FOR_BATCH(k) best[k] = lesser_at(first + at, second + at, k);
        for (GLOBAL const uint32_t *pair = pairs + 2; pair < end; pair += 2) {
            GLOBAL const float *a = SLOT(pair[0]) + at, *b = SLOT(pair[1]) + at;
            FOR_BATCH(k) best[k] = higher(best[k], lesser_at(a, b, k));
        }
        FOR_BATCH(k) store_floats(out + at + k * LANES, best[k]);
    }
}

// The steps that are not worth unrolling.
static void work_out_slowly(const throng_mind_call *call, degree_step step) {
    GLOBAL const float *in = SLOT(step->a);
    GLOBAL float *out = SLOT(step->to);
    uint32_t op = step->op, kind = step->kind;
    FOR_TILE(at, 1) {
        floats x = load_floats(in + at);
        if (op == THRONG_OP_ZERO) x = splat(0);
        else if (op == THRONG_OP_AND) x = both(kind, x, load_floats(SLOT(step->b) + at));
        else if (op == THRONG_OP_OR) x = either(kind, x, load_floats(SLOT(step->b) + at));
        else if (op == THRONG_OP_HEDGE) x = hedged(kind, x, step->numbers[0]);
        else if (op == THRONG_OP_CURVE) x = curve_degree(kind, x, step->numbers);
        else x = on_pieces(x, (GLOBAL const throng_piece *)(step + 1), step->b);
        store_floats(out + at, x);
    }
}

KERNEL void work_out(const throng_mind_call *call, degree_step step) {
    GLOBAL const float *in = SLOT(step->a);
    GLOBAL float *out = SLOT(step->to);
    float weight = step->numbers[0];
    if (step->op == THRONG_OP_SCALE) {
        MAP_TILE(x * weight)
    } else if (step->op == THRONG_OP_HEDGE && step->kind == THRONG_HEDGE_NOT) {
        MAP_TILE(1.0F - x)
    } else work_out_slowly(call, step);
}

// Below this, what has fired is too faint to place.
#define FAINTEST 1e-32F

// `step` is a copy, which the compiler knows that no store changes.
KERNEL void give_verdict(const throng_verdict_step *step, GLOBAL float *out, floats place,
                         floats weight) {
    floats value = clamp(step->middle + place * step->reach, step->low, step->high);
    floats otherwise = step->keeps ? load_floats(out) : splat(step->fallback);
    store_floats(out, pick(less(splat(FAINTEST), weight), value, otherwise));
}

KERNEL void fill_band(GLOBAL const throng_layer *band, floats depth, floats *area, floats *moment) {
    *area += depth * (band->area[0] + depth * band->area[1]);
    *moment += depth * (band->moment[0] + depth * (band->moment[1] + depth * band->moment[2]));
}

KERNEL void find_centroid(const throng_mind_call *call, verdict_step step, GLOBAL float *out) {
    const throng_verdict_step own = *step;
    GLOBAL const throng_layer *whole = (GLOBAL const throng_layer *)(step + 1);
    GLOBAL const throng_layer *paired = whole + step->counts[0], *lifted = paired + step->counts[1];
    GLOBAL const throng_layer *end = lifted + step->counts[2];
    FOR_TILE(at, BATCH) {
        floats area[BATCH], moment[BATCH];
        FOR_BATCH(k) if (k * LANES % 16 == 0) FETCH_SOON(out + at + k * LANES);
        FOR_BATCH(k) area[k] = moment[k] = splat(0);
        GLOBAL const throng_layer *band = whole;
        for (; band < paired; band++) {
            GLOBAL const float *a = SLOT(band->a) + at;
            FOR_BATCH(k) fill_band(band, load_floats(a + k * LANES), &area[k], &moment[k]);
        }
        for (; band < lifted; band++) {
            GLOBAL const float *a = SLOT(band->a) + at, *b = SLOT(band->b) + at;
            FOR_BATCH(k) {
                floats depth = lesser_at(a, b, k);
                fill_band(band, lower(depth, splat(band->top)), &area[k], &moment[k]);
            }
        }
        for (; band < end; band++) {
            GLOBAL const float *a = SLOT(band->a) + at;
            FOR_BATCH(k) {
                floats depth = clamp(load_floats(a + k * LANES) - band->floor, 0, band->top);
                fill_band(band, depth, &area[k], &moment[k]);
            }
        }
        FOR_BATCH(k) give_verdict(&own, out + at + k * LANES, moment[k] / area[k], area[k]);
    }
}

static floats gathered(uint32_t by, floats height, GLOBAL const throng_share *share,
                       floats strength) {
    return either(by, height, both(share->activation, strength, splat(share->membership)));
}

// The heights of all that is concluded at a sample. It returns the next sample.
KERNEL GLOBAL const throng_sample *heights_at(const throng_mind_call *call, size_t at, uint32_t by,
                                              GLOBAL const throng_sample *sample, floats *heights) {
    GLOBAL const throng_share *share = (GLOBAL const throng_share *)(sample + 1);
    FOR_BATCH(k) heights[k] = splat(0);
    for (uint32_t left = sample->count; left; left--, share++) {
        GLOBAL const float *in = SLOT(share->slot) + at;
        floats membership = splat(share->membership);
        if (by == THRONG_OR_MAX && share->activation == THRONG_AND_MIN) {
            FOR_BATCH(k)
            heights[k] = higher(heights[k], lower(load_floats(in + k * LANES), membership));
        } else if (by == THRONG_OR_MAX && share->activation == THRONG_AND_PRODUCT) {
            FOR_BATCH(k) heights[k] = higher(heights[k], load_floats(in + k * LANES) * membership);
        } else {
            FOR_BATCH(k) heights[k] = gathered(by, heights[k], share, load_floats(in + k * LANES));
        }
    }
    return (GLOBAL const throng_sample *)share;
}

// What a method has found so far. The bisector keeps in `mark` the sum that it seeks, and the
// maxima the greatest height.
typedef struct findings {
    floats place, sum, mark;
} findings;

static void note_sample(verdict_step step, findings *f, floats place, floats height) {
    if (step->method == THRONG_BISECTOR) {
        floats within = place + (degree((f->mark - f->sum) / height) - 0.5F) * step->width;
        f->place = pick(less(f->sum, f->mark), within, f->place);
        f->sum += height;
        return;
    }
    mask above = less(f->mark, height), below = less(height, f->mark);
    f->mark = higher(f->mark, height);
    if (step->method == THRONG_MEAN_OF_MAXIMA) {
        f->place = pick(above, place, pick(below, f->place, f->place + place));
        f->sum = pick(above, splat(1), pick(below, f->sum, f->sum + 1.0F));
    } else if (step->method == THRONG_LEAST_MAXIMUM) f->place = pick(above, place, f->place);
    else f->place = pick(below, f->place, place);
}

static void sweep(const throng_mind_call *call, verdict_step step, size_t at, findings *all) {
    GLOBAL const throng_sample *sample = (GLOBAL const throng_sample *)(step + 1);
    for (uint32_t left = step->counts[0]; left; left--) {
        floats place = splat(sample->place), heights[BATCH];
        sample = heights_at(call, at, step->gather, sample, heights);
        if (step->method == THRONG_CENTROID) {
            FOR_BATCH(k) {
                all[k].place += heights[k] * place;
                all[k].sum += heights[k];
            }
        } else {
            FOR_BATCH(k) note_sample(step, &all[k], place, heights[k]);
        }
    }
}

KERNEL void find_by_samples(const throng_mind_call *call, verdict_step step, GLOBAL float *out) {
    const throng_verdict_step own = *step;
    bool by_area = own.method == THRONG_CENTROID || own.method == THRONG_BISECTOR;
    bool is_mean = own.method == THRONG_CENTROID || own.method == THRONG_MEAN_OF_MAXIMA;
    FOR_TILE(at, BATCH) {
        findings all[BATCH];
        for (size_t k = 0; k < BATCH; k++) all[k].sum = splat(0);
        // The bisector first needs the whole sum.
        for (int pass = own.method == THRONG_BISECTOR ? 2 : 1; pass; pass--) {
            for (size_t k = 0; k < BATCH; k++) {
                all[k].mark = all[k].sum * 0.5F;
                all[k].place = all[k].sum = splat(0);
            }
            sweep(call, step, at, all);
        }
        for (size_t k = 0; k < BATCH; k++)
            give_verdict(&own, out + at + k * LANES,
                         is_mean ? all[k].place / all[k].sum : all[k].place,
                         by_area ? all[k].sum : all[k].mark);
    }
}

// The words are the code's buffer, and where the steps start and end in it.
MIND_KERNEL(infer) {
    // A copy, so that the compiler knows that no store changes it.
    const throng_mind_call own = *call;
    GLOBAL const uint32_t *code = MIND_BUFFER(const uint32_t, own.words.at[0]);
    GLOBAL const throng_column *columns = (GLOBAL const throng_column *)code;
    for (uint32_t at = own.words.at[1]; at < own.words.at[2]; at += code[at + 1]) {
        degree_step step = (degree_step)(code + at);
        verdict_step last = (verdict_step)(code + at);
        switch (code[at]) {
        case THRONG_OP_LOAD:
        case THRONG_OP_RAMP:
        case THRONG_OP_TRAPEZOID: read_variable(&own, step, columns); break;
        case THRONG_OP_RULES: fire_rules(&own, step); break;
        case THRONG_OP_EXACT:
            find_centroid(&own, last, column_of(&own, columns + last->variable));
            break;
        case THRONG_OP_SAMPLED:
            find_by_samples(&own, last, column_of(&own, columns + last->variable));
            break;
        default: work_out(&own, step);
        }
    }
}

// The words are a buffer, a column's first word in it, and the bits to fill it with.
MIND_KERNEL(fill) {
    GLOBAL int32_t *column = MIND_BUFFER(int32_t, call->words.at[0]) + call->words.at[1];
    FOR_LANES(row) store_ints(column + row, splat_int((int32_t)call->words.at[2]));
}

#endif
