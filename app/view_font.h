// Text, in a sans-serif font of the system's.
#ifndef THRONG_APP_VIEW_FONT_H
#define THRONG_APP_VIEW_FONT_H

#include "view_paint.h"

typedef struct view_font view_font;

typedef struct view_type {
    double size; // Pixels to the em.
    bool bold;
    view_colour colour;
} view_type;

// Destroy `*out` even if this fails.
throng_status view_font_create(view_font **out, throng_error *err);
// With serifs, if the system has them.
throng_status view_font_create_serif(view_font **out, throng_error *err);
void view_font_destroy(view_font *font);

// Texts are UTF-8, and `length` is in bytes.
double view_font_width(const view_font *font, view_type type, const char *text, size_t length);
// How many bytes fit in `width`; at least one character's.
size_t view_font_fit(const view_font *font, view_type type, const char *text, double width);
// `at` is the start of the baseline.
void view_font_write(view_font *font, view_image *image, view_type type, throng_point at,
                     const char *text, size_t length);

#endif
