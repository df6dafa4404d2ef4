// A cost and a move of your own: where should a kiosk stand, for the shortest walks to it?
//   cc swarm.c $(pkg-config --cflags --libs throng) -lm -o swarm
#include <math.h>
#include <stdio.h>
#include <throng/swarm.h>

static const throng_point gates[] = {{0, 0}, {90, 10}, {70, 60}, {10, 50}};

static double walking(void *context, const double *at, uint32_t dimensions) {
    (void)context;
    (void)dimensions;
    if (hypot(at[0] - 40, at[1] - 32) < 12) return INFINITY; // A pond.
    double metres = 0;
    for (size_t i = 0; i < sizeof gates / sizeof *gates; i++)
        metres += hypot(at[0] - gates[i].x, at[1] - gates[i].y);
    return metres;
}

// Turns about the best place by a random angle, and closes in on it.
static void spiral(void *context, const throng_particle *particle, double *next) {
    double shrink = *(const double *)context, angle = (double)(particle->random % 628) / 100;
    const double *best = particle->global_best;
    double x = particle->position[0] - best[0], y = particle->position[1] - best[1];
    next[0] = best[0] + shrink * (x * cos(angle) - y * sin(angle));
    next[1] = best[1] + shrink * (x * sin(angle) + y * cos(angle));
}

int main(void) {
    double shrink = 0.9;
    throng_move_def forage, circle;
    throng_move_def_init(&forage);
    forage.only_if_better = forage.save_global_best = true;
    circle = forage;
    forage.against = THRONG_AGAINST_RANDOM;
    forage.either_way = true;
    circle.callback = spiral;
    circle.context = &shrink;

    throng_swarm_def def;
    throng_swarm_def_init(&def);
    def.cost = walking;
    def.lows = (const double[]){0, 0};
    def.highs = (const double[]){90, 60};
    def.stall = 20;

    throng_error err;
    throng_algorithm *algorithm = NULL; // With libthrong-io, throng_algorithm_load reads a file.
    throng_swarm *swarm = NULL;
    bool failed = throng_algorithm_create("spiral", &algorithm, &err) ||
                  throng_algorithm_add(algorithm, &forage, &err) ||
                  throng_algorithm_add(algorithm, &circle, &err);
    def.algorithm = algorithm;
    failed = failed || throng_swarm_create(&def, &swarm, &err) || throng_swarm_run(swarm, &err);
    if (failed) {
        fprintf(stderr, "%s\n", err.message);
    } else {
        throng_swarm_info info;
        throng_swarm_describe(swarm, &info);
        printf("At %.1f, %.1f the walks add up to %.1f m; that took %u tries.\n", info.best[0],
               info.best[1], info.best_cost, (unsigned)info.evaluations);
    }
    throng_swarm_destroy(swarm);
    throng_algorithm_destroy(algorithm);
    return failed;
}
