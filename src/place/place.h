// The inside of a place.
#ifndef THRONG_PLACE_PLACE_H
#define THRONG_PLACE_PLACE_H

#include "place/area.h"
#include "place/walls.h"
#include "route/graph.h"

struct throng_place {
    throng_area *ground;
    throng_wall_grid walls;
    throng_graph graph;
};

#endif
