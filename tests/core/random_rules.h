// Seeded fuzzy systems and inputs, which are the same on every machine. They need no test library.
#ifndef THRONG_TESTS_RANDOM_RULES_H
#define THRONG_TESTS_RANDOM_RULES_H

#include "mind/fuzzy.h"

enum { RANDOM_INPUTS = 3, RANDOM_VARIABLES = 6 };

typedef enum rule_kind {
    STRAIGHT_RULES, // Every output has an exact centroid.
    SMOOTH_RULES,   // Any shape, and any operator that makes no jumps.
    ANY_RULES,
} rule_kind;

// Three inputs and then three outputs, of which each may read the later ones.
throng_status random_rules(uint64_t seed, rule_kind kind, const throng_allocator *allocator,
                           throng_fuzzy **out, throng_error *err);
// Mostly in range. Some lie outside it, on a corner of a set, or are infinite or NaN.
float random_input(const throng_fuzzy *system, uint32_t variable, uint32_t row);
// Infers twice for `def->count` people with random inputs, and gives a hash of the outputs' bits.
throng_status hash_inferences(const throng_minds_def *def, uint64_t *hash, throng_error *err);

#endif
