#include "render/density.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "motion/frame.h"
#include "render/bounds.h"
#include "render/openings.h"

#define FINEST_CELL 0.2
#define MOST_CELLS 1e6 // Over all storeys.
#define MOST_ACROSS 2000
#define SPREAD 0.7   // Metres: the standard deviation of the bell that stands for a person.
#define MOST_TAPS 11 // To each side: three deviations of the finest cells.

static size_t layer_size(const throng_density *grid) {
    return (size_t)grid->columns * (size_t)grid->rows;
}

// One way of the bell. It scatters from the cells that are not empty, which are usually few.
static void spread(const throng_density *grid, const throng_density_cell *from,
                   throng_density_cell *to, bool by_rows) {
    double deviation = fmax(SPREAD / grid->cell, 0.8);
    int taps = (int)fmin(ceil(3 * deviation), MOST_TAPS);
    float bell[2 * MOST_TAPS + 1] = {0}, sum = 0;
    for (int k = -taps; k <= taps; k++)
        sum += bell[k + taps] = (float)exp(-0.5 * k * k / (deviation * deviation));
    for (int k = 0; k <= 2 * taps; k++) bell[k] /= sum;
    memset(to, 0, layer_size(grid) * sizeof *to);
    int stride = by_rows ? grid->columns : 1, length = by_rows ? grid->rows : grid->columns;
    for (int row = 0, i = 0; row < grid->rows; row++)
        for (int column = 0; column < grid->columns; column++, i++) {
            if (from[i].density == 0) continue;
            int at = by_rows ? row : column;
            for (int k = at < taps ? -at : -taps; k <= taps && at + k < length; k++) {
                to[i + k * stride].density += bell[k + taps] * from[i].density;
                to[i + k * stride].moment += bell[k + taps] * from[i].moment;
            }
        }
}

static void blur(const throng_density *grid, throng_density_cell *layer) {
    spread(grid, layer, grid->scratch, false);
    spread(grid, grid->scratch, layer, true);
}

// ---- The ground ----

static double in_cells(const throng_density *grid, double metres) {
    return metres / grid->cell - 0.5;
}

// Flips `marks` at the first cell past each crossing of a row by the ring.
static void mark_crossings(const throng_density *grid, const throng_ring *ring, float *marks) {
    for (uint32_t i = 0; i < ring->count; i++) {
        throng_point a = ring->points[i], b = ring->points[(i + 1) % ring->count];
        double ay = in_cells(grid, a.y - grid->corner.y), by = in_cells(grid, b.y - grid->corner.y);
        for (int row = (int)fmax(ceil(fmin(ay, by)), 0); row < fmin(fmax(ay, by), grid->rows);
             row++) {
            double x = a.x + (b.x - a.x) * (row - ay) / (by - ay);
            int column = (int)fmax(ceil(in_cells(grid, x - grid->corner.x)), 0);
            if (column >= grid->columns) continue;
            float *mark = &marks[row * grid->columns + column];
            *mark = 1 - *mark;
        }
    }
}

static int cell_at(const throng_density *grid, throng_point at) {
    double column = (at.x - grid->corner.x) / grid->cell,
           row = (at.y - grid->corner.y) / grid->cell;
    if (!(column >= 0 && column < grid->columns && row >= 0 && row < grid->rows)) return -1;
    return (int)row * grid->columns + (int)column;
}

static void mark_link(const throng_density *grid, const throng_link_def *link, float *marks) {
    throng_strip strip = throng_strip_of(link, 0);
    int along = (int)(2 * strip.far / grid->cell) + 1,
        across = (int)(2 * strip.half / grid->cell) + 1;
    for (int i = 0; i <= along; i++)
        for (int k = -across; k <= across; k++) {
            int cell = cell_at(grid, throng_strip_point(strip, strip.far * i / along,
                                                        (strip.half - 0.01) * k / across));
            if (cell >= 0) marks[cell] = 1;
        }
}

static void find_gains(const throng_density *grid, const throng_place *place, uint32_t storey) {
    float *gains = grid->gains + storey * layer_size(grid);
    uint32_t count = 0;
    const throng_ring *rings = throng_area_rings(throng_place_ground(place, storey), &count);
    for (uint32_t i = 0; i < count; i++) mark_crossings(grid, &rings[i], gains);
    for (size_t i = 0; i < layer_size(grid); i++)
        if (i % (size_t)grid->columns) gains[i] = fabsf(gains[i] - gains[i - 1]);
    throng_link_def link;
    for (uint32_t i = 0; throng_place_link(place, i, &link, sizeof link); i++)
        if (link.from_storey == storey || link.to_storey == storey) mark_link(grid, &link, gains);
    for (size_t i = 0; i < layer_size(grid); i++)
        grid->cells[i] = (throng_density_cell){gains[i], 0};
    blur(grid, grid->cells);
    for (size_t i = 0; i < layer_size(grid); i++)
        if (gains[i] > 0) gains[i] = 1 / grid->cells[i].density;
}

static bool lay_out(throng_density *grid, const throng_place *place) {
    throng_place_bounds bounds = throng_place_bounds_of(place);
    double width = bounds.plan.x1 - bounds.plan.x0, depth = bounds.plan.y1 - bounds.plan.y0;
    int storeys = 1;
    while (throng_place_ground(place, (uint32_t)storeys)) storeys++;
    double cell = fmax(fmax(FINEST_CELL, fmax(width, depth) / MOST_ACROSS),
                       sqrt(width * depth * storeys / MOST_CELLS));
    *grid = (throng_density){.corner = {bounds.plan.x0 - cell, bounds.plan.y0 - cell},
                             .cell = cell,
                             .base = bounds.lowest,
                             .columns = (int)(width / cell) + 3,
                             .rows = (int)(depth / cell) + 3,
                             .storeys = storeys};
    grid->cells = throng_allocate(NULL, layer_size(grid) * (size_t)storeys, sizeof *grid->cells);
    grid->gains = throng_allocate(NULL, layer_size(grid) * (size_t)storeys, sizeof *grid->gains);
    grid->scratch = throng_allocate(NULL, layer_size(grid), sizeof *grid->scratch);
    if (!grid->cells || !grid->gains || !grid->scratch) {
        throng_density_release(grid);
        return false;
    }
    for (int storey = 0; storey < storeys; storey++) find_gains(grid, place, (uint32_t)storey);
    return true;
}

// ---- The people ----

// Shared among the four nearest cells, so that the picture does not jump as they cross a border.
static void count_person(const throng_density *grid, const throng_figure *who, uint32_t storey) {
    double x = in_cells(grid, who->x - grid->corner.x), y = in_cells(grid, who->y - grid->corner.y);
    if (!(x >= 0 && x < grid->columns - 1 && y >= 0 && y < grid->rows - 1) ||
        storey >= (uint32_t)grid->storeys)
        return;
    for (int k = 0; k < 4; k++) {
        int column = (int)x + k % 2, row = (int)y + k / 2, index = row * grid->columns + column;
        double share = (1 - fabs(x - column)) * (1 - fabs(y - row)) / (grid->cell * grid->cell);
        throng_density_cell *cell = &grid->cells[storey * layer_size(grid) + (size_t)index];
        cell->density += (float)share;
        cell->moment += (float)(share * (who->z - grid->base));
    }
}

bool throng_density_count(throng_density *grid, const throng_place *place,
                          const throng_frame *frame) {
    if (!grid->cells && !lay_out(grid, place)) return false;
    size_t all = layer_size(grid) * (size_t)grid->storeys;
    memset(grid->cells, 0, all * sizeof *grid->cells);
    uint32_t count = 0;
    const throng_figure *figures = throng_frame_figures(frame, &count);
    for (uint32_t i = 0; i < count; i++)
        count_person(grid, &figures[i], throng_frame_progress(frame, i).storey);
    return true;
}

void throng_density_smooth(throng_density *grid) {
    size_t all = layer_size(grid) * (size_t)grid->storeys;
    for (size_t first = 0; first < all; first += layer_size(grid)) blur(grid, grid->cells + first);
    for (size_t i = 0; i < all; i++) {
        grid->cells[i].density *= grid->gains[i];
        grid->cells[i].moment *= grid->gains[i];
    }
}

bool throng_density_measure(throng_density *grid, const throng_place *place,
                            const throng_frame *frame) {
    if (!throng_density_count(grid, place, frame)) return false;
    throng_density_smooth(grid);
    return true;
}

void throng_density_release(throng_density *grid) {
    throng_release(NULL, grid->cells);
    throng_release(NULL, grid->scratch);
    throng_release(NULL, grid->gains);
    *grid = (throng_density){0};
}
