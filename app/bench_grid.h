// Finds points near one another, for placing a crowd and counting its overlaps. It shares nothing
// with the engine's own search, so that it can judge it.
#ifndef THRONG_APP_BENCH_GRID_H
#define THRONG_APP_BENCH_GRID_H

#include <throng/base.h>

typedef struct bench_grid {
    throng_point *points;
    uint32_t *first, *next; // A chain for each bucket of 1 m cells. Links are an index plus one.
    uint32_t count;
    uint32_t side; // There are side * side buckets, and the plane wraps round them.
} bench_grid;

// Destroy it even if this fails, which it does only for lack of memory.
bool bench_grid_create(bench_grid *grid, uint32_t capacity);
void bench_grid_destroy(bench_grid *grid);
void bench_grid_clear(bench_grid *grid);
void bench_grid_add(bench_grid *grid, throng_point point);
// Calls `visit` for each point nearer than `range`. Past a range of 1 m, it may repeat some.
typedef void bench_grid_fn(void *context, uint32_t index, double distance);
void bench_grid_visit(const bench_grid *grid, throng_point point, double range,
                      bench_grid_fn *visit, void *context);
// How many points are nearer than `range`, of at most 1 m, and how far the nearest of those is.
uint32_t bench_grid_count(const bench_grid *grid, throng_point point, double range,
                          double *nearest);

#endif
