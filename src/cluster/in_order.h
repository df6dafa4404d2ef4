// Brings every rank's items to rank 0 in order of serial, a few at a time.
#ifndef THRONG_CLUSTER_IN_ORDER_H
#define THRONG_CLUSTER_IN_ORDER_H

#include "cluster/peers.h"

typedef struct throng_stream {
    void *context;
    size_t size, serial_at; // Of an item, and the offset of its 32-bit serial.
    // Writes this rank's next item, in rising order. False if there are no more.
    bool (*next)(void *context, void *item);
    throng_status (*take)(void *context, const void *item, throng_error *err); // Only on rank 0.
} throng_stream;

// Every rank must call it. `peers` may be NULL, for one process.
throng_status throng_bring_in_order(throng_peers *peers, const throng_stream *stream,
                                    throng_error *err);

#endif
