// The route `{circle: CENTRE}`. The ground round the centre is cut into sectors, which are the
// route's stops, and each person starts with the one after their own.
#include "base/angle.h"
#include "base/try.h"
#include "scene/read.h"

enum { BENDS = 9, SIDE = BENDS + 1 };
#define SECTOR_ANGLE (360 * THRONG_DEGREE / THRONG_SECTORS)
#define LEAST_RADIUS 2.0 // Metres.
#define GROWTH 1.4       // Of the radius, from each bend in a sector's side to the next.
// People make for the nearest point of the next sector. Were its side straight, they would cut in
// at each one, and end in a crush. So it is a spiral, which turns by this part of a sector at each
// bend. A twist of 0.17 would keep them at their radius; less makes up for jostling outwards.
#define TWIST 0.155
// Beyond the ring the side leans the other way, and leads back those who have been pushed out.
#define OUTER_TWIST (-0.3)

// On the side at which people enter a sector. Bends count inwards.
static throng_point bend_of(throng_point centre, double reach, uint32_t sector, int bend) {
    double radius = reach * GROWTH, twist = bend ? TWIST * (bend - 1) : -OUTER_TWIST;
    for (int i = 0; i < bend; i++) radius /= GROWTH;
    throng_point way = throng_direction_of(SECTOR_ANGLE * (sector + twist));
    return (throng_point){centre.x + radius * way.x, centre.y + radius * way.y};
}

static throng_status make_sector(throng_scene_reader *r, const throng_crowd *crowd, double reach,
                                 uint32_t sector, const throng_area **out) {
    throng_point points[2 * SIDE];
    for (int bend = 0; bend < SIDE; bend++) {
        points[bend] = bend_of(crowd->centre, reach, sector, bend);
        points[2 * SIDE - 1 - bend] = bend_of(crowd->centre, reach, sector + 1, bend);
    }
    const throng_ring ring = {points, 2 * SIDE, THRONG_OUTLINE};
    throng_area *area = NULL;
    RETURN_IF_FAILED(throng_blame(crowd->goal_origin, "the circle",
                                  throng_area_create(&ring, 1, NULL, &area, r->err), r->err));
    *out = throng_area_set_add(&r->scene->areas, area);
    return *out ? THRONG_OK : throng_fail_memory(r->err);
}

static throng_status read_centre(throng_scene_reader *r, const throng_node *node,
                                 throng_point *centre) {
    throng_site site;
    uint32_t storey = 0;
    RETURN_IF_FAILED(throng_find_site(r, node, KEY_CIRCLE, KEY_SITE, &site));
    if (site.is_point) return throng_site_point(r, site, centre, &storey);
    const throng_area *area;
    RETURN_IF_FAILED(throng_site_area(r, site, &area, &storey));
    throng_box box = throng_area_bounds(area);
    *centre = (throng_point){(box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2};
    return THRONG_OK;
}

static double farthest_of(const throng_point *points, uint32_t count, throng_point centre) {
    double most = 0;
    for (uint32_t i = 0; i < count; i++) {
        double x = points[i].x - centre.x, y = points[i].y - centre.y;
        most = fmax(most, sqrt(x * x + y * y));
    }
    return most;
}

// As far out as anybody starts.
static double reach_of(const throng_crowd *crowd) {
    if (!crowd->start) return farthest_of(crowd->spots, crowd->count, crowd->centre);
    uint32_t count = 0;
    const throng_ring *rings = throng_area_rings(crowd->start, &count);
    double most = 0;
    for (uint32_t i = 0; i < count; i++)
        most = fmax(most, farthest_of(rings[i].points, rings[i].count, crowd->centre));
    return most;
}

throng_status throng_read_circle(throng_scene_reader *r, const throng_node *map,
                                 throng_crowd *crowd) {
    RETURN_IF_FAILED(throng_key_check(map, KEY_ROUTE, r->err));
    for (throng_key other = KEY_STOP_AREA; other <= KEY_STOP_DO; other++)
        RETURN_IF_FAILED(throng_key_exclude(map, KEY_CIRCLE, other, r->err));
    if (crowd->inflow.points)
        return throng_fail_on(r->err, map,
                              "those who circle must be there from the start; expected no rate or "
                              "from_time");
    RETURN_IF_FAILED(read_centre(r, throng_key_value(map, KEY_CIRCLE), &crowd->centre));
    // Twice round, so that the route from any sector is a run of them.
    throng_arena *arena = &r->scene->arena;
    crowd->stops = throng_arena_take(arena, (size_t)2 * THRONG_SECTORS, sizeof *crowd->stops);
    crowd->stop_deeds = throng_arena_take(arena, THRONG_SECTORS, sizeof *crowd->stop_deeds);
    if (!crowd->stops || !crowd->stop_deeds) return throng_fail_memory(r->err);
    double reach = fmax(reach_of(crowd), LEAST_RADIUS);
    for (uint32_t i = 0; i < THRONG_SECTORS; i++) {
        throng_stop stop = {.kind = THRONG_STOP_AREA, .storey = crowd->storey};
        RETURN_IF_FAILED(make_sector(r, crowd, reach, i, &stop.area));
        crowd->stops[i] = crowd->stops[THRONG_SECTORS + i] = stop;
    }
    crowd->stop_count = THRONG_SECTORS;
    crowd->then = THRONG_REPEAT;
    crowd->circles = true;
    // Ordinary people who are held up bear right, and those behind them follow suit. In a ring that
    // never dies out, and tears it into streaks.
    crowd->rank = THRONG_PRIORITY;
    return THRONG_OK;
}
