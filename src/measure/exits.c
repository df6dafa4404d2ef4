#include "measure/exits.h"

#include <string.h>

#include "base/memory.h"

#define NEAR_EXIT 1.0 // Metres beyond their radius. Walls may keep a body from a point.

// Equal areas are one and the same in a scene.
static uint32_t find_exit(const throng_exits *exits, const throng_stop *stop) {
    for (uint32_t i = 0; i < exits->count; i++) {
        const throng_stop *known = exits->items[i].stop;
        if (known->storey == stop->storey && known->area == stop->area &&
            (stop->area || (known->point.x == stop->point.x && known->point.y == stop->point.y)))
            return i;
    }
    return THRONG_ELSEWHERE;
}

static throng_box bounds_of(const throng_stop *stop) {
    throng_point p = stop->point;
    return stop->area ? throng_area_bounds(stop->area) : (throng_box){p.x, p.y, p.x, p.y};
}

static void add_exit(throng_exits *exits, const throng_stop *stop, const char *name) {
    uint32_t index = find_exit(exits, stop);
    if (index == THRONG_ELSEWHERE) {
        if (exits->count == THRONG_MOST_EXITS) return;
        index = exits->count++;
        exits->items[index] = (throng_exit_site){stop, NULL, bounds_of(stop)};
    }
    if (!exits->items[index].name) exits->items[index].name = name;
}

static throng_stop_list last_stops(const throng_crowd *crowd) {
    if (!crowd->stop_count || !throng_crowd_has_end(crowd)) return (throng_stop_list){NULL, 0};
    return throng_stops_before(crowd, crowd->stop_count);
}

static bool leaves_at(const throng_machine *machine, const char *name) {
    for (int32_t j = 0; j < machine->journey_count; j++) {
        const throng_journey *journey = &machine->journeys[j];
        for (int32_t i = 0; journey->ending == THRONG_END_LEAVE && i < journey->count; i++)
            if (strcmp(machine->mentions[journey->destinations[i]].name.text, name) == 0)
                return true;
    }
    return false;
}

static bool add_ways_out(throng_exits *exits, const throng_script *script, uint32_t machine) {
    throng_stop *stops = throng_arena_take(&exits->arena, script->destination_count, sizeof *stops);
    uint32_t count = 0;
    for (uint32_t i = 0; stops && i < script->destination_count; i++) {
        const throng_destination *to = &script->destinations[i];
        if (!leaves_at(script->machines[machine], to->name)) continue;
        stops[count] = (throng_stop){.kind = to->area ? THRONG_STOP_AREA : THRONG_STOP_POINT,
                                     .storey = to->storey,
                                     .point = to->point,
                                     .area = to->area,
                                     .alternative = count > 0};
        add_exit(exits, &stops[count++], to->name);
    }
    exits->of_machines[machine] = (throng_stop_list){stops, count};
    return stops != NULL;
}

bool throng_exits_start(throng_measurer *m) {
    throng_exits *exits = m->exits = throng_allocate(NULL, 1, sizeof *exits);
    if (!exits) return false;
    for (uint32_t c = 0; c < m->scene->crowd_count; c++) {
        const throng_crowd *crowd = &m->scene->crowds[c];
        for (uint32_t i = crowd->stop_count - last_stops(crowd).count; i < crowd->stop_count; i++)
            add_exit(exits, &crowd->stops[i], crowd->stop_names ? crowd->stop_names[i] : NULL);
    }
    for (uint32_t i = 0; i < m->scene->script.machine_count; i++)
        if (!add_ways_out(exits, &m->scene->script, i)) return false;
    return true;
}

void throng_exits_end(throng_measurer *m) {
    if (m->exits) throng_arena_clear(&m->exits->arena);
    throng_release(NULL, m->exits);
}

// ---- Arriving ----

typedef struct choice {
    const throng_stop *stop;
    double distance;
} choice;

// An area that holds them comes before one whose bounds merely do.
static void consider(choice *best, throng_stop_list stops, const throng_person *person) {
    const throng_point at = {person->x, person->y};
    for (uint32_t i = 0; i < stops.count; i++) {
        const throng_stop *stop = &stops.items[i];
        double distance = stop->area && throng_area_contains(stop->area, at)
                              ? -1
                              : throng_box_distance(bounds_of(stop), at);
        if (stop->storey == person->storey && distance < best->distance)
            *best = (choice){stop, distance};
    }
}

bool throng_find_exit_taken(const throng_measurer *m, const throng_person *person, uint32_t *exit) {
    const throng_crowd *crowd = throng_scene_crowd_of(m->scene, person->serial);
    if (!throng_should_arrive(m, crowd)) return false;
    // Those who stay settle further off as their goal fills.
    const bool is_surely_there = !crowd->machine || crowd->then == THRONG_STAY;
    choice best = {NULL, NEAR_EXIT + person->radius};
    consider(&best, last_stops(crowd), person);
    consider(&best, throng_ways_out(m, crowd), person);
    if (!best.stop && is_surely_there) {
        best.distance = INFINITY;
        consider(&best, last_stops(crowd), person);
    }
    // A recording, or a goal of somebody's own, may end in another crowd's exit.
    if (!best.stop && (crowd->playback || crowd->goals)) {
        best.distance = 0;
        for (uint32_t i = 0; i < m->exits->count; i++)
            consider(&best, (throng_stop_list){m->exits->items[i].stop, 1}, person);
    }
    *exit = best.stop ? find_exit(m->exits, best.stop) : THRONG_ELSEWHERE;
    return best.stop || !crowd->machine || crowd->goals;
}
