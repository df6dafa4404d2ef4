// The keys `camera`, `cameras` and `video`.
#include <math.h>
#include <string.h>

#include "base/try.h"
#include "render/camera.h"
#include "scene/read.h"

#define MAX_KEYS 10000
#define MAX_CAMERAS 64
#define LONGEST_NAME 64
#define NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"
#define MAX_DISTANCE                                                                               \
    5e6 // From the place. An orbit stays within the renderer's limit of twice this.

// In the order of the words of `kind`.
enum { FIXED, ORBIT, FOLLOW, FIRST_PERSON, OVERHEAD, PATH, AUTOMATIC, CALIBRATED };
#define BIT(kind) (1U << (kind))

static const struct {
    throng_key key;
    unsigned kinds, needed_by;
} uses[] = {
    {KEY_CALIBRATION, BIT(CALIBRATED), BIT(CALIBRATED)},
    {KEY_CAMERA_KEYS, BIT(PATH), BIT(PATH)},
    {KEY_CAMERA_PERSON, BIT(FOLLOW) | BIT(FIRST_PERSON), BIT(FOLLOW) | BIT(FIRST_PERSON)},
    {KEY_CAMERA_OFFSET, BIT(FOLLOW), 0},
    {KEY_CAMERA_PERIOD, BIT(ORBIT), 0},
    {KEY_CAMERA_AREA, BIT(OVERHEAD), 0},
    {KEY_CAMERA_FROM, BIT(FIXED) | BIT(ORBIT), BIT(FIXED)},
    {KEY_CAMERA_TO, BIT(FIXED) | BIT(ORBIT), BIT(FIXED)},
    {KEY_CALIBRATION_UNIT, BIT(CALIBRATED), 0},
};
enum { USE_COUNT = sizeof uses / sizeof *uses };

static int first_kind(unsigned kinds) {
    int kind = 0;
    while (!(kinds & BIT(kind))) kind++;
    return kind;
}

// Left out, the kind is the first that takes the most telling key.
static throng_status read_kind(const throng_node *map, int *kind, throng_error *err) {
    *kind = AUTOMATIC;
    for (int i = USE_COUNT - 1; i >= 0; i--)
        if (throng_key_value(map, uses[i].key)) *kind = first_kind(uses[i].kinds);
    RETURN_IF_FAILED(throng_key_word(map, KEY_CAMERA_KIND, kind, err));
    const char *word = throng_key_word_at(KEY_CAMERA_KIND, *kind);
    for (int i = 0; i < USE_COUNT; i++) {
        const throng_node *value = throng_key_value(map, uses[i].key);
        const char *name = throng_key_name(uses[i].key);
        if (value && !(uses[i].kinds & BIT(*kind)))
            return throng_fail_on(err, value,
                                  "a camera of kind %s has no use for '%s'; expected it left out, "
                                  "or kind: %s",
                                  word, name,
                                  throng_key_word_at(KEY_CAMERA_KIND, first_kind(uses[i].kinds)));
        if (!value && uses[i].needed_by & BIT(*kind))
            return throng_fail_on(err, map, "the camera has no '%s'; expected it with kind: %s",
                                  name, word);
    }
    return THRONG_OK;
}

static throng_status check_near(const throng_scene *scene, const throng_node *node, double x,
                                double y, double z, throng_error *err) {
    throng_box box = throng_scene_bounds(scene);
    throng_point place = {(box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2};
    if (hypot(hypot(x - place.x, y - place.y), z) <= MAX_DISTANCE) return THRONG_OK;
    return throng_fail_on(err, node,
                          "the camera is far from the place, which is at (%.10g, %.10g); expected "
                          "it within %g km",
                          place.x, place.y, MAX_DISTANCE / 1000);
}

static double ground_under(const throng_scene *scene, const double eye[3]) {
    double lowest = INFINITY;
    for (uint32_t i = 0; i < scene->storey_count; i++)
        lowest = fmin(lowest, throng_place_height(scene->place, i));
    return throng_ground_under(scene->place, lowest, eye[0], eye[1]);
}

// `key` is a `from`, and the key after it is its `to`.
static throng_status read_aim(throng_scene *scene, const throng_node *map, throng_key key,
                              double from[3], double to[3], throng_error *err) {
    const throng_node *eye = throng_key_value(map, key), *target = throng_key_value(map, key + 1);
    if (!eye || !target)
        return throng_fail_on(err, map, "the camera has no '%s'; expected both from and to",
                              eye ? "to" : "from");
    RETURN_IF_FAILED(throng_key_coordinates(eye, key, 3, from, err));
    RETURN_IF_FAILED(throng_key_coordinates(target, key + 1, 3, to, err));
    double lowest = ground_under(scene, from);
    if (from[2] <= lowest)
        return throng_fail_on(err, eye, "the camera is not above the ground; expected z > %g",
                              lowest);
    RETURN_IF_FAILED(check_near(scene, eye, from[0], from[1], from[2], err));
    if (scene->preset && throng_preset_is_indoors(scene->preset, from))
        RETURN_IF_FAILED(throng_scene_warn(scene, eye->origin, err,
                                           "the camera is inside a building, and sees only its "
                                           "walls; expected it in a street or above the roofs"));
    for (int axis = 0; axis < 3; axis++)
        if (fabs(from[axis] - to[axis]) > 1e-3) return THRONG_OK;
    return throng_fail_on(err, target,
                          "the camera looks at itself; expected from and to to differ");
}

static throng_status read_keys(throng_scene *scene, const throng_node *list,
                               throng_camera_def *camera, throng_error *err) {
    if (list->kind != THRONG_NODE_LIST || !list->count || list->count > MAX_KEYS)
        return throng_key_fail(list, KEY_CAMERA_KEYS, err);
    throng_camera_key *keys = throng_arena_take(&scene->arena, list->count, sizeof *keys);
    if (!keys) return throng_fail_memory(err);
    for (uint32_t i = 0; i < list->count; i++) {
        const throng_node *map = list->items[i];
        throng_camera_key *key = &keys[i];
        key->time = key->fov = NAN;
        RETURN_IF_FAILED(throng_key_check(map, KEY_CAMERA_KEYS, err));
        RETURN_IF_FAILED(throng_key_number(map, KEY_PATH_AT, &key->time, err));
        RETURN_IF_FAILED(throng_key_number(map, KEY_PATH_FOV, &key->fov, err));
        RETURN_IF_FAILED(read_aim(scene, map, KEY_PATH_FROM, key->from, key->to, err));
        if (isnan(key->time))
            return throng_fail_on(err, map, "the key has no 'at'; expected its time in seconds");
        if (i && key->time <= key[-1].time)
            return throng_fail_on(err, throng_key_value(map, KEY_PATH_AT),
                                  "the key is at %g s; expected it after the one before, at %g s",
                                  key->time, key[-1].time);
    }
    camera->keys = keys;
    camera->key_count = list->count;
    return THRONG_OK;
}

static throng_status read_person(throng_scene *scene, const throng_node *map,
                                 throng_camera_def *camera, throng_error *err) {
    uint64_t person = 0;
    RETURN_IF_FAILED(throng_key_whole(map, KEY_CAMERA_PERSON, &person, err));
    if (person > scene->people)
        return throng_fail_on(err, throng_key_value(map, KEY_CAMERA_PERSON),
                              "person is %u; expected the id of one of the scene's %u people",
                              (uint32_t)person, scene->people);
    camera->person = (uint32_t)person;
    const throng_node *offset = throng_key_value(map, KEY_CAMERA_OFFSET);
    if (!offset) return THRONG_OK;
    RETURN_IF_FAILED(throng_key_coordinates(offset, KEY_CAMERA_OFFSET, 3, camera->offset, err));
    if (throng_camera_offset_is_good(camera->offset)) return THRONG_OK;
    return throng_fail_on(err, offset, "offset is [%g, %g, %g]; expected " THRONG_GOOD_OFFSET,
                          camera->offset[0], camera->offset[1], camera->offset[2]);
}

static throng_status read_period(throng_camera_def *camera, const throng_node *map,
                                 throng_error *err) {
    RETURN_IF_FAILED(throng_key_number(map, KEY_CAMERA_PERIOD, &camera->period, err));
    if (fabs(camera->period) >= THRONG_SHORTEST_ORBIT) return THRONG_OK;
    return throng_key_fail(throng_key_value(map, KEY_CAMERA_PERIOD), KEY_CAMERA_PERIOD, err);
}

static throng_status read_area(throng_scene_reader *r, const throng_node *node,
                               throng_camera_def *camera) {
    const throng_area *area;
    uint32_t storey = 0;
    RETURN_IF_FAILED(throng_read_area(r, node, KEY_CAMERA_AREA, &area, &storey));
    throng_box box = camera->area = throng_area_bounds(area);
    return check_near(r->scene, node, box.x0, box.y0, 0, r->err);
}

static throng_status read_calibrated(throng_scene_reader *r, const throng_node *map,
                                     throng_camera_def *camera) {
    RETURN_IF_FAILED(throng_read_calibration(r, map, camera));
    const throng_node *node = throng_key_value(map, KEY_CALIBRATION);
    const double *eye = camera->from;
    RETURN_IF_FAILED(check_near(r->scene, node, eye[0], eye[1], eye[2], r->err));
    if (eye[2] > ground_under(r->scene, eye)) return THRONG_OK;
    return throng_fail_on(r->err, node,
                          "the calibration puts the camera at (%g, %g, %g), which is not above the "
                          "ground; expected one made with z upwards",
                          eye[0], eye[1], eye[2]);
}

// `map` has been checked, or is NULL.
static throng_status read_one(throng_scene_reader *r, const throng_node *map,
                              throng_camera_def *camera) {
    static const throng_camera_kind kinds[] = {THRONG_CAMERA_PLAIN,    THRONG_CAMERA_ORBIT,
                                               THRONG_CAMERA_FOLLOW,   THRONG_CAMERA_FIRST_PERSON,
                                               THRONG_CAMERA_OVERHEAD, THRONG_CAMERA_PATH,
                                               THRONG_CAMERA_PLAIN,    THRONG_CAMERA_CALIBRATED};
    throng_scene *scene = r->scene;
    *camera = (throng_camera_def)THRONG_CAMERA_DEFAULTS;
    int kind;
    RETURN_IF_FAILED(read_kind(map, &kind, r->err));
    camera->kind = kinds[kind];
    if (kind == CALIBRATED) return read_calibrated(r, map, camera);
    RETURN_IF_FAILED(throng_key_number(map, KEY_FOV, &camera->fov, r->err));
    RETURN_IF_FAILED(read_period(camera, map, r->err));
    if (kind == FOLLOW || kind == FIRST_PERSON) return read_person(scene, map, camera, r->err);
    if (kind == PATH)
        return read_keys(scene, throng_key_value(map, KEY_CAMERA_KEYS), camera, r->err);
    const throng_node *area = throng_key_value(map, KEY_CAMERA_AREA);
    if (area) return read_area(r, area, camera);
    if (!throng_key_value(map, KEY_CAMERA_FROM) && !throng_key_value(map, KEY_CAMERA_TO))
        return THRONG_OK;
    camera->automatic = 0;
    return read_aim(scene, map, KEY_CAMERA_FROM, camera->from, camera->to, r->err);
}

// Each names a folder of labels.
static throng_status check_name(const throng_node *name, throng_error *err) {
    if (name->count && name->count <= LONGEST_NAME &&
        strspn(name->text, NAME_LETTERS) == name->count)
        return THRONG_OK;
    return throng_fail_on(err, name,
                          "a camera is named %s; expected up to %d letters, digits, - and _",
                          throng_node_describe(name).text, LONGEST_NAME);
}

throng_status throng_read_camera(throng_scene_reader *r, const throng_node *root) {
    throng_scene *scene = r->scene;
    const throng_node *named = throng_key_value(root, KEY_CAMERAS), *map;
    uint32_t count;
    RETURN_IF_FAILED(throng_key_exclude(root, KEY_CAMERA, KEY_CAMERAS, r->err));
    RETURN_IF_FAILED(throng_key_map(root, KEY_CAMERA, &map, r->err));
    RETURN_IF_FAILED(
        throng_read_names(r, named, KEY_CAMERAS, MAX_CAMERAS, &scene->camera_names, &count));
    scene->camera_count = count ? count : 1;
    scene->cameras = throng_arena_take(&scene->arena, scene->camera_count, sizeof(void *));
    if (!scene->cameras) return throng_fail_memory(r->err);
    for (uint32_t i = 0; i < scene->camera_count; i++) {
        throng_camera_def *camera =
            i ? throng_arena_take(&scene->arena, 1, sizeof *camera) : &scene->camera;
        if (!camera) return throng_fail_memory(r->err);
        if (count) {
            map = named->entries[i].value;
            RETURN_IF_FAILED(check_name(named->entries[i].key, r->err));
            RETURN_IF_FAILED(throng_key_check(map, KEY_CAMERA, r->err));
        }
        scene->cameras[i] = camera;
        RETURN_IF_FAILED(read_one(r, map, camera));
    }
    return THRONG_OK;
}

throng_status throng_read_video(throng_scene_reader *r, const throng_node *root) {
    throng_scene *scene = r->scene;
    const throng_node *video;
    scene->video_end = INFINITY;
    RETURN_IF_FAILED(throng_key_map(root, KEY_VIDEO, &video, r->err));
    RETURN_IF_FAILED(throng_key_word(video, KEY_QUALITY, &scene->quality, r->err));
    RETURN_IF_FAILED(throng_key_number(video, KEY_VIDEO_START, &scene->video_start, r->err));
    RETURN_IF_FAILED(throng_key_number(video, KEY_VIDEO_END, &scene->video_end, r->err));
    if (scene->video_end >= scene->video_start) return THRONG_OK;
    return throng_fail_on(r->err, throng_key_value(video, KEY_VIDEO_END),
                          "the video ends at %g s; expected no sooner than its start, at %g s",
                          scene->video_end, scene->video_start);
}
