// What sheets of people and strips of motion share: a floor, a camera and a grid of pictures.
#ifndef THRONG_APP_STUDIO_H
#define THRONG_APP_STUDIO_H

#include <throng/render.h>

#include "formats/output.h"

#define RADIANS (3.14159265358979323846 / 180)
// Where the camera is, anticlockwise from +x. The sun then comes from over its left shoulder.
#define CAMERA_BEARING (-120 * RADIANS)

// A square that reaches `half` metres each way from the origin.
throng_status studio_floor(double half, throng_place **out, throng_error *err);

typedef struct studio_shot {
    double to[3];
    double span; // Metres from the bottom of the picture to its top, at `to`.
    double distance, above, bearing;
} studio_shot;
throng_camera_def studio_camera(const studio_shot *shot);

typedef struct picture_grid {
    uint32_t width, height; // Of a cell.
    uint32_t columns, rows;
    uint8_t *cell, *pixels; // One picture, to draw in; and all of them.
} picture_grid;

// Takes a grid with its four sizes set. Release it even if this fails.
throng_status grid_allocate(picture_grid *grid, throng_error *err);
void grid_release(picture_grid *grid);
// Copies `cell` to a place that counts along the rows.
void grid_paste(const picture_grid *grid, uint32_t index);
throng_status grid_write(const picture_grid *grid, throng_output *output, throng_error *err);

#endif
