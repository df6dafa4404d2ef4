// throng run: steps a scene, and writes what was asked for.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/try.h"
#include "commands.h"
#include "film.h"
#include "formats/json.h"
#include "interrupt.h"
#include "machine.h"
#include "outputs.h"
#include "poses.h"
#include "progress.h"
#include "ranks.h"
#include "run_request.h"
#include "run_summary.h"
#include "scene/run.h"
#include "snapshot_file.h"
#include "tracks.h"

typedef struct job {
    run_request request;
    const ranks *ranks; // Or NULL, and then there is no cluster.
    throng_cluster *cluster;
    throng_scene *scene;
    throng_scene_info about;
    throng_world_def host;
    throng_run *run;
    throng_output *outputs[RUN_FILE_COUNT]; // Only rank 0 has any.
    tracks *tracks;
    film *film;
    const char *video_name, *image_name; // With any %s still in them.
    char first_names[2][FILM_NAME_ROOM];
    underlay *footage;
    holdout *holdout;
    label_folder *labels;
    pose_log *poses;
    throng_frame *frame; // For the film and the poses.
    throng_person *people;
    throng_world_info world; // As of the latest tick, like `state`. Whole only after the last.
    throng_run_info state;
    uint64_t save_tick; // UINT64_MAX for the end of the run.
    uint64_t save_period, first_tick;
    bool saved, has_recorded, made_folder;
    progress bar;
} job;

static void job_destroy(job *j) {
    progress_end(&j->bar);
    film_destroy(j->film);
    underlay_destroy(j->footage);
    holdout_destroy(j->holdout);
    label_folder_close(j->labels);
    pose_log_destroy(j->poses);
    if (j->frame) throng_frame_destroy(j->frame);
    tracks_destroy(j->tracks);
    for (int i = 0; i < RUN_FILE_COUNT; i++) throng_output_close(j->outputs[i]);
    if (j->made_folder) (void)rmdir(j->request.labels.folder); // Only if it is still empty.
    throng_run_destroy(j->run);
    throng_cluster_destroy(j->cluster);
    throng_scene_destroy(j->scene);
    throng_release(NULL, j->people);
    throng_release(NULL, j->request.settings.items);
}

// ---- Before the run ----

static throng_status refuse_clashes(const job *j, run_file file, throng_error *err) {
    RETURN_IF_FAILED(outputs_refuse_clash(j->outputs, run_file_options, file, j->about.files, err));
    const throng_output *output = j->outputs[file];
    const char *path = j->request.files[file];
    // A snapshot may take the place of the one that it grew from.
    if (j->request.resume && file != SNAPSHOT && strcmp(j->request.resume, "-") != 0 &&
        throng_output_is(output, j->request.resume))
        return throng_fail_at(err, THRONG_BAD_ARGUMENT, path, 0,
                              "%s would overwrite the snapshot; expected another name",
                              run_file_options[file]);
    return THRONG_OK;
}

// Its size and rate are then those of the outputs, unless others were asked for.
static throng_status open_footage(job *j, throng_error *err) {
    run_request *r = &j->request;
    if (r->labels.folder)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng run: --labels would leave the people in the footage unlabelled; "
                           "expected it without --over or video.over");
    if (!r->has_size) r->width = 0;
    if (!r->has_fps) r->fps = 0;
    r->has_size = true;
    RETURN_IF_FAILED(underlay_create(j->scene, &r->width, &r->height, &r->fps, &j->footage, err));
    if (!j->scene->hides_recorded) return THRONG_OK;
    return holdout_create(j->scene, r->width, r->height, &j->holdout, err);
}

static throng_status open_labels(job *j, throng_error *err) {
    const char *path = j->request.labels.folder;
    RETURN_IF_FAILED(label_folder_open(path, &j->labels, err));
    if (!j->request.resume || !label_folder_has_labels(j->labels)) return THRONG_OK;
    return throng_fail_at(err, THRONG_BAD_ARGUMENT, path, 0,
                          "--resume would replace the labels here with only those after the "
                          "snapshot; expected another folder for --labels");
}

static throng_status start_film(job *j, throng_error *err) {
    const run_request *r = &j->request;
    film_settings settings = {.video = j->outputs[VIDEO],
                              .image = j->outputs[IMAGE],
                              .video_name = j->video_name,
                              .image_name = j->image_name,
                              .peers = ranks_peers(j->ranks),
                              .footage = j->footage,
                              .holdout = j->holdout,
                              .labels = r->labels.settings,
                              .prefers_own_size = !r->has_size,
                              .width = r->width,
                              .height = r->height,
                              .fps = r->fps,
                              .start = r->video_start,
                              .end = r->video_end,
                              .detail = r->detail,
                              .quality = ladder_options_quality(&r->ladder, j->about.quality),
                              .ladder = ladder_options_def(&r->ladder)};
    settings.labels.folder = j->labels;
    // At its end, a recording has only its last straggler.
    if (j->scene->is_recording && !j->scene->has_duration) {
        uint64_t tick;
        RETURN_IF_FAILED(throng_replay_busiest(&j->scene->replay, &tick, err));
        settings.still_time = fmax((double)tick, 1) * j->about.time_step;
    }
    RETURN_IF_FAILED(film_choose_range(&settings, "run", &j->about, err));
    return film_create(&settings, &j->about, &j->film, err);
}

static throng_status start_poses(job *j, throng_error *err) {
    throng_poser_def def;
    throng_poser_def_init(&def);
    def.threads = j->host.threads;
    def.simd = j->request.simd;
    return pose_log_create(j->outputs[POSES], j->request.fps, &def, ranks_peers(j->ranks),
                           &j->poses, err);
}

static throng_status name_first_camera(job *j, throng_error *err) {
    const char **files = j->request.files;
    j->video_name = files[VIDEO];
    j->image_name = files[IMAGE];
    RETURN_IF_FAILED(film_name_file(&files[VIDEO], &j->about, 0, j->first_names[0], err));
    return film_name_file(&files[IMAGE], &j->about, 0, j->first_names[1], err);
}

static throng_status open_outputs(job *j, throng_error *err) {
    const bool films =
        j->request.files[VIDEO] || j->request.files[IMAGE] || j->request.labels.folder;
    if (j->ranks && films && (j->request.labels.folder || j->scene->footage))
        return throng_fail(
            err, THRONG_BAD_ARGUMENT,
            "throng-mpi: %s cannot be shared among ranks; expected throng run for that",
            j->scene->footage ? "--over or video.over" : "--labels");
    RETURN_IF_FAILED(name_first_camera(j, err));
    j->made_folder =
        j->request.labels.folder &&
        label_folder_make_for(j->request.labels.folder, j->request.files, RUN_FILE_COUNT);
    for (run_file file = 0; file < RUN_FILE_COUNT; file++) {
        if (!j->request.files[file] || !ranks_lead(j->ranks)) continue;
        RETURN_IF_FAILED(throng_output_open(j->request.files[file], &j->outputs[file], err));
        RETURN_IF_FAILED(refuse_clashes(j, file, err));
    }
    interrupt_catch(); // Not sooner, since opening a pipe waits for its reader.
    if (j->scene->footage && films) RETURN_IF_FAILED(open_footage(j, err));
    if (j->request.labels.folder) RETURN_IF_FAILED(open_labels(j, err));
    double sample = j->request.sample > 0 ? j->request.sample : j->about.time_step;
    if (j->request.files[TRAJECTORIES])
        RETURN_IF_FAILED(tracks_create(j->outputs[TRAJECTORIES], ranks_peers(j->ranks), &j->about,
                                       sample, &j->tracks, err));
    if (!j->request.files[VIDEO] && !j->labels &&
        !(isnan(j->request.video_start) && isnan(j->request.video_end)))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng run: --video-start and --video-end have no video to cut; "
                           "expected --video F.mp4 too");
    if (j->request.files[POSES]) RETURN_IF_FAILED(start_poses(j, err));
    return films ? start_film(j, err) : THRONG_OK;
}

static void take_stock(job *j) {
    j->world = throng_run_world_info(j->run);
    j->world.count += throng_world_elsewhere(j->run->world);
    throng_run_describe(j->run, &j->state, sizeof j->state);
}

// The outputs go on from where those of the saved run would have ended, so the two can be joined.
static throng_status resume(job *j, throng_error *err) {
    const char *path = j->request.resume;
    RETURN_IF_FAILED(snapshot_file_resume(path, j->scene, &j->host, j->cluster, &j->run, err));
    take_stock(j);
    j->first_tick = j->world.ticks;
    if (j->save_tick < j->world.ticks)
        return throng_fail_at(
            err, THRONG_BAD_ARGUMENT, path, 0,
            "--save-at is %.10g; expected %.10g or later, the time of this snapshot",
            j->request.save_at, j->world.time);
    if (j->world.ticks >= j->about.steps)
        warn(path,
             "the duration is over at this snapshot's %.10g s; to go on, --set duration=SECONDS",
             j->world.time);
    j->bar.done = j->world.time;
    if (j->tracks) tracks_skip(j->tracks, j->world.ticks);
    if (j->poses) pose_log_skip(j->poses, j->world.time);
    if (j->film) film_skip(j->film, j->world.time);
    return THRONG_OK;
}

static throng_status start(job *j, throng_error *err) {
    RETURN_IF_FAILED(ranks_load_scene(j->ranks, j->request.line.operand, &j->request.settings,
                                      &j->scene, &j->cluster, err));
    throng_scene_describe(j->scene, &j->about, sizeof j->about);
    for (const char *const *warning = j->about.warnings; *warning; warning++)
        print_message(*warning);
    j->bar = progress_begin((double)j->about.steps * j->about.time_step);
    j->bar.wanted &= ranks_lead(j->ranks);
    throng_world_def_init(&j->host);
    j->host.threads = j->request.threads;
    j->host.simd = j->request.simd;
    device_choice_apply(j->request.device, &j->host);
    ranks_share_machine(j->ranks, &j->host);
    RETURN_IF_FAILED(open_outputs(j, err));
    double save_at = j->request.save_at;
    j->save_tick = isnan(save_at) ? UINT64_MAX : throng_scene_ticks(j->scene, save_at);
    if (j->request.save_every)
        j->save_period =
            (uint64_t)fmax((double)throng_scene_ticks(j->scene, j->request.save_every), 1);
    throng_sharing *sharing = j->cluster ? &j->cluster->sharing : NULL;
    RETURN_IF_FAILED(j->request.resume
                         ? resume(j, err)
                         : throng_run_create_part(j->scene, &j->host, sharing, &j->run, err));
    if (j->cluster) {
        if (j->request.tolerance) j->cluster->tolerance = j->request.tolerance;
        RETURN_IF_FAILED(throng_cluster_attach(j->cluster, j->run, err));
    }
    return j->film || j->poses ? throng_run_make_frame(j->run, NULL, &j->frame, err) : THRONG_OK;
}

// ---- The run ----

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
    take_stock(j);
    RETURN_IF_FAILED(save_if_due(j, err));
    if (j->request.files[STATES])
        RETURN_IF_FAILED(state_log_add(j->outputs[STATES], ranks_peers(j->ranks), j->run,
                                       !j->has_recorded, err));
    j->has_recorded = true;
    bool tracked = j->tracks && tracks_need(j->tracks, j->world.ticks);
    if (!tracked && !j->frame) return THRONG_OK;
    uint32_t count;
    RETURN_IF_FAILED(read_people(j, &count, err));
    if (tracked) RETURN_IF_FAILED(tracks_add(j->tracks, j->world.ticks, j->people, count, err));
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
        take_stock(j);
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

// ---- After it ----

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

static throng_status publish(job *j, throng_error *err) {
    if (j->tracks) RETURN_IF_FAILED(tracks_finish(j->tracks, err));
    if (j->poses) RETURN_IF_FAILED(pose_log_finish(j->poses, err));
    progress_end(&j->bar);
    if (j->film) RETURN_IF_FAILED(film_finish(j->film, err));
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
    for (int i = 0; i < RUN_FILE_COUNT; i++)
        if (j->outputs[i]) printf("Wrote %s\n", j->request.files[i]);
    film_list_files(j->film);
    if (j->labels) printf("Wrote %s\n", j->request.labels.folder);
}

static throng_status work(job *j, char **arguments, throng_error *err) {
    RETURN_IF_FAILED(run_request_parse(arguments, j->ranks != NULL, &j->request, err));
    if (j->request.line.helped) return THRONG_OK;
    RETURN_IF_FAILED(start(j, err));
    RETURN_IF_FAILED(simulate(j, err));
    RETURN_IF_FAILED(publish(j, err));
    RETURN_IF_FAILED(hint_at_duration(j, err));
    tell_the_outcome(j);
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
