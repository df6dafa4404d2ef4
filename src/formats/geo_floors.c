// A map that is a floor plan: polygons of floor, with walls, zones and links, on numbered levels.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/words.h"
#include "formats/geo.h"

typedef struct levels {
    double numbers[THRONG_MAX_STOREYS]; // Rising.
    throng_geo_level shapes[THRONG_MAX_STOREYS];
    uint32_t count;
} levels;

static double level_of(const throng_geo *geo, uint32_t feature, const char *key) {
    return throng_geo_number(geo->features.items[feature].tags, key, 1000, 0);
}

static uint32_t find_level(const levels *all, double number) {
    uint32_t at = 0;
    while (at < all->count && all->numbers[at] != number) at++;
    return at;
}

static throng_status list_levels(const throng_geo *geo, levels *all) {
    for (uint32_t i = 0; i < geo->features.count; i++) {
        if (geo->meanings[i].role != THRONG_GEO_FLOOR) continue;
        const char *text = throng_tag_value(geo->features.items[i].tags, "level");
        double number = throng_geo_number(geo->features.items[i].tags, "level", 1000, NAN);
        if (*text && isnan(number))
            return throng_geo_refuse(geo, "feature %lld has the level '%s'; expected a number",
                                     (long long)geo->features.items[i].id,
                                     throng_excerpt_of(text, strlen(text)).text);
        number = level_of(geo, i, "level");
        if (find_level(all, number) < all->count) continue;
        if (all->count == THRONG_MAX_STOREYS)
            return throng_geo_refuse(geo, "there are too many levels; expected at most %d",
                                     THRONG_MAX_STOREYS);
        uint32_t at = all->count++;
        for (; at > 0 && all->numbers[at - 1] > number; at--)
            all->numbers[at] = all->numbers[at - 1];
        all->numbers[at] = number;
    }
    if (all->count) return THRONG_OK;
    return throng_geo_refuse(geo, "there is nothing to walk on; expected polygons, or features "
                                  "with OpenStreetMap's tags, such as highway or building");
}

static throng_geo_level add_storey(throng_geo *geo, double level) {
    throng_shape floors = {0}, obstacles = {0};
    double z = level * geo->options->map.level_height;
    for (uint32_t i = 0; i < geo->features.count; i++) {
        throng_geo_role role = geo->meanings[i].role;
        if (level_of(geo, i, "level") != level) continue;
        if (role == THRONG_GEO_FLOOR) {
            throng_geo_cover(geo, i, &floors);
            z = throng_geo_number(geo->features.items[i].tags, "z", 1e5, z);
        } else if (role == THRONG_GEO_OBSTACLE ||
                   (role >= THRONG_GEO_BARRIER && role < THRONG_GEO_FLOOR)) {
            throng_geo_cover(geo, i, &obstacles);
        }
    }
    throng_regions *set = geo->regions;
    throng_geo_level shapes = {.floor = throng_region_of(set, &floors)};
    shapes.walls = throng_region_of(set, &obstacles);
    const throng_area *ground = throng_region_less(set, shapes.floor, shapes.walls);
    if (geo->is_cut) ground = throng_region_common(set, ground, throng_region_box(set, geo->frame));
    if (!ground)
        throng_geo_try(geo, throng_geo_refuse(geo,
                                              "level %g has no floor left; expected polygons that "
                                              "have an area, and that obstacles do not cover",
                                              level));
    char name[32] = "ground";
    if (level != 0) (void)snprintf(name, sizeof name, "level_%g", level);
    throng_plan_storey *storey = NULL;
    throng_geo_try(geo, throng_floor_plan_add_storey(geo->plan, name, z, &storey, geo->err));
    if (storey) throng_region_add(set, &storey->ground, ground);
    return shapes;
}

static throng_status find_storey(const throng_geo *geo, const levels *all, uint32_t feature,
                                 const char *key, uint32_t *out) {
    *out = find_level(all, level_of(geo, feature, key));
    if (*out < all->count) return THRONG_OK;
    return throng_geo_refuse(geo, "feature %lld has %s %g; expected a level that has a floor",
                             (long long)geo->features.items[feature].id, key,
                             level_of(geo, feature, key));
}

static void add_link(throng_geo *geo, const levels *all, uint32_t index, uint32_t storey) {
    const throng_feature *feature = &geo->features.items[index];
    throng_link_def def;
    throng_link_def_init(&def);
    def.kind = geo->meanings[index].link;
    def.width = geo->meanings[index].width;
    def.from_storey = storey;
    bool is_lift = def.kind == THRONG_LIFT;
    if (feature->part_count != 1 || !*throng_tag_value(feature->tags, "to_level") ||
        feature->kind != (is_lift ? THRONG_POINT_FEATURE : THRONG_LINE_FEATURE))
        throng_geo_try(geo, throng_geo_refuse(geo,
                                              "feature %lld cannot be a link; expected a "
                                              "LineString, or a Point for a lift, with to_level",
                                              (long long)feature->id));
    throng_geo_try(geo, find_storey(geo, all, index, "to_level", &def.to_storey));
    if (geo->regions->status != THRONG_OK) return;
    const throng_feature_part *line = &geo->features.parts[feature->first_part];
    def.from = line->points[0];
    def.to = line->points[line->count - 1];
    if (is_lift) { // As a scene's.
        def.seconds = 4 + fabs(geo->plan->storeys[def.to_storey].z - geo->plan->storeys[storey].z);
        def.capacity = 8;
    }
    char numbered[32];
    (void)snprintf(numbered, sizeof numbered, "link_%u", geo->plan->link_count + 1);
    const char *name = throng_tag_value(feature->tags, "name");
    throng_geo_try(geo,
                   throng_floor_plan_add_link(geo->plan, *name ? name : numbered, &def, geo->err));
}

static void add_zone(throng_geo *geo, const levels *all, uint32_t index, uint32_t storey) {
    if (!throng_geo_add_zone(geo, index, storey)) return;
    throng_zone *zone = &geo->plan->zones[geo->plan->zone_count - 1];
    if (zone->kind == THRONG_ZONE_EXIT)
        throng_geo_try(geo, throng_geo_open_door(geo, index, all->shapes[storey], zone));
}

void throng_geo_make_floors(throng_geo *geo) {
    levels all = {0};
    throng_geo_try(geo, list_levels(geo, &all));
    for (uint32_t i = 0; i < all.count; i++) all.shapes[i] = add_storey(geo, all.numbers[i]);
    for (uint32_t i = 0, storey = 0; i < geo->features.count; i++) {
        throng_geo_role role = geo->meanings[i].role;
        if (role < THRONG_GEO_OBSTACLE) continue;
        throng_geo_try(geo, find_storey(geo, &all, i, "level", &storey));
        if (role == THRONG_GEO_LINK) add_link(geo, &all, i, storey);
        else if (role >= THRONG_GEO_EXIT) add_zone(geo, &all, i, storey);
    }
}
