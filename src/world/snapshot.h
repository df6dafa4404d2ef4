// The parts of a snapshot, each of which is read and written by one function. In order:
//
//   settings, with any search but the default (from version 3); two digests of the place; the focus
//   (from version 2); routes; obstacles; cars; groups; slots; people; the models' settings and
//   natures, unless all are as usual, and any flow (both from version 3)
//
// Each list starts with its length. Any change to what is coded, or to what its bits mean, needs a
// new version, and load.c must go on reading the old ones.
#ifndef THRONG_WORLD_SNAPSHOT_H
#define THRONG_WORLD_SNAPSHOT_H

#include "base/codec.h"
#include "world/world.h"

#define THRONG_SNAPSHOT_KIND "THRONGw\n"
#define THRONG_SNAPSHOT_VERSION 3

// What a world is made from, and its counters.
typedef struct throng_settings {
    throng_world_def def;
    uint64_t ticks, added, left, removed;
    double remainder;
    uint32_t highest_serial, obstacle_version;
    int32_t range, smallest, largest, fastest;
} throng_settings;

typedef struct throng_record {
    throng_body body;
    throng_aim aim;
    throng_self self;
    throng_plan plan;
} throng_record;

#define THRONG_RECORD_WORDS 32

void throng_code_settings(throng_codec *c, throng_settings *settings);
void throng_code_focus(throng_codec *c, throng_focus *focus);
// `area` is the number, from 1 and through all routes, of the first stop with this area; or 0.
void throng_code_stop(throng_codec *c, throng_stop *stop, uint32_t *area);
void throng_code_pose(throng_codec *c, throng_obstacle *obstacle);
void throng_code_car(throng_codec *c, throng_car *car);
void throng_code_group(throng_codec *c, throng_group *group);
void throng_code_record(throng_codec *c, throng_record *record);

static inline bool throng_is_radius(int32_t radius) {
    return radius >= THRONG_THINNEST && radius <= THRONG_MAX_RADIUS * THRONG_METRE;
}
// Gives a row to somebody whose slot is ready, and counts them in their route and group. False if
// the record could not be this world's.
bool throng_restore_record(throng_world *world, throng_record record);

// Of what the user gave: the ground, heights and links.
uint64_t throng_place_digest(const throng_place *place);
// Of the nodes and links that ways name, which another release may number otherwise.
uint64_t throng_graph_digest(const throng_place *place);

#endif
