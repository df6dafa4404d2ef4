// The places at which people's ways end: the last stops of routes, and where machines have them
// leave.
#ifndef THRONG_MEASURE_EXITS_H
#define THRONG_MEASURE_EXITS_H

#include "measure/state.h"

#define THRONG_MOST_EXITS 1024
#define THRONG_ELSEWHERE THRONG_MOST_EXITS

// Alternatives of each other.
typedef struct throng_stop_list {
    const throng_stop *items;
    uint32_t count;
} throng_stop_list;

typedef struct throng_exit_site {
    const throng_stop *stop;
    const char *name; // Or NULL.
    throng_box bounds;
} throng_exit_site;

struct throng_exits {
    throng_exit_site items[THRONG_MOST_EXITS];
    uint32_t count;
    throng_stop_list of_machines[THRONG_MAX_MACHINES];
    throng_arena arena;
};

bool throng_exits_start(throng_measurer *m);
void throng_exits_end(throng_measurer *m);

// For somebody whose status has just become THRONG_ARRIVED. False if that is only a halt to which
// their machine or swarm has sent them.
bool throng_find_exit_taken(const throng_measurer *m, const throng_person *person, uint32_t *exit);

// The stop of a crowd's route that ends just before index `end`.
static inline throng_stop_list throng_stops_before(const throng_crowd *crowd, uint32_t end) {
    uint32_t first = end - 1;
    while (crowd->stops[first].alternative) first--;
    return (throng_stop_list){crowd->stops + first, end - first};
}

// Where a crowd's machine may have it leave.
static inline throng_stop_list throng_ways_out(const throng_measurer *m,
                                               const throng_crowd *crowd) {
    return crowd->machine ? m->exits->of_machines[crowd->machine - 1] : (throng_stop_list){NULL, 0};
}

static inline bool throng_should_arrive(const throng_measurer *m, const throng_crowd *crowd) {
    return crowd->playback || throng_crowd_has_end(crowd) || throng_ways_out(m, crowd).count;
}

#endif
