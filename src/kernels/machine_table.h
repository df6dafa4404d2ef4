// A state machine as the tables that kernels/machine.h runs. They hold only 32-bit words.
#ifndef THRONG_KERNELS_MACHINE_TABLE_H
#define THRONG_KERNELS_MACHINE_TABLE_H

#include <stdbool.h>

#include "base/portable.h"

enum {
    THRONG_MAX_STATES = 255, // Each layer counts as one.
    THRONG_MAX_STATE_DEPTH = 8,
    THRONG_MAX_TRANSITIONS = 1024,
    THRONG_MAX_TESTS = 1024,
    THRONG_MAX_CHOICES = 2048,
    THRONG_MAX_BRUSHES = 64,
    THRONG_MAX_PULLS = 64,
    THRONG_MAX_VALUES = 16,
    THRONG_MAX_INPUTS = 16,
    THRONG_MAX_MENTIONS = 256,
    THRONG_CERTAIN = 1 << 30, // As a chance.
    THRONG_HOLDS = -1,        // Where a test leads, if not to another.
    THRONG_FAILS = -2,
};

// What random numbers are for: one of these, plus the index of a transition, state or value.
enum {
    THRONG_LUCK_DELAY = 0,
    THRONG_LUCK_CHANCE = THRONG_MAX_TRANSITIONS,
    THRONG_LUCK_RATE = 2 * THRONG_MAX_TRANSITIONS,
    THRONG_LUCK_TARGET = 3 * THRONG_MAX_TRANSITIONS,
    THRONG_LUCK_START = 4 * THRONG_MAX_TRANSITIONS,
    THRONG_LUCK_VALUE = 5 * THRONG_MAX_TRANSITIONS,
};

typedef struct throng_range {
    int32_t first, end;
} throng_range;

// A state's habits, with those of the states round it.
enum {
    THRONG_COUNTED = 1, // A condition counts neighbours who are in it.
    THRONG_PAINTS = 2,
    THRONG_STEERS = 4,
};

// States are numbered from 1 as they are written, so those inside one follow it. A layer is the
// outermost state of its own tree.
typedef struct throng_state {
    int32_t last; // The last state inside it, or itself.
    int32_t layer, depth;
    int32_t path[THRONG_MAX_STATE_DEPTH]; // From its layer down to itself.
    int32_t timer;                        // The word of a mind that says when it was entered.
    int32_t habits;
    throng_range starts, transitions, brushes, pulls;
} throng_state;

typedef struct throng_choice {
    int32_t state;
    int32_t below; // It is taken if luck is below this, and no earlier one was.
} throng_choice;

typedef struct throng_transition {
    int32_t least, most; // Milliseconds in the state.
    int32_t chance;      // That it is open on a visit.
    int32_t rate;        // In a millisecond, or 0 for at once.
    int32_t test;        // The first, or THRONG_HOLDS.
    throng_range targets;
} throng_transition;

typedef enum throng_measure_kind {
    THRONG_MEASURE_MAP,    // `what` is a mention, and `length` how far ahead.
    THRONG_MEASURE_VALUE,  // `what` is a word of the mind.
    THRONG_MEASURE_NEAR,   // `what` is a state or 0, and `length` the radius.
    THRONG_MEASURE_IN,     // `what` is a state.
    THRONG_MEASURE_TIME,   // Likewise.
    THRONG_MEASURE_STATUS, // `what` is a throng_person_status.
    THRONG_MEASURE_SPEED,
} throng_measure_kind;

typedef struct throng_measure {
    int32_t kind, what, length;
    int32_t enough; // Neighbours, past which the count changes nothing.
} throng_measure;

typedef struct throng_test {
    throng_measure measure;
    int32_t low, high;
    int32_t label; // If not -1, the mention of the label that it must equal instead.
    int32_t yes, no;
} throng_test;

typedef struct throng_pull {
    int32_t map, weight;
} throng_pull;

typedef struct throng_machine_table throng_machine_table;
typedef struct throng_board throng_board;
typedef const throng_board *throng_scope;

#define RECORD(name)                                                                               \
    typedef struct name name;                                                                      \
    struct name
#include "kernels/sensed.h"
#undef RECORD

// Brushes and pulls name their maps by mention.
struct throng_machine_table {
    int32_t layer_count, layers[4];
    int32_t first_value, value_count, first_input, input_count; // Words of a mind.
    int32_t period;                                             // Of inference.
    int32_t brush_count, pull_count;
    int32_t links[THRONG_MAX_MENTIONS]; // The map or label that each mention means in a troupe.
    // The least and the most that each starts at. It is back to front for one that the host gives.
    throng_range values[THRONG_MAX_VALUES];
    throng_measure inputs[THRONG_MAX_INPUTS];
    throng_state states[THRONG_MAX_STATES + 1];
    throng_transition transitions[THRONG_MAX_TRANSITIONS];
    throng_test tests[THRONG_MAX_TESTS];
    throng_choice choices[THRONG_MAX_CHOICES];
    throng_brush brushes[THRONG_MAX_BRUSHES];
    throng_pull pulls[THRONG_MAX_PULLS];
};

// On a GPU, the buffer that holds each part of the board.
enum {
    THRONG_BOARD_TABLES,
    THRONG_BOARD_GRIDS,
    THRONG_BOARD_CELLS,
    THRONG_BOARD_BUCKETS,
    THRONG_BOARD_ACTORS,
    THRONG_BOARD_MINDS,
    THRONG_BOARD_BEAT,
    THRONG_BOARD_BUFFERS
};

// All that the kernels read and write.
struct throng_board {
    GLOBAL const throng_machine_table *tables;
    GLOBAL const throng_grid *grids;
    GLOBAL uint32_t *cells; // Signals, then paint, and then the maps that never change.
    GLOBAL uint32_t *buckets;
    GLOBAL throng_actor *actors;
    GLOBAL int32_t *minds;
    throng_beat beat;
};

#endif
