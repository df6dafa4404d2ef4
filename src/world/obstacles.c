// Adding, moving and removing a world's obstacles.
#include "base/def.h"
#include "base/memory.h"
#include "gpu/gpu.h"
#include "world/world.h"

#define CLEAR (0.05 * THRONG_METRE) // Between an obstacle and somebody who has walked out of it.

#define WARNING                                                                                    \
    (2.5 * THRONG_METRE) // Ahead of a moving obstacle, at which people get out of its path,
#define WIDE_BERTH (0.4 * THRONG_METRE) // and how far.
#define LEAP 2.0 // Metres. A longer move says nothing of where it will go next.

// If a GPU fails, the caller hears of it from throng_gpu_status.
static void send_aside(throng_world *world, const throng_glimpse *person, throng_spot to) {
    throng_command command = {
        .kind = THRONG_COMMAND_ASIDE, .slot = throng_slot_of(&person->self), .at = to};
    (void)throng_give_command(world, command, NULL);
}

typedef struct eviction {
    throng_world *world;
    const throng_obstacle *obstacle;
} eviction;

// Those who are under way walk out as they go. Those who stand are given the nearest spot outside.
static void evict_if_under(void *context, const throng_glimpse *person) {
    const eviction *e = context;
    const throng_body *body = &person->body;
    const throng_footprint *on = &e->obstacle->on;
    throng_spot at = throng_spot_of(body);
    if (!throng_obstacle_holds(e->obstacle, at)) return;
    double least = INFINITY;
    throng_spot best = at;
    for (const throng_vertex_of *v = on->vertices; v < on->vertices + on->vertex_count; v++) {
        throng_spot a = v->corner.at, b = v->corner.after, p = throng_nearest_on(a, b, at);
        double distance = throng_distance(at, p);
        double out = (throng_radius_of(body) + CLEAR) / throng_distance(a, b);
        p = (throng_spot){p.x - throng_round(out * (b.y - a.y)),
                          p.y + throng_round(out * (b.x - a.x))};
        if (distance >= least || throng_area_locate(e->world->place->ground, p) == THRONG_NONE)
            continue;
        least = distance;
        best = p;
    }
    if (least < INFINITY) send_aside(e->world, person, best);
}

// The strip that a moving obstacle is about to sweep, in its own axes, from its middle.
typedef struct path {
    throng_world *world;
    throng_spot middle;
    throng_point ahead;
    double front, left, right;
} path;

static throng_point in_path(const path *p, throng_spot at) {
    double x = at.x - p->middle.x, y = at.y - p->middle.y;
    return (throng_point){x * p->ahead.x + y * p->ahead.y, y * p->ahead.x - x * p->ahead.y};
}

static bool is_swept(const path *p, throng_point at, double radius) {
    return at.x > 0 && at.x < p->front + radius + WARNING && at.y < p->left + radius &&
           at.y > p->right - radius;
}

// Those who stand there go to the nearer side that has room, and others let them by.
static void warn_if_in_path(void *context, const throng_glimpse *person) {
    const path *p = context;
    const throng_place *place = p->world->place;
    const throng_body *body = &person->body;
    const throng_aim *aim = &person->aim;
    int32_t radius = throng_radius_of(body);
    throng_spot at = throng_spot_of(body),
                home = aim->manner & THRONG_AIM_NONE ? at : throng_aim_spot(aim);
    throng_point own = in_path(p, at);
    if (!is_swept(p, own, radius) ||
        (aim->manner & THRONG_AIM_INSIST && !is_swept(p, in_path(p, home), radius)))
        return;
    throng_stand from = throng_stand_clear(place, at, radius);
    double margin = radius + WIDE_BERTH,
           sides[2] = {p->left + margin - own.y, p->right - margin - own.y};
    for (int i = 0, nearer = sides[0] > -sides[1]; i < 2 && from.triangle != THRONG_NONE; i++) {
        double aside = sides[i ^ nearer];
        throng_spot to = {at.x - throng_round(aside * p->ahead.y),
                          at.y + throng_round(aside * p->ahead.x)};
        if (throng_see_spot(&place->graph, from, to, throng_width_of(radius)) == THRONG_NONE)
            continue;
        send_aside(p->world, person, to);
        return;
    }
}

static void clear_path(throng_world *world, const throng_footprint *on, throng_point moved) {
    double metres = sqrt(moved.x * moved.x + moved.y * moved.y);
    if (metres == 0 || metres > LEAP || !on->vertex_count) return;
    path p = {world,
              throng_between(on->bounds.low, on->bounds.high, 0.5),
              {moved.x / metres, moved.y / metres},
              0,
              0,
              0};
    for (uint32_t i = 0; i < on->vertex_count; i++) {
        throng_point at = in_path(&p, on->vertices[i].corner.at);
        p.front = fmax(p.front, at.x);
        p.left = fmax(p.left, at.y);
        p.right = fmin(p.right, at.y);
    }
    double reach =
        throng_distance(on->bounds.low, on->bounds.high) + WARNING + 2.0 * world->largest;
    throng_visit_near(world, p.middle, reach, true, warn_if_in_path, &p);
}

static throng_status put(throng_world *world, throng_obstacle *obstacle, throng_siting pose,
                         throng_error *err) {
    if (!throng_obstacle_put(&world->obstacles, obstacle, pose, world->place,
                             &world->def.allocator))
        return throng_fail_memory(err);
    throng_bounds box = obstacle->on.bounds;
    throng_visit_near(world, throng_between(box.low, box.high, 0.5),
                      throng_distance(box.low, box.high) / 2, true, evict_if_under,
                      &(eviction){world, obstacle});
    return THRONG_OK;
}

bool throng_prepare_obstacles(throng_world *world, uint32_t count) {
    bool ok = throng_reserve(&world->def.allocator, world->obstacles.at, count);
    for (uint32_t i = 0; ok && i < world->def.threads; i++)
        ok = throng_searcher_widen(world->searchers[i], &world->def.allocator);
    return ok;
}

throng_status throng_obstacle_add(throng_world *world, uint32_t storey, const throng_area *shape,
                                  throng_obstacle_id *out, throng_error *err) {
    if (out) *out = (throng_obstacle_id){0};
    if (!world || !shape)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "the world or the shape is NULL");
    throng_obstacles *all = &world->obstacles;
    throng_status status = throng_check_storey(world, storey, err);
    if (status != THRONG_OK) return status;
    if (shape->border.spot_count > THRONG_MAX_OBSTACLE_VERTICES)
        return throng_fail(err, THRONG_FULL, "the obstacle has %u vertices; expected at most %d",
                           shape->border.spot_count, THRONG_MAX_OBSTACLE_VERTICES);
    if (all->live == THRONG_MAX_OBSTACLES)
        return throng_fail(err, THRONG_FULL, "the world has its limit of %d obstacles",
                           THRONG_MAX_OBSTACLES);
    uint32_t slot = all->live == all->count ? all->count : 0;
    while (slot < all->count && all->at[slot].generation % 2) slot++;
    if (!throng_prepare_obstacles(world, slot + 1)) return throng_fail_memory(err);

    throng_obstacle added = {.generation = all->at[slot].generation + 1, .storey = storey};
    status = throng_area_restore(shape->origin, &shape->border, &world->def.allocator, &added.shape,
                                 err);
    if (status == THRONG_OK) status = put(world, &added, (throng_siting){{0, 0}, 0}, err);
    if (status != THRONG_OK) {
        throng_area_destroy(added.shape);
        return status;
    }
    all->at[slot] = added;
    all->count += slot == all->count;
    all->live++;
    if (out) *out = (throng_obstacle_id){slot, added.generation};
    return world->gpu ? throng_gpu_status(world->gpu, err) : THRONG_OK;
}

static throng_status check_id(const throng_world *world, throng_obstacle_id id, throng_error *err) {
    if (!world) return throng_fail(err, THRONG_BAD_ARGUMENT, "the world is NULL");
    if (id.slot < world->obstacles.count && id.generation % 2 &&
        world->obstacles.at[id.slot].generation == id.generation)
        return THRONG_OK;
    return throng_fail(err, THRONG_STALE_ID, "that obstacle was removed, or was never added");
}

throng_status throng_obstacle_move(throng_world *world, throng_obstacle_id id, throng_point offset,
                                   double angle, throng_error *err) {
    const throng_limit limits[] = {{"offset.x", offset.x, -2e9, 2e9},
                                   {"offset.y", offset.y, -2e9, 2e9},
                                   {"angle", angle, -1e9, 1e9}};
    throng_status status = check_id(world, id, err);
    if (status == THRONG_OK) status = throng_check_limits(limits, 3, err);
    if (status != THRONG_OK) return status;
    throng_obstacle *obstacle = &world->obstacles.at[id.slot];
    throng_point moved = {offset.x - obstacle->pose.offset.x, offset.y - obstacle->pose.offset.y};
    status = put(world, obstacle, (throng_siting){offset, angle}, err);
    if (status != THRONG_OK) return status;
    clear_path(world, &obstacle->on, moved);
    return world->gpu ? throng_gpu_status(world->gpu, err) : THRONG_OK;
}

throng_status throng_obstacle_remove(throng_world *world, throng_obstacle_id id,
                                     throng_error *err) {
    throng_status status = check_id(world, id, err);
    if (status != THRONG_OK) return status;
    throng_obstacle *obstacle = &world->obstacles.at[id.slot];
    throng_obstacle_lift(&world->obstacles, obstacle, &world->def.allocator);
    throng_area_destroy(obstacle->shape);
    *obstacle = (throng_obstacle){.generation = obstacle->generation + 1};
    world->obstacles.live--;
    return world->gpu ? throng_gpu_status(world->gpu, err) : THRONG_OK;
}
