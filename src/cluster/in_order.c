#include "cluster/in_order.h"

#include <string.h>

#include "base/memory.h"

enum { SERIALS_AT_ONCE = 4096 };

static uint32_t serial_of(const throng_serial_list *list, const uint8_t *item) {
    uint32_t serial;
    memcpy(&serial, item + list->serial_at, sizeof serial);
    return serial;
}

// Merges from the back, so that no item is overwritten before it has moved.
static throng_status interleave(void *context, throng_parcel *mine, const throng_parcel *theirs,
                                throng_error *err) {
    const throng_serial_list *list = context;
    size_t ours = mine->size, others = theirs->size, size = list->size;
    if (!throng_parcel_add(mine, NULL, others)) return throng_fail_memory(err);
    while (others) {
        uint8_t *to = mine->bytes + ours + others - size;
        const uint8_t *other = theirs->bytes + others - size;
        if (ours && serial_of(list, mine->bytes + ours - size) > serial_of(list, other)) {
            ours -= size;
            memcpy(to, mine->bytes + ours, size);
        } else {
            others -= size;
            memcpy(to, other, size);
        }
    }
    return THRONG_OK;
}

// Moves those with serials below `end` from the list to the parcel.
static bool take_batch(throng_serial_list *list, uint64_t end, throng_parcel *batch) {
    batch->size = 0;
    for (; list->count && serial_of(list, list->items) < end; list->count--) {
        if (!throng_parcel_add(batch, list->items, list->size)) return false;
        list->items = (const uint8_t *)list->items + list->size;
    }
    return true;
}

throng_status throng_peers_in_order(throng_peers *peers, throng_serial_list own,
                                    throng_batch_fn *take, void *context, throng_error *err) {
    if (!peers) return own.count ? take(context, own.items, own.count, err) : THRONG_OK;
    throng_parcel batch = {0};
    throng_status status = THRONG_OK;
    while (!status) {
        // Inverted, so that the lowest is the most.
        uint64_t next = own.count ? ~(uint64_t)serial_of(&own, own.items) : 0;
        status = throng_peers_most(peers, &next, 1, err);
        if (status || !next) break;
        status = take_batch(&own, ~next + SERIALS_AT_ONCE, &batch)
                     ? throng_peers_merge(peers, &batch, interleave, &own, err)
                     : throng_fail_memory(err);
        if (!status && peers->rank == 0)
            status = take(context, batch.bytes, (uint32_t)(batch.size / own.size), err);
    }
    throng_release(NULL, batch.bytes);
    return status;
}
