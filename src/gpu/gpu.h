// A world whose people live on a GPU. The host sends commands and hears of events; its own rows and
// plans are only a copy, taken when somebody asks for all of them.
//
// Once the device has failed, every call does nothing, and those that can return that failure.
#ifndef THRONG_GPU_GPU_H
#define THRONG_GPU_GPU_H

#include "world/world.h"

typedef struct throng_gpu throng_gpu;

// ---- memory.c ----

// Sets `world->gpu`, which the caller destroys even on failure.
throng_status throng_gpu_create(throng_world *world, throng_error *err);
void throng_gpu_destroy(throng_gpu *gpu);
throng_status throng_gpu_status(const throng_gpu *gpu, throng_error *err);
// Makes the device's lists of walkers and queues as long as the host's. Too little memory
// changes nothing.
throng_status throng_gpu_reserve(throng_gpu *gpu, throng_error *err);
// Sends a new device the people whom a snapshot has put in the host's rows.
throng_status throng_gpu_upload(throng_gpu *gpu, throng_error *err);

// ---- parts.c: for a shared world, whose people go to and fro by way of the host ----

// As throng_open_rows.
throng_status throng_gpu_open_rows(throng_gpu *gpu, uint32_t more, throng_error *err);
// Sends the rows that the host has added since, and a run of slots that holds all of theirs.
throng_status throng_gpu_send_rows(throng_gpu *gpu, uint32_t first_row, uint32_t first_slot,
                                   uint32_t end_slot, throng_error *err);
void throng_gpu_fetch_walkers(throng_gpu *gpu);
void throng_gpu_send_walkers(throng_gpu *gpu);
void throng_gpu_send_groups(throng_gpu *gpu);
// Fetches the counts of a census, or sends them back.
void throng_gpu_move_census(throng_gpu *gpu, bool sends);

// ---- commands.c ----

// It is obeyed before anything else happens on the device.
throng_status throng_gpu_command(throng_gpu *gpu, throng_command command, throng_error *err);
throng_identity throng_gpu_identity(const throng_gpu *gpu, uint32_t slot);
// False if the host can tell that they are in no service.
bool throng_gpu_may_ride(const throng_gpu *gpu, uint32_t slot);

// ---- tick.c ----

throng_status throng_gpu_plan(throng_gpu *gpu, throng_error *err);
throng_status throng_gpu_tick(throng_gpu *gpu, throng_error *err);

// ---- heads.c ----

throng_status throng_gpu_reserve_heads(throng_gpu *gpu, size_t cells, throng_error *err);
// Adds the people in each cell of the flow to `heads`. It waits for the device.
throng_status throng_gpu_count_heads(throng_gpu *gpu, int32_t *heads, size_t bytes,
                                     throng_error *err);

// ---- questions.c: each of these waits for the device ----

typedef enum throng_fetch {
    THRONG_FETCH_NOTHING,
    THRONG_FETCH_PEOPLE, // What throng_person_from reads.
    THRONG_FETCH_ALL,
} throng_fetch;

// Brings the host's copy up to date. False if the device has failed.
bool throng_gpu_fetch(throng_gpu *gpu, throng_fetch what);
// The same for the number on a route, and for everybody if that is not 0.
bool throng_gpu_fetch_route(throng_gpu *gpu, uint32_t slot);
// Whether the host's copy of somebody's row is up to date.
bool throng_gpu_is_copied(const throng_gpu *gpu, uint32_t slot);
throng_status throng_gpu_glimpse(throng_gpu *gpu, uint32_t slot, throng_glimpse *out,
                                 throng_error *err);
void throng_gpu_visit_near(throng_gpu *gpu, throng_spot at, double reach, bool only_standing,
                           throng_glimpse_fn *visit, void *context);
// Fills in the device's fields. It waits only to count the unreachable.
void throng_gpu_describe(throng_gpu *gpu, bool count_unreachable, throng_world_info *info);

#endif
