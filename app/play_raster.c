// The pen's pixels. Each edge of a polygon adds the signed area that it cuts from the pixels that
// it crosses, so a running sum along a row is the exact cover.
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "play_pen.h"

bool play_canvas_size(play_canvas *c, uint32_t width, uint32_t height) {
    return throng_reserve(NULL, c->cover, ((size_t)width + 2) * height) &&
           throng_reserve(NULL, c->line, (size_t)width + height + 2) &&
           view_image_size(&c->image, width, height);
}

void play_canvas_release(play_canvas *c) {
    throng_release(NULL, c->image.pixels);
    throng_release(NULL, c->cover);
    throng_release(NULL, c->line);
}

// A part of the canvas. Its rows in `cover` have two spare cells each.
typedef struct patch {
    int left, top, width, height;
} patch;

static patch patch_of(const play_canvas *c, throng_box box) {
    int left = (int)clamped(box.x0, 0, c->image.width);
    int top = (int)clamped(box.y0, 0, c->image.height);
    return (patch){left, top, (int)clamped(box.x1 + 1, 0, c->image.width) - left,
                   (int)clamped(box.y1 + 1, 0, c->image.height) - top};
}

static uint8_t *row_of(const play_canvas *c, patch p, int y) {
    return c->image.pixels + 4 * ((size_t)(p.top + y) * c->image.width + (size_t)p.left);
}

// A colour as it lies in memory.
static uint32_t word_of(view_colour colour) {
    uint8_t bytes[4] = {(uint8_t)(colour >> 24), (uint8_t)(colour >> 16), (uint8_t)(colour >> 8)};
    uint32_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static inline void blend(uint8_t *pixel, uint32_t word, uint32_t share) {
    uint32_t under;
    memcpy(&under, pixel, sizeof under);
    under = view_mix(under, word, share);
    memcpy(pixel, &under, sizeof under);
}

static inline float within(float value, float high) {
    return value > high ? high : value > 0 ? value : 0;
}

// Spreads `rise` over the cells from x0 to x1 of one row.
static void add_crossing(float *row, float x0, float x1, float rise) {
    float low = x0 < x1 ? x0 : x1, high = x0 < x1 ? x1 : x0;
    int first = (int)low, last = (int)high;
    float slope = first == last ? 0 : rise / (high - low);
    for (int x = first; x <= last; x++) {
        float from = x == first ? low : (float)x, to = x == last ? high : (float)x + 1;
        float part = first == last ? rise : slope * (to - from);
        float beyond = part * ((from + to) / 2 - (float)x);
        row[x] += part - beyond;
        row[x + 1] += beyond;
    }
}

static void add_edge(float *cover, patch p, throng_point a, throng_point b) {
    if (fabs(a.y - b.y) < 1e-6) return;
    float sign = a.y < b.y ? 1 : -1, slope = (float)((b.x - a.x) / (b.y - a.y));
    float x = (float)(a.x - p.left), y = (float)(a.y - p.top), other = (float)(b.y - p.top);
    float top = within(sign > 0 ? y : other, (float)p.height);
    float bottom = within(sign > 0 ? other : y, (float)p.height);
    for (int row = (int)top; (float)row < bottom; row++) {
        float from = (float)row > top ? (float)row : top;
        float to = (float)row + 1 < bottom ? (float)row + 1 : bottom;
        add_crossing(cover + (ptrdiff_t)row * (p.width + 2),
                     within(x + slope * (from - y), (float)p.width),
                     within(x + slope * (to - y), (float)p.width), sign * (to - from));
    }
}

// A box blur of `count` values that are `stride` apart. The ends extend outwards.
static void blur_line(float *values, ptrdiff_t stride, int count, int reach, float *copy) {
    for (int i = 0; i < count; i++) copy[i] = values[i * stride];
    float sum = 0, share = 1 / (float)(2 * reach + 1);
    for (int i = -reach; i <= reach; i++) sum += copy[i < 0 ? 0 : i < count ? i : count - 1];
    for (int i = 0; i < count; i++) {
        values[i * stride] = sum * share;
        sum += copy[i + reach + 1 < count ? i + reach + 1 : count - 1] -
               copy[i > reach ? i - reach : 0];
    }
}

static void sum_cover(const play_canvas *c, patch p, int reach) {
    ptrdiff_t stride = p.width + 2;
    for (int y = 0; y < p.height; y++) {
        float *row = c->cover + y * stride, sum = 0;
        for (int x = 0; x < p.width; x++) row[x] = within(fabsf(sum += row[x]), 1);
    }
    for (int pass = 0; reach && pass < 2; pass++) {
        for (int y = 0; y < p.height; y++)
            blur_line(c->cover + y * stride, 1, p.width, reach, c->line);
        for (int x = 0; x < p.width; x++) blur_line(c->cover + x, stride, p.height, reach, c->line);
    }
}

// How far a pixel is through a gradient, along one axis: at + across x + down y.
typedef struct ramp {
    float at, across, down;
} ramp;

// The ramp that is 0 at the ink's first point, and rises by (u, v) for each of the pen's units.
static ramp ramp_of(const play_pen *pen, const play_ink *ink, patch p, double u, double v) {
    double area = pen->xu * pen->yv - pen->xv * pen->yu;
    double across = (u * pen->yv - v * pen->yu) / area, down = (v * pen->xu - u * pen->xv) / area;
    throng_point zero = pen_pixel(pen, ink->x0, ink->y0);
    return (ramp){(float)(across * (p.left + 0.5 - zero.x) + down * (p.top + 0.5 - zero.y)),
                  (float)across, (float)down};
}

static void lay_ink(const play_pen *pen, const play_ink *ink, patch p) {
    ramp a = {0}, b = {0};
    double dx = ink->x1 - ink->x0, dy = ink->y1 - ink->y0, square = dx * dx + dy * dy + 1e-9;
    int kind = ink->kind;
    if (kind == INK_FADE) a = ramp_of(pen, ink, p, dx / square, dy / square);
    if (kind == INK_HALO) {
        a = ramp_of(pen, ink, p, 1 / ink->x1, 0);
        b = ramp_of(pen, ink, p, 0, 1 / ink->y1);
    }
    uint32_t from = word_of(ink->from), to = word_of(ink->to);
    float unit = (float)(clamped(pen->opacity, 0, 1) * 256.4 / 255);
    float alpha = unit * (float)(ink->from & 255), more = unit * (float)(ink->to & 255) - alpha;
    for (int y = 0; y < p.height; y++) {
        const float *cover = pen->canvas->cover + (ptrdiff_t)y * (p.width + 2);
        uint8_t *pixel = row_of(pen->canvas, p, y);
        float a0 = a.at + a.down * (float)y, b0 = b.at + b.down * (float)y;
        for (int x = 0; x < p.width; x++, pixel += 4) {
            if (cover[x] < 0.003F) continue;
            if (kind == INK_FLAT) {
                blend(pixel, from, (uint32_t)(alpha * cover[x]));
                continue;
            }
            float u = a0 + a.across * (float)x, v = b0 + b.across * (float)x;
            float t = within(kind == INK_HALO ? sqrtf(u * u + v * v) : u, 1);
            blend(pixel, view_mix(from, to, (uint32_t)(256 * t)),
                  (uint32_t)((alpha + more * t) * cover[x]));
        }
    }
}

void pen_polygon(const play_pen *pen, play_ink ink, const double *xy, size_t count) {
    double scale = pen_scale(pen);
    if (pen->opacity <= 0 || scale < 1e-4) return;
    throng_box box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    int reach = (int)(ink.soft * scale / 2 + 0.5);
    for (size_t i = 0; i < count; i++) {
        throng_point at = pen_pixel(pen, xy[2 * i], xy[2 * i + 1]);
        if (at.x - 2 * reach < box.x0) box.x0 = at.x - 2 * reach;
        if (at.y - 2 * reach < box.y0) box.y0 = at.y - 2 * reach;
        if (at.x + 2 * reach > box.x1) box.x1 = at.x + 2 * reach;
        if (at.y + 2 * reach > box.y1) box.y1 = at.y + 2 * reach;
    }
    patch p = patch_of(pen->canvas, box);
    if (p.width <= 0 || p.height <= 0) return;
    memset(pen->canvas->cover, 0, sizeof(float) * ((size_t)p.width + 2) * (size_t)p.height);
    throng_point before = pen_pixel(pen, xy[2 * count - 2], xy[2 * count - 1]);
    for (size_t i = 0; i < count; i++) {
        throng_point at = pen_pixel(pen, xy[2 * i], xy[2 * i + 1]);
        add_edge(pen->canvas->cover, p, before, at);
        before = at;
    }
    sum_cover(pen->canvas, p, reach);
    lay_ink(pen, &ink, p);
}

// ---- Light and shade ----

// In [0, 1), and unlike its neighbours'. It breaks up the rings that rounding leaves in a glow.
static inline float dither(int x, int y) {
    return (float)((uint32_t)(x * 193 + y * 146) & 255) / 256;
}

static void lay_spot(const play_pen *pen, view_colour colour, throng_box spot, bool light) {
    throng_point at = pen_pixel(pen, spot.x0, spot.y0);
    double across = spot.x1 * hypot(pen->xu, pen->xv), down = spot.y1 * hypot(pen->yu, pen->yv);
    float peak = (float)((colour & 255) * clamped(pen->opacity, 0, 1));
    if (across < 0.5 || down < 0.5 || peak < 1) return;
    patch p =
        patch_of(pen->canvas, (throng_box){at.x - across, at.y - down, at.x + across, at.y + down});
    float u0 = (float)((p.left + 0.5 - at.x) / across), du = (float)(1 / across);
    float tint[4] = {(float)(colour >> 24), (float)(colour >> 16 & 255),
                     (float)(colour >> 8 & 255)};
    for (int y = 0; y < p.height; y++) {
        uint8_t *pixel = row_of(pen->canvas, p, y);
        float v = (float)((p.top + y + 0.5 - at.y) / down);
        for (int x = 0; x < p.width; x++, pixel += 4) {
            float u = u0 + du * (float)x, square = u * u + v * v;
            if (square >= 1) continue;
            float share = peak / 255 * (1 - square) * (1 - square), noise = dither(x, y);
            if (light) share /= 255 * (1 + 7 * square);
            for (int c = 0; c < 3; c++) {
                float under = pixel[c], change = light ? tint[c] * (255 - under) : tint[c] - under;
                pixel[c] = (uint8_t)(under + share * change + noise);
            }
        }
    }
}

void pen_glow(const play_pen *pen, view_colour colour, double x, double y, double across,
              double down) {
    lay_spot(pen, colour, (throng_box){x, y, across, down}, true);
}

void pen_shade(const play_pen *pen, view_colour colour, double x, double y, double across,
               double down) {
    lay_spot(pen, colour, (throng_box){x, y, across, down}, false);
}

void pen_vignette(const play_pen *pen, view_colour colour) {
    const view_image image = pen->canvas->image;
    uint8_t *pixel = image.pixels;
    uint32_t word = word_of(colour), noise = 1;
    for (uint32_t y = 0; y < image.height; y++)
        for (uint32_t x = 0; x < image.width; x++, pixel += 4) {
            float u = 2 * (float)x / (float)image.width - 1;
            float v = 2 * (float)y / (float)image.height - 1, far = (u * u + v * v) / 2;
            noise = noise * 1664525 + 1013904223;
            blend(pixel, word, (uint32_t)((float)(colour & 255) * far * far));
            blend(pixel, noise >> 31 ? UINT32_MAX : 0, noise >> 29 & 3);
        }
}
