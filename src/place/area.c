#include "place/area.h"

#include "base/error.h"
#include "base/memory.h"

#define MAX_COORDINATE 1e9

static throng_status measure(const throng_ring *rings, uint32_t ring_count, throng_box *box,
                             uint32_t *vertices, throng_error *err) {
    *box = (throng_box){INFINITY, INFINITY, -INFINITY, -INFINITY};
    *vertices = 0;
    for (uint32_t r = 0; rings && r < ring_count; r++) {
        throng_ring ring = rings[r];
        if (!ring.points || ring.count < 3)
            return throng_fail(err, THRONG_BAD_ARGUMENT, "ring %u has fewer than 3 points", r + 1);
        if ((uint32_t)ring.kind > THRONG_OBSTACLE)
            return throng_fail(err, THRONG_BAD_ARGUMENT, "ring %u is of no known kind", r + 1);
        if (ring.count > THRONG_MAX_VERTICES - *vertices)
            return throng_fail(err, THRONG_FULL, "the rings have more than %d points in all",
                               THRONG_MAX_VERTICES);
        *vertices += ring.count;
        for (uint32_t i = 0; i < ring.count; i++) {
            throng_point p = ring.points[i];
            if (!(fabs(p.x) <= MAX_COORDINATE && fabs(p.y) <= MAX_COORDINATE))
                return throng_fail(err, THRONG_BAD_ARGUMENT,
                                   "point %u of ring %u is (%g, %g); expected metres up to %g",
                                   i + 1, r + 1, p.x, p.y, MAX_COORDINATE);
            *box = (throng_box){fmin(box->x0, p.x), fmin(box->y0, p.y), fmax(box->x1, p.x),
                                fmax(box->y1, p.y)};
        }
    }
    if (!*vertices) return throng_fail(err, THRONG_BAD_ARGUMENT, "an area needs at least one ring");
    double extent = fmax(box->x1 - box->x0, box->y1 - box->y0);
    if (extent > THRONG_MAX_EXTENT)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "the shape is %.0f m across; expected at most %.0f m (is it in metres?)",
                           extent, THRONG_MAX_EXTENT);
    return THRONG_OK;
}

static bool is_anticlockwise(const throng_loops *loops, throng_loop loop) {
    const throng_spot *spots = loops->spots + loop.first;
    uint64_t sum = 0; // Partial sums may wrap; the whole does not.
    for (uint32_t i = 2; i < loop.count; i++)
        sum += (uint64_t)throng_turn(spots[0], spots[i - 1], spots[i]);
    return sum >> 63 == 0;
}

static throng_bounds bounds_of(const throng_loops *loops) {
    throng_bounds bounds = {loops->spots[0], loops->spots[0]};
    for (uint32_t i = 1; i < loops->spot_count; i++) throng_bounds_add(&bounds, loops->spots[i]);
    return bounds;
}

static void add_loop(throng_loops *loops, throng_ring ring, throng_point origin) {
    throng_loop loop = {.first = loops->spot_count, .count = ring.count};
    for (uint32_t i = 0; i < ring.count; i++)
        loops->spots[loops->spot_count++] =
            (throng_spot){throng_round((ring.points[i].x - origin.x) * THRONG_METRE),
                          throng_round((ring.points[i].y - origin.y) * THRONG_METRE)};
    int32_t winding = is_anticlockwise(loops, loop) ? 1 : -1;
    if (ring.kind == THRONG_OBSTACLE) loop.obstacles = winding;
    else loop.ground = ring.kind == THRONG_HOLE ? -winding : winding;
    loops->loops[loops->count++] = loop;
}

// Resolves the overlaps between rings, leaving only the border of what they cover.
static throng_status find_border(throng_area *area, const throng_ring *rings, uint32_t ring_count,
                                 uint32_t vertices, throng_error *err) {
    const throng_allocator *allocator = &area->allocator;
    throng_loops given = {.spots = throng_allocate(allocator, vertices, sizeof *given.spots),
                          .loops = throng_allocate(allocator, ring_count, sizeof *given.loops)};
    throng_mesh mesh = {0};
    throng_status status;
    if (given.spots && given.loops) {
        for (uint32_t r = 0; r < ring_count; r++) add_loop(&given, rings[r], area->origin);
        status = throng_lay_loops(&given, bounds_of(&given), area->origin, allocator, &mesh, err);
    } else status = throng_fail_memory(err);
    if (status == THRONG_OK) {
        bool *ground = throng_find_ground(&mesh);
        if (!ground || !throng_trace_ground(&mesh, ground, &area->border))
            status = throng_fail_memory(err);
        throng_release(allocator, ground);
    }
    throng_mesh_release(&mesh);
    throng_loops_release(&given, allocator);
    return status;
}

static bool list_rings(throng_area *area) {
    const throng_loops *border = &area->border;
    area->points = throng_allocate(&area->allocator, border->spot_count, sizeof *area->points);
    area->rings = throng_allocate(&area->allocator, border->count, sizeof *area->rings);
    if (!area->points || !area->rings) return false;
    for (uint32_t i = 0; i < border->spot_count; i++)
        area->points[i] = throng_area_to_point(area, border->spots[i]);
    uint32_t listed = 0;
    for (int holes = 0; holes < 2; holes++)
        for (uint32_t i = 0; i < border->count; i++) {
            throng_loop loop = border->loops[i];
            if (is_anticlockwise(border, loop) == holes) continue;
            area->rings[listed++] = (throng_ring){area->points + loop.first, loop.count,
                                                  holes ? THRONG_HOLE : THRONG_OUTLINE};
        }
    return true;
}

static bool make_hints(throng_area *area) {
    throng_spot low = area->bounds.low, high = area->bounds.high;
    uint64_t width = (uint64_t)(high.x - low.x), height = (uint64_t)(high.y - low.y);
    uint32_t shift = 12;
    while (((width >> shift) + 1) * ((height >> shift) + 1) > 2 * (uint64_t)area->mesh.edge_count)
        shift++;
    uint32_t columns = (uint32_t)(width >> shift) + 1, rows = (uint32_t)(height >> shift) + 1;
    area->hints = throng_allocate(&area->allocator, (size_t)columns * rows, sizeof *area->hints);
    if (!area->hints) return false;
    area->hint_columns = columns;
    area->hint_shift = shift;
    double cell = (double)((uint64_t)1 << shift);
    for (uint32_t row = 0, at = 0; row < rows; row++)
        for (uint32_t column = 0; column < columns; column++, at++) {
            throng_spot middle = {(int32_t)fmin(low.x + (column + 0.5) * cell, high.x),
                                  (int32_t)fmin(low.y + (row + 0.5) * cell, high.y)};
            uint32_t near = area->hints[column ? at - 1 : row ? at - columns : 0];
            area->hints[at] = throng_mesh_locate(&area->mesh, middle, near);
        }
    return true;
}

static void release_index(throng_area *area) {
    throng_release(&area->allocator, area->ground);
    throng_release(&area->allocator, area->totals);
    throng_release(&area->allocator, area->hints);
    area->hints = NULL;
}

bool throng_area_index(throng_area *area) {
    const throng_mesh *mesh = &area->mesh;
    release_index(area);
    area->ground = throng_find_ground(mesh);
    area->totals = throng_allocate(&area->allocator, mesh->edge_count / 3, sizeof *area->totals);
    if (!area->ground || !area->totals) return false;
    int64_t doubled = 0;
    for (uint32_t edge = 0; edge < mesh->edge_count; edge += 3) {
        if (area->ground[edge / 3])
            doubled += throng_turn(throng_tail(mesh, edge), throng_tail(mesh, edge + 1),
                                   throng_tail(mesh, edge + 2));
        area->totals[edge / 3] = (double)doubled / (2.0 * THRONG_METRE * THRONG_METRE);
    }
    return make_hints(area);
}

static throng_status build(throng_area *area, throng_error *err) {
    if (area->border.spot_count) {
        area->bounds = bounds_of(&area->border);
        throng_status status = throng_lay_loops(&area->border, area->bounds, area->origin,
                                                &area->allocator, &area->mesh, err);
        if (status != THRONG_OK) return status;
        if (!list_rings(area) || !throng_area_index(area)) return throng_fail_memory(err);
        if (throng_area_size(area) > 0) return THRONG_OK;
    }
    return throng_fail(err, THRONG_BAD_ARGUMENT, THRONG_EMPTY_AREA);
}

throng_status throng_area_create(const throng_ring *rings, uint32_t ring_count,
                                 const throng_allocator *allocator, throng_area **out,
                                 throng_error *err) {
    if (!out) return throng_fail(err, THRONG_BAD_ARGUMENT, "`out` is NULL");
    *out = NULL;
    throng_box box;
    uint32_t vertices;
    throng_status status = measure(rings, ring_count, &box, &vertices, err);
    if (status != THRONG_OK) return status;
    throng_area *area = throng_allocate(allocator, 1, sizeof *area);
    if (!area) return throng_fail_memory(err);
    if (allocator) area->allocator = *allocator;
    area->origin = (throng_point){floor((box.x0 + box.x1) / 2), floor((box.y0 + box.y1) / 2)};
    status = find_border(area, rings, ring_count, vertices, err);
    if (status == THRONG_OK) status = build(area, err);
    if (status == THRONG_OK) *out = area;
    else throng_area_destroy(area);
    return status;
}

throng_status throng_area_restore(throng_point origin, const throng_loops *border,
                                  const throng_allocator *allocator, throng_area **out,
                                  throng_error *err) {
    throng_area *area = throng_allocate(allocator, 1, sizeof *area);
    if (!area) return throng_fail_memory(err);
    area->allocator = *allocator;
    area->origin = origin;
    throng_loops *own = &area->border;
    *own = *border;
    own->spots = throng_allocate(allocator, own->spot_count, sizeof *own->spots);
    own->loops = throng_allocate(allocator, own->count, sizeof *own->loops);
    for (uint32_t i = 0; own->spots && i < own->spot_count; i++) own->spots[i] = border->spots[i];
    for (uint32_t i = 0; own->loops && i < own->count; i++) own->loops[i] = border->loops[i];
    throng_status status = own->spots && own->loops ? build(area, err) : throng_fail_memory(err);
    if (status == THRONG_OK) *out = area;
    else throng_area_destroy(area);
    return status;
}

throng_status throng_area_create_box(throng_box box, const throng_allocator *allocator,
                                     throng_area **out, throng_error *err) {
    const throng_point corners[4] = {
        {box.x0, box.y0}, {box.x1, box.y0}, {box.x1, box.y1}, {box.x0, box.y1}};
    return throng_area_create(&(throng_ring){corners, 4, THRONG_OUTLINE}, 1, allocator, out, err);
}

void throng_area_destroy(throng_area *area) {
    if (!area) return;
    throng_allocator allocator = area->allocator;
    release_index(area);
    throng_mesh_release(&area->mesh);
    throng_loops_release(&area->border, &allocator);
    throng_release(&allocator, area->rings);
    throng_release(&allocator, area->points);
    throng_release(&allocator, area);
}

double throng_area_size(const throng_area *area) {
    return area->totals[area->mesh.edge_count / 3 - 1];
}

throng_box throng_area_bounds(const throng_area *area) {
    throng_point low = throng_area_to_point(area, area->bounds.low);
    throng_point high = throng_area_to_point(area, area->bounds.high);
    return (throng_box){low.x, low.y, high.x, high.y};
}

bool throng_area_contains(const throng_area *area, throng_point point) {
    return throng_area_holds(area, point);
}

throng_point throng_area_random_point(const throng_area *area, uint64_t key) {
    return throng_area_draw(area, key);
}

const throng_ring *throng_area_rings(const throng_area *area, uint32_t *count) {
    if (count) *count = area->border.count;
    return area->rings;
}
