// On level ground, a head's size in the picture is a straight-line function of its row. A fixed
// camera's line is learnt from the heads that it finds, so it needs no calibration.
#ifndef THRONG_VISION_PERSPECTIVE_H
#define THRONG_VISION_PERSPECTIVE_H

#include <throng/base.h>

// A head, in pixels from the top left corner of its frame.
typedef struct throng_find {
    float x, y, size;
    float score; // The SVM's: about 1 for a clear head, and -1 for none.
} throng_find;

// Zeroed, it allows any size anywhere.
typedef struct throng_perspective {
    bool known;
    float size, slope; // At row 0, and for each row down.
    float top, bottom; // The rows between which it was measured.
} throng_perspective;

// Not `known` unless many of the finds lie near one line.
throng_perspective throng_perspective_fit(const throng_find *finds, size_t count);
// By how many octaves a size is beyond those that people have at that row.
float throng_perspective_excess(const throng_perspective *perspective, float y, float size);

#endif
