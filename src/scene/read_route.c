// A crowd's `route`.
#include <math.h>
#include <string.h>

#include "base/try.h"
#include "scene/read.h"

#define SLOW_WALK 1.1 // Metres a second.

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

// A stop as it is being read.
typedef struct halt {
    throng_stop stop;
    throng_deed deed;
    const throng_node *wait; // NULL if none is given.
} halt;

// The keys that a stop may have beside the one that says where it is.
static throng_status read_extras(throng_scene_reader *r, const throng_node *node, halt *h) {
    if (node->kind != THRONG_NODE_MAP) return THRONG_OK;
    RETURN_IF_FAILED(throng_key_check(node, KEY_ROUTE, r->err));
    if (key_of(node, KEY_CIRCLE))
        return throng_fail_on(r->err, node,
                              "circling never ends, so it cannot be one stop of several; expected "
                              "it to be the whole route");
    for (throng_key one = KEY_STOP_AREA; one < KEY_WANDER; one++)
        for (throng_key other = one + 1; other <= KEY_WANDER; other++)
            RETURN_IF_FAILED(throng_key_exclude(node, one, other, r->err));
    RETURN_IF_FAILED(throng_read_storey(r, node, &h->stop.storey));
    RETURN_IF_FAILED(throng_read_deed(r, node, &h->deed));
    if (key_of(node, KEY_WAIT)) h->wait = key_of(node, KEY_WAIT);
    return throng_key_number(node, KEY_WAIT, &h->stop.wait, r->err);
}

// A wait starts at the edge of an area, and people then walk on to a spot of their own in it.
static double time_to_move_in(const throng_stop *stop) {
    if (stop->kind != THRONG_STOP_AREA) return 0;
    throng_box box = throng_area_bounds(stop->area);
    double width = box.x1 - box.x0, depth = box.y1 - box.y0;
    return fmin(sqrt(width * width + depth * depth) / SLOW_WALK, THRONG_MAX_WAIT / 2);
}

// `stays` means that people never go on from it.
static throng_status keep(throng_scene_reader *r, halt h, bool stays, throng_crowd *crowd) {
    bool is_timed = h.deed.action && !stays;
    if (is_timed && !h.wait)
        h.stop.wait = throng_deed_usual_wait(h.deed) + time_to_move_in(&h.stop);
    crowd->stops[crowd->stop_count] = h.stop;
    crowd->stop_deeds[crowd->stop_count++] = h.deed;
    r->scene->has_stop_deeds |= h.deed.action != 0;
    double least = throng_deed_least_wait(h.deed);
    if (!is_timed || !h.wait || h.stop.wait > least - 0.1) return THRONG_OK;
    return throng_scene_warn(
        r->scene, h.wait->origin, r->err,
        "a wait of %g s is too short to %.60s; give %.1f or more, or leave it out", h.stop.wait,
        throng_controller_action_name(r->scene->controller, h.deed.action), least);
}

// `h` comes with the defaults for its storey, wait and action.
static throng_status read_stop(throng_scene_reader *r, const throng_node *node, halt h, bool stays,
                               throng_crowd *crowd) {
    throng_site site;
    throng_stop *stop = &h.stop;
    RETURN_IF_FAILED(read_extras(r, node, &h));
    RETURN_IF_FAILED(throng_find_site(r, node, KEY_ROUTE, KEY_ROUTE, &site));
    if (site.name >= 0) {
        const char *name = r->names[site.name];
        name = throng_arena_text(&r->scene->arena, name, strlen(name));
        if (!name) return throng_fail_memory(r->err);
        crowd->stop_names[crowd->stop_count] = name;
    }
    stop->kind = site.is_point ? THRONG_STOP_POINT : THRONG_STOP_AREA;
    RETURN_IF_FAILED(site.is_point ? throng_site_point(r, site, &stop->point, &stop->storey)
                                   : throng_site_area(r, site, &stop->area, &stop->storey));
    return keep(r, h, stays, crowd);
}

static throng_status read_alternatives(throng_scene_reader *r, const throng_node *node, bool stays,
                                       throng_crowd *crowd) {
    const throng_node *any = key_of(node, KEY_ANY);
    halt shared = {0};
    uint32_t count;
    RETURN_IF_FAILED(read_extras(r, node, &shared));
    const throng_node *const *items = throng_items_of(&any, &count);
    if (!count) return throng_key_fail(any, KEY_ANY, r->err);
    for (uint32_t i = 0; i < count; i++) {
        if (is_wander(items[i]) || key_of(items[i], KEY_ANY))
            return throng_fail_on(r->err, items[i],
                                  "any cannot hold wander or another any; expected a point or an "
                                  "area");
        shared.stop.alternative = i > 0;
        RETURN_IF_FAILED(read_stop(r, items[i], shared, stays, crowd));
    }
    return THRONG_OK;
}

static throng_status read_wander(throng_scene_reader *r, const throng_node *node,
                                 throng_crowd *crowd) {
    const throng_node *area = key_of(node, KEY_WANDER);
    halt h = {.stop = {.kind = THRONG_STOP_RANDOM, .storey = area ? 0 : crowd->storey}};
    crowd->then = THRONG_REPEAT;
    if (area) RETURN_IF_FAILED(throng_read_area(r, area, KEY_WANDER, &h.stop.area, &h.stop.storey));
    RETURN_IF_FAILED(read_extras(r, node, &h));
    return keep(r, h, false, crowd);
}

throng_status throng_read_route(throng_scene_reader *r, const throng_node *route,
                                throng_crowd *crowd) {
    uint32_t count, total = 0;
    const throng_node *const *items = throng_items_of(&route, &count);
    if (count == 1 && key_of(items[0], KEY_CIRCLE)) return throng_read_circle(r, items[0], crowd);
    for (uint32_t i = 0; i < count; i++) total += count_alternatives(items[i]);
    if (total > THRONG_MAX_STOPS)
        return throng_fail_on(r->err, route, "the route has %u stops; expected at most %d", total,
                              THRONG_MAX_STOPS);
    if (route->kind == THRONG_NODE_TEXT && throng_word_index(r->names, route->text) < 0 &&
        !is_wander(route) && throng_edit_distance(route->text, "wander") <= 2)
        return throng_key_fail(route, KEY_ROUTE, r->err);
    crowd->stops = throng_arena_take(&r->scene->arena, total, sizeof *crowd->stops);
    crowd->stop_deeds = throng_arena_take(&r->scene->arena, total, sizeof *crowd->stop_deeds);
    crowd->stop_names = throng_arena_take(&r->scene->arena, total, sizeof *crowd->stop_names);
    if (!crowd->stops || !crowd->stop_deeds || !crowd->stop_names)
        return throng_fail_memory(r->err);
    if (count == 1 && is_wander(items[0])) return read_wander(r, items[0], crowd);
    for (uint32_t i = 0; i < count; i++) {
        if (is_wander(items[i]))
            return throng_fail_on(r->err, items[i],
                                  "wandering never ends, so it cannot be one stop of several; "
                                  "expected it to be the whole route");
        bool stays = i + 1 == count && crowd->then == THRONG_STAY;
        RETURN_IF_FAILED(key_of(items[i], KEY_ANY)
                             ? read_alternatives(r, items[i], stays, crowd)
                             : read_stop(r, items[i], (halt){0}, stays, crowd));
    }
    return THRONG_OK;
}
