// Ground that is not level: hills, or the terraces of a stand. It lifts those who are on a place's
// first storey as they are read out of a world, and so has no part in steering or in the hash.
#ifndef THRONG_PLACE_TERRAIN_H
#define THRONG_PLACE_TERRAIN_H

#include <throng/place.h>

typedef struct throng_terrain {
    // Above the storey, and never negative. It must give the same bits on every machine.
    double (*height)(const void *context, throng_point point);
    const void *context;
    double highest;
    // Level steps, with seats on all but the lowest. Otherwise it slopes, and has no jumps.
    bool terraced;
} throng_terrain;

// The terrain must outlive the place, and be set before anything else uses that.
void throng_place_set_terrain(throng_place *place, const throng_terrain *terrain);
// NULL if the place is NULL, or that storey is level.
const throng_terrain *throng_place_terrain(const throng_place *place, uint32_t storey);

static inline double throng_terrain_height(const throng_terrain *terrain, double x, double y) {
    return terrain->height(terrain->context, (throng_point){x, y});
}

// How fast somebody who moves so is rising.
static inline double throng_terrain_climb(const throng_terrain *terrain, double x, double y,
                                          double vx, double vy) {
    const double moment = 0.05; // Seconds, before and after.
    if (terrain->terraced) return 0;
    return (throng_terrain_height(terrain, x + moment * vx, y + moment * vy) -
            throng_terrain_height(terrain, x - moment * vx, y - moment * vy)) /
           (2 * moment);
}

#endif
