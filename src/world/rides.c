// Lifts, turnstiles and ladders. A rider's row is kept on the link's own sheet, out of everybody's
// way, and where they seem to be is worked out from their ride.
#include "base/angle.h"
#include "base/random.h"
#include "world/world.h"

#define KEEP_OFF 0.75 // Metres from a service at which its queue starts, so that people can leave.
#define BOARDING 0.55 // Metres more from which the nearest of the queue steps in.
#define LIFT_BOARDING 1.8 // More, since those who get out push the queue back.
#define HEADROOM 1.5      // Metres.
#define BERTH 0.27        // Spaces the people in a lift.
#define WIDEST_CAR 3.0    // A radius.
#define DOOR_SECONDS 3    // A lift waits this long for one more,
#define HOLD_SECONDS 6    // or this long if somebody is coming,
#define STEP_SECONDS 0.5  // and lets them in no faster than this.

static double berth_radius(const throng_link_def *link, uint32_t index) {
    bool shared = link->kind == THRONG_LIFT && link->capacity > 1;
    return shared ? fmin(BERTH * sqrt(index + 0.5), WIDEST_CAR) : 0;
}

double throng_queue_distance(const throng_link_def *link) {
    return KEEP_OFF + 0.8 * berth_radius(link, link->capacity - 1);
}

static double boarding_distance(const throng_link_def *link) {
    return throng_queue_distance(link) + (link->kind == THRONG_LIFT ? LIFT_BOARDING : BOARDING);
}

static throng_spot beside(throng_spot p, throng_spot offset) {
    return (throng_spot){p.x + offset.x, p.y + offset.y};
}

static throng_spot polar(double metres, double angle) {
    throng_point way = throng_direction_of(angle);
    return (throng_spot){throng_round(metres * THRONG_METRE * way.x),
                         throng_round(metres * THRONG_METRE * way.y)};
}

static double part_of(uint32_t now, uint32_t from, uint32_t to) {
    return to == from ? 0 : throng_clamp((int32_t)(now - from) / (double)(to - from), 0, 1);
}

throng_location throng_ride_location(const throng_place *place, const throng_ride *ride,
                                     uint32_t tick) {
    const throng_gate *in = &place->gates.at[ride->gate], *out = &place->gates.at[ride->gate ^ 1];
    throng_spot inside = throng_between(ride->from, beside(in->entry.at, ride->berth),
                                        part_of(tick, ride->boarded, ride->inside));
    throng_point a = throng_place_to_point(place, in->sheet, inside);
    throng_point b = throng_place_to_point(place, out->sheet, beside(out->entry.at, ride->berth));
    double part = part_of(tick, ride->departs, ride->arrives);
    double low = place->sheets[in->sheet].z, high = place->sheets[out->sheet].z;
    return (throng_location){a.x + part * (b.x - a.x), a.y + part * (b.y - a.y),
                             low + part * (high - low), part < 0.5 ? in->sheet : out->sheet};
}

// ---- Finding people ----

typedef struct service {
    throng_world *world;
    const throng_place *place;
    const throng_link_def *link;
    uint32_t gate;    // That of its `from` end.
    throng_spot room; // Where its riders are kept.
    uint32_t now;
    uint32_t riders;
    uint32_t found; // A row, or THRONG_NONE.
    uint64_t key;   // What it was picked by: the least.
    uint32_t wanted;
} service;

static void offer(service *s, uint32_t row, uint32_t rank) {
    uint64_t key = (uint64_t)rank << 32 | s->world->rows.selves[row].serial;
    if (s->found != THRONG_NONE && key >= s->key) return;
    s->found = row;
    s->key = key;
}

static void offer_if_queuing(void *context, uint32_t row) {
    service *s = context;
    const throng_plan *plan = throng_plan_of(s->world, row);
    if (!(s->world->rows.aims[row].manner & THRONG_AIM_QUEUE) || plan->way.gate != s->wanted + 1 ||
        s->world->rows.selves[row].tag & THRONG_IS_PINNED || plan->phase != THRONG_GOING)
        return;
    double distance = throng_distance(throng_spot_of(&s->world->rows.bodies[row]), plan->way.end);
    if (distance <= (boarding_distance(s->link)) * THRONG_METRE) offer(s, row, (uint32_t)distance);
}

static uint32_t first_in_queue(service *s, uint32_t end) {
    s->found = THRONG_NONE;
    s->wanted = s->gate + end;
    double reach = boarding_distance(s->link) + THRONG_MAX_RADIUS;
    throng_rows_near(s->world, s->place->gates.at[s->wanted].entry.at, reach * THRONG_METRE,
                     s->world->row_count, offer_if_queuing, s);
    return s->found;
}

static void for_riders(service *s, throng_row_fn *visit) {
    throng_rows_near(s->world, s->room, THRONG_METRE, s->world->row_count, visit, s);
}

// ---- Getting on and off ----

static uint32_t ticks_to_walk(const service *s, const throng_plan *plan, double units) {
    double speed = fmax(plan->speed / THRONG_SPEED_UNITS, 0.1);
    return throng_ticks_in(s->world, units / THRONG_METRE / speed) + 1;
}

static void board(service *s, uint32_t row, uint32_t end) {
    throng_world *world = s->world;
    throng_plan *plan = throng_plan_of(world, row);
    const throng_gate *in = &s->place->gates.at[s->gate + end], *out = in + (end ? -1 : 1);
    throng_ride ride = {
        .from = throng_spot_of(&world->rows.bodies[row]),
        .berth = polar(berth_radius(s->link, s->riders), THRONG_GOLDEN_ANGLE * s->riders),
        .gate = s->gate + end,
        .boarded = s->now};
    if (throng_see_spot(&s->place->graph, in->entry, beside(in->entry.at, ride.berth), 1e-6F) ==
        THRONG_NONE)
        ride.berth = (throng_spot){0, 0};
    ride.inside =
        s->now +
        ticks_to_walk(s, plan, throng_distance(ride.from, beside(in->entry.at, ride.berth)));
    ride.departs = ride.arrives = ride.inside;
    if (s->link->kind != THRONG_LIFT) {
        double across = throng_distance(throng_flatten(s->place, in->entry.at),
                                        throng_flatten(s->place, out->entry.at));
        uint32_t walked = ride.inside - s->now + ticks_to_walk(s, plan, across);
        uint32_t stated = throng_ticks_in(world, s->link->seconds);
        ride.arrives = s->now + (stated > walked ? stated : walked);
    }
    plan->ride = ride;
    row = throng_move_row(world, row, s->room);
    world->rows.selves[row].tag |= THRONG_ABOARD;
    world->rows.selves[row].pace &= 0xffff;
    world->rows.aims[row] = (throng_aim){s->room.x, s->room.y, 0, THRONG_AIM_NONE};
    s->riders++;
}

typedef struct landing {
    const throng_world *world;
    throng_spot at;
    int32_t radius;
    bool taken;
} landing;

static void note_if_in_way(void *context, uint32_t row) {
    landing *l = context;
    const throng_body *body = &l->world->rows.bodies[row];
    l->taken |= throng_distance(throng_spot_of(body), l->at) < l->radius + throng_radius_of(body);
}

// Their berth if it is free, or else a spot close by.
static bool find_landing(const service *s, const throng_ride *ride, int32_t radius,
                         throng_spot *out) {
    throng_stand exit = s->place->gates.at[ride->gate ^ 1].entry;
    for (int attempt = 0; attempt < 16 && exit.triangle != THRONG_NONE; attempt++) {
        throng_spot near = beside(beside(exit.at, ride->berth),
                                  polar(0.03 * attempt, THRONG_GOLDEN_ANGLE * attempt));
        if (throng_see_spot(&s->place->graph, exit, near, 1e-6F) == THRONG_NONE) near = exit.at;
        landing l = {s->world, throng_stand_clear(s->place, near, radius).at, radius, false};
        throng_rows_near(s->world, l.at, radius + s->world->largest, s->world->row_count,
                         note_if_in_way, &l);
        *out = l.at;
        if (!l.taken) return true;
    }
    return false;
}

static void count_and_offer_if_due(void *context, uint32_t row) {
    service *s = context;
    const throng_ride *ride = &throng_plan_of(s->world, row)->ride;
    s->riders++;
    if (ride->arrives != ride->departs && (int32_t)(s->now - ride->arrives) >= 0)
        offer(s, row, throng_mix((uint64_t)s->now << 32 | s->world->rows.selves[row].serial) >> 32);
}

// Moves their berth a stride towards a spot. True if it is that near already.
static bool edge_towards(const service *s, throng_plan *plan, throng_spot to) {
    throng_spot exit = s->place->gates.at[plan->ride.gate ^ 1].entry.at,
                at = beside(exit, plan->ride.berth);
    double stride = THRONG_USUAL_SPEED * s->world->def.time_step * THRONG_METRE,
           far = throng_distance(at, to);
    if (far <= stride) return true;
    at = throng_between(at, to, stride / far);
    if (throng_distance(at, exit) > (WIDEST_CAR + 0.9) * THRONG_METRE) return true;
    plan->ride.berth = (throng_spot){at.x - exit.x, at.y - exit.y};
    return false;
}

// One a tick, picked by lot, so that somebody with no room does not hold up the rest.
static void let_one_out(service *s) {
    throng_world *world = s->world;
    s->found = THRONG_NONE;
    s->riders = 0;
    for_riders(s, count_and_offer_if_due);
    if (s->found == THRONG_NONE) return;
    throng_plan *plan = throng_plan_of(world, s->found);
    throng_spot at;
    if (!find_landing(s, &plan->ride, throng_radius_of(&world->rows.bodies[s->found]), &at)) return;
    if (!edge_towards(s, plan, at)) return;
    uint32_t row = throng_move_row(world, s->found, at);
    plan->way = (throng_way){.end = at, .node = THRONG_NONE, .next = THRONG_NONE};
    world->rows.selves[row].tag &= ~THRONG_ABOARD;
    world->rows.aims[row] = (throng_aim){at.x, at.y, 0, THRONG_AIM_STOP};
    throng_replan_row(world, row);
    s->riders--;
}

// ---- Running a service ----

static void set_off(void *context, uint32_t row) {
    const service *s = context;
    throng_ride *ride = &throng_plan_of(s->world, row)->ride;
    ride->departs = s->now;
    ride->arrives = s->wanted;
}

static bool is_expecting(const service *s, const throng_car *car) {
    return s->riders < s->link->capacity && s->world->census.delays[s->gate + car->end] > 0;
}

static void run_lift(service *s, throng_car *car) {
    throng_world *world = s->world;
    if (car->travelling && ((int32_t)(s->now - car->since) < 0 || s->riders)) return;
    if (car->travelling) *car = (throng_car){car->end, s->now, false};
    uint32_t waited = s->now - car->since;
    if (waited < throng_ticks_in(world, STEP_SECONDS)) return;
    uint32_t row = s->riders < s->link->capacity ? first_in_queue(s, car->end) : THRONG_NONE;
    if (row != THRONG_NONE) {
        board(s, row, car->end);
        car->since = s->now;
    } else if (waited >=
                   throng_ticks_in(world, is_expecting(s, car) ? HOLD_SECONDS : DOOR_SECONDS) &&
               (s->riders || first_in_queue(s, !car->end) != THRONG_NONE)) {
        s->wanted = s->now + throng_ticks_in(world, s->link->seconds) +
                    (s->link->seconds < world->def.time_step);
        for_riders(s, set_off);
        *car = (throng_car){!car->end, s->wanted, true};
    }
}

// Where both ends have a queue, they take turns.
static void run_passage(service *s, throng_car *turn) {
    for (uint32_t i = 0; i < 2 && s->riders < s->link->capacity; i++) {
        uint32_t end = turn->end ^ i, row = first_in_queue(s, end);
        if (row == THRONG_NONE) continue;
        board(s, row, end);
        turn->end = !end;
        return;
    }
}

// While a rider is level with a storey, those on it see them, and make way if they are moving.
static void mirror_rider(void *context, uint32_t row) {
    const service *s = context;
    const throng_ride *ride = &throng_plan_of(s->world, row)->ride;
    throng_location now = throng_ride_location(s->place, ride, s->now),
                    next = throng_ride_location(s->place, ride, s->now + 1);
    if (fabs(now.z - s->place->sheets[now.storey].z) > HEADROOM) return;
    throng_body *image = throng_add_image(
        s->world, row, throng_place_to_spot(s->place, now.storey, (throng_point){now.x, now.y}));
    if (!image) return;
    double dx = next.x - now.x, dy = next.y - now.y, stride = sqrt(dx * dx + dy * dy);
    image->state &= THRONG_RADIUS_MASK | THRONG_STATUS_MASK;
    image->velocity = 0;
    if (stride < 1e-4) return;
    double scale =
        fmin(stride / s->world->def.time_step, THRONG_MAX_SPEED) * THRONG_SPEED_UNITS / stride;
    int32_t wish = (throng_round(7 * dx / stride) & 15) | throng_round(7 * dy / stride) * 16;
    image->velocity = throng_pack(scale * dx, scale * dy);
    image->state |= THRONG_CLAIM_PRIORITY << THRONG_CLAIM_SHIFT | wish * (1 << THRONG_WISH_SHIFT);
}

static void mirror_service(service *s) { for_riders(s, mirror_rider); }

static void run_service(service *s) {
    throng_make_room(s->world);
    let_one_out(s);
    throng_car *car = &s->world->cars[s->link - s->place->links];
    (s->link->kind == THRONG_LIFT ? run_lift : run_passage)(s, car);
}

static void for_services(throng_world *world, void (*function)(service *s)) {
    const throng_place *place = world->def.place;
    for (uint32_t gate = 0; gate < place->gates.count; gate += 2) {
        uint32_t index = place->gates.at[gate].link;
        const throng_link_def *link = &place->links[index];
        if (throng_is_flight(link)) continue;
        function(
            &(service){.world = world,
                       .place = place,
                       .link = link,
                       .gate = gate,
                       .room = throng_place_to_spot(place, place->storey_count + index, link->from),
                       .now = (uint32_t)world->ticks});
    }
}

void throng_mirror_riders(throng_world *world) { for_services(world, mirror_service); }
void throng_run_services(throng_world *world) { for_services(world, run_service); }
