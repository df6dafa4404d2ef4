// Making and destroying a world.
#include "world/world.h"

#include "base/def.h"
#include "base/memory.h"
#include "device/cpu.h"
#include "gpu/gpu.h"
#include "world/flow.h"
#include "world/models.h"
#include "world/searches.h"

#define FIRST_DEF_SIZE (offsetof(throng_world_def, allocator) + sizeof(throng_allocator))

#define USUAL(name, usual, least, most, noun, unit) .name = (usual) * (unit),
static const throng_world_def defaults = {.capacity = 65536,
                                          .time_step = 0.1,
                                          .model = THRONG_WALK,
                                          .neighbours = 10,
                                          .range = 3,
                                          .horizon = 2,
                                          .max_speed = 2,
                                          .voronoi_rays = 9,
                                          .voronoi_angle = 120,
                                          .voronoi_feelers = 12,
                                          .voronoi_cell = 0.25,
                                          .voronoi_radius = 1,
                                          .threads = 1,
                                          .rays = THRONG_USUAL_RAYS,
                                          THRONG_MODEL_SETTINGS(USUAL)};

void throng_world_def_init_sized(throng_world_def *def, size_t size) {
    throng_def_init(def, size, &defaults, sizeof defaults);
}

static throng_status check_def(const throng_world_def *def, throng_error *err) {
    if (!def->place) return throng_fail(err, THRONG_BAD_ARGUMENT, "a world needs a place");
    double stride_limit = def->model == THRONG_ORCA ? THRONG_MAX_STRIDE / def->time_step : INFINITY;
    const throng_limit limits[] = {
        {"capacity", def->capacity, 1, THRONG_MAX_PEOPLE},
        {"time_step", def->time_step, 0.001, 1},
        {"neighbours", def->neighbours, 1, THRONG_MAX_NEIGHBOURS},
        {"range", def->range, 0.5, 50},
        {"horizon", def->horizon, 0.1, 60},
        {"max_speed", def->max_speed, 0, fmin(THRONG_MAX_SPEED, stride_limit)},
        {"simd", def->simd, THRONG_SIMD_AUTO, THRONG_SIMD_NEON},
        {"threads", def->threads, 0, THRONG_MAX_THREADS},
        {"device", def->device, THRONG_DEVICE_CPU, THRONG_DEVICE_CUDA}};
    throng_status status = throng_check_limits(limits, sizeof limits / sizeof *limits, err);
    if (status == THRONG_OK) status = throng_check_search(def, err);
    if (status == THRONG_OK) status = throng_check_model(def, def->model, err);
    if (status == THRONG_OK) status = throng_check_model_settings(def, err);
    if (status != THRONG_OK) return status;
    if (!throng_simd_available(def->simd))
        return throng_fail(err, THRONG_UNSUPPORTED, "this machine cannot run %s; it has %s",
                           throng_simd_name(def->simd), throng_simd_name(throng_simd_best()));
    return THRONG_OK;
}

throng_status throng_read_world_def(const throng_world_def *def, throng_world_def *own,
                                    throng_error *err) {
    *own = defaults;
    throng_status status =
        throng_def_read(own, sizeof *own, FIRST_DEF_SIZE, def, "throng_world_def", err);
    own->size = sizeof *own;
    return status == THRONG_OK ? check_def(own, err) : status;
}

static bool allocate_rows(throng_rows *rows, const throng_world *world) {
    bool ok = true;
#define ALLOCATE(type, name)                                                                       \
    rows->name = throng_allocate(&world->def.allocator, world->row_capacity, sizeof(type));        \
    ok = ok && rows->name;
    THRONG_COLUMNS(ALLOCATE)
#undef ALLOCATE
    return ok;
}

static bool allocate_links(throng_world *world) {
    const throng_place *place = world->place;
    world->cars = throng_allocate(&world->def.allocator, place->link_count, sizeof *world->cars);
    if (!place->link_count) return world->cars;
    world->census.delays =
        throng_allocate(&world->def.allocator, place->gates.count, sizeof(float));
    world->census.traffic =
        throng_allocate(&world->def.allocator, place->link_count, sizeof(throng_traffic));
    return world->cars && world->census.delays && world->census.traffic;
}

static bool allocate(throng_world *world) {
    const throng_world_def *def = &world->def;
    // The spare rows let a full world swap many people before it has to drop the dead.
    world->seam_rows = throng_seam_rows(def->place, def->capacity);
    world->row_capacity = def->capacity + def->capacity / 32 + 16 + throng_link_rows(world);
    world->slots = throng_allocate(&def->allocator, def->capacity, sizeof *world->slots);
    world->plans = throng_allocate(&def->allocator, def->capacity, sizeof *world->plans);
    world->boxes = throng_allocate(&def->allocator, 2, sizeof *world->boxes);
    world->searchers = throng_allocate(&def->allocator, def->threads, sizeof(throng_searcher *));
    if (!world->slots || !world->plans || !world->boxes || !world->searchers ||
        !allocate_rows(&world->rows, world) || !allocate_rows(&world->spare, world) ||
        !throng_order_create(world) || !allocate_links(world) || !throng_mosaic_create(world))
        return false;
    world->boxes[1] = (throng_goal_box){INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX};
    world->box_count = 2;
    for (uint32_t i = 0; i < def->threads; i++) {
        world->searchers[i] = throng_searcher_create(def->place, &def->allocator);
        if (!world->searchers[i]) return false;
    }
    return true;
}

throng_status throng_world_create(const throng_world_def *def, throng_world **out,
                                  throng_error *err) {
    if (!out) return throng_fail(err, THRONG_BAD_ARGUMENT, "`out` is NULL");
    *out = NULL;
    throng_world_def own;
    throng_status status = throng_read_world_def(def, &own, err);
    if (status != THRONG_OK) return status;
    if (own.simd == THRONG_SIMD_AUTO) own.simd = throng_simd_best();
    if (!own.threads) own.threads = throng_core_count();
    if (own.device != THRONG_DEVICE_CPU) own.threads = 1;

    throng_world *world = throng_allocate(&own.allocator, 1, sizeof *world);
    if (!world) return throng_fail_memory(err);
    world->def = own;
    world->place = own.place;
    world->room = own.capacity;
    world->seed = own.seed;
    world->time_step = own.time_step;
    world->steer = throng_simd_kernel(own.simd);
    world->steer_others = throng_simd_other_kernel(own.simd);
    world->models = 1U << own.model;
    world->free_slot = world->free_route = THRONG_NONE;
    status = allocate(world)
                 ? throng_tasks_create(own.threads, own.scheduler, own.scheduler_context,
                                       &own.allocator, &world->tasks, err)
                 : throng_fail_memory(err);
    if (status == THRONG_OK && own.device != THRONG_DEVICE_CPU)
        status = throng_gpu_create(world, err);
    if (status == THRONG_OK) *out = world;
    else throng_world_destroy(world);
    return status;
}

void throng_world_destroy(throng_world *world) {
    if (!world) return;
    throng_allocator allocator = world->def.allocator;
    throng_flow_release(world);
    throng_gpu_destroy(world->gpu);
    throng_tasks_destroy(world->tasks, &allocator);
    for (uint32_t i = 0; world->searchers && i < world->def.threads; i++)
        throng_searcher_destroy(world->searchers[i], &allocator);
#define RELEASE(type, name)                                                                        \
    throng_release(&allocator, world->rows.name);                                                  \
    throng_release(&allocator, world->spare.name);
    THRONG_COLUMNS(RELEASE)
#undef RELEASE
    throng_routes_release(world);
    throng_guides_release(world);
    throng_order_release(world);
    throng_release(&allocator, world->mosaic.counts);
    throng_obstacles_release(&world->obstacles, &allocator);
    throng_release(&allocator, world->census.queues);
    throng_release(&allocator, world->census.delays);
    throng_release(&allocator, world->census.traffic);
    throng_release(&allocator, world->cars);
    throng_release(&allocator, world->groups);
    throng_release(&allocator, world->searchers);
    throng_release(&allocator, world->slots);
    throng_release(&allocator, world->plans);
    throng_release(&allocator, world->natures);
    throng_release(&allocator, world->walkers_elsewhere);
    throng_release(&allocator, world->shared_words);
    throng_release(&allocator, world);
}

static uint64_t bytes_of(const throng_world *world) {
    uint64_t bytes = sizeof *world + throng_order_bytes(&world->order) + world->route_bytes +
                     throng_block_size(world->routes) + throng_block_size(world->boxes) +
                     throng_block_size(world->slots) + throng_block_size(world->plans) +
                     throng_block_size(world->groups) + throng_block_size(world->census.queues) +
                     throng_block_size(world->mosaic.counts) +
                     throng_obstacles_bytes(&world->obstacles) + throng_flow_bytes(world) +
                     throng_block_size(world->natures) +
                     world->def.threads * throng_searcher_bytes(world->searchers[0]);
#define COUNT(type, name) bytes += 2 * throng_block_size(world->rows.name);
    THRONG_COLUMNS(COUNT)
#undef COUNT
    return bytes;
}

void throng_world_describe(const throng_world *world, throng_world_info *info, size_t size) {
    throng_world_info own = {.ticks = world->ticks,
                             .time = (double)world->ticks * world->time_step,
                             .remainder = fmax(world->remainder, 0),
                             .added = world->added,
                             .left = world->left,
                             .removed = world->removed,
                             .bytes = bytes_of(world),
                             .count = world->count,
                             .threads = world->def.threads,
                             .simd = world->def.simd};
    if (world->gpu)
        throng_gpu_describe(world->gpu, size > offsetof(throng_world_info, unreachable), &own);
    for (const throng_body *body = world->rows.bodies;
         !world->gpu && body < world->rows.bodies + world->row_count; body++)
        own.unreachable +=
            !(body->state & THRONG_GONE) && throng_status_of(body) == THRONG_UNREACHABLE;
    throng_copy_sized(info, size, &own, sizeof own);
}
