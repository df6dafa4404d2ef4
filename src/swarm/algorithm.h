// An algorithm, and the table of switches that checking, reading and describing one all go by.
#ifndef THRONG_SWARM_ALGORITHM_H
#define THRONG_SWARM_ALGORITHM_H

#include <throng/swarm.h>

struct throng_algorithm {
    char name[64];
    uint32_t move_count;
    throng_move_def moves[THRONG_MAX_MOVES];
    char move_names[THRONG_MAX_MOVES][32]; // Empty unless a file gave one.
};

typedef enum throng_switch_kind {
    THRONG_SWITCH_FLAG,
    THRONG_SWITCH_NUMBER,
    THRONG_SWITCH_WHOLE,
    THRONG_SWITCH_WORD,
} throng_switch_kind;

typedef struct throng_switch {
    const char *group, *name;
    size_t offset; // In a throng_move_def.
    throng_switch_kind kind;
    double low, high;
    const char *const *words;
} throng_switch;

extern const throng_switch throng_switches[]; // A NULL name ends it.

double throng_switch_get(const throng_switch *which, const throng_move_def *move);
// The value is within the switch's range.
void throng_switch_set(const throng_switch *which, throng_move_def *move, double value);

#endif
