// Brings every rank's items to rank 0 in order of serial, a few at a time.
#ifndef THRONG_CLUSTER_IN_ORDER_H
#define THRONG_CLUSTER_IN_ORDER_H

#include "cluster/peers.h"

typedef throng_status throng_item_fn(void *context, const void *item, throng_error *err);

typedef struct throng_serial_stream {
    void *context;
    size_t size, serial_at; // Of an item, and the offset of its 32-bit serial.
    // Writes this rank's next item, in rising order. False if there are no more.
    bool (*next)(void *context, void *item);
    throng_item_fn *take; // Only on rank 0.
} throng_serial_stream;

// Every rank must call it. `peers` may be NULL, for one process.
throng_status throng_bring_in_order(throng_peers *peers, const throng_serial_stream *stream,
                                    throng_error *err);

// The same for items that are in an array, in order.
typedef struct throng_serial_list {
    const void *items;
    uint32_t count;
    size_t size, serial_at;
} throng_serial_list;

throng_status throng_bring_list_in_order(throng_peers *peers, throng_serial_list own,
                                         throng_item_fn *take, void *context, throng_error *err);

#endif
