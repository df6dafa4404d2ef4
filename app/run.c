// throng run: steps a scene, and writes what was asked for.
#include <unistd.h>

#include "base/memory.h"
#include "base/try.h"
#include "commands.h"
#include "interrupt.h"
#include "machine.h"
#include "run_job.h"
#include "snapshot_file.h"

static void job_destroy(job *j) {
    progress_end(&j->bar);
    film_destroy(j->film);
    underlay_destroy(j->footage);
    holdout_destroy(j->holdout);
    label_folder_close(j->labels);
    pose_log_destroy(j->poses);
    if (j->frame) throng_frame_destroy(j->frame);
    tracks_destroy(j->tracks);
    measuring_destroy(j->measuring);
    playback_clear(&j->playback);
    throng_measurements_destroy(j->measured);
    for (int i = 0; i < RUN_FILE_COUNT; i++) throng_output_close(j->outputs[i]);
    if (j->made_folder) (void)rmdir(j->request.labels.folder); // Only if it is still empty.
    throng_run_destroy(j->run);
    throng_cluster_destroy(j->cluster);
    throng_scene_destroy(j->scene);
    throng_release(NULL, j->people);
    throng_release(NULL, j->request.settings.items);
}

static throng_status save(job *j, throng_error *err) {
    j->saved = true;
    return snapshot_file_save(j->run, j->cluster, j->outputs[SNAPSHOT], err);
}

static throng_status save_if_due(job *j, throng_error *err) {
    uint64_t tick = j->world.ticks;
    if (tick == j->save_tick) return save(j, err);
    if (!j->save_period || tick % j->save_period || tick == j->first_tick || j->state.finished)
        return THRONG_OK;
    throng_output **output = &j->outputs[SNAPSHOT];
    RETURN_IF_FAILED(snapshot_file_save(j->run, j->cluster, *output, err));
    if (!*output) return THRONG_OK;
    throng_output_close(*output);
    *output = NULL;
    return throng_output_open(j->request.files[SNAPSHOT], output, err);
}

static throng_status read_people(job *j, uint32_t *count, throng_error *err) {
    if (!throng_reserve(NULL, j->people, j->state.present)) return throng_fail_memory(err);
    *count = throng_run_read(j->run, j->people, j->state.present, sizeof *j->people);
    return THRONG_OK;
}

static throng_status record_tick(job *j, throng_error *err) {
    job_take_stock(j);
    RETURN_IF_FAILED(save_if_due(j, err));
    if (j->request.files[STATES])
        RETURN_IF_FAILED(state_log_add(j->outputs[STATES], ranks_peers(j->ranks), j->run,
                                       !j->has_recorded, err));
    j->has_recorded = true;
    bool tracked = j->tracks && tracks_need(j->tracks, j->world.ticks);
    if (!tracked && !j->measuring && !j->frame) return THRONG_OK;
    uint32_t count;
    RETURN_IF_FAILED(read_people(j, &count, err));
    if (tracked) RETURN_IF_FAILED(tracks_add(j->tracks, j->world.ticks, j->people, count, err));
    if (j->measuring) RETURN_IF_FAILED(measuring_add(j->measuring, j->people, count, err));
    if (j->playback.spots) playback_add(&j->playback, j->people, count);
    if (!j->frame) return THRONG_OK;
    double time = j->world.time;
    RETURN_IF_FAILED(ranks_record(j->cluster, j->frame, time, j->people, count, err));
    if (j->holdout)
        RETURN_IF_FAILED(holdout_record(j->holdout, j->run, time, j->people, count, err));
    if (j->poses) RETURN_IF_FAILED(pose_log_add(j->poses, j->frame, time, err));
    return j->film ? film_add(j->film, j->run, j->frame, time, err) : THRONG_OK;
}

static throng_status step_shared(job *j, throng_error *err) {
    bool moved;
    RETURN_IF_FAILED(throng_cluster_settle(j->cluster, &moved, err));
    // A sample between two ticks needs both from one rank.
    if (moved && j->tracks && tracks_need(j->tracks, j->world.ticks)) {
        uint32_t count;
        job_take_stock(j);
        RETURN_IF_FAILED(read_people(j, &count, err));
        RETURN_IF_FAILED(tracks_add(j->tracks, j->world.ticks, j->people, count, err));
    }
    return throng_cluster_step(j->cluster, err);
}

static throng_status simulate(job *j, throng_error *err) {
    RETURN_IF_FAILED(record_tick(j, err));
    while (!j->state.finished) {
        bool interrupted = interrupt_noted();
        RETURN_IF_FAILED(ranks_agree(j->ranks, &interrupted, err));
        if (interrupted) break;
        RETURN_IF_FAILED(j->cluster ? step_shared(j, err) : throng_run_step(j->run, err));
        // PoCL's compiler, which may run at any launch, puts its own handlers in place of ours.
        if (j->request.device.kind == THRONG_DEVICE_OPENCL) interrupt_catch();
        RETURN_IF_FAILED(record_tick(j, err));
        progress_show(&j->bar, j->world.time, j->world.count);
    }
    uint64_t hash;
    if (j->cluster) RETURN_IF_FAILED(throng_cluster_describe(j->cluster, &j->world, &hash, err));
    else throng_world_describe(throng_run_world(j->run), &j->world, sizeof j->world);
    return j->request.files[SNAPSHOT] && !j->saved ? save(j, err) : THRONG_OK;
}

static throng_status work(job *j, char **arguments, throng_error *err) {
    RETURN_IF_FAILED(run_request_parse(arguments, j->ranks != NULL, &j->request, err));
    if (j->request.line.helped) return THRONG_OK;
    RETURN_IF_FAILED(job_start(j, err));
    RETURN_IF_FAILED(simulate(j, err));
    RETURN_IF_FAILED(job_conclude(j, err));
    if (j->state.finished) return THRONG_OK;
    return throng_fail(err, THRONG_SYSTEM_ERROR,
                       "throng run: interrupted at %.10g s; the outputs are whole up to then",
                       j->world.time);
}

throng_status command_run_on(const ranks *all, char **arguments, throng_error *err) {
    job j = {.ranks = all};
    throng_status status = work(&j, arguments, err);
    job_destroy(&j);
    return status;
}

throng_status command_run(char **arguments, throng_error *err) {
    return command_run_on(NULL, arguments, err);
}
