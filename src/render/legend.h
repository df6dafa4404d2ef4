// Scales of colour, and the legends that explain them.
#ifndef THRONG_RENDER_LEGEND_H
#define THRONG_RENDER_LEGEND_H

#include <cglm/struct.h>
#include <stdint.h>

#define THRONG_SCALE_STOPS 5

typedef struct throng_scale {
    const char *title;               // In capitals.
    vec3s stops[THRONG_SCALE_STOPS]; // sRGB, evenly spaced.
} throng_scale;

// Each runs from light to dark or back, so it can be read with no sense of colour.
extern const throng_scale throng_speed_scale, throng_density_scale;

// `share` is clamped to 0 to 1.
vec3s throng_scale_colour(const throng_scale *scale, float share);

// Paints a legend in the bottom right corner of a picture, over `below` others. One that would not
// fit is left out.
void throng_paint_legend(uint8_t *pixels, int width, int height, const throng_scale *scale,
                         double top, int below);

#endif
