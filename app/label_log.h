// The labelled frames of one camera. docs/vision/labels.md describes the files.
#ifndef THRONG_APP_LABEL_LOG_H
#define THRONG_APP_LABEL_LOG_H

#include <throng/scene.h>

#include "label_folder.h"
#include "variety.h"

typedef struct label_log label_log;

typedef struct label_settings {
    label_folder *folder; // NULL for no labels. It must outlive the log.
    bool jpeg;
    variety_settings variety;
} label_settings;

// `camera` is an index into the scene's. Destroy `*out` even if this fails.
throng_status label_log_create(const label_settings *settings, const throng_scene_info *scene,
                               uint32_t camera, uint32_t width, uint32_t height, label_log **out,
                               throng_error *err);
void label_log_destroy(label_log *log);

// The run had this many frames before its first one here.
void label_log_skip(label_log *log, uint64_t frames);
// In place of throng_renderer_draw.
throng_status label_log_draw(label_log *log, throng_renderer *renderer, const throng_frame *frame,
                             const throng_camera_def *camera, uint8_t *pixels, throng_error *err);
// Writes that frame, with its pixels as they are now.
throng_status label_log_add(label_log *log, double time, throng_error *err);
// Whether any frame so far shows anybody.
bool label_log_has_people(const label_log *log);
// After at least one frame.
throng_status label_log_finish(label_log *log, double fps, throng_error *err);

#endif
