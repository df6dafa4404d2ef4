// Shows rank 0 something of everybody in order of serial, a few thousand people at a time.
#ifndef THRONG_CLUSTER_IN_ORDER_H
#define THRONG_CLUSTER_IN_ORDER_H

#include "cluster/peers.h"

// Items in order of serial. Each is `size` bytes, with a uint32_t serial at `serial_at`.
typedef struct throng_serial_list {
    const void *items;
    uint32_t count;
    size_t size, serial_at;
} throng_serial_list;

typedef throng_status throng_batch_fn(void *context, const void *items, uint32_t count,
                                      throng_error *err);

// On every rank. Only rank 0 has `take` called, and never with no items. `peers` may be NULL.
throng_status throng_peers_in_order(throng_peers *peers, throng_serial_list own,
                                    throng_batch_fn *take, void *context, throng_error *err);

#endif
