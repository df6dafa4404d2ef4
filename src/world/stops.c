// Takes a person along their route, from stop to stop.
#include "base/angle.h"
#include "base/random.h"
#include "world/follower.h"

#define MAX_DRAWS 64   // For a random goal that is on the ground and not cut off,
#define MAX_SEARCHES 4 // and for one with a way that is wide enough.
#define GATHERING 1.0  // Radii past a shared point, for the root of the number who share it.
#define FANNING 1.2    // Radians to either side.
#define GATHERING_SECONDS 10.0
// Somebody who steps out of the way insists until they are this many metres from their new spot, or
// for about this many reviews.
#define OUT_OF_WAY 0.3F
#define INSISTENCE 12
#define MAX_RETURNS 3                      // To an area that they have been pushed out of.
#define PATCH_SHIFT 11                     // Spots are 0.25 m square.
#define OUTBURST 6                         // One review in this many.
#define CLOSE_ENOUGH (0.12 * THRONG_METRE) // To where walls stop a body short of its goal.

static throng_follower follower_of(throng_world *world, throng_searcher *searcher, uint32_t row,
                                   GLOBAL throng_body *body, bool informed) {
    GLOBAL throng_plan *plan = throng_plan_of(world, row);
    GLOBAL const throng_group *group = plan->group ? &world->groups[plan->group - 1] : NULL;
    return (throng_follower){world,
                             world->place,
                             searcher,
                             body,
                             &world->rows.aims[row],
                             &world->rows.selves[row],
                             plan,
                             group,
                             group ? group->radius : throng_radius_of(body),
                             informed};
}

static bool one_in(const throng_follower *f, uint32_t odds) {
    return throng_random(f->world->seed, THRONG_STREAM_MANNER, f->self->serial,
                         (uint32_t)f->world->ticks) %
               odds ==
           0;
}

static throng_spot random_spot(const throng_follower *f, uint32_t serial, uint32_t attempt) {
    GLOBAL const throng_stop *stop = &throng_stop_of(f)->given;
    uint64_t key = throng_random(f->world->seed, THRONG_STREAM_WANDER, serial, f->plan->legs);
    const throng_area *area = stop->area ? stop->area : f->place->sheets[stop->storey].ground;
    return throng_place_to_spot(f->place, stop->storey, throng_area_draw(area, key + attempt));
}

static bool is_random(const throng_follower *f) {
    return f->plan->route && throng_stop_of(f)->given.kind == THRONG_STOP_RANDOM;
}

static bool choose_random_way(const throng_follower *f, throng_stand from) {
    GLOBAL const uint32_t *islands = f->place->graph.islands;
    uint32_t serial = f->group ? f->group->leader : f->self->serial;
    for (uint32_t draws = 0, searches = 0; draws < MAX_DRAWS && searches < MAX_SEARCHES; draws++) {
        f->plan->point = random_spot(f, serial, draws);
        uint32_t triangle = throng_area_locate(f->place->ground, f->plan->point);
        if (triangle == THRONG_NONE || from.triangle == THRONG_NONE ||
            islands[triangle] != islands[from.triangle])
            continue;
        throng_answer answer;
        if (throng_find_way(f, from, NULL, true, &answer)) {
            throng_take_way(f, &answer, THRONG_GOING);
            return true;
        }
        searches++;
    }
    return false;
}

static void stand_at(const throng_follower *f, throng_spot home, throng_person_status status) {
    *f->aim = (throng_aim){home.x, home.y, 0, THRONG_AIM_STOP};
    f->self->pace &= 0xffff;
    throng_set_status(f->body, status);
}

// A wanderer whom obstacles shut in keeps trying other goals.
static void give_up(const throng_follower *f) {
    bool shut_in = is_random(f) && f->world->obstacles.live;
    throng_answer answer;
    shut_in = shut_in && throng_find_way(f, throng_stand_of(f), NULL, false, &answer);
    if (!shut_in && throng_status_of(f->body) != THRONG_UNREACHABLE) f->self->tag |= THRONG_NEWS;
    stand_at(f, throng_spot_of(f->body), shut_in ? THRONG_WAITING : THRONG_UNREACHABLE);
    f->plan->phase = THRONG_LOST;
    if (is_random(f)) f->aim->manner |= THRONG_AIM_RETRY;
}

static void start_stop(const throng_follower *f) {
    throng_stand from = throng_stand_of(f);
    f->plan->phase = THRONG_FRESH;
    f->plan->switches = 0;
    if (!(is_random(f) ? choose_random_way(f, from) : throng_choose_way(f, from))) give_up(f);
}

static bool find_way_again(const throng_follower *f, throng_stand from) {
    if (!is_random(f)) return throng_choose_way(f, from);
    throng_answer answer;
    if (!throng_find_way(f, from, NULL, true, &answer)) return choose_random_way(f, from);
    throng_take_way(f, &answer, THRONG_GOING);
    return true;
}

static bool has_reached(const throng_follower *f) {
    throng_spot at = throng_spot_of(f->body);
    GLOBAL const throng_goal *area = throng_area_of(f);
    if (area && throng_goal_holds(area, f->place, at)) return true;
    if (f->plan->way.node != THRONG_NONE || f->plan->way.gate) return false;
    // Walls may leave a body only a sliver of the area.
    if (area) return throng_distance(at, f->plan->way.end) < THRONG_INSET - 4;
    return throng_distance(at, f->plan->point) <= THRONG_ARRIVAL * THRONG_METRE ||
           throng_distance(at, f->plan->way.end) <= CLOSE_ENOUGH;
}

// Somebody who stays in an area walks on to a spot of their own, so as not to block its edge.
static throng_spot find_home(const throng_follower *f) {
    GLOBAL const throng_goal *area = throng_area_of(f);
    if (!area) return f->plan->way.end;
    throng_stand from = throng_stand_of(f);
    int32_t radius = throng_radius_of(f->body);
    for (uint32_t draws = 0; draws < MAX_DRAWS / 4 && from.triangle != THRONG_NONE; draws++) {
        uint32_t serial = f->group ? f->group->leader : f->self->serial;
        throng_stand home = throng_stand_clear(f->place, random_spot(f, serial, draws), radius);
        bool stays_in = true;
        for (int part = 1; part <= 8; part++)
            stays_in &=
                throng_goal_holds(area, f->place, throng_between(from.at, home.at, part / 8.0));
        float width = throng_width_of(radius);
        if (stays_in && throng_see_spot(&f->place->graph, from, home.at, width) != THRONG_NONE &&
            throng_obstacles_allow(&f->world->obstacles, from.at, home.at, width))
            return home.at;
    }
    return throng_spot_of(f->body);
}

// Where many will stand round one point, each goes on past it for a while if they can. Otherwise
// the crowd would trail back along the way that they came.
static void go_on_past(const throng_follower *f) {
    double walkers = f->plan->route ? f->world->walkers[f->plan->route - 1] : 1;
    double onward = throng_radius_of(f->body) * (GATHERING * sqrt(walkers) - 2);
    if (onward <= 0 || throng_stop_of(f)->given.kind != THRONG_STOP_POINT) return;
    double luck =
        throng_uniform(throng_random(f->world->seed, THRONG_STREAM_MANNER, f->self->serial, 1));
    throng_point turn = throng_direction_of(FANNING * (2 * luck - 1)),
                 ahead = throng_heading_of(f->self);
    throng_spot end = f->plan->way.end;
    throng_spot home = {end.x + throng_round(onward * (ahead.x * turn.x - ahead.y * turn.y)),
                        end.y + throng_round(onward * (ahead.x * turn.y + ahead.y * turn.x))};
    throng_stand from = throng_stand_of(f);
    if (from.triangle == THRONG_NONE ||
        throng_see_spot(&f->place->graph, from, home, throng_width_of(f->radius)) == THRONG_NONE)
        return;
    *f->aim = (throng_aim){home.x, home.y, 0, THRONG_AIM_STOP | THRONG_AIM_PATIENT};
    throng_set_alarm(f->aim, f->world->ticks + throng_ticks_in(f->world, GATHERING_SECONDS));
}

// They make for a spot in their area for a fair time, and then stand wherever they are.
static void move_in(const throng_follower *f, throng_spot home) {
    double speed = fmax(f->plan->speed / THRONG_SPEED_UNITS, 0.1);
    double seconds = 1.5 * throng_metres(throng_spot_of(f->body), home) / speed + 3;
    *f->aim = (throng_aim){home.x, home.y, 0, THRONG_AIM_STOP};
    throng_set_alarm(f->aim, f->world->ticks + throng_ticks_in(f->world, seconds));
}

static void stay_in_area(const throng_follower *f) {
    GLOBAL const throng_goal *area = throng_area_of(f);
    throng_spot at = throng_spot_of(f->body), edge;
    bool may_return = area && f->plan->switches < MAX_RETURNS;
    *f->aim = (throng_aim){at.x, at.y, 0, THRONG_AIM_NONE | (may_return ? THRONG_AIM_RETRY : 0)};
    if (!may_return || throng_goal_holds(area, f->place, at) ||
        !throng_goal_sight(area, f->place, at, THRONG_NONE, f->radius, &edge))
        return;
    f->plan->switches++;
    throng_spot deeper = throng_between(at, edge, 1 + 1.5 / (throng_metres(at, edge) + 0.01));
    move_in(f, throng_goal_holds(area, f->place, deeper) ? deeper : edge);
}

// `rested` means that they already have a spot to stand on.
static void leave_stop(const throng_follower *f, bool rested) {
    if (!throng_at_last_stop(f) || f->plan->then == THRONG_REPEAT) {
        f->plan->stop = throng_at_last_stop(f) ? 0 : throng_stop_of(f)->end;
        f->plan->legs++;
        start_stop(f);
        return;
    }
    bool moves_in = f->plan->then == THRONG_STAY && !rested;
    stand_at(f, moves_in ? find_home(f) : throng_spot_of(f->body), THRONG_ARRIVED);
    f->plan->phase = THRONG_DONE;
    f->plan->seen = (uint16_t)f->world->ticks;
    f->plan->switches = 0;
    f->self->tag |= THRONG_NEWS;
    if (moves_in && throng_area_of(f)) move_in(f, throng_aim_spot(f->aim));
    else if (moves_in) go_on_past(f);
}

static void reach_stop(const throng_follower *f) {
    uint32_t ticks = f->plan->route ? throng_ticks_in(f->world, throng_stop_of(f)->given.wait) : 0;
    if (!ticks) {
        leave_stop(f, false);
        return;
    }
    stand_at(f, find_home(f), THRONG_WAITING);
    f->plan->phase = THRONG_RESTING;
    f->plan->seen = (uint16_t)f->world->ticks;
    throng_set_alarm(f->aim, f->world->ticks + ticks);
}

static void resume(const throng_follower *f) {
    switch ((throng_phase)f->plan->phase) {
    case THRONG_FRESH:
    case THRONG_LOST: start_stop(f); break;
    case THRONG_GOING:
    case THRONG_HELD:
        if (!find_way_again(f, throng_stand_of(f))) give_up(f);
        break;
    case THRONG_RESTING: leave_stop(f, true); break;
    case THRONG_DONE: stay_in_area(f); break;
    default: break;
    }
}

PORTABLE void throng_plan_row(throng_world *world, throng_searcher *searcher, uint32_t row) {
    throng_follower f = follower_of(world, searcher, row, &world->rows.bodies[row], false);
    f.self->tag &= ~THRONG_UNPLANNED;
    if (!(f.self->tag & THRONG_ABOARD)) resume(&f);
}

// Steering sees only one tick, so it cannot tell shuffling from getting on. Somebody who has been
// on one spot by a door for several reviews may lose patience, and make one of the highest claims.
static void notice_if_stuck(const throng_follower *f) {
    GLOBAL throng_plan *plan = f->plan;
    if ((f->self->serial + (uint32_t)f->world->ticks) % throng_review_ticks(f->world)) return;
    uint32_t patch =
        (uint32_t)(f->body->x >> PATCH_SHIFT & 7) | (uint32_t)(f->body->y >> PATCH_SHIFT & 7) << 3;
    plan->stuck = patch == plan->patch ? plan->stuck + (plan->stuck < 3) : 0;
    plan->patch = patch & 63;
    bool by_door = f->self->poise >> THRONG_HASTE_SHIFT & THRONG_MOST_HASTE;
    if (plan->stuck < 3 || !by_door || f->aim->manner & (THRONG_AIM_PATIENT | THRONG_AIM_QUEUE) ||
        f->self->tag & (THRONG_HAS_PRIORITY | THRONG_IS_PINNED) || !(f->self->pace & 0xffff) ||
        !one_in(f, OUTBURST))
        return;
    f->body->state = (f->body->state & ~THRONG_CLAIM_MASK) | THRONG_CLAIM_OUTBURST
                                                                 << THRONG_CLAIM_SHIFT;
}

static throng_errand review_walker(const throng_follower *f) {
    notice_if_stuck(f);
    if (has_reached(f)) return THRONG_ERRAND_STOP;
    throng_stand from = throng_stand_of(f);
    // If a push has left them where no way starts, they keep to the old one until they are clear.
    if (from.triangle == THRONG_NONE) return THRONG_NO_ERRAND;
    if (throng_guide_wants_way(f)) return THRONG_ERRAND_WAY;
    return throng_keep_to_way(f, from) && !throng_should_reconsider(f) ? THRONG_NO_ERRAND
                                                                       : THRONG_ERRAND_WAY;
}

// Sends them to the most open spot that they can see within a few steps.
static void step_out_of_way(const throng_follower *f) {
    throng_stand from = throng_stand_of(f);
    int32_t radius = throng_radius_of(f->body);
    double best = 0;
    for (int i = 0; i < 48 && from.triangle != THRONG_NONE; i++) {
        throng_point way = throng_direction_of(THRONG_GOLDEN_ANGLE * i);
        double far = radius + (0.5 + 0.04 * i) * THRONG_METRE;
        throng_spot to = {from.at.x + throng_round(far * way.x),
                          from.at.y + throng_round(far * way.y)};
        double room = throng_walls_distance(&f->place->walls, to, radius + THRONG_METRE, NULL);
        if (room <= best ||
            throng_see_spot(&f->place->graph, from, to, throng_width_of(radius)) == THRONG_NONE ||
            !throng_obstacles_allow(&f->world->obstacles, from.at, to, throng_width_of(radius)))
            continue;
        best = room;
        throng_send_aside(f->aim, to);
    }
}

static throng_follower moved_follower(throng_world *world, throng_searcher *searcher,
                                      uint32_t row) {
    return follower_of(world, searcher, row, &world->spare.bodies[row], true);
}

PORTABLE throng_errand throng_review_chore(throng_world *world, throng_chore *chore) {
    throng_follower f = moved_follower(world, NULL, chore->row);
    GLOBAL throng_aim *aim = f.aim;
    if (throng_is_carried(aim->manner)) {
        throng_review_carried(world, chore->row);
        return THRONG_NO_ERRAND;
    }
    if (aim->manner & THRONG_AIM_ONWARD) return review_walker(&f);
    if (throng_metres(throng_spot_of(f.body), throng_aim_spot(aim)) < OUT_OF_WAY ||
        one_in(&f, INSISTENCE))
        aim->manner &= ~THRONG_AIM_INSIST;
    if (chore->blocker == (uint32_t)THRONG_CORNERED) step_out_of_way(&f);
    else if (chore->blocker != chore->row)
        *aim = (throng_aim){f.body->x, f.body->y, aim->onward, aim->manner};
    chore->blocker = chore->row;
    if (aim->manner & THRONG_AIM_ALARM)
        return aim->onward == throng_low_bits(world->ticks) ? THRONG_ERRAND_RESUME
                                                            : THRONG_NO_ERRAND;
    if (!(aim->manner & THRONG_AIM_RETRY) || f.self->tag & THRONG_NEWS) return THRONG_NO_ERRAND;
    f.plan->legs += f.plan->phase == THRONG_LOST;
    return THRONG_ERRAND_RESUME;
}

PORTABLE void throng_run_errand(throng_world *world, throng_searcher *searcher, uint32_t row,
                                throng_errand errand) {
    throng_follower f = moved_follower(world, searcher, row);
    if (errand == THRONG_ERRAND_STOP) reach_stop(&f);
    if (errand == THRONG_ERRAND_RESUME) resume(&f);
    if (errand != THRONG_ERRAND_WAY) return;
    throng_stand from = throng_stand_of(&f);
    if (!find_way_again(&f, from)) throng_return_to_way(&f, from);
}

PORTABLE bool throng_note_blocker(throng_world *world, throng_chore chore) {
    GLOBAL throng_aim *aim = &world->rows.aims[chore.row];
    if (chore.blocker == chore.row || !(aim->manner & THRONG_AIM_POINT)) return false;
    aim->onward = (int32_t)chore.blocker;
    return true;
}

// It is, if their blocker stood for good on the spot that they want, or wanted it too.
// One who has only stopped on this tick does not count yet, since another process may have them.
PORTABLE bool throng_judge_row(throng_world *world, uint32_t row) {
    throng_follower f = moved_follower(world, NULL, row);
    uint32_t blocker = (uint32_t)f.aim->onward;
    f.aim->onward = 0;
    GLOBAL const throng_body *body = &world->rows.bodies[blocker];
    GLOBAL const throng_plan *plan = throng_plan_of(world, blocker);
    bool pinned = world->rows.selves[blocker].tag & THRONG_IS_PINNED;
    bool stands = plan->phase == THRONG_DONE || (plan->phase == THRONG_RESTING && f.group);
    if (!pinned && (!stands || plan->seen == (uint16_t)world->ticks)) return false;
    double room = throng_radius_of(f.body) + throng_radius_of(body);
    return throng_distance(f.plan->point, pinned ? throng_spot_of(body) : plan->point) < room;
}

PORTABLE void throng_settle_row(throng_world *world, throng_searcher *searcher, uint32_t row) {
    throng_follower f = moved_follower(world, searcher, row);
    reach_stop(&f);
    if (f.plan->phase == THRONG_RESTING ||
        !(f.aim->manner & (THRONG_AIM_ONWARD | THRONG_AIM_ALARM)))
        f.aim->manner |= THRONG_AIM_NONE;
}
