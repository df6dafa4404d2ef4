// What all viewers share: the stage and its clock. Only the main thread touches it.
#ifndef THRONG_APP_SERVE_SHOW_H
#define THRONG_APP_SERVE_SHOW_H

#include "serve_options.h"
#include "serve_routes.h"
#include "serve_rules.h"
#include "view_pace.h"

typedef struct serve_viewer {
    char name[SERVE_NAME_ROOM]; // Empty for a place that has never been taken.
    double heard_at;            // By the wall clock.
    serve_call *waiting;        // For its turn to be drawn.
    uint64_t ticket;            // Lower ones came first.
    view_pace pace;
} serve_viewer;

// The last that the stage made.
typedef struct serve_drawing {
    view_image image;
    serve_view view;
    serve_camera seen;
    uint32_t height;   // Before it was shrunk for speed.
    uint64_t revision; // 0 unless other viewers may have it too.
    double seconds;
} serve_drawing;

struct serve_show {
    const serve_options *options;
    serve_stage *stage;
    rules_desk *desk; // The rule editor's.
    throng_scene_info about;
    uint64_t revision; // Add one whenever a picture from the same camera would differ.

    bool paused;
    double speed;
    serve_clock clock;
    double shown;          // The time of pictures.
    double owed;           // Seconds of the scene by which that is behind.
    double rate;           // The speed that has been kept of late.
    double passed, gained; // On the wall and in the scene, since that was worked out.

    serve_viewer viewers[SERVE_MOST_VIEWERS];
    uint32_t waiting;
    uint64_t tickets;
    serve_drawing drawing;
    serve_counts counts;
    bool counts_hold; // Until the next tick or command.
};

// ---- serve_clock.c ----

void serve_clock_set_speed(serve_show *show, double speed);
// Notes that so many seconds have passed on the wall.
void serve_clock_pass(serve_show *show, double seconds);
// Runs at most one tick towards the time that is due.
throng_status serve_clock_catch_up(serve_show *show, throng_error *err);
// Pauses at the next tick.
throng_status serve_clock_step(serve_show *show, throng_error *err);
throng_status serve_clock_restart(serve_show *show, throng_error *err);

// ---- serve_edit.c ----

// Opens the desk, which gives the stage the rules of the command line's file if that exists.
throng_status serve_edit_start(serve_show *show, throng_error *err);

// ---- serve_picture.c ----

// Whether the last drawing will do for this call, which may be NULL.
bool serve_picture_is_drawn(const serve_show *show, const serve_call *call);

// ---- serve_viewers.c ----

// Notes that the call's viewer is there, and gives a new one a place if any is free. A call that
// draws is then left waiting there, or refused.
throng_status serve_viewers_hear(serve_show *show, serve_call *call, throng_error *err);
uint32_t serve_viewers_count(const serve_show *show);
// Whether it is a click, or its viewer has a hand on the camera.
bool serve_viewers_is_hurried(const serve_call *call);
// Takes the call that has waited longest, or NULL. With `hurried`, those go first.
serve_call *serve_viewers_next(serve_show *show, bool hurried);
// Takes the call that this viewer has waiting.
serve_call *serve_viewers_take(serve_show *show, serve_viewer *viewer);

#endif
