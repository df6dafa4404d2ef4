// What the mouse does: it moves the camera, picks people, and drops barriers and goals.
#include <math.h>

#include "scene/clock.h"
#include "view_state.h"

#define CLICK_SLACK 4     // Pixels that a click may stray before it is a drag.
#define WHEEL_FACTOR 0.82 // For each turn.
#define CLICKED_BARRIER 2.0
#define SHORTEST_BARRIER 0.3

// ---- The camera ----

static bool follows(const view_state *s) {
    return !s->order.scene_camera && s->order.camera.kind == THRONG_CAMERA_FOLLOW;
}

static view_lens free_lens(const view_state *s) {
    return view_lens_of(&s->order.camera, s->still.scene.place, s->still.ceiling, s->width,
                        s->height);
}

void view_note_move(view_state *s) {
    s->moved_at = throng_wall_clock();
    s->wants_picture = true;
    s->wants_paint |= s->frame_seconds > VIEW_SLOW_FRAME;
}

void view_cut_to(view_state *s, throng_camera_kind kind) {
    throng_camera_def_init(&s->order.camera);
    s->order.camera.kind = kind;
    s->order.camera.person = s->order.person;
    s->order.scene_camera = kind == THRONG_CAMERA_PLAIN;
    s->cuts++;
    view_note_move(s);
}

bool view_free_camera(view_state *s) {
    if (s->cuts_shown != s->cuts) return false;
    if (s->order.scene_camera || s->order.camera.kind != THRONG_CAMERA_PLAIN)
        s->order.camera = s->still.camera;
    s->order.scene_camera = false;
    return true;
}

void view_let_go(view_state *s) {
    if (follows(s) || s->order.camera.kind == THRONG_CAMERA_FIRST_PERSON) {
        s->cuts_shown = s->cuts; // Any view that they have seen will do.
        (void)view_free_camera(s);
    }
    s->order.person = 0;
}

void view_orbit(view_state *s, double turn, double tilt) {
    view_note_move(s);
    if (follows(s)) {
        view_camera_swing(&s->order.camera, turn, tilt, 1);
        return;
    }
    if (!view_free_camera(s)) return;
    view_lens lens = free_lens(s);
    view_camera_orbit(&s->order.camera, &lens, turn, tilt);
}

void view_pan(view_state *s, throng_point pixels) {
    view_note_move(s);
    if (!view_free_camera(s)) return;
    view_lens lens = free_lens(s);
    view_camera_pan(&s->order.camera, &lens, pixels);
}

void view_zoom(view_state *s, throng_point pixel, double factor) {
    view_note_move(s);
    if (follows(s)) {
        view_camera_swing(&s->order.camera, 0, 0, factor);
        return;
    }
    if (!view_free_camera(s)) return;
    view_lens lens = free_lens(s);
    view_camera_zoom(&s->order.camera, &lens, pixel, factor);
}

// ---- Clicks ----

static bool find_floor(view_state *s, throng_point pixel, view_spot *spot) {
    view_lens lens = view_lens_shown(s);
    if (view_lens_ground(&lens, pixel, spot) && spot->walkable) return true;
    view_notify(s, "Nobody can walk there; choose a spot on the floor");
    return false;
}

static void pick(view_state *s, const view_event *e) {
    // Whoever the first click picked may have walked on by the second.
    if (e->again && s->order.person) {
        view_cut_to(s, THRONG_CAMERA_FOLLOW);
        return;
    }
    view_lens lens = view_lens_shown(s);
    const view_still *still = &s->still;
    view_cover cover = {still->depths, still->picture.width, still->picture.height};
    s->order.person = view_lens_pick(&lens, still->marks, still->mark_count, cover, e->at);
    s->wants_portrait = true;
}

static void drop_goal(view_state *s, throng_point pixel) {
    view_spot spot;
    if (!find_floor(s, pixel, &spot)) return;
    view_ask(s, (view_task){.kind = TASK_GOAL, .to = spot, .person = s->order.person});
    s->goal = spot;
    s->has_goal = true;
    s->tool = TOOL_NONE;
}

// A barrier may reach past the floor at either end, so that it can close a door or a corridor.
static void drop_barrier(view_state *s, throng_point pixel) {
    view_lens lens = view_lens_shown(s);
    view_spot from = s->anchor, to = from;
    bool dragged = hypot(pixel.x - s->pressed.x, pixel.y - s->pressed.y) > CLICK_SLACK;
    if (dragged && !view_lens_level(&lens, pixel, &to)) {
        view_notify(s, "That is the sky; end the barrier on the ground");
        return;
    }
    if (hypot(to.x - from.x, to.y - from.y) < SHORTEST_BARRIER) {
        if (!find_floor(s, pixel, &from)) return;
        to = from;
        from.x -= lens.right[0] * CLICKED_BARRIER / 2;
        from.y -= lens.right[1] * CLICKED_BARRIER / 2;
        to.x += lens.right[0] * CLICKED_BARRIER / 2;
        to.y += lens.right[1] * CLICKED_BARRIER / 2;
    }
    view_ask(s, (view_task){.kind = TASK_BARRIER, .from = from, .to = to});
    s->tool = TOOL_NONE;
}

static void press(view_state *s, const view_event *e) {
    view_lens lens = view_lens_shown(s);
    s->pressed = e->at;
    s->shows_keys = false;
    if (!e->main_button || e->shift) s->grip = GRIP_PAN;
    else if (s->tool == TOOL_BARRIER && view_lens_ground(&lens, e->at, &s->anchor))
        s->grip = GRIP_BARRIER;
    else s->grip = GRIP_CLICK;
}

static void release(view_state *s, const view_event *e) {
    if (s->grip == GRIP_BARRIER) drop_barrier(s, e->at);
    else if (s->grip == GRIP_CLICK && s->tool == TOOL_GOAL) drop_goal(s, e->at);
    else if (s->grip == GRIP_CLICK && !s->tool) pick(s, e);
    s->grip = GRIP_NONE;
}

static void drag(view_state *s, throng_point to) {
    throng_point from = s->grip == GRIP_CLICK ? s->pressed : s->pointer;
    throng_point by = {to.x - from.x, to.y - from.y};
    if (s->grip == GRIP_CLICK && hypot(by.x, by.y) > CLICK_SLACK) s->grip = GRIP_ORBIT;
    if (s->grip == GRIP_ORBIT) view_orbit(s, -3 * by.x / s->height, 2 * by.y / s->height);
    else if (s->grip == GRIP_PAN) view_pan(s, by);
}

void view_handle_pointer(view_state *s, const view_event *e) {
    if (e->kind == EVENT_PRESS) press(s, e);
    else if (e->kind == EVENT_RELEASE) release(s, e);
    else if (e->kind == EVENT_WHEEL) view_zoom(s, e->at, pow(WHEEL_FACTOR, e->turns));
    else drag(s, e->at);
    s->pointer = e->at;
}
