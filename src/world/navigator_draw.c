// A policy as a field for the overlay.
#include "base/memory.h"
#include "world/navigator.h"

#define SPACING 0.75     // Metres between arrows, roughly.
#define LEAST_TOP_COST 4 // So that a jam shows where nothing is painted.

// The scale comes from the policy as first solved, so that it holds still.
static void find_scale(const throng_policy *p, bool costs, double cell, double *low, double *top) {
    double least = INFINITY, most = costs ? LEAST_TOP_COST : -INFINITY;
    for (uint32_t i = 0; i < p->rules.cells; i++) {
        float number = costs ? p->base.costs[i] : p->base.to_go[i];
        if (number >= THRONG_UNREACHED) continue;
        least = fmin(least, number);
        most = fmax(most, number);
    }
    *low = costs ? 0 : least;
    *top = 4 * ceil(fmax(costs ? most : (most - least) * cell, 1) / 4);
}

static float number_at(const throng_policy *p, uint32_t cell, bool costs, double low, double side) {
    throng_policy_planes planes = throng_policy_planes_at(p, cell);
    if (planes.to_go[cell] >= THRONG_UNREACHED) return NAN;
    if (costs) return planes.costs[cell] < INFINITY ? planes.costs[cell] : 0;
    return (float)((planes.to_go[cell] - low) * side);
}

static const throng_leg *leg_to(const throng_navigator *navigator, uint32_t stop) {
    const throng_route *route = throng_find_route(navigator->def.world, navigator->def.route);
    for (uint32_t i = 0; route && stop < route->stop_count && i < navigator->leg_count; i++)
        if (navigator->legs[i].guide == route->stops[stop].guide) return &navigator->legs[i];
    return NULL;
}

// A grid that is too large to show whole gives every second cell.
bool throng_navigator_draw(const throng_navigator *navigator, uint32_t stop, bool costs,
                           throng_policy_picture *picture) {
    const throng_leg *leg = leg_to(navigator, stop);
    if (!leg || picture->adaptations == navigator->adaptations) return true;
    const throng_policy *p = leg->policy;
    const throng_place *place = navigator->def.world->place;
    uint32_t stride =
        ((p->columns > p->rows ? p->columns : p->rows) - 1) / THRONG_MAX_SHOWN_MAP_SIDE + 1;
    throng_point corner = throng_place_to_point(place, leg->raster.storey, leg->raster.corner);
    double side = (double)leg->raster.cell / THRONG_METRE, low;
    throng_shown_field field = {.x = corner.x,
                                .y = corner.y,
                                .z = throng_place_height(place, leg->raster.storey),
                                .cell = side * stride,
                                .columns = (p->columns - 1) / stride + 1,
                                .rows = (p->rows - 1) / stride + 1,
                                .spacing = side * fmax(round(SPACING / side), 1),
                                .title = costs ? "Cost of a metre" : "Cost to go"};
    size_t count = (size_t)field.columns * field.rows;
    if (!throng_reserve(NULL, picture->values, count) ||
        !throng_reserve(NULL, picture->arrows, 2 * count))
        return false;
    find_scale(p, costs, side, &low, &field.top);
    const int32_t *directions = navigator->def.world->guides[leg->guide - 1].cells;
    for (size_t i = 0; i < count; i++) {
        uint32_t column = (uint32_t)(i % field.columns) * stride,
                 row = (uint32_t)(i / field.columns) * stride;
        int32_t direction = directions[(size_t)row * p->columns + column];
        picture->values[i] = number_at(p, throng_policy_index(p, column, row), costs, low, side);
        picture->arrows[2 * i] = (float)(int16_t)(direction & 0xffff) / THRONG_SPEED_UNITS;
        picture->arrows[2 * i + 1] = (float)(direction >> 16) / THRONG_SPEED_UNITS;
    }
    field.values = picture->values;
    field.arrows = picture->arrows;
    picture->field = field;
    picture->adaptations = navigator->adaptations;
    return true;
}
