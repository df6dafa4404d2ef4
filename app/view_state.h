// What the user has asked of the window, and what it last showed them. Input changes it, and the
// panel paints it.
#ifndef THRONG_APP_VIEW_STATE_H
#define THRONG_APP_VIEW_STATE_H

#include "base/error.h"
#include "view_font.h"
#include "view_session.h"
#include "view_window.h"

#define VIEW_SLOW_FRAME 0.05 // Seconds.

typedef enum view_tool { TOOL_NONE, TOOL_BARRIER, TOOL_GOAL } view_tool;
typedef enum view_grip { GRIP_NONE, GRIP_CLICK, GRIP_ORBIT, GRIP_PAN, GRIP_BARRIER } view_grip;
typedef enum view_shot { SHOT_NONE, SHOT_PICTURE, SHOT_WINDOW } view_shot;

typedef struct view_state {
    const char *name; // Of the scene's file.
    uint32_t width, height;
    view_still still; // The latest that was drawn.
    view_order order; // The next.
    bool paused, quit;
    double speed;
    double frame_seconds; // Wall time for a picture, smoothed.

    bool wants_picture, wants_portrait, wants_paint;
    view_shot wants_shot;
    double moved_at;           // When the user last moved the camera, by the wall clock.
    uint32_t cuts, cuts_shown; // Changes of camera: asked for, and as of the latest picture.

    view_tool tool;
    view_grip grip;
    throng_point pointer, pressed;
    view_spot anchor; // Where the barrier that is being drawn starts.
    bool has_goal;
    view_spot goal;

    bool shows_panel, shows_keys;
    char notice[300];
    double notice_until;
    throng_error trouble; // Stays up until it is mended or dismissed.
    bool trouble_is_the_file;
} view_state;

static inline bool view_has_portrait(const view_state *state) {
    return state->order.person && state->still.portrait.mark.serial == state->order.person;
}

// A row of the list of keys.
typedef struct view_binding {
    const char *keys; // NULL for a heading.
    const char *does; // NULL ends the list.
    void (*act)(view_state *state, const view_event *event);
    int codes[4];
    bool repeats;
} view_binding;
extern const view_binding view_bindings[];

// ---- view_input.c ----

void view_handle(view_state *state, const view_event *event);
void view_ask(view_state *state, view_task task);
// Shows a line for a few seconds.
void view_notify(view_state *state, const char *format, ...) THRONG_PRINTF(2, 3);
// Whether the user has moved the camera since the last picture, and the next will be slow to come.
// The window then shows a guess at it.
bool view_is_ahead(const view_state *state);
// That of what the window shows.
view_lens view_lens_shown(const view_state *state);

// ---- view_pointer.c ----

void view_handle_pointer(view_state *state, const view_event *event);
// Asks for quick pictures for a moment.
void view_note_move(view_state *state);
void view_orbit(view_state *state, double turn, double tilt);
void view_pan(view_state *state, throng_point pixels);
void view_zoom(view_state *state, throng_point pixel, double factor);
// Changes to a camera of this kind, for the picked person. PLAIN is the scene's own.
void view_cut_to(view_state *state, throng_camera_kind kind);
// Leaves the camera where it was in the last picture, for the user to move. False, with nothing
// changed, if that was another camera's.
bool view_free_camera(view_state *state);
// Ends the pick, and frees a camera that went with that person.
void view_let_go(view_state *state);

// ---- view_style_keys.c ----

void view_flip_overlay(view_state *state, const view_event *event);
void view_change_hour(view_state *state, const view_event *event);
void view_lower_cut(view_state *state, const view_event *event);
void view_change_ladder(view_state *state, const view_event *event);

// ---- view_marks.c and view_panel.c ----

#define VIEW_ACCENT 0xffc857ffU
#define VIEW_DANGER 0xff7a6bffU

// How much larger than at 1280 x 720 everything is painted.
double view_scale(const view_state *state);
// What stands in the place: the picked person's ring, the goal and a barrier that is being drawn.
void view_paint_marks(const view_state *state, view_image *image);
void view_paint_panels(const view_state *state, view_font *font, view_image *image);

#endif
