// The flat panels: a variable's sets, and an output against one input.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/try.h"
#include "fuzzy_panels.h"

enum { STEPS = 300, MOST_POINTS = STEPS + 1 + 3 * THRONG_FUZZY_MAX_POINTS };

// Okabe and Ito's colours, which stay apart for those who see few; but their yellow is too pale.
static const view_colour colours[] = {0x0072b2ff, 0xd55e00ff, 0x009e73ff, 0xb5659aff,
                                      0xc98a00ff, 0x3d9bd1ff, 0x555555ff};

ticks ticks_of(const throng_fuzzy_variable *v) {
    double rough = (v->high - v->low) / 5.5, step = pow(10, floor(log10(rough)));
    step *= rough > 5 * step ? 10 : rough > 2 * step ? 5 : rough > step ? 2 : 1;
    ticks t = {0};
    for (double first = ceil(v->low / step - 1e-6); t.count < 12; t.count++) {
        double value = (first + t.count) * step;
        if (value > v->high + step * 1e-6) break;
        t.values[t.count] = value;
        t.labels[t.count] = fuzzy_numeral_of(v, value);
    }
    return t;
}

void panel_write_title(const fuzzy_panel *p, const char *note) {
    throng_excerpt name = fuzzy_name_of(p->system->variables[p->variable].name);
    figure_write(p->figure, (throng_point){p->corner.x + 12, p->corner.y + 20}, 0, TITLE,
                 name.text);
    char cut[128];
    double room = p->width - 36 - figure_width_of(TITLE, name.text);
    size_t length = strlen(note) < 120 ? strlen(note) : 120;
    for (;; length--) {
        if ((note[length] & 0xc0) == 0x80) continue;
        (void)snprintf(cut, sizeof cut, "%.*s%s", (int)length, note,
                       note[length] && length ? "..." : "");
        if (!length || figure_width_of(NOTE, cut) <= room) break;
    }
    figure_write(p->figure, (throng_point){p->corner.x + p->width - 14, p->corner.y + 20}, 1, NOTE,
                 cut);
}

void panel_write_held(const fuzzy_panel *p) {
    bool causes[THRONG_FUZZY_MAX_VARIABLES];
    char note[256] = "";
    fuzzy_mark_causes(p->system, p->variable, causes);
    for (uint32_t i = 0; i < p->system->variable_count; i++) {
        const throng_fuzzy_variable *v = &p->system->variables[i];
        if (!causes[i] || v->is_output || i == p->across[0] || i == p->across[1]) continue;
        size_t used = strlen(note);
        (void)snprintf(note + used, sizeof note - used, "%s %s = %.4g", used ? "," : "at",
                       fuzzy_name_of(v->name).text, p->c->values[i]);
    }
    panel_write_title(p, note);
}

static double share_of(const throng_fuzzy_variable *v, double value) {
    return fmin(fmax((value - v->low) / (v->high - v->low), 0), 1);
}

throng_status panel_sample(const fuzzy_panel *p, double u, double v, double *out,
                           throng_error *err) {
    float *values = p->c->values, held[2] = {0};
    int varying = p->across[1] == THRONG_FUZZY_NONE ? 1 : 2;
    for (int i = 0; i < varying; i++) {
        const throng_fuzzy_variable *input = &p->system->variables[p->across[i]];
        held[i] = values[p->across[i]];
        values[p->across[i]] = (float)(input->low + (i ? v : u) * (input->high - input->low));
    }
    RETURN_IF_FAILED(fuzzy_case_infer(p->system, p->c, err));
    for (int i = 0; i < varying; i++) values[p->across[i]] = held[i];
    *out = isnan(values[p->variable]) || fuzzy_case_is_gap(p->system, p->c, p->variable)
               ? NAN
               : share_of(&p->system->variables[p->variable], values[p->variable]);
    return THRONG_OK;
}

// ---- Axes ----

typedef struct chart {
    figure *figure;
    throng_box box;
} chart;

static throng_point place(const chart *c, double u, double v) {
    return (throng_point){c->box.x0 + u * (c->box.x1 - c->box.x0),
                          c->box.y1 - v * (c->box.y1 - c->box.y0)};
}

static void draw_axes(const chart *c, const throng_fuzzy_variable *across,
                      const throng_fuzzy_variable *up) {
    ticks xs = ticks_of(across), ys = ticks_of(up);
    for (uint32_t i = 0; i < ys.count; i++) {
        throng_point at = place(c, 0, share_of(up, ys.values[i]));
        figure_line(c->figure, at, (throng_point){c->box.x1, at.y}, 0.6, RULING);
        figure_write(c->figure, (throng_point){at.x - 6, at.y + 3}, 1, NOTE, ys.labels[i].text);
    }
    for (uint32_t i = 0; i < xs.count; i++) {
        throng_point at = place(c, share_of(across, xs.values[i]), 0);
        figure_line(c->figure, at, (throng_point){at.x, at.y + 3.5}, 0.7, FAINT_INK);
        figure_write(c->figure, (throng_point){at.x, at.y + 14}, 0.5, NOTE, xs.labels[i].text);
    }
    figure_line(c->figure, place(c, 0, 0), place(c, 1, 0), 0.7, FAINT_INK);
}

// ---- Sets ----

typedef struct trace {
    throng_point points[MOST_POINTS + 2]; // As shares of the axes, and then in the figure.
    uint32_t count;
} trace;

static int compare_points(const void *a, const void *b) {
    double left = ((const throng_point *)a)->x, right = ((const throng_point *)b)->x;
    return (left > right) - (left < right);
}

// Even steps, and each corner with a point just either side, so that upright edges stand upright.
static void trace_set(const throng_fuzzy_variable *v, const throng_fuzzy_set *set, trace *t) {
    double pairs[2 * THRONG_FUZZY_MAX_POINTS], span = v->high - v->low;
    uint32_t corners = throng_fuzzy_outline(set, pairs), steps = corners ? 1 : STEPS;
    t->count = 0;
    for (uint32_t i = 0; i <= steps; i++) t->points[t->count++].x = v->low + span * i / steps;
    for (uint32_t i = 0; i < 3 * corners; i++) {
        double x = pairs[i / 3 * 2] + ((int)(i % 3) - 1) * span * 1e-7;
        if (x > v->low && x < v->high) t->points[t->count++].x = x;
    }
    qsort(t->points, t->count, sizeof *t->points, compare_points);
    for (throng_point *p = t->points; p < t->points + t->count; p++)
        *p = (throng_point){share_of(v, p->x), throng_fuzzy_membership(set, p->x)};
}

// The middle of the first stretch along which a set is at its highest.
static double crest_of(const trace *t) {
    double top = 0;
    for (uint32_t i = 0; i < t->count; i++) top = fmax(top, t->points[i].y);
    uint32_t first = 0, last;
    while (first + 1 < t->count && t->points[first].y < top - 0.01) first++;
    for (last = first; last + 1 < t->count && t->points[last + 1].y >= top - 0.01;) last++;
    return (t->points[first].x + t->points[last].x) / 2;
}

static void draw_trace(const chart *c, trace *t, view_colour colour, uint32_t opacity,
                       double width) {
    for (throng_point *p = t->points; p < t->points + t->count; p++) *p = place(c, p->x, p->y);
    t->points[t->count] = place(c, 1, 0);
    t->points[t->count + 1] = place(c, 0, 0);
    figure_fill(c->figure, t->points, t->count + 2, (colour & ~255U) | opacity);
    // Where a set is 0 it has no line, which would hide the axis and the other sets' feet.
    for (uint32_t start = 0, i = 1; i <= t->count; i++) {
        if (i < t->count && fmin(t->points[i - 1].y, t->points[i].y) < c->box.y1 - 0.1) continue;
        if (i - start > 1) figure_stroke(c->figure, t->points + start, i - start, width, colour);
        start = i;
    }
}

// Names stand over their sets, in the lowest of a few rows that has room.
enum { NAME_ROWS = 4 };
typedef struct name_place {
    double left, right;
    int row;
} name_place;

static name_place place_name(const chart *c, double crest, const char *name,
                             const name_place *others, uint32_t count) {
    double width = figure_width_of(LABEL, name);
    double left =
        fmax(fmin(place(c, crest, 0).x - width / 2, c->box.x1 + 10 - width), c->box.x0 - 10);
    name_place at = {left, left + width, 0};
    for (uint32_t i = 0; i < count && at.row < NAME_ROWS - 1; i++)
        if (others[i].row == at.row && others[i].left < at.right + 3 &&
            at.left < others[i].right + 3)
            at.row++, i = UINT32_MAX;
    return at;
}

static void mark_case(const fuzzy_panel *p, const chart *c, trace *t) {
    const throng_fuzzy_variable *v = &p->system->variables[p->variable];
    t->count = STEPS + 1;
    for (uint32_t i = 0; v->is_output && i <= STEPS; i++) {
        double x = v->low + (v->high - v->low) * i / STEPS;
        t->points[i] = (throng_point){
            (double)i / STEPS,
            fmin(throng_fuzzy_gathered(p->system, p->c->strengths, p->variable, x), 1)};
    }
    if (v->is_output) draw_trace(c, t, INK, 0x50, 0.8);
    if (isnan(p->c->values[p->variable])) return;
    double u = share_of(v, p->c->values[p->variable]);
    figure_line(c->figure, place(c, u, 0), place(c, u, 1), 1.1, INK);
    figure_line(c->figure, place(c, u, 0), place(c, u, 0), 5, INK);
}

void panel_draw_sets(const fuzzy_panel *p, bool marked) {
    const throng_fuzzy *system = p->system;
    const throng_fuzzy_variable *v = &system->variables[p->variable];
    chart c = {
        p->figure,
        {p->corner.x + 36, 0, p->corner.x + PANEL_WIDTH - 20, p->corner.y + CHART_HEIGHT - 24}};
    name_place names[THRONG_FUZZY_MAX_SETS];
    const throng_fuzzy_set *sets[THRONG_FUZZY_MAX_SETS];
    uint32_t count = 0;
    int top_row = 0;
    trace t;
    for (const throng_fuzzy_set *set = system->sets; set < system->sets + system->set_count;
         set++) {
        if (set->variable != p->variable) continue;
        trace_set(v, set, &t);
        double crest =
            set->shape == THRONG_SHAPE_SINGLETON ? share_of(v, set->numbers[0]) : crest_of(&t);
        names[count] = place_name(&c, crest, fuzzy_name_of(set->name).text, names, count);
        if (names[count].row > top_row) top_row = names[count].row;
        sets[count++] = set;
    }
    c.box.y0 = p->corner.y + 44 + 11 * top_row;
    draw_axes(&c, v, &(throng_fuzzy_variable){.high = 1});
    for (uint32_t i = 0; i < count; i++) {
        view_type type = LABEL;
        type.colour = colours[i % (sizeof colours / sizeof *colours)];
        trace_set(v, sets[i], &t);
        if (sets[i]->shape == THRONG_SHAPE_SINGLETON && !sets[i]->complement) {
            double u = share_of(v, sets[i]->numbers[0]);
            figure_line(c.figure, place(&c, u, 0), place(&c, u, sets[i]->height), 1.6, type.colour);
            figure_line(c.figure, place(&c, u, sets[i]->height), place(&c, u, sets[i]->height), 5,
                        type.colour);
        } else draw_trace(&c, &t, type.colour, 0x1e, 1.6);
        throng_point at = {(names[i].left + names[i].right) / 2, c.box.y0 - 6 - 11 * names[i].row};
        figure_write(c.figure, at, 0.5, type, fuzzy_name_of(sets[i]->name).text);
    }
    char note[64];
    (void)snprintf(note, sizeof note, marked ? "%s = %.4g" : "%s",
                   v->is_output ? "output" : "input", p->c->values[p->variable]);
    if (marked) mark_case(p, &c, &t);
    panel_write_title(p, note);
}

// ---- A curve ----

throng_status panel_draw_curve(const fuzzy_panel *p, throng_error *err) {
    const throng_fuzzy_variable *input = &p->system->variables[p->across[0]];
    const chart c = {p->figure,
                     {p->corner.x + 36, p->corner.y + 34, p->corner.x + PANEL_WIDTH - 20,
                      p->corner.y + CHART_HEIGHT - 36}};
    draw_axes(&c, input, &p->system->variables[p->variable]);
    throng_point points[STEPS + 1];
    uint32_t count = 0;
    for (uint32_t i = 0; i <= STEPS; i++) {
        double height;
        RETURN_IF_FAILED(panel_sample(p, (double)i / STEPS, 0, &height, err));
        if (!isnan(height)) points[count++] = place(&c, (double)i / STEPS, height);
        if (!isnan(height) && i < STEPS) continue;
        if (count > 1) figure_stroke(p->figure, points, count, 1.6, colours[0]);
        count = 0;
    }
    figure_write(p->figure, (throng_point){place(&c, 0.5, 0).x, c.box.y1 + 28}, 0.5, LABEL,
                 fuzzy_name_of(input->name).text);
    panel_write_held(p);
    return THRONG_OK;
}
