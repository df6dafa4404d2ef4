#include "swarm_landscape.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "swarm_results.h"

enum { CONTOURS = 12, FINER = 2, STRIDE = 37 };
// The surface is seen from the corner where both coordinates are lowest. These are shares of the
// picture's side.
#define ACROSS_U 0.50
#define ACROSS_V 0.37
#define UP_U 0.30
#define UP_V 0.405
#define UP_HEIGHT 0.215
#define NEAR_X 0.44
#define NEAR_Y 0.93

// ---- Heights ----

double landscape_height_of(const landscape *l, double cost) {
    double above = fmin(fmax(cost - l->low, 0), l->high - l->low);
    return isinf(l->knee) ? above / (l->high - l->low)
                          : log1p(above / l->knee) / log1p((l->high - l->low) / l->knee);
}

double landscape_cost_of(const landscape *l, double height) {
    return l->low + (isinf(l->knee)
                         ? height * (l->high - l->low)
                         : l->knee * expm1(height * log1p((l->high - l->low) / l->knee)));
}

// A few steep corners, as Rosenbrock's are, would otherwise leave the rest one flat colour.
bool landscape_level(landscape *l) {
    enum { COUNT = LANDSCAPE_SIDE * LANDSCAPE_SIDE };
    double *some = throng_allocate(NULL, COUNT / STRIDE + 1, sizeof *some);
    if (!some) return false;
    uint32_t count = 0;
    l->low = INFINITY;
    l->high = -INFINITY;
    for (uint32_t i = 0; i < COUNT; i++) {
        if (!isfinite(l->heights[i])) continue;
        l->low = fmin(l->low, l->heights[i]);
        l->high = fmax(l->high, l->heights[i]);
        if (i % STRIDE == 0) some[count++] = l->heights[i];
    }
    if (l->low > l->high) l->low = 0;
    if (!(l->high > l->low)) l->high = l->low + fmax(1, fabs(l->low));
    double median = count ? lab_spread_of(some, count).median : l->high;
    throng_release(NULL, some);
    l->knee = INFINITY;
    if (median > l->low && landscape_height_of(l, median) < 0.2) l->knee = (median - l->low) / 500;
    for (uint32_t i = 0; i < COUNT; i++)
        l->heights[i] = isnan(l->heights[i]) ? 1 : landscape_height_of(l, l->heights[i]);
    return true;
}

static double height_at(const landscape *l, double u, double v) {
    double x = fmin(fmax(u, 0), 1 - 1e-9) * LANDSCAPE_CELLS;
    double y = fmin(fmax(v, 0), 1 - 1e-9) * LANDSCAPE_CELLS;
    const double *h = &l->heights[(size_t)y * LANDSCAPE_SIDE + (size_t)x];
    double s = x - (int)x, t = y - (int)y;
    return (h[0] + s * (h[1] - h[0])) * (1 - t) +
           (h[LANDSCAPE_SIDE] + s * (h[LANDSCAPE_SIDE + 1] - h[LANDSCAPE_SIDE])) * t;
}

// ---- Colours ----

// As on a sea chart, from deep blue to sand. It lightens all the way, so it prints in grey too, and
// warm particles stand out where they gather.
static view_colour lit_colour(double height, double light) {
    static const double stops[][3] = {{20, 24, 62},   {36, 66, 128},   {44, 120, 158},
                                      {88, 170, 170}, {170, 212, 186}, {244, 240, 212}};
    double along = fmin(height * 5, 4.9999);
    view_colour colour = 0;
    for (int i = 0, stop = (int)along; i < 3; i++) {
        double value = stops[stop][i] + (stops[stop + 1][i] - stops[stop][i]) * (along - stop);
        colour = colour << 8 | (view_colour)fmin(value * light, 255);
    }
    return colour << 8 | 255;
}

view_colour landscape_colour(double height) { return lit_colour(height, 1); }

// Lit from the upper left. A contour is as wide on any slope, and fades where they crowd.
static view_colour ground_colour(const landscape_view *view, double u, double v) {
    const landscape *l = view->land;
    const double step = 1.0 / LANDSCAPE_CELLS;
    double height = height_at(l, u, v);
    double du = (height_at(l, u + step, v) - height_at(l, u - step, v)) / (2 * step);
    double dv = (height_at(l, u, v + step) - height_at(l, u, v - step)) / (2 * step);
    double slope = sqrt(du * du + dv * dv), tall = view->is_surface ? 0.5 : 0.25;
    double facing = (0.7 + tall * (0.6 * du - (view->is_surface ? -0.1 : 0.45) * dv)) /
                    sqrt(1 + tall * tall * slope * slope);
    double light = view->is_surface ? 0.7 + 0.4 * facing : 0.8 + 0.28 * facing;
    double apart = view->side / (CONTOURS * slope + 1e-9), level = height * CONTOURS; // Pixels.
    double line = fmin(fmax(0.75 + view->side / 1500.0 - fabs(level - round(level)) * apart, 0), 1);
    if (level < 0.5 || level > CONTOURS - 0.5) line = 0;
    line *= fmin(apart / 6, 1);
    return lit_colour(height, light * (1 + line * (height < 0.3 ? 0.5 : -0.2)));
}

// ---- Views ----

throng_point landscape_project(const landscape_view *view, double u, double v, double height) {
    if (!view->is_surface) return (throng_point){u * view->side, (1 - v) * view->side};
    return (throng_point){view->side * (NEAR_X + ACROSS_U * u - ACROSS_V * v),
                          view->side * (NEAR_Y - UP_U * u - UP_V * v - UP_HEIGHT * height)};
}

throng_point landscape_place(const landscape_view *view, throng_point point, bool *is_hidden) {
    throng_box b = view->land->bounds;
    double u = fmin(fmax((point.x - b.x0) / (b.x1 - b.x0), 0), 1);
    double v = fmin(fmax((point.y - b.y0) / (b.y1 - b.y0), 0), 1);
    throng_point at = landscape_project(view, u, v, height_at(view->land, u, v));
    *is_hidden = view->is_surface && view->depths[(size_t)at.y * view->side + (size_t)at.x] <
                                         UP_U * u + UP_V * v - 0.02;
    return at;
}

static void add_colour(uint8_t *pixel, view_colour colour, int parts) {
    for (int c = 0; c < 4; c++) pixel[c] += (colour >> (24 - 8 * c) & 255) / parts;
}

// The land is a solid block, whose near sides reach down to the axes.
static void paint_cliff(landscape_view *view, uint32_t column, long top, long foot, bool is_right) {
    for (long row = top; row < foot; row++)
        add_colour(&view->pixels[4 * ((size_t)(row / FINER) * view->side + column / FINER)],
                   row < top + FINER ? 0x5c7080ff
                   : is_right        ? 0xc8d0d8ff
                                     : 0xe0e4e8ff,
                   FINER * FINER);
}

// Walks away from the viewer along the ground that one thin column of the picture shows, and paints
// whatever rises above all that is nearer.
static void paint_column(landscape_view *view, uint32_t column) {
    double across = (column + 0.5) / (FINER * view->side) - NEAR_X;
    double u = fmax(across / ACROSS_U, 0), v = fmax(-across / ACROSS_V, 0);
    double step = 1.5 / (FINER * view->side), du = step * ACROSS_V, dv = step * ACROSS_U;
    if (u > 1 || v > 1) return;
    long row = lround(FINER * landscape_project(view, u, v, height_at(view->land, u, v)).y);
    paint_cliff(view, column, row, lround(FINER * landscape_project(view, u, v, 0).y), across > 0);
    for (long steps = (long)fmin((1 - u) / du, (1 - v) / dv); steps >= 0; steps--) {
        long top = lround(FINER * landscape_project(view, u, v, height_at(view->land, u, v)).y);
        view_colour colour = top < row ? ground_colour(view, u, v) : 0;
        while (top < row) {
            size_t index = (size_t)(--row / FINER) * view->side + column / FINER;
            add_colour(&view->pixels[4 * index], colour, FINER * FINER);
            view->depths[index] = (float)(UP_U * u + UP_V * v);
        }
        u += du;
        v += dv;
    }
}

bool landscape_view_paint(landscape_view *view) {
    size_t side = view->side;
    view->pixels = throng_allocate(NULL, side * side, 4);
    view->depths = throng_allocate(NULL, side * side, sizeof *view->depths);
    if (!view->pixels || !view->depths) return false;
    for (size_t i = 0; i < side * side; i++) view->depths[i] = 1;
    for (uint32_t x = 0; view->is_surface && x < FINER * side; x++) paint_column(view, x);
    for (uint32_t y = 0; !view->is_surface && y < side; y++)
        for (uint32_t x = 0; x < side; x++)
            add_colour(&view->pixels[4 * (y * side + x)],
                       ground_colour(view, (x + 0.5) / view->side, 1 - (y + 0.5) / view->side), 1);
    return true;
}

void landscape_view_release(landscape_view *view) {
    throng_release(NULL, view->pixels);
    throng_release(NULL, view->depths);
}

void landscape_view_lay(const landscape_view *view, view_image *image, uint32_t left,
                        uint32_t top) {
    const uint8_t *from = view->pixels;
    for (size_t y = 0; y < view->side; y++) {
        uint8_t *to = image->pixels + 4 * ((top + y) * image->width + left);
        for (size_t x = 0; x < view->side; x++, from += 4, to += 4)
            for (int c = 0; c < 3; c++) to[c] = (uint8_t)(from[c] + to[c] * (255 - from[3]) / 255);
    }
}
