// All that `throng run` holds, for the files that start it, step it and end it.
#ifndef THRONG_APP_RUN_JOB_H
#define THRONG_APP_RUN_JOB_H

#include "film.h"
#include "measuring.h"
#include "playback.h"
#include "poses.h"
#include "progress.h"
#include "ranks.h"
#include "run_request.h"
#include "scene/run.h"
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
    measuring *measuring;
    throng_measurements *measured; // Once the run is over, on rank 0.
    playback playback;             // For the report.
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

// Loads the scene, opens the outputs, and leaves the run at its first tick.
throng_status job_start(job *j, throng_error *err);
// Brings `world` and `state` up to date.
void job_take_stock(job *j);
// Finishes the outputs, and says how the run went.
throng_status job_conclude(job *j, throng_error *err);

#endif
