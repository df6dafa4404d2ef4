#include "route/graph.h"

#include <stdlib.h>
#include <throng/world.h>

#include "base/error.h"
#include "base/memory.h"
#include "route/narrows.h"
#include "route/sight.h"

#define MAX_LINKS 100000000U

static bool find_corners(throng_graph *graph, const throng_area *ground, uint32_t **vertices) {
    const throng_mesh *mesh = &ground->mesh;
    graph->corners = throng_allocate(mesh->allocator, mesh->vertex_count, sizeof *graph->corners);
    *vertices = throng_allocate(mesh->allocator, mesh->vertex_count, sizeof **vertices);
    if (!graph->corners || !*vertices) return false;
    for (uint32_t wall = 0; wall < mesh->edge_count; wall++) {
        if (!throng_is_wall(mesh, ground->ground, wall)) continue;
        uint32_t next = throng_next_wall(mesh, ground->ground, wall);
        throng_corner corner = {.at = throng_tail(mesh, next),
                                .before = throng_tail(mesh, wall),
                                .after = throng_head(mesh, next)};
        if (throng_turn(corner.before, corner.at, corner.after) >= 0) continue;
        (*vertices)[graph->corner_count] = mesh->edges[next].from;
        graph->corners[graph->corner_count++] = corner;
    }
    return true;
}

static bool make_portals(throng_graph *graph, const throng_area *ground) {
    const throng_mesh *mesh = &ground->mesh;
    graph->triangle_count = mesh->edge_count / 3;
    graph->portals = throng_allocate(mesh->allocator, mesh->edge_count, sizeof *graph->portals);
    if (!graph->portals) return false;
    for (uint32_t edge = 0; edge < mesh->edge_count; edge++) {
        throng_portal *portal = &graph->portals[edge];
        *portal = (throng_portal){.tail = throng_tail(mesh, edge), .corner = THRONG_NONE};
        if (!ground->ground[edge / 3] || throng_is_wall(mesh, ground->ground, edge)) continue;
        portal->right = throng_next(mesh->edges[edge].twin);
        portal->left = throng_previous(mesh->edges[edge].twin);
        portal->width = throng_metres(portal->tail, throng_head(mesh, edge));
    }
    return true;
}

// The last of the edges that leave a corner over the ground, going anticlockwise from `edge`.
static uint32_t last_in_fan(const throng_graph *graph, const throng_mesh *mesh, uint32_t edge) {
    while (graph->portals[throng_previous(edge)].width > 0) edge = throng_swing(mesh, edge);
    return edge;
}

// Where rings touch, a vertex has several stretches of ground round it. The corner's own spans
// more than half a turn, so it is the one that starts most nearly towards `after`.
static uint32_t wall_leaving(const throng_area *ground, const throng_corner *corner,
                             uint32_t vertex) {
    const throng_mesh *mesh = &ground->mesh;
    uint32_t first = mesh->vertices[vertex].edge, edge = first, best = first;
    double straightest = -INFINITY;
    do {
        throng_spot head = throng_head(mesh, edge);
        double along = (double)throng_along(corner->at, head, corner->after) /
                       throng_distance(corner->at, head);
        if (throng_is_wall(mesh, ground->ground, edge) && along > straightest) {
            straightest = along;
            best = edge;
        }
        edge = throng_swing(mesh, edge);
    } while (edge != first);
    return best;
}

// Whoever rounds a corner passes its tip: the line that halves the ground's angle there. So the way
// in crosses every edge between its own triangle and the tip, and so does the way out.
static void measure_fan(throng_graph *graph, const throng_mesh *mesh, uint32_t index) {
    throng_corner *corner = &graph->corners[index];
    throng_portal *portals = graph->portals;
    throng_spot at = corner->at;
    throng_point out = throng_outwards(corner);

    uint32_t last = last_in_fan(graph, mesh, corner->wall), tip = corner->wall;
    for (; tip != last; tip = throng_swing(mesh, tip)) {
        throng_spot left = portals[throng_previous(tip)].tail;
        if (out.x * (left.y - at.y) - out.y * (left.x - at.x) >= 0) break;
    }
    portals[tip].corner = index;
    portals[tip].fan = INFINITY;
    for (uint32_t edge = tip, next; edge != last; edge = next) {
        next = throng_swing(mesh, edge);
        portals[next].corner = index;
        portals[next].fan = fminf(portals[edge].fan, portals[next].width);
    }
    for (uint32_t edge = tip, next; edge != corner->wall; edge = next) {
        next = portals[edge].right;
        portals[next].corner = index;
        portals[next].fan = fminf(portals[edge].fan, portals[edge].width);
    }
    corner->room = fminf(portals[corner->wall].fan, portals[last].fan);
}

static bool find_islands(throng_graph *graph, const throng_allocator *allocator) {
    graph->islands = throng_allocate(allocator, graph->triangle_count, sizeof *graph->islands);
    uint32_t *queue = throng_allocate(allocator, graph->triangle_count, sizeof *queue);
    bool ok = graph->islands && queue;
    for (uint32_t start = 0; ok && start < graph->triangle_count; start++) {
        if (graph->islands[start]) continue;
        graph->islands[queue[0] = start] = start + 1;
        for (uint32_t done = 0, queued = 1; done < queued; done++)
            for (uint32_t side = 0; side < 3; side++) {
                const throng_portal *portal = &graph->portals[3 * queue[done] + side];
                if (portal->width > 0 && !graph->islands[portal->left / 3])
                    graph->islands[queue[queued++] = portal->left / 3] = start + 1;
            }
    }
    throng_release(allocator, queue);
    return ok;
}

typedef struct linker {
    throng_graph *graph;
    const throng_allocator *allocator;
    uint32_t from, count;
    bool failed;
} linker;

static void add_link(linker *l, uint32_t to, float width) {
    throng_graph *graph = l->graph;
    throng_spot there = throng_node_spot(graph, to);
    if (throng_node_from(graph, there, l->from / 2) != (l->from ^ 1)) return;
    if (throng_reserve(l->allocator, graph->links, l->count + 1))
        graph->links[l->count++] =
            (throng_link){to, throng_metres(throng_node_spot(graph, l->from), there), width};
    else l->failed = true;
}

static int compare_links(const void *first, const void *second) {
    const throng_link *a = first, *b = second;
    if (a->length != b->length) return a->length < b->length ? -1 : 1;
    if (a->to != b->to) return a->to < b->to ? -1 : 1;
    return (a->width < b->width) - (a->width > b->width);
}

// Whether part of a corner's triangle lies where a walker could leave that node. With the corner on
// their left, that is from the wall behind them to the line of the other wall.
static bool may_lead_on(const throng_graph *graph, uint32_t node, uint32_t edge) {
    const throng_corner *c = &graph->corners[node / 2];
    throng_spot right = graph->portals[throng_next(edge)].tail;
    throng_spot left = graph->portals[throng_previous(edge)].tail;
    if (node % 2) return edge == c->wall || throng_turn(c->before, c->at, right) <= 0;
    return graph->portals[throng_previous(edge)].width == 0 ||
           throng_turn(c->at, c->after, left) <= 0;
}

static void link_node(linker *l, throng_survey *survey, const throng_mesh *mesh) {
    throng_graph *graph = l->graph;
    uint32_t first = l->count, edge = graph->corners[l->from / 2].wall;
    for (uint32_t last = last_in_fan(graph, mesh, edge);; edge = throng_swing(mesh, edge)) {
        if (may_lead_on(graph, l->from, edge)) throng_survey_wedge(survey, edge);
        while (throng_survey_next(survey)) add_link(l, survey->node, survey->width);
        if (edge == last) break;
    }
    if (l->count == first) return;
    // A link along an edge is seen from both its triangles. The wider sighting is the true one.
    qsort(graph->links + first, l->count - first, sizeof *graph->links, compare_links);
    uint32_t kept = first + 1;
    for (uint32_t i = kept; i < l->count; i++)
        if (graph->links[i].to != graph->links[kept - 1].to) graph->links[kept++] = graph->links[i];
    l->count = kept;
}

static throng_status make_links(throng_graph *graph, const throng_mesh *mesh, throng_error *err) {
    linker l = {.graph = graph, .allocator = mesh->allocator};
    throng_window *stack = throng_allocate(l.allocator, throng_survey_size(graph), sizeof *stack);
    throng_survey survey = throng_survey_of(graph, stack, (float)THRONG_MIN_RADIUS);
    uint32_t nodes = 2 * graph->corner_count;
    graph->first_links = throng_allocate(l.allocator, nodes + 1, sizeof *graph->first_links);
    l.failed = !stack || !graph->first_links;
    for (; l.from < nodes && !l.failed && l.count <= MAX_LINKS; l.from++) {
        link_node(&l, &survey, mesh);
        graph->first_links[l.from + 1] = l.count;
    }
    throng_release(l.allocator, stack);
    if (l.failed) return throng_fail_memory(err);
    if (l.count > MAX_LINKS)
        return throng_fail(err, THRONG_FULL,
                           "the place has more than %u lines of sight between corners; simplify it",
                           MAX_LINKS);
    return THRONG_OK;
}

throng_status throng_graph_build(throng_graph *graph, throng_area *ground, throng_error *err) {
    uint32_t *vertices = NULL;
    bool ok = find_corners(graph, ground, &vertices) &&
              throng_mark_narrows(ground, graph->corners, vertices, graph->corner_count) &&
              make_portals(graph, ground) && find_islands(graph, &ground->allocator);
    for (uint32_t i = 0; ok && i < graph->corner_count; i++) {
        graph->corners[i].wall = wall_leaving(ground, &graph->corners[i], vertices[i]);
        measure_fan(graph, &ground->mesh, i);
    }
    throng_release(&ground->allocator, vertices);
    return ok ? make_links(graph, &ground->mesh, err) : throng_fail_memory(err);
}

void throng_graph_release(throng_graph *graph, const throng_allocator *allocator) {
    throng_release(allocator, graph->portals);
    throng_release(allocator, graph->corners);
    throng_release(allocator, graph->links);
    throng_release(allocator, graph->first_links);
    throng_release(allocator, graph->islands);
}
