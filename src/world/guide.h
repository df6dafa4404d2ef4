// A guide is a grid of directions. Those who are bound for a stop that has one take
// their wish from it, instead of from the next corner of their way. They still have a way: it takes
// over where the grid is empty, while a barrier holds them, and for the last steps to the stop.
#ifndef THRONG_WORLD_GUIDE_H
#define THRONG_WORLD_GUIDE_H

#include "place/raster.h"

// On a way, this bit of an aim has no other use. It says that they are not now making for the aim.
#define THRONG_AIM_GUIDED THRONG_AIM_RETRY

typedef struct throng_guide {
    throng_raster raster;
    // For each cell, 1 m/s in its direction as throng_pack gives that in speed units, or 0 for
    // none. A grid that no stop has may hold anything, as a flow's does. NULL if the slot is free.
    GLOBAL int32_t *cells;
    // Only the host keeps these: the rows that a GPU has yet to be sent.
    int32_t first_changed, end_changed;
} throng_guide;

#ifndef THRONG_ON_DEVICE
#include <throng/world.h>

// Guides are in neither a world's snapshot nor its hash. Whoever made one makes it again.

// Copies `def` but for its cells, which start empty. The guide lives at world->guides[*index].
throng_status throng_guide_add(throng_world *world, const throng_guide *def, uint32_t *index,
                               throng_error *err);
// Those who used it go back to their ways.
void throng_guide_remove(throng_world *world, uint32_t index);
// Gives a guide to one stop of a route, or to them all if `stop` is THRONG_NONE.
throng_status throng_guide_attach(throng_world *world, uint32_t index, throng_route_id route,
                                  uint32_t stop, throng_error *err);
// All of a guide's cells, of which the caller may change rows [first, end) until the next step.
int32_t *throng_guide_edit(throng_world *world, uint32_t index, int32_t first, int32_t end);
void throng_guides_release(throng_world *world);
// The stage, for all rows.
void throng_guide_rows(throng_world *world);
#endif

#endif
