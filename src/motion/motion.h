// A motion: a table of postures, from keys in a controller or from a user's clip.
#ifndef THRONG_MOTION_MOTION_H
#define THRONG_MOTION_MOTION_H

#include "motion/posture.h"

enum { THRONG_MOST_ROWS = 36000 };

typedef enum throng_timing {
    // One stride, from the landing of the left foot to the next, at the pace of the footsteps. Each
    // foot's columns go by its own time: it is down for the first half of the rows, and swings for
    // the second. Its `ahead`, `left` and `twist` are then from the path of its footprint, which
    // eases (3t^2 - 2t^3) from one print to the next. They and `lift` are 0 while it is down.
    THRONG_BY_STRIDE,
    THRONG_LOOPED,   // Over `seconds`, again and again.
    THRONG_ONCE,     // Over `seconds`. The last row is then held.
    THRONG_BY_WHEEL, // Once in `seconds` metres of travel.
} throng_timing;

// The parts of a posture, as bits.
enum {
    THRONG_MOVES_LEGS = 1,
    THRONG_MOVES_TRUNK = 2,
    THRONG_MOVES_HEAD = 4,
    THRONG_MOVES_LEFT_ARM = 8,
    THRONG_MOVES_RIGHT_ARM = 16,
    THRONG_WHOLE_BODY = 31,
    THRONG_MOVING_PARTS = 5
};

typedef struct throng_motion {
    // Evenly spaced, from the start to the end, so a cycle's last row repeats its first. Each
    // quaternion is on the side of the one before it, and starts with w >= 0.
    throng_posture *rows;
    uint32_t row_count; // From 1 to THRONG_MOST_ROWS.
    throng_timing timing;
    float seconds;
    uint32_t parts; // Those that it moves when it lies over another.
} throng_motion;

// Standing straight with hanging arms: no turns, `carries` at 1, and all else 0.
throng_posture throng_posture_plain(void);

#endif
