// The key `crowds`.
#include <math.h>
#include <string.h>

#include "formats/try.h"
#include "scene/read.h"

static throng_status read_point(const throng_node *node, throng_key key, throng_point *out,
                                throng_error *err) {
    double xy[2];
    RETURN_IF_FAILED(throng_key_coordinates(node, key, 2, xy, err));
    *out = (throng_point){xy[0], xy[1]};
    return THRONG_OK;
}

static throng_status read_points(throng_scene_reader *r, const throng_node *list, throng_key key,
                                 throng_point **out, uint32_t *count) {
    const throng_node *const *items = throng_items_of(&list, count);
    throng_point *points = *out = throng_arena_take(&r->scene->arena, *count, sizeof *points);
    if (!points) return throng_fail_memory(r->err);
    const throng_area *ground = throng_place_ground(r->scene->place, 0);
    for (uint32_t i = 0; i < *count; i++) {
        RETURN_IF_FAILED(read_point(items[i], key, &points[i], r->err));
        // A goal may be anywhere: whoever cannot reach it is reported as they run.
        if (key == KEY_AT && !throng_area_contains(ground, points[i]))
            return throng_fail_on(r->err, items[i],
                                  "the start (%.12g, %.12g) is in a wall or outside the place; "
                                  "expected a point on the walkable ground",
                                  points[i].x, points[i].y);
    }
    return THRONG_OK;
}

// ---- Who, and from where ----

// Lively, with room to walk, and few enough to draw quickly.
static uint32_t count_for_plan(const throng_area *ground) {
    return (uint32_t)fmin(0.2 * throng_area_size(ground) + 0.8, 3000);
}

static throng_status read_start(throng_scene_reader *r, const throng_node *map,
                                throng_crowd *crowd) {
    const throng_node *at = throng_key_value(map, KEY_AT);
    const throng_node *start = throng_key_value(map, KEY_START);
    crowd->origin = at ? at->origin : start ? start->origin : map->origin;
    RETURN_IF_FAILED(throng_key_exclude(map, KEY_START, KEY_AT, r->err));
    RETURN_IF_FAILED(throng_key_number(map, KEY_RATE, &crowd->rate, r->err));
    if (at) return read_points(r, at, KEY_AT, &crowd->spots, &crowd->count);
    crowd->start = throng_place_ground(r->scene->place, 0);
    return start ? throng_read_area(r, start, KEY_START, &crowd->start) : THRONG_OK;
}

static throng_status read_count(throng_scene_reader *r, const throng_node *map,
                                throng_crowd *crowd) {
    const throng_node *given = throng_key_value(map, KEY_COUNT);
    uint64_t count = crowd->count;
    RETURN_IF_FAILED(throng_key_whole(map, KEY_COUNT, &count, r->err));
    if (given && crowd->spots && count != crowd->count)
        return throng_fail_on(r->err, given, "count is %u; expected %u, the number of points in at",
                              (uint32_t)count, crowd->count);
    if (!given && !crowd->spots) {
        if (!r->plan)
            return throng_fail_on(r->err, map, "the crowd has no size; expected count or at");
        count = count_for_plan(crowd->start);
    }
    if (count > THRONG_MAX_PEOPLE - r->scene->people)
        return throng_fail_on(r->err, given ? given : map,
                              "this crowd's count makes %u people in all; expected at most %d",
                              (uint32_t)count + r->scene->people, THRONG_MAX_PEOPLE);
    crowd->count = (uint32_t)count;
    crowd->first_serial = r->scene->people + 1;
    r->scene->people += crowd->count;
    return THRONG_OK;
}

// ---- Where to ----

static bool is_wander(const throng_node *node) {
    return node->kind == THRONG_NODE_MAP ||
           (node->kind == THRONG_NODE_TEXT && strcmp(node->text, "wander") == 0);
}

static throng_status read_stop(throng_scene_reader *r, const throng_node *node, throng_stop *stop) {
    if (is_wander(node)) {
        stop->kind = THRONG_STOP_RANDOM;
        if (node->kind != THRONG_NODE_MAP) return THRONG_OK;
        RETURN_IF_FAILED(throng_key_check(node, KEY_ROUTE, r->err));
        const throng_node *area = throng_key_value(node, KEY_WANDER);
        return area ? throng_read_area(r, area, KEY_WANDER, &stop->area)
                    : throng_key_fail(node, KEY_ROUTE, r->err);
    }
    if (node->kind == THRONG_NODE_LIST && node->count == 2) {
        stop->kind = THRONG_STOP_POINT;
        return read_point(node, KEY_ROUTE, &stop->point, r->err);
    }
    stop->kind = THRONG_STOP_AREA;
    return throng_read_area(r, node, KEY_ROUTE, &stop->area);
}

static throng_status read_route(throng_scene_reader *r, const throng_node *route,
                                throng_crowd *crowd) {
    uint32_t count;
    const throng_node *const *items = throng_items_of(&route, &count);
    if (count > THRONG_MAX_STOPS)
        return throng_fail_on(r->err, route, "the route has %u stops; expected at most %d", count,
                              THRONG_MAX_STOPS);
    if (route->kind == THRONG_NODE_TEXT && throng_word_index(r->names, route->text) < 0 &&
        !is_wander(route) && throng_edit_distance(route->text, "wander") <= 2)
        return throng_key_fail(route, KEY_ROUTE, r->err);
    crowd->stops = throng_arena_take(&r->scene->arena, count, sizeof *crowd->stops);
    if (!crowd->stops) return throng_fail_memory(r->err);
    crowd->stop_count = count;
    for (uint32_t i = 0; i < count; i++) {
        RETURN_IF_FAILED(read_stop(r, items[i], &crowd->stops[i]));
        if (crowd->stops[i].kind != THRONG_STOP_RANDOM) continue;
        if (count > 1)
            return throng_fail_on(r->err, items[i],
                                  "wandering never ends, so it cannot be one stop of several; "
                                  "expected it to be the whole route");
        crowd->then = THRONG_REPEAT;
    }
    return THRONG_OK;
}

static throng_status read_goals(throng_scene_reader *r, const throng_node *map,
                                throng_crowd *crowd) {
    int then = THRONG_LEAVE;
    RETURN_IF_FAILED(throng_key_exclude(map, KEY_ROUTE, KEY_TO, r->err));
    RETURN_IF_FAILED(throng_key_word(map, KEY_THEN, &then, r->err));
    crowd->then = (throng_then)then;
    const throng_node *route = throng_key_value(map, KEY_ROUTE);
    const throng_node *to = throng_key_value(map, KEY_TO);
    if (!route && !to) return THRONG_OK;
    crowd->goal_origin = (route ? route : to)->origin;
    if (route) return read_route(r, route, crowd);
    uint32_t count;
    RETURN_IF_FAILED(read_points(r, to, KEY_TO, &crowd->goals, &count));
    if (count == crowd->count) return THRONG_OK;
    return throng_fail_on(r->err, to,
                          "to has %u points for %u people; expected one each, or a route that they "
                          "share",
                          count, crowd->count);
}

// ---- Bodies ----

typedef struct quantity {
    throng_key key, mean, sd;
    double least, most;
} quantity;

static throng_status read_spread(const throng_node *crowd, quantity what, throng_spread *out,
                                 throng_error *err) {
    const throng_node *node = throng_key_value(crowd, what.key);
    if (node && node->kind == THRONG_NODE_MAP) {
        RETURN_IF_FAILED(throng_key_check(node, what.key, err));
        if (!throng_key_value(node, what.mean))
            return throng_fail_on(err, node,
                                  "%s has no mean; expected {mean: M, sd: S} or a number",
                                  throng_key_name(what.key));
        RETURN_IF_FAILED(throng_key_number(node, what.mean, &out->mean, err));
        RETURN_IF_FAILED(throng_key_number(node, what.sd, &out->sd, err));
    } else {
        RETURN_IF_FAILED(throng_key_number(crowd, what.key, &out->mean, err));
    }
    out->low = fmax(out->mean - 2 * out->sd, fmin(out->mean, what.least));
    out->high = fmin(out->mean + 2 * out->sd, what.most);
    return THRONG_OK;
}

static throng_status read_bodies(const throng_node *map, double time_step, throng_crowd *crowd,
                                 throng_error *err) {
    // A wide spread must not leave anybody all but rooted to the spot.
    const quantity speed = {KEY_SPEED, KEY_SPEED_MEAN, KEY_SPEED_SD, 0.1, THRONG_MAX_SPEED};
    const quantity radius = {KEY_RADIUS, KEY_RADIUS_MEAN, KEY_RADIUS_SD, THRONG_MIN_RADIUS,
                             THRONG_MAX_RADIUS};
    RETURN_IF_FAILED(read_spread(map, speed, &crowd->speed, err));
    const throng_node *given = throng_key_value(map, KEY_SPEED);
    if (given && crowd->speed.high * time_step > THRONG_MAX_STRIDE)
        return throng_fail_on(err, given,
                              "speed reaches %g, too fast for a dt of %g; expected at most %g m a "
                              "step, so lower dt",
                              crowd->speed.high, time_step, THRONG_MAX_STRIDE);
    return read_spread(map, radius, &crowd->radius, err);
}

static throng_status read_facing(const throng_node *map, throng_crowd *crowd, throng_error *err) {
    RETURN_IF_FAILED(throng_key_exclude(map, KEY_HEADING, KEY_FACE, err));
    const throng_node *face = throng_key_value(map, KEY_FACE);
    if (face) {
        crowd->facing = THRONG_FACE_POINT;
        return read_point(face, KEY_FACE, &crowd->face, err);
    }
    double degrees = NAN;
    RETURN_IF_FAILED(throng_key_number(map, KEY_HEADING, &degrees, err));
    if (isnan(degrees)) return THRONG_OK;
    if (fabs(degrees) > 180) degrees += degrees > 0 ? -360 : 360;
    crowd->facing = THRONG_FACE_HEADING;
    crowd->heading = degrees / 180 * 3.14159265358979323846;
    return THRONG_OK;
}

static throng_status read_crowd(throng_scene_reader *r, const throng_node *map,
                                throng_crowd *crowd) {
    RETURN_IF_FAILED(throng_key_check(map, KEY_CROWDS, r->err));
    RETURN_IF_FAILED(read_start(r, map, crowd));
    RETURN_IF_FAILED(read_count(r, map, crowd));
    RETURN_IF_FAILED(read_goals(r, map, crowd));
    if (crowd->goals && crowd->then == THRONG_REPEAT)
        return throng_fail_on(
            r->err, throng_key_value(map, KEY_THEN),
            "then is 'repeat', which needs a route; expected leave or stay with to");
    RETURN_IF_FAILED(read_bodies(map, r->scene->world.time_step, crowd, r->err));
    return read_facing(map, crowd, r->err);
}

throng_status throng_read_crowds(throng_scene_reader *r, const throng_node *root) {
    throng_scene *scene = r->scene;
    const throng_node *list = throng_key_value(root, KEY_CROWDS);
    if (!list) return THRONG_OK;
    if (list->kind != THRONG_NODE_LIST) return throng_key_fail(list, KEY_CROWDS, r->err);
    if (list->count > THRONG_MAX_CROWDS)
        return throng_fail_on(r->err, list, "there are %u crowds; expected at most %d", list->count,
                              THRONG_MAX_CROWDS);
    scene->crowds = throng_arena_take(&scene->arena, list->count, sizeof *scene->crowds);
    if (!scene->crowds) return throng_fail_memory(r->err);
    scene->crowd_count = list->count;
    for (uint32_t i = 0; i < list->count; i++)
        RETURN_IF_FAILED(read_crowd(r, list->items[i], &scene->crowds[i]));
    return THRONG_OK;
}
