#include "cluster/shared_renderer.h"

#include "base/memory.h"
#include "render/guild_overlays.h"
#include "render/renderer.h"

static throng_status join(void *context, throng_parcel *mine, const throng_parcel *theirs,
                          throng_error *err) {
    throng_fold_fn *fold = *(throng_fold_fn **)context;
    if (!theirs->size) return THRONG_OK;
    if (!fold || !mine->size)
        return throng_parcel_add(mine, theirs->bytes, theirs->size) ? THRONG_OK
                                                                    : throng_fail_memory(err);
    throng_parcel both = {0};
    bool done = throng_reserve(NULL, both.bytes, mine->size + theirs->size) &&
                throng_sparse_merge(throng_sparse_of(mine->bytes, mine->size),
                                    throng_sparse_of(theirs->bytes, theirs->size), fold,
                                    &both.bytes, &both.size);
    throng_release(NULL, mine->bytes);
    *mine = both;
    return done ? THRONG_OK : throng_fail_memory(err);
}

static throng_status exchange(throng_guild *guild, throng_fold_fn *fold, throng_audience audience,
                              throng_error *err) {
    throng_peers *peers = guild->transport;
    throng_parcel parcel = {guild->bytes, guild->size};
    throng_status status = throng_peers_merge(peers, &parcel, join, (void *)&fold, err);
    if (!guild->leads) parcel.size = 0;
    if (!status && audience == THRONG_TO_ALL) status = throng_peers_share(peers, &parcel, err);
    guild->bytes = parcel.bytes;
    guild->size = parcel.size;
    return status;
}

throng_status throng_renderer_share(throng_renderer *renderer, throng_peers *peers,
                                    throng_error *err) {
    if (!peers || peers->count == 1) return THRONG_OK;
    throng_guild *guild = throng_allocate(NULL, 1, sizeof *guild);
    if (!guild) return throng_fail_memory(err);
    *guild = (throng_guild){.leads = peers->rank == 0, .exchange = exchange, .transport = peers};
    throng_renderer_join(renderer, guild);
    return throng_guild_check_overlays(&renderer->overlays.def, err);
}
