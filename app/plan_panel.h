// One storey of a plan, drawn from above in a part of a figure.
#ifndef THRONG_APP_PLAN_PANEL_H
#define THRONG_APP_PLAN_PANEL_H

#include "figure.h"
#include "plan_marks.h"

enum {
    PLAN_MOST_NUMBERED = 8
}; // Notes that have a number in the picture, and are listed below it.

#define PLAN_INK 0x263238ffU
#define PLAN_QUIET 0x6b7780ffU
#define PLAN_FLOOR 0xffffffffU
#define PLAN_SOLID 0xaab3baffU
#define PLAN_OUTSIDE 0xe9ecefffU
#define PLAN_FAINT 0xb9c0c7ffU
#define PLAN_JOURNEY 0x8fbde6ffU
#define PLAN_LINK 0x8e5bbfffU
#define PLAN_REPAIR 0xe8590cffU
#define PLAN_CUT_OFF 0xfde3d0ffU
extern const view_colour plan_mark_colours[MARK_KINDS];

typedef struct plan_panel {
    figure *figure;
    const throng_scene *scene;
    const plan_marks *marks;
    uint32_t storey;
    throng_box frame; // In the figure.
    throng_box view;  // In metres, and of the same shape.
} plan_panel;

throng_status plan_panel_draw(const plan_panel *panel, throng_error *err);

// ---- Also for the legend ----

static inline view_colour plan_tint(view_colour colour, uint32_t opacity) {
    return (colour & ~255U) | opacity;
}
// A repair or a warning.
static inline bool plan_note_is_shown(const throng_note *note) {
    return note->kind <= THRONG_NOTE_WARNING;
}
void plan_fill_box(figure *f, throng_box box, view_colour colour);
void plan_stroke_box(figure *f, throng_box box, double width, view_colour colour);
// With a `width` of 0 it is filled.
void plan_draw_circle(figure *f, throng_point at, double radius, double width, view_colour colour);
void plan_draw_number(figure *f, throng_point at, uint32_t number);

#endif
