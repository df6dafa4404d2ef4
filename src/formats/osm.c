#include "formats/osm.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/try.h"

#define UNITS 1e7 // In a degree.

// ---- Collecting ----

static throng_status check_room(const throng_osm *osm, uint32_t count, bool reserved) {
    if (count < THRONG_MAX_OSM_ITEMS) return reserved ? THRONG_OK : throng_fail_memory(osm->err);
    return throng_fail_at(osm->err, THRONG_BAD_INPUT, osm->path, 0,
                          "the extract is too large; expected at most %d million nodes, so cut a "
                          "district from it with `osmium extract`",
                          THRONG_MAX_OSM_ITEMS / 1000000);
}

throng_status throng_osm_add_tag(throng_osm *osm, const char *key, size_t key_length,
                                 const char *value, size_t value_length) {
    enum { MOST_TAGS = 1000, LONGEST = 100 };
    // Nothing that is long bears on the ground, and a packed file can repeat it at no cost.
    if (osm->tag_count == MOST_TAGS || key_length > LONGEST || value_length > LONGEST)
        return THRONG_OK;
    throng_tag tag = {throng_arena_text(&osm->out->arena, key, key_length),
                      throng_arena_text(&osm->out->arena, value, value_length)};
    RETURN_IF_FAILED(
        check_room(osm, osm->all_tags++,
                   tag.key && tag.value && throng_reserve(NULL, osm->tags, osm->tag_count + 1)));
    osm->tags[osm->tag_count++] = tag;
    return THRONG_OK;
}

throng_status throng_osm_add_member(throng_osm *osm, int64_t id, bool is_inner) {
    RETURN_IF_FAILED(check_room(osm, osm->member_count,
                                throng_reserve(NULL, osm->members, osm->member_count + 1)));
    osm->members[osm->member_count++] = (throng_osm_member){id, is_inner};
    return THRONG_OK;
}

void throng_osm_drop_element(throng_osm *osm) {
    osm->tag_count = 0;
    osm->member_count = osm->first_member;
}

static throng_status take_tags(throng_osm *osm, throng_tags *out) {
    *out = (throng_tags){NULL, osm->tag_count};
    if (!osm->tag_count) return THRONG_OK;
    throng_tag *tags = throng_arena_take(&osm->out->arena, osm->tag_count, sizeof *tags);
    if (!tags) return throng_fail_memory(osm->err);
    out->items = memcpy(tags, osm->tags, osm->tag_count * sizeof *tags);
    osm->tag_count = 0;
    return THRONG_OK;
}

static throng_point degrees_of(const throng_osm_node *node) {
    return (throng_point){node->longitude / UNITS, node->latitude / UNITS};
}

throng_status throng_osm_end_node(throng_osm *osm, int64_t id, throng_point degrees) {
    if (!(fabs(degrees.x) <= 180 && fabs(degrees.y) <= 180))
        return throng_fail_at(osm->err, THRONG_BAD_INPUT, osm->path, 0,
                              "node %lld is at (%g, %g); expected degrees", (long long)id,
                              degrees.x, degrees.y);
    RETURN_IF_FAILED(
        check_room(osm, osm->node_count, throng_reserve(NULL, osm->nodes, osm->node_count + 1)));
    throng_osm_node *node = &osm->nodes[osm->node_count++];
    osm->out->from_osm |= id > 0; // Editors give negative ids to what they have not uploaded.
    *node =
        (throng_osm_node){id, (int32_t)round(degrees.x * UNITS), (int32_t)round(degrees.y * UNITS)};
    osm->member_count = osm->first_member;
    if (!osm->tag_count) return THRONG_OK;
    throng_feature feature = {.kind = THRONG_POINT_FEATURE, .noun = "node", .id = id};
    throng_point *point;
    RETURN_IF_FAILED(take_tags(osm, &feature.tags));
    RETURN_IF_FAILED(throng_features_add(osm->out, feature, osm->err));
    RETURN_IF_FAILED(throng_features_add_part(osm->out, 1, false, &point, osm->err));
    *point = degrees_of(node);
    return THRONG_OK;
}

throng_status throng_osm_end_list(throng_osm *osm, throng_osm_kind kind, int64_t id) {
    throng_osm_list list = {id, osm->first_member, osm->member_count - osm->first_member,
                            (throng_tags){osm->tags, osm->tag_count}};
    bool is_way = kind == THRONG_OSM_WAY;
    if (list.count < (is_way ? 2 : 1) ||
        (!is_way && !throng_tag_is(list.tags, "type", "multipolygon"))) {
        throng_osm_drop_element(osm);
        return THRONG_OK;
    }
    throng_osm_list **lists = is_way ? &osm->ways : &osm->relations;
    uint32_t *count = is_way ? &osm->way_count : &osm->relation_count;
    RETURN_IF_FAILED(take_tags(osm, &list.tags));
    RETURN_IF_FAILED(check_room(osm, *count, throng_reserve(NULL, *lists, *count + 1)));
    (*lists)[(*count)++] = list;
    osm->first_member = osm->member_count;
    return THRONG_OK;
}

// ---- Ways ----

// Nodes and lists both start with their id.
static int by_id(const void *a, const void *b) {
    int64_t first = *(const int64_t *)a, second = *(const int64_t *)b;
    return (first > second) - (first < second);
}

static const void *find(int64_t id, const void *items, uint32_t count, size_t size) {
    return count ? bsearch(&id, items, count, size, by_id) : NULL;
}

static const throng_osm_node *node_of(const throng_osm *osm, throng_osm_member member) {
    return find(member.id, osm->nodes, osm->node_count, sizeof *osm->nodes);
}

// How many of them in a row are in the file.
static uint32_t count_known(const throng_osm *osm, const throng_osm_member *nodes, uint32_t count) {
    uint32_t known = 0;
    while (known < count && node_of(osm, nodes[known])) known++;
    return known;
}

static throng_status add_part(throng_osm *osm, const throng_osm_member *nodes, uint32_t count,
                              bool is_hole) {
    throng_point *points;
    RETURN_IF_FAILED(check_room(osm, osm->all_points += count, true));
    RETURN_IF_FAILED(throng_features_add_part(osm->out, count, is_hole, &points, osm->err));
    for (uint32_t i = 0; i < count; i++) points[i] = degrees_of(node_of(osm, nodes[i]));
    return THRONG_OK;
}

// A closed road or fence is still a line.
static bool is_area(throng_tags tags) {
    if (*throng_tag_value(tags, "area")) return throng_tag_is_set(tags, "area");
    if (throng_tag_is_set(tags, "building") || throng_tag_is(tags, "place", "square")) return true;
    if (throng_tag_is_set(tags, "highway")) return throng_tag_is(tags, "highway", "platform");
    return !throng_tag_is_set(tags, "barrier") || throng_tag_is_set(tags, "landuse") ||
           throng_tag_is_set(tags, "leisure") || throng_tag_is_set(tags, "amenity");
}

// An extract may cut a way short. Lines keep the stretches that are there.
static throng_status add_way(throng_osm *osm, const throng_osm_list *way) {
    const throng_osm_member *nodes = osm->members + way->first;
    bool closed = way->count > 3 && nodes[0].id == nodes[way->count - 1].id && is_area(way->tags);
    bool whole = count_known(osm, nodes, way->count) == way->count;
    osm->out->incomplete += !whole;
    if (closed && !whole) return THRONG_OK;
    throng_feature feature = {
        closed ? THRONG_AREA_FEATURE : THRONG_LINE_FEATURE, "way", way->id, way->tags, 0, 0};
    RETURN_IF_FAILED(throng_features_add(osm->out, feature, osm->err));
    for (uint32_t at = 0, known; at < way->count; at += known + 1) {
        known = count_known(osm, nodes + at, way->count - at);
        if (known > 1) RETURN_IF_FAILED(add_part(osm, nodes + at, known - closed, false));
    }
    return THRONG_OK;
}

// ---- Multipolygons: ways in any order and direction, joined end to end ----

typedef struct joiner {
    const throng_osm_list **ways; // NULL once used.
    throng_osm_member *ring;
    uint32_t way_count, length;
} joiner;

static throng_status extend(const throng_osm *osm, joiner *j, uint32_t index, bool backwards) {
    const throng_osm_list *way = j->ways[index];
    RETURN_IF_FAILED(
        check_room(osm, j->length, throng_reserve(NULL, j->ring, j->length + way->count)));
    for (uint32_t i = j->length > 0; i < way->count; i++)
        j->ring[j->length++] = osm->members[way->first + (backwards ? way->count - 1 - i : i)];
    j->ways[index] = NULL;
    return THRONG_OK;
}

static throng_status join_ring(const throng_osm *osm, joiner *j, uint32_t first, bool *closed) {
    j->length = 0;
    RETURN_IF_FAILED(extend(osm, j, first, false));
    for (uint32_t i = first, misses = 0; misses < j->way_count; i = (i + 1) % j->way_count) {
        int64_t end = j->ring[j->length - 1].id;
        if (end == j->ring[0].id) break;
        const throng_osm_list *way = j->ways[i];
        bool forwards = way && osm->members[way->first].id == end;
        misses++;
        if (!forwards && !(way && osm->members[way->first + way->count - 1].id == end)) continue;
        RETURN_IF_FAILED(extend(osm, j, i, !forwards));
        misses = 0;
    }
    *closed = j->ring[j->length - 1].id == j->ring[0].id &&
              count_known(osm, j->ring, j->length) == j->length;
    return THRONG_OK;
}

static throng_status add_relation(throng_osm *osm, const throng_osm_list *relation, joiner *j) {
    enum { MOST_WAYS = 5000 }; // Joining takes their square.
    const throng_osm_member *members = osm->members + relation->first;
    j->way_count = relation->count > MOST_WAYS ? 0 : relation->count;
    if (!throng_reserve_items(NULL, (void *)&j->ways, j->way_count + 1, sizeof(throng_osm_list *)))
        return throng_fail_memory(osm->err);
    bool whole = j->way_count > 0;
    for (uint32_t i = 0; i < j->way_count; i++) {
        j->ways[i] = find(members[i].id, osm->ways, osm->way_count, sizeof *osm->ways);
        whole &= j->ways[i] != NULL;
    }
    throng_feature feature = {THRONG_AREA_FEATURE, "relation", relation->id, relation->tags, 0, 0};
    RETURN_IF_FAILED(throng_features_add(osm->out, feature, osm->err));
    for (uint32_t i = 0; i < j->way_count; i++) {
        if (!j->ways[i]) continue;
        bool closed;
        RETURN_IF_FAILED(join_ring(osm, j, i, &closed));
        if (closed) RETURN_IF_FAILED(add_part(osm, j->ring, j->length - 1, members[i].is_inner));
        whole &= closed;
    }
    osm->out->incomplete += !whole;
    return THRONG_OK;
}

throng_status throng_osm_finish(throng_osm *osm, throng_status status) {
    osm->out->coordinates = THRONG_DEGREES;
    if (osm->node_count) qsort(osm->nodes, osm->node_count, sizeof *osm->nodes, by_id);
    if (osm->way_count) qsort(osm->ways, osm->way_count, sizeof *osm->ways, by_id);
    for (uint32_t i = 0; i < osm->way_count && status == THRONG_OK; i++)
        if (osm->ways[i].tags.count) status = add_way(osm, &osm->ways[i]);
    joiner j = {0};
    for (uint32_t i = 0; i < osm->relation_count && status == THRONG_OK; i++)
        status = add_relation(osm, &osm->relations[i], &j);
    void *blocks[] = {(void *)j.ways, j.ring,       osm->nodes, osm->ways,
                      osm->relations, osm->members, osm->tags};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++) throng_release(NULL, blocks[i]);
    return status;
}
