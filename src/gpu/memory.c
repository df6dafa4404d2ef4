// A world's buffers on the device.
#include "base/memory.h"
#include "base/error.h"
#include "gpu/session.h"
#include "world/searches.h"

#define MOST_COMMANDS 65536 // In a batch.
#define MOST_SEARCH_BYTES (4ULL << 30)
#define SEARCHERS_ON_PROCESSOR 256
#define SEARCH_GROUPS_ON_PROCESSOR 4

void throng_gpu_send_stage(throng_gpu *gpu) {
    const throng_world *host = gpu->world;
    throng_world *own = &gpu->stage.world;
    own->seed = host->seed;
    own->ticks = host->ticks;
    own->time_step = host->time_step;
    own->step = host->step;
    own->count = host->count;
    own->elsewhere = host->elsewhere;
    own->row_capacity = host->row_capacity;
    own->group_count = host->group_count;
    own->largest = host->largest;
    own->carrying = host->carrying;
    own->census.queue_count = host->census.queue_count;
    throng_gpu_describe_mosaic(gpu);

    const char *now = (const char *)&gpu->stage;
    char *sent = (char *)&gpu->sent;
    size_t begin = offsetof(throng_stage, xs), end = offsetof(throng_stage, world.rows);
    while (begin < end && now[begin] == sent[begin]) begin++;
    while (begin < end && now[end - 1] == sent[end - 1]) end--;
    throng_gpu_write(gpu, THRONG_BUFFER_WORLD, begin, now + begin, end - begin);
    memcpy(sent + begin, now + begin, end - begin);
}

// ---- Searchers ----

static uint64_t after(uint64_t start, uint64_t count, size_t size) {
    return (start + count * size + 127) / 128 * 128;
}

static throng_searcher_layout lay_out_searcher(const throng_place *place, bool among_obstacles) {
    uint32_t nodes = throng_node_room(place, among_obstacles),
             heeded = among_obstacles ? THRONG_MAX_HEEDED : 0;
    throng_searcher_layout layout;
    layout.visits = after(0, 1, sizeof(throng_searcher));
    layout.heap = after(layout.visits, nodes, sizeof(throng_visit));
    layout.windows = after(layout.heap, nodes, sizeof(uint64_t));
    layout.chosen = after(layout.windows, throng_survey_size(&place->graph), sizeof(throng_window));
    layout.heeded = after(layout.chosen, heeded, sizeof(uint32_t));
    layout.size = after(layout.heeded, heeded, sizeof(throng_heeded));
    return layout;
}

static uint64_t least_of(uint64_t a, uint64_t b) { return a < b ? a : b; }

// Their number changes only the speed, so they take a share of what memory is left.
static uint32_t searchers_wanted(const throng_gpu *gpu, uint64_t size) {
    const throng_backend *backend = gpu->backend;
    uint64_t spare =
        throng_gpu_limit(gpu) - throng_gpu_bytes(gpu) + gpu->sizes[THRONG_BUFFER_SEARCHERS];
    uint64_t bytes = least_of(spare / 4, least_of(MOST_SEARCH_BYTES, backend->largest_buffer));
    uint64_t count = (uint64_t)backend->processors *
                     (backend->is_cpu ? 2 * SEARCH_GROUPS_ON_PROCESSOR : SEARCHERS_ON_PROCESSOR);
    count = least_of(least_of(count, bytes / size), gpu->world->def.capacity / 16 + 2);
    return count ? (uint32_t)count : 1;
}

throng_status throng_gpu_equip(throng_gpu *gpu, throng_error *err) {
    const throng_place *place = gpu->world->place;
    bool among_obstacles = gpu->world->obstacles.live;
    if (gpu->stage.searcher_count && (gpu->searches_obstacles || !among_obstacles))
        return THRONG_OK;
    throng_searcher_layout layout = lay_out_searcher(place, among_obstacles);
    gpu->stage.searcher_count = 0;
    uint32_t count = searchers_wanted(gpu, layout.size);
    throng_status status;
    // Other programs may hold some of the device's memory.
    while ((status = throng_gpu_allocate(gpu, THRONG_BUFFER_SEARCHERS, count * layout.size, err)) ==
               THRONG_NO_MEMORY &&
           count > 1)
        count = (count + 3) / 4;
    if (status != THRONG_OK) return status;

    gpu->searches_obstacles = among_obstacles;
    gpu->search_groups = (uint32_t)least_of((count + 1) / 2, (uint64_t)gpu->backend->processors *
                                                                 SEARCH_GROUPS_ON_PROCESSOR);
    gpu->stage.layout = layout;
    gpu->stage.searcher_count = count;
    throng_gpu_point(&gpu->stage.searchers, gpu->addresses[THRONG_BUFFER_SEARCHERS]);
    throng_gpu_send_stage(gpu);
    throng_gpu_launch(gpu, THRONG_ENTRY_equip, throng_groups_for(count),
                      (throng_arguments){{throng_node_room(place, among_obstacles)}});
    return throng_gpu_status(gpu, err);
}

throng_status throng_gpu_allocate_first(throng_gpu *gpu, throng_buffer buffer, uint64_t bytes,
                                        throng_error *err) {
    throng_status status = throng_gpu_allocate(gpu, buffer, bytes, err);
    if (status != THRONG_NO_MEMORY || gpu->stage.searcher_count <= 1) return status;
    gpu->stage.searcher_count = 0;
    status = throng_gpu_allocate(gpu, THRONG_BUFFER_SEARCHERS, 0, err);
    return status == THRONG_OK ? throng_gpu_allocate(gpu, buffer, bytes, err) : status;
}

// ---- Lists that grow ----

// The device keeps what is in them, so that goes by way of the host.
static throng_status grow(throng_gpu *gpu, throng_buffer buffer, void *pointer, size_t bytes,
                          throng_error *err) {
    size_t held = gpu->sizes[buffer];
    if (bytes <= held) return THRONG_OK;
    void *contents = throng_allocate(&gpu->world->def.allocator, held, 1);
    if (!contents) return throng_fail_memory(err);
    throng_gpu_read(gpu, buffer, 0, contents, held);
    throng_status status = throng_gpu_allocate_first(gpu, buffer, bytes, err);
    if (held && !gpu->sizes[buffer] && throng_gpu_works(gpu))
        (void)throng_gpu_allocate(gpu, buffer, held, &gpu->failure);
    throng_gpu_write(gpu, buffer, 0, contents, held);
    throng_gpu_point(pointer, gpu->addresses[buffer]);
    throng_release(&gpu->world->def.allocator, contents);
    return status;
}

throng_status throng_gpu_reserve(throng_gpu *gpu, throng_error *err) {
    const throng_world *host = gpu->world;
    throng_world *own = &gpu->stage.world;
    throng_status status =
        grow(gpu, THRONG_BUFFER_WALKERS, &own->walkers, throng_block_size(host->walkers), err);
    if (status == THRONG_OK)
        status = grow(gpu, THRONG_BUFFER_QUEUES, &own->census.queues,
                      throng_block_size(host->census.queues), err);
    return status == THRONG_OK ? throng_gpu_status(gpu, err) : status;
}

// ---- The rest ----

typedef struct fixed_buffer {
    throng_buffer buffer;
    void *pointer; // In the stage.
    uint64_t count, size;
} fixed_buffer;

static throng_status allocate_fixed(throng_gpu *gpu, throng_error *err) {
    const throng_world *host = gpu->world;
    throng_stage *stage = &gpu->stage;
    throng_world *own = &stage->world;
    uint32_t rows = host->row_capacity, links = host->place->link_count,
             bands = throng_band_count(host);
    // The sort's grid has at most a cell for each band and one for every four rows.
    uint32_t tiles = (bands + rows / 4 + (rows >> THRONG_BUCKET_SHIFT) + 1) / THRONG_TILE + 1;
    uint64_t unused;
    const fixed_buffer buffers[] = {
        {THRONG_BUFFER_WORLD, &unused, 1, sizeof *stage},
        {THRONG_BUFFER_BODIES, &own->rows.bodies, rows, sizeof(throng_body)},
        {THRONG_BUFFER_AIMS, &own->rows.aims, rows, sizeof(throng_aim)},
        {THRONG_BUFFER_SELVES, &own->rows.selves, rows, sizeof(throng_self)},
        {THRONG_BUFFER_SPARE_BODIES, &own->spare.bodies, rows, sizeof(throng_body)},
        {THRONG_BUFFER_SPARE_AIMS, &own->spare.aims, rows, sizeof(throng_aim)},
        {THRONG_BUFFER_SPARE_SELVES, &own->spare.selves, rows, sizeof(throng_self)},
        {THRONG_BUFFER_PLANS, &own->plans, host->def.capacity, sizeof(throng_plan)},
        {THRONG_BUFFER_SLOTS, &own->slots, host->def.capacity, sizeof(throng_slot)},
        {THRONG_BUFFER_NATURES, &own->natures, host->def.capacity, sizeof(int32_t)},
        {THRONG_BUFFER_GROUPS, &own->groups, host->def.capacity, sizeof(throng_group)},
        {THRONG_BUFFER_CARS, &own->cars, links, sizeof(throng_car)},
        {THRONG_BUFFER_TRAFFIC, &own->census.traffic, links, sizeof(throng_traffic)},
        {THRONG_BUFFER_DELAYS, &own->census.delays, host->place->gates.count, sizeof(float)},
        {THRONG_BUFFER_BANDS, &own->order.bands, bands, sizeof(uint32_t)},
        {THRONG_BUFFER_KEYS, &own->order.keys, rows, sizeof(uint64_t)},
        {THRONG_BUFFER_XS, &stage->xs, rows, sizeof(int32_t)},
        {THRONG_BUFFER_COUNTS, &stage->counts, tiles, THRONG_TILE * sizeof(uint32_t)},
        {THRONG_BUFFER_STARTS, &stage->starts, tiles, THRONG_TILE * sizeof(uint32_t)},
        {THRONG_BUFFER_TOTALS, &stage->totals, tiles, sizeof(uint32_t)},
        {THRONG_BUFFER_QUADS, &stage->quads, rows, sizeof(throng_quad)},
        {THRONG_BUFFER_NEWS, &stage->news, rows, sizeof(uint32_t)},
        {THRONG_BUFFER_COMMANDS, &stage->commands, gpu->command_room, sizeof(throng_command)},
        {THRONG_BUFFER_MAIL, &stage->mail, rows, sizeof(throng_glimpse)}};
    const fixed_buffer *end = buffers + sizeof buffers / sizeof *buffers;
    uint64_t total = 0;
    for (const fixed_buffer *b = buffers; b < end; b++) total += b->count * b->size;
    // So that the message gives all that is needed, and not what had been asked for so far.
    if (total > throng_gpu_limit(gpu))
        return throng_gpu_allocate(gpu, THRONG_BUFFER_WORLD, total, err);
    for (const fixed_buffer *b = buffers; b < end; b++) {
        throng_status status =
            b->count ? throng_gpu_allocate(gpu, b->buffer, b->count * b->size, err) : THRONG_OK;
        if (status != THRONG_OK) return status;
        throng_gpu_point(b->pointer, gpu->addresses[b->buffer]);
    }
    own->order.height = host->order.height;
    throng_gpu_write(gpu, THRONG_BUFFER_WORLD, 0, stage, offsetof(throng_stage, world.def));
    memcpy(&gpu->sent, stage, sizeof *stage);
    return THRONG_OK;
}

static throng_status check_layout(throng_gpu *gpu, throng_error *err) {
#define NAME(type) #type,
#define SIZE(type) sizeof(type),
    static const char *const names[] = {THRONG_SHARED_SIZES(NAME)};
    static const uint32_t ours[] = {THRONG_SHARED_SIZES(SIZE)};
    uint32_t theirs[sizeof ours / sizeof *ours];
    throng_gpu_launch(gpu, THRONG_ENTRY_measure, 1, (throng_arguments){{0}});
    throng_gpu_read(gpu, THRONG_BUFFER_MAIL, 0, theirs, sizeof theirs);
    for (size_t i = 0; i < sizeof ours / sizeof *ours && throng_gpu_works(gpu); i++)
        if (theirs[i] != ours[i])
            return throng_fail(err, THRONG_UNSUPPORTED,
                               "%s cannot be used: its compiler makes %s %u bytes; expected %u",
                               gpu->backend->info.name, names[i], theirs[i], ours[i]);
    return throng_gpu_status(gpu, err);
}

throng_status throng_gpu_create(throng_world *world, throng_error *err) {
    const throng_world_def *def = &world->def;
    if (sizeof(void *) != sizeof(uint64_t))
        return throng_fail(err, THRONG_UNSUPPORTED, "only a 64-bit program can use a GPU");
    throng_gpu *gpu = world->gpu = throng_allocate(&def->allocator, 1, sizeof *gpu);
    if (!gpu) return throng_fail_memory(err);
    gpu->world = world;
    gpu->batch = 1;
    gpu->has_services = throng_has_services(world->place);
    gpu->command_room =
        (uint32_t)least_of(4 * (uint64_t)def->capacity + THRONG_MAX_GROUP, MOST_COMMANDS);
    gpu->ledger = throng_allocate(&def->allocator, def->capacity, sizeof *gpu->ledger);
    gpu->commands = throng_allocate(&def->allocator, gpu->command_room, sizeof *gpu->commands);
    gpu->letters = throng_allocate(&def->allocator, def->capacity, sizeof *gpu->letters);
    gpu->glimpses = throng_allocate(&def->allocator, def->capacity, sizeof *gpu->glimpses);
    if (!gpu->ledger || !gpu->commands || !gpu->letters || !gpu->glimpses)
        return throng_fail_memory(err);

    throng_status status =
        throng_backend_open(def->device, def->device_number, &def->allocator, &gpu->backend, err);
    if (status == THRONG_OK) status = allocate_fixed(gpu, err);
    if (status == THRONG_OK) status = throng_gpu_create_mosaic(gpu, err);
    if (status == THRONG_OK) status = check_layout(gpu, err);
    if (status == THRONG_OK) status = throng_gpu_send_place(gpu, err);
    return status == THRONG_OK ? throng_gpu_equip(gpu, err) : status;
}

void throng_gpu_destroy(throng_gpu *gpu) {
    if (!gpu) return;
    const throng_allocator *allocator = &gpu->world->def.allocator;
    if (gpu->backend) gpu->backend->close(gpu->backend);
    throng_release(allocator, gpu->routes.regions);
    throng_release(allocator, gpu->obstacles.regions);
    throng_release(allocator, gpu->routes.bytes);
    throng_release(allocator, gpu->obstacles.bytes);
    throng_release(allocator, gpu->ledger);
    throng_release(allocator, gpu->commands);
    throng_release(allocator, gpu->letters);
    throng_release(allocator, gpu->glimpses);
    throng_release(allocator, gpu);
}

throng_status throng_gpu_upload(throng_gpu *gpu, throng_error *err) {
    const throng_world *host = gpu->world;
    throng_status status = throng_gpu_reserve(gpu, err);
    if (status != THRONG_OK) return status;
    gpu->columns[0] = THRONG_BUFFER_BODIES;
    gpu->columns[1] = THRONG_BUFFER_AIMS;
    gpu->columns[2] = THRONG_BUFFER_SELVES;
    throng_gpu_send_walkers(gpu);
    throng_gpu_send_groups(gpu);
    throng_gpu_write(gpu, THRONG_BUFFER_CARS, 0, host->cars,
                     host->place->link_count * sizeof(throng_car));
    return throng_gpu_send_rows(gpu, 0, 0, host->slot_count, err);
}
