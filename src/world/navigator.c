// Makes a navigator: a grid, its costs and a policy for each leg of a route.
#include "world/navigator.h"

#include "base/codec.h"
#include "base/def.h"
#include "base/memory.h"
#include "base/try.h"
#include "mind/troupe.h"

#define MOST_REWARD 1000.0 // Metres.
#define LEAST_COST 0.1     // Of a metre, however much is painted off it.
#define NEAREST_CELL 1.5   // Metres from a stop to a cell that may stand for it, beyond one cell.

static const throng_navigator_def defaults = {.cell = 0.25,
                                              .clearance = 0.25,
                                              .discount = 1,
                                              .slip = 0.1,
                                              .radius = 4,
                                              .period = 1,
                                              .crowding = 1};

void throng_navigator_def_init_sized(throng_navigator_def *def, size_t size, size_t map_size) {
    throng_navigator_def own = defaults;
    own.map_size = (uint32_t)map_size;
    throng_def_init(def, size, &own, sizeof own);
}

// ---- Checking ----

static throng_map cost_map(const throng_navigator_def *def, uint32_t index) {
    throng_map map;
    throng_copy_sized(&map, sizeof map, (const char *)def->costs + (size_t)index * def->map_size,
                      def->map_size);
    return map;
}

static throng_status check_numbers(const throng_navigator_def *def, const throng_place *place,
                                   uint32_t stop_count, throng_error *err) {
    const throng_limit limits[] = {
        {"clearance", def->clearance, 0, 10},
        {"radius", def->radius, 0.5, 10000},
        {"period", def->period, 0.001, 3600},
        {"crowding", def->crowding, 0, 100},
        {"cost_count", def->cost_count, 0, def->costs ? THRONG_MAX_MAPS : 0}};
    RETURN_IF_FAILED(throng_check_limits(limits, sizeof limits / sizeof *limits, err));
    RETURN_IF_FAILED(throng_policy_check_chances(def->discount, def->slip, err));
    if (def->reward_count && (!def->rewards || def->reward_count != stop_count))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "there are %u rewards; expected one for each of the route's %u stops",
                           def->rewards ? def->reward_count : 0, stop_count);
    for (uint32_t i = 0; i < def->reward_count; i++)
        RETURN_IF_FAILED(throng_check_limits(
            &(throng_limit){"a reward", def->rewards[i], -MOST_REWARD, MOST_REWARD}, 1, err));
    for (uint32_t i = 0; i < def->cost_count; i++) {
        throng_map map = cost_map(def, i);
        RETURN_IF_FAILED(throng_check_map(&map, place, err));
        if (map.kind != THRONG_MAP_HEIGHT)
            return throng_fail(err, THRONG_BAD_ARGUMENT,
                               "the map '%s' cannot give costs; expected one of heights", map.name);
    }
    return THRONG_OK;
}

// Whether a stop is the first of its alternatives on its storey.
static bool starts_leg(const throng_stop *stops, uint32_t index) {
    for (uint32_t i = index; i && stops[i].alternative; i--)
        if (stops[i - 1].storey == stops[index].storey) return false;
    return stops[index].kind != THRONG_STOP_RANDOM;
}

throng_status throng_navigator_check(const throng_navigator_def *def, const throng_place *place,
                                     const throng_stop *stops, uint32_t stop_count,
                                     throng_error *err) {
    RETURN_IF_FAILED(check_numbers(def, place, stop_count, err));
    double cells = 0;
    for (uint32_t i = 0; i < stop_count; i++) {
        throng_raster raster;
        if (!starts_leg(stops, i)) continue;
        RETURN_IF_FAILED(throng_raster_over(place, stops[i].storey, def->cell, THRONG_COARSEST_CELL,
                                            THRONG_MAX_POLICY_SIDE, &raster, err));
        cells += (double)throng_raster_size(raster);
    }
    if (cells == 0)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "there is no stop to make a policy for; expected a route with a point "
                           "or an area");
    if (cells <= THRONG_MAX_NAVIGATOR_CELLS) return THRONG_OK;
    return throng_fail(err, THRONG_BAD_ARGUMENT,
                       "the grids of the route's stops have %.0f cells; expected at most %d, so "
                       "fewer stops or a cell from %.2g to %g m",
                       cells, THRONG_MAX_NAVIGATOR_CELLS,
                       1.1 * def->cell * sqrt(cells / THRONG_MAX_NAVIGATOR_CELLS),
                       THRONG_COARSEST_CELL);
}

// ---- Costs and goals ----

static void paint_costs(const throng_navigator_def *def, const throng_leg *leg, float *costs) {
    throng_raster r = leg->raster;
    size_t cells = throng_raster_size(r);
    for (size_t i = 0; i < cells; i++) costs[i] = 1;
    for (uint32_t index = 0; index < def->cost_count; index++) {
        throng_map map = cost_map(def, index);
        for (int32_t i = 0; map.storey == r.storey && i < (int32_t)cells; i++) {
            throng_point at = throng_place_to_point(
                def->world->place, r.storey, throng_raster_middle(r, i % r.columns, i / r.columns));
            double x = (at.x - map.corner.x) / map.cell, y = (at.y - map.corner.y) / map.cell;
            if (x >= 0 && y >= 0 && x < map.columns && y < map.rows)
                costs[i] += map.values[(size_t)y * map.columns + (size_t)x];
        }
    }
    for (size_t i = 0; i < cells; i++)
        costs[i] =
            leg->open[i] ? (float)throng_clamp(costs[i], LEAST_COST, THRONG_MAX_COST) : INFINITY;
}

// Marks the open cells in a stop's area, or else the one that is nearest to it.
static bool find_goal_cells(const throng_navigator *n, const throng_leg *leg,
                            const throng_route_stop *stop, uint8_t *cells) {
    throng_raster r = leg->raster;
    int32_t count = (int32_t)throng_raster_size(r), nearest = -1;
    bool found = false;
    if (stop->given.kind != THRONG_STOP_AREA) memset(cells, 0, (size_t)count);
    else throng_raster_area(r, n->def.world->place, stop->given.area, cells);
    for (int32_t i = 0; i < count; i++) found |= cells[i] &= leg->open[i];
    double least = NEAREST_CELL * THRONG_METRE + r.cell;
    for (int32_t i = 0; !found && i < count; i++) {
        throng_spot at = throng_raster_middle(r, i % r.columns, i / r.columns);
        double far = throng_distance(at, throng_bounds_nearest(stop->goal.bounds, at));
        if (!leg->open[i] || far >= least) continue;
        least = far;
        nearest = i;
    }
    if (nearest >= 0) cells[nearest] = 1;
    return found || nearest >= 0;
}

// The goals go in the navigator's changes, which are free until it first adapts.
static throng_status list_goals(throng_navigator *n, const throng_leg *leg, uint32_t *count,
                                throng_error *err) {
    const throng_route_stop *stops = throng_find_route(n->def.world, n->def.route)->stops;
    throng_raster r = leg->raster;
    for (uint32_t index = leg->stop; index < stops[leg->stop].end; index++) {
        if (stops[index].given.storey != r.storey) continue;
        if (!find_goal_cells(n, leg, &stops[index], n->clear))
            return throng_fail(err, THRONG_BAD_ARGUMENT,
                               "no cell at stop %u is %g m clear of the walls; expected a smaller "
                               "cell or clearance, or a stop on the ground",
                               index + 1, n->def.clearance);
        double reward = n->def.reward_count ? n->def.rewards[index] : 0;
        for (uint32_t i = 0; i < throng_raster_size(r); i++) {
            if (!n->clear[i]) continue;
            if (!throng_reserve(&n->allocator, n->changes, (size_t)*count + 1))
                return throng_fail_memory(err);
            n->changes[(*count)++] = (throng_policy_cell){
                i % (uint32_t)r.columns, i / (uint32_t)r.columns, (float)(reward / n->def.cell)};
        }
        RETURN_IF_FAILED(
            throng_guide_attach(n->def.world, leg->guide - 1, n->def.route, index, err));
    }
    return THRONG_OK;
}

// ---- Legs ----

static throng_status solve_leg(throng_navigator *n, throng_leg *leg, throng_error *err) {
    throng_policy_def def;
    throng_policy_def_init(&def);
    def.columns = (uint32_t)leg->raster.columns;
    def.rows = (uint32_t)leg->raster.rows;
    def.discount = fmax(throng_policy_power(n->def.discount, n->def.cell), 1e-20);
    def.slip = n->def.slip;
    def.simd = n->def.world->def.simd;
    def.allocator = n->allocator;
    RETURN_IF_FAILED(list_goals(n, leg, &def.goal_count, err));
    def.goals = n->changes;
    float *costs = throng_allocate(&n->allocator, throng_raster_size(leg->raster), sizeof *costs);
    if (!costs) return throng_fail_memory(err);
    paint_costs(&n->def, leg, costs);
    def.costs = costs;
    for (size_t i = 0; i < throng_raster_size(leg->raster); i++)
        n->digest = throng_digest_number(n->digest, costs[i]);
    for (const throng_policy_cell *goal = def.goals; goal < def.goals + def.goal_count; goal++)
        n->digest = THRONG_DIGEST(n->digest, goal->column, goal->row, goal->amount);
    throng_status status = throng_policy_solve_on(&def, n->engine, &leg->policy, err);
    throng_release(&n->allocator, costs);
    RETURN_IF_FAILED(status);
    throng_policy *policy = leg->policy;
    for (uint32_t i = 0; i < policy->tile_count; i++) policy->tiles[i].has_changed = true;
    return throng_policy_reserve(policy, err);
}

static throng_status add_leg(throng_navigator *n, uint32_t stop, uint32_t storey,
                             throng_error *err) {
    throng_world *world = n->def.world;
    throng_leg *leg = &n->legs[n->leg_count++];
    leg->stop = stop;
    RETURN_IF_FAILED(throng_raster_over(world->place, storey, n->def.cell, THRONG_COARSEST_CELL,
                                        THRONG_MAX_POLICY_SIDE, &leg->raster, err));
    size_t cells = throng_raster_size(leg->raster);
    if (!throng_reserve(&n->allocator, leg->ground, cells) ||
        !throng_reserve(&n->allocator, leg->open, cells) ||
        !throng_reserve(&n->allocator, leg->jam, cells) ||
        !throng_reserve(&n->allocator, n->clear, cells) ||
        !throng_reserve(&n->allocator, n->weights, cells) ||
        !throng_reserve(&n->allocator, n->changes, cells))
        return throng_fail_memory(err);
    throng_raster_ground(leg->raster, world->place, 0, leg->ground);
    throng_raster_ground(leg->raster, world->place, n->def.clearance, leg->open);
    uint32_t guide;
    RETURN_IF_FAILED(throng_guide_add(world, &(throng_guide){.raster = leg->raster}, &guide, err));
    leg->guide = guide + 1;
    return solve_leg(n, leg, err);
}

static throng_status start(throng_navigator *n, const throng_route *route, throng_stop *stops,
                           throng_error *err) {
    throng_navigator_def *def = &n->def;
    const throng_world_def *world = &def->world->def;
    for (uint32_t i = 0; i < route->stop_count; i++) {
        stops[i] = route->stops[i].given;
        if (route->stops[i].guide || route->weigh_queues)
            return throng_fail(err, THRONG_BAD_ARGUMENT, "the route %s; expected one that does not",
                               route->weigh_queues ? "weighs queues" : "already has a navigator");
    }
    RETURN_IF_FAILED(throng_navigator_check(def, world->place, stops, route->stop_count, err));
    def->clearance = fmax(def->clearance, def->cell / 2);
    n->digest = THRONG_DIGEST(0, def->cell, def->clearance, def->radius, def->period, def->crowding,
                              def->discount, def->slip);
    if (!throng_reserve(&n->allocator, n->legs, route->stop_count) ||
        !throng_reserve(&n->allocator, n->people, def->crowding > 0 ? world->capacity : 0))
        return throng_fail_memory(err);
    if (world->device != THRONG_DEVICE_CPU)
        RETURN_IF_FAILED(throng_policy_open_engine(world->device, world->device_number,
                                                   &n->allocator, &n->engine, err));
    for (uint32_t i = 0; i < route->stop_count; i++)
        if (starts_leg(stops, i)) RETURN_IF_FAILED(add_leg(n, i, stops[i].storey, err));
    def->costs = NULL;
    def->rewards = NULL;
    return throng_navigator_look(n, false, err);
}

throng_status throng_navigator_create(const throng_navigator_def *def, throng_navigator **out,
                                      throng_error *err) {
    if (!out) return throng_fail(err, THRONG_BAD_ARGUMENT, "`out` is NULL");
    *out = NULL;
    throng_navigator_def own = defaults;
    RETURN_IF_FAILED(
        throng_def_read(&own, sizeof own, sizeof own, def, "throng_navigator_def", err));
    if (!own.world) return throng_fail(err, THRONG_BAD_ARGUMENT, "a navigator needs a world");
    const throng_route *route = throng_find_route(own.world, own.route);
    if (!route)
        return throng_fail(err, THRONG_STALE_ID, "that route was removed, or was never added");
    const throng_allocator *allocator = &own.world->def.allocator;
    throng_navigator *n = throng_allocate(allocator, 1, sizeof *n);
    if (!n) return throng_fail_memory(err);
    n->def = own;
    n->allocator = *allocator;
    throng_stop *stops = throng_allocate(allocator, route->stop_count, sizeof *stops);
    throng_status status = stops ? start(n, route, stops, err) : throng_fail_memory(err);
    throng_release(allocator, stops);
    if (status == THRONG_OK) *out = n;
    else throng_navigator_destroy(n);
    return status;
}

void throng_navigator_destroy(throng_navigator *navigator) {
    if (!navigator) return;
    const throng_allocator allocator = navigator->allocator;
    for (uint32_t i = 0; i < navigator->leg_count; i++) {
        throng_leg *leg = &navigator->legs[i];
        if (leg->guide) throng_guide_remove(navigator->def.world, leg->guide - 1);
        throng_policy_destroy(leg->policy);
        throng_release(&allocator, leg->ground);
        throng_release(&allocator, leg->open);
        throng_release(&allocator, leg->jam);
    }
    throng_engine_close(navigator->engine);
    void *const blocks[] = {navigator->legs,    navigator->people,  navigator->clear,
                            navigator->weights, navigator->changes, navigator};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
        throng_release(&allocator, blocks[i]);
}
