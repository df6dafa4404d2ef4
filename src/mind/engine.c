#include "mind/engine.h"

#include <string.h>

#include "base/def.h"
#include "base/memory.h"
#include "base/tasks.h"
#include "base/try.h"
#include "device/drivers.h"
#include "mind/cpu.h"

// On a GPU, the first buffer is the throng_mind_stage, the user's follow, and then the scratch.
enum { STAGE = 0, FIRST_BUFFER = 1, SCRATCH = FIRST_BUFFER + THRONG_MIND_BUFFERS };
_Static_assert((int)SCRATCH < (int)THRONG_BUFFER_COUNT, "a back end has too few buffers");
_Static_assert(THRONG_FIRST_MIND_ENTRY + (int)THRONG_MIND_ENTRY_COUNT <= THRONG_ALL_ENTRIES,
               "a back end has too few entries");

enum { GROUPS_A_PROCESSOR = 16, SCRATCH_BYTES = 1 << 28, TILES_A_TASK = 16 };

struct throng_engine {
    throng_engine_def def;
    uint32_t buffer_count, scratch_floats;
    size_t sizes[THRONG_MIND_BUFFERS];

    throng_backend *backend; // NULL on the CPU.
    uint32_t groups;         // The most that the scratch serves.

    throng_tasks *tasks;
    throng_mind_run_fn *run;
    throng_mind_stage stage;
};

throng_mind_run_fn *throng_engine_kernels(throng_simd simd) {
    if (simd == THRONG_SIMD_AUTO) simd = throng_simd_best();
#if THRONG_HAS_X86
    if (simd == THRONG_SIMD_AVX2) return throng_mind_run_avx2;
    if (simd == THRONG_SIMD_AVX512) return throng_mind_run_avx512;
#elif THRONG_HAS_NEON
    if (simd == THRONG_SIMD_NEON) return throng_mind_run_neon;
#endif
    (void)simd;
    return throng_mind_run_plain;
}

static throng_status start(throng_engine *engine, throng_error *err) {
    throng_engine_def *def = &engine->def;
    if (def->device == THRONG_DEVICE_CPU) {
        if (!def->threads) def->threads = throng_core_count();
        engine->run = throng_engine_kernels(def->simd);
        return throng_tasks_create(def->threads, def->scheduler, def->scheduler_context,
                                   &def->allocator, &engine->tasks, err);
    }
    throng_driver driver =
        def->device == THRONG_DEVICE_OPENCL ? throng_opencl_driver() : throng_cuda_driver();
    driver.for_minds = true;
    RETURN_IF_FAILED(
        throng_driver_open(&driver, def->device_number, &def->allocator, &engine->backend, err));
    uint64_t address;
    return engine->backend->allocate(engine->backend, (throng_buffer)STAGE,
                                     (THRONG_MIND_BUFFERS + 1) * sizeof address, &address, err);
}

throng_status throng_engine_open(const throng_engine_def *def, throng_engine **out,
                                 throng_error *err) {
    const throng_limit limits[] = {{"simd", def->simd, THRONG_SIMD_AUTO, THRONG_SIMD_NEON},
                                   {"threads", def->threads, 0, THRONG_MAX_THREADS},
                                   {"device", def->device, THRONG_DEVICE_CPU, THRONG_DEVICE_CUDA}};
    RETURN_IF_FAILED(throng_check_limits(limits, sizeof limits / sizeof *limits, err));
    if (!throng_simd_available(def->simd))
        return throng_fail(err, THRONG_UNSUPPORTED, "this machine cannot run %s; it has %s",
                           throng_simd_name(def->simd), throng_simd_name(throng_simd_best()));
    throng_engine *engine = throng_allocate(&def->allocator, 1, sizeof *engine);
    if (!engine) return throng_fail_memory(err);
    engine->def = *def;
    throng_status status = start(engine, err);
    if (!status) status = throng_engine_reserve_scratch(engine, 1, err);
    if (status) throng_engine_close(engine);
    else *out = engine;
    return status;
}

void throng_engine_close(throng_engine *engine) {
    if (!engine) return;
    throng_allocator allocator = engine->def.allocator;
    if (engine->backend) engine->backend->close(engine->backend);
    throng_tasks_destroy(engine->tasks, &allocator);
    for (int i = 0; i < THRONG_MIND_BUFFERS; i++)
        throng_release(&allocator, engine->stage.buffers.at[i]);
    throng_release(&allocator, engine->stage.scratch);
    throng_release(&allocator, engine);
}

bool throng_engine_is_cpu(const throng_engine *engine) {
    return !engine->backend || engine->backend->is_cpu;
}

const throng_allocator *throng_engine_allocator(const throng_engine *engine) {
    return &engine->def.allocator;
}

// The stage holds the address of each later buffer, in order.
static throng_status allocate_on_device(throng_backend *backend, uint32_t buffer, size_t bytes,
                                        throng_error *err) {
    uint64_t address;
    throng_status status = backend->allocate(backend, (throng_buffer)buffer, bytes, &address, err);
    if (status == THRONG_NO_MEMORY)
        return throng_fail(
            err, status,
            "%s has no room for %zu more bytes of minds; expected fewer people or variables",
            backend->info.name, bytes);
    if (status) return status;
    return backend->write(backend, (throng_buffer)STAGE, (buffer - FIRST_BUFFER) * sizeof address,
                          &address, sizeof address, err);
}

static throng_status check_reach(const throng_engine *engine, uint32_t buffer, size_t offset,
                                 size_t bytes, throng_error *err) {
    if (buffer < engine->buffer_count && offset <= engine->sizes[buffer] &&
        bytes <= engine->sizes[buffer] - offset)
        return THRONG_OK;
    return throng_fail(err, THRONG_BAD_ARGUMENT, "buffer %u of minds has no %zu bytes at %zu",
                       buffer, bytes, offset);
}

throng_status throng_engine_resize(throng_engine *engine, uint32_t buffer, size_t bytes,
                                   throng_error *err) {
    RETURN_IF_FAILED(check_reach(engine, buffer, 0, 0, err));
    engine->sizes[buffer] = 0;
    if (engine->backend)
        RETURN_IF_FAILED(allocate_on_device(engine->backend, FIRST_BUFFER + buffer, bytes, err));
    else {
        throng_release(&engine->def.allocator, engine->stage.buffers.at[buffer]);
        engine->stage.buffers.at[buffer] = throng_allocate(&engine->def.allocator, bytes, 1);
        if (!engine->stage.buffers.at[buffer]) return throng_fail_memory(err);
    }
    engine->sizes[buffer] = bytes;
    return THRONG_OK;
}

throng_status throng_engine_add(throng_engine *engine, size_t bytes, uint32_t *buffer,
                                throng_error *err) {
    if (engine->buffer_count == THRONG_MIND_BUFFERS)
        return throng_fail(err, THRONG_FULL,
                           "minds need more than %d buffers; expected fewer rule files",
                           THRONG_MIND_BUFFERS);
    *buffer = engine->buffer_count++;
    return throng_engine_resize(engine, *buffer, bytes, err);
}

size_t throng_engine_size(const throng_engine *engine, uint32_t buffer) {
    return engine->sizes[buffer];
}

throng_status throng_engine_write(throng_engine *engine, uint32_t buffer, size_t offset,
                                  const void *from, size_t bytes, throng_error *err) {
    RETURN_IF_FAILED(check_reach(engine, buffer, offset, bytes, err));
    throng_backend *backend = engine->backend;
    if (backend)
        return backend->write(backend, (throng_buffer)(FIRST_BUFFER + buffer), offset, from, bytes,
                              err);
    if (bytes) memcpy((char *)engine->stage.buffers.at[buffer] + offset, from, bytes);
    return THRONG_OK;
}

throng_status throng_engine_read(throng_engine *engine, uint32_t buffer, size_t offset, void *to,
                                 size_t bytes, throng_error *err) {
    RETURN_IF_FAILED(check_reach(engine, buffer, offset, bytes, err));
    throng_backend *backend = engine->backend;
    if (backend)
        return backend->read(backend, (throng_buffer)(FIRST_BUFFER + buffer), offset, to, bytes,
                             err);
    if (bytes) memcpy(to, (char *)engine->stage.buffers.at[buffer] + offset, bytes);
    return THRONG_OK;
}

throng_status throng_engine_reserve_scratch(throng_engine *engine, uint32_t floats,
                                            throng_error *err) {
    if (floats <= engine->scratch_floats) return THRONG_OK;
    if (engine->backend) {
        // A large system runs on fewer threads.
        size_t group = (size_t)floats * THRONG_GROUP_SIZE * sizeof(float);
        size_t groups = (size_t)engine->backend->processors * GROUPS_A_PROCESSOR;
        if (groups > SCRATCH_BYTES / group) groups = SCRATCH_BYTES / group;
        if (!groups) groups = 1;
        engine->groups = engine->scratch_floats = 0;
        RETURN_IF_FAILED(allocate_on_device(engine->backend, SCRATCH, groups * group, err));
        engine->groups = (uint32_t)groups;
    } else if (!throng_reserve(&engine->def.allocator, engine->stage.scratch,
                               (size_t)floats * THRONG_MIND_TILE * engine->def.threads))
        return throng_fail_memory(err);
    engine->scratch_floats = floats;
    return THRONG_OK;
}

typedef struct launch {
    const throng_engine *engine;
    throng_mind_entry entry;
    uint32_t rows;
    throng_mind_words words;
} launch;

static void run_tiles(void *context, uint32_t task, uint32_t worker) {
    const launch *l = context;
    const throng_engine *engine = l->engine;
    throng_mind_call call = {.buffers = &engine->stage.buffers,
                             .words = l->words,
                             .end = task * TILES_A_TASK * THRONG_MIND_TILE,
                             .scratch = engine->stage.scratch +
                                        (size_t)worker * engine->scratch_floats * THRONG_MIND_TILE,
                             .scratch_stride = THRONG_MIND_TILE};
    for (int tile = 0; tile < TILES_A_TASK && call.end < l->rows; tile++) {
        call.begin = call.end;
        call.end =
            l->rows - call.begin < THRONG_MIND_TILE ? l->rows : call.begin + THRONG_MIND_TILE;
        engine->run(l->entry, &call);
    }
}

static uint32_t parts_of(uint32_t rows, uint32_t size) { return rows / size + (rows % size != 0); }

throng_status throng_engine_launch(throng_engine *engine, throng_mind_entry entry, uint32_t rows,
                                   throng_mind_words words, throng_error *err) {
    if (!rows) return THRONG_OK;
    if (!engine->backend) {
        throng_tasks_run(engine->tasks, run_tiles, &(launch){engine, entry, rows, words},
                         parts_of(rows, TILES_A_TASK * THRONG_MIND_TILE));
        return THRONG_OK;
    }
    if (!engine->groups) return throng_fail_memory(err); // The scratch failed to grow.
    uint32_t groups = parts_of(rows, THRONG_GROUP_SIZE);
    return engine->backend->launch(
        engine->backend, (throng_entry)(THRONG_FIRST_MIND_ENTRY + (int)entry),
        groups < engine->groups ? groups : engine->groups,
        (throng_arguments){{words.at[0], words.at[1], words.at[2], rows}}, err);
}

uint32_t throng_engine_threads(const throng_engine *engine) {
    return engine->backend ? 0 : engine->def.threads;
}

void throng_engine_share(throng_engine *engine, throng_item_fn *function, void *context,
                         uint32_t count) {
    throng_tasks_run(engine->tasks, function, context, count);
}

void throng_engine_call(const throng_engine *engine, throng_mind_entry entry, uint32_t begin,
                        uint32_t end, throng_mind_words words) {
    engine->run(entry, &(throng_mind_call){&engine->stage.buffers, words, begin, end, NULL, 0});
}
