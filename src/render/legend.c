#include "render/legend.h"

#include <stdio.h>
#include <string.h>

#include "render/facade.h"

// In units that are a pixel each in a picture 720 high.
#define PANEL_WIDTH 264.0F
#define PANEL_HEIGHT 72.0F
#define MARGIN 14.0F
#define INSET 18.0F
#define LETTER 1.5F // One step of a letter's grid, which is 4 wide and 6 high.
#define ADVANCE 6.3F
#define SMALLEST_UNIT 0.75F

const throng_scale throng_speed_scale = {"METRES PER SECOND",
                                         {{{0.30F, 0.07F, 0.48F}},
                                          {{0.16F, 0.33F, 0.78F}},
                                          {{0.05F, 0.64F, 0.72F}},
                                          {{0.36F, 0.86F, 0.42F}},
                                          {{1.00F, 0.94F, 0.22F}}}};
const throng_scale throng_density_scale = {"PEOPLE PER SQUARE METRE",
                                           {{{1.00F, 0.97F, 0.72F}},
                                            {{1.00F, 0.76F, 0.26F}},
                                            {{0.96F, 0.40F, 0.16F}},
                                            {{0.76F, 0.10F, 0.30F}},
                                            {{0.33F, 0.04F, 0.42F}}}};

vec3s throng_scale_colour(const throng_scale *scale, float share) {
    float at = glm_clamp_zo(share) * (THRONG_SCALE_STOPS - 1);
    int stop = (int)fminf(at, THRONG_SCALE_STOPS - 2);
    return glms_vec3_lerp(scale->stops[stop], scale->stops[stop + 1], at - (float)stop);
}

// A panel's units, from its top left corner.
typedef struct easel {
    uint8_t *pixels;
    int width, height;
    vec2s corner;
    float unit;
} easel;

static void dab(const easel *e, int x, int y, vec3s colour, float cover) {
    if (x < 0 || y < 0 || x >= e->width || y >= e->height) return;
    uint8_t *pixel = e->pixels + 4 * ((size_t)y * (size_t)e->width + (size_t)x);
    for (int c = 0; c < 3; c++)
        pixel[c] = (uint8_t)lroundf(glm_lerp(pixel[c], 255 * colour.raw[c], cover));
}

static vec2s in_pixels(const easel *e, float x, float y) {
    return (vec2s){{e->corner.x + e->unit * x, e->corner.y + e->unit * y}};
}

// All within `radius` of a box, or of the line from one corner to the other.
typedef struct shape {
    vec2s from, to;
    float radius;
    bool line;
} shape;

static float distance_to(shape s, vec2s at) {
    vec2s along = glms_vec2_sub(s.to, s.from);
    float share =
        glms_vec2_dot(glms_vec2_sub(at, s.from), along) / (glms_vec2_norm2(along) + 1e-6F);
    vec2s nearest = s.line ? glms_vec2_lerp(s.from, s.to, glm_clamp_zo(share))
                           : glms_vec2_minv(glms_vec2_maxv(at, s.from), s.to);
    return glms_vec2_distance(at, nearest);
}

// With a scale, the shape takes its colours from left to right.
static void fill(const easel *e, shape s, vec4s colour, const throng_scale *scale) {
    s = (shape){in_pixels(e, s.from.x, s.from.y), in_pixels(e, s.to.x, s.to.y), s.radius * e->unit,
                s.line};
    vec2s low = glms_vec2_subs(glms_vec2_minv(s.from, s.to), s.radius + 1);
    vec2s high = glms_vec2_adds(glms_vec2_maxv(s.from, s.to), s.radius + 1);
    for (int y = (int)low.y; y <= (int)high.y; y++)
        for (int x = (int)low.x; x <= (int)high.x; x++) {
            vec2s at = {{(float)x + 0.5F, (float)y + 0.5F}};
            dab(e, x, y,
                scale ? throng_scale_colour(scale, glm_percent(s.from.x, s.to.x, at.x))
                      : glms_vec3(colour),
                colour.w * glm_clamp_zo(s.radius + 0.5F - distance_to(s, at)));
        }
}

static vec2s grid_point(const char *digits, float x, float y) {
    return (vec2s){{x + LETTER * (float)(digits[0] - '0'), y - LETTER * (float)(digits[1] - '0')}};
}

static void write_centred(const easel *e, const char *text, float x, float baseline) {
    x -= LETTER * (ADVANCE * (float)(strlen(text) - 1) + 4) / 2;
    for (; *text; text++) {
        for (const char *path = throng_letter_strokes(*text); path[0] && path[2];
             path += path[2] == ' ' ? 3 : 2)
            if (path[2] != ' ')
                fill(e,
                     (shape){grid_point(path, x, baseline), grid_point(path + 2, x, baseline),
                             0.62F, true},
                     (vec4s){{0.95F, 0.96F, 0.97F, 1}}, NULL);
        x += LETTER * ADVANCE;
    }
}

void throng_paint_legend(uint8_t *pixels, int width, int height, const throng_scale *scale,
                         double top, int below) {
    easel e = {.width = width, .height = height};
    e.pixels = pixels;
    e.unit = fmaxf((float)(width < height ? width : height) / 720, SMALLEST_UNIT);
    e.corner.x = roundf((float)width - e.unit * (MARGIN + PANEL_WIDTH));
    e.corner.y = roundf((float)height - e.unit * (MARGIN + PANEL_HEIGHT) * (float)(below + 1));
    if (e.corner.x < 0 || e.corner.y < 0) return;
    fill(&e, (shape){{{8, 8}}, {{PANEL_WIDTH - 8, PANEL_HEIGHT - 8}}, 8, false},
         (vec4s){{0.07F, 0.08F, 0.11F, 0.82F}}, NULL);
    write_centred(&e, scale->title, PANEL_WIDTH / 2, 21);
    float left = INSET + 5, right = PANEL_WIDTH - INSET - 5;
    fill(&e, (shape){{{left, 33}}, {{right, 39}}, 3, false}, GLMS_VEC4_ONE, scale);
    // A scale that ends at 3, 5 or 6 is marked in whole numbers, and others in quarters.
    int steps = top >= 3 && top <= 6 && top == floor(top) ? (int)top : 4;
    for (int i = 0; i <= steps; i++) {
        char label[16];
        (void)snprintf(label, sizeof label, "%.3g", top * i / steps);
        float x = glm_lerp(left, right, (float)i / (float)steps);
        fill(&e, (shape){{{x, 43}}, {{x, 46}}, 0.5F, true}, (vec4s){{1, 1, 1, 0.7F}}, NULL);
        write_centred(&e, label, x, 61);
    }
}
