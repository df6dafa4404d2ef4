// What a map holds before anything is made of it: points, lines and areas, each with its tags.
#ifndef THRONG_FORMATS_FEATURES_H
#define THRONG_FORMATS_FEATURES_H

#include <throng/place.h>

#include "formats/arena.h"

typedef struct throng_tag {
    const char *key, *value;
} throng_tag;

typedef struct throng_tags {
    const throng_tag *items;
    uint32_t count;
} throng_tags;

typedef enum throng_feature_kind {
    THRONG_POINT_FEATURE,
    THRONG_LINE_FEATURE,
    THRONG_AREA_FEATURE,
} throng_feature_kind;

// A point, a line, or a ring less its closing point.
typedef struct throng_feature_part {
    throng_point *points;
    uint32_t count;
    bool is_hole;
} throng_feature_part;

typedef struct throng_feature {
    throng_feature_kind kind;
    const char *noun; // With `id`, what messages call it: "way 12" or "feature 3".
    int64_t id;
    throng_tags tags;
    uint32_t first_part, part_count;
} throng_feature;

typedef enum throng_coordinates {
    THRONG_UNSTATED_COORDINATES,
    THRONG_DEGREES, // x is longitude.
    THRONG_WEB_MERCATOR,
    THRONG_PROJECTED,
} throng_coordinates;

// Starts zeroed.
typedef struct throng_features {
    throng_arena arena;
    throng_feature *items;
    throng_feature_part *parts;
    uint32_t count, part_count;
    throng_coordinates coordinates;
    const char *system; // The name that the file gives its coordinates, or NULL.
    throng_box bounds;  // Of the extract. Empty if the file does not say.
    bool from_osm;
    uint32_t incomplete; // Ways and relations whose members are not all in the file.
} throng_features;

// Parts go to the feature that was added last.
throng_status throng_features_add(throng_features *features, throng_feature feature,
                                  throng_error *err);
throng_status throng_features_add_part(throng_features *features, uint32_t count, bool is_hole,
                                       throng_point **points, throng_error *err);
void throng_features_clear(throng_features *features);

// Keys ignore case. "" if there is none.
const char *throng_tag_value(throng_tags tags, const char *key);
// Whether its value is among `words`, which have a space between them. Ignores case.
bool throng_tag_is(throng_tags tags, const char *key, const char *words);
// Whether it is there, and is not "no".
bool throng_tag_is_set(throng_tags tags, const char *key);

// The caller clears `out`, even on failure.
throng_status throng_geojson_read(const char *text, const char *path, throng_features *out,
                                  throng_error *err);
throng_status throng_osm_xml_read(const char *text, const char *path, throng_features *out,
                                  throng_error *err);
throng_status throng_osm_pbf_load(const char *path, throng_features *out, throng_error *err);

#endif
