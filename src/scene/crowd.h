// One entry of a scene's `crowds`, and what follows from it for each of its people.
#ifndef THRONG_SCENE_CROWD_H
#define THRONG_SCENE_CROWD_H

#include <throng/world.h>

#include "formats/text.h"
#include "scene/spans.h"

// A normal distribution, cut off at `low` and `high`. A mean of 0 leaves it to each body.
typedef struct throng_spread {
    double mean, sd, low, high;
} throng_spread;

typedef enum throng_facing {
    THRONG_FACE_FREELY, // The way they first go; or any way, if they have nowhere to go.
    THRONG_FACE_HEADING,
    THRONG_FACE_POINT,
} throng_facing;

typedef struct throng_crowd {
    throng_origin origin;      // Of its start, or else of the crowd.
    throng_origin goal_origin; // Of its route or goals.
    uint32_t first_serial, count;

    const throng_area *start; // NULL if the scene gives exact spots.
    throng_point *spots;      // One each; NULL if they are found as people enter.
    double rate;              // People a second; 0 for all at once.
    throng_spans doorway;     // With a rate, the walkable part of `start`.

    throng_point *goals; // One each, or NULL.
    throng_stop *stops;
    uint32_t stop_count;
    throng_then then;

    throng_spread speed, radius;
    throng_facing facing;
    double heading;
    throng_point face;
} throng_crowd;

// `index` counts within the crowd. All these give the same bits on every machine.
double throng_crowd_radius(const throng_crowd *crowd, uint64_t seed, uint32_t index);
// Everything but the route.
throng_person_def throng_crowd_person(const throng_crowd *crowd, const throng_world_def *world,
                                      uint32_t index, throng_point spot);
// How many should have entered by `time`.
uint32_t throng_crowd_due(const throng_crowd *crowd, double time);

#endif
