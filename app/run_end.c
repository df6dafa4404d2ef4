// throng run, after its last step.
#include <inttypes.h>
#include <stdio.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/json.h"
#include "outputs.h"
#include "report.h"
#include "run_job.h"
#include "run_summary.h"

static throng_status write_summary(job *j, throng_error *err) {
    throng_summary summary;
    if (j->cluster) RETURN_IF_FAILED(run_summary_of_all(j->cluster, &j->world, &summary, err));
    else summary = run_summary_of(j->run, &j->world);
    summary.frames = film_frames(j->film);
    summary.render_seconds = film_seconds(j->film);
    json_t *json = throng_summary_json(&summary);
    if (j->outputs[SUMMARY]) return throng_json_write(json, j->outputs[SUMMARY], err);
    json_decref(json);
    return THRONG_OK;
}

static throng_status write_report(job *j, throng_error *err) {
    const run_request *r = &j->request;
    finished_run run = {j->run, j->measured, &j->playback, r->arguments, &r->settings, r->cover};
    return report_of_run(&run, j->outputs[REPORT], err);
}

static throng_status publish(job *j, throng_error *err) {
    if (j->tracks) RETURN_IF_FAILED(tracks_finish(j->tracks, err));
    if (j->poses) RETURN_IF_FAILED(pose_log_finish(j->poses, err));
    progress_end(&j->bar);
    if (j->film) RETURN_IF_FAILED(film_finish(j->film, err));
    if (j->measuring) RETURN_IF_FAILED(measuring_finish(j->measuring, j->run, &j->measured, err));
    if (j->outputs[MEASUREMENTS])
        RETURN_IF_FAILED(measurements_write(j->measured, j->outputs[MEASUREMENTS], err));
    if (j->outputs[REPORT]) RETURN_IF_FAILED(write_report(j, err));
    if (j->request.files[SUMMARY]) RETURN_IF_FAILED(write_summary(j, err));
    if (j->request.files[RANK_REPORT])
        RETURN_IF_FAILED(
            ranks_report(j->cluster, j->world.ticks - j->first_tick, j->outputs[RANK_REPORT], err));
    // The snapshot, which is last, is out already.
    RETURN_IF_FAILED(outputs_publish(j->outputs, SNAPSHOT, err));
    RETURN_IF_FAILED(film_publish(j->film, err));
    return j->labels ? label_folder_publish(j->labels, err) : THRONG_OK;
}

static bool has_way_to_go(const throng_scene *scene, const throng_person *person) {
    return throng_crowd_has_end(throng_scene_crowd_of(scene, person->serial)) &&
           (person->status == THRONG_WALKING || person->status == THRONG_WAITING);
}

static throng_status hint_at_duration(job *j, throng_error *err) {
    if (j->scene->has_duration || j->world.ticks < j->about.steps) return THRONG_OK;
    uint32_t count = throng_run_world_info(j->run).count, unfinished = 0;
    if (!throng_reserve(NULL, j->people, count + 1)) return throng_fail_memory(err);
    count = throng_world_read(throng_run_world(j->run), j->people, count, sizeof *j->people);
    for (uint32_t i = 0; i < count; i++) unfinished += has_way_to_go(j->scene, &j->people[i]);
    RETURN_IF_FAILED(throng_run_sum(j->run, &unfinished, 1, err));
    unfinished += j->state.not_entered;
    if (unfinished)
        warn(j->about.files[0],
             "the default duration of %.10g s ended with %u of the people on their way; set a "
             "longer one, as in --set duration=600",
             j->world.time, unfinished);
    return THRONG_OK;
}

static void tell_the_outcome(const job *j) {
    const char *scene = j->about.files[0];
    if (j->save_tick != UINT64_MAX && j->save_tick > j->world.ticks)
        warn(j->request.files[SNAPSHOT], "the run ended before --save-at, so this is of %.10g s",
             j->world.time);
    if (j->world.unreachable)
        warn(scene, "the goal is unreachable for %u of the people%s", j->world.unreachable,
             j->scene->is_plan ? "" : "; throng check says more");
    if (outputs_use_standard(j->outputs, RUN_FILE_COUNT)) return;
    printf("%.10g s: %" PRIu64 " entered, %" PRIu64 " left, %u remaining", j->world.time,
           j->world.added, j->world.left, j->world.count);
    if (j->state.not_entered) printf(", %u yet to enter", j->state.not_entered);
    printf("\n");
    if (j->measured) measurements_print(j->measured);
    for (int i = 0; i < RUN_FILE_COUNT; i++)
        if (j->outputs[i]) printf("Wrote %s\n", j->request.files[i]);
    film_list_files(j->film);
    if (j->labels) printf("Wrote %s\n", j->request.labels.folder);
}

throng_status job_conclude(job *j, throng_error *err) {
    RETURN_IF_FAILED(publish(j, err));
    RETURN_IF_FAILED(hint_at_duration(j, err));
    tell_the_outcome(j);
    return THRONG_OK;
}
