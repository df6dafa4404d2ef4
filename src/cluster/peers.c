#include "cluster/peers.h"

#include <string.h>

#include "base/memory.h"
#include "base/try.h"

void *throng_parcel_add(throng_parcel *parcel, const void *data, size_t size) {
    if (!throng_reserve(NULL, parcel->bytes, parcel->size + size + 1)) return NULL;
    uint8_t *end = parcel->bytes + parcel->size;
    if (data && size) memcpy(end, data, size);
    parcel->size += size;
    return end;
}

// In the tree, a rank hangs from the one with its lowest bit cleared, and has a child for each bit
// below that one.
static uint32_t span_of(const throng_peers *peers) {
    uint32_t span = 1;
    while (span < peers->count && !(peers->rank & span)) span *= 2;
    return span;
}

throng_status throng_peers_merge(throng_peers *peers, throng_parcel *mine, throng_merge_fn *merge,
                                 void *context, throng_error *err) {
    uint32_t span = span_of(peers);
    throng_parcel theirs = {0};
    throng_status status = THRONG_OK;
    for (uint32_t step = 1; !status && step < span && peers->rank + step < peers->count;
         step *= 2) {
        status = peers->receive(peers, peers->rank + step, &theirs, err);
        if (!status) status = merge(context, mine, &theirs, err);
    }
    throng_release(NULL, theirs.bytes);
    if (status || !peers->rank) return status;
    return peers->send(peers, peers->rank - span, mine->bytes, mine->size, err);
}

throng_status throng_peers_share(throng_peers *peers, throng_parcel *parcel, throng_error *err) {
    uint32_t span = span_of(peers);
    if (peers->rank) RETURN_IF_FAILED(peers->receive(peers, peers->rank - span, parcel, err));
    for (uint32_t step = span / 2; step; step /= 2)
        if (peers->rank + step < peers->count)
            RETURN_IF_FAILED(
                peers->send(peers, peers->rank + step, parcel->bytes, parcel->size, err));
    return THRONG_OK;
}

static throng_status join(void *context, throng_parcel *mine, const throng_parcel *theirs,
                          throng_error *err) {
    (void)context;
    return throng_parcel_add(mine, theirs->bytes, theirs->size) ? THRONG_OK
                                                                : throng_fail_memory(err);
}

throng_status throng_peers_pool(throng_peers *peers, throng_parcel *parcel, throng_error *err) {
    RETURN_IF_FAILED(throng_peers_merge(peers, parcel, join, NULL, err));
    return throng_peers_share(peers, parcel, err);
}

static throng_status fold(void *adds, throng_parcel *mine, const throng_parcel *theirs,
                          throng_error *err) {
    if (mine->size != theirs->size)
        return throng_fail(err, THRONG_SYSTEM_ERROR,
                           "the ranks are out of step; expected the same files on every machine");
    uint64_t *ours = (void *)mine->bytes;
    const uint64_t *others = (const void *)theirs->bytes;
    for (size_t i = 0; i < mine->size / sizeof *ours; i++)
        if (*(const bool *)adds) ours[i] += others[i];
        else if (others[i] > ours[i]) ours[i] = others[i];
    return THRONG_OK;
}

static throng_status reduce(throng_peers *peers, uint64_t *values, size_t count, bool adds,
                            throng_error *err) {
    if (peers->count == 1 || !count) return THRONG_OK;
    throng_parcel parcel = {0};
    if (!throng_parcel_add(&parcel, values, count * sizeof *values)) return throng_fail_memory(err);
    throng_status status = throng_peers_merge(peers, &parcel, fold, &adds, err);
    if (!status) status = throng_peers_share(peers, &parcel, err);
    if (!status) memcpy(values, parcel.bytes, count * sizeof *values);
    throng_release(NULL, parcel.bytes);
    return status;
}

throng_status throng_peers_sum(throng_peers *peers, uint64_t *values, size_t count,
                               throng_error *err) {
    return reduce(peers, values, count, true, err);
}

throng_status throng_peers_most(throng_peers *peers, uint64_t *values, size_t count,
                                throng_error *err) {
    return reduce(peers, values, count, false, err);
}
