// The rules of the swarm puzzle. Daisies are the swarm's attractors, so their mean is the minimum
// of Ackley's function, and only where the algorithm takes the creatures decides an attempt.
#ifndef THRONG_SWARM_PUZZLE_H
#define THRONG_SWARM_PUZZLE_H

#include <throng/swarm.h>

#define THRONG_BOARD_HALF 4 // Tiles run from -4 to 4 each way.
#define THRONG_MOST_DAISIES 8
#define THRONG_FEWEST_CREATURES 10
#define THRONG_MOST_CREATURES 20
#define THRONG_PUZZLE_ITERATIONS 175
#define THRONG_TRAP_DAISIES 3

typedef struct throng_puzzle {
    const throng_algorithm *algorithm;
    uint64_t seed;
    double slowness; // The pace, for each creature. The pace is never under 1.
} throng_puzzle;

typedef struct throng_tile {
    int x, y;
} throng_tile;

typedef struct throng_layout {
    uint32_t count;
    throng_tile daisies[THRONG_MOST_DAISIES];
} throng_layout;

typedef struct throng_level {
    uint32_t number, creatures, needed;
    uint32_t moves; // From `start` to `solution`.
    uint64_t seed;
    throng_tile jar;
    throng_layout start, solution;
    throng_point spread[THRONG_MOST_CREATURES]; // Of the creatures, from the minimum.
} throng_level;

bool throng_tile_is_on_board(throng_tile tile);
// On the board, with neither the jar nor a daisy.
bool throng_tile_is_free(const throng_level *level, const throng_layout *layout, throng_tile tile);

// The daisy on a tile, or -1.
int throng_layout_find(const throng_layout *layout, throng_tile tile);
throng_point throng_layout_mean(const throng_layout *layout);
bool throng_layout_balances(const throng_layout *layout, throng_tile tile);
// Daisies are alike, so these two count the tiles that differ.
uint32_t throng_layout_moves(const throng_layout *from, const throng_layout *to);
bool throng_layout_next_move(const throng_layout *from, const throng_layout *to, uint32_t *daisy,
                             throng_tile *tile);
// How many daisies join this one side to side, itself included. These two guide the solver's search
// and the player. An attempt never asks them.
uint32_t throng_layout_cluster(const throng_layout *layout, uint32_t daisy);
bool throng_layout_has_trap(const throng_layout *layout);

// Where a creature waits: the swarm keeps its shape round the layout's minimum.
throng_point throng_level_place(const throng_level *level, const throng_layout *layout,
                                uint32_t creature);

// One that is caught still takes part in the algorithm, but stays caught.
typedef struct throng_attempt {
    throng_swarm *swarm;
    throng_tile jar;
    uint32_t creatures, needed;
    uint32_t iteration, caught, caught_at; // The last is the iteration of the latest catch.
    bool over, won;
    throng_point at[THRONG_MOST_CREATURES];
    uint8_t stayed[THRONG_MOST_CREATURES]; // Iterations in a row at the jar.
    bool in_jar[THRONG_MOST_CREATURES];
} throng_attempt;

// End it even if this fails. Its results outlast the end.
throng_status throng_attempt_begin(const throng_puzzle *puzzle, const throng_level *level,
                                   const throng_layout *layout, throng_attempt *out,
                                   throng_error *err);
throng_status throng_attempt_step(throng_attempt *attempt, throng_error *err);
void throng_attempt_end(throng_attempt *attempt);
// All three, until it is over.
throng_status throng_attempt_whole(const throng_puzzle *puzzle, const throng_level *level,
                                   const throng_layout *layout, throng_attempt *out,
                                   throng_error *err);

#endif
