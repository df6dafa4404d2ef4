// The key `crowds`.
#include <math.h>

#include "base/try.h"
#include "formats/number.h"
#include "scene/navigation.h"
#include "scene/quest.h"
#include "scene/read.h"
#include "scene/vacancy.h"

typedef struct point_list {
    throng_point *points;
    uint32_t *storeys;
    uint32_t count;
} point_list;

static throng_status read_points(throng_scene_reader *r, const throng_node *list, throng_key key,
                                 uint32_t storey, point_list *out) {
    const throng_node *const *items = throng_items_of(&list, &out->count);
    out->points = throng_arena_take(&r->scene->arena, out->count, sizeof *out->points);
    out->storeys = throng_arena_take(&r->scene->arena, out->count, sizeof *out->storeys);
    if (!out->points || !out->storeys) return throng_fail_memory(r->err);
    for (uint32_t i = 0; i < out->count; i++) {
        out->storeys[i] = storey;
        RETURN_IF_FAILED(throng_read_point(r, items[i], key, &out->points[i], &out->storeys[i]));
    }
    return THRONG_OK;
}

// ---- Who, and from where ----

// Lively, with room to walk, and few enough to draw quickly.
static uint32_t count_for_plan(const throng_area *ground) {
    return (uint32_t)fmin(0.2 * throng_area_size(ground) + 0.8, 3000);
}

// Somebody who enters later waits for a barrier to open.
static throng_status check_spot(throng_scene_reader *r, const throng_node *node,
                                const throng_crowd *crowd, uint32_t index) {
    const throng_scene *scene = r->scene;
    throng_point spot = crowd->spots[index];
    const throng_vacancy v = {.storey = crowd->storeys[index],
                              .barriers = scene->barriers,
                              .barrier_count = crowd->inflow.points ? 0 : scene->barrier_count};
    if (!throng_area_contains(throng_place_ground(scene->place, v.storey), spot))
        return throng_fail_on(r->err, node,
                              "the start (%.12g, %.12g) is in a wall%s or outside the place; "
                              "expected a point on the walkable ground%s%.60s",
                              spot.x, spot.y, scene->link_count ? ", on a flight" : "",
                              scene->storey_count > 1 ? " of the storey " : "",
                              scene->storey_count > 1 ? scene->storey_names[v.storey] : "");
    const throng_barrier *barrier = throng_vacancy_barrier_at(&v, spot);
    if (!barrier) return THRONG_OK;
    return throng_fail_on(r->err, node,
                          "the start (%.12g, %.12g) is inside the closed barrier '%.60s'; expected "
                          "a point outside it",
                          spot.x, spot.y, barrier->name);
}

static throng_status read_exact_starts(throng_scene_reader *r, const throng_node *at,
                                       throng_crowd *crowd) {
    point_list list;
    RETURN_IF_FAILED(read_points(r, at, KEY_AT, crowd->storey, &list));
    crowd->spots = list.points;
    crowd->storeys = list.storeys;
    if (list.count) crowd->storey = list.storeys[0];
    const throng_node *const *items = throng_items_of(&at, &crowd->count);
    for (uint32_t i = 0; i < crowd->count; i++) RETURN_IF_FAILED(check_spot(r, items[i], crowd, i));
    return THRONG_OK;
}

static throng_status read_start(throng_scene_reader *r, const throng_node *map,
                                throng_crowd *crowd) {
    const throng_node *at = throng_key_value(map, KEY_AT);
    const throng_node *start = throng_key_value(map, KEY_START);
    crowd->origin = at ? at->origin : start ? start->origin : map->origin;
    RETURN_IF_FAILED(throng_key_exclude(map, KEY_START, KEY_AT, r->err));
    RETURN_IF_FAILED(throng_read_inflow(r, map, &crowd->inflow));
    RETURN_IF_FAILED(throng_read_storey(r, map, &crowd->storey));
    if (throng_key_value(map, KEY_SEATS)) return throng_read_seats(r, map, crowd);
    if (at) return read_exact_starts(r, at, crowd);
    throng_node usual;
    if (!start && r->scene->preset && r->scene->preset->start) {
        usual = throng_text_node(r->scene->preset->start);
        usual.origin = map->origin;
        start = &usual;
    }
    if (start) return throng_read_area(r, start, KEY_START, &crowd->start, &crowd->storey);
    crowd->starts_anywhere = true;
    if (!r->scene->is_plan) return throng_ground_within_exits(r, crowd->storey, &crowd->start);
    crowd->start = throng_place_ground(r->scene->place, crowd->storey);
    return THRONG_OK;
}

// How many a rate that ends at 0 lets in; otherwise infinite.
static double most_to_enter(const throng_crowd *crowd) {
    return crowd->inflow.count > 1 ? throng_inflow_total(&crowd->inflow) : INFINITY;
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
        if (isfinite(most_to_enter(crowd))) count = (uint64_t)most_to_enter(crowd);
        else if (r->scene->is_plan) count = count_for_plan(crowd->start);
        else return throng_fail_on(r->err, map, "the crowd has no size; expected count or at");
    }
    if (count > THRONG_MAX_PEOPLE - r->scene->people)
        return throng_fail_on(r->err, given ? given : map,
                              "this crowd's count makes %.0f people in all; expected at most %d",
                              (double)count + r->scene->people, THRONG_MAX_PEOPLE);
    crowd->count = (uint32_t)count;
    crowd->first_serial = r->scene->people + 1;
    r->scene->people += crowd->count;
    if (crowd->count <= most_to_enter(crowd)) return THRONG_OK;
    return throng_scene_warn(r->scene, (given ? given : map)->origin, r->err,
                             "the rate ends after %.0f of these %u people, so the rest never enter",
                             most_to_enter(crowd), crowd->count);
}

// ---- Where to ----

// A goal may be anywhere: whoever cannot reach it is reported as they run.
static throng_status read_own_goals(throng_scene_reader *r, const throng_node *map,
                                    const throng_node *to, throng_crowd *crowd) {
    point_list list;
    RETURN_IF_FAILED(read_points(r, to, KEY_TO, 0, &list));
    crowd->goals = list.points;
    crowd->goal_storeys = list.storeys;
    if (list.count != crowd->count)
        return throng_fail_on(r->err, to,
                              "to has %u points for %u people; expected one each, or a route that "
                              "they share",
                              list.count, crowd->count);
    if (crowd->then != THRONG_REPEAT) return THRONG_OK;
    return throng_fail_on(r->err, throng_key_value(map, KEY_THEN),
                          "then is 'repeat', which needs a route; expected leave or stay with to");
}

static throng_status read_goals(throng_scene_reader *r, const throng_node *map,
                                throng_crowd *crowd) {
    int then = THRONG_LEAVE, quickest = 0;
    RETURN_IF_FAILED(throng_key_exclude(map, KEY_ROUTE, KEY_TO, r->err));
    RETURN_IF_FAILED(throng_key_word(map, KEY_THEN, &then, r->err));
    RETURN_IF_FAILED(throng_key_word(map, KEY_CHOOSE, &quickest, r->err));
    crowd->then = (throng_then)then;
    crowd->weighs_queues = quickest;
    const throng_node *route = throng_key_value(map, KEY_ROUTE);
    const throng_node *to = throng_key_value(map, KEY_TO);
    if (!route && !to) return THRONG_OK;
    crowd->goal_origin = (route ? route : to)->origin;
    return route ? throng_read_route(r, route, crowd) : read_own_goals(r, map, to, crowd);
}

static throng_status warn_of_no_choice(throng_scene_reader *r, const throng_node *map,
                                       const throng_crowd *crowd) {
    if (!crowd->weighs_queues || throng_crowd_has_choice(crowd)) return THRONG_OK;
    return throng_scene_warn(r->scene, throng_key_value(map, KEY_CHOOSE)->origin, r->err,
                             "choose has nothing to choose from; for one exit of several, write "
                             "route: [{any: [east, west]}]");
}

// ---- With whom, and how ----

static throng_status read_group_sizes(const throng_node *map, throng_crowd *crowd,
                                      throng_error *err) {
    const throng_node *group = throng_key_value(map, KEY_GROUP);
    uint64_t least = 1, most = 0;
    if (group && group->kind == THRONG_NODE_MAP) {
        RETURN_IF_FAILED(throng_key_check(group, KEY_GROUP, err));
        RETURN_IF_FAILED(throng_key_whole(group, KEY_GROUP_MIN, &least, err));
        RETURN_IF_FAILED(throng_key_whole(group, KEY_GROUP_MAX, &most, err));
        if (most < least)
            return throng_fail_on(err, group, "group %s; expected {min: A, max: B} with A <= B",
                                  most ? "is out of order" : "has no max");
    } else {
        RETURN_IF_FAILED(throng_key_whole(map, KEY_GROUP, &least, err));
        most = least;
    }
    crowd->group_origin = (group ? group : map)->origin;
    crowd->smallest_group = (uint32_t)least;
    crowd->largest_group = (uint32_t)most;
    return THRONG_OK;
}

static bool have_one_goal(const throng_crowd *crowd, uint32_t a, uint32_t b) {
    return crowd->goals[a].x == crowd->goals[b].x && crowd->goals[a].y == crowd->goals[b].y &&
           crowd->goal_storeys[a] == crowd->goal_storeys[b];
}

static throng_status read_groups(throng_scene_reader *r, const throng_node *map,
                                 throng_crowd *crowd) {
    RETURN_IF_FAILED(read_group_sizes(map, crowd, r->err));
    for (uint32_t i = 0, first = 0, end = 0; crowd->goals && i < crowd->count; i++) {
        if (i == end) end += throng_crowd_group_size(crowd, r->scene->world.seed, first = i);
        if (have_one_goal(crowd, first, i)) continue;
        return throng_fail_on(r->err, throng_key_value(map, KEY_TO)->items[i],
                              "a group has no common route: people %u and %u are together, but "
                              "have different goals; expected the same goal, or a route",
                              crowd->first_serial + first, crowd->first_serial + i);
    }
    return THRONG_OK;
}

static throng_status read_spacing(const throng_node *map, throng_crowd *crowd, throng_error *err) {
    RETURN_IF_FAILED(throng_key_exclude(map, KEY_SPACING, KEY_AT, err));
    RETURN_IF_FAILED(throng_key_exclude(map, KEY_SPACING, KEY_SEATS, err));
    RETURN_IF_FAILED(throng_key_exclude(map, KEY_SPACING, KEY_GROUP, err));
    return throng_key_number(map, KEY_SPACING, &crowd->spacing, err);
}

static throng_status read_rank(const throng_node *map, throng_crowd *crowd, throng_error *err) {
    int rank = (int)crowd->rank;
    RETURN_IF_FAILED(throng_key_word(map, KEY_RANK, &rank, err));
    crowd->rank = (throng_rank)rank;
    if (rank != THRONG_PINNED || !(crowd->goals || crowd->stop_count)) return THRONG_OK;
    return throng_fail_on(err, throng_key_value(map, KEY_RANK),
                          "pinned people never move; expected no '%s', or another rank",
                          crowd->goals ? "to" : "route");
}

static throng_status read_facing(throng_scene_reader *r, const throng_node *map,
                                 throng_crowd *crowd) {
    throng_error *err = r->err;
    RETURN_IF_FAILED(throng_key_exclude(map, KEY_HEADING, KEY_FACE, err));
    const throng_node *face = throng_key_value(map, KEY_FACE);
    if (face) {
        crowd->facing = THRONG_FACE_POINT;
        uint32_t storey;
        return throng_read_point(r, face, KEY_FACE, &crowd->face, &storey);
    }
    double degrees = NAN;
    RETURN_IF_FAILED(throng_key_number(map, KEY_HEADING, &degrees, err));
    if (isnan(degrees)) return THRONG_OK;
    if (fabs(degrees) > 180) degrees += degrees > 0 ? -360 : 360;
    crowd->facing = THRONG_FACE_HEADING;
    crowd->heading = degrees / 180 * 3.14159265358979323846;
    return THRONG_OK;
}

// A number would be taken for an index.
static throng_status read_name(throng_scene_reader *r, const throng_node *map,
                               throng_crowd *crowd) {
    const throng_node *name = throng_key_value(map, KEY_NAME);
    double number;
    if (!name) return THRONG_OK;
    if (name->kind != THRONG_NODE_TEXT || throng_parse_number(name->text, name->count, &number))
        return throng_key_fail(name, KEY_NAME, r->err);
    crowd->name = throng_arena_text(&r->scene->arena, name->text, name->count);
    return crowd->name ? THRONG_OK : throng_fail_memory(r->err);
}

static throng_status read_crowd(throng_scene_reader *r, const throng_node *map,
                                throng_crowd *crowd) {
    RETURN_IF_FAILED(throng_key_check(map, KEY_CROWDS, r->err));
    RETURN_IF_FAILED(read_name(r, map, crowd));
    if (throng_key_value(map, KEY_RECORDED)) return throng_read_recorded(r, map, crowd);
    RETURN_IF_FAILED(throng_refuse_recording_keys(map, r->err));
    RETURN_IF_FAILED(read_start(r, map, crowd));
    RETURN_IF_FAILED(read_count(r, map, crowd));
    RETURN_IF_FAILED(read_goals(r, map, crowd));
    RETURN_IF_FAILED(warn_of_no_choice(r, map, crowd));
    RETURN_IF_FAILED(read_groups(r, map, crowd));
    RETURN_IF_FAILED(read_spacing(map, crowd, r->err));
    RETURN_IF_FAILED(read_rank(map, crowd, r->err));
    RETURN_IF_FAILED(throng_read_bodies(map, r->scene->world.time_step, crowd, r->err));
    RETURN_IF_FAILED(throng_read_crowd_model(r->scene, map, crowd, r->err));
    RETURN_IF_FAILED(throng_read_quest(r, map, crowd));
    RETURN_IF_FAILED(throng_read_navigation(r, map, crowd));
    RETURN_IF_FAILED(throng_read_crowd_motion(r, map, crowd));
    return read_facing(r, map, crowd);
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
    throng_weigh_crowds(scene);
    return THRONG_OK;
}
