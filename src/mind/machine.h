// The inside of a state machine: its tables, and what only the host needs.
#ifndef THRONG_MIND_MACHINE_H
#define THRONG_MIND_MACHINE_H

#include <throng/fuzzy.h>
#include <throng/machine.h>

#include "kernels/machine_table.h"

enum {
    THRONG_NAME_ROOM = 64,
    THRONG_MAX_JOURNEYS = 64,
    THRONG_MAX_ALTERNATIVES = 16,
    THRONG_MAX_CLAUSES = 2 * THRONG_MAX_TESTS,
    THRONG_MIND_HEADER = 5, // Words before the timers: see throng_mind.
};

typedef struct throng_name {
    char text[THRONG_NAME_ROOM];
} throng_name;

typedef enum throng_use {
    THRONG_USE_NUMBER,      // A map or a signal that is compared with numbers,
    THRONG_USE_ANY,         // or only with zero,
    THRONG_USE_LABELS,      // or with labels.
    THRONG_USE_LABEL,       // One of those.
    THRONG_USE_STEER,       // A map.
    THRONG_USE_PAINT,       // Likewise.
    THRONG_USE_DESTINATION, //
    THRONG_USE_ACTION,      //
} throng_use;

// A name whose meaning lies outside the machine, and where it is first used in that way.
typedef struct throng_mention {
    throng_name name;
    throng_use use;
    int32_t of; // For a label, the mention of its map.
    uint32_t line;
} throng_mention;

// Where a state sends people. From THRONG_GO_JOURNEY on, it is one of the machine's journeys.
enum { THRONG_GO_ROUTE, THRONG_GO_MAPS, THRONG_GO_NOWHERE, THRONG_GO_JOURNEY };
typedef enum throng_ending { THRONG_END_STAY, THRONG_END_LEAVE, THRONG_END_WANDER } throng_ending;

typedef struct throng_journey {
    int32_t destinations[THRONG_MAX_ALTERNATIVES]; // Mentions. People take the nearest.
    int32_t count;
    throng_ending ending;
    uint32_t line;
} throng_journey;

#define THRONG_UNSAID (-1)

typedef enum throng_speed_kind { THRONG_SPEED_METRES, THRONG_SPEED_PACE } throng_speed_kind;

// What a state has people do, with what it takes from the states round it.
typedef struct throng_conduct {
    int32_t go;
    int32_t speed_kind;
    int32_t speed;      // In thousandths,
    int32_t speed_word; // or else this word of the mind, if it is not 0.
    int32_t action;     // A mention, or THRONG_MAX_MENTIONS for none.
    int32_t colour;     // 0xrrggbb.
} throng_conduct;

// What a value may start at, instead of a number. Only the host knows them.
typedef enum throng_value_trait {
    THRONG_VALUE_DRAWN,
    THRONG_VALUE_AGE,
    THRONG_VALUE_HEIGHT
} throng_value_trait;

// A condition as it was written. The tables have the same tests, with jumps between them.
typedef struct throng_proviso {
    enum { THRONG_CLAUSE_TEST, THRONG_CLAUSE_AND, THRONG_CLAUSE_OR } kind;
    bool negated;
    int32_t left, right; // Clauses; or `left` is a test.
} throng_proviso;

struct throng_machine {
    throng_machine_table table; // With no links.
    char *file;
    throng_name name;
    uint64_t
        digest; // Of its text and its rules', so that it does not depend on the tables' layout.
    int32_t state_count; // The last one's number.
    int32_t transition_count, test_count, choice_count, clause_count, mention_count, journey_count;
    int32_t mind_words;
    int32_t widest_count; // The largest radius in which neighbours are counted.
    bool counts_anybody, senses_speed;

    throng_name state_names[THRONG_MAX_STATES + 1];
    throng_conduct conducts[THRONG_MAX_STATES + 1];
    int32_t conditions[THRONG_MAX_TRANSITIONS]; // A clause for each, or THRONG_UNSAID.
    throng_proviso clauses[THRONG_MAX_CLAUSES];
    throng_mention mentions[THRONG_MAX_MENTIONS];
    throng_journey journeys[THRONG_MAX_JOURNEYS];
    throng_name value_names[THRONG_MAX_VALUES];
    throng_value_trait value_traits[THRONG_MAX_VALUES];

    throng_fuzzy *rules; // Or NULL.
    char *rules_file;
    uint32_t input_variables[THRONG_MAX_INPUTS];
    uint32_t value_variables[THRONG_MAX_VALUES]; // THRONG_FUZZY_NONE unless it is an output.
};

static inline int32_t throng_state_of(uint32_t states, int32_t layer) {
    return (int32_t)(states >> 8 * layer & 255);
}

// What somebody in these states does. Later layers overrule earlier ones.
static inline throng_conduct throng_conduct_in(const throng_machine *machine, uint32_t states) {
    throng_conduct all = machine->conducts[states & 255];
    while (states >>= 8) {
        const throng_conduct *own = &machine->conducts[states & 255];
        if (own->go != THRONG_UNSAID) all.go = own->go;
        if (own->action != THRONG_UNSAID) all.action = own->action;
        if (own->colour != THRONG_UNSAID) all.colour = own->colour;
        if (own->speed_kind == THRONG_UNSAID) continue;
        all.speed_kind = own->speed_kind;
        all.speed = own->speed;
        all.speed_word = own->speed_word;
    }
    if (all.go == THRONG_UNSAID) all.go = THRONG_GO_ROUTE;
    if (all.action == THRONG_MAX_MENTIONS) all.action = THRONG_UNSAID;
    return all;
}

// The index of a value, or -1.
int32_t throng_machine_find_value(const throng_machine *machine, const char *name);

// Refuses a name that is not among `known`, which ends with NULL, and suggests the nearest.
throng_status throng_refuse_name(const char *file, uint32_t line, const char *noun,
                                 const char *name, const char *const *known, throng_error *err);

#endif
