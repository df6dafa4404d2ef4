#include "route/search.h"

#include <string.h>

#include "base/memory.h"

#define LAST_HOP 255 // The way goes from this node to its end.

typedef struct visit {
    uint32_t search; // The rest holds only if this is the current one.
    float cost;
    uint32_t parent;
    uint32_t slot; // In the heap; THRONG_NONE once it has left.
} visit;

struct throng_searcher {
    const throng_place *place;
    const throng_graph *graph;
    visit *visits;
    uint64_t *heap; // The estimate's bits, then the node.
    throng_window *windows;
    uint32_t heap_count, search;
    const throng_goal *goal; // NULL while making a field.
    throng_spot from;
};

throng_searcher *throng_searcher_create(const throng_place *place,
                                        const throng_allocator *allocator) {
    throng_searcher *s = throng_allocate(allocator, 1, sizeof *s);
    if (!s) return NULL;
    s->place = place;
    s->graph = &place->graph;
    s->visits = throng_allocate(allocator, 2 * s->graph->corner_count, sizeof *s->visits);
    s->heap = throng_allocate(allocator, 2 * s->graph->corner_count, sizeof *s->heap);
    s->windows = throng_allocate(allocator, s->graph->triangle_count + 1, sizeof *s->windows);
    if (s->visits && s->heap && s->windows) return s;
    throng_searcher_destroy(s, allocator);
    return NULL;
}

void throng_searcher_destroy(throng_searcher *searcher, const throng_allocator *allocator) {
    if (!searcher) return;
    throng_release(allocator, searcher->visits);
    throng_release(allocator, searcher->heap);
    throng_release(allocator, searcher->windows);
    throng_release(allocator, searcher);
}

size_t throng_searcher_bytes(const throng_searcher *searcher) {
    return sizeof *searcher + throng_block_size(searcher->visits) +
           throng_block_size(searcher->heap) + throng_block_size(searcher->windows);
}

static void begin(throng_searcher *s, const throng_goal *goal) {
    s->goal = goal;
    s->heap_count = 0;
    if (++s->search) return;
    memset(s->visits, 0, throng_block_size(s->visits));
    s->search = 1;
}

static void put(throng_searcher *s, uint32_t slot, uint64_t key) {
    s->heap[slot] = key;
    s->visits[(uint32_t)key].slot = slot;
}

static void rise(throng_searcher *s, uint32_t slot, uint64_t key) {
    for (; slot && s->heap[(slot - 1) / 2] > key; slot = (slot - 1) / 2)
        put(s, slot, s->heap[(slot - 1) / 2]);
    put(s, slot, key);
}

static uint32_t pop(throng_searcher *s) {
    uint32_t node = (uint32_t)s->heap[0], slot = 0, count = --s->heap_count;
    for (uint32_t child = 1; child < count; slot = child, child = 2 * child + 1) {
        child += s->heap[child + 1] < s->heap[child] && child + 1 < count;
        put(s, slot, s->heap[child]);
    }
    rise(s, slot, s->heap[count]);
    s->visits[node].slot = THRONG_NONE;
    return node;
}

// Positive floats are in the same order as their bits.
static uint64_t key_of(float estimate, uint32_t node) {
    uint32_t bits;
    memcpy(&bits, &estimate, sizeof bits);
    return (uint64_t)bits << 32 | node;
}

static float least_left(const throng_searcher *s, uint32_t node) {
    if (!s->goal) return 0;
    if (s->goal->field) return s->goal->field[node];
    return throng_metres(throng_node_spot(s->graph, node), s->goal->point.at);
}

static void reach(throng_searcher *s, uint32_t node, uint32_t parent, float cost) {
    visit *v = &s->visits[node];
    bool known = v->search == s->search;
    if (known && (v->cost <= cost || v->slot == THRONG_NONE)) return;
    float estimate = cost + least_left(s, node);
    if (estimate == INFINITY) return;
    *v = (visit){s->search, cost, parent, known ? v->slot : s->heap_count++};
    rise(s, v->slot, key_of(estimate, node));
}

static void follow_links(throng_searcher *s, uint32_t node, float width) {
    const throng_graph *graph = s->graph;
    float cost = s->visits[node].cost;
    for (uint32_t i = graph->first_links[node]; i < graph->first_links[node + 1]; i++)
        if (graph->links[i].width >= width)
            reach(s, graph->links[i].to, node, cost + graph->links[i].length);
}

static void start_at(void *context, uint32_t node, float width) {
    (void)width;
    throng_searcher *s = context;
    reach(s, node, THRONG_NONE, throng_metres(s->from, throng_node_spot(s->graph, node)));
}

// Fills in the way that ends with `last`. The chain of parents is turned round to do so.
static void write_way(throng_searcher *s, uint32_t last, throng_way *way) {
    uint32_t first = THRONG_NONE;
    for (uint32_t node = last, parent; node != THRONG_NONE; first = node, node = parent) {
        parent = s->visits[node].parent;
        s->visits[node].parent = first;
    }
    way->node = first;
    way->next = first == THRONG_NONE ? THRONG_NONE : s->visits[first].parent;

    uint8_t hops[THRONG_MAX_HOPS], count = 0;
    for (uint32_t node = way->next; node != THRONG_NONE && count < THRONG_MAX_HOPS;) {
        uint32_t after = s->visits[node].parent, hop = LAST_HOP;
        if (after != THRONG_NONE) {
            const throng_link *links = s->graph->links + s->graph->first_links[node];
            for (hop = 0; links[hop].to != after;) hop++;
            if (hop >= LAST_HOP) break;
        }
        hops[count++] = (uint8_t)hop;
        node = after;
    }
    way->hop_count = count;
    for (uint32_t i = 0; i < THRONG_MAX_HOPS; i++)
        way->hops[i] = i < count ? hops[count - 1 - i] : 0;
}

bool throng_way_advance(throng_way *way, const throng_graph *graph) {
    if (way->next != THRONG_NONE && !way->hop_count) return false;
    way->node = way->next;
    if (way->node == THRONG_NONE) return true;
    uint32_t hop = way->hops[--way->hop_count];
    way->next =
        hop == LAST_HOP ? THRONG_NONE : graph->links[graph->first_links[way->node] + hop].to;
    return true;
}

bool throng_search(throng_searcher *searcher, throng_stand from, const throng_goal *goal,
                   int32_t radius, throng_way *way) {
    throng_searcher *s = searcher;
    const throng_graph *graph = s->graph;
    if (from.triangle == THRONG_NONE) return false;
    if (!goal->area && (goal->point.triangle == THRONG_NONE ||
                        graph->islands[goal->point.triangle] != graph->islands[from.triangle]))
        return false;

    uint32_t last = THRONG_NONE;
    float best = INFINITY, width = throng_width_of(radius);
    throng_spot end, best_end = from.at;
    if (throng_goal_sight(goal, s->place, from.at, THRONG_NONE, radius, &end)) {
        best = throng_metres(from.at, end);
        best_end = end;
    }
    // No way to a point beats the straight one, but part of an area may be nearer round a corner.
    if (best == INFINITY || goal->area) {
        begin(s, goal);
        s->from = from.at;
        throng_survey_all(&(throng_survey){graph, s->windows, width, start_at, s}, from);
        while (s->heap_count && s->heap[0] < key_of(best, 0)) {
            uint32_t node = pop(s);
            throng_spot at = throng_node_spot(graph, node);
            if (throng_goal_sight(goal, s->place, at, node, radius, &end) &&
                s->visits[node].cost + throng_metres(at, end) < best) {
                best = s->visits[node].cost + throng_metres(at, end);
                best_end = end;
                last = node;
                if (!goal->area) break;
            }
            follow_links(s, node, width);
        }
    }
    if (best == INFINITY) return false;
    way->end = best_end;
    write_way(s, last, way);
    return true;
}

bool throng_make_field(throng_searcher *searcher, throng_goal *goal,
                       const throng_allocator *allocator) {
    throng_searcher *s = searcher;
    uint32_t nodes = 2 * s->graph->corner_count;
    goal->field = throng_allocate(allocator, nodes, sizeof *goal->field);
    if (!goal->field) return false;
    // Walking a way backwards passes each corner on the other hand.
    begin(s, NULL);
    for (uint32_t node = 0; node < nodes; node++) {
        throng_spot at = throng_node_spot(s->graph, node), end;
        goal->field[node] = INFINITY;
        if (throng_goal_sight(goal, s->place, at, node, THRONG_THINNEST, &end))
            reach(s, node ^ 1, THRONG_NONE, throng_metres(at, end));
    }
    while (s->heap_count) {
        uint32_t node = pop(s);
        goal->field[node ^ 1] = s->visits[node].cost;
        follow_links(s, node, 0);
    }
    return true;
}
