// Trajectories: everybody in order of id, at every step or at even intervals.
#ifndef THRONG_APP_TRACKS_H
#define THRONG_APP_TRACKS_H

#include <throng/scene.h>

#include "cluster/peers.h"
#include "formats/csv.h"

typedef struct tracks tracks;

// `interval` is the seconds between samples. `output` and the scene must outlive the tracks.
// With `peers`, every rank makes the same calls with its own people, and only rank 0 has an output.
throng_status tracks_create(throng_output *output, throng_peers *peers,
                            const throng_scene_info *scene, double interval, tracks **out,
                            throng_error *err);
void tracks_destroy(tracks *t);

// Leaves out the samples up to and at this tick, which must be the first to be added.
void tracks_skip(tracks *t, uint64_t tick);
// Whether the people after this tick are needed. Ticks must be added in order.
bool tracks_need(const tracks *t, uint64_t tick);
// A tick may be added again, once people have changed ranks.
throng_status tracks_add(tracks *t, uint64_t tick, const throng_person *people, uint32_t count,
                         throng_error *err);
throng_status tracks_finish(tracks *t, throng_error *err);

#endif
