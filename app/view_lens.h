// Between the window's pixels and the place, and the moves of a camera in the user's hands.
#ifndef THRONG_APP_VIEW_LENS_H
#define THRONG_APP_VIEW_LENS_H

#include <throng/render.h>

#include "view_paint.h"

typedef struct view_lens {
    const throng_place *place;
    double ceiling; // Floors and people at this height or above are cut away.
    double eye[3], right[3], up[3], forward[3];
    throng_point middle; // Of the window.
    double focus;        // Pixels to a metre, one metre ahead.
} view_lens;

// A point on the floor of a storey, or on the lowest floor's plane beyond the walkable ground.
typedef struct view_spot {
    double x, y, z;
    uint32_t storey;
    bool walkable;
} view_spot;

// Where somebody stood in a picture.
typedef struct view_mark {
    double x, y, z;
    float height;
    uint32_t serial;
} view_mark;

// How far ahead the scenery is, over a picture that fills the window.
typedef struct view_cover {
    const float *depths;
    uint32_t width, height;
} view_cover;

// `camera` is a fixed one.
view_lens view_lens_of(const throng_camera_def *camera, const throng_place *place, double ceiling,
                       uint32_t width, uint32_t height);
// Returns the pixels to a metre there, or 0 for a point that is not ahead.
double view_lens_project(const view_lens *lens, double x, double y, double z, throng_point *pixel);
// False if the pixel shows the sky.
bool view_lens_ground(const view_lens *lens, throng_point pixel, view_spot *spot);
// Moves `spot` to where the pixel meets its storey, walkable or not. False if it never does.
bool view_lens_level(const view_lens *lens, throng_point pixel, view_spot *spot);
// The serial of the nearest person under the pixel, or else of one close by, or else 0. Those
// behind `cover` do not count.
uint32_t view_lens_pick(const view_lens *lens, const view_mark *marks, uint32_t count,
                        view_cover cover, throng_point pixel);

// Fills `to` with a rough guess at what `lens` sees, from a picture taken through `before`. It is
// right for whatever lies `distance` straight ahead.
void view_lens_warp(const view_lens *lens, view_image *to, const view_lens *before,
                    const view_image *picture, double distance);

// Each move keeps the camera, whose lens it is given, above the ground. `turn` and `tilt` are in
// radians, and a `factor` over 1 draws back. Zooming keeps whatever is under `pixel` where it is.
void view_camera_orbit(throng_camera_def *camera, const view_lens *lens, double turn, double tilt);
void view_camera_pan(throng_camera_def *camera, const view_lens *lens, throng_point pixels);
void view_camera_zoom(throng_camera_def *camera, const view_lens *lens, throng_point pixel,
                      double factor);
// The same for a camera that follows somebody.
void view_camera_swing(throng_camera_def *camera, double turn, double tilt, double factor);

#endif
