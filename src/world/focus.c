// The focus: the part of the plan in which people avoid each other.
#include "base/error.h"
#include "world/world.h"

#define MOST_COORDINATE 2e9
#define MOST_RANGE 1e7

throng_status throng_world_set_focus(throng_world *world, throng_point point, double range,
                                     throng_error *err) {
    if (!world) return throng_fail(err, THRONG_BAD_ARGUMENT, "the world is NULL");
    if (!(fabs(point.x) <= MOST_COORDINATE && fabs(point.y) <= MOST_COORDINATE))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "the focus is at (%g, %g); expected coordinates within %g of 0", point.x,
                           point.y, MOST_COORDINATE);
    if (!(range > 0))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "the focus has a range of %g; expected metres above 0, or INFINITY for "
                           "no focus",
                           range);
    world->focus =
        isinf(range) ? (throng_focus){0} : (throng_focus){point, fmin(range, MOST_RANGE)};
    return THRONG_OK;
}

throng_focus_tiles throng_tiles_in_focus(const throng_world *world) {
    if (!world->focus.range) return (throng_focus_tiles){0};
    const double tile = (double)(1 << THRONG_FOCUS_TILE_SHIFT) / THRONG_METRE;
    throng_point origin = world->place->ground->origin, at = world->focus.point;
    return (throng_focus_tiles){.x = (float)((at.x - origin.x) / tile - 0.5),
                                .y = (float)((at.y - origin.y) / tile - 0.5),
                                .reach = fmaxf((float)(world->focus.range / tile), 1e-3F)};
}
