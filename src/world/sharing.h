// A world that holds one part of a crowd, whose other parts are in other processes. Every part has
// the whole place, and makes the same calls in the same order. The result never depends on who
// holds whom. src/cluster supplies the messages.
#ifndef THRONG_WORLD_SHARING_H
#define THRONG_WORLD_SHARING_H

#include <throng/world.h>

// What a pool or a spread brought. It lasts until the next.
typedef struct throng_items {
    const void *at;
    uint32_t count;
} throng_items;

typedef struct throng_sharing throng_sharing;
struct throng_sharing {
    uint32_t part, parts;
    // Each gives everybody the result.
    throng_status (*sum)(throng_sharing *s, uint32_t *words, size_t count, throng_error *err);
    throng_status (*most)(throng_sharing *s, uint32_t *words, size_t count, throng_error *err);
    throng_status (*pool)(throng_sharing *s, const void *items, uint32_t count, size_t size,
                          throng_items *all, throng_error *err);
    // Items start with a flattened spot. It brings at least those of other parts that are within
    // `reach` units of ours.
    throng_status (*spread)(throng_sharing *s, const void *items, uint32_t count, size_t size,
                            int32_t reach, throng_items *near, throng_error *err);
    // The same for the ghosts of a tick, in steps, so that the world can work while they travel.
    throng_status (*send_ghosts)(throng_sharing *s, throng_world *world, throng_error *err);
    void (*listen)(throng_sharing *s);
    throng_status (*take_ghosts)(throng_sharing *s, throng_world *world, throng_error *err);
    // Whether a newcomer at this point is ours. Just one part says so.
    bool (*owns)(const throng_sharing *s, throng_point point);
};

// For a world just made or loaded. Its slots from `room` up are kept for other parts' people.
void throng_world_share(throng_world *world, throng_sharing *sharing, uint32_t room);
// Brings up to date what a tick needs to know of the other parts. It must follow any change to
// who is in the world, or to their routes or speeds.
throng_status throng_world_agree(throng_world *world, throng_error *err);

// The people of the other parts, as last agreed. 0 if it is not shared.
uint32_t throng_world_elsewhere(const throng_world *world);

// These two are for a tick. They make the counts those of the whole crowd.
throng_status throng_share_census(throng_world *world, throng_error *err);
// As throng_order_rows, with the ghosts of those near.
throng_status throng_order_with_ghosts(throng_world *world, throng_error *err);

#endif
