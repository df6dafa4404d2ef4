// What a person means to do. It stays in their slot, since only the odd step reads it.
#ifndef THRONG_WORLD_PLAN_H
#define THRONG_WORLD_PLAN_H

#include "route/way.h"

typedef enum throng_phase {
    THRONG_IDLE,  // Has no goal.
    THRONG_FRESH, // Has yet to set off for their stop.
    THRONG_GOING,
    THRONG_HELD,    // Follows the way that there would be without obstacles, as far as they can.
    THRONG_LOST,    // Has no way at all.
    THRONG_RESTING, // At a stop.
    THRONG_DONE,
    THRONG_DRIVEN, // By the host.
} throng_phase;

// A trip through a service. Times are the low bits of ticks.
typedef struct throng_ride {
    throng_spot from;  // Where they stood.
    throng_spot berth; // Where they stand in a lift, from its middle.
    uint32_t gate;
    uint32_t boarded, inside;
    uint32_t departs, arrives; // Equal while a lift is still filling.
    uint32_t unused;
} throng_ride;

typedef struct throng_plan {
    union {
        throng_way way;
        throng_ride ride; // While they are THRONG_ABOARD.
    };
    throng_spot point; // Where their goal is, unless it is an area.
    float beyond;      // Metres from their aim to their stop.
    uint32_t route;    // One more than its slot, or 0 for a goal of their own.
    uint32_t group;    // Likewise.
    uint32_t legs;     // Stops so far, which seeds random goals.
    uint16_t stop;
    uint16_t speed; // On the level and alone, in speed units.
    // The low bits of the obstacles' version when their way was last checked; or, while they rest
    // or are done, of the tick on which that began.
    uint16_t seen;
    uint8_t phase;
    uint8_t then;
    uint8_t switches; // Of exit, because of queues; once done, returns to their area. At most 3.
    bool wheelchair;
    uint8_t patch; // A digest, in six bits, of where they were at their last regular review,
    uint8_t stuck; // and for how many in a row. At most 3.
} throng_plan;

#endif
