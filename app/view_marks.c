// The window's marks on the place. They are painted over the picture, so nothing hides them.
#include <math.h>

#include "view_state.h"

#define PI 3.14159265358979323846
#define OUTLINE 0x10141cd0U
#define GOAL_COLOUR 0x6fe3a5ffU
#define BARRIER_HEIGHT 1.3

enum { RING_SIDES = 32 };

typedef struct brush {
    view_image *image;
    view_lens lens;
    double scale;
} brush;

double view_scale(const view_state *s) {
    return fmin(fmax(fmin(s->width / 1500.0, s->height / 840.0), 1), 3);
}

// With a dark edge, so that it shows on any ground.
static void stroke(const brush *b, const throng_point *points, int count, double width,
                   view_colour colour) {
    for (int i = 1; i < count; i++)
        view_paint_line(b->image, points[i - 1], points[i], (width + 2) * b->scale, OUTLINE);
    for (int i = 1; i < count; i++)
        view_paint_line(b->image, points[i - 1], points[i], width * b->scale, colour);
}

static void ring(const brush *b, view_spot at, double radius, view_colour colour) {
    throng_point points[RING_SIDES + 1];
    double pixels = view_lens_project(&b->lens, at.x, at.y, at.z, points);
    if (pixels == 0) return;
    radius = fmax(radius, 7 * b->scale / pixels);
    for (int i = 0; i <= RING_SIDES; i++) {
        double angle = 2 * PI * i / RING_SIDES;
        if (view_lens_project(&b->lens, at.x + radius * cos(angle), at.y + radius * sin(angle),
                              at.z, &points[i]) == 0)
            return;
    }
    stroke(b, points, RING_SIDES + 1, 1.8, colour);
}

static void mark_person(const brush *b, view_mark m) {
    throng_point tip;
    double pixels = view_lens_project(&b->lens, m.x, m.y, m.z + m.height + 0.1, &tip);
    if (pixels == 0) return;
    // Close up, a ring would be seen to cross their legs.
    if (pixels * m.height < 90)
        ring(b, (view_spot){.x = m.x, .y = m.y, .z = m.z}, 0.45, VIEW_ACCENT);
    const throng_point pin[] = {tip, {tip.x, tip.y - 20 * b->scale}};
    view_paint_line(b->image, pin[0], pin[1], 6 * b->scale, OUTLINE);
    view_paint_line(b->image, pin[1], pin[1], 20 * b->scale, OUTLINE);
    view_paint_line(b->image, pin[0], pin[1], 2.5 * b->scale, VIEW_ACCENT);
    view_paint_line(b->image, pin[1], pin[1], 15 * b->scale, VIEW_ACCENT);
}

static void mark_goal(const brush *b, view_spot at) {
    throng_point foot;
    if (view_lens_project(&b->lens, at.x, at.y, at.z, &foot) == 0) return;
    ring(b, at, 0.5, GOAL_COLOUR);
    double unit = b->scale, top = foot.y - 30 * unit;
    const throng_point flag[] = {
        foot, {foot.x, top}, {foot.x + 14 * unit, top + 6 * unit}, {foot.x, top + 12 * unit}};
    stroke(b, flag, 4, 2, GOAL_COLOUR);
}

static void mark_barrier(const brush *b, view_spot from, view_spot to) {
    throng_point corners[5];
    for (int i = 0; i < 5; i++) {
        view_spot at = i == 1 || i == 2 ? to : from;
        double z = at.z + (i == 2 || i == 3 ? BARRIER_HEIGHT : 0);
        if (view_lens_project(&b->lens, at.x, at.y, z, &corners[i]) == 0) return;
    }
    stroke(b, corners, 5, 2, VIEW_DANGER);
}

void view_paint_marks(const view_state *s, view_image *image) {
    const brush b = {image, view_lens_shown(s), view_scale(s)};
    if (s->has_goal) mark_goal(&b, s->goal);
    if (view_has_portrait(s)) mark_person(&b, s->still.portrait.mark);
    view_spot under = s->anchor;
    if (s->grip == GRIP_BARRIER) {
        if (view_lens_level(&b.lens, s->pointer, &under)) mark_barrier(&b, s->anchor, under);
    } else if (s->tool && view_lens_ground(&b.lens, s->pointer, &under)) {
        if (s->tool == TOOL_BARRIER) ring(&b, under, 0.3, VIEW_DANGER);
        else if (under.walkable) mark_goal(&b, under);
    }
}
