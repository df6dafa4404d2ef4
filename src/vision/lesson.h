// A folder of labelled frames, as `throng run --labels` writes, and the ways in which training
// varies them.
#ifndef THRONG_VISION_LESSON_H
#define THRONG_VISION_LESSON_H

#include "formats/footage.h"

// From the picture's corner, as finds are. The file counts from the middle of the first pixel.
typedef struct throng_label {
    uint32_t frame; // From 1.
    float x, y, size, visible;
} throng_label;

// It starts zeroed. Release it even after a failure.
typedef struct throng_lesson {
    const char *folder;
    throng_footage_info info;
    throng_label *labels; // In order of frame.
    size_t label_count;
    uint32_t frame_count; // That have labels.
    uint8_t *background;  // Or NULL.
} throng_lesson;

throng_status throng_lesson_load(const char *folder, throng_lesson *out, throng_error *err);
void throng_lesson_release(throng_lesson *lesson);

// What a real camera does to a picture.
typedef struct throng_wear {
    bool mirrored;
    int blurs;      // Passes of a small one.
    float contrast; // About mid grey.
    float noise;    // The most, in levels of 255.
} throng_wear;

void throng_wear_apply(throng_wear wear, uint64_t seed, int width, int height, uint8_t *pixels);

#endif
