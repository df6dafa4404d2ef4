#include "world/flow.h"

#include "base/bearing.h"
#include "base/def.h"
#include "base/memory.h"
#include "base/try.h"
#include "device/cpu.h"
#include "gpu/gpu.h"

#define COUNT_SECONDS 0.4 // Between counts of heads.

// ---- Starting ----

typedef struct shared_task {
    throng_task_fn *task;
    void *argument;
} shared_task;

static void run_shared(void *context, uint32_t item, uint32_t worker) {
    const shared_task *shared = context;
    (void)worker;
    shared->task(shared->argument, item);
}

// Lends the world's threads to the lattice.
static void share_threads(void *context, throng_task_fn *task, void *argument, uint32_t count) {
    throng_tasks_run(context, run_shared, &(shared_task){task, argument}, count);
}

static throng_status make_lattice(throng_world *world, throng_flow_plan plan, throng_error *err) {
    throng_crowd_flow *flow = world->flow;
    throng_lattice_def def;
    throng_lattice_def_init(&def);
    def.width = (uint32_t)plan.raster.columns;
    def.height = (uint32_t)plan.raster.rows;
    def.relaxation_time = flow->def.relaxation_time;
    def.device = world->def.device;
    def.device_number = world->def.device_number;
    def.threads = world->def.threads;
    def.simd = world->def.simd;
    def.scheduler = share_threads;
    def.scheduler_context = world->tasks;
    def.allocator = world->def.allocator;
    RETURN_IF_FAILED(throng_lattice_create(&def, &flow->lattice, err));
    throng_lattice *lattice = flow->lattice;
    for (uint32_t buffer = THRONG_LATTICE_DRIVE; buffer < THRONG_LATTICE_BUFFERS; buffer++) {
        size_t margins = buffer == THRONG_LATTICE_HEADS ? 2 * throng_lattice_margin(def.width) : 0;
        RETURN_IF_FAILED(
            throng_engine_resize(lattice->engine, buffer, 4 * (lattice->cells + margins), err));
    }
    throng_shape_flow(&flow->def, plan, world->time_step, &lattice->shape);
    return throng_lattice_send_shape(lattice, err);
}

// The lattice's walls and its drive follow from the obstacles as they are, whatever they were.
static throng_status follow_obstacles(throng_world *world, throng_error *err) {
    throng_crowd_flow *flow = world->flow;
    throng_lattice *lattice = flow->lattice;
    throng_course_chart(&flow->course, &world->obstacles, lattice->links);
    RETURN_IF_FAILED(throng_lattice_send_links(lattice, err));
    RETURN_IF_FAILED(throng_engine_write(lattice->engine, THRONG_LATTICE_DRIVE, 0,
                                         flow->course.drive, 4 * (size_t)lattice->cells, err));
    flow->obstacle_version = world->obstacles.version;
    return THRONG_OK;
}

static throng_status make_parts(throng_world *world, throng_flow_plan plan, throng_error *err) {
    throng_crowd_flow *flow = world->flow;
    const throng_allocator *allocator = &world->def.allocator;
    size_t cells = throng_raster_size(plan.raster);
    flow->heads = throng_allocate(allocator, cells, sizeof *flow->heads);
    if (!flow->heads || !throng_course_create(&flow->course, world->place, plan.raster,
                                              flow->def.centre, flow->def.speed, allocator))
        return throng_fail_memory(err);
    const throng_route *outlets = throng_find_route(world, flow->outlets);
    for (uint32_t i = 0; outlets && i < outlets->stop_count; i++)
        RETURN_IF_FAILED(
            throng_course_add_outlet(&flow->course, outlets->stops[i].given.area, err));
    RETURN_IF_FAILED(make_lattice(world, plan, err));
    RETURN_IF_FAILED(follow_obstacles(world, err));
    if (world->gpu) RETURN_IF_FAILED(throng_gpu_reserve_heads(world->gpu, cells, err));
    RETURN_IF_FAILED(
        throng_guide_add(world, &(throng_guide){.raster = plan.raster}, &flow->guide, err));
    for (size_t i = 0; i < cells; i++)
        world->guides[flow->guide].cells[i] = flow->course.drive[i] & THRONG_CURRENT_FLAGS;
    return THRONG_OK;
}

throng_status throng_start_flow(throng_world *world, const throng_flow_def *def,
                                throng_route_id outlets, throng_error *err) {
    throng_flow_plan plan;
    const char *setting;
    RETURN_IF_FAILED(throng_plan_flow(def, world->place, world->time_step, &plan, &setting, err));
    throng_crowd_flow *flow = world->flow = throng_allocate(&world->def.allocator, 1, sizeof *flow);
    if (!flow) return throng_fail_memory(err);
    flow->def = *def;
    flow->def.outlets = NULL;
    flow->def.substeps = plan.substeps;
    flow->outlets = outlets;
    flow->carry = throng_simd_carrier(world->def.simd);
    throng_status status = make_parts(world, plan, err);
    if (status != THRONG_OK) {
        throng_flow_release(world);
        return status;
    }
    world->carrying = (throng_carrying){flow->guide + 1, outlets.generation ? outlets.slot + 1 : 0,
                                        (float)def->push};
    return THRONG_OK;
}

// As a route's stops, the areas reach the device and snapshots with no more ado.
static throng_status add_outlets(throng_world *world, const throng_flow_def *def,
                                 throng_route_id *out, throng_error *err) {
    if (!def->outlet_count) return THRONG_OK;
    if (!def->outlets || def->outlet_count > THRONG_MAX_STOPS)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "outlet_count is %u; expected as many areas, up to %d",
                           def->outlet_count, THRONG_MAX_STOPS);
    throng_stop *stops = throng_allocate(&world->def.allocator, def->outlet_count, sizeof *stops);
    if (!stops) return throng_fail_memory(err);
    for (uint32_t i = 0; i < def->outlet_count; i++)
        stops[i] = (throng_stop){.kind = THRONG_STOP_AREA, .area = def->outlets[i]};
    throng_route_def route;
    throng_route_def_init(&route);
    route.stops = stops;
    route.stop_count = def->outlet_count;
    throng_status status = throng_route_add(world, &route, out, err);
    throng_release(&world->def.allocator, stops);
    return status;
}

throng_status throng_world_add_flow(throng_world *world, const throng_flow_def *def,
                                    throng_error *err) {
    if (!world) return throng_fail(err, THRONG_BAD_ARGUMENT, "the world is NULL");
    if (world->reporting)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "an event handler may not add a flow");
    if (world->flow) return throng_fail(err, THRONG_FULL, "the world has its one flow already");
    throng_flow_def own;
    throng_flow_def_init(&own);
    RETURN_IF_FAILED(throng_def_read(&own, sizeof own, sizeof own, def, "throng_flow_def", err));
    throng_route_id outlets = {0};
    RETURN_IF_FAILED(add_outlets(world, &own, &outlets, err));
    throng_status status = throng_start_flow(world, &own, outlets, err);
    if (status != THRONG_OK && outlets.generation) (void)throng_route_remove(world, outlets, NULL);
    return status;
}

void throng_flow_release(throng_world *world) {
    throng_crowd_flow *flow = world->flow;
    if (!flow) return;
    throng_lattice_destroy(flow->lattice);
    throng_course_release(&flow->course, &world->def.allocator);
    throng_release(&world->def.allocator, flow->heads);
    throng_release(&world->def.allocator, flow);
    world->flow = NULL;
}

uint64_t throng_flow_bytes(const throng_world *world) {
    const throng_crowd_flow *flow = world->flow;
    if (!flow) return 0;
    // The host has heads, links and the guide. The engine has the populations and five more.
    uint64_t words = 3 + (world->gpu ? 0 : 9 + 5);
    return 4 * words * flow->lattice->cells + throng_course_bytes(&flow->course);
}

throng_status throng_person_join_flow(throng_world *world, throng_person_id id, throng_error *err) {
    RETURN_IF_FAILED(throng_check_person_id(world, id, err));
    if (!world->flow)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "the world has no flow; call throng_world_add_flow first");
    const throng_command command = {.kind = THRONG_COMMAND_DRIVE, .slot = id.slot, .number = 1};
    return throng_give_command(world, command, err);
}

// ---- A tick ----

static throng_status count_heads(throng_world *world, throng_error *err) {
    throng_crowd_flow *flow = world->flow;
    throng_lattice *lattice = flow->lattice;
    size_t bytes = lattice->cells * sizeof *flow->heads;
    memset(flow->heads, 0, bytes);
    if (world->gpu) RETURN_IF_FAILED(throng_gpu_count_heads(world->gpu, flow->heads, bytes, err));
    for (uint32_t row = 0; !world->gpu && row < world->row_count; row++)
        throng_count_head(world, row, (uint32_t *)flow->heads);
    size_t margin = (size_t)throng_lattice_margin(lattice->shape.pitch) * sizeof *flow->heads;
    RETURN_IF_FAILED(throng_engine_write(lattice->engine, THRONG_LATTICE_HEADS, margin, flow->heads,
                                         bytes, err));
    return throng_lattice_launch(lattice, THRONG_MIND_lattice_count, 0, err);
}

static throng_status step_lattice(throng_world *world, throng_error *err) {
    throng_crowd_flow *flow = world->flow;
    throng_lattice *lattice = flow->lattice;
    for (uint32_t left = flow->def.substeps; left > 0; left--, lattice->steps++)
        RETURN_IF_FAILED(throng_lattice_launch(lattice, THRONG_MIND_lattice_carry, left == 1, err));
    throng_status status = throng_lattice_check(lattice, err);
    if (status == THRONG_BAD_INPUT)
        return throng_fail(err, status,
                           "the flow has blown up after %g s; expected more than %u substeps, or a "
                           "relaxation_time above %g and up to %g",
                           (double)world->ticks * world->time_step, flow->def.substeps,
                           flow->def.relaxation_time, THRONG_MAX_RELAXATION_TIME);
    if (status != THRONG_OK) return status;
    int32_t *current = throng_guide_edit(world, flow->guide, 0, lattice->shape.height);
    return throng_engine_read(lattice->engine, THRONG_LATTICE_CURRENT, 0, current,
                              lattice->cells * sizeof *current, err);
}

// After a failure the lattice is out of step with the people, so it stays failed.
throng_status throng_advance_flow(throng_world *world, throng_error *err) {
    throng_crowd_flow *flow = world->flow;
    throng_error *why = &flow->failure;
    throng_status status = why->status;
    if (status == THRONG_OK && flow->obstacle_version != world->obstacles.version)
        status = follow_obstacles(world, why);
    if (status == THRONG_OK && world->ticks % throng_ticks_in(world, COUNT_SECONDS) == 0)
        status = count_heads(world, why);
    if (status == THRONG_OK) status = step_lattice(world, why);
    if (status != THRONG_OK && err) *err = *why;
    return status;
}

// ---- Reading ----

static float x_of(int32_t word) { return (float)(int16_t)(word & ~THRONG_CURRENT_FLAGS & 0xffff); }
static float y_of(int32_t word) { return (float)((word & ~THRONG_CURRENT_FLAGS) >> 16); }

// Somebody by a wall may be in a solid cell, and then takes the way of one beside it.
double throng_flow_heading(const throng_world *world, throng_point at) {
    const throng_course *course = &world->flow->course;
    throng_spot spot = throng_place_to_spot(world->place, 0, at);
    for (int d = 8; d >= 0; d--) {
        throng_spot near = {spot.x + throng_lattice_dx(d) * course->raster.cell,
                            spot.y + throng_lattice_dy(d) * course->raster.cell};
        uint32_t cell = throng_raster_find(course->raster, near);
        int32_t way = cell == THRONG_NONE ? 0 : course->drive[cell];
        if (way & ~THRONG_CURRENT_FLAGS) return throng_angle_of(x_of(way), y_of(way));
    }
    return NAN;
}

bool throng_flow_cuts_off(const throng_world *world, throng_point at) {
    const throng_course *course = &world->flow->course;
    uint32_t cell = throng_raster_find(course->raster, throng_place_to_spot(world->place, 0, at));
    return cell != THRONG_NONE && course->drive[cell] & THRONG_CURRENT_LOST;
}

uint32_t throng_world_read_flow(const throng_world *world, throng_flow_grid *grid, size_t size,
                                float *velocities, uint32_t capacity) {
    if (!world || !world->flow) return 0;
    const throng_guide *guide = &world->guides[world->flow->guide];
    const throng_lattice *lattice = world->flow->lattice;
    const throng_flow_grid own = {throng_place_to_point(world->place, 0, guide->raster.corner),
                                  world->place->sheets[0].z,
                                  (double)guide->raster.cell / THRONG_METRE,
                                  (uint32_t)guide->raster.columns,
                                  (uint32_t)guide->raster.rows,
                                  (double)lattice->shape.top_speed * lattice->shape.speed_units /
                                      THRONG_SPEED_UNITS};
    if (grid) throng_copy_sized(grid, size, &own, sizeof own);
    for (size_t i = 0; velocities && capacity >= lattice->cells && i < lattice->cells; i++) {
        bool is_open = guide->cells[i] & THRONG_CURRENT_OPEN;
        velocities[2 * i] = is_open ? x_of(guide->cells[i]) / THRONG_SPEED_UNITS : NAN;
        velocities[2 * i + 1] = is_open ? y_of(guide->cells[i]) / THRONG_SPEED_UNITS : NAN;
    }
    return lattice->cells;
}
