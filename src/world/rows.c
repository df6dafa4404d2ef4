// Finding and adding rows between sorts.
#include "world/stages.h"

// Since the rows were sorted, each may have moved a stride, so two may be that twice out of order.
#define DISORDER ((int32_t)(2 * (THRONG_MAX_STRIDE * THRONG_METRE + 8)))

// The part of the box that is by the ground, so that no sum overflows.
static throng_bounds box_round(throng_bounds ground, throng_spot at, double reach) {
    double units = (double)(int64_t)fmin(reach, 4e9);
    double x0 = ground.low.x - 1, x1 = ground.high.x + 1, y0 = ground.low.y - 1,
           y1 = ground.high.y + 1;
    return (throng_bounds){
        {(int32_t)throng_clamp(at.x - units, x0, x1), (int32_t)throng_clamp(at.y - units, y0, y1)},
        {(int32_t)throng_clamp(at.x + units, x0, x1), (int32_t)throng_clamp(at.y + units, y0, y1)}};
}

PORTABLE throng_nearby throng_rows_near(const throng_world *world, throng_spot at, double reach,
                                        uint32_t end) {
    GLOBAL const throng_order *order = &world->order;
    throng_bounds ground = world->place->ground->bounds, box = box_round(ground, at, reach);
    throng_spot below = {box.low.x, box.low.y - DISORDER},
                above = {box.high.x, box.high.y + DISORDER};
    uint32_t low = throng_band_of(world, throng_bounds_nearest(ground, below).y);
    uint32_t high = throng_band_of(world, throng_bounds_nearest(ground, above).y) + 1;
    if (low < order->low) low = order->low;
    if (high > order->high) high = order->high;
    return (throng_nearby){THRONG_NONE, box, 0, 0, low, high < low ? low : high, end, 0, 1};
}

// After the bands come the rows that have been added since the sort.
static bool start_next_run(const throng_world *world, throng_nearby *nearby) {
    if (nearby->band > nearby->end_band) return false;
    uint32_t band = nearby->band++, row = world->order.sorted;
    nearby->last = nearby->end;
    if (band < nearby->end_band) {
        row = world->order.bands[band];
        nearby->last = world->order.bands[band + 1];
        for (uint32_t above = nearby->last; row < above;) {
            uint32_t middle = (row + above) / 2;
            if (world->rows.bodies[middle].x < nearby->box.low.x - DISORDER) row = middle + 1;
            else above = middle;
        }
    }
    nearby->next = row + nearby->lane;
    return true;
}

PORTABLE bool throng_next_near(const throng_world *world, throng_nearby *nearby) {
    GLOBAL const throng_body *bodies = world->rows.bodies;
    const throng_bounds box = nearby->box;
    do {
        int32_t limit = nearby->band > nearby->end_band ? INT32_MAX : box.high.x + DISORDER;
        for (uint32_t row = nearby->next; row < nearby->last && bodies[row].x <= limit;
             row += nearby->lanes) {
            if (!throng_bounds_hold(box, throng_spot_of(&bodies[row])) ||
                bodies[row].state & THRONG_GONE)
                continue;
            nearby->row = row;
            nearby->next = row + nearby->lanes;
            return true;
        }
    } while (start_next_run(world, nearby));
    return false;
}

PORTABLE void throng_show_nature(throng_world *world, uint32_t row) {
    throng_row_natures(world)[row] =
        throng_full_nature(world, throng_slot_of(&world->rows.selves[row]),
                           throng_radius_of(&world->rows.bodies[row]), world->step.model);
}

PORTABLE uint32_t throng_new_row(throng_world *world) {
    uint32_t row = throng_tally(&world->row_count, 1);
    if (row < world->row_capacity) return row;
    throng_tally(&world->row_count, THRONG_MINUS_ONE);
    return THRONG_NONE;
}

PORTABLE uint32_t throng_move_row(throng_world *world, uint32_t row, throng_spot to) {
    uint32_t moved = throng_new_row(world);
    if (moved == THRONG_NONE) return moved;
    throng_copy_row(world->rows, moved, world->rows, row);
    world->rows.bodies[row].state |= THRONG_GONE;
    world->rows.selves[row].tag &= THRONG_SLOT_MASK;
    world->rows.bodies[moved].x = to.x;
    world->rows.bodies[moved].y = to.y;
    world->slots[throng_slot_of(&world->rows.selves[moved])].row = moved;
    return moved;
}
