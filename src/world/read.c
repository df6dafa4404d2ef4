// Reading people out of a world.
#include "base/def.h"
#include "base/random.h"
#include "world/world.h"

static float low_half(int32_t word) { return (float)(int16_t)(word & 0xffff); }
static float high_half(int32_t word) { return (float)(word >> 16); }

// The angle of (x, y), to 2e-5. It is quicker than atan2f, and the same on every machine.
static float angle_of(float x, float y) {
    float ax = fabsf(x), ay = fabsf(y);
    float t = (ax < ay ? ax : ay) / ((ax < ay ? ay : ax) + 1e-30F), t2 = t * t;
    // Abramowitz and Stegun, 4.4.47.
    float angle =
        t * (0.9998660F +
             t2 * (-0.3302995F + t2 * (0.1801410F + t2 * (-0.0851330F + t2 * 0.0208351F))));
    if (ax < ay) angle = 1.5707963F - angle;
    if (x < 0) angle = 3.1415925F - angle;
    return y < 0 ? -angle : angle;
}

throng_person throng_read_row(const throng_world *world, uint32_t row) {
    const throng_body *body = &world->rows.bodies[row];
    const throng_self *self = &world->rows.selves[row];
    throng_point at = throng_area_to_point(world->def.place->ground, throng_spot_of(body));
    return (throng_person){.id = {self->slot, world->slots[self->slot].generation},
                           .serial = self->serial,
                           .status = throng_status_of(body),
                           .x = at.x,
                           .y = at.y,
                           .vx = low_half(body->velocity) / THRONG_SPEED_UNITS,
                           .vy = high_half(body->velocity) / THRONG_SPEED_UNITS,
                           .heading = angle_of(low_half(self->heading), high_half(self->heading)),
                           .radius = (float)throng_radius_of(body) / THRONG_LENGTH_UNITS};
}

typedef struct reader {
    const throng_world *world;
    char *people;
    size_t size;
    uint32_t capacity, count;
} reader;

static void take(reader *r, uint32_t row) {
    if (r->count < r->capacity) {
        throng_person person = throng_read_row(r->world, row);
        char *to = r->people + r->count * r->size;
        if (r->size == sizeof person) memcpy(to, &person, sizeof person);
        else throng_copy_sized(to, r->size, &person, sizeof person);
    }
    r->count++;
}

uint32_t throng_world_read(const throng_world *world, throng_person *people, uint32_t capacity,
                           size_t size) {
    reader r = {world, (char *)people, size, people ? capacity : 0, 0};
    for (uint32_t row = 0; row < world->row_count && r.count < r.capacity; row++)
        if (!(world->rows.bodies[row].state & THRONG_GONE)) take(&r, row);
    return r.count;
}

static void take_if_near(reader *r, uint32_t row, throng_point from, double range) {
    const throng_body *body = &r->world->rows.bodies[row];
    double dx = body->x - from.x, dy = body->y - from.y, reach = range + throng_radius_of(body);
    if (dx * dx + dy * dy <= reach * reach && !(body->state & THRONG_GONE)) take(r, row);
}

uint32_t throng_world_read_near(const throng_world *world, throng_point point, double range,
                                throng_person *people, uint32_t capacity, size_t size) {
    if (!(range >= 0) || !isfinite(point.x) || !isfinite(point.y)) return 0;
    const throng_area *ground = world->def.place->ground;
    const throng_order *order = &world->order;
    reader r = {world, (char *)people, size, people ? capacity : 0, 0};
    throng_point from = {(point.x - ground->origin.x) * THRONG_METRE,
                         (point.y - ground->origin.y) * THRONG_METRE};
    range *= THRONG_METRE;

    // Since the rows were sorted, each may have moved a stride, so two may be that twice out of
    // order.
    double reach = range + world->largest + 2 * (THRONG_MAX_STRIDE * THRONG_METRE + 8);
    double bottom = ground->bounds.low.y, top = ground->bounds.high.y;
    uint32_t low = throng_band_of(world, (int32_t)throng_clamp(from.y - reach, bottom, top));
    uint32_t high = throng_band_of(world, (int32_t)throng_clamp(from.y + reach, bottom, top));
    for (uint32_t band = low > order->low ? low : order->low; band <= high && band < order->high;
         band++) {
        uint32_t row = order->bands[band], end = order->bands[band + 1];
        for (uint32_t above = end; row < above;) {
            uint32_t middle = (row + above) / 2;
            if (world->rows.bodies[middle].x < from.x - reach) row = middle + 1;
            else above = middle;
        }
        for (; row < end && world->rows.bodies[row].x <= from.x + reach; row++)
            take_if_near(&r, row, from, range);
    }
    for (uint32_t row = order->sorted; row < world->row_count; row++)
        take_if_near(&r, row, from, range);
    return r.count;
}

static uint64_t stir(uint64_t hash, uint32_t first, uint32_t second) {
    return throng_mix(hash ^ ((uint64_t)first << 32 | second));
}

// Slots, rows and the places of routes and boxes in their tables decide nothing, so are left out.
static uint64_t hash_row(const throng_world *world, uint32_t row) {
    const throng_body *body = &world->rows.bodies[row];
    const throng_aim *aim = &world->rows.aims[row];
    const throng_self *self = &world->rows.selves[row];
    const throng_plan *plan = &world->plans[self->slot];
    uint64_t hash = stir(0, self->serial, (uint32_t)self->pace & 0xffffU);
    hash = stir(hash, (uint32_t)body->x, (uint32_t)body->y);
    hash = stir(hash, (uint32_t)body->velocity, (uint32_t)body->state);
    hash = stir(hash, (uint32_t)aim->x, (uint32_t)aim->y);
    hash = stir(hash, (uint32_t)aim->onward, (uint32_t)aim->manner);
    hash = stir(hash, (uint32_t)plan->point.x, (uint32_t)plan->point.y);
    hash = stir(hash, (uint32_t)plan->way.end.x, (uint32_t)plan->way.end.y);
    hash = stir(hash, (uint32_t)self->heading, plan->draws);
    return stir(hash, plan->stop, plan->then);
}

uint64_t throng_world_hash(const throng_world *world) {
    uint64_t sum = throng_mix(throng_mix(world->def.seed) + world->ticks);
    for (uint32_t row = 0; row < world->row_count; row++)
        if (!(world->rows.bodies[row].state & THRONG_GONE)) sum += hash_row(world, row);
    return sum;
}
