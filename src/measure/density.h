// Local density, on a grid of which only the cells that people come near exist.
//
// A cell's density is the heads in a window twice as wide, centred on it, over the ground in that
// window. A person's is that of the cell that they stand in.
#ifndef THRONG_MEASURE_DENSITY_H
#define THRONG_MEASURE_DENSITY_H

#include "measure/state.h"

#define THRONG_NO_CELL UINT32_MAX
// A key is a storey, a row and a column, from its highest bits down.
#define THRONG_KEY_ROW ((uint64_t)1 << 28)

typedef struct throng_density_cell {
    uint64_t key;
    uint32_t heads; // In the window, as of `sample`.
    uint32_t sample;
    float ground;    // In the window.
    bool has_ground; // In the cell itself.
    uint32_t samples_used, samples_above, peak_heads;
    uint64_t head_sum;
    // For jams.c: how many here are jammed now, and which jam was last here, and when.
    uint32_t jammed, jam, jam_sample;
    bool is_gathered;
} throng_density_cell;

struct throng_density_grid {
    int64_t first_column, first_row; // What 0 stands for in a key.
    throng_density_cell *cells;
    uint32_t count;
    uint32_t *table; // By a hash of the key, one more than each index.
    uint32_t table_bits;
    uint32_t *touched; // In this sample.
    uint32_t touched_count;
    uint32_t *homes; // The cell of each person in this sample, or THRONG_NO_CELL.
    double peak;     // That anybody stood in.
    uint32_t peak_id, peak_storey;
    uint64_t peak_tick;
    throng_point peak_at;
};

bool throng_density_start(throng_measurer *m);
bool throng_density_add(throng_measurer *m, const throng_person *people, uint32_t count);
// The exposure, and the maps.
bool throng_density_report(const throng_measurer *m, throng_measurements *out);
void throng_density_end(throng_measurer *m);

// Or THRONG_NO_CELL.
uint32_t throng_density_find(const throng_density_grid *grid, uint64_t key);
throng_box throng_cell_bounds(const throng_measurer *m, uint64_t key);

static inline uint32_t throng_cell_storey(uint64_t key) {
    return (uint32_t)(key / THRONG_KEY_ROW / THRONG_KEY_ROW);
}

static inline double throng_cell_density(const throng_density_cell *cell) {
    return cell->heads / (double)cell->ground;
}

#endif
