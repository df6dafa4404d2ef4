#include "render/bounds.h"

#include <math.h>

#include "place/terrain.h"

#define SAMPLES 128

static throng_box joined(throng_box a, throng_box b) {
    return (throng_box){fmin(a.x0, b.x0), fmin(a.y0, b.y0), fmax(a.x1, b.x1), fmax(a.y1, b.y1)};
}

throng_place_bounds throng_place_bounds_of(const throng_place *place) {
    throng_place_bounds bounds = {{INFINITY, INFINITY, -INFINITY, -INFINITY}, INFINITY, -INFINITY};
    for (uint32_t i = 0; throng_place_ground(place, i); i++) {
        bounds.plan = joined(bounds.plan, throng_area_bounds(throng_place_ground(place, i)));
        bounds.lowest = fmin(bounds.lowest, throng_place_height(place, i));
        bounds.highest = fmax(bounds.highest, throng_place_height(place, i));
    }
    const throng_terrain *terrain = throng_place_terrain(place, 0);
    if (terrain)
        bounds.highest = fmax(bounds.highest, throng_place_height(place, 0) + terrain->highest);
    return bounds;
}

static bool is_covered(const throng_place *place, throng_point point, double z) {
    for (uint32_t i = 0; throng_place_ground(place, i); i++)
        if (throng_place_height(place, i) > z &&
            throng_area_contains(throng_place_ground(place, i), point))
            return true;
    return false;
}

double throng_place_covered_share(const throng_place *place) {
    double most = 0;
    for (uint32_t i = 0; throng_place_ground(place, i); i++) {
        int covered = 0;
        for (uint64_t key = 0; key < SAMPLES; key++)
            covered +=
                is_covered(place, throng_area_random_point(throng_place_ground(place, i), key),
                           throng_place_height(place, i));
        most = fmax(most, (double)covered / SAMPLES);
    }
    return most;
}

double throng_place_height_above(const throng_place *place, double z) {
    double next = INFINITY;
    for (uint32_t i = 0; throng_place_ground(place, i); i++)
        if (throng_place_height(place, i) > z) next = fmin(next, throng_place_height(place, i));
    return next;
}
