// What drawing and export read of a frame, at the time of its last seek.
#ifndef THRONG_MOTION_FRAME_H
#define THRONG_MOTION_FRAME_H

#include <throng/frame.h>

#include "motion/posture.h"
#include "motion/skeleton.h"
#include "people/look.h"

typedef struct throng_figure {
    double x, y, z;
    const throng_look *look;
    float heading;
    float speed; // At which they walk: 0 while they are carried.
    uint32_t serial;
    throng_traits traits;
    uint32_t carrier; // One more than the index of the link that carries them, or 0.
    float stray;      // Metres that their motion may take them from their position; usually 0.
    float seated;     // As in their pose, but as it was at the last record.
    uint8_t style;
    bool wheelchair;
    // They sit, or have stood up and not yet walked away. The seat is behind their position.
    bool has_seat;
    bool has_fixed_seat; // The same, but the seat is the place's, and `has_seat` is false.
} throng_figure;

uint64_t throng_frame_seed(const throng_frame *frame);
double throng_frame_time(const throng_frame *frame);
// In order of serial. Valid until the next record or seek. The first call after those makes them
// all, which takes a while in a large crowd; whoever needs only a few should ask for each.
const throng_figure *throng_frame_figures(const throng_frame *frame, uint32_t *count);
throng_figure throng_frame_figure(const throng_frame *frame, uint32_t figure);

// What few readers need of a figure.
typedef struct throng_progress {
    float vx, vy, vz; // Over the ground, even while they are carried.
    uint32_t storey;
} throng_progress;
throng_progress throng_frame_progress(const throng_frame *frame, uint32_t figure);

// Poses one figure on demand, so that those out of sight cost nothing. The pose has the world's
// axes (the heading is in it) and is relative to the figure's x, y and z.
void throng_frame_pose(const throng_frame *frame, uint32_t figure, throng_pose *out);
// The same for several, which is quicker.
void throng_frame_pose_many(const throng_frame *frame, const uint32_t *figures, uint32_t count,
                            throng_pose *out);
// The same on another skeleton, of about the figure's height.
void throng_frame_pose_on(const throng_frame *frame, uint32_t figure,
                          const throng_skeleton *skeleton, throng_pose *out);

// Everybody takes this posture, with free feet and nothing personal added. NULL ends that.
void throng_frame_impose(throng_frame *frame, const throng_posture *posture);

// "idle", "walk" or "run", for somebody moving at `speed`.
const char *throng_action_name(float speed);

#endif
