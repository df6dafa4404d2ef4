// Plan files in a scene: the keys that say how to read them, and what they bring beside ground.
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/regions.h"
#include "scene/read.h"

// ---- Options ----

static throng_status read_unit(const throng_node *map, double *metres, throng_error *err) {
    const throng_node *node = throng_key_value(map, KEY_PLAN_UNIT);
    if (!node) return throng_key_number(map, KEY_SCALE, metres, err);
    *metres = node->kind == THRONG_NODE_TEXT ? throng_unit_named(node->text) : 0;
    if (*metres == 0) RETURN_IF_FAILED(throng_key_number(map, KEY_PLAN_UNIT, metres, err));
    return *metres >= 1e-6 && *metres <= 1e3 ? THRONG_OK
                                             : throng_key_fail(node, KEY_PLAN_UNIT, err);
}

static throng_status read_patterns(throng_scene_reader *r, const throng_node *layers,
                                   throng_key key, const char *const **out) {
    const throng_node *given = throng_key_value(layers, key);
    if (!given) return THRONG_OK;
    bool is_list = given->kind == THRONG_NODE_LIST;
    uint32_t count = is_list ? given->count : 1;
    const char **patterns = throng_arena_take(&r->scratch, count + 1, sizeof *patterns);
    if (!patterns) return throng_fail_memory(r->err);
    for (uint32_t i = 0; i < count; i++) {
        const throng_node *name = is_list ? given->items[i] : given;
        if (name->kind != THRONG_NODE_TEXT) return throng_key_fail(name, key, r->err);
        patterns[i] = name->text;
    }
    *out = patterns;
    return THRONG_OK;
}

throng_status throng_read_plan_options(throng_scene_reader *r, const throng_node *map,
                                       throng_plan_options *options) {
    RETURN_IF_FAILED(throng_key_exclude(map, KEY_SCALE, KEY_PLAN_UNIT, r->err));
    RETURN_IF_FAILED(read_unit(map, &options->unit, r->err));
    options->has_gap |= throng_key_value(map, KEY_GAP) != NULL;
    RETURN_IF_FAILED(throng_key_number(map, KEY_GAP, &options->gap, r->err));
    RETURN_IF_FAILED(throng_read_plan_kinds(map, options, r->err));
    const throng_node *layers;
    RETURN_IF_FAILED(throng_key_map(map, KEY_LAYERS, &layers, r->err));
    for (int role = 0; role < THRONG_LAYER_ROLES; role++)
        RETURN_IF_FAILED(read_patterns(r, layers, (throng_key)(KEY_WALKABLE_LAYERS + role),
                                       &options->layers[role]));
    return read_patterns(r, layers, KEY_ONLY_LAYERS, &options->only);
}

// ---- Reading ----

static throng_status warn_of_notes(throng_scene_reader *r, const throng_floor_plan *plan) {
    enum { MOST_WARNINGS = 10 }; // Of each kind.
    for (throng_note_kind kind = THRONG_NOTE_REPAIR; kind <= THRONG_NOTE_WARNING; kind++) {
        uint32_t given = 0;
        for (uint32_t i = 0; i < plan->note_count && given < MOST_WARNINGS; i++) {
            const throng_note *note = &plan->notes[i];
            if (note->kind != kind) continue;
            throng_origin origin = {.file = note->file, .line = note->line};
            RETURN_IF_FAILED(throng_scene_warn(r->scene, origin, r->err, "%s", note->text));
            given++;
        }
        if (given < plan->noted[kind])
            RETURN_IF_FAILED(throng_scene_warn(
                r->scene, (throng_origin){.file = plan->file}, r->err,
                "there are %u more %s; throng check --json lists them, and --image shows them",
                plan->noted[kind] - given, kind == THRONG_NOTE_REPAIR ? "repairs" : "warnings"));
    }
    return THRONG_OK;
}

throng_status throng_read_plan(throng_scene_reader *r, const throng_plan_source *source,
                               throng_floor_plan *plan) {
    throng_plan_source placed = *source; // All of a scene's maps share the origin of the first.
    if (r->scene->plan.setting.has_origin) {
        placed.options.map.has_origin = true;
        placed.options.map.origin = r->scene->plan.setting.origin;
    }
    RETURN_IF_FAILED(throng_floor_plan_read(&placed, plan, r->err));
    return warn_of_notes(r, plan);
}

throng_status throng_find_plan_file(throng_scene_reader *r, const throng_node *node,
                                    throng_origin *out) {
    char *path = throng_resolve_path(r->scene, node);
    if (!path) return throng_fail_memory(r->err);
    throng_status status =
        access(path, R_OK)
            ? throng_fail_on(r->err, node,
                             "cannot open the plan %.300s: %s; expected a plan file, relative to "
                             "the scene, or WKT text",
                             path, strerror(errno))
            : throng_scene_add_file(r->scene, path, r->err);
    throng_release(NULL, path);
    if (status == THRONG_OK)
        *out = (throng_origin){r->scene->files.items[r->scene->files.count - 1], 1, true};
    return status;
}

throng_status throng_read_plan_shape(throng_scene_reader *r, const char *text, throng_origin origin,
                                     throng_shape *shape) {
    throng_floor_plan plan = {0};
    throng_status status =
        throng_read_plan(r, &(throng_plan_source){.origin = origin, .text = text}, &plan);
    if (status == THRONG_OK) {
        *shape = plan.storeys[0].ground;
        plan.storeys[0].ground = (throng_shape){0};
    }
    throng_floor_plan_clear(&plan);
    return status;
}

// ---- Exits ----

static throng_status keep_copy(throng_scene_reader *r, const throng_area *area,
                               const throng_area **out) {
    uint32_t count;
    const throng_ring *rings = throng_area_rings(area, &count);
    throng_area *copy = NULL;
    RETURN_IF_FAILED(throng_area_create(rings, count, NULL, &copy, r->err));
    *out = throng_area_set_add(&r->scene->areas, copy);
    return *out ? THRONG_OK : throng_fail_memory(r->err);
}

throng_status throng_ground_within_exits(throng_scene_reader *r, uint32_t storey,
                                         const throng_area **out) {
    const throng_floor_plan *plan = &r->scene->plan;
    throng_regions set = {.err = r->err};
    throng_shape exits = {0};
    *out = throng_place_ground(r->scene->place, storey);
    for (uint32_t i = 0; i < plan->zone_count && set.status == THRONG_OK; i++) {
        const throng_zone *zone = &plan->zones[i];
        const throng_shape *shape = zone->passage.ring_count ? &zone->passage : &zone->shape;
        if (zone->kind == THRONG_ZONE_EXIT && zone->storey == storey)
            set.status = throng_shape_add_rings(&exits, shape->rings, shape->ring_count, r->err);
    }
    const throng_area *taken = throng_region_of(&set, &exits);
    const throng_area *rest = taken ? throng_region_less(&set, *out, taken) : NULL;
    throng_status status = rest && set.status == THRONG_OK ? keep_copy(r, rest, out) : set.status;
    throng_regions_clear(&set);
    return status;
}

// ---- Links ----

throng_status throng_add_plan_links(throng_scene_reader *r, throng_link_def **links) {
    throng_scene *scene = r->scene;
    const throng_floor_plan *plan = &scene->plan;
    if (!plan->link_count) return THRONG_OK;
    uint32_t own = scene->link_count, most = own + plan->link_count;
    const char **names = throng_arena_take(&scene->arena, most + 1, sizeof *names);
    throng_link_def *all = throng_arena_take(&r->scratch, most, sizeof *all);
    if (!names || !all) return throng_fail_memory(r->err);
    memcpy(names, scene->link_names, own * sizeof *names);
    memcpy(all, *links, own * sizeof *all);
    for (uint32_t i = 0; i < plan->link_count; i++) {
        if (throng_word_index(scene->link_names, plan->links[i].name) >= 0) continue;
        names[scene->link_count] = plan->links[i].name;
        all[scene->link_count++] = plan->links[i].def;
    }
    scene->link_names = names;
    *links = all;
    return THRONG_OK;
}
