#include "route/sight.h"

static float narrower(float a, float b) { return a < b ? a : b; }

static inline uint32_t trace(const throng_graph *graph, throng_stand from, throng_spot to,
                             float width, float *narrowest) {
    const throng_portal *portals = graph->portals;
    uint32_t edge = THRONG_NONE;
    throng_spot right, left;
    for (uint32_t side = 0; side < 3 && edge == THRONG_NONE; side++) {
        right = portals[3 * from.triangle + side].tail;
        left = portals[3 * from.triangle + (side + 1) % 3].tail;
        if (throng_turn(right, left, to) < 0 && throng_turn(from.at, to, right) <= 0 &&
            throng_turn(from.at, to, left) >= 0)
            edge = 3 * from.triangle + side;
    }
    if (edge == THRONG_NONE) return from.triangle;
    do {
        const throng_portal *portal = &portals[edge];
        if (portal->width < width) return THRONG_NONE;
        *narrowest = narrower(*narrowest, portal->width);
        throng_spot apex = portals[portal->left].tail;
        if (throng_turn(from.at, to, apex) >= 0) {
            edge = portal->right;
            left = apex;
        } else {
            edge = portal->left;
            right = apex;
        }
    } while (throng_turn(right, left, to) < 0);
    return edge / 3;
}

uint32_t throng_see_spot(const throng_graph *graph, throng_stand from, throng_spot to,
                         float width) {
    float narrowest = INFINITY;
    return trace(graph, from, to, width, &narrowest);
}

float throng_narrowest(const throng_graph *graph, throng_stand from, throng_spot to) {
    float narrowest = INFINITY;
    return trace(graph, from, to, 1e-6F, &narrowest) == THRONG_NONE ? 0 : narrowest;
}

bool throng_see_corner(const throng_graph *graph, throng_stand from, uint32_t corner, float width) {
    uint32_t triangle = throng_see_spot(graph, from, graph->corners[corner].at, width);
    if (triangle == THRONG_NONE) return false;
    for (uint32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++)
        if (graph->portals[edge].corner == corner) return graph->portals[edge].fan >= width;
    return false;
}

static void report(const throng_survey *survey, throng_spot from, const throng_portal *portal,
                   float width) {
    if (portal->corner == THRONG_NONE || portal->fan < survey->width) return;
    uint32_t node = throng_node_from(survey->graph, from, portal->corner);
    if (node != THRONG_NONE) survey->seen(survey->context, node, narrower(width, portal->fan));
}

// Triangular expansion (Bungiu and others 2014): each apex in view splits the window in two.
static void look_through(const throng_survey *survey, throng_spot from, uint32_t edge,
                         float width) {
    const throng_portal *portals = survey->graph->portals;
    const throng_portal *tail = &portals[edge], *head = &portals[throng_next(edge)];
    throng_window window = {tail->tail,
                            head->tail,
                            edge,
                            width,
                            tail->corner != THRONG_NONE,
                            head->corner != THRONG_NONE};
    for (uint32_t waiting = 0;;) {
        const throng_portal *portal = &portals[window.portal];
        if (portal->width < survey->width) {
            if (!waiting) return;
            window = survey->stack[--waiting];
            continue;
        }
        window.width = narrower(window.width, portal->width);
        const throng_portal *apex = &portals[portal->left];
        int64_t past_right = throng_turn(from, window.right, apex->tail);
        int64_t past_left = throng_turn(from, apex->tail, window.left);
        bool is_corner = apex->corner != THRONG_NONE;
        if (past_right <= 0) {
            if (past_right == 0 && !window.right_is_corner) {
                report(survey, from, apex, window.width);
                window.right_is_corner = is_corner;
            }
            window.portal = portal->left;
        } else if (past_left <= 0) {
            if (past_left == 0 && !window.left_is_corner) {
                report(survey, from, apex, window.width);
                window.left_is_corner = is_corner;
            }
            window.portal = portal->right;
        } else {
            report(survey, from, apex, window.width);
            if (apex->width >= survey->width)
                survey->stack[waiting++] =
                    (throng_window){apex->tail,   window.left, portal->left,
                                    window.width, is_corner,   window.left_is_corner};
            window.left = apex->tail;
            window.left_is_corner = is_corner;
            window.portal = portal->right;
        }
    }
}

void throng_survey_all(const throng_survey *survey, throng_stand from) {
    for (uint32_t edge = 3 * from.triangle; edge < 3 * from.triangle + 3; edge++) {
        report(survey, from.at, &survey->graph->portals[edge], INFINITY);
        look_through(survey, from.at, edge, INFINITY);
    }
}

void throng_survey_wedge(const throng_survey *survey, uint32_t edge) {
    const throng_portal *portals = survey->graph->portals, *own = &portals[edge];
    report(survey, own->tail, &portals[throng_next(edge)], own->fan);
    report(survey, own->tail, &portals[throng_previous(edge)], own->fan);
    look_through(survey, own->tail, throng_next(edge), own->fan);
}
