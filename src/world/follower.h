// Somebody whose route is being seen to. Only that one person changes, so any thread may do it.
#ifndef THRONG_WORLD_FOLLOWER_H
#define THRONG_WORLD_FOLLOWER_H

#include "world/stages.h"

typedef struct throng_follower {
    const throng_world *world;
    const throng_place *place;
    throng_searcher *searcher;
    GLOBAL throng_body *body;
    GLOBAL throng_aim *aim;
    GLOBAL throng_self *self;
    GLOBAL throng_plan *plan;
    GLOBAL const throng_group *group; // May be NULL.
    int32_t radius;                   // That their way must fit: the largest in their group.
    bool informed;                    // Whether this tick's census has been taken.
} throng_follower;

static inline GLOBAL const throng_route *throng_route_of(const throng_follower *f) {
    return f->plan->route ? &f->world->routes[f->plan->route - 1] : NULL;
}

// NULL for a goal of their own.
static inline GLOBAL const throng_route_stop *throng_stop_of(const throng_follower *f) {
    return f->plan->route ? &throng_route_of(f)->stops[f->plan->stop] : NULL;
}

// NULL unless their stop is an area.
static inline GLOBAL const throng_goal *throng_area_of(const throng_follower *f) {
    GLOBAL const throng_route_stop *stop = throng_stop_of(f);
    return stop && stop->given.kind == THRONG_STOP_AREA ? &stop->goal : NULL;
}

static inline bool throng_at_last_stop(const throng_follower *f) {
    return !f->plan->route || throng_stop_of(f)->end == throng_route_of(f)->stop_count;
}

static inline throng_stand throng_stand_of(const throng_follower *f) {
    return throng_stand_clear(f->place, throng_spot_of(f->body), throng_radius_of(f->body));
}

// ---- follow.c ----

// Searches for a way to a stop, or to the plan's point if `stop` is NULL or random.
PORTABLE bool throng_find_way(const throng_follower *f, throng_stand from,
                              GLOBAL const throng_route_stop *stop, bool among_obstacles,
                              throng_answer *answer);
// Sets off along a way. The phase is THRONG_GOING or THRONG_HELD.
PORTABLE void throng_take_way(const throng_follower *f, const throng_answer *answer,
                              throng_phase phase);
// Finds a way to where their old one entered an area, for a sliver of it that few spots can see.
PORTABLE bool throng_return_to_way(const throng_follower *f, throng_stand from);
// Drops the corners that are behind them. False if they need a new way.
PORTABLE bool throng_keep_to_way(const throng_follower *f, throng_stand from);

// ---- guide.c ----

// Whether a guide may have led them so far from their way that they need a new one.
PORTABLE bool throng_guide_wants_way(const throng_follower *f);

// ---- choose.c ----

// Takes the best way to their stop or one of its alternatives. False if there is none.
PORTABLE bool throng_choose_way(const throng_follower *f, throng_stand from);
// Whether queues or their group's leader give them cause to choose again.
PORTABLE bool throng_should_reconsider(const throng_follower *f);

#endif
