#include "plan_panel.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/try.h"

enum { MOST_NAMES = 300, MOST_DOTS = 20000 };

const view_colour plan_mark_colours[MARK_KINDS] = {[MARK_START] = 0x1971c2ff,
                                                   [MARK_AREA] = 0x6b7780ff,
                                                   [MARK_WAYPOINT] = 0xb08900ff,
                                                   [MARK_EXIT] = 0x1b8a4bff,
                                                   [MARK_BARRIER] = 0xc92a2aff};

typedef struct painter {
    plan_panel panel;
    figure *f;
    double scale;         // Points to a metre.
    throng_point *points; // Room for the longest ring.
    throng_box names[MOST_NAMES];
    uint32_t name_count;
} painter;

// ---- Shapes ----

void plan_fill_box(figure *f, throng_box b, view_colour colour) {
    figure_fill(f, (throng_point[]){{b.x0, b.y0}, {b.x1, b.y0}, {b.x1, b.y1}, {b.x0, b.y1}}, 4,
                colour);
}

void plan_stroke_box(figure *f, throng_box b, double width, view_colour colour) {
    throng_point corners[] = {{b.x0, b.y0}, {b.x1, b.y0}, {b.x1, b.y1}, {b.x0, b.y1}, {b.x0, b.y0}};
    figure_stroke(f, corners, 5, width, colour);
}

void plan_draw_circle(figure *f, throng_point at, double radius, double width, view_colour colour) {
    enum { SIDES = 32 };
    throng_point points[SIDES + 1];
    throng_trace_ellipse((throng_box){at.x - radius, at.y - radius, at.x + radius, at.y + radius},
                         SIDES, points);
    points[SIDES] = points[0];
    if (width > 0) figure_stroke(f, points, SIDES + 1, width, colour);
    else figure_fill(f, points, SIDES, colour);
}

void plan_draw_number(figure *f, throng_point at, uint32_t number) {
    char text[12];
    (void)snprintf(text, sizeof text, "%u", number);
    plan_draw_circle(f, at, 8, 0, PLAN_REPAIR);
    figure_write(f, (throng_point){at.x, at.y + 4}, 0.5, (view_type){11, true, PLAN_FLOOR}, text);
}

static throng_point seen(const painter *p, throng_point at) {
    return (throng_point){p->panel.frame.x0 + (at.x - p->panel.view.x0) * p->scale,
                          p->panel.frame.y1 - (at.y - p->panel.view.y0) * p->scale};
}

static throng_point within(throng_box box, throng_point at) {
    return (throng_point){fmax(box.x0, fmin(at.x, box.x1)), fmax(box.y0, fmin(at.y, box.y1))};
}

static bool is_in(throng_box box, throng_point at) {
    return at.x >= box.x0 && at.x <= box.x1 && at.y >= box.y0 && at.y <= box.y1;
}

// Either colour may be 0 for none.
static void draw_ring(painter *p, const throng_ring *ring, view_colour fill, double width,
                      view_colour edge) {
    if (!ring->count || !throng_reserve(NULL, p->points, ring->count + 1)) return;
    for (uint32_t i = 0; i <= ring->count; i++)
        p->points[i] = within(p->panel.frame, seen(p, ring->points[i % ring->count]));
    if (fill) figure_fill(p->f, p->points, ring->count, fill);
    if (edge) figure_stroke(p->f, p->points, ring->count + 1, width, edge);
}

// Only the part that is in the frame.
static void draw_segment(painter *p, throng_point from, throng_point to, double width,
                         view_colour colour) {
    throng_point a = seen(p, from), b = seen(p, to);
    throng_box frame = p->panel.frame;
    double dx = b.x - a.x, dy = b.y - a.y, first = 0, last = 1;
    const double steps[] = {-dx, dx, -dy, dy};
    const double rooms[] = {a.x - frame.x0, frame.x1 - a.x, a.y - frame.y0, frame.y1 - a.y};
    for (int i = 0; i < 4; i++) {
        if (steps[i] < 0) first = fmax(first, rooms[i] / steps[i]);
        else if (steps[i] > 0) last = fmin(last, rooms[i] / steps[i]);
        else if (rooms[i] < 0) return;
    }
    if (first < last)
        figure_line(p->f, (throng_point){a.x + first * dx, a.y + first * dy},
                    (throng_point){a.x + last * dx, a.y + last * dy}, width, colour);
}

// ---- The ground ----

typedef struct sized_ring {
    const throng_ring *ring;
    double size;
} sized_ring;

static int compare_largest_first(const void *a, const void *b) {
    double first = ((const sized_ring *)a)->size, second = ((const sized_ring *)b)->size;
    return (first < second) - (first > second);
}

// From the largest ring to the smallest, so that an island covers the hole that it is in.
static throng_status draw_ground(painter *p, throng_error *err) {
    uint32_t count;
    const throng_ring *rings =
        throng_area_rings(throng_place_ground(p->panel.scene->place, p->panel.storey), &count);
    sized_ring *sorted = throng_allocate(NULL, count, sizeof *sorted);
    if (!sorted) return throng_fail_memory(err);
    for (uint32_t i = 0; i < count; i++) {
        throng_box box = box_of_rings(&rings[i], 1);
        sorted[i] = (sized_ring){&rings[i], (box.x1 - box.x0) * (box.y1 - box.y0)};
    }
    qsort(sorted, count, sizeof *sorted, compare_largest_first);
    for (uint32_t i = 0; i < count; i++)
        draw_ring(p, sorted[i].ring,
                  sorted[i].ring->kind == THRONG_OUTLINE ? PLAN_FLOOR : PLAN_SOLID, 0, 0);
    throng_release(NULL, sorted);
    return THRONG_OK;
}

static void draw_walls(painter *p) {
    uint32_t count;
    const throng_ring *rings =
        throng_area_rings(throng_place_ground(p->panel.scene->place, p->panel.storey), &count);
    double width = fmax(0.6, fmin(0.1 * p->scale, 1.4));
    for (uint32_t i = 0; i < count; i++) draw_ring(p, &rings[i], 0, width, PLAN_INK);
}

static void draw_solid(painter *p, const throng_shape *shape) {
    for (const throng_ring *ring = shape->rings; ring && ring < shape->rings + shape->ring_count;
         ring++)
        draw_ring(p, ring, ring->kind == THRONG_HOLE ? PLAN_OUTSIDE : PLAN_SOLID, 0.6, PLAN_QUIET);
}

static void draw_solids(painter *p) {
    const throng_floor_plan *plan = &p->panel.scene->plan;
    for (uint32_t i = 0; i < plan->building_count; i++)
        draw_solid(p, &plan->buildings[i].footprint);
    draw_solid(p, &plan->storeys[p->panel.storey].solids);
    const throng_shape *cut_off = &plan->storeys[p->panel.storey].cut_off;
    for (uint32_t i = 0; i < cut_off->ring_count; i++)
        draw_ring(p, &cut_off->rings[i],
                  cut_off->rings[i].kind == THRONG_HOLE ? PLAN_SOLID : PLAN_CUT_OFF, 1,
                  PLAN_REPAIR);
}

static void draw_sketch(painter *p) {
    const throng_shape *sketch = &p->panel.scene->plan.storeys[p->panel.storey].sketch;
    for (uint32_t i = 0; i < sketch->ring_count; i++)
        for (uint32_t k = 1; k < sketch->rings[i].count; k++)
            draw_segment(p, sketch->rings[i].points[k - 1], sketch->rings[i].points[k], 0.7,
                         PLAN_FAINT);
}

// ---- Names ----

static bool is_free(const painter *p, throng_box b) {
    throng_box frame = p->panel.frame;
    if (b.x0 < frame.x0 || b.y0 < frame.y0 || b.x1 > frame.x1 || b.y1 > frame.y1) return false;
    for (const throng_box *o = p->names; o < p->names + p->name_count; o++)
        if (b.x0 < o->x1 && o->x0 < b.x1 && b.y0 < o->y1 && o->y0 < b.y1) return false;
    return true;
}

static bool is_on_ground(const painter *p, throng_point at) {
    throng_point metres = {p->panel.view.x0 + (at.x - p->panel.frame.x0) / p->scale,
                           p->panel.view.y0 + (p->panel.frame.y1 - at.y) / p->scale};
    return throng_area_contains(throng_place_ground(p->panel.scene->place, p->panel.storey),
                                metres);
}

enum { ALONG = 16, PROBES = 3 * ALONG };

static int probes_on_ground(const painter *p, throng_box b) {
    int count = 0;
    for (int row = 0; row < 3; row++)
        for (int i = 0; i < ALONG; i++)
            count += is_on_ground(p, (throng_point){b.x0 + (b.x1 - b.x0) * i / (ALONG - 1),
                                                    b.y0 + (b.y1 - b.y0) * row / 2});
    return count;
}

// In the thing if it fits, or else beside it: best off the ground, and worst across a wall.
static void draw_name(painter *p, throng_box thing, const char *text, view_colour colour) {
    view_type type = {12, true, colour};
    throng_point low = within(p->panel.frame, seen(p, (throng_point){thing.x0, thing.y1}));
    throng_point high = within(p->panel.frame, seen(p, (throng_point){thing.x1, thing.y0}));
    double w = figure_width_of(type, text) / 2 + 3, h = 8;
    double x = (low.x + high.x) / 2, y = (low.y + high.y) / 2;
    double above = low.y - h - 4, below = high.y + h + 4;
    const throng_point spots[] = {{x, y},
                                  {x, above},
                                  {x, below},
                                  {high.x + w + 5, y},
                                  {low.x - w - 5, y},
                                  {high.x - w, above},
                                  {low.x + w, above},
                                  {high.x - w, below},
                                  {low.x + w, below}};
    bool fits = high.x - low.x > 2 * w && high.y - low.y > 2 * h;
    int best = 0;
    throng_box chosen = {0};
    for (size_t i = !fits; i < sizeof spots / sizeof *spots && p->name_count < MOST_NAMES; i++) {
        throng_box box = {spots[i].x - w, spots[i].y - h, spots[i].x + w, spots[i].y + h};
        if (!is_free(p, box)) continue;
        int on = probes_on_ground(p, box), merit = i == 0 ? 4 : on == 0 ? 3 : on == PROBES ? 2 : 1;
        if (merit <= best) continue;
        best = merit;
        chosen = box;
    }
    if (!best) return;
    p->names[p->name_count++] = chosen;
    // A wall must show through.
    if (best != 3) plan_fill_box(p->f, chosen, plan_tint(PLAN_FLOOR, best == 1 ? 0xa0 : 0xfe));
    figure_write(p->f, (throng_point){chosen.x0 + w, chosen.y0 + h + 4.3}, 0.5, type, text);
}

static void draw_mark_name(painter *p, const plan_mark *mark) {
    char text[96] = "";
    if (mark->name)
        (void)snprintf(text, sizeof text, "%s",
                       throng_excerpt_of(mark->name, strlen(mark->name)).text);
    size_t used = strlen(text);
    if (mark->people)
        (void)snprintf(text + used, sizeof text - used, used ? " · %u" : "%u", mark->people);
    if (text[0]) draw_name(p, mark->box, text, plan_mark_colours[mark->kind]);
}

// ---- What is on the ground ----

static void draw_mark(painter *p, const plan_mark *mark) {
    view_colour colour = plan_mark_colours[mark->kind];
    view_colour fill = plan_tint(colour, mark->kind >= MARK_EXIT   ? 0xb0
                                         : mark->kind == MARK_AREA ? 0x10
                                                                   : 0x1c);
    for (const throng_ring *ring = mark->rings; ring < mark->rings + mark->ring_count; ring++)
        draw_ring(p, ring, ring->kind == THRONG_OUTLINE ? fill : 0, 1, colour);
}

static throng_point middle_of(const throng_shape *shape) {
    throng_box box = box_of_rings(shape->rings, shape->ring_count);
    return (throng_point){(box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2};
}

static void draw_journeys(painter *p) {
    const throng_floor_plan *plan = &p->panel.scene->plan;
    for (uint32_t i = 0; i < plan->zone_count && p->panel.scene->is_plan; i++) {
        const throng_zone *from = &plan->zones[i];
        for (uint32_t k = 0; k < plan->zones[i].route_count; k++) {
            const throng_zone *to = &plan->zones[plan->zones[i].route[k]];
            if (to->storey == p->panel.storey)
                draw_segment(p, middle_of(&from->shape), middle_of(&to->shape), 0.9, PLAN_JOURNEY);
            from = to;
        }
    }
}

static void draw_people(painter *p) {
    const throng_scene *scene = p->panel.scene;
    for (uint32_t c = 0; c < scene->crowd_count && scene->people <= MOST_DOTS; c++) {
        const throng_crowd *crowd = &scene->crowds[c];
        for (uint32_t i = 0; crowd->spots && i < crowd->count; i++)
            if (throng_crowd_storey(crowd, i) == p->panel.storey)
                plan_draw_circle(p->f, seen(p, crowd->spots[i]), fmax(0.8, 0.15 * p->scale), 0,
                                 plan_tint(plan_mark_colours[MARK_START], 0x90));
    }
}

static throng_box draw_link(painter *p, const throng_link_def *link) {
    throng_point a = link->from, b = link->to;
    if (link->kind >= THRONG_LIFT) {
        if (link->from_storey != p->panel.storey) a = b;
        if (link->to_storey != p->panel.storey) b = a;
        draw_segment(p, a, b, 1.5, PLAN_LINK);
        plan_draw_circle(p->f, seen(p, a), 4, 0, PLAN_LINK);
        plan_draw_circle(p->f, seen(p, b), 4, 0, PLAN_LINK);
        return box_of_rings(&(throng_ring){(throng_point[]){a, b}, 2, THRONG_OUTLINE}, 1);
    }
    double length = hypot(b.x - a.x, b.y - a.y);
    double x = (a.y - b.y) / length * link->width / 2, y = (b.x - a.x) / length * link->width / 2;
    throng_point corners[] = {
        {a.x + x, a.y + y}, {b.x + x, b.y + y}, {b.x - x, b.y - y}, {a.x - x, a.y - y}};
    throng_ring ring = {corners, 4, THRONG_OUTLINE};
    draw_ring(p, &ring, 0xece2f5ff, 1.2, PLAN_LINK);
    int treads = link->kind == THRONG_RAMP ? 0 : (int)fmin(length / 0.3, length * p->scale / 4);
    for (int i = 1; i < treads; i++) {
        throng_point at = {a.x + (b.x - a.x) * i / treads, a.y + (b.y - a.y) * i / treads};
        draw_segment(p, (throng_point){at.x + x, at.y + y}, (throng_point){at.x - x, at.y - y}, 0.5,
                     PLAN_LINK);
    }
    return box_of_rings(&ring, 1);
}

static void draw_links(painter *p) {
    throng_link_def link;
    for (uint32_t i = 0; throng_place_link(p->panel.scene->place, i, &link, sizeof link); i++) {
        if (link.from_storey != p->panel.storey && link.to_storey != p->panel.storey) continue;
        const char *name = p->panel.scene->link_names[i];
        draw_name(p, draw_link(p, &link), throng_excerpt_of(name, strlen(name)).text, PLAN_LINK);
    }
}

// At a corner of its ring that no other number has taken.
static throng_point spot_for_number(throng_point ring, const throng_point *taken, uint32_t count) {
    throng_point at = ring;
    for (int corner = 0; corner < PLAN_MOST_NUMBERED; corner++) {
        double out = corner < 4 ? 14 : 31;
        at = (throng_point){ring.x + (corner & 2 ? -out : out), ring.y + (corner & 1 ? 14 : -14)};
        uint32_t i = 0;
        while (i < count && hypot(taken[i].x - at.x, taken[i].y - at.y) >= 16) i++;
        if (i == count) break;
    }
    return at;
}

static void draw_notes(painter *p) {
    const throng_floor_plan *plan = &p->panel.scene->plan;
    throng_point spots[PLAN_MOST_NUMBERED];
    uint32_t numbers[PLAN_MOST_NUMBERED], count = 0;
    for (uint32_t i = 0, number = 0; i < plan->note_count; i++) {
        const throng_note *note = &plan->notes[i];
        if (!plan_note_is_shown(note)) continue;
        number++;
        throng_point at = seen(p, note->at);
        if (!note->has_place || note->storey != p->panel.storey || !is_in(p->panel.frame, at))
            continue;
        plan_draw_circle(p->f, at, 12, 2, PLAN_REPAIR);
        if (number <= PLAN_MOST_NUMBERED) {
            spots[count] = spot_for_number(at, spots, count);
            numbers[count++] = number;
        }
        if (p->name_count < MOST_NAMES)
            p->names[p->name_count++] = (throng_box){at.x - 13, at.y - 22, at.x + 22, at.y + 13};
    }
    for (uint32_t i = 0; i < count; i++) plan_draw_number(p->f, spots[i], numbers[i]);
}

// ---- Coordinates and scale ----

// 1, 2 or 5 times a power of ten, and at most `most`.
static double round_length(double most) {
    double power = pow(10, floor(log10(most)));
    return power * (most >= 5 * power ? 5 : most >= 2 * power ? 2 : 1);
}

static void draw_rulers(painter *p) {
    throng_box frame = p->panel.frame, view = p->panel.view;
    view_type type = {10, false, PLAN_QUIET};
    double step = round_length(160 / p->scale);
    char text[32];
    for (int64_t i = (int64_t)ceil(view.x0 / step); (double)i * step <= view.x1; i++) {
        double x = seen(p, (throng_point){(double)i * step, 0}).x;
        (void)snprintf(text, sizeof text, "%.10g", (double)i * step);
        figure_line(p->f, (throng_point){x, frame.y1}, (throng_point){x, frame.y1 + 4}, 0.8,
                    PLAN_QUIET);
        figure_write(p->f, (throng_point){x, frame.y1 + 16}, 0.5, type, text);
    }
    for (int64_t i = (int64_t)ceil(view.y0 / step); (double)i * step <= view.y1; i++) {
        double y = seen(p, (throng_point){0, (double)i * step}).y;
        (void)snprintf(text, sizeof text, "%.10g", (double)i * step);
        figure_line(p->f, (throng_point){frame.x0 - 4, y}, (throng_point){frame.x0, y}, 0.8,
                    PLAN_QUIET);
        figure_write(p->f, (throng_point){frame.x0 - 7, y + 3.5}, 1, type, text);
    }
    throng_box bar = {frame.x0 + 14, frame.y1 - 17, frame.x0 + 14 + step * p->scale, frame.y1 - 12};
    plan_fill_box(p->f, bar, PLAN_FLOOR);
    plan_fill_box(p->f, (throng_box){bar.x0, bar.y0, (bar.x0 + bar.x1) / 2, bar.y1}, PLAN_INK);
    plan_stroke_box(p->f, bar, 0.8, PLAN_INK);
    (void)snprintf(text, sizeof text, "%g m", step);
    figure_write(p->f, (throng_point){bar.x1 + 7, bar.y1 + 1.5}, 0,
                 (view_type){11, false, PLAN_INK}, text);
    p->names[p->name_count++] = (throng_box){bar.x0, bar.y0 - 4, bar.x1 + 50, bar.y1 + 4};
}

static throng_status draw(painter *p, throng_error *err) {
    const plan_marks *marks = p->panel.marks;
    plan_fill_box(p->f, p->panel.frame, PLAN_OUTSIDE);
    draw_solids(p);
    RETURN_IF_FAILED(draw_ground(p, err));
    draw_sketch(p);
    draw_journeys(p);
    for (plan_mark_kind kind = 0; kind < MARK_KINDS; kind++)
        for (uint32_t i = 0; i < marks->count; i++)
            if (marks->items[i].storey == p->panel.storey && marks->items[i].kind == kind)
                draw_mark(p, &marks->items[i]);
    draw_people(p);
    draw_walls(p);
    draw_rulers(p);
    draw_notes(p);
    draw_links(p);
    for (int kind = MARK_KINDS; kind-- > 0;)
        for (uint32_t i = 0; i < marks->count; i++)
            if (marks->items[i].storey == p->panel.storey && (int)marks->items[i].kind == kind)
                draw_mark_name(p, &marks->items[i]);
    return THRONG_OK;
}

throng_status plan_panel_draw(const plan_panel *panel, throng_error *err) {
    painter p = {.panel = *panel,
                 .f = panel->figure,
                 .scale = (panel->frame.x1 - panel->frame.x0) / (panel->view.x1 - panel->view.x0)};
    throng_status status = draw(&p, err);
    throng_release(NULL, p.points);
    return status;
}
