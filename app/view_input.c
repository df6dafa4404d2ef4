// The window's keys, in one table that also makes their list.
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

#include "render/camera_path.h"
#include "scene/clock.h"
#include "view_state.h"

#define NOTICE_SECONDS 3.5
#define SLOWEST (1.0 / 16)
#define FASTEST 64

void view_ask(view_state *s, view_task task) {
    if (s->order.task_count < VIEW_MOST_TASKS) s->order.tasks[s->order.task_count++] = task;
    s->wants_picture = true;
}

void view_notify(view_state *s, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(s->notice, sizeof s->notice, format, arguments);
    va_end(arguments);
    s->notice_until = throng_wall_clock() + NOTICE_SECONDS;
    s->wants_paint = true;
}

bool view_is_ahead(const view_state *s) {
    const throng_camera_def *wanted = &s->order.camera, *drawn = &s->still.camera;
    if (s->order.scene_camera || wanted->kind != THRONG_CAMERA_PLAIN) return false;
    return s->frame_seconds > VIEW_SLOW_FRAME &&
           (throng_distance_between(wanted->from, drawn->from) > 0 ||
            throng_distance_between(wanted->to, drawn->to) > 0);
}

view_lens view_lens_shown(const view_state *s) {
    return view_lens_of(view_is_ahead(s) ? &s->order.camera : &s->still.camera,
                        s->still.scene.place, s->still.ceiling, s->width, s->height);
}

// ---- Time ----

static void pause_or_play(view_state *s, const view_event *e) {
    (void)e;
    s->paused = !s->paused;
}

static void step(view_state *s, const view_event *e) {
    s->paused = true;
    // A key that is held must not run up steps faster than they are shown.
    if (!e->again || !s->order.task_count) view_ask(s, (view_task){.kind = TASK_STEP});
}

static void change_speed(view_state *s, const view_event *e) {
    s->speed = fmin(fmax(s->speed * (e->key == '+' ? 2 : 0.5), SLOWEST), FASTEST);
    view_notify(s, "Speed %g×", s->speed);
}

static void restart(view_state *s, const view_event *e) {
    (void)e;
    view_ask(s, (view_task){.kind = TASK_LOAD});
    view_notify(s, "Loading…");
}

// ---- The camera ----

static void nudge(view_state *s, const view_event *e) {
    double x = (e->key == VIEW_LEFT) - (e->key == VIEW_RIGHT);
    double y = (e->key == VIEW_UP) - (e->key == VIEW_DOWN);
    if (e->shift) view_orbit(s, -0.06 * x, 0.04 * y);
    else view_pan(s, (throng_point){x * s->height / 25, y * s->height / 25});
}

static void zoom(view_state *s, const view_event *e) {
    view_zoom(s, (throng_point){s->width / 2.0, s->height / 2.0},
              e->key == VIEW_IN ? 0.9 : 1 / 0.9);
}

static void cut(view_state *s, const view_event *e) {
    view_cut_to(s, e->key == 'o' ? THRONG_CAMERA_OVERHEAD : THRONG_CAMERA_PLAIN);
}

static void go_with(view_state *s, const view_event *e) {
    throng_camera_kind kind = e->key == 'f' ? THRONG_CAMERA_FOLLOW : THRONG_CAMERA_FIRST_PERSON;
    const throng_camera_def *camera = &s->order.camera;
    if (!s->order.person) view_notify(s, "Click a person first");
    else if (s->order.scene_camera || camera->kind != kind || camera->person != s->order.person)
        view_cut_to(s, kind);
    else (void)view_free_camera(s);
}

// ---- The crowd ----

static void take_tool(view_state *s, const view_event *e) {
    view_tool tool = e->key == 'b' ? TOOL_BARRIER : TOOL_GOAL;
    s->tool = s->tool == tool ? TOOL_NONE : tool;
    s->grip = GRIP_NONE;
    s->notice[0] = '\0';
}

static void lift_barrier(view_state *s, const view_event *e) {
    (void)e;
    view_ask(s, (view_task){.kind = TASK_LIFT_BARRIER});
}

// ---- The window ----

static void back_out(view_state *s, const view_event *e) {
    (void)e;
    s->grip = GRIP_NONE;
    if (s->shows_keys) s->shows_keys = false;
    else if (s->tool) s->tool = TOOL_NONE;
    else if (s->trouble.status) s->trouble.status = THRONG_OK;
    else view_let_go(s);
}

static void take_shot(view_state *s, const view_event *e) {
    s->wants_shot = e->shift ? SHOT_WINDOW : SHOT_PICTURE;
    s->wants_picture = true;
}

static void flip(view_state *s, const view_event *e) {
    bool *flag = e->key == 'h' ? &s->shows_keys : e->key == 'q' ? &s->quit : &s->shows_panel;
    *flag = !*flag;
}

const view_binding view_bindings[] = {
    {.does = "Camera"},
    {.keys = "Drag", .does = "Orbit"},
    {.keys = "Right drag", .does = "Pan"},
    {.keys = "Wheel", .does = "Zoom to the pointer"},
    {"Arrows", "Pan; with Shift, orbit", nudge, {VIEW_LEFT, VIEW_RIGHT, VIEW_UP, VIEW_DOWN}, true},
    {"PgUp PgDn", "Zoom", zoom, {VIEW_IN, VIEW_OUT}, true},
    {"O", "Overhead", cut, {'o'}, false},
    {"C", "The scene's camera", cut, {'c'}, false},
    {.does = "Time"},
    {"Space", "Pause or play", pause_or_play, {' '}, false},
    {"N", "Next step", step, {'n', '.'}, true},
    {"− +", "Slower, faster", change_speed, {'-', '+'}, false},
    {"R", "Load and start again", restart, {'r'}, false},
    {.does = "People"},
    {.keys = "Click", .does = "Inspect; twice, follow"},
    {"F", "Follow them", go_with, {'f'}, false},
    {"E", "See through their eyes", go_with, {'e'}, false},
    {"G", "Drop a goal", take_tool, {'g'}, false},
    {"B", "Drop a barrier", take_tool, {'b'}, false},
    {"X", "Lift the last barrier", lift_barrier, {'x'}, false},
    {.does = "Overlays"},
    {"1", "Trails", view_flip_overlay, {'1'}, false},
    {"2", "Routes", view_flip_overlay, {'2'}, false},
    {"3", "Density", view_flip_overlay, {'3'}, false},
    {"4", "Fields of view", view_flip_overlay, {'4'}, false},
    {"5", "Velocities", view_flip_overlay, {'5'}, false},
    {"6", "Voronoi map", view_flip_overlay, {'6'}, false},
    {"7", "Policy", view_flip_overlay, {'7'}, false},
    {"8", "Flow", view_flip_overlay, {'8'}, false},
    {.does = "Picture"},
    {"T", "Later in the day; Shift, earlier", view_change_hour, {'t'}, true},
    {"V", "Cut a storey away", view_lower_cut, {'v'}, false},
    {"L", "Colour by level of detail", view_change_ladder, {'l'}, false},
    {"K", "Force a level; Shift, go back", view_change_ladder, {'k'}, false},
    {"D", "Fast or best quality", view_change_ladder, {'d'}, false},
    {.does = "Window"},
    {"S", "Screenshot; with Shift, panels too", take_shot, {'s'}, false},
    {"Tab", "Show or hide the panel", flip, {'\t'}, false},
    {"H", "These keys", flip, {'h'}, false},
    {"Esc", "Cancel, or let the person go", back_out, {VIEW_ESCAPE}, false},
    {"Q", "Quit", flip, {'q'}, false},
    {0},
};

static void handle_key(view_state *s, const view_event *e) {
    for (const view_binding *b = view_bindings; b->does && e->key; b++)
        for (size_t i = 0; i < sizeof b->codes / sizeof *b->codes; i++)
            if (b->codes[i] == e->key && (b->repeats || !e->again)) b->act(s, e);
}

void view_handle(view_state *s, const view_event *e) {
    if (e->kind == EVENT_OTHER) return;
    // A bare motion changes nothing that is painted, unless a tool hangs from the pointer.
    s->wants_paint |= e->kind != EVENT_MOTION || s->tool;
    if (e->kind == EVENT_CLOSE) s->quit = true;
    else if (e->kind == EVENT_KEY) handle_key(s, e);
    else if (e->kind != EVENT_EXPOSE) view_handle_pointer(s, e);
}
