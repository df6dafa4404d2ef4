// The games' art is curves, gradients and glows, drawn through a pen that can be moved and turned.
#ifndef THRONG_APP_PLAY_PEN_H
#define THRONG_APP_PLAY_PEN_H

#include "view_paint.h"

#define TURN 6.283185307179586

// It starts zeroed.
typedef struct play_canvas {
    view_image image;
    float *cover, *line; // Scratch.
} play_canvas;

bool play_canvas_size(play_canvas *canvas, uint32_t width, uint32_t height);
void play_canvas_release(play_canvas *canvas);

// The point (u, v) lands on the pixel (x + xu u + xv v, y + yu u + yv v).
typedef struct play_pen {
    play_canvas *canvas;
    double x, y, xu, xv, yu, yv, opacity;
} play_pen;

play_pen pen_on(play_canvas *canvas);
play_pen pen_at(const play_pen *pen, double x, double y, double scale);
play_pen pen_turned(const play_pen *pen, double x, double y, double angle);
play_pen pen_stretched(const play_pen *pen, double x, double y, double across, double down);
throng_point pen_pixel(const play_pen *pen, double x, double y);
double pen_scale(const play_pen *pen);

typedef struct play_ink {
    enum { INK_FLAT, INK_FADE, INK_HALO } kind;
    view_colour from, to;
    float x0, y0, x1, y1; // A fade's two ends, or a halo's middle and its two radii.
    float soft;           // How far the edge is blurred.
} play_ink;

play_ink ink_flat(view_colour colour);
play_ink ink_soft(view_colour colour, double blur);
play_ink ink_fade(view_colour from, double x0, double y0, view_colour to, double x1, double y1);
play_ink ink_down(view_colour from, double y0, view_colour to, double y1);
play_ink ink_halo(view_colour middle, double x, double y, view_colour rim, double radius);

view_colour colour_mix(view_colour from, view_colour to, double share);
view_colour colour_faded(view_colour colour, double opacity);

// `xy` holds `count` points.
void pen_polygon(const play_pen *pen, play_ink ink, const double *xy, size_t count);
// A smooth outline just inside a polygon of up to 256 points. A point given twice is a corner.
void pen_blob(const play_pen *pen, play_ink ink, const double *xy, size_t count);
#define POINTS(...)                                                                                \
    (const double[]){__VA_ARGS__}, sizeof((const double[]){__VA_ARGS__}) / (2 * sizeof(double))
void pen_oval(const play_pen *pen, play_ink ink, double x, double y, double across, double down);
void pen_box(const play_pen *pen, play_ink ink, throng_box box, double radius);
// Part of an oval's rim, between two angles that run clockwise from the right.
void pen_arc(const play_pen *pen, play_ink ink, throng_box oval, double from, double to,
             double width);
void pen_ring(const play_pen *pen, play_ink ink, double x, double y, double across, double down,
              double width);
// From the first of three points to the last, bending towards the middle one.
void pen_stroke(const play_pen *pen, play_ink ink, double start_width, double end_width,
                const double xy[6]);
#define CURVE(...) ((const double[6]){__VA_ARGS__})
// From the pen's origin along its x axis: round at the tip, or pointed.
void pen_petal(const play_pen *pen, play_ink ink, double length, double width, bool pointed);
void pen_star(const play_pen *pen, play_ink ink, int rays, double outer, double inner);

// Light, which only ever brightens. It ignores the pen's turn.
void pen_glow(const play_pen *pen, view_colour colour, double x, double y, double across,
              double down);
// Likewise a soft shadow.
void pen_shade(const play_pen *pen, view_colour colour, double x, double y, double across,
               double down);

// Darkens the corners, and adds a fine grain that hides the steps of gradients.
void pen_vignette(const play_pen *pen, view_colour colour);

// The same number for the same `item` and `use`, so that scenery stays put.
double chance(int item, int use, double low, double high);
double clamped(double value, double low, double high);
// From 0 to 1, gently at both ends.
double eased(double share);

#endif
