// A dress code, compiled. For each feature, the first rule that holds and names it gives its value.
#ifndef THRONG_PEOPLE_DRESS_CODE_H
#define THRONG_PEOPLE_DRESS_CODE_H

#include <throng/look.h>

#include "people/colours.h"
#include "people/shares.h"

struct chooser;

#define THRONG_DRESS_CODE_VERSION 1
enum { THRONG_MOST_PALETTES = 100, THRONG_MOST_RULES = 1000 };

// Holds if the bit for the class of the feature's value is set.
typedef struct throng_condition {
    uint64_t classes[4];
    throng_feature feature;
} throng_condition;

// What one rule says of one feature.
typedef struct throng_clause {
    uint32_t first_condition, condition_count;
    uint32_t rule;
    throng_feature feature;
    throng_feature unlike; // A colour to stand apart from, or THRONG_FEATURE_COUNT.
    double chance, fade;
    throng_shares shares;
} throng_clause;

// For each class of one feature's value, the clauses of a step whose conditions on it hold.
typedef struct throng_sieve {
    throng_feature feature;
    uint32_t clauses[256];
} throng_sieve;

// Up to 32 clauses of one feature, whose conditions are all tried at once.
typedef struct throng_dress_step {
    throng_feature feature;
    uint32_t first_clause, clauses; // The second has a bit for each.
    uint32_t sieve_count;           // They follow those of the step before.
} throng_dress_step;

struct throng_dress_code {
    throng_allocator allocator;
    throng_terms terms;
    throng_shares palettes[THRONG_MOST_PALETTES];
    throng_condition *conditions;
    // Those of one feature are together, and follow those of every feature that they depend on.
    throng_clause *clauses;
    throng_dress_step *steps;
    throng_sieve *sieves;
    uint32_t condition_count, clause_count, step_count, sieve_count, rule_count;
};

// What conditions tell apart: every value of a choice or a number, and a colour's family and
// whether it is light. It is below 256.
static inline uint32_t throng_class_of(throng_feature feature, int32_t value) {
    if (throng_features[feature].kind != THRONG_FEATURE_COLOUR) return (uint32_t)value & 255;
    return 2 * throng_hue_of((uint32_t)value) + (throng_brightness_of((uint32_t)value) >= 140);
}

// `root` is the tree of a dress code's file, or the like in a scene.
throng_status throng_dress_code_compile(const throng_node *root, const throng_allocator *allocator,
                                        throng_dress_code **out, throng_error *err);

// Makes the steps and sieves, once the clauses are in order. False if there is no memory.
bool throng_dress_code_index(throng_dress_code *code);

// Chooses every feature that the code has a rule for, but those that are pinned.
void throng_dress_code_apply(const throng_dress_code *code, const struct chooser *c,
                             const bool pinned[THRONG_FEATURE_COUNT],
                             int32_t values[THRONG_FEATURE_COUNT]);

// ---- The built-in ones ----

// Each text is a palette or a rule in flow style, or a comment that starts with '#'. The lists end
// with NULL. A code's own come before those of the code that it builds on.
typedef struct throng_dress_source {
    const char *about;
    const char *const *colours, *const *rules;
    const struct throng_dress_source *base;
} throng_dress_source;

extern const throng_dress_source throng_common_dress, throng_city_dress;
extern const char *const throng_dress_code_names[]; // Ends with NULL.
throng_status throng_dress_source_find(const throng_node *name, const throng_dress_source **out,
                                       throng_error *err);

#endif
