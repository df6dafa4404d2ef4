// A user's clip, retargeted: postures that suit any body, with the floor found and the feet pinned.
// docs/motion/clips.md describes how.
#ifndef THRONG_FORMATS_CLIP_H
#define THRONG_FORMATS_CLIP_H

#include "formats/capture.h"
#include "formats/output.h"
#include "motion/motion.h"

// Its posture is along the floor's axes. The feet's `ahead`, `left` and `twist` and the pelvis's
// `shift` are from the floor's origin, as if the neat stance had both feet there.
typedef struct throng_clip_row {
    throng_posture posture;
    float heading; // Of the pelvis. It goes on past a whole turn.
    bool down[2];
} throng_clip_row;

// Rows from `first` to `last`, both included.
typedef struct throng_row_span {
    uint32_t first, last;
} throng_row_span;

// From one landing of a foot to its next.
typedef struct throng_clip_stride {
    bool found;
    bool steady;                         // It is straight, and ends as it began.
    int side;                            // Of that foot.
    throng_row_span stance[2], swing[2]; // For each foot. A swing starts and ends with it down.
    float length, duty;                  // In legs, and as a share.
} throng_clip_stride;

static inline throng_row_span throng_stride_rows(const throng_clip_stride *stride) {
    return (throng_row_span){stride->stance[stride->side].first, stride->swing[stride->side].last};
}

typedef struct throng_clip {
    throng_clip_options options;
    throng_take take;
    throng_capture capture;
    throng_clip_row *rows; // One for each sample.
    // A short cycle is laid out three times, so that its strides are whole. This is the middle one.
    throng_row_span whole;
    float in_place; // Legs a second at which its feet slid back, and that it has been given.
    throng_clip_stride stride;
    throng_row_span loop; // The best there is, however poor,
    float seam;           // and how far its ends are apart, in legs.
    throng_clip_use use;  // Never THRONG_AS_GUESSED.
} throng_clip;

// `entry` is as for throng_clip_options_read, and must outlive the clip.
throng_status throng_clip_load(const throng_node *entry, throng_clip **out, throng_error *err);
void throng_clip_destroy(throng_clip *clip);

float throng_clip_seconds(const throng_clip *clip);
// When a row is, in the take's seconds.
float throng_clip_time_of(const throng_clip *clip, uint32_t row);
// The whole clip with its root motion, which starts at the origin and facing +x. The posture has
// free feet, and is that of somebody who faces +x at `root`, which is on the floor and in legs.
throng_posture throng_clip_play(const throng_clip *clip, float time, vec *root);
// As its `use` says. The rows come from `allocator`.
throng_status throng_clip_bake(const throng_clip *clip, const throng_allocator *allocator,
                               throng_motion *out, throng_error *err);
// A mapping file that says all that was guessed.
throng_status throng_clip_write_map(const throng_clip *clip, throng_output *output,
                                    throng_error *err);

#endif
