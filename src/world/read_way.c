// Reading somebody's way out of a world.
#include "base/error.h"
#include "gpu/gpu.h"
#include "world/world.h"

typedef struct way_writer {
    double *points;
    uint32_t capacity, count;
} way_writer;

static void put(way_writer *w, double x, double y, double z) {
    if (w->count == w->capacity) return;
    double *point = w->points + (size_t)3 * w->count++;
    point[0] = x;
    point[1] = y;
    point[2] = z;
}

// Somebody who stood there would be found at the right height, on a flight too.
static void put_spot(way_writer *w, const throng_world *world, throng_glimpse row, throng_spot at) {
    row.body.x = at.x;
    row.body.y = at.y;
    throng_person there = throng_person_from(world, &row.body, NULL, &row.self);
    put(w, there.x, there.y, there.z);
}

uint32_t throng_person_read_way(throng_world *world, throng_person_id id, double *points,
                                uint32_t capacity) {
    throng_glimpse row;
    if (!world || !points || throng_check_person_id(world, id, NULL) != THRONG_OK ||
        (world->gpu && !throng_gpu_fetch(world->gpu, THRONG_FETCH_ALL)) ||
        throng_glimpse_slot(world, id.slot, &row, NULL) != THRONG_OK)
        return 0;
    const throng_plan *plan = &world->plans[id.slot];
    if (row.self.tag & THRONG_ABOARD || (plan->phase != THRONG_GOING && plan->phase != THRONG_HELD))
        return 0;
    const throng_place *place = world->place;
    way_writer w = {.capacity = capacity};
    w.points = points;
    throng_way way = plan->way;
    while (way.node != THRONG_NONE) {
        put_spot(&w, world, row, throng_way_spot(&way, &place->graph, 0));
        if (throng_way_advance(&way, &place->graph)) continue;
        put_spot(&w, world, row, throng_way_spot(&way, &place->graph, 1));
        return w.count;
    }
    put_spot(&w, world, row, way.end);
    if (!way.gate) return w.count;
    const throng_gate *gate = &place->gates.at[way.gate - 1];
    const throng_link_def *link = &place->links[gate->link];
    if (gate->sheet >= place->storey_count) return w.count; // They are leaving the link.
    throng_point beyond = gate->end ? link->from : link->to;
    put(&w, beyond.x, beyond.y, place->sheets[gate->end ? link->from_storey : link->to_storey].z);
    return w.count;
}
