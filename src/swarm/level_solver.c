// Arithmetic proposes layouts whose mean is the jar, and simulation accepts or rejects them.
#include <stdlib.h>

#include "base/random.h"
#include "base/try.h"
#include "swarm/levels.h"

enum { SIDE = 2 * THRONG_BOARD_HALF + 1, TILES = SIDE * SIDE };
enum { SEARCH_BUDGET = 6000, MOST_SIMULATIONS = 2, TRAP_TRIES = 40 };

typedef struct search {
    const throng_level *level;
    const throng_layout *taken; // A daisy may not go where one of these is.
    throng_layout layout;       // So far.
    bool allows_traps;
    int budget;
} search;

// A shuffle of the board, since 32 and 81 have no common factor.
static throng_tile nth_tile(const throng_level *level, int n) {
    int index = (int)((level->seed % TILES + 32 * (uint64_t)n) % TILES);
    return (throng_tile){index % SIDE - THRONG_BOARD_HALF, index / SIDE - THRONG_BOARD_HALF};
}

// What the coordinates of the daisies yet to be placed must add up to.
static throng_tile shortfall(const search *s) {
    int all = (int)s->level->start.count;
    throng_tile rest = {all * s->level->jar.x, all * s->level->jar.y};
    for (uint32_t i = 0; i < s->layout.count; i++) {
        rest.x -= s->layout.daisies[i].x;
        rest.y -= s->layout.daisies[i].y;
    }
    return rest;
}

// Places the remaining daisies, on tiles from the `first`th on.
static bool complete(search *s, int first) {
    int left = (int)(s->level->start.count - s->layout.count);
    int reach = THRONG_BOARD_HALF * (left - 1);
    throng_tile rest = shortfall(s);
    if (!left) return !rest.x && !rest.y;
    for (int n = first; n < TILES && s->budget > 0; n++) {
        throng_tile tile = nth_tile(s->level, n);
        if (abs(rest.x - tile.x) > reach || abs(rest.y - tile.y) > reach ||
            !throng_tile_is_free(s->level, s->taken, tile))
            continue;
        s->budget--;
        s->layout.daisies[s->layout.count++] = tile;
        if ((s->allows_traps ||
             throng_layout_cluster(&s->layout, s->layout.count - 1) < THRONG_TRAP_DAISIES) &&
            complete(s, n + 1))
            return true;
        s->layout.count--;
    }
    return false;
}

// Keeps all but the daisies whose bits are set in `moved`. False unless that is `moves` of them.
static bool keep_others(search *s, uint32_t moved, uint32_t moves) {
    s->layout.count = 0;
    for (uint32_t i = 0; i < s->taken->count; i++)
        if (!(moved >> i & 1)) s->layout.daisies[s->layout.count++] = s->taken->daisies[i];
    return s->layout.count + moves == s->taken->count && !throng_layout_has_trap(&s->layout);
}

throng_status throng_level_solve(const throng_puzzle *puzzle, const throng_level *level,
                                 const throng_layout *from, throng_layout *out, throng_error *err) {
    int simulations = 0;
    *out = (throng_layout){0};
    for (uint32_t moves = 0; moves <= from->count; moves++) {
        search s = {.level = level, .taken = from, .budget = SEARCH_BUDGET};
        for (uint32_t moved = 0; moved < 1U << from->count; moved++) {
            if (!keep_others(&s, moved, moves) || !complete(&s, 0)) continue;
            throng_attempt attempt;
            RETURN_IF_FAILED(throng_attempt_whole(puzzle, level, &s.layout, &attempt, err));
            if (attempt.won) *out = s.layout;
            if (attempt.won || ++simulations == MOST_SIMULATIONS) return THRONG_OK;
        }
    }
    return THRONG_OK;
}

// Three in a row or round a corner. False if they do not fit.
static bool lay_three(const throng_level *level, uint64_t bits, throng_layout *out) {
    static const throng_tile steps[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    throng_tile tile = nth_tile(level, (int)((bits >> 8) % TILES));
    for (out->count = 0; out->count < THRONG_TRAP_DAISIES; bits >>= 2) {
        if (!throng_tile_is_free(level, out, tile)) return false;
        out->daisies[out->count++] = tile;
        tile = (throng_tile){tile.x + steps[bits & 3].x, tile.y + steps[bits & 3].y};
    }
    return true;
}

throng_layout throng_level_trap(const throng_level *level) {
    throng_layout three = {0};
    uint64_t bits = level->seed;
    for (int i = 0; i < TRAP_TRIES; i++) {
        do bits = throng_mix(bits);
        while (!lay_three(level, bits, &three));
        search s = {level, &three, three, true, SEARCH_BUDGET};
        if (complete(&s, 0)) return s.layout;
    }
    for (int n = 0; three.count < level->start.count; n++)
        if (throng_tile_is_free(level, &three, nth_tile(level, n)))
            three.daisies[three.count++] = nth_tile(level, n);
    return three;
}

// Whether the swarm settles on a daisy that has neighbours, as surely as it must on a jar. The jar
// has no part in the simulation, so we can put it there to watch.
static throng_status settles_in_trap(const throng_puzzle *puzzle, const throng_level *level,
                                     const throng_layout *layout, bool *out, throng_error *err) {
    throng_level watched = *level;
    throng_attempt attempt = {0};
    for (uint32_t i = 0; i < layout->count && !attempt.won; i++) {
        if (throng_layout_cluster(layout, i) < THRONG_TRAP_DAISIES) continue;
        watched.jar = layout->daisies[i];
        RETURN_IF_FAILED(throng_attempt_whole(puzzle, &watched, layout, &attempt, err));
    }
    *out = attempt.won;
    return THRONG_OK;
}

throng_status throng_level_check(const throng_puzzle *puzzle, const throng_level *level,
                                 throng_level_tally *tally, throng_error *err) {
    throng_attempt solution, start, lured;
    throng_layout trap = throng_level_trap(level);
    RETURN_IF_FAILED(throng_attempt_whole(puzzle, level, &level->solution, &solution, err));
    RETURN_IF_FAILED(throng_attempt_whole(puzzle, level, &level->start, &start, err));
    RETURN_IF_FAILED(throng_attempt_whole(puzzle, level, &trap, &lured, err));
    bool settles;
    RETURN_IF_FAILED(settles_in_trap(puzzle, level, &trap, &settles, err));
    tally->levels++;
    tally->solutions_won += solution.won;
    tally->starts_lost += !start.won;
    tally->trapped += settles && !lured.won;
    tally->balanced_traps += throng_layout_balances(&trap, level->jar);
    return THRONG_OK;
}
