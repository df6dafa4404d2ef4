#include "serve_camera.h"

#include <string.h>

#include "base/try.h"
#include "base/words.h"
#include "render/camera_path.h"
#include "render/escort.h"

#define FARTHEST 2e9
#define MOST_MOVES 32

static const char *const kinds[] = {"scene", "fixed", "follow", "eyes", "overhead", NULL};

throng_camera_def serve_camera_def(const serve_camera *camera) {
    throng_camera_def def;
    throng_camera_def_init(&def);
    if (camera->kind == SERVE_FIXED) {
        def.automatic = 0;
        def.fov = camera->fov;
        memcpy(def.from, camera->from, sizeof def.from);
        memcpy(def.to, camera->to, sizeof def.to);
    } else if (camera->kind == SERVE_OVERHEAD) {
        def.kind = THRONG_CAMERA_OVERHEAD;
    } else {
        def.kind = camera->kind == SERVE_EYES ? THRONG_CAMERA_FIRST_PERSON : THRONG_CAMERA_FOLLOW;
        def.person = camera->number;
        memcpy(def.offset, camera->offset, sizeof def.offset);
    }
    return def;
}

serve_camera serve_camera_fixed(const throng_camera_def *def) {
    serve_camera camera = {.kind = SERVE_FIXED, .fov = def->fov};
    memcpy(camera.from, def->from, sizeof camera.from);
    memcpy(camera.to, def->to, sizeof camera.to);
    return camera;
}

view_lens serve_camera_lens(const serve_view *view, const throng_scene_info *scene) {
    throng_camera_def def = serve_camera_def(&view->camera);
    double ceiling = view_style_ceiling(&(view_style){.cuts = view->cuts}, scene);
    return view_lens_of(&def, scene->place, ceiling, view->width, view->height);
}

// ---- JSON ----

static throng_status read_fixed(const json_t *given, serve_camera *out, throng_error *err) {
    RETURN_IF_FAILED(serve_read_numbers(given, "from", -FARTHEST, FARTHEST, 3, out->from, err));
    RETURN_IF_FAILED(serve_read_numbers(given, "to", -FARTHEST, FARTHEST, 3, out->to, err));
    if (throng_distance_between(out->from, out->to) < 1e-6)
        return serve_refuse("from", "a point apart from 'to'", err);
    return serve_read_numbers(given, "fov", THRONG_MIN_FOV, THRONG_MAX_FOV, 1, &out->fov, err);
}

static throng_status read_escort(const json_t *given, serve_camera *out, throng_error *err) {
    RETURN_IF_FAILED(serve_read_whole(given, "person", 1, UINT32_MAX, &out->number, err));
    if (!out->number) return serve_refuse("person", "a person's id", err);
    throng_camera_def usual;
    throng_camera_def_init(&usual);
    memcpy(out->offset, usual.offset, sizeof out->offset);
    RETURN_IF_FAILED(serve_read_numbers(given, "offset", -1e4, 1e4, 3, out->offset, err));
    return throng_camera_offset_is_good(out->offset)
               ? THRONG_OK
               : serve_refuse("offset", THRONG_GOOD_OFFSET, err);
}

throng_status serve_camera_read(const json_t *given, const throng_scene_info *scene,
                                serve_camera *out, throng_error *err) {
    static const char *const keys[][5] = {[SERVE_SCENE_CAMERA] = {"kind", "index"},
                                          [SERVE_FIXED] = {"kind", "from", "to", "fov"},
                                          [SERVE_FOLLOW] = {"kind", "person", "offset"},
                                          [SERVE_EYES] = {"kind", "person"},
                                          [SERVE_OVERHEAD] = {"kind"}};
    *out = (serve_camera){.fov = 45};
    if (!given) return THRONG_OK;
    const char *word = json_string_value(json_object_get(given, "kind"));
    int kind = word ? throng_word_index(kinds, word) : -1;
    if (kind < 0) return serve_refuse("kind", throng_words_listed(kinds).text, err);
    out->kind = (serve_camera_kind)kind;
    RETURN_IF_FAILED(serve_check_keys(given, keys[kind], err));
    if (kind == SERVE_FIXED) return read_fixed(given, out, err);
    if (kind == SERVE_FOLLOW || kind == SERVE_EYES) return read_escort(given, out, err);
    return serve_read_whole(given, "index", 0, scene->camera_count - 1, &out->number, err);
}

static json_t *triple(const double v[3]) { return json_pack("[fff]", v[0], v[1], v[2]); }

json_t *serve_camera_json(const serve_camera *c) {
    const char *kind = kinds[c->kind];
    json_int_t number = c->number;
    switch (c->kind) {
    case SERVE_SCENE_CAMERA: return json_pack("{s:s, s:I}", "kind", kind, "index", number);
    case SERVE_FIXED:
        return json_pack("{s:s, s:o, s:o, s:f}", "kind", kind, "from", triple(c->from), "to",
                         triple(c->to), "fov", c->fov);
    case SERVE_FOLLOW:
        return json_pack("{s:s, s:I, s:o}", "kind", kind, "person", number, "offset",
                         triple(c->offset));
    case SERVE_EYES: return json_pack("{s:s, s:I}", "kind", kind, "person", number);
    default: return json_pack("{s:s}", "kind", kind);
    }
}

// ---- Moves ----

// Distances on the picture are shares of its width and height.
typedef struct move {
    double orbit[2], pan[2], zoom, at[2];
} move;

static throng_status read_move(const json_t *given, move *m, throng_error *err) {
    static const char *const keys[] = {"orbit", "pan", "zoom", "at", NULL};
    *m = (move){.zoom = 1, .at = {0.5, 0.5}};
    if (!json_is_object(given)) return serve_refuse("moves", "a list of objects", err);
    RETURN_IF_FAILED(serve_check_keys(given, keys, err));
    RETURN_IF_FAILED(serve_read_numbers(given, "orbit", -100, 100, 2, m->orbit, err));
    RETURN_IF_FAILED(serve_read_numbers(given, "pan", -100, 100, 2, m->pan, err));
    RETURN_IF_FAILED(serve_read_numbers(given, "zoom", 1e-3, 1e3, 1, &m->zoom, err));
    return serve_read_numbers(given, "at", 0, 1, 2, m->at, err);
}

static void move_fixed(serve_view *view, const move *m, const throng_scene_info *scene) {
    throng_camera_def def = serve_camera_def(&view->camera);
    view_lens lens = serve_camera_lens(view, scene);
    throng_point pan = {m->pan[0] * view->width, m->pan[1] * view->height};
    throng_point at = {m->at[0] * view->width, m->at[1] * view->height};
    // Zooming comes first, as the others would leave the lens behind.
    if (m->zoom != 1) view_camera_zoom(&def, &lens, at, m->zoom);
    if (pan.x != 0 || pan.y != 0) view_camera_pan(&def, &lens, pan);
    if (m->orbit[0] != 0 || m->orbit[1] != 0)
        view_camera_orbit(&def, &lens, m->orbit[0], m->orbit[1]);
    view->camera = serve_camera_fixed(&def);
}

static void move_follower(serve_camera *camera, const move *m) {
    throng_camera_def def = serve_camera_def(camera);
    view_camera_swing(&def, m->orbit[0], m->orbit[1], m->zoom);
    memcpy(camera->offset, def.offset, sizeof def.offset);
}

throng_status serve_camera_move(serve_view *view, const json_t *moves,
                                const throng_scene_info *scene, throng_error *err) {
    if (moves && (!json_is_array(moves) || json_array_size(moves) > MOST_MOVES))
        return serve_refuse("moves", "a list of at most 32", err);
    for (size_t i = 0; i < json_array_size(moves); i++) {
        move m;
        RETURN_IF_FAILED(read_move(json_array_get(moves, i), &m, err));
        if (view->camera.kind == SERVE_FIXED) move_fixed(view, &m, scene);
        else if (view->camera.kind == SERVE_FOLLOW) move_follower(&view->camera, &m);
        else return serve_refuse("camera", "a fixed or a following one, which can be moved", err);
    }
    return THRONG_OK;
}
