// What can be reached in a straight line, through edges at least `width` long.
#ifndef THRONG_ROUTE_SIGHT_H
#define THRONG_ROUTE_SIGHT_H

#include "route/graph.h"

// A spot on the ground and a triangle that holds it.
typedef struct throng_stand {
    throng_spot at;
    uint32_t triangle;
} throng_stand;

// The triangle in which the line ends, or THRONG_NONE if it is blocked.
uint32_t throng_see_spot(const throng_graph *graph, throng_stand from, throng_spot to, float width);
// The shortest edge that the line crosses, or 0 if it is blocked.
float throng_narrowest(const throng_graph *graph, throng_stand from, throng_spot to);
// Whether the line to a corner is open, and there is room to go round it.
bool throng_see_corner(const throng_graph *graph, throng_stand from, uint32_t corner, float width);

// A wedge of view through a portal.
typedef struct throng_window {
    throng_spot right, left;
    uint32_t portal;
    float width;
    bool right_is_corner, left_is_corner;
} throng_window;

// Gets a node that is in view, and the width of the way to it.
typedef void throng_seen_fn(void *context, uint32_t node, float width);

typedef struct throng_survey {
    const throng_graph *graph;
    throng_window *stack; // Room for one more than there are triangles.
    float width;
    throng_seen_fn *seen;
    void *context;
} throng_survey;

// Reports every node in view. One that is exactly behind another is left out.
void throng_survey_all(const throng_survey *survey, throng_stand from);
// The same from the tail of `edge`, through its triangle alone.
void throng_survey_wedge(const throng_survey *survey, uint32_t edge);

#endif
