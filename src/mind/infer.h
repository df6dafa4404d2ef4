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

// The height of all that is concluded at a sample. It moves `*sample` on to the next.
KERNEL floats height_at(const throng_mind_call *call, size_t at, uint32_t gather_by,
                        GLOBAL const throng_sample **sample) {
    GLOBAL const throng_share *share = (GLOBAL const throng_share *)(*sample + 1);
    floats height = splat(0);
    for (uint32_t left = (*sample)->count; left; left--, share++) {
        floats strength = load_floats(SLOT(share->slot) + at);
        height =
            either(gather_by, height, both(share->activation, strength, splat(share->membership)));
    }
    *sample = (GLOBAL const throng_sample *)share;
    return height;
}

// Goes through the samples once, or for the bisector twice: `wanted` is then half of their sum.
static floats sweep(const throng_mind_call *call, verdict_step step, size_t at, floats wanted,
                    floats *weight) {
    GLOBAL const throng_sample *sample = (GLOBAL const throng_sample *)(step + 1);
    uint32_t method = step->method;
    floats sum = splat(0), found = splat(0), peak = splat(0);
    for (uint32_t left = step->counts[0]; left; left--) {
        floats place = splat(sample->place), height = height_at(call, at, step->gather, &sample);
        if (method == THRONG_CENTROID) {
            found += height * place;
            sum += height;
        } else if (method == THRONG_BISECTOR) {
            floats within = place + (degree((wanted - sum) / height) - 0.5F) * step->width;
            found = pick(less(sum, wanted), within, found);
            sum += height;
        } else {
            mask above = less(peak, height), below = less(height, peak);
            peak = higher(peak, height);
            if (method == THRONG_MEAN_OF_MAXIMA) {
                found = pick(above, place, pick(below, found, found + place));
                sum = pick(above, splat(1), pick(below, sum, sum + 1.0F));
            } else if (method == THRONG_LEAST_MAXIMUM) found = pick(above, place, found);
            else found = pick(below, found, place);
        }
    }
    *weight = method == THRONG_CENTROID || method == THRONG_BISECTOR ? sum : peak;
    return method == THRONG_CENTROID || method == THRONG_MEAN_OF_MAXIMA ? found / sum : found;
}

KERNEL void find_by_samples(const throng_mind_call *call, verdict_step step, GLOBAL float *out) {
    const throng_verdict_step own = *step;
    FOR_TILE(at, 1) {
        floats weight = splat(0), place = splat(0);
        for (int pass = step->method == THRONG_BISECTOR ? 2 : 1; pass; pass--)
            place = sweep(call, step, at, weight * 0.5F, &weight);
        give_verdict(&own, out + at, place, weight);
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
