#include "place/loose_walls.h"

#include "base/memory.h"

#define TABLE_BITS 7 // The table wraps round every 256 m.
// Bounds on the cells within reach of a wall.
#define CELLS_A_WALL 49
#define CELLS_A_METRE 6

bool throng_loose_reserve(throng_loose_walls *walls, uint32_t count, double metres,
                          const throng_allocator *allocator) {
    throng_wall_grid *grid = &walls->grid;
    if (!grid->cells) {
        grid->cells = throng_allocate(allocator, 1 << 2 * TABLE_BITS, sizeof *grid->cells);
        grid->column_bits = TABLE_BITS;
        grid->column_mask = grid->row_mask = (1 << TABLE_BITS) - 1;
        grid->wall_count = 1;
        walls->entry_count = 1;
    }
    double entries = walls->entry_count + (double)count * CELLS_A_WALL + metres * CELLS_A_METRE;
    if (!grid->cells || entries > INT32_MAX / 2 || (grid->wall_count + count) >> THRONG_WALL_BITS ||
        !throng_reserve(allocator, grid->walls, grid->wall_count + count) ||
        !throng_reserve(allocator, grid->entries, (size_t)entries) ||
        !throng_reserve(allocator, grid->next, (size_t)entries))
        return false;
    grid->entries[0] = THRONG_WALL_END;
    return true;
}

static bool precedes(const throng_wall_grid *grid, int32_t a, int32_t b) {
    if (a >> THRONG_WALL_BITS != b >> THRONG_WALL_BITS) return a < b;
    const throng_wall *p = &grid->walls[a & THRONG_WALL_MASK],
                      *q = &grid->walls[b & THRONG_WALL_MASK];
    if (p->x != q->x || p->y != q->y) return p->x != q->x ? p->x < q->x : p->y < q->y;
    if (p->dx != q->dx || p->dy != q->dy) return p->dx != q->dx ? p->dx < q->dx : p->dy < q->dy;
    return p->length < q->length;
}

static bool link_in(void *context, int32_t cell, int32_t entry) {
    throng_loose_walls *walls = context;
    throng_wall_grid *grid = &walls->grid;
    int32_t *at = &grid->cells[cell], added = walls->free_entry;
    if (added) walls->free_entry = grid->next[added];
    else added = walls->entry_count++;
    while (precedes(grid, grid->entries[*at], entry)) at = &grid->next[*at];
    grid->entries[added] = entry;
    grid->next[added] = *at;
    *at = added;
    return true;
}

static bool link_out(void *context, int32_t cell, int32_t entry) {
    throng_loose_walls *walls = context;
    throng_wall_grid *grid = &walls->grid;
    int32_t *at = &grid->cells[cell];
    while (grid->entries[*at] != entry) at = &grid->next[*at];
    int32_t removed = *at;
    *at = grid->next[removed];
    grid->next[removed] = walls->free_entry;
    walls->free_entry = removed;
    return true;
}

int32_t throng_loose_add(throng_loose_walls *walls, throng_wall wall) {
    throng_wall_grid *grid = &walls->grid;
    int32_t index = walls->free_wall;
    if (index) walls->free_wall = grid->walls[index].x;
    else index = (int32_t)grid->wall_count++;
    grid->walls[index] = wall;
    throng_wall_cells(grid, index, link_in, walls);
    return index;
}

void throng_loose_remove(throng_loose_walls *walls, int32_t index) {
    throng_wall_cells(&walls->grid, index, link_out, walls);
    walls->grid.walls[index].x = walls->free_wall;
    walls->free_wall = index;
}
