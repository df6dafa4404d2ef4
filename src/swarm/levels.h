// Levels by generate-and-test, and the solver that proves them.
#ifndef THRONG_SWARM_LEVELS_H
#define THRONG_SWARM_LEVELS_H

#include "swarm/puzzle.h"

#define THRONG_LAST_LEVEL 9999

// Finds the slowest pace at which the algorithm reliably fills the jar, or fails if it never can.
throng_status throng_puzzle_prepare(const throng_algorithm *algorithm, uint64_t seed,
                                    throng_puzzle *out, throng_error *err);

// The same level for the same puzzle and number, from 1. Later ones are harder.
throng_status throng_level_make(const throng_puzzle *puzzle, uint32_t number, throng_level *out,
                                throng_error *err);

// A layout that has won when simulated, and is as few moves from `from` as the search can find.
// Its count is 0 if there is none.
throng_status throng_level_solve(const throng_puzzle *puzzle, const throng_level *level,
                                 const throng_layout *from, throng_layout *out, throng_error *err);

// A layout with three daisies side by side. If it can, it balances on the jar, so that nothing but
// the trap stands in the way of a win.
throng_layout throng_level_trap(const throng_level *level);

// Counts of levels.
typedef struct throng_level_tally {
    uint32_t levels, solutions_won, starts_lost, trapped;
    uint32_t balanced_traps;
} throng_level_tally;

// Simulates a level's solution, its start and its trap afresh, and adds what happened.
throng_status throng_level_check(const throng_puzzle *puzzle, const throng_level *level,
                                 throng_level_tally *tally, throng_error *err);

#endif
