// What the buildings of a map hide from the automatic camera.
#ifndef THRONG_RENDER_SKYLINE_H
#define THRONG_RENDER_SKYLINE_H

#include <throng/place.h>

struct throng_mapped_town;

// In degrees: where the camera faces, anticlockwise from +x, and how far down.
typedef struct throng_outlook {
    double bearing, pitch;
} throng_outlook;

// Whether a building stands between somebody at `at` and a far camera. One over them does not
// count, since no camera could help that.
bool throng_skyline_hides(const struct throng_mapped_town *town, throng_outlook outlook,
                          throng_point at);

#endif
