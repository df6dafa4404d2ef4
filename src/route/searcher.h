// The inside of a searcher.
//
// Its nodes are the corners' nodes, then the gates, then two for each corner of the obstacles that
// it heeds. It starts by heeding none, and heeds more for as long as its best way runs into one.
#ifndef THRONG_ROUTE_SEARCHER_H
#define THRONG_ROUTE_SEARCHER_H

#include "route/search.h"

#define THRONG_MAX_HEEDED 4096 // Corners of obstacles. A way that needs more counts as blocked.

typedef struct throng_visit {
    uint32_t search; // The rest holds only if this is the current one.
    float cost;
    uint32_t parent;
    uint32_t slot; // In the heap; THRONG_NONE once it has left.
} throng_visit;

typedef struct throng_heeded {
    const throng_corner *corner;
    throng_stand tip;
} throng_heeded;

struct throng_searcher {
    const throng_place *place;
    const throng_graph *graph;
    uint32_t first_gate, first_heeded; // Nodes.
    throng_visit *visits;
    uint64_t *heap; // The estimate's bits, then the node.
    throng_window *windows;
    uint32_t heap_count, search;

    throng_query query; // Its goal is NULL while making a field.
    throng_bounds flat_goal;
    float width;
    bool takes_gates;

    uint32_t *chosen; // The slots of the obstacles that it heeds.
    throng_heeded *heeded;
    uint32_t chosen_count, heeded_count;

    uint32_t last; // The best way's last node, or THRONG_NONE for a straight line.
    throng_spot end;
    float best;
};

// Finds the best way for `query` among the obstacles that are heeded, or leaves `best` infinite.
void throng_explore(throng_searcher *s);

static inline bool throng_is_gate(const throng_searcher *s, uint32_t node) {
    return node >= s->first_gate && node < s->first_heeded;
}

// Where a line reaches a node, and where the next leaves it. They are tips, not corners.
throng_spot throng_arrival_at(const throng_searcher *s, uint32_t node);
throng_spot throng_departure_from(const throng_searcher *s, uint32_t node);

#endif
