#include "figure.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/png.h"
#include "formats/xml.h"

// A PNG is painted this many times too large, which smooths the edges of filled shapes.
enum { FINER = 2, MOST_CROSSINGS = 2048 };

struct figure {
    throng_output *output;
    // For SVG:
    FILE *svg;
    char *text;
    size_t length;
    // For PNG:
    view_image image;
    view_font *font;
    double scale;
};

throng_status figure_create_loose(bool is_svg, double width, double height, double scale,
                                  figure **out, throng_error *err) {
    figure *f = *out = throng_allocate(NULL, 1, sizeof *f);
    if (!f) return throng_fail_memory(err);
    if (is_svg) {
        f->svg = open_memstream(&f->text, &f->length);
        if (!f->svg) return throng_fail_memory(err);
        (void)fprintf(f->svg,
                      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%g\" height=\"%g\" "
                      "viewBox=\"0 0 %g %g\" font-family=\"DejaVu Sans, Helvetica, Arial, "
                      "sans-serif\" stroke-linejoin=\"round\" stroke-linecap=\"round\">\n"
                      "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n",
                      width, height, width, height);
        return THRONG_OK;
    }
    f->scale = scale * FINER;
    RETURN_IF_FAILED(view_font_create(&f->font, err));
    if (!view_image_size(&f->image, FINER * (uint32_t)ceil(width * scale),
                         FINER * (uint32_t)ceil(height * scale)))
        return throng_fail_memory(err);
    memset(f->image.pixels, 255, (size_t)4 * f->image.width * f->image.height);
    return THRONG_OK;
}

throng_status figure_create(const char *path, double width, double height, double scale,
                            figure **out, throng_error *err) {
    RETURN_IF_FAILED(
        figure_create_loose(throng_has_extension(path, ".svg"), width, height, scale, out, err));
    return throng_output_open(path, &(*out)->output, err);
}

void figure_destroy(figure *f) {
    if (!f) return;
    if (f->svg) (void)fclose(f->svg);
    free(f->text);
    view_font_destroy(f->font);
    throng_release(NULL, f->image.pixels);
    throng_output_close(f->output);
    throng_release(NULL, f);
}

throng_status figure_copy_pixels(const figure *f, view_image *to, throng_error *err) {
    if (!view_image_size(to, f->image.width / FINER, f->image.height / FINER))
        return throng_fail_memory(err);
    view_image_stretch(to, &f->image);
    return THRONG_OK;
}

static throng_status write_png(const figure *f, throng_output *output, throng_error *err) {
    view_image small = {0};
    RETURN_IF_FAILED(figure_copy_pixels(f, &small, err));
    throng_status status = throng_png_write(small.pixels, small.width, small.height, output, err);
    throng_release(NULL, small.pixels);
    return status;
}

throng_status figure_write_to(figure *f, throng_output *output, throng_error *err) {
    if (!f->svg) return write_png(f, output, err);
    if (fputs("</svg>\n", f->svg) < 0 || fflush(f->svg) || ferror(f->svg))
        return throng_fail_memory(err);
    return throng_output_write(output, f->text, f->length, err);
}

throng_status figure_save(figure *f, throng_error *err) {
    RETURN_IF_FAILED(figure_write_to(f, f->output, err));
    RETURN_IF_FAILED(throng_output_finish(f->output, err));
    return throng_output_publish(f->output, err);
}

static void open_svg_shape(figure *f, const char *tag, const throng_point *points, uint32_t count) {
    (void)fprintf(f->svg, "<%s points=\"", tag);
    for (uint32_t i = 0; i < count; i++)
        (void)fprintf(f->svg, "%s%.2f,%.2f", i ? " " : "", points[i].x, points[i].y);
}

static throng_point in_pixels(const figure *f, throng_point at) {
    return (throng_point){at.x * f->scale, at.y * f->scale};
}

void figure_stroke(figure *f, const throng_point *points, uint32_t count, double width,
                   view_colour colour) {
    if (f->svg) {
        open_svg_shape(f, "polyline", points, count);
        (void)fprintf(f->svg, "\" fill=\"none\" stroke=\"#%06x\" stroke-width=\"%g\"/>\n",
                      colour >> 8, width);
        return;
    }
    for (uint32_t i = 1; i < count; i++)
        view_paint_line(&f->image, in_pixels(f, points[i - 1]), in_pixels(f, points[i]),
                        width * f->scale, colour);
}

void figure_line(figure *f, throng_point a, throng_point b, double width, view_colour colour) {
    figure_stroke(f, (throng_point[]){a, b}, 2, width, colour);
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void fill_row(figure *f, const throng_point *points, uint32_t count, int row,
                     view_colour colour) {
    double crossings[MOST_CROSSINGS], y = (row + 0.5) / f->scale;
    size_t found = 0;
    for (uint32_t i = 0; i < count && found < MOST_CROSSINGS; i++) {
        throng_point a = points[i], b = points[(i + 1) % count];
        if ((a.y <= y) != (b.y <= y))
            crossings[found++] = (a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y)) * f->scale;
    }
    qsort(crossings, found, sizeof *crossings, compare_doubles);
    for (size_t i = 1; i < found; i += 2)
        for (long x = lround(crossings[i - 1]), end = lround(crossings[i]); x < end; x++)
            view_paint_pixel(&f->image, (int)x, row, colour, 1);
}

void figure_fill(figure *f, const throng_point *points, uint32_t count, view_colour colour) {
    if (f->svg) {
        open_svg_shape(f, "polygon", points, count);
        (void)fprintf(f->svg, "\" fill=\"#%06x\"", colour >> 8);
        if ((colour & 255) < 255)
            (void)fprintf(f->svg, " opacity=\"%.2f\"/>\n", (colour & 255) / 255.0);
        else (void)fprintf(f->svg, " stroke=\"#%06x\" stroke-width=\"0.4\"/>\n", colour >> 8);
        return;
    }
    double top = INFINITY, bottom = 0;
    for (uint32_t i = 0; i < count; i++) {
        top = fmin(top, points[i].y);
        bottom = fmax(bottom, points[i].y);
    }
    for (int row = (int)(fmin(top, bottom) * f->scale); row <= bottom * f->scale; row++)
        fill_row(f, points, count, row, colour);
}

void figure_write(figure *f, throng_point at, double anchor, view_type type, const char *text) {
    if (f->svg) {
        (void)fprintf(f->svg, "<text x=\"%.2f\" y=\"%.2f\" font-size=\"%g\" fill=\"#%06x\"%s%s>",
                      at.x, at.y, type.size, type.colour >> 8,
                      type.bold ? " font-weight=\"bold\"" : "",
                      anchor == 0   ? ""
                      : anchor == 1 ? " text-anchor=\"end\""
                                    : " text-anchor=\"middle\"");
        for (; *text; text++)
            if (throng_xml_escape(*text)) (void)fputs(throng_xml_escape(*text), f->svg);
            else (void)fputc(*text, f->svg);
        (void)fputs("</text>\n", f->svg);
        return;
    }
    type.size *= f->scale;
    at = in_pixels(f, at);
    at.x -= anchor * view_font_width(f->font, type, text, strlen(text));
    view_font_write(f->font, &f->image, type, at, text, strlen(text));
}

double figure_width_of(view_type type, const char *text) {
    double ems = 0;
    for (; *text; text++)
        if ((*text & 0xc0) != 0x80)
            ems += strchr("fijlrtI .,", *text) ? 0.38
                   : strchr("mwMW", *text)     ? 0.95
                   : *text < 'a'               ? 0.68
                                               : 0.62;
    return ems * type.size * (type.bold ? 1.13 : 1);
}
