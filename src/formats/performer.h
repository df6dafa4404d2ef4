// Finds the human in a take, and a pose in which they stand.
#ifndef THRONG_FORMATS_PERFORMER_H
#define THRONG_FORMATS_PERFORMER_H

#include "formats/clip_options.h"
#include "formats/take.h"

typedef struct throng_performer {
    throng_humanoid body; // Its axes are those of the standing pose.
    float standing;       // When that pose is, as a time for throng_take_pose.
    // It is a rig's T or A pose, so the head is level and the back and wrists are straight.
    bool neutral;
    bool mirrored; // The mapping's left is on the body's right.
} throng_performer;

// Looks at the bind and rest poses, the first frame, and some frames between `from` and `to`.
// `pose` has room for every node. It is left in the standing pose, as are the take's nodes.
throng_status throng_performer_find(throng_take *take, const throng_clip_options *options,
                                    float from, float to, affine *pose, throng_performer *out);

// Whether these joints are those of somebody upright and symmetrical, with arms held out.
bool throng_is_t_pose(const vec at[THRONG_JOINT_COUNT]);

static inline vec middle_of(const vec *at, int left, int other) {
    return scale(add(at[left], at[left + other]), 0.5F);
}
static inline vec hips_of(const vec *at) {
    return middle_of(at, THRONG_LEFT_HIP, THRONG_OTHER_LEG);
}
static inline vec shoulders_of(const vec *at) {
    return middle_of(at, THRONG_LEFT_SHOULDER, THRONG_OTHER_ARM);
}
// Of the two bones below a hip or a shoulder.
static inline float limb_length(const vec *at, int root) {
    return length(subtract(at[root], at[root + 1])) + length(subtract(at[root + 1], at[root + 2]));
}

#endif
