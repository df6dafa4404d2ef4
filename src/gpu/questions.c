// What the host reads from the device when its caller asks.
#include <stdlib.h>

#include "base/memory.h"
#include "gpu/session.h"

#define ROWS_FOR_GROUP 4096 // That are not in order, and so are all looked at.
#define MOST_GROUPS 256
#define FEW_RIDERS 8 // Whose plans are read one by one, and one more for each so many people:
#define PEOPLE_FOR_RIDER 4096

// Sorting and moving swap the columns with their spares.
static throng_buffer holder_of(const throng_gpu *gpu, const void *pointer, throng_buffer own,
                               throng_buffer spare) {
    return memcmp(pointer, &gpu->addresses[own], sizeof(uint64_t)) == 0 ? own : spare;
}

static void fetch_plan(throng_gpu *gpu, uint32_t slot) {
    throng_gpu_read(gpu, THRONG_BUFFER_PLANS, slot * sizeof(throng_plan), &gpu->world->plans[slot],
                    sizeof(throng_plan));
}

static bool is_rider(const throng_world *world, uint32_t row) {
    return world->rows.selves[row].tag & THRONG_ABOARD &&
           !(world->rows.bodies[row].state & THRONG_GONE);
}

// False if there are so many that all plans are better read at once.
static bool fetch_rides(throng_gpu *gpu) {
    const throng_world *world = gpu->world;
    uint32_t riders = 0;
    for (uint32_t row = 0; gpu->has_services && row < world->row_count; row++)
        riders += is_rider(world, row);
    if (riders > FEW_RIDERS + world->count / PEOPLE_FOR_RIDER) return false;
    for (uint32_t row = 0; riders && row < world->row_count; row++)
        if (is_rider(world, row)) fetch_plan(gpu, throng_slot_of(&world->rows.selves[row]));
    return true;
}

bool throng_gpu_fetch(throng_gpu *gpu, throng_fetch what) {
    if (gpu->fetched >= what) return throng_gpu_works(gpu);
    throng_gpu_flush(gpu);
    throng_world *host = gpu->world, theirs;
    const size_t first = offsetof(throng_world, rows);
    throng_gpu_read(gpu, THRONG_BUFFER_WORLD, offsetof(throng_stage, world) + first,
                    (char *)&theirs + first, offsetof(throng_world, def) - first);
    if (!throng_gpu_trusts(gpu, theirs.row_count <= host->row_capacity)) return false;
    host->row_count = theirs.row_count;
    size_t bytes = theirs.row_count * sizeof(throng_quad);
    if (gpu->fetched < THRONG_FETCH_PEOPLE) {
        throng_buffer *columns = gpu->columns;
        columns[0] =
            holder_of(gpu, &theirs.rows.bodies, THRONG_BUFFER_BODIES, THRONG_BUFFER_SPARE_BODIES);
        columns[1] =
            holder_of(gpu, &theirs.rows.aims, THRONG_BUFFER_AIMS, THRONG_BUFFER_SPARE_AIMS);
        columns[2] =
            holder_of(gpu, &theirs.rows.selves, THRONG_BUFFER_SELVES, THRONG_BUFFER_SPARE_SELVES);
        throng_gpu_read(gpu, columns[0], 0, host->rows.bodies, bytes);
        throng_gpu_read(gpu, columns[1], 0, host->rows.aims, bytes);
        throng_gpu_read(gpu, columns[2], 0, host->rows.selves, bytes);
    }
    if (what == THRONG_FETCH_ALL || !fetch_rides(gpu))
        throng_gpu_read(gpu, THRONG_BUFFER_PLANS, 0, host->plans,
                        host->slot_count * sizeof(throng_plan));
    if (what == THRONG_FETCH_ALL)
        throng_gpu_read(gpu, THRONG_BUFFER_CARS, 0, host->cars,
                        host->place->link_count * sizeof(throng_car));
    if (!throng_gpu_works(gpu)) return false;
    // Now, since later commands may free some of these slots.
    throng_index_rows(host);
    gpu->fetched = what;
    gpu->copied = gpu->batch;
    return throng_gpu_works(gpu);
}

bool throng_gpu_fetch_route(throng_gpu *gpu, uint32_t slot) {
    uint32_t *walkers = &gpu->world->walkers[slot];
    throng_gpu_flush(gpu);
    throng_gpu_read(gpu, THRONG_BUFFER_WALKERS, slot * sizeof *walkers, walkers, sizeof *walkers);
    return *walkers ? throng_gpu_fetch(gpu, THRONG_FETCH_ALL) : throng_gpu_works(gpu);
}

bool throng_gpu_is_copied(const throng_gpu *gpu, uint32_t slot) {
    return gpu->copied && gpu->ledger[slot].batch < gpu->copied && throng_gpu_works(gpu);
}

throng_status throng_gpu_glimpse(throng_gpu *gpu, uint32_t slot, throng_glimpse *out,
                                 throng_error *err) {
    throng_gpu_flush(gpu);
    throng_gpu_launch(gpu, THRONG_ENTRY_glimpse, 1, (throng_arguments){{slot}});
    throng_gpu_read(gpu, THRONG_BUFFER_MAIL, 0, out, sizeof *out);
    if (out->self.tag & THRONG_ABOARD) fetch_plan(gpu, slot);
    return throng_gpu_status(gpu, err);
}

// How many the last launch found.
static uint32_t count_found(throng_gpu *gpu) {
    uint32_t before = gpu->counters.found;
    throng_gpu_read(gpu, THRONG_BUFFER_WORLD, 0, &gpu->counters,
                    offsetof(throng_counters, unplanned));
    uint32_t count = gpu->counters.found - before;
    return throng_gpu_trusts(gpu, count <= gpu->world->count) ? count : 0;
}

void throng_gpu_count_cut_off(throng_gpu *gpu) {
    throng_gpu_launch(gpu, THRONG_ENTRY_count_cut_off, throng_groups_for(gpu->rows / 4),
                      (throng_arguments){{0}});
    gpu->unreachable = count_found(gpu);
}

static int compare_glimpses(const void *first, const void *second) {
    uint32_t a = ((const throng_glimpse *)first)->self.serial,
             b = ((const throng_glimpse *)second)->self.serial;
    return (a > b) - (a < b);
}

void throng_gpu_visit_near(throng_gpu *gpu, throng_spot at, double reach, bool only_standing,
                           throng_glimpse_fn *visit, void *context) {
    if (!gpu->world->count) return;
    // Positions are whole numbers, so the fraction makes no difference.
    uint32_t units = (uint32_t)fmin(reach, INT32_MAX) | (only_standing ? THRONG_ONLY_STANDING : 0);
    uint32_t groups = gpu->newcomers / ROWS_FOR_GROUP + 1;
    throng_gpu_flush(gpu);
    throng_gpu_launch(
        gpu, THRONG_ENTRY_find_near, groups < MOST_GROUPS ? groups : MOST_GROUPS,
        (throng_arguments){{(uint32_t)at.x, (uint32_t)at.y, units, gpu->counters.found}});
    uint32_t count = count_found(gpu);
    throng_gpu_read(gpu, THRONG_BUFFER_MAIL, 0, gpu->glimpses, count * sizeof *gpu->glimpses);
    // The threads find them in any order.
    qsort(gpu->glimpses, count, sizeof *gpu->glimpses, compare_glimpses);
    for (uint32_t i = 0; i < count && throng_gpu_works(gpu); i++) visit(context, &gpu->glimpses[i]);
}

void throng_gpu_describe(throng_gpu *gpu, bool count_unreachable, throng_world_info *info) {
    if (count_unreachable && gpu->unreachable == THRONG_NONE) {
        throng_gpu_flush(gpu);
        throng_gpu_count_cut_off(gpu);
    }
    const throng_device_info *device = &gpu->backend->info;
    info->unreachable = gpu->unreachable;
    info->device = device->device;
    info->device_number = device->number;
    memcpy(info->device_name, device->name, sizeof info->device_name);
    info->device_bytes = throng_gpu_bytes(gpu);
    info->bytes_to_device = gpu->bytes_to;
    info->bytes_from_device = gpu->bytes_from;
    info->device_waits = gpu->waits;
    info->launches = gpu->launches;
    info->bytes += sizeof *gpu + throng_block_size(gpu->ledger) + throng_block_size(gpu->commands) +
                   throng_block_size(gpu->letters) + throng_block_size(gpu->glimpses) +
                   throng_block_size(gpu->routes.bytes) + throng_block_size(gpu->obstacles.bytes);
}
