// A window that shows pixels and reports keys, the mouse and touch. SDL2 is loaded only when one
// opens, so the other commands run without it.
#ifndef THRONG_APP_VIEW_WINDOW_H
#define THRONG_APP_VIEW_WINDOW_H

#include "view_paint.h"

typedef struct view_purpose {
    const char *command; // "throng view".
    const char *instead; // What to use if there can be no window.
    bool fingers;        // Whether to report touches as such. Otherwise SDL makes a mouse of them.
} view_purpose;

typedef struct view_window view_window;

// Other keys are their lower-case characters.
enum { VIEW_ESCAPE = 27, VIEW_LEFT = 256, VIEW_RIGHT, VIEW_UP, VIEW_DOWN, VIEW_IN, VIEW_OUT };

typedef enum view_event_kind {
    EVENT_OTHER,
    EVENT_CLOSE,
    EVENT_EXPOSE,
    EVENT_KEY,
    EVENT_PRESS,
    EVENT_RELEASE,
    EVENT_MOTION,
    EVENT_WHEEL
} view_event_kind;

typedef struct view_event {
    view_event_kind kind;
    int key;
    throng_point at; // The pointer, in pixels from the top left.
    int turns;       // Of the wheel, away from the user.
    bool shift;
    bool again;       // A key that repeats, or the second click of two.
    bool main_button; // The left, and not the middle or right.
    bool touch;       // The pointer is a finger: the first, if there are several.
} view_event;

// Reaches the display, or says what to use instead. Destroy `*out` even if this fails.
throng_status view_window_connect(view_purpose purpose, view_window **out, throng_error *err);
throng_status view_window_open(view_window *window, uint32_t width, uint32_t height,
                               throng_error *err);
void view_window_destroy(view_window *window);

// False if nothing happens within so many seconds.
bool view_window_wait(view_window *window, double seconds, view_event *event);
// No more than a picture's limits, if the window should be larger.
void view_window_size(const view_window *window, uint32_t *width, uint32_t *height);
throng_status view_window_show(view_window *window, const view_image *image, const char *title,
                               throng_error *err);

#endif
