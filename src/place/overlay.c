#include "place/overlay.h"

#include <throng/place.h>

#include "base/error.h"
#include "base/memory.h"

// A line takes in any vertex this many units from it. Otherwise rounding would open a crack, which
// is a wall, wherever one polygon's corner meets another's slanting side.
#define SNAP 1.5
#define MAX_CROSSINGS (4 * THRONG_MAX_VERTICES)

typedef struct segment {
    uint32_t from, to;
    throng_border border;
} segment;

typedef struct segments {
    segment *items;
    uint32_t count;
} segments;

typedef struct overlay {
    throng_mesh *mesh;
    segments waiting; // Still to be laid.
    segments in_way;  // Free edges that cross the one being laid.
    uint32_t crossings;
    uint32_t crossed_ring; // One that crosses itself, and where.
    throng_spot crossed_at;
} overlay;

static throng_spot spot_of(const overlay *o, uint32_t vertex) {
    return o->mesh->vertices[vertex].at;
}

static void push(overlay *o, segments *list, segment item) {
    if (item.from == item.to) return;
    if (throng_reserve(o->mesh->allocator, list->items, list->count + 1))
        list->items[list->count++] = item;
    else o->mesh->failed = true;
}

static void lay_through(overlay *o, segment line, uint32_t vertex) {
    push(o, &o->waiting, (segment){vertex, line.to, line.border});
    push(o, &o->waiting, (segment){line.from, vertex, line.border});
}

static bool near_line(throng_spot a, throng_spot b, throng_spot p, double units) {
    return fabs((double)throng_turn(a, b, p)) <= units * throng_distance(a, b);
}

// Both parts must be shorter than the whole, so that snapping comes to an end.
static bool lies_on(throng_spot a, throng_spot b, throng_spot p) {
    int64_t whole = throng_along(a, b, b);
    return throng_along(a, p, p) < whole && throng_along(b, p, p) < whole &&
           near_line(a, b, p, SNAP);
}

static void mark(throng_mesh *mesh, uint32_t edge, throng_border border) {
    throng_border *own = &mesh->edges[edge].border;
    *own = (throng_border){border.ring, own->ground + border.ground,
                           own->obstacles + border.obstacles};
    mesh->edges[mesh->edges[edge].twin].border =
        (throng_border){own->ring, -own->ground, -own->obstacles};
}

// Lifts a fixed edge that `line` crosses, and queues both to pass through where they meet.
static void cross(overlay *o, segment line, uint32_t edge) {
    throng_mesh *mesh = o->mesh;
    throng_edge *crossed = &mesh->edges[edge], *twin = &mesh->edges[crossed->twin];
    segment other = {crossed->from, twin->from, crossed->border};
    throng_spot a = spot_of(o, line.from), b = spot_of(o, line.to);
    throng_spot c = spot_of(o, other.from), d = spot_of(o, other.to);
    double before = (double)throng_turn(a, b, c), after = (double)throng_turn(a, b, d);
    throng_spot meeting = throng_between(c, d, before / (before - after));
    bool by_rounding = near_line(a, b, c, 3 * SNAP) || near_line(a, b, d, 3 * SNAP) ||
                       near_line(c, d, a, 3 * SNAP) || near_line(c, d, b, 3 * SNAP);
    if (other.border.ring == line.border.ring && !by_rounding) {
        o->crossed_ring = line.border.ring;
        o->crossed_at = meeting;
        return;
    }
    crossed->border = twin->border = (throng_border){0};
    uint32_t vertex = throng_mesh_add_vertex(mesh, meeting, other.from);
    lay_through(o, line, vertex);
    lay_through(o, other, vertex);
    o->crossings++;
}

static bool opposite(int64_t a, int64_t b) { return (a < 0 && b > 0) || (a > 0 && b < 0); }

// Flips the edges in the way until none is left (Sloan 1993). One of them can always flip.
static void clear_way(overlay *o, throng_spot a, throng_spot b) {
    throng_mesh *mesh = o->mesh;
    while (o->in_way.count) {
        uint32_t kept = 0;
        for (uint32_t i = 0; i < o->in_way.count; i++) {
            segment item = o->in_way.items[i];
            uint32_t edge = throng_mesh_find_edge(mesh, item.from, item.to);
            segment flipped = {.from = mesh->edges[throng_previous(edge)].from,
                               .to = mesh->edges[throng_previous(mesh->edges[edge].twin)].from};
            throng_spot c = spot_of(o, flipped.from), d = spot_of(o, flipped.to);
            if (opposite(throng_turn(c, d, spot_of(o, item.from)),
                         throng_turn(c, d, spot_of(o, item.to)))) {
                throng_mesh_flip(mesh, edge);
                if (!opposite(throng_turn(a, b, c), throng_turn(a, b, d))) continue;
                item = flipped;
            }
            o->in_way.items[kept++] = item;
        }
        o->in_way.count = kept;
    }
}

// Makes `line` a fixed edge, or queues it in smaller parts.
static void lay(overlay *o, segment line) {
    throng_mesh *mesh = o->mesh;
    throng_spot a = spot_of(o, line.from), b = spot_of(o, line.to);
    uint32_t first = mesh->vertices[line.from].edge, edge = first, ahead = THRONG_NONE;
    do {
        throng_spot right = throng_head(mesh, edge);
        if (lies_on(a, b, right)) {
            lay_through(o, line, mesh->edges[throng_next(edge)].from);
            return;
        }
        if (throng_turn(a, b, right) < 0 &&
            throng_turn(a, b, throng_tail(mesh, throng_previous(edge))) > 0)
            ahead = throng_next(edge);
        edge = throng_swing(mesh, edge);
    } while (edge != first);

    o->in_way.count = 0;
    while (ahead != THRONG_NONE) { // It runs from the right of the line to its left.
        if (mesh->edges[ahead].border.ring) {
            cross(o, line, ahead);
            return;
        }
        uint32_t twin = mesh->edges[ahead].twin, apex = mesh->edges[throng_previous(twin)].from;
        push(o, &o->in_way,
             (segment){.from = mesh->edges[ahead].from, .to = mesh->edges[twin].from});
        if (apex == line.to) break;
        if (lies_on(a, b, spot_of(o, apex))) {
            lay_through(o, line, apex);
            return;
        }
        ahead = throng_turn(a, b, spot_of(o, apex)) > 0 ? throng_next(twin) : throng_previous(twin);
    }
    if (mesh->failed) return;
    clear_way(o, a, b);
    mark(mesh, throng_mesh_find_edge(mesh, line.from, line.to), line.border);
    throng_mesh_relax(mesh);
}

// Coarse to fine, so that each vertex starts near its place and causes few flips.
static void add_vertices(throng_mesh *mesh, const throng_loops *loops, uint32_t *vertices) {
    uint32_t count = loops->spot_count, stride = 1;
    vertices[0] = throng_mesh_add_vertex(mesh, loops->spots[0], 0);
    while (2 * stride < count) stride *= 2;
    for (; stride; stride /= 2)
        for (uint32_t i = stride; i < count; i += 2 * stride)
            vertices[i] = throng_mesh_add_vertex(mesh, loops->spots[i], vertices[i - stride]);
}

static bool going_well(const overlay *o) {
    return !o->mesh->failed && !o->crossed_ring && o->crossings <= MAX_CROSSINGS;
}

throng_status throng_lay_loops(const throng_loops *loops, throng_bounds bounds, throng_point origin,
                               const throng_allocator *allocator, throng_mesh *mesh,
                               throng_error *err) {
    throng_mesh_init(mesh, bounds, allocator);
    uint32_t *vertices = throng_allocate(allocator, loops->spot_count, sizeof *vertices);
    if (!vertices) return throng_fail_memory(err);
    if (!mesh->failed && loops->spot_count) add_vertices(mesh, loops, vertices);

    overlay o = {.mesh = mesh};
    for (uint32_t ring = 0; ring < loops->count; ring++) {
        throng_loop loop = loops->loops[ring];
        throng_border border = {ring + 1, loop.ground, loop.obstacles};
        for (uint32_t i = 0; i < loop.count && going_well(&o); i++) {
            uint32_t to = vertices[loop.first + (i + 1) % loop.count];
            push(&o, &o.waiting, (segment){vertices[loop.first + i], to, border});
            while (o.waiting.count && going_well(&o)) lay(&o, o.waiting.items[--o.waiting.count]);
        }
    }
    throng_release(allocator, vertices);
    throng_release(allocator, o.waiting.items);
    throng_release(allocator, o.in_way.items);

    if (mesh->failed) return throng_fail_memory(err);
    if (o.crossed_ring)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "ring %u crosses itself at (%.10g, %.10g)",
                           o.crossed_ring,
                           origin.x + round(o.crossed_at.x * 1e3 / THRONG_METRE) / 1e3,
                           origin.y + round(o.crossed_at.y * 1e3 / THRONG_METRE) / 1e3);
    if (o.crossings > MAX_CROSSINGS)
        return throng_fail(err, THRONG_FULL, "the rings cross one another more than %d times",
                           MAX_CROSSINGS);
    return THRONG_OK;
}

bool *throng_find_ground(const throng_mesh *mesh) {
    typedef struct cover {
        int32_t ground, obstacles;
        bool seen;
    } cover;
    uint32_t count = mesh->edge_count / 3;
    bool *ground = throng_allocate(mesh->allocator, count, sizeof *ground);
    cover *covers = throng_allocate(mesh->allocator, count, sizeof *covers);
    uint32_t *queue = throng_allocate(mesh->allocator, count, sizeof *queue);
    if (ground && covers && queue) {
        queue[0] = mesh->vertices[0].edge / 3; // Nothing covers a corner of the box.
        covers[queue[0]].seen = true;
        for (uint32_t done = 0, queued = 1; done < queued; done++) {
            cover here = covers[queue[done]];
            ground[queue[done]] = here.ground > 0 && here.obstacles <= 0;
            for (uint32_t side = 0; side < 3; side++) {
                uint32_t twin = mesh->edges[3 * queue[done] + side].twin;
                if (twin == THRONG_NONE || covers[twin / 3].seen) continue;
                throng_border step = mesh->edges[twin].border;
                covers[twin / 3] =
                    (cover){here.ground + step.ground, here.obstacles + step.obstacles, true};
                queue[queued++] = twin / 3;
            }
        }
    } else {
        throng_release(mesh->allocator, ground);
        ground = NULL;
    }
    throng_release(mesh->allocator, covers);
    throng_release(mesh->allocator, queue);
    return ground;
}

bool throng_trace_ground(const throng_mesh *mesh, const bool *ground, throng_loops *out) {
    uint32_t walls = 0;
    for (uint32_t edge = 0; edge < mesh->edge_count; edge++)
        walls += throng_is_wall(mesh, ground, edge);
    *out = (throng_loops){.spots = throng_allocate(mesh->allocator, walls, sizeof *out->spots),
                          .loops = throng_allocate(mesh->allocator, walls / 3, sizeof *out->loops)};
    bool *seen = throng_allocate(mesh->allocator, mesh->edge_count, sizeof *seen);
    bool ok = out->spots && out->loops && seen;
    for (uint32_t start = 0; ok && start < mesh->edge_count; start++) {
        if (seen[start] || !throng_is_wall(mesh, ground, start)) continue;
        uint32_t first = out->spot_count;
        for (uint32_t wall = start, next; !seen[wall]; wall = next) {
            seen[wall] = true;
            next = throng_next_wall(mesh, ground, wall);
            throng_spot at = throng_tail(mesh, next);
            if (throng_turn(throng_tail(mesh, wall), at, throng_head(mesh, next)))
                out->spots[out->spot_count++] = at;
        }
        out->loops[out->count++] = (throng_loop){first, out->spot_count - first, 1, 0};
    }
    throng_release(mesh->allocator, seen);
    return ok;
}

void throng_loops_release(throng_loops *loops, const throng_allocator *allocator) {
    throng_release(allocator, loops->spots);
    throng_release(allocator, loops->loops);
    *loops = (throng_loops){0};
}
