// The exits, starts and waypoints of a drawing, with the words and journeys that go with them.
#include <math.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/cad.h"
#include "formats/number.h"

#define MOST_ZONES 2000
#define SHORTEST_DOOR 0.3 // Metres.
#define LABEL_REACH 3.0   // From a zone to a word beside it.
#define JOURNEY_REACH 0.5 // From a zone to a corner of a journey.
#define NO_ZONE UINT32_MAX
enum { LONGEST_NAME = 60, MOST_STOPS = 64 };

static const throng_layer_role roles[] = {[THRONG_ZONE_EXIT] = THRONG_LAYER_EXITS,
                                          [THRONG_ZONE_START] = THRONG_LAYER_STARTS,
                                          [THRONG_ZONE_WAYPOINT] = THRONG_LAYER_WAYPOINTS};

// ---- Shapes ----

throng_status throng_cad_add_zone(throng_cad *cad, throng_cad_zones *zones, throng_cad_zone zone) {
    if (zones->count == MOST_ZONES)
        return throng_cad_fail(cad, 0,
                               "there are too many exits, starts and waypoints; expected at most "
                               "%d, so see which layers throng check says that it reads",
                               MOST_ZONES);
    if (!throng_reserve(NULL, zones->items, zones->count + 1)) return throng_fail_memory(cad->err);
    zones->items[zones->count++] = zone;
    return THRONG_OK;
}

// A hatch and its outline are one zone.
static bool is_repeated(throng_planar *p, const throng_cad_zones *zones, throng_cad_zone zone) {
    throng_box box = throng_planar_box(p, zone.region);
    for (uint32_t i = 0; i < zones->count; i++) {
        throng_box b = throng_planar_box(p, zones->items[i].region);
        double off =
            fabs(b.x0 - box.x0) + fabs(b.y0 - box.y0) + fabs(b.x1 - box.x1) + fabs(b.y1 - box.y1);
        if (zones->items[i].kind == zone.kind && off < 0.02) return true;
    }
    return false;
}

// From end to end, so that a door's leaf and swing stand for the doorway that they shut.
static throng_status add_door(throng_cad *cad, throng_cad_zones *zones, throng_geometry line) {
    throng_planar *p = cad->planar;
    throng_point ends[] = {throng_planar_along(p, line, 0), throng_planar_along(p, line, 1)};
    if (hypot(ends[1].x - ends[0].x, ends[1].y - ends[0].y) < SHORTEST_DOOR)
        return throng_cad_drop(cad, THRONG_LAYER_EXITS, line, "is too short for a door");
    return throng_cad_add_zone(
        cad, zones,
        (throng_cad_zone){.kind = THRONG_ZONE_EXIT, .door = throng_planar_line(p, ends, 2)});
}

static throng_status find_kind(throng_cad *cad, throng_zone_kind kind, throng_linework *work,
                               throng_cad_zones *zones) {
    throng_planar *p = cad->planar;
    RETURN_IF_FAILED(throng_cad_linework(cad, roles[kind], work));
    throng_geometry rest, faces = throng_planar_faces(p, work->lines, &rest);
    for (uint32_t i = 0; i < throng_planar_count(p, faces); i++)
        throng_planar_list(p, &work->shapes, throng_planar_part(p, faces, i));
    for (uint32_t i = 0; i < work->shapes.count; i++) {
        throng_cad_zone zone = {.kind = kind, .region = work->shapes.items[i]};
        if (throng_planar_area(p, zone.region) > 1e-4 && !is_repeated(p, zones, zone))
            RETURN_IF_FAILED(throng_cad_add_zone(cad, zones, zone));
    }
    if (kind != THRONG_ZONE_EXIT)
        return throng_cad_drop(cad, roles[kind], rest, "encloses nothing");
    for (uint32_t i = 0; i < throng_planar_count(p, rest); i++)
        RETURN_IF_FAILED(add_door(cad, zones, throng_planar_part(p, rest, i)));
    return THRONG_OK;
}

throng_status throng_cad_find_zones(throng_cad *cad, throng_cad_zones *zones) {
    throng_status status = THRONG_OK;
    for (throng_zone_kind kind = 0; kind <= THRONG_ZONE_WAYPOINT && status == THRONG_OK; kind++) {
        throng_linework work = {0};
        status = find_kind(cad, kind, &work, zones);
        throng_release(NULL, work.shapes.items);
    }
    return status;
}

// The smallest of the nearest. With the role of a kind of zone, only that kind is looked at.
static uint32_t zone_near(throng_cad *cad, const throng_cad_zones *zones, throng_point at,
                          throng_layer_role role, double reach) {
    throng_planar *p = cad->planar;
    throng_geometry point = throng_planar_point(p, at);
    uint32_t found = NO_ZONE;
    double least = INFINITY;
    for (uint32_t i = 0; i < zones->count; i++) {
        const throng_cad_zone *zone = &zones->items[i];
        if (role <= THRONG_LAYER_WAYPOINTS && role != roles[zone->kind]) continue;
        throng_box b = throng_planar_box(p, zone->region);
        if (fmax(fmax(b.x0 - at.x, at.x - b.x1), fmax(b.y0 - at.y, at.y - b.y1)) > reach) continue;
        double distance = throng_planar_distance(p, point, zone->region);
        double rank = distance + 1e-9 * throng_planar_area(p, zone->region);
        if (distance > reach || rank >= least) continue;
        least = rank;
        found = i;
    }
    return found;
}

// ---- Words ----

static const char *trimmed(const char *text, size_t *length) {
    for (; *length && *text == ' '; --*length) text++;
    while (*length && text[*length - 1] == ' ') --*length;
    return text;
}

static bool is_word(const char *text, size_t length, const char *word) {
    text = trimmed(text, &length);
    return length == strlen(word) && strncasecmp(text, word, length) == 0;
}

static throng_status read_name(throng_cad *cad, const char *text, size_t length,
                               throng_zone *zone) {
    text = trimmed(text, &length);
    if (zone->name || !length) return THRONG_OK;
    if (length > LONGEST_NAME)
        for (length = LONGEST_NAME; length && (text[length] & 0xc0) == 0x80;) length--;
    zone->name = throng_arena_text(&cad->arena, text, length);
    return zone->name ? THRONG_OK : throng_fail_memory(cad->err);
}

// One line of a label: a name, or a parameter such as "number=20".
static throng_status read_words(throng_cad *cad, const throng_cad_label *label, const char *text,
                                size_t length, throng_zone *zone) {
    const char *equals = memchr(text, '=', length);
    if (!equals || equals == text) return read_name(cad, text, length, zone);
    size_t key = (size_t)(equals - text), size = length - key - 1;
    const char *value = trimmed(equals + 1, &size);
    if (is_word(text, key, "name")) return read_name(cad, value, size, zone);
    bool is_count = is_word(text, key, "number"), is_radius = is_word(text, key, "radius");
    bool is_speed = is_word(text, key, "v0") || is_word(text, key, "speed");
    throng_excerpt shown = throng_excerpt_of(text, length);
    if (zone->kind != THRONG_ZONE_START || !(is_count || is_radius || is_speed))
        return throng_cad_mark(cad, THRONG_NOTE_WARNING, label->line, label->at,
                               "ignored '%s' at (%.2f, %.2f); only a start has parameters, which "
                               "are number, radius and v0",
                               shown.text, label->at.x, label->at.y);
    double number = 0, most = is_count ? 5e7 : is_radius ? 2 : 12;
    if (!throng_parse_number(value, size, &number) || number < 0.01 || number > most ||
        (is_count && number != floor(number)))
        return throng_cad_fail(cad, label->line, "found '%s'; expected %s from %g to %.0f",
                               shown.text,
                               is_count    ? "a whole number"
                               : is_radius ? "metres"
                                           : "metres a second",
                               is_count ? 1 : 0.01, most);
    if (is_count) zone->people = (uint32_t)number;
    else *(is_radius ? &zone->radius : &zone->speed) = number;
    return THRONG_OK;
}

static throng_status read_label(throng_cad *cad, const throng_cad_zones *zones,
                                const throng_cad_label *label, throng_zone *drafts) {
    uint32_t index = NO_ZONE;
    if (label->role == THRONG_LAYER_LABELS && label->text[0] && strchr(label->text + 1, '='))
        index = zone_near(cad, zones, label->at, THRONG_LAYER_STARTS, 0);
    if (index == NO_ZONE) index = zone_near(cad, zones, label->at, label->role, LABEL_REACH);
    if (index == NO_ZONE) {
        throng_excerpt shown = throng_excerpt_of(label->text, strcspn(label->text, "\n"));
        throng_note_kind kind =
            strchr(label->text, '=') ? THRONG_NOTE_WARNING : THRONG_NOTE_IGNORED;
        return throng_cad_mark(cad, kind, label->line, label->at,
                               "the words '%s' at (%.2f, %.2f) are near no exit, start or waypoint",
                               shown.text, label->at.x, label->at.y);
    }
    for (const char *text = label->text; *text;) {
        size_t length = strcspn(text, "\n");
        RETURN_IF_FAILED(read_words(cad, label, text, length, &drafts[index]));
        text += length + (text[length] != 0);
    }
    return THRONG_OK;
}

// ---- Journeys ----

typedef struct leg {
    uint32_t stops[MOST_STOPS], count;
} leg;

// The zones at its corners, from a start or towards an exit whichever way it was drawn.
static leg leg_of(throng_cad *cad, const throng_cad_zones *zones, const throng_stroke *stroke) {
    leg l = {0};
    for (uint32_t i = 0; i < stroke->count && l.count < MOST_STOPS; i++) {
        uint32_t zone = zone_near(cad, zones, cad->points[stroke->first + i], THRONG_LAYER_JOURNEYS,
                                  JOURNEY_REACH);
        if (zone != NO_ZONE && (!l.count || l.stops[l.count - 1] != zone))
            l.stops[l.count++] = zone;
    }
    bool is_backwards =
        l.count > 1 && (zones->items[l.stops[0]].kind == THRONG_ZONE_EXIT ||
                        (zones->items[l.stops[0]].kind != THRONG_ZONE_START &&
                         zones->items[l.stops[l.count - 1]].kind == THRONG_ZONE_START));
    for (uint32_t i = 0; is_backwards && i < l.count / 2; i++) {
        uint32_t first = l.stops[i];
        l.stops[i] = l.stops[l.count - 1 - i];
        l.stops[l.count - 1 - i] = first;
    }
    return l;
}

// `onward` has the leg that leaves each zone.
static throng_status find_legs(throng_cad *cad, const throng_cad_zones *zones, leg *onward) {
    for (uint32_t i = 0; i < cad->stroke_count; i++) {
        const throng_stroke *stroke = &cad->strokes[i];
        if (stroke->role != THRONG_LAYER_JOURNEYS) continue;
        leg l = leg_of(cad, zones, stroke);
        if (l.count > 1 && !onward[l.stops[0]].count) {
            onward[l.stops[0]] = l;
            continue;
        }
        throng_point at = cad->points[stroke->first];
        RETURN_IF_FAILED(throng_cad_mark(cad, THRONG_NOTE_WARNING, stroke->line, at,
                                         "ignored the journey from (%.2f, %.2f), as %s", at.x, at.y,
                                         l.count > 1
                                             ? "another leaves the same place"
                                             : "it does not join two starts, waypoints or exits"));
    }
    return THRONG_OK;
}

static throng_status follow_legs(throng_cad *cad, const leg *onward, uint32_t start) {
    throng_zone *zone = &cad->plan->zones[start];
    uint32_t *route = throng_arena_take(&cad->plan->arena, MOST_STOPS, sizeof *route), count = 0;
    if (!route) return throng_fail_memory(cad->err);
    for (const leg *l = &onward[start]; l->count && count + l->count <= MOST_STOPS;) {
        for (uint32_t i = 1; i < l->count; i++) route[count++] = l->stops[i];
        if (cad->plan->zones[route[count - 1]].kind != THRONG_ZONE_WAYPOINT) break;
        l = &onward[route[count - 1]];
    }
    zone->route = route;
    zone->route_count = count;
    return THRONG_OK;
}

// ---- Into the plan ----

static throng_status keep_zone(throng_cad *cad, const throng_cad_zone *found, throng_zone draft,
                               throng_geometry ground) {
    throng_zone *zone;
    RETURN_IF_FAILED(
        throng_floor_plan_add_zone(cad->plan, draft.kind, draft.name, 0, &zone, cad->err));
    draft.name = zone->name;
    *zone = draft;
    RETURN_IF_FAILED(found->way.exit
                         ? throng_door_keep(cad->planar, found->way, zone, cad->err)
                         : throng_planar_take(cad->planar, found->region, &zone->shape, cad->err));
    if (throng_planar_distance(cad->planar, found->region, ground) == 0) return THRONG_OK;
    throng_point at = throng_planar_inside(cad->planar, found->region);
    zone->is_off_ground = true;
    return throng_cad_mark(cad, THRONG_NOTE_WARNING,
                           throng_cad_line_near(cad, roles[draft.kind], at), at,
                           "the %s '%s' at (%.2f, %.2f) is off the walkable ground",
                           throng_zone_kind_name(draft.kind), zone->name, at.x, at.y);
}

throng_status throng_cad_name_zones(throng_cad *cad, const throng_cad_zones *zones,
                                    throng_geometry ground) {
    throng_zone *drafts = throng_arena_take(&cad->arena, zones->count, sizeof *drafts);
    leg *onward = throng_arena_take(&cad->arena, zones->count, sizeof *onward);
    if (!drafts || !onward) return throng_fail_memory(cad->err);
    for (uint32_t i = 0; i < zones->count; i++) drafts[i].kind = zones->items[i].kind;
    for (uint32_t i = 0; i < cad->label_count; i++)
        RETURN_IF_FAILED(read_label(cad, zones, &cad->labels[i], drafts));
    for (uint32_t i = 0; i < zones->count; i++)
        RETURN_IF_FAILED(keep_zone(cad, &zones->items[i], drafts[i], ground));
    RETURN_IF_FAILED(find_legs(cad, zones, onward));
    for (uint32_t i = 0; i < zones->count; i++)
        if (drafts[i].kind == THRONG_ZONE_START) RETURN_IF_FAILED(follow_legs(cad, onward, i));
    return THRONG_OK;
}
