// The snapshot of a run: a sealed block of its facts, its scene's fingerprint, its world's
// snapshot, those of any troupe and spectators, each crowd's line and each barrier's obstacle.
#ifndef THRONG_SCENE_SNAPSHOT_H
#define THRONG_SCENE_SNAPSHOT_H

#include <throng/base.h>

#define THRONG_RUN_SNAPSHOT_VERSION 1

// What can be said of a snapshot without its scene.
typedef struct throng_snapshot_facts {
    uint32_t version;
    uint64_t seed, ticks, hash, added, left;
    double time_step;
    uint32_t remaining, not_entered, closed_barriers;
    uint32_t capacity;
} throng_snapshot_facts;

// Whether the data begins as a snapshot does, as far as it goes.
bool throng_snapshot_recognise(const void *data, size_t size);
// Refuses one that is cut off or damaged.
throng_status throng_snapshot_describe(const void *data, size_t size, throng_snapshot_facts *out,
                                       throng_error *err);

#endif
