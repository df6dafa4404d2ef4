#include "strip.h"

#include <math.h>
#include <string.h>

#include "base/flow.h"
#include "base/memory.h"
#include "base/try.h"
#include "formats/mp4.h"
#include "people/cast.h"
#include "pins.h"
#include "studio.h"

#define TICK 0.05
#define VIDEO_RATE 30

// Nothing that hides a limb or takes up a hand, unless a style brings it.
#define PLAIN_LOOK "build: -0.4..0.3, bag: none, scarf: none, left_hand: none, right_hand: none"
#define PLAIN_CLOTHES "top: [tee, polo, shirt, jumper], bottom: [trousers, jeans]"

// A renderer takes a while to make, so rehearsals on level ground share one.
typedef struct stage {
    const strip_request *request;
    picture_grid grid;
    throng_place *floor;
    throng_renderer *level;
} stage;

typedef struct take {
    rehearsal plan;
    throng_place *place;
    picture_grid grid;         // The stage's pixels, which it may divide into wider cells.
    throng_renderer *renderer; // Its own, if it does that or has a stair.
    throng_dress_code *code;
    throng_cast *cast;
    throng_frame *frame;
    long tick; // The last that was recorded.
    uint32_t cues_given;
} take;

static throng_status make_renderer(const picture_grid *grid, const throng_place *place,
                                   throng_renderer **out, throng_error *err) {
    throng_renderer_def def;
    throng_renderer_def_init(&def);
    def.place = place;
    def.studio = 1;
    def.detail = THRONG_DETAIL_FULL;
    def.width = grid->width;
    def.height = grid->height;
    return throng_renderer_create(&def, out, err);
}

static throng_status open_stage(stage *s, throng_error *err) {
    RETURN_IF_FAILED(grid_allocate(&s->grid, err));
    RETURN_IF_FAILED(studio_floor(8, &s->floor, err));
    return make_renderer(&s->grid, s->floor, &s->level, err);
}

static void close_stage(stage *s) {
    throng_renderer_destroy(s->level);
    if (s->floor) throng_place_destroy(s->floor);
    grid_release(&s->grid);
}

// ---- One rehearsal ----

static throng_status pin_look(throng_cast *cast, const char *look, throng_error *err) {
    throng_flow room;
    const throng_node *map;
    RETURN_IF_FAILED(throng_flow_read(look, &room, &map, err));
    for (uint32_t i = 0; i < map->count; i++) {
        throng_setting pin;
        RETURN_IF_FAILED(throng_setting_read(cast, THRONG_PIN, map->entries[i], &pin, err));
        RETURN_IF_FAILED(throng_cast_set(cast, 0, THRONG_EVERYBODY, pin, err));
    }
    return THRONG_OK;
}

static throng_status make_cast(const strip_request *request, take *t, throng_error *err) {
    RETURN_IF_FAILED(throng_dress_code_create(t->plan.dress_code, NULL, NULL, &t->code, err));
    RETURN_IF_FAILED(throng_cast_create(request->seed, NULL, &t->cast, err));
    RETURN_IF_FAILED(throng_cast_dress(t->cast, 0, THRONG_EVERYBODY, t->code, err));
    RETURN_IF_FAILED(pin_look(t->cast, PLAIN_LOOK, err));
    if (strcmp(t->plan.dress_code, "city") == 0)
        RETURN_IF_FAILED(pin_look(t->cast, PLAIN_CLOTHES, err));
    RETURN_IF_FAILED(pin_look(t->cast, t->plan.look, err));
    for (uint32_t i = 0; i < request->settings.count; i++)
        RETURN_IF_FAILED(
            pins_apply("motion", t->cast, t->plan.serial, request->settings.items[i], err));
    return THRONG_OK;
}

static take take_of(const stage *s, uint32_t index) {
    take t = {.plan = s->request->rehearsals[index], .grid = s->grid};
    t.grid.cell = NULL;
    return t;
}

static throng_status begin_take(const stage *s, take *t, throng_error *err) {
    t->tick = lround(-rehearsal_run_up(&t->plan) / TICK);
    RETURN_IF_FAILED(make_cast(s->request, t, err));
    RETURN_IF_FAILED(rehearsal_make_place(&t->plan, &t->place, err));
    t->grid.cell = throng_allocate(NULL, (size_t)t->grid.width * t->grid.height, 4);
    if (!t->grid.cell) return throng_fail_memory(err);
    if (rehearsal_has_stair(&t->plan) || t->grid.width != s->grid.width)
        RETURN_IF_FAILED(make_renderer(&t->grid, t->place, &t->renderer, err));
    RETURN_IF_FAILED(throng_frame_create(s->request->seed, NULL, &t->frame, err));
    throng_frame_set_cast(t->frame, t->cast);
    throng_frame_set_controller(t->frame, s->request->controller);
    throng_frame_set_place(t->frame, t->place);
    return throng_frame_set_styles(t->frame, t->plan.serial, REHEARSAL_MOST_PEOPLE, t->plan.style,
                                   err);
}

static void end_take(take *t) {
    if (t->frame) throng_frame_destroy(t->frame);
    throng_renderer_destroy(t->renderer);
    if (t->place) throng_place_destroy(t->place);
    throng_release(NULL, t->grid.cell);
    throng_cast_destroy(t->cast);
    throng_dress_code_destroy(t->code);
}

// The frame's clock starts with the run-up.
static throng_status record_next(take *t, throng_error *err) {
    const rehearsal *r = &t->plan;
    double time = (double)++t->tick * TICK;
    throng_person people[REHEARSAL_MOST_PEOPLE];
    uint32_t count = rehearsal_people(r, time, people);
    RETURN_IF_FAILED(throng_frame_record(t->frame, time + rehearsal_run_up(r), people, count,
                                         sizeof *people, err));
    if (t->cues_given == r->action_count || time < rehearsal_cue(r, t->cues_given) - TICK / 2)
        return THRONG_OK;
    for (uint32_t i = 0; i < count; i++)
        RETURN_IF_FAILED(
            throng_frame_act(t->frame, people[i].serial, r->actions[t->cues_given], 0, err));
    t->cues_given++;
    return THRONG_OK;
}

static throng_status draw(const stage *s, take *t, double time, throng_error *err) {
    while ((double)t->tick * TICK < time - 1e-9) RETURN_IF_FAILED(record_next(t, err));
    throng_frame_seek(t->frame, time + rehearsal_run_up(&t->plan));
    double span = fmax(t->plan.height, t->plan.width * t->grid.height / t->grid.width);
    bool on_stair =
        rehearsal_has_stair(&t->plan); // Its side would hide the feet from a low camera.
    studio_shot shot = {
        .span = span, .distance = 9, .above = on_stair ? 3 : 0.6, .bearing = CAMERA_BEARING};
    rehearsal_focus(&t->plan, time, shot.to);
    shot.to[2] += span / 2 - (on_stair ? 0.35 : 0.16);
    throng_camera_def camera = studio_camera(&shot);
    return throng_renderer_draw(t->renderer ? t->renderer : s->level, t->frame, &camera,
                                t->grid.cell, err);
}

// ---- Sheets ----

// Among single people, a group gets half as many pictures, and so is not drawn smaller.
static bool takes_two_cells(const strip_request *request, const rehearsal *r) {
    return r->width > 2 && request->count > 1 && request->frames % 4 == 0;
}

static throng_status draw_strip(const stage *s, take *t, uint32_t row, throng_error *err) {
    if (takes_two_cells(s->request, &t->plan)) {
        t->grid.width *= 2;
        t->grid.columns /= 2;
    }
    uint32_t frames = t->grid.columns;
    if (s->request->seconds > 0) t->plan.seconds = s->request->seconds;
    RETURN_IF_FAILED(begin_take(s, t, err));
    double apart = t->plan.seconds / (t->plan.repeats || frames == 1 ? frames : frames - 1);
    for (uint32_t i = 0; i < frames; i++) {
        RETURN_IF_FAILED(draw(s, t, i * apart, err));
        grid_paste(&t->grid, row * frames + i);
    }
    return THRONG_OK;
}

// Cells suit the mean shape, so one wide row does not shrink all the others.
static picture_grid lay_out(const strip_request *request) {
    double aspect = 0;
    for (const rehearsal *r = request->rehearsals; r < request->rehearsals + request->count; r++)
        aspect += r->width / r->height / (takes_two_cells(request, r) ? 2 : 1) / request->count;
    uint32_t height = request->cell;
    if (!height) height = (uint32_t)fmax(240, fmin(600, 2000 / aspect / request->frames));
    return (picture_grid){.width = (uint32_t)lround(aspect * height),
                          .height = height,
                          .columns = request->frames,
                          .rows = request->count};
}

throng_status strip_write_sheet(const strip_request *request, throng_output *output,
                                throng_error *err) {
    stage s = {.request = request, .grid = lay_out(request)};
    throng_status status = open_stage(&s, err);
    for (uint32_t row = 0; row < request->count && status == THRONG_OK; row++) {
        take t = take_of(&s, row);
        status = draw_strip(&s, &t, row, err);
        end_take(&t);
    }
    if (status == THRONG_OK) status = grid_write(&s.grid, output, err);
    close_stage(&s);
    return status;
}

// ---- Videos ----

// An action is seen to begin.
static throng_status film_take(const stage *s, take *t, throng_mp4 *mp4, throng_error *err) {
    rehearsal *r = &t->plan;
    r->action_time = 0.5;
    r->seconds = s->request->seconds > 0 ? s->request->seconds
                 : r->repeats            ? fmax(r->seconds, 4)
                                         : r->seconds + 1.2;
    RETURN_IF_FAILED(begin_take(s, t, err));
    for (int i = 0; i < r->seconds * VIDEO_RATE; i++) {
        RETURN_IF_FAILED(draw(s, t, (double)i / VIDEO_RATE, err));
        RETURN_IF_FAILED(throng_mp4_add(mp4, t->grid.cell, err));
    }
    return THRONG_OK;
}

throng_status strip_write_video(const strip_request *request, throng_output *output,
                                throng_error *err) {
    uint32_t height = request->cell ? request->cell : 480;
    stage s = {.request = request,
               .grid = {.width = height * 4 / 3, .height = height, .columns = 1, .rows = 1}};
    throng_mp4 *mp4 = NULL;
    throng_status status = throng_mp4_create(output, s.grid.width, height, VIDEO_RATE, &mp4, err);
    if (status == THRONG_OK) status = open_stage(&s, err);
    for (uint32_t i = 0; i < request->count && status == THRONG_OK; i++) {
        take t = take_of(&s, i);
        status = film_take(&s, &t, mp4, err);
        end_take(&t);
    }
    if (status == THRONG_OK) status = throng_mp4_finish(mp4, err);
    throng_mp4_destroy(mp4);
    close_stage(&s);
    return status;
}
