// A* over a searcher's nodes, and the same backwards to make a field.
#include "route/searcher.h"

#define LOYALTY 0.6F // The part of its delay that the gate somebody is queuing for seems to have.

static void begin_search(throng_searcher *s) {
    s->heap_count = 0;
    if (++s->search) return;
    for (uint32_t node = 0; node < s->node_room; node++) s->visits[node].search = 0;
    s->search = 1;
}

static void heap_put(throng_searcher *s, uint32_t slot, uint64_t key) {
    s->heap[slot] = key;
    s->visits[(uint32_t)key].slot = slot;
}

static void heap_rise(throng_searcher *s, uint32_t slot, uint64_t key) {
    for (; slot && s->heap[(slot - 1) / 2] > key; slot = (slot - 1) / 2)
        heap_put(s, slot, s->heap[(slot - 1) / 2]);
    heap_put(s, slot, key);
}

static uint32_t heap_pop(throng_searcher *s) {
    uint32_t node = (uint32_t)s->heap[0], slot = 0, count = --s->heap_count;
    for (uint32_t child = 1; child < count; slot = child, child = 2 * child + 1) {
        child += s->heap[child + 1] < s->heap[child] && child + 1 < count;
        heap_put(s, slot, s->heap[child]);
    }
    heap_rise(s, slot, s->heap[count]);
    s->visits[node].slot = THRONG_NONE;
    return node;
}

// Positive floats are in the same order as their bits.
static uint64_t heap_key(float estimate, uint32_t node) {
    union {
        float number;
        uint32_t bits;
    } both = {estimate};
    return (uint64_t)both.bits << 32 | node;
}

// ---- Nodes ----

static GLOBAL const throng_gate *gate_of(const throng_searcher *s, uint32_t node) {
    return &s->place->gates.at[node - s->first_gate];
}

static GLOBAL const throng_heeded *heeded_of(const throng_searcher *s, uint32_t node) {
    return &s->heeded[(node - s->first_heeded) / 2];
}

// For any node but a corner of the place.
static throng_stand stand_after(const throng_searcher *s, uint32_t node) {
    return node < s->first_heeded ? gate_of(s, node ^ 1)->entry : heeded_of(s, node)->tip;
}

static throng_spot spot_after(const throng_searcher *s, uint32_t node) {
    return node < s->first_gate ? throng_node_spot(s->graph, node) : stand_after(s, node).at;
}

PORTABLE throng_spot throng_departure_from(const throng_searcher *s, uint32_t node) {
    if (node == THRONG_NONE) return s->query.from.at;
    return node < s->first_gate ? throng_tip_of(&s->graph->corners[node / 2])
                                : stand_after(s, node).at;
}

PORTABLE throng_spot throng_arrival_at(const throng_searcher *s, uint32_t node) {
    return throng_departure_from(s, node ^ 1);
}

static float least_left(const throng_searcher *s, uint32_t node) {
    GLOBAL const throng_goal *goal = s->query.goal;
    if (!goal) return 0;
    if (goal->field && node < s->first_heeded) {
        float left = goal->field[node];
        if (!s->chosen_count || node >= s->first_gate) return left;
        // The way round an obstacle may leave a corner on a hand that leads nowhere without it.
        left = goal->field[node ^ 1] < left ? goal->field[node ^ 1] : left;
        if (left < INFINITY) return left;
    }
    throng_spot at = spot_after(s, node);
    if (s->place->link_count) at = throng_flatten(s->place, at);
    return throng_metres(at, throng_bounds_nearest(s->flat_goal, at));
}

// ---- Links ----

static bool is_allowed(const throng_searcher *s, throng_spot from, throng_spot to) {
    return throng_obstacles_block(s->query.obstacles, (throng_chosen){s->chosen, s->chosen_count},
                                  from, to, s->width) == THRONG_NONE;
}

// A field serves as an estimate that obstacles make inconsistent, so a node may have to reopen.
static bool improves(const throng_searcher *s, uint32_t node, float cost) {
    GLOBAL const throng_visit *v = &s->visits[node];
    if (v->search != s->search) return true;
    return v->slot == THRONG_NONE ? s->chosen_count && cost < 0.999F * v->cost : cost < v->cost;
}

static void reach_node(throng_searcher *s, uint32_t node, uint32_t parent, float cost) {
    if (!improves(s, node, cost)) return;
    float estimate = cost + least_left(s, node);
    if (!(estimate < s->best)) return;
    if (s->chosen_count &&
        !is_allowed(s, throng_departure_from(s, parent), throng_arrival_at(s, node)))
        return;
    GLOBAL throng_visit *v = &s->visits[node];
    bool queued = v->search == s->search && v->slot != THRONG_NONE;
    *v = (throng_visit){s->search, cost, parent, queued ? v->slot : s->heap_count++};
    heap_rise(s, v->slot, heap_key(estimate, node));
}

static bool is_covered(const throng_searcher *s, throng_spot p) {
    for (uint32_t i = 0; i < s->chosen_count; i++)
        if (throng_obstacle_holds(&s->query.obstacles->at[s->chosen[i]], p)) return true;
    return false;
}

// `cost` is that of getting to the gate.
static void cross_gate(throng_searcher *s, uint32_t node, uint32_t parent, float cost) {
    GLOBAL const throng_query *query = &s->query;
    GLOBAL const throng_gate *gate = gate_of(s, query->goal ? node : node ^ 1);
    if (!gate->open || gate->width < s->width || (gate->has_steps && query->wheelchair) ||
        stand_after(s, node).triangle == THRONG_NONE || is_covered(s, spot_after(s, node)))
        return;
    uint32_t index = node - s->first_gate;
    if (query->delays) cost += query->delays[index] * (index == query->favourite ? LOYALTY : 1);
    reach_node(s, node, parent, cost + gate->cost);
}

static void reach_or_cross(throng_searcher *s, uint32_t node, uint32_t parent, float cost) {
    if (node < s->first_gate) reach_node(s, node, parent, cost);
    else cross_gate(s, node, parent, cost);
}

static void follow_links(throng_searcher *s, uint32_t node) {
    GLOBAL const throng_graph *graph = s->graph;
    GLOBAL const throng_gates *gates = &s->place->gates;
    float cost = s->visits[node].cost, width = s->width;
    if (node < s->first_gate)
        for (uint32_t i = graph->first_links[node]; i < graph->first_links[node + 1]; i++)
            if (graph->links[i].width >= width)
                reach_node(s, graph->links[i].to, node, cost + graph->links[i].length);
    if (!s->takes_gates) return;
    for (uint32_t i = gates->first_links[node]; i < gates->first_links[node + 1]; i++) {
        throng_link link = gates->links[i];
        if (link.width >= width) reach_or_cross(s, link.to, node, cost + link.length);
    }
}

// Whether a line to `to` leaves a node on the hand on which it was reached.
static bool leads_on(const throng_searcher *s, uint32_t node, throng_spot to) {
    if (node == THRONG_NONE || throng_is_gate(s, node)) return true;
    GLOBAL const throng_corner *corner =
        node < s->first_gate ? &s->graph->corners[node / 2] : heeded_of(s, node)->corner;
    return throng_hand_from(to, corner) == (~node & 1);
}

static float cost_at(const throng_searcher *s, uint32_t node) {
    return node == THRONG_NONE ? 0 : s->visits[node].cost;
}

static void link_to_obstacles(throng_searcher *s, uint32_t from) {
    throng_spot at = from == THRONG_NONE ? s->query.from.at : spot_after(s, from);
    for (uint32_t i = 0; i < s->heeded_count; i++) {
        GLOBAL const throng_heeded *to = &s->heeded[i];
        uint32_t hand = throng_hand_from(at, to->corner), node = s->first_heeded + 2 * i + hand;
        if (hand == THRONG_NONE || node >> 1 == from >> 1 || !leads_on(s, from, to->tip.at))
            continue;
        float cost = cost_at(s, from) + throng_metres(at, to->tip.at);
        if (!improves(s, node, cost)) continue;
        bool seen = from < s->first_gate
                        ? throng_see_corner(s->graph, to->tip, from / 2, s->width)
                        : throng_see_spot(s->graph, to->tip, at, s->width) != THRONG_NONE;
        if (seen) reach_node(s, node, from, cost);
    }
}

// For the start and the corners of obstacles, which have no links of their own.
static void look_round(throng_searcher *s, uint32_t node, throng_stand from) {
    throng_survey survey = throng_survey_of(s->graph, s->windows, s->width);
    for (throng_survey_all(&survey, from); throng_survey_next(&survey);) {
        throng_spot to = throng_node_spot(s->graph, survey.node);
        if (leads_on(s, node, to))
            reach_node(s, survey.node, node, cost_at(s, node) + throng_metres(from.at, to));
    }
    if (!s->takes_gates) return;
    GLOBAL const throng_gate *gates = s->place->gates.at;
    uint32_t first = s->place->sheets[throng_sheet_at(s->place, from.at.y)].first_gate;
    for (uint32_t i = first; i != THRONG_NONE; i = gates[i].next) {
        throng_spot to = gates[i].entry.at;
        if (leads_on(s, node, to) && throng_see_spot(s->graph, from, to, s->width) != THRONG_NONE)
            cross_gate(s, s->first_gate + i, node, cost_at(s, node) + throng_metres(from.at, to));
    }
}

// ---- The search ----

static bool sight_goal(const throng_searcher *s, GLOBAL const throng_goal *goal, uint32_t node,
                       int32_t radius, throng_spot *end) {
    throng_spot at = node == THRONG_NONE ? s->query.from.at : spot_after(s, node);
    if (s->place->link_count && throng_sheet_at(s->place, at.y) != goal->sheet) return false;
    if (node != THRONG_NONE && node >= s->first_gate && throng_goal_holds(goal, s->place, at)) {
        *end = at;
        return true;
    }
    if (!throng_goal_sight(goal, s->place, at, node < s->first_gate ? node : THRONG_NONE, radius,
                           end))
        return false;
    return node < s->first_heeded || leads_on(s, node, *end);
}

static bool try_to_end(throng_searcher *s, uint32_t node) {
    throng_spot end;
    if (!sight_goal(s, s->query.goal, node, s->query.radius, &end)) return false;
    throng_spot at = node == THRONG_NONE ? s->query.from.at : spot_after(s, node);
    float cost = cost_at(s, node) + throng_metres(at, end);
    if (cost >= s->best || (s->chosen_count && !is_allowed(s, throng_departure_from(s, node), end)))
        return false;
    s->best = cost;
    s->end = end;
    s->last = node;
    return true;
}

PORTABLE void throng_explore(throng_searcher *s) {
    GLOBAL const throng_goal *goal = s->query.goal;
    s->best = INFINITY;
    // No way to a point beats the straight one, but part of an area may be nearer round a corner.
    if (try_to_end(s, THRONG_NONE) && !goal->area) return;
    int32_t shift = s->place->sheets[goal->sheet].shift;
    s->flat_goal = goal->bounds;
    s->flat_goal.low.y -= shift;
    s->flat_goal.high.y -= shift;
    begin_search(s);
    look_round(s, THRONG_NONE, s->query.from);
    link_to_obstacles(s, THRONG_NONE);
    while (s->heap_count && s->heap[0] < heap_key(s->best, 0)) {
        uint32_t node = heap_pop(s);
        if (try_to_end(s, node) && !goal->area) break;
        if (node < s->first_heeded) follow_links(s, node);
        else look_round(s, node, stand_after(s, node));
        link_to_obstacles(s, node);
    }
}

PORTABLE void throng_fill_field(throng_searcher *s, GLOBAL const throng_goal *goal) {
    s->query.goal = NULL;
    s->query.delays = NULL;
    s->query.wheelchair = false;
    s->width = 0;
    s->best = INFINITY;
    s->takes_gates = s->place->link_count;
    s->chosen_count = s->heeded_count = 0;
    // Walking a way backwards passes each corner on the other hand, and each gate by its twin.
    begin_search(s);
    for (uint32_t node = 0; node < s->first_heeded; node++) {
        throng_spot end;
        goal->field[node] = INFINITY;
        if (sight_goal(s, goal, node, THRONG_THINNEST, &end))
            reach_or_cross(s, node ^ 1, THRONG_NONE, throng_metres(spot_after(s, node), end));
    }
    while (s->heap_count) {
        uint32_t node = heap_pop(s);
        float crossing = node < s->first_gate ? 0 : gate_of(s, node ^ 1)->cost;
        goal->field[node ^ 1] = fmaxf(s->visits[node].cost - crossing, 0);
        follow_links(s, node);
    }
}
