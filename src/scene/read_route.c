// A crowd's `route`.
#include <string.h>

#include "formats/try.h"
#include "scene/read.h"

static const throng_node *key_of(const throng_node *stop, throng_key key) {
    return stop->kind == THRONG_NODE_MAP ? throng_key_value(stop, key) : NULL;
}

static bool is_wander(const throng_node *node) {
    return key_of(node, KEY_WANDER) ||
           (node->kind == THRONG_NODE_TEXT && strcmp(node->text, "wander") == 0);
}

static uint32_t count_alternatives(const throng_node *stop) {
    const throng_node *any = key_of(stop, KEY_ANY);
    uint32_t count = 1;
    if (any) throng_items_of(&any, &count);
    return count;
}

// The keys that a stop may have beside the one that says where it is.
static throng_status read_extras(throng_scene_reader *r, const throng_node *node,
                                 throng_stop *stop) {
    if (node->kind != THRONG_NODE_MAP) return THRONG_OK;
    RETURN_IF_FAILED(throng_key_check(node, KEY_ROUTE, r->err));
    for (throng_key one = KEY_STOP_AREA; one < KEY_WANDER; one++)
        for (throng_key other = one + 1; other <= KEY_WANDER; other++)
            RETURN_IF_FAILED(throng_key_exclude(node, one, other, r->err));
    RETURN_IF_FAILED(throng_read_storey(r, node, &stop->storey));
    return throng_key_number(node, KEY_WAIT, &stop->wait, r->err);
}

// `stop` comes with the defaults for its storey and wait.
static throng_status read_stop(throng_scene_reader *r, const throng_node *node, throng_stop *stop) {
    throng_site site;
    RETURN_IF_FAILED(read_extras(r, node, stop));
    RETURN_IF_FAILED(throng_find_site(r, node, KEY_ROUTE, KEY_ROUTE, &site));
    stop->kind = site.is_point ? THRONG_STOP_POINT : THRONG_STOP_AREA;
    return site.is_point ? throng_site_point(r, site, &stop->point, &stop->storey)
                         : throng_site_area(r, site, &stop->area, &stop->storey);
}

static throng_status read_alternatives(throng_scene_reader *r, const throng_node *node,
                                       throng_stop *stops) {
    const throng_node *any = key_of(node, KEY_ANY);
    throng_stop shared = {0};
    uint32_t count;
    RETURN_IF_FAILED(read_extras(r, node, &shared));
    const throng_node *const *items = throng_items_of(&any, &count);
    if (!count) return throng_key_fail(any, KEY_ANY, r->err);
    for (uint32_t i = 0; i < count; i++) {
        if (is_wander(items[i]) || key_of(items[i], KEY_ANY))
            return throng_fail_on(r->err, items[i],
                                  "any cannot hold wander or another any; expected a point or an "
                                  "area");
        stops[i] = shared;
        stops[i].alternative = i > 0;
        RETURN_IF_FAILED(read_stop(r, items[i], &stops[i]));
    }
    return THRONG_OK;
}

static throng_status read_wander(throng_scene_reader *r, const throng_node *node,
                                 throng_crowd *crowd) {
    const throng_node *area = key_of(node, KEY_WANDER);
    throng_stop *stop = crowd->stops;
    crowd->then = THRONG_REPEAT;
    *stop = (throng_stop){.kind = THRONG_STOP_RANDOM, .storey = area ? 0 : crowd->storey};
    if (area) RETURN_IF_FAILED(throng_read_area(r, area, KEY_WANDER, &stop->area, &stop->storey));
    return read_extras(r, node, stop);
}

throng_status throng_read_route(throng_scene_reader *r, const throng_node *route,
                                throng_crowd *crowd) {
    uint32_t count, total = 0;
    const throng_node *const *items = throng_items_of(&route, &count);
    for (uint32_t i = 0; i < count; i++) total += count_alternatives(items[i]);
    if (total > THRONG_MAX_STOPS)
        return throng_fail_on(r->err, route, "the route has %u stops; expected at most %d", total,
                              THRONG_MAX_STOPS);
    if (route->kind == THRONG_NODE_TEXT && throng_word_index(r->names, route->text) < 0 &&
        !is_wander(route) && throng_edit_distance(route->text, "wander") <= 2)
        return throng_key_fail(route, KEY_ROUTE, r->err);
    throng_stop *stop = crowd->stops = throng_arena_take(&r->scene->arena, total, sizeof *stop);
    if (!stop) return throng_fail_memory(r->err);
    crowd->stop_count = total;
    if (count == 1 && is_wander(items[0])) return read_wander(r, items[0], crowd);
    for (uint32_t i = 0; i < count; stop += count_alternatives(items[i++])) {
        if (is_wander(items[i]))
            return throng_fail_on(r->err, items[i],
                                  "wandering never ends, so it cannot be one stop of several; "
                                  "expected it to be the whole route");
        RETURN_IF_FAILED(key_of(items[i], KEY_ANY) ? read_alternatives(r, items[i], stop)
                                                   : read_stop(r, items[i], stop));
    }
    return THRONG_OK;
}
