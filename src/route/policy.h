// The inside of a policy. kernels/policy_layout.h says how its planes are laid out.
#ifndef THRONG_ROUTE_POLICY_H
#define THRONG_ROUTE_POLICY_H

#include <math.h>
#include <throng/policy.h>

#include "kernels/policy_layout.h"
#include "mind/cpu.h"
#include "mind/engine.h"

#define THRONG_NO_MOVE 8

typedef struct throng_policy_planes {
    float *to_go, *costs;
} throng_policy_planes;

typedef struct throng_policy_tile {
    float key;        // The least cost to go that has made it due.
    uint32_t place;   // One more than its place in the heap, or 0.
    uint16_t due;     // A bit for each row.
    bool holds_cells; // Or else it is in the margin.
    bool in_window;   // The adapted planes hold it.
    bool is_marked;   // Some of its cells have marks.
    bool has_changed; // Since whoever watches the policy last cleared this.
} throng_policy_tile;

// What an adaptation notes about a cell. Its move, once known, is in the low bits.
enum {
    THRONG_CELL_MOVE = 15,
    THRONG_CELL_KNOWN = 16,
    THRONG_CELL_FREE = 32, // It is solved again.
    THRONG_CELL_TRACED = 64,
    THRONG_CELL_ON_PATH = 128,
    THRONG_CELL_SAFE = 256,
};

struct throng_policy {
    throng_allocator allocator;
    throng_policy_rules rules;
    uint32_t columns, rows;
    uint32_t across, tile_count; // With the margins.
    throng_policy_planes base;

    throng_policy_tile *tiles;
    uint32_t *heap, heap_count; // The tiles that are due, by key.
    throng_mind_run_fn *run;
    throng_engine *engine; // NULL on the CPU.
    bool owns_engine;
    uint32_t *stamps;

    // NULL until the first adaptation.
    throng_policy_planes adapted;
    float *extras; // Added to each cell's cost. Once a cell is traced, to its cost to go.
    uint16_t *marks;
    uint32_t *marked, marked_count; // Tiles.
    uint32_t *path;
    bool is_whole; // The last adaptation had to solve the whole grid.
};

static inline uint32_t throng_policy_index(const throng_policy *p, uint32_t column, uint32_t row) {
    return (row + THRONG_POLICY_TILE) * (uint32_t)p->rules.stride + column + THRONG_POLICY_TILE;
}

static inline uint32_t throng_policy_corner(const throng_policy *p, uint32_t tile) {
    return (tile / p->across * (uint32_t)p->rules.stride + tile % p->across) * THRONG_POLICY_TILE;
}

static inline int32_t throng_move_x(int move) {
    static const int32_t steps[8] = {1, 1, 0, -1, -1, -1, 0, 1};
    return steps[move];
}
static inline int32_t throng_move_y(int move) { return throng_move_x((move + 6) % 8); }

static inline uint32_t throng_policy_after(const throng_policy *p, uint32_t cell, int move) {
    return cell + (uint32_t)(throng_move_y(move) * p->rules.stride + throng_move_x(move));
}

// The planes that hold a cell's present cost to go.
static inline throng_policy_planes throng_policy_planes_at(const throng_policy *p, uint32_t cell) {
    return p->marks && p->marks[cell] & THRONG_CELL_FREE ? p->adapted : p->base;
}

// ---- policy.c ----

// By square roots, which give the same bits everywhere. `base` is from 0 to 1.
double throng_policy_power(double base, double exponent);
throng_status throng_policy_check_chances(double discount, double slip, throng_error *err);
// As throng_policy_solve. Unless `engine` is NULL, it is the device, and outlives the policy.
throng_status throng_policy_solve_on(const throng_policy_def *def, throng_engine *engine,
                                     throng_policy **out, throng_error *err);
// The best move from a cell, or THRONG_NO_MOVE. If there is one, it fills in every move's price.
int throng_policy_choose(const throng_policy *p, throng_policy_planes planes, uint32_t cell,
                         float prices[8]);

// ---- policy_relax.c ----

throng_status throng_policy_open_engine(throng_device device, uint32_t number,
                                        const throng_allocator *allocator, throng_engine **out,
                                        throng_error *err);
// Makes the neighbours of a cell due, since it has this cost to go.
void throng_policy_wake(throng_policy *p, uint32_t cell, float to_go);
// Iterates from the cells that are due until nothing changes, in rows of tiles [first, end).
throng_status throng_policy_relax(throng_policy *p, throng_policy_planes planes, uint32_t first,
                                  uint32_t end, throng_error *err);

// ---- policy_adapt.c ----

// Takes the memory that adapting needs.
throng_status throng_policy_reserve(throng_policy *p, throng_error *err);

#endif
