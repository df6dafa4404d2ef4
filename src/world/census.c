#include <string.h>

#include "world/world.h"

#define QUEUING 12.0F   // Metres from a link within which somebody counts as in its queue.
#define FLIGHT_FLOW 1.0 // People a second, for each metre of width,
#define NO_QUEUE 6.0    // and how many of them can be on their way without waiting.

// Bins widen with distance: 0.8 m wide at 3 m, and the last starts at 250 m.
static float bin_at(float metres) { return fminf(4 * sqrtf(metres), THRONG_QUEUE_BINS - 1); }

float throng_queue_ahead(const throng_census *census, uint32_t queue, float metres) {
    float bin = bin_at(metres);
    const uint32_t *nearer = census->queues[queue].nearer + (uint32_t)bin;
    return (float)nearer[0] + (bin - floorf(bin)) * (float)(nearer[1] - nearer[0]);
}

static bool is_same_exit(const throng_stop *a, const throng_stop *b) {
    if (a->kind != b->kind || a->storey != b->storey) return false;
    return a->kind == THRONG_STOP_AREA ? a->area == b->area
                                       : a->point.x == b->point.x && a->point.y == b->point.y;
}

static void find_queue(throng_census *census, throng_route_stop *stop, bool may_add) {
    stop->queue = THRONG_NONE;
    for (uint32_t i = 0; i < census->queue_count; i++)
        if (is_same_exit(census->queues[i].stop, &stop->given)) stop->queue = i;
    if (stop->queue != THRONG_NONE || !may_add) return;
    stop->queue = census->queue_count++;
    census->queues[stop->queue].stop = &stop->given;
}

static void assign_queues(throng_world *world) {
    world->census.queue_count = 0;
    world->census.stale = false;
    for (int pass = 0; pass < 2; pass++)
        for (uint32_t i = 0; i < world->route_count; i++) {
            throng_route *route = &world->routes[i];
            for (throng_route_stop *s = route->stops; s && s < route->stops + route->stop_count;
                 s++)
                find_queue(&world->census, s, route->weigh_queues && s->end - s->first > 1);
        }
}

static void count_row(throng_world *world, uint32_t row) {
    throng_census *census = &world->census;
    const throng_plan *plan = throng_plan_of(world, row);
    const throng_body *body = &world->rows.bodies[row];
    const throng_aim *aim = &world->rows.aims[row];
    if (plan->phase != THRONG_GOING || !(aim->manner & THRONG_AIM_ONWARD)) return;
    bool entering = plan->way.gate && world->def.place->gates.at[plan->way.gate - 1].sheet <
                                          world->def.place->storey_count;
    if (census->delays && entering && throng_metres(throng_spot_of(body), plan->way.end) < QUEUING)
        census->delays[plan->way.gate - 1]++;
    uint32_t queue =
        plan->route ? world->routes[plan->route - 1].stops[plan->stop].queue : THRONG_NONE;
    if (queue != THRONG_NONE)
        census->queues[queue].nearer[(uint32_t)bin_at(throng_metres_left(body, aim, plan)) + 1]++;
}

// The seconds that it takes for `count` people to get into a link.
static double seconds_for(const throng_link_def *link, double count) {
    if (throng_is_flight(link)) return fmax(count / link->width - NO_QUEUE, 0) / FLIGHT_FLOW;
    return count * (link->kind == THRONG_LIFT ? 2 * link->seconds + 8 : link->seconds) /
           link->capacity;
}

void throng_take_census(throng_world *world) {
    throng_census *census = &world->census;
    const throng_gates *gates = &world->def.place->gates;
    if (census->stale) assign_queues(world);
    if (!census->queue_count && !census->delays) return;
    for (uint32_t i = 0; i < census->queue_count; i++)
        memset(census->queues[i].nearer, 0, sizeof census->queues[i].nearer);
    if (census->delays) memset(census->delays, 0, gates->count * sizeof *census->delays);
    for (uint32_t row = 0; row < world->row_count; row++) count_row(world, row);
    for (throng_queue *q = census->queues; q && q < census->queues + census->queue_count; q++)
        for (int bin = 0; bin < THRONG_QUEUE_BINS; bin++) q->nearer[bin + 1] += q->nearer[bin];
    for (uint32_t i = 0; census->delays && i < gates->count; i++)
        census->delays[i] =
            (float)(THRONG_USUAL_SPEED *
                    seconds_for(&world->def.place->links[gates->at[i].link], census->delays[i]));
}
