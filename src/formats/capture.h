// A capture: the human of a take as throng's joints, evenly sampled, upright and measured in legs.
#ifndef THRONG_FORMATS_CAPTURE_H
#define THRONG_FORMATS_CAPTURE_H

#include "formats/performer.h"

// z is up, though the floor may be at any height.
typedef struct throng_sample {
    vec at[THRONG_JOINT_COUNT];
    // From standing straight, facing +x, with flat feet and with arms that hang palms inwards.
    rotation turns[THRONG_JOINT_COUNT];
    float fists[2];
} throng_sample;

typedef struct throng_capture {
    throng_performer performer;
    throng_sample *samples;
    uint32_t count;
    float rate;       // Samples a second.
    float start;      // Of the first, in the take's seconds.
    float dropped[2]; // Seconds of T pose that were left out at the start and at the end.
    int up;           // The take's, as an index into throng_clip_axes.
    float leg, unit;  // A leg in the take's units, and one of those in metres.
    vec ball;         // From the ankle of a flat foot.
} throng_capture;

// Release `out->samples` whether or not it succeeds.
throng_status throng_capture_make(throng_take *take, const throng_clip_options *options,
                                  throng_capture *out);

// Puts right what the standing pose could not tell: how a foot lies flat, which way knees and
// elbows bend, and, if that pose is not neutral, how the back, the head and the hands are straight.
void throng_capture_calibrate(throng_capture *capture);

// An angle within half a turn: itself up to `limit`, and beyond that falling back to 0. A joint
// that a capture has put on backwards then comes out straight, and never jumps on the way.
static inline float folded(float angle, float limit) {
    return clamp(angle, -limit, limit) * ramp(2.4F, limit, fabsf(angle));
}

// How far the joints of one pose are from those of another, in legs, once their hips coincide and
// the second is turned to the left by `turn`.
float throng_samples_apart(const throng_sample *a, const throng_sample *b, float turn);

#endif
