// The bodies placed so far, for asking whether another has room. Memory follows their number, not
// the size of the place.
#ifndef THRONG_SCENE_DISCS_H
#define THRONG_SCENE_DISCS_H

#include <throng/base.h>

typedef struct throng_disc {
    throng_point centre;
    float radius;
    uint32_t next; // One more than the index of the next in its bucket; 0 ends the chain.
    uint32_t storey;
} throng_disc;

typedef struct throng_discs {
    throng_disc *items; // In the order in which they were added.
    uint32_t count;
    uint32_t *buckets;
    uint32_t mask;
    double cells_a_metre;
    double widest;
} throng_discs;

// `capacity` is a limit that the caller must keep to. Until used, it costs no real memory.
throng_status throng_discs_init(throng_discs *discs, uint32_t capacity, double usual_radius,
                                throng_error *err);
void throng_discs_clear(throng_discs *discs);

void throng_discs_add(throng_discs *discs, uint32_t storey, throng_point centre, double radius);
// Takes away all but the first `count`.
void throng_discs_keep(throng_discs *discs, uint32_t count);
// One of the discs that this one would overlap, or NULL.
const throng_disc *throng_discs_hit(const throng_discs *discs, uint32_t storey, throng_point centre,
                                    double radius);

#endif
