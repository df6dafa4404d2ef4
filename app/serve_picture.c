// POST /picture and POST /pick: one viewer's view, and whom they have clicked in it.
#include <math.h>

#include "base/error.h"
#include "base/try.h"
#include "formats/json.h"
#include "scene/clock.h"
#include "scene/scene.h"
#include "serve_camera.h"
#include "serve_jpeg.h"
#include "serve_show.h"

#define SHORTEST_SIDE 16
#define LONGEST_SIDE 2048
#define NEARLY_ALIKE 1.1 // A ratio of aspects.
// Below these, a picture saves little time by shrinking and people can no longer be made out.
#define FEWEST_PIXELS (480.0 * 360)
#define FEWEST_PIXELS_IN_A_MOVE (320.0 * 180)

static throng_status read_view(const serve_show *show, const serve_call *call, serve_view *view,
                               throng_error *err) {
    const json_t *body = call->body;
    uint32_t storeys = show->stage->scene->storey_count;
    *view = (serve_view){.viewer = call->viewer, .width = 1280, .height = 720, .time = show->shown};
    RETURN_IF_FAILED(
        serve_read_whole(body, "width", SHORTEST_SIDE, LONGEST_SIDE, &view->width, err));
    RETURN_IF_FAILED(
        serve_read_whole(body, "height", SHORTEST_SIDE, LONGEST_SIDE, &view->height, err));
    RETURN_IF_FAILED(serve_read_whole(body, "cut", 0, storeys ? storeys - 1 : 0, &view->cuts, err));
    view->aspect = (double)view->width / view->height;
    return serve_camera_read(json_object_get(body, "camera"), &show->about, &view->camera, err);
}

static view_need need_of(const serve_show *show, const json_t *body) {
    if (json_is_true(json_object_get(body, "sharp"))) return NEED_DETAIL;
    if (json_object_get(body, "moves")) return NEED_RESPONSE;
    return show->paused ? NEED_DETAIL : NEED_MOTION;
}

static double least_height(const serve_view *view, view_need need) {
    double fewest = need == NEED_RESPONSE ? FEWEST_PIXELS_IN_A_MOVE : FEWEST_PIXELS;
    return fmin(floor(sqrt(fewest / view->aspect)), view->height);
}

// ---- One drawing for several viewers ----

static bool just_watches(const serve_show *show, const serve_call *call, serve_view *view) {
    return call && call->route->handle == serve_picture &&
           need_of(show, call->body) == NEED_MOTION &&
           read_view(show, call, view, NULL) == THRONG_OK;
}

// A camera's angle is vertical, so a narrower picture is the middle of a wider one. That is only
// roughly so if the camera fits its view to the picture.
static bool are_alike(const serve_show *show, const serve_view *a, const serve_view *b) {
    const serve_camera *camera = &a->camera;
    if (camera->kind != b->camera.kind || camera->number != b->camera.number ||
        a->cuts != b->cuts ||
        (camera->kind != SERVE_SCENE_CAMERA && camera->kind != SERVE_OVERHEAD))
        return false;
    const throng_camera_def *def = show->about.cameras[camera->number];
    bool steady =
        def->kind == THRONG_CAMERA_PATH || def->kind == THRONG_CAMERA_FOLLOW ||
        def->kind == THRONG_CAMERA_FIRST_PERSON ||
        (!def->automatic && (def->kind == THRONG_CAMERA_PLAIN || def->kind == THRONG_CAMERA_ORBIT));
    return (camera->kind == SERVE_SCENE_CAMERA && steady) ||
           fmax(a->aspect / b->aspect, b->aspect / a->aspect) <= NEARLY_ALIKE;
}

// Makes the view large enough for all who wait for the same, and returns how many those are.
// It raises `least`, the height to which the picture may shrink, likewise.
static uint32_t widen(const serve_show *show, serve_view *view, double *least) {
    const serve_view own = *view;
    uint32_t riders = 0;
    for (uint32_t i = 0; i < show->options->viewers; i++) {
        serve_view theirs;
        if (!just_watches(show, show->viewers[i].waiting, &theirs) ||
            !are_alike(show, &own, &theirs))
            continue;
        double aspect = fmax(view->aspect, theirs.aspect),
               height = fmax(view->height, theirs.height);
        if (aspect * height > LONGEST_SIDE + 0.5) continue;
        view->aspect = aspect;
        view->height = (uint32_t)height;
        view->width = (uint32_t)round(aspect * height);
        *least = fmax(*least, least_height(&theirs, NEED_MOTION));
        if (i < view->viewer) view->viewer = i; // The camera then glides alike, whoever asks first.
        riders++;
    }
    return riders;
}

bool serve_picture_is_drawn(const serve_show *show, const serve_call *call) {
    const serve_drawing *last = &show->drawing;
    serve_view view;
    return last->revision == show->revision && just_watches(show, call, &view) &&
           view.aspect <= last->view.aspect && view.height <= last->height &&
           least_height(&view, NEED_MOTION) <= last->image.height &&
           are_alike(show, &view, &last->view);
}

// ---- Pictures ----

// `seen` has the picture's own camera.
static json_t *describe_person(const serve_show *show, const serve_view *seen,
                               const view_portrait *portrait) {
    const view_mark *m = &portrait->mark;
    if (!m->serial) return json_null();
    json_t *facts = json_array();
    for (const view_fact *f = portrait->facts; f < portrait->facts + portrait->fact_count; f++)
        json_array_append_new(facts, json_pack("[so]", f->name, throng_json_text(f->value)));
    view_lens lens = serve_camera_lens(seen, &show->about);
    throng_point head;
    bool ahead = view_lens_project(&lens, m->x, m->y, m->z + m->height + 0.1, &head) > 0;
    json_t *pin = ahead && m->z < lens.ceiling
                      ? json_pack("[ff]", head.x / seen->width, head.y / seen->height)
                      : json_null();
    return json_pack("{s:I, s:[fff], s:o, s:o}", "id", (json_int_t)m->serial, "at", m->x, m->y,
                     m->z, "pin", pin, "facts", facts);
}

static throng_status draw(serve_show *show, serve_view view, view_need need, throng_error *err) {
    double share = view_pace_share(&show->viewers[view.viewer].pace, need);
    double start = throng_wall_clock(), least = least_height(&view, need);
    uint32_t others = show->waiting - (need == NEED_MOTION ? widen(show, &view, &least) : 0);
    share = fmax(share, least / view.height);
    serve_drawing *last = &show->drawing;
    last->revision = 0;
    last->height = view.height;
    view.width = (uint32_t)ceil(view.width * share);
    view.height = (uint32_t)ceil(view.height * share);
    if (!view_image_size(&last->image, view.width, view.height)) return throng_fail_memory(err);
    RETURN_IF_FAILED(show->stage->draw(show->stage, &view, last->image.pixels, &last->seen, err));
    last->view = view;
    last->revision = need == NEED_MOTION ? show->revision : 0;
    // Those who wait for other views count against the time, so a full house gets smaller pictures.
    last->seconds = (throng_wall_clock() - start) * (need == NEED_MOTION ? 1 + others : 1);
    return THRONG_OK;
}

// Leaves `view` with the picture's own size and camera.
static throng_status take_picture(serve_show *show, serve_call *call, view_need need,
                                  serve_view *view, throng_error *err) {
    const serve_drawing *last = &show->drawing;
    if (!serve_picture_is_drawn(show, call)) RETURN_IF_FAILED(draw(show, *view, need, err));
    view->width = (uint32_t)ceil(last->image.width * fmin(view->aspect / last->view.aspect, 1));
    view->height = last->image.height;
    view->camera = last->seen;
    double start = throng_wall_clock();
    RETURN_IF_FAILED(serve_jpeg(&last->image, view->width, need, call, err));
    view_pace_note(&show->viewers[call->viewer].pace, need,
                   last->seconds + throng_wall_clock() - start);
    return THRONG_OK;
}

throng_status serve_picture(serve_show *show, serve_call *call, throng_error *err) {
    static const char *const keys[] = {"width", "height", "camera", "moves",
                                       "cut",   "person", "sharp",  NULL};
    serve_view view;
    uint32_t person = 0;
    RETURN_IF_FAILED(serve_check_keys(call->body, keys, err));
    RETURN_IF_FAILED(read_view(show, call, &view, err));
    RETURN_IF_FAILED(serve_read_whole(call->body, "person", 0, UINT32_MAX, &person, err));
    RETURN_IF_FAILED(
        serve_camera_move(&view, json_object_get(call->body, "moves"), &show->about, err));
    const serve_camera moved = view.camera;
    view_need need = need_of(show, call->body);
    RETURN_IF_FAILED(take_picture(show, call, need, &view, err));
    view_portrait portrait = {0};
    if (person) RETURN_IF_FAILED(show->stage->portray(show->stage, person, &portrait, err));
    // clang-format off
    call->reply = json_pack("{s:I, s:f, s:b, s:o, s:o, s:o}",
        "revision", (json_int_t)show->revision,
        "time", view.time,
        "sharp", need == NEED_DETAIL,
        "camera", serve_camera_json(&moved),
        "view", serve_camera_json(&view.camera),
        "person", describe_person(show, &view, &portrait));
    // clang-format on
    return call->reply ? THRONG_OK : throng_fail_memory(err);
}

throng_status serve_pick_person(serve_show *show, serve_call *call, throng_error *err) {
    static const char *const keys[] = {"width", "height", "camera", "cut", "at", "time", NULL};
    serve_pick pick = {.seen_at = show->shown};
    double at[2] = {0.5, 0.5};
    RETURN_IF_FAILED(serve_check_keys(call->body, keys, err));
    RETURN_IF_FAILED(read_view(show, call, &pick.view, err));
    RETURN_IF_FAILED(serve_read_numbers(call->body, "at", 0, 1, 2, at, err));
    RETURN_IF_FAILED(serve_read_numbers(call->body, "time", 0, 1e12, 1, &pick.seen_at, err));
    if (pick.view.camera.kind != SERVE_FIXED)
        return serve_refuse("camera", "a fixed one, such as a picture's view", err);
    pick.pixel = (throng_point){at[0] * pick.view.width, at[1] * pick.view.height};
    serve_hit hit;
    RETURN_IF_FAILED(show->stage->pick(show->stage, &pick, &hit, err));
    call->reply = json_pack("{s:I}", "person", (json_int_t)hit.serial);
    return call->reply ? THRONG_OK : throng_fail_memory(err);
}
