#include "compare_film.h"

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
#include "scene/run.h"
#include "view_font.h"

#define PANEL_SHAPE 1.5 // The width over the height that the grid aims for.
#define GUTTER 0x14171cffU
#define PLATE 0x14171cd8U
#define BRIGHT 0xffffffffU
#define DIM 0xc3cad4ffU
#define SOON 1e-7 // Seconds.
enum { LEAST_PANEL = 16 };

typedef struct panel {
    const throng_scene *scene;
    throng_overlay_def overlays;
    film *film;
    throng_run *run;
    throng_frame *frame;
    double time; // Of the latest tick.
    uint32_t left, top;
} panel;

struct compare_film {
    film_settings settings;
    panel panels[MOST_VARIANTS];
    uint32_t count, width, height; // The size of a panel.
    view_image image;
    view_font *font;
    throng_mp4 *mp4;
    throng_person *people;
};

// The grid in which a picture of the usual shape comes out largest.
static uint32_t columns_for(uint32_t count, double width, double height) {
    uint32_t best = 1;
    double largest = 0;
    for (uint32_t columns = 1; columns <= count; columns++) {
        double size = fmin(width / columns, PANEL_SHAPE * height / ceil((double)count / columns));
        if (size <= largest) continue;
        largest = size;
        best = columns;
    }
    return best;
}

static throng_status lay_out(compare_film *f, throng_error *err) {
    uint32_t width = f->settings.width, height = f->settings.height;
    uint32_t columns = columns_for(f->count, width, height), rows = 1;
    while (rows * columns < f->count) rows++;
    uint32_t gap = 2 + width / 640;
    if (width < columns * (LEAST_PANEL + gap) || height < rows * (LEAST_PANEL + gap))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng compare: --size %ux%u has no room for %u pictures; expected at "
                           "least %ux%u",
                           width, height, f->count, columns * (LEAST_PANEL + gap),
                           rows * (LEAST_PANEL + gap));
    f->width = (width + gap) / columns - gap;
    f->height = (height + gap) / rows - gap;
    for (uint32_t i = 0; i < f->count; i++) {
        uint32_t row = i / columns, in_row = row + 1 < rows ? columns : f->count - row * columns;
        f->panels[i].left =
            (width + gap - in_row * (f->width + gap)) / 2 + i % columns * (f->width + gap);
        f->panels[i].top = (height + gap - rows * (f->height + gap)) / 2 + row * (f->height + gap);
    }
    return THRONG_OK;
}

throng_status compare_film_create(const film_settings *settings, throng_scene *const *scenes,
                                  uint32_t count, compare_film **out, throng_error *err) {
    compare_film *f = *out = throng_allocate(NULL, 1, sizeof *f);
    if (!f) return throng_fail_memory(err);
    f->settings = *settings;
    f->count = count;
    RETURN_IF_FAILED(lay_out(f, err));
    if (!view_image_size(&f->image, settings->width, settings->height))
        return throng_fail_memory(err);
    RETURN_IF_FAILED(view_font_create(&f->font, err));
    if (settings->video)
        RETURN_IF_FAILED(throng_mp4_create(settings->video, settings->width, settings->height,
                                           settings->fps, &f->mp4, err));
    film_settings part = *settings;
    part.image = settings->image ? settings->image : settings->video; // It only names the errors.
    part.video = NULL;
    part.width = f->width;
    part.height = f->height;
    for (uint32_t i = 0; i < count; i++) {
        throng_scene_info about;
        throng_scene_describe(scenes[i], &about, sizeof about);
        panel *p = &f->panels[i];
        p->scene = scenes[i];
        p->overlays = *about.overlays;
        p->overlays.legend &= i + 1 == count; // One serves them all.
        about.overlays = &p->overlays;
        RETURN_IF_FAILED(film_create(&part, &about, &p->film, err));
    }
    return THRONG_OK;
}

void compare_film_destroy(compare_film *f) {
    if (!f) return;
    throng_mp4_destroy(f->mp4);
    for (panel *p = f->panels; p < f->panels + f->count; p++) {
        film_destroy(p->film);
        if (p->frame) throng_frame_destroy(p->frame);
        throng_run_destroy(p->run);
    }
    view_font_destroy(f->font);
    throng_release(NULL, f->image.pixels);
    throng_release(NULL, f->people);
    throng_release(NULL, f);
}

static throng_status record(compare_film *f, panel *p, throng_error *err) {
    throng_run_info state;
    throng_run_describe(p->run, &state, sizeof state);
    if (!throng_reserve(NULL, f->people, state.present + 1)) return throng_fail_memory(err);
    uint32_t count = throng_run_read(p->run, f->people, state.present, sizeof *f->people);
    p->time = throng_run_world_info(p->run).time;
    RETURN_IF_FAILED(
        throng_frame_record(p->frame, p->time, f->people, count, sizeof *f->people, err));
    return film_add(p->film, p->run, p->frame, p->time, err);
}

// Words on a plate whose top left corner is `at`. Those that do not fit in `room` are cut.
static void write_plate(compare_film *f, throng_point at, double size, double room,
                        const char *title, const char *note) {
    view_type bold = {size, true, BRIGHT}, plain = {size * 0.9, false, DIM};
    double pad = 0.55 * size;
    size_t fitted = view_font_fit(f->font, bold, title, room - 2 * pad);
    double first = view_font_width(f->font, bold, title, fitted) + 2 * pad;
    double second = *note ? view_font_width(f->font, plain, note, strlen(note)) + pad : 0;
    if (first + second > room) second = 0;
    view_paint_box(&f->image, (throng_box){at.x, at.y, at.x + first + second, at.y + 1.7 * size},
                   0.35 * size, PLATE);
    double baseline = at.y + 1.2 * size;
    view_font_write(f->font, &f->image, bold, (throng_point){at.x + pad, baseline}, title, fitted);
    if (second > 0)
        view_font_write(f->font, &f->image, plain, (throng_point){at.x + first, baseline}, note,
                        strlen(note));
}

static throng_status compose(compare_film *f, const results *r, double time, throng_error *err) {
    view_image *image = &f->image;
    view_paint_box(image, (throng_box){-1, -1, image->width + 1, image->height + 1}, 0, GUTTER);
    double size = fmin(fmax(f->width / 28.0, 9), f->height / 8.0), margin = 0.5 * size;
    char words[64];
    for (uint32_t i = 0; i < f->count; i++) {
        panel *p = &f->panels[i];
        while (p->time < time - SOON && !interrupt_noted()) {
            RETURN_IF_FAILED(throng_run_step(p->run, err));
            RETURN_IF_FAILED(record(f, p, err));
        }
        const uint8_t *pixels;
        RETURN_IF_FAILED(film_draw(p->film, time > p->time - SOON ? p->time : time, &pixels, err));
        for (size_t y = 0; y < f->height; y++)
            memcpy(image->pixels + 4 * ((p->top + y) * image->width + p->left),
                   pixels + 4 * y * f->width, 4 * (size_t)f->width);
        results_caption(r, i, words, sizeof words);
        write_plate(f, (throng_point){p->left + margin, p->top + margin}, size,
                    f->width - 2 * margin, r->variants->items[i].name, words);
    }
    (void)snprintf(words, sizeof words, "%.1f s", time);
    write_plate(f, (throng_point){margin, image->height - margin - 1.7 * size}, size, image->width,
                words, "");
    return THRONG_OK;
}

static throng_status take_pictures(compare_film *f, const results *r, double still_time,
                                   double last, progress *bar, throng_error *err) {
    const film_settings *s = &f->settings;
    double start = s->start > last ? 0 : s->start, end = fmin(s->end, last);
    bool wants_still = s->image;
    for (uint64_t frame = 0;;) {
        double next = start + (double)frame / s->fps;
        // An interrupt ends the video here, but a video needs one frame.
        bool wants_frame = f->mp4 && (!frame || (next <= end + SOON && !interrupt_noted()));
        if (!wants_frame && !wants_still) return THRONG_OK;
        bool is_still = wants_still && (!wants_frame || still_time < next);
        RETURN_IF_FAILED(compose(f, r, is_still ? still_time : next, err));
        if (is_still) {
            RETURN_IF_FAILED(throng_png_write(f->image.pixels, s->width, s->height, s->image, err));
            wants_still = false;
        } else {
            RETURN_IF_FAILED(throng_mp4_add(f->mp4, f->image.pixels, err));
            frame++;
        }
        progress_show(bar, f->panels->time, throng_run_world_info(f->panels->run).count);
    }
}

throng_status compare_film_shoot(compare_film *f, const throng_world_def *host, const results *r,
                                 double still_time, throng_error *err) {
    double last = 0;
    for (uint32_t i = 0; i < f->count; i++) {
        panel *p = &f->panels[i];
        RETURN_IF_FAILED(throng_run_create(p->scene, host, &p->run, err));
        RETURN_IF_FAILED(throng_run_make_frame(p->run, NULL, &p->frame, err));
        RETURN_IF_FAILED(record(f, p, err));
        last = fmax(last, r->scores[i * r->seeds].seconds);
    }
    progress bar = progress_begin(f->mp4 ? fmin(f->settings.end, last) : still_time);
    throng_status status = take_pictures(f, r, still_time, last, &bar, err);
    progress_end(&bar);
    return status == THRONG_OK && f->mp4 ? throng_mp4_finish(f->mp4, err) : status;
}
