// Shortest ways through the graph of corners.
#ifndef THRONG_ROUTE_SEARCH_H
#define THRONG_ROUTE_SEARCH_H

#include "route/goal.h"

#define THRONG_MAX_HOPS 23

// The next few corners of a way, and where it ends.
typedef struct throng_way {
    throng_spot end;
    uint32_t node, next; // THRONG_NONE stands for the end.
    uint8_t hop_count;
    // From `next` onwards, last first: which of its links each node takes.
    uint8_t hops[THRONG_MAX_HOPS];
} throng_way;

// Moves on by one corner. Returns false, and changes nothing, if the way is not known that far.
bool throng_way_advance(throng_way *way, const throng_graph *graph);

// One thread's working memory. What it holds never changes a result.
typedef struct throng_searcher throng_searcher;

throng_searcher *throng_searcher_create(const throng_place *place,
                                        const throng_allocator *allocator);
void throng_searcher_destroy(throng_searcher *searcher, const throng_allocator *allocator);
size_t throng_searcher_bytes(const throng_searcher *searcher);

// Returns false if no way is wide enough.
bool throng_search(throng_searcher *searcher, throng_stand from, const throng_goal *goal,
                   int32_t radius, throng_way *way);

// Gives a goal that many will share its field, with which a search goes almost straight there.
bool throng_make_field(throng_searcher *searcher, throng_goal *goal,
                       const throng_allocator *allocator);

#endif
