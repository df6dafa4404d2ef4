// What the files of this folder share.
#ifndef THRONG_GPU_SESSION_H
#define THRONG_GPU_SESSION_H

#include <string.h>

#include "device/backend.h"
#include "gpu/gpu.h"
#include "kernels/stage.h"

// What the host knows of a slot without asking.
typedef struct throng_ledger {
    throng_identity identity;
    uint32_t batch; // Of their last command,
    uint8_t round;  // and its round.
    bool has_news;  // Their event is yet to be reported.
    bool leaves;    // It is being reported, and they have arrived and are to go.
    uint32_t born;  // The low bits of the tick.
} throng_ledger;

// The part of a table's buffer that one route or obstacle has.
typedef struct throng_region {
    size_t start, room, needed;
} throng_region;

// A table's buffer as it was last sent, so that only changes need go.
typedef struct throng_shadow {
    char *bytes;
    throng_region *regions;
    size_t end; // Of the last region.
    uint32_t version;
    bool sent;
} throng_shadow;

struct throng_gpu {
    throng_world *world;
    throng_backend *backend;
    throng_error failure;
    uint64_t addresses[THRONG_BUFFER_COUNT], sizes[THRONG_BUFFER_COUNT];
    uint64_t bytes_to, bytes_from, waits, launches;

    throng_stage stage, sent; // With the device's addresses.
    throng_shadow routes, obstacles;
    uint32_t guide_version;
    bool searches_obstacles, has_services;
    uint32_t search_groups;

    throng_ledger *ledger;
    throng_command *commands;
    uint32_t command_count, command_room;
    uint32_t batch, rounds, lead_round;
    uint32_t rows;      // The living at the last sort, and those added since.
    uint32_t newcomers; // Those added since.
    uint32_t unplanned; // At most, not counting those who come off links.

    throng_letter *letters;
    throng_glimpse *glimpses;
    throng_counters counters; // As last read.
    throng_fetch fetched;
    throng_buffer columns[3]; // That held the bodies, aims and selves at the last fetch.
    uint32_t mosaic_fetched;  // Its parts, since the last tick.
    uint32_t copied;      // The batch after the last fetch, or 0 if anybody may have moved since.
    uint32_t unreachable; // THRONG_NONE until it is asked for.
};

static inline bool throng_gpu_works(const throng_gpu *gpu) {
    return gpu->failure.status == THRONG_OK;
}

// Forgets the answers that it has had.
static inline void throng_gpu_changed(throng_gpu *gpu) {
    gpu->fetched = THRONG_FETCH_NOTHING;
    gpu->copied = 0;
    gpu->unreachable = THRONG_NONE;
}

// Puts one of the device's addresses in a pointer, which the host must not follow.
static inline void throng_gpu_point(void *pointer, uint64_t address) {
    memcpy(pointer, &address, sizeof address);
}

// ---- bus.c: all traffic goes through these, and is counted ----

// Whether the device still works, given that an answer of its own is `plausible`.
bool throng_gpu_trusts(throng_gpu *gpu, bool plausible);
// Too little memory is not a failure of the device. The buffer is then empty, or else unchanged.
throng_status throng_gpu_allocate(throng_gpu *gpu, throng_buffer buffer, uint64_t bytes,
                                  throng_error *err);
uint64_t throng_gpu_bytes(const throng_gpu *gpu);
// The most that the world may hold on the device.
uint64_t throng_gpu_limit(const throng_gpu *gpu);
void throng_gpu_write(throng_gpu *gpu, throng_buffer buffer, size_t offset, const void *from,
                      size_t bytes);
// Gives zeros if the device has failed.
void throng_gpu_read(throng_gpu *gpu, throng_buffer buffer, size_t offset, void *to, size_t bytes);
void throng_gpu_launch(throng_gpu *gpu, throng_entry entry, uint32_t groups,
                       throng_arguments arguments);
static inline uint32_t throng_groups_for(uint32_t threads) {
    return threads ? (threads - 1) / THRONG_GROUP_SIZE + 1 : 1;
}

// ---- tables.c, memory.c, commands.c, tick.c, questions.c ----

// Each copies tables that hold pointers, if they have changed, and points the stage at them.
throng_status throng_gpu_send_place(throng_gpu *gpu, throng_error *err);
throng_status throng_gpu_send_routes(throng_gpu *gpu, throng_error *err);
throng_status throng_gpu_send_obstacles(throng_gpu *gpu, throng_error *err);
throng_status throng_gpu_send_guides(throng_gpu *gpu, throng_error *err);
// Gives the device searchers, or larger ones once there are obstacles.
throng_status throng_gpu_equip(throng_gpu *gpu, throng_error *err);
// As throng_gpu_allocate, but it may take the searchers' memory, for the next step to share out
// again.
throng_status throng_gpu_allocate_first(throng_gpu *gpu, throng_buffer buffer, uint64_t bytes,
                                        throng_error *err);
// Sends the host's part of the stage, if that has changed.
void throng_gpu_send_stage(throng_gpu *gpu);
// That, and the commands that are waiting. It does not wait for them.
void throng_gpu_flush(throng_gpu *gpu);
void throng_gpu_sort(throng_gpu *gpu);
// Waits, and reads the counters that the host needs.
void throng_gpu_count_cut_off(throng_gpu *gpu);

#endif
