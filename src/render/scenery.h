// Scenery as plain data: which buildings and props stand where. A preset writes it and the renderer
// models it, so presets need no OpenGL.
#ifndef THRONG_RENDER_SCENERY_H
#define THRONG_RENDER_SCENERY_H

#include <math.h>
#include <throng/render.h>

// Where a thing stands. Seen from in front, its own +x is to the right and +y is away; with a turn
// of 0 those are the world's axes, so it faces south.
typedef struct throng_site {
    float x, y;
    float turn; // Degrees anticlockwise.
} throng_site;

typedef enum throng_building_style {
    THRONG_EAVES,   // A tiled roof that slopes to the street, with dormers.
    THRONG_MANSARD, // A steep slate roof, and balconies.
    THRONG_STEPPED_GABLE,
    THRONG_CURVED_GABLE,
    THRONG_TOWN_HALL, // Arches below and a clock tower above.
    THRONG_CHURCH,
} throng_building_style;

// Nothing of a building below head height sticks out from its walls by more than this.
#define THRONG_FACADE_RELIEF 0.25F

typedef struct throng_building {
    throng_site spot; // The middle of the front wall.
    float width, depth;
    throng_building_style style;
    uint32_t storeys;           // Counting the ground floor.
    uint32_t wall_colour;       // 0xRRGGBB, in sRGB.
    bool open_left, open_right; // Whether that side faces a street.
    bool distant;               // Seen only over other roofs, so it needs no detail.
    uint32_t seed;              // Picks everything else.
} throng_building;

typedef enum throng_prop_kind {
    THRONG_TREE,
    THRONG_FOUNTAIN,
    THRONG_LAMP,
    THRONG_BENCH,
    THRONG_CAFE_TABLE, // With its chairs and parasol.
    THRONG_STALL,
    THRONG_PLANTER,
    THRONG_POSTER_COLUMN,
    THRONG_BUNTING, // Hangs along its x axis, above everybody's head.
    THRONG_QUAY,    // A balustrade along its x axis, with a river in front.
} throng_prop_kind;

typedef struct throng_prop {
    throng_prop_kind kind;
    throng_site spot;
    float size;      // A tree's height; the length of bunting or a quay.
    uint32_t colour; // Of cloth or flowers.
} throng_prop;

#define THRONG_RIVER_WIDTH 36.0F

// The ground that a prop takes: half its width and depth, or its radius twice. Zero if it takes
// none, or stands outside the walkable outline.
typedef struct throng_footprint {
    float x, y;
    bool round;
} throng_footprint;

static inline throng_footprint throng_prop_footprint(throng_prop_kind kind) {
    switch (kind) {
    case THRONG_TREE: return (throng_footprint){0.95F, 0.95F, true};
    case THRONG_FOUNTAIN: return (throng_footprint){4.3F, 4.3F, true};
    case THRONG_LAMP: return (throng_footprint){0.25F, 0.25F, true};
    case THRONG_BENCH: return (throng_footprint){1.0F, 0.4F, false};
    case THRONG_CAFE_TABLE: return (throng_footprint){1.1F, 1.1F, true};
    case THRONG_STALL: return (throng_footprint){1.6F, 1.0F, false};
    case THRONG_PLANTER: return (throng_footprint){0.8F, 0.8F, true};
    case THRONG_POSTER_COLUMN: return (throng_footprint){0.75F, 0.75F, true};
    default: return (throng_footprint){0, 0, false};
    }
}

// ---- A stadium ----

#define THRONG_ROW_DEPTH 0.9   // These two are the usual sizes.
#define THRONG_SEAT_PITCH 0.55 // From the middle of one to the middle of the next.
#define THRONG_AISLE 1.2
#define THRONG_GOAL_LINE 52.5 // From the centre spot, which is the origin, along x.
#define THRONG_GOAL_POST 3.66
#define THRONG_GOAL_DEPTH 2.0

typedef struct throng_tier {
    double front; // The distance of its first row's edge from each block's origin.
    double z, riser, row_depth, seat_pitch;
    uint32_t rows, rows_below; // The second are those of the tier below.
} throng_tier;

// A slice of the bowl, between the middles of two aisles.
typedef struct throng_block {
    throng_point origin, outwards;
    double bearing; // Of `outwards`, in degrees clockwise from +y.
    // How far its left and right sides are to the right of the origin, as seen from the pitch, and
    // how much further with each metre outwards.
    double sides[2], flares[2];
    uint32_t stand;
    uint32_t short_rows; // So many, from the front of the lower tier, have one seat fewer than fit.
} throng_block;

typedef struct throng_seat_row {
    double distance, z; // Of where its people stand.
    double first;       // How far the middle of its first seat is to the right.
    uint32_t count;
} throng_seat_row;

static inline double throng_tier_back(const throng_tier *tier) {
    return tier->front + tier->row_depth * tier->rows;
}

// From the front of a row to where its people stand. Their seats are against its back.
static inline double throng_leg_room(const throng_tier *tier) {
    return 0.32 + (tier->row_depth - THRONG_ROW_DEPTH);
}

static inline double throng_block_side(const throng_block *block, int side, double distance) {
    return block->sides[side] + block->flares[side] * distance;
}

// `row` counts from 0.
static inline throng_seat_row throng_seat_row_of(const throng_block *block, const throng_tier *tier,
                                                 uint32_t row) {
    double distance = tier->front + tier->row_depth * row + throng_leg_room(tier);
    double left = throng_block_side(block, 0, distance),
           right = throng_block_side(block, 1, distance);
    double count = floor((right - left - THRONG_AISLE) / tier->seat_pitch) -
                   (tier->rows_below + row < block->short_rows);
    return (throng_seat_row){distance, tier->z + tier->riser * row,
                             (left + right - tier->seat_pitch * (count - 1)) / 2, (uint32_t)count};
}

// ---- The Great Mosque. The Kaaba's door faces -y, and the Hijr is on its +x side ----

#define THRONG_COURTYARD_SIDES 8 // Each turns as far from the last.
#define THRONG_KAABA_X (-4.9F)
#define THRONG_KAABA_LENGTH 12.0F
#define THRONG_KAABA_WIDTH 10.4F
#define THRONG_KAABA_BASE 0.45F // By which its marble foot stands out.
#define THRONG_HIJR_X 5.4F      // The centre of its curved wall,
#define THRONG_HIJR_RADIUS 5.6F // and the radius of the outer face.
#define THRONG_MAQAM_X (-3.5F)  // The Station of Abraham.
#define THRONG_MAQAM_Y (-16.5F)
#define THRONG_MAQAM_RADIUS 0.9F

// ---- Hills ----

enum { THRONG_HILLS_X = 220, THRONG_HILLS_Y = 180 }; // Metres across. The middle is the origin.

// A height for each whole metre. Each square is two triangles, split from its least corner to its
// greatest, both for feet and in pictures.
typedef struct throng_hills {
    float heights[THRONG_HILLS_Y + 1][THRONG_HILLS_X + 1];
} throng_hills;

static inline double throng_hills_height(const throng_hills *hills, double x, double y) {
    x += THRONG_HILLS_X / 2.0;
    y += THRONG_HILLS_Y / 2.0;
    if (!(x >= 0 && x < THRONG_HILLS_X && y >= 0 && y < THRONG_HILLS_Y)) return 0;
    int column = (int)x, row = (int)y;
    x -= column;
    y -= row;
    double least = hills->heights[row][column], greatest = hills->heights[row + 1][column + 1];
    double between = x > y ? hills->heights[row][column + 1] : hills->heights[row + 1][column];
    return least + fmax(x, y) * (between - least) + fmin(x, y) * (greatest - between);
}

// ---- A town from a map ----

typedef enum throng_mapped_style {
    THRONG_MAPPED_HOUSE,  // Shops below, and rooms above.
    THRONG_MAPPED_HALL,   // Stone, with tall arched windows.
    THRONG_MAPPED_CANOPY, // A roof with no walls.
} throng_mapped_style;

typedef struct throng_mapped_building {
    const throng_area *footprint;
    const throng_area *ground_floor; // The same, less any passages. NULL if it is raised.
    // Its roof rises over `slopes`, in `run` metres, to `deck`. They are NULL if it is flat.
    const throng_area *slopes, *deck;
    float run;
    float base, top; // Heights.
    float distance;  // From the largest open space.
    uint32_t levels; // 0 if they are not known.
    throng_mapped_style style;
    bool is_flat;
    uint32_t seed, rank; // The second is its place in the list.
} throng_mapped_building;

typedef struct throng_mapped_prop {
    throng_prop_kind kind;
    throng_point at;
    float size;
} throng_mapped_prop;

typedef struct throng_mapped_town {
    const throng_mapped_building *buildings; // Nearest first.
    const throng_mapped_prop *props;
    uint32_t building_count, prop_count;
    const throng_area *streets, *water, *walls; // None is walkable, and each may be NULL.
} throng_mapped_town;

// ---- The whole ----

typedef enum throng_landscape {
    THRONG_TOWN,
    THRONG_STADIUM,
    THRONG_MOSQUE,
    THRONG_OPEN_GROUND,
    THRONG_FOREST,
} throng_landscape;

struct throng_scenery {
    throng_landscape landscape;
    const throng_building *buildings;
    uint32_t building_count;
    const throng_prop *props;
    uint32_t prop_count;
    throng_box square; // Gets the finest paving, laid in rings round `centre`.
    throng_point centre;
    float hour; // At which it is seen unless a scene says otherwise; 0 for mid-afternoon.
    const throng_block *blocks;
    uint32_t block_count;
    const throng_tier *tiers;      // The lower and the upper.
    const throng_point *courtyard; // Its corners, anticlockwise.
    const throng_hills *hills;
    const throng_mapped_town *mapped; // In place of a town's buildings and props.
    bool unmodelled; // A fixture shows the whole place, so its storeys and links are not drawn.
    bool plain;      // Open ground that is paved like a plan, with no flags, tents or trees.
};

#endif
