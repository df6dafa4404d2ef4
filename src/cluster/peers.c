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

typedef struct folding {
    throng_fold how;
    size_t size; // Of a number.
} folding;

static uint64_t folded(throng_fold how, uint64_t a, uint64_t b) {
    return how == THRONG_FOLD_SUM ? a + b : a > b ? a : b;
}

static throng_status fold(void *context, throng_parcel *mine, const throng_parcel *theirs,
                          throng_error *err) {
    const folding *f = context;
    if (mine->size != theirs->size)
        return throng_fail(err, THRONG_SYSTEM_ERROR,
                           "the ranks are out of step; expected the same files on every machine");
    void *ours = mine->bytes;
    const void *others = theirs->bytes;
    for (size_t i = 0; i < mine->size / f->size; i++)
        if (f->size == sizeof(uint64_t))
            ((uint64_t *)ours)[i] =
                folded(f->how, ((uint64_t *)ours)[i], ((const uint64_t *)others)[i]);
        else
            ((uint32_t *)ours)[i] =
                (uint32_t)folded(f->how, ((uint32_t *)ours)[i], ((const uint32_t *)others)[i]);
    return THRONG_OK;
}

static throng_status reduce(throng_peers *peers, void *values, size_t count, folding f,
                            throng_error *err) {
    if (peers->count == 1 || !count) return THRONG_OK;
    throng_parcel parcel = {0};
    if (!throng_parcel_add(&parcel, values, count * f.size)) return throng_fail_memory(err);
    throng_status status = throng_peers_merge(peers, &parcel, fold, &f, err);
    if (!status) status = throng_peers_share(peers, &parcel, err);
    if (!status) memcpy(values, parcel.bytes, count * f.size);
    throng_release(NULL, parcel.bytes);
    return status;
}

throng_status throng_peers_sum(throng_peers *peers, uint64_t *values, size_t count,
                               throng_error *err) {
    return reduce(peers, values, count, (folding){THRONG_FOLD_SUM, sizeof *values}, err);
}

throng_status throng_peers_most(throng_peers *peers, uint64_t *values, size_t count,
                                throng_error *err) {
    return reduce(peers, values, count, (folding){THRONG_FOLD_MOST, sizeof *values}, err);
}

throng_status throng_peers_fold_words(throng_peers *peers, uint32_t *words, size_t count,
                                      throng_fold how, throng_error *err) {
    return reduce(peers, words, count, (folding){how, sizeof *words}, err);
}

typedef struct delivery {
    uint32_t from, to;
} delivery;

static throng_status deal(throng_peers *peers, const throng_parcel *parcels, throng_parcel own[2],
                          throng_receipt_fn *take, void *context, throng_error *err) {
    throng_parcel *list = &own[0], *received = &own[1];
    for (delivery d = {peers->rank, 0}; d.to < peers->count; d.to++)
        if (d.to != d.from && parcels[d.to].size && !throng_parcel_add(list, &d, sizeof d))
            return throng_fail_memory(err);
    RETURN_IF_FAILED(throng_peers_pool(peers, list, err));
    const delivery *all = (const void *)list->bytes;
    for (size_t i = 0; i < list->size / sizeof *all; i++)
        if (all[i].from == peers->rank)
            RETURN_IF_FAILED(peers->send(peers, all[i].to, parcels[all[i].to].bytes,
                                         parcels[all[i].to].size, err));
    for (size_t i = 0; i < list->size / sizeof *all; i++) {
        if (all[i].to != peers->rank) continue;
        RETURN_IF_FAILED(peers->receive(peers, all[i].from, received, err));
        RETURN_IF_FAILED(take(context, received, err));
    }
    return THRONG_OK;
}

throng_status throng_peers_deal(throng_peers *peers, const throng_parcel *parcels,
                                throng_receipt_fn *take, void *context, throng_error *err) {
    throng_parcel own[2] = {{0}};
    throng_status status = deal(peers, parcels, own, take, context, err);
    throng_release(NULL, own[0].bytes);
    throng_release(NULL, own[1].bytes);
    return status;
}
