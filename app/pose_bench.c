#include "pose_bench.h"

#include <math.h>
#include <throng/pose.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/try.h"

enum { FRAMES_A_STEP = 3 }; // 30 a second.

typedef struct host {
    throng_place *plaza;
    throng_world *world;
    throng_frame *frame;
    throng_poser *poser;
    throng_pose_detail detail;
    throng_person *people;
    throng_person_pose *poses;
    uint32_t count;
} host;

static throng_status start(host *h, const bench_settings *settings, throng_error *err) {
    h->count = settings->people;
    h->people = throng_allocate(NULL, h->count, sizeof *h->people);
    h->poses = throng_allocate(NULL, h->count, sizeof *h->poses);
    if (!h->people || !h->poses) return throng_fail_memory(err);
    RETURN_IF_FAILED(bench_world_create(settings, &h->plaza, &h->world, err));
    const throng_place *place = h->plaza ? h->plaza : settings->plan;
    throng_box box = throng_area_bounds(throng_place_ground(place, 0));
    h->detail.viewpoint[0] = (box.x0 + box.x1) / 2;
    h->detail.viewpoint[1] = (box.y0 + box.y1) / 2;
    RETURN_IF_FAILED(throng_frame_create(0, NULL, &h->frame, err));
    throng_frame_set_place(h->frame, place);
    throng_poser_def def;
    throng_poser_def_init(&def);
    def.threads = settings->threads;
    def.simd = settings->simd;
    return throng_poser_create(&def, &h->poser, err);
}

static throng_status pose_frame(host *h, double time, pose_report *report, throng_error *err) {
    double start = bench_now();
    throng_frame_seek(h->frame, time);
    RETURN_IF_FAILED(throng_poser_read(h->poser, h->frame,
                                       isinf(h->detail.near_distance) ? NULL : &h->detail, h->poses,
                                       h->count, sizeof *h->poses, err));
    report->pose_seconds += bench_now() - start;
    h->detail.kept = throng_frame_count(h->frame);
    report->frames++;
    report->given += h->detail.kept;
    for (uint32_t i = 0; i < h->detail.kept; i++) report->posed += h->poses[i].time > time - 1e-6;
    return THRONG_OK;
}

static throng_status take_step(host *h, uint32_t step, pose_report *report, throng_error *err) {
    RETURN_IF_FAILED(throng_world_step(h->world, err));
    uint32_t count = throng_world_read(h->world, h->people, h->count, sizeof *h->people);
    for (uint32_t i = 0; i < count; i++)
        report->speed += hypotf(h->people[i].vx, h->people[i].vy) / (double)count;
    double time = step * BENCH_TIME_STEP, start = bench_now();
    RETURN_IF_FAILED(throng_frame_record(h->frame, time, h->people, count, sizeof *h->people, err));
    report->record_seconds += bench_now() - start;
    for (int left = FRAMES_A_STEP; left--;)
        RETURN_IF_FAILED(pose_frame(h, time - BENCH_TIME_STEP * left / FRAMES_A_STEP, report, err));
    return THRONG_OK;
}

throng_status pose_bench_run(const bench_settings *settings, double near, pose_report *report,
                             throng_error *err) {
    host h = {0};
    throng_pose_detail_init(&h.detail);
    h.detail.near_distance = near;
    pose_report warm_up = *report = (pose_report){0};
    throng_status status = start(&h, settings, err);
    for (uint32_t step = 1; step <= BENCH_WARM_UP_STEPS + settings->steps && status == THRONG_OK;
         step++)
        status = take_step(&h, step, step > BENCH_WARM_UP_STEPS ? report : &warm_up, err);
    report->speed /= settings->steps;
    if (status == THRONG_OK) throng_world_describe(h.world, &report->world, sizeof report->world);
    if (h.poser) throng_poser_destroy(h.poser);
    if (h.frame) throng_frame_destroy(h.frame);
    throng_world_destroy(h.world);
    throng_place_destroy(h.plaza);
    throng_release(NULL, h.people);
    throng_release(NULL, h.poses);
    return status;
}
