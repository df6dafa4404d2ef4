// The data that kernels read and write.
#ifndef THRONG_KERNELS_LAYOUT_H
#define THRONG_KERNELS_LAYOUT_H

#include "base/portable.h"

// ---- Walls ----

#define THRONG_WALL_REACH 4.0F // Metres out to which a cell lists walls.
#define THRONG_CELL_SHIFT 14   // Cells are 2 m square.
// An entry holds a wall's index in its low bits and, above them, the least distance from the cell
// to that wall, in steps to the metre.
#define THRONG_WALL_BITS 23
#define THRONG_WALL_MASK ((1 << THRONG_WALL_BITS) - 1)
#define THRONG_WALL_STEPS 32
#define THRONG_WALL_END (255 << THRONG_WALL_BITS)

// The ground is on its left. Kernels load it as two quads.
typedef struct throng_wall {
    int32_t x, y;
    float length; // Metres.
    int32_t juts; // 1 if it starts at a sharp corner that juts into the ground, as at a doorway.
    float dx, dy; // Its direction.
    float before_dx, before_dy; // That of the wall which ends where it starts.
} throng_wall;

typedef struct throng_wall_grid {
    GLOBAL throng_wall *walls;
    GLOBAL int32_t *cells;   // Where each one's entries start; 0 if it has none.
    GLOBAL int32_t *entries; // Nearest first, each list closed by THRONG_WALL_END.
    GLOBAL int32_t *next;    // The entry after each; NULL where they simply follow one another.
    uint32_t wall_count;
    int32_t column_bits, column_mask, row_mask;
} throng_wall_grid;

// For numbers or lanes.
#define throng_wall_cell(grid, x, y)                                                               \
    (((y) >> THRONG_CELL_SHIFT & (grid)->row_mask) << (grid)->column_bits |                        \
     ((x) >> THRONG_CELL_SHIFT & (grid)->column_mask))

// ---- People ----
//
// A person is a row in each of three columns of quads: four 32-bit words, which a processor
// fetches with one load. A word written a|b holds two 16-bit numbers, a in its low half.

#define THRONG_LENGTH_UNITS 8192.0F // In a metre.
#define THRONG_SPEED_UNITS 2048.0F  // In a metre a second.
#define THRONG_SWING_UNITS 2048.0F  // In a metre.
#define THRONG_UNIT_LENGTH 16384.0F // Of a direction.

// What others can see of a person.
typedef struct QUAD_ALIGNED throng_body {
    int32_t x, y;
    int32_t velocity; // x|y
    int32_t state;    // radius|the bits below
} throng_body;

#define THRONG_RADIUS_MASK 0x3fff
#define THRONG_KEEPS_RIGHT (1 << 14) // They, or those whom they follow, are meeting people head on.
#define THRONG_GONE (1 << 15)        // The row is dead, and the next sort drops it.
#define THRONG_STATUS_SHIFT 16       // A throng_person_status, in two bits.
#define THRONG_STATUS_MASK (3 << THRONG_STATUS_SHIFT)
#define THRONG_CLAIM_SHIFT 18 // Their claim to the right of way, in six bits: see claim.h.
#define THRONG_CLAIM_MASK (63 << THRONG_CLAIM_SHIFT)
#define THRONG_CLAIM_OUTBURST 50
#define THRONG_CLAIM_PLACED 58 // And moving. It differs from that of the pinned in one bit.
#define THRONG_CLAIM_PRIORITY 60
#define THRONG_CLAIM_PINNED 62
#define THRONG_WISH_SHIFT 24 // Where they want to go: x and y in sevenths, four bits each.

// What a person is making for: a corner, or the end of their way.
typedef struct QUAD_ALIGNED throng_aim {
    int32_t x, y;
    int32_t onward; // x|y: the direction in which the way leaves a corner.
    int32_t manner; // How widely to round it, positive if it is on their left|the bits below
} throng_aim;

#define THRONG_AIM_ONWARD (1 << 16)  // It is part of a way. Otherwise it is where they stand.
#define THRONG_AIM_POINT (1 << 17)   // Coming near it is arriving.
#define THRONG_AIM_STOP (1 << 18)    // They will stand there, so they slow down.
#define THRONG_AIM_STRICT (1 << 19)  // The corner may not be cut: what follows is out of sight.
#define THRONG_AIM_INSIST (1 << 19)  // The same bit, off a way: others let them by.
#define THRONG_AIM_NONE (1 << 20)    // They stand wherever they are.
#define THRONG_AIM_PATIENT (1 << 21) // They stand when held up, and do not press on.
#define THRONG_AIM_QUEUE (1 << 22)   // Likewise near it, and they stop `onward` units short.
#define THRONG_AIM_ALARM (1 << 23)   // They need attention on tick `onward`.
#define THRONG_AIM_RETRY (1 << 24)   // They stand, but need reviews.
#define THRONG_AIM_DRIVEN (1 << 25)  // The host wants the velocity in `onward`.
#define THRONG_AIM_CARRIED (THRONG_AIM_DRIVEN | THRONG_AIM_PATIENT) // Both: a flow moves them.
#define throng_is_carried(manner) (((manner)&THRONG_AIM_CARRIED) == THRONG_AIM_CARRIED)
#define THRONG_AIM_PLACED (THRONG_AIM_DRIVEN | THRONG_AIM_NONE) // Both: one step takes them there.
#define throng_is_placed(manner) (((manner)&THRONG_AIM_PLACED) == THRONG_AIM_PLACED)
#define THRONG_VEER_SHIFT 26    // How far to the left they lean, to keep with their group.
#define THRONG_VEER_UNITS 64.0F // In a radian.
#define THRONG_ARRIVAL 0.3F     // Metres from a point.

typedef struct QUAD_ALIGNED throng_self {
    uint32_t serial;
    int32_t tag;   // Their slot, and the bits below.
    int32_t pace;  // preferred speed|the box that their goal is in, or 0
    int32_t poise; // Their heading, as x and y in twelve bits each; then haste and company.
} throng_self;

#define THRONG_SLOT_MASK ((1 << 26) - 1)
#define THRONG_UNPLANNED (1 << 26) // Has a goal but no way to it yet.
#define THRONG_NEWS (1 << 27)      // The host is to hear of their status when this tick ends.
#define THRONG_HAS_PRIORITY (1 << 28)
#define THRONG_IS_PINNED (1 << 29)
#define THRONG_ABOARD (1 << 30)      // In a service.
#define THRONG_IMAGE INT32_MIN       // Of somebody across a seam. The row lasts one step.
#define THRONG_HEADING_MASK 0xffffff // All 0 until they have a heading.
#define THRONG_HEADING_UNITS 2047.0F
#define THRONG_HASTE_SHIFT 24
#define THRONG_MOST_HASTE 15
#define THRONG_COMPANY_SHIFT 28
#define THRONG_MOST_COMPANY 7

typedef struct throng_goal_box {
    int32_t x0, y0, x1, y1;
} throng_goal_box;

// A person's nature is a word: their model, and above it their mass. It is kept by slot, and only
// in a world where somebody has their own. There, 0 in either part means the usual, and the model
// is one more than its number.
#define THRONG_MODEL_MASK 7
#define THRONG_MASS_SHIFT 3
#define THRONG_MASS_UNITS 64.0F // In a kilogram.

// ---- A step ----

// Steering makes a pass over the rows for each model in use. If `elastic` is one, this comes first.
#define THRONG_PAIRING 6

// The models' settings, as in throng_world_def.
typedef struct throng_tuning {
    int32_t rays;
    float ray_cosine, ray_sine; // Of the angle between two.
    float view_cosine;          // Of half the field of view.
    float top_speed, relaxation, recovery;
    float repulsion, falloff, behind, stiffness, friction;
    float separation, alignment, cohesion;
} throng_tuning;

#define THRONG_FOCUS_TILE_SHIFT 16 // Tiles are 8 m square.

// The tiles in which people avoid each other. Lengths are in tiles, from the middle of tile (0, 0).
typedef struct throng_focus_tiles {
    float x, y;
    float reach;   // 0 if all tiles are in focus.
    int32_t shift; // Of the sheet that is being steered.
} throng_focus_tiles;

// The current of a flow, as lattice_layout.h has it.
typedef struct throng_carriage {
    GLOBAL const int32_t *cells; // NULL if there is no flow.
    int32_t x, y;                // Of their corner.
    int32_t columns, rows;
    float cells_a_unit;
    float push;
    int32_t largest; // Radius, of anybody.
    int32_t unused;
} throng_carriage;

// Rows are in order of band, then x, then serial. A band is a strip of the place, at least as high
// as the range, so everybody's neighbours are in their own band and the two beside it.
typedef struct throng_step {
    GLOBAL const throng_body *bodies;
    GLOBAL throng_body *moved;
    GLOBAL const throng_aim *aims;
    GLOBAL throng_self *selves;
    GLOBAL const uint32_t *bands; // The first row of each.
    GLOBAL const int32_t *found;  // A mosaic's neighbours; NULL to search the bands.
    uint64_t found_stride;
    GLOBAL const throng_goal_box *boxes;
    GLOBAL int32_t *natures;  // By row, in full. NULL if all follow `walk`, or all `orca`.
    GLOBAL int32_t *partners; // By row: see elastic.h.
    throng_wall_grid walls;
    throng_wall_grid obstacles; // Its cells are NULL if there are none.
    throng_goal_box bounds;     // Of the place.
    throng_focus_tiles focus;
    throng_carriage flow;
    int32_t range; // In length units.
    int32_t neighbours;
    int32_t tick;        // Its low bits.
    int32_t review_mask; // Ways are reviewed when these bits of serial + tick are 0; never if -1.
    int32_t glancing;    // Whether haste and company are brought up to date on this tick.
    int32_t spell;       // Counts, in sixteen bits, the spells for which a whim lasts.
    int32_t model;       // Of this pass.
    uint32_t models;     // A bit for each that is in use.
    int32_t has_placed;  // 0 if the host has placed nobody.
    float time_step, horizon, max_speed;
    throng_tuning tuning;
} throng_step;

#define THRONG_CORNERED (-1) // As a blocker: they need somewhere else to stand.

// Somebody whose route needs attention.
typedef struct throng_chore {
    uint32_t row;
    uint32_t
        blocker; // The row of a standing person who keeps them from their goal; else their own.
} throng_chore;

// Moves rows [begin, end), all of one band. Lists their chores, and returns how many.
typedef uint32_t throng_steer_fn(const throng_step *step, uint32_t band, uint32_t begin,
                                 uint32_t end, throng_chore *chores);

#endif
