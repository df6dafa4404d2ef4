#include "place/atlas.h"

#include "base/error.h"
#include "base/memory.h"
#include "place/flight.h"

#define MARGIN 28.0    // Round each sheet, in metres: two of them exceed anybody's range.
#define SIDE_WALL 0.05 // Of a flight.
#define LANDING 0.1    // How far the floor may stop short of a mouth.
#define RIM 5.0        // Of the atlas, beyond its outermost ground.

// Rings gathered from several sources. Until it is finished, their `points` are not set.
typedef struct sketch {
    const throng_allocator *allocator;
    throng_ring *rings;
    throng_point *points;
    uint32_t ring_count;
    size_t point_count;
    bool failed;
} sketch;

static void draw(sketch *s, throng_ring ring, double shift) {
    if (!ring.points || ring.count > THRONG_MAX_VERTICES) ring.count = 0; // Refused later.
    s->failed = s->failed || !throng_reserve(s->allocator, s->rings, s->ring_count + 1) ||
                !throng_reserve(s->allocator, s->points, s->point_count + ring.count + 1);
    if (s->failed) return;
    s->rings[s->ring_count++] = ring;
    for (uint32_t i = 0; i < ring.count; i++)
        s->points[s->point_count++] = (throng_point){ring.points[i].x, ring.points[i].y + shift};
}

static throng_status finish(sketch *s, throng_area **out, throng_error *err) {
    for (size_t i = 0, first = 0; !s->failed && i < s->ring_count; first += s->rings[i++].count)
        s->rings[i].points = s->points + first;
    throng_status status =
        s->failed ? throng_fail_memory(err)
                  : throng_area_create(s->rings, s->ring_count, s->allocator, out, err);
    throng_release(s->allocator, s->rings);
    throng_release(s->allocator, s->points);
    return status;
}

static throng_status make_storey(throng_place *place, uint32_t storey, const throng_storey_def *def,
                                 const throng_allocator *allocator, throng_error *err) {
    throng_sheet *sheet = &place->sheets[storey];
    sheet->z = def->z;
    if (!place->link_count || !def->rings)
        return throng_area_create(def->rings, def->ring_count, allocator, &sheet->ground, err);
    sketch s = {.allocator = allocator};
    for (uint32_t i = 0; i < def->ring_count; i++) draw(&s, def->rings[i], 0);
    for (uint32_t i = 0; i < 2 * place->link_count; i++) {
        if (!throng_is_flight(&place->links[i / 2])) continue;
        throng_mouth mouth = throng_mouth_of(&place->links[i / 2], i % 2);
        if (mouth.storey != storey) continue;
        throng_point well[4];
        throng_mouth_strip(&mouth, 0, fmax(mouth.length, THRONG_STUB + SIDE_WALL), SIDE_WALL, well);
        draw(&s, (throng_ring){well, 4, THRONG_OBSTACLE}, 0);
    }
    return finish(&s, &sheet->ground, err);
}

// ---- Checking the links against the ground ----

static bool is_beyond_a_side(const throng_point strip[4], const throng_point other[4]) {
    for (int side = 0; side < 4; side++) {
        throng_point a = strip[side], b = strip[(side + 1) % 4];
        int outside = 0;
        for (int i = 0; i < 4; i++)
            outside += (b.x - a.x) * (other[i].y - a.y) < (b.y - a.y) * (other[i].x - a.x);
        if (outside == 4) return true;
    }
    return false;
}

static bool stubs_meet(const throng_mouth *a, const throng_mouth *b) {
    throng_point first[4], second[4];
    throng_mouth_strip(a, 0, THRONG_STUB, 0, first);
    throng_mouth_strip(b, 0, THRONG_STUB, 0, second);
    return a->storey == b->storey && !is_beyond_a_side(first, second) &&
           !is_beyond_a_side(second, first);
}

static throng_status check_end(const throng_place *place, uint32_t index, uint32_t end,
                               throng_error *err) {
    const throng_link_def *link = &place->links[index];
    const throng_area *ground = place->sheets[end ? link->to_storey : link->from_storey].ground;
    throng_point at = end ? link->to : link->from;
    const char *name = end ? "to" : "from";
    if (!throng_is_flight(link))
        return throng_area_contains(ground, at)
                   ? THRONG_OK
                   : throng_fail(err, THRONG_BAD_ARGUMENT,
                                 "its `%s` end lands nowhere: (%.10g, %.10g) is not on that "
                                 "storey's walkable ground",
                                 name, at.x, at.y);
    throng_mouth mouth = throng_mouth_of(link, end);
    if (!throng_area_contains(ground, throng_mouth_point(&mouth, -0.9 * LANDING, 0)) ||
        !throng_area_contains(ground, throng_mouth_point(&mouth, -0.3, 0)))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "its `%s` end lands nowhere: expected 0.3 m of that storey's walkable "
                           "ground beyond (%.10g, %.10g), clear of other flights",
                           name, at.x, at.y);
    for (uint32_t i = 0; i < 2 * index + end; i++) {
        if (!throng_is_flight(&place->links[i / 2])) continue;
        throng_mouth other = throng_mouth_of(&place->links[i / 2], i % 2);
        if (stubs_meet(&mouth, &other))
            return throng_fail(err, THRONG_BAD_ARGUMENT,
                               "its `%s` end runs into the flight that ends at (%.10g, %.10g); "
                               "expected the first %g m of each to be apart",
                               name, other.at.x, other.at.y, THRONG_STUB);
    }
    return THRONG_OK;
}

// ---- The atlas ----

static void outline_link(const throng_link_def *link, throng_point out[4]) {
    throng_mouth room = {link->from, {1, 0}, 0.5, 0, 0};
    if (throng_is_flight(link)) room = throng_mouth_of(link, 0);
    throng_mouth_strip(&room, -THRONG_STUB, room.length + THRONG_STUB, 0, out);
}

static throng_box widened(throng_box box, throng_point p, double by) {
    return (throng_box){fmin(box.x0, p.x - by), fmin(box.y0, p.y - by), fmax(box.x1, p.x + by),
                        fmax(box.y1, p.y + by)};
}

static throng_box box_of(const throng_place *place, uint32_t sheet) {
    throng_box box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    if (sheet < place->storey_count) box = throng_area_bounds(place->sheets[sheet].ground);
    for (uint32_t i = 0; i < place->link_count; i++) {
        const throng_link_def *link = &place->links[i];
        if (sheet != place->storey_count + i && sheet != link->from_storey &&
            sheet != link->to_storey)
            continue;
        throng_point corners[4];
        outline_link(link, corners);
        for (int k = 0; k < 4; k++) box = widened(box, corners[k], 0);
    }
    return box;
}

static void draw_sheet(sketch *s, const throng_place *place, uint32_t sheet, double shift) {
    throng_point corners[4];
    if (sheet >= place->storey_count) {
        outline_link(&place->links[sheet - place->storey_count], corners);
        draw(s, (throng_ring){corners, 4, THRONG_OUTLINE}, shift);
        return;
    }
    const throng_area *ground = place->sheets[sheet].ground;
    for (uint32_t i = 0; i < ground->border.count; i++) draw(s, ground->rings[i], shift);
    for (uint32_t i = 0; i < 2 * place->link_count; i++) {
        if (!throng_is_flight(&place->links[i / 2])) continue;
        throng_mouth mouth = throng_mouth_of(&place->links[i / 2], i % 2);
        throng_mouth_strip(&mouth, -LANDING, THRONG_STUB, 0, corners);
        if (mouth.storey == sheet) draw(s, (throng_ring){corners, 4, THRONG_OUTLINE}, shift);
    }
}

// Two specks of ground widen the atlas's bounds, which have to hold the images of people who are
// just across a seam.
static void draw_rim(sketch *s, throng_box all) {
    const throng_point ends[2] = {{all.x0 - RIM, all.y0 - RIM}, {all.x1 + RIM, all.y1 + RIM}};
    for (int i = 0; i < 2; i++) {
        throng_point at = ends[i];
        const throng_point speck[3] = {at, {at.x + 0.01, at.y}, {at.x, at.y + 0.01}};
        draw(s, (throng_ring){speck, 3, THRONG_OUTLINE}, 0);
    }
}

static throng_status lay_out(throng_place *place, throng_box *boxes,
                             const throng_allocator *allocator, throng_error *err) {
    uint32_t count = place->storey_count + place->link_count;
    throng_box all = boxes[0] = box_of(place, 0);
    for (uint32_t i = 1; i < count; i++) {
        throng_box box = box_of(place, i);
        double shift = ceil(all.y1 + 2 * MARGIN + 1 - box.y0);
        boxes[i] = (throng_box){box.x0, box.y0 + shift, box.x1, box.y1 + shift};
        all = widened(widened(all, (throng_point){box.x0, boxes[i].y0}, 0),
                      (throng_point){box.x1, boxes[i].y1}, 0);
        if (fmax(fmax(all.y1 - all.y0, all.x1 - all.x0), fabs(shift)) > THRONG_MAX_EXTENT - 3 * RIM)
            return throng_fail(err, THRONG_FULL,
                               "the storeys and links, side by side and %g m apart, span over "
                               "%.0f m; expected fewer or smaller ones, in the same coordinates",
                               2 * MARGIN, THRONG_MAX_EXTENT);
        place->sheets[i].shift = (int32_t)shift * THRONG_METRE;
    }
    sketch s = {.allocator = allocator};
    for (uint32_t i = 0; i < count; i++)
        draw_sheet(&s, place, i, (double)place->sheets[i].shift / THRONG_METRE);
    draw_rim(&s, all);
    return finish(&s, &place->ground, err);
}

throng_status throng_atlas_build(throng_place *place, const throng_storey_def *storeys,
                                 const throng_allocator *allocator, uint32_t *faulty,
                                 throng_error *err) {
    uint32_t count = place->storey_count + place->link_count;
    throng_status status = THRONG_OK;
    for (uint32_t i = 0; i < place->storey_count && status == THRONG_OK; i++)
        status = make_storey(place, i, &storeys[i], allocator, err);
    for (uint32_t i = 0; i < 2 * place->link_count && status == THRONG_OK; i++) {
        status = check_end(place, i / 2, i % 2, err);
        if (status != THRONG_OK) *faulty = i / 2;
    }
    if (status != THRONG_OK) return status;

    throng_box *boxes = throng_allocate(allocator, count, sizeof *boxes);
    if (!boxes) return throng_fail_memory(err);
    if (count > 1) status = lay_out(place, boxes, allocator, err);
    else boxes[0] = throng_area_bounds(place->ground = place->sheets[0].ground);
    for (uint32_t i = 0; i < count && status == THRONG_OK; i++) {
        throng_point low = {boxes[i].x0 - MARGIN, boxes[i].y0 - MARGIN};
        throng_point high = {boxes[i].x1 + MARGIN, boxes[i].y1 + MARGIN};
        place->sheets[i].bounds = (throng_bounds){throng_area_to_spot(place->ground, low),
                                                  throng_area_to_spot(place->ground, high)};
        throng_bounds_add(&place->reach, place->sheets[i].bounds.low);
        throng_bounds_add(&place->reach, place->sheets[i].bounds.high);
        place->sheets[i].first_gate = THRONG_NONE;
    }
    throng_release(allocator, boxes);
    return status;
}
