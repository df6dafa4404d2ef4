// GeoJSON, as RFC 7946 has it, with the `crs` member that GDAL and QGIS still write.
#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/error.h"
#include "base/try.h"
#include "base/words.h"
#include "formats/features.h"
#include "formats/number.h"
#include "formats/shape.h"

typedef struct reader {
    const char *path;
    throng_features *out;
    throng_error *err;
    throng_feature feature; // The one being read.
} reader;

static throng_status refuse(const reader *r, const char *fault) {
    return throng_fail_at(r->err, THRONG_BAD_INPUT, r->path, 0, "feature %lld %s",
                          (long long)r->feature.id, fault);
}

static const char *text_of(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

// ---- Tags ----

// NULL if there is no memory.
static const char *keep_value(reader *r, const json_t *value) {
    if (json_is_string(value))
        return throng_arena_text(&r->out->arena, json_string_value(value),
                                 json_string_length(value));
    if (!json_is_number(value)) return json_is_true(value) ? "yes" : "";
    char text[THRONG_NUMBER_ROOM], *end = throng_put_fixed(text, json_number_value(value));
    while (end[-1] == '0') end--;
    return throng_arena_text(&r->out->arena, text, (size_t)(end - text) - (end[-1] == '.'));
}

static throng_status keep_tags(reader *r, json_t *object, throng_tag *tags, uint32_t *count) {
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value) {
        if (json_is_null(value)) continue; // Tables give every feature every column.
        throng_tag tag = {throng_arena_text(&r->out->arena, key, strlen(key)),
                          keep_value(r, value)};
        if (!tag.key || !tag.value) return throng_fail_memory(r->err);
        tags[(*count)++] = tag;
    }
    return THRONG_OK;
}

// Some exporters of OpenStreetMap put the tags in a property of their own.
static throng_status read_tags(reader *r, json_t *properties) {
    json_t *inner = json_object_get(properties, "tags");
    throng_tag *tags = throng_arena_take(
        &r->out->arena, json_object_size(properties) + json_object_size(inner) + 1, sizeof *tags);
    if (!tags) return throng_fail_memory(r->err);
    uint32_t count = 0;
    RETURN_IF_FAILED(keep_tags(r, inner, tags, &count));
    RETURN_IF_FAILED(keep_tags(r, properties, tags, &count));
    r->feature.tags = (throng_tags){tags, count};
    static const char *const signs[] = {"@id", "osm_id", "osm_way_id", "osmid"};
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++)
        r->out->from_osm |= json_object_get(properties, signs[i]) != NULL;
    return THRONG_OK;
}

// ---- Geometry ----

static throng_status read_position(const reader *r, const json_t *position, throng_point *out) {
    const json_t *x = json_array_get(position, 0), *y = json_array_get(position, 1);
    if (!json_is_number(x) || !json_is_number(y))
        return refuse(r, "has coordinates that do not fit its type; expected pairs of numbers, in "
                         "a list for a line and in a list of rings for a polygon");
    *out = (throng_point){json_number_value(x), json_number_value(y)};
    if (fmax(fabs(out->x), fabs(out->y)) <= THRONG_MAX_COORDINATE) return THRONG_OK;
    return refuse(r, "has a coordinate beyond 1e9; expected degrees or metres");
}

static throng_status read_part(reader *r, const json_t *list, bool is_hole) {
    bool is_point = r->feature.kind == THRONG_POINT_FEATURE;
    uint32_t count = is_point ? 1 : (uint32_t)json_array_size(list);
    if (!json_is_array(list)) return read_position(r, NULL, &(throng_point){0, 0});
    if (!json_array_size(list)) return THRONG_OK;
    throng_point *points;
    RETURN_IF_FAILED(throng_features_add_part(r->out, count, is_hole, &points, r->err));
    for (uint32_t i = 0; i < count; i++)
        RETURN_IF_FAILED(read_position(r, is_point ? list : json_array_get(list, i), &points[i]));
    if (r->feature.kind == THRONG_AREA_FEATURE && count > 1 && points[0].x == points[count - 1].x &&
        points[0].y == points[count - 1].y)
        r->out->parts[r->out->part_count - 1].count--;
    return THRONG_OK;
}

static throng_status read_single(reader *r, const json_t *coordinates) {
    if (r->feature.kind != THRONG_AREA_FEATURE || !json_is_array(coordinates))
        return read_part(r, coordinates, false);
    for (size_t i = 0; i < json_array_size(coordinates); i++)
        RETURN_IF_FAILED(read_part(r, json_array_get(coordinates, i), i > 0));
    return THRONG_OK;
}

static throng_status read_geometry(reader *r, const json_t *geometry, int depth) {
    enum { DEEPEST = 16 };
    static const char *const types[] = {"Point",           "LineString",   "Polygon", "MultiPoint",
                                        "MultiLineString", "MultiPolygon", NULL};
    if (!geometry || json_is_null(geometry)) return THRONG_OK;
    if (strcmp(text_of(geometry, "type"), "GeometryCollection") == 0 && depth < DEEPEST) {
        const json_t *members = json_object_get(geometry, "geometries");
        for (size_t i = 0; i < json_array_size(members); i++)
            RETURN_IF_FAILED(read_geometry(r, json_array_get(members, i), depth + 1));
        return THRONG_OK;
    }
    int type = throng_word_index(types, text_of(geometry, "type"));
    if (type < 0)
        return refuse(r, "has a geometry of no known type; expected Point, LineString, Polygon, "
                         "one of their Multi forms, or GeometryCollection");
    r->feature.kind = (throng_feature_kind)(type % 3);
    RETURN_IF_FAILED(throng_features_add(r->out, r->feature, r->err));
    const json_t *coordinates = json_object_get(geometry, "coordinates");
    if (type < 3 || !json_is_array(coordinates)) return read_single(r, coordinates);
    for (size_t i = 0; i < json_array_size(coordinates); i++)
        RETURN_IF_FAILED(read_single(r, json_array_get(coordinates, i)));
    return THRONG_OK;
}

static throng_status read_feature(reader *r, json_t *feature) {
    r->feature = (throng_feature){.noun = "feature", .id = r->feature.id + 1};
    if (!json_object_get(feature, "geometry") && strcmp(text_of(feature, "type"), "Feature") != 0)
        return read_geometry(r, feature, 0);
    const char *id = text_of(feature, "id");
    r->out->from_osm |= strncmp(id, "way/", 4) == 0 || strncmp(id, "relation/", 9) == 0;
    RETURN_IF_FAILED(read_tags(r, json_object_get(feature, "properties")));
    return read_geometry(r, json_object_get(feature, "geometry"), 0);
}

// ---- The whole ----

// The name ends in its code, as in "EPSG:3067" and "urn:ogc:def:crs:OGC:1.3:CRS84".
static throng_status read_system(reader *r, const json_t *root) {
    const char *name = text_of(json_object_get(json_object_get(root, "crs"), "properties"), "name");
    if (!*name) return THRONG_OK;
    throng_excerpt shown = throng_excerpt_of(name, strlen(name));
    r->out->system = throng_arena_text(&r->out->arena, shown.text, strlen(shown.text));
    if (!r->out->system) return throng_fail_memory(r->err);
    const char *code = name + strlen(name);
    while (code > name && code[-1] != ':' && code[-1] != '/') code--;
    throng_tags tags = {&(throng_tag){"code", code}, 1};
    if (throng_tag_is(tags, "code",
                      "CRS84 CRS83 4326 4979 4258 4269 4283 4167 4490 4612 4674 7844"))
        r->out->coordinates = THRONG_DEGREES;
    else if (throng_tag_is(tags, "code", "3857 3785 900913 102100"))
        r->out->coordinates = THRONG_WEB_MERCATOR;
    else r->out->coordinates = THRONG_PROJECTED;
    return THRONG_OK;
}

static throng_status read_root(reader *r, json_t *root) {
    const char *type = text_of(root, "type");
    json_t *features = json_is_array(root) ? root : json_object_get(root, "features");
    if (strcmp(type, "Topology") == 0 || json_object_get(root, "elements") ||
        json_object_get(root, "spatialReference") || (!*type && !json_is_array(features)))
        return throng_fail_at(r->err, THRONG_BAD_INPUT, r->path, 0,
                              "this JSON is not GeoJSON; expected a FeatureCollection, so convert "
                              "TopoJSON or Esri JSON with ogr2ogr, and ask Overpass for XML");
    RETURN_IF_FAILED(read_system(r, root));
    static const char *const credits[] = {"attribution", "copyright", "generator"};
    for (size_t i = 0; i < sizeof credits / sizeof *credits; i++) {
        const char *credit = text_of(root, credits[i]);
        r->out->from_osm |= strstr(credit, "OpenStreetMap") || strstr(credit, "openstreetmap");
    }
    if (!features && strcmp(type, "FeatureCollection") != 0) return read_feature(r, root);
    for (size_t i = 0; i < json_array_size(features); i++)
        RETURN_IF_FAILED(read_feature(r, json_array_get(features, i)));
    return THRONG_OK;
}

throng_status throng_geojson_read(const char *text, const char *path, throng_features *out,
                                  throng_error *err) {
    *out = (throng_features){0};
    json_error_t fault;
    json_t *root = json_loads(text, JSON_DECODE_INT_AS_REAL, &fault);
    if (!root)
        return throng_fail_at(err, THRONG_BAD_INPUT, path,
                              fault.line > 0 ? (uint32_t)fault.line : 0,
                              "the JSON is broken (%s); expected GeoJSON",
                              throng_excerpt_of(fault.text, strlen(fault.text)).text);
    reader r = {.path = path, .out = out, .err = err};
    throng_status status = read_root(&r, root);
    json_decref(root);
    return status;
}
