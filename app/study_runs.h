// Shares the runs of a study among cores. Each has a world of its own, so no result depends on how.
#ifndef THRONG_APP_STUDY_RUNS_H
#define THRONG_APP_STUDY_RUNS_H

#include "study_journal.h"

// Adds to a message which run it is about. `seed` may be NULL.
void study_blame(const variant *v, const uint64_t *seed, throng_error *err);

// Does every trial that is not done, and notes each in the journal. An interrupt is a failure.
throng_status study_run_trials(const variants *all, findings *f, journal *notes, uint32_t threads,
                               throng_error *err);
// Does each variant's shown run again, for its maps and playback.
throng_status study_run_details(const variants *all, findings *f, const journal *notes,
                                uint32_t threads, throng_error *err);

#endif
