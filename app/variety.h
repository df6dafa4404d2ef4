// --randomise: new light, camera, background, blur and noise every so many frames. Each such run of
// frames is a *shot*, and all of it follows from the scene's seed.
#ifndef THRONG_APP_VARIETY_H
#define THRONG_APP_VARIETY_H

#include <throng/scene.h>

#include "label_page.h"

// In the order of `variety_words`, which ends with NULL.
enum { VARY_LIGHT = 1, VARY_CAMERA = 2, VARY_BACKGROUND = 4, VARY_BLUR = 8, VARY_NOISE = 16 };
extern const char *const variety_words[];

typedef struct variety_settings {
    uint32_t frames; // In a shot. 0 varies nothing.
    uint32_t parts;
    const char *photographs; // A folder of backgrounds, or NULL.
} variety_settings;

typedef struct variety variety;

// `camera` is an index into the scene's. Destroy `*out` even if this fails.
throng_status variety_create(const variety_settings *settings, const throng_scene_info *scene,
                             uint32_t camera, variety **out, throng_error *err);
void variety_destroy(variety *v);

// For each frame, counted from 1 in the whole run: begin; draw through the camera until it is
// accepted; develop.
throng_status variety_begin(variety *v, uint64_t number, throng_renderer *renderer,
                            throng_error *err);
// NULL for the scene's own.
const throng_camera_def *variety_camera(variety *v, const throng_frame *frame);
bool variety_accepts(variety *v, const label_page *page);
// Changes the page's pixels, and moves none of them.
throng_status variety_develop(variety *v, label_page *page, throng_error *err);

#endif
