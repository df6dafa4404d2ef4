// OpenStreetMap's nodes, ways and relations, which either of its formats fills in.
#ifndef THRONG_FORMATS_OSM_H
#define THRONG_FORMATS_OSM_H

#include "formats/features.h"

#define THRONG_MAX_OSM_ITEMS 20000000 // Of each: nodes, tags, and members.

typedef struct throng_osm_node {
    int64_t id;
    int32_t longitude, latitude; // In 1e-7 degrees, as OpenStreetMap holds them.
} throng_osm_node;

typedef struct throng_osm_member {
    int64_t id;
    bool is_inner;
} throng_osm_member;

// A way, whose members are nodes, or a multipolygon, whose members are ways.
typedef struct throng_osm_list {
    int64_t id;
    uint32_t first, count;
    throng_tags tags;
} throng_osm_list;

typedef enum throng_osm_kind {
    THRONG_OSM_NODE,
    THRONG_OSM_WAY,
    THRONG_OSM_RELATION,
} throng_osm_kind;

// Starts zeroed, but for the first three.
typedef struct throng_osm {
    const char *path;
    throng_features *out;
    throng_error *err;
    throng_osm_node *nodes;
    throng_osm_list *ways, *relations;
    throng_osm_member *members;
    throng_tag *tags; // Those of the element being read.
    uint32_t node_count, way_count, relation_count, member_count, tag_count;
    uint32_t first_member;         // Of that element.
    uint32_t all_tags, all_points; // So far, which bounds the memory.
} throng_osm;

// An element's tags and members come first, and then one of the three calls that end it.
throng_status throng_osm_add_tag(throng_osm *osm, const char *key, size_t key_length,
                                 const char *value, size_t value_length);
throng_status throng_osm_add_member(throng_osm *osm, int64_t id, bool is_inner);
throng_status throng_osm_end_node(throng_osm *osm, int64_t id, throng_point degrees);
throng_status throng_osm_end_list(throng_osm *osm, throng_osm_kind kind, int64_t id);
void throng_osm_drop_element(throng_osm *osm);

// Makes features of the ways and relations if `status` is good, and frees the rest either way.
throng_status throng_osm_finish(throng_osm *osm, throng_status status);

#endif
