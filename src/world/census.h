// Totals over everybody, taken afresh at the start of each tick, so that no result depends on the
// order in which people then decide.
#ifndef THRONG_WORLD_CENSUS_H
#define THRONG_WORLD_CENSUS_H

#include <throng/world.h>

#define THRONG_QUEUE_BINS 64

// Those who are making for one exit, on whatever route.
typedef struct throng_queue {
    const throng_stop *stop;
    uint32_t nearer[THRONG_QUEUE_BINS + 1]; // Than each bin of distance.
} throng_queue;

typedef struct throng_census {
    throng_queue *queues;
    uint32_t queue_count;
    uint32_t weighed; // Stops of routes that weigh queues.
    bool stale;       // Routes have changed since their stops were given queues.
    float *delays;    // For each gate, its queue as metres of walking. NULL without links.
} throng_census;

void throng_take_census(throng_world *world);
// How many have less than `metres` to go.
float throng_queue_ahead(const throng_census *census, uint32_t queue, float metres);

#endif
