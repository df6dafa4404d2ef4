// Apart from searches.h, since the reader of scenes cannot include the inside of a world.
#ifndef THRONG_WORLD_CHECK_SEARCH_H
#define THRONG_WORLD_CHECK_SEARCH_H

#include <throng/world.h>

// The def's `search` and `voronoi_` fields, and whether the map fits its place.
throng_status throng_check_search(const throng_world_def *def, throng_error *err);

#endif
