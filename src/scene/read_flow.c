// The key `flow`, and the crowds that have `navigation: flow`.
#include <math.h>
#include <string.h>

#include "base/try.h"
#include "scene/read.h"
#include "world/flow_queries.h"

// The keys of a crowd that need a way or a will of its own.
static const throng_key refused_keys[] = {KEY_TO, KEY_GROUP, KEY_DELAY, KEY_CHOOSE};

static bool leads_out(const throng_crowd *crowd) {
    for (uint32_t i = 0; i < crowd->stop_count; i++) {
        throng_stop stop = crowd->stops[i];
        if (stop.kind != THRONG_STOP_AREA || stop.wait > 0 || (i && !stop.alternative))
            return false;
    }
    return crowd->stop_count && crowd->then == THRONG_LEAVE;
}

static bool go_alike(const throng_crowd *a, const throng_crowd *b) {
    if (a->circles || b->circles)
        return a->circles == b->circles && a->centre.x == b->centre.x && a->centre.y == b->centre.y;
    for (uint32_t i = 0; i < a->stop_count && a->stop_count == b->stop_count; i++)
        if (throng_area_digest(a->stops[i].area) != throng_area_digest(b->stops[i].area))
            return false;
    return a->stop_count == b->stop_count;
}

static throng_status check_crowd(const throng_node *map, const throng_crowd *crowd,
                                 const throng_crowd *first, throng_error *err) {
    for (size_t i = 0; i < sizeof refused_keys / sizeof *refused_keys; i++) {
        const throng_node *given = throng_key_value(map, refused_keys[i]);
        if (given)
            return throng_fail_on(err, given,
                                  "a flow carries all its people alike; expected no '%s', or "
                                  "another navigation",
                                  throng_key_name(refused_keys[i]));
    }
    const throng_node *route = throng_key_value(map, KEY_ROUTE);
    if (!crowd->circles && !leads_out(crowd))
        return throng_fail_on(err, route ? route : map,
                              "a flow leads out or round; expected a route of one area, of "
                              "[{any: [AREA, AREA]}] or of {circle: CENTRE}, with no wait and no "
                              "then");
    if (go_alike(first, crowd)) return THRONG_OK;
    return throng_fail_on(err, route,
                          "a scene has one flow; expected the same route as on line %u, or another "
                          "navigation",
                          first->goal_origin.line);
}

static throng_status read_settings(const throng_node *map, throng_flow_def *def,
                                   throng_error *err) {
    uint64_t substeps = 0;
    RETURN_IF_FAILED(throng_key_number(map, KEY_FLOW_SPEED, &def->speed, err));
    RETURN_IF_FAILED(throng_key_number(map, KEY_FLOW_DENSITY, &def->density, err));
    RETURN_IF_FAILED(throng_key_number(map, KEY_FLOW_CELL, &def->cell, err));
    RETURN_IF_FAILED(throng_key_number(map, KEY_FLOW_RELAXATION, &def->relaxation_time, err));
    RETURN_IF_FAILED(throng_key_number(map, KEY_FLOW_PUSH, &def->push, err));
    RETURN_IF_FAILED(throng_key_whole(map, KEY_FLOW_SUBSTEPS, &substeps, err));
    def->substeps = (uint32_t)substeps;
    return THRONG_OK;
}

static throng_status take_route(throng_scene_reader *r, const throng_crowd *crowd) {
    throng_flow_def *def = &r->scene->flow;
    if (crowd->circles) {
        def->centre = crowd->centre;
        return THRONG_OK;
    }
    const throng_area **outlets =
        throng_arena_take(&r->scene->arena, crowd->stop_count, sizeof(const throng_area *));
    if (!outlets) return throng_fail_memory(r->err);
    for (uint32_t i = 0; i < crowd->stop_count; i++) outlets[i] = crowd->stops[i].area;
    def->outlets = outlets;
    def->outlet_count = crowd->stop_count;
    return THRONG_OK;
}

// Each setting is in its range by now, but they may not suit each other or the place.
static throng_status check_together(throng_scene_reader *r, const throng_node *root,
                                    const throng_node *navigation) {
    const throng_scene *scene = r->scene;
    const char *setting;
    throng_status status =
        throng_check_flow(&scene->flow, scene->place, scene->world.time_step, &setting, r->err);
    if (status == THRONG_OK) return status;
    const throng_node *culprit = NULL;
    if (setting && strcmp(setting, "step") == 0) culprit = throng_key_value(root, KEY_DT);
    for (throng_key key = KEY_FLOW_SPEED; setting && key <= KEY_FLOW_SUBSTEPS; key++)
        if (strcmp(setting, throng_key_name(key)) == 0)
            culprit = throng_key_value(throng_key_value(root, KEY_FLOW), key);
    return throng_blame((culprit ? culprit : navigation)->origin, "the flow", THRONG_BAD_ARGUMENT,
                        r->err);
}

throng_status throng_read_flow(throng_scene_reader *r, const throng_node *root) {
    throng_scene *scene = r->scene;
    const throng_node *list = throng_key_value(root, KEY_CROWDS), *map, *navigation = NULL;
    throng_flow_def_init(&scene->flow);
    RETURN_IF_FAILED(throng_key_map(root, KEY_FLOW, &map, r->err));
    for (uint32_t i = 0; i < scene->crowd_count; i++) {
        const throng_crowd *crowd = &scene->crowds[i];
        if (!crowd->carried) continue;
        if (!scene->first_carried) {
            scene->first_carried = crowd;
            navigation = throng_key_value(list->items[i], KEY_NAVIGATION);
            if (crowd->speed.mean > 0) scene->flow.speed = fmin(fmax(crowd->speed.mean, 0.1), 3);
        }
        RETURN_IF_FAILED(check_crowd(list->items[i], crowd, scene->first_carried, r->err));
    }
    RETURN_IF_FAILED(read_settings(map, &scene->flow, r->err));
    if (!navigation) return THRONG_OK;
    RETURN_IF_FAILED(take_route(r, scene->first_carried));
    return check_together(r, root, navigation);
}
