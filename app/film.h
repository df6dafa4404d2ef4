// The pictures of a run: a video and labelled frames, drawn between the steps, and a still of the
// last.
#ifndef THRONG_APP_FILM_H
#define THRONG_APP_FILM_H

#include <throng/scene.h>

#include "cluster/peers.h"
#include "formats/output.h"
#include "holdout.h"
#include "label_log.h"
#include "underlay.h"

typedef struct film film;

typedef struct film_settings {
    throng_output *video, *image; // They may be NULL, and must outlive the film.
    // Their names as the user gave them, or NULL. With %s in one, the output above is the first
    // camera's, and the film opens a file for each of the others. Given no outputs, it opens all.
    const char *video_name, *image_name;
    // NULL for one process. Otherwise every rank makes each of the calls below, with its part of a
    // shared frame and the same names, and only rank 0 has outputs. There are no labels or footage.
    throng_peers *peers;
    underlay *footage; // Likewise. A video ends with it.
    holdout *holdout;  // Likewise.
    label_settings labels;
    uint32_t camera; // Among the scene's. Labels are of that one and all after it.
    uint32_t width, height;
    bool prefers_own_size; // Of a calibration, if it can be drawn.
    double fps;
    double start, end; // Of the video and the labels, in seconds.
    double still_time; // Of a still with neither of those. 0 for the end of the run.
    throng_detail detail;
    throng_quality quality;
    throng_ladder_def ladder;
} film_settings;

enum { FILM_NAME_ROOM = 4096 };
// Puts a camera's name in place of the first %s in `*name`, which then points to `room`. It may be
// NULL, or have none.
throng_status film_name_file(const char **name, const throng_scene_info *scene, uint32_t camera,
                             char room[FILM_NAME_ROOM], throng_error *err);

// Gives a `start` or `end` of NAN the scene's, and checks them. `command` is for the message.
throng_status film_choose_range(film_settings *settings, const char *command,
                                const throng_scene_info *scene, throng_error *err);

// Starts ffmpeg and OpenGL, so that the lack of either shows before the run. Destroy `*out` even if
// this fails.
throng_status film_create(const film_settings *settings, const throng_scene_info *scene, film **out,
                          throng_error *err);
void film_destroy(film *f);

// Leaves out the frames up to and at `time`, which must be the first to be added.
void film_skip(film *f, double time);
// Draws the pictures up to `time`, which `frame` has just recorded. Both must outlive the film.
throng_status film_add(film *f, throng_run *run, throng_frame *frame, double time,
                       throng_error *err);
// For a film with no video: draws a moment within the latest tick. The film owns the pixels.
throng_status film_draw(film *f, double time, const uint8_t **pixels, throng_error *err);
// A run that ends before the video starts gets one frame, and a warning.
throng_status film_finish(film *f, throng_error *err);

// The files that it has opened itself, once the other outputs are out.
throng_status film_publish(film *f, throng_error *err);
// Prints their names. `f` may be NULL.
void film_list_files(const film *f);

uint64_t film_frames(const film *f);
double film_seconds(const film *f); // Wall time spent in posing and drawing.

#endif
