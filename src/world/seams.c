// The seams at the mouths of flights. Whoever crosses one moves to the other sheet. Whoever is near
// one has an image on the other sheet for a tick, so that people avoid each other across it.
#include "place/flight.h"
#include "world/stages.h"

// How far past a gate's seam somebody is, and how far beyond its nearer end.
static throng_point measure_from_seam(const throng_world *world, uint32_t gate, uint32_t row) {
    const throng_place *place = world->place;
    GLOBAL const throng_gate *own = &place->gates.at[gate];
    throng_mouth mouth = throng_mouth_of(&place->links[own->link], own->end);
    throng_point on = mouth.inwards;
    if (own->sheet >= place->storey_count) on = (throng_point){-on.x, -on.y};
    throng_point p =
        throng_place_to_point(place, own->sheet, throng_spot_of(&world->rows.bodies[row]));
    double x = p.x - mouth.at.x, y = p.y - mouth.at.y;
    return (throng_point){x * on.x + y * on.y, fabs(y * on.x - x * on.y) - mouth.half};
}

// In y, to the other sheet.
static int32_t jump_of(const throng_place *place, uint32_t gate) {
    return place->sheets[place->gates.at[gate ^ 1].sheet].shift -
           place->sheets[place->gates.at[gate].sheet].shift;
}

static throng_spot across(const throng_world *world, uint32_t gate, uint32_t row) {
    GLOBAL const throng_body *body = &world->rows.bodies[row];
    return (throng_spot){body->x, body->y + jump_of(world->place, gate)};
}

PORTABLE bool throng_has_crossed(const throng_world *world, uint32_t gate, uint32_t row) {
    throng_point at = measure_from_seam(world, gate, row);
    return at.x > 0 && at.x <= THRONG_STUB && at.y <= 0 &&
           !throng_is_placed(world->rows.aims[row].manner) &&
           throng_area_locate(world->place->ground, across(world, gate, row)) != THRONG_NONE;
}

PORTABLE void throng_cross_seam(throng_world *world, uint32_t gate, uint32_t row) {
    row = throng_move_row(world, row, across(world, gate, row));
    if (row == THRONG_NONE) return;
    world->rows.aims[row].y += jump_of(world->place, gate);
    throng_replan_row(world, row);
}

PORTABLE GLOBAL throng_body *throng_add_image(throng_world *world, uint32_t row, throng_spot at) {
    if (!throng_bounds_hold(world->place->ground->bounds, at)) return NULL;
    uint32_t image = throng_new_row(world);
    if (image == THRONG_NONE) return NULL;
    GLOBAL throng_body *body = &world->rows.bodies[image];
    GLOBAL throng_self *self = &world->rows.selves[image];
    *body =
        (throng_body){at.x, at.y, world->rows.bodies[row].velocity, world->rows.bodies[row].state};
    *self = world->rows.selves[row];
    self->tag = (self->tag & (THRONG_SLOT_MASK | THRONG_IS_PINNED)) | THRONG_IMAGE;
    world->rows.aims[image] = (throng_aim){at.x, at.y, 0, THRONG_AIM_NONE};
    return body;
}

PORTABLE void throng_mirror_if_near(throng_world *world, uint32_t gate, uint32_t row) {
    throng_point at = measure_from_seam(world, gate, row);
    if (at.x >= -THRONG_SEAM_SIGHT && at.x <= THRONG_STUB &&
        at.y <= (at.x > 0 ? 0 : THRONG_SEAM_SIDE))
        throng_add_image(world, row, across(world, gate, row));
}
