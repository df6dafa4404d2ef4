// Gives steering an aim from a guide, for one tick. A person's own aim stays on their way.
#include "world/follower.h"

#define LAST_STEPS 1.5F    // Metres from the end of their way, within which they follow that.
#define LOOK_AHEAD 4.0F    // Metres to the aim that a direction gives.
#define DISAGREEMENT 0.25F // Cells that blend to less than this, squared, point opposite ways.
#define LOST_TICKS 4       // Between searches, for those who are near a stop that their way is not.

typedef struct guidance {
    float x, y;
} guidance;

static GLOBAL const throng_route_stop *guided_stop(const throng_world *world,
                                                   GLOBAL const throng_plan *plan) {
    if (!plan->route || plan->phase != THRONG_GOING) return NULL;
    GLOBAL const throng_route_stop *stop = &world->routes[plan->route - 1].stops[plan->stop];
    return stop->guide ? stop : NULL;
}

static guidance cell_at(GLOBAL const throng_guide *guide, int32_t column, int32_t row) {
    throng_raster raster = guide->raster;
    bool inside = column >= 0 && row >= 0 && column < raster.columns && row < raster.rows;
    int32_t cell = inside ? guide->cells[row * raster.columns + column] : 0;
    return (guidance){(float)(int16_t)(cell & 0xffff) * (1 / THRONG_SPEED_UNITS),
                      (float)(cell >> 16) * (1 / THRONG_SPEED_UNITS)};
}

// Blends the four nearest cells, leaving out the empty ones. On a ridge it takes the nearest alone.
// If that is empty so is the result, since the others may be beyond a wall.
static guidance sample_guide(GLOBAL const throng_guide *guide, throng_spot at) {
    throng_raster raster = guide->raster;
    guidance sum = {0, 0}, nearest = {0, 0};
    int32_t x = at.x - raster.corner.x + raster.cell / 2,
            y = at.y - raster.corner.y + raster.cell / 2;
    if (x < 0 || y < 0) return sum;
    int32_t column = x / raster.cell, row = y / raster.cell;
    float right = (float)(x - column * raster.cell) / (float)raster.cell;
    float up = (float)(y - row * raster.cell) / (float)raster.cell;
    float total = 0, heaviest = 0;
    for (int32_t i = 0; i < 4; i++) {
        guidance cell = cell_at(guide, column - 1 + i % 2, row - 1 + i / 2);
        float weight = (i % 2 ? right : 1 - right) * (i / 2 ? up : 1 - up) + 1e-4F;
        if (weight > heaviest) nearest = cell;
        if (weight > heaviest) heaviest = weight;
        if (cell.x == 0 && cell.y == 0) continue;
        sum = (guidance){sum.x + weight * cell.x, sum.y + weight * cell.y};
        total += weight;
    }
    if (nearest.x == 0 && nearest.y == 0) return nearest;
    return sum.x * sum.x + sum.y * sum.y > DISAGREEMENT * total * total ? sum : nearest;
}

// Whether the guide has brought them near a stop by another path than their way.
static bool has_strayed(const throng_world *world, GLOBAL const throng_plan *plan, throng_spot at,
                        uint32_t serial) {
    if ((serial + (uint32_t)world->ticks) % LOST_TICKS) return false;
    GLOBAL const throng_route_stop *stops = world->routes[plan->route - 1].stops;
    const throng_bounds here = {at, at};
    for (uint32_t i = stops[plan->stop].first; i < stops[plan->stop].end; i++)
        if (stops[i].given.kind != THRONG_STOP_RANDOM &&
            (i != plan->stop || plan->way.node != THRONG_NONE) &&
            throng_bounds_near(stops[i].goal.bounds, here, (int32_t)(LAST_STEPS * THRONG_METRE)))
            return true;
    return false;
}

PORTABLE bool throng_guide_wants_way(const throng_follower *f) {
    if (!f->world->guide_count || !guided_stop(f->world, f->plan)) return false;
    int64_t x = f->aim->x - f->body->x, y = f->aim->y - f->body->y;
    bool leaves_corner =
        f->aim->manner & THRONG_AIM_GUIDED && f->plan->way.node != THRONG_NONE &&
        x * (int16_t)(f->body->velocity & 0xffff) + y * (f->body->velocity >> 16) < 0;
    bool is_due =
        (f->self->serial + (uint32_t)f->world->ticks) % throng_review_ticks(f->world) == 0;
    return (is_due && leaves_corner) ||
           has_strayed(f->world, f->plan, throng_spot_of(f->body), f->self->serial);
}

PORTABLE void throng_guide_row(throng_world *world, uint32_t row) {
    GLOBAL throng_aim *own = &world->rows.aims[row], *aim = &world->spare.aims[row];
    GLOBAL const throng_self *self = &world->rows.selves[row];
    if (own->manner & THRONG_AIM_ONWARD) own->manner &= ~THRONG_AIM_GUIDED;
    *aim = *own;
    if (!(own->manner & THRONG_AIM_ONWARD) || self->tag & (THRONG_IMAGE | THRONG_ABOARD)) return;
    GLOBAL const throng_plan *plan = throng_plan_of(world, row);
    GLOBAL const throng_route_stop *stop = guided_stop(world, plan);
    if (!stop || plan->way.gate) return;
    throng_spot at = throng_spot_of(&world->rows.bodies[row]);
    guidance wish = sample_guide(&world->guides[stop->guide - 1], at);
    bool is_ending =
        plan->way.node == THRONG_NONE && throng_metres(at, throng_aim_spot(own)) < LAST_STEPS;
    if (!is_ending && (wish.x != 0 || wish.y != 0)) {
        float reach = LOOK_AHEAD * THRONG_LENGTH_UNITS / sqrtf(wish.x * wish.x + wish.y * wish.y);
        *aim = (throng_aim){at.x + (int32_t)(wish.x * reach), at.y + (int32_t)(wish.y * reach), 0,
                            (own->manner & -(1 << THRONG_VEER_SHIFT)) | THRONG_AIM_ONWARD};
        own->manner |= THRONG_AIM_GUIDED;
    }
    if (!(aim->manner & THRONG_AIM_QUEUE) && has_strayed(world, plan, at, self->serial))
        throng_set_alarm(aim, world->ticks);
}
