// Scenery as plain data: which buildings and props stand where. A preset writes it and the renderer
// models it, so presets need no OpenGL.
#ifndef THRONG_RENDER_SCENERY_H
#define THRONG_RENDER_SCENERY_H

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

struct throng_scenery {
    const throng_building *buildings;
    uint32_t building_count;
    const throng_prop *props;
    uint32_t prop_count;
    throng_box square; // Gets the finest paving, laid in rings round `centre`.
    throng_point centre;
    float hour; // At which it is seen unless a scene says otherwise; 0 for mid-afternoon.
};

#endif
