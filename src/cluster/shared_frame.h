// A frame whose people are dealt among the ranks. Each has its own, posed as in one process.
#ifndef THRONG_CLUSTER_SHARED_FRAME_H
#define THRONG_CLUSTER_SHARED_FRAME_H

#include <throng/frame.h>

#include "cluster/peers.h"

// Metres, on one storey, within which people take notice of each other.
#define THRONG_GHOST_REACH 2.4

// A rank's people at one moment.
typedef struct throng_roll {
    const throng_person *owned;
    uint32_t owned_count;
    // At least all the others within THRONG_GHOST_REACH of one of those, with the records that
    // their owners have. It does no harm if some are listed twice, or are owned.
    const throng_person *ghosts;
    uint32_t ghost_count;
} throng_roll;

// In place of throng_frame_record, on every rank, for frames with the same seed, cast, controller
// and styles. Whoever has changed owner is found, and their history follows them.
throng_status throng_shared_frame_record(throng_peers *peers, throng_frame *frame, double time,
                                         throng_roll roll, throng_error *err);

#endif
