#include "vision/watch.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/try.h"
#include "vision/background.h"

// A background is the median of this many seconds. Somebody must stand for half as long to melt
// into it.
#define MEMORY 120.0F
#define STANDING_BAR 0.5F // Score, over the threshold.
#define SWAYING 25        // Levels of 255, by which the head of somebody who stands may change.
enum { SURVEYED_FRAMES = 12, UPDATES = 4 }; // The second is for each span of that memory.

typedef struct watch {
    const throng_watch_def *def;
    throng_footage *scout;
    throng_background background;
    throng_perspective perspective;
    throng_detector *detector;
    throng_tracker *tracker;
    throng_find *surveyed;
    throng_peak *standing, *everybody;
    size_t standing_count;
    uint8_t *pixels;
    // Of the last frame.
    throng_view_kind kind;
    throng_peak *heads;
    size_t count;
} watch;

static throng_status detect(watch *w, const uint8_t *pixels, const uint8_t *background, float least,
                            throng_error *err) {
    const throng_frame_view view = {pixels, background, w->def->smallest, w->def->largest,
                                    w->perspective};
    RETURN_IF_FAILED(throng_detector_look(w->detector, &view, &w->kind, err));
    const throng_judge *judge = &w->def->model->views[w->kind];
    RETURN_IF_FAILED(throng_detector_scan(w->detector, judge, least, &w->heads, &w->count, err));
    w->count = throng_suppress(w->heads, w->count);
    return THRONG_OK;
}

static const uint8_t *background_of(const watch *w) {
    bool wanted = w->def->background && w->def->model->views[THRONG_FOREGROUND_VIEW].trained;
    return wanted ? w->background.median : NULL;
}

static throng_status survey(watch *w, throng_error *err) {
    const throng_background *b = &w->background;
    const uint32_t frames = b->count < SURVEYED_FRAMES ? b->count : SURVEYED_FRAMES;
    size_t count = 0;
    for (uint32_t i = 0; i < frames; i++) {
        RETURN_IF_FAILED(
            detect(w, b->samples[i * b->count / frames], background_of(w), w->def->threshold, err));
        if (!throng_reserve(NULL, w->surveyed, count + w->count + 1))
            return throng_fail_memory(err);
        for (size_t j = 0; j < w->count; j++) w->surveyed[count++] = w->heads[j].find;
    }
    w->perspective = throng_perspective_fit(w->surveyed, count);
    return THRONG_OK;
}

// Those who stand still are part of the background, so it is searched as a picture of its own. A
// false head there would be in every frame, hence the higher bar.
static throng_status find_standing(watch *w, throng_error *err) {
    RETURN_IF_FAILED(detect(w, background_of(w), NULL, w->def->threshold + STANDING_BAR, err));
    if (!throng_reserve(NULL, w->standing, w->count + 1)) return throng_fail_memory(err);
    for (w->standing_count = 0; w->standing_count < w->count; w->standing_count++)
        w->standing[w->standing_count] = w->heads[w->standing_count];
    return THRONG_OK;
}

static bool is_still_there(const watch *w, throng_footage_info info, throng_find f) {
    int change = 0;
    for (int row = -2; row <= 2; row++)
        for (int column = -2; column <= 2; column++) {
            int x =
                throng_between((int)(f.x + 0.15F * f.size * (float)column), 0, (int)info.width - 1);
            int y =
                throng_between((int)(f.y + 0.2F * f.size * (float)row), 0, (int)info.height - 1);
            size_t green = 4 * ((size_t)y * info.width + x) + 1;
            change += abs(w->pixels[green] - w->background.median[green]);
        }
    for (size_t i = 0; i < w->count; i++)
        if (hypotf(w->heads[i].find.x - f.x, w->heads[i].find.y - f.y) < f.size) return false;
    return change < 25 * SWAYING;
}

static throng_status track_frame(watch *w, throng_footage_info info, throng_error *err) {
    const uint8_t *background = background_of(w);
    if (background && throng_tracker_has_panned(w->tracker)) background = NULL;
    RETURN_IF_FAILED(detect(w, w->pixels, background, w->def->threshold - THRONG_WEAK_FINDS, err));
    if (!throng_reserve(NULL, w->everybody, w->count + w->standing_count + 1))
        return throng_fail_memory(err);
    size_t count = 0;
    for (; count < w->count; count++) w->everybody[count] = w->heads[count];
    for (size_t i = 0; i < w->standing_count && w->kind == THRONG_FOREGROUND_VIEW; i++)
        if (is_still_there(w, info, w->standing[i].find)) w->everybody[count++] = w->standing[i];
    return throng_tracker_add(w->tracker, w->pixels, w->everybody, count, err);
}

// Keeps the frame about the middle of what the background was learnt from.
static throng_status look_ahead(watch *w, uint32_t frame, throng_error *err) {
    const uint32_t span =
        (uint32_t)fmaxf(MEMORY * w->def->fps / UPDATES, THRONG_BACKGROUND_SAMPLES);
    if (frame && (frame % span || frame < span * UPDATES / 2)) return THRONG_OK;
    RETURN_IF_FAILED(
        throng_background_learn(&w->background, w->scout, frame ? span : span * UPDATES, err));
    if (!w->perspective.known) RETURN_IF_FAILED(survey(w, err));
    return background_of(w) ? find_standing(w, err) : THRONG_OK;
}

static throng_status watch_frames(watch *w, throng_footage *footage, throng_watched *out,
                                  throng_error *err) {
    const throng_watch_def *def = w->def;
    for (bool more = true; more;) {
        RETURN_IF_FAILED(throng_footage_read(footage, w->pixels, &more, err));
        if (!more) break;
        RETURN_IF_FAILED(look_ahead(w, out->frames++, err));
        RETURN_IF_FAILED(track_frame(w, throng_footage_about(footage), err));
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
    if (status == THRONG_OK) status = throng_footage_open(&again, &w.scout, err);
    if (status == THRONG_OK)
        status = throng_detector_create(how.width, how.height, def->tasks, &w.detector, err);
    if (status == THRONG_OK) status = throng_tracker_create(&how, &w.tracker, err);
    if (status == THRONG_OK) status = watch_frames(&w, footage, out, err);
    throng_tracker_destroy(w.tracker);
    throng_detector_destroy(w.detector);
    throng_footage_close(w.scout);
    throng_background_release(&w.background);
    throng_release(NULL, w.surveyed);
    throng_release(NULL, w.standing);
    throng_release(NULL, w.everybody);
    throng_release(NULL, w.pixels);
    return status;
}
