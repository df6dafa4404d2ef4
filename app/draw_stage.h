// What the drawing benchmark draws: a crowd, its place and a camera.
#ifndef THRONG_APP_DRAW_STAGE_H
#define THRONG_APP_DRAW_STAGE_H

#include <throng/scene.h>

#include "bench_world.h"
#include "scene/preset.h"

typedef enum draw_view {
    DRAW_STREET, // The city's square, from just over people's heads.
    DRAW_WIDE,   // The plaza, whole.
    DRAW_LANE,   // The city from a side street, whose houses hide much of the square.
    DRAW_FIELD,  // Open ground, with everybody in view.
    DRAW_FOREST,
    DRAW_MOSQUE,
    DRAW_STADIUM,
} draw_view;
extern const char *const draw_view_words[];

// Starts zeroed.
typedef struct draw_stage {
    draw_view view;
    // The first two views have the crowds of the benchmark of steps,
    throng_preset *city;
    throng_place *place;
    throng_world *world;
    // and the rest are scenes.
    throng_scene *scene;
    throng_run *run;

    throng_frame *frame;
    throng_person *people;
    uint32_t count, steps, pictures;
    throng_camera_def camera;
} draw_stage;

// Release it even if this fails.
throng_status draw_stage_set(draw_stage *stage, uint32_t people, draw_view view, throng_error *err);
// `def` with the stage's place and scenery.
throng_renderer_def draw_stage_dress(const draw_stage *stage, throng_renderer_def def);
// Goes on to the next picture, at 30 a second. Seeking the frame is left to the caller, to time.
throng_status draw_stage_advance(draw_stage *stage, double *time, throng_error *err);
void draw_stage_release(draw_stage *stage);

#endif
