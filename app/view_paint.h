// Flat shapes with smooth edges, painted over a picture on the CPU.
#ifndef THRONG_APP_VIEW_PAINT_H
#define THRONG_APP_VIEW_PAINT_H

#include <throng/place.h>

// Red, green, blue and a spare byte, top row first. It starts zeroed; release `pixels`.
typedef struct view_image {
    uint8_t *pixels;
    uint32_t width, height;
} view_image;

typedef uint32_t view_colour; // 0xRRGGBBAA.

// Two channels at a time, with `share` of `b` in 256ths.
static inline uint32_t view_mix(uint32_t a, uint32_t b, uint32_t share) {
    const uint32_t even = 0x00ff00ff;
    return (((a & even) * (256 - share) + (b & even) * share) >> 8 & even) |
           (((a >> 8 & even) * (256 - share) + (b >> 8 & even) * share) & ~even);
}

// False if there is no memory. What it held is then as it was, and otherwise lost.
bool view_image_size(view_image *image, uint32_t width, uint32_t height);
// Fills `to` with `from`, stretched smoothly.
void view_image_stretch(view_image *to, const view_image *from);

// Smoothly, at a point in pixels from the top left. False if that is outside the image.
bool view_image_sample(const view_image *image, throng_point at, uint8_t pixel[4]);

// All are clipped to the image. `cover` is from 0 to 1.
void view_paint_pixel(view_image *image, int x, int y, view_colour colour, double cover);
void view_paint_box(view_image *image, throng_box box, double radius, view_colour colour);
void view_paint_line(view_image *image, throng_point a, throng_point b, double width,
                     view_colour colour);

// From a point to the nearest point of a segment.
double view_distance_to_line(throng_point point, throng_point a, throng_point b);
// How far from `a` to `b`, from 0 to 1, the nearest point of that line is.
double view_share_of_line(throng_point point, throng_point a, throng_point b);

#endif
