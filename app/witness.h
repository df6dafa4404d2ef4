// Watches one run for a study or a report.
#ifndef THRONG_APP_WITNESS_H
#define THRONG_APP_WITNESS_H

#include "measure/measure.h"
#include "playback.h"
#include "trial.h"

// Starts zeroed.
typedef struct witness {
    throng_measurer *measurer;
    throng_person *people;
    playback playback;            // Has no spots unless it was asked for.
    throng_measurements *results; // Once finished, like the next.
    uint64_t hash;
} witness;

// With `people_to_replay` above 0, it also keeps maps and a playback of at most so many.
throng_status witness_start(witness *w, const throng_scene *scene, uint32_t people_to_replay,
                            throng_error *err);
// Once at time 0, and then after every step.
throng_status witness_add(witness *w, const throng_run *run, throng_error *err);
throng_status witness_finish(witness *w, const throng_run *run, throng_error *err);
void witness_clear(witness *w);

#endif
