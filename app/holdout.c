#include "holdout.h"

#include <string.h>
#include <throng/labels.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/try.h"
#include "scene/scene.h"
#include "scene_renderer.h"

struct holdout {
    const throng_scene *scene;
    throng_renderer *renderer; // Of everybody, for the ids alone.
    throng_frame *frame;
    throng_person *simulated;
    size_t pixel_count;
    uint8_t *pixels;
    uint32_t *ids;
    float *depths;
};

throng_status holdout_create(const throng_scene *scene, uint32_t width, uint32_t height,
                             holdout **out, throng_error *err) {
    holdout *h = *out = throng_allocate(NULL, 1, sizeof *h);
    if (!h) return throng_fail_memory(err);
    h->scene = scene;
    h->pixel_count = (size_t)width * height;
    h->pixels = throng_allocate(NULL, h->pixel_count, 4);
    h->ids = throng_allocate(NULL, h->pixel_count, sizeof *h->ids);
    h->depths = throng_allocate(NULL, h->pixel_count, sizeof *h->depths);
    if (!h->pixels || !h->ids || !h->depths) return throng_fail_memory(err);
    throng_scene_info about;
    throng_scene_describe(scene, &about, sizeof about);
    throng_renderer_def def;
    throng_renderer_def_init(&def);
    def.width = width;
    def.height = height;
    def.quality = THRONG_QUALITY_FAST;
    RETURN_IF_FAILED(scene_renderer_create(&about, def, &h->renderer, err));
    throng_renderer_set_people_only(h->renderer, true);
    return THRONG_OK;
}

void holdout_destroy(holdout *h) {
    if (!h) return;
    if (h->renderer) throng_renderer_destroy(h->renderer);
    if (h->frame) throng_frame_destroy(h->frame);
    throng_release(NULL, h->simulated);
    throng_release(NULL, h->pixels);
    throng_release(NULL, h->ids);
    throng_release(NULL, h->depths);
    throng_release(NULL, h);
}

static bool is_recorded(const holdout *h, uint32_t serial) {
    const throng_crowd *crowd = serial ? throng_scene_crowd_of(h->scene, serial) : NULL;
    return crowd && crowd->playback;
}

throng_status holdout_record(holdout *h, throng_run *run, double time, const throng_person *people,
                             uint32_t count, throng_error *err) {
    if (!h->frame) RETURN_IF_FAILED(throng_run_make_frame(run, NULL, &h->frame, err));
    if (!throng_reserve(NULL, h->simulated, count + 1)) return throng_fail_memory(err);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!is_recorded(h, people[i].serial)) h->simulated[kept++] = people[i];
    return throng_frame_record(h->frame, time, h->simulated, kept, sizeof *people, err);
}

const throng_frame *holdout_frame(holdout *h, double time) {
    throng_frame_seek(h->frame, time);
    return h->frame;
}

throng_status holdout_cut(holdout *h, const throng_frame *everybody, uint8_t *pixels,
                          throng_error *err) {
    RETURN_IF_FAILED(throng_renderer_draw_labelled(h->renderer, everybody, &h->scene->camera,
                                                   h->pixels, h->ids, h->depths, err));
    for (size_t i = 0; i < h->pixel_count; i++)
        if (is_recorded(h, h->ids[i])) memset(pixels + 4 * i, 0, 4);
    return THRONG_OK;
}
