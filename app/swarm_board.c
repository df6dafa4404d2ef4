#include "swarm_board.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/try.h"
#include "swarm_chart.h"

// Points.
enum { LEFT = 36, ABOVE = 38, BELOW = 28, BAR = 64, CHART_ROW = 136, CHART_COLUMN = 290 };
enum { LEAST_SIDE = 24 }; // Pixels.

typedef struct layout {
    const board_def *def;
    board *board;
    figure *figure;
    uint32_t rows, columns;
    double side, width, height; // Points, like the rest.
    throng_point corner;
    double scale;
} layout;

static throng_status measure(layout *l, throng_error *err) {
    const board_def *def = l->def;
    const lab_results *r = def->results;
    l->rows = def->stages > 1 ? lab_entry_count(r) : r->functions;
    l->columns = def->stages > 1 ? def->stages : r->algorithms;
    if (l->rows * l->columns > BOARD_MOST_PANELS)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng swarm: --image would have %u panels; expected at most %d, with "
                           "fewer moments in --at",
                           l->rows * l->columns, BOARD_MOST_PANELS);
    l->side = l->rows * l->columns == 1 ? 300 : def->is_surface ? 190 : 170;
    l->width = l->columns * (LEFT + l->side) + BAR;
    l->height = l->rows * (ABOVE + l->side + BELOW) + 4;
    if (def->has_charts && l->columns == 1) l->width += CHART_COLUMN;
    else if (def->has_charts) l->height += CHART_ROW;
    double scale = def->width ? fmin(def->width / l->width, def->height / l->height)
                              : fmin(2, 4000 / fmax(l->width, l->height));
    if (scale * l->side < LEAST_SIDE)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng swarm: --size %ux%u has no room for the pictures; expected at "
                           "least %.0fx%.0f",
                           def->width, def->height, ceil(l->width * LEAST_SIDE / l->side),
                           ceil(l->height * LEAST_SIDE / l->side));
    l->scale = scale;
    return THRONG_OK;
}

throng_status board_check(const board_def *def, throng_error *err) {
    return measure(&(layout){.def = def}, err);
}

static throng_status lay_out(layout *l, throng_error *err) {
    const board_def *def = l->def;
    RETURN_IF_FAILED(measure(l, err));
    double scale = l->board->scale = l->scale;
    l->side = floor(l->side * scale) / scale;
    double width = def->width ? def->width : ceil(l->width * scale);
    double height = def->width ? def->height : ceil(l->height * scale);
    l->corner = (throng_point){(width / scale - l->width) / 2, (height / scale - l->height) / 2};
    return figure_create_loose(false, (width - 0.01) / scale, (height - 0.01) / scale, scale,
                               &l->figure, err);
}

static throng_point project(const layout *l, const board_panel *p, double u, double v, double w) {
    throng_point at = landscape_project(p->view, u, v, w);
    return (throng_point){(p->left + at.x) / l->board->scale, (p->top + at.y) / l->board->scale};
}

static void name_axis(const layout *l, const board_panel *p, int axis) {
    static const char *const lowered[] = {"₀", "₁", "₂", "₃", "₄", "₅", "₆", "₇", "₈", "₉"};
    char digits[12], name[40] = "x";
    (void)snprintf(digits, sizeof digits, "%u", p->view->land->axes[axis] + 1);
    for (size_t i = 0; digits[i]; i++) memcpy(name + 1 + 3 * i, lowered[digits[i] - '0'], 4);
    throng_point at = project(l, p, axis ? 0 : 0.5, axis ? 0.5 : 0, 0);
    throng_point out = l->def->is_surface ? (throng_point){axis ? -25 : 23, 22}
                       : axis             ? (throng_point){-27, 3}
                                          : (throng_point){0, 24};
    figure_write(l->figure, (throng_point){at.x + out.x, at.y + out.y}, 0.5, LABEL, name);
}

static void draw_axis(const layout *l, const board_panel *p, int axis) {
    const landscape *land = p->view->land;
    lab_scale scale = {axis ? land->bounds.y0 : land->bounds.x0,
                       axis ? land->bounds.y1 : land->bounds.x1, false};
    lab_ticks t = lab_ticks_of(scale, l->side > 200 ? 8 : 5.1);
    bool is_surface = l->def->is_surface;
    throng_point out = is_surface ? (throng_point){axis ? -2.5 : 2.5, 2}
                                  : (throng_point){-3.0 * axis, 3.0 * !axis};
    for (uint32_t i = 0; i < t.count; i++) {
        double share = lab_share(scale, t.values[i]), u = axis ? 0 : share, v = axis ? share : 0;
        throng_point foot = project(l, p, u, v, 0), tip = {foot.x + out.x, foot.y + out.y};
        if (is_surface)
            figure_stroke(l->figure,
                          (throng_point[]){foot, project(l, p, axis ? 1 : u, axis ? v : 1, 0),
                                           project(l, p, axis ? 1 : u, axis ? v : 1, 1)},
                          3, 0.6, RULING);
        figure_line(l->figure, foot, tip, 0.7, FAINT_INK);
        throng_point at = {tip.x + out.x * 0.7, tip.y + (is_surface ? 8 : axis ? 3 : 10)};
        figure_write(l->figure, at, axis ? 1 : is_surface ? 0 : 0.5, NOTE, t.labels[i]);
    }
    if (is_surface || !axis ||
        p == l->board->panels + (p - l->board->panels) / l->columns * l->columns)
        name_axis(l, p, axis);
    if (is_surface)
        figure_line(l->figure, project(l, p, 0, 0, 0), project(l, p, !axis, axis, 0), 0.7,
                    FAINT_INK);
}

static void draw_frame(const layout *l, const board_panel *p) {
    if (l->def->is_surface) {
        const throng_point box[] = {project(l, p, 0, 0, 0), project(l, p, 1, 0, 0),
                                    project(l, p, 1, 0, 1), project(l, p, 1, 1, 1),
                                    project(l, p, 0, 1, 1), project(l, p, 0, 1, 0)};
        figure_fill(l->figure, box, 6, 0xf6f7f9ff);
    }
    draw_axis(l, p, 0);
    draw_axis(l, p, 1);
    if (p->stage) return;
    const lab_results *r = l->def->results;
    view_type title = TITLE;
    if (l->def->has_charts)
        title.colour = lab_colour((uint32_t)(p->entry - r->entries) % r->algorithms);
    throng_point at = {p->left / l->board->scale, p->top / l->board->scale - 19};
    double room = l->def->stages * l->side;
    double used = 6 + lab_write_fitted(l->figure, at, 0, title, p->entry->algorithm, room * 0.7);
    char note[160];
    int length = snprintf(note, sizeof note, "on %.90s", p->entry->function);
    if (r->dimensions > 2)
        (void)snprintf(note + length, sizeof note - (size_t)length, ", a slice of %u-D",
                       r->dimensions);
    (void)lab_write_fitted(l->figure, (throng_point){at.x + used, at.y}, 0, NOTE, note,
                           room - used + LEFT / 2.0);
}

static void draw_colour_bar(const layout *l, const board_panel *last) {
    enum { STEPS = 96 };
    const landscape *land = last->view->land;
    double x = last->left / l->board->scale + l->side + 12, top = last->top / l->board->scale;
    for (int i = 0; i < STEPS; i++) {
        double y0 = top + l->side * i / STEPS, y1 = top + l->side * (i + 1) / STEPS;
        figure_fill(l->figure, (throng_point[]){{x, y0}, {x + 7, y0}, {x + 7, y1}, {x, y1}}, 4,
                    landscape_colour(1 - (i + 0.5) / STEPS));
    }
    figure_write(l->figure, (throng_point){x, top - 6}, 0, NOTE, "cost");
    lab_scale scale = {land->low, land->high, false};
    if (isfinite(land->knee) && land->low >= 0 && land->high > 100 * (land->low + land->knee))
        scale = (lab_scale){land->low + land->knee / 2, land->high, true};
    else scale.low -= 0.01 * (scale.high - scale.low); // The grid may just miss a minimum of 0.
    lab_ticks t = lab_ticks_of(scale, 6);
    double below = INFINITY;
    for (uint32_t i = 0; i < t.count; i++) {
        double y = top + l->side * (1 - landscape_height_of(land, t.values[i]));
        if (y > below - 10) continue;
        below = y;
        figure_line(l->figure, (throng_point){x + 7, y}, (throng_point){x + 9.5, y}, 0.7,
                    FAINT_INK);
        figure_write(l->figure, (throng_point){x + 12, y + 3}, 0, NOTE, t.labels[i]);
    }
}

static throng_status draw_charts(const layout *l, throng_error *err) {
    board *b = l->board;
    for (; b->chart_count < 2; b->chart_count++) {
        double i = b->chart_count, right = l->corner.x + l->width, bottom = l->corner.y + l->height;
        throng_box box = {l->corner.x + i * l->width / 2 + LEFT + 8, bottom - CHART_ROW + 18,
                          l->corner.x + (i + 1) * l->width / 2 - 18, bottom - 36};
        if (l->columns == 1)
            box = (throng_box){right - CHART_COLUMN + 36, l->corner.y + ABOVE + i * 172, right - 18,
                               l->corner.y + ABOVE + i * 172 + 118};
        lab_chart chart = {l->figure, box, 0, 1, b->chart_count};
        RETURN_IF_FAILED(lab_draw_chart(l->def->results, &chart, err));
        b->charts[b->chart_count] = (throng_box){box.x0 * b->scale, box.y0 * b->scale,
                                                 box.x1 * b->scale, box.y1 * b->scale};
    }
    return THRONG_OK;
}

static throng_status paint(layout *l, throng_error *err) {
    const board_def *def = l->def;
    const lab_results *r = def->results;
    board *b = l->board;
    RETURN_IF_FAILED(lay_out(l, err));
    for (uint32_t i = 0; i < r->functions; i++) {
        b->views[i] = (landscape_view){.land = &def->lands[i],
                                       .is_surface = def->is_surface,
                                       .side = (uint32_t)lround(l->side * b->scale)};
        if (!landscape_view_paint(&b->views[i])) return throng_fail_memory(err);
    }
    for (uint32_t i = 0; i < l->rows * l->columns; i++) {
        uint32_t row = i / l->columns, column = i % l->columns, entry = i / def->stages;
        board_panel *p = &b->panels[b->panel_count++];
        *p = (board_panel){
            &r->entries[entry],
            &b->views[entry / r->algorithms],
            entry / r->algorithms,
            i % def->stages,
            (uint32_t)(b->scale * (l->corner.x + LEFT + column * (LEFT + l->side))),
            (uint32_t)(b->scale * (l->corner.y + ABOVE + row * (ABOVE + l->side + BELOW)))};
        draw_frame(l, p);
        if (column + 1 == l->columns) draw_colour_bar(l, p);
    }
    if (def->has_charts) RETURN_IF_FAILED(draw_charts(l, err));
    RETURN_IF_FAILED(figure_copy_pixels(l->figure, &b->image, err));
    for (const board_panel *p = b->panels; p < b->panels + b->panel_count; p++)
        landscape_view_lay(p->view, &b->image, p->left, p->top);
    return THRONG_OK;
}

throng_status board_paint(const board_def *def, board *out, throng_error *err) {
    layout l = {.def = def, .board = out};
    throng_status status = paint(&l, err);
    figure_destroy(l.figure);
    return status;
}

void board_release(board *b) {
    for (int i = 0; i < LAB_MOST_FUNCTIONS; i++) landscape_view_release(&b->views[i]);
    throng_release(NULL, b->image.pixels);
}
