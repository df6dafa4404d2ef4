// Reading people out of a world.
#include "base/bearing.h"
#include "base/def.h"
#include "base/random.h"
#include "gpu/gpu.h"
#include "place/flight.h"
#include "place/terrain.h"
#include "world/flow.h"
#include "world/prompt.h"
#include "world/world.h"

static float low_half(int32_t word) { return (float)(int16_t)(word & 0xffff); }
static float high_half(int32_t word) { return (float)(word >> 16); }

static void place_on_flight(const throng_place *place, const throng_link_def *link,
                            throng_person *person) {
    throng_mouth m = throng_mouth_of(link, 0);
    double part =
        ((person->x - m.at.x) * m.inwards.x + (person->y - m.at.y) * m.inwards.y) / m.length;
    double low = place->sheets[link->from_storey].z, rise = place->sheets[link->to_storey].z - low;
    person->z = low + throng_clamp(part, 0, 1) * rise;
    person->vz = (float)((person->vx * m.inwards.x + person->vy * m.inwards.y) * rise / m.length);
    person->storey = part < 0.5 ? link->from_storey : link->to_storey;
}

static void place_on_ride(const throng_world *world, const throng_ride *ride,
                          throng_person *person) {
    throng_location now = throng_ride_location(world->place, ride, (uint32_t)world->ticks);
    throng_location then = throng_ride_location(world->place, ride, (uint32_t)world->ticks - 1);
    person->x = now.x;
    person->y = now.y;
    person->z = now.z;
    person->storey = now.storey;
    if ((uint32_t)world->ticks != ride->boarded) {
        person->vx = (float)((now.x - then.x) / world->time_step);
        person->vy = (float)((now.y - then.y) / world->time_step);
    }
    person->vz = (float)((now.z - then.z) / world->time_step);
    person->carried &= (int32_t)((uint32_t)world->ticks - ride->inside) > 0;
}

// A GPU's plans stay there, but the host keeps what never changes.
static bool has_wheelchair(const throng_world *world, uint32_t slot) {
    return world->gpu ? throng_gpu_identity(world->gpu, slot).wheelchair
                      : world->plans[slot].wheelchair;
}

throng_person throng_person_from(const throng_world *world, const throng_body *body,
                                 const throng_aim *aim, const throng_self *self) {
    const throng_place *place = world->place;
    uint32_t slot = throng_slot_of(self), sheet = throng_sheet_at(place, body->y);
    throng_point at = throng_place_to_point(place, sheet, throng_spot_of(body));
    throng_point heading = throng_heading_of(self);
    throng_person person = {.id = {slot, world->slots[slot].generation},
                            .serial = self->serial,
                            .status = throng_status_of(body),
                            .x = at.x,
                            .y = at.y,
                            .z = place->sheets[sheet].z,
                            .vx = low_half(body->velocity) / THRONG_SPEED_UNITS,
                            .vy = high_half(body->velocity) / THRONG_SPEED_UNITS,
                            .heading = throng_angle_of((float)heading.x, (float)heading.y),
                            .radius = (float)throng_radius_of(body) / THRONG_LENGTH_UNITS,
                            .storey = sheet,
                            .link = 0,
                            .carried = 0,
                            .vz = 0,
                            .aim_x = 0,
                            .aim_y = 0,
                            .wheelchair = has_wheelchair(world, slot),
                            .action = 0};
    if (aim && (aim->manner & (THRONG_AIM_ONWARD | THRONG_AIM_GUIDED)) == THRONG_AIM_ONWARD &&
        !(self->tag & THRONG_ABOARD)) {
        person.aim_x = (float)((double)aim->x - body->x) / THRONG_LENGTH_UNITS;
        person.aim_y = (float)((double)aim->y - body->y) / THRONG_LENGTH_UNITS;
    }
    if (sheet == 0 && place->terrain) {
        person.z += throng_terrain_height(place->terrain, at.x, at.y);
        person.vz = (float)throng_terrain_climb(place->terrain, at.x, at.y, person.vx, person.vy);
    }
    if (sheet < place->storey_count) return person;
    person.link = sheet - place->storey_count + 1;
    person.carried = throng_link_carries(place, sheet);
    if (self->tag & THRONG_ABOARD) place_on_ride(world, &world->plans[slot].ride, &person);
    else place_on_flight(place, &place->links[person.link - 1], &person);
    return person;
}

static throng_glimpse glimpse_row(const throng_world *world, uint32_t row) {
    return (throng_glimpse){world->rows.bodies[row], world->rows.aims[row],
                            world->rows.selves[row]};
}

throng_status throng_glimpse_slot(throng_world *world, uint32_t slot, throng_glimpse *out,
                                  throng_error *err) {
    if (world->gpu && !throng_gpu_is_copied(world->gpu, slot))
        return throng_gpu_glimpse(world->gpu, slot, out, err);
    *out = glimpse_row(world, throng_row_of(world, slot));
    return THRONG_OK;
}

void throng_visit_near(const throng_world *world, throng_spot at, double reach, bool only_standing,
                       throng_glimpse_fn *visit, void *context) {
    if (world->gpu) {
        throng_gpu_visit_near(world->gpu, at, reach, only_standing, visit, context);
        return;
    }
    throng_nearby nearby = throng_rows_near(world, at, reach, world->row_count);
    while (throng_next_near(world, &nearby)) {
        throng_glimpse person = glimpse_row(world, nearby.row);
        if (!only_standing || throng_is_standing(&person.aim)) visit(context, &person);
    }
}

typedef struct reader {
    const throng_world *world;
    char *people;
    size_t size;
    uint32_t capacity, count;
    const throng_prompter *prompter; // Or NULL.
} reader;

static throng_pause pause_of(const reader *r, throng_person_status status, const throng_aim *aim,
                             const throng_self *self) {
    throng_pause pause = {.stands = throng_is_standing(aim) && !(self->tag & THRONG_ABOARD),
                          .ticks_left = THRONG_NONE};
    if (!pause.stands) return pause;
    const throng_plan *plan = &r->world->plans[throng_slot_of(self)];
    if (r->prompter->needs_stops && (plan->phase == THRONG_RESTING || plan->phase == THRONG_DONE)) {
        pause.route = plan->route;
        pause.stop = plan->stop;
    }
    // An alarm rings at the end of the tick that bears its number. Those who have arrived have one
    // only to end their search for a spot.
    if (aim->manner & THRONG_AIM_ALARM && status == THRONG_WAITING)
        pause.ticks_left = (((uint32_t)aim->onward - (uint32_t)r->world->ticks) & INT32_MAX) + 1;
    return pause;
}

static void take(reader *r, const throng_body *body, const throng_aim *aim,
                 const throng_self *self) {
    if (r->count < r->capacity) {
        throng_person person = throng_person_from(r->world, body, aim, self);
        if (r->prompter)
            person.action = r->prompter->ask(r->prompter->context, &person,
                                             pause_of(r, person.status, aim, self));
        char *to = r->people + r->count * r->size;
        if (r->size == sizeof person) memcpy(to, &person, sizeof person);
        else throng_copy_sized(to, r->size, &person, sizeof person);
    }
    r->count++;
}

uint32_t throng_world_read_prompted(const throng_world *world, const throng_prompter *prompter,
                                    throng_person *people, uint32_t capacity, size_t size) {
    reader r = {world, (char *)people, size, people ? capacity : 0, 0, prompter};
    throng_fetch what = prompter && prompter->needs_stops ? THRONG_FETCH_ALL : THRONG_FETCH_PEOPLE;
    if (world->gpu && r.capacity && !throng_gpu_fetch(world->gpu, what)) return 0;
    const throng_rows *rows = &world->rows;
    for (uint32_t row = 0; row < world->row_count && r.count < r.capacity; row++)
        if (!(rows->bodies[row].state & THRONG_GONE))
            take(&r, &rows->bodies[row], &rows->aims[row], &rows->selves[row]);
    return r.count;
}

uint32_t throng_world_read(const throng_world *world, throng_person *people, uint32_t capacity,
                           size_t size) {
    return throng_world_read_prompted(world, NULL, people, capacity, size);
}

typedef struct circle {
    reader reader;
    const throng_sheet *sheet;
    throng_point centre;
    double range;
} circle;

static void take_if_near(void *context, const throng_glimpse *person) {
    circle *c = context;
    const throng_body *body = &person->body;
    double dx = body->x - c->centre.x, dy = body->y - c->centre.y;
    double reach = c->range + throng_radius_of(body);
    if (dx * dx + dy * dy <= reach * reach &&
        throng_bounds_hold(c->sheet->bounds, throng_spot_of(body)))
        take(&c->reader, body, &person->aim, &person->self);
}

uint32_t throng_world_read_near(const throng_world *world, uint32_t storey, throng_point point,
                                double range, throng_person *people, uint32_t capacity,
                                size_t size) {
    const throng_place *place = world->place;
    if (!(range >= 0) || !isfinite(point.x) || !isfinite(point.y) || storey >= place->storey_count)
        return 0;
    const throng_sheet *sheet = &place->sheets[storey];
    circle c = {{world, (char *)people, size, people ? capacity : 0, 0, NULL},
                sheet,
                {(point.x - place->ground->origin.x) * THRONG_METRE,
                 (point.y - place->ground->origin.y) * THRONG_METRE + sheet->shift},
                range * THRONG_METRE};
    throng_visit_near(world, throng_place_to_spot(place, storey, point),
                      c.range + world->largest + 1, false, take_if_near, &c);
    return c.reader.count;
}

static uint64_t stir(uint64_t hash, uint32_t first, uint32_t second) {
    return throng_mix(hash ^ ((uint64_t)first << 32 | second));
}

// Slots, rows and the places of routes and boxes in their tables decide nothing, so are left out.
static uint64_t hash_row(const throng_world *world, uint32_t row) {
    const throng_body *body = &world->rows.bodies[row];
    const throng_aim *aim = &world->rows.aims[row];
    const throng_self *self = &world->rows.selves[row];
    const throng_plan *plan = &world->plans[throng_slot_of(self)];
    uint64_t hash = stir(0, self->serial, (uint32_t)self->pace & 0xffffU);
    hash = stir(hash, (uint32_t)body->x, (uint32_t)body->y);
    hash = stir(hash, (uint32_t)body->velocity, (uint32_t)body->state);
    hash = stir(hash, (uint32_t)aim->x, (uint32_t)aim->y);
    hash = stir(hash, (uint32_t)aim->onward, (uint32_t)aim->manner);
    hash = stir(hash, (uint32_t)plan->point.x, (uint32_t)plan->point.y);
    hash = self->tag & THRONG_ABOARD
               ? stir(hash, plan->ride.inside, plan->ride.arrives)
               : stir(hash, (uint32_t)plan->way.end.x, (uint32_t)plan->way.end.y);
    hash = stir(hash, (uint32_t)self->poise, plan->legs);
    int32_t nature = world->natures ? world->natures[throng_slot_of(self)] : 0;
    if (nature) hash = stir(hash, (uint32_t)nature, 0);
    // While events are being reported, it is the host that knows which are left.
    int32_t ignored = THRONG_SLOT_MASK | (world->reporting ? THRONG_NEWS : 0);
    hash = stir(hash, (uint32_t)(self->tag & ~ignored), plan->speed);
    return stir(hash, plan->stop,
                (uint32_t)(plan->then | plan->phase << 2 | plan->switches << 5 | plan->stuck << 7));
}

uint64_t throng_world_hash(const throng_world *world) {
    if (world->gpu && !throng_gpu_fetch(world->gpu, THRONG_FETCH_ALL)) return 0;
    uint64_t sum = throng_mix(throng_mix(world->seed) + world->ticks) + throng_flow_hash(world);
    for (uint32_t row = 0; row < world->row_count; row++)
        if (!(world->rows.bodies[row].state & THRONG_GONE)) sum += hash_row(world, row);
    for (uint32_t i = 0; i < world->obstacles.count; i++) {
        const throng_footprint *on = &world->obstacles.at[i].on;
        for (uint32_t k = 0; k < on->vertex_count; k++)
            sum += stir(1, (uint32_t)on->vertices[k].corner.at.x,
                        (uint32_t)on->vertices[k].corner.at.y);
    }
    for (uint32_t i = 0; i < world->place->link_count; i++)
        sum +=
            stir(stir(2, i, world->cars[i].since), world->cars[i].end, world->cars[i].travelling);
    if (world->focus.range) {
        throng_focus_tiles tiles = throng_tiles_in_focus(world);
        uint32_t words[4];
        memcpy(words, &tiles, sizeof words);
        sum += stir(stir(3, words[0], words[1]), words[2], 0);
    }
    return sum;
}
