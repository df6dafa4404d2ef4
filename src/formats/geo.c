// A plan from a map: GeoJSON, or an extract of OpenStreetMap.
#include "formats/geo.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/try.h"

void throng_plan_setting_clear(throng_plan_setting *setting) {
    throng_district *district = setting->district;
    if (district) {
        throng_regions_clear(&district->regions);
        throng_release(NULL, district->buildings);
        throng_release(NULL, district->props);
        throng_release(NULL, district);
    }
    throng_fixture_destroy(setting->mesh);
    *setting = (throng_plan_setting){0};
}

// ---- What features cover ----

static bool is_in_frame(const throng_geo *geo, const throng_point *points, uint32_t count,
                        double margin) {
    throng_box box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (const throng_point *p = points; p < points + count; p++)
        box = (throng_box){fmin(box.x0, p->x - margin), fmin(box.y0, p->y - margin),
                           fmax(box.x1, p->x + margin), fmax(box.y1, p->y + margin)};
    return throng_boxes_meet(box, geo->frame);
}

// Apart, so that a stray hole takes nothing from another feature, and a tangle spoils only itself.
static void add_polygons(throng_geo *geo, const throng_feature *feature, throng_shape *rings,
                         throng_shape *shape) {
    if (!rings->ring_count) return;
    throng_note note = {THRONG_NOTE_WARNING, .has_place = true, .at = rings->points[0]};
    throng_error fault;
    throng_regions own = {.err = &fault};
    throng_region_add(geo->regions, shape, throng_region_of(&own, rings));
    if (own.status == THRONG_NO_MEMORY) throng_geo_try(geo, throng_fail_memory(geo->err));
    else if (own.status != THRONG_OK)
        throng_geo_try(
            geo, throng_floor_plan_note(geo->plan, note, geo->err,
                                        "left out %s %lld, as %.200s; mend it in the map",
                                        feature->noun, (long long)feature->id, fault.message));
    throng_regions_clear(&own);
}

void throng_geo_cover(throng_geo *geo, uint32_t index, throng_shape *shape) {
    const throng_feature *feature = &geo->features.items[index];
    double width = geo->meanings[index].width;
    throng_shape rings = {0};
    for (uint32_t i = 0; i < feature->part_count; i++) {
        const throng_feature_part *part = &geo->features.parts[feature->first_part + i];
        const throng_point *points = part->points;
        if (!is_in_frame(geo, points, part->count, width)) continue;
        throng_ring ring = {points, part->count, part->is_hole ? THRONG_HOLE : THRONG_OUTLINE};
        if (feature->kind == THRONG_POINT_FEATURE)
            throng_region_add_disc(geo->regions, shape, points[0], width / 2);
        if (feature->kind == THRONG_AREA_FEATURE && part->count >= 3)
            throng_geo_try(geo, throng_shape_add_rings(&rings, &ring, 1, geo->err));
        for (uint32_t k = 1; feature->kind == THRONG_LINE_FEATURE && k < part->count; k++)
            if (is_in_frame(geo, points + k - 1, 2, width))
                throng_region_add_strip(geo->regions, shape, points[k - 1], points[k], width);
    }
    add_polygons(geo, feature, &rings, shape);
    throng_shape_clear(&rings);
}

const throng_area *throng_geo_add_zone(throng_geo *geo, uint32_t index, uint32_t storey) {
    throng_tags tags = geo->features.items[index].tags;
    throng_shape shape = {0};
    throng_geo_cover(geo, index, &shape);
    const throng_area *area = throng_region_of(geo->regions, &shape);
    throng_zone *zone = NULL;
    throng_zone_kind kind = (throng_zone_kind)(geo->meanings[index].role - THRONG_GEO_EXIT);
    if (area)
        throng_geo_try(geo,
                       throng_floor_plan_add_zone(geo->plan, kind, throng_tag_value(tags, "name"),
                                                  storey, &zone, geo->err));
    if (!zone) return NULL;
    zone->people = (uint32_t)fmax(throng_geo_number(tags, "count", 1e7, 0), 0);
    throng_region_add(geo->regions, &zone->shape, area);
    return area;
}

// ---- The whole ----

static bool is_a_town(const throng_geo *geo) {
    uint32_t outdoors = 0;
    for (int role = THRONG_GEO_SQUARE; role <= THRONG_GEO_PARK; role++)
        outdoors += geo->census[role];
    return outdoors > 0 || geo->options->map.walk == THRONG_WALK_OPEN;
}

static throng_status interpret(throng_geo *geo) {
    const throng_features *features = &geo->features;
    geo->meanings = throng_allocate(NULL, features->count, sizeof *geo->meanings);
    if (!geo->meanings) return throng_fail_memory(geo->err);
    for (uint32_t i = 0; i < features->count; i++) {
        geo->meanings[i] = throng_geo_meaning_of(&features->items[i], &geo->options->map);
        geo->census[geo->meanings[i].role]++;
    }
    // In a plan, a polygon is floor unless it says otherwise. In a town, only if it says nothing.
    bool is_town = is_a_town(geo);
    for (uint32_t i = 0; i < features->count; i++) {
        const throng_feature *feature = &features->items[i];
        if (geo->meanings[i].role != THRONG_GEO_OTHER || feature->kind != THRONG_AREA_FEATURE ||
            (is_town && feature->tags.count))
            continue;
        geo->meanings[i].role = THRONG_GEO_FLOOR;
        geo->census[THRONG_GEO_OTHER]--;
        geo->census[THRONG_GEO_FLOOR]++;
    }
    return THRONG_OK;
}

static throng_status make_plan(throng_geo *geo) {
    throng_plan_setting *setting = &geo->plan->setting;
    setting->district = geo->district = throng_allocate(NULL, 1, sizeof *geo->district);
    if (!geo->district) return throng_fail_memory(geo->err);
    geo->regions = &geo->district->regions;
    geo->regions->err = geo->err;
    if (geo->features.from_osm)
        setting->credit = "(c) OpenStreetMap contributors, under the Open Database Licence "
                          "(openstreetmap.org/copyright)";
    RETURN_IF_FAILED(interpret(geo));
    RETURN_IF_FAILED(throng_geo_frame(geo));
    if (is_a_town(geo)) throng_geo_make_town(geo);
    else throng_geo_make_floors(geo);
    if (geo->features.incomplete)
        throng_geo_note(geo, THRONG_NOTE_WARNING,
                        "ways and relations that lack members (%u) lose their broken parts; "
                        "extract with complete ways and relations",
                        geo->features.incomplete);
    if (geo->census[THRONG_GEO_ELSEWHERE])
        throng_geo_note(geo, THRONG_NOTE_IGNORED, "features underground, indoors or upstairs: %u",
                        geo->census[THRONG_GEO_ELSEWHERE]);
    if (geo->census[THRONG_GEO_OTHER])
        throng_geo_note(geo, THRONG_NOTE_IGNORED, "features that do not bear on walking: %u",
                        geo->census[THRONG_GEO_OTHER]);
    throng_status status = geo->regions->status;
    // Only a shape that has grown too large fails without naming the file.
    if (status == THRONG_BAD_INPUT && geo->err && !strstr(geo->err->message, geo->plan->file))
        return throng_geo_refuse(geo, "%s, so choose a part with place.map.bounds",
                                 geo->err->message);
    return status;
}

typedef throng_status text_reader(const char *text, const char *path, throng_features *out,
                                  throng_error *err);

// With no reader it is PBF.
static throng_status read_map(text_reader *read, const throng_plan_source *source,
                              throng_floor_plan *plan, throng_error *err) {
    throng_plan_options options = source->options;
    throng_map_options *map = &options.map;
    if (map->path_width == 0) map->path_width = 2.5;
    if (map->building_height == 0) map->building_height = 15;
    if (map->level_height == 0) map->level_height = 3.2;
    throng_geo geo = {.options = &options, .plan = plan, .err = err};
    throng_status status = read ? read(source->text, plan->file, &geo.features, err)
                                : throng_osm_pbf_load(plan->file, &geo.features, err);
    if (status == THRONG_OK) status = make_plan(&geo);
    throng_release(NULL, geo.meanings);
    throng_features_clear(&geo.features);
    return status;
}

throng_status throng_geojson_read_plan(const throng_plan_source *source, throng_floor_plan *plan,
                                       throng_error *err) {
    return read_map(throng_geojson_read, source, plan, err);
}

throng_status throng_osm_read_plan(const throng_plan_source *source, throng_floor_plan *plan,
                                   throng_error *err) {
    return read_map(source->text ? throng_osm_xml_read : NULL, source, plan, err);
}

// A scene in JSON has no such keys.
bool throng_geojson_recognise(const char *text) {
    return text[strspn(text, " \t\n")] == '{' && strstr(text, "\"type\"") &&
           (strstr(text, "\"coordinates\"") || strstr(text, "\"FeatureCollection\""));
}

bool throng_osm_recognise(const char *text) {
    return text[strspn(text, " \t\n")] == '<' && strstr(text, "<osm");
}
