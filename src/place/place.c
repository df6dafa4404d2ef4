#include "place/place.h"

#include "base/def.h"
#include "base/memory.h"
#include "place/atlas.h"
#include "place/flight.h"
#include "place/terrain.h"

#define FIRST_STOREY_SIZE (offsetof(throng_storey_def, z) + sizeof(double))
#define FIRST_LINK_SIZE (offsetof(throng_link_def, one_way) + sizeof(uint32_t))
#define FIRST_PLACE_SIZE (offsetof(throng_place_def, allocator) + sizeof(throng_allocator))
#define MAX_HEIGHT 1e5
#define STEEPEST 3 // Rise over run.

static const throng_link_def link_defaults = {.width = 1.2, .seconds = 5, .capacity = 1};

void throng_storey_def_init_sized(throng_storey_def *def, size_t size) {
    throng_def_init(def, size, &(throng_storey_def){0}, sizeof *def);
}

void throng_link_def_init_sized(throng_link_def *def, size_t size) {
    throng_def_init(def, size, &link_defaults, sizeof link_defaults);
}

void throng_place_def_init_sized(throng_place_def *def, size_t size) {
    throng_def_init(def, size, &(throng_place_def){0}, sizeof *def);
}

// The caller's array has the stride that its first item states.
static const void *item_of(const void *array, uint32_t index) {
    uint32_t size = 0;
    if (array) memcpy(&size, array, sizeof size);
    return array ? (const char *)array + (size_t)index * size : NULL;
}

static throng_status read_storey(const void *given, throng_storey_def *storey, throng_error *err) {
    throng_status status =
        throng_def_read(storey, sizeof *storey, FIRST_STOREY_SIZE, given, "throng_storey_def", err);
    const throng_limit height = {"z", storey->z, -MAX_HEIGHT, MAX_HEIGHT};
    return status == THRONG_OK ? throng_check_limits(&height, 1, err) : status;
}

static throng_status read_link(const void *given, const throng_storey_def *storeys, uint32_t count,
                               throng_link_def *link, throng_error *err) {
    *link = link_defaults;
    throng_status status =
        throng_def_read(link, sizeof *link, FIRST_LINK_SIZE, given, "throng_link_def", err);
    if (status != THRONG_OK) return status;
    link->size = sizeof *link;
    link->one_way = link->one_way || link->kind == THRONG_ESCALATOR;
    const throng_limit limits[] = {{"kind", link->kind, THRONG_STAIR, THRONG_LADDER},
                                   {"from_storey", link->from_storey, 0, count - 1},
                                   {"to_storey", link->to_storey, 0, count - 1},
                                   {"from.x", link->from.x, -1e9, 1e9},
                                   {"from.y", link->from.y, -1e9, 1e9},
                                   {"to.x", link->to.x, -1e9, 1e9},
                                   {"to.y", link->to.y, -1e9, 1e9},
                                   {"width", link->width, 0.3, 100},
                                   {"up_speed", link->up_speed, 0, THRONG_MAX_SPEED},
                                   {"down_speed", link->down_speed, 0, THRONG_MAX_SPEED},
                                   {"seconds", link->seconds, 0, 3600},
                                   {"capacity", link->capacity, 1, 1000}};
    status = throng_check_limits(limits, sizeof limits / sizeof *limits, err);
    if (status != THRONG_OK || !throng_is_flight(link)) return status;
    double rise = fabs(storeys[link->to_storey].z - storeys[link->from_storey].z);
    double least = fmax(rise / STEEPEST, 0.25), length = throng_mouth_of(link, 0).length;
    if (length >= least) return THRONG_OK;
    return throng_fail(err, THRONG_BAD_ARGUMENT,
                       "its ends are %.3g m apart on the plan; expected at least %.3g m for a "
                       "flight that rises %.3g m",
                       length, least, rise);
}

static throng_status build(throng_place *place, const throng_place_def *def,
                           throng_storey_def *storeys, uint32_t *faulty, throng_error *err) {
    throng_status status = THRONG_OK;
    for (uint32_t i = 0; i < def->storey_count && status == THRONG_OK; i++)
        status = read_storey(item_of(def->storeys, i), &storeys[i], err);
    for (uint32_t i = 0; i < def->link_count && status == THRONG_OK; i++) {
        status =
            read_link(item_of(def->links, i), storeys, def->storey_count, &place->links[i], err);
        if (status != THRONG_OK) *faulty = i;
    }
    if (status == THRONG_OK)
        status = throng_atlas_build(place, storeys, &def->allocator, faulty, err);
    if (status != THRONG_OK) return status;
    throng_area *ground = place->ground;
    status =
        throng_walls_build(&place->walls, &ground->border, ground->bounds, &def->allocator, err);
    if (status == THRONG_OK) status = throng_graph_build(&place->graph, ground, err);
    return status == THRONG_OK ? throng_gates_build(place, err) : status;
}

throng_status throng_place_build(const throng_place_def *def, throng_place **out,
                                 throng_error *err) {
    if (!out) return throng_fail(err, THRONG_BAD_ARGUMENT, "`out` is NULL");
    *out = NULL;
    throng_place_def own = {0};
    throng_status status =
        throng_def_read(&own, sizeof own, FIRST_PLACE_SIZE, def, "throng_place_def", err);
    if (status != THRONG_OK) return status;
    uint32_t unasked, *faulty = own.faulty_link ? own.faulty_link : &unasked;
    *faulty = THRONG_NONE;
    const throng_limit limits[] = {{"storey_count", own.storey_count, 1, THRONG_MAX_STOREYS},
                                   {"link_count", own.link_count, 0, THRONG_MAX_LINKS}};
    status = throng_check_limits(limits, 2, err);
    if (status != THRONG_OK) return status;

    const throng_allocator *allocator = &own.allocator;
    throng_place *place = throng_allocate(allocator, 1, sizeof *place);
    if (!place) return throng_fail_memory(err);
    place->allocator = own.allocator;
    place->storey_count = own.storey_count;
    place->link_count = own.link_count;
    place->sheets =
        throng_allocate(allocator, own.storey_count + own.link_count, sizeof *place->sheets);
    place->links = throng_allocate(allocator, own.link_count, sizeof *place->links);
    throng_storey_def *storeys = throng_allocate(allocator, own.storey_count, sizeof *storeys);
    status = place->sheets && place->links && storeys ? build(place, &own, storeys, faulty, err)
                                                      : throng_fail_memory(err);
    throng_release(allocator, storeys);
    if (status == THRONG_OK) *out = place;
    else throng_place_destroy(place);
    return status;
}

throng_status throng_place_create(const throng_ring *rings, uint32_t ring_count,
                                  const throng_allocator *allocator, throng_place **out,
                                  throng_error *err) {
    throng_storey_def storey = {sizeof storey, ring_count, rings, 0};
    throng_place_def def = {.size = sizeof def, .storey_count = 1, .storeys = &storey};
    if (allocator) def.allocator = *allocator;
    return throng_place_build(&def, out, err);
}

void throng_place_destroy(throng_place *place) {
    if (!place) return;
    throng_allocator allocator = place->allocator;
    throng_gates_release(&place->gates, &allocator);
    throng_graph_release(&place->graph, &allocator);
    throng_walls_release(&place->walls, &allocator);
    for (uint32_t i = 0; place->sheets && i < place->storey_count; i++)
        if (place->sheets[i].ground != place->ground) throng_area_destroy(place->sheets[i].ground);
    throng_area_destroy(place->ground);
    throng_release(&allocator, place->sheets);
    throng_release(&allocator, place->links);
    throng_release(&allocator, place);
}

const throng_area *throng_place_ground(const throng_place *place, uint32_t storey) {
    return storey < place->storey_count ? place->sheets[storey].ground : NULL;
}

double throng_place_height(const throng_place *place, uint32_t storey) {
    return storey < place->storey_count ? place->sheets[storey].z : NAN;
}

void throng_place_set_terrain(throng_place *place, const throng_terrain *terrain) {
    place->terrain = terrain;
}

const throng_terrain *throng_place_terrain(const throng_place *place, uint32_t storey) {
    return place && storey == 0 ? place->terrain : NULL;
}

bool throng_place_link(const throng_place *place, uint32_t index, throng_link_def *link,
                       size_t size) {
    if (index >= place->link_count) return false;
    throng_def_init(link, size, &place->links[index], sizeof *place->links);
    return true;
}

double throng_place_clearance(const throng_place *place, uint32_t storey, throng_point point) {
    if (storey >= place->storey_count || !throng_area_contains(place->sheets[storey].ground, point))
        return -1;
    throng_spot p = throng_place_to_spot(place, storey, point);
    return throng_walls_distance(&place->walls, p, THRONG_WALL_REACH * THRONG_METRE, NULL) /
           THRONG_METRE;
}
