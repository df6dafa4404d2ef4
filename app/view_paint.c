#include "view_paint.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

bool view_image_size(view_image *image, uint32_t width, uint32_t height) {
    if (!throng_reserve(NULL, image->pixels, (size_t)width * height * 4)) return false;
    image->width = width;
    image->height = height;
    return true;
}

static uint32_t word_at(const uint8_t *row, uint32_t x) {
    uint32_t word;
    memcpy(&word, row + 4 * (size_t)x, sizeof word);
    return word;
}

// `u` and `v` are in 256ths of a pixel from the middle of the first.
static inline void sample(const view_image *image, uint32_t u, uint32_t v, uint8_t pixel[4]) {
    size_t stride = 4 * (size_t)image->width;
    const uint8_t *upper = image->pixels + (v >> 8) * stride;
    const uint8_t *lower = v & 255 ? upper + stride : upper;
    uint32_t left = u >> 8, right = (u + 255) >> 8;
    uint32_t word =
        view_mix(view_mix(word_at(upper, left), word_at(upper, right), u & 255),
                 view_mix(word_at(lower, left), word_at(lower, right), u & 255), v & 255);
    memcpy(pixel, &word, sizeof word);
}

static uint32_t in_256ths(double at, uint32_t size) {
    double exact = 256 * (at - 0.5), last = 256.0 * (size - 1);
    return (uint32_t)(exact < 0 ? 0 : exact > last ? last : exact);
}

void view_image_stretch(view_image *to, const view_image *from) {
    if (to->width == from->width && to->height == from->height) {
        memcpy(to->pixels, from->pixels, 4 * (size_t)from->width * from->height);
        return;
    }
    const view_image source = *from; // A copy, which the bytes that are written cannot alias.
    double across = (double)source.width / to->width, down = (double)source.height / to->height;
    uint8_t *out = to->pixels;
    for (uint32_t y = 0, width = to->width; y < to->height; y++) {
        uint32_t v = in_256ths((y + 0.5) * down, source.height);
        for (uint32_t x = 0; x < width; x++, out += 4)
            sample(&source, in_256ths((x + 0.5) * across, source.width), v, out);
    }
}

bool view_image_sample(const view_image *image, throng_point at, uint8_t pixel[4]) {
    if (!(at.x >= 0 && at.y >= 0 && at.x <= image->width && at.y <= image->height)) return false;
    sample(image, in_256ths(at.x, image->width), in_256ths(at.y, image->height), pixel);
    return true;
}

void view_paint_pixel(view_image *image, int x, int y, view_colour colour, double cover) {
    if (cover <= 0 || x < 0 || y < 0 || x >= (int)image->width || y >= (int)image->height) return;
    uint8_t *pixel = image->pixels + 4 * ((size_t)y * image->width + (size_t)x);
    int alpha = (int)((colour & 255) * (cover < 1 ? cover : 1));
    for (int c = 0; c < 3; c++)
        pixel[c] += ((int)(colour >> (24 - 8 * c) & 255) - pixel[c]) * alpha / 255;
}

static int within(double at, uint32_t size) { return (int)fmin(fmax(at, 0), size); }

void view_paint_box(view_image *image, throng_box box, double radius, view_colour colour) {
    radius = fmax(fmin(radius, fmin(box.x1 - box.x0, box.y1 - box.y0) / 2), 0.5);
    int left = within(box.x0, image->width), right = within(box.x1 + 1, image->width);
    for (int y = within(box.y0, image->height); y < within(box.y1 + 1, image->height); y++) {
        double dy = fmax(fmax(box.y0 + radius - y - 0.5, y + 0.5 - box.y1 + radius), 0);
        for (int x = left; x < right; x++) {
            double before = box.x0 + radius - x - 0.5, after = x + 0.5 - box.x1 + radius;
            double dx = before > after ? before : after;
            view_paint_pixel(image, x, y, colour,
                             radius + 0.5 - (dx > 0 ? sqrt(dx * dx + dy * dy) : dy));
        }
    }
}

double view_share_of_line(throng_point point, throng_point a, throng_point b) {
    double x = b.x - a.x, y = b.y - a.y, dx = point.x - a.x, dy = point.y - a.y;
    return fmin(fmax((dx * x + dy * y) / (x * x + y * y + 1e-12), 0), 1);
}

double view_distance_to_line(throng_point point, throng_point a, throng_point b) {
    double share = view_share_of_line(point, a, b);
    double dx = point.x - a.x - share * (b.x - a.x), dy = point.y - a.y - share * (b.y - a.y);
    return sqrt(dx * dx + dy * dy);
}

void view_paint_line(view_image *image, throng_point a, throng_point b, double width,
                     view_colour colour) {
    double reach = width / 2 + 1;
    int left = within(fmin(a.x, b.x) - reach, image->width);
    int right = within(fmax(a.x, b.x) + reach, image->width);
    int bottom = within(fmax(a.y, b.y) + reach, image->height);
    for (int y = within(fmin(a.y, b.y) - reach, image->height); y < bottom; y++)
        for (int x = left; x < right; x++) {
            double gap = view_distance_to_line((throng_point){x + 0.5, y + 0.5}, a, b);
            view_paint_pixel(image, x, y, colour, width / 2 + 0.5 - gap);
            if (gap > reach + 1) x += (int)fmin(gap - reach - 1, right);
        }
}
