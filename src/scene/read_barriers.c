// The keys `barriers` and `events`.
#include <stdlib.h>

#include "base/memory.h"
#include "base/try.h"
#include "place/flight.h"
#include "scene/read.h"

// Ground that is only bordered does not count, unless that is at the mouth of a flight.
static throng_status touches_ground(throng_scene_reader *r, const throng_barrier *barrier,
                                    bool *out) {
    const throng_place *place = r->scene->place;
    const throng_area *ground = throng_place_ground(place, barrier->storey);
    *out = false;
    for (uint64_t i = 0; i < 32 && !*out;
         i++) // Far quicker than the scan, and nearly always enough.
        *out = throng_area_contains(ground, throng_area_random_point(barrier->area, i));
    throng_link_def link;
    for (uint32_t i = 0; !*out && throng_place_link(place, i, &link, sizeof link); i++)
        *out = (link.from_storey == barrier->storey &&
                throng_area_contains(barrier->area, link.from)) ||
               (link.to_storey == barrier->storey && throng_area_contains(barrier->area, link.to));
    if (*out) return THRONG_OK;
    throng_spans spans;
    RETURN_IF_FAILED(
        throng_spans_scan(barrier->area, place, barrier->storey, 0.05, &spans, r->err));
    *out = spans.count > 0;
    throng_spans_clear(&spans);
    return THRONG_OK;
}

throng_status throng_check_barrier(throng_scene_reader *r, const throng_node *name,
                                   const throng_barrier *barrier) {
    uint32_t count, corners = 0;
    const throng_ring *rings = throng_area_rings(barrier->area, &count);
    for (uint32_t i = 0; i < count; i++) corners += rings[i].count;
    if (corners > THRONG_MAX_OBSTACLE_VERTICES)
        return throng_fail_on(r->err, name,
                              "the barrier '%.60s' has %u corners; expected at most %d", name->text,
                              corners, THRONG_MAX_OBSTACLE_VERTICES);
    bool touches;
    RETURN_IF_FAILED(touches_ground(r, barrier, &touches));
    if (touches) return THRONG_OK;
    return throng_scene_warn(
        r->scene, name->origin, r->err,
        "the barrier '%.60s' stops nobody, as it touches no walkable ground of '%.60s'%s",
        name->text, r->scene->storey_names[barrier->storey],
        r->scene->link_count
            ? "; to shut a flight, put it across a mouth, or close the link by name"
            : "");
}

static throng_status read_barrier(throng_scene_reader *r, const throng_entry *entry,
                                  throng_barrier *barrier) {
    throng_site site;
    bool closed = false;
    RETURN_IF_FAILED(throng_find_site(r, entry->value, KEY_BARRIERS, KEY_BARRIERS, &site));
    RETURN_IF_FAILED(throng_site_area(r, site, &barrier->area, &barrier->storey));
    if (entry->value->kind == THRONG_NODE_MAP)
        RETURN_IF_FAILED(throng_key_flag(entry->value, KEY_CLOSED, &closed, r->err));
    barrier->closed = closed;
    return throng_check_barrier(r, entry->key, barrier);
}

// ---- The barriers that shut a link ----

// Each covers the point at which routes enter the link, and little else.
static void outline_end(const throng_link_def *link, uint32_t end, throng_point corners[4]) {
    if (link->kind < THRONG_LIFT) {
        // Deeper inside than out, so that whoever is under it steps back and not on to the flight.
        throng_mouth mouth = throng_mouth_of(link, end);
        throng_mouth_strip(&mouth, -0.1, 0.25, 0, corners);
        return;
    }
    throng_mouth square = {.at = end ? link->to : link->from, .inwards = {1, 0}, .half = 0.25};
    throng_mouth_strip(&square, -square.half, square.half, 0, corners);
}

throng_status throng_add_link_barriers(throng_scene *scene, uint32_t index, bool closed,
                                       throng_error *err) {
    throng_link_def link;
    (void)throng_place_link(scene->place, index, &link, sizeof link);
    scene->link_barriers[index] = scene->barrier_count;
    for (uint32_t end = 0; end < 2; end++) {
        throng_point corners[4];
        throng_area *made;
        outline_end(&link, end, corners);
        RETURN_IF_FAILED(
            throng_area_create(&(throng_ring){corners, 4, THRONG_OUTLINE}, 1, NULL, &made, err));
        const throng_area *area = throng_area_set_add(&scene->areas, made);
        if (!area) return throng_fail_memory(err);
        scene->barriers[scene->barrier_count++] = (throng_barrier){
            scene->link_names[index], area, end ? link.to_storey : link.from_storey, closed};
    }
    return THRONG_OK;
}

static throng_status read_closed_links(throng_scene_reader *r, const throng_node *map) {
    for (uint32_t i = 0; i < r->scene->link_count; i++) {
        bool closed = false;
        r->scene->link_barriers[i] = THRONG_NO_BARRIER;
        if (!map || i >= map->count) continue; // It is the plan's.
        RETURN_IF_FAILED(throng_key_flag(map->entries[i].value, KEY_LINK_CLOSED, &closed, r->err));
        if (closed) RETURN_IF_FAILED(throng_add_link_barriers(r->scene, i, true, r->err));
    }
    return THRONG_OK;
}

// ---- Events ----

typedef struct event_reader {
    throng_scene *scene;
    const char **names;            // Of the barriers in the file, and then of the links.
    uint32_t own_count;            // Of those barriers.
    const throng_node **opened_by; // For each name, the latest event to open it.
    throng_error *err;
} event_reader;

static throng_status add_change(throng_scene *scene, throng_change change, throng_error *err) {
    if (change.tick == 0) {
        scene->barriers[change.barrier].closed = change.closes;
        return THRONG_OK;
    }
    if (!throng_reserve(NULL, scene->changes, scene->change_count + 1))
        return throng_fail_memory(err);
    change.order = scene->change_count;
    scene->changes[scene->change_count++] = change;
    return THRONG_OK;
}

static throng_status change_link(throng_scene *scene, uint32_t link, throng_change change,
                                 throng_error *err) {
    if (scene->link_barriers[link] == THRONG_NO_BARRIER)
        RETURN_IF_FAILED(throng_add_link_barriers(scene, link, false, err));
    change.barrier = scene->link_barriers[link];
    RETURN_IF_FAILED(add_change(scene, change, err));
    change.barrier++;
    return add_change(scene, change, err);
}

static throng_status read_changes(event_reader *e, const throng_node *event, throng_key key,
                                  uint64_t tick) {
    const throng_node *given = throng_key_value(event, key);
    if (!given) return THRONG_OK;
    const char *noun = e->scene->link_count ? "barrier or link" : "barrier";
    bool is_list = given->kind == THRONG_NODE_LIST;
    for (uint32_t i = 0; i < (is_list ? given->count : 1); i++) {
        const throng_node *name = is_list ? given->items[i] : given;
        uint32_t index;
        RETURN_IF_FAILED(throng_find_name(e->names, name, noun, &index, e->err));
        throng_change change = {.tick = tick, .barrier = index, .closes = key == KEY_CLOSE};
        if (!change.closes) e->opened_by[index] = event;
        else if (e->opened_by[index] == event)
            return throng_fail_on(e->err, name,
                                  "the event both opens and closes '%.60s'; expected one or the "
                                  "other",
                                  name->text);
        RETURN_IF_FAILED(index < e->own_count
                             ? add_change(e->scene, change, e->err)
                             : change_link(e->scene, index - e->own_count, change, e->err));
    }
    return THRONG_OK;
}

static throng_status read_event(event_reader *e, const throng_node *event) {
    double time = -1;
    RETURN_IF_FAILED(throng_key_check(event, KEY_EVENTS, e->err));
    RETURN_IF_FAILED(throng_key_number(event, KEY_EVENT_AT, &time, e->err));
    if (time < 0)
        return throng_fail_on(e->err, event, "the event has no time; expected at: SECONDS");
    if (!throng_key_value(event, KEY_OPEN) && !throng_key_value(event, KEY_CLOSE) &&
        !throng_key_value(event, KEY_EVENT_LOOK) && !throng_key_value(event, KEY_EVENT_DO) &&
        !throng_key_value(event, KEY_EVENT_SIGNAL) && !throng_key_value(event, KEY_MATCH) &&
        !throng_key_value(event, KEY_EVENT_SET) && !throng_key_value(event, KEY_WAVE))
        return throng_fail_on(
            e->err, event,
            "the event does nothing; expected open or close, with a barrier or a "
            "link; a look; a signal; do, with an action; or for spectators match, set or wave");
    uint64_t tick = throng_scene_ticks(e->scene, time);
    if (tick > e->scene->steps)
        RETURN_IF_FAILED(
            throng_scene_warn(e->scene, event->origin, e->err,
                              "the event at %.10g s never happens, as the duration is %.10g s",
                              time, (double)e->scene->steps * e->scene->world.time_step));
    RETURN_IF_FAILED(read_changes(e, event, KEY_OPEN, tick));
    return read_changes(e, event, KEY_CLOSE, tick);
}

static int compare_changes(const void *left, const void *right) {
    const throng_change *a = left, *b = right;
    if (a->tick != b->tick) return a->tick < b->tick ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static throng_status read_events(event_reader *e, const throng_node *list) {
    throng_scene *scene = e->scene;
    if (!list) return THRONG_OK;
    if (list->kind != THRONG_NODE_LIST && (list->kind != THRONG_NODE_MAP || list->count))
        return throng_key_fail(list, KEY_EVENTS, e->err);
    for (uint32_t i = 0; i < list->count; i++) RETURN_IF_FAILED(read_event(e, list->items[i]));
    if (scene->change_count)
        qsort(scene->changes, scene->change_count, sizeof *scene->changes, compare_changes);
    return THRONG_OK;
}

throng_status throng_read_barriers(throng_scene_reader *r, const throng_node *root) {
    throng_scene *scene = r->scene;
    const throng_node *map = throng_key_value(root, KEY_BARRIERS);
    const char **names;
    uint32_t own, links = scene->link_count;
    RETURN_IF_FAILED(throng_read_names(r, map, KEY_BARRIERS,
                                       THRONG_MAX_OBSTACLES - 2 * THRONG_MAX_LINKS, &names, &own));
    event_reader e = {.scene = scene, .own_count = own, .err = r->err};
    scene->barriers = throng_arena_take(&scene->arena, own + 2 * links, sizeof(throng_barrier));
    scene->link_barriers = throng_arena_take(&scene->arena, links, sizeof(uint32_t));
    e.names = throng_arena_take(&r->scratch, own + links + 1, sizeof *e.names);
    e.opened_by = throng_arena_take(&r->scratch, own + links, sizeof(throng_node *));
    if (!scene->barriers || !scene->link_barriers || !e.names || !e.opened_by)
        return throng_fail_memory(r->err);
    scene->barrier_count = own;
    for (uint32_t i = 0; i < own; i++) {
        scene->barriers[i].name = e.names[i] = names[i];
        RETURN_IF_FAILED(read_barrier(r, &map->entries[i], &scene->barriers[i]));
    }
    for (uint32_t i = 0; i < links; i++) e.names[own + i] = scene->link_names[i];
    RETURN_IF_FAILED(read_closed_links(r, throng_key_value(root, KEY_LINKS)));
    return read_events(&e, throng_key_value(root, KEY_EVENTS));
}
