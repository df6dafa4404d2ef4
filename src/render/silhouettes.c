#include "render/silhouettes.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "render/cars.h"

#define WIDEST_MARGIN 1024
#define PADDING 0.55F // Metres from the nearest joint, that no hat, hem or bag goes beyond.

static int least_of(int a, int b) { return a < b ? a : b; }

static throng_status fit_sheet(throng_silhouettes *s, const throng_canvas *canvas,
                               throng_error *err) {
    int longer = canvas->width > canvas->height ? canvas->width : canvas->height;
    int margin = least_of(longer / 2, WIDEST_MARGIN);
    int width = canvas->width + 2 * margin, height = canvas->height + 2 * margin;
    if (width == s->width && height == s->height && margin == s->margin) return THRONG_OK;
    s->width = 0;
    s->revision = 0;
    if (!s->framebuffer) {
        glGenFramebuffers(1, &s->framebuffer);
        glGenRenderbuffers(1, &s->depth);
    }
    glBindRenderbuffer(GL_RENDERBUFFER, s->depth);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH24_STENCIL8, width, height);
    glBindFramebuffer(GL_FRAMEBUFFER, s->framebuffer);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, GL_RENDERBUFFER,
                              s->depth);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    if (glCheckFramebufferStatus(GL_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE ||
        glGetError() != GL_NO_ERROR)
        return throng_fail(err, THRONG_NO_MEMORY,
                           "the OpenGL driver has no room to label a picture of %d x %d; try a "
                           "smaller size",
                           canvas->width, canvas->height);
    if (!throng_reserve(NULL, s->scenery_depths, (size_t)canvas->width * canvas->height))
        return throng_fail_memory(err);
    s->width = width;
    s->height = height;
    s->margin = margin;
    return THRONG_OK;
}

static void clear_sheet(const throng_silhouettes *s) {
    glBindFramebuffer(GL_FRAMEBUFFER, s->framebuffer);
    glDisable(GL_BLEND);
    glDisable(GL_CULL_FACE);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LESS);
    glDepthMask(GL_TRUE);
    glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

static void read_sheet(int width, int height, uint32_t *depths) {
    glReadPixels(0, 0, width, height, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, depths);
}

throng_status throng_silhouettes_begin(throng_silhouettes *s, const throng_drawing *drawing,
                                       throng_error *err) {
    int width = drawing->canvas->width, height = drawing->canvas->height;
    throng_status status = fit_sheet(s, drawing->canvas, err);
    if (status != THRONG_OK) return status;
    bool is_still = !drawing->car_program && throng_crowd_listed(drawing->crowd)->seat_count == 0;
    if (is_still && s->revision == drawing->backdrop->revision) return THRONG_OK;
    clear_sheet(s);
    glViewport(0, 0, width, height);
    throng_backdrop_draw_opaque(drawing->backdrop);
    glBindVertexArray(drawing->canvas->no_vertices);
    throng_cars_draw(drawing->car_program, drawing->place, drawing->frame, drawing->shot,
                     &(throng_tiles){0});
    throng_crowd_draw_seats(drawing->crowd);
    read_sheet(width, height, s->scenery_depths);
    s->scenery = (throng_silhouette){
        {0, 0, width, height}, s->scenery_depths + (size_t)width * (height - 1), -width};
    s->revision = is_still ? drawing->backdrop->revision : 0;
    return throng_gl_check("finding the scenery's depth", err);
}

// ---- People ----

// Surely holds all of them that is on the sheet. Empty if that cannot touch the canvas.
static throng_rect rect_round(const throng_silhouettes *s, const throng_drawing *drawing,
                              const throng_drawn *who) {
    const throng_figure *figure = &who->figure;
    const throng_shot *shot = drawing->shot;
    float padding =
        PADDING + (throng_reach_of(figure->look) > THRONG_REACH ? 0.6F : 0) * figure->traits.height;
    vec3s feet = throng_shot_locate(shot, figure->x, figure->y, figure->z);
    float low[2] = {FLT_MAX, FLT_MAX}, high[2] = {-FLT_MAX, -FLT_MAX};
    for (int j = 0; j < THRONG_JOINT_COUNT; j++) {
        const float(*rows)[4] = who->pose.joints[j];
        vec3s seen = throng_shot_see(
            shot, glms_vec3_add(feet, (vec3s){{rows[0][3], rows[1][3], rows[2][3]}}));
        float near = fmaxf(seen.z - padding, shot->near), far = seen.z + padding;
        for (int axis = 0; axis < 2 && far > near; axis++) {
            float at = axis ? -seen.y : seen.x;
            low[axis] = fminf(low[axis], fminf((at - padding) / near, (at - padding) / far));
            high[axis] = fmaxf(high[axis], fmaxf((at + padding) / near, (at + padding) / far));
        }
    }
    const float sides[2] = {(float)drawing->canvas->width, (float)drawing->canvas->height};
    int first[2], end[2];
    for (int axis = 0; axis < 2; axis++) {
        float from = sides[axis] / 2 + shot->view.pixels_per_metre * low[axis];
        float to = sides[axis] / 2 + shot->view.pixels_per_metre * high[axis];
        if (!(from < sides[axis] && to > 0 && from < to)) return (throng_rect){0};
        first[axis] = (int)floorf(fmaxf(from, (float)-s->margin));
        end[axis] = (int)ceilf(fminf(to, sides[axis] + (float)s->margin));
    }
    return (throng_rect){first[0], first[1], end[0], end[1]};
}

// Fills shelves with people from `first` on, and returns the first who does not fit. The nearest
// come first, so the shelves grow lower and waste little.
static uint32_t pack(throng_silhouettes *s, const throng_drawing *drawing, uint32_t first,
                     int *rows) {
    const throng_crowd_list *list = throng_crowd_listed(drawing->crowd);
    int x = 0, shelf = 0;
    *rows = 0;
    for (uint32_t i = first; i < list->drawn_count; i++) {
        throng_rect rect = rect_round(s, drawing, &list->drawn[i]);
        int width = rect.right - rect.left, height = rect.bottom - rect.top;
        if (x + width > s->width) {
            x = 0;
            shelf = *rows;
        }
        if (shelf + height > s->height) return i;
        int under = drawing->canvas->height - rect.bottom;
        s->cubicles[i] = (throng_cubicle){
            {x - rect.left - s->margin, shelf - under - s->margin, s->width, s->height},
            {x, shelf, width, height}};
        x += width;
        if (shelf + height > *rows) *rows = shelf + height;
    }
    return list->drawn_count;
}

static throng_silhouette silhouette_in(const throng_silhouettes *s, const throng_cubicle *cubicle) {
    const GLint *view = cubicle->viewport, *cut = cubicle->scissor;
    int left = cut[0] - view[0] - s->margin, bottom = s->height - s->margin - (cut[1] - view[1]);
    return (throng_silhouette){{left, bottom - cut[3], left + cut[2], bottom},
                               s->sheet + (size_t)(cut[1] + cut[3] - 1) * s->width + cut[0],
                               -s->width};
}

// Takes in the margins, with the same pixels in the middle.
static void widen_view(const throng_silhouettes *s, const throng_drawing *drawing) {
    throng_view view = drawing->shot->view;
    for (int at = 0; at < 16; at += 4) {
        view.to_clip[at] *= (float)drawing->canvas->width / (float)s->width;
        view.to_clip[at + 1] *= (float)drawing->canvas->height / (float)s->height;
    }
    throng_lighting_set_clip(drawing->lighting, view.to_clip);
}

throng_status throng_silhouettes_visit(throng_silhouettes *s, const throng_drawing *drawing,
                                       throng_silhouette_fn *visit, void *context,
                                       throng_error *err) {
    uint32_t count = throng_crowd_listed(drawing->crowd)->drawn_count;
    if (!throng_reserve(NULL, s->cubicles, count + 1)) return throng_fail_memory(err);
    widen_view(s, drawing);
    for (throng_cubicles run = {s->cubicles, 0, 0}; run.first < count; run.first = run.end) {
        int rows;
        run.end = pack(s, drawing, run.first, &rows);
        if (rows == 0) continue;
        if (!throng_reserve(NULL, s->sheet, (size_t)rows * s->width))
            return throng_fail_memory(err);
        clear_sheet(s);
        glEnable(GL_SCISSOR_TEST);
        throng_crowd_draw_apart(drawing->crowd, &run);
        glDisable(GL_SCISSOR_TEST);
        read_sheet(s->width, rows, s->sheet);
        for (uint32_t i = run.first; i < run.end; i++) {
            if (s->cubicles[i].scissor[2] == 0) continue;
            const throng_silhouette outline = silhouette_in(s, &s->cubicles[i]);
            visit(context, i, &outline);
        }
    }
    return throng_gl_check("finding people's outlines", err);
}

void throng_silhouettes_release(throng_silhouettes *s) {
    throng_release(NULL, s->scenery_depths);
    throng_release(NULL, s->sheet);
    throng_release(NULL, s->cubicles);
}
