// Finishes a figure that formats/rest_bones.h brings to rest: its size, weights and normals.
#ifndef THRONG_PEOPLE_REPOSE_H
#define THRONG_PEOPLE_REPOSE_H

#include "motion/skeleton.h"
#include "people/vector.h"

// By three rows of [rotation | position].
static inline vec3 throng_move_by(float move[3][4], vec3 p) {
    double moved[3];
    for (int r = 0; r < 3; r++)
        moved[r] = move[r][0] * p.x + move[r][1] * p.y + move[r][2] * p.z + move[r][3];
    return (vec3){moved[0], moved[1], moved[2]};
}

// Scales a figure at rest to THRONG_BASE_HEIGHT, stands it on the origin, and gives its skeleton.
// Of the points that `corners` names, the lowest is a sole, and the highest of the first `bare` is
// the crown. False if it is no person.
bool throng_stand_figure(vec3 *points, uint32_t count, const uint32_t *corners,
                         uint32_t corner_count, uint32_t bare,
                         const vec3 joints[THRONG_JOINT_COUNT], throng_skeleton *out);

static inline void throng_put_vec3(float to[3], vec3 from) {
    to[0] = (float)from.x;
    to[1] = (float)from.y;
    to[2] = (float)from.z;
}

// Keeps the four heaviest of a vertex's weights, in 255ths.
void throng_keep_heaviest(const float weights[THRONG_JOINT_COUNT], uint8_t joints[4],
                          uint8_t shares[4]);
// Smooth unit normals for `count` positions, from triangles.
void throng_find_normals(const vec3 *positions, uint32_t count, const uint32_t *corners,
                         uint32_t triangles, vec3 *out);

#endif
