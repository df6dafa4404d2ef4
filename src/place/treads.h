// The steps of a flight, as they are drawn and as feet find them.
#ifndef THRONG_PLACE_TREADS_H
#define THRONG_PLACE_TREADS_H

#include <throng/place.h>

#define THRONG_MOST_RISERS 400

// The middle of each tread lies on the line that people follow, so the first and last are halves,
// level with the floors. Tread 0 is the lower floor's, and tread `risers` the upper's.
typedef struct throng_treads {
    int risers;  // 0 for a ramp.
    float going; // From one riser to the next.
    float riser;
} throng_treads;

// `length` is on the plan, and `rise` is not negative.
static inline throng_treads throng_treads_of(throng_link_kind kind, float length, float rise) {
    if (kind == THRONG_RAMP) return (throng_treads){0};
    float wanted = rise / (kind == THRONG_ESCALATOR ? 0.2F : 0.17F);
    int risers = wanted < 1                    ? 1
                 : wanted > THRONG_MOST_RISERS ? THRONG_MOST_RISERS
                                               : (int)(wanted + 0.5F);
    return (throng_treads){risers, length / (float)risers, rise / (float)risers};
}

// From the lower end of the flight to the riser that leads up to a tread.
static inline float throng_tread_start(throng_treads treads, int tread) {
    return ((float)tread - 0.5F) * treads.going;
}

static inline int throng_tread_at(throng_treads treads, float along) {
    float tread = along / treads.going + 0.5F;
    return tread < 0 ? 0 : tread < (float)treads.risers ? (int)tread : treads.risers;
}

#endif
