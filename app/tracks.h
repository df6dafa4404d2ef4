// Trajectories: everybody in order of id, at every step or at even intervals.
#ifndef THRONG_APP_TRACKS_H
#define THRONG_APP_TRACKS_H

#include <throng/scene.h>

#include "cluster/peers.h"
#include "formats/ground_wkt.h"
#include "formats/output.h"

typedef struct tracks tracks;

typedef struct tracks_def {
    throng_output *output; // Its name gives the format: .txt, .sqlite, or else CSV.
    // With these, every rank makes the same calls with its own people. Only rank 0 has an output.
    throng_peers *peers;
    double interval; // Seconds between samples.
    uint32_t storey; // Only those on it are written. Or THRONG_EVERY_STOREY.
} tracks_def;

// The output and the scene must outlive the tracks. Destroy `*out` even if this fails.
throng_status tracks_create(const tracks_def *def, const throng_scene_info *scene, tracks **out,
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
