// One entry of a scene's `crowds`, and what follows from it for each of its people.
#ifndef THRONG_SCENE_CROWD_H
#define THRONG_SCENE_CROWD_H

#include <throng/look.h>
#include <throng/policy.h>
#include <throng/world.h>

#include "formats/text.h"
#include "scene/cues.h"
#include "scene/inflow.h"
#include "scene/seating.h"
#include "scene/spans.h"

// A normal distribution, cut off at `low` and `high`; or an even one between them, if `sd` is 0. A
// speed, radius or mass with a mean of 0 is left to each body.
typedef struct throng_spread {
    double mean, sd, low, high;
} throng_spread;

typedef enum throng_mobility {
    THRONG_FULLY_MOBILE,
    THRONG_IMPAIRED,
    THRONG_IN_WHEELCHAIR,
} throng_mobility;

typedef enum throng_facing {
    THRONG_FACE_FREELY, // The way they first go; or any way, if they do not set off at once.
    THRONG_FACE_HEADING,
    THRONG_FACE_POINT,
    THRONG_FACE_FROM_SEAT,
} throng_facing;

#define THRONG_SECTORS 36 // Of a circle that a crowd goes round.

typedef struct throng_crowd {
    throng_origin origin;      // Of its start, or else of the crowd.
    throng_origin goal_origin; // Of its route or goals.
    throng_origin group_origin;
    const char *name; // Or NULL.
    uint32_t first_serial, count;
    uint32_t smallest_group, largest_group; // 1 for people who are alone.

    const throng_area *start;           // NULL if the scene gives exact spots.
    throng_point *spots;                // One each; NULL if they are found later.
    uint32_t storey;                    // Of `start`, or of the first exact spot.
    uint32_t *storeys;                  // One for each exact spot, or NULL.
    const throng_fixed_seat **seats;    // One each, or NULL.
    const struct throng_reel *playback; // If they are recorded, and then have no start.
    throng_inflow inflow;
    throng_spans doorway;   // With an inflow or strips, the walkable part of `start`.
    uint32_t *strip_firsts; // Who is first in each strip, and then the count. NULL without strips.

    throng_point *goals; // One each, or NULL.
    uint32_t *goal_storeys;
    throng_stop *stops;
    const char **stop_names; // NULL for each that is not from `areas`, and for a circle.
    uint32_t stop_count;
    throng_then then;
    bool starts_anywhere; // It names no start.
    bool weighs_queues;
    const struct throng_quest_def *quest;   // NULL unless a swarm leads them.
    const throng_navigator_def *navigation; // NULL if they take ordinary ways.
    bool has_clearance;                     // Whether the scene gave that one.
    bool carried;                           // By the scene's flow.
    // If they circle, the stops are sectors round `centre`, and are there twice over.
    bool circles;
    throng_point centre;

    const throng_cast *cast; // The scene's, which gives each body.
    throng_spread speed, radius, mass, delay;
    throng_model model;
    bool is_weighed;              // Whether those with no `mass` get their bodies' own.
    double spacing;               // The least metres between two starts.
    double impaired, wheelchairs; // Shares.
    throng_rank rank;
    throng_facing facing;
    double heading;
    throng_point face;

    const char *styles;      // As throng_frame_set_styles takes them, or NULL.
    throng_deed deed;        // While they stand.
    throng_deed *stop_deeds; // One for each stop.
    uint32_t machine;        // One more than its index in the script, or 0.
} throng_crowd;

// `index` counts within the crowd. All these give the same bits on every machine.
double throng_crowd_radius(const throng_crowd *crowd, uint64_t seed, uint32_t index);
// The radius of the ground that a body of `radius` keeps to itself at the start.
double throng_crowd_room(const throng_crowd *crowd, double radius);
double throng_crowd_delay(const throng_crowd *crowd, uint64_t seed, uint32_t index);
uint32_t throng_crowd_storey(const throng_crowd *crowd, uint32_t index);
// `first` leads a group. The last group has whoever is left.
uint32_t throng_crowd_group_size(const throng_crowd *crowd, uint64_t seed, uint32_t first);
// Everything but the route.
throng_person_def throng_crowd_person(const throng_crowd *crowd, const throng_world_def *world,
                                      uint32_t index, throng_point spot);
bool throng_crowd_radii_vary(const throng_crowd *crowd);
// The stop with which somebody who starts at `spot` begins to circle.
uint32_t throng_crowd_first_sector(const throng_crowd *crowd, throng_point spot);
// Whether any stop has an alternative.
bool throng_crowd_has_choice(const throng_crowd *crowd);
// How many should have entered by `time`.
uint32_t throng_crowd_due(const throng_crowd *crowd, double time);

#endif
