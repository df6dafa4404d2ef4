// The key `shut`: exits, doors and links that are out of use for the whole run.
#include <string.h>

#include "base/try.h"
#include "scene/read.h"

#define MOST_SHUT 1000

typedef struct closure {
    const throng_node *name;
    throng_stop stop; // Where it is, if it is an area or a point.
    bool is_stop;
} closure;

// One of a crowd's stops, with what goes with it.
typedef struct call {
    throng_stop stop;
    throng_deed deed;
    const char *name;
} call;

typedef struct closures {
    throng_scene_reader *r;
    closure *items;
    uint32_t count;
    call *exits; // Those of all the crowds that are still open, each once.
    uint32_t exit_count;
} closures;

static bool same_place(const throng_stop *a, const throng_stop *b) {
    if (a->kind != b->kind || a->storey != b->storey) return false;
    if (a->kind != THRONG_STOP_POINT) return a->area == b->area;
    return a->point.x == b->point.x && a->point.y == b->point.y;
}

static const closure *closure_at(const closures *all, const throng_stop *stop) {
    for (const closure *c = all->items; c < all->items + all->count; c++)
        if (c->is_stop && same_place(&c->stop, stop)) return c;
    return NULL;
}

// ---- What the names stand for ----

// No event opens them again.
static void close_barriers_named(throng_scene *scene, const char *name) {
    for (uint32_t i = 0; i < scene->barrier_count; i++)
        if (strcmp(scene->barriers[i].name, name) == 0) scene->barriers[i].closed = 1;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < scene->change_count; i++)
        if (strcmp(scene->barriers[scene->changes[i].barrier].name, name) != 0)
            scene->changes[kept++] = scene->changes[i];
    scene->change_count = kept;
}

// An area becomes solid, so that nobody walks through it to an exit beyond.
static throng_status close_site(throng_scene_reader *r, closure *c) {
    throng_scene *scene = r->scene;
    throng_site site;
    RETURN_IF_FAILED(throng_find_site(r, c->name, KEY_SHUT, KEY_SITE, &site));
    c->is_stop = true;
    c->stop.kind = site.is_point ? THRONG_STOP_POINT : THRONG_STOP_AREA;
    if (site.is_point) return throng_site_point(r, site, &c->stop.point, &c->stop.storey);
    RETURN_IF_FAILED(throng_site_area(r, site, &c->stop.area, &c->stop.storey));
    throng_barrier *barrier = &scene->barriers[scene->barrier_count++];
    *barrier = (throng_barrier){throng_arena_text(&scene->arena, c->name->text, c->name->count),
                                c->stop.area, c->stop.storey, 1};
    return barrier->name ? throng_check_barrier(r, c->name, barrier) : throng_fail_memory(r->err);
}

// Of a crowd or of the plan. One that is a stop too may be shut as that.
static bool is_only_a_start(const throng_scene *scene, const char *name) {
    const throng_named_area *named = NULL;
    bool is_start = false;
    for (size_t i = 0; i < scene->named_area_count; i++)
        if (strcmp(scene->named_areas[i].name, name) == 0) named = &scene->named_areas[i];
    for (uint32_t i = 0; i < scene->plan.zone_count; i++)
        is_start |= scene->plan.zones[i].kind == THRONG_ZONE_START &&
                    strcmp(scene->plan.zones[i].name, name) == 0;
    for (const throng_crowd *c = scene->crowds; c < scene->crowds + scene->crowd_count; c++) {
        is_start |= named && c->start == named->area && c->storey == named->storey;
        for (uint32_t i = 0; c->stop_names && i < c->stop_count; i++)
            if (c->stop_names[i] && strcmp(c->stop_names[i], name) == 0) return false;
    }
    return is_start;
}

static throng_status list_names(throng_scene_reader *r, const char ***out) {
    const throng_scene *scene = r->scene;
    uint32_t areas = 0, count = 0;
    while (r->names[areas]) areas++;
    const char **names = *out = throng_arena_take(
        &r->scratch, areas + scene->barrier_count + scene->link_count + 1, sizeof *names);
    if (!names) return throng_fail_memory(r->err);
    for (uint32_t i = 0; i < areas; i++)
        if (!is_only_a_start(scene, r->names[i])) names[count++] = r->names[i];
    for (uint32_t i = 0; i < scene->link_count; i++) names[count++] = scene->link_names[i];
    for (uint32_t i = 0; i < scene->barrier_count; i++)
        if (throng_word_index(scene->link_names, scene->barriers[i].name) < 0)
            names[count++] = scene->barriers[i].name;
    return THRONG_OK;
}

static throng_status close_named(throng_scene_reader *r, const char **names, closure *c) {
    throng_scene *scene = r->scene;
    uint32_t index;
    if (c->name->kind == THRONG_NODE_TEXT && throng_word_index(names, c->name->text) < 0 &&
        is_only_a_start(scene, c->name->text))
        return throng_fail_on(r->err, c->name,
                              "'%.60s' is where people start, and cannot be shut; expected an "
                              "exit, a barrier or a link",
                              c->name->text);
    RETURN_IF_FAILED(throng_find_name(names, c->name, names[0] ? "exit, barrier or link" : "area",
                                      &index, r->err));
    int link = throng_word_index(scene->link_names, names[index]);
    if (link >= 0 && scene->link_barriers[link] == THRONG_NO_BARRIER)
        RETURN_IF_FAILED(throng_add_link_barriers(scene, (uint32_t)link, true, r->err));
    close_barriers_named(scene, names[index]);
    return throng_word_index(r->names, names[index]) >= 0 ? close_site(r, c) : THRONG_OK;
}

// ---- Where people go instead ----

// One past the last alternative of the stop at `first`.
static uint32_t end_of_choice(const throng_crowd *crowd, uint32_t first) {
    while (++first < crowd->stop_count && crowd->stops[first].alternative) continue;
    return first;
}

static call call_of(const throng_crowd *crowd, uint32_t index) {
    return (call){crowd->stops[index], crowd->stop_deeds[index], crowd->stop_names[index]};
}

static void add_exit(closures *all, call exit) {
    if (closure_at(all, &exit.stop) || all->exit_count == MOST_SHUT) return;
    for (uint32_t i = 0; i < all->exit_count; i++)
        if (same_place(&all->exits[i].stop, &exit.stop)) return;
    all->exits[all->exit_count++] = exit;
}

static void list_open_exits(closures *all) {
    const throng_scene *scene = all->r->scene;
    for (const throng_crowd *c = scene->crowds; c < scene->crowds + scene->crowd_count; c++)
        for (uint32_t i = c->then == THRONG_LEAVE && c->stop_names ? c->stop_count : 0; i--;) {
            add_exit(all, call_of(c, i));
            if (!c->stops[i].alternative) break;
        }
}

static void keep_stop(throng_crowd *crowd, call kept, uint32_t first) {
    kept.stop.alternative = crowd->stop_count > first;
    crowd->stops[crowd->stop_count] = kept.stop;
    crowd->stop_deeds[crowd->stop_count] = kept.deed;
    crowd->stop_names[crowd->stop_count++] = kept.name;
}

static throng_status send_elsewhere(const closures *all, const closure *c, bool is_exit,
                                    throng_crowd *crowd) {
    throng_scene_reader *r = all->r;
    if (!is_exit || !all->exit_count)
        return throng_fail_on(r->err, c->name,
                              "with '%.60s' shut, the crowd of line %u has nowhere to go; expected "
                              "another stop in its route, as in route: [{any: [east, west]}]",
                              c->name->text, crowd->goal_origin.line);
    for (uint32_t i = 0, first = crowd->stop_count; i < all->exit_count; i++)
        keep_stop(crowd, all->exits[i], first);
    return throng_scene_warn(r->scene, crowd->goal_origin, r->err,
                             "'%.60s' is shut and this crowd names no other exit, so it chooses "
                             "among those of the other crowds",
                             c->name->text);
}

static throng_status reroute(const closures *all, throng_crowd *crowd) {
    const throng_crowd old = *crowd;
    bool is_affected = false;
    for (uint32_t i = 0; i < old.stop_count; i++) is_affected |= !!closure_at(all, &old.stops[i]);
    if (!is_affected || !old.stop_names) return THRONG_OK;
    throng_arena *arena = &all->r->scene->arena;
    uint32_t room = old.stop_count + all->exit_count;
    crowd->stops = throng_arena_take(arena, room, sizeof *crowd->stops);
    crowd->stop_deeds = throng_arena_take(arena, room, sizeof *crowd->stop_deeds);
    crowd->stop_names = throng_arena_take(arena, room, sizeof *crowd->stop_names);
    if (!crowd->stops || !crowd->stop_deeds || !crowd->stop_names)
        return throng_fail_memory(all->r->err);
    crowd->stop_count = 0;
    for (uint32_t i = 0; i < old.stop_count;) {
        uint32_t first = crowd->stop_count, end = end_of_choice(&old, i);
        const closure *shut = NULL;
        for (; i < end; i++)
            if (!(shut = closure_at(all, &old.stops[i]))) keep_stop(crowd, call_of(&old, i), first);
        if (shut && crowd->stop_count == first)
            RETURN_IF_FAILED(send_elsewhere(
                all, shut, end == old.stop_count && old.then == THRONG_LEAVE, crowd));
    }
    return THRONG_OK;
}

throng_status throng_read_shut(throng_scene_reader *r, const throng_node *root) {
    throng_scene *scene = r->scene;
    const throng_node *given = throng_key_value(root, KEY_SHUT);
    if (!given) return THRONG_OK;
    bool is_list = given->kind == THRONG_NODE_LIST;
    closures all = {.r = r, .count = is_list ? given->count : 1};
    if (given->kind == THRONG_NODE_MAP || all.count > MOST_SHUT)
        return throng_key_fail(given, KEY_SHUT, r->err);
    const char **names;
    RETURN_IF_FAILED(list_names(r, &names));
    throng_barrier *barriers =
        throng_arena_take(&scene->arena, scene->barrier_count + 3 * all.count, sizeof *barriers);
    all.items = throng_arena_take(&r->scratch, all.count, sizeof *all.items);
    all.exits = throng_arena_take(&r->scratch, MOST_SHUT, sizeof *all.exits);
    if (!barriers || !all.items || !all.exits) return throng_fail_memory(r->err);
    scene->barriers = memcpy(barriers, scene->barriers, scene->barrier_count * sizeof *barriers);
    for (uint32_t i = 0; i < all.count; i++) {
        all.items[i].name = is_list ? given->items[i] : given;
        RETURN_IF_FAILED(close_named(r, names, &all.items[i]));
    }
    list_open_exits(&all);
    for (uint32_t i = 0; i < scene->crowd_count; i++)
        RETURN_IF_FAILED(reroute(&all, &scene->crowds[i]));
    return THRONG_OK;
}
