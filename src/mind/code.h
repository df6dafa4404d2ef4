// A compiled system: 32-bit words that the kernel in mind/infer.h carries out. The host and every
// device read this file.
//
// The words start with a throng_column for each variable. Each output's steps follow, in the order
// of inference. A step works on whole tiles of rows, so the cost of decoding it is shared, and
// leaves its result in a slot of the scratch. Degrees are never negative, -0 or NaN.
#ifndef THRONG_MIND_CODE_H
#define THRONG_MIND_CODE_H

#include <stdint.h>

#include "mind/terms.h"

// Where a variable is: row r has float `first` + r of the buffer, and the column has room for
// THRONG_MIND_PADDED(rows). It is quickest if `first` is a multiple of 16.
typedef struct throng_column {
    uint32_t buffer, first;
    uint32_t shared; // 1 for an input that is the same for all rows: only `first` is read.
} throng_column;

typedef enum throng_op {
    // In these three, x is variable `a`; or slot `a` if `b` is 1. In the next two it is slot `a`.
    THRONG_OP_LOAD,      // x, brought between `numbers` 0 and 1. NaN stays.
    THRONG_OP_RAMP,      // (x - number 0) * number 1, cut to [0, 1].
    THRONG_OP_TRAPEZOID, // The lesser of that ramp and one by numbers 2 and 3.
    THRONG_OP_PIECES,    // The greatest of the `b` throng_pieces that follow.
    THRONG_OP_CURVE,     // Shape `kind` by numbers 0 to 3, times number 4, plus number 5.
    THRONG_OP_HEDGE,     // Hedge `kind` of slot `a`. Number 0 is its power.
    THRONG_OP_SCALE,     // Slot `a` times number 0.
    THRONG_OP_AND,       // Slots `a` and `b`, by `kind`.
    THRONG_OP_OR,
    THRONG_OP_ZERO,
    THRONG_OP_RULES,   // `b` pairs of slots follow: the greatest of each pair's lesser.
    THRONG_OP_EXACT,   // A throng_verdict_step and its throng_layers.
    THRONG_OP_SAMPLED, // A throng_verdict_step and its throng_samples.
} throng_op;

typedef struct throng_degree_step {
    uint32_t op, words; // `words` counts what follows it too.
    uint32_t to, a, b, kind;
    float numbers[6];
} throng_degree_step;

// A straight part of a set, for `before` < x < `after`.
typedef struct throng_piece {
    float before, after;
    float foot, slope; // It has its least value, `low`, at `foot`.
    float low, high;
} throng_piece;

// The last step of an output. It finds a place u, and the value is `middle` + u * `reach`.
typedef struct throng_verdict_step {
    uint32_t op, words;
    uint32_t variable, keeps;
    float fallback, middle, reach, low, high;
    uint32_t counts[3]; // Of whole, paired and raised bands, in that order; or only of samples.
    uint32_t method, gather;
    float width; // Of a sample.
} throng_verdict_step;

// A level strip of a shape, which is filled to a depth d. A whole band's depth is slot `a`. A
// paired band's is the least of `a`, `b` and `top`. A raised band's is `a` - `floor`, from 0 to
// `top`. The area and the moment are polynomials in d, without constant terms.
typedef struct throng_layer {
    uint32_t a, b;
    float floor, top;
    float area[2], moment[3];
} throng_layer;

typedef struct throng_sample {
    float place;
    uint32_t count; // Of the throng_shares that follow it.
} throng_sample;

// A set that is not 0 at a sample, and the strength with which it is concluded.
typedef struct throng_share {
    uint32_t slot, activation;
    float membership;
} throng_share;

#define THRONG_WORDS_OF(type) ((uint32_t)(sizeof(type) / sizeof(uint32_t)))

#endif
