// The host's side of the spectator engine.
#ifndef THRONG_MIND_STANDS_H
#define THRONG_MIND_STANDS_H

#include <throng/spectators.h>

#include "mind/inference.h"
#include "mind/stands_layout.h"

#define STANDS_LAST_TICK 4000000000U
#define STANDS_FURTHEST 3000.0 // Metres from the pitch's middle. Seats in centimetres are further.

struct throng_spectators {
    throng_allocator allocator;
    throng_engine *engine;
    throng_fuzzy *own_rules; // Or NULL.
    throng_inference inference;
    uint64_t digest; // Of the seed, the seats and the rules.

    throng_point *spots; // For each row.
    void *words;         // Room for 64 bits a row, for use within one call.
    stands_board board;
    bool board_changed; // Since the device had it.
    uint32_t tick;      // The latest that has run.
    uint32_t news;      // Bit d is for events that were told d ticks before the next.
    double remainder;   // Seconds.
};

// The built-in rules, which examples/rules/football.sbml repeats.
throng_status throng_football_rules(const throng_allocator *allocator, throng_fuzzy **out,
                                    throng_error *err);

// Finds the engine's names among the variables, and refuses rules that it cannot run.
throng_status throng_stands_bind(const throng_fuzzy *rules, uint32_t bound[STANDS_BINDINGS],
                                 throng_error *err);
// Of the outputs on which spectators act. The list ends with NULL.
const char *const *throng_stands_output_names(void);
// Whether spectators act on an output, or a rule reads it.
bool throng_stands_heed(const throng_fuzzy *rules, const uint32_t *bound, uint32_t output);
// What throng_spectators_set and _tell refuse. `*attribute` is STANDS_ATTRIBUTES for other inputs.
throng_status throng_stands_find_input(const throng_fuzzy *rules, const char *name, double value,
                                       uint32_t *variable, uint32_t *attribute, throng_error *err);
throng_status throng_stands_find_event(const throng_fuzzy *rules, const char *name,
                                       uint32_t *variable, throng_error *err);

// Everybody keeps their mood and what they are doing, and thinks by `rules` from the next tick.
// Those must last until the next swap has returned. Rules that are refused change nothing; after
// any other failure the spectators can only be destroyed. No earlier snapshot fits afterwards.
throng_status throng_stands_swap_rules(throng_spectators *s, const throng_fuzzy *rules,
                                       throng_error *err);

// Orders the def's seats, and works out who watches whom. It fills `s->spots`, the board's weights
// and the two arrays, which start zeroed, and adds the seats to the digest.
throng_status throng_stands_seat(throng_spectators *s, const throng_spectators_def *def,
                                 stands_seat *seats, stands_senses *senses, throng_error *err);

// Stirs in the sets and rules as they were written, which outlast any way of compiling them.
uint64_t throng_stands_digest_rules(const throng_fuzzy *rules, uint64_t digest);
// Of the tick and everybody's state. 0 if the device has failed.
uint64_t throng_stands_hash(throng_spectators *s);

#endif
