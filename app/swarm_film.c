#include "swarm_film.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/try.h"
#include "formats/mp4.h"
#include "formats/png.h"
#include "interrupt.h"
#include "progress.h"
#include "swarm_chart.h"

#define PARTICLE 0xff6a3d00U
#define TRAIL 0xffe6d2ffU
#define BEST 0xffe14dffU
#define SHADOW 0x10142800U
#define TRAIL_MARKS 2.0
#define OPENING_PACE 3.0 // Marks a second, at which a video starts.
#define HOLD 0.6         // Seconds for which it shows the start, and twice that the end.

typedef struct reel {
    board_def def;
    board board;
    view_image image;
    view_font *font;
    throng_mp4 *mp4;
} reel;

// Counts marks, with a fraction for the way to the next.
static double moment_of(const lab_results *r, const lab_run *run, double along) {
    uint32_t mark = lab_mark_at(r, run, along);
    if (mark + 1 == run->mark_count) return mark;
    double from = lab_along(r, &run->marks[mark]), to = lab_along(r, &run->marks[mark + 1]);
    double share = fmax(along - from, 0) / fmax(to - from, 1e-9);
    return mark + share * share * (3 - 2 * share);
}

static throng_point spot_at(const board_panel *p, uint32_t particle, double moment, bool *hidden) {
    size_t stride = p->entry->shown + 1;
    const throng_point *from = &p->entry->spots[(size_t)moment * stride + particle];
    double share = moment - floor(moment);
    const throng_point *to = share > 0 ? from + stride : from;
    throng_point at = landscape_place(
        p->view,
        (throng_point){from->x + share * (to->x - from->x), from->y + share * (to->y - from->y)},
        hidden);
    return (throng_point){p->left + at.x, p->top + at.y};
}

static void paint_disc(view_image *image, throng_point at, double radius, view_colour colour) {
    view_paint_line(image, at, at, 2 * radius, colour);
}

// A line with square ends, so that pieces of a trail join with no overlap. `strengths` are those of
// its two ends.
static void paint_streak(view_image *image, throng_point a, throng_point b, double width,
                         const double strengths[2]) {
    double length = hypot(b.x - a.x, b.y - a.y), dx = (b.x - a.x) / length,
           dy = (b.y - a.y) / length;
    int reach = (int)width + 1;
    for (int y = (int)fmin(a.y, b.y) - reach; y <= (int)fmax(a.y, b.y) + reach; y++)
        for (int x = (int)fmin(a.x, b.x) - reach; x <= (int)fmax(a.x, b.x) + reach; x++) {
            double along = (x + 0.5 - a.x) * dx + (y + 0.5 - a.y) * dy;
            double aside = fabs((x + 0.5 - a.x) * dy - (y + 0.5 - a.y) * dx);
            if (along < 0 || along >= length || aside > reach) continue;
            double strength = strengths[0] + (strengths[1] - strengths[0]) * along / length;
            double cover = fmin(width * (0.25 + 0.25 * strength) + 0.5 - aside, 1);
            view_paint_pixel(image, x, y, TRAIL, cover * strength);
        }
}

// It follows the ground, and thins and fades towards its end.
static void paint_trail(reel *f, const board_panel *p, uint32_t particle, double moment,
                        double radius) {
    const double step = p->view->is_surface ? 1.0 / 32 : 0.125;
    double most = fmin(5.5 / sqrt(p->entry->shown + 20), 0.85), strengths[2] = {most};
    bool hidden;
    throng_point head = spot_at(p, particle, moment, &hidden);
    for (int i = (int)ceil(moment / step) - 1; i >= 0 && i * step >= moment - TRAIL_MARKS; i--) {
        throng_point tail = spot_at(p, particle, i * step, &hidden);
        double left = 1 - (moment - i * step) / TRAIL_MARKS;
        if (hypot(tail.x - head.x, tail.y - head.y) < 1.5) continue;
        strengths[1] = most * left * left;
        if (!hidden) paint_streak(&f->image, head, tail, 0.6 * radius, strengths);
        head = tail;
        strengths[0] = strengths[1];
    }
}

static void paint_sight(view_image *image, throng_point at, double size) {
    for (int pass = 0; pass < 2; pass++)
        for (int arm = 0; arm < 4; arm++) {
            double x = size * ((arm == 0) - (arm == 1)), y = size * ((arm == 2) - (arm == 3));
            view_paint_line(image, (throng_point){at.x + 3.6 * x, at.y + 3.6 * y},
                            (throng_point){at.x + 7 * x, at.y + 7 * y}, size * (pass ? 1.1 : 2.1),
                            pass ? BEST : SHADOW | 150);
        }
}

static void paint_daisy(reel *f, const board_panel *p, const double *position) {
    enum { PETALS = 7 };
    const landscape *land = p->view->land;
    throng_point point = {position[land->axes[0]], position[land->axes[1]]};
    throng_box b = land->bounds;
    if (point.x < b.x0 || point.x > b.x1 || point.y < b.y0 || point.y > b.y1) return;
    bool hidden;
    throng_point at = landscape_place(p->view, point, &hidden);
    at = (throng_point){p->left + at.x, p->top + at.y};
    double size = f->board.scale;
    for (int i = 0; i < 2 * PETALS; i++) {
        double angle = 6.283185307 * i / PETALS;
        view_paint_line(&f->image, at,
                        (throng_point){at.x + 4 * size * sin(angle), at.y + 4 * size * cos(angle)},
                        size * (i < PETALS ? 3 : 2), i < PETALS ? SHADOW | 90 : 0xffffffff);
    }
    paint_disc(&f->image, at, 1.7 * size, 0xf5b301ff);
}

static void write_caption(reel *f, const board_panel *p, const lab_mark *mark) {
    view_type type = LABEL;
    type.size = 8.5 * f->board.scale;
    throng_point at = {p->left, p->top - 6 * f->board.scale};
    char text[48];
    (void)snprintf(text, sizeof text,
                   f->def.results->by_evaluations ? "%.0f evaluations" : "iteration %.0f",
                   lab_along(f->def.results, mark));
    view_font_write(f->font, &f->image, type, at, text, strlen(text));
    (void)snprintf(text, sizeof text, "best %.3g", mark->best);
    at.x += p->view->side - view_font_width(f->font, type, text, strlen(text));
    view_font_write(f->font, &f->image, type, at, text, strlen(text));
}

static void paint_swarm(reel *f, const board_panel *p, double along) {
    const lab_entry *e = p->entry;
    double moment = moment_of(f->def.results, e->runs, along);
    double radius = f->board.scale * fmin(fmax(5.2 / pow(e->shown, 0.2), 1), 2.6);
    for (size_t i = 0; i < f->def.attractor_count; i++)
        paint_daisy(f, p, f->def.attractors + i * f->def.results->dimensions);
    for (uint32_t i = 0; i < e->shown; i++) paint_trail(f, p, i, moment, radius);
    bool hidden;
    for (uint32_t i = 0; i < e->shown; i++) {
        throng_point at = spot_at(p, i, moment, &hidden);
        if (!hidden) paint_disc(&f->image, at, 1.25 * radius + 0.4, SHADOW | 70);
        paint_disc(&f->image, at, (hidden ? 0.8 : 1.1) * radius, hidden ? 0xffffff50 : 0xffffffff);
        paint_disc(&f->image, at, (hidden ? 0.6 : 0.82) * radius, PARTICLE | (hidden ? 110 : 255));
    }
    paint_sight(&f->image, spot_at(p, e->shown, moment, &hidden), f->board.scale);
    write_caption(f, p, &e->runs->marks[(size_t)(moment + 0.5)]);
}

// `moments` are for the stages, or else `share` is how far along each function's runs all are.
static void compose(reel *f, const double *moments, double share) {
    const board *b = &f->board;
    memcpy(f->image.pixels, b->image.pixels, (size_t)4 * b->image.width * b->image.height);
    for (const board_panel *p = b->panels; p < b->panels + b->panel_count; p++)
        paint_swarm(f, p,
                    moments ? moments[p->stage] : share * lab_end(f->def.results, p->function));
    for (const throng_box *c = b->charts; c < b->charts + b->chart_count; c++) {
        double x = c->x0 + share * (c->x1 - c->x0);
        view_paint_box(&f->image,
                       (throng_box){x, c->y0 - b->scale, c->x1 + b->scale, c->y1 + b->scale}, 0,
                       0xffffffc8);
        view_paint_line(&f->image, (throng_point){x, c->y0}, (throng_point){x, c->y1},
                        0.6 * b->scale, FAINT_INK);
    }
}

static throng_status begin(reel *f, throng_error *err) {
    RETURN_IF_FAILED(board_paint(&f->def, &f->board, err));
    if (!view_image_size(&f->image, f->board.image.width, f->board.image.height))
        return throng_fail_memory(err);
    return view_font_create(&f->font, err);
}

static throng_status end(reel *f, throng_status status) {
    throng_mp4_destroy(f->mp4);
    view_font_destroy(f->font);
    throng_release(NULL, f->image.pixels);
    board_release(&f->board);
    return status;
}

throng_status lab_write_still(board_def def, const double *moments, throng_output *output,
                              throng_error *err) {
    // Most of what there is to see happens early.
    double chosen[LAB_USUAL_STAGES] = {0};
    for (uint32_t i = 0; i < def.results->functions; i++)
        chosen[3] = fmax(chosen[3], lab_end(def.results, i));
    chosen[1] = ceil(chosen[3] / 20);
    chosen[2] = fmax(ceil(chosen[3] / 5), chosen[1] + 1);
    reel f = {.def = def};
    throng_status status = begin(&f, err);
    if (status != THRONG_OK) return end(&f, status);
    compose(&f, moments ? moments : chosen, 1);
    return end(&f, throng_png_write(f.image.pixels, f.image.width, f.image.height, output, err));
}

// It starts slowly enough to follow, and speeds up to end on time.
static throng_status shoot(reel *f, double seconds, double fps, throng_error *err) {
    const lab_results *r = f->def.results;
    double marks = 2;
    for (uint32_t i = 0; i < lab_entry_count(r); i++)
        marks = fmax(marks, r->entries[i].runs->mark_count);
    if (isnan(seconds)) seconds = fmin(marks / OPENING_PACE + 3 * HOLD, 12);
    double hold = fmin(HOLD, seconds / 10), moving = seconds - 3 * hold;
    double even = fmin(moving * OPENING_PACE / marks, 1);
    uint64_t frames = (uint64_t)fmax(round(seconds * fps), 1);
    progress bar = progress_begin((double)frames);
    throng_status status = THRONG_OK;
    for (uint64_t i = 0; i < frames && status == THRONG_OK && !(i && interrupt_noted()); i++) {
        double t = fmin(fmax(((double)(i + 1) / fps - hold) / moving, 0), 1);
        compose(f, NULL, even * t + (1 - even) * t * t * t);
        status = throng_mp4_add(f->mp4, f->image.pixels, err);
        progress_note(&bar, (double)i + 1, "filming");
    }
    progress_end(&bar);
    return status == THRONG_OK ? throng_mp4_finish(f->mp4, err) : status;
}

throng_status lab_write_video(board_def def, double seconds, double fps, throng_output *output,
                              throng_error *err) {
    reel f = {.def = def};
    throng_status status = begin(&f, err);
    if (status == THRONG_OK)
        status = throng_mp4_create(output, f.image.width, f.image.height, fps, &f.mp4, err);
    return end(&f, status == THRONG_OK ? shoot(&f, seconds, fps, err) : status);
}
