#include "call.h"

const char *call_name(call_kind kind) {
    static const char *const names[CALL_KINDS] = {[SET_GOAL] = "throng_person_set_goal",
                                                  [SET_ROUTE] = "throng_person_set_route",
                                                  [SET_SPEED] = "throng_person_set_speed",
                                                  [SET_RANK] = "throng_person_set_rank",
                                                  [WAIT] = "throng_person_wait",
                                                  [STEER] = "throng_person_steer",
                                                  [REMOVE] = "throng_person_remove",
                                                  [ADD] = "throng_person_add",
                                                  [GROUP] = "throng_people_group",
                                                  [ADD_ROUTE] = "throng_route_add",
                                                  [REMOVE_ROUTE] = "throng_route_remove",
                                                  [ADD_OBSTACLE] = "throng_obstacle_add",
                                                  [MOVE_OBSTACLE] = "throng_obstacle_move",
                                                  [REMOVE_OBSTACLE] = "throng_obstacle_remove",
                                                  [SET_FOCUS] = "throng_world_set_focus",
                                                  [PLAN] = "throng_world_plan",
                                                  [PLACE] = "throng_person_place"};
    return names[kind];
}

static throng_status make(throng_world *world, const call *c, reply *out, throng_error *err) {
    switch (c->kind) {
    case SET_GOAL:
        return throng_person_set_goal(world, c->person, c->storey, c->point, c->then, err);
    case SET_ROUTE: return throng_person_set_route(world, c->person, c->route, err);
    case SET_SPEED: return throng_person_set_speed(world, c->person, c->amount, err);
    case SET_RANK: return throng_person_set_rank(world, c->person, c->rank, err);
    case WAIT: return throng_person_wait(world, c->person, c->amount, err);
    case STEER: return throng_person_steer(world, c->person, c->point.x, c->point.y, err);
    case REMOVE: return throng_person_remove(world, c->person, err);
    case ADD: return throng_person_add(world, c->newcomer, &out->person, err);
    case GROUP: return throng_people_group(world, c->members, c->member_count, err);
    case ADD_ROUTE: return throng_route_add(world, c->stops, &out->route, err);
    case REMOVE_ROUTE: return throng_route_remove(world, c->route, err);
    case ADD_OBSTACLE: return throng_obstacle_add(world, c->storey, c->shape, &out->obstacle, err);
    case MOVE_OBSTACLE: return throng_obstacle_move(world, c->obstacle, c->point, c->amount, err);
    case REMOVE_OBSTACLE: return throng_obstacle_remove(world, c->obstacle, err);
    case SET_FOCUS: return throng_world_set_focus(world, c->point, c->amount, err);
    case PLACE: return throng_person_place(world, c->person, c->storey, c->point, c->amount, err);
    default: return throng_world_plan(world, err);
    }
}

reply call_world(throng_world *world, call c, throng_error *err) {
    reply out = {.person = {0, 0}};
    out.status = make(world, &c, &out, err);
    return out;
}
