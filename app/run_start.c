// throng run, before its first step.
#include <math.h>
#include <string.h>
#include <sys/stat.h>

#include "base/try.h"
#include "describe_plan.h"
#include "interrupt.h"
#include "outputs.h"
#include "run_job.h"
#include "snapshot_file.h"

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

static throng_status find_storey(const job *j, uint32_t *storey, throng_error *err) {
    const char *name = j->request.storey, *path = j->request.files[TRAJECTORIES];
    if (name) {
        int index = throng_word_index(j->about.storey_names, name);
        if (index >= 0) *storey = (uint32_t)index;
        throng_word_list names = throng_words_listed(j->about.storey_names);
        return index >= 0 ? THRONG_OK : options_refuse("run", "--storey", name, names.text, err);
    }
    if (j->scene->storey_count > 1 &&
        (throng_has_extension(path, ".txt") || throng_has_extension(path, ".sqlite")))
        warn(path,
             "PedPy and JuPedSim know no storeys, and will see these %u laid over each other; to "
             "write one, use --storey NAME",
             j->scene->storey_count);
    return THRONG_OK;
}

static throng_status start_tracks(job *j, throng_error *err) {
    tracks_def def = {.output = j->outputs[TRAJECTORIES],
                      .peers = ranks_peers(j->ranks),
                      .interval = j->request.sample > 0 ? j->request.sample : j->about.time_step,
                      .storey = THRONG_EVERY_STOREY};
    RETURN_IF_FAILED(find_storey(j, &def.storey, err));
    return tracks_create(&def, &j->about, &j->tracks, err);
}

static throng_status start_report(job *j, throng_error *err) {
    if (j->ranks)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng-mpi: --report cannot be shared among ranks; expected throng "
                           "run for that, or --measurements");
    if (j->request.resume)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng run: --report would miss all that came before the snapshot; "
                           "expected it without --resume");
    RETURN_IF_FAILED(playback_start(&j->playback, j->scene, PLAYBACK_MOST_PEOPLE, err));
    return measuring_create(j->scene, NULL, true, &j->measuring, err);
}

// A snapshot does not say when those who have left did so.
static throng_status start_measuring(job *j, throng_error *err) {
    const run_request *r = &j->request;
    if (r->files[REPORT]) return start_report(j, err);
    if (!r->files[MEASUREMENTS] && !j->scene->gauges.is_given) return THRONG_OK;
    if (!r->resume)
        return measuring_create(j->scene, ranks_peers(j->ranks), false, &j->measuring, err);
    if (r->files[MEASUREMENTS])
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng run: --measurements would miss all that came before the "
                           "snapshot; expected it without --resume");
    warn(j->about.files[0], "nothing is measured after %s, as the start would be missing",
         "--resume");
    return THRONG_OK;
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
    if (j->request.files[TRAJECTORIES]) RETURN_IF_FAILED(start_tracks(j, err));
    if (!j->request.files[VIDEO] && !j->labels &&
        !(isnan(j->request.video_start) && isnan(j->request.video_end)))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng run: --video-start and --video-end have no video to cut; "
                           "expected --video F.mp4 too");
    RETURN_IF_FAILED(start_measuring(j, err));
    if (j->request.files[POSES]) RETURN_IF_FAILED(start_poses(j, err));
    return films ? start_film(j, err) : THRONG_OK;
}

void job_take_stock(job *j) {
    j->world = throng_run_world_info(j->run);
    j->world.count += throng_world_elsewhere(j->run->world);
    throng_run_describe(j->run, &j->state, sizeof j->state);
}

// The outputs go on from where those of the saved run would have ended, so the two can be joined.
// The part of a run before its snapshot may well have had the same command line.
static void warn_of_replacing(const job *j) {
    for (run_file file = 0; file <= VIDEO; file++) {
        struct stat facts;
        const char *path = j->request.files[file];
        if (path && stat(path, &facts) == 0 && S_ISREG(facts.st_mode) && facts.st_size)
            warn(path,
                 "this will be replaced by one that starts at the snapshot's %.10g s; to keep "
                 "it, rename it before the run ends",
                 j->world.time);
    }
}

static throng_status resume(job *j, throng_error *err) {
    const char *path = j->request.resume;
    RETURN_IF_FAILED(snapshot_file_resume(path, j->scene, &j->host, j->cluster, &j->run, err));
    job_take_stock(j);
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
    warn_of_replacing(j);
    j->bar.done = j->world.time;
    if (j->tracks) tracks_skip(j->tracks, j->world.ticks);
    if (j->poses) pose_log_skip(j->poses, j->world.time);
    if (j->film) film_skip(j->film, j->world.time);
    return THRONG_OK;
}

throng_status job_start(job *j, throng_error *err) {
    RETURN_IF_FAILED(ranks_load_scene(j->ranks, j->request.line.operand, &j->request.settings,
                                      &j->scene, &j->cluster, err));
    throng_scene_describe(j->scene, &j->about, sizeof j->about);
    for (const char *const *warning = j->about.warnings; *warning; warning++)
        print_message(*warning);
    suggest_init(j->scene);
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
