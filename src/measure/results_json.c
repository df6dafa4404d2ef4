// Measurements as JSON. Each thing's figures come from the flat list, under the same names.
#include <math.h>
#include <string.h>

#include "formats/json.h"
#include "measure/results.h"

#define FORMAT_VERSION 1

// Jansson takes NULL for a failure at every step, so one flag can stand for them all.
typedef struct writer {
    const throng_measurements *r;
    const throng_figure *next;
    bool has_failed;
} writer;

static void set(writer *w, json_t *object, const char *key, json_t *value) {
    w->has_failed |= json_object_set_new(object, key, value) != 0;
}

static void append(writer *w, json_t *array, json_t *value) {
    w->has_failed |= json_array_append_new(array, value) != 0;
}

// Six decimals are more than is known, and hide the noise of a float.
static json_t *number(double value) {
    if (!isfinite(value)) return json_null();
    value = round(value * 1e6) / 1e6;
    return value == floor(value) && fabs(value) < 1e15 ? json_integer((json_int_t)value)
                                                       : json_real(value);
}

static json_t *numbers(writer *w, const double *values, uint32_t count) {
    json_t *array = json_array();
    for (uint32_t i = 0; i < count; i++) append(w, array, number(values[i]));
    return array;
}

static json_t *ids(writer *w, const uint32_t *values, uint32_t count) {
    json_t *array = json_array();
    for (uint32_t i = 0; i < count; i++) append(w, array, json_integer(values[i]));
    return array;
}

static json_t *text(const char *name) { return name ? throng_json_text(name) : json_null(); }

static json_t *point(writer *w, throng_point p) {
    return isnan(p.x) ? json_null() : numbers(w, (const double[]){p.x, p.y}, 2);
}

static json_t *box(writer *w, throng_box b) {
    return isnan(b.x0) ? json_null() : numbers(w, (const double[]){b.x0, b.y0, b.x1, b.y1}, 4);
}

static json_t *series(writer *w, const double *values) {
    return numbers(w, values, w->r->bin_count);
}

static json_t *storey(const writer *w, uint32_t index) { return text(w->r->storey_names[index]); }

// Things come in the list's order, and each has a name at an address of its own.
static json_t *begin_thing(writer *w) {
    json_t *object = json_object();
    const throng_figure *first = w->next, *end = w->r->figures + w->r->figure_count;
    if (strcmp(first->kind, "all") != 0) set(w, object, "name", text(first->name));
    for (; w->next < end && w->next->name == first->name; w->next++)
        set(w, object, w->next->quantity, number(w->next->value));
    return object;
}

static void set_passage(writer *w, json_t *object, const throng_passage *passage) {
    set(w, object, "times", numbers(w, passage->times, passage->count));
    set(w, object, "ids", ids(w, passage->ids, passage->count));
}

static json_t *whole_run(writer *w) {
    json_t *object = begin_thing(w);
    set(w, object, "inside_series", series(w, w->r->inside));
    set(w, object, "arrived_series", series(w, w->r->arrived));
    return object;
}

static json_t *exit_at(writer *w, uint32_t index) {
    const throng_exit_result *e = &w->r->exits[index];
    json_t *object = begin_thing(w);
    set(w, object, "storey", isnan(e->bounds.x0) ? json_null() : storey(w, e->storey));
    set(w, object, "bounds", box(w, e->bounds));
    set(w, object, "flow_series", series(w, e->flows));
    set_passage(w, object, &e->passage);
    return object;
}

static json_t *crowd_at(writer *w, uint32_t index) {
    json_t *object = begin_thing(w);
    set_passage(w, object, &w->r->crowds[index].passage);
    return object;
}

static json_t *line_at(writer *w, uint32_t index) {
    const throng_line_result *line = &w->r->lines[index];
    json_t *object = begin_thing(w);
    set(w, object, "storey", storey(w, line->storey));
    set(w, object, "from", point(w, line->from));
    set(w, object, "to", point(w, line->to));
    set(w, object, "width", number(line->width));
    set(w, object, "flow_series", series(w, line->flows));
    set_passage(w, object, &line->passage);
    return object;
}

static json_t *area_at(writer *w, uint32_t index) {
    const throng_area_result *area = &w->r->areas[index];
    json_t *object = begin_thing(w);
    set(w, object, "storey", storey(w, area->storey));
    set(w, object, "bounds", box(w, area->bounds));
    set(w, object, "size", number(area->size));
    set(w, object, "during", point(w, (throng_point){area->from, area->to}));
    set(w, object, "density_series", series(w, area->densities));
    set(w, object, "speed_series", series(w, area->speeds));
    return object;
}

static json_t *exposure(writer *w) {
    const throng_exposure *e = &w->r->exposure;
    json_t *object = json_object();
    set(w, object, "peak_time", number(e->peak_time));
    set(w, object, "peak_at", point(w, e->peak_at));
    set(w, object, "peak_storey", storey(w, e->peak_storey));
    set(w, object, "ids", ids(w, e->ids, e->count));
    set(w, object, "seconds_above", numbers(w, e->seconds, e->count));
    return object;
}

static json_t *jam_at(writer *w, uint32_t index) {
    const throng_jam *jam = &w->r->jams[index];
    json_t *object = json_object();
    set(w, object, "storey", storey(w, jam->storey));
    set(w, object, "centre", point(w, jam->centre));
    set(w, object, "bounds", box(w, jam->bounds));
    set(w, object, "from", number(jam->from));
    set(w, object, "to", number(jam->to));
    set(w, object, "most_people", number(jam->most_people));
    set(w, object, "peak_time", number(jam->peak_time));
    set(w, object, "person_seconds", number(jam->person_seconds));
    set(w, object, "near", text(jam->near));
    set(w, object, "distance", number(jam->distance));
    return object;
}

static json_t *straggler_at(writer *w, uint32_t index) {
    const throng_straggler *s = &w->r->stragglers[index];
    json_t *object = json_object();
    set(w, object, "id", number(s->id));
    set(w, object, "crowd", text(w->r->crowds[s->crowd].name));
    set(w, object, "reason", text(throng_reason_key(s->reason)));
    if (s->barrier) set(w, object, "barrier", text(s->barrier));
    set(w, object, "storey", storey(w, s->storey));
    set(w, object, "at", point(w, s->at));
    return object;
}

// A column for each quantity, which is far smaller than an object for each cell.
static json_t *map_at(writer *w, uint32_t index) {
    static const char *const keys[] = {
        "x", "y", "mean", "peak", "seconds_used", "seconds_above", "level", "peak_level"};
    enum { COLUMNS = sizeof keys / sizeof *keys, NUMBERS = COLUMNS - 2 };
    const throng_density_map *map = &w->r->maps[index];
    json_t *object = json_object(), *columns[COLUMNS];
    set(w, object, "storey", storey(w, index));
    for (int i = 0; i < COLUMNS; i++) columns[i] = json_array();
    for (const throng_map_cell *c = map->cells; c < map->cells + map->count; c++) {
        const double values[NUMBERS] = {((double)c->column + 0.5) * w->r->cell,
                                        ((double)c->row + 0.5) * w->r->cell,
                                        c->mean,
                                        c->peak,
                                        c->seconds_used,
                                        c->seconds_above};
        for (int i = 0; i < NUMBERS; i++) append(w, columns[i], number(values[i]));
        append(w, columns[NUMBERS], json_stringn(&c->level, 1));
        append(w, columns[NUMBERS + 1], json_stringn(&c->peak_level, 1));
    }
    for (int i = 0; i < COLUMNS; i++) set(w, object, keys[i], columns[i]);
    return object;
}

static json_t *list_of(writer *w, json_t *(*item)(writer *, uint32_t), uint32_t count) {
    json_t *array = json_array();
    for (uint32_t i = 0; i < count; i++) append(w, array, item(w, i));
    return array;
}

json_t *throng_measurements_json(const throng_measurements *results) {
    const throng_measurements *r = results;
    writer writing = {r, r->figures, false}, *w = &writing;
    json_t *root = json_object();
    set(w, root, "version", number(FORMAT_VERSION));
    set(w, root, "seconds", number(r->seconds));
    set(w, root, "interval", number(r->interval));
    set(w, root, "density_limit", number(r->density_limit));
    set(w, root, "cell", number(r->cell));
    set(w, root, "all", whole_run(w));
    set(w, root, "exits", list_of(w, exit_at, r->exit_count));
    set(w, root, "crowds", list_of(w, crowd_at, r->crowd_count));
    set(w, root, "lines", list_of(w, line_at, r->line_count));
    set(w, root, "areas", list_of(w, area_at, r->area_count));
    set(w, root, "exposure", exposure(w));
    set(w, root, "jams", list_of(w, jam_at, r->jam_count));
    set(w, root, "has_more_jams", json_boolean(r->has_more_jams));
    set(w, root, "never_arrived", list_of(w, straggler_at, r->straggler_count));
    if (r->maps) set(w, root, "maps", list_of(w, map_at, r->storey_count));
    if (!w->has_failed) return root;
    json_decref(root);
    return NULL;
}
