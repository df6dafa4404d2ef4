// Makes every narrow place in the ground an edge of its mesh.
#ifndef THRONG_ROUTE_NARROWS_H
#define THRONG_ROUTE_NARROWS_H

#include "route/graph.h"

// A Delaunay mesh already joins corners that face each other. Where a corner faces the flat of a
// wall, this adds a vertex at the nearest point of that wall, as Kallmann's local clearance
// triangulation does. `vertices` are those of the corners. False if memory runs out.
bool throng_mark_narrows(throng_area *ground, const throng_corner *corners,
                         const uint32_t *vertices, uint32_t count);

#endif
