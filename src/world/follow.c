// Takes a person along their way, from corner to corner.
#include "base/random.h"
#include "place/flight.h"
#include "world/follower.h"

#define MAX_CORNERS 8   // Rounded in one tick.
#define NEWS_SHARE 2048 // People who hear of a change to obstacles in one round of reviews.
#define NOTICING 15.0F  // Metres.
// In a crowd, people keep their lane round a corner: this part of their distance from the wall that
// leads to it, give or take, and at most this part of the room there.
#define LANE_KEPT 0.305
#define LANE_SPREAD 0.552
#define LANE_SHARE 0.46
#define LEAST_SWING 0.1  // Metres from a body to the corner.
#define SLIGHT_SWING 0.5 // And at most, where the way hardly turns.

PORTABLE bool throng_find_way(const throng_follower *f, throng_stand from,
                              GLOBAL const throng_route_stop *stop, bool among_obstacles,
                              throng_answer *answer) {
    throng_spot at = throng_spot_of(f->body);
    GLOBAL throng_goal *point = throng_searcher_goal(f->searcher);
    GLOBAL const throng_goal *goal =
        stop && stop->given.kind == THRONG_STOP_AREA ? &stop->goal : point;
    if (goal == point) {
        bool shared = stop && stop->given.kind == THRONG_STOP_POINT;
        throng_spot to = shared ? stop->point : f->plan->point;
        *point = throng_goal_at(throng_stand_clear(f->place, to, throng_radius_of(f->body)),
                                throng_sheet_at(f->place, to.y));
        if (shared) point->field = stop->goal.field;
    } else if (throng_goal_holds(goal, f->place, at)) {
        *answer = throng_straight_answer(at);
        answer->narrowest = 1;
        return true;
    }
    bool going = f->plan->phase == THRONG_GOING;
    const throng_query query = {.from = from,
                                .goal = goal,
                                .obstacles = among_obstacles ? &f->world->obstacles : NULL,
                                .delays = f->informed ? f->world->census.delays : NULL,
                                .favourite = going ? f->plan->way.gate - 1U : THRONG_NONE,
                                .radius = f->radius,
                                .wheelchair = f->group ? f->group->wheelchair : f->plan->wheelchair,
                                .wants_narrowest =
                                    stop && stop->queue != THRONG_NONE && f->informed};
    return throng_search(f->searcher, &query, answer);
}

static int32_t direction_between(throng_spot from, throng_spot to) {
    if (throng_spot_equal(from, to)) return throng_pack(THRONG_UNIT_LENGTH, 0);
    double scale = THRONG_UNIT_LENGTH / throng_distance(from, to);
    return throng_pack(scale * (to.x - from.x), scale * (to.y - from.y));
}

// What the way ends in, if that is an area.
static GLOBAL const throng_goal *area_ahead(const throng_follower *f) {
    if (!f->plan->way.gate) return throng_area_of(f);
    GLOBAL const throng_gate *gate = &f->place->gates.at[f->plan->way.gate - 1];
    return gate->area ? &gate->goal : NULL;
}

static void aim_at_end(const throng_follower *f) {
    if (area_ahead(f)) return;
    if (f->plan->way.gate) {
        GLOBAL const throng_link_def *link =
            &f->place->links[f->place->gates.at[f->plan->way.gate - 1].link];
        f->aim->onward = throng_round(throng_queue_distance(link) * THRONG_METRE);
        f->aim->manner |= THRONG_AIM_QUEUE | THRONG_AIM_STOP;
        return;
    }
    bool rests = f->plan->route && throng_stop_of(f)->given.wait > 0;
    bool stays = throng_at_last_stop(f) && f->plan->then == THRONG_STAY;
    f->aim->manner |= THRONG_AIM_POINT | (stays || rests ? THRONG_AIM_STOP : 0);
    // People take turns at a counter, but a group waits at it together.
    if (rests && !f->group) f->aim->manner |= THRONG_AIM_QUEUE;
}

// The metres from somebody to the line of the wall that leads them to their corner.
static double lane_of(const throng_follower *f, throng_spot corner) {
    uint32_t node = f->plan->way.node;
    if (throng_is_detour(node)) return INFINITY;
    GLOBAL const throng_corner *c = &f->place->graph.corners[node / 2];
    throng_spot behind = node % 2 ? c->before : c->after;
    return fabs((double)throng_turn(behind, corner, throng_spot_of(f->body))) /
           (throng_distance(behind, corner) * THRONG_METRE);
}

static int32_t swing_round(const throng_follower *f, throng_spot corner, throng_spot next) {
    GLOBAL const throng_way *way = &f->plan->way;
    throng_spot at = throng_spot_of(f->body);
    double room = throng_is_detour(way->node) ? way->detour.room
                                              : f->place->graph.corners[way->node / 2].room;
    double radius = (double)throng_radius_of(f->body) / THRONG_METRE;
    double bend = 1 + (double)throng_along(corner, at, next) /
                          (throng_distance(corner, at) * throng_distance(corner, next) + 1);
    double most = room * LANE_SHARE;
    most = fmin(most, radius + SLIGHT_SWING + most * 2 * bend);
    double luck =
        throng_uniform(throng_random(f->world->seed, THRONG_STREAM_MANNER, f->self->serial, 0));
    double lane =
        fmin(radius + LANE_KEPT * lane_of(f, corner), most) * (1 + LANE_SPREAD * (luck - 0.7));
    lane = fmax(lane, fmin(radius + LEAST_SWING, room / 2));
    return throng_round(fmin(fmax(lane, radius) * THRONG_SWING_UNITS, INT16_MAX));
}

static void take_aim(const throng_follower *f) {
    const throng_way way = f->plan->way;
    throng_spot at = throng_way_spot(&way, &f->place->graph, 0);
    int32_t patience = f->plan->phase == THRONG_HELD ? THRONG_AIM_PATIENT : 0;
    bool stays_guided = f->world->guide_count && f->aim->manner & THRONG_AIM_ONWARD;
    int32_t guided = stays_guided ? f->aim->manner & THRONG_AIM_GUIDED : 0;
    *f->aim = (throng_aim){at.x, at.y, 0, THRONG_AIM_ONWARD | patience | guided};
    if (way.node == THRONG_NONE) {
        aim_at_end(f);
        return;
    }
    throng_spot next = throng_way_spot(&way, &f->place->graph, 1);
    int32_t swing = swing_round(f, at, next);
    f->aim->onward = direction_between(at, next);
    f->aim->manner |= (way.node % 2 ? -swing : swing) & 0xffff;
}

PORTABLE int32_t throng_free_pace(const throng_world *world, GLOBAL const throng_plan *plan,
                                  int32_t y) {
    const throng_place *place = world->place;
    uint32_t sheet = place->link_count ? throng_sheet_at(place, y) : 0;
    if (sheet < place->storey_count) return plan->speed;
    GLOBAL const throng_link_def *link = &place->links[sheet - place->storey_count];
    if (!throng_is_flight(link)) return plan->speed;
    double rise = place->sheets[link->to_storey].z - place->sheets[link->from_storey].z;
    if (plan->way.gate && place->gates.at[plan->way.gate - 1].end == 0) rise = -rise;
    double speed = throng_flight_speed(link, rise, plan->speed / THRONG_SPEED_UNITS);
    return throng_round(fmin(speed, throng_top_speed(world)) * THRONG_SPEED_UNITS);
}

PORTABLE void throng_take_way(const throng_follower *f, const throng_answer *answer,
                              throng_phase phase) {
    GLOBAL throng_plan *plan = f->plan;
    GLOBAL const throng_route_stop *stop = throng_stop_of(f);
    plan->way = answer->way;
    plan->phase = phase;
    plan->seen = (uint16_t)f->world->obstacles.version;
    if (stop && stop->given.kind == THRONG_STOP_POINT) plan->point = stop->point;
    throng_set_status(f->body, phase == THRONG_HELD ? THRONG_WAITING : THRONG_WALKING);
    f->self->pace = throng_free_pace(f->world, plan, f->body->y) | (stop ? stop->box : 0) << 16;
    take_aim(f);
    throng_spot at = throng_spot_of(f->body), aim = throng_aim_spot(f->aim);
    plan->beyond = fmaxf(answer->length - throng_metres(at, aim), 0);
    if (f->self->poise & THRONG_HEADING_MASK) return;
    int32_t way = direction_between(at, aim);
    f->self->poise |= throng_pack_heading((int16_t)(way & 0xffff) / THRONG_UNIT_LENGTH,
                                          (float)(way >> 16) / THRONG_UNIT_LENGTH);
}

static bool is_out_of_date(const throng_follower *f) {
    return f->plan->seen != (uint16_t)f->world->obstacles.version;
}

// Until they have heard of a change, they notice only the obstacles that are close.
static bool sees(const throng_follower *f, throng_stand from, int turn) {
    const throng_way way = f->plan->way;
    float width = throng_width_of(f->radius);
    if (!throng_way_in_sight(&way, turn, &f->place->graph, from, width)) return false;
    if (!f->world->obstacles.live || f->plan->phase == THRONG_HELD) return true;
    throng_spot to = throng_way_tip(&way, &f->place->graph, turn);
    float metres = throng_metres(from.at, to);
    if (is_out_of_date(f) && metres > NOTICING) to = throng_between(from.at, to, NOTICING / metres);
    return throng_obstacles_allow(&f->world->obstacles, from.at, to, width);
}

typedef enum rounding { SHORT_OF_IT, WIDE_OF_IT, PAST_IT } rounding;

// Where they are against the line on which the way leaves their corner, as the kernel judges it.
static rounding how_far_round(const throng_follower *f) {
    GLOBAL const throng_aim *aim = f->aim;
    double swing = (int16_t)(aim->manner & 0xffff) * (THRONG_METRE / THRONG_SWING_UNITS),
           x = f->body->x - aim->x, y = f->body->y - aim->y;
    double onward_x = (int16_t)(aim->onward & 0xffff), onward_y = aim->onward >> 16;
    double outside = (x * onward_y - y * onward_x) / THRONG_UNIT_LENGTH * swing;
    if (outside > 0 && x * onward_x + y * onward_y > 0) return PAST_IT;
    return outside > 0.999 * swing * swing ? WIDE_OF_IT : SHORT_OF_IT;
}

static bool pass_corners(const throng_follower *f, throng_stand from) {
    for (int corners = 0; corners < MAX_CORNERS; corners++) {
        rounding progress = how_far_round(f);
        if (progress == SHORT_OF_IT) return corners > 0 || sees(f, from, 0);
        if (!sees(f, from, 1)) {
            f->aim->manner |= THRONG_AIM_STRICT;
            return progress == WIDE_OF_IT && (corners > 0 || sees(f, from, 0));
        }
        throng_spot passed = throng_aim_spot(f->aim);
        throng_way way = f->plan->way;
        if (!throng_way_advance(&way, &f->place->graph)) return false;
        f->plan->way = way;
        take_aim(f);
        f->plan->beyond =
            fmaxf(f->plan->beyond - throng_metres(passed, throng_aim_spot(f->aim)), 0);
    }
    return true;
}

// News of a change reaches a large crowd a share at a time, so that the searches of one tick do not
// grow with the crowd.
static bool hears_news(const throng_follower *f) {
    uint32_t shares = (f->world->count + f->world->elsewhere) / NEWS_SHARE + 1;
    uint64_t luck = throng_random(f->world->seed, THRONG_STREAM_MANNER, f->self->serial,
                                  (uint32_t)f->world->ticks);
    return luck % shares == 0;
}

static bool survives_changes(const throng_follower *f, throng_stand from) {
    GLOBAL throng_plan *plan = f->plan;
    if (!is_out_of_date(f) || !hears_news(f)) return true;
    if (plan->phase == THRONG_HELD || plan->way.met_obstacle ||
        !throng_way_is_clear(plan->way, &f->place->graph, &f->world->obstacles, from.at,
                             throng_width_of(f->radius)))
        return false;
    plan->seen = (uint16_t)f->world->obstacles.version;
    return true;
}

PORTABLE bool throng_return_to_way(const throng_follower *f, throng_stand from) {
    if (!throng_area_of(f) || f->plan->way.gate) return false;
    throng_answer answer;
    f->plan->point = f->plan->way.end;
    if (!throng_find_way(f, from, NULL, true, &answer)) return false;
    throng_take_way(f, &answer, THRONG_GOING);
    return true;
}

PORTABLE bool throng_keep_to_way(const throng_follower *f, throng_stand from) {
    GLOBAL throng_way *way = &f->plan->way;
    if (!survives_changes(f, from) || !pass_corners(f, from)) return false;
    // The nearest part of an area moves as they are jostled.
    throng_spot end;
    if (way->node == THRONG_NONE && area_ahead(f) &&
        throng_goal_sight(area_ahead(f), f->place, from.at, THRONG_NONE, f->radius, &end) &&
        throng_obstacles_allow(&f->world->obstacles, from.at, end, throng_width_of(f->radius))) {
        way->end = end;
        take_aim(f);
    }
    return true;
}
