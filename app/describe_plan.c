#include "describe_plan.h"

#include <stdio.h>
#include <string.h>

#include "commands.h"
#include "formats/json.h"
#include "plan_marks.h"

enum { MOST_LISTED = 20 }; // Of each kind, in text.

static void print_rest(uint32_t count) {
    if (count > MOST_LISTED)
        printf("%17sand %u more, which --json lists\n", "", count - MOST_LISTED);
}

static void print_zones(const throng_floor_plan *plan, throng_zone_kind kind) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < plan->zone_count; i++) {
        const throng_zone *zone = &plan->zones[i];
        if (zone->kind != kind || count++ >= MOST_LISTED) continue;
        throng_box box = box_of_rings(zone->shape.rings, zone->shape.ring_count);
        printf("  %-14s %s: within [%.2f, %.2f, %.2f, %.2f]", throng_zone_kind_name(kind),
               throng_excerpt_of(zone->name, strlen(zone->name)).text, box.x0, box.y0, box.x1,
               box.y1);
        if (zone->people) printf(", for %u", zone->people);
        printf("\n");
    }
    print_rest(count);
}

static void print_notes(const throng_floor_plan *plan, throng_note_kind kind, const char *title) {
    for (uint32_t i = 0, count = 0; i < plan->note_count && count < MOST_LISTED; i++) {
        const throng_note *note = &plan->notes[i];
        if (note->kind != kind) continue;
        printf("  %-14s ", count++ ? "" : title);
        for (const char *at = note->text; *at; at++) putchar((unsigned char)*at < ' ' ? ' ' : *at);
        if (note->line && kind != THRONG_NOTE_READING) printf(" (line %u)", note->line);
        printf("\n");
    }
    print_rest(plan->noted[kind]);
}

void describe_plan(const throng_scene *scene) {
    const throng_floor_plan *plan = &scene->plan;
    if (!scene->is_plan) return;
    const char *unit = plan->unit > 0 ? throng_unit_name(plan->unit) : NULL;
    printf("  format         %s", plan->format);
    if (unit) printf(", in %s", strcmp(unit, "in") == 0 ? "inches" : unit);
    else if (plan->unit > 0) printf(", in units of %g m", plan->unit);
    printf("\n");
    for (throng_zone_kind kind = 0; kind <= THRONG_ZONE_WAYPOINT; kind++) print_zones(plan, kind);
    if (plan->building_count) printf("  buildings      %u\n", plan->building_count);
    print_notes(plan, THRONG_NOTE_READING, "read");
    print_notes(plan, THRONG_NOTE_IGNORED, "ignored");
    print_notes(plan, THRONG_NOTE_REPAIR, "repaired");
}

void suggest_init(const throng_scene *scene) {
    if (!scene->is_plan || scene->crowd_count != 1 || !scene->crowds->stop_count ||
        scene->crowds->stops->kind != THRONG_STOP_RANDOM)
        return;
    bool has_exits = false;
    for (uint32_t i = 0; i < scene->plan.zone_count; i++)
        has_exits |= scene->plan.zones[i].kind == THRONG_ZONE_EXIT;
    if (has_exits)
        warn(scene->origin.file, "%s",
             "on a bare plan people only wander; throng init writes a scene in which they use its "
             "starts and exits");
}

static json_t *zone_as_json(const throng_scene *scene, const throng_zone *zone) {
    throng_box box = box_of_rings(zone->shape.rings, zone->shape.ring_count);
    json_t *route = zone->route_count ? json_array() : NULL;
    for (uint32_t i = 0; i < zone->route_count; i++)
        json_array_append_new(route, throng_json_text(scene->plan.zones[zone->route[i]].name));
    return json_pack("{s:o, s:s, s:o, s:[ffff], s:o*, s:o*}", "name", throng_json_text(zone->name),
                     "kind", throng_zone_kind_name(zone->kind), "storey",
                     throng_json_text(scene->storey_names[zone->storey]), "bounds", box.x0, box.y0,
                     box.x1, box.y1, "people", zone->people ? json_integer(zone->people) : NULL,
                     "route", route);
}

static json_t *note_as_json(const throng_note *note) {
    static const char *const kinds[] = {"repair", "warning", "ignored", "read"};
    return json_pack("{s:s, s:o, s:o, s:o*, s:o*}", "kind", kinds[note->kind], "text",
                     throng_json_text(note->text), "file", throng_json_text(note->file), "line",
                     note->line ? json_integer(note->line) : NULL, "at",
                     note->has_place ? json_pack("[ff]", note->at.x, note->at.y) : NULL);
}

json_t *describe_plan_as_json(const throng_scene *scene) {
    const throng_floor_plan *plan = &scene->plan;
    if (!plan->format) return json_object();
    json_t *zones = json_array(), *notes = json_array();
    for (uint32_t i = 0; i < plan->zone_count; i++)
        json_array_append_new(zones, zone_as_json(scene, &plan->zones[i]));
    for (uint32_t i = 0; i < plan->note_count; i++)
        json_array_append_new(notes, note_as_json(&plan->notes[i]));
    return json_pack("{s:s, s:o*, s:o, s:i, s:o}", "format", plan->format, "unit",
                     plan->unit > 0 ? json_real(plan->unit) : NULL, "areas", zones, "buildings",
                     (int)plan->building_count, "notes", notes);
}
