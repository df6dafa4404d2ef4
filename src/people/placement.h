// Tools for working out bones.
#ifndef THRONG_PEOPLE_PLACEMENT_H
#define THRONG_PEOPLE_PLACEMENT_H

#include "people/anatomy.h"
#include "people/proportions.h"

typedef const float (*placement)[4]; // Three rows of [rotation | position].

static inline vec3 column(placement rows, int c) {
    return (vec3){rows[0][c], rows[1][c], rows[2][c]};
}

static inline vec3 rest_of(const throng_skeleton *skeleton, throng_joint joint) {
    return (vec3){skeleton->rest[joint][0], skeleton->rest[joint][1], skeleton->rest[joint][2]};
}

// A bone with these `axes` that takes the point `rest` to `position`.
static inline void set_bone(float rows[3][4], const vec3 axes[3], vec3 rest, vec3 position,
                            double scale) {
    vec3 moved =
        vec3_step(vec3_step(vec3_scale(axes[0], rest.x), axes[1], rest.y), axes[2], rest.z);
    for (int c = 0; c < 4; c++) {
        vec3 v = c < 3 ? vec3_scale(axes[c], scale) : vec3_sub(position, moved);
        rows[0][c] = (float)v.x;
        rows[1][c] = (float)v.y;
        rows[2][c] = (float)v.z;
    }
}

typedef struct throng_posed {
    const throng_look *look;
    const throng_skeleton *skeleton;
    const throng_pose *pose;
    vec3 origin;
    double scale;
    const throng_skeleton *standard; // That of the shaped meshes, which `skeleton` departs from.
    throng_proportions proportions;
} throng_posed;

// Gives a bone made by set_bone on `skeleton` the person's own proportions: those of the flesh
// round a joint, or those of what hangs from the hips. The joints' own bones have them already.
void throng_stretch_bone(const throng_posed *person, throng_joint like, float rows[3][4]);
void throng_stretch_hem(const throng_posed *person, float rows[3][4]);

// These follow bones that `out` already holds.
void throng_fold_bones(const throng_posed *person, throng_bones *out);
void throng_hem_bones(const throng_posed *person, throng_bones *out);
void throng_gear_bones(const throng_posed *person, throng_bones *out);

#endif
