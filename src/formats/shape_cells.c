// Turns cells into boxes. Each run of cells becomes one box with all the runs like it above, so a
// wall has four corners.
#include "base/error.h"
#include "base/try.h"
#include "formats/shape.h"

static bool is_set(const throng_cell_grid *g, int64_t column, int64_t row) {
    return column >= 0 && row >= 0 && column < g->columns && row < g->rows &&
           g->cells[row * g->columns + column] == 1;
}

// Whether a row has a run with just these ends.
static bool has_run(const throng_cell_grid *g, int64_t row, int64_t first, int64_t end) {
    if (is_set(g, first - 1, row) || is_set(g, end, row)) return false;
    while (first < end && is_set(g, first, row)) first++;
    return first == end;
}

static throng_status add_run(throng_shape *shape, throng_ring_kind kind, const throng_cell_grid *g,
                             int64_t row, int64_t first, int64_t end, throng_error *err) {
    if (has_run(g, row - 1, first, end)) return THRONG_OK;
    if (shape->point_count > THRONG_MAX_VERTICES - 4)
        return throng_fail(err, THRONG_FULL, "the cells have over %d corners", THRONG_MAX_VERTICES);
    int64_t top = row + 1;
    while (has_run(g, top, first, end)) top++;
    throng_point *corners;
    RETURN_IF_FAILED(throng_shape_add_ring(shape, kind, 4, &corners, err));
    for (int i = 0; i < 4; i++)
        corners[i] = (throng_point){g->corner.x + (double)(i % 3 ? end : first) * g->side,
                                    g->corner.y + (double)(i < 2 ? row : top) * g->side};
    return THRONG_OK;
}

throng_status throng_shape_add_cells(throng_shape *shape, throng_ring_kind kind,
                                     const throng_cell_grid *grid, throng_error *err) {
    for (int64_t row = 0; row < grid->rows; row++)
        for (int64_t first = 0, end; first < grid->columns; first = end + 1) {
            for (end = first; is_set(grid, end, row);) end++;
            if (end > first) RETURN_IF_FAILED(add_run(shape, kind, grid, row, first, end, err));
        }
    return THRONG_OK;
}
