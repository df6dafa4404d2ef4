// The fixed seats of a place.
#ifndef THRONG_SCENE_SEATING_H
#define THRONG_SCENE_SEATING_H

#include <throng/base.h>

#define THRONG_NO_SEAT UINT32_MAX

typedef struct throng_fixed_seat {
    throng_point spot; // Where its owner stands. The seat itself is behind that.
    double z;
    double heading;
    uint16_t block;  // As on a ticket: the hundreds are the tier.
    uint16_t row;    // From 1, at the front.
    uint16_t number; // From 1, at the left of the block as seen from in front.
    uint16_t stand;  // An index into the seating's names.
    // Indexes of the next seats, as its owner sees them. A row goes on across aisles, and right
    // round the bowl. There is THRONG_NO_SEAT in front of a tier and behind it.
    uint32_t left, right, in_front, behind;
} throng_fixed_seat;

typedef struct throng_seating {
    const throng_fixed_seat *seats; // By block, then row, then number.
    uint32_t count;
    const char *const *stands, *const *tiers; // Their names, each list ending with NULL.
} throng_seating;

#endif
