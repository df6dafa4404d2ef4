#include "view_session.h"

#include <math.h>
#include <stdio.h>

#include "base/memory.h"
#include "base/try.h"
#include "commands.h"
#include "flow_feed.h"
#include "motion/frame.h"
#include "neighbour_feed.h"
#include "route_feed.h"
#include "scene/clock.h"
#include "scene/run.h"
#include "scene_renderer.h"
#include "script_feed.h"
#include "view_facts.h"

#define BARRIER_THICKNESS 0.3
#define STEP_BUDGET 0.2 // Seconds of ticks between pictures. A heavier scene runs slow instead.

typedef struct dropped {
    throng_area *shape;
    uint32_t storey;
    throng_obstacle_id id;
} dropped;

// All that a reload replaces.
typedef struct showing {
    throng_scene *scene;
    throng_scene_info about;
    throng_run *run;
    throng_frame *frame;
    throng_renderer *renderer;
    script_feed script;     // What that renderer has been sent.
    throng_quality quality; // The renderer's.
    throng_person *people;  // As of the latest tick.
    uint32_t count;
    dropped *barriers;
    uint32_t barrier_count;
    throng_route_id goal; // The last that was dropped.
    double ticked, shown; // The time of the latest tick, and that of the picture.
    double step_seconds;
    bool ended;
} showing;

struct view_session {
    const view_source *source;
    showing now;
    throng_scene *retired; // The window may still be reading it.
    throng_shown_obstacle *obstacles;
    route_feed routes;
};

#define TELL(still, ...) (void)snprintf((still)->news, sizeof(still)->news, __VA_ARGS__)

// ---- Loading ----

// Returns the scene, which is left to the caller.
static throng_scene *strike(showing *s) {
    throng_renderer_destroy(s->renderer);
    script_feed_release(&s->script);
    if (s->frame) throng_frame_destroy(s->frame);
    throng_run_destroy(s->run);
    for (uint32_t i = 0; i < s->barrier_count; i++) throng_area_destroy(s->barriers[i].shape);
    throng_release(NULL, s->barriers);
    throng_release(NULL, s->people);
    return s->scene;
}

static throng_status record(showing *s, throng_error *err) {
    throng_run_info state;
    throng_run_describe(s->run, &state, sizeof state);
    if (!throng_reserve(NULL, s->people, state.present + 1)) return throng_fail_memory(err);
    s->count = throng_run_read(s->run, s->people, state.present, sizeof *s->people);
    s->ticked = throng_run_world_info(s->run).time;
    return throng_frame_record(s->frame, s->ticked, s->people, s->count, sizeof *s->people, err);
}

static throng_status stage(showing *s, const view_source *source, throng_error *err) {
    RETURN_IF_FAILED(load_scene(source->path, &source->settings, &s->scene, err));
    throng_scene_describe(s->scene, &s->about, sizeof s->about);
    for (const char *const *warning = s->about.warnings; *warning; warning++)
        print_message(*warning);
    throng_world_def host;
    throng_world_def_init(&host);
    host.threads = source->threads;
    RETURN_IF_FAILED(throng_run_create(s->scene, &host, &s->run, err));
    RETURN_IF_FAILED(throng_run_make_frame(s->run, NULL, &s->frame, err));
    return record(s, err);
}

// Makes a renderer, unless there is one of the right quality.
static throng_status equip(showing *s, const view_order *order, throng_error *err) {
    throng_renderer_def def;
    throng_renderer_def_init(&def);
    def.width = order->whole_width;
    def.height = order->whole_height;
    def.quality = view_style_quality(&order->style, &s->about);
    if (s->renderer && def.quality == s->quality) return THRONG_OK;
    throng_renderer *made = NULL;
    throng_status status = scene_renderer_create(&s->about, def, &made, err);
    throng_renderer_destroy(status == THRONG_OK ? s->renderer : made);
    RETURN_IF_FAILED(status);
    s->renderer = made;
    script_feed_release(&s->script);
    s->quality = def.quality;
    return THRONG_OK;
}

throng_status view_session_create(const view_source *source, view_session **out,
                                  throng_error *err) {
    view_session *session = *out = throng_allocate(NULL, 1, sizeof *session);
    if (!session) return throng_fail_memory(err);
    session->source = source;
    return stage(&session->now, source, err);
}

void view_session_destroy(view_session *session) {
    if (!session) return;
    throng_scene_destroy(strike(&session->now));
    throng_scene_destroy(session->retired);
    throng_release(NULL, session->obstacles);
    route_feed_release(&session->routes);
    throng_release(NULL, session);
}

static void reload(view_session *session, const view_order *order, view_still *still) {
    showing next = {0};
    throng_error err;
    if (stage(&next, session->source, &err) != THRONG_OK ||
        equip(&next, order, &err) != THRONG_OK) {
        throng_scene_destroy(strike(&next));
        still->load_error = err;
        return;
    }
    throng_scene *old = strike(&session->now);
    if (session->retired) throng_scene_destroy(old); // The window never saw this one.
    else session->retired = old;
    session->now = next;
    still->loaded = true;
    TELL(still, "Loaded the scene again, from its start");
}

// ---- Time ----

static throng_status tick(showing *s, view_still *still, throng_error *err) {
    double start = throng_wall_clock();
    RETURN_IF_FAILED(throng_run_step(s->run, err));
    RETURN_IF_FAILED(record(s, err));
    s->step_seconds = throng_wall_clock() - start;
    throng_run_info state;
    throng_run_describe(s->run, &state, sizeof state);
    if (state.finished && !s->ended) {
        s->ended = still->ended = true;
        TELL(still, "The scene is over. Space goes on, and R starts again");
    }
    return THRONG_OK;
}

static throng_status step(showing *s, view_still *still, throng_error *err) {
    if (s->shown > s->ticked - 1e-7) RETURN_IF_FAILED(tick(s, still, err));
    s->shown = s->ticked;
    return THRONG_OK;
}

static throng_status play(showing *s, double seconds, view_still *still, throng_error *err) {
    double goal = s->shown + seconds, deadline = throng_wall_clock() + STEP_BUDGET;
    while (s->ticked < goal - 1e-7 && !still->ended && throng_wall_clock() < deadline) {
        throng_frame_seek(s->frame, s->ticked);
        RETURN_IF_FAILED(throng_renderer_extend_trails(s->renderer, s->frame, err));
        RETURN_IF_FAILED(tick(s, still, err));
    }
    s->shown = still->ended ? s->ticked : fmin(goal, s->ticked);
    return THRONG_OK;
}

// ---- Barriers and goals ----

static throng_status drop_barrier(showing *s, const view_task *task, view_still *still,
                                  throng_error *err) {
    view_spot a = task->from, b = task->to;
    double length = hypot(b.x - a.x, b.y - a.y), share = BARRIER_THICKNESS / 2 / length;
    throng_point side = {(a.y - b.y) * share, (b.x - a.x) * share};
    const throng_point corners[] = {{a.x - side.x, a.y - side.y},
                                    {b.x - side.x, b.y - side.y},
                                    {b.x + side.x, b.y + side.y},
                                    {a.x + side.x, a.y + side.y}};
    if (!throng_reserve(NULL, s->barriers, s->barrier_count + 1)) return throng_fail_memory(err);
    dropped *barrier = &s->barriers[s->barrier_count];
    barrier->storey = a.storey;
    RETURN_IF_FAILED(throng_area_create(&(throng_ring){corners, 4, THRONG_OUTLINE}, 1, NULL,
                                        &barrier->shape, err));
    throng_status status =
        throng_obstacle_add(throng_run_world(s->run), a.storey, barrier->shape, &barrier->id, err);
    if (status != THRONG_OK) {
        throng_area_destroy(barrier->shape);
        return status;
    }
    s->barrier_count++;
    TELL(still, "Barrier from [%.1f, %.1f] to [%.1f, %.1f]", a.x, a.y, b.x, b.y);
    return THRONG_OK;
}

static throng_status lift_barrier(showing *s, view_still *still, throng_error *err) {
    TELL(still, "%s", s->barrier_count ? "Lifted the last barrier" : "You have dropped no barrier");
    if (!s->barrier_count) return THRONG_OK;
    const dropped *last = &s->barriers[s->barrier_count - 1];
    RETURN_IF_FAILED(throng_obstacle_remove(throng_run_world(s->run), last->id, err));
    throng_area_destroy(last->shape);
    s->barrier_count--;
    return THRONG_OK;
}

// One route for all, so that a large crowd shares one search.
static throng_status drop_goal(showing *s, const view_task *task, view_still *still,
                               throng_error *err) {
    throng_world *world = throng_run_world(s->run);
    const throng_stop stop = {.storey = task->to.storey, .point = {task->to.x, task->to.y}};
    throng_route_def def;
    throng_route_def_init(&def);
    def.then = THRONG_STAY;
    def.stops = &stop;
    def.stop_count = 1;
    throng_route_id route;
    RETURN_IF_FAILED(throng_route_add(world, &def, &route, err));
    uint32_t sent = 0;
    for (const throng_person *p = s->people; p < s->people + s->count; p++) {
        if (task->person && p->serial != task->person) continue;
        throng_status status = throng_person_set_route(world, p->id, route, err);
        if (status != THRONG_OK && status != THRONG_STALE_ID) return status; // They have just left.
        sent += status == THRONG_OK;
    }
    (void)throng_route_remove(world, s->goal, NULL); // Refused if somebody is still on it.
    s->goal = route;
    TELL(still, "Goal at [%.1f, %.1f] for %u %s", stop.point.x, stop.point.y, sent,
         sent == 1 ? "person" : "people");
    return THRONG_OK;
}

// ---- The picture ----

static throng_status mark_people(const showing *s, view_still *still, throng_error *err) {
    uint32_t count = 0;
    const throng_figure *figures = throng_frame_figures(s->frame, &count);
    if (!throng_reserve(NULL, still->marks, count + 1)) return throng_fail_memory(err);
    still->mark_count = count;
    for (uint32_t i = 0; i < count; i++) still->marks[i] = view_mark_of(&figures[i]);
    return THRONG_OK;
}

static throng_status apply_style(view_session *session, const view_order *order,
                                 throng_error *err) {
    const showing *s = &session->now;
    const view_style *style = &order->style;
    throng_light_def light = view_style_light(style, &s->about);
    throng_overlay_def overlays = view_style_overlays(style, &s->about, order->person);
    RETURN_IF_FAILED(throng_renderer_set_ladder(s->renderer, &style->ladder, err));
    RETURN_IF_FAILED(throng_renderer_set_light(s->renderer, &light, err));
    RETURN_IF_FAILED(throng_renderer_set_overlays(s->renderer, &overlays, err));
    RETURN_IF_FAILED(throng_renderer_cut_above(s->renderer, view_style_cut(style, &s->about), err));
    RETURN_IF_FAILED(script_feed_send(&session->now.script, s->run, &overlays, s->renderer, err));
    RETURN_IF_FAILED(flow_feed_send(throng_run_world(s->run), &overlays, s->renderer, err));
    RETURN_IF_FAILED(neighbour_feed_send(throng_run_world(s->run), &overlays, s->renderer, err));
    return route_feed_send(&session->routes, throng_run_world(s->run), &overlays, s->renderer, err);
}

static throng_status draw(view_session *session, const view_order *order, view_still *still,
                          throng_error *err) {
    showing *s = &session->now;
    RETURN_IF_FAILED(equip(s, order, err));
    double start = throng_wall_clock();
    RETURN_IF_FAILED(apply_style(session, order, err));
    if (!view_image_size(&still->picture, order->width, order->height) ||
        !throng_reserve(NULL, still->depths, (size_t)order->width * order->height) ||
        !throng_reserve(NULL, session->obstacles, s->barrier_count + 1))
        return throng_fail_memory(err);
    for (uint32_t i = 0; i < s->barrier_count; i++)
        session->obstacles[i] =
            (throng_shown_obstacle){.shape = s->barriers[i].shape, .storey = s->barriers[i].storey};
    throng_renderer *renderer = s->renderer;
    throng_frame_seek(s->frame, s->shown);
    RETURN_IF_FAILED(throng_renderer_resize(renderer, order->width, order->height, err));
    RETURN_IF_FAILED(scene_renderer_show_barriers(s->renderer, s->run, &session->obstacles,
                                                  s->barrier_count, err));
    RETURN_IF_FAILED(throng_renderer_draw(renderer, s->frame,
                                          order->scene_camera ? s->about.camera : &order->camera,
                                          still->picture.pixels, err));
    RETURN_IF_FAILED(throng_renderer_read_depths(renderer, still->depths, err));
    throng_renderer_camera(renderer, &still->camera, sizeof still->camera);
    throng_renderer_head_counts(renderer, &still->heads, sizeof still->heads);
    still->ceiling = view_style_ceiling(&order->style, &s->about);
    still->quality = s->quality;
    still->time = s->shown;
    still->step_seconds = s->step_seconds;
    still->draw_seconds = throng_wall_clock() - start;
    return mark_people(s, still, err);
}

// ---- Orders ----

static throng_status obey(view_session *session, const view_order *order, view_still *still,
                          throng_error *err) {
    showing *s = &session->now;
    for (const view_task *task = order->tasks; task < order->tasks + order->task_count; task++)
        switch (task->kind) {
        case TASK_LOAD: reload(session, order, still); break;
        case TASK_STEP: RETURN_IF_FAILED(step(s, still, err)); break;
        case TASK_BARRIER: RETURN_IF_FAILED(drop_barrier(s, task, still, err)); break;
        case TASK_LIFT_BARRIER: RETURN_IF_FAILED(lift_barrier(s, still, err)); break;
        case TASK_GOAL: RETURN_IF_FAILED(drop_goal(s, task, still, err)); break;
        }
    return still->loaded || order->seconds == 0 ? THRONG_OK : play(s, order->seconds, still, err);
}

void view_session_work(view_session *session, const view_order *order, view_still *still) {
    throng_scene_destroy(session->retired);
    session->retired = NULL;
    still->loaded = still->ended = false;
    still->news[0] = '\0';
    still->load_error.status = still->error.status = THRONG_OK;
    throng_error err;
    if (obey(session, order, still, &err) != THRONG_OK) still->error = err;
    still->drawn = !order->only_tells && draw(session, order, still, &err) == THRONG_OK;
    if (!order->only_tells && !still->drawn) still->error = err;
    const showing *s = &session->now;
    view_portray(s->run, s->frame, s->people, s->count, order->person, &still->portrait);
    still->scene = session->now.about;
}

void view_still_release(view_still *still) {
    throng_release(NULL, still->picture.pixels);
    throng_release(NULL, still->depths);
    throng_release(NULL, still->marks);
}
