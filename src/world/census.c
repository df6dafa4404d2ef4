#include "world/stages.h"

#define QUEUE_REACH 12.0F // Metres from a link within which somebody counts as in its queue.
#define FLIGHT_FLOW 1.0   // People a second, for each metre of width,
#define NO_QUEUE 6.0      // and how many of them can be on their way without waiting.

// Bins widen with distance: 0.8 m wide at 3 m, and the last starts at 250 m.
static float bin_at(float metres) { return fminf(4 * sqrtf(metres), THRONG_QUEUE_BINS - 1); }

PORTABLE float throng_queue_ahead(GLOBAL const throng_census *census, uint32_t queue,
                                  float metres) {
    float bin = bin_at(metres);
    GLOBAL const uint32_t *nearer = census->queues[queue].nearer + (uint32_t)bin;
    return (float)nearer[0] + (bin - floorf(bin)) * (float)(nearer[1] - nearer[0]);
}

PORTABLE void throng_count_row(throng_world *world, uint32_t row) {
    const throng_place *place = world->place;
    GLOBAL const throng_body *body = &world->rows.bodies[row];
    GLOBAL const throng_aim *aim = &world->rows.aims[row];
    if (!(aim->manner & THRONG_AIM_ONWARD)) return;
    GLOBAL const throng_plan *plan = throng_plan_of(world, row);
    if (plan->group)
        world->order.keys[row] = throng_exchange(&world->groups[plan->group - 1].first, row + 1);
    if (plan->way.gate) throng_count_traffic(world, row);
    if (plan->phase != THRONG_GOING) return;
    GLOBAL const throng_gate *gate = plan->way.gate ? &place->gates.at[plan->way.gate - 1] : NULL;
    if (gate && gate->sheet < place->storey_count &&
        throng_metres(throng_spot_of(body), plan->way.end) < QUEUE_REACH)
        throng_tally(&world->census.traffic[gate->link].queuing[gate->end], 1);
    uint32_t queue =
        plan->route ? world->routes[plan->route - 1].stops[plan->stop].queue : THRONG_NONE;
    if (queue == THRONG_NONE) return;
    uint32_t bin = (uint32_t)bin_at(throng_metres_left(body, aim, plan));
    throng_tally(&world->census.queues[queue].counts[bin], 1);
}

PORTABLE void throng_total_queue(throng_world *world, uint32_t queue) {
    GLOBAL throng_queue *q = &world->census.queues[queue];
    for (uint32_t bin = 0, total = 0; bin < THRONG_QUEUE_BINS; bin++) {
        total += q->counts[bin];
        q->counts[bin] = 0;
        q->nearer[bin + 1] = total;
    }
}

// The seconds that it takes for `count` people to get into a link.
static double seconds_for(GLOBAL const throng_link_def *link, double count) {
    if (throng_is_flight(link)) return fmax(count / link->width - NO_QUEUE, 0) / FLIGHT_FLOW;
    return count * (link->kind == THRONG_LIFT ? 2 * link->seconds + 8 : link->seconds) /
           link->capacity;
}

PORTABLE void throng_total_gate(throng_world *world, uint32_t gate) {
    GLOBAL const throng_gate *own = &world->place->gates.at[gate];
    if (own->sheet >= world->place->storey_count) return;
    GLOBAL uint32_t *count = &world->census.traffic[own->link].queuing[own->end];
    world->census.delays[gate] =
        (float)(THRONG_USUAL_SPEED * seconds_for(&world->place->links[own->link], *count));
    *count = 0;
}
