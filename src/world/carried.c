// The stages of a tick that a flow adds for each row, besides kernels/carry.h.
#include "kernels/lattice_layout.h"
#include "world/stages.h"

#define BRUSHING (0.05 * THRONG_METRE) // From a body to a wall that it touches.
#define OFF_WALL 16                    // Length units, which keep a spot on the ground.

PORTABLE void throng_count_head(const throng_world *world, uint32_t row, GLOBAL uint32_t *heads) {
    GLOBAL const throng_body *body = &world->rows.bodies[row];
    throng_raster raster = world->guides[world->carrying.guide - 1].raster;
    uint32_t cell = throng_raster_find(raster, throng_spot_of(body));
    if (cell != THRONG_NONE && !(body->state & THRONG_GONE)) throng_tally(&heads[cell], 1);
}

static bool is_at_outlet(const throng_world *world, throng_spot at) {
    if (!world->carrying.outlets) return false;
    GLOBAL const throng_route *route = &world->routes[world->carrying.outlets - 1];
    for (uint32_t i = 0; i < route->stop_count; i++)
        if (throng_goal_holds(&route->stops[i].goal, world->place, at)) return true;
    return false;
}

// An outlet along a wall may be too thin for a body's centre, and then touching the wall will do.
static bool has_reached_outlet(const throng_world *world, throng_spot at, int32_t radius) {
    if (is_at_outlet(world, at)) return true;
    throng_point away = {0, 0};
    double gap =
        throng_walls_distance(&world->place->walls, at, radius + BRUSHING, &away) - OFF_WALL;
    return is_at_outlet(
        world, (throng_spot){at.x - throng_round(gap * away.x), at.y - throng_round(gap * away.y)});
}

PORTABLE void throng_review_carried(throng_world *world, uint32_t row) {
    GLOBAL throng_body *body = &world->spare.bodies[row];
    GLOBAL const throng_guide *guide = &world->guides[world->carrying.guide - 1];
    throng_spot at = throng_spot_of(body);
    uint32_t cell = throng_raster_find(guide->raster, at);
    bool has_arrived = has_reached_outlet(world, at, throng_radius_of(body));
    if (!has_arrived && (cell == THRONG_NONE || !(guide->cells[cell] & THRONG_CURRENT_LOST)))
        return;
    GLOBAL throng_plan *plan = throng_plan_of(world, row);
    plan->phase = has_arrived ? THRONG_DONE : THRONG_IDLE;
    plan->then = THRONG_LEAVE;
    world->rows.aims[row] = (throng_aim){at.x, at.y, 0, THRONG_AIM_STOP};
    world->rows.selves[row].tag |= THRONG_NEWS;
    throng_set_status(body, has_arrived ? THRONG_ARRIVED : THRONG_UNREACHABLE);
}
