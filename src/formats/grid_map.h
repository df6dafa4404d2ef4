// The maps and problems of the Moving AI Lab's pathfinding benchmarks: .map and .scen files.
#ifndef THRONG_FORMATS_GRID_MAP_H
#define THRONG_FORMATS_GRID_MAP_H

#include "formats/shape.h"
#include "formats/text.h"

typedef struct throng_grid_map {
    uint32_t columns, rows;
    float *costs; // 1 or INFINITY, row by row from the file's last. Free it with throng_release.
} throng_grid_map;

// Whether the text begins as a map does.
bool throng_grid_map_recognise(const char *text);
// Free the costs even on failure.
throng_status throng_grid_map_read(const char *text, throng_origin origin, throng_grid_map *out,
                                   throng_error *err);
// Appends the open ground, with a metre to a cell and the map's bottom left corner at (0, 0).
throng_status throng_grid_map_read_shape(const char *text, throng_origin origin,
                                         throng_shape *shape, throng_error *err);

typedef struct throng_grid_problem {
    uint32_t from[2], to[2]; // Column and row, counted as the map's costs are.
    double length;           // The published shortest.
} throng_grid_problem;

// Free `*out` with throng_release, even on failure.
throng_status throng_grid_problems_read(const char *text, throng_origin origin,
                                        const throng_grid_map *map, throng_grid_problem **out,
                                        uint32_t *count, throng_error *err);

#endif
