// An algorithm that uses every part of the swarms' kernel, for comparing devices.
#ifndef THRONG_TESTS_CORE_SWARM_SAMPLE_H
#define THRONG_TESTS_CORE_SWARM_SAMPLE_H

#include <stdlib.h>
#include <string.h>
#include <throng/swarm.h>

#include "base/random.h"
#include "base/try.h"

static const char sample_formula[] =
    "sum(abs(x)^1.5 + sin(i * x) / 3) + mean(cos(next - x)) + log(1 + prod(x^2)) + "
    "min(floor(y), exp(-z)) - max(sqrt(abs(x)), 1)";

static inline throng_status add_sample_moves(throng_algorithm *algorithm, throng_error *err) {
    throng_move_def moves[3];
    for (int i = 0; i < 3; i++) throng_move_def_init(&moves[i]);
    throng_move_def *m = moves;
    m->save_global_best = m->exponential = m->use_distance = m->use_velocity = m->randomness = true;
    m->against = THRONG_AGAINST_BETTER;
    m->sample = 5;
    m->distance_power = 1.5;
    m->damping = 0.2;
    m->global_best = m->personal_best = 0.8;
    m->random_vector = THRONG_RANDOM_GAUSSIAN;
    m->random_fade = 0.1;
    m++;
    m->only_if_better = m->only_if_not_updated = m->by_fitness = true;
    m->one_coordinate = m->either_way = m->use_distance = true;
    m->against = THRONG_AGAINST_FITTER;
    m->random_vector = THRONG_RANDOM_UNIFORM;
    m++;
    m->after_failures = 1;
    m->random_vector = THRONG_RANDOM_ANYWHERE;
    for (int i = 0; i < 3; i++) RETURN_IF_FAILED(throng_algorithm_add(algorithm, &moves[i], err));
    return THRONG_OK;
}

static inline uint64_t hash_numbers(uint64_t hash, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint64_t bits;
        memcpy(&bits, numbers + i, sizeof bits);
        hash = throng_mix(hash ^ bits);
    }
    return hash;
}

// Runs that algorithm in 3 dimensions, with attractors that are a trap if the seed is odd.
static inline throng_status hash_sample_swarm(throng_swarm_def def, uint64_t *out,
                                              throng_error *err) {
    static const double daisies[] = {1, 0, 0.5, 1, 1, 0.5, 0, 1, 0.5};
    def.dimensions = 3;
    def.attractors = daisies;
    def.attractor_count = def.seed % 2 ? 3 : 2;
    def.dimming = 0.5;
    def.scale = 1.5;
    size_t count = (size_t)def.population * 4;
    double *numbers = calloc(count, sizeof *numbers);
    if (!numbers) return throng_fail_memory(err);
    throng_algorithm *algorithm = NULL;
    throng_swarm *swarm = NULL;
    throng_status status = throng_algorithm_create("sample", &algorithm, err);
    def.algorithm = algorithm;
    if (!status) status = add_sample_moves(algorithm, err);
    if (!status) status = throng_swarm_create(&def, &swarm, err);
    if (!status) status = throng_swarm_run(swarm, err);
    if (!status) status = throng_swarm_read(swarm, numbers + def.population, numbers, err);
    if (!status) {
        throng_swarm_info info;
        throng_swarm_describe(swarm, &info);
        *out = hash_numbers(hash_numbers(info.evaluations, info.best, 3), numbers, count);
        *out = hash_numbers(*out, &info.best_average_cost, 1);
    }
    throng_swarm_destroy(swarm);
    throng_algorithm_destroy(algorithm);
    free(numbers);
    return status;
}

#endif
