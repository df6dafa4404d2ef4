// The walls near any spot, nearest first, in a form that kernels can read.
#ifndef THRONG_PLACE_WALLS_H
#define THRONG_PLACE_WALLS_H

#include "kernels/layout.h"
#include "place/overlay.h"

// Fills a zeroed grid, which the caller releases even on failure.
throng_status throng_walls_build(throng_wall_grid *grid, const throng_loops *border,
                                 throng_bounds bounds, const throng_allocator *allocator,
                                 throng_error *err);
void throng_walls_release(throng_wall_grid *grid, const throng_allocator *allocator);

// The units from `p` to the nearest wall, or `reach` if that is less. If there is a wall within
// reach and `away` is not NULL, it gets the unit vector that leads off that wall.
double throng_walls_distance(const throng_wall_grid *grid, throng_spot p, double reach,
                             throng_point *away);

#endif
