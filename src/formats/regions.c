#include "formats/regions.h"

#include <string.h>

#include "base/angle.h"
#include "base/error.h"
#include "base/memory.h"
#include "place/area.h"

void throng_regions_clear(throng_regions *set) {
    for (uint32_t i = 0; i < set->count; i++) throng_area_destroy(set->made[i]);
    throng_release(NULL, (void *)set->made);
    *set = (throng_regions){.err = set->err};
}

static const throng_area *keep(throng_regions *set, throng_area *area) {
    if (!area) return NULL;
    if (throng_reserve_items(NULL, (void *)&set->made, set->count + 1, sizeof(throng_area *)))
        return set->made[set->count++] = area;
    throng_area_destroy(area);
    set->status = throng_fail_memory(set->err);
    return NULL;
}

const throng_area *throng_region_of(throng_regions *set, throng_shape *shape) {
    throng_area *area = NULL;
    throng_error fault;
    throng_status status = THRONG_OK;
    if (set->status == THRONG_OK && shape->ring_count)
        status = throng_area_create(shape->rings, shape->ring_count, NULL, &area, &fault);
    throng_shape_clear(shape);
    if (status != THRONG_OK && strcmp(fault.message, THRONG_EMPTY_AREA) != 0)
        set->status = throng_fail(set->err, status == THRONG_NO_MEMORY ? status : THRONG_BAD_INPUT,
                                  "%s", fault.message);
    return keep(set, area);
}

const throng_area *throng_region_box(throng_regions *set, throng_box box) {
    throng_shape shape = {0};
    if (set->status == THRONG_OK) set->status = throng_shape_add_box(&shape, box, set->err);
    return throng_region_of(set, &shape);
}

// ---- Sums. Ground is wherever outlines outnumber holes ----

void throng_region_add(throng_regions *set, throng_shape *shape, const throng_area *area) {
    if (!area || set->status != THRONG_OK) return;
    uint32_t count;
    const throng_ring *rings = throng_area_rings(area, &count);
    set->status = throng_shape_add_rings(shape, rings, count, set->err);
}

const throng_area *throng_region_sum(throng_regions *set, const throng_area *a,
                                     const throng_area *b) {
    if (!a || !b) return a ? a : b;
    throng_shape shape = {0};
    throng_region_add(set, &shape, a);
    throng_region_add(set, &shape, b);
    return throng_region_of(set, &shape);
}

static void take_away(throng_regions *set, throng_shape *shape, const throng_area *area) {
    uint32_t first = shape->ring_count;
    throng_region_add(set, shape, area);
    for (throng_ring *ring = shape->rings; ring && first < shape->ring_count; first++)
        ring[first].kind = ring[first].kind == THRONG_HOLE ? THRONG_OUTLINE : THRONG_HOLE;
}

const throng_area *throng_region_less(throng_regions *set, const throng_area *a,
                                      const throng_area *b) {
    if (!a || !b || !throng_boxes_meet(throng_area_bounds(a), throng_area_bounds(b))) return a;
    throng_shape shape = {0};
    throng_region_add(set, &shape, a);
    take_away(set, &shape, b);
    return throng_region_of(set, &shape);
}

const throng_area *throng_region_common(throng_regions *set, const throng_area *a,
                                        const throng_area *b) {
    if (!a || !b) return NULL;
    throng_box p = throng_area_bounds(a), q = throng_area_bounds(b);
    if (!throng_boxes_meet(p, q)) return NULL;
    throng_box all = {fmin(p.x0, q.x0) - 1, fmin(p.y0, q.y0) - 1, fmax(p.x1, q.x1) + 1,
                      fmax(p.y1, q.y1) + 1};
    throng_shape shape = {0};
    throng_region_add(set, &shape, a);
    throng_region_add(set, &shape, b);
    take_away(set, &shape, throng_region_box(set, all));
    return throng_region_of(set, &shape);
}

// ---- Strips ----

// Half a circle round `to`, and then half round `from`.
static void add_capsule(throng_regions *set, throng_shape *shape, throng_point from,
                        throng_point to, throng_point reach) {
    enum { STEPS = 4 }; // In each half.
    throng_point *points;
    if (set->status != THRONG_OK) return;
    set->status = throng_shape_add_ring(shape, THRONG_OUTLINE, 2 * STEPS + 2, &points, set->err);
    for (int i = 0; i <= STEPS && set->status == THRONG_OK; i++) {
        throng_point turn = throng_direction_of((180.0 * i / STEPS - 90) * THRONG_DEGREE);
        double x = reach.x * turn.x - reach.y * turn.y, y = reach.y * turn.x + reach.x * turn.y;
        points[i] = (throng_point){to.x + x, to.y + y};
        points[STEPS + 1 + i] = (throng_point){from.x - x, from.y - y};
    }
}

void throng_region_add_disc(throng_regions *set, throng_shape *shape, throng_point centre,
                            double radius) {
    add_capsule(set, shape, centre, centre, (throng_point){radius, 0});
}

void throng_region_add_strip(throng_regions *set, throng_shape *shape, throng_point from,
                             throng_point to, double width) {
    double x = to.x - from.x, y = to.y - from.y, length = sqrt(x * x + y * y);
    if (length < 1e-3) return;
    add_capsule(set, shape, from, to,
                (throng_point){x / length * width / 2, y / length * width / 2});
}

// ---- Islands ----

typedef struct piece {
    uint32_t first, end; // In the queue of triangles.
    double size;
    bool stays;
} piece;

typedef struct survey {
    const throng_area *area;
    uint32_t *queue, *owners; // For each triangle, one more than its piece.
    piece *pieces;
    uint32_t piece_count;
} survey;

static throng_point middle_of(const throng_area *area, uint32_t triangle) {
    throng_point sum = {0, 0};
    for (uint32_t i = 0; i < 3; i++) {
        throng_point p = throng_area_to_point(area, throng_tail(&area->mesh, 3 * triangle + i));
        sum = (throng_point){sum.x + p.x / 3, sum.y + p.y / 3};
    }
    return sum;
}

static void flood(survey *s, uint32_t seed) {
    const throng_area *area = s->area;
    piece *p = &s->pieces[s->piece_count++];
    p->first = p->end = p > s->pieces ? p[-1].end : 0;
    s->queue[p->end++] = seed;
    s->owners[seed] = s->piece_count;
    for (uint32_t done = p->first; done < p->end; done++) {
        uint32_t triangle = s->queue[done];
        p->size += area->totals[triangle] - (triangle ? area->totals[triangle - 1] : 0);
        for (uint32_t i = 0; i < 3; i++) {
            uint32_t next = area->mesh.edges[3 * triangle + i].twin / 3;
            if (!area->ground[next] || s->owners[next]) continue;
            s->owners[next] = s->piece_count;
            s->queue[p->end++] = next;
        }
    }
}

static void choose_pieces(survey *s, const throng_area *marked, throng_islands *islands) {
    piece *largest = s->pieces, *end = s->pieces + s->piece_count;
    for (piece *p = s->pieces; p < end; p++) {
        p->stays = islands->least > 0 && p->size >= islands->least;
        if (p->size > largest->size) largest = p;
    }
    largest->stays = true;
    for (uint32_t i = 0; marked && i < marked->mesh.edge_count / 3; i++) {
        if (!marked->ground[i]) continue;
        uint32_t under =
            throng_area_locate(s->area, throng_area_to_spot(s->area, middle_of(marked, i)));
        if (under != THRONG_NONE) s->pieces[s->owners[under] - 1].stays = true;
    }
    double most = 0;
    for (const piece *p = s->pieces; p < end; p++) {
        if (p->stays) continue;
        islands->count += p->size >= 0.01; // Slivers are nobody's concern.
        islands->size += p->size;
        if (p->size > most) islands->at = middle_of(s->area, s->queue[p->first]);
        most = fmax(most, p->size);
    }
}

const throng_area *throng_region_mainland(throng_regions *set, const throng_area *area,
                                          throng_islands *islands) {
    const throng_area *marked = throng_region_common(set, area, islands->marked);
    if (!area || set->status != THRONG_OK) return NULL;
    uint32_t count = area->mesh.edge_count / 3;
    survey s = {area, throng_allocate(NULL, count, sizeof *s.queue),
                throng_allocate(NULL, count, sizeof *s.owners),
                throng_allocate(NULL, count, sizeof *s.pieces), 0};
    bool *ground = throng_allocate(NULL, count, sizeof *ground);
    throng_loops border = {0};
    throng_area *rest = NULL;
    bool has_room = s.queue && s.owners && s.pieces && ground;
    if (has_room) {
        for (uint32_t i = 0; i < count; i++)
            if (area->ground[i] && !s.owners[i]) flood(&s, i);
        choose_pieces(&s, marked, islands);
        for (uint32_t i = 0; i < count; i++)
            ground[i] = s.owners[i] && s.pieces[s.owners[i] - 1].stays;
        has_room = throng_trace_ground(&area->mesh, ground, &border);
    }
    set->status =
        has_room ? throng_area_restore(area->origin, &border, &area->allocator, &rest, set->err)
                 : throng_fail_memory(set->err);
    throng_loops_release(&border, NULL);
    void *blocks[] = {s.queue, s.owners, s.pieces, ground};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) throng_release(NULL, blocks[i]);
    return keep(set, rest);
}
