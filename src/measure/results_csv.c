// Measurements as one long table, for a spreadsheet to filter or pivot. The figures come first.
#include "formats/csv_cells.h"
#include "measure/results.h"

typedef struct row {
    const char *kind, *name;
    double time, id;
    throng_point at;
    const char *storey; // Or NULL.
} row;

static row row_for(const char *kind, const char *name) {
    return (row){kind, name, NAN, NAN, {NAN, NAN}, NULL};
}

// Only names and storeys are the user's.
static void type_row(throng_typist *w, row r, const char *quantity, double value,
                     const char *unit) {
    throng_type(w, r.kind);
    throng_type(w, ",");
    csv_type_text(w, r.name ? r.name : "");
    throng_type(w, ",");
    throng_type(w, quantity);
    csv_type_numbers(w, &value, 1);
    throng_type(w, ",");
    throng_type(w, unit);
    csv_type_numbers(w, (const double[]){r.time, r.id, r.at.x, r.at.y}, 4);
    throng_type(w, ",");
    if (r.storey) csv_type_text(w, r.storey);
    throng_type(w, "\n");
}

static void type_series(throng_typist *w, const throng_measurements *m, row r, const char *quantity,
                        const double *values, const char *unit) {
    for (uint32_t i = 0; i < m->bin_count; i++) {
        r.time = (i + 1) * m->interval;
        type_row(w, r, quantity, values[i], unit);
    }
}

// The value counts up, so that it plots as a curve against the time.
static void type_passage(throng_typist *w, row r, const char *quantity, const throng_passage *p) {
    for (uint32_t i = 0; i < p->count; i++) {
        r.time = p->times[i];
        r.id = p->ids[i];
        type_row(w, r, quantity, i + 1, "people");
    }
}

static void type_all_series(throng_typist *w, const throng_measurements *m) {
    type_series(w, m, row_for("all", ""), "inside_series", m->inside, "people");
    type_series(w, m, row_for("all", ""), "arrived_series", m->arrived, "people");
    for (const throng_exit_result *e = m->exits; e < m->exits + m->exit_count; e++)
        type_series(w, m, row_for("exit", e->name), "flow_series", e->flows, "1/s");
    for (const throng_line_result *l = m->lines; l < m->lines + m->line_count; l++)
        type_series(w, m, row_for("line", l->name), "flow_series", l->flows, "1/s");
    for (const throng_area_result *a = m->areas; a < m->areas + m->area_count; a++) {
        type_series(w, m, row_for("area", a->name), "density_series", a->densities, "1/m2");
        type_series(w, m, row_for("area", a->name), "speed_series", a->speeds, "m/s");
    }
}

static void type_jams(throng_typist *w, const throng_measurements *m) {
    for (uint32_t i = 0; i < m->jam_count; i++) {
        const throng_jam *jam = &m->jams[i];
        const row r = {"jam", jam->near,   jam->from,
                       i + 1, jam->centre, m->storey_names[jam->storey]};
        type_row(w, r, "most_people", jam->most_people, "people");
        type_row(w, r, "duration", jam->to - jam->from, "s");
        type_row(w, r, "person_seconds", jam->person_seconds, "person s");
    }
}

static void type_people(throng_typist *w, const throng_measurements *m) {
    for (const throng_exit_result *e = m->exits; e < m->exits + m->exit_count; e++)
        type_passage(w, row_for("exit", e->name), "arrival", &e->passage);
    for (const throng_crowd_result *c = m->crowds; c < m->crowds + m->crowd_count; c++)
        type_passage(w, row_for("crowd", c->name), "arrival", &c->passage);
    for (const throng_line_result *l = m->lines; l < m->lines + m->line_count; l++)
        type_passage(w, row_for("line", l->name), "crossing", &l->passage);
    for (uint32_t i = 0; i < m->exposure.count; i++) {
        row r = row_for("person", "");
        r.id = m->exposure.ids[i];
        type_row(w, r, "seconds_above", m->exposure.seconds[i], "s");
    }
    for (const throng_straggler *s = m->stragglers; s < m->stragglers + m->straggler_count; s++) {
        const row r = {"never_arrived", s->barrier, NAN, s->id, s->at, m->storey_names[s->storey]};
        type_row(w, r, throng_reason_key(s->reason), 1, "people");
    }
}

static void type_map(throng_typist *w, const throng_measurements *m, uint32_t storey) {
    const throng_density_map *map = &m->maps[storey];
    for (const throng_map_cell *c = map->cells; c < map->cells + map->count; c++) {
        const char level[] = {c->level, 0}, peak_level[] = {c->peak_level, 0};
        const throng_point at = {((double)c->column + 0.5) * m->cell,
                                 ((double)c->row + 0.5) * m->cell};
        row r = {"cell", level, NAN, NAN, at, m->storey_names[storey]};
        type_row(w, r, "mean", c->mean, "1/m2");
        r.name = peak_level;
        type_row(w, r, "peak", c->peak, "1/m2");
        r.name = NULL;
        type_row(w, r, "seconds_used", c->seconds_used, "s");
        type_row(w, r, "seconds_above", c->seconds_above, "s");
    }
}

throng_status throng_measurements_write_csv(const throng_measurements *results,
                                            throng_output *output, throng_error *err) {
    const throng_measurements *m = results;
    char buffer[1 << 14];
    throng_typist w = {.output = output, .err = err, .buffer = buffer, .room = sizeof buffer};
    throng_type(&w, "kind,name,quantity,value,unit,time,id,x,y,storey\n");
    for (const throng_figure *f = m->figures; f < m->figures + m->figure_count; f++)
        type_row(&w, row_for(f->kind, f->name), f->quantity, f->value, f->unit);
    type_jams(&w, m);
    type_all_series(&w, m);
    type_people(&w, m);
    for (uint32_t i = 0; m->maps && i < m->storey_count; i++) type_map(&w, m, i);
    return throng_typist_flush(&w);
}
