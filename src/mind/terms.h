// The shapes, operators, hedges and methods of fuzzy systems. The host and every device read this.
#ifndef THRONG_MIND_TERMS_H
#define THRONG_MIND_TERMS_H

// With their numbers, in fuzzylite's order. At an upright edge the membership is the greater one.
typedef enum throng_fuzzy_shape {
    THRONG_SHAPE_POINTS,    // x, membership, x, membership... The end values extend outwards.
    THRONG_SHAPE_TRIANGLE,  // a <= b <= c.
    THRONG_SHAPE_TRAPEZOID, // a <= b <= c <= d.
    THRONG_SHAPE_RECTANGLE, // start <= end.
    THRONG_SHAPE_RAMP,      // Where it is 0, and where it is 1, in either order.
    THRONG_SHAPE_SINGLETON, // x. An output's sets are all singletons, or none is.
    // The rest are curved.
    THRONG_SHAPE_GAUSSIAN,           // Mean, deviation.
    THRONG_SHAPE_LEFT_GAUSSIAN,      // The same, but 1 to the left of the mean.
    THRONG_SHAPE_RIGHT_GAUSSIAN,     // The same, but 1 to the right of it.
    THRONG_SHAPE_GAUSSIAN_PRODUCT,   // Mean and deviation of the left side, then of the right.
    THRONG_SHAPE_BELL,               // Centre, width, slope: 1 / (1 + |(x - c) / w|^(2 s)).
    THRONG_SHAPE_SIGMOID,            // Inflection, slope.
    THRONG_SHAPE_SIGMOID_DIFFERENCE, // Left, rising, falling, right.
    THRONG_SHAPE_SIGMOID_PRODUCT,    // Left, rising, falling, right.
    THRONG_SHAPE_S,                  // Start, end: two parabolas from 0 to 1.
    THRONG_SHAPE_Z,                  // Start, end: from 1 to 0.
    THRONG_SHAPE_PI,                 // An S, then a Z.
    THRONG_SHAPE_COSINE,             // Centre, width.
    THRONG_SHAPE_CONCAVE,            // Inflection, end.
    THRONG_SHAPE_SPIKE,              // Centre, width.
    THRONG_FUZZY_SHAPES              // Their count. THRONG_SHAPE_COUNT is that of bodies.
} throng_fuzzy_shape;

// For AND, and for how a rule's strength cuts down the set that it concludes.
typedef enum throng_fuzzy_and {
    THRONG_AND_MIN,
    THRONG_AND_PRODUCT,
    THRONG_AND_BOUNDED, // max(0, a + b - 1).
    THRONG_AND_DRASTIC,
    THRONG_AND_EINSTEIN,
    THRONG_AND_HAMACHER,
    THRONG_AND_NILPOTENT,
    THRONG_AND_COUNT
} throng_fuzzy_and;

// For OR, and for how an output gathers its rules. The first seven are the duals of those above.
typedef enum throng_fuzzy_or {
    THRONG_OR_MAX,
    THRONG_OR_PROBABILISTIC, // a + b - a b.
    THRONG_OR_BOUNDED,       // min(1, a + b).
    THRONG_OR_DRASTIC,
    THRONG_OR_EINSTEIN,
    THRONG_OR_HAMACHER,
    THRONG_OR_NILPOTENT,
    THRONG_OR_SUM, // Only to gather. IEC's normalised sum gives the same crisp values.
    THRONG_OR_COUNT
} throng_fuzzy_or;

typedef enum throng_fuzzy_method {
    THRONG_CENTROID, // Of singletons, their weighted mean.
    THRONG_BISECTOR,
    THRONG_MEAN_OF_MAXIMA,
    THRONG_LEAST_MAXIMUM,
    THRONG_GREATEST_MAXIMUM,
    THRONG_METHOD_COUNT
} throng_fuzzy_method;

typedef enum throng_fuzzy_hedge_kind {
    THRONG_HEDGE_NOT,
    THRONG_HEDGE_VERY,      // The square.
    THRONG_HEDGE_SOMEWHAT,  // The square root.
    THRONG_HEDGE_INTENSIFY, // 2 m^2 up to a half, then 1 - 2 (1 - m)^2: fuzzylite's `extremely`.
    THRONG_HEDGE_SELDOM,    // The inverse of that.
    THRONG_HEDGE_ANY,       // 1.
    THRONG_HEDGE_POWER,     // m to `power`, which is from 0.01 to 100.
    THRONG_HEDGE_COUNT
} throng_fuzzy_hedge_kind;

#endif
