// Turns a policy's eight moves into directions that people can walk in.
#include "world/navigator.h"

enum { TILE = THRONG_POLICY_TILE };
#define REGRET 0.6F // In straight moves. One that costs this much more than the best has no say.
#define NARROW_CELL                                                                                \
    (0.4 * THRONG_METRE) // A body in a wider one may be across a wall from its middle.
#define INWARDS 0.5      // How hard a cell by a wall leads out to the open ones.

static int32_t pack_direction(double x, double y) {
    double length = sqrt(x * x + y * y);
    if (length < 1e-3) return 0;
    return throng_pack(x * THRONG_SPEED_UNITS / length, y * THRONG_SPEED_UNITS / length);
}

// The best move, turned towards whichever of the two beside it is nearly as good.
static int32_t direction_at(const throng_policy *p, uint32_t cell) {
    throng_policy_planes planes = throng_policy_planes_at(p, cell);
    float prices[8], x = 0, y = 0;
    int best = throng_policy_choose(p, planes, cell, prices);
    if (best == THRONG_NO_MOVE) return 0;
    // A discount can make the goal too far to matter. Their way then takes them nearer.
    if (p->rules.discount[0] < 1 &&
        planes.to_go[throng_policy_after(p, cell, best)] >= planes.to_go[cell])
        return 0;
    for (int turn = 7; turn <= 9; turn++) {
        int move = (best + turn) % 8;
        float say = 1 - (prices[move] - prices[best]) / (REGRET * planes.costs[cell]);
        if (!(say > 0)) continue;
        if (move % 2) say /= THRONG_DIAGONAL;
        x += say * (float)throng_move_x(move);
        y += say * (float)throng_move_y(move);
    }
    return pack_direction(x, y);
}

static bool is_passable(const throng_leg *leg, int32_t cell) {
    return leg->open[cell] && leg->jam[cell] != THRONG_JAM_BLOCKED;
}

// A body may be pressed nearer to a wall than any open cell is.
static int32_t direction_beside(const throng_leg *leg, const int32_t *cells, int32_t column,
                                int32_t row) {
    throng_raster r = leg->raster;
    double x = 0, y = 0;
    if (r.cell > NARROW_CELL || !leg->ground[row * r.columns + column]) return 0;
    for (int move = 0; move < 8; move++) {
        int32_t to_x = column + throng_move_x(move), to_y = row + throng_move_y(move),
                to = to_y * r.columns + to_x;
        if (to_x < 0 || to_y < 0 || to_x >= r.columns || to_y >= r.rows || !is_passable(leg, to) ||
            !cells[to])
            continue;
        x += (int16_t)(cells[to] & 0xffff) / THRONG_SPEED_UNITS + INWARDS * throng_move_x(move);
        y += (float)(cells[to] >> 16) / THRONG_SPEED_UNITS + INWARDS * throng_move_y(move);
    }
    return pack_direction(x, y);
}

static void refresh_tile(throng_world *world, const throng_leg *leg, uint32_t tile, bool passable) {
    const throng_policy *p = leg->policy;
    throng_raster r = leg->raster;
    int32_t left = (int32_t)(tile % p->across - 1) * TILE,
            low = (int32_t)(tile / p->across - 1) * TILE;
    int32_t high = low + TILE < r.rows ? low + TILE : r.rows;
    int32_t *cells = throng_guide_edit(world, leg->guide - 1, low, high);
    for (int32_t row = low; row < high; row++)
        for (int32_t column = left; column < left + TILE && column < r.columns; column++)
            if (is_passable(leg, row * r.columns + column) == passable)
                cells[row * r.columns + column] =
                    passable
                        ? direction_at(p, throng_policy_index(p, (uint32_t)column, (uint32_t)row))
                        : direction_beside(leg, cells, column, row);
}

void throng_leg_refresh_guide(throng_world *world, const throng_leg *leg) {
    throng_policy *p = leg->policy;
    for (int pass = 0; pass < 2; pass++)
        for (uint32_t i = 0; i < p->tile_count; i++) {
            if (p->tiles[i].has_changed && p->tiles[i].holds_cells)
                refresh_tile(world, leg, i, !pass);
            if (pass) p->tiles[i].has_changed = false;
        }
}
