#include "poses.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/try.h"
#include "cluster/in_order.h"
#include "formats/poses_csv.h"

#define SAME_TIME 1e-7

struct pose_log {
    throng_peers *peers;
    throng_poser *poser;
    throng_poses_csv *csv;
    throng_person_pose *poses;
    double fps;
    uint64_t frame; // The next to be written.
};

throng_status pose_log_create(throng_output *output, double fps, const throng_poser_def *def,
                              throng_peers *peers, pose_log **out, throng_error *err) {
    pose_log *log = *out = throng_allocate(NULL, 1, sizeof *log);
    if (!log) return throng_fail_memory(err);
    log->fps = fps;
    log->peers = peers;
    RETURN_IF_FAILED(throng_poser_create(def, &log->poser, err));
    return output ? throng_poses_csv_create(output, &log->csv, err) : THRONG_OK;
}

void pose_log_destroy(pose_log *log) {
    if (!log) return;
    if (log->poser) throng_poser_destroy(log->poser);
    throng_poses_csv_destroy(log->csv);
    throng_release(NULL, log->poses);
    throng_release(NULL, log);
}

static double next_time(const pose_log *log) { return (double)log->frame / log->fps; }

void pose_log_skip(pose_log *log, double time) {
    log->frame = (uint64_t)(time * log->fps);
    while (next_time(log) <= time + SAME_TIME) log->frame++;
}

static throng_status write_pose(void *context, const void *pose, throng_error *err) {
    pose_log *log = context;
    return throng_poses_csv_add(log->csv, log->frame, next_time(log), pose, 1, err);
}

throng_status pose_log_add(pose_log *log, throng_frame *frame, double time, throng_error *err) {
    for (; next_time(log) <= time + SAME_TIME; log->frame++) {
        double next = next_time(log);
        // Rounding must not put a frame just short of its tick, before that tick's newcomers.
        throng_frame_seek(frame, next > time - SAME_TIME ? time : next);
        uint32_t count = throng_frame_count(frame);
        if (!throng_reserve(NULL, log->poses, count)) return throng_fail_memory(err);
        if (count)
            RETURN_IF_FAILED(throng_poser_read(log->poser, frame, NULL, log->poses, count,
                                               sizeof *log->poses, err));
        const throng_serial_list own = {log->poses, count, sizeof *log->poses,
                                        offsetof(throng_person_pose, serial)};
        RETURN_IF_FAILED(throng_bring_list_in_order(log->peers, own, write_pose, log, err));
    }
    return THRONG_OK;
}

throng_status pose_log_finish(pose_log *log, throng_error *err) {
    return log->csv ? throng_poses_csv_flush(log->csv, err) : THRONG_OK;
}
