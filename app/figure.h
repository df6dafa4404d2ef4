// A figure of lines, filled shapes and words on white, saved as PNG or SVG. It needs no OpenGL.
#ifndef THRONG_APP_FIGURE_H
#define THRONG_APP_FIGURE_H

#include "formats/output.h"
#include "view_font.h"

typedef struct figure figure;

// Lengths are in points from the top left, and a PNG has `scale` pixels to each. Destroy `*out`
// even if this fails.
throng_status figure_create(const char *path, double width, double height, double scale,
                            figure **out, throng_error *err);
// One that opens no file. Write it to an output, or copy its pixels.
throng_status figure_create_loose(bool is_svg, double width, double height, double scale,
                                  figure **out, throng_error *err);
void figure_destroy(figure *f);
throng_status figure_save(figure *f, throng_error *err);
throng_status figure_write_to(figure *f, throng_output *output, throng_error *err);
// Of a figure that is no SVG.
throng_status figure_copy_pixels(const figure *f, view_image *to, throng_error *err);

// A line's colour must be opaque.
void figure_stroke(figure *f, const throng_point *points, uint32_t count, double width,
                   view_colour colour);
void figure_line(figure *f, throng_point a, throng_point b, double width, view_colour colour);
// Opaque shapes that share an edge show no seam.
void figure_fill(figure *f, const throng_point *points, uint32_t count, view_colour colour);
// `at` is on the baseline, and `anchor` of the way along the text: 0, 0.5 or 1.
void figure_write(figure *f, throng_point at, double anchor, view_type type, const char *text);
// A generous guess, since an SVG's font is the viewer's choice.
double figure_width_of(view_type type, const char *text);

#endif
