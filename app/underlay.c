#include "underlay.h"

#include <math.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/footage.h"
#include "scene/scene.h"

struct underlay {
    throng_footage *footage;
    uint8_t *pixels;
    size_t bytes;
    double fps, skip;
    uint64_t frames; // Read so far.
    bool has_ended;
};

static bool stands_still(const throng_camera_def *camera) {
    return camera->kind == THRONG_CAMERA_CALIBRATED ||
           (camera->kind == THRONG_CAMERA_PLAIN && !camera->automatic);
}

throng_status underlay_create(const throng_scene *scene, uint32_t *width, uint32_t *height,
                              double *fps, underlay **out, throng_error *err) {
    underlay *u = *out = throng_allocate(NULL, 1, sizeof *u);
    if (!u) return throng_fail_memory(err);
    if (!stands_still(&scene->camera))
        return throng_fail_on(err, scene,
                              "drawing over footage needs the camera that shot it; expected "
                              "--camera F.yml, as throng track writes it, "
                              "or a camera with from and to");
    throng_footage_def def = {
        .path = scene->footage, .width = *width, .height = *width ? *height : 0};
    RETURN_IF_FAILED(throng_footage_open(&def, &u->footage, err));
    throng_footage_info about = throng_footage_about(u->footage);
    if (!*width && about.pixel_aspect != 1) { // The pictures' pixels are square.
        def.width = *width =
            2 * (uint32_t)fmin(fmax(round(about.width * about.pixel_aspect / 2), 1), 1e6);
        def.height = *height = about.height;
        throng_footage_close(u->footage);
        u->footage = NULL;
        RETURN_IF_FAILED(throng_footage_open(&def, &u->footage, err));
    }
    const throng_reel *first = scene->replay.playbacks;
    u->fps = about.timed || !first ? about.fps : first->recording.frame_rate;
    u->skip = first ? first->skip : 0;
    if (!*width) *width = about.width, *height = about.height;
    if (*fps == 0) *fps = u->fps;
    u->bytes = (size_t)*width * *height * 4;
    u->pixels = throng_allocate(NULL, u->bytes, 1);
    return u->pixels ? THRONG_OK : throng_fail_memory(err);
}

void underlay_destroy(underlay *u) {
    if (!u) return;
    if (u->footage) throng_footage_close(u->footage);
    throng_release(NULL, u->pixels);
    throng_release(NULL, u);
}

throng_status underlay_seek(underlay *u, double time, bool *lasts, throng_error *err) {
    double wanted = fmax(round((time + u->skip) * u->fps - 1e-3), 0);
    while (!u->has_ended && (double)u->frames <= wanted) {
        bool got;
        RETURN_IF_FAILED(throng_footage_read(u->footage, u->pixels, &got, err));
        u->frames += got;
        u->has_ended = !got;
    }
    *lasts = !u->has_ended;
    return THRONG_OK;
}

throng_status underlay_lay(underlay *u, double time, uint8_t *pixels, throng_error *err) {
    bool lasts;
    RETURN_IF_FAILED(underlay_seek(u, time, &lasts, err));
    for (size_t at = 0; at < u->bytes; at += 4) {
        unsigned clear = 255U - pixels[at + 3];
        for (size_t i = at; i < at + 3; i++) {
            unsigned sum = pixels[i] + (clear * u->pixels[i] + 127) / 255;
            pixels[i] = (uint8_t)(sum < 255 ? sum : 255);
        }
        pixels[at + 3] = 255;
    }
    return THRONG_OK;
}
