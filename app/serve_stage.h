// All that the server asks of a run and its renderer. Only the main thread calls a stage. Requests
// and answers are flat, and none grows with the crowd, so one stage can pass them on to others.
#ifndef THRONG_APP_SERVE_STAGE_H
#define THRONG_APP_SERVE_STAGE_H

#include <throng/spectators.h>

#include "view_session.h"

enum { SERVE_MOST_VIEWERS = 200, SERVE_ACTIONS = THRONG_SPECTATOR_WAVE + 1 };

typedef enum serve_camera_kind {
    SERVE_SCENE_CAMERA, // The scene's camera `number`.
    SERVE_FIXED,        // `from`, `to` and `fov`.
    SERVE_FOLLOW,       // At `offset` from the person `number`.
    SERVE_EYES,         // Of the person `number`.
    SERVE_OVERHEAD,
} serve_camera_kind;

typedef struct serve_camera {
    serve_camera_kind kind;
    uint32_t number;
    double from[3], to[3], fov, offset[3];
} serve_camera;

typedef struct serve_view {
    uint32_t viewer; // Below SERVE_MOST_VIEWERS. A moving camera glides on from their last view.
    uint32_t width, height;
    uint32_t cuts; // Storeys taken off the top, besides those that the scene leaves out.
    double aspect; // Of the whole picture. Its sides may be rounded.
    double time;   // Between the last two ticks.
    serve_camera camera;
} serve_view;

typedef struct serve_pick {
    serve_view view;    // Its camera is fixed.
    throng_point pixel; // From the top left.
    double seen_at;     // The time of the picture that was clicked. People have walked on since.
} serve_pick;

typedef struct serve_hit {
    uint32_t serial; // 0 for nobody.
    double distance; // From the eye.
} serve_hit;

typedef struct serve_clock {
    double time; // Of the latest tick.
    bool finished;
} serve_clock;

typedef struct serve_counts {
    uint64_t present, left, not_entered, unreachable;
    uint64_t actions[SERVE_ACTIONS]; // Spectators, by throng_spectator_action.
} serve_counts;

typedef enum serve_barrier_state { SERVE_OPEN, SERVE_CLOSING, SERVE_CLOSED } serve_barrier_state;

typedef struct serve_barrier_change {
    uint32_t index; // In the scene. The other end of a link changes with it.
    bool closed;
} serve_barrier_change;

typedef struct serve_match_event {
    char name[64]; // As the rules have it, or empty for a Mexican wave.
    throng_team team;
    double strength;
    throng_point near; // Where in the place a wave starts.
} serve_match_event;

// A call that fails with THRONG_BAD_ARGUMENT or THRONG_BAD_INPUT has changed nothing.
typedef struct serve_stage serve_stage;
struct serve_stage {
    const throng_scene *scene; // The same from first to last.
    const throng_fuzzy *rules; // The spectators' as they are now, or NULL.
    throng_error ruin;         // Set once it cannot go on, which ends the server.

    throng_status (*step)(serve_stage *stage, serve_clock *clock, throng_error *err);
    // Back to time 0.
    throng_status (*restart)(serve_stage *stage, throng_error *err);
    throng_status (*count)(serve_stage *stage, serve_counts *counts, throng_error *err);
    // Writes a serve_barrier_state for each of the scene's barriers.
    void (*read_barriers)(serve_stage *stage, uint8_t *states);
    throng_status (*set_barrier)(serve_stage *stage, const serve_barrier_change *change,
                                 throng_error *err);
    throng_status (*tell)(serve_stage *stage, const serve_match_event *event, throng_error *err);
    // `text` is a rule file's. It stands in for the rules that the source's path picks, from the
    // next tick and after any restart, and nobody is reset. scene/live_rules.h has the details.
    throng_status (*set_rules)(serve_stage *stage, const char *text, throng_error *err);
    // `pixels` are as for throng_renderer_draw. `seen` is a fixed camera with the same view.
    throng_status (*draw)(serve_stage *stage, const serve_view *view, uint8_t *pixels,
                          serve_camera *seen, throng_error *err);
    throng_status (*pick)(serve_stage *stage, const serve_pick *pick, serve_hit *hit,
                          throng_error *err);
    // As of the last picture. The portrait is zeroed if they are not there.
    throng_status (*portray)(serve_stage *stage, uint32_t serial, view_portrait *portrait,
                             throng_error *err);
    void (*destroy)(serve_stage *stage);
};

typedef struct serve_source {
    const char *path;
    const char *rules_path; // Or NULL. A stage never opens it.
    option_texts settings;
    uint32_t threads;
    int quality; // A throng_quality, or -1 for the scene's.
} serve_source;

// Leaves the run at time 0. If this fails and `*out` is not NULL, destroy that.
typedef throng_status serve_stage_maker(const serve_source *source, void *context,
                                        serve_stage **out, throng_error *err);

// Any kind of camera but the scene's own, as the renderer takes it.
throng_camera_def serve_camera_def(const serve_camera *camera);
// The other way, for a fixed one.
serve_camera serve_camera_fixed(const throng_camera_def *def);

#endif
