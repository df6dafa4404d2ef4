#include "place/place.h"

#include "base/error.h"
#include "base/memory.h"

throng_status throng_place_create(const throng_ring *rings, uint32_t ring_count,
                                  const throng_allocator *allocator, throng_place **out,
                                  throng_error *err) {
    if (!out) return throng_fail(err, THRONG_BAD_ARGUMENT, "`out` is NULL");
    *out = NULL;
    throng_area *ground;
    throng_status status = throng_area_create(rings, ring_count, allocator, &ground, err);
    if (status != THRONG_OK) return status;
    throng_place *place = throng_allocate(allocator, 1, sizeof *place);
    if (!place) {
        throng_area_destroy(ground);
        return throng_fail_memory(err);
    }
    place->ground = ground;
    status = throng_walls_build(&place->walls, &ground->border, ground->bounds, allocator, err);
    if (status == THRONG_OK) status = throng_graph_build(&place->graph, ground, err);
    if (status == THRONG_OK) *out = place;
    else throng_place_destroy(place);
    return status;
}

void throng_place_destroy(throng_place *place) {
    if (!place) return;
    throng_area *ground = place->ground;
    throng_graph_release(&place->graph, &ground->allocator);
    throng_walls_release(&place->walls, &ground->allocator);
    throng_release(&ground->allocator, place);
    throng_area_destroy(ground);
}

const throng_area *throng_place_ground(const throng_place *place) { return place->ground; }

double throng_place_clearance(const throng_place *place, throng_point point) {
    throng_spot p = throng_area_to_spot(place->ground, point);
    if (throng_area_locate(place->ground, p) == THRONG_NONE) return -1;
    return throng_walls_distance(&place->walls, p, THRONG_WALL_REACH * THRONG_METRE, NULL) /
           THRONG_METRE;
}
