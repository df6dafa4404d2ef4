// The openings of an image's outer wall, as exits.
#include <math.h>

#include "base/try.h"
#include "formats/doors.h"
#include "formats/ink.h"

#define PAINT_REACH 0.5 // Metres from a door to paint that marks it, and that paint may stick out.
enum { RIM = INK_EDGE + 1, MOST_DOORS = 500 };

// The floor beside the outside. With the cells at its corners, a slanting rim holds together.
static void mark_rims(throng_ink *ink) {
    for (uint32_t i = ink->columns + 1; i < ink->size - ink->columns - 1; i++) {
        if (!(INK_FLOOR >> ink->cells[i] & 1)) continue;
        for (uint32_t k = 0; k < 9; k++)
            if (ink->cells[i - ink->columns - 1 + k / 3 * ink->columns + k % 3] == INK_OUTSIDE)
                ink->cells[i] = RIM;
    }
}

static throng_point furthest_from(const throng_ink *ink, throng_blot rim, throng_point from) {
    throng_point best = from;
    double most = 0;
    for (uint32_t i = 0; i < rim.count; i++) {
        throng_point at = throng_ink_point(ink, ink->queue[i]);
        double square = (at.x - from.x) * (at.x - from.x) + (at.y - from.y) * (at.y - from.y);
        if (square > most) most = square, best = at;
    }
    return best;
}

// From jamb to jamb, or NULL if nobody would fit.
static throng_geometry door_across(const throng_ink *ink, throng_planar *p, throng_blot rim) {
    throng_point a = furthest_from(ink, rim, throng_ink_point(ink, ink->queue[0]));
    throng_point b = furthest_from(ink, rim, a);
    double length = hypot(b.x - a.x, b.y - a.y);
    if (length == 0 || length + ink->side < THRONG_NARROWEST_DOOR) return NULL;
    double x = (b.x - a.x) / length * ink->side / 2, y = (b.y - a.y) / length * ink->side / 2;
    return throng_planar_line(p, (throng_point[]){{a.x - x, a.y - y}, {b.x + x, b.y + y}}, 2);
}

// The outside bulges in at an opening. This is the floor that it took.
static throng_geometry bulge_of(const throng_ink *ink, throng_planar *p, throng_blot rim,
                                throng_geometry door) {
    throng_geometries all = {0};
    throng_planar_list(p, &all, door);
    for (uint32_t i = 0; i < rim.count; i += 1 + rim.count / 4000)
        throng_planar_list(p, &all, throng_planar_point(p, throng_ink_point(ink, ink->queue[i])));
    throng_geometry hull = throng_planar_hull(p, throng_planar_join_regions(p, &all));
    // Further than outlines are straightened, but no wider than the door.
    return throng_planar_shared(p, throng_planar_grown(p, hull, 2 * ink->side),
                                throng_planar_strip(p, door, throng_planar_length(p, door)));
}

// NULL if there is none, or if it is an area outside the door already.
static throng_zone *paint_at(throng_floor_plan *plan, throng_planar *p, throng_geometry door,
                             throng_geometry bulge) {
    if (throng_planar_area(p, bulge) > PAINT_REACH * throng_planar_length(p, door)) return NULL;
    for (uint32_t i = 0; i < plan->zone_count; i++) {
        throng_zone *zone = &plan->zones[i];
        if (zone->kind == THRONG_ZONE_EXIT && !zone->passage.ring_count &&
            throng_planar_distance(p, throng_planar_shape(p, &zone->shape), door) < PAINT_REACH)
            return zone;
    }
    return NULL;
}

static throng_status open_door(throng_ink *ink, throng_planar *p, throng_geometry ground,
                               throng_blot rim, bool is_painted) {
    throng_geometry door = door_across(ink, p, rim);
    if (!door) return THRONG_OK;
    throng_geometry bulge = bulge_of(ink, p, rim, door);
    throng_zone *zone = is_painted ? paint_at(ink->plan, p, door, bulge) : NULL;
    if (is_painted && !zone) return THRONG_OK;
    ground = throng_planar_plus(p, ground, bulge);
    throng_passage_way way =
        throng_door_passage(&(throng_door_site){p, .building = ground, .ground = ground}, door);
    if (!way.exit) return THRONG_OK;
    if (!zone)
        RETURN_IF_FAILED(
            throng_floor_plan_add_zone(ink->plan, THRONG_ZONE_EXIT, NULL, 0, &zone, ink->err));
    RETURN_IF_FAILED(throng_door_keep(p, way, zone, ink->err));
    return throng_planar_take(p, throng_planar_plus(p, way.ground, bulge),
                              &ink->plan->storeys[0].ground, ink->err);
}

throng_status throng_ink_open_doors(throng_ink *ink) {
    bool is_painted = false;
    for (uint32_t i = 0; i < ink->plan->zone_count; i++)
        is_painted |= ink->plan->zones[i].kind == THRONG_ZONE_EXIT;
    mark_rims(ink);
    throng_ink_clear_marks(ink);
    throng_planar *p = NULL;
    throng_geometry ground = NULL;
    throng_status status = throng_planar_create(&p, ink->err);
    for (uint32_t i = 0, doors = 0; i < ink->size && status == THRONG_OK; i++) {
        if (ink->cells[i] != RIM || ink->marks[i]) continue;
        if (doors++ == MOST_DOORS) break;
        if (!ground) ground = throng_planar_shape(p, &ink->plan->storeys[0].ground);
        status = open_door(ink, p, ground, throng_ink_flood(ink, i, INK_BIT(RIM), 1), is_painted);
    }
    if (status == THRONG_OK) status = throng_planar_check(p, ink->plan->file, ink->err);
    throng_planar_destroy(p);
    return status;
}
