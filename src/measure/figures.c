// The flat list of figures, which studies compare and both files start from.
#include "measure/state.h"

enum { MOST_OF_ONE = 16, MOST_OF_ALL = 32 }; // Figures.

typedef struct list {
    throng_figure *items;
    uint32_t count;
    const char *kind, *name;
} list;

static void add(list *l, const char *quantity, const char *unit, double value) {
    l->items[l->count++] = (throng_figure){l->kind, l->name, quantity, unit, value};
}

static void add_passage(list *l, const char *counted, const throng_passage *p) {
    add(l, counted, "people", p->count);
    add(l, "first", "s", p->first);
    add(l, "median", "s", p->median);
    add(l, "p95", "s", p->p95);
    add(l, "last", "s", p->last);
    add(l, "t10", "s", p->t10);
    add(l, "t90", "s", p->t90);
    add(l, "flow", "1/s", p->flow);
}

static void add_crowd(list *l, const char *kind, const throng_crowd_result *crowd) {
    l->kind = kind;
    l->name = crowd->name;
    add(l, "clearing_time", "s", crowd->clearing_time);
    add(l, "people", "people", crowd->people);
    add(l, "overdue", "people", crowd->overdue);
    add_passage(l, "arrived", &crowd->passage);
}

static void add_whole_run(list *l, const throng_measurements *r) {
    add_crowd(l, "all", &r->all);
    add(l, "peak_density", "1/m2", r->exposure.peak_density);
    add(l, "people_above", "people", r->exposure.count);
    add(l, "longest_above", "s", r->exposure.longest);
    add(l, "person_seconds_above", "person s", r->exposure.person_seconds);
    double most = 0, seconds = 0;
    for (uint32_t i = 0; i < r->jam_count; i++) {
        most = fmax(most, r->jams[i].most_people);
        seconds += r->jams[i].person_seconds;
    }
    add(l, "jams", "", r->jam_count);
    add(l, "largest_jam", "people", most);
    add(l, "person_seconds_jammed", "person s", seconds);
    for (throng_reason reason = 0; reason < THRONG_REASON_COUNT; reason++)
        add(l, throng_reason_key(reason), "people", r->reason_counts[reason]);
}

static void add_line(list *l, const throng_line_result *line) {
    l->kind = "line";
    l->name = line->name;
    add_passage(l, "crossed", &line->passage);
    add(l, "specific_flow", "1/(m s)", line->specific_flow);
    add(l, "to_left", "people", line->to_left);
    add(l, "to_right", "people", line->to_right);
    add(l, "repeats", "", (double)line->repeats);
}

static void add_area(list *l, const throng_area_result *area) {
    l->kind = "area";
    l->name = area->name;
    add(l, "mean_density", "1/m2", area->mean_density);
    add(l, "mean_speed", "m/s", area->mean_speed);
    add(l, "peak_density", "1/m2", area->peak_density);
    add(l, "peak_time", "s", area->peak_time);
    add(l, "seconds_above", "s", area->seconds_above);
}

bool throng_figures_report(throng_measurements *out) {
    size_t things = (size_t)out->exit_count + out->crowd_count + out->line_count + out->area_count;
    list l = {.items = throng_arena_take(&out->arena, MOST_OF_ALL + MOST_OF_ONE * things,
                                         sizeof *l.items)};
    if (!l.items) return false;
    add_whole_run(&l, out);
    for (uint32_t i = 0; i < out->exit_count; i++) {
        l.kind = "exit";
        l.name = out->exits[i].name;
        add_passage(&l, "arrived", &out->exits[i].passage);
    }
    for (uint32_t i = 0; i < out->crowd_count; i++) add_crowd(&l, "crowd", &out->crowds[i]);
    for (uint32_t i = 0; i < out->line_count; i++) add_line(&l, &out->lines[i]);
    for (uint32_t i = 0; i < out->area_count; i++) add_area(&l, &out->areas[i]);
    out->figures = l.items;
    out->figure_count = l.count;
    return true;
}
