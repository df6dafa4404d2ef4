// The exits of a GeoJSON floor plan that are points or lines at the border of a floor.
#include <math.h>

#include "base/try.h"
#include "formats/cad.h"
#include "formats/doors.h"
#include "formats/geo.h"

#define REACH 0.5 // Metres from the border to what is meant to be on it.

typedef struct border_spot {
    const throng_ring *ring; // NULL if the border is out of reach.
    uint32_t side;
    throng_point at;
} border_spot;

static double apart(throng_point a, throng_point b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static border_spot border_near(const throng_area *floor, throng_point at) {
    uint32_t count;
    const throng_ring *rings = throng_area_rings(floor, &count);
    border_spot best = {0};
    double least = REACH;
    for (const throng_ring *ring = rings; ring < rings + count; ring++)
        for (uint32_t i = 0; i < ring->count; i++) {
            throng_point near =
                throng_nearest_on_segment(at, ring->points[i], ring->points[(i + 1) % ring->count]);
            if (apart(near, at) > least) continue;
            least = apart(near, at);
            best = (border_spot){ring, i, near};
        }
    return best;
}

static throng_point along_border(border_spot from, double distance, bool is_forwards) {
    uint32_t count = from.ring->count;
    throng_point at = from.at;
    for (uint32_t i = 0; i < count; i++) {
        throng_point next =
            from.ring->points[(from.side + (is_forwards ? 1 + i : count - i)) % count];
        double step = apart(at, next);
        if (step > distance)
            return (throng_point){at.x + (next.x - at.x) * distance / step,
                                  at.y + (next.y - at.y) * distance / step};
        distance -= step;
        at = next;
    }
    return at;
}

static bool find_jambs(const throng_geo *geo, uint32_t index, const throng_area *floor,
                       throng_point ends[2]) {
    const throng_feature *feature = &geo->features.items[index];
    if (feature->kind == THRONG_AREA_FEATURE || feature->part_count != 1) return false;
    const throng_feature_part *part = &geo->features.parts[feature->first_part];
    for (uint32_t i = 0; i < 2; i++) {
        border_spot spot = border_near(floor, part->points[i * (part->count - 1)]);
        if (!spot.ring) return false;
        ends[i] = feature->kind == THRONG_LINE_FEATURE
                      ? spot.at
                      : along_border(spot, geo->meanings[index].width / 2, i);
    }
    return apart(ends[0], ends[1]) > THRONG_NARROWEST_DOOR / 2;
}

static throng_geometry geometry_of(throng_planar *p, const throng_area *area) {
    throng_shape shape = {0};
    if (area) shape.rings = (throng_ring *)throng_area_rings(area, &shape.ring_count);
    return throng_planar_shape(p, &shape);
}

static throng_status open_door(throng_geo *geo, throng_planar *p, const throng_point ends[2],
                               throng_geo_level level, throng_zone *zone) {
    throng_door_site site = {p, geometry_of(p, level.floor), .walls = geometry_of(p, level.walls)};
    site.ground = throng_planar_minus(p, site.building, site.walls);
    throng_geometry door = throng_planar_line(p, ends, 2);
    throng_passage_way way = throng_door_passage(&site, door);
    if (!way.exit) return THRONG_OK;
    if (way.cuts_wall)
        RETURN_IF_FAILED(throng_door_note_cut(p, door, (throng_note){.storey = zone->storey},
                                              geo->plan, geo->err));
    RETURN_IF_FAILED(throng_door_keep(p, way, zone, geo->err));
    return throng_planar_take(p, way.ground, &geo->plan->storeys[zone->storey].ground, geo->err);
}

throng_status throng_geo_open_door(throng_geo *geo, uint32_t index, throng_geo_level level,
                                   throng_zone *zone) {
    throng_point ends[2];
    if (!find_jambs(geo, index, level.floor, ends)) return THRONG_OK;
    throng_planar *p = NULL;
    throng_status status = throng_planar_create(&p, geo->err);
    if (status == THRONG_OK) status = open_door(geo, p, ends, level, zone);
    if (status == THRONG_OK) status = throng_planar_check(p, geo->plan->file, geo->err);
    throng_planar_destroy(p);
    return status;
}
