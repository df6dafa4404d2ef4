#include "lattice_bench.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#include "base/memory.h"
#include "base/random.h"
#include "base/try.h"
#include "scene/clock.h"

// An update reads nine floats and writes nine. The word of walls for each 16 cells is not counted.
enum { STREAMS = 9, BYTES_A_CELL = 2 * STREAMS * 4 };

enum { BATCH = 8 }; // Steps in a call.

// The least seconds that a step took, or moving as many bytes. Noise only ever slows them.
typedef struct timings {
    double batched, single, copy, sweep;
    bool by_processor; // One thread's own time does not count the turns of other programs.
} timings;

// What the lattice does to memory, with no arithmetic to speak of: nine streams, changed in place.
static void sweep(uint32_t *words, size_t length) {
    enum { LINE = 16, AHEAD = 8 * LINE };
    for (size_t at = 0; at + LINE <= length; at += LINE)
        for (size_t stream = 0; stream < STREAMS; stream++) {
            uint32_t *line = words + stream * length + at;
            // This is built for any processor, and narrow loads alone would not keep memory busy.
            if (at + AHEAD < length) throng_fetch_ahead(line + AHEAD, 1);
            for (size_t i = 0; i < LINE; i++) line[i]++;
        }
}

static double now(const timings *t) {
    return t->by_processor ? (double)clock() / CLOCKS_PER_SEC : throng_wall_clock();
}

static void keep_least(const timings *t, double *least, double start, int steps) {
    *least = fmin(*least, fmax(now(t) - start, 1e-6) / steps);
}

// The four take turns, so that a slow spell on the machine falls on all alike.
static throng_status time_passes(throng_lattice *lattice, uint32_t steps, uint32_t *words,
                                 size_t length, timings *best, throng_error *err) {
    size_t half = STREAMS * length / 2;
    for (uint32_t done = 0; done < steps; done += BATCH + 2) {
        double start = now(best);
        RETURN_IF_FAILED(throng_lattice_step(lattice, BATCH, err));
        keep_least(best, &best->batched, start, BATCH);
        start = now(best); // Even and odd steps differ, so they are timed in pairs.
        for (int i = 0; i < 2; i++) RETURN_IF_FAILED(throng_lattice_step(lattice, 1, err));
        keep_least(best, &best->single, start, 2);
        start = now(best);
        for (size_t i = 0; i < 4; i++)
            memcpy(words + i % 2 * half, words + (i + 1) % 2 * half, half * sizeof *words);
        keep_least(best, &best->copy, start, 2);
        start = now(best);
        for (int i = 0; i < 2; i++) sweep(words, length);
        keep_least(best, &best->sweep, start, 2);
    }
    return THRONG_OK;
}

static void print_figures(const bench_settings *settings, uint32_t side, timings best,
                          uint64_t hash, bool json) {
    double cells = (double)side * side, bytes = cells * BYTES_A_CELL;
    double memory = fmin(best.copy, best.sweep);
    const char *device = throng_device_name(settings->device.kind);
    if (json) {
        printf("{\"side\": %u, \"device\": \"%s\", \"cell_updates_per_second\": %.0f, "
               "\"single_updates_per_second\": %.0f, \"single_bytes_per_second\": %.0f, "
               "\"memory_bytes_per_second\": %.0f, \"hash\": \"%016" PRIx64 "\"}\n",
               (unsigned)side, device, cells / best.batched, cells / best.single,
               bytes / best.single, bytes / memory, hash);
        return;
    }
    printf("Lattice        %u x %u, D2Q9 in floats: a driven channel, on %s\n", (unsigned)side,
           (unsigned)side, device);
    printf("Rate           %.0f million cell updates a second (%.3f ms a step), %d steps a call\n",
           cells / best.batched / 1e6, 1e3 * best.batched, BATCH);
    printf("One at a time  %.0f million, which at %d bytes each is %.1f GB/s\n",
           cells / best.single / 1e6, BYTES_A_CELL, bytes / best.single / 1e9);
    printf("Memory         %.1f GB/s copying and %.1f GB/s in place, on one core of the host\n",
           bytes / best.copy / 1e9, bytes / best.sweep / 1e9);
    printf("Share          %.0f%% of the greater, one step at a time\n",
           100 * memory / best.single);
    printf("Hash           %016" PRIx64 "\n", hash);
}

throng_status lattice_bench_run(const bench_settings *settings, uint32_t side, bool json,
                                throng_error *err) {
    throng_lattice_def def;
    throng_lattice_def_init(&def);
    def.width = def.height = side;
    def.wrap_x = 1;
    def.force.x = 1e-7;
    def.threads = settings->threads;
    def.simd = settings->simd;
    def.device = settings->device.kind;
    def.device_number = settings->device.number;
    throng_lattice *lattice;
    RETURN_IF_FAILED(throng_lattice_create(&def, &lattice, err));
    // The streams are staggered as the lattice's are, to give memory its best chance too.
    size_t cells = (size_t)side * side, length = cells + 112;
    uint32_t *words = throng_allocate(NULL, STREAMS * length, sizeof *words);
    timings best = {INFINITY, INFINITY, INFINITY, INFINITY,
                    def.device == THRONG_DEVICE_CPU && def.threads == 1};
    throng_status status = words ? time_passes(lattice, settings->steps, words, length, &best, err)
                                 : throng_fail_memory(err);
    if (status == THRONG_OK) status = throng_lattice_read(lattice, NULL, (void *)words, NULL, err);
    if (status == THRONG_OK) {
        uint64_t hash = 0;
        for (size_t i = 0; i < cells; i++) hash = throng_mix(hash + words[i]);
        print_figures(settings, side, best, hash, json);
    }
    throng_release(NULL, words);
    throng_lattice_destroy(lattice);
    return status;
}
