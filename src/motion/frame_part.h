// Some of a frame's people, as a frame of their own that can be drawn.
#ifndef THRONG_MOTION_FRAME_PART_H
#define THRONG_MOTION_FRAME_PART_H

#include "motion/frame.h"

// Start with it zeroed.
typedef struct throng_frame_part {
    throng_frame *frame;
    throng_figure *figures;
    uint32_t *figure_tracks;
} throng_frame_part;

// Those whose feet are below `z`, or NULL if there is no memory. It borrows from `whole`, so it is
// valid only until that changes, or until the next call.
const throng_frame *throng_frame_below(const throng_frame *whole, double z,
                                       throng_frame_part *part);
// People from frames like `like`, given as `count` tracks in order of serial. They are all there at
// the moment, and have no motes. NULL if there is no memory. It borrows as above, and the tracks.
struct throng_track;
const throng_frame *throng_frame_of_tracks(const throng_frame *like, struct throng_track *tracks,
                                           uint32_t count, throng_frame_part *part);
void throng_frame_part_release(throng_frame_part *part);

#endif
