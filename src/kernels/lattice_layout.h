// What the kernels of a lattice read and write. The host and every device read this file.
#ifndef THRONG_KERNELS_LATTICE_LAYOUT_H
#define THRONG_KERNELS_LATTICE_LAYOUT_H

#include "base/portable.h"

// The engine's buffers, in order. A row of cells is padded to whole blocks with solid ones.
enum {
    THRONG_LATTICE_SHAPE,
    THRONG_LATTICE_RUNAWAYS,    // A word, which is not 0 once the fluid has blown up.
    THRONG_LATTICE_POPULATIONS, // Nine planes of floats, each less its value in fluid at rest.
    THRONG_LATTICE_LINKS,       // A word for each cell,
    THRONG_LATTICE_BLOCKS,      // and for each block.
    THRONG_LATTICE_MOMENTS,     // Three planes: density less 1, and velocity. Made on first use.
    // Only a crowd's lattice has the rest, each with a word for each cell.
    THRONG_LATTICE_DRIVE,    // The way in which people want to go, as x|y.
    THRONG_LATTICE_HEADS,    // How many were in it at the last count. It has a margin: see below.
    THRONG_LATTICE_CROWDING, // A float: 1 where they are packed.
    THRONG_LATTICE_CURRENT,  // The velocity that carries them, as x|y in speed units.
    THRONG_LATTICE_BUFFERS
};

#define THRONG_LATTICE_BLOCK 16 // Cells. No lanes are wider.

// Directions 0 to 7 are east, west, north, south, north-east, south-west, north-west and
// south-east, so that d ^ 1 is the opposite of d. Plane 8 is for what rests.
#define throng_lattice_dx(d) (((0x91 >> (d)) & 1) - ((0x62 >> (d)) & 1))
#define throng_lattice_dy(d) (((0x54 >> (d)) & 1) - ((0xa8 >> (d)) & 1))

// In a cell's word, bit d says that a wall lies in direction d. A solid cell is walled all round,
// and needs no other care. A block's word has bit d if any of its cells has, or wraps round there.
#define THRONG_LATTICE_WALLED 0xff
#define THRONG_LATTICE_FED_SHIFT 8 // The same bits again, for walls that are inlets.
#define THRONG_LATTICE_FED (0xff << THRONG_LATTICE_FED_SHIFT)
#define THRONG_LATTICE_OUTLET (1 << 16)
#define THRONG_LATTICE_SOLID (1 << 17) // Of a block, if all its cells are.
#define THRONG_LATTICE_EDGE_SHIFT 18   // Four bits: it is on the edge in directions 0 to 3.

// A cell of the drive or the current is a vector, as x|y, whose lowest bits are these instead.
#define THRONG_CURRENT_OPEN 1
#define THRONG_CURRENT_LOST 2 // No outlet can ever be reached from it.
#define THRONG_CURRENT_OUTLET (1 << 16)
#define THRONG_CURRENT_FLAGS (THRONG_CURRENT_OPEN | THRONG_CURRENT_LOST | THRONG_CURRENT_OUTLET)

// Cells a step, squared. No flow that stays stable is this fast.
#define THRONG_LATTICE_RUNAWAY 0.25F

typedef struct throng_lattice_shape {
    int32_t width, height;
    int32_t pitch, plane;      // Words from a row to the next, and from a plane to the next.
    float even_rate, odd_rate; // At which the two halves of each pair of populations relax.
    float inflow, force_x, force_y;
    // For a crowd, in the lattice's units.
    float speed, top_speed;
    float pull;        // The part of the way to the wanted velocity that is made up in a step.
    float vent;        // The part of its pressure that an empty cell loses in a step,
    float swell;       // and the pressure that each unit of crowding over 1 adds.
    float head_weight; // The crowding that one person in every cell makes.
    float speed_units; // In a cell a step.
} throng_lattice_shape;

// Words before the first cell's count of heads, and after the last, so that all have neighbours.
#define throng_lattice_margin(pitch) ((pitch) + THRONG_LATTICE_BLOCK)

#endif
