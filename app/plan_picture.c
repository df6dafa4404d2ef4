#include "plan_picture.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "plan_panel.h"

// In points.
#define WIDTH 1000.0
#define MARGIN 28.0
#define HEAD 68.0
#define RULER 28.0   // Below each panel.
#define CAPTION 24.0 // Above each of several.
#define ROW 22.0     // Of the legend and the notes.
#define INSET 44.0   // From a panel's edge to what it shows.
#define PIXELS 1.6
enum { MOST_PANELS = 24 };

typedef struct layout {
    throng_box view;
    uint32_t panels, columns, notes;
    double gutter, width, height, caption, foot; // The gutter is to the left of each panel.
} layout;

// All storeys share it, so that what is above lines up with what is below.
static throng_box extent_of(const throng_scene *scene, const plan_marks *marks) {
    throng_box ground = throng_scene_bounds(scene), all = ground;
    for (uint32_t i = 0; i < marks->count; i++)
        if (scene->is_plan) all = box_of_both(all, marks->items[i].box);
    for (uint32_t i = 0; i < scene->plan.building_count; i++) {
        const throng_shape *shape = &scene->plan.buildings[i].footprint;
        all = box_of_both(all, box_of_rings(shape->rings, shape->ring_count));
    }
    for (uint32_t i = 0; i < scene->plan.storey_count; i++) {
        const throng_shape *shape = &scene->plan.storeys[i].cut_off;
        all = box_of_both(all, box_of_rings(shape->rings, shape->ring_count));
    }
    for (uint32_t i = 0; i < scene->plan.note_count; i++) {
        const throng_note *note = &scene->plan.notes[i];
        if (note->has_place && plan_note_is_shown(note))
            all = box_of_both(all, (throng_box){note->at.x, note->at.y, note->at.x, note->at.y});
    }
    // Something far away must not shrink the ground to a speck.
    double reach = 1.5 * fmax(ground.x1 - ground.x0, ground.y1 - ground.y0);
    return (throng_box){fmax(all.x0, ground.x0 - reach), fmax(all.y0, ground.y0 - reach),
                        fmin(all.x1, ground.x1 + reach), fmin(all.y1, ground.y1 + reach)};
}

static layout lay_out(const throng_scene *scene, const plan_marks *marks) {
    throng_box box = extent_of(scene, marks);
    double across = box.x1 - box.x0, up = box.y1 - box.y0;
    layout l = {.panels = scene->storey_count < MOST_PANELS ? scene->storey_count : MOST_PANELS,
                .notes =
                    scene->plan.noted[THRONG_NOTE_REPAIR] + scene->plan.noted[THRONG_NOTE_WARNING]};
    l.columns = l.panels > 6 ? 3 : l.panels > 3 || (l.panels > 1 && across < 1.2 * up) ? 2 : 1;
    l.caption = scene->storey_count > 1 ? CAPTION : 0;
    l.gutter = 20 + 6.5 * ceil(log10(fmax(fabs(box.y0), fabs(box.y1)) + 10));
    l.width = (WIDTH - 2 * MARGIN) / l.columns - l.gutter;
    double inset = l.columns > 1 ? 0.7 * INSET : INSET;
    double scale = fmin((l.width - 2.6 * inset) / across, (0.85 * l.width - 2 * inset) / up);
    l.height = up * scale + 2 * inset;
    double x = (box.x0 + box.x1) / 2, y = (box.y0 + box.y1) / 2;
    l.view = (throng_box){x - l.width / scale / 2, y - l.height / scale / 2,
                          x + l.width / scale / 2, y + l.height / scale / 2};
    uint32_t rows = (l.panels + l.columns - 1) / l.columns;
    l.foot = HEAD + rows * (l.caption + l.height + RULER) + 6;
    return l;
}

static throng_excerpt shown(const char *name) { return throng_excerpt_of(name, strlen(name)); }

static void draw_heading(figure *f, const throng_scene *scene, const layout *l) {
    throng_box box = throng_scene_bounds(scene);
    char text[200];
    int used = snprintf(text, sizeof text, "%.1f m² walkable  ·  %.1f × %.1f m",
                        throng_scene_ground_size(scene), box.x1 - box.x0, box.y1 - box.y0);
    const char *unit = scene->plan.unit > 0 ? throng_unit_name(scene->plan.unit) : NULL;
    if (!scene->is_plan)
        used += snprintf(text + used, sizeof text - (size_t)used, "  ·  %u %s", scene->people,
                         scene->people == 1 ? "person" : "people");
    else if (unit)
        used += snprintf(text + used, sizeof text - (size_t)used, "  ·  drawn in %s",
                         strcmp(unit, "in") == 0 ? "inches" : unit);
    if (l->panels < scene->storey_count)
        (void)snprintf(text + used, sizeof text - (size_t)used, "  ·  the first %u of %u storeys",
                       l->panels, scene->storey_count);
    double x = MARGIN + l->gutter;
    figure_write(f, (throng_point){x, 34}, 0, (view_type){19, true, PLAN_INK},
                 shown(throng_file_name(scene->origin.file)).text);
    figure_write(f, (throng_point){x, 54}, 0, (view_type){12, false, PLAN_QUIET}, text);
}

static void draw_caption(const plan_panel *panel) {
    const throng_scene *scene = panel->scene;
    char text[160];
    (void)snprintf(text, sizeof text, "%s  ·  z = %g m  ·  %.1f m²",
                   shown(scene->storey_names[panel->storey]).text,
                   throng_place_height(scene->place, panel->storey),
                   throng_area_size(throng_place_ground(scene->place, panel->storey)));
    figure_write(panel->figure, (throng_point){panel->frame.x0, panel->frame.y0 - 7}, 0,
                 (view_type){12, true, PLAN_INK}, text);
}

// With no `fill` its sample is a line. Moves `at` along.
static void draw_key(figure *f, throng_point *at, const char *text, view_colour fill,
                     view_colour edge) {
    view_type type = {12, false, PLAN_INK};
    throng_box sample = {at->x, at->y - 6, at->x + 16, at->y + 6};
    if (fill) {
        plan_fill_box(f, sample, fill);
        plan_stroke_box(f, sample, 1, edge);
    } else {
        figure_line(f, *at, (throng_point){sample.x1, at->y}, 1.2, edge);
    }
    figure_write(f, (throng_point){at->x + 23, at->y + 4.3}, 0, type, text);
    at->x += 42 + figure_width_of(type, text);
}

static void draw_legend(figure *f, const throng_scene *scene, const plan_marks *marks,
                        throng_point at) {
    static const char *const names[MARK_KINDS] = {"Start", "Area", "Waypoint", "Exit", "Barrier"};
    bool has[MARK_KINDS] = {0}, has_sketch = false, has_cut_off = false, has_journey = false;
    for (uint32_t i = 0; i < scene->plan.zone_count && scene->is_plan; i++)
        has_journey |= scene->plan.zones[i].route_count > 0;
    for (uint32_t i = 0; i < marks->count; i++) has[marks->items[i].kind] = true;
    for (uint32_t i = 0; i < scene->plan.storey_count; i++) {
        has_sketch |= scene->plan.storeys[i].sketch.ring_count > 0;
        has_cut_off |= scene->plan.storeys[i].cut_off.ring_count > 0;
    }
    draw_key(f, &at, "Walkable", PLAN_FLOOR, PLAN_INK);
    draw_key(f, &at, "Obstacle", PLAN_SOLID, PLAN_INK);
    if (has_cut_off) draw_key(f, &at, "Cut off", PLAN_CUT_OFF, PLAN_REPAIR);
    for (int kind = 0; kind < MARK_KINDS; kind++)
        if (has[kind])
            draw_key(f, &at, names[kind],
                     plan_tint(plan_mark_colours[kind], kind >= MARK_EXIT ? 0xb0 : 0x1c),
                     plan_mark_colours[kind]);
    if (scene->link_count) draw_key(f, &at, "Link", plan_tint(PLAN_LINK, 0x30), PLAN_LINK);
    if (has_journey) draw_key(f, &at, "Journey", 0, PLAN_JOURNEY);
    if (has_sketch) draw_key(f, &at, "Ignored", 0, PLAN_FAINT);
}

static void list_notes(figure *f, const throng_floor_plan *plan, uint32_t total, throng_point at) {
    view_type type = {12, false, PLAN_INK};
    char text[480];
    uint32_t number = 0;
    for (uint32_t i = 0; i < plan->note_count && number < PLAN_MOST_NUMBERED; i++) {
        const throng_note *note = &plan->notes[i];
        if (!plan_note_is_shown(note)) continue;
        int length = note->line ? snprintf(text, sizeof text, "Line %u: %s", note->line, note->text)
                                : snprintf(text, sizeof text, "%s", note->text);
        while (length > 4 && figure_width_of(type, text) > WIDTH - at.x - MARGIN) {
            for (length -= 4; length > 0 && (text[length] & 0xc0) == 0x80;) length--;
            memcpy(text + length, "…", sizeof "…");
        }
        plan_draw_number(f, (throng_point){at.x + 8, at.y}, ++number);
        figure_write(f, (throng_point){at.x + 23, at.y + 4.3}, 0, type, text);
        at.y += ROW;
    }
    if (number == total) return;
    (void)snprintf(text, sizeof text, "and %u more, which throng check --json lists",
                   total - number);
    figure_write(f, (throng_point){at.x + 23, at.y + 4.3}, 0, (view_type){12, false, PLAN_QUIET},
                 text);
}

static throng_status draw(const throng_scene *scene, const plan_marks *marks, const char *path,
                          figure **f, throng_error *err) {
    layout l = lay_out(scene, marks);
    uint32_t rows = l.notes > PLAN_MOST_NUMBERED ? PLAN_MOST_NUMBERED + 1 : l.notes;
    RETURN_IF_FAILED(figure_create(path, WIDTH, l.foot + (rows + 1) * ROW + 20, PIXELS, f, err));
    draw_heading(*f, scene, &l);
    for (uint32_t i = 0; i < l.panels; i++) {
        uint32_t column = i % l.columns, row = i / l.columns;
        double x = MARGIN + l.gutter + column * (l.gutter + l.width);
        double y = HEAD + l.caption + row * (l.caption + l.height + RULER);
        plan_panel panel = {*f, scene, marks, i, {x, y, x + l.width, y + l.height}, l.view};
        RETURN_IF_FAILED(plan_panel_draw(&panel, err));
        if (l.caption > 0) draw_caption(&panel);
    }
    draw_legend(*f, scene, marks, (throng_point){MARGIN + l.gutter, l.foot + 8});
    list_notes(*f, &scene->plan, l.notes, (throng_point){MARGIN + l.gutter, l.foot + 12 + ROW});
    return figure_save(*f, err);
}

throng_status plan_picture_write(const throng_scene *scene, const char *path, throng_error *err) {
    plan_marks marks = {0};
    figure *f = NULL;
    throng_status status = plan_marks_find(scene, &marks, err);
    if (status == THRONG_OK) status = draw(scene, &marks, path, &f, err);
    figure_destroy(f);
    throng_release(NULL, marks.items);
    return status;
}
