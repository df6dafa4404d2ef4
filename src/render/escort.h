// The cameras that go with one person: behind them, or at their eyes.
#ifndef THRONG_RENDER_ESCORT_H
#define THRONG_RENDER_ESCORT_H

#include <math.h>

#include "place/terrain.h"
#include "render/framing.h"

#define THRONG_SHORTEST_ORBIT 0.1 // Seconds.
#define THRONG_GOOD_OFFSET                                                                         \
    "metres ahead, to the left and up: above their feet, at least 0.3 to one side, and within "    \
    "10 km"

static inline bool throng_camera_offset_is_good(const double offset[3]) {
    double level = hypot(offset[0], offset[1]);
    return level >= 0.3 && offset[2] > 0 && hypot(level, offset[2]) <= 1e4;
}

// The height below which a camera is underground: a hill's or a stand's, or else `lowest`.
static inline double throng_ground_under(const throng_place *place, double lowest, double x,
                                         double y) {
    const throng_terrain *terrain = throng_place_terrain(place, 0);
    return terrain ? throng_place_height(place, 0) + throng_terrain_height(terrain, x, y) : lowest;
}

typedef struct throng_spring {
    double at, speed;
} throng_spring;

// Starts zeroed.
typedef struct throng_escort {
    throng_camera_kind kind;
    uint32_t person; // 0 until somebody has been seen.
    double time;
    throng_spring head[3], floor, heading;
    throng_spring reach; // The share of the offset that there is room for.
    double from[3], to[3];
} throng_escort;

// Sets the camera's `from` and `to`. Once the person has left it keeps its last view. False if it
// has none, as before they come.
bool throng_escort_aim(throng_escort *escort, const throng_framing *framing,
                       const throng_frame *frame, throng_camera_def *camera);

// NULL if they are not in the frame.
const throng_figure *throng_figure_with(const throng_frame *frame, uint32_t serial);

#endif
