// Areas, each shape kept once. People who head for the same exit share its queue only if their
// stops point to one area, however each crowd's route spells it.
#ifndef THRONG_SCENE_AREA_SET_H
#define THRONG_SCENE_AREA_SET_H

#include <throng/place.h>

#include "base/codec.h"

// Starts zeroed.
typedef struct throng_area_set {
    throng_area **slots; // A hash table, at most half full.
    uint32_t size, count;
} throng_area_set;

// Takes `area`, and returns it or an earlier one of the same shape. NULL if there is no memory.
const throng_area *throng_area_set_add(throng_area_set *set, throng_area *area);
void throng_area_set_clear(throng_area_set *set);

bool throng_areas_equal(const throng_area *a, const throng_area *b);
// Of the corners, in any order. The same on every machine.
uint64_t throng_area_digest(const throng_area *area);

#endif
