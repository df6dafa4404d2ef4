// Measurements of `throng run`, in one process or over many ranks.
#ifndef THRONG_APP_MEASURING_H
#define THRONG_APP_MEASURING_H

#include "cluster/peers.h"
#include "measure/measure.h"

typedef struct measuring measuring;

// With `peers`, every rank makes the same calls with its own people. Destroy `*out` even if this
// fails.
throng_status measuring_create(const throng_scene *scene, throng_peers *peers, bool wants_maps,
                               measuring **out, throng_error *err);
void measuring_destroy(measuring *m);

throng_status measuring_add(measuring *m, const throng_person *people, uint32_t count,
                            throng_error *err);
// Only rank 0 gets results.
throng_status measuring_finish(measuring *m, const throng_run *run, throng_measurements **out,
                               throng_error *err);

// As CSV if the output's name says so, and otherwise as JSON.
throng_status measurements_write(const throng_measurements *results, throng_output *output,
                                 throng_error *err);
// The main figures, in a few lines.
void measurements_print(const throng_measurements *results);

#endif
