// Gives steering an aim from a guide. It is for one tick only, so a person's own aim stays as it
// is.
#include "world/follower.h"

#define LAST_STEPS 1.5F    // Metres from the end of their way, within which they follow that.
#define LOOK_AHEAD 4.0F    // Metres to the aim that a direction gives.
#define STOPPING 0.6F      // Seconds: steering's BRAKING.
#define DISAGREEMENT 0.25F // Cells that blend to less than this, squared, point opposite ways.
#define LOST_TICKS 4       // Between searches, for those who are near a stop that their way is not.

typedef struct heading {
    float x, y;
} heading;

static GLOBAL const throng_route_stop *guided_stop(const throng_world *world,
                                                   GLOBAL const throng_plan *plan) {
    if (!plan->route || plan->phase != THRONG_GOING) return NULL;
    GLOBAL const throng_route_stop *stop = &world->routes[plan->route - 1].stops[plan->stop];
    return stop->guide ? stop : NULL;
}

static float length_of_heading(heading h) { return sqrtf(h.x * h.x + h.y * h.y); }

static heading cell_at(GLOBAL const throng_guide *guide, int32_t column, int32_t row) {
    throng_raster raster = guide->raster;
    bool inside = column >= 0 && row >= 0 && column < raster.columns && row < raster.rows;
    int32_t cell = inside ? guide->cells[row * raster.columns + column] : 0;
    return (heading){(float)(int16_t)(cell & 0xffff) * (1 / THRONG_SPEED_UNITS),
                     (float)(cell >> 16) * (1 / THRONG_SPEED_UNITS)};
}

// Blends the four nearest cells, leaving out the empty ones. On a ridge it takes the nearest alone.
static heading sample_guide(GLOBAL const throng_guide *guide, throng_spot at) {
    throng_raster raster = guide->raster;
    heading sum = {0, 0}, nearest = {0, 0};
    if (throng_raster_find(raster, at) == THRONG_NONE) return sum;
    int32_t x = at.x - raster.corner.x + raster.cell / 2,
            y = at.y - raster.corner.y + raster.cell / 2;
    float right = (float)(x % raster.cell) / (float)raster.cell;
    float up = (float)(y % raster.cell) / (float)raster.cell;
    float total = 0, heaviest = 0, lengths = 0;
    for (int32_t i = 0; i < 4; i++) {
        heading cell = cell_at(guide, x / raster.cell - 1 + i % 2, y / raster.cell - 1 + i / 2);
        float weight = (i % 2 ? right : 1 - right) * (i / 2 ? up : 1 - up) + 1e-4F;
        if (cell.x == 0 && cell.y == 0) continue;
        sum = (heading){sum.x + weight * cell.x, sum.y + weight * cell.y};
        lengths += weight * length_of_heading(cell);
        total += weight;
        if (weight > heaviest) nearest = cell;
        if (weight > heaviest) heaviest = weight;
    }
    if (!(sum.x * sum.x + sum.y * sum.y > DISAGREEMENT * lengths * lengths)) return nearest;
    return (heading){sum.x / total, sum.y / total};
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
    // The corner that they hold may be on the other side of the place by now.
    bool is_due =
        (f->self->serial + (uint32_t)f->world->ticks) % throng_review_ticks(f->world) == 0;
    return (is_due && f->plan->way.node != THRONG_NONE) ||
           has_strayed(f->world, f->plan, throng_spot_of(f->body), f->self->serial);
}

static throng_aim guided_aim(const throng_world *world, uint32_t row) {
    throng_aim aim = world->rows.aims[row];
    GLOBAL const throng_body *body = &world->rows.bodies[row];
    GLOBAL const throng_self *self = &world->rows.selves[row];
    if (!(aim.manner & THRONG_AIM_ONWARD) || self->tag & (THRONG_IMAGE | THRONG_ABOARD)) return aim;
    GLOBAL const throng_plan *plan = throng_plan_of(world, row);
    GLOBAL const throng_route_stop *stop = guided_stop(world, plan);
    if (!stop || plan->way.gate) return aim;
    throng_spot at = throng_spot_of(body);
    heading own = {(float)(aim.x - at.x) * (1 / THRONG_LENGTH_UNITS),
                   (float)(aim.y - at.y) * (1 / THRONG_LENGTH_UNITS)};
    float far = length_of_heading(own);
    GLOBAL const throng_guide *guide = &world->guides[stop->guide - 1];
    heading wish = sample_guide(guide, at);
    bool is_ending = plan->way.node == THRONG_NONE && far < LAST_STEPS;
    if (!is_ending && (wish.x != 0 || wish.y != 0)) {
        float pace = guide->sets_speed ? (float)(self->pace & 0xffff) * (1 / THRONG_SPEED_UNITS)
                                       : length_of_heading(wish);
        float pull = guide->own_share * pace / (far + 1e-3F), rest = 1 - guide->own_share;
        wish = (heading){rest * wish.x + pull * own.x, rest * wish.y + pull * own.y};
        // Steering slows for a place to stop, so one at the right distance sets the speed.
        float reach = guide->sets_speed ? world->step.time_step + STOPPING
                                        : LOOK_AHEAD / (length_of_heading(wish) + 1e-6F);
        aim.x = at.x + throng_round(wish.x * reach * THRONG_LENGTH_UNITS);
        aim.y = at.y + throng_round(wish.y * reach * THRONG_LENGTH_UNITS);
        aim.x += aim.x == at.x && aim.y == at.y;
        aim.onward = 0;
        aim.manner = (aim.manner & -(1 << THRONG_VEER_SHIFT)) | THRONG_AIM_ONWARD |
                     (guide->sets_speed ? THRONG_AIM_STOP : 0);
    }
    if (!(aim.manner & THRONG_AIM_QUEUE) && has_strayed(world, plan, at, self->serial)) {
        aim.onward = throng_low_bits(world->ticks);
        aim.manner |= THRONG_AIM_ALARM;
    }
    return aim;
}

PORTABLE void throng_guide_row(throng_world *world, uint32_t row) {
    world->spare.aims[row] = guided_aim(world, row);
}
