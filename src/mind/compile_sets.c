// The steps that come from sets: an input's memberships, and an output's samples.
#include <math.h>

#include "base/memory.h"
#include "kernels/lanes_plain.h"
#include "mind/compiler.h"
#include "mind/degrees.h"

#define WIDEST 1e18F // Inputs are cut to this, so that no difference overflows.

// The slope from `low` at `*foot` to `high` at `head`. It is rounded up, so that the top is reached
// exactly: otherwise NOT would leave a trace there, and a rule would fire that should not.
static float slope_between(float *foot, float head, float low, float high, float side) {
    if (fabsf(head - *foot) < 1e-26F) *foot = throng_float_beside(head, side);
    float slope = (high - low) / (head - *foot);
    for (int i = 0; i < 4 && low + (head - *foot) * slope < high; i++) slope *= 1 + 0x1p-23F;
    return slope;
}

static void set_ramp(float *numbers, double foot, double head, float side) {
    numbers[0] = (float)foot;
    numbers[1] = slope_between(numbers, (float)head, 0, 1, side);
}

static throng_piece piece_between(float x0, float y0, float x1, float y1) {
    bool rises = y0 < y1;
    throng_piece piece = {.before = throng_float_beside(x0, -1),
                          .after = throng_float_beside(x1, 1),
                          .foot = rises ? x0 : x1,
                          .low = rises ? y0 : y1,
                          .high = rises ? y1 : y0};
    piece.slope =
        slope_between(&piece.foot, rises ? x1 : x0, piece.low, piece.high, rises ? -1 : 1);
    return piece;
}

static uint32_t loaded(throng_compiler *c, uint32_t variable) {
    if (c->loaded[variable] != THRONG_FUZZY_NONE) return c->loaded[variable];
    const throng_fuzzy_variable *v = &c->system->variables[variable];
    throng_degree_step load = {
        .op = THRONG_OP_LOAD,
        .a = variable,
        .numbers = {v->clamped ? (float)v->low : -WIDEST, v->clamped ? (float)v->high : WIDEST}};
    return c->loaded[variable] = throng_compiler_step(c, load, NULL, 0);
}

static uint32_t put_pieces(throng_compiler *c, uint32_t variable, const double *p, size_t points) {
    throng_degree_step step = {.op = THRONG_OP_PIECES, .a = loaded(c, variable)};
    throng_piece *pieces = throng_allocate(&c->system->allocator, points + 1, sizeof *pieces);
    c->failed |= !pieces;
    for (size_t i = 0; pieces && i <= points; i++) {
        const double *from = p + 2 * (i ? i - 1 : 0), *to = p + 2 * (i < points ? i : i - 1);
        if (from[1] > 0 || to[1] > 0)
            pieces[step.b++] =
                piece_between(i ? (float)from[0] : -2 * WIDEST, fabsf((float)from[1]),
                              i < points ? (float)to[0] : 2 * WIDEST, fabsf((float)to[1]));
    }
    uint32_t slot = throng_compiler_step(c, step, pieces, step.b * sizeof *pieces);
    throng_release(&c->system->allocator, pieces);
    return slot;
}

// Most outlines are ramps or trapezoids, however they were written, and those have quicker steps.
static uint32_t put_outline(throng_compiler *c, uint32_t variable, const double *p, size_t points) {
    throng_degree_step step = {.b = c->system->variables[variable].clamped};
    for (; points > 1 && p[1] == p[3]; points--) p += 2;
    while (points > 1 && p[2 * points - 1] == p[2 * points - 3]) points--;
    const double *last = p + 2 * (points - 1);
    if (points == 2 && fabs(p[1] - p[3]) == 1) {
        step.op = THRONG_OP_RAMP;
        if (p[3] > p[1]) set_ramp(step.numbers, p[0], p[2], -1);
        else set_ramp(step.numbers, p[2], p[0], 1);
    } else if ((points == 3 || points == 4) && p[1] == 0 && p[3] == 1 && last[-1] == 1 &&
               last[1] == 0) {
        step.op = THRONG_OP_TRAPEZOID;
        set_ramp(step.numbers, p[0], p[2], -1);
        set_ramp(step.numbers + 2, last[0], last[-2], 1);
    } else return put_pieces(c, variable, p, points);
    step.a = step.b ? loaded(c, variable) : variable;
    return throng_compiler_step(c, step, NULL, 0);
}

uint32_t throng_compile_membership(throng_compiler *c, uint32_t number) {
    if (c->degrees[number] != THRONG_FUZZY_NONE) return c->degrees[number];
    const throng_fuzzy_set *set = &c->system->sets[number];
    uint32_t points = throng_fuzzy_outline(set, c->outline);
    if (points) return c->degrees[number] = put_outline(c, set->variable, c->outline, points);
    throng_degree_step step = {
        .op = THRONG_OP_CURVE, .a = loaded(c, set->variable), .kind = set->shape};
    throng_fuzzy_curve_numbers(set, step.numbers);
    return c->degrees[number] = throng_compiler_step(c, step, NULL, 0);
}

// Curves go through the kernel's own arithmetic, since the C library's differs between machines.
static float membership_at(throng_compiler *c, const throng_fuzzy_set *set, double x) {
    uint32_t points = throng_fuzzy_outline(set, c->outline);
    if (points) return (float)throng_outline_at(c->outline, points, x);
    float numbers[6];
    throng_fuzzy_curve_numbers(set, numbers);
    return curve_degree(set->shape, (float)x, numbers);
}

// False, with nothing written, if no source reaches `x`.
static bool put_sample(throng_compiler *c, double x, double place) {
    throng_fuzzy *system = c->system;
    uint32_t start = system->code_words;
    throng_sample sample = {(float)place, 0};
    throng_compiler_put(c, &sample, sizeof sample);
    for (const throng_source *s = c->sources; s < c->sources + c->source_count && !c->failed; s++) {
        throng_share share = {s->slot, s->activation, membership_at(c, &system->sets[s->set], x)};
        if (share.membership > 0) throng_compiler_put(c, &share, sizeof share);
        sample.count += share.membership > 0;
    }
    if (sample.count && !c->failed) memcpy(system->code + start, &sample, sizeof sample);
    else system->code_words = start;
    return sample.count;
}

// The place of the first singleton after `x`.
static double next_singleton(const throng_compiler *c, double x) {
    double next = INFINITY;
    for (const throng_source *s = c->sources; s < c->sources + c->source_count; s++) {
        double place = c->system->sets[s->set].numbers[0];
        if (place > x && place < next) next = place;
    }
    return next;
}

void throng_compile_verdict(throng_compiler *c, uint32_t output) {
    throng_fuzzy *system = c->system;
    const throng_fuzzy_variable *v = &system->variables[output];
    double middle = (v->low + v->high) / 2, reach = (v->high - v->low) / 2;
    uint32_t samples = v->samples ? v->samples : THRONG_FUZZY_SAMPLES, start;
    throng_verdict_step step = {.op = THRONG_OP_SAMPLED,
                                .variable = output,
                                .keeps = v->keeps,
                                .fallback = throng_fuzzy_fallback(v),
                                .middle = (float)middle,
                                .reach = (float)reach,
                                .low = (float)v->low,
                                .high = (float)v->high,
                                .method = v->method,
                                .gather = v->gather,
                                .width = 2.0F / (float)samples};
    const throng_fuzzy_set *first = c->source_count ? &system->sets[c->sources[0].set] : NULL;
    bool singletons = first && first->shape == THRONG_SHAPE_SINGLETON && !first->complement;
    if (!singletons && throng_compile_bands(c, step)) return;

    start = system->code_words;
    throng_compiler_put(c, &step, sizeof step);
    if (singletons) {
        // They are their own places, so that one which wins is given exactly.
        step.middle = step.width = 0;
        step.reach = 1;
        step.low = (float)next_singleton(c, -INFINITY);
        double x = -INFINITY;
        while ((x = next_singleton(c, x)) < INFINITY) {
            step.counts[0] += put_sample(c, x, x);
            step.high = (float)x;
        }
    }
    for (uint32_t i = 0; !singletons && i < samples; i++) {
        double place = (2.0 * i + 1) / samples - 1;
        step.counts[0] += put_sample(c, middle + place * reach, place);
    }
    step.words = system->code_words - start;
    if (!c->failed) memcpy(system->code + start, &step, sizeof step);
}
