// Several steps in one pass over memory, on the CPU. A row may take a step once the rows beside it
// have taken the one before, so each step follows the last a row behind, while it is in the cache.
//
// Threads take strips. Each step covers a row less at both ends of a strip, and the wedges that are
// left between strips are done afterwards.
#include "base/try.h"
#include "route/lattice.h"

enum { MOST_DEPTH = 8, LEAST_STRIP = 8 * MOST_DEPTH, STRIPS_A_THREAD = 4 };

typedef struct sweep {
    const throng_lattice *lattice;
    int32_t strips, depth;
} sweep;

static int32_t start_of_strip(const sweep *job, uint32_t strip) {
    return (int32_t)strip * job->lattice->shape.height / job->strips;
}

static void step_row(const sweep *job, int32_t y, int32_t step) {
    const throng_lattice *lattice = job->lattice;
    uint32_t pitch = (uint32_t)lattice->shape.pitch, first = (uint32_t)y * pitch;
    const throng_mind_words words = {{(uint32_t)lattice->steps + (uint32_t)step, 0, 0}};
    throng_engine_call(lattice->engine, THRONG_MIND_lattice_step, first, first + pitch, words);
}

static void sweep_strip(void *context, uint32_t strip, uint32_t worker) {
    const sweep *job = context;
    (void)worker;
    int32_t begin = start_of_strip(job, strip), end = start_of_strip(job, strip + 1);
    for (int32_t front = begin; front < end; front++)
        for (int32_t step = 0; step < job->depth && front - step >= begin + step; step++)
            step_row(job, front - step, step);
}

// The first strip's wedge goes round to the top, as the lattice may.
static void fill_wedge(void *context, uint32_t strip, uint32_t worker) {
    const sweep *job = context;
    (void)worker;
    int32_t seam = start_of_strip(job, strip), height = job->lattice->shape.height;
    for (int32_t step = 1; step < job->depth; step++)
        for (int32_t y = seam - step; y < seam + step; y++)
            step_row(job, (y + height) % height, step);
}

throng_status throng_lattice_advance(throng_lattice *lattice, uint32_t steps, throng_error *err) {
    uint32_t threads = throng_engine_threads(lattice->engine);
    uint32_t strips = lattice->def.height / LEAST_STRIP;
    if (strips > threads * STRIPS_A_THREAD) strips = threads * STRIPS_A_THREAD;
    while (steps) {
        sweep job = {lattice, (int32_t)strips, steps < MOST_DEPTH ? (int32_t)steps : MOST_DEPTH};
        if (threads && strips >= threads) {
            throng_engine_share(lattice->engine, sweep_strip, &job, strips);
            throng_engine_share(lattice->engine, fill_wedge, &job, strips);
        } else {
            job.depth = 1;
            RETURN_IF_FAILED(throng_lattice_launch(lattice, THRONG_MIND_lattice_step, 0, err));
        }
        lattice->steps += (uint32_t)job.depth;
        steps -= (uint32_t)job.depth;
    }
    return THRONG_OK;
}
