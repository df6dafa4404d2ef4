#include "scene/reach.h"

#include <stdio.h>

#include "base/random.h"
#include "formats/try.h"

enum { MOST_PROBES = 5000, FEWEST_PROBES = 16 };

// Stand-ins for a crowd's people, in a world that never steps.
typedef struct survey {
    throng_scene *scene;
    throng_world *world;
    throng_error *err;
    const throng_crowd *crowd;
    uint32_t count;
    throng_person_id ids[MOST_PROBES];
    uint32_t indexes[MOST_PROBES]; // Within the crowd.
} survey;

static bool find_start(const survey *s, uint32_t index, throng_point *spot) {
    const throng_crowd *crowd = s->crowd;
    if (crowd->spots) {
        *spot = crowd->spots[index];
        return true;
    }
    uint64_t seed = s->scene->world.seed;
    double radius = throng_crowd_radius(crowd, seed, index);
    for (uint32_t attempt = 0; attempt < 64; attempt++) {
        *spot = throng_spans_pick(&crowd->doorway,
                                  throng_random(seed, THRONG_STREAM_SPAWN, index, attempt));
        if (throng_spans_admit(&crowd->doorway, *spot, radius)) return true;
    }
    return false;
}

static throng_status add_probes(survey *s) {
    const throng_crowd *crowd = s->crowd;
    uint32_t wanted = FEWEST_PROBES + (MOST_PROBES - FEWEST_PROBES) / (crowd->stop_count / 4 + 1);
    if (wanted > crowd->count) wanted = crowd->count;
    for (uint32_t i = 0; i < wanted; i++) {
        uint32_t index = (uint32_t)((uint64_t)i * crowd->count / wanted);
        throng_point spot;
        if (!find_start(s, index, &spot)) continue;
        throng_person_def person = throng_crowd_person(crowd, &s->scene->world, index, spot);
        RETURN_IF_FAILED(throng_person_add(s->world, &person, &s->ids[s->count], s->err));
        s->indexes[s->count++] = index;
    }
    return THRONG_OK;
}

static throng_status warn_of_those_stuck(survey *s, const char *goal) {
    RETURN_IF_FAILED(throng_world_plan(s->world, s->err));
    uint32_t stuck = 0;
    throng_person first = {0};
    for (uint32_t i = 0; i < s->count; i++) {
        throng_person person;
        RETURN_IF_FAILED(throng_person_read(s->world, s->ids[i], &person, sizeof person, s->err));
        if (person.status == THRONG_UNREACHABLE && stuck++ == 0) first = person;
    }
    if (!stuck) return THRONG_OK;
    return throng_scene_warn(s->scene, s->crowd->goal_origin, s->err,
                             "%s is unreachable for %s%.0f of %u people, such as person %u, of "
                             "radius %.2f at (%.2f, %.2f)",
                             goal, s->count < s->crowd->count ? "about " : "",
                             (double)stuck / s->count * s->crowd->count, s->crowd->count,
                             first.serial, first.radius, first.x, first.y);
}

static throng_status survey_goals(survey *s) {
    for (uint32_t i = 0; i < s->count; i++)
        RETURN_IF_FAILED(throng_person_set_goal(
            s->world, s->ids[i], 0, s->crowd->goals[s->indexes[i]], THRONG_STAY, s->err));
    return warn_of_those_stuck(s, "their goal");
}

static throng_status send_probes(survey *s, throng_route_id route) {
    for (uint32_t i = 0; i < s->count; i++)
        RETURN_IF_FAILED(throng_person_set_route(s->world, s->ids[i], route, s->err));
    return THRONG_OK;
}

// Every way can be walked in both directions, so each stop can be tried straight from the start.
static throng_status survey_stop(survey *s, uint32_t stop) {
    throng_route_def def;
    throng_route_def_init(&def);
    def.stops = &s->crowd->stops[stop];
    def.stop_count = 1;
    def.then = THRONG_STAY;
    throng_route_id route;
    RETURN_IF_FAILED(throng_route_add(s->world, &def, &route, s->err));
    RETURN_IF_FAILED(send_probes(s, route));
    char name[48] = "the ground to wander on";
    if (def.stops->kind != THRONG_STOP_RANDOM)
        (void)snprintf(name, sizeof name, "stop %u of the route", stop + 1);
    RETURN_IF_FAILED(warn_of_those_stuck(s, name));
    RETURN_IF_FAILED(send_probes(s, (throng_route_id){0}));
    return throng_route_remove(s->world, route, s->err);
}

static throng_status survey_crowd(survey *s) {
    RETURN_IF_FAILED(add_probes(s));
    if (s->crowd->goals) RETURN_IF_FAILED(survey_goals(s));
    for (uint32_t stop = 0; stop < s->crowd->stop_count; stop++)
        RETURN_IF_FAILED(survey_stop(s, stop));
    while (s->count) RETURN_IF_FAILED(throng_person_remove(s->world, s->ids[--s->count], s->err));
    return THRONG_OK;
}

throng_status throng_scene_warn_of_unreachable(throng_scene *scene, throng_error *err) {
    survey s = {.scene = scene, .err = err};
    throng_world_def def = scene->world;
    def.capacity = MOST_PROBES;
    RETURN_IF_FAILED(throng_world_create(&def, &s.world, err));
    throng_status status = THRONG_OK;
    for (uint32_t i = 0; i < scene->crowd_count && status == THRONG_OK; i++) {
        s.crowd = &scene->crowds[i];
        if (s.crowd->goals || s.crowd->stop_count)
            status = throng_blame(s.crowd->goal_origin, "this crowd", survey_crowd(&s), err);
    }
    throng_world_destroy(s.world);
    return status;
}
