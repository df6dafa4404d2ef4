// Measures a run from its people, tick by tick: what the scene's key `measure` names, and its
// exits, crowds, densities and jams in any case. The order of people never changes a result.
#ifndef THRONG_MEASURE_MEASURE_H
#define THRONG_MEASURE_MEASURE_H

#include <throng/scene.h>

#include "measure/results.h"

typedef struct throng_measurer throng_measurer;

// The scene must outlive it. With `wants_maps`, the results have maps whatever the scene says.
throng_status throng_measurer_create(const throng_scene *scene, bool wants_maps,
                                     throng_measurer **out, throng_error *err);
void throng_measurer_destroy(throng_measurer *m);

// Takes what throng_run_read gives: once at time 0, and then after every step.
throng_status throng_measurer_add(throng_measurer *m, const throng_person *people, uint32_t count,
                                  throng_error *err);
// The same, for a caller with no other use for the people.
throng_status throng_measurer_add_run(throng_measurer *m, const throng_run *run, throng_error *err);

// Call it once, after the last tick. `run` only says which barriers are closed.
throng_status throng_measurer_finish(throng_measurer *m, const throng_run *run,
                                     throng_measurements **out, throng_error *err);

#endif
