// Takes a person along their route: from stop to stop, and from corner to corner in between.
// It changes that one person alone, so any thread may do it.
#include "base/random.h"
#include "world/world.h"

#define MAX_DRAWS 64   // For a random goal that is on the ground and not cut off,
#define MAX_SEARCHES 4 // and for one with a way that is wide enough.
#define MAX_CORNERS 8  // Rounded in one tick.
#define CLOSE_ENOUGH (0.12 * THRONG_METRE) // To where walls stop a body short of its goal.
// How much wider than their body people round a corner, in metres. It differs so that they spread.
#define LEAST_SWING 0.1
#define MOST_SWING 0.5

typedef struct follower {
    throng_world *world;
    const throng_place *place;
    throng_searcher *searcher;
    throng_body *body;
    throng_aim *aim;
    throng_self *self;
    throng_plan *plan;
    int32_t radius;
} follower;

static follower follower_of(throng_world *world, throng_searcher *searcher, uint32_t row,
                            throng_body *body) {
    throng_self *self = &world->rows.selves[row];
    return (follower){world,
                      world->def.place,
                      searcher,
                      body,
                      &world->rows.aims[row],
                      self,
                      &world->plans[self->slot],
                      throng_radius_of(body)};
}

static const throng_route *route_of(const follower *f) {
    return f->plan->route ? &f->world->routes[f->plan->route - 1] : NULL;
}

// NULL for a goal of their own.
static const throng_route_stop *stop_of(const follower *f) {
    return f->plan->route ? &route_of(f)->stops[f->plan->stop] : NULL;
}

static const throng_goal *area_of(const follower *f) {
    const throng_route_stop *stop = stop_of(f);
    return stop && stop->kind == THRONG_STOP_AREA ? &stop->goal : NULL;
}

static bool at_last_stop(const follower *f) {
    return !f->plan->route || f->plan->stop + 1U == route_of(f)->stop_count;
}

static throng_stand stand_of(const follower *f) {
    return throng_stand_clear(f->place, throng_spot_of(f->body), f->radius);
}

static throng_spot spot_of_node(const follower *f, uint32_t node) {
    return node == THRONG_NONE ? f->plan->way.end : throng_node_spot(&f->place->graph, node);
}

static uint64_t draw(const follower *f, throng_stream stream, uint32_t index) {
    return throng_random(f->world->def.seed, stream, f->self->serial, index);
}

static int32_t direction_between(throng_spot from, throng_spot to) {
    if (throng_spot_equal(from, to)) return throng_pack(THRONG_UNIT_LENGTH, 0);
    double scale = THRONG_UNIT_LENGTH / throng_distance(from, to);
    return throng_pack(scale * (to.x - from.x), scale * (to.y - from.y));
}

static void set_box(const follower *f, int32_t box) {
    f->self->pace = (f->self->pace & 0xffff) | box << 16;
}

static void take_aim(const follower *f) {
    const throng_way *way = &f->plan->way;
    throng_spot at = spot_of_node(f, way->node);
    *f->aim = (throng_aim){at.x, at.y, 0, 0};
    if (way->node == THRONG_NONE) {
        if (area_of(f)) return;
        bool stays = at_last_stop(f) && f->plan->then == THRONG_STAY;
        f->aim->manner = THRONG_AIM_POINT | (stays ? THRONG_AIM_STOP : 0);
        return;
    }
    double extra =
        LEAST_SWING + (MOST_SWING - LEAST_SWING) * throng_uniform(draw(f, THRONG_STREAM_MANNER, 0));
    double middle = f->place->graph.corners[way->node / 2].room * 0.5 * THRONG_METRE;
    int32_t swing = throng_round(throng_clamp(middle, f->radius, f->radius + extra * THRONG_METRE));
    f->aim->onward = direction_between(at, spot_of_node(f, way->next));
    f->aim->manner = (way->node % 2 ? -swing : swing) & 0xffff;
}

static bool find_way(const follower *f, throng_stand from) {
    const throng_goal *area = area_of(f);
    throng_way *way = &f->plan->way;
    if (area && throng_goal_holds(area, f->place, throng_spot_of(f->body))) {
        *way = (throng_way){throng_spot_of(f->body), THRONG_NONE, THRONG_NONE, 0, {0}};
        return true;
    }
    if (area) return throng_search(f->searcher, from, area, f->radius, way);
    throng_goal point = throng_goal_at(throng_stand_clear(f->place, f->plan->point, f->radius));
    if (f->plan->route) point.field = stop_of(f)->goal.field;
    return throng_search(f->searcher, from, &point, f->radius, way);
}

static throng_spot random_spot(const follower *f, const throng_area *area) {
    const throng_area *ground = f->place->ground;
    uint64_t key = draw(f, THRONG_STREAM_WANDER, f->plan->draws++);
    return throng_area_to_spot(ground, throng_area_random_point(area ? area : ground, key));
}

static bool find_random_way(const follower *f, throng_stand from) {
    const uint32_t *islands = f->place->graph.islands;
    for (int draws = 0, searches = 0; draws < MAX_DRAWS && searches < MAX_SEARCHES; draws++) {
        f->plan->point = random_spot(f, stop_of(f)->area);
        uint32_t triangle = throng_area_locate(f->place->ground, f->plan->point);
        if (triangle == THRONG_NONE || from.triangle == THRONG_NONE ||
            islands[triangle] != islands[from.triangle])
            continue;
        if (find_way(f, from)) return true;
        searches++;
    }
    return false;
}

static void start_stop(const follower *f) {
    const throng_route_stop *stop = stop_of(f);
    if (stop && stop->kind == THRONG_STOP_POINT) f->plan->point = stop->point;
    set_box(f, stop ? stop->box : 0);
    bool random = stop && stop->kind == THRONG_STOP_RANDOM;
    if (random ? find_random_way(f, stand_of(f)) : find_way(f, stand_of(f))) {
        throng_set_status(f->body, THRONG_WALKING);
        take_aim(f);
    } else if (throng_status_of(f->body) != THRONG_UNREACHABLE) {
        throng_set_status(f->body, THRONG_UNREACHABLE);
        f->body->state |= THRONG_NEWS;
        *f->aim = (throng_aim){f->body->x, f->body->y, 0, 0};
    }
}

void throng_plan_row(throng_world *world, throng_searcher *searcher, uint32_t row) {
    follower f = follower_of(world, searcher, row, &world->rows.bodies[row]);
    f.body->state &= ~THRONG_UNPLANNED;
    start_stop(&f);
    if (!f.self->heading)
        f.self->heading =
            direction_between(throng_spot_of(f.body), (throng_spot){f.aim->x, f.aim->y});
}

static bool has_reached(const follower *f) {
    throng_spot at = throng_spot_of(f->body);
    if (area_of(f)) return throng_goal_holds(area_of(f), f->place, at);
    if (f->plan->way.node != THRONG_NONE) return false;
    return throng_distance(at, f->plan->point) <= THRONG_ARRIVAL * THRONG_METRE ||
           throng_distance(at, f->plan->way.end) <= CLOSE_ENOUGH;
}

// Somebody who stays in an area walks on to a spot of their own, so as not to block its edge.
static throng_spot find_home(const follower *f) {
    if (!area_of(f)) return f->plan->way.end;
    throng_stand from = stand_of(f);
    for (int draws = 0; draws < MAX_DRAWS / 4 && from.triangle != THRONG_NONE; draws++) {
        throng_stand home =
            throng_stand_clear(f->place, random_spot(f, area_of(f)->area), f->radius);
        bool stays_in = true;
        for (int part = 1; part <= 8; part++)
            stays_in &= throng_goal_holds(area_of(f), f->place,
                                          throng_between(from.at, home.at, part / 8.0));
        if (stays_in && throng_see_spot(&f->place->graph, from, home.at,
                                        throng_width_of(f->radius)) != THRONG_NONE)
            return home.at;
    }
    return throng_spot_of(f->body);
}

static void finish_stop(const follower *f) {
    if (!at_last_stop(f) || f->plan->then == THRONG_REPEAT) {
        f->plan->stop = at_last_stop(f) ? 0 : f->plan->stop + 1;
        start_stop(f);
        return;
    }
    throng_spot home = f->plan->then == THRONG_STAY ? find_home(f) : throng_spot_of(f->body);
    *f->aim = (throng_aim){home.x, home.y, 0, THRONG_AIM_STOP};
    set_box(f, 0);
    throng_set_status(f->body, THRONG_ARRIVED);
    f->body->state |= THRONG_NEWS;
}

static bool sees(const follower *f, throng_stand from, uint32_t node) {
    const throng_graph *graph = &f->place->graph;
    float width = throng_width_of(f->radius);
    if (node != THRONG_NONE) return throng_see_corner(graph, from, node / 2, width);
    return throng_see_spot(graph, from, f->plan->way.end, width) != THRONG_NONE;
}

typedef enum rounding { SHORT_OF_IT, WIDE_OF_IT, PAST_IT } rounding;

// Where they are against the line on which the way leaves their corner, as the kernel judges it.
static rounding how_far_round(const follower *f) {
    const throng_aim *aim = f->aim;
    double swing = (int16_t)(aim->manner & 0xffff), x = f->body->x - aim->x,
           y = f->body->y - aim->y;
    double onward_x = (int16_t)(aim->onward & 0xffff), onward_y = aim->onward >> 16;
    double outside = (x * onward_y - y * onward_x) / THRONG_UNIT_LENGTH * swing;
    if (outside > 0 && x * onward_x + y * onward_y > 0) return PAST_IT;
    return outside > 0.999 * swing * swing ? WIDE_OF_IT : SHORT_OF_IT;
}

// Drops the corners that are behind them or no longer in the way. False if they have lost the way.
static bool keep_to_way(const follower *f, throng_stand from) {
    throng_way *way = &f->plan->way;
    for (int corners = 0; corners < MAX_CORNERS; corners++) {
        rounding progress = how_far_round(f);
        if (progress == SHORT_OF_IT) return corners > 0 || sees(f, from, way->node);
        if (!sees(f, from, way->next)) {
            f->aim->manner |= THRONG_AIM_STRICT;
            return progress == WIDE_OF_IT && (corners > 0 || sees(f, from, way->node));
        }
        if (!throng_way_advance(way, &f->place->graph)) return false;
        take_aim(f);
    }
    return true;
}

static void review_way(const follower *f) {
    throng_stand from = stand_of(f);
    if (from.triangle == THRONG_NONE) return;
    throng_way *way = &f->plan->way;
    // If a push has left them where no way starts, they keep to the old one until they are clear.
    if (!keep_to_way(f, from)) {
        if (find_way(f, from)) take_aim(f);
    } else if (way->node == THRONG_NONE && area_of(f)) {
        throng_spot end;
        if (throng_goal_sight(area_of(f), f->place, from.at, THRONG_NONE, f->radius, &end)) {
            way->end = end;
            take_aim(f);
        }
    }
}

void throng_attend_row(throng_world *world, throng_searcher *searcher, uint32_t row,
                       throng_body *moved) {
    follower f = follower_of(world, searcher, row, moved);
    if (throng_status_of(moved) == THRONG_WALKING) {
        if (has_reached(&f)) finish_stop(&f);
        else review_way(&f);
    } else if (throng_status_of(moved) == THRONG_UNREACHABLE && !(moved->state & THRONG_NEWS) &&
               f.plan->route && stop_of(&f)->kind == THRONG_STOP_RANDOM)
        start_stop(&f);
}
