#include "render/splats.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "motion/space.h"

#define BULGE 0.3F         // Metres by which a person is nearer than their axis.
#define SHADOW_WIDTH 0.2F  // In heights.
#define LONGEST_SHADOW 8.F // Likewise.
enum { UNIT_SPLATS = 8 };  // As in splats.frag.
// Depths are sorted by the top bits of their floats, so a slice is a thousandth of its depth.
enum { SLICE_SHIFT = 13, FIRST_SLICE = 127 << 10, SLICES = 26 << 10 };

// As splats.frag reads it.
typedef struct throng_splat_pixel {
    uint16_t colour[4]; // sRGB, multiplied by the last, which is how much is covered.
    float depth;        // Of the first thing here, or 0.
    float shade;        // How much of the ground is in people's shadows.
} pixel;

// The picture, as it is being splatted.
typedef struct sheet {
    pixel *pixels;
    const float *scenery; // Its depth at each pixel.
    int width, height;
    int first_row, end_row; // Those that have been touched.
    mat4s to_eye;
    vec3s to_shadow_tip; // In the eye's axes, for somebody a metre tall.
    float pixels_per_metre, near;
} sheet;

typedef struct box {
    float x, y, half_width, half_height; // Pixels.
    float depth;
    float cover; // How much of it is filled.
} box;

// An upright block of somebody, in heights.
typedef struct block {
    float bottom, top, half_width, cover;
} block;

// ---- Boxes ----

static inline void paint_pixel(pixel *p, float share, uint32_t colour) {
    uint32_t gain = (uint32_t)(share * (float)(0xffff - p->colour[3]));
    for (int c = 0; c < 3; c++) p->colour[c] += (uint16_t)(gain * (colour >> 8 * c & 0xff) >> 8);
    p->colour[3] += (uint16_t)gain;
}

// Under all that has been splatted so far. A box with no colour is a shadow.
static inline void splat(sheet *s, box b, const uint32_t *colour) {
    float left = most(b.x - b.half_width, 0), right = least(b.x + b.half_width, (float)s->width);
    float low = most(b.y - b.half_height, 0), high = least(b.y + b.half_height, (float)s->height);
    if (!(left < right && low < high)) return;
    int y = (int)low;
    if (y < s->first_row) s->first_row = y;
    for (; (float)y < high; y++) {
        float tall = b.cover * (least(high, (float)(y + 1)) - most(low, (float)y));
        for (int x = (int)left; (float)x < right; x++) {
            size_t index = (size_t)y * s->width + x;
            if (s->scenery[index] < b.depth - BULGE) continue;
            pixel *p = &s->pixels[index];
            float share = tall * (least(right, (float)(x + 1)) - most(left, (float)x));
            if (p->depth == 0 || (colour && p->colour[3] == 0)) p->depth = b.depth;
            if (colour) paint_pixel(p, share, *colour);
            else p->shade += share * (1 - p->shade);
        }
    }
    if (y > s->end_row) s->end_row = y;
}

// ---- People ----

// Where somebody's feet are in the picture, and how the picture is stretched there.
typedef struct footing {
    float x, y, depth;
    float slopes[2]; // Of the ray to them.
    float pixels;    // That their height would span, side on.
    float overhead;  // The sine of the angle from which they are seen.
} footing;

// How far a step of one height, in the eye's axes, goes in the picture.
static inline vec2s step_of(const footing *f, vec3s step) {
    return (vec2s){{f->pixels * (step.x - f->slopes[0] * step.z),
                    f->pixels * (step.y - f->slopes[1] * step.z)}};
}

static inline void splat_block(sheet *s, const footing *f, vec2s up, block part, uint32_t colour) {
    float middle = (part.bottom + part.top) / 2, half = (part.top - part.bottom) / 2;
    float radius = part.half_width * f->pixels, cap = 0.7F * f->overhead * radius;
    // Seen from above and aside, it leans, and fills only some of its box.
    float area = radius * (half * length2d(up.x, up.y) + cap);
    float tall = half * fabsf(up.y) + most(cap, 0.2F * radius);
    float wide = most(radius, half * fabsf(up.x));
    splat(s,
          (box){f->x + middle * up.x, f->y + middle * up.y, wide, tall, f->depth,
                least(part.cover * area / (wide * tall), 1)},
          &colour);
}

static inline void splat_shadow(sheet *s, const footing *f, float height, float top, int pieces) {
    vec2s tip = step_of(f, s->to_shadow_tip);
    float piece = top / (float)pieces, breadth = SHADOW_WIDTH / 2 * f->pixels;
    float area = breadth * piece / 2 * glms_vec3_norm(s->to_shadow_tip) * f->pixels * f->overhead;
    float wide = most(piece / 2 * fabsf(tip.x), breadth);
    float tall = most(piece / 2 * fabsf(tip.y), breadth * f->overhead + 1e-3F);
    for (int i = 0; i < pieces; i++) {
        float along = piece * ((float)i + 0.5F);
        splat(s,
              (box){f->x + along * tip.x, f->y + along * tip.y, wide, tall,
                    most(f->depth + along * height * s->to_shadow_tip.z, s->near),
                    least(area / (wide * tall), 1)},
              NULL);
    }
}

// Shares are out of 256.
static inline uint32_t mean_colour(const throng_far_colours *c, uint32_t hair, uint32_t bottom) {
    const uint32_t skin = 30, top = 256 - hair - skin - bottom, even = 0xff00ff, odd = 0xff00;
    return (((c->hair & even) * hair + (c->skin & even) * skin + (c->top & even) * top +
             (c->bottom & even) * bottom) >>
                8 &
            even) |
           (((c->hair & odd) * hair + (c->skin & odd) * skin + (c->top & odd) * top +
             (c->bottom & odd) * bottom) >>
                8 &
            odd);
}

static inline uint32_t blend(uint32_t from, uint32_t to, uint32_t share) {
    const uint32_t even = 0xff00ff, odd = 0xff00;
    return (((from & even) * (256 - share) + (to & even) * share) >> 8 & even) |
           (((from & odd) * (256 - share) + (to & odd) * share) >> 8 & odd);
}

static inline void splat_speck(sheet *s, const throng_speck *speck) {
    const float *feet = speck->position;
    vec3s seen = glms_mat4_mulv3(s->to_eye, (vec3s){{feet[0], feet[1], feet[2]}}, 1);
    if (!(seen.z > s->near)) return;
    vec3s upright = glms_vec3(s->to_eye.col[2]);
    float shrink = 1 / seen.z, scale = s->pixels_per_metre * shrink;
    footing f = {(float)s->width / 2 + scale * seen.x,
                 (float)s->height / 2 + scale * seen.y,
                 seen.z,
                 {seen.x * shrink, seen.y * shrink},
                 scale * speck->height,
                 least(fabsf(glms_vec3_dot(seen, upright)) * shrink, 1)};
    float sunk = (float)speck->sunk / 255;
    bool whole = speck->level == THRONG_LEVEL_POINT;
    if (speck->casts) splat_shadow(s, &f, speck->height, 1 - sunk, whole ? 1 : 4);
    if (!speck->seen) return;
    vec2s up = step_of(&f, upright);
    const throng_far_colours *c = &speck->colours;
    uint32_t above = (uint32_t)(50 * f.overhead * f.overhead), merged = speck->merged;
    uint32_t mean = mean_colour(c, 14 + above, 90 - above);
    if (whole) {
        splat_block(s, &f, up, (block){0, 1 - sunk, 0.115F, 0.75F}, mean);
        return;
    }
    splat_block(s, &f, up, (block){0.94F - sunk, 1 - sunk, 0.052F, 1},
                blend(c->hair, mean, merged));
    splat_block(s, &f, up, (block){0.85F - sunk, 0.94F - sunk, 0.046F, 1},
                blend(c->skin, mean, merged));
    splat_block(s, &f, up, (block){0.5F - sunk, 0.85F - sunk, 0.115F, 1},
                blend(c->top, mean, merged));
    splat_block(s, &f, up, (block){0, 0.5F - sunk, 0.1F, 0.8F + sunk / 2},
                blend(c->bottom, mean, merged));
}

// ---- The picture ----

static uint32_t slice_of(const throng_speck *speck, const float eye[3]) {
    vec away = subtract(vec_of(speck->position), vec_of(eye));
    float distance = clamp(length(away), 1, 6e7F);
    uint32_t bits;
    memcpy(&bits, &distance, sizeof bits);
    return (bits >> SLICE_SHIFT) - FIRST_SLICE;
}

// Nearest first, and otherwise as they were.
static void sort_specks(throng_splats *splats, const throng_crowd_list *list, const float eye[3]) {
    uint32_t *starts = memset(splats->starts, 0, (SLICES + 1) * sizeof *starts);
    for (uint32_t i = 0; i < list->speck_count; i++) starts[slice_of(&list->specks[i], eye) + 1]++;
    for (int slice = 1; slice < SLICES; slice++) starts[slice] += starts[slice - 1];
    for (uint32_t i = 0; i < list->speck_count; i++)
        splats->sorted[starts[slice_of(&list->specks[i], eye)]++] = list->specks[i];
}

static throng_status make_room(throng_splats *splats, const throng_canvas *canvas, uint32_t count,
                               throng_error *err) {
    if (!throng_reserve(NULL, splats->sorted, count) ||
        !throng_reserve(NULL, splats->starts, SLICES + 1))
        return throng_fail_memory(err);
    if (!splats->texture) glGenTextures(1, &splats->texture);
    glActiveTexture(GL_TEXTURE0 + UNIT_SPLATS);
    glBindTexture(GL_TEXTURE_2D, splats->texture);
    if (!splats->pixels || splats->width != canvas->width || splats->height != canvas->height) {
        throng_release(NULL, splats->pixels);
        splats->width = canvas->width;
        splats->height = canvas->height;
        splats->pixels =
            throng_allocate(NULL, (size_t)canvas->width * canvas->height, sizeof(pixel));
        if (!splats->pixels) return throng_fail_memory(err);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32UI, canvas->width, canvas->height, 0,
                     GL_RGBA_INTEGER, GL_UNSIGNED_INT, NULL);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    }
    if (splats->program) return THRONG_OK;
    return throng_gl_program("screen.vert", "splats.frag", NULL, &splats->program, err);
}

static void show_rows(const throng_splats *splats, const throng_canvas *canvas, int first,
                      int end) {
    pixel *rows = splats->pixels + (size_t)first * canvas->width;
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, first, canvas->width, end - first, GL_RGBA_INTEGER,
                    GL_UNSIGNED_INT, rows);
    memset(rows, 0, (size_t)(end - first) * canvas->width * sizeof *rows);
    glUseProgram(splats->program);
    glDisable(GL_CULL_FACE);
    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    // The whole picture is covered, so that a pixel's ray never depends on which rows are drawn.
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, first, canvas->width, end - first);
    throng_canvas_cover(canvas, -1, 1);
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
}

throng_status throng_splats_draw(throng_splats *splats, const throng_crowd_list *list,
                                 const throng_shot *shot, const throng_canvas *canvas,
                                 throng_error *err) {
    if (list->speck_count == 0) return THRONG_OK;
    throng_status status = make_room(splats, canvas, list->speck_count, err);
    if (status != THRONG_OK) return status;
    const float *sun = shot->view.sun;
    float stretch = -1 / most(sun[2], 1 / LONGEST_SHADOW);
    vec3s tip = {{stretch * sun[0], stretch * sun[1], 0}};
    sheet s = {.pixels = splats->pixels,
               .scenery = shot->view.occluders->depths,
               .width = canvas->width,
               .height = canvas->height,
               .first_row = canvas->height,
               .to_eye = shot->to_eye,
               .to_shadow_tip = glms_mat4_mulv3(shot->to_eye, tip, 0),
               .pixels_per_metre = shot->view.pixels_per_metre,
               .near = shot->near};
    sort_specks(splats, list, shot->view.eye);
    for (uint32_t i = 0; i < list->speck_count; i++) splat_speck(&s, &splats->sorted[i]);
    if (s.first_row < s.end_row) show_rows(splats, canvas, s.first_row, s.end_row);
    return THRONG_OK;
}

void throng_splats_release(throng_splats *splats) {
    throng_release(NULL, splats->pixels);
    throng_release(NULL, splats->starts);
    throng_release(NULL, splats->sorted);
    *splats = (throng_splats){0};
}
