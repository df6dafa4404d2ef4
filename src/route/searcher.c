// A searcher's memory on the host.
#include "route/searcher.h"

#include "base/memory.h"

static bool make_room(throng_searcher *s, uint32_t nodes, const throng_allocator *allocator) {
    if (!throng_reserve(allocator, s->visits, nodes) || !throng_reserve(allocator, s->heap, nodes))
        return false;
    s->node_room = nodes;
    return true;
}

throng_searcher *throng_searcher_create(const throng_place *place,
                                        const throng_allocator *allocator) {
    throng_searcher *s = throng_allocate(allocator, 1, sizeof *s);
    if (!s) return NULL;
    throng_searcher_begin(s, place);
    s->windows = throng_allocate(allocator, throng_survey_size(s->graph), sizeof *s->windows);
    if (s->windows && make_room(s, throng_node_room(place, false), allocator)) return s;
    throng_searcher_destroy(s, allocator);
    return NULL;
}

bool throng_searcher_widen(throng_searcher *searcher, const throng_allocator *allocator) {
    return make_room(searcher, throng_node_room(searcher->place, true), allocator) &&
           throng_reserve(allocator, searcher->chosen, THRONG_MAX_HEEDED) &&
           throng_reserve(allocator, searcher->heeded, THRONG_MAX_HEEDED);
}

void throng_searcher_destroy(throng_searcher *searcher, const throng_allocator *allocator) {
    if (!searcher) return;
    throng_release(allocator, searcher->visits);
    throng_release(allocator, searcher->heap);
    throng_release(allocator, searcher->windows);
    throng_release(allocator, searcher->chosen);
    throng_release(allocator, searcher->heeded);
    throng_release(allocator, searcher);
}

size_t throng_searcher_bytes(const throng_searcher *searcher) {
    return sizeof *searcher + throng_block_size(searcher->visits) +
           throng_block_size(searcher->heap) + throng_block_size(searcher->windows) +
           throng_block_size(searcher->chosen) + throng_block_size(searcher->heeded);
}

bool throng_make_field(throng_searcher *searcher, throng_goal *goal,
                       const throng_allocator *allocator) {
    goal->field = throng_allocate(allocator, searcher->first_heeded, sizeof *goal->field);
    if (goal->field) throng_fill_field(searcher, goal);
    return goal->field;
}
