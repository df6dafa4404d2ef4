// Swarms that search for the least of a cost. docs/swarm/algorithms.md has more.
//
// An algorithm is a list of moves, and one engine runs them all. A seed gives the same bits
// whatever the threads, instruction set and device. Inside, positions and costs are floats.
#ifndef THRONG_SWARM_H
#define THRONG_SWARM_H

#include <throng/world.h>

#ifdef __cplusplus
extern "C" {
#endif

#define THRONG_MAX_MOVES 16
#define THRONG_MAX_PARTICLES 4000000
#define THRONG_MAX_DIMENSIONS 10000
#define THRONG_MAX_ATTRACTORS 256

// ---- Algorithms ----

// Once it has its moves, any number of threads and swarms may share it.
typedef struct throng_algorithm throng_algorithm;

// Whom a particle is drawn to.
typedef enum throng_against {
    THRONG_AGAINST_NONE = 0,
    THRONG_AGAINST_BETTER = 1, // Each that costs less, in turn.
    THRONG_AGAINST_RANDOM = 2, // One other.
    THRONG_AGAINST_FITTER = 3, // The better of two others.
} throng_against;

typedef enum throng_random_vector {
    THRONG_RANDOM_NONE = 0,
    THRONG_RANDOM_GAUSSIAN = 1, // `random_size` is the standard deviation.
    THRONG_RANDOM_UNIFORM = 2,  // Up to `random_size` either way.
    THRONG_RANDOM_ANYWHERE = 3, // A leap to anywhere within the bounds.
} throng_random_vector;

// What a move of your own is told. It lasts for the call, and may gain fields at its end.
typedef struct throng_particle {
    uint32_t index, dimensions, iteration;
    uint64_t random; // Bits that follow from the seed, the iteration, the move and the index.
    const double *position, *global_best;
    double cost;
} throng_particle;

// `next` holds where the move's switches lead. Change it; it is then kept within the bounds.
typedef void throng_move_fn(void *context, const throng_particle *particle, double *next);

// The fields are the keys of an algorithm file. Lengths are in widths of the field.
typedef struct throng_move_def {
    uint32_t size; // Set by throng_move_def_init.
    // Update: who takes part, and what is kept.
    bool only_if_better, save_global_best, only_if_not_updated, by_fitness;
    double chance;           // Of taking part. Default 1.
    uint32_t after_failures; // Only after this many failures in a row for each dimension.
    // Particle.
    throng_against against;
    uint32_t sample; // The most that THRONG_AGAINST_BETTER looks at. Default 0, for everybody.
    // Next position.
    throng_random_vector random_vector;
    bool exponential, use_distance, use_velocity, randomness, either_way, one_coordinate;
    bool plain_units; // Lengths are in the coordinates' own units instead.
    bool unused;
    double attraction;                          // Default 1.
    double distance_power, distance_multiplier; // Defaults 2 and 1.
    double velocity_multiplier;                 // Default 0.7.
    double velocity_fade;                       // Its share left at the run's end. Default 1.
    double damping;                             // The greatest speed. Default 0, for none.
    double global_best, personal_best;          // The pulls of those. Default 0.
    double random_size;                         // Default 0.05.
    // Its share left after each iteration, and at the run's end. Default 1. Of two, the slower
    // holds.
    double random_decay, random_fade;
    throng_move_fn *callback; // Called on the thread that steps, in order of index.
    void *context;
} throng_move_def;

THRONG_API void throng_move_def_init_sized(throng_move_def *def, size_t size);
#define throng_move_def_init(def) throng_move_def_init_sized((def), sizeof *(def))

// One with no moves yet. The name is cut to 63 bytes.
THRONG_API throng_status throng_algorithm_create(const char *name, throng_algorithm **out,
                                                 throng_error *err);
THRONG_API throng_status throng_algorithm_add(throng_algorithm *algorithm,
                                              const throng_move_def *move, throng_error *err);
THRONG_API const char *throng_algorithm_name(const throng_algorithm *algorithm);
THRONG_API void throng_algorithm_destroy(throng_algorithm *algorithm);

// In libthrong-io: "firefly", "pso", "abc", or the path of an algorithm file.
THRONG_API throng_status throng_algorithm_load(const char *name_or_path, throng_algorithm **out,
                                               throng_error *err);

// ---- Swarms ----

// One thread at a time may call into it.
typedef struct throng_swarm throng_swarm;

// Called on the thread that steps, in order of particle, and never for one that has not moved.
// NaN ends the run with an error. Infinity marks a place to keep out of.
typedef double throng_cost_fn(void *context, const double *position, uint32_t dimensions);

// Everything is copied but the contexts. A list of points holds one whole point after another.
typedef struct throng_swarm_def {
    uint32_t size;       // Set by throng_swarm_def_init.
    uint32_t population; // Default 30.
    const throng_algorithm *algorithm;
    uint64_t seed;
    double pace; // Divides every step. Default 1.

    // "ackley" (the default), "sphere", "rastrigin", "rosenbrock", "griewank" or a formula.
    const char *function;
    throng_cost_fn *cost; // If set, it stands for `function`.
    void *cost_context;
    // The cost at x is that of (x - offset) / scale.
    const double *offset;       // One point, or NULL.
    double scale;               // Default 1.
    double low, high;           // Bounds of every coordinate. Default -2 and 2.
    const double *lows, *highs; // Or one for each dimension.
    const double *starts;       // A point for each particle. NULL scatters them over the field.
    uint32_t dimensions;        // Default 2.

    // Attractors add their mean to the offset. Each has a strength, which is the sum over them all
    // of attraction * exp(-absorption * distance^2). If the strongest outshines `light` it is a
    // trap: the cost rises by `trap_slope` for each unit of distance from it, and every iteration
    // draws the particles `pull` / pace of the way there. The defaults make a trap of any three
    // that join side to side on a grid of unit tiles, and of nothing else on such a grid.
    uint32_t attractor_count;
    const double *attractors;
    double attraction, absorption, light; // Defaults 1, 2 and 1.245.
    double pull, trap_slope;              // Defaults 0.5 and 20.
    // With no trap, a particle shines as light * exp(-dimming * (its cost - the best cost)), and is
    // drawn to nearby attractors that outshine it. Default 0.
    double dimming;

    // It stops at the first of these. 0 turns off any of the counts.
    double target;        // A best cost that is good enough. Default minus infinity.
    uint64_t evaluations; // Never exceeded.
    uint32_t iterations;  // Default 100. Moves fade over these or the evaluations.
    uint32_t stall;       // Iterations in a row with no better cost.

    // The rest are as in throng_world_def, and none of them changes a result.
    throng_device device;
    uint32_t device_number;
    uint32_t threads; // Default 1. 0 takes every core.
    throng_simd simd;
    throng_scheduler_fn *scheduler;
    void *scheduler_context;
    throng_allocator allocator;
} throng_swarm_def;

THRONG_API void throng_swarm_def_init_sized(throng_swarm_def *def, size_t size);
#define throng_swarm_def_init(def) throng_swarm_def_init_sized((def), sizeof *(def))

// Places the particles and finds their costs.
THRONG_API throng_status throng_swarm_create(const throng_swarm_def *def, throng_swarm **out,
                                             throng_error *err);
THRONG_API void throng_swarm_destroy(throng_swarm *swarm);

// One iteration, or nothing if it has stopped. After a failure, every step gives the same error.
THRONG_API throng_status throng_swarm_step(throng_swarm *swarm, throng_error *err);
// Steps until it stops. It needs `iterations`, `evaluations` or `stall`.
THRONG_API throng_status throng_swarm_run(throng_swarm *swarm, throng_error *err);

typedef enum throng_swarm_stop {
    THRONG_SWARM_RUNNING = 0,
    THRONG_SWARM_ITERATIONS = 1,
    THRONG_SWARM_EVALUATIONS = 2,
    THRONG_SWARM_TARGET = 3,
    THRONG_SWARM_STALLED = 4,
    THRONG_SWARM_FAILED = 5,
} throng_swarm_stop;

typedef struct throng_swarm_info {
    uint32_t iterations;
    throng_swarm_stop stop;
    uint64_t evaluations;
    double best_cost;         // The least that it has ever found.
    double average_cost;      // Of the particles now.
    double best_average_cost; // The least of those, at the start or after any iteration.
    const double *best;       // Where the best cost was. It lasts until the next step.
    const double *offset;     // With the attractors' mean.
    const double *strengths;  // Of each attractor.
    int32_t trap;             // The attractor that is one, or -1.
    uint32_t population, dimensions, attractor_count;
} throng_swarm_info;

THRONG_API void throng_swarm_describe_sized(const throng_swarm *swarm, throng_swarm_info *info,
                                            size_t size);
#define throng_swarm_describe(swarm, info)                                                         \
    throng_swarm_describe_sized((swarm), (info), sizeof *(info))

// A point and a cost for every particle. Either may be NULL.
THRONG_API throng_status throng_swarm_read(throng_swarm *swarm, double *positions, double *costs,
                                           throng_error *err);
// The costs at any points, as for drawing the landscape. They are not counted, and may be NaN.
THRONG_API throng_status throng_swarm_evaluate(throng_swarm *swarm, const double *points,
                                               uint32_t count, double *costs, throng_error *err);

#ifdef __cplusplus
}
#endif
#endif
