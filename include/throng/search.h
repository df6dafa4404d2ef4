// What a world's search for neighbours found on its latest tick, before anybody moved.
// docs/methods/searches.md describes the searches.
#ifndef THRONG_SEARCH_H
#define THRONG_SEARCH_H

#include <throng/world.h>

#ifdef __cplusplus
extern "C" {
#endif

// "bands", "voronoi", "scatter" or "gather"; NULL past the last.
THRONG_API const char *throng_search_name(throng_search_kind search);

// Writes the serials of those whom a person heeded, nearest first, and how many there are. There
// are none for somebody who is newer than the latest tick or out of focus, and as a rule for one
// who is pinned. THRONG_SEARCH_BANDS keeps no record, and is THRONG_UNSUPPORTED;
// THRONG_SEARCH_GATHER finds the same people.
THRONG_API throng_status throng_person_read_neighbours(throng_world *world, throng_person_id id,
                                                       uint32_t serials[THRONG_MAX_NEIGHBOURS],
                                                       uint32_t *count, throng_error *err);

// Writes `columns` * `rows` cells of a storey's Voronoi map, row by row from the lowest y. Each is
// the serial of the person nearest its centre, or 0 if nobody is within `voronoi_radius`. The first
// is the cell that holds `corner`; cells' edges lie on whole multiples of `voronoi_cell`. Any other
// search is THRONG_UNSUPPORTED.
THRONG_API throng_status throng_world_read_voronoi(throng_world *world, uint32_t storey,
                                                   throng_point corner, uint32_t columns,
                                                   uint32_t rows, uint32_t *serials,
                                                   throng_error *err);

#ifdef __cplusplus
}
#endif
#endif
