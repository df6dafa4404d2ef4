// Places, people and small pictures for the drawing tests.
#ifndef THRONG_TESTS_RENDER_STAGE_H
#define THRONG_TESTS_RENDER_STAGE_H

#include <throng/render.h>

#include "check.h"

#define STAGE_WIDTH 320
#define STAGE_HEIGHT 180

typedef struct stage_picture {
    uint8_t pixels[STAGE_HEIGHT][STAGE_WIDTH][4];
} stage_picture;

typedef struct stage_pixel {
    int x, y;
} stage_pixel;

// A hall 20 m by 12 m round `centre`, with a block 2 m square whose middle is 4 m east of that.
throng_place *stage_hall(throng_point centre);
// `scenery` may be NULL.
throng_renderer *stage_renderer(const throng_place *place, const throng_scenery *scenery);
throng_camera_def stage_camera(const double from[3], const double to[3]);

// Draws people who stand at `spots`, at `time`. Free the picture.
stage_picture *stage_draw(throng_renderer *renderer, const throng_camera_def *camera,
                          const throng_point *spots, uint32_t count, double time);
stage_picture *stage_draw_people(throng_renderer *renderer, const throng_camera_def *camera,
                                 const throng_person *people, uint32_t count, double time);

// Where a camera that is aimed sees a point: -1 to 1 across and up, then the distance ahead.
void stage_project(const throng_camera_def *camera, const double point[3], double seen[3]);
stage_pixel stage_pixel_of(const throng_camera_def *camera, double x, double y, double z);

double stage_brightness(const stage_picture *picture, stage_pixel at);
// How many pixels differ by more than `tolerance` in some channel.
int stage_difference(const stage_picture *a, const stage_picture *b, int tolerance);

#endif
