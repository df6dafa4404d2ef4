// The keys `barriers` and `events`.
#include <stdlib.h>

#include "base/memory.h"
#include "formats/try.h"
#include "scene/read.h"

static throng_status check_barrier(throng_scene_reader *r, const throng_node *name,
                                   const throng_barrier *barrier) {
    uint32_t count, corners = 0;
    const throng_ring *rings = throng_area_rings(barrier->area, &count);
    for (uint32_t i = 0; i < count; i++) corners += rings[i].count;
    if (corners > THRONG_MAX_OBSTACLE_VERTICES)
        return throng_fail_on(r->err, name,
                              "the barrier '%.60s' has %u corners; expected at most %d", name->text,
                              corners, THRONG_MAX_OBSTACLE_VERTICES);
    throng_box a = throng_area_bounds(barrier->area);
    throng_box b = throng_area_bounds(throng_place_ground(r->scene->place, barrier->storey));
    if (a.x0 <= b.x1 && b.x0 <= a.x1 && a.y0 <= b.y1 && b.y0 <= a.y1) return THRONG_OK;
    return throng_scene_warn(
        r->scene, name->origin, r->err,
        "the barrier '%.60s' stops nobody, as it is outside the storey '%.60s'", name->text,
        r->scene->storey_names[barrier->storey]);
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
    return check_barrier(r, entry->key, barrier);
}

// ---- Events ----

typedef struct event_reader {
    throng_scene *scene;
    const char **names;            // Of the barriers.
    const throng_node **opened_by; // For each, the latest event to open it.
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

static throng_status read_changes(event_reader *e, const throng_node *event, throng_key key,
                                  uint64_t tick) {
    const throng_node *given = throng_key_value(event, key);
    if (!given) return THRONG_OK;
    bool is_list = given->kind == THRONG_NODE_LIST;
    for (uint32_t i = 0; i < (is_list ? given->count : 1); i++) {
        const throng_node *name = is_list ? given->items[i] : given;
        throng_change change = {.tick = tick, .closes = key == KEY_CLOSE};
        RETURN_IF_FAILED(throng_find_name(e->names, name, "barrier", &change.barrier, e->err));
        if (!change.closes) e->opened_by[change.barrier] = event;
        else if (e->opened_by[change.barrier] == event)
            return throng_fail_on(e->err, name,
                                  "the event both opens and closes '%.60s'; expected one or the "
                                  "other",
                                  name->text);
        RETURN_IF_FAILED(add_change(e->scene, change, e->err));
    }
    return THRONG_OK;
}

static throng_status read_event(event_reader *e, const throng_node *event) {
    double time = -1;
    RETURN_IF_FAILED(throng_key_check(event, KEY_EVENTS, e->err));
    RETURN_IF_FAILED(throng_key_number(event, KEY_EVENT_AT, &time, e->err));
    if (time < 0)
        return throng_fail_on(e->err, event, "the event has no time; expected at: SECONDS");
    if (!throng_key_value(event, KEY_OPEN) && !throng_key_value(event, KEY_CLOSE))
        return throng_fail_on(e->err, event,
                              "the event does nothing; expected open or close, with a barrier");
    uint64_t tick = throng_scene_ticks(e->scene, time);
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
    event_reader e = {.scene = scene, .err = r->err};
    RETURN_IF_FAILED(throng_read_names(r, map, KEY_BARRIERS, THRONG_MAX_OBSTACLES, &e.names,
                                       &scene->barrier_count));
    scene->barriers =
        throng_arena_take(&scene->arena, scene->barrier_count, sizeof(throng_barrier));
    e.opened_by = throng_arena_take(&r->scratch, scene->barrier_count, sizeof(throng_node *));
    if (!scene->barriers || !e.opened_by) return throng_fail_memory(r->err);
    for (uint32_t i = 0; i < scene->barrier_count; i++) {
        scene->barriers[i].name = e.names[i];
        RETURN_IF_FAILED(read_barrier(r, &map->entries[i], &scene->barriers[i]));
    }
    return read_events(&e, throng_key_value(root, KEY_EVENTS));
}
