// The insides of a controller: conditions, trees of motions, state machines and styles.
#ifndef THRONG_MOTION_CONTROL_H
#define THRONG_MOTION_CONTROL_H

#include "motion/controller.h"

enum {
    THRONG_MOST_NAMES = 1024, // Of motions.
    THRONG_MOST_WORDS = 127,  // Actions, and styles.
    THRONG_NAME_ROOM = 40,
    THRONG_MOST_LAYERS = 5,
    THRONG_MOST_STATES = 1024,
    THRONG_MOST_LEAVES = 32, // Tables that one tree may blend at once.
    THRONG_MOST_SWAPS = 12,  // In one style.
    THRONG_DEEPEST_TREE = 24,
    THRONG_NONE = -1
};

// What conditions and blends can ask about a person. docs/motion/controller.md gives the meanings.
// clang-format off
#define THRONG_INPUTS(X) \
    X(SPEED, "speed") X(PACE, "pace") X(VIGOUR, "vigour") X(RUNNING, "running") X(SPRINT, "sprint") \
    X(SIDEWAYS, "sideways") X(TURNING, "turning") X(STAIRS, "stairs") X(SLOPE, "slope") \
    X(STEPPING, "stepping") X(SETTLED, "settled") X(CROWDING, "crowding") X(QUEUEING, "queueing") \
    X(SPEAKING, "speaking") X(PARTNERS, "partners") X(SEATED, "seated") X(CARRIED, "carried") \
    X(WHEELCHAIR, "wheelchair") X(AGE, "age") X(BUILD, "build") X(GIRTH, "girth") \
    X(FEMALE, "female") X(LUCK, "luck") X(LEFT_FREE, "left_free") X(RIGHT_FREE, "right_free") \
    X(BAGGED, "bagged") X(ACTING, "acting") X(TIME, "time") X(DWELL, "dwell") \
    X(LEFT_HAND, "left_hand") X(RIGHT_HAND, "right_hand") X(ACTION, "action") X(STYLE, "style")
#define THRONG_INPUT(name, word) THRONG_IN_##name,
typedef enum throng_input { THRONG_INPUTS(THRONG_INPUT) THRONG_INPUT_COUNT } throng_input;
#undef THRONG_INPUT
// clang-format on

// Those from here on are the index of a word, and not an amount.
enum { THRONG_FIRST_WORD_INPUT = THRONG_IN_LEFT_HAND };

typedef struct throng_test {
    throng_input input;
    uint32_t left; // Tests from this one to the end of its clause.
    float low, high;
    uint64_t words[2]; // A bit for each that passes.
} throng_test;

// A run of some array of the controller's.
typedef struct throng_run_of {
    uint32_t first, count;
} throng_run_of;

// Tests: it holds if all those of any one clause pass. With none, it was not given.
typedef throng_run_of throng_when;

typedef enum throng_branch_kind {
    THRONG_BRANCH_NOTHING,
    THRONG_BRANCH_TABLE, // `child` is the table.
    THRONG_BRANCH_NAME,  // Stands for `child`, unless a style swaps it.
    THRONG_BRANCH_GROW,  // `child`, with its swings scaled by the input.
    THRONG_BRANCH_BLEND, // The two twigs on either side of the input.
    THRONG_BRANCH_PICK,  // One twig, by the person's dice.
    THRONG_BRANCH_VARY,  // One twig, by dice thrown as the state is entered.
    THRONG_BRANCH_ADD,   // The first twig, and how each of the others differs from standing.
} throng_branch_kind;

typedef struct throng_branch {
    throng_branch_kind kind;
    throng_input input;
    int32_t child;
    bool swapped; // By some style.
    throng_run_of twigs;
} throng_branch;

typedef struct throng_twig {
    float at; // The input's value, or the sum of the shares so far over the sum of all.
    int32_t branch;
} throng_twig;

// Its rows and their mean hold how each posture differs from standing.
typedef struct throng_table {
    throng_motion motion;
    throng_posture mean;
    bool has_feet; // Whether they do anything of their own.
    float stray;   // Metres, about, that it takes a body from where it stands.
    float varies;  // How much of a person's own swing it takes, from 0 to 1.
} throng_table;

typedef struct throng_transition {
    throng_when when;
    int32_t to;
} throng_transition;

typedef struct throng_state {
    int32_t parent, first_child, sibling;
    int32_t branch;      // Of a state with no children.
    int32_t next, leave; // A sibling that follows it; a child that is played on the way out.
    throng_when when, until;
    throng_run_of transitions;
    float fade, delay;
    float holds; // 1 if a motion that is done once then keeps its last posture.
} throng_state;

typedef struct throng_style {
    float share;
    throng_when suits, always;
    int32_t left_hand, right_hand; // What it puts in them, as in gear.h, or THRONG_NONE.
    bool rolls;                    // In a wheelchair.
    uint32_t swap_count;
    struct {
        int32_t name, branch;
    } swaps[THRONG_MOST_SWAPS];
} throng_style;

typedef struct throng_words {
    uint32_t count;
    const char *list[THRONG_MOST_WORDS + 2]; // Ends with NULL.
    char text[THRONG_MOST_WORDS + 1][THRONG_NAME_ROOM];
} throng_words;

struct throng_controller {
    throng_allocator allocator;
    throng_test *tests;
    throng_branch *branches; // The first is nothing.
    throng_twig *twigs;
    throng_table *tables;
    throng_transition *transitions;
    throng_state *states;
    uint32_t test_count, branch_count, twig_count, table_count, transition_count, state_count;
    int32_t layers[THRONG_MOST_LAYERS]; // The state that holds each one's.
    uint32_t layer_count;
    throng_posture standing; // What a keyed motion has where it says nothing.
    throng_words actions;    // The first is "none".
    float action_seconds[THRONG_MOST_WORDS + 1];
    throng_words style_names;
    throng_style styles[THRONG_MOST_WORDS + 1];
};

static inline bool throng_test_passes(const throng_test *test, float value) {
    if ((int)test->input < THRONG_FIRST_WORD_INPUT)
        return value >= test->low && value <= test->high;
    uint32_t word = (uint32_t)value;
    return test->words[word / 64] >> word % 64 & 1;
}

// False for a condition that was not given.
static inline bool throng_holds(const throng_controller *controller, throng_when condition,
                                const float *inputs) {
    for (uint32_t i = 0; i < condition.count;) {
        const throng_test *test = &controller->tests[condition.first + i];
        if (!throng_test_passes(test, inputs[test->input])) i += test->left;
        else if (test->left == 1) return true;
        else i++;
    }
    return false;
}

#endif
