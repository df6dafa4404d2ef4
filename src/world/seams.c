// The seams at the mouths of flights. Whoever crosses one moves to the other sheet. Whoever is near
// one has an image on the other sheet for a tick, so that people avoid each other across it.
#include "place/flight.h"
#include "world/world.h"

#define SIGHT 2.0    // Metres from a seam within which a person has an image,
#define BESIDE 1.2   // and beyond its ends.
#define MOST_DENSE 8 // People in a square metre, for whose images there is room.

typedef struct seam {
    throng_world *world;
    throng_mouth mouth; // Facing the way that the gate is crossed.
    uint32_t sheet;
    int32_t jump; // In y, to the other sheet.
} seam;

uint32_t throng_seam_rows(const throng_place *place, uint32_t capacity) {
    double rows = 0;
    for (const throng_link_def *l = place->links; l < place->links + place->link_count; l++)
        rows +=
            throng_is_flight(l) ? 4 * SIGHT * (l->width + 2 * BESIDE) * MOST_DENSE : l->capacity;
    return (uint32_t)fmin(rows, 4.0 * capacity);
}

// How far past the seam somebody is, and how far beyond its nearer end.
static throng_point measure(const seam *s, uint32_t row) {
    throng_point p = throng_place_to_point(s->world->def.place, s->sheet,
                                           throng_spot_of(&s->world->rows.bodies[row]));
    double x = p.x - s->mouth.at.x, y = p.y - s->mouth.at.y;
    return (throng_point){x * s->mouth.inwards.x + y * s->mouth.inwards.y,
                          fabs(y * s->mouth.inwards.x - x * s->mouth.inwards.y) - s->mouth.half};
}

static void cross_if_past(void *context, uint32_t row) {
    const seam *s = context;
    throng_world *world = s->world;
    throng_point at = measure(s, row);
    if (at.x <= 0 || at.x > THRONG_STUB || at.y > 0 || world->row_count == world->row_capacity)
        return;
    throng_spot to = {world->rows.bodies[row].x, world->rows.bodies[row].y + s->jump};
    if (throng_area_locate(world->def.place->ground, to) == THRONG_NONE) return;
    row = throng_move_row(world, row, to);
    world->rows.aims[row].y += s->jump;
    throng_replan_row(world, row);
}

throng_body *throng_add_image(throng_world *world, uint32_t row, throng_spot at) {
    if (world->row_count == world->row_capacity ||
        !throng_bounds_hold(world->def.place->ground->bounds, at))
        return NULL;
    uint32_t image = world->row_count++;
    throng_body *body = &world->rows.bodies[image];
    throng_self *self = &world->rows.selves[image];
    *body =
        (throng_body){at.x, at.y, world->rows.bodies[row].velocity, world->rows.bodies[row].state};
    *self = world->rows.selves[row];
    self->tag = (self->tag & (THRONG_SLOT_MASK | THRONG_IS_PINNED)) | THRONG_IMAGE;
    world->rows.aims[image] = (throng_aim){at.x, at.y, 0, THRONG_AIM_NONE};
    return body;
}

static void mirror_if_near(void *context, uint32_t row) {
    const seam *s = context;
    const throng_body *body = &s->world->rows.bodies[row];
    throng_point at = measure(s, row);
    if (at.x >= -SIGHT && at.x <= THRONG_STUB && at.y <= (at.x > 0 ? 0 : BESIDE))
        throng_add_image(s->world, row, (throng_spot){body->x, body->y + s->jump});
}

static void for_seams(throng_world *world, throng_row_fn *visit) {
    const throng_place *place = world->def.place;
    if (!world->seam_rows) return;
    throng_make_room(world);
    uint32_t end = world->row_count;
    for (uint32_t i = 0; i < place->gates.count; i++) {
        const throng_gate *gate = &place->gates.at[i];
        if (!gate->area) continue;
        int32_t other = place->sheets[place->gates.at[i ^ 1].sheet].shift;
        seam s = {world, throng_mouth_of(&place->links[gate->link], gate->end), gate->sheet,
                  other - place->sheets[gate->sheet].shift};
        if (gate->sheet >= place->storey_count)
            s.mouth.inwards = (throng_point){-s.mouth.inwards.x, -s.mouth.inwards.y};
        throng_spot middle = throng_place_to_spot(place, gate->sheet, s.mouth.at);
        throng_rows_near(world, middle, (s.mouth.half + BESIDE + SIGHT) * THRONG_METRE, end, visit,
                         &s);
    }
}

void throng_cross_seams(throng_world *world) { for_seams(world, cross_if_past); }
void throng_mirror_seams(throng_world *world) { for_seams(world, mirror_if_near); }
