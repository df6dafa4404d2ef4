// Places and crowds for tests, written in C since the core reads no files.
#ifndef THRONG_TESTS_SCENES_H
#define THRONG_TESTS_SCENES_H

#include <math.h>
#include <throng/world.h>

#include "check.h"

#define MAX_RINGS 256
#define MAX_POINTS 4096

typedef struct floor_plan {
    throng_ring rings[MAX_RINGS];
    throng_point points[MAX_POINTS];
    uint32_t ring_count, point_count;
} floor_plan;

void add_ring(floor_plan *p, throng_ring_kind kind, const throng_point *points, uint32_t count);
void add_box(floor_plan *p, throng_ring_kind kind, double x0, double y0, double x1, double y1);
// A star-shaped ring with 3 to 8 corners, up to `size` from its centre.
void add_blob(floor_plan *p, throng_ring_kind kind, throng_point centre, double size,
              uint64_t *dice);
throng_place *place_of(const floor_plan *p);
throng_place *empty_room(double width, double height);
// A room 30 m square with `count` blobs in it.
throng_place *cluttered_room(int count, uint64_t *dice);

double roll(uint64_t *dice, double low, double high);
throng_point roll_clear(const throng_place *place, double radius, uint64_t *dice);

// The defaults, for `place`.
throng_world_def def_for(const throng_place *place);
throng_world *world_of(throng_world_def def);
// They walk at 1.3 m/s.
throng_person_id add_person(throng_world *world, throng_point at, double radius);
throng_person_id add_walker(throng_world *world, throng_point at, throng_point goal,
                            throng_then then);
throng_route_id add_route(throng_world *world, throng_stop stop, throng_then then);
throng_person person_of(throng_world *world, throng_person_id id);
throng_world_info info_of(const throng_world *world);
void run_for(throng_world *world, double seconds);
// The metres that somebody walks until they arrive; infinite if they do not within `seconds`.
double walk_to_end(throng_world *world, throng_person_id id, double seconds);

// The most by which any two bodies, or a body and a wall, now intersect.
double deepest_overlap(const throng_world *world);
double deepest_in_wall(const throng_world *world, const throng_place *place);

// Memory hooks that count, and refuse once `allowed` blocks have been taken.
typedef struct ledger {
    int64_t taken, live, allowed;
} ledger;
throng_allocator allocator_of(ledger *l);

static inline double distance(throng_point a, throng_point b) {
    return hypot(a.x - b.x, a.y - b.y);
}
static inline throng_point where(throng_person p) { return (throng_point){p.x, p.y}; }

#endif
