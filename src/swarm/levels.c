#include "swarm/levels.h"

#include <stdlib.h>

#include "base/random.h"
#include "base/try.h"

#define SPREAD 2.6       // Tiles from the minimum that creatures may start, each way.
#define CLEARANCE 0.6    // Between two creatures.
#define LEAST_MISS 0.75  // From the starting minimum to the jar.
#define MOST_DRAFTS 3000 // For one level.
#define MOST_UNWON 150   // Of those, how many the algorithm may fail.
#define PROBES 12        // Levels on which each pace is tried.

typedef struct difficulty {
    uint32_t from_level, daisies, moves;
    int jar_near, jar_far; // Steps from the middle. Towards an edge the daisies must crowd.
    uint32_t percent;      // Of the creatures, to catch.
} difficulty;

static const difficulty difficulties[] = {
    {1, 4, 1, 0, 0, 60},  {2, 4, 1, 0, 1, 60},  {3, 4, 1, 1, 2, 60},
    {4, 4, 2, 2, 3, 70},  {6, 6, 2, 1, 2, 70},  {9, 6, 3, 2, 3, 70},
    {13, 8, 3, 2, 3, 80}, {18, 8, 4, 2, 4, 80}, {25, 8, 5, 3, 4, 80},
};

static difficulty difficulty_of(uint32_t number) {
    // Once they are at their hardest, every fourth level is a rest.
    if (number > 25 && number % 4 == 0) number = 4 + number / 4 % 20;
    const difficulty *d = difficulties + sizeof difficulties / sizeof *difficulties - 1;
    while (d->from_level > number) d--;
    return *d;
}

static int roll(uint64_t *dice, int low, int high) {
    *dice = throng_mix(*dice);
    return low + (int)((*dice >> 16) % (uint64_t)(high - low + 1));
}

static throng_tile roll_tile(uint64_t *dice) {
    int x = roll(dice, -THRONG_BOARD_HALF, THRONG_BOARD_HALF);
    return (throng_tile){x, roll(dice, -THRONG_BOARD_HALF, THRONG_BOARD_HALF)};
}

static bool is_within(throng_point a, double x, double y, double distance) {
    return (a.x - x) * (a.x - x) + (a.y - y) * (a.y - y) < distance * distance;
}

// None starts on another, on a daisy, or at the minimum.
static bool overlaps(const throng_level *level, uint32_t creature) {
    throng_point at = throng_level_place(level, &level->start, creature);
    bool found = is_within(level->spread[creature], 0, 0, CLEARANCE);
    for (uint32_t i = 0; i < creature; i++)
        found |= is_within(throng_level_place(level, &level->start, i), at.x, at.y, CLEARANCE);
    for (uint32_t i = 0; i < level->start.count; i++)
        found |= is_within(at, level->start.daisies[i].x, level->start.daisies[i].y, 0.5);
    return found;
}

static bool draft_creatures(throng_level *level, uint64_t *dice, uint32_t percent) {
    level->creatures = (uint32_t)roll(dice, THRONG_FEWEST_CREATURES, THRONG_MOST_CREATURES);
    level->needed = (level->creatures * percent + 99) / 100;
    uint32_t placed = 0;
    for (int tries = 0; tries < 400 && placed < level->creatures; tries++) {
        level->spread[placed].x = SPREAD * roll(dice, -1000, 1000) / 1000;
        level->spread[placed].y = SPREAD * roll(dice, -1000, 1000) / 1000;
        placed += !overlaps(level, placed);
    }
    return placed == level->creatures;
}

static void draft_daisies(throng_level *level, uint64_t *dice, uint32_t count, bool trap) {
    throng_layout *start = &level->start;
    while (start->count < count) {
        throng_tile tile = roll_tile(dice);
        if (trap && start->count && start->count < THRONG_TRAP_DAISIES)
            tile = (throng_tile){start->daisies[start->count - 1].x + tile.x / 3,
                                 start->daisies[start->count - 1].y + tile.y / 3};
        if (throng_tile_is_free(level, start, tile)) start->daisies[start->count++] = tile;
    }
}

// False if the draft fails a test that needs no simulation.
static bool draft(uint64_t seed, uint32_t number, throng_level *level) {
    difficulty d = difficulty_of(number);
    *level = (throng_level){.number = number, .seed = seed};
    int out;
    do {
        level->jar = roll_tile(&seed);
        out = abs(level->jar.x) + abs(level->jar.y);
    } while (out < d.jar_near || out > d.jar_far || abs(level->jar.x) > 3 || abs(level->jar.y) > 3);
    // The first level is a cross with an arm astray, and the second brings in the trap.
    bool trap = number == 2 || number % 7 == 0;
    if (number == 1) level->start = (throng_layout){4, {{4, -3}, {-3, 0}, {3, 0}, {0, 3}}};
    draft_daisies(level, &seed, d.daisies, trap);
    throng_point mean = throng_layout_mean(&level->start);
    return throng_layout_has_trap(&level->start) == trap &&
           !is_within(mean, level->jar.x, level->jar.y, LEAST_MISS) &&
           draft_creatures(level, &seed, d.percent);
}

static uint64_t first_seed(const throng_puzzle *puzzle, uint32_t number) {
    return throng_mix(throng_mix(puzzle->seed) + number);
}

throng_status throng_level_make(const throng_puzzle *puzzle, uint32_t number, throng_level *out,
                                throng_error *err) {
    if (number < 1 || number > THRONG_LAST_LEVEL)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "level is %u; expected 1 to %d", number,
                           THRONG_LAST_LEVEL);
    uint32_t unwon = 0;
    for (uint32_t i = 0; i < MOST_DRAFTS && unwon < MOST_UNWON; i++) {
        if (!draft(throng_mix(first_seed(puzzle, number) + i), number, out)) continue;
        RETURN_IF_FAILED(throng_level_solve(puzzle, out, &out->start, &out->solution, err));
        out->moves = throng_layout_moves(&out->start, &out->solution);
        unwon += !out->solution.count;
        if (!out->solution.count || out->moves != difficulty_of(number).moves) continue;
        throng_attempt start;
        RETURN_IF_FAILED(throng_attempt_whole(puzzle, out, &out->start, &start, err));
        if (!start.won) return THRONG_OK;
    }
    return throng_fail(err, THRONG_BAD_INPUT,
                       "%s: the swarm gathers too seldom to make level %u of a game",
                       throng_algorithm_name(puzzle->algorithm), number);
}

// How many of some easy boards the swarm wins.
static throng_status probe(const throng_puzzle *puzzle, uint32_t *wins, throng_error *err) {
    static const throng_layout cross = {4, {{0, -3}, {-3, 0}, {3, 0}, {0, 3}}};
    uint64_t dice = 0;
    *wins = 0;
    for (uint32_t i = 0; i < PROBES; i++) {
        throng_level level = {.seed = i, .start = cross};
        while (!draft_creatures(&level, &dice, 80)) continue;
        throng_attempt attempt;
        RETURN_IF_FAILED(throng_attempt_whole(puzzle, &level, &cross, &attempt, err));
        *wins += attempt.won;
    }
    return THRONG_OK;
}

throng_status throng_puzzle_prepare(const throng_algorithm *algorithm, uint64_t seed,
                                    throng_puzzle *out, throng_error *err) {
    // The first is the paper's.
    static const double slownesses[] = {2, 1, 0.5, 0.25, 0.125, 0};
    uint32_t most = 0, wins;
    for (size_t i = 0; i < sizeof slownesses / sizeof *slownesses && most < PROBES; i++) {
        throng_puzzle puzzle = {algorithm, seed, slownesses[i]};
        RETURN_IF_FAILED(probe(&puzzle, &wins, err));
        if (wins <= most) continue;
        most = wins;
        *out = puzzle;
    }
    if (most) return THRONG_OK;
    return throng_fail(err, THRONG_BAD_INPUT,
                       "%s: this algorithm can win no level, for at no pace does its swarm settle "
                       "on the minimum within %d iterations; give it a move that draws particles "
                       "to better ones or to the global best, or less randomness",
                       throng_algorithm_name(algorithm), THRONG_PUZZLE_ITERATIONS);
}
