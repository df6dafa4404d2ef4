// The key `links`.
#include <math.h>
#include <string.h>

#include "base/try.h"
#include "scene/read.h"

// Estimates of the usual thing. A trip takes `seconds`, and `seconds_a_metre` of rise more.
static const struct usual_link {
    double width, seconds, seconds_a_metre;
    uint32_t capacity;
    bool is_flight, climbs;
} usual[] = {
    [THRONG_STAIR] = {1.2, 0, 0, 1, true, true},
    [THRONG_RAMP] = {1.5, 0, 0, 1, true, false},
    [THRONG_ESCALATOR] = {1.0, 0, 0, 1, true, false},
    [THRONG_LIFT] = {1.1, 4, 1, 8, false, true},
    [THRONG_TURNSTILE] = {0.6, 2.4, 0, 1, false, false},
    [THRONG_LADDER] = {0.6, 1, 3, 1, false, true},
};

static const char *kind_of(const throng_link_def *link) {
    return throng_key_word_at(KEY_KIND, (int)link->kind);
}

// NULL if the plan has none of that name.
static const throng_link_def *drawn_link(const throng_floor_plan *plan, const char *name) {
    for (uint32_t i = 0; i < plan->link_count; i++)
        if (strcmp(plan->links[i].name, name) == 0) return &plan->links[i].def;
    return NULL;
}

static throng_status read_end(throng_scene_reader *r, const throng_entry *entry, throng_key key,
                              throng_point *point, uint32_t *storey) {
    const throng_node *node = throng_key_value(entry->value, key);
    if (node) return throng_read_point(r, node, key, point, storey);
    if (drawn_link(&r->scene->plan, entry->key->text)) return THRONG_OK;
    return throng_fail_on(r->err, entry->key,
                          "the link '%.60s' has no '%s'; expected a point [x, y, z] for each end",
                          entry->key->text, throng_key_name(key));
}

static throng_status refuse_key(const throng_node *map, throng_key key, const throng_link_def *link,
                                const char *expected, throng_error *err) {
    const throng_node *node = throng_key_value(map, key);
    if (!node) return THRONG_OK;
    return throng_fail_on(err, node, "a link of kind %s has no '%s'; expected %s", kind_of(link),
                          throng_key_name(key), expected);
}

static throng_status read_flight(const throng_node *map, throng_link_def *link, throng_error *err) {
    for (throng_key key = KEY_SECONDS; key <= KEY_CAPACITY; key++)
        RETURN_IF_FAILED(refuse_key(map, key, link, "width, speed, up_speed or down_speed", err));
    RETURN_IF_FAILED(throng_key_number(map, KEY_LINK_SPEED, &link->up_speed, err));
    link->down_speed = link->up_speed;
    RETURN_IF_FAILED(throng_key_number(map, KEY_UP_SPEED, &link->up_speed, err));
    return throng_key_number(map, KEY_DOWN_SPEED, &link->down_speed, err);
}

static throng_status read_service(const throng_node *map, double rise, throng_link_def *link,
                                  throng_error *err) {
    for (throng_key key = KEY_LINK_SPEED; key <= KEY_DOWN_SPEED; key++)
        RETURN_IF_FAILED(refuse_key(map, key, link, "seconds, for one trip", err));
    const struct usual_link *kind = &usual[link->kind];
    uint64_t capacity = kind->capacity;
    link->seconds = fmin(kind->seconds + kind->seconds_a_metre * rise, 3600);
    RETURN_IF_FAILED(throng_key_whole(map, KEY_CAPACITY, &capacity, err));
    link->capacity = (uint32_t)capacity;
    return throng_key_number(map, KEY_SECONDS, &link->seconds, err);
}

static throng_status read_one_way(const throng_node *map, throng_link_def *link,
                                  throng_error *err) {
    bool one_way = link->kind == THRONG_ESCALATOR;
    RETURN_IF_FAILED(throng_key_flag(map, KEY_ONE_WAY, &one_way, err));
    link->one_way = one_way;
    if (one_way || link->kind != THRONG_ESCALATOR) return THRONG_OK;
    return throng_fail_on(err, throng_key_value(map, KEY_ONE_WAY),
                          "an escalator runs one way; expected a second one for the way back");
}

static throng_status read_link(throng_scene_reader *r, const throng_entry *entry,
                               throng_link_def *link) {
    const throng_node *map = entry->value;
    const throng_link_def *drawn = drawn_link(&r->scene->plan, entry->key->text);
    int kind = drawn ? (int)drawn->kind : THRONG_STAIR;
    RETURN_IF_FAILED(throng_key_check(map, KEY_LINKS, r->err));
    RETURN_IF_FAILED(throng_key_word(map, KEY_KIND, &kind, r->err));
    throng_link_def_init(link);
    link->kind = (throng_link_kind)kind;
    link->width = usual[kind].width;
    if (drawn) {
        link->from = drawn->from;
        link->to = drawn->to;
        link->from_storey = drawn->from_storey;
        link->to_storey = drawn->to_storey;
        link->width = drawn->width;
    }
    RETURN_IF_FAILED(read_end(r, entry, KEY_LINK_FROM, &link->from, &link->from_storey));
    RETURN_IF_FAILED(read_end(r, entry, KEY_LINK_TO, &link->to, &link->to_storey));
    RETURN_IF_FAILED(throng_key_number(map, KEY_WIDTH, &link->width, r->err));
    RETURN_IF_FAILED(read_one_way(map, link, r->err));
    if (link->from_storey == link->to_storey && link->from.x == link->to.x &&
        link->from.y == link->to.y)
        return throng_fail_on(r->err, entry->key,
                              "the %s '%.60s' has both ends at one point of '%.60s'; expected two "
                              "points, or [x, y, z] with the z of another storey",
                              kind_of(link), entry->key->text,
                              r->scene->storey_names[link->to_storey]);
    if (usual[kind].climbs && link->from_storey == link->to_storey)
        RETURN_IF_FAILED(throng_scene_warn(
            r->scene, entry->key->origin, r->err,
            "the %s '%.60s' starts and ends on '%.60s'; to join two storeys, give each end its z",
            kind_of(link), entry->key->text, r->scene->storey_names[link->to_storey]));
    double rise = fabs(r->heights[link->to_storey] - r->heights[link->from_storey]);
    return usual[kind].is_flight ? read_flight(map, link, r->err)
                                 : read_service(map, rise, link, r->err);
}

throng_status throng_read_links(throng_scene_reader *r, const throng_node *root,
                                throng_link_def **links) {
    throng_scene *scene = r->scene;
    const throng_node *map = throng_key_value(root, KEY_LINKS);
    RETURN_IF_FAILED(throng_read_names(r, map, KEY_LINKS, THRONG_MAX_LINKS, &scene->link_names,
                                       &scene->link_count));
    *links = throng_arena_take(&r->scratch, scene->link_count, sizeof **links);
    if (!*links) return throng_fail_memory(r->err);
    for (uint32_t i = 0; i < scene->link_count; i++)
        RETURN_IF_FAILED(read_link(r, &map->entries[i], &(*links)[i]));
    return throng_add_plan_links(r, links);
}
