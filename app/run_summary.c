#include "run_summary.h"

#include "base/try.h"
#include "cluster/snapshot.h"
#include "machine.h"

static throng_summary summarise(throng_run *run, const throng_world_info *world, uint64_t hash) {
    throng_run_info state;
    throng_run_describe(run, &state, sizeof state);
    return (throng_summary){
        .spawned = world->added,
        .left = world->left,
        .remaining = world->count,
        .unreachable = world->unreachable,
        .not_entered = state.not_entered,
        .steps = world->ticks,
        .state_hash = hash,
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

throng_summary run_summary_of(throng_run *run, throng_world_info *world) {
    throng_world_describe(run->world, world, sizeof *world);
    return summarise(run, world, throng_run_hash(run));
}

throng_status run_summary_of_all(throng_cluster *cluster, throng_world_info *world,
                                 throng_summary *out, throng_error *err) {
    uint64_t hash, nanoseconds = (uint64_t)(cluster->run->step_seconds * 1e9);
    RETURN_IF_FAILED(throng_cluster_describe(cluster, world, &hash, err));
    RETURN_IF_FAILED(throng_peers_most(cluster->peers, &nanoseconds, 1, err));
    *out = summarise(cluster->run, world, hash);
    out->step_seconds = (double)nanoseconds / 1e9;
    return THRONG_OK;
}
