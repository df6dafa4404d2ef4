// Adapts a policy within a window: all the cells within a radius of a change.
//
// The cells on the window's rim keep their old moves. Were they to keep their old costs to go too,
// the way out behind somebody would look better than the way round. So each is charged for the
// changes that its old path runs into.
#include "base/def.h"
#include "base/memory.h"
#include "base/try.h"
#include "route/policy.h"

enum { TILE = THRONG_POLICY_TILE };
#define BLOCK_RADII                                                                                \
    2.0F // What a path is charged for each blocked cell, as a guess at the way round.

typedef struct adaptation {
    throng_policy *p;
    float lowest; // The least old cost to go of a changed cell. A path below it is past them all.
    float block;
} adaptation;

#define FOR_CELLS_OF(p, tile, cell)                                                                \
    for (uint32_t start = throng_policy_corner(p, tile), line = 0; line < TILE;                    \
         line++, start += (uint32_t)(p)->rules.stride)                                             \
        for (uint32_t cell = start; (cell) < start + TILE; (cell)++)

throng_status throng_policy_reserve(throng_policy *p, throng_error *err) {
    const throng_allocator *allocator = &p->allocator;
    size_t cells = p->rules.cells;
    bool ok = throng_reserve(allocator, p->adapted.to_go, cells) &&
              throng_reserve(allocator, p->adapted.costs, cells) &&
              throng_reserve(allocator, p->extras, cells) &&
              throng_reserve(allocator, p->path, cells) &&
              throng_reserve(allocator, p->marked, p->tile_count) &&
              throng_reserve(allocator, p->marks, cells);
    return ok ? THRONG_OK : throng_fail_memory(err);
}

// ---- Marks ----

static void mark_tile(throng_policy *p, uint32_t tile) {
    if (!p->tiles[tile].is_marked) p->marked[p->marked_count++] = tile;
    p->tiles[tile].is_marked = true;
}

static void mark_cell(throng_policy *p, uint32_t cell, uint16_t mark) {
    uint32_t stride = (uint32_t)p->rules.stride;
    if (!p->marks[cell]) mark_tile(p, cell / stride / TILE * p->across + cell % stride / TILE);
    p->marks[cell] |= mark;
}

static void forget(throng_policy *p) {
    for (uint32_t i = 0; i < p->marked_count; i++) {
        throng_policy_tile *tile = &p->tiles[p->marked[i]];
        FOR_CELLS_OF(p, p->marked[i], cell) {
            p->marks[cell] = 0;
            p->extras[cell] = 0;
        }
        tile->has_changed |= tile->in_window;
        tile->in_window = tile->is_marked = false;
    }
    p->marked_count = 0;
}

// Frees columns [first, last] of a row, and takes in every tile that they touch.
static void free_span(throng_policy *p, int32_t row, int32_t first, int32_t last) {
    if (row < 0 || row >= (int32_t)p->rows) return;
    if (first < 0) first = 0;
    if (last >= (int32_t)p->columns) last = (int32_t)p->columns - 1;
    uint16_t *marks = p->marks + throng_policy_index(p, 0, (uint32_t)row);
    for (int32_t column = first; column <= last; column++) marks[column] = THRONG_CELL_FREE;
    for (int32_t y = (row + TILE - 1) / TILE; y <= (row + TILE + 1) / TILE; y++)
        for (int32_t x = (first + TILE - 1) / TILE; x <= (last + TILE + 1) / TILE; x++) {
            uint32_t tile = (uint32_t)y * p->across + (uint32_t)x;
            mark_tile(p, tile);
            p->tiles[tile].in_window = p->tiles[tile].has_changed = true;
        }
}

static void free_disc(throng_policy *p, throng_policy_cell change, double radius) {
    const float *extra = p->extras + throng_policy_index(p, change.column, change.row);
    int32_t x = (int32_t)change.column, y = (int32_t)change.row, stride = p->rules.stride;
    // A change's neighbour covers the half of its disc that is on that side.
    int32_t low = extra[-stride] > 0 ? 0 : -(int32_t)radius;
    int32_t high = extra[stride] > 0 ? 0 : (int32_t)radius;
    for (int32_t up = low; up <= high; up++) {
        int32_t reach = (int32_t)sqrt(radius * radius - up * up);
        free_span(p, y + up, extra[-1] > 0 ? x : x - reach, extra[1] > 0 ? x : x + reach);
    }
}

// ---- Solving ----

static int move_from(throng_policy *p, throng_policy_planes planes, uint32_t cell) {
    float prices[8];
    if (!(p->marks[cell] & THRONG_CELL_KNOWN))
        mark_cell(p, cell, THRONG_CELL_KNOWN | throng_policy_choose(p, planes, cell, prices));
    return p->marks[cell] & THRONG_CELL_MOVE;
}

// What the changes add to the old path from a cell. It leaves the same in `extras` all along it.
static float delay_from(const adaptation *a, uint32_t cell) {
    throng_policy *p = a->p;
    uint32_t length = 0;
    while (!(p->marks[cell] & THRONG_CELL_TRACED) && p->base.to_go[cell] >= a->lowest) {
        mark_cell(p, cell, THRONG_CELL_TRACED);
        if (p->extras[cell] == INFINITY) p->extras[cell] = a->block;
        int move = move_from(p, p->base, cell);
        if (move == THRONG_NO_MOVE) break;
        p->path[length++] = cell;
        cell = throng_policy_after(p, cell, move);
    }
    float delay = p->extras[cell];
    while (length--) {
        cell = p->path[length];
        int diagonal = p->marks[cell] & 1;
        delay = p->extras[cell] * (diagonal ? THRONG_DIAGONAL : 1) +
                p->rules.discount[diagonal] * delay;
        p->extras[cell] = delay;
    }
    return delay;
}

static void lay_cell(throng_policy *p, uint32_t cell) {
    float to_go = p->base.to_go[cell], cost = INFINITY;
    if (p->marks[cell] & THRONG_CELL_FREE) {
        cost = p->base.costs[cell] + p->extras[cell];
        if (p->extras[cell] == INFINITY) to_go = INFINITY;
        else if (cost < INFINITY) to_go = THRONG_UNREACHED;
    }
    p->adapted.to_go[cell] = to_go;
    p->adapted.costs[cell] = cost;
}

static bool is_beside_window(const throng_policy *p, uint32_t cell) {
    const uint16_t *at = p->marks + cell, *below = at - p->rules.stride,
                   *above = at + p->rules.stride;
    return (below[-1] | below[0] | below[1] | at[-1] | at[1] | above[-1] | above[0] | above[1]) &
           THRONG_CELL_FREE;
}

static throng_status solve_window(const adaptation *a, throng_error *err) {
    throng_policy *p = a->p;
    uint32_t count = p->marked_count, first = UINT32_MAX, end = 0, rows = p->tile_count / p->across;
    for (uint32_t i = 0; i < count; i++) {
        FOR_CELLS_OF(p, p->marked[i], cell) lay_cell(p, cell);
        uint32_t row = p->marked[i] / p->across;
        if (row < first && row > 0) first = row;
        if (row >= end && row + 1 < rows) end = row + 1;
    }
    for (uint32_t i = 0; i < count; i++) FOR_CELLS_OF(p, p->marked[i], cell) {
            if (p->adapted.to_go[cell] >= THRONG_UNREACHED || !is_beside_window(p, cell)) continue;
            if (!(p->marks[cell] & THRONG_CELL_FREE)) p->adapted.to_go[cell] += delay_from(a, cell);
            throng_policy_wake(p, cell, p->adapted.to_go[cell]);
        }
    return throng_policy_relax(p, p->adapted, first, end, err);
}

// ---- Checking ----

static bool leads_round(const adaptation *a, uint32_t cell) {
    throng_policy *p = a->p;
    uint32_t length = 0;
    while (!(p->marks[cell] & THRONG_CELL_SAFE) && p->base.to_go[cell] >= a->lowest) {
        if (p->marks[cell] & THRONG_CELL_ON_PATH) return true;
        mark_cell(p, p->path[length++] = cell, THRONG_CELL_ON_PATH);
        int move = move_from(p, throng_policy_planes_at(p, cell), cell);
        if (move == THRONG_NO_MOVE) break;
        cell = throng_policy_after(p, cell, move);
    }
    while (length) p->marks[p->path[--length]] |= THRONG_CELL_SAFE;
    return false;
}

// A circle must leave the window and come back, so it passes through the rim.
static bool has_trap(const adaptation *a, uint32_t tiles) {
    throng_policy *p = a->p;
    for (uint32_t i = 0; i < tiles; i++) FOR_CELLS_OF(p, p->marked[i], cell) {
            if (p->marks[cell] & THRONG_CELL_FREE) p->marks[cell] = THRONG_CELL_FREE;
        }
    for (uint32_t i = 0; i < tiles; i++) FOR_CELLS_OF(p, p->marked[i], cell) {
            bool is_rim = !(p->marks[cell] & THRONG_CELL_FREE) &&
                          p->adapted.to_go[cell] > p->base.to_go[cell];
            if (is_rim && leads_round(a, cell)) return true;
        }
    return false;
}

// ---- The call ----

static throng_status check_changes(const throng_policy *p, const throng_policy_cell *changes,
                                   uint32_t count, double radius, throng_error *err) {
    if (!p || (count && !changes))
        return throng_fail(err, THRONG_BAD_ARGUMENT, "the policy or its changes are NULL");
    RETURN_IF_FAILED(throng_check_limits(&(throng_limit){"radius", radius, 2, INFINITY}, 1, err));
    for (uint32_t i = 0; i < count; i++) {
        throng_policy_cell c = changes[i];
        const throng_limit limits[] = {
            {"a change's column", c.column, 0, p->columns - 1},
            {"a change's row", c.row, 0, p->rows - 1},
            {"a change's amount", c.amount == INFINITY ? 0 : c.amount, 0, THRONG_MAX_COST}};
        RETURN_IF_FAILED(throng_check_limits(limits, sizeof limits / sizeof *limits, err));
    }
    return THRONG_OK;
}

// Returns the least cost to go among the cells that they change.
static float take_changes(throng_policy *p, const throng_policy_cell *changes, uint32_t count) {
    float lowest = INFINITY;
    forget(p);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t cell = throng_policy_index(p, changes[i].column, changes[i].row);
        p->extras[cell] += changes[i].amount;
        if (changes[i].amount > 0) lowest = fminf(lowest, p->base.to_go[cell]);
    }
    return lowest;
}

throng_status throng_policy_adapt(throng_policy *policy, const throng_policy_cell *changes,
                                  uint32_t count, double radius, throng_error *err) {
    throng_policy *p = policy;
    RETURN_IF_FAILED(check_changes(p, changes, count, radius, err));
    RETURN_IF_FAILED(throng_policy_reserve(p, err));
    p->is_whole = radius >= p->columns + p->rows;
    if (!p->is_whole) {
        const adaptation near = {p, take_changes(p, changes, count), BLOCK_RADII * (float)radius};
        for (uint32_t i = 0; i < count; i++)
            if (changes[i].amount > 0) free_disc(p, changes[i], radius);
        uint32_t tiles = p->marked_count;
        RETURN_IF_FAILED(solve_window(&near, err));
        p->is_whole = has_trap(&near, tiles);
    }
    if (!p->is_whole) return THRONG_OK;
    const adaptation all = {p, take_changes(p, changes, count), 0};
    for (int32_t row = 0; row < (int32_t)p->rows; row++) free_span(p, row, 0, (int32_t)p->columns);
    return solve_window(&all, err);
}
