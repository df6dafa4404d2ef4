// When people arrive, by exit and by crowd.
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "measure/state.h"

#define MOST_EXITS 1024
#define ELSEWHERE MOST_EXITS
#define NEAR_EXIT 1.0 // Metres beyond their radius. Walls may keep a body from a point.

typedef struct exit_site {
    const throng_stop *stop;
    const char *name; // Or NULL.
    throng_box bounds;
} exit_site;

struct throng_exits {
    exit_site items[MOST_EXITS];
    uint32_t count;
};

// ---- Exits ----

// Equal areas are one and the same in a scene.
static uint32_t find_exit(const throng_exits *exits, const throng_stop *stop) {
    for (uint32_t i = 0; i < exits->count; i++) {
        const throng_stop *known = exits->items[i].stop;
        if (known->storey == stop->storey && known->area == stop->area &&
            (stop->area || (known->point.x == stop->point.x && known->point.y == stop->point.y)))
            return i;
    }
    return ELSEWHERE;
}

// The first of the alternatives that end a crowd's route, or the count of its stops if none do.
static uint32_t first_last_stop(const throng_crowd *crowd) {
    if (!crowd->stop_count || !throng_crowd_has_end(crowd)) return crowd->stop_count;
    uint32_t first = crowd->stop_count - 1;
    while (crowd->stops[first].alternative) first--;
    return first;
}

static throng_box bounds_of(const throng_stop *stop) {
    throng_point p = stop->point;
    return stop->area ? throng_area_bounds(stop->area) : (throng_box){p.x, p.y, p.x, p.y};
}

bool throng_exits_start(throng_measurer *m) {
    throng_exits *exits = m->exits = throng_allocate(NULL, 1, sizeof *exits);
    for (uint32_t c = 0; exits && c < m->scene->crowd_count; c++) {
        const throng_crowd *crowd = &m->scene->crowds[c];
        for (uint32_t i = first_last_stop(crowd); i < crowd->stop_count; i++) {
            const throng_stop *stop = &crowd->stops[i];
            uint32_t index = find_exit(exits, stop);
            if (index == ELSEWHERE && exits->count == MOST_EXITS) continue;
            if (index == ELSEWHERE) {
                index = exits->count++;
                exits->items[index] = (exit_site){stop, NULL, bounds_of(stop)};
            }
            if (!exits->items[index].name && crowd->stop_names)
                exits->items[index].name = crowd->stop_names[i];
        }
    }
    return exits != NULL;
}

void throng_exits_end(throng_measurer *m) { throng_release(NULL, m->exits); }

// An area that holds them comes before one whose bounds merely do.
static double distance_to(const throng_stop *stop, const throng_person *person) {
    throng_point at = {person->x, person->y};
    if (stop->storey != person->storey) return INFINITY;
    if (stop->area && throng_area_contains(stop->area, at)) return -1;
    return throng_box_distance(bounds_of(stop), at);
}

// A machine or a recording may end somebody's way at another crowd's exit.
uint32_t throng_exit_taken(const throng_measurer *m, const throng_person *person) {
    const throng_crowd *crowd = throng_scene_crowd_of(m->scene, person->serial);
    const throng_stop *best = NULL;
    double least = crowd->machine ? NEAR_EXIT + person->radius : INFINITY;
    for (uint32_t i = first_last_stop(crowd); i < crowd->stop_count; i++) {
        double distance = distance_to(&crowd->stops[i], person);
        if (distance >= least) continue;
        least = distance;
        best = &crowd->stops[i];
    }
    if (best) return find_exit(m->exits, best);
    for (uint32_t i = 0; i < m->exits->count; i++)
        if (distance_to(m->exits->items[i].stop, person) <= 0) return i;
    return ELSEWHERE;
}

// ---- Results ----

// One named area may be an exit on several storeys.
static const char *name_exit(const throng_measurer *m, uint32_t index, throng_measurements *out) {
    const exit_site *all = m->exits->items, *site = &all[index];
    char name[32];
    if (!site->name) {
        (void)snprintf(name, sizeof name, "exit %u", index + 1);
        return throng_keep_name(out, name);
    }
    for (uint32_t i = 0; i < m->exits->count; i++) {
        if (i == index || !all[i].name || strcmp(all[i].name, site->name) != 0) continue;
        const char *storey = m->scene->storey_names[site->stop->storey];
        size_t room = strlen(site->name) + strlen(storey) + sizeof " ()";
        char *both = throng_arena_take(&out->arena, room, 1);
        if (both) (void)snprintf(both, room, "%s (%s)", site->name, storey);
        return both;
    }
    return throng_keep_name(out, site->name);
}

static throng_crossing arrival_of(const throng_measurer *m, uint32_t id) {
    uint64_t tick = m->traces[id].arrived - 1;
    return (throng_crossing){throng_time_of(m, tick), tick, id};
}

// `list` has room for everybody who arrived.
static bool report_exits(const throng_measurer *m, throng_crossing *list,
                         throng_measurements *out) {
    uint32_t counts[MOST_EXITS + 1] = {0}, ends[MOST_EXITS + 1] = {0};
    const uint32_t people = m->scene->people, known = m->exits->count;
    for (uint32_t id = 1; id <= people; id++)
        if (m->traces[id].arrived) counts[m->traces[id].exit]++;
    for (uint32_t i = 1; i <= MOST_EXITS; i++) ends[i] = ends[i - 1] + counts[i - 1];
    for (uint32_t id = 1; id <= people; id++)
        if (m->traces[id].arrived) list[ends[m->traces[id].exit]++] = arrival_of(m, id);
    out->exit_count = known + (counts[ELSEWHERE] > 0);
    throng_exit_result *results = throng_arena_take(&out->arena, out->exit_count, sizeof *results);
    out->exits = results;
    for (uint32_t i = 0; results && i < out->exit_count; i++) {
        const uint32_t index = i < known ? i : ELSEWHERE;
        throng_exit_result *r = &results[i];
        *r = (throng_exit_result){.name = "elsewhere", .bounds = {NAN, NAN, NAN, NAN}};
        if (i < known) {
            r->name = name_exit(m, i, out);
            r->bounds = m->exits->items[i].bounds;
            r->storey = m->exits->items[i].stop->storey;
        }
        if (!r->name || !throng_passage_of(m, list + ends[index] - counts[index], counts[index],
                                           out, &r->passage, &r->flows))
            return false;
    }
    return results != NULL;
}

// `r` comes with the count of its stragglers as its people.
static bool report_crowd(const throng_measurer *m, uint32_t first, uint32_t count,
                         throng_crossing *list, throng_measurements *out, throng_crowd_result *r) {
    uint32_t arrived = 0;
    for (uint32_t id = first; id < first + count; id++)
        if (m->traces[id].arrived) list[arrived++] = arrival_of(m, id);
    if (!r->name || !throng_passage_of(m, list, arrived, out, &r->passage, NULL)) return false;
    r->people += arrived;
    r->clearing_time = r->overdue ? NAN : r->passage.last;
    return true;
}

static bool report_crowds(const throng_measurer *m, throng_crossing *list,
                          throng_measurements *out) {
    out->crowd_count = m->scene->crowd_count;
    throng_crowd_result *results =
        throng_arena_take(&out->arena, out->crowd_count, sizeof *results);
    out->crowds = results;
    if (!results) return false;
    out->all = (throng_crowd_result){.name = "", .people = out->straggler_count};
    for (uint32_t i = 0; i < out->straggler_count; i++) {
        const throng_straggler *s = &out->stragglers[i];
        results[s->crowd].people++;
        results[s->crowd].overdue += s->reason != THRONG_NO_END;
        out->all.overdue += s->reason != THRONG_NO_END;
    }
    for (uint32_t i = 0; i < out->crowd_count; i++) {
        const throng_crowd *crowd = &m->scene->crowds[i];
        char number[32];
        (void)snprintf(number, sizeof number, "crowd %u", i);
        results[i].name = throng_keep_name(out, crowd->name ? crowd->name : number);
        if (!report_crowd(m, crowd->first_serial, crowd->count, list, out, &results[i]))
            return false;
    }
    return report_crowd(m, 1, m->scene->people, list, out, &out->all);
}

bool throng_arrivals_report(throng_measurer *m, throng_measurements *out) {
    throng_crossing *list = throng_allocate(NULL, m->arrived, sizeof *list);
    bool is_whole = list && report_exits(m, list, out) && report_crowds(m, list, out);
    throng_release(NULL, list);
    return is_whole;
}
