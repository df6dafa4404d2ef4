// A map's coordinates: what they are, whether they are the right way round, and their metres.
#include <math.h>
#include <stdio.h>

#include "base/try.h"
#include "formats/geo.h"
#include "formats/projection.h"

#define SWAP "so set place.map.swap to true"
#define FARTHEST 90000.0 // Metres from the middle. Less than half of THRONG_MAX_EXTENT.

static const throng_box nowhere = {INFINITY, INFINITY, -INFINITY, -INFINITY};

static throng_box with_point(throng_box box, throng_point p) {
    return (throng_box){fmin(box.x0, p.x), fmin(box.y0, p.y), fmax(box.x1, p.x), fmax(box.y1, p.y)};
}

static throng_point swapped(throng_point p) { return (throng_point){p.y, p.x}; }

static throng_point middle_of(throng_box box) {
    return (throng_point){(box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2};
}

// Of the features that mean something, if any do: a boundary or a bus route may reach far.
static throng_box extent_of(const throng_geo *geo) {
    throng_box all = nowhere, meant = nowhere;
    for (uint32_t i = 0; i < geo->features.count; i++) {
        const throng_feature *f = &geo->features.items[i];
        for (uint32_t k = 0; k < f->part_count; k++) {
            const throng_feature_part *part = &geo->features.parts[f->first_part + k];
            bool counts = geo->meanings[i].role > THRONG_GEO_ELSEWHERE;
            for (uint32_t n = 0; n < part->count; n++) {
                all = with_point(all, part->points[n]);
                if (counts) meant = with_point(meant, part->points[n]);
            }
        }
    }
    return meant.x0 <= meant.x1 ? meant : all;
}

#define FOR_EACH_POINT(geo, p)                                                                     \
    for (uint32_t part = 0; part < (geo)->features.part_count; part++)                             \
        for (throng_point * (p) = (geo)->features.parts[part].points,                              \
                            *end = (p) + (geo)->features.parts[part].count;                        \
             (p) < end; (p)++)

// ---- Degrees the wrong way round ----

// Buildings have right angles, and those of a swapped map are sheared unless they face north.
static uint32_t count_right_angles(const throng_geo *geo, throng_point middle, bool swap) {
    enum { MOST_PARTS = 2000 };
    uint32_t count = 0, parts = 0;
    throng_point origin = swap ? swapped(middle) : middle;
    throng_point unit = throng_project(origin, (throng_point){origin.x + 1e-4, origin.y + 1e-4});
    if (swap) unit = swapped(unit);
    for (uint32_t i = 0; i < geo->features.count && parts < MOST_PARTS; i++) {
        const throng_feature *f = &geo->features.items[i];
        if (f->kind != THRONG_AREA_FEATURE || !f->part_count) continue;
        const throng_feature_part *ring = &geo->features.parts[f->first_part];
        parts++;
        for (uint32_t k = 0; k < ring->count; k++) {
            throng_point a = ring->points[k], b = ring->points[(k + 1) % ring->count],
                         c = ring->points[(k + 2) % ring->count];
            double ux = (a.x - b.x) * unit.x, uy = (a.y - b.y) * unit.y;
            double vx = (c.x - b.x) * unit.x, vy = (c.y - b.y) * unit.y;
            count += fabs(ux * vx + uy * vy) < 0.025 * fabs(ux * vy - uy * vx);
        }
    }
    return count;
}

static throng_status check_order(const throng_geo *geo, throng_box box) {
    throng_point middle = middle_of(box);
    throng_said swap = geo->options->map.swap;
    bool fits_swapped = fmax(-box.x0, box.x1) <= 90 && fmax(-box.y0, box.y1) <= 180;
    if (fmax(-box.y0, box.y1) > 90 || fmax(-box.x0, box.x1) > 180)
        return throng_geo_refuse(
            geo, "longitude %.6g, latitude %.6g is not on Earth%s", middle.x, middle.y,
            !fits_swapped ? "; expected degrees, or metres and place.unit"
            : swap == THRONG_SAID_YES
                ? "; expected no place.map.swap, as the file has longitude first"
                : ": the two are swapped; expected longitude first, " SWAP);
    if (swap != THRONG_NOT_SAID || !fits_swapped) return THRONG_OK;
    if (middle.y < -63 || middle.y > 83)
        return throng_geo_refuse(geo,
                                 "latitude %.6g is in the polar ice, so longitude and latitude "
                                 "seem swapped; expected longitude first, " SWAP
                                 " (or to false, if the place is there)",
                                 middle.y);
    uint32_t as_given = count_right_angles(geo, middle, false);
    uint32_t turned = count_right_angles(geo, middle, true);
    if (turned < 2 * as_given + 8) return THRONG_OK;
    return throng_geo_refuse(geo,
                             "longitude and latitude seem swapped: at longitude %.6g, latitude "
                             "%.6g the shapes have %u right angles, and the other way round %u; "
                             "expected longitude first, " SWAP " (or to false, if they are skew)",
                             middle.x, middle.y, as_given, turned);
}

// ---- To metres ----

static throng_box project_box(throng_point origin, throng_box box) {
    throng_point middle = middle_of(box);
    return (throng_box){throng_project(origin, (throng_point){box.x0, middle.y}).x,
                        throng_project(origin, (throng_point){middle.x, box.y0}).y,
                        throng_project(origin, (throng_point){box.x1, middle.y}).x,
                        throng_project(origin, (throng_point){middle.x, box.y1}).y};
}

static bool is_near(throng_point origin, throng_point degrees) {
    throng_point at = throng_project(origin, degrees);
    // The far side of the Earth lies behind the origin too.
    return fabs(degrees.y - origin.y) < 1 && fabs(remainder(degrees.x - origin.x, 360)) < 90 &&
           fmax(fabs(at.x), fabs(at.y)) < FARTHEST / 2;
}

static throng_status project(throng_geo *geo) {
    const throng_map_options *options = &geo->options->map;
    throng_point middle = middle_of(geo->frame);
    throng_point origin = {round(middle.x * 1e4) / 1e4, round(middle.y * 1e4) / 1e4};
    if (options->has_origin) origin = options->origin;
    if (!is_near(origin, middle))
        return throng_geo_refuse(geo,
                                 "the origin [%.8g, %.8g] is far from this map%s; expected "
                                 "[longitude, latitude] within 45 km of [%.8g, %.8g]",
                                 origin.x, origin.y,
                                 is_near(swapped(origin), middle) ? ", as one is swapped" : "",
                                 middle.x, middle.y);
    FOR_EACH_POINT(geo, p) *p = throng_project(origin, *p);
    geo->frame = geo->is_cut ? project_box(origin, geo->frame) : extent_of(geo);
    throng_plan_setting *setting = &geo->plan->setting;
    setting->has_origin = true;
    setting->origin = origin;
    (void)snprintf(setting->coordinates, sizeof setting->coordinates,
                   "metres east and north of longitude %.10g, latitude %.10g (+proj=ortho "
                   "+ellps=WGS84 +lon_0=%.10g +lat_0=%.10g)",
                   origin.x, origin.y, origin.x, origin.y);
    return THRONG_OK;
}

static void scale(throng_geo *geo) {
    double unit = geo->plan->unit = geo->options->unit > 0 ? geo->options->unit : 1;
    FOR_EACH_POINT(geo, p) *p = (throng_point){p->x * unit, p->y * unit};
    throng_box box = geo->frame;
    geo->frame = (throng_box){box.x0 * unit, box.y0 * unit, box.x1 * unit, box.y1 * unit};
    throng_plan_setting *setting = &geo->plan->setting;
    (void)snprintf(setting->coordinates, sizeof setting->coordinates,
                   "the file's own (%s), not projected again",
                   geo->features.system ? geo->features.system : "no system is named");
}

static throng_box unproject_box(throng_box box) {
    throng_point low = throng_unproject_mercator((throng_point){box.x0, box.y0});
    throng_point high = throng_unproject_mercator((throng_point){box.x1, box.y1});
    return (throng_box){low.x, low.y, high.x, high.y};
}

// RFC 7946 allows only degrees, but plans in metres are common, and none is as small as this.
static bool is_in_degrees(const throng_geo *geo, throng_box box) {
    throng_coordinates stated = geo->features.coordinates;
    if (stated != THRONG_UNSTATED_COORDINATES) return stated != THRONG_PROJECTED;
    if (geo->options->unit > 0) return false;
    return fmax(fmax(-box.x0, box.x1), fmax(-box.y0, box.y1)) <= 180 &&
           (geo->features.from_osm || fmax(box.x1 - box.x0, box.y1 - box.y0) < 2);
}

static throng_status choose_frame(throng_geo *geo, throng_box extent) {
    const throng_map_options *options = &geo->options->map;
    throng_box given = geo->features.bounds;
    if (options->swap == THRONG_SAID_YES)
        given = (throng_box){given.y0, given.x0, given.y1, given.x1};
    if (options->has_bounds) given = options->bounds;
    if (options->has_bounds && geo->features.coordinates == THRONG_WEB_MERCATOR)
        given = unproject_box(given);
    geo->is_cut = given.x1 > given.x0 && given.y1 > given.y0;
    geo->frame = geo->is_cut ? given : extent;
    if (throng_boxes_meet(geo->frame, extent)) return THRONG_OK;
    return throng_geo_refuse(geo,
                             "nothing is within the bounds; expected [west, south, east, north] "
                             "round some of [%.9g, %.9g, %.9g, %.9g]",
                             extent.x0, extent.y0, extent.x1, extent.y1);
}

// What reaches further than an area can hold is drawn in, which changes nothing near the frame.
static void draw_in(throng_geo *geo) {
    throng_point middle = middle_of(geo->frame);
    FOR_EACH_POINT(geo, p)
    *p = (throng_point){fmin(fmax(p->x, middle.x - FARTHEST), middle.x + FARTHEST),
                        fmin(fmax(p->y, middle.y - FARTHEST), middle.y + FARTHEST)};
}

throng_status throng_geo_frame(throng_geo *geo) {
    if (geo->options->map.swap == THRONG_SAID_YES) FOR_EACH_POINT(geo, p) *p = swapped(*p);
    if (geo->features.coordinates == THRONG_WEB_MERCATOR)
        FOR_EACH_POINT(geo, p) *p = throng_unproject_mercator(*p);
    throng_box extent = extent_of(geo);
    if (extent.x0 > extent.x1)
        return throng_geo_refuse(geo, "the map is empty; expected polygons, or ways with tags");
    bool degrees = is_in_degrees(geo, extent);
    if (degrees) RETURN_IF_FAILED(check_order(geo, extent));
    RETURN_IF_FAILED(choose_frame(geo, extent));
    if (degrees) RETURN_IF_FAILED(project(geo));
    else scale(geo);
    double across = fmax(geo->frame.x1 - geo->frame.x0, geo->frame.y1 - geo->frame.y0);
    if (across > THRONG_WIDEST_MAP)
        return throng_geo_refuse(geo,
                                 "the map is %.1f km across; expected at most %g km, so choose a "
                                 "part with place.map.bounds%s",
                                 across / 1000, THRONG_WIDEST_MAP / 1000,
                                 degrees ? "" : ", or give place.unit if it is not in metres");
    draw_in(geo);
    return THRONG_OK;
}
