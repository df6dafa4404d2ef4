// What the drawing benchmark draws: a walking crowd, its place and a camera.
#ifndef THRONG_APP_DRAW_STAGE_H
#define THRONG_APP_DRAW_STAGE_H

#include "bench_world.h"
#include "scene/preset.h"

// Starts zeroed.
typedef struct draw_stage {
    throng_preset *city; // NULL on the plaza.
    throng_place *place;
    throng_world *world;
    throng_frame *frame;
    throng_person *people;
    uint32_t count, steps, pictures;
    throng_camera_def camera;
} draw_stage;

// In the city, seen from the street; or on the plaza, seen whole. Release it even if this fails.
throng_status draw_stage_set(draw_stage *stage, uint32_t people, bool street, throng_error *err);
// Goes on to the next picture, at 30 a second. Seeking the frame is left to the caller, to time.
throng_status draw_stage_advance(draw_stage *stage, double *time, throng_error *err);
void draw_stage_release(draw_stage *stage);

#endif
