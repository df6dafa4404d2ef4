// Exits at doors, which every format makes in one way: a passage as wide as the door is added
// beyond it, and the exit is its far end. An exit any nearer lets too many through.
#ifndef THRONG_FORMATS_DOORS_H
#define THRONG_FORMATS_DOORS_H

#include "formats/plan.h"
#include "formats/planar.h"

#define THRONG_PASSAGE 1.2 // Metres from a door to the end of its passage.
#define THRONG_NARROWEST_DOOR 0.5

// What a door may be in. The last two may be NULL.
typedef struct throng_door_site {
    throng_planar *planar;
    throng_geometry building, ground;
    throng_geometry walls;     // Cut through only if the passage would not meet the ground.
    throng_geometry obstacles; // Never cut through.
} throng_door_site;

// All NULL if the door is not at the building's border.
typedef struct throng_passage_way {
    throng_geometry outside, exit; // The second is the far end of the first.
    throng_geometry ground;        // To be added.
    bool cuts_wall;
} throng_passage_way;

// `door` is a straight line.
throng_passage_way throng_door_passage(const throng_door_site *site, throng_geometry door);
// Makes the zone the exit of the passage. The caller adds the ground.
throng_status throng_door_keep(throng_planar *p, throng_passage_way way, throng_zone *zone,
                               throng_error *err);
throng_status throng_door_note_cut(throng_planar *p, throng_geometry door, throng_note note,
                                   throng_floor_plan *plan, throng_error *err);

// Of each exit without a passage that people can enter more easily than the door that it covers.
throng_status throng_warn_of_exits_before_doors(throng_floor_plan *plan, throng_error *err);

#endif
