#include "formats/plan.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/try.h"

void throng_floor_plan_clear(throng_floor_plan *plan) {
    for (uint32_t i = 0; i < plan->storey_count; i++) {
        throng_shape_clear(&plan->storeys[i].ground);
        throng_shape_clear(&plan->storeys[i].solids);
        throng_shape_clear(&plan->storeys[i].sketch);
        throng_shape_clear(&plan->storeys[i].cut_off);
    }
    for (uint32_t i = 0; i < plan->zone_count; i++) {
        throng_shape_clear(&plan->zones[i].shape);
        throng_shape_clear(&plan->zones[i].passage);
    }
    for (uint32_t i = 0; i < plan->building_count; i++)
        throng_shape_clear(&plan->buildings[i].footprint);
    throng_plan_setting_clear(&plan->setting);
    throng_release(NULL, plan->storeys);
    throng_release(NULL, plan->zones);
    throng_release(NULL, plan->links);
    throng_release(NULL, plan->buildings);
    throng_release(NULL, plan->notes);
    throng_arena_clear(&plan->arena);
    *plan = (throng_floor_plan){0};
}

// ---- Adding ----

static const char *kept(throng_floor_plan *plan, const char *text) {
    return throng_arena_text(&plan->arena, text, strlen(text));
}

throng_status throng_floor_plan_add_storey(throng_floor_plan *plan, const char *name, double z,
                                           throng_plan_storey **out, throng_error *err) {
    if (plan->storey_count == THRONG_MAX_STOREYS)
        return throng_fail_at(err, THRONG_BAD_INPUT, plan->file, 0,
                              "there are too many storeys; expected at most %d",
                              THRONG_MAX_STOREYS);
    name = kept(plan, name);
    if (!name || !throng_reserve(NULL, plan->storeys, plan->storey_count + 1))
        return throng_fail_memory(err);
    *out = &plan->storeys[plan->storey_count++];
    **out = (throng_plan_storey){.name = name, .z = z};
    return THRONG_OK;
}

const char *throng_zone_kind_name(throng_zone_kind kind) {
    return kind == THRONG_ZONE_EXIT ? "exit" : kind == THRONG_ZONE_START ? "start" : "waypoint";
}

static bool is_taken(const throng_floor_plan *plan, const char *name) {
    for (uint32_t i = plan->zone_count; i-- > 0;)
        if (strcmp(plan->zones[i].name, name) == 0) return true;
    return false;
}

static const char *unused_name(throng_floor_plan *plan, throng_zone_kind kind, const char *name) {
    if (name && !is_taken(plan, name)) return kept(plan, name);
    const char *stem = name ? name : throng_zone_kind_name(kind);
    size_t length = strlen(stem), room = length + 12;
    uint32_t number = 1;
    for (uint32_t i = 0; i < plan->zone_count; i++)
        number += strncmp(plan->zones[i].name, stem, length) == 0;
    char *numbered = throng_arena_take(&plan->arena, room, 1);
    if (!numbered) return NULL;
    do (void)snprintf(numbered, room, "%s_%u", stem, number++);
    while (is_taken(plan, numbered));
    return numbered;
}

throng_status throng_floor_plan_add_zone(throng_floor_plan *plan, throng_zone_kind kind,
                                         const char *name, uint32_t storey, throng_zone **out,
                                         throng_error *err) {
    if (plan->zone_count == THRONG_MAX_PLAN_ZONES)
        return throng_fail_at(err, THRONG_BAD_INPUT, plan->file, 0,
                              "there are too many exits, starts and waypoints; expected at most %d",
                              THRONG_MAX_PLAN_ZONES);
    name = unused_name(plan, kind, name && *name ? name : NULL);
    if (!name || !throng_reserve(NULL, plan->zones, plan->zone_count + 1))
        return throng_fail_memory(err);
    *out = &plan->zones[plan->zone_count++];
    **out = (throng_zone){.kind = kind, .name = name, .storey = storey};
    return THRONG_OK;
}

throng_status throng_floor_plan_add_link(throng_floor_plan *plan, const char *name,
                                         const throng_link_def *def, throng_error *err) {
    if (plan->link_count == THRONG_MAX_LINKS)
        return throng_fail_at(err, THRONG_BAD_INPUT, plan->file, 0,
                              "there are too many links; expected at most %d", THRONG_MAX_LINKS);
    name = kept(plan, name);
    if (!name || !throng_reserve(NULL, plan->links, plan->link_count + 1))
        return throng_fail_memory(err);
    plan->links[plan->link_count++] = (throng_plan_link){name, *def};
    return THRONG_OK;
}

throng_status throng_floor_plan_add_building(throng_floor_plan *plan, const char *name, double base,
                                             double top, throng_plan_building **out,
                                             throng_error *err) {
    const char *copy = name ? kept(plan, name) : NULL;
    if ((name && !copy) || !throng_reserve(NULL, plan->buildings, plan->building_count + 1))
        return throng_fail_memory(err);
    *out = &plan->buildings[plan->building_count++];
    **out = (throng_plan_building){.name = copy, .base = base, .top = top};
    return THRONG_OK;
}

static throng_status keep_note(throng_floor_plan *plan, throng_note note, const char *text,
                               throng_error *err) {
    note.text = kept(plan, text);
    if (!note.text || !throng_reserve(NULL, plan->notes, plan->note_count + 1))
        return throng_fail_memory(err);
    plan->notes[plan->note_count++] = note;
    return THRONG_OK;
}

throng_status throng_floor_plan_note(throng_floor_plan *plan, throng_note note, throng_error *err,
                                     const char *format, ...) {
    if (plan->noted[note.kind]++ >= THRONG_MAX_PLAN_NOTES) return THRONG_OK;
    char text[400];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    note.file = plan->file;
    return keep_note(plan, note, text, err);
}

throng_status throng_floor_plan_sketch(throng_floor_plan *plan, uint32_t storey,
                                       const throng_point *points, uint32_t count,
                                       throng_error *err) {
    throng_shape *sketch = &plan->storeys[storey].sketch;
    if (count < 2 || count > THRONG_MAX_SKETCH_POINTS - sketch->point_count) return THRONG_OK;
    return throng_shape_add_rings(sketch, &(throng_ring){points, count, THRONG_OUTLINE}, 1, err);
}

// ---- Joining plans ----

static throng_shape taken(throng_shape *shape) {
    throng_shape moved = *shape;
    *shape = (throng_shape){0};
    return moved;
}

static throng_status absorb_zones(throng_floor_plan *plan, throng_floor_plan *part,
                                  uint32_t first_storey, throng_error *err) {
    uint32_t first_zone = plan->zone_count;
    for (uint32_t i = 0; i < part->zone_count; i++) {
        throng_zone *from = &part->zones[i], *to;
        uint32_t *route = throng_arena_take(&plan->arena, from->route_count, sizeof *route);
        if (!route) return throng_fail_memory(err);
        for (uint32_t k = 0; k < from->route_count; k++) route[k] = first_zone + from->route[k];
        RETURN_IF_FAILED(throng_floor_plan_add_zone(plan, from->kind, from->name, 0, &to, err));
        const char *name = to->name;
        *to = *from;
        to->name = name;
        to->storey += first_storey;
        to->shape = taken(&from->shape);
        to->passage = taken(&from->passage);
        to->route = route;
    }
    return THRONG_OK;
}

static throng_status absorb_notes(throng_floor_plan *plan, const throng_floor_plan *part,
                                  uint32_t first_storey, throng_error *err) {
    const char *file = kept(plan, part->file);
    if (!file) return throng_fail_memory(err);
    if (!plan->file) {
        plan->file = file;
        plan->format = part->format;
        plan->unit = part->unit;
    }
    for (int kind = 0; kind < THRONG_NOTE_KINDS; kind++) plan->noted[kind] += part->noted[kind];
    for (uint32_t i = 0; i < part->note_count; i++) {
        throng_note note = part->notes[i];
        note.file = file;
        note.storey += first_storey;
        RETURN_IF_FAILED(keep_note(plan, note, note.text, err));
    }
    return THRONG_OK;
}

throng_status throng_floor_plan_absorb(throng_floor_plan *plan, throng_floor_plan *part,
                                       throng_error *err) {
    uint32_t first = plan->storey_count;
    RETURN_IF_FAILED(absorb_notes(plan, part, first, err));
    if (first == 0) {
        plan->setting = part->setting;
        part->setting = (throng_plan_setting){0};
    }
    for (uint32_t i = 0; i < part->storey_count; i++) {
        throng_plan_storey *from = &part->storeys[i], *to;
        RETURN_IF_FAILED(throng_floor_plan_add_storey(plan, from->name, from->z, &to, err));
        to->ground = taken(&from->ground);
        to->solids = taken(&from->solids);
        to->sketch = taken(&from->sketch);
        to->cut_off = taken(&from->cut_off);
    }
    for (uint32_t i = 0; i < part->link_count; i++) {
        throng_link_def def = part->links[i].def;
        def.from_storey += first;
        def.to_storey += first;
        RETURN_IF_FAILED(throng_floor_plan_add_link(plan, part->links[i].name, &def, err));
    }
    for (uint32_t i = 0; i < part->building_count; i++) {
        throng_plan_building *from = &part->buildings[i], *to;
        RETURN_IF_FAILED(
            throng_floor_plan_add_building(plan, from->name, from->base, from->top, &to, err));
        to->footprint = taken(&from->footprint);
    }
    return absorb_zones(plan, part, first, err);
}

// ---- Units ----

static const struct {
    const char *name;
    double metres;
} units[] = {{"mm", 0.001}, {"cm", 0.01},   {"dm", 0.1},    {"m", 1},
             {"km", 1000},  {"in", 0.0254}, {"ft", 0.3048}, {"yd", 0.9144}};

double throng_unit_named(const char *name) {
    for (size_t i = 0; i < sizeof units / sizeof *units; i++)
        if (strcmp(units[i].name, name) == 0) return units[i].metres;
    return 0;
}

const char *throng_unit_name(double metres) {
    for (size_t i = 0; i < sizeof units / sizeof *units; i++)
        if (fabs(units[i].metres / metres - 1) < 1e-9) return units[i].name;
    return NULL;
}
