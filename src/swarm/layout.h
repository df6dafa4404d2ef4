// What the host and the kernel of swarms share. Every device reads this file.
#ifndef THRONG_SWARM_LAYOUT_H
#define THRONG_SWARM_LAYOUT_H

#include <stdint.h>

// The engine's buffers. Those of points have a column for each dimension, `stride` floats apart.
enum {
    SWARM_ORDERS,
    SWARM_CODE, // The formula.
    SWARM_AXES,
    SWARM_LURES, // For each attractor its strength, and then its point.
    SWARM_ROWS,  // The columns below.
    SWARM_TALLIES,
    SWARM_BESTS, // Two points, each in one piece: the best ever, and the global best that is saved.
    SWARM_POSITIONS,
    SWARM_TRIALS,
    SWARM_VELOCITIES,
    SWARM_MEMORIES, // Personal bests.
    SWARM_BUFFER_COUNT
};

enum {
    SWARM_COST,
    SWARM_TRIAL_COST,
    SWARM_MEMORY_COST,
    SWARM_FAILURES,
    SWARM_STATE,
    SWARM_COLUMNS
};

// A particle's state.
enum {
    SWARM_TRIED = 1,   // It takes part in this move.
    SWARM_MOVED = 2,   // Its trial is somewhere else, and so needs a cost.
    SWARM_UPDATED = 4, // It has found a better place in this iteration.
};

// The stages that a launch runs. Only the first two may go together.
enum {
    SWARM_PROPOSE = 1,
    SWARM_PRICE = 2,
    SWARM_ACCEPT = 4,
    SWARM_TALLY = 8, // A row is a tile.
    SWARM_KEEP = 16, // A row is a dimension. The next words are a particle, and which of the bests.
};

// The rows of one tally, whose sum must not depend on how the work is shared.
#define SWARM_TILE 256

enum {
    SWARM_ACKLEY,
    SWARM_SPHERE,
    SWARM_RASTRIGIN,
    SWARM_ROSENBROCK,
    SWARM_GRIEWANK,
    SWARM_FORMULA
};

// A move's switches.
enum {
    SWARM_ONLY_IF_BETTER = 1 << 0,
    SWARM_ONLY_IF_NOT_UPDATED = 1 << 1,
    SWARM_BY_FITNESS = 1 << 2,
    SWARM_TO_BETTER = 1 << 3,
    SWARM_TO_RANDOM = 1 << 4,
    SWARM_TO_FITTER = 1 << 5,
    SWARM_EXPONENTIAL = 1 << 6,
    SWARM_USE_DISTANCE = 1 << 7,
    SWARM_USE_VELOCITY = 1 << 8,
    SWARM_RANDOMNESS = 1 << 9,
    SWARM_EITHER_WAY = 1 << 10,
    SWARM_ONE_COORDINATE = 1 << 11,
    SWARM_PLAIN_UNITS = 1 << 12,
    SWARM_GAUSSIAN = 1 << 13,
    SWARM_UNIFORM = 1 << 14,
    SWARM_ANYWHERE = 1 << 15,
    // The engine's own.
    SWARM_FIRST = 1 << 16, // Of an iteration.
    SWARM_START = 1 << 17,
    SWARM_TO_LURES = 1 << 18,
};

// One move, with the pace and the fading already in its numbers.
typedef struct throng_swarm_move {
    uint32_t switches, sample;
    int32_t after_failures;
    float chance, attraction, half_power, distance_multiplier, velocity_multiplier, damping;
    float global_best, personal_best, random_size;
} throng_swarm_move;

typedef struct throng_swarm_orders {
    uint32_t population, dimensions, stride, function, code_length;
    uint32_t remembers; // Whether any move uses the personal bests.
    float scale;
    uint32_t first_lure, lure_end; // The attractors that may draw particles.
    int32_t trap;
    float light, dimming, trap_slope;
    // These change with each move.
    uint32_t allowed; // Rows from here on would overspend the evaluations.
    uint32_t key[2];
    float best_cost;
    throng_swarm_move move;
} throng_swarm_orders;

typedef struct throng_swarm_axis {
    float low, high, width, per_width, offset;
} throng_swarm_axis;

typedef struct throng_swarm_tally {
    double sum;
    float least;
    uint32_t least_row, evaluations;
    uint32_t bad_row; // The first whose trial has no cost, or the population.
} throng_swarm_tally;

// A formula runs on a stack.
#define SWARM_STACK 32
#define SWARM_MOST_CODE 512
enum {
    // These push.
    SWARM_NUMBER,
    SWARM_COORDINATE,
    SWARM_EACH, // The loop's coordinate, plus `whole`.
    SWARM_INDEX,
    // These take two.
    SWARM_ADD,
    SWARM_SUBTRACT,
    SWARM_MULTIPLY,
    SWARM_DIVIDE,
    SWARM_POWER,
    SWARM_LEAST,
    SWARM_MOST,
    // These take one.
    SWARM_NEGATE,
    SWARM_WHOLE_POWER,
    SWARM_ABS,
    SWARM_SQRT,
    SWARM_EXP,
    SWARM_LOG,
    SWARM_SIN,
    SWARM_COS,
    SWARM_FLOOR,
    SWARM_REPEAT, // Goes back to `whole` until the loop has run `number` times.
};

typedef struct throng_swarm_op {
    int32_t kind, whole;
    float number;
} throng_swarm_op;

#endif
