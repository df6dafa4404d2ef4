// What the files that check and compile a fuzzy system share.
#ifndef THRONG_MIND_COMPILER_H
#define THRONG_MIND_COMPILER_H

#include <math.h>
#include <string.h>

#include "base/try.h"
#include "base/words.h"
#include "mind/code.h"
#include "mind/fuzzy.h"

// A name from a file, fit for a message.
#define QUOTED(name) (throng_excerpt_of((name), strlen(name)).text)

static inline uint32_t throng_fuzzy_children(const throng_fuzzy_node *node) {
    return node->kind >= THRONG_NODE_AND ? 2 : node->kind == THRONG_NODE_HEDGE;
}

static inline uint32_t throng_fuzzy_concluded(const throng_fuzzy *system,
                                              const throng_fuzzy_conclusion *conclusion) {
    return system->sets[conclusion->set].variable;
}

static inline throng_fuzzy_and throng_fuzzy_and_of(const throng_fuzzy *system,
                                                   const throng_fuzzy_rule *rule) {
    return rule->own_operators ? rule->and_by : system->blocks[rule->block].and_by;
}

static inline throng_fuzzy_or throng_fuzzy_or_of(const throng_fuzzy *system,
                                                 const throng_fuzzy_rule *rule) {
    return rule->own_operators ? rule->or_by : system->blocks[rule->block].or_by;
}

// NaN has many forms, and this gives it one.
static inline float throng_fuzzy_fallback(const throng_fuzzy_variable *output) {
    return isnan(output->fallback) ? NAN : (float)output->fallback;
}

// ---- sets.c ----

throng_status throng_fuzzy_check_set(const throng_fuzzy *system, const throng_fuzzy_set *set,
                                     throng_error *err);
// Widens [*low, *high] to where the set rises and falls.
void throng_fuzzy_widen(const throng_fuzzy_set *set, double *low, double *high);
// The six numbers of a THRONG_OP_CURVE.
void throng_fuzzy_curve_numbers(const throng_fuzzy_set *set, float *numbers);
double throng_outline_at(const double *pairs, uint32_t points, double x);
// The next float on that `side`, -1 or 1; near 0, one far enough away to divide by the gap.
float throng_float_beside(float x, float side);

// ---- finish.c ----

// What it takes to infer one output.
typedef struct throng_fuzzy_needs {
    bool *rules;
    bool *fired;     // Sets that those rules read through THRONG_NODE_FIRED.
    uint32_t *reads; // For each variable, one more than a rule that reads its crisp value, or 0.
} throng_fuzzy_needs;

void throng_fuzzy_find_needs(const throng_fuzzy *system, uint32_t output,
                             throng_fuzzy_needs *needs);

// ---- compile.c ----

// A set of the output, cut down by the strength in a slot.
typedef struct throng_source {
    uint32_t set, slot;
    throng_fuzzy_and activation;
} throng_source;

// Once `failed` is set nothing more is written, so it is checked only at the end.
typedef struct throng_compiler {
    throng_fuzzy *system;
    bool failed, too_large;
    uint32_t slots;            // That this output has used,
    uint32_t *spare, spares;   // and those of them that are free again.
    uint32_t *loaded;          // For each variable, its slot or THRONG_FUZZY_NONE.
    uint32_t *degrees, *fired; // The same for each set.
    throng_source *sources;
    uint32_t source_count;
    double *outline; // Room for one.
} throng_compiler;

throng_status throng_fuzzy_compile(throng_fuzzy *system, throng_fuzzy_needs *needs,
                                   throng_error *err);
void throng_compiler_put(throng_compiler *c, const void *words, size_t bytes);
// Writes a step, followed by `bytes` of `list`, and returns the slot that it fills.
uint32_t throng_compiler_step(throng_compiler *c, throng_degree_step step, const void *list,
                              size_t bytes);
// A new slot with the greatest of each pair's lesser.
uint32_t throng_compiler_pairs(throng_compiler *c, const uint32_t *pairs, uint32_t count);

// ---- compile_sets.c ----

// The slot with the degree to which its variable belongs to the set of that number.
uint32_t throng_compile_membership(throng_compiler *c, uint32_t number);
// Writes the output's last step, from the sources.
void throng_compile_verdict(throng_compiler *c, uint32_t output);

// ---- compile_bands.c ----

// Writes `step` as a THRONG_OP_EXACT. False, with nothing written, if the centroid has no exact
// form, or too long a one.
bool throng_compile_bands(throng_compiler *c, throng_verdict_step step);

#endif
