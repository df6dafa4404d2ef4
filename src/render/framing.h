// The automatic camera. It keeps one direction, and moves only as far as it must to hold the crowd.
#ifndef THRONG_RENDER_FRAMING_H
#define THRONG_RENDER_FRAMING_H

#include <throng/render.h>

#include "motion/frame.h"
#include "render/bounds.h"
#include "render/skyline.h"

// A view is the four sides of its frustum: left, right, bottom and top. Each is held as a distance
// along that side's outward normal, so that the sides can be fitted and eased one by one.
typedef struct throng_sides {
    double at[4];
} throng_sides;

// Each is seen from a direction of its own, and the camera cuts from one to another.
typedef enum throng_subject {
    THRONG_PLAN,
    THRONG_CORRIDORS,
    THRONG_STACK,
    THRONG_SQUARE,
    THRONG_STREETS,
    THRONG_MAP,
    THRONG_DISTRICT, // A town from a map, over its lowest roofs.
} throng_subject;

typedef struct throng_framing {
    const throng_place *place;
    throng_place_bounds bounds;
    double covered; // The greatest share of a storey that lies under others.
    bool is_narrow; // Whether it is a plan of corridors, whose walls would hide legs.
    const throng_scenery *scenery;
    throng_outlook outlook; // On a district.
    double aspect;
    struct throng_guild *guild; // NULL unless others have some of the crowd.
    // The camera as it was last aimed.
    bool started, shows_everything;
    throng_subject subject;
    double right[3], up[3], forward[3];
    double time, fov;
    throng_sides goal, now, speed;
} throng_framing;

// `scenery` may be NULL.
void throng_framing_init(throng_framing *framing, const throng_place *place,
                         const throng_scenery *scenery, double aspect);
void throng_framing_reshape(throng_framing *framing, double aspect);
// Whether upper floors would hide enough to be worth seeing through.
bool throng_framing_sees_through(const throng_framing *framing);
// Sets the camera's `from` and `to`. It glides from the last call's view, unless `time` has gone
// back or leapt on.
void throng_framing_aim(throng_framing *framing, const throng_figure *figures, uint32_t count,
                        double time, throng_camera_def *camera);

#endif
