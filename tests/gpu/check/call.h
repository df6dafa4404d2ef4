// A call that changes a world, as data, so that it can be made to several.
#ifndef THRONG_GPU_CHECK_CALL_H
#define THRONG_GPU_CHECK_CALL_H

#include <throng/world.h>

typedef enum call_kind {
    SET_GOAL,
    SET_ROUTE,
    SET_SPEED,
    SET_RANK,
    WAIT,
    PLACE,
    STEER,
    REMOVE,
    ADD,
    GROUP,
    ADD_ROUTE,
    REMOVE_ROUTE,
    ADD_OBSTACLE,
    MOVE_OBSTACLE,
    REMOVE_OBSTACLE,
    SET_FOCUS,
    PLAN,
    CALL_KINDS
} call_kind;

typedef struct call {
    call_kind kind;
    throng_person_id person;
    throng_route_id route;
    throng_obstacle_id obstacle;
    uint32_t storey;
    throng_point point; // A goal, a spot, a velocity, an offset or a focus.
    double amount;      // A speed, seconds, an angle or a range.
    throng_then then;
    throng_rank rank;
    const throng_person_def *newcomer;
    const throng_route_def *stops;
    const throng_area *shape;
    const throng_person_id *members;
    uint32_t member_count;
} call;

typedef struct reply {
    throng_status status;
    union { // Of what was added.
        throng_person_id person;
        throng_route_id route;
        throng_obstacle_id obstacle;
    };
} reply;

const char *call_name(call_kind kind);
reply call_world(throng_world *world, call c, throng_error *err);

#endif
