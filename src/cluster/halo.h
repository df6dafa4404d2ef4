// Tells each rank of the things of others that are near its own. A rank notes where its things are,
// all swap a few boxes that hold those, and each then offers its things to the ranks nearby.
// Spots are flattened.
#ifndef THRONG_CLUSTER_HALO_H
#define THRONG_CLUSTER_HALO_H

#include "cluster/peers.h"
#include "place/spot.h"

typedef struct throng_neighbour {
    uint32_t rank;
    uint32_t first, end; // Of its boxes.
    throng_parcel out;
} throng_neighbour;

// It starts zeroed but for `peers`, and keeps its memory from one use to the next.
typedef struct throng_halo {
    throng_peers *peers;
    throng_bounds home;   // The rank's region, with a margin.
    throng_bounds held;   // Of the things in that.
    throng_bounds hull;   // Of them all.
    throng_parcel strays; // The spots of the rest, as keys. A group that is far apart has some.
    throng_parcel boxes;
    throng_neighbour *neighbours;
    uint32_t neighbour_count;
    uint8_t *wanted; // For each cell of a grid over the hull, whether any neighbour may want it.
    uint32_t shift, columns;
    throng_parcel letter, received;
    bool is_full; // It has run out of memory.
} throng_halo;

void throng_halo_release(throng_halo *halo);

void throng_halo_begin(throng_halo *halo, throng_bounds region);
void throng_halo_note_stray(throng_halo *halo, throng_spot spot);
static inline void throng_halo_note(throng_halo *halo, throng_spot spot) {
    if (throng_bounds_hold(halo->held, spot)) return;
    if (throng_bounds_hold(halo->home, spot)) throng_bounds_add(&halo->held, spot);
    else throng_halo_note_stray(halo, spot);
}

// Every rank must call it, with the same `reach` in units.
throng_status throng_halo_meet(throng_halo *halo, int32_t reach, throng_error *err);

// For a spot that was noted. If it is false, there is no need to offer the thing.
static inline bool throng_halo_may_want(const throng_halo *halo, throng_spot spot) {
    uint32_t x = (uint32_t)spot.x - (uint32_t)halo->hull.low.x,
             y = (uint32_t)spot.y - (uint32_t)halo->hull.low.y;
    return halo->wanted[(y >> halo->shift) * halo->columns + (x >> halo->shift)];
}
void throng_halo_offer(throng_halo *halo, throng_spot spot, const void *thing, size_t size);
throng_status throng_halo_send(throng_halo *halo, throng_error *err);
// Into `halo->received`.
throng_status throng_halo_receive(throng_halo *halo, throng_error *err);

#endif
