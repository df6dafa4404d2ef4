// The records that senses.h works on. Like that text, this is also GLSL.
#ifndef THRONG_KERNELS_SENSED_H
#define THRONG_KERNELS_SENSED_H

// Somebody in the world, for one step.
RECORD(throng_actor) {
    int32_t x, y, sheet;
    int32_t heading; // x and y, in twelve bits each.
    int32_t speed, status;
    uint32_t serial;
    int32_t machine; // One more than its index, or 0.
    int32_t mind;    // Where their words start in `minds`.
    // These two are ready after the first pass, and are all that others read of a mind.
    uint32_t states; // A byte for each layer: its innermost state. 0 before their first step.
    uint32_t next;   // In their bucket: one more than an actor's index, or 0.
    // The second pass writes these.
    uint32_t outcome;       // Their states after it.
    int32_t pull_x, pull_y; // The sum of the maps that they steer by.
    int32_t infers;         // 1 if the inputs of their rules have just been measured.
};

// Where a map lies. A signal has no columns, and one cell.
RECORD(throng_grid) {
    int32_t kind, sheet;
    int32_t x, y, cell;
    int32_t columns, rows;
    int32_t first;       // In `cells`.
    int32_t reach, span; // A slope is taken this many cells to each side, over so many millimetres.
};

RECORD(throng_beat) {
    uint32_t seed_low, seed_high;
    uint32_t clock, step; // Now, and since the last step.
    int32_t count;        // Of actors.
    int32_t bucket_shift,
        bucket_bits;   // There are 2 << 2 * bucket_bits, each 1 << bucket_shift wide.
    int32_t lists_all; // Or else only those in a state that somebody counts.
};

// A disc or a cone of paint, which fades to nothing at its rim.
RECORD(throng_brush) {
    int32_t map;
    int32_t radius; // In 1/64 m.
    int32_t fade;   // 2^30 over its square.
    int32_t cone;   // The cosine of half its angle, times its own size, in 256ths.
    int32_t strength;
};

#define MIND_STATES 0 // The index of a mind's word. Timers, values and inputs follow the host's.
#define KIND_GRADIENT 2
#define KIND_PAINT 3

#endif
