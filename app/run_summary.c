#include "run_summary.h"

#include "machine.h"
#include "scene/run.h"

throng_summary run_summary_of(throng_run *run, throng_world_info *world) {
    throng_run_info state;
    throng_run_describe(run, &state, sizeof state);
    throng_world_describe(run->world, world, sizeof *world);
    return (throng_summary){
        .spawned = world->added,
        .left = world->left,
        .remaining = world->count,
        .unreachable = world->unreachable,
        .not_entered = state.not_entered,
        .steps = world->ticks,
        .state_hash = throng_run_hash(run),
        .simulated_seconds = world->time,
        .step_seconds = state.step_seconds,
        .device = throng_device_name(world->device),
        .device_name = world->device_name,
        .device_bytes = world->device_bytes,
        .bytes_to_device = world->bytes_to_device,
        .bytes_from_device = world->bytes_from_device,
        .device_waits = world->device_waits,
        .simd = throng_simd_name(world->simd),
        .threads = world->threads,
        .machine_seconds = run->machine_seconds,
        .states = count_states(run),
        .interrupted = !state.finished,
    };
}
