// A fuzzy system as it was written: what readers build, and writers and plots look at.
//
// Create one, add its parts in any order in which each follows what it names, and finish it. Until
// then, fields may be changed in place. Every part has its line, or 0, for messages.
#ifndef THRONG_MIND_FUZZY_H
#define THRONG_MIND_FUZZY_H

#include <throng/fuzzy.h>

#include "mind/terms.h"

#define THRONG_FUZZY_MAX_VARIABLES 4096
#define THRONG_FUZZY_MAX_SETS 256    // In one variable.
#define THRONG_FUZZY_MAX_POINTS 1024 // In one set.
#define THRONG_FUZZY_MAX_RULES 65536
#define THRONG_FUZZY_MAX_NODES 1048576
#define THRONG_FUZZY_MAX_DEPTH 256 // Of a condition's tree.
#define THRONG_FUZZY_MAX_SAMPLES 10000
#define THRONG_FUZZY_SAMPLES 200     // Where an output gives none.
#define THRONG_FUZZY_MAX_NUMBER 1e12 // Any coordinate's magnitude.
#define THRONG_FUZZY_MAX_HEDGES 4    // On one conclusion.

typedef struct throng_fuzzy_hedge {
    throng_fuzzy_hedge_kind kind;
    double power;
} throng_fuzzy_hedge;

// The `add` calls copy texts and arrays. A NULL text is stored as "".
typedef struct throng_fuzzy_variable {
    const char *name, *description;
    uint32_t line;
    bool is_output;   // Rules conclude it. Other rules may read it too.
    bool clamped;     // Its value is brought into its range before it is read.
    double low, high; // If they are equal, finishing takes the span of its sets.
    // For an output:
    throng_fuzzy_or gather;
    throng_fuzzy_method method;
    uint32_t samples;   // Where no exact answer is known. 0 is THRONG_FUZZY_SAMPLES.
    double fallback;    // Its value when no rule fires. May be NaN.
    bool keeps;         // Instead it then keeps the value that it had, which starts as `fallback`.
    uint32_t set_count; // Counted as sets are added.
} throng_fuzzy_variable;

// Sets are numbered through the whole system.
typedef struct throng_fuzzy_set {
    const char *name, *description;
    uint32_t line, variable;
    throng_fuzzy_shape shape;
    const double *numbers;
    uint32_t number_count;
    double height;   // Scales the shape. 0 is stored as 1.
    bool complement; // 1 less the scaled shape.
} throng_fuzzy_set;

typedef struct throng_fuzzy_block {
    const char *name, *description;
    uint32_t line;
    throng_fuzzy_and and_by, activation;
    throng_fuzzy_or or_by;
} throng_fuzzy_block;

typedef enum throng_fuzzy_node_kind {
    THRONG_NODE_IS,    // `set`: how far its variable's crisp value belongs to it.
    THRONG_NODE_FIRED, // `set`, of an output: how strongly earlier rules have concluded it.
    THRONG_NODE_HEDGE, // `hedge` of `left`. NOT is a hedge.
    THRONG_NODE_AND,   // `left` and `right`.
    THRONG_NODE_OR,
} throng_fuzzy_node_kind;

// A part of a condition. Finishing turns IS into FIRED where the rule's own block concludes that
// variable, as fuzzylite reads it. Otherwise an output is inferred first and read as an input is.
typedef struct throng_fuzzy_node {
    throng_fuzzy_node_kind kind;
    uint32_t line, set;
    uint32_t left, right; // Earlier nodes. Only rules of one block may share a node.
    throng_fuzzy_hedge hedge;
    uint32_t depth, size; // Of the tree under it, which adding it works out.
} throng_fuzzy_node;

typedef struct throng_fuzzy_conclusion {
    uint32_t set;
    uint32_t hedge_count; // They change the rule's strength, first to last, after its weight.
    throng_fuzzy_hedge hedges[THRONG_FUZZY_MAX_HEDGES];
} throng_fuzzy_conclusion;

typedef struct throng_fuzzy_rule {
    const char *name;
    uint32_t line, block;
    uint32_t condition; // A node.
    double weight;      // From 0 to 1. Remember to set it.
    bool own_operators; // It has these two in place of its block's, as FML allows.
    throng_fuzzy_and and_by;
    throng_fuzzy_or or_by;
    const throng_fuzzy_conclusion *conclusions;
    uint32_t conclusion_count;
} throng_fuzzy_rule;

struct throng_fuzzy {
    throng_allocator allocator;
    const char *name, *file; // `file` is NULL if there is none.
    throng_fuzzy_variable *variables;
    throng_fuzzy_set *sets;
    throng_fuzzy_block *blocks;
    throng_fuzzy_node *nodes;
    throng_fuzzy_rule *rules;
    uint32_t variable_count, set_count, block_count, node_count, rule_count;
    void **copies; // Every text and array that the parts point to.
    uint32_t copy_count;
    uint32_t condition_nodes; // In all rules, counting a shared node each time.

    // From finishing:
    uint32_t *order; // The outputs, each after those that it reads.
    uint32_t output_count;
    uint32_t *code; // As mind/code.h lays it out.
    uint32_t code_words;
    uint32_t *starts; // Where each of `order` starts in the code, and then where it ends.
    uint32_t slots;   // Of scratch.
};

// ---- Building. A part's number is its kind's count before it is added. ----
// What is wrong with a part is THRONG_BAD_INPUT, as "file:line: cause; expected ...".

throng_status throng_fuzzy_create(const char *name, const char *file,
                                  const throng_allocator *allocator, throng_fuzzy **out,
                                  throng_error *err);
throng_status throng_fuzzy_add_variable(throng_fuzzy *system, const throng_fuzzy_variable *variable,
                                        throng_error *err);
throng_status throng_fuzzy_add_set(throng_fuzzy *system, const throng_fuzzy_set *set,
                                   throng_error *err);
throng_status throng_fuzzy_add_block(throng_fuzzy *system, const throng_fuzzy_block *block,
                                     throng_error *err);
throng_status throng_fuzzy_add_node(throng_fuzzy *system, const throng_fuzzy_node *node,
                                    uint32_t *number, throng_error *err);
throng_status throng_fuzzy_add_rule(throng_fuzzy *system, const throng_fuzzy_rule *rule,
                                    throng_error *err);
// A copy that lasts as long as the system, for a field changed in place. NULL if out of memory.
const char *throng_fuzzy_keep(throng_fuzzy *system, const char *text);
// Checks the whole, orders the outputs, which must form no cycle, and compiles. There may be no
// rules, and no outputs. Nothing may change afterwards.
throng_status throng_fuzzy_finish(throng_fuzzy *system, throng_error *err);

// ---- Looking ----

// THRONG_FUZZY_NONE if the variable has no such set. Case is as in throng_fuzzy_find.
uint32_t throng_fuzzy_find_set(const throng_fuzzy *system, uint32_t variable, const char *name);
// The same look-ups, with a located message that suggests or lists names.
throng_status throng_fuzzy_need_variable(const throng_fuzzy *system, const char *name,
                                         uint32_t line, uint32_t *variable, throng_error *err);
throng_status throng_fuzzy_need_set(const throng_fuzzy *system, const char *variable,
                                    const char *name, uint32_t line, uint32_t *set,
                                    throng_error *err);

// "triangle" and so on, and how many numbers it takes: 0 for points, which take any pairs.
const char *throng_fuzzy_shape_name(throng_fuzzy_shape shape);
uint32_t throng_fuzzy_shape_numbers(throng_fuzzy_shape shape);

// A straight-sided set as x, membership pairs, with its height and complement applied. `pairs` has
// room for 2 * THRONG_FUZZY_MAX_POINTS. Returns the points, or 0 for a curved set.
uint32_t throng_fuzzy_outline(const throng_fuzzy_set *set, double *pairs);

// ---- In doubles, for plots and explanations (mind/explain.c). Kernels work in floats. ----

double throng_fuzzy_membership(const throng_fuzzy_set *set, double x);
// The same for set `number`, as a rule reads it: clamped, if its variable is.
double throng_fuzzy_degree(const throng_fuzzy *system, uint32_t number, float value);
// Each rule's strength, with its weight. `values` are as throng_fuzzy_evaluate left them.
void throng_fuzzy_strengths(const throng_fuzzy *system, const float *values, double *strengths);
// How strongly the rules before `rule` conclude a set.
double throng_fuzzy_fired(const throng_fuzzy *system, const double *strengths, uint32_t rule,
                          uint32_t set);
// The height at `x` of all that rules of those strengths conclude about an output.
double throng_fuzzy_gathered(const throng_fuzzy *system, const double *strengths, uint32_t output,
                             double x);

#endif
