#include "world/sharing.h"

#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "gpu/gpu.h"

#define SLICES 4 // Of the sort, between which messages are helped along.
#define TRAFFIC_WORDS (offsetof(throng_traffic, closed) / sizeof(uint32_t))

void throng_world_share(throng_world *world, throng_sharing *sharing, uint32_t room) {
    world->sharing = sharing;
    world->room = room;
}

uint32_t throng_world_elsewhere(const throng_world *world) { return world->elsewhere; }

// The word at `count` is for the people themselves.
static throng_status agree_on_counts(throng_world *world, throng_error *err) {
    uint32_t count = world->route_count;
    if (!throng_reserve(&world->def.allocator, world->walkers_elsewhere, count + 1) ||
        !throng_reserve(&world->def.allocator, world->shared_words, count + 1))
        return throng_fail_memory(err);
    if (world->gpu) throng_gpu_fetch_walkers(world->gpu);
    uint32_t *totals = world->shared_words, *elsewhere = world->walkers_elsewhere;
    for (uint32_t i = 0; i < count; i++) totals[i] = world->walkers[i] -= elsewhere[i];
    totals[count] = world->count;
    RETURN_IF_FAILED(world->sharing->sum(world->sharing, totals, count + 1, err));
    for (uint32_t i = 0; i < count; i++) {
        elsewhere[i] = totals[i] - world->walkers[i];
        world->walkers[i] = totals[i];
    }
    world->elsewhere = totals[count] - world->count;
    if (world->gpu) throng_gpu_send_walkers(world->gpu);
    return THRONG_OK;
}

static throng_status agree_on_extremes(throng_world *world, throng_error *err) {
    enum { SMALLEST, LARGEST, FASTEST, PLACED, MODELS, WORDS = MODELS + THRONG_VISION + 1 };
    uint32_t words[WORDS] = {~(uint32_t)world->smallest, (uint32_t)world->largest,
                             (uint32_t)world->fastest, world->has_placed};
    for (int model = 0; model <= THRONG_VISION; model++)
        words[MODELS + model] = world->models >> model & 1;
    RETURN_IF_FAILED(world->sharing->most(world->sharing, words, WORDS, err));
    if (words[LARGEST]) throng_order_admit(world, (int32_t)words[LARGEST], (int32_t)words[FASTEST]);
    world->smallest = (int32_t)~words[SMALLEST];
    world->has_placed = words[PLACED];
    for (int model = 0; model <= THRONG_VISION; model++)
        world->models |= words[MODELS + model] << model;
    return THRONG_OK;
}

throng_status throng_world_agree(throng_world *world, throng_error *err) {
    RETURN_IF_FAILED(agree_on_counts(world, err));
    return agree_on_extremes(world, err);
}

static void copy_words(uint32_t **packed, void *own, size_t count, bool packs) {
    memcpy(packs ? (void *)*packed : own, packs ? own : *packed, count * sizeof **packed);
    *packed += count;
}

static void copy_census(throng_world *world, bool packs) {
    uint32_t *packed = world->shared_words;
    for (uint32_t i = 0; i < world->census.queue_count; i++)
        copy_words(&packed, world->census.queues[i].counts, THRONG_QUEUE_BINS, packs);
    for (uint32_t i = 0; i < world->place->link_count; i++)
        copy_words(&packed, &world->census.traffic[i], TRAFFIC_WORDS, packs);
}

throng_status throng_share_census(throng_world *world, throng_error *err) {
    size_t count = (size_t)world->census.queue_count * THRONG_QUEUE_BINS +
                   world->place->link_count * TRAFFIC_WORDS;
    if (!world->sharing || !count) return THRONG_OK;
    if (!throng_reserve(&world->def.allocator, world->shared_words, count))
        return throng_fail_memory(err);
    if (world->gpu) throng_gpu_move_census(world->gpu, false);
    copy_census(world, true);
    RETURN_IF_FAILED(world->sharing->sum(world->sharing, world->shared_words, count, err));
    copy_census(world, false);
    if (world->gpu) throng_gpu_move_census(world->gpu, true);
    return THRONG_OK;
}

throng_status throng_order_with_ghosts(throng_world *world, throng_error *err) {
    throng_sharing *sharing = world->sharing;
    // Once the sort has begun, no other can make room for them.
    if (world->row_capacity - world->row_count < world->def.capacity - world->room)
        throng_order_rows(world);
    RETURN_IF_FAILED(sharing->send_ghosts(sharing, world, err));
    for (uint32_t slice = 0; slice < SLICES; slice++) {
        sharing->listen(sharing);
        throng_order_split(world, slice, SLICES);
    }
    RETURN_IF_FAILED(sharing->take_ghosts(sharing, world, err));
    throng_order_merge(world);
    return THRONG_OK;
}
