// What the files that compile a controller share.
#ifndef THRONG_MOTION_COMPILE_H
#define THRONG_MOTION_COMPILE_H

#include "base/flow.h"
#include "motion/control.h"
#include "motion/keyed.h"

typedef struct throng_motion_name {
    char text[THRONG_NAME_ROOM];
    throng_origin origin;  // Of its definition, or until then of its first mention.
    int32_t branch;        // A THRONG_BRANCH_NAME, with no child until it is defined.
    throng_sketch *sketch; // Of the last keyed motion that had the name, or NULL.
    float joined;          // The shares of those that have joined it.
    bool is_users, is_used;
    bool strides; // Some part of it goes by stride.
} throng_motion_name;

typedef struct throng_compiler {
    throng_controller *made;
    throng_error *err;
    throng_clip_fn *read_clip;
    void *context;
    throng_flow room, spare_room; // For the built-in entry in hand, and for a condition of ours.
    throng_key_pool keys;
    uint64_t rows; // In all tables so far.
    throng_motion_name names[THRONG_MOST_NAMES];
    const char *name_list[THRONG_MOST_NAMES + 1];
    uint32_t name_count, builtin_names;
    throng_motion_name *defining; // Or NULL.
    bool strides;                 // Some part of that goes by stride, so far.
    const char *gait;             // As throng_clip_fn takes it, for the motion in hand.
    int depth;
} throng_compiler;

#define THRONG_TRY(call)                                                                           \
    do {                                                                                           \
        throng_status tried = (call);                                                              \
        if (tried != THRONG_OK) return tried;                                                      \
    } while (0)

// ---- Reading values: compile_values.c. `what` names the value in messages. ----

// NULL if the node is not a mapping with that key.
const throng_node *throng_value_of(const throng_node *map, const char *key);
// "`what` is <the node>; expected `expected`".
void throng_report_value(throng_error *err, const throng_node *node, const char *what,
                         const char *expected);
#define throng_refuse(err, node, what, expected)                                                   \
    (throng_report_value((err), (node), (what), (expected)), THRONG_BAD_INPUT)
// Finds a word in a list that ends with NULL, or suggests one.
throng_status throng_take_word(const throng_node *node, const char *what, const char *const *words,
                               int *out, throng_error *err);
// It must be a mapping, or empty, whose keys are all in one list or the other, which may be NULL.
throng_status throng_take_keys(const throng_node *map, const char *what, const char *const *keys,
                               const char *const *more_keys, throng_error *err);
// Yes and no are 1 and 0. A NULL node leaves `out` as it is.
throng_status throng_take_number(const throng_node *node, const char *what, double low, double high,
                                 float *out, throng_error *err);
throng_status throng_take_name(const throng_node *node, const char *what, throng_error *err);
extern const char *const throng_input_names[];
extern const char *const throng_hand_names[2][8];
// A NULL node gives a condition with no tests.
throng_status throng_compile_condition(throng_compiler *k, const throng_node *node,
                                       throng_when *out);
// One that holds when `action` is asked for and `also`, which may be NULL, holds.
throng_status throng_compile_asked(throng_compiler *k, uint32_t action, const throng_node *also,
                                   throng_when *out);

// ---- Motions: compile_trees.c ----

// A name, or a mapping that makes a motion. Keys in `others`, which may be NULL, are passed over.
throng_status throng_compile_motion(throng_compiler *k, const throng_node *node,
                                    const char *const *others, int32_t *branch);
throng_status throng_define_motion(throng_compiler *k, const throng_node *name,
                                   const throng_node *node);
// The branch that stands for a name, which need not be defined yet.
throng_status throng_compile_name(throng_compiler *k, const throng_node *name, int32_t *branch);
// The name, if it is that of a motion that goes by stride; else NULL.
const char *throng_gait_named(const throng_compiler *k, const throng_node *name);
// In compile_checks.c.
throng_status throng_check_motions(throng_compiler *k);

// ---- State machines: compile_states.c ----

throng_status throng_compile_layer(throng_compiler *k, const throng_node *node, int32_t *root);
// Adds a state to a layer that plays a motion when `action` is asked for.
throng_status throng_compile_action(throng_compiler *k, const throng_node *node, uint32_t action,
                                    const char *const *layer_names);

#endif
