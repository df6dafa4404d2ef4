// A rucksack or a shoulder can pass for a head, and then makes a second track that rides with the
// true one. People who only walk together are further apart, or do not stay so near.
#ifndef THRONG_VISION_ECHOES_H
#define THRONG_VISION_ECHOES_H

#include "vision/tracker.h"

// Drops each track that is beside a clearer one for most of its life, and numbers the rest again.
// The points are in order of id and frame, with no gaps, and ids rise with their first frames.
throng_status throng_drop_echoes(throng_track_point *points, size_t *count, throng_error *err);

#endif
