// The buildings of a map, as the renderer wants them.
#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "formats/geo.h"

#define HEADROOM 2.0   // Metres. Anything lower is in the way.
#define MOST_ROOFS 500 // Buildings further out have flat ones.

static throng_mapped_style style_of(throng_tags tags, throng_geo_role role) {
    if (role == THRONG_GEO_CANOPY) return THRONG_MAPPED_CANOPY;
    return throng_tag_is(tags, "building",
                         "public civic museum train_station church cathedral chapel mosque temple "
                         "synagogue townhall government university school theatre palace castle")
               ? THRONG_MAPPED_HALL
               : THRONG_MAPPED_HOUSE;
}

// What is left of its ground floor: the footprint itself, if no passage goes through it.
static const throng_area *pierced(throng_regions *set, const throng_area *footprint,
                                  const throng_area *passages) {
    uint32_t count = 0;
    const throng_ring *rings = passages ? throng_area_rings(passages, &count) : NULL;
    throng_shape near = {0}; // A town has many, and each building meets few.
    for (uint32_t i = 0; i < count && set->status == THRONG_OK; i++) {
        throng_box box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
        for (const throng_point *p = rings[i].points; p < rings[i].points + rings[i].count; p++)
            box = (throng_box){fmin(box.x0, p->x), fmin(box.y0, p->y), fmax(box.x1, p->x),
                               fmax(box.y1, p->y)};
        if (throng_boxes_meet(box, throng_area_bounds(footprint)))
            set->status = throng_shape_add_rings(&near, &rings[i], 1, set->err);
    }
    const throng_area *rest = throng_region_less(set, footprint, throng_region_of(set, &near));
    return rest && throng_area_size(rest) > throng_area_size(footprint) - 0.1 ? footprint : rest;
}

const throng_area *throng_geo_add_building(throng_geo *geo, uint32_t index,
                                           const throng_area *passages) {
    const throng_feature *feature = &geo->features.items[index];
    throng_geo_meaning meaning = geo->meanings[index];
    throng_district *district = geo->district;
    throng_shape shape = {0};
    throng_geo_cover(geo, index, &shape);
    const throng_area *footprint = throng_region_of(geo->regions, &shape);
    if (!footprint) return NULL;
    // A hut with no height is no tower.
    if (meaning.is_guess && meaning.base == 0)
        meaning.top = fmin(meaning.top, fmax(3, 0.9 * sqrt(throng_area_size(footprint))));
    if (meaning.role == THRONG_GEO_CANOPY) meaning.base = fmax(meaning.top - 0.3, HEADROOM);
    meaning.top = fmax(meaning.top, meaning.base + 0.3);
    const char *name = throng_tag_value(feature->tags, "name");
    throng_plan_building *listed = NULL;
    if (!throng_reserve(NULL, district->buildings, district->town.building_count + 1))
        throng_geo_try(geo, throng_fail_memory(geo->err));
    throng_geo_try(geo, throng_floor_plan_add_building(geo->plan, *name ? name : NULL, meaning.base,
                                                       meaning.top, &listed, geo->err));
    if (!listed) return NULL;
    throng_region_add(geo->regions, &listed->footprint, footprint);
    const throng_area *solid =
        meaning.base < HEADROOM ? pierced(geo->regions, footprint, passages) : NULL;
    district->buildings[district->town.building_count++] = (throng_mapped_building){
        .footprint = footprint,
        .ground_floor = solid,
        .base = meaning.base < HEADROOM ? 0 : (float)meaning.base,
        .top = (float)meaning.top,
        .levels = (uint32_t)meaning.levels,
        .style = style_of(feature->tags, meaning.role),
        .is_flat = throng_tag_is(feature->tags, "roof:shape", "flat"),
        .seed = (uint32_t)feature->id,
    };
    return solid;
}

// ---- Roofs ----

// The roof slopes up from every wall to a level deck, which suits any outline.
static void raise_roof(throng_regions *set, throng_mapped_building *building) {
    uint32_t count;
    const throng_ring *rings = throng_area_rings(building->footprint, &count);
    double length = 0;
    for (const throng_ring *ring = rings; ring < rings + count; ring++)
        for (uint32_t i = 0, last = ring->count - 1; i < ring->count; last = i++) {
            double x = ring->points[i].x - ring->points[last].x;
            double y = ring->points[i].y - ring->points[last].y;
            length += sqrt(x * x + y * y);
        }
    double run = fmin(1.2 * throng_area_size(building->footprint) / length, 5);
    throng_shape band = {0};
    for (const throng_ring *ring = rings; ring < rings + count; ring++)
        for (uint32_t i = 0, last = ring->count - 1; i < ring->count; last = i++)
            throng_region_add_strip(set, &band, ring->points[last], ring->points[i], 2 * run);
    building->deck = throng_region_less(set, building->footprint, throng_region_of(set, &band));
    if (building->deck) building->run = (float)run;
    building->slopes =
        building->deck ? throng_region_less(set, building->footprint, building->deck) : NULL;
}

static int by_distance(const void *a, const void *b) {
    const throng_mapped_building *first = a, *second = b;
    if (first->distance != second->distance) return first->distance < second->distance ? -1 : 1;
    return (first->seed > second->seed) - (first->seed < second->seed);
}

// ---- The whole ----

static double clearance_of(const throng_area *ground, throng_point at) {
    uint32_t count;
    const throng_ring *rings = throng_area_rings(ground, &count);
    double least = INFINITY;
    for (const throng_ring *ring = rings; ring < rings + count; ring++)
        for (uint32_t i = 0, last = ring->count - 1; i < ring->count; last = i++) {
            throng_point a = ring->points[last], b = ring->points[i];
            double dx = b.x - a.x, dy = b.y - a.y, x = at.x - a.x, y = at.y - a.y;
            double along = (x * dx + y * dy) / (dx * dx + dy * dy);
            along = along < 0 ? 0 : along > 1 ? 1 : along;
            double squared =
                (x - along * dx) * (x - along * dx) + (y - along * dy) * (y - along * dy);
            if (squared < least) least = squared;
        }
    return sqrt(least);
}

// About the middle of the largest open space.
static throng_point find_heart(const throng_area *ground) {
    enum { SAMPLES = 200 };
    throng_point heart = {0, 0};
    double most = -1;
    for (uint64_t i = 0; i < SAMPLES; i++) {
        throng_point at = throng_area_random_point(ground, i);
        double room = clearance_of(ground, at);
        if (room > most) most = room, heart = at;
    }
    return heart;
}

void throng_geo_finish_district(throng_geo *geo, const throng_area *ground) {
    throng_district *district = geo->district;
    throng_mapped_town *town = &district->town;
    throng_box square = throng_area_bounds(ground);
    throng_point centre = find_heart(ground);
    for (uint32_t i = 0; i < town->building_count; i++) {
        throng_box box = throng_area_bounds(district->buildings[i].footprint);
        double x = fmax(fmax(box.x0 - centre.x, centre.x - box.x1), 0);
        double y = fmax(fmax(box.y0 - centre.y, centre.y - box.y1), 0);
        district->buildings[i].distance = (float)sqrt(x * x + y * y);
    }
    if (town->building_count)
        qsort(district->buildings, town->building_count, sizeof *district->buildings, by_distance);
    for (uint32_t i = 0; i < town->building_count; i++) {
        throng_mapped_building *building = &district->buildings[i];
        building->rank = i;
        building->top += 0.03F * (float)(i % 7); // Or roofs that overlap would flicker.
        if (i < MOST_ROOFS && !building->is_flat && building->style != THRONG_MAPPED_CANOPY &&
            building->top - building->base < 40)
            raise_roof(geo->regions, building);
    }
    town->buildings = district->buildings;
    town->props = district->props;
    district->scenery = (throng_scenery){
        .landscape = THRONG_TOWN, .mapped = town, .square = square, .centre = centre};
    geo->plan->setting.scenery = &district->scenery;
}
