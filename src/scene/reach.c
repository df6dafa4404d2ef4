#include "scene/reach.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"
#include "base/try.h"
#include "scene/vacancy.h"
#include "world/flow_queries.h"

enum { MOST_PROBES = 5000, FEWEST_PROBES = 16, PROBE_ROOM = MOST_PROBES + THRONG_MAX_GROUP };

// A stand-in for one of a crowd's people.
typedef struct probe {
    throng_person_id id;
    uint32_t index;      // Within the crowd.
    uint32_t group_size; // For the first of a group; 0 for the rest, who follow.
    bool stuck;
} probe;

typedef struct survey survey;
// Called once the probes have been sent to the goal, which it names.
typedef throng_status verdict_fn(survey *s, const char *goal);

// Its world never steps, and has no barriers: whoever they stop is only waiting.
struct survey {
    throng_scene *scene;
    throng_world *world;
    throng_error *err;
    verdict_fn *verdict;
    bool follows_route;      // From stop to stop, and not each from the start.
    bool tries_alternatives; // Each alone, and no other stops.
    const throng_crowd *crowd;
    throng_origin asker; // Where the goal that is being tried was named.
    uint32_t count;
    probe *probes;
};

// ---- Probes ----

// A group with no spots yet is tried from one that suits its widest member.
static bool find_entrance(const survey *s, uint32_t first, uint32_t size, throng_point *spot) {
    const throng_vacancy v = {.storey = s->crowd->storey, .start = &s->crowd->doorway};
    uint64_t seed = s->scene->world.seed;
    double radius = 0;
    for (uint32_t i = 0; i < size; i++)
        radius = fmax(radius, throng_crowd_radius(s->crowd, seed, first + i));
    for (uint32_t attempt = 0; attempt < 64; attempt++) {
        *spot =
            throng_spans_pick(v.start, throng_random(seed, THRONG_STREAM_SPAWN, first, attempt));
        if (throng_vacancy_admits(&v, *spot, radius)) return true;
    }
    return false;
}

static throng_status add_group(survey *s, uint32_t first, uint32_t size) {
    throng_point spot = {0, 0};
    if (!s->crowd->spots && !find_entrance(s, first, size, &spot)) return THRONG_OK;
    for (uint32_t i = 0; i < size; i++) {
        if (s->crowd->spots) spot = s->crowd->spots[first + i];
        throng_person_def person = throng_crowd_person(s->crowd, &s->scene->world, first + i, spot);
        probe *p = &s->probes[s->count];
        *p = (probe){.index = first + i, .group_size = i ? 0 : size};
        RETURN_IF_FAILED(throng_person_add(s->world, &person, &p->id, s->err));
        s->count++;
    }
    return THRONG_OK;
}

static throng_status add_probes(survey *s) {
    const throng_crowd *crowd = s->crowd;
    uint64_t wanted = FEWEST_PROBES + (MOST_PROBES - FEWEST_PROBES) / (crowd->stop_count / 4 + 1);
    for (uint32_t first = 0, size, tried = 0; first < crowd->count; first += size) {
        size = throng_crowd_group_size(crowd, s->scene->world.seed, first);
        if ((uint64_t)tried * crowd->count > first * wanted) continue;
        tried += size;
        RETURN_IF_FAILED(add_group(s, first, size));
    }
    return THRONG_OK;
}

static throng_status bind_groups(survey *s, bool together) {
    for (const probe *p = s->probes; p < s->probes + s->count; p += p->group_size) {
        throng_person_id ids[THRONG_MAX_GROUP];
        for (uint32_t i = 0; i < p->group_size; i++) ids[i] = p[i].id;
        for (uint32_t i = 0; i < p->group_size && !together; i++)
            RETURN_IF_FAILED(throng_people_group(s->world, &ids[i], 1, s->err));
        if (together) RETURN_IF_FAILED(throng_people_group(s->world, ids, p->group_size, s->err));
    }
    return THRONG_OK;
}

static throng_person person_of(const survey *s, const probe *p) {
    throng_person person = {0};
    (void)throng_person_read(s->world, p->id, &person, sizeof person, NULL); // None ever leaves.
    return person;
}

static throng_status find_those_stuck(survey *s) {
    RETURN_IF_FAILED(throng_world_plan(s->world, s->err));
    for (probe *p = s->probes; p < s->probes + s->count; p++)
        p->stuck = person_of(s, p).status == THRONG_UNREACHABLE;
    return THRONG_OK;
}

// ---- Verdicts ----

// A gap that bodies fit may still be lost between the cells of a flow.
static throng_status warn_of_those_cut_off(survey *s) {
    if (!throng_world_read_flow(s->world, NULL, 0, NULL, 0))
        RETURN_IF_FAILED(throng_world_add_flow(s->world, &s->scene->flow, s->err));
    for (const probe *p = s->probes; p < s->probes + s->count; p++) {
        throng_person person = person_of(s, p);
        if (throng_flow_cuts_off(s->world, (throng_point){person.x, person.y}))
            return throng_scene_warn(s->scene, s->crowd->goal_origin, s->err,
                                     "the flow's cells of %g m leave no way out from (%.2f, %.2f); "
                                     "make flow.cell at most half as wide as the narrowest gap",
                                     s->scene->flow.cell, person.x, person.y);
    }
    return THRONG_OK;
}

static throng_status warn_of_those_stuck(survey *s, const char *goal) {
    RETURN_IF_FAILED(find_those_stuck(s));
    uint32_t stuck = 0;
    throng_person first = {0};
    for (const probe *p = s->probes; p < s->probes + s->count; p++)
        if (p->stuck && stuck++ == 0) first = person_of(s, p);
    if (!stuck)
        return s->crowd->carried && !s->crowd->circles ? warn_of_those_cut_off(s) : THRONG_OK;
    return throng_scene_warn(s->scene, s->crowd->goal_origin, s->err,
                             "%s is unreachable for %s%.0f of %u people, such as person %u, of "
                             "radius %.2f at (%.2f, %.2f)",
                             goal, s->count < s->crowd->count ? "about " : "",
                             (double)stuck / s->count * s->crowd->count, s->crowd->count,
                             first.serial, first.radius, first.x, first.y);
}

static throng_status warn_if_all_stuck(survey *s, const char *goal) {
    RETURN_IF_FAILED(find_those_stuck(s));
    for (const probe *p = s->probes; p < s->probes + s->count; p++)
        if (!p->stuck) return THRONG_OK;
    if (!s->count) return THRONG_OK;
    return throng_scene_warn(s->scene, s->asker, s->err,
                             "nobody in this crowd can reach %s; is it off the plan, on another "
                             "storey or walled off?",
                             goal);
}

// `stuck` says how each member fares alone.
static throng_status refuse_if_split(survey *s, const probe *group, const char *goal) {
    const probe *able = NULL, *unable = NULL;
    bool held = false;
    for (const probe *p = group + group->group_size; p-- > group;) {
        *(p->stuck ? &unable : &able) = p;
        held |= person_of(s, p).status == THRONG_UNREACHABLE;
    }
    if (!held || !able) return THRONG_OK;
    char cause[80] = "no one way suits them all";
    if (unable) {
        throng_person_def person =
            throng_crowd_person(s->crowd, &s->scene->world, unable->index, (throng_point){0, 0});
        (void)snprintf(cause, sizeof cause, "person %u, %sof radius %.2f, cannot", person.serial,
                       person.wheelchair ? "in a wheelchair " : "", person.radius);
    }
    uint32_t serial = s->crowd->first_serial;
    throng_origin origin = s->crowd->group_origin;
    return throng_fail_at(s->err, THRONG_BAD_INPUT, origin.file, origin.line,
                          "the group of people %u to %u has no common route: person %u can reach "
                          "%s, but %s; expected a way that all of them can take",
                          serial + group->index, serial + group->index + group->group_size - 1,
                          serial + able->index, goal, cause);
}

static throng_status refuse_split_groups(survey *s, const char *goal) {
    RETURN_IF_FAILED(find_those_stuck(s));
    RETURN_IF_FAILED(bind_groups(s, true));
    RETURN_IF_FAILED(throng_world_plan(s->world, s->err));
    for (const probe *p = s->probes; p < s->probes + s->count; p += p->group_size)
        RETURN_IF_FAILED(refuse_if_split(s, p, goal));
    return bind_groups(s, false);
}

// ---- The survey ----

static throng_status survey_goals(survey *s) {
    const throng_crowd *crowd = s->crowd;
    for (const probe *p = s->probes; p < s->probes + s->count; p++)
        RETURN_IF_FAILED(throng_person_set_goal(s->world, p->id, crowd->goal_storeys[p->index],
                                                crowd->goals[p->index], THRONG_STAY, s->err));
    return s->verdict(s, "their goal");
}

static throng_status send_probes(survey *s, throng_route_id route) {
    for (const probe *p = s->probes; p < s->probes + s->count; p++)
        RETURN_IF_FAILED(throng_person_set_route(s->world, p->id, route, s->err));
    return THRONG_OK;
}

// Whether a probe can stand at a stop, and where.
static bool find_stand(const survey *s, const throng_stop *stop, const throng_person *person,
                       throng_point *spot) {
    for (uint64_t attempt = 0; attempt < (stop->area ? 16 : 1); attempt++) {
        *spot = stop->area ? throng_area_random_point(stop->area, person->serial + (attempt << 32))
                           : stop->point;
        if (throng_place_clearance(s->scene->place, stop->storey, *spot) >= person->radius)
            return true;
    }
    return false;
}

// Without one-way links, each stop can be tried straight from the start. With them, it matters
// where people come from, so those who can reach a stop are moved there.
static throng_status move_probes(survey *s, const throng_stop *stop) {
    for (probe *p = s->probes; p < s->probes + s->count; p++) {
        throng_person old = person_of(s, p);
        throng_point spot;
        if (p->stuck || !find_stand(s, stop, &old, &spot)) continue;
        throng_person_def person = throng_crowd_person(s->crowd, &s->scene->world, p->index, spot);
        person.storey = stop->storey;
        RETURN_IF_FAILED(throng_person_remove(s->world, p->id, s->err));
        RETURN_IF_FAILED(throng_person_add(s->world, &person, &p->id, s->err));
    }
    return THRONG_OK;
}

static throng_status try_stop(survey *s, const throng_stop *alternatives, uint32_t count,
                              const char *name) {
    throng_route_def def;
    throng_route_def_init(&def);
    def.stops = alternatives;
    def.stop_count = count;
    def.then = THRONG_STAY;
    throng_route_id route;
    RETURN_IF_FAILED(throng_route_add(s->world, &def, &route, s->err));
    RETURN_IF_FAILED(send_probes(s, route));
    RETURN_IF_FAILED(s->verdict(s, name));
    RETURN_IF_FAILED(send_probes(s, (throng_route_id){0}));
    return throng_route_remove(s->world, route, s->err);
}

static throng_status survey_stop(survey *s, const throng_stop *alternatives, uint32_t count,
                                 uint32_t number) {
    char name[64] = "the ground to wander on";
    if (!s->tries_alternatives) {
        if (alternatives->kind != THRONG_STOP_RANDOM)
            (void)snprintf(name, sizeof name, "stop %u of the route", number);
        return try_stop(s, alternatives, count, name);
    }
    for (uint32_t i = 0; count > 1 && i < count; i++) {
        throng_stop alone = alternatives[i];
        alone.alternative = 0;
        (void)snprintf(name, sizeof name, "alternative %u of stop %u", i + 1, number);
        RETURN_IF_FAILED(try_stop(s, &alone, 1, name));
    }
    return THRONG_OK;
}

// The crowd's machine, if this survey is to try the places that it sends them to.
static const throng_machine *sender_of(const survey *s) {
    if (!s->tries_alternatives || !s->crowd->machine || s->crowd->rank == THRONG_PINNED)
        return NULL;
    const throng_machine *machine = s->scene->script.machines[s->crowd->machine - 1];
    return machine->journey_count ? machine : NULL;
}

static throng_status survey_destinations(survey *s, const throng_machine *machine) {
    for (const throng_mention *m = machine->mentions;
         m < machine->mentions + machine->mention_count; m++) {
        if (m->use != THRONG_USE_DESTINATION) continue;
        const throng_destination *to = s->scene->script.destinations;
        while (strcmp(to->name, m->name.text) != 0) to++;
        const throng_stop stop = {.kind = to->area ? THRONG_STOP_AREA : THRONG_STOP_POINT,
                                  .storey = to->storey,
                                  .point = to->point,
                                  .area = to->area};
        char name[320];
        (void)snprintf(name, sizeof name, "'%.63s', where %.200s:%u sends them", m->name.text,
                       machine->file, m->line);
        RETURN_IF_FAILED(try_stop(s, &stop, 1, name));
    }
    return THRONG_OK;
}

static throng_status survey_crowd(survey *s) {
    const throng_crowd *crowd = s->crowd;
    RETURN_IF_FAILED(add_probes(s));
    s->asker = crowd->origin;
    if (sender_of(s)) RETURN_IF_FAILED(survey_destinations(s, sender_of(s)));
    s->asker = crowd->goal_origin;
    if (crowd->goals && !s->tries_alternatives) RETURN_IF_FAILED(survey_goals(s));
    for (uint32_t first = 0, end, number = 1; first < crowd->stop_count; first = end, number++) {
        for (end = first + 1; end < crowd->stop_count && crowd->stops[end].alternative;) end++;
        RETURN_IF_FAILED(survey_stop(s, &crowd->stops[first], end - first, number));
        if (s->follows_route && end == first + 1 && end < crowd->stop_count)
            RETURN_IF_FAILED(move_probes(s, &crowd->stops[first]));
    }
    while (s->count)
        RETURN_IF_FAILED(throng_person_remove(s->world, s->probes[--s->count].id, s->err));
    return THRONG_OK;
}

static throng_status prepare(survey *s) {
    throng_world_def def = s->scene->world;
    def.capacity = PROBE_ROOM;
    def.search = THRONG_SEARCH_BANDS;
    s->probes = throng_allocate(NULL, PROBE_ROOM, sizeof *s->probes);
    return s->probes ? throng_world_create(&def, &s->world, s->err) : throng_fail_memory(s->err);
}

// Leaves out crowds whose groups are all smaller than `least_group`.
static throng_status survey_scene(survey s, uint32_t least_group) {
    const throng_scene *scene = s.scene;
    throng_status status = THRONG_OK;
    for (uint32_t i = 0; i < scene->crowd_count && status == THRONG_OK; i++) {
        s.crowd = &scene->crowds[i];
        bool has_goals = s.tries_alternatives ? throng_crowd_has_choice(s.crowd) || sender_of(&s)
                                              : s.crowd->goals || s.crowd->stop_count;
        if (!has_goals || s.crowd->largest_group < least_group) continue;
        if (!s.world) status = prepare(&s);
        if (status == THRONG_OK) status = survey_crowd(&s);
        if (status != THRONG_BAD_INPUT) // That is a verdict, which says where.
            status =
                throng_blame(s.asker.file ? s.asker : s.crowd->origin, "this crowd", status, s.err);
    }
    if (s.world) throng_world_destroy(s.world);
    throng_release(NULL, s.probes);
    return status;
}

static bool has_one_way_link(const throng_place *place) {
    throng_link_def link;
    for (uint32_t i = 0; throng_place_link(place, i, &link, sizeof link); i++)
        if (link.one_way) return true;
    return false;
}

throng_status throng_scene_warn_of_unreachable(throng_scene *scene, throng_error *err) {
    return survey_scene((survey){.scene = scene,
                                 .err = err,
                                 .verdict = warn_of_those_stuck,
                                 .follows_route = has_one_way_link(scene->place)},
                        1);
}

throng_status throng_scene_check_alternatives(throng_scene *scene, throng_error *err) {
    return survey_scene(
        (survey){
            .scene = scene, .err = err, .verdict = warn_if_all_stuck, .tries_alternatives = true},
        1);
}

throng_status throng_scene_check_groups(throng_scene *scene, throng_error *err) {
    return survey_scene((survey){.scene = scene, .err = err, .verdict = refuse_split_groups}, 2);
}
