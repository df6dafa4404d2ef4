// Finds the joints of a human body among the nodes of any rig. It needs no mesh, so it serves
// animation clips as well as characters.
#ifndef THRONG_FORMATS_HUMANOID_H
#define THRONG_FORMATS_HUMANOID_H

#include <throng/base.h>

#include "base/words.h"
#include "motion/skeleton.h"
#include "motion/space.h"

#define THRONG_NO_NODE UINT32_MAX
enum { THRONG_MOST_NODES = 8192 };

// Parents come before their children. Units and axes are the file's own.
typedef struct throng_rig_node {
    const char *name;
    uint32_t parent;
    vec at;       // In any standing pose.
    float weight; // How much mesh follows it. Where there is no mesh, all are 0.
} throng_rig_node;

typedef struct throng_humanoid {
    // The spine, chest, neck and balls of the feet may be THRONG_NO_NODE, and the hips too.
    uint32_t nodes[THRONG_JOINT_COUNT];
    rotation axes;      // The body's forwards, left and up.
    const char *method; // "map", "names" or "shape".
} throng_humanoid;

// `map` is NULL, or the file's own word on which node each joint is. `file` is for messages.
throng_status throng_humanoid_find(const throng_rig_node *nodes, uint32_t count,
                                   const uint32_t map[THRONG_JOINT_COUNT], const char *file,
                                   throng_humanoid *out, throng_error *err);
// The joints that a body needs and that have no node of their own; "" if there are none.
throng_word_list throng_humanoid_missing(const uint32_t joints[THRONG_JOINT_COUNT]);
// For a body that proves to face the other way: swaps left with right, and front with back.
void throng_humanoid_turn_round(throng_humanoid *humanoid);

// Whether `node` is `ancestor` or descends from it.
bool throng_node_is_under(const throng_rig_node *nodes, uint32_t node, uint32_t ancestor);
// The lowest node above both, or THRONG_NO_NODE.
uint32_t throng_node_fork(const throng_rig_node *nodes, uint32_t a, uint32_t b);

// Each fills in the limbs and the head, as far as it can.
void throng_humanoid_by_names(const throng_rig_node *nodes, uint32_t count,
                              uint32_t joints[THRONG_JOINT_COUNT]);
bool throng_humanoid_by_shape(const throng_rig_node *nodes, uint32_t count,
                              uint32_t joints[THRONG_JOINT_COUNT]); // False if out of memory.

// From a joint on the left to its twin.
enum {
    THRONG_OTHER_ARM = THRONG_RIGHT_SHOULDER - THRONG_LEFT_SHOULDER,
    THRONG_OTHER_LEG = THRONG_RIGHT_HIP - THRONG_LEFT_HIP
};

#endif
