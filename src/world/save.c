// Writes a snapshot.
#include "gpu/gpu.h"
#include "world/flow.h"
#include "world/guests.h"
#include "world/models.h"

static void save_area(throng_codec *c, const throng_area *area) {
    throng_point origin = area->origin;
    throng_code_double(c, &origin.x);
    throng_code_double(c, &origin.y);
    throng_code(c, area->border.count);
    throng_code(c, area->border.spot_count);
    for (uint32_t i = 0; i < area->border.count; i++) throng_code(c, area->border.loops[i].count);
    for (uint32_t i = 0; i < area->border.spot_count; i++) {
        throng_code(c, (uint32_t)area->border.spots[i].x);
        throng_code(c, (uint32_t)area->border.spots[i].y);
    }
}

// Stops that share an area must still do so after loading, since they then share a queue. So a stop
// names the first stop with its area, counting through all routes, and only that one has the area.
static uint32_t first_with(const throng_world *world, const throng_area *area) {
    uint32_t number = 1;
    for (const throng_route *route = world->routes;; route++)
        for (uint32_t i = 0; i < route->stop_count; i++, number++)
            if (route->stops[i].given.area == area) return number;
}

static void save_routes(throng_codec *c, const throng_world *world) {
    throng_code(c, world->route_count);
    for (uint32_t slot = 0, number = 1; slot < world->route_count; slot++) {
        const throng_route *route = &world->routes[slot];
        throng_code(c, route->generation);
        throng_code(c, route->then);
        throng_code(c, route->weigh_queues);
        throng_code(c, route->stop_count);
        for (uint32_t i = 0; i < route->stop_count; i++, number++) {
            throng_stop stop = route->stops[i].given;
            uint32_t area = stop.area ? first_with(world, stop.area) : 0;
            throng_code_stop(c, &stop, &area);
            if (area == number) save_area(c, stop.area);
        }
    }
}

static void save_obstacles(throng_codec *c, const throng_obstacles *all) {
    throng_code(c, all->count);
    for (uint32_t i = 0; i < all->count; i++) {
        throng_obstacle obstacle = all->at[i];
        if (throng_code(c, obstacle.generation) % 2 == 0) continue;
        throng_code_pose(c, &obstacle);
        save_area(c, obstacle.shape);
    }
}

static void save_people(throng_codec *c, const throng_world *world) {
    throng_code(c, world->group_count);
    for (uint32_t i = 0; i < world->group_count; i++) {
        throng_group group = world->groups[i];
        throng_code_group(c, &group);
    }
    throng_code(c, world->slot_count);
    for (uint32_t i = 0; i < world->slot_count; i++) throng_code(c, world->slots[i].generation);
    throng_code(c, world->count);
    // By slot, since the order of rows differs between devices.
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        if (world->slots[slot].generation % 2 == 0) continue;
        throng_record record = throng_record_of(world, throng_row_of(world, slot));
        throng_code_record(c, &record);
    }
}

size_t throng_world_save(const throng_world *world, void *data, size_t capacity) {
    if (!world || world->reporting) return 0;
    if (world->gpu && !throng_gpu_fetch(world->gpu, THRONG_FETCH_ALL)) return 0;
    throng_codec c = {.out = data, .size = data ? capacity : 0};
    throng_seal_begin(&c, THRONG_SNAPSHOT_KIND, THRONG_SNAPSHOT_VERSION);
    throng_settings settings = {
        world->def,     world->ticks,     world->added,          world->left,
        world->removed, world->remainder, world->highest_serial, world->obstacles.version,
        world->range,   world->smallest,  world->largest,        world->fastest};
    throng_code_settings(&c, &settings);
    uint64_t place = throng_place_digest(world->place), graph = throng_graph_digest(world->place);
    throng_code_u64(&c, &place);
    throng_code_u64(&c, &graph);
    throng_focus focus = world->focus;
    throng_code_focus(&c, &focus);
    save_routes(&c, world);
    save_obstacles(&c, &world->obstacles);
    for (uint32_t i = 0; i < world->place->link_count; i++) {
        throng_car car = world->cars[i];
        throng_code_car(&c, &car);
    }
    save_people(&c, world);
    throng_save_models(&c, world);
    return throng_save_flow(&c, world) ? throng_seal_end(&c) : 0;
}
