// Moves a humanoid's nodes from the pose of its file into the rest pose of motion/skeleton.h.
#ifndef THRONG_FORMATS_REST_POSE_H
#define THRONG_FORMATS_REST_POSE_H

#include "formats/affine.h"
#include "formats/humanoid.h"

typedef struct throng_node_fate {
    throng_joint joint; // That it follows from now on.
    affine move;        // From the file's space to the person's axes. It keeps the file's units.
} throng_node_fate;

// Limbs straighten, palms turn inwards, feet point forwards, and flat fingers curl a little.
// Fills in a fate for each node, and where each joint comes to be. A ball of a foot that has no
// node is left at its ankle.
void throng_rest_pose(const throng_rig_node *nodes, uint32_t count, const throng_humanoid *humanoid,
                      throng_node_fate *fates, vec joints[THRONG_JOINT_COUNT]);

#endif
