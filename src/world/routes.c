// The routes that people share.
#include "base/def.h"
#include "base/memory.h"
#include "gpu/gpu.h"
#include "world/world.h"

#define FIRST_DEF_SIZE (offsetof(throng_route_def, unused) + sizeof(uint32_t))
#define FIRST_STOP_SIZE (offsetof(throng_stop, unused) + sizeof(uint32_t))
#define MAX_BOXES 32768
#define EVERYWHERE 1 // The box for areas past MAX_BOXES, whose walkers are checked on every tick.

void throng_route_def_init_sized(throng_route_def *def, size_t size, size_t stop_size) {
    throng_route_def defaults = {.then = THRONG_LEAVE, .stop_size = (uint32_t)stop_size};
    throng_def_init(def, size, &defaults, sizeof defaults);
}

throng_route *throng_find_route(const throng_world *world, throng_route_id id) {
    bool live = id.slot < world->route_count && id.generation % 2 == 1 &&
                world->routes[id.slot].generation == id.generation;
    return live ? &world->routes[id.slot] : NULL;
}

throng_status throng_check_route(const throng_world *world, throng_route_id id, throng_error *err) {
    if ((!id.slot && !id.generation) || throng_find_route(world, id)) return THRONG_OK;
    return throng_fail(err, THRONG_STALE_ID, "that route was removed, or was never added");
}

static throng_stop read_stop(const throng_route_def *def, uint32_t index) {
    throng_stop stop = {0};
    memcpy(&stop, (const char *)def->stops + (size_t)index * def->stop_size, def->stop_size);
    return stop;
}

static throng_status check_def(const throng_world *world, const throng_route_def *def,
                               throng_error *err) {
    if (def->stop_size < FIRST_STOP_SIZE || def->stop_size > sizeof(throng_stop))
        return throng_fail(err, THRONG_BAD_ARGUMENT, "stop_size is wrong; leave it as it was set");
    if (!def->stops || def->stop_count < 1 || def->stop_count > THRONG_MAX_STOPS)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "the route has %u stops; expected 1 to %d",
                           def->stops ? def->stop_count : 0, THRONG_MAX_STOPS);
    if ((uint32_t)def->then > THRONG_REPEAT)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "`then` is not a throng_then");
    for (uint32_t i = 0; i < def->stop_count; i++) {
        throng_stop stop = read_stop(def, i);
        const char *fault = NULL;
        if ((uint32_t)stop.kind > THRONG_STOP_RANDOM) fault = "is of no known kind";
        if (stop.kind == THRONG_STOP_AREA && !stop.area) fault = "has no area";
        if (stop.kind == THRONG_STOP_POINT && !(isfinite(stop.point.x) && isfinite(stop.point.y)))
            fault = "is not at a finite point";
        if (stop.storey >= world->place->storey_count) fault = "is on no storey of the place";
        if (!(stop.wait >= 0 && stop.wait <= THRONG_MAX_WAIT))
            fault = "has a wait that is out of range";
        if (stop.alternative && (!i || stop.kind == THRONG_STOP_RANDOM ||
                                 read_stop(def, i - 1).kind == THRONG_STOP_RANDOM))
            fault = "is an alternative, so it and the stop before must be points or areas";
        if (fault) return throng_fail(err, THRONG_BAD_ARGUMENT, "stop %u %s", i + 1, fault);
    }
    return THRONG_OK;
}

static int32_t take_box(throng_world *world, throng_bounds bounds) {
    int32_t box = world->free_box;
    if (box) world->free_box = world->boxes[box].x0;
    else if (world->box_count < MAX_BOXES &&
             throng_reserve(&world->def.allocator, world->boxes, (size_t)world->box_count + 1))
        box = world->box_count++;
    else return EVERYWHERE;
    world->boxes[box] = (throng_goal_box){bounds.low.x, bounds.low.y, bounds.high.x, bounds.high.y};
    return box;
}

static bool prepare_stop(throng_world *world, throng_stop given, throng_route_stop *stop) {
    const throng_place *place = world->place;
    *stop = (throng_route_stop){.given = given, .queue = THRONG_NONE};
    if (given.kind == THRONG_STOP_RANDOM) return true;
    if (given.kind == THRONG_STOP_POINT) {
        stop->point = throng_place_to_spot(place, given.storey, given.point);
        stop->goal =
            throng_goal_at(throng_stand_clear(place, stop->point, THRONG_THINNEST), given.storey);
        if (stop->goal.point.triangle == THRONG_NONE) return true;
    } else {
        if (!throng_goal_in(&stop->goal, place, given.storey, given.area, &world->def.allocator))
            return false;
        stop->box = take_box(world, stop->goal.bounds);
    }
    return throng_make_field(world->searchers[0], &stop->goal, &world->def.allocator);
}

static void find_alternatives(throng_route *route) {
    for (uint32_t first = 0, end; first < route->stop_count; first = end) {
        for (end = first + 1; end < route->stop_count && route->stops[end].given.alternative;)
            end++;
        for (uint32_t i = first; i < end; i++) {
            route->stops[i].first = (uint16_t)first;
            route->stops[i].end = (uint16_t)end;
        }
    }
}

static uint64_t bytes_of(const throng_route *route) {
    uint64_t bytes = throng_block_size(route->stops);
    for (uint32_t i = 0; i < route->stop_count; i++)
        bytes += throng_block_size(route->stops[i].goal.field) +
                 throng_block_size(route->stops[i].goal.thresholds);
    return bytes;
}

static void release_stops(throng_world *world, throng_route *route) {
    for (uint32_t i = 0; i < route->stop_count; i++) {
        throng_route_stop *stop = &route->stops[i];
        throng_goal_release(&stop->goal, &world->def.allocator);
        if (stop->box <= EVERYWHERE) continue;
        world->boxes[stop->box].x0 = world->free_box;
        world->free_box = stop->box;
    }
    throng_release(&world->def.allocator, route->stops);
    route->stops = NULL;
    route->stop_count = 0;
}

throng_status throng_route_add(throng_world *world, const throng_route_def *def,
                               throng_route_id *out, throng_error *err) {
    if (!world || !out) return throng_fail(err, THRONG_BAD_ARGUMENT, "the world or `out` is NULL");
    *out = (throng_route_id){0};
    throng_route_def own = {0};
    throng_status status =
        throng_def_read(&own, sizeof own, FIRST_DEF_SIZE, def, "throng_route_def", err);
    if (status == THRONG_OK) status = check_def(world, &own, err);
    if (status != THRONG_OK) return status;

    throng_route route = {.then = own.then, .weigh_queues = own.weigh_queues};
    uint32_t weighed = world->census.weighed + (own.weigh_queues ? own.stop_count : 0);
    route.stops = throng_allocate(&world->def.allocator, own.stop_count, sizeof *route.stops);
    bool ok = route.stops &&
              throng_reserve(&world->def.allocator, world->routes, world->route_count + 1) &&
              throng_reserve(&world->def.allocator, world->walkers, world->route_count + 1) &&
              throng_reserve(&world->def.allocator, world->census.queues, weighed);
    for (; ok && route.stop_count < own.stop_count; route.stop_count++)
        ok = prepare_stop(world, read_stop(&own, route.stop_count), &route.stops[route.stop_count]);
    if (!ok) status = throng_fail_memory(err);
    else if (world->gpu) status = throng_gpu_reserve(world->gpu, err);
    world->route_version++;
    if (status != THRONG_OK) {
        release_stops(world, &route);
        return status;
    }
    find_alternatives(&route);
    world->census.weighed = weighed;
    world->census.stale |= weighed > 0;
    uint32_t slot = world->free_route;
    if (slot == THRONG_NONE) slot = world->route_count++;
    else world->free_route = world->routes[slot].next_free;
    route.generation = world->routes[slot].generation + 1;
    world->routes[slot] = route;
    world->route_bytes += bytes_of(&route);
    *out = (throng_route_id){slot, route.generation};
    return THRONG_OK;
}

// Those who have arrived stay where they are, and no longer need their route. Returns how many
// still do.
static uint32_t let_go_of_arrived(throng_world *world, uint32_t slot) {
    uint32_t walkers = world->walkers[slot];
    for (uint32_t row = 0; row < world->row_count && walkers; row++) {
        const throng_body *body = &world->rows.bodies[row];
        if (body->state & THRONG_GONE || throng_status_of(body) != THRONG_ARRIVED ||
            throng_plan_of(world, row)->route != slot + 1)
            continue;
        throng_command command = {.kind = THRONG_COMMAND_FORGET,
                                  .slot = throng_slot_of(&world->rows.selves[row])};
        walkers -= throng_give_command(world, command, NULL) == THRONG_OK;
    }
    return walkers;
}

throng_status throng_route_remove(throng_world *world, throng_route_id route, throng_error *err) {
    if (!world) return throng_fail(err, THRONG_BAD_ARGUMENT, "the world is NULL");
    throng_route *found = throng_find_route(world, route);
    if (!found)
        return throng_fail(err, THRONG_STALE_ID, "that route was removed, or was never added");
    if (route.slot + 1 == world->carrying.outlets)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "that route holds the outlets of the flow");
    if (world->gpu && !throng_gpu_fetch_route(world->gpu, route.slot))
        return throng_gpu_status(world->gpu, err);
    uint32_t walkers = let_go_of_arrived(world, route.slot);
    if (walkers)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "%u people are still on that route", walkers);
    world->route_version++;
    world->route_bytes -= bytes_of(found);
    world->census.stale |= world->census.weighed > 0;
    world->census.weighed -= found->weigh_queues ? found->stop_count : 0;
    release_stops(world, found);
    found->generation++;
    found->next_free = world->free_route;
    world->free_route = route.slot;
    return THRONG_OK;
}

static bool is_same_exit(const throng_stop *a, const throng_stop *b) {
    if (a->kind != b->kind || a->storey != b->storey) return false;
    return a->kind == THRONG_STOP_AREA ? a->area == b->area
                                       : a->point.x == b->point.x && a->point.y == b->point.y;
}

static void find_queue(throng_census *census, throng_route_stop *stop, bool may_add) {
    stop->queue = THRONG_NONE;
    for (uint32_t i = 0; i < census->queue_count; i++)
        if (is_same_exit(census->queues[i].stop, &stop->given)) stop->queue = i;
    if (stop->queue != THRONG_NONE || !may_add) return;
    stop->queue = census->queue_count++;
    census->queues[stop->queue].stop = &stop->given;
}

void throng_assign_queues(throng_world *world) {
    if (!world->census.stale) return;
    world->census.queue_count = 0;
    world->census.stale = false;
    world->route_version++;
    for (int pass = 0; pass < 2; pass++)
        for (uint32_t i = 0; i < world->route_count; i++) {
            throng_route *route = &world->routes[i];
            for (throng_route_stop *s = route->stops; s && s < route->stops + route->stop_count;
                 s++)
                find_queue(&world->census, s, route->weigh_queues && s->end - s->first > 1);
        }
}

void throng_routes_release(throng_world *world) {
    for (uint32_t i = 0; i < world->route_count; i++) release_stops(world, &world->routes[i]);
    throng_release(&world->def.allocator, world->routes);
    throng_release(&world->def.allocator, world->walkers);
    throng_release(&world->def.allocator, world->boxes);
    for (uint32_t i = 0; i < world->own_area_count; i++) throng_area_destroy(world->own_areas[i]);
    throng_release(&world->def.allocator, world->own_areas);
}
