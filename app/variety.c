#include "variety.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/try.h"
#include "formats/image.h"
#include "formats/path.h"
#include "motion/frame.h"
#include "place/terrain.h"
#include "render/bounds.h"
#include "variety_paint.h"

#define RADIANS (3.14159265358979323846 / 180)
#define MOST_TRIES 6        // At a camera from which its subject shows.
#define OWN_PLACE_SHARE 0.4 // Of shots that keep the scene's place as their background.

const char *const variety_words[] = {"light", "camera", "background", "blur", "noise", NULL};

struct variety {
    variety_settings settings;
    uint64_t seed;
    uint32_t camera_index, shot;
    throng_light_def light; // The scene's.
    double ground;          // Its height, or NAN if it is not level.
    throng_path *photographs;
    uint32_t photograph_count;
    bool has_begun; // A resumed run may do so within a shot.
    // Of this shot.
    bool is_new, is_painted, has_camera;
    uint32_t tries, subject;
    throng_camera_def camera;
    uint8_t *background;
    throng_calibration painted_for;
};

static throng_status list_photographs(variety *v, throng_error *err) {
    static const char *const extensions[] = {".jpg", ".jpeg", ".png", ".webp"};
    for (size_t i = 0; i < sizeof extensions / sizeof *extensions; i++) {
        throng_path *found;
        uint32_t count;
        bool listed = throng_list_files(v->settings.photographs, extensions[i], &found, &count) &&
                      throng_reserve(NULL, v->photographs, v->photograph_count + count + 1);
        for (uint32_t k = 0; listed && k < count; k++)
            v->photographs[v->photograph_count++] = found[k];
        throng_release(NULL, found);
        if (!listed) return throng_fail_memory(err);
    }
    if (v->photograph_count) return THRONG_OK;
    return throng_fail_at(err, THRONG_BAD_ARGUMENT, v->settings.photographs, 0,
                          "--backgrounds found no pictures; expected a folder with JPEG, PNG or "
                          "WebP files");
}

throng_status variety_create(const variety_settings *settings, const throng_scene_info *scene,
                             uint32_t camera, variety **out, throng_error *err) {
    variety *v = *out = throng_allocate(NULL, 1, sizeof *v);
    if (!v) return throng_fail_memory(err);
    throng_place_bounds bounds = throng_place_bounds_of(scene->place);
    bool level = bounds.lowest == bounds.highest && !throng_place_terrain(scene->place, 0);
    *v = (variety){.settings = *settings,
                   .seed = scene->seed,
                   .camera_index = camera,
                   .light = *scene->light,
                   .ground = level ? bounds.lowest : NAN};
    if (scene->cameras[camera]->kind == THRONG_CAMERA_CALIBRATED)
        v->settings.parts &= ~(uint32_t)VARY_CAMERA;
    return settings->photographs ? list_photographs(v, err) : THRONG_OK;
}

void variety_destroy(variety *v) {
    if (!v) return;
    throng_release(NULL, v->photographs);
    throng_release(NULL, v->background);
    throng_release(NULL, v);
}

// Each part has its own, so that leaving one out changes no other.
static uint64_t shared_key(const variety *v, uint32_t part) {
    return throng_random(v->seed, THRONG_STREAM_VARIETY, v->shot, part);
}

static uint64_t own_key(const variety *v, uint32_t part) {
    return throng_mix(shared_key(v, part) + v->camera_index);
}

throng_status variety_begin(variety *v, uint64_t number, throng_renderer *renderer,
                            throng_error *err) {
    v->is_new = (number - 1) % v->settings.frames == 0 || !v->has_begun;
    v->has_begun = true;
    if (!v->is_new) return THRONG_OK;
    v->shot = (uint32_t)((number - 1) / v->settings.frames);
    v->tries = 0;
    uint64_t key = throng_mix(~shared_key(v, VARY_BACKGROUND));
    v->is_painted = v->settings.parts & VARY_BACKGROUND && (v->photographs || !isnan(v->ground)) &&
                    roll(&key, 0, 1) > OWN_PLACE_SHARE;
    if (v->settings.parts & VARY_BACKGROUND)
        throng_renderer_set_people_only(renderer, v->is_painted);
    if (!(v->settings.parts & VARY_LIGHT)) return THRONG_OK;
    key = shared_key(v, VARY_LIGHT);
    throng_light_def light = v->light;
    light.hour = roll(&key, 5.5, 18.5);
    light.hours_per_second = 0;
    // Clearer air has shaders of its own, and each change between the two would compile them all.
    light.haze = roll_scale(&key, 1.01, 5);
    return throng_renderer_set_light(renderer, &light, err);
}

// Somebody is near the middle, at between a twelfth and a half of the picture's height.
static void aim(variety *v, const throng_figure *figures, uint32_t count) {
    uint64_t key = own_key(v, VARY_CAMERA) + v->tries;
    const throng_figure *subject = &figures[(uint32_t)roll(&key, 0, count)];
    throng_camera_def *c = &v->camera;
    throng_camera_def_init(c);
    c->automatic = 0;
    c->fov = roll(&key, 25, 60);
    double span = 1.75 / roll_scale(&key, 1.0 / 12, 0.5);
    double distance = span / (2 * tan(c->fov * RADIANS / 2));
    double bearing = roll(&key, 0, 360) * RADIANS, pitch = roll(&key, 5, 50) * RADIANS;
    const double away[3] = {cos(bearing) * cos(pitch), sin(bearing) * cos(pitch), sin(pitch)};
    const double chest[3] = {subject->x, subject->y, subject->z + 1.2};
    for (int i = 0; i < 3; i++) {
        c->from[i] = chest[i] + distance * away[i];
        c->to[i] = chest[i] + (i < 2 ? span * roll(&key, -0.15, 0.15) : 0);
    }
    v->subject = subject->serial;
}

const throng_camera_def *variety_camera(variety *v, const throng_frame *frame) {
    if (v->is_new && v->settings.parts & VARY_CAMERA) {
        uint32_t count;
        const throng_figure *figures = throng_frame_figures(frame, &count);
        v->has_camera = count > 0;
        if (count) aim(v, figures, count);
    }
    return v->has_camera ? &v->camera : NULL;
}

// A camera may have landed inside a house, or behind a tree.
bool variety_accepts(variety *v, const label_page *page) {
    if (!v->is_new || !v->has_camera || ++v->tries == MOST_TRIES) return true;
    for (uint32_t i = 0; i < page->count; i++)
        if (page->people[i].serial == v->subject) return page->people[i].visible > 0.1F;
    return false;
}

static throng_status paint_background(variety *v, const label_page *page, throng_error *err) {
    if (!throng_reserve(NULL, v->background, (size_t)3 * page->width * page->height))
        return throng_fail_memory(err);
    if (!v->photographs) {
        paint_ground(shared_key(v, VARY_BACKGROUND), page, v->ground, v->background);
        return THRONG_OK;
    }
    uint64_t key = own_key(v, VARY_BACKGROUND);
    const char *path = v->photographs[(uint32_t)roll(&key, 0, v->photograph_count)].text;
    throng_texture photograph;
    RETURN_IF_FAILED(throng_image_load(path, &photograph, err));
    paint_photograph(key, page, &photograph, v->background);
    throng_release(NULL, photograph.pixels);
    return THRONG_OK;
}

static void lay_over_background(const variety *v, label_page *page) {
    for (size_t i = 0; i < (size_t)page->width * page->height; i++) {
        uint8_t *pixel = page->pixels + 4 * i;
        for (int c = 0; c < 3; c++) {
            int sum = pixel[c] + ((255 - pixel[3]) * v->background[3 * i + c] + 127) / 255;
            pixel[c] = (uint8_t)(sum < 255 ? sum : 255);
        }
        pixel[3] = 255;
    }
}

static bool same_bytes(const void *a, const void *b, size_t size) { return !memcmp(a, b, size); }

throng_status variety_develop(variety *v, label_page *page, throng_error *err) {
    uint32_t parts = v->settings.parts;
    bool has_moved = !same_bytes(&v->painted_for, &page->camera, sizeof page->camera);
    if (v->is_painted && (v->is_new || (!v->photographs && has_moved)))
        RETURN_IF_FAILED(paint_background(v, page, err));
    v->painted_for = page->camera;
    if (v->is_painted) lay_over_background(v, page);
    if (parts & VARY_LIGHT) sensor_grade(own_key(v, VARY_LIGHT), page);
    if (parts & VARY_BLUR && !sensor_blur(own_key(v, VARY_BLUR), page))
        return throng_fail_memory(err);
    if (parts & VARY_NOISE) sensor_add_noise(own_key(v, VARY_NOISE), page);
    return THRONG_OK;
}
