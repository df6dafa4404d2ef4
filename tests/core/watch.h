// Steps a world and notes the worst that happens in it.
#ifndef THRONG_TESTS_WATCH_H
#define THRONG_TESTS_WATCH_H

#include "scenes.h"

#define MOST_WATCHED 1024 // Serials must be lower.

typedef struct watch {
    throng_world *world;
    const throng_place *place;
    throng_person people[MOST_WATCHED]; // By serial, as last seen.
    double seen_at[MOST_WATCHED];       // When that was.
    double overlap, in_wall;            // The deepest.
    double stride, climb;               // The longest in one tick, on the plan and upwards.
    double last_move;                   // The last time at which anybody moved.
    uint32_t under_way;                 // Now.
} watch;

watch *start_watching(throng_world *world, const throng_place *place);
// Runs one tick, and checks that nobody is lost.
void watch_tick(watch *w);
void watch_for(watch *w, double seconds);
// Until nobody is walking. Returns the world's time, or infinity if `seconds` were not enough.
double watch_to_end(watch *w, double seconds);
// Checks that bodies and walls stayed solid, and destroys the watch and the world.
void finish_watching(watch *w);

// Adds people of radius 0.2 on a lattice with `columns` columns, 0.6 m apart.
void add_block(throng_world *world, uint32_t storey, throng_point corner, int columns, int count,
               throng_route_id route);
// The caller destroys the area, after the world.
throng_stop box_stop(uint32_t storey, double x0, double y0, double x1, double y1);
void destroy_stop(throng_stop stop);
// Two rooms 10 m square, with doors in the wall at x = 10, each given by its middle and width.
throng_place *two_rooms(const double (*doors)[2], int count, double thickness);

#endif
