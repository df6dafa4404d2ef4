// rest_pose.h for a figure that already has a person's axes and knows its joints. It names no type
// of vector, so files that work with those of people/vector.h can use it.
#ifndef THRONG_FORMATS_REST_BONES_H
#define THRONG_FORMATS_REST_BONES_H

#include <stdint.h>

enum { THRONG_MOST_SOURCE_BONES = 256 };

typedef struct throng_source_bone {
    int parent; // -1 for none. Parents come first.
    int joint;  // The throng_joint that it is, or -1. Each joint is one bone.
    double head[3];
} throng_source_bone;

// Writes three rows of [rotation | position] for each bone. The hips stay where they are.
void throng_rest_bones(const throng_source_bone *bones, uint32_t count, float (*moves)[3][4]);

#endif
