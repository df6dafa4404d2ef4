#include "play_pen.h"

#include <math.h>

#include "base/random.h"

enum { MOST_POINTS = 1024 };

play_pen pen_on(play_canvas *canvas) {
    return (play_pen){.canvas = canvas, .xu = 1, .yv = 1, .opacity = 1};
}

throng_point pen_pixel(const play_pen *p, double x, double y) {
    return (throng_point){p->x + p->xu * x + p->xv * y, p->y + p->yu * x + p->yv * y};
}

double pen_scale(const play_pen *p) { return sqrt(fabs(p->xu * p->yv - p->xv * p->yu)); }

play_pen pen_stretched(const play_pen *p, double x, double y, double across, double down) {
    throng_point at = pen_pixel(p, x, y);
    return (play_pen){p->canvas,    at.x,           at.y,         p->xu * across,
                      p->xv * down, p->yu * across, p->yv * down, p->opacity};
}

play_pen pen_at(const play_pen *p, double x, double y, double scale) {
    return pen_stretched(p, x, y, scale, scale);
}

play_pen pen_turned(const play_pen *p, double x, double y, double angle) {
    play_pen out = pen_at(p, x, y, 1);
    double c = cos(angle), s = sin(angle);
    out.xu = p->xu * c + p->xv * s;
    out.xv = p->xv * c - p->xu * s;
    out.yu = p->yu * c + p->yv * s;
    out.yv = p->yv * c - p->yu * s;
    return out;
}

// ---- Inks ----

play_ink ink_flat(view_colour colour) { return (play_ink){.from = colour}; }

play_ink ink_soft(view_colour colour, double blur) {
    return (play_ink){.from = colour, .soft = (float)blur};
}

play_ink ink_fade(view_colour from, double x0, double y0, view_colour to, double x1, double y1) {
    return (play_ink){INK_FADE, from, to, (float)x0, (float)y0, (float)x1, (float)y1, 0};
}

play_ink ink_down(view_colour from, double y0, view_colour to, double y1) {
    return ink_fade(from, 0, y0, to, 0, y1);
}

play_ink ink_halo(view_colour middle, double x, double y, view_colour rim, double radius) {
    return (play_ink){INK_HALO, middle, rim, (float)x, (float)y, (float)radius, (float)radius, 0};
}

view_colour colour_mix(view_colour from, view_colour to, double share) {
    return view_mix(from, to, (uint32_t)(256 * clamped(share, 0, 1)));
}

view_colour colour_faded(view_colour colour, double opacity) {
    return (colour & ~255U) | (uint32_t)((colour & 255) * clamped(opacity, 0, 1));
}

// ---- Shapes ----

// Of a full circle: enough that no corner shows.
static size_t steps_for(const play_pen *pen, double radius) {
    return (size_t)clamped(7 * sqrt(fabs(radius) * pen_scale(pen)), 8, 120);
}

static double bend(double a, double b, double c, double t) {
    return (1 - t) * ((1 - t) * a + 2 * t * b) + t * t * c;
}

void pen_blob(const play_pen *pen, play_ink ink, const double *xy, size_t count) {
    double out[2 * MOST_POINTS], scale = pen_scale(pen);
    if (count < 3) return;
    size_t n = 0, most = MOST_POINTS / count;
    for (size_t i = 0; i < count; i++) {
        const double *a = xy + 2 * i, *b = xy + 2 * ((i + 1) % count);
        const double *c = xy + 2 * ((i + 2) % count);
        double bulge = fabs(a[0] - 2 * b[0] + c[0]) + fabs(a[1] - 2 * b[1] + c[1]);
        size_t steps = (size_t)clamped(1 + sqrt(bulge * scale), 1, (double)most);
        for (size_t s = 0; s < steps; s++)
            for (int k = 0; k < 2; k++)
                out[n++] =
                    bend((a[k] + b[k]) / 2, b[k], (b[k] + c[k]) / 2, (double)s / (double)steps);
    }
    pen_polygon(pen, ink, out, n / 2);
}

void pen_oval(const play_pen *pen, play_ink ink, double x, double y, double across, double down) {
    double out[2 * MOST_POINTS], u = 1, v = 0;
    size_t steps = steps_for(pen, fmax(across, down));
    double c = cos(TURN / (double)steps), s = sin(TURN / (double)steps);
    for (size_t i = 0; i < steps; i++) {
        out[2 * i] = x + across * u;
        out[2 * i + 1] = y + down * v;
        double next = u * c - v * s;
        v = u * s + v * c;
        u = next;
    }
    pen_polygon(pen, ink, out, steps);
}

void pen_box(const play_pen *pen, play_ink ink, throng_box box, double radius) {
    enum { STEPS = 10 };
    double out[8 * (STEPS + 1)], *at = out;
    radius = fmin(radius, fmin(box.x1 - box.x0, box.y1 - box.y0) / 2);
    for (int corner = 0; corner < 4; corner++)
        for (int i = 0; i <= STEPS; i++) {
            double angle = TURN / 4 * (corner + (double)i / STEPS);
            *at++ = (corner % 3 ? box.x0 + radius : box.x1 - radius) + radius * cos(angle);
            *at++ = (corner > 1 ? box.y0 + radius : box.y1 - radius) + radius * sin(angle);
        }
    pen_polygon(pen, ink, out, (size_t)(at - out) / 2);
}

void pen_arc(const play_pen *pen, play_ink ink, throng_box oval, double from, double to,
             double width) {
    double out[2 * MOST_POINTS];
    double across = (oval.x1 - oval.x0) / 2, down = (oval.y1 - oval.y0) / 2;
    size_t steps = steps_for(pen, fmax(across, down)), last = 2 * steps + 1;
    for (size_t i = 0; i <= steps; i++) {
        double angle = from + (to - from) * (double)i / (double)steps;
        double c = cos(angle), s = sin(angle);
        for (int side = 0; side < 2; side++) {
            double *at = out + 2 * (side ? last - i : i), wider = (side - 0.5) * width;
            at[0] = oval.x0 + across + (across + wider) * c;
            at[1] = oval.y0 + down + (down + wider) * s;
        }
    }
    pen_polygon(pen, ink, out, last + 1);
}

void pen_ring(const play_pen *pen, play_ink ink, double x, double y, double across, double down,
              double width) {
    pen_arc(pen, ink, (throng_box){x - across, y - down, x + across, y + down}, 0, TURN, width);
}

void pen_stroke(const play_pen *pen, play_ink ink, double start_width, double end_width,
                const double xy[6]) {
    double out[2 * MOST_POINTS];
    double bulge = fabs(xy[0] - 2 * xy[2] + xy[4]) + fabs(xy[1] - 2 * xy[3] + xy[5]);
    size_t steps = (size_t)clamped(2 + sqrt(bulge * pen_scale(pen)), 2, 40), last = 2 * steps + 1;
    for (size_t i = 0; i <= steps; i++) {
        double t = (double)i / (double)steps;
        double dx = (1 - t) * (xy[2] - xy[0]) + t * (xy[4] - xy[2]);
        double dy = (1 - t) * (xy[3] - xy[1]) + t * (xy[5] - xy[3]);
        double half = (start_width + t * (end_width - start_width)) / 2;
        half /= sqrt(dx * dx + dy * dy) + 1e-9;
        double x = bend(xy[0], xy[2], xy[4], t), y = bend(xy[1], xy[3], xy[5], t);
        out[2 * i] = x - dy * half;
        out[2 * i + 1] = y + dx * half;
        out[2 * (last - i)] = x + dy * half;
        out[2 * (last - i) + 1] = y - dx * half;
    }
    pen_polygon(pen, ink, out, last + 1);
}

void pen_petal(const play_pen *pen, play_ink ink, double length, double width, bool pointed) {
    double l = length, w = width * 0.62, tip = pointed ? 0 : 0.55 * w, waist = pointed ? 0.5 : 0.62;
    pen_blob(pen, ink, POINTS(0, -w / 3, waist * l, -w, l, -tip, l, tip, waist * l, w, 0, w / 3));
}

void pen_star(const play_pen *pen, play_ink ink, int rays, double outer, double inner) {
    double out[2 * MOST_POINTS], *at = out;
    for (int i = 0; i < 2 * rays; i++) {
        double angle = TURN * i / (2 * rays), radius = i % 2 ? inner : outer;
        for (int side = -1; side <= 1; side += 2) { // Two points close by make a blunt corner.
            *at++ = radius * sin(angle + 0.03 * side);
            *at++ = -radius * cos(angle + 0.03 * side);
        }
    }
    pen_blob(pen, ink, out, (size_t)(at - out) / 2);
}

// ---- Numbers ----

double chance(int item, int use, double low, double high) {
    uint64_t bits = throng_mix((uint64_t)(uint32_t)item << 32 | (uint32_t)use);
    return low + (high - low) * throng_uniform(bits);
}

double clamped(double value, double low, double high) {
    return value > high ? high : value > low ? value : low;
}

double eased(double share) {
    share = clamped(share, 0, 1);
    return share * share * (3 - 2 * share);
}
