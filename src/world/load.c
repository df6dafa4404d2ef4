// Reads a snapshot. A right checksum proves nothing about who wrote it, so every number that could
// lead out of an array is checked.
#include "base/def.h"
#include "base/memory.h"
#include "gpu/gpu.h"
#include "world/flow.h"
#include "world/guests.h"
#include "world/models.h"

#define MAX_SPOT ((int32_t)((THRONG_MAX_EXTENT / 2 + 2) * THRONG_METRE))

typedef struct loader {
    throng_codec c;
    throng_world *world;
    const throng_allocator *allocator;
    throng_error *err;
} loader;

static throng_status damaged(const loader *l, const char *part) {
    return throng_fail(l->err, THRONG_BAD_INPUT, "the snapshot is damaged, in its %s", part);
}

// Anything but a lack of memory or a failing device is the snapshot's fault.
static throng_status blame(const loader *l, throng_status status, const char *part) {
    return status == THRONG_OK || status >= THRONG_NO_MEMORY ? status : damaged(l, part);
}

static bool read_border(loader *l, throng_loops *border) {
    uint32_t first = 0;
    for (uint32_t i = 0; i < border->count; i++) {
        border->loops[i] = (throng_loop){first, throng_code(&l->c, 0), 1, 0};
        if (border->loops[i].count < 3 || border->loops[i].count > border->spot_count - first)
            return false;
        first += border->loops[i].count;
    }
    const throng_bounds most = {{-MAX_SPOT, -MAX_SPOT}, {MAX_SPOT, MAX_SPOT}};
    for (uint32_t i = 0; i < border->spot_count; i++) {
        throng_code_i32(&l->c, &border->spots[i].x);
        throng_code_i32(&l->c, &border->spots[i].y);
        if (!throng_bounds_hold(most, border->spots[i])) return false;
    }
    return first == border->spot_count;
}

static throng_status load_area(loader *l, throng_area **out) {
    throng_point origin = {0, 0};
    throng_loops border = {0};
    throng_code_double(&l->c, &origin.x);
    throng_code_double(&l->c, &origin.y);
    throng_code_u32(&l->c, &border.count);
    throng_code_u32(&l->c, &border.spot_count);
    if (!(fabs(origin.x) <= 1e9 && fabs(origin.y) <= 1e9) || border.count > border.spot_count ||
        !throng_codec_holds(&l->c, border.spot_count, 2))
        return damaged(l, "areas");
    border.loops = throng_allocate(l->allocator, border.count, sizeof *border.loops);
    border.spots = throng_allocate(l->allocator, border.spot_count, sizeof *border.spots);
    throng_status status = THRONG_BAD_INPUT;
    if (!border.loops || !border.spots) status = throng_fail_memory(l->err);
    else if (read_border(l, &border))
        status = throng_area_restore(origin, &border, l->allocator, out, l->err);
    throng_loops_release(&border, l->allocator);
    return blame(l, status, "areas");
}

// The world's own areas are listed by stop, with NULL for a stop that has none of its own.
static throng_status load_stop(loader *l, throng_stop *stop) {
    throng_world *world = l->world;
    uint32_t area = 0, number = world->own_area_count + 1;
    throng_code_stop(&l->c, stop, &area);
    if (area > number) return damaged(l, "routes");
    if (!throng_reserve_items(l->allocator, &world->own_areas, number, sizeof(throng_area *)))
        return throng_fail_memory(l->err);
    world->own_area_count++;
    throng_status status = area == number ? load_area(l, &world->own_areas[area - 1]) : THRONG_OK;
    stop->area = area ? world->own_areas[area - 1] : NULL;
    return status;
}

static throng_status load_route(loader *l) {
    throng_world *world = l->world;
    throng_route_def def;
    throng_route_def_init(&def);
    uint32_t generation = throng_code(&l->c, 0);
    def.then = (throng_then)throng_code(&l->c, 0);
    def.weigh_queues = throng_code(&l->c, 0);
    def.stop_count = throng_code(&l->c, 0);
    if (def.stop_count > THRONG_MAX_STOPS || (generation % 2 == 0 && def.stop_count))
        return damaged(l, "routes");
    throng_stop *stops = throng_allocate(l->allocator, def.stop_count, sizeof *stops);
    throng_status status =
        stops && throng_reserve(l->allocator, world->routes, world->route_count + 1) &&
                throng_reserve(l->allocator, world->walkers, world->route_count + 1)
            ? THRONG_OK
            : throng_fail_memory(l->err);
    for (uint32_t i = 0; i < def.stop_count && status == THRONG_OK; i++)
        status = load_stop(l, &stops[i]);
    def.stops = stops;
    throng_route_id id;
    if (status == THRONG_OK && generation % 2)
        status = blame(l, throng_route_add(world, &def, &id, l->err), "routes");
    else if (status == THRONG_OK) world->route_count++;
    if (status == THRONG_OK) world->routes[world->route_count - 1].generation = generation;
    throng_release(l->allocator, stops);
    return status;
}

static throng_status load_routes(loader *l) {
    throng_world *world = l->world;
    uint32_t count = throng_code(&l->c, 0);
    throng_status status = throng_codec_holds(&l->c, count, 4) ? THRONG_OK : damaged(l, "routes");
    for (uint32_t i = 0; i < count && status == THRONG_OK; i++) status = load_route(l);
    for (uint32_t slot = world->route_count; slot-- > 0;) {
        if (world->routes[slot].generation % 2) continue;
        world->routes[slot].next_free = world->free_route;
        world->free_route = slot;
    }
    return status;
}

static throng_status load_obstacles(loader *l) {
    throng_obstacles *all = &l->world->obstacles;
    const throng_place *place = l->world->place;
    uint32_t count = throng_code(&l->c, 0);
    if (count > THRONG_MAX_OBSTACLES) return damaged(l, "obstacles");
    if (count && !throng_prepare_obstacles(l->world, count)) return throng_fail_memory(l->err);
    while (all->count < count) {
        throng_obstacle *obstacle = &all->at[all->count++];
        throng_code_u32(&l->c, &obstacle->generation);
        if (obstacle->generation % 2 == 0) continue;
        throng_code_pose(&l->c, obstacle);
        throng_status status = load_area(l, &obstacle->shape);
        if (status != THRONG_OK) return status;
        if (obstacle->storey >= place->storey_count ||
            obstacle->shape->border.spot_count > THRONG_MAX_OBSTACLE_VERTICES)
            return damaged(l, "obstacles");
        if (!throng_obstacle_put(all, obstacle, obstacle->pose, place, l->allocator))
            return throng_fail_memory(l->err);
        all->live++;
    }
    return THRONG_OK;
}

// ---- People ----

static bool is_velocity(const throng_world *world, int32_t packed) {
    double x = (int16_t)(packed & 0xffff), y = packed >> 16;
    return sqrt(x * x + y * y) <= throng_top_speed(world) * THRONG_SPEED_UNITS + 4;
}

static bool is_sound_ride(const throng_place *place, const throng_record *r) {
    const throng_ride *ride = &r->plan.ride;
    const throng_bounds car = {{-4 * THRONG_METRE, -4 * THRONG_METRE},
                               {4 * THRONG_METRE, 4 * THRONG_METRE}};
    return ride->gate < place->gates.count && !place->gates.at[ride->gate].area &&
           throng_sheet_at(place, r->body.y) ==
               place->storey_count + place->gates.at[ride->gate].link &&
           throng_bounds_hold(place->reach, ride->from) && throng_bounds_hold(car, ride->berth) &&
           !(r->aim.manner & ~(THRONG_AIM_NONE | THRONG_AIM_STOP));
}

static bool is_sound_plan(const throng_world *world, const throng_record *r) {
    const throng_place *place = world->place;
    const throng_plan *plan = &r->plan;
    if (plan->route > world->route_count || plan->group > world->group_count ||
        (plan->route && plan->stop >= world->routes[plan->route - 1].stop_count) ||
        plan->then > (plan->route ? THRONG_REPEAT : THRONG_STAY))
        return false;
    if (!(plan->beyond >= 0 && plan->beyond < 1e30F) ||
        !throng_bounds_hold(place->reach, plan->point))
        return false;
    if (r->self.tag & THRONG_ABOARD) return is_sound_ride(place, r);
    uint32_t sheet = throng_sheet_at(place, r->body.y);
    return throng_way_is_sound(plan->way, place) &&
           (sheet < place->storey_count ||
            throng_is_flight(&place->links[sheet - place->storey_count]));
}

static bool is_sound(const throng_world *world, const throng_record *r) {
    const throng_place *place = world->place;
    int32_t top = throng_round(throng_top_speed(world) * THRONG_SPEED_UNITS);
    return !(r->body.state & THRONG_GONE) && !(r->self.tag & THRONG_IMAGE) &&
           throng_is_radius(throng_radius_of(&r->body)) &&
           throng_bounds_hold(place->ground->bounds, throng_spot_of(&r->body)) &&
           throng_bounds_hold(place->reach, throng_aim_spot(&r->aim)) &&
           is_velocity(world, r->body.velocity) && r->plan.speed <= top &&
           (r->self.pace & 0xffff) <= top &&
           (!(r->aim.manner & THRONG_AIM_DRIVEN) || is_velocity(world, r->aim.onward)) &&
           is_sound_plan(world, r);
}

bool throng_restore_record(throng_world *world, throng_record r) {
    bool lost_way = world->lost_ways && !(r.self.tag & THRONG_ABOARD);
    if (lost_way) r.plan.way = throng_straight_way(r.plan.way.end);
    if (!is_sound(world, &r)) return false;
    throng_route *route = r.plan.route ? &world->routes[r.plan.route - 1] : NULL;
    int32_t box = route && r.self.pace >> 16 ? route->stops[r.plan.stop].box : 0;
    r.self.pace = (r.self.pace & 0xffff) | box << 16;
    if (route) world->walkers[r.plan.route - 1]++;
    if (r.plan.group) world->groups[r.plan.group - 1].members++;
    world->grouped += r.plan.group != 0;
    world->has_placed |= throng_is_placed(r.aim.manner);

    world->has_unplanned |= (r.self.tag & THRONG_UNPLANNED) != 0;
    throng_append_record(world, &r);
    if (lost_way) throng_replan_row(world, world->row_count - 1);
    return true;
}

static bool load_person(loader *l) {
    throng_world *world = l->world;
    throng_record r = {0};
    throng_code_record(&l->c, &r);
    uint32_t slot = throng_slot_of(&r.self);
    world->count++;
    return slot < world->slot_count && world->slots[slot].generation % 2 &&
           world->slots[slot].row == THRONG_NONE && throng_restore_record(world, r);
}

static throng_status load_groups(loader *l) {
    throng_world *world = l->world;
    uint32_t count = throng_code(&l->c, 0);
    if (count > world->def.capacity || !throng_codec_holds(&l->c, count, 3))
        return damaged(l, "groups");
    if (!throng_reserve(l->allocator, world->groups, count)) return throng_fail_memory(l->err);
    for (; world->group_count < count; world->group_count++) {
        throng_code_group(&l->c, &world->groups[world->group_count]);
        if (!throng_is_radius(world->groups[world->group_count].radius))
            return damaged(l, "groups");
    }
    return THRONG_OK;
}

// Also checks that every slot in use has its person.
static bool list_free_slots(throng_world *world) {
    for (uint32_t slot = world->slot_count; slot-- > 0;) {
        if (world->slots[slot].row != THRONG_NONE) continue;
        if (world->slots[slot].generation % 2) return false;
        world->slots[slot].row = world->free_slot;
        world->free_slot = slot;
    }
    for (uint32_t group = world->group_count; group > 0; group--) {
        if (world->groups[group - 1].members) continue;
        world->groups[group - 1].next_free = world->free_group;
        world->free_group = group;
    }
    return true;
}

static throng_status load_people(loader *l) {
    throng_world *world = l->world;
    uint32_t slots = throng_code(&l->c, 0);
    if (slots > world->def.capacity || !throng_codec_holds(&l->c, slots, 1))
        return damaged(l, "people");
    for (; world->slot_count < slots; world->slot_count++)
        world->slots[world->slot_count] = (throng_slot){throng_code(&l->c, 0), THRONG_NONE};
    uint32_t count = throng_code(&l->c, 0);
    bool ok = count <= slots && throng_codec_holds(&l->c, count, THRONG_RECORD_WORDS);
    while (ok && world->count < count) ok = load_person(l);
    return ok && list_free_slots(world) ? THRONG_OK : damaged(l, "people");
}

// ---- The whole ----

static throng_status load_contents(loader *l, const throng_settings *settings) {
    throng_world *world = l->world;
    if (!throng_order_restore(world, settings->range, settings->smallest, settings->largest,
                              settings->fastest) ||
        !(fabs(settings->remainder) <= 2 * settings->def.time_step))
        return damaged(l, "settings");
    world->ticks = settings->ticks;
    world->added = settings->added;
    world->left = settings->left;
    world->removed = settings->removed;
    world->remainder = settings->remainder;
    world->highest_serial = settings->highest_serial;
    throng_focus focus = {0};
    if (l->c.version >= 2) throng_code_focus(&l->c, &focus);
    if (focus.range && throng_world_set_focus(world, focus.point, focus.range, NULL) != THRONG_OK)
        return damaged(l, "focus");
    throng_status status = load_routes(l);
    if (status == THRONG_OK) status = load_obstacles(l);
    world->obstacles.version = settings->obstacle_version;
    for (uint32_t i = 0; i < world->place->link_count; i++) throng_code_car(&l->c, &world->cars[i]);
    if (status == THRONG_OK) status = load_groups(l);
    if (status == THRONG_OK) status = load_people(l);
    if (status == THRONG_OK) status = blame(l, throng_load_models(&l->c, world, l->err), "models");
    if (status == THRONG_OK) status = blame(l, throng_load_flow(&l->c, world, l->err), "flow");
    return status == THRONG_OK && l->c.at != l->c.size ? damaged(l, "people") : status;
}

throng_status throng_world_load(const throng_world_def *def, const void *data, size_t size,
                                throng_world **out, throng_error *err) {
    if (!out) return throng_fail(err, THRONG_BAD_ARGUMENT, "`out` is NULL");
    *out = NULL;
    throng_settings settings = {0};
    loader l = {.err = err};
    throng_status status = throng_read_world_def(def, &settings.def, err);
    if (status == THRONG_OK)
        status = throng_seal_open(&l.c, data, size, THRONG_SNAPSHOT_KIND, THRONG_SNAPSHOT_VERSION,
                                  "snapshot", err);
    if (status != THRONG_OK) return status;
    uint32_t capacity = settings.def.capacity;
    uint64_t place = 0, graph = 0;
    throng_code_settings(&l.c, &settings);
    throng_code_u64(&l.c, &place);
    throng_code_u64(&l.c, &graph);
    if (place != throng_place_digest(settings.def.place))
        return throng_fail(
            err, THRONG_BAD_INPUT,
            "the snapshot was taken in another place; expected the same ground, storeys and links");
    if (capacity > settings.def.capacity) settings.def.capacity = capacity;

    status = throng_world_create(&settings.def, &l.world, err);
    if (status != THRONG_OK)
        return status == THRONG_BAD_ARGUMENT ? damaged(&l, "settings") : status;
    l.allocator = &l.world->def.allocator;
    l.world->lost_ways = graph != throng_graph_digest(settings.def.place);
    status = load_contents(&l, &settings);
    if (status == THRONG_OK && l.world->gpu) status = throng_gpu_upload(l.world->gpu, err);
    if (status == THRONG_OK) *out = l.world;
    else throng_world_destroy(l.world);
    return status;
}
