#include "witness.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/try.h"

throng_status witness_start(witness *w, const throng_scene *scene, uint32_t people_to_replay,
                            throng_error *err) {
    if (people_to_replay)
        RETURN_IF_FAILED(playback_start(&w->playback, scene, people_to_replay, err));
    return throng_measurer_create(scene, people_to_replay > 0, &w->measurer, err);
}

throng_status witness_add(witness *w, const throng_run *run, throng_error *err) {
    throng_run_info state;
    throng_run_describe(run, &state, sizeof state);
    if (!throng_reserve(NULL, w->people, state.present + 1)) return throng_fail_memory(err);
    uint32_t count = throng_run_read(run, w->people, state.present, sizeof *w->people);
    if (w->playback.spots) playback_add(&w->playback, w->people, count);
    return throng_measurer_add(w->measurer, w->people, count, err);
}

static void stop_watching(witness *w) {
    if (w->measurer) throng_measurer_destroy(w->measurer);
    throng_release(NULL, w->people);
    w->measurer = NULL;
    w->people = NULL;
}

throng_status witness_finish(witness *w, const throng_run *run, throng_error *err) {
    w->hash = throng_run_hash(run);
    throng_status status = throng_measurer_finish(w->measurer, run, &w->results, err);
    stop_watching(w);
    return status;
}

void witness_clear(witness *w) {
    stop_watching(w);
    if (w->results) throng_measurements_destroy(w->results);
    playback_clear(&w->playback);
    *w = (witness){0};
}
