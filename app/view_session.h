// The scene that a window shows, with its run and its renderer. It takes an order and gives back a
// still, and shares nothing else, so it can work on another thread while the window stays alive.
#ifndef THRONG_APP_VIEW_SESSION_H
#define THRONG_APP_VIEW_SESSION_H

#include <throng/scene.h>

#include "options.h"
#include "view_lens.h"
#include "view_paint.h"
#include "view_style.h"

enum { VIEW_MOST_TASKS = 64, VIEW_MOST_FACTS = 12 };

typedef enum view_task_kind {
    TASK_LOAD,
    TASK_STEP,
    TASK_BARRIER, // From `from` to `to`.
    TASK_LIFT_BARRIER,
    TASK_GOAL // At `to`, for `person`, or for everybody if that is 0.
} view_task_kind;

typedef struct view_task {
    view_task_kind kind;
    view_spot from, to;
    uint32_t person;
} view_task;

typedef struct view_order {
    view_task tasks[VIEW_MOST_TASKS];
    uint32_t task_count;
    double seconds; // Of the scene's time, to go on by.
    view_style style;
    bool scene_camera;
    throng_camera_def camera; // Unless the scene's is wanted.
    uint32_t width, height;
    uint32_t whole_width, whole_height; // The window's, which a new renderer's shadows should suit.
    uint32_t person;                    // To tell of, or 0.
    bool only_tells; // The last picture still holds, so only the portrait is wanted.
} view_order;

typedef struct view_fact {
    char name[16], value[72];
} view_fact;

typedef struct view_portrait {
    view_mark mark; // Its serial is 0 if the order's person is not here.
    view_fact facts[VIEW_MOST_FACTS];
    uint32_t fact_count;
} view_portrait;

// It starts zeroed, and keeps its memory from one order to the next.
typedef struct view_still {
    throng_scene_info scene; // Its pointers last until the order after the next.
    view_image picture;
    float *depths;            // Of the scenery, for each of its pixels.
    throng_camera_def camera; // A fixed one with the picture's view.
    double ceiling;           // As for a lens.
    throng_quality quality;
    view_mark *marks; // In order of serial.
    uint32_t mark_count;
    throng_head_counts heads;
    double time;
    double draw_seconds, step_seconds; // Wall time for the picture, and for the latest tick.
    view_portrait portrait;
    // What came of the order.
    bool loaded, ended, drawn;
    char news[200];
    throng_error load_error, error;
} view_still;

typedef struct view_source {
    const char *path;
    option_texts settings;
    uint32_t threads;
} view_source;

typedef struct view_session view_session;

// The renderer is made with the first picture. `source` must outlive it. Destroy `*out` even if
// this fails.
throng_status view_session_create(const view_source *source, view_session **out, throng_error *err);
void view_session_destroy(view_session *session);
// A scene that fails to load leaves the one before as it was.
void view_session_work(view_session *session, const view_order *order, view_still *still);
void view_still_release(view_still *still);

#endif
