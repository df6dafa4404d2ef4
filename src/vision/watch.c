#include "vision/watch.h"

#include <math.h>

#include "base/memory.h"
#include "base/try.h"
#include "vision/background.h"

// A background is the median of this many seconds. Somebody must stand for half as long to melt
// into it.
#define MEMORY 120.0F
enum { SURVEYED_FRAMES = 12, UPDATES = 4 }; // The second is for each span of that memory.

typedef struct watch {
    const throng_watch_def *def;
    throng_footage *scout;
    throng_background background;
    throng_perspective perspective;
    throng_detector *detector;
    throng_tracker *tracker;
    throng_find *surveyed;
    uint8_t *pixels;
    // Of the last frame.
    throng_view_kind kind;
    throng_peak *heads;
    size_t count;
} watch;

static throng_status detect(watch *w, const uint8_t *pixels, float least, throng_error *err) {
    const throng_frame_view view = {pixels, w->background.median, w->def->smallest,
                                    w->def->largest};
    RETURN_IF_FAILED(throng_detector_look(w->detector, &view, &w->kind, err));
    RETURN_IF_FAILED(
        throng_detector_scan(w->detector, &w->def->model->views[w->kind],
                             w->kind == THRONG_FOREGROUND_VIEW ? &w->perspective : NULL, least,
                             &w->heads, &w->count, err));
    w->count = throng_suppress(w->heads, w->count);
    return THRONG_OK;
}

static throng_status survey(watch *w, throng_error *err) {
    const throng_background *b = &w->background;
    const uint32_t frames = b->count < SURVEYED_FRAMES ? b->count : SURVEYED_FRAMES;
    size_t count = 0;
    for (uint32_t i = 0; i < frames; i++) {
        RETURN_IF_FAILED(detect(w, b->samples[i * b->count / frames], w->def->threshold, err));
        if (w->kind != THRONG_FOREGROUND_VIEW) return THRONG_OK;
        if (!throng_reserve(NULL, w->surveyed, count + w->count + 1))
            return throng_fail_memory(err);
        for (size_t j = 0; j < w->count; j++) w->surveyed[count++] = w->heads[j].find;
    }
    w->perspective = throng_perspective_fit(w->surveyed, count);
    return THRONG_OK;
}

// Keeps the frame about the middle of what the background was learnt from.
static throng_status look_ahead(watch *w, uint32_t frame, throng_error *err) {
    const uint32_t span =
        (uint32_t)fmaxf(MEMORY * w->def->fps / UPDATES, THRONG_BACKGROUND_SAMPLES);
    if (!w->scout || (frame && (frame % span || frame < span * UPDATES / 2))) return THRONG_OK;
    RETURN_IF_FAILED(
        throng_background_learn(&w->background, w->scout, frame ? span : span * UPDATES, err));
    return w->background.median && !w->perspective.known ? survey(w, err) : THRONG_OK;
}

static throng_status watch_frames(watch *w, throng_footage *footage, throng_watched *out,
                                  throng_error *err) {
    const throng_watch_def *def = w->def;
    for (bool more = true; more;) {
        RETURN_IF_FAILED(throng_footage_read(footage, w->pixels, &more, err));
        if (!more) break;
        RETURN_IF_FAILED(look_ahead(w, out->frames++, err));
        RETURN_IF_FAILED(detect(w, w->pixels, def->threshold - THRONG_WEAK_FINDS, err));
        RETURN_IF_FAILED(throng_tracker_add(w->tracker, w->pixels, w->heads, w->count, err));
        out->whole_frames += w->kind == THRONG_WHOLE_VIEW;
        if (def->report) more = def->report(def->context, out->frames, w->count);
    }
    return throng_tracker_finish(w->tracker, &out->points, &out->count, err);
}

throng_status throng_watch(const throng_watch_def *def, throng_footage *footage,
                           throng_watched *out, throng_error *err) {
    const throng_footage_info info = throng_footage_about(footage);
    const throng_tracker_def how = {(int)info.width, (int)info.height, def->fps, def->threshold,
                                    def->patience};
    watch w = {.def = def, .pixels = throng_allocate(NULL, (size_t)info.width * info.height, 4)};
    throng_status status = w.pixels ? THRONG_OK : throng_fail_memory(err);
    throng_footage_def again = def->footage;
    again.width = info.width;
    again.height = info.height;
    if (status == THRONG_OK && def->background && def->model->views[THRONG_FOREGROUND_VIEW].trained)
        status = throng_footage_open(&again, &w.scout, err);
    if (status == THRONG_OK)
        status = throng_detector_create(how.width, how.height, def->tasks, &w.detector, err);
    if (status == THRONG_OK) status = throng_tracker_create(&how, &w.tracker, err);
    if (status == THRONG_OK) status = watch_frames(&w, footage, out, err);
    throng_tracker_destroy(w.tracker);
    throng_detector_destroy(w.detector);
    throng_footage_close(w.scout);
    throng_background_release(&w.background);
    throng_release(NULL, w.surveyed);
    throng_release(NULL, w.pixels);
    return status;
}
