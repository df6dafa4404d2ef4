#include "swarm_chart.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/text.h"

enum { SAMPLES = 240 };

double lab_share(lab_scale s, double value) {
    double share = s.is_log ? log(fmax(value, s.low) / s.low) / log(s.high / s.low)
                            : (value - s.low) / (s.high - s.low);
    return fmin(fmax(share, 0), 1);
}

static void spell_power(char *out, size_t room, int power) {
    static const char *const raised[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    int size = abs(power) % 1000;
    (void)snprintf(out, room, "10%s%s%s%s", power < 0 ? "⁻" : "",
                   size > 99 ? raised[size / 100] : "", size > 9 ? raised[size / 10 % 10] : "",
                   raised[size % 10]);
}

lab_ticks lab_ticks_of(lab_scale s, double steps) {
    double low = s.is_log ? log10(s.low) : s.low, high = s.is_log ? log10(s.high) : s.high;
    double rough = (high - low) / steps, step = pow(10, floor(log10(rough)));
    step *= rough > 5 * step ? 10 : rough > 2 * step ? 5 : rough > step ? 2 : 1;
    if (s.is_log) step = ceil(rough);
    lab_ticks t = {0};
    for (double first = ceil(low / step - 1e-6); t.count < 12; t.count++) {
        double value = (first + t.count) * step + 0.0;
        if (!(value <= high + step * 1e-6)) break;
        t.values[t.count] = s.is_log ? pow(10, value) : value;
        char *label = t.labels[t.count];
        if (s.is_log) spell_power(label, sizeof *t.labels, (int)value);
        else (void)snprintf(label, sizeof *t.labels, "%s%g", value < 0 ? "−" : "", fabs(value));
    }
    return t;
}

// Okabe and Ito's colours, which stay apart for those who see few.
view_colour lab_colour(uint32_t algorithm) {
    static const view_colour colours[LAB_MOST_ALGORITHMS] = {0xd55e00ff, 0x0072b2ff, 0x009e73ff,
                                                             0xb5659aff, 0xc98a00ff, 0x3d9bd1ff,
                                                             0x555555ff, 0x6a3d9aff};
    return colours[algorithm];
}

double lab_write_fitted(figure *f, throng_point at, double anchor, view_type type, const char *text,
                        double room) {
    char cut[128];
    for (size_t length = strnlen(text, 120);; length--) {
        if (length && (text[length] & 0xc0) == 0x80) continue;
        (void)snprintf(cut, sizeof cut, "%.*s%s", (int)length, text, text[length] ? "…" : "");
        if (!length || figure_width_of(type, cut) <= room) break;
    }
    figure_write(f, at, anchor, type, cut);
    return figure_width_of(type, cut);
}

// ---- One chart ----

typedef struct curve {
    double along[SAMPLES + 1];
    lab_spread costs[SAMPLES + 1];
    uint32_t count;
} curve;

// A run that has stopped keeps its last costs, so that the median stays one of all the runs.
static void sample(const lab_results *r, const lab_chart *c, const lab_run *runs, double *values,
                   curve *out) {
    double start = 0, end = 0;
    for (const lab_run *run = runs; run < runs + c->seeds; run++) {
        start = fmax(start, lab_along(r, run->marks));
        end = fmax(end, lab_along(r, &run->marks[run->mark_count - 1]));
        out->count = (uint32_t)fmin(fmax(out->count, run->mark_count), SAMPLES + 1);
    }
    for (uint32_t i = 0; i < out->count; i++) {
        double along = out->along[i] = round(start + (end - start) * i / fmax(out->count - 1, 1));
        for (uint32_t seed = 0; seed < c->seeds; seed++) {
            const lab_mark *mark = &runs[seed].marks[lab_mark_at(r, &runs[seed], along)];
            values[seed] = c->of_average ? mark->average : mark->best;
        }
        out->costs[i] = lab_spread_of(values, c->seeds);
    }
}

// It is logarithmic unless some costs are below 0, or all are close together.
static lab_scale scale_for(const curve *curves, uint32_t count) {
    double low = INFINITY, high = -INFINITY, positive = INFINITY;
    for (const curve *c = curves; c < curves + count; c++)
        for (uint32_t i = 0; i < 2 * c->count; i++) {
            double cost = i % 2 ? c->costs[i / 2].lower : c->costs[i / 2].upper;
            if (!isfinite(cost)) continue;
            low = fmin(low, cost);
            high = fmax(high, cost);
            if (cost > 0) positive = fmin(positive, cost);
        }
    if (low > high) return (lab_scale){0, 1, false};
    if (low >= 0 && high > 8 * positive) {
        double top = ceil(log10(high)), bottom = floor(log10(positive)) - (low == 0);
        return (lab_scale){pow(10, bottom), pow(10, top), true};
    }
    double margin = fmax(0.05 * (high - low), fmax(1e-4 * fabs(high), 1e-30));
    return (lab_scale){low - margin, high + margin, false};
}

static throng_point place(throng_box box, double u, double v) {
    return (throng_point){box.x0 + u * (box.x1 - box.x0), box.y1 - v * (box.y1 - box.y0)};
}

static void draw_axes(const lab_results *r, const lab_chart *c, lab_scale across, lab_scale up) {
    throng_box box = c->box;
    lab_ticks xs = lab_ticks_of(across, fmin(across.high, fmin((box.x1 - box.x0) / 45, 8)));
    lab_ticks ys = lab_ticks_of(up, fmin((box.y1 - box.y0) / 20, 8));
    for (uint32_t i = 0; i < ys.count; i++) {
        throng_point at = place(box, 0, lab_share(up, ys.values[i]));
        figure_line(c->figure, at, (throng_point){box.x1, at.y}, 0.6, RULING);
        figure_write(c->figure, (throng_point){at.x - 5, at.y + 3}, 1, NOTE, ys.labels[i]);
    }
    for (uint32_t i = 0; i < xs.count; i++) {
        throng_point at = place(box, lab_share(across, xs.values[i]), 0);
        figure_line(c->figure, at, (throng_point){at.x, at.y + 3.5}, 0.7, FAINT_INK);
        figure_write(c->figure, (throng_point){at.x, at.y + 14}, 0.5, NOTE, xs.labels[i]);
    }
    figure_stroke(c->figure, (throng_point[]){place(box, 0, 1), place(box, 0, 0), place(box, 1, 0)},
                  3, 0.7, FAINT_INK);
    figure_write(c->figure, (throng_point){(box.x0 + box.x1) / 2, box.y1 + 28}, 0.5, LABEL,
                 r->by_evaluations ? "Evaluations" : "Iteration");
    figure_write(c->figure, (throng_point){box.x0, box.y0 - 7}, 0, LABEL,
                 c->of_average ? "Average cost of the swarm" : "Best cost so far");
}

static void draw_curves(const lab_results *r, const lab_chart *c, const curve *curves) {
    lab_scale across = {0, lab_end(r, c->function), false}, up = scale_for(curves, r->algorithms);
    draw_axes(r, c, across, up);
    throng_point points[2 * (SAMPLES + 1)];
    for (uint32_t a = 0; a < r->algorithms && c->seeds > 1; a++) {
        const curve *v = &curves[a];
        for (uint32_t i = 0; i < v->count; i++) {
            double u = lab_share(across, v->along[i]);
            points[i] = place(c->box, u, lab_share(up, v->costs[i].upper));
            points[2 * v->count - 1 - i] = place(c->box, u, lab_share(up, v->costs[i].lower));
        }
        figure_fill(c->figure, points, 2 * v->count, lab_colour(a) & 0xffffff30);
    }
    for (uint32_t a = 0; a < r->algorithms; a++) {
        const curve *v = &curves[a];
        for (uint32_t i = 0; i < v->count; i++)
            points[i] =
                place(c->box, lab_share(across, v->along[i]), lab_share(up, v->costs[i].median));
        figure_stroke(c->figure, points, v->count, 1.5, lab_colour(a));
    }
}

throng_status lab_draw_chart(const lab_results *r, const lab_chart *c, throng_error *err) {
    curve *curves = throng_allocate(NULL, r->algorithms, sizeof *curves);
    double *values = throng_allocate(NULL, c->seeds, sizeof *values);
    bool has_room = curves && values;
    for (uint32_t a = 0; has_room && a < r->algorithms; a++)
        sample(r, c, r->entries[c->function * r->algorithms + a].runs, values, &curves[a]);
    if (has_room) draw_curves(r, c, curves);
    throng_release(NULL, curves);
    throng_release(NULL, values);
    return has_room ? THRONG_OK : throng_fail_memory(err);
}

// ---- The whole plot ----

enum { WIDTH = 680, ROW = 236, LEGEND = 30, MARGIN = 12 };

static void draw_legend(const lab_results *r, figure *f, double y) {
    char note[64] = "One run";
    if (r->seeds > 1)
        (void)snprintf(note, sizeof note, "Median and quartiles of %u runs", r->seeds);
    figure_write(f, (throng_point){WIDTH - MARGIN, y}, 1, NOTE, note);
    double x = MARGIN, room = (WIDTH - 2 * MARGIN - figure_width_of(NOTE, note)) / r->algorithms;
    for (uint32_t a = 0; a < r->algorithms; a++) {
        figure_line(f, (throng_point){x + 1, y - 3}, (throng_point){x + 13, y - 3}, 2.4,
                    lab_colour(a));
        x += 30 + lab_write_fitted(f, (throng_point){x + 18, y}, 0, LABEL, r->entries[a].algorithm,
                                   room - 30);
    }
}

static throng_status draw_plot(const lab_results *r, figure *f, throng_error *err) {
    for (uint32_t row = 0; row < r->functions; row++) {
        double top = (double)row * ROW;
        double used = lab_write_fitted(f, (throng_point){MARGIN, top + 20}, 0, TITLE,
                                       r->entries[row * r->algorithms].function, WIDTH - 130);
        char note[32];
        (void)snprintf(note, sizeof note, "%u dimension%s", r->dimensions,
                       r->dimensions > 1 ? "s" : "");
        figure_write(f, (throng_point){MARGIN + used + 8, top + 20}, 0, NOTE, note);
        for (int side = 0; side < 2; side++) {
            double left = side * (WIDTH - MARGIN) / 2.0;
            lab_chart chart = {
                f, {left + 50, top + 44, left + 324, top + ROW - 34}, row, r->seeds, side};
            RETURN_IF_FAILED(lab_draw_chart(r, &chart, err));
        }
    }
    draw_legend(r, f, r->functions * ROW + 17);
    return THRONG_OK;
}

throng_status lab_write_plot(const lab_results *r, throng_output *output, throng_error *err) {
    figure *f;
    throng_status status =
        figure_create_loose(throng_has_extension(throng_output_path(output), ".svg"), WIDTH,
                            r->functions * ROW + LEGEND, 2, &f, err);
    if (status == THRONG_OK) status = draw_plot(r, f, err);
    if (status == THRONG_OK) status = figure_write_to(f, output, err);
    figure_destroy(f);
    return status;
}
