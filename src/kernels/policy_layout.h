// What the kernels of value iteration read and write.
//
// They work in costs to go, which are values negated. A grid is whole tiles, inside a margin of
// tiles that are all wall.
#ifndef THRONG_KERNELS_POLICY_LAYOUT_H
#define THRONG_KERNELS_POLICY_LAYOUT_H

#include <stdint.h>

#define THRONG_POLICY_TILE 16 // Cells along a side.
#define THRONG_UNREACHED                                                                           \
    1e9F // The cost to go that every open cell starts with. A wall's is INFINITY.
#define THRONG_DIAGONAL 1.41421356F

// A cell whose own cost is INFINITY keeps its cost to go: a wall, a goal, or the rim of a window.
enum {
    THRONG_POLICY_RULES,
    THRONG_POLICY_TO_GO, // A GPU has two planes, and reads each in turn.
    THRONG_POLICY_COSTS,
    THRONG_POLICY_WORK, // A throng_policy_visit; on a GPU, stamps.
    THRONG_POLICY_BUFFERS
};

typedef struct throng_policy_rules {
    float discount[2]; // For a straight move, and a diagonal one.
    float slip;
    int32_t stride; // Cells in a row,
    uint32_t cells; // in a plane,
    uint32_t
        stamps; // and stamps in one of their two planes. Each is the pass that its tile is due.
} throng_policy_rules;

// The CPU's visit to one tile. Each mask has a bit for each row or column.
typedef struct throng_policy_visit {
    uint32_t corner, due;
    uint32_t left, right, bottom, top; // The cells of each edge that it changed.
} throng_policy_visit;

#endif
