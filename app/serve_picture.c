// POST /picture and POST /pick: one viewer's view, and whom they have clicked in it.
#include <math.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/try.h"
#include "formats/json.h"
#include "scene/clock.h"
#include "scene/scene.h"
#include "serve_camera.h"
#include "serve_show.h"

#define SHORTEST_SIDE 16
#define LONGEST_SIDE 2048
#define JPEG_BLOCK ((size_t)64 << 10)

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

// ---- JPEG ----

typedef struct jpeg {
    serve_call *call;
    size_t room;
    bool failed;
} jpeg;

static void put_bytes(void *context, void *bytes, int count) {
    jpeg *out = context;
    serve_call *call = out->call;
    if (!out->failed && call->size + (size_t)count > out->room) {
        out->room = 2 * out->room + (size_t)count + JPEG_BLOCK;
        void *grown = realloc(call->bytes, out->room);
        if (grown) call->bytes = grown;
        else out->failed = true;
    }
    if (out->failed || count <= 0) return;
    memcpy((char *)call->bytes + call->size, bytes, (size_t)count);
    call->size += (size_t)count;
}

// Above 90, stb keeps colour at full resolution.
static throng_status encode(const view_image *image, view_need need, serve_call *call,
                            throng_error *err) {
    static const int qualities[NEED_COUNT] = {
        [NEED_DETAIL] = 92, [NEED_MOTION] = 86, [NEED_RESPONSE] = 78};
    jpeg out = {.call = call};
    call->type = "image/jpeg";
    int written = stbi_write_jpg_to_func(put_bytes, &out, (int)image->width, (int)image->height, 4,
                                         image->pixels, qualities[need]);
    return written && !out.failed ? THRONG_OK : throng_fail_memory(err);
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

static view_need need_of(const serve_show *show, const json_t *body) {
    if (json_is_true(json_object_get(body, "sharp"))) return NEED_DETAIL;
    if (json_object_get(body, "moves")) return NEED_RESPONSE;
    return show->paused ? NEED_DETAIL : NEED_MOTION;
}

// Those who wait behind this viewer count against its time, so a full house gets smaller pictures.
static throng_status draw(serve_show *show, serve_call *call, view_need need, serve_view *view,
                          throng_error *err) {
    view_pace *pace = &show->viewers[call->viewer].pace;
    double share = view_pace_share(pace, need), start = throng_wall_clock();
    view->width = (uint32_t)ceil(view->width * share);
    view->height = (uint32_t)ceil(view->height * share);
    if (!view_image_size(&show->picture, view->width, view->height)) return throng_fail_memory(err);
    serve_camera seen;
    RETURN_IF_FAILED(show->stage->draw(show->stage, view, show->picture.pixels, &seen, err));
    view->camera = seen;
    RETURN_IF_FAILED(encode(&show->picture, need, call, err));
    uint32_t sharers = need == NEED_MOTION ? 1 + show->waiting : 1;
    view_pace_note(pace, need, (throng_wall_clock() - start) * sharers);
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
    RETURN_IF_FAILED(draw(show, call, need, &view, err));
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
