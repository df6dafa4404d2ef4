// The key `measure`.
#include <math.h>

#include "base/try.h"
#include "formats/regions.h"
#include "scene/read.h"

#define SHORTEST_LINE 0.01

// ---- Lines ----

static throng_status read_ends(throng_scene_reader *r, const throng_entry *entry,
                               throng_line_gauge *line) {
    const throng_node *map = entry->value;
    RETURN_IF_FAILED(throng_key_check(map, KEY_MEASURE_LINES, r->err));
    const throng_node *from = throng_key_value(map, KEY_LINE_FROM),
                      *to = throng_key_value(map, KEY_LINE_TO);
    if (!from || !to)
        return throng_fail_on(r->err, entry->key,
                              "the line '%.60s' lacks an end; expected from: [x, y] and to: [x, y]",
                              line->name);
    RETURN_IF_FAILED(throng_read_storey(r, map, &line->storey));
    RETURN_IF_FAILED(throng_read_point(r, from, KEY_LINE_FROM, &line->from, &line->storey));
    uint32_t storey = line->storey;
    RETURN_IF_FAILED(throng_read_point(r, to, KEY_LINE_TO, &line->to, &storey));
    if (storey != line->storey)
        return throng_fail_on(r->err, to,
                              "the line '%.60s' starts on '%.60s' and ends on '%.60s'; expected "
                              "both ends on one storey",
                              line->name, r->scene->storey_names[line->storey],
                              r->scene->storey_names[storey]);
    return throng_key_number(map, KEY_LINE_WIDTH, &line->width, r->err);
}

// Flights are no part of the ground, and may reach beyond it.
static throng_status warn_if_astray(throng_scene_reader *r, const throng_node *name, throng_box box,
                                    uint32_t storey) {
    throng_box ground = throng_area_bounds(throng_place_ground(r->scene->place, storey));
    if (throng_boxes_meet(box, ground)) return THRONG_OK;
    throng_link_def l;
    for (uint32_t i = 0; throng_place_link(r->scene->place, i, &l, sizeof l); i++) {
        throng_box flight = {fmin(l.from.x, l.to.x) - l.width, fmin(l.from.y, l.to.y) - l.width,
                             fmax(l.from.x, l.to.x) + l.width, fmax(l.from.y, l.to.y) + l.width};
        if (throng_boxes_meet(box, flight)) return THRONG_OK;
    }
    return throng_scene_warn(r->scene, name->origin, r->err,
                             "'%.60s' will measure nobody, as the ground spans only [%.2f, %.2f, "
                             "%.2f, %.2f]; is it in the plan's metres?",
                             name->text, ground.x0, ground.y0, ground.x1, ground.y1);
}

static throng_status read_line(throng_scene_reader *r, const throng_entry *entry,
                               throng_line_gauge *line) {
    if (entry->value->kind == THRONG_NODE_MAP) {
        RETURN_IF_FAILED(read_ends(r, entry, line));
    } else {
        double v[4];
        RETURN_IF_FAILED(throng_key_coordinates(entry->value, KEY_MEASURE_LINES, 4, v, r->err));
        line->from = (throng_point){v[0], v[1]};
        line->to = (throng_point){v[2], v[3]};
    }
    throng_point a = line->from, b = line->to;
    double length = sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
    if (length < SHORTEST_LINE)
        return throng_fail_on(r->err, entry->key,
                              "the line '%.60s' is %.3g m long; expected ends at least %g m apart",
                              line->name, length, SHORTEST_LINE);
    if (!line->width) line->width = length;
    throng_box box = {fmin(a.x, b.x), fmin(a.y, b.y), fmax(a.x, b.x), fmax(a.y, b.y)};
    return warn_if_astray(r, entry->key, box, line->storey);
}

static throng_status read_lines(throng_scene_reader *r, const throng_node *map,
                                const char ***names) {
    throng_gauges *g = &r->scene->gauges;
    RETURN_IF_FAILED(
        throng_read_names(r, map, KEY_MEASURE_LINES, THRONG_MAX_GAUGES, names, &g->line_count));
    g->lines = throng_arena_take(&r->scene->arena, g->line_count, sizeof *g->lines);
    if (!g->lines) return throng_fail_memory(r->err);
    for (uint32_t i = 0; map && i < g->line_count; i++) {
        g->lines[i].name = (*names)[i];
        RETURN_IF_FAILED(read_line(r, &map->entries[i], &g->lines[i]));
    }
    return THRONG_OK;
}

// ---- Areas ----

static throng_status read_span(throng_scene_reader *r, const throng_node *node,
                               const char *const *lines, throng_area_gauge *area) {
    if (node->kind == THRONG_NODE_TEXT)
        return throng_find_name(lines, node, "line", &area->line, r->err);
    double v[2];
    if (throng_key_coordinates(node, KEY_DURING, 2, v, NULL) != THRONG_OK || v[0] < 0 ||
        v[0] >= v[1])
        return throng_key_fail(node, KEY_DURING, r->err);
    area->from = v[0];
    area->to = v[1];
    return THRONG_OK;
}

static throng_status read_area(throng_scene_reader *r, const throng_entry *entry,
                               const char *const *lines, throng_area_gauge *area) {
    throng_site site;
    RETURN_IF_FAILED(
        throng_find_site(r, entry->value, KEY_MEASURE_AREAS, KEY_MEASURE_AREAS, &site));
    RETURN_IF_FAILED(throng_site_area(r, site, &area->area, &area->storey));
    const throng_node *during =
        entry->value->kind == THRONG_NODE_MAP ? throng_key_value(entry->value, KEY_DURING) : NULL;
    if (during) RETURN_IF_FAILED(read_span(r, during, lines, area));
    return warn_if_astray(r, entry->key, throng_area_bounds(area->area), area->storey);
}

static throng_status read_areas(throng_scene_reader *r, const throng_node *map,
                                const char *const *lines) {
    throng_gauges *g = &r->scene->gauges;
    const char **names;
    RETURN_IF_FAILED(
        throng_read_names(r, map, KEY_MEASURE_AREAS, THRONG_MAX_GAUGES, &names, &g->area_count));
    g->areas = throng_arena_take(&r->scene->arena, g->area_count, sizeof *g->areas);
    if (!g->areas) return throng_fail_memory(r->err);
    for (uint32_t i = 0; map && i < g->area_count; i++) {
        g->areas[i] = (throng_area_gauge){names[i], NULL, 0, THRONG_NO_GAUGE, NAN, NAN};
        RETURN_IF_FAILED(read_area(r, &map->entries[i], lines, &g->areas[i]));
    }
    return THRONG_OK;
}

throng_status throng_read_gauges(throng_scene_reader *r, const throng_node *root) {
    throng_gauges *g = &r->scene->gauges;
    *g = (throng_gauges){.interval = 1, .density_limit = 4, .cell = 1};
    const throng_node *map;
    const char **lines;
    RETURN_IF_FAILED(throng_key_map(root, KEY_MEASURE, &map, r->err));
    RETURN_IF_FAILED(throng_key_number(map, KEY_MEASURE_INTERVAL, &g->interval, r->err));
    RETURN_IF_FAILED(throng_key_number(map, KEY_DENSITY_LIMIT, &g->density_limit, r->err));
    RETURN_IF_FAILED(throng_key_number(map, KEY_MEASURE_CELL, &g->cell, r->err));
    RETURN_IF_FAILED(throng_key_flag(map, KEY_MEASURE_MAPS, &g->wants_maps, r->err));
    g->is_given = map != NULL;
    g->interval = fmax(g->interval, r->scene->world.time_step);
    RETURN_IF_FAILED(read_lines(r, throng_key_value(map, KEY_MEASURE_LINES), &lines));
    return read_areas(r, throng_key_value(map, KEY_MEASURE_AREAS), lines);
}
