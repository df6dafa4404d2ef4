#include "render/labeller.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "render/label_points.h"

#define SMALLEST_SPECK 3 // Pixels tall. Anybody smaller has no label.
#define EDGE_STEPS 8     // At which an outline's sides are taken through the lens.

static const throng_rect no_rect = {INT_MAX, INT_MAX, INT_MIN, INT_MIN};

typedef struct throng_pixel_tally {
    uint32_t full, visible;
    throng_rect shown;
    bool in_picture;
} tally;

// Until the end, an id is one more than a label's index, and a depth is as OpenGL stores it, which
// a float holds exactly.
typedef struct job {
    throng_labeller *labeller;
    const throng_drawing *drawing;
    const throng_warp *warp;
    int width, height;
    uint32_t *ids;
    float *depths;
} job;

static void take_in(throng_rect *rect, int x, int y) {
    if (x < rect->left) rect->left = x;
    if (x >= rect->right) rect->right = x + 1;
    if (y < rect->top) rect->top = y;
    if (y >= rect->bottom) rect->bottom = y + 1;
}

static throng_pixel_box box_of(throng_rect r) {
    if (r.left > r.right) return (throng_pixel_box){0};
    return (throng_pixel_box){r.left, r.top, r.right - r.left, r.bottom - r.top};
}

static uint32_t depth_at(const job *j, const throng_silhouette *outline, int x, int y) {
    if (!j->warp->active) return throng_silhouette_at(outline, x, y);
    throng_spot spot = throng_warp_spot(j->warp, x, y);
    if (isnan(spot.x)) return THRONG_NO_DEPTH;
    return throng_silhouette_at(outline, (int)floorf(spot.x), (int)floorf(spot.y));
}

static bool is_on_head(const throng_person_label *label, int x, int y) {
    float across = (float)x - label->head.x, down = (float)y - label->head.y;
    return across * across + down * down <= label->head_size * label->head_size / 4;
}

// ---- Each person on their own ----

// The pixels of the picture, and of a margin round it, that may show some of a silhouette.
static throng_rect rect_in_picture(const job *j, const throng_silhouette *outline) {
    if (!j->warp->active) return outline->rect;
    throng_rect tight = no_rect, bent = no_rect;
    for (int y = outline->rect.top; y < outline->rect.bottom; y++)
        for (int x = outline->rect.left; x < outline->rect.right; x++)
            if (throng_silhouette_at(outline, x, y) != THRONG_NO_DEPTH) take_in(&tight, x, y);
    throng_pixel_box box = box_of(tight);
    double margin = j->labeller->silhouettes.margin;
    for (int row = 0; row <= EDGE_STEPS && box.width; row++)
        for (int column = 0; column <= EDGE_STEPS; column++) {
            const throng_spot spot = {(float)box.left + (float)(box.width * column) / EDGE_STEPS,
                                      (float)box.top + (float)(box.height * row) / EDGE_STEPS};
            double pixel[2];
            throng_warp_pixel(j->warp, spot, pixel);
            int x = (int)fmin(fmax(pixel[0], -margin), j->width + margin);
            int y = (int)fmin(fmax(pixel[1], -margin), j->height + margin);
            int bulge = 2 + (box.width + box.height) / 100;
            take_in(&bent, x - bulge, y - bulge);
            take_in(&bent, x + bulge, y + bulge);
        }
    return bent;
}

static void lay_outline(void *context, uint32_t drawn, const throng_silhouette *outline) {
    const job *j = context;
    throng_person_label *label = &j->labeller->labels[drawn];
    tally *own = &j->labeller->tallies[drawn];
    throng_rect rect = rect_in_picture(j, outline), full = no_rect;
    for (int y = rect.top; y < rect.bottom; y++)
        for (int x = rect.left; x < rect.right; x++) {
            uint32_t depth = depth_at(j, outline, x, y);
            if (depth == THRONG_NO_DEPTH) continue;
            label->full_pixels++;
            own->full += is_on_head(label, x, y);
            take_in(&full, x, y);
            if (x < 0 || x >= j->width || y < 0 || y >= j->height) continue;
            own->in_picture = true;
            size_t at = (size_t)y * j->width + x;
            if ((float)depth >= j->depths[at]) continue;
            j->depths[at] = (float)depth;
            j->ids[at] = drawn + 1;
        }
    label->full_box = box_of(full);
}

// ---- Everybody together ----

static void lay_scenery(const job *j) {
    memset(j->ids, 0, (size_t)j->width * j->height * sizeof *j->ids);
    float *depth = j->depths;
    for (int y = 0; y < j->height; y++)
        for (int x = 0; x < j->width; x++)
            *depth++ = (float)depth_at(j, &j->labeller->silhouettes.scenery, x, y);
}

// Level ground is painted behind everything, and stores no depth.
static float metres_at(const job *j, int x, int y, float stored) {
    const throng_shot *shot = j->drawing->shot;
    double near = shot->near, far = shot->far;
    if (stored < THRONG_NO_DEPTH)
        return (float)(near * far / (far - (far - near) * stored / THRONG_NO_DEPTH));
    float up = 1 - 2 * throng_warp_spot(j->warp, x, y).y / (float)j->drawing->canvas->height;
    float fall = -shot->forward.z - up * shot->up.z;
    return fall > 0 ? shot->view.eye[2] / fall : INFINITY;
}

static void count_pixels(const job *j) {
    size_t at = 0;
    for (int y = 0; y < j->height; y++)
        for (int x = 0; x < j->width; x++, at++) {
            j->depths[at] = metres_at(j, x, y, j->depths[at]);
            if (!j->ids[at]) continue;
            throng_person_label *label = &j->labeller->labels[j->ids[at] - 1];
            tally *own = &j->labeller->tallies[j->ids[at] - 1];
            label->visible_pixels++;
            own->visible += is_on_head(label, x, y);
            take_in(&own->shown, x, y);
            j->ids[at] = label->serial;
        }
}

static void keep_those_in_picture(const job *j, uint32_t count) {
    throng_labeller *l = j->labeller;
    for (uint32_t i = 0; i < count; i++) {
        throng_person_label *label = &l->labels[i];
        const tally *own = &l->tallies[i];
        if (!own->in_picture) continue;
        throng_label_sight(label, &j->warp->lens, j->ids, j->depths);
        label->visible_box = box_of(own->shown);
        label->visible = (float)label->visible_pixels / (float)label->full_pixels;
        label->head_visible = own->full ? (float)own->visible / (float)own->full
                                        : (float)(label->head.sight == THRONG_SIGHT_VISIBLE);
        l->labels[l->count++] = *label;
    }
}

static bool add_specks(const job *j, const throng_figure *figures, uint32_t count) {
    throng_labeller *l = j->labeller;
    const throng_lens *lens = &j->warp->lens;
    for (uint32_t i = 0; i < count; i++) {
        const throng_figure *figure = &figures[i];
        if (l->has_outline[i]) continue;
        const throng_label_point middle = throng_label_point_at(
            lens, (double[]){figure->x, figure->y, figure->z + figure->traits.height / 2});
        if (middle.sight == THRONG_SIGHT_OUTSIDE ||
            figure->traits.height * lens->is.fy < SMALLEST_SPECK * middle.depth)
            continue;
        if (!throng_reserve(NULL, l->labels, l->count + 1)) return false;
        throng_person_label *label = &l->labels[l->count];
        throng_pose pose;
        throng_frame_pose(j->drawing->frame, i, &pose);
        throng_label_begin(label, lens, figure, &pose);
        label->speck = 1;
        throng_label_sight(label, lens, j->ids, j->depths);
        throng_label_speck(label);
        l->count += label->full_box.width > 0;
    }
    return true;
}

static int by_serial(const void *a, const void *b) {
    const throng_person_label *first = a, *second = b;
    return (first->serial > second->serial) - (first->serial < second->serial);
}

throng_status throng_labeller_run(throng_labeller *l, const throng_drawing *drawing,
                                  const throng_warp *warp, uint32_t *ids, float *depths,
                                  throng_error *err) {
    job j = {l, drawing, warp, (int)warp->lens.is.width, (int)warp->lens.is.height, NULL, NULL};
    j.ids = ids;
    j.depths = depths;
    const throng_crowd_list *list = throng_crowd_listed(drawing->crowd);
    uint32_t count = 0;
    const throng_figure *figures = throng_frame_figures(drawing->frame, &count);
    if (!throng_reserve(NULL, l->labels, list->drawn_count + 1) ||
        !throng_reserve(NULL, l->tallies, list->drawn_count + 1) ||
        !throng_reserve(NULL, l->has_outline, count + 1))
        return throng_fail_memory(err);
    memset(l->has_outline, 0, count * sizeof *l->has_outline);
    for (uint32_t i = 0; i < list->drawn_count; i++) {
        const throng_drawn *who = &list->drawn[i];
        throng_label_begin(&l->labels[i], &warp->lens, &who->figure, &who->pose);
        l->tallies[i] = (tally){.shown = no_rect};
        l->has_outline[who->index] = true;
    }
    throng_status status = throng_silhouettes_begin(&l->silhouettes, drawing, err);
    if (status != THRONG_OK) return status;
    lay_scenery(&j);
    status = throng_silhouettes_visit(&l->silhouettes, drawing, lay_outline, &j, err);
    if (status != THRONG_OK) return status;
    count_pixels(&j);
    keep_those_in_picture(&j, list->drawn_count);
    if (!add_specks(&j, figures, count)) return throng_fail_memory(err);
    qsort(l->labels, l->count, sizeof *l->labels, by_serial);
    return THRONG_OK;
}

void throng_labeller_release(throng_labeller *l) {
    throng_silhouettes_release(&l->silhouettes);
    throng_release(NULL, l->labels);
    throng_release(NULL, l->tallies);
    throng_release(NULL, l->has_outline);
}
