#include "bench_grid.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

bool bench_grid_create(bench_grid *grid, uint32_t capacity) {
    *grid = (bench_grid){.side = 4};
    while ((uint64_t)grid->side * grid->side < capacity) grid->side *= 2;
    grid->points = throng_allocate(NULL, capacity, sizeof *grid->points);
    grid->next = throng_allocate(NULL, capacity, sizeof *grid->next);
    grid->first = throng_allocate(NULL, (size_t)grid->side * grid->side, sizeof *grid->first);
    return grid->points && grid->next && grid->first;
}

void bench_grid_destroy(bench_grid *grid) {
    throng_release(NULL, grid->points);
    throng_release(NULL, grid->next);
    throng_release(NULL, grid->first);
}

void bench_grid_clear(bench_grid *grid) {
    memset(grid->first, 0, throng_block_size(grid->first));
    grid->count = 0;
}

static int64_t cell_of(double coordinate) { return (int64_t)floor(coordinate); }

static uint32_t *bucket_of(const bench_grid *grid, int64_t column, int64_t row) {
    uint64_t mask = grid->side - 1;
    return &grid->first[((uint64_t)row & mask) * grid->side + ((uint64_t)column & mask)];
}

void bench_grid_add(bench_grid *grid, throng_point point) {
    uint32_t *first = bucket_of(grid, cell_of(point.x), cell_of(point.y));
    grid->points[grid->count] = point;
    grid->next[grid->count] = *first;
    *first = ++grid->count;
}

void bench_grid_visit(const bench_grid *grid, throng_point point, double range,
                      bench_grid_fn *visit, void *context) {
    int64_t left = cell_of(point.x - range), right = cell_of(point.x + range);
    for (int64_t row = cell_of(point.y - range); row <= cell_of(point.y + range); row++)
        for (int64_t column = left; column <= right; column++)
            for (uint32_t link = *bucket_of(grid, column, row); link; link = grid->next[link - 1]) {
                double dx = grid->points[link - 1].x - point.x;
                double dy = grid->points[link - 1].y - point.y;
                if (dx * dx + dy * dy < range * range)
                    visit(context, link - 1, sqrt(dx * dx + dy * dy));
            }
}

typedef struct tally {
    uint32_t count;
    double nearest;
} tally;

static void add_to_tally(void *context, uint32_t index, double distance) {
    (void)index;
    tally *found = context;
    *found = (tally){found->count + 1, fmin(found->nearest, distance)};
}

uint32_t bench_grid_count(const bench_grid *grid, throng_point point, double range,
                          double *nearest) {
    tally found = {0, INFINITY};
    bench_grid_visit(grid, point, range, add_to_tally, &found);
    *nearest = found.nearest;
    return found.count;
}
