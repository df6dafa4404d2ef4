#include "place/raster.h"

#include "base/def.h"
#include "base/try.h"

#define ROUNDING 2.0 // Length units by which a cell may be too near a wall and still be open.

throng_status throng_raster_over(const throng_place *place, uint32_t storey, double cell,
                                 double coarsest, uint32_t most_side, throng_raster *out,
                                 throng_error *err) {
    const throng_limit limits[] = {{"storey", storey, 0, place->storey_count - 1},
                                   {"cell", cell, THRONG_FINEST_CELL, coarsest}};
    RETURN_IF_FAILED(throng_check_limits(limits, sizeof limits / sizeof *limits, err));
    throng_box box = throng_area_bounds(place->sheets[storey].ground);
    throng_spot low = throng_place_to_spot(place, storey, (throng_point){box.x0, box.y0});
    throng_spot high = throng_place_to_spot(place, storey, (throng_point){box.x1, box.y1});
    int32_t side = throng_round(cell * THRONG_METRE);
    *out = (throng_raster){low, side, (high.x - low.x - 1) / side + 1,
                           (high.y - low.y - 1) / side + 1, storey};
    if (out->columns <= (int32_t)most_side && out->rows <= (int32_t)most_side) return THRONG_OK;
    double longer = fmax(box.x1 - box.x0, box.y1 - box.y0);
    double finest = ceil(1000 * (longer / most_side + 1.0 / THRONG_METRE)) / 1000;
    if (finest > coarsest)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "the place is %g m across; expected at most %u cells a side, each of up "
                           "to %g m, so a place under %g m",
                           longer, most_side, coarsest, most_side * coarsest);
    return throng_fail(err, THRONG_BAD_ARGUMENT,
                       "cell is %g m, which makes a grid of %d x %d; expected at most %u cells a "
                       "side, so a cell from %g to %g m",
                       cell, out->columns, out->rows, most_side, finest, coarsest);
}

typedef struct span {
    int32_t first, end;
} span;

// The cells along one axis whose middles are from `low` up to `high`, measured from the corner.
static span span_of(double low, double high, int32_t cell, int32_t count) {
    double middle = floor(cell / 2.0);
    return (span){(int32_t)throng_clamp(ceil((low - middle) / cell), 0, count),
                  (int32_t)throng_clamp(ceil((high - middle) / cell), 0, count)};
}

static span columns_of(throng_raster r, double low, double high) {
    return span_of(low - r.corner.x, high - r.corner.x, r.cell, r.columns);
}

static span rows_of(throng_raster r, double low, double high) {
    return span_of(low - r.corner.y, high - r.corner.y, r.cell, r.rows);
}

static double x_at(throng_spot a, throng_spot b, double y) {
    return a.x + (b.x - a.x) * throng_clamp((y - a.y) / (b.y - a.y), 0, 1);
}

// Flips the first cell to the right of a side, in each row that it crosses.
static void mark_crossings(throng_raster r, throng_spot a, throng_spot b, uint8_t *cells) {
    span rows = rows_of(r, fmin(a.y, b.y), fmax(a.y, b.y));
    for (int32_t row = rows.first; row < rows.end; row++) {
        double x = x_at(a, b, throng_raster_middle(r, 0, row).y);
        int32_t column = columns_of(r, x, x).first;
        if (column < r.columns) cells[(size_t)row * r.columns + column] ^= 1;
    }
}

static void fill_from_crossings(throng_raster r, uint8_t *cells) {
    for (uint8_t *row = cells; row < cells + throng_raster_size(r); row += r.columns)
        for (int32_t column = 1; column < r.columns; column++) row[column] ^= row[column - 1];
}

static void close_beside(throng_raster r, throng_spot a, throng_spot b, double clearance,
                         uint8_t *open) {
    double reach = clearance * THRONG_METRE - ROUNDING;
    if (reach <= 0) return;
    span rows = rows_of(r, fmin(a.y, b.y) - reach, fmax(a.y, b.y) + reach);
    for (int32_t row = rows.first; row < rows.end; row++) {
        double y = throng_raster_middle(r, 0, row).y;
        double from = a.y == b.y ? a.x : x_at(a, b, y - reach);
        double to = a.y == b.y ? b.x : x_at(a, b, y + reach);
        span columns = columns_of(r, fmin(from, to) - reach, fmax(from, to) + reach);
        for (int32_t column = columns.first; column < columns.end; column++) {
            throng_spot middle = throng_raster_middle(r, column, row);
            if (throng_distance(middle, throng_nearest_on(a, b, middle)) < reach)
                open[(size_t)row * r.columns + column] = 0;
        }
    }
}

void throng_raster_ground(throng_raster raster, const throng_place *place, double clearance,
                          uint8_t *open) {
    const throng_loops *border = &place->ground->border;
    memset(open, 0, throng_raster_size(raster));
    for (int pass = 0; pass < 2; pass++) {
        for (const throng_loop *loop = border->loops; loop < border->loops + border->count; loop++)
            for (uint32_t i = 0; i < loop->count; i++) {
                throng_spot a = border->spots[loop->first + i];
                throng_spot b = border->spots[loop->first + (i + 1) % loop->count];
                if (pass) close_beside(raster, a, b, clearance, open);
                else mark_crossings(raster, a, b, open);
            }
        if (!pass) fill_from_crossings(raster, open);
    }
}

static void close_under(throng_raster r, const throng_obstacle *obstacle, uint8_t *open) {
    throng_bounds bounds = obstacle->on.bounds;
    span rows = rows_of(r, bounds.low.y, bounds.high.y);
    span columns = columns_of(r, bounds.low.x, bounds.high.x);
    for (int32_t row = rows.first; row < rows.end; row++)
        for (int32_t column = columns.first; column < columns.end; column++)
            if (throng_obstacle_holds(obstacle, throng_raster_middle(r, column, row)))
                open[(size_t)row * r.columns + column] = 0;
}

void throng_raster_obstacles(throng_raster raster, const throng_obstacles *all, double clearance,
                             uint8_t *open) {
    for (uint32_t slot = 0; slot < all->count; slot++) {
        const throng_obstacle *obstacle = &all->at[slot];
        if (obstacle->generation % 2 == 0 || obstacle->storey != raster.storey) continue;
        close_under(raster, obstacle, open);
        for (uint32_t i = 0; i < obstacle->on.vertex_count; i++) {
            const throng_corner *side = &obstacle->on.vertices[i].corner;
            close_beside(raster, side->at, side->after, clearance, open);
        }
    }
}

// An area may reach far beyond the place, where spots cannot follow it, so each cell asks.
void throng_raster_area(throng_raster raster, const throng_place *place, const throng_area *area,
                        uint8_t *inside) {
    throng_box box = throng_area_bounds(area);
    throng_spot low = throng_place_to_spot(place, raster.storey, (throng_point){box.x0, box.y0});
    throng_spot high = throng_place_to_spot(place, raster.storey, (throng_point){box.x1, box.y1});
    span rows = rows_of(raster, low.y, high.y + 1), columns = columns_of(raster, low.x, high.x + 1);
    memset(inside, 0, throng_raster_size(raster));
    for (int32_t row = rows.first; row < rows.end; row++)
        for (int32_t column = columns.first; column < columns.end; column++)
            inside[(size_t)row * raster.columns + column] = throng_area_holds(
                area, throng_place_to_point(place, raster.storey,
                                            throng_raster_middle(raster, column, row)));
}
