// throng track: finds and follows the heads in a video.
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/memory.h"
#include "base/try.h"
#include "commands.h"
#include "interrupt.h"
#include "outputs.h"
#include "progress.h"
#include "scene/clock.h"
#include "track_files.h"

enum { HEADS, VIDEO, TRAJECTORIES, CAMERA, OUTPUT_COUNT };
static const char *const output_options[] = {"--heads", "--video", "--trajectories", "--camera"};
static const char *const extensions[] = {".csv", ".mp4", ".csv", ".yml"};

typedef struct job {
    const char *paths[OUTPUT_COUNT], *model_path;
    option_texts ground;
    double fps, fov, head_height, smallest, largest, threshold, patience;
    int no_background;
    uint32_t threads;
    throng_footage_def source;

    throng_footage *footage;
    throng_tasks *tasks;
    throng_output *outputs[OUTPUT_COUNT];
    throng_head_model model;
    throng_ground_camera camera;
    track_result result;
    progress bar;
} job;

static throng_status read_request(job *j, char **arguments, command_line *line, throng_error *err) {
    static const char *const backgrounds[] = {"auto", "none", NULL};
    const option options[] = {
        {"--heads", "F.csv", "Write frame,id,x,y, in pixels", .text = &j->paths[HEADS]},
        {"--video", "F.mp4", "Write the video with its tracks drawn", .text = &j->paths[VIDEO]},
        {"--trajectories", "F.csv", "Write tracks in metres. Needs --ground",
         .text = &j->paths[TRAJECTORIES]},
        {"--camera", "F.yml", "Write the camera as an OpenCV calibration. Needs --ground",
         .text = &j->paths[CAMERA]},
        {"--ground", "U,V,X,Y", "A pixel and its place in metres, or a table of them. Give four",
         .texts = &j->ground},
        {"--fov", "DEGREES", "Vertical. Default: fitted to the ground points", .number = &j->fov,
         .low = 1, .high = 170},
        {"--head-height", "METRES", "Of the middle of a head. Default 1.6",
         .number = &j->head_height, .high = 3},
        {"--fps", "N", "Default: the video's own", .number = &j->fps, .low = 0.1, .high = 1000},
        {"--model", "FILE", "From throng train. Default: built in", .text = &j->model_path},
        {"--smallest", "PIXELS", "Head, from chin to crown. Default 8, or 1/90 of the height",
         .number = &j->smallest, .low = 5, .high = 500},
        {"--largest", "PIXELS", "Default a fifth of the height", .number = &j->largest, .low = 5,
         .high = 2000},
        {"--threshold", "SCORE", "Lower finds more heads, and more false ones. Default 0",
         .number = &j->threshold, .low = -1, .high = 3},
        {"--patience", "SECONDS", "For which a head may be hidden. Default 1.5",
         .number = &j->patience, .high = 10},
        {"--background", NULL, "none is for a camera that moves, or people who do not",
         .word = &j->no_background, .words = backgrounds},
        {"--partial", NULL, "Use what can be read of a damaged or cut-off video",
         .flag = &j->source.partial},
        {"--threads", "N", "Default 0: one a core. Never changes the result", .whole = &j->threads,
         .high = THRONG_MAX_THREADS},
        {0}};
    const command_syntax syntax = {
        .name = "track",
        .operand = "VIDEO",
        .about = "Finds and follows the heads in anything that ffmpeg reads, or in a folder of "
                 "numbered frames.",
        .examples = "  throng track street.mp4 --heads heads.csv --video marked.mp4\n"
                    "  throng track street.mp4 --ground points.csv --trajectories street.csv "
                    "--camera street.yml\n",
        .options = options};
    return options_parse(&syntax, arguments, line, err);
}

static throng_status check_request(const job *j, throng_error *err) {
    bool any = false;
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        any |= j->paths[i] != NULL;
        if (j->paths[i] && i >= TRAJECTORIES && !j->ground.count)
            return throng_fail(err, THRONG_BAD_ARGUMENT,
                               "throng track: %s needs to know the ground; expected four or more "
                               "points from --ground",
                               output_options[i]);
        if (i != CAMERA || !j->paths[i] || !strstr(j->paths[i], ".yaml"))
            RETURN_IF_FAILED(outputs_check_name("track", output_options[i], j->paths[i],
                                                extensions[i], "", err));
    }
    if (!any)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng track: there is nothing to write; expected --heads, --video, "
                           "--trajectories or --camera");
    if (j->largest && j->largest < j->smallest)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng track: --largest is %g; expected at least --smallest, %g",
                           j->largest, j->smallest);
    struct stat facts;
    if (strcmp(j->source.path, "-") == 0 ||
        (!stat(j->source.path, &facts) && !S_ISREG(facts.st_mode) && !S_ISDIR(facts.st_mode)))
        return throng_fail_at(err, THRONG_BAD_ARGUMENT, j->source.path, 0,
                              "this is a stream, and the video is read more than once; expected a "
                              "file, so save it first");
    return THRONG_OK;
}

static throng_status open_outputs(job *j, throng_error *err) {
    for (int i = 0; i < OUTPUT_COUNT; i++) {
        if (j->paths[i]) RETURN_IF_FAILED(throng_output_open(j->paths[i], &j->outputs[i], err));
        for (uint32_t g = 0; g <= j->ground.count; g++) {
            const char *const inputs[] = {g < j->ground.count ? j->ground.items[g] : j->source.path,
                                          j->model_path, NULL};
            RETURN_IF_FAILED(outputs_refuse_clash(j->outputs, output_options, i, inputs, err));
        }
    }
    return THRONG_OK;
}

// Heads are looked for, and drawn, in their true shape.
static throng_status open_footage(job *j, throng_error *err) {
    RETURN_IF_FAILED(throng_footage_open(&j->source, &j->footage, err));
    const throng_footage_info own = throng_footage_about(j->footage);
    const double width = fmin(fmax(round(own.width * own.pixel_aspect), 1), 1e6);
    j->result.stretch = width / own.width;
    if (width == own.width) return THRONG_OK;
    throng_footage_close(j->footage);
    j->footage = NULL;
    j->source.width = (uint32_t)width;
    j->source.height = own.height;
    return throng_footage_open(&j->source, &j->footage, err);
}

static throng_status learn_geometry(job *j, throng_footage_info info, throng_error *err) {
    if (!info.timed && !j->fps && j->paths[TRAJECTORIES])
        return throng_fail_at(err, THRONG_BAD_INPUT, j->source.path, 0,
                              "these pictures have no frame rate, which trajectories need; "
                              "expected --fps");
    j->result.fps = j->fps ? j->fps : info.fps;
    if (!j->smallest)
        j->smallest = fmin(fmax(8, info.height / 90.0), j->largest ? j->largest : 500);
    if (!j->largest) j->largest = fmax(info.height / 5.0, j->smallest);
    if (!j->ground.count) return THRONG_OK;
    const track_ground ground = {&j->ground,        info.width, info.height,
                                 j->result.stretch, j->fov,     j->paths[TRAJECTORIES] != NULL};
    RETURN_IF_FAILED(track_fit_camera(&ground, &j->camera, err));
    double eye[3];
    throng_ground_eye(&j->camera, eye);
    if (!j->paths[TRAJECTORIES] || eye[2] > j->head_height + 0.5) return THRONG_OK;
    return throng_fail_at(err, THRONG_BAD_INPUT, j->source.path, 0,
                          "the ground points put the camera %.2f m up, too low to tell how far "
                          "away a head is; expected 0.5 m above --head-height, and --ground in "
                          "metres",
                          eye[2]);
}

static bool report(void *context, uint32_t frame, size_t heads) {
    job *j = context;
    char note[64];
    (void)snprintf(note, sizeof note, "frame %u, %zu heads", frame, heads);
    if (j->bar.total > 0) progress_note(&j->bar, frame, note);
    return !interrupt_noted();
}

static void say_if_unfinished(const job *j) {
    const char *damage = throng_footage_damage(j->footage);
    const uint32_t frames = j->result.tracks.frames;
    if (!damage)
        warn(j->source.path,
             "interrupted, so the video was not read to its end; the outputs stop at frame %u",
             frames);
    else if (*damage)
        warn(j->source.path,
             "the video is cut off or damaged (%s), so not all of it was read; the outputs have "
             "the %u frames that it gave",
             damage, frames);
}

static throng_status watch(job *j, throng_footage_info info, throng_error *err) {
    RETURN_IF_FAILED(throng_tasks_create(j->threads ? j->threads : throng_core_count(), NULL, NULL,
                                         NULL, &j->tasks, err));
    const throng_watch_def def = {.footage = j->source,
                                  .model = &j->model,
                                  .tasks = j->tasks,
                                  .fps = (float)j->result.fps,
                                  .threshold = (float)j->threshold,
                                  .patience = (float)j->patience,
                                  .smallest = (float)j->smallest,
                                  .largest = (float)j->largest,
                                  .background = !j->no_background,
                                  .report = report,
                                  .context = j};
    interrupt_catch();
    j->bar = progress_begin(info.seconds * info.fps);
    throng_status status = throng_watch(&def, j->footage, &j->result.tracks, err);
    progress_end(&j->bar);
    RETURN_IF_FAILED(status);
    say_if_unfinished(j);
    j->result.order = track_order(&j->result.tracks);
    return j->result.order ? THRONG_OK : throng_fail_memory(err);
}

static throng_status write_outputs(job *j, throng_error *err) {
    throng_output *const *to = j->outputs;
    if (to[HEADS]) RETURN_IF_FAILED(track_write_heads(&j->result, to[HEADS], err));
    if (to[TRAJECTORIES])
        RETURN_IF_FAILED(track_write_trajectories(&j->result, &j->camera, j->head_height,
                                                  to[TRAJECTORIES], err));
    if (to[CAMERA])
        RETURN_IF_FAILED(throng_ground_write(&j->camera, j->result.stretch, to[CAMERA], err));
    if (to[VIDEO]) RETURN_IF_FAILED(track_write_video(&j->result, &j->source, to[VIDEO], err));
    return outputs_publish(to, OUTPUT_COUNT, err);
}

static void describe(const job *j, double seconds) {
    const throng_watched *t = &j->result.tracks;
    if (t->frames)
        printf("%u tracks in %u frames, %u of them with a fixed background; %.1f frames a second\n",
               t->count ? t->points[t->count - 1].id : 0, t->frames, t->frames - t->whole_frames,
               t->frames / seconds);
    if (!j->ground.count) return;
    double eye[3];
    throng_ground_eye(&j->camera, eye);
    printf("The camera is at [%.2f, %.2f, %.2f], sees %.1f degrees, and fits to %.2f pixels\n",
           eye[0], eye[1], eye[2],
           2 * atan(j->camera.height / (2 * j->camera.focal)) * 57.29577951308232,
           j->camera.misfit);
}

static throng_status run_job(job *j, throng_error *err) {
    const double start = throng_wall_clock();
    RETURN_IF_FAILED(check_request(j, err));
    RETURN_IF_FAILED(throng_head_model_load(j->model_path, &j->model, err));
    RETURN_IF_FAILED(open_footage(j, err));
    const throng_footage_info info = throng_footage_about(j->footage);
    RETURN_IF_FAILED(learn_geometry(j, info, err));
    RETURN_IF_FAILED(open_outputs(j, err));
    if (j->paths[HEADS] || j->paths[VIDEO] || j->paths[TRAJECTORIES])
        RETURN_IF_FAILED(watch(j, info, err));
    RETURN_IF_FAILED(write_outputs(j, err));
    if (!outputs_use_standard(j->outputs, OUTPUT_COUNT)) describe(j, throng_wall_clock() - start);
    return THRONG_OK;
}

throng_status command_track(char **arguments, throng_error *err) {
    job j = {.head_height = 1.6, .patience = 1.5, .source.partial_option = "--partial"};
    command_line line = {0};
    throng_status status = read_request(&j, arguments, &line, err);
    j.source.path = line.operand;
    if (status == THRONG_OK && !line.helped) status = run_job(&j, err);
    for (int i = 0; i < OUTPUT_COUNT; i++) throng_output_close(j.outputs[i]);
    throng_footage_close(j.footage);
    if (j.tasks) throng_tasks_destroy(j.tasks, NULL);
    throng_release(NULL, j.result.tracks.points);
    throng_release(NULL, j.result.order);
    throng_release(NULL, j.ground.items);
    return status;
}
