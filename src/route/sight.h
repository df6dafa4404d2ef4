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
PORTABLE uint32_t throng_see_spot(GLOBAL const throng_graph *graph, throng_stand from,
                                  throng_spot to, float width);
// The shortest edge that the line crosses, or 0 if it is blocked.
PORTABLE float throng_narrowest(GLOBAL const throng_graph *graph, throng_stand from,
                                throng_spot to);
// Whether the line to a corner is open, and there is room to go round it.
PORTABLE bool throng_see_corner(GLOBAL const throng_graph *graph, throng_stand from,
                                uint32_t corner, float width);

// A wedge of view through a portal.
typedef struct throng_window {
    throng_spot right, left;
    uint32_t portal;
    float width;
    bool right_is_corner, left_is_corner;
    bool tail_only; // It is no wedge, but a look at the portal's tail.
} throng_window;

// Goes through the nodes that are in view. One that is exactly behind another is left out.
typedef struct throng_survey {
    GLOBAL const throng_graph *graph;
    GLOBAL throng_window *stack; // With throng_survey_room places.
    float least;                 // Width.
    throng_spot from;
    uint32_t waiting;
    uint32_t node; // The latest,
    float width;   // and the width of the way to it.
} throng_survey;

static inline uint32_t throng_survey_size(GLOBAL const throng_graph *graph) {
    return graph->triangle_count + 7;
}
static inline throng_survey throng_survey_of(GLOBAL const throng_graph *graph,
                                             GLOBAL throng_window *stack, float least) {
    return (throng_survey){graph, stack, least, {0, 0}, 0, 0, 0};
}

// Starts it, in every direction.
PORTABLE void throng_survey_all(throng_survey *survey, throng_stand from);
// Starts it from the tail of `edge`, through its triangle alone.
PORTABLE void throng_survey_wedge(throng_survey *survey, uint32_t edge);
// False when there are no more.
PORTABLE bool throng_survey_next(throng_survey *survey);

#endif
