// A 3-D level as places to stand: what the files that make a plan of one share.
#ifndef THRONG_FORMATS_LEVEL_H
#define THRONG_FORMATS_LEVEL_H

#include "formats/plan.h"

#define LEVEL_NONE UINT32_MAX

// The top of something solid in one column of the grid, gentle enough and with room above it.
typedef struct throng_foothold {
    float z;
    uint32_t column;
    uint32_t next[4]; // Those within a step of it to the east, north, west and south.
    uint32_t mark;    // For each stage's own use.
    uint32_t storey;  // LEVEL_NONE until it has one.
    bool is_flat, is_covered;
    bool is_dropped;
} throng_foothold;

typedef struct throng_level_storey {
    double z, lowest, highest;
} throng_level_storey;

typedef struct throng_level {
    const throng_fixture *mesh;
    double unit, islands;
    throng_level_options options;
    // The outermost columns are empty.
    uint32_t columns, rows;
    throng_point corner;
    throng_foothold *holds;
    uint32_t *queue; // With room for them all.
    uint32_t hold_count;
    double steep, cramped; // Square metres that were refused for their slope, and for headroom.
    throng_level_storey storeys[THRONG_MAX_STOREYS]; // Rising.
    uint32_t storey_count;
    throng_floor_plan *plan;
    throng_error *err;
} throng_level;

#define throng_level_refuse(level, ...)                                                            \
    throng_fail_at((level)->err, THRONG_BAD_INPUT, (level)->plan->file, 0, __VA_ARGS__)

// The stages, in order.
throng_status throng_level_find_footholds(throng_level *level);
throng_status throng_level_drop_islands(throng_level *level);
throng_status throng_level_find_storeys(throng_level *level);
// Adds links to the plan, and gives what lies near a storey's height to that storey.
throng_status throng_level_find_flights(throng_level *level);

// Which footholds a flood may enter.
typedef struct throng_level_sieve {
    float lowest, highest;
    bool only_flat;
} throng_level_sieve;

void throng_level_clear_marks(throng_level *level);
// Spreads over those that have no mark and no storey, and marks them. They are the first so many of
// the queue.
uint32_t throng_level_flood(throng_level *level, uint32_t seed, throng_level_sieve sieve);
throng_point throng_level_point(const throng_level *level, const throng_foothold *hold);
static inline double throng_level_size(const throng_level *level, double footholds) {
    return footholds * level->options.cell * level->options.cell;
}

#endif
