#include "swarm/puzzle.h"

#include <stdlib.h>

#include "base/try.h"

#define EDGE (THRONG_BOARD_HALF + 0.5)
#define ACKLEY_SCALE 2.25 // The board then spans the paper's field, from -2 to 2.
#define CATCH_RADIUS 0.35 // Tiles.
#define CATCH_STAY 12     // Iterations. One that only passes the jar is not caught.
#define STRAGGLER_WAIT 25 // Iterations with no catch that end a level that is won.

bool throng_tile_is_on_board(throng_tile tile) {
    return abs(tile.x) <= THRONG_BOARD_HALF && abs(tile.y) <= THRONG_BOARD_HALF;
}

bool throng_tile_is_free(const throng_level *level, const throng_layout *layout, throng_tile tile) {
    return throng_tile_is_on_board(tile) && (tile.x != level->jar.x || tile.y != level->jar.y) &&
           throng_layout_find(layout, tile) < 0;
}

int throng_layout_find(const throng_layout *layout, throng_tile tile) {
    for (uint32_t i = 0; i < layout->count; i++)
        if (layout->daisies[i].x == tile.x && layout->daisies[i].y == tile.y) return (int)i;
    return -1;
}

throng_point throng_layout_mean(const throng_layout *layout) {
    throng_point sum = {0, 0};
    for (uint32_t i = 0; i < layout->count; i++) {
        sum.x += layout->daisies[i].x;
        sum.y += layout->daisies[i].y;
    }
    return (throng_point){sum.x / layout->count, sum.y / layout->count};
}

bool throng_layout_balances(const throng_layout *layout, throng_tile tile) {
    throng_point mean = throng_layout_mean(layout);
    return mean.x == tile.x && mean.y == tile.y;
}

uint32_t throng_layout_moves(const throng_layout *from, const throng_layout *to) {
    uint32_t moves = 0;
    for (uint32_t i = 0; i < from->count; i++)
        moves += throng_layout_find(to, from->daisies[i]) < 0;
    return moves;
}

bool throng_layout_next_move(const throng_layout *from, const throng_layout *to, uint32_t *daisy,
                             throng_tile *tile) {
    for (*daisy = 0; *daisy < from->count; ++*daisy) {
        if (throng_layout_find(to, from->daisies[*daisy]) >= 0) continue;
        for (uint32_t i = 0; i < to->count; i++) {
            *tile = to->daisies[i];
            if (throng_layout_find(from, *tile) < 0) return true;
        }
    }
    return false;
}

uint32_t throng_layout_cluster(const throng_layout *layout, uint32_t daisy) {
    uint32_t found[THRONG_MOST_DAISIES] = {daisy}, count = 1, seen = 1U << daisy;
    for (uint32_t next = 0; next < count; next++)
        for (uint32_t i = 0; i < layout->count; i++) {
            throng_tile a = layout->daisies[found[next]], b = layout->daisies[i];
            if (seen >> i & 1 || abs(a.x - b.x) + abs(a.y - b.y) != 1) continue;
            seen |= 1U << i;
            found[count++] = i;
        }
    return count;
}

bool throng_layout_has_trap(const throng_layout *layout) {
    for (uint32_t i = 0; i < layout->count; i++)
        if (throng_layout_cluster(layout, i) >= THRONG_TRAP_DAISIES) return true;
    return false;
}

// What would fall off the board folds back onto it.
static double folded(double at) {
    return at > EDGE ? 2 * EDGE - at : at < -EDGE ? -2 * EDGE - at : at;
}

throng_point throng_level_place(const throng_level *level, const throng_layout *layout,
                                uint32_t creature) {
    throng_point mean = throng_layout_mean(layout), spread = level->spread[creature];
    return (throng_point){folded(mean.x + spread.x), folded(mean.y + spread.y)};
}

// In reading order, so that it never matters which daisy is on which tile.
static void list_attractors(const throng_layout *layout, double *out) {
    for (int y = -THRONG_BOARD_HALF; y <= THRONG_BOARD_HALF; y++)
        for (int x = -THRONG_BOARD_HALF; x <= THRONG_BOARD_HALF; x++) {
            if (throng_layout_find(layout, (throng_tile){x, y}) < 0) continue;
            *out++ = x;
            *out++ = y;
        }
}

throng_status throng_attempt_begin(const throng_puzzle *puzzle, const throng_level *level,
                                   const throng_layout *layout, throng_attempt *out,
                                   throng_error *err) {
    *out =
        (throng_attempt){.jar = level->jar, .creatures = level->creatures, .needed = level->needed};
    double starts[2 * THRONG_MOST_CREATURES], attractors[2 * THRONG_MOST_DAISIES] = {0};
    for (size_t i = 0; i < level->creatures; i++) {
        out->at[i] = throng_level_place(level, layout, (uint32_t)i);
        starts[2 * i] = out->at[i].x;
        starts[2 * i + 1] = out->at[i].y;
    }
    list_attractors(layout, attractors);
    throng_swarm_def def;
    throng_swarm_def_init(&def);
    def.algorithm = puzzle->algorithm;
    def.population = level->creatures;
    def.seed = level->seed;
    def.pace = puzzle->slowness * level->creatures > 1 ? puzzle->slowness * level->creatures : 1;
    def.scale = ACKLEY_SCALE;
    def.low = -EDGE;
    def.high = EDGE;
    def.starts = starts;
    def.attractors = attractors;
    def.attractor_count = layout->count;
    def.iterations = THRONG_PUZZLE_ITERATIONS;
    return throng_swarm_create(&def, &out->swarm, err);
}

throng_status throng_attempt_step(throng_attempt *a, throng_error *err) {
    double positions[2 * THRONG_MOST_CREATURES];
    RETURN_IF_FAILED(throng_swarm_step(a->swarm, err));
    RETURN_IF_FAILED(throng_swarm_read(a->swarm, positions, NULL, err));
    a->iteration++;
    for (size_t i = 0; i < a->creatures; i++) {
        a->at[i] = (throng_point){positions[2 * i], positions[2 * i + 1]};
        double dx = a->at[i].x - a->jar.x, dy = a->at[i].y - a->jar.y;
        a->stayed[i] = dx * dx + dy * dy < CATCH_RADIUS * CATCH_RADIUS ? a->stayed[i] + 1 : 0;
        if (a->in_jar[i] || a->stayed[i] < CATCH_STAY) continue;
        a->in_jar[i] = true;
        a->caught++;
        a->caught_at = a->iteration;
    }
    bool enough = a->caught >= a->needed;
    a->over = a->iteration >= THRONG_PUZZLE_ITERATIONS || a->caught == a->creatures ||
              (enough && a->iteration >= a->caught_at + STRAGGLER_WAIT);
    a->won = a->over && enough;
    return THRONG_OK;
}

void throng_attempt_end(throng_attempt *attempt) {
    throng_swarm_destroy(attempt->swarm);
    attempt->swarm = NULL;
}

throng_status throng_attempt_whole(const throng_puzzle *puzzle, const throng_level *level,
                                   const throng_layout *layout, throng_attempt *out,
                                   throng_error *err) {
    throng_status status = throng_attempt_begin(puzzle, level, layout, out, err);
    while (status == THRONG_OK && !out->over) status = throng_attempt_step(out, err);
    throng_attempt_end(out);
    return status;
}
