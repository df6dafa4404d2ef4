// Where minds run: buffers and kernels on the CPU's threads and lanes, or on a GPU. It needs no
// world, and its user need not know which it has. Calls take effect in the order they are made.
//
// To add a kernel, name it in mind/entries.h and include its file in mind/kernels.h, which says how
// to write one. To run fuzzy rules on columns of your own, see mind/inference.h.
#ifndef THRONG_MIND_ENGINE_H
#define THRONG_MIND_ENGINE_H

#include <throng/world.h>

#include "base/tasks.h"
#include "mind/entries.h"

typedef struct throng_engine throng_engine;

// As in throng_world_def. Zeroed, it is every core of the CPU.
typedef struct throng_engine_def {
    throng_device device;
    uint32_t device_number, threads;
    throng_simd simd;
    throng_scheduler_fn *scheduler;
    void *scheduler_context;
    throng_allocator allocator;
} throng_engine_def;

throng_status throng_engine_open(const throng_engine_def *def, throng_engine **out,
                                 throng_error *err);
void throng_engine_close(throng_engine *engine);
const throng_allocator *throng_engine_allocator(const throng_engine *engine);
// Whether the CPU does the work, even through OpenCL. Waiting for it then costs nothing.
bool throng_engine_is_cpu(const throng_engine *engine);

// Makes a buffer of zeroed bytes, which lasts as long as the engine. Kernels find it by `*buffer`,
// which counts up from 0. There may be THRONG_MIND_BUFFERS, of which each inference takes one.
throng_status throng_engine_add(throng_engine *engine, size_t bytes, uint32_t *buffer,
                                throng_error *err);
// Gives a buffer another size, and zeroes it.
throng_status throng_engine_resize(throng_engine *engine, uint32_t buffer, size_t bytes,
                                   throng_error *err);
size_t throng_engine_size(const throng_engine *engine, uint32_t buffer);
// The caller's memory is free again on return.
throng_status throng_engine_write(throng_engine *engine, uint32_t buffer, size_t offset,
                                  const void *from, size_t bytes, throng_error *err);
// Waits for all that came before.
throng_status throng_engine_read(throng_engine *engine, uint32_t buffer, size_t offset, void *to,
                                 size_t bytes, throng_error *err);
// Makes sure that kernels have `floats` of scratch for each row that is being worked on.
throng_status throng_engine_reserve_scratch(throng_engine *engine, uint32_t floats,
                                            throng_error *err);
// Runs a kernel on rows 0 to `rows` - 1. On a GPU it does not wait.
throng_status throng_engine_launch(throng_engine *engine, throng_mind_entry entry, uint32_t rows,
                                   throng_mind_words words, throng_error *err);

// For work that must go in an order of its own, on the CPU only. A GPU has 0 threads.
uint32_t throng_engine_threads(const throng_engine *engine);
void throng_engine_share(throng_engine *engine, throng_item_fn *function, void *context,
                         uint32_t count);
// Runs a kernel that needs no scratch on the calling thread. Rows are whole runs of lanes.
void throng_engine_call(const throng_engine *engine, throng_mind_entry entry, uint32_t begin,
                        uint32_t end, throng_mind_words words);

#endif
