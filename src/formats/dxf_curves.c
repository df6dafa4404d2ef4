// The curves of DXF, as straight pieces.
#include <math.h>

#include "base/memory.h"
#include "formats/dxf.h"
#include "formats/dxf_file.h"

enum { FEWEST_SIDES = 16, MOST_SIDES = 720 }; // Of a whole circle.
enum { MOST_DEGREE = 11, MOST_HALVINGS = 7 };

void throng_dxf_add(throng_dxf *d, throng_point point) {
    if (d->status != THRONG_OK) return;
    d->work++;
    if (d->path_count == THRONG_MAX_VERTICES)
        throng_dxf_fail(d, 0, "a line has too many points; expected at most %d",
                        THRONG_MAX_VERTICES);
    else if (throng_reserve(NULL, d->path, d->path_count + 2)) d->path[d->path_count++] = point;
    else d->status = throng_fail_memory(d->cad.err);
}

// ---- Arcs ----

double throng_dxf_sweep(double start, double end) {
    double sweep = fmod(end - start, THRONG_DXF_TURN);
    return sweep <= 1e-9 ? sweep + THRONG_DXF_TURN : sweep;
}

void throng_dxf_add_arc(throng_dxf *d, throng_dxf_arc arc) {
    double radius = fmax(hypot(arc.major.x, arc.major.y), hypot(arc.minor.x, arc.minor.y));
    // A side that spans the angle a strays r a^2 / 8 from the arc.
    double sides =
        fmin(fmax(THRONG_DXF_TURN * sqrt(radius / (8 * d->tolerance)), FEWEST_SIDES), MOST_SIDES);
    int count = (int)fmin(fmax(ceil(sides * fabs(arc.sweep) / THRONG_DXF_TURN), 1), MOST_SIDES);
    for (int i = 0; i <= count; i++) {
        double angle = arc.start + arc.sweep * i / count, c = cos(angle), s = sin(angle);
        throng_dxf_add(d, (throng_point){arc.centre.x + c * arc.major.x + s * arc.minor.x,
                                         arc.centre.y + c * arc.major.y + s * arc.minor.y});
    }
}

void throng_dxf_add_bulge(throng_dxf *d, double bulge, throng_point to) {
    if (d->path_count && fabs(bulge) > 1e-6 && d->status == THRONG_OK) {
        throng_point from = d->path[--d->path_count];
        double dx = to.x - from.x, dy = to.y - from.y, aside = (1 / bulge - bulge) / 4;
        throng_point centre = {from.x + dx / 2 - dy * aside, from.y + dy / 2 + dx * aside};
        throng_point major = {from.x - centre.x, from.y - centre.y};
        uint32_t first = d->path_count;
        throng_dxf_add_arc(
            d, (throng_dxf_arc){centre, major, {-major.y, major.x}, 0, 4 * atan(bulge)});
        if (d->status != THRONG_OK) return;
        d->path[first] = from; // Its ends stay exactly as drawn.
        d->path_count--;
    }
    throng_dxf_add(d, to);
}

void throng_dxf_add_vertices(throng_dxf *d, const throng_dxf_group *from,
                             const throng_dxf_group *end, bool is_closed) {
    double bulge = 0, x = 0;
    for (const throng_dxf_group *group = from; group < end; group++) {
        if (group->code == 10) x = throng_dxf_value(d, group);
        if (group->code == 42) bulge = throng_dxf_value(d, group);
        if (group->code != 20) continue;
        throng_dxf_add_bulge(d, bulge, (throng_point){x, throng_dxf_value(d, group)});
        bulge = 0;
    }
    if (is_closed && d->path_count) throng_dxf_add_bulge(d, bulge, d->path[0]);
}

// ---- Splines ----

typedef struct weighted {
    double x, y, weight;
} weighted;

typedef struct spline {
    double *knots;
    weighted *controls;
    throng_point *fits;
    uint32_t knot_count, control_count, weight_count, fit_count, degree;
} spline;

// De Boor's algorithm, for `t` between knots `span` and `span` + 1.
static throng_point point_at(const spline *s, uint32_t span, double t) {
    weighted p[MOST_DEGREE + 1];
    uint32_t first = span - s->degree;
    for (uint32_t i = 0; i <= s->degree; i++) {
        weighted c = s->controls[first + i];
        p[i] = (weighted){c.x * c.weight, c.y * c.weight, c.weight};
    }
    for (uint32_t round = 1; round <= s->degree; round++)
        for (uint32_t i = s->degree; i >= round; i--) {
            double low = s->knots[first + i], high = s->knots[span + 1 + i - round];
            double b = (t - low) / (high - low), a = 1 - b;
            p[i] = (weighted){a * p[i - 1].x + b * p[i].x, a * p[i - 1].y + b * p[i].y,
                              a * p[i - 1].weight + b * p[i].weight};
        }
    weighted last = p[s->degree];
    return (throng_point){last.x / last.weight, last.y / last.weight};
}

static void add_piece(throng_dxf *d, const spline *s, uint32_t span, double from, double to,
                      int halvings) {
    throng_point a = point_at(s, span, from), b = point_at(s, span, to);
    double middle = (from + to) / 2, stray = 0;
    for (int i = 1; i < 4; i++) {
        throng_point on = point_at(s, span, from + (to - from) * i / 4);
        throng_point near = throng_nearest_on_segment(on, a, b);
        stray = fmax(stray, hypot(near.x - on.x, near.y - on.y));
    }
    if (halvings == MOST_HALVINGS || !(stray > d->tolerance)) {
        throng_dxf_add(d, b);
        return;
    }
    add_piece(d, s, span, from, middle, halvings + 1);
    add_piece(d, s, span, middle, to, halvings + 1);
}

static void add_spans(throng_dxf *d, const spline *s) {
    bool has_begun = false;
    for (uint32_t span = s->degree; span < s->control_count && d->status == THRONG_OK; span++) {
        double from = s->knots[span], to = s->knots[span + 1];
        if (!(from < to)) continue;
        if (!has_begun) throng_dxf_add(d, point_at(s, span, from));
        has_begun = true;
        add_piece(d, s, span, from, to, 0);
    }
}

// With only points to pass through, a program may choose the curve. This is Catmull and Rom's.
static void add_through(throng_dxf *d, const throng_point *fits, uint32_t count) {
    double knots[] = {0, 0, 0, 0, 1, 1, 1, 1};
    for (uint32_t i = 0; i + 1 < count; i++) {
        throng_point before = fits[i - (i > 0)], a = fits[i], b = fits[i + 1];
        throng_point after = fits[i + 1 + (i + 2 < count)];
        weighted controls[] = {{a.x, a.y, 1},
                               {a.x + (b.x - before.x) / 6, a.y + (b.y - before.y) / 6, 1},
                               {b.x - (after.x - a.x) / 6, b.y - (after.y - a.y) / 6, 1},
                               {b.x, b.y, 1}};
        add_spans(d,
                  &(spline){.knots = knots, .controls = controls, .control_count = 4, .degree = 3});
    }
}

static void read_spline(throng_dxf *d, const throng_dxf_group *from, const throng_dxf_group *end,
                        int weight_code, spline *s) {
    for (const throng_dxf_group *g = from; g < end; g++) s->controls[g - from].weight = 1;
    for (const throng_dxf_group *g = from; g < end; g++) {
        if (g->code == 40) s->knots[s->knot_count++] = throng_dxf_value(d, g);
        if (g->code == 10) s->controls[s->control_count].x = throng_dxf_value(d, g);
        if (g->code == 20) s->controls[s->control_count++].y = throng_dxf_value(d, g);
        if (g->code == weight_code) s->controls[s->weight_count++].weight = throng_dxf_value(d, g);
        if (g->code == 11) s->fits[s->fit_count].x = throng_dxf_value(d, g);
        if (g->code == 21) s->fits[s->fit_count++].y = throng_dxf_value(d, g);
    }
}

static bool is_sound(const spline *s) {
    for (uint32_t i = 1; i < s->knot_count; i++)
        if (s->knots[i] < s->knots[i - 1]) return false;
    for (uint32_t i = 0; i < s->control_count; i++)
        if (!(s->controls[i].weight > 0)) return false;
    return s->degree >= 1 && s->degree <= MOST_DEGREE &&
           s->knot_count == s->control_count + s->degree + 1;
}

void throng_dxf_add_spline(throng_dxf *d, const throng_dxf_group *from, const throng_dxf_group *end,
                           int degree, int weight_code) {
    size_t room = (size_t)(end - from);
    spline s = {.knots = throng_allocate(NULL, room, sizeof(double)),
                .controls = throng_allocate(NULL, room, sizeof(weighted)),
                .fits = throng_allocate(NULL, room, sizeof(throng_point)),
                .degree = (uint32_t)degree};
    if (s.knots && s.controls && s.fits) {
        read_spline(d, from, end, weight_code, &s);
        if (is_sound(&s)) add_spans(d, &s);
        else if (s.fit_count > 1) add_through(d, s.fits, s.fit_count);
        else if (s.control_count)
            throng_dxf_fail(d, from->line,
                            "a spline of degree %d has %u control points and %u knots; expected a "
                            "degree up to %d, weights above 0, and rising knots that number one "
                            "more than the points and the degree",
                            degree, s.control_count, s.knot_count, MOST_DEGREE);
    } else {
        d->status = throng_fail_memory(d->cad.err);
    }
    throng_release(NULL, s.knots);
    throng_release(NULL, s.controls);
    throng_release(NULL, s.fits);
}
