// What the host's commands do to a person's row and plan.
#include "world/stages.h"

#define STROLLING 0.15 // Metres a second, below which others take somebody placed for a post.

static void set_claim(GLOBAL throng_body *body, int32_t claim) {
    body->state = (body->state & ~THRONG_CLAIM_MASK) | claim << THRONG_CLAIM_SHIFT;
}

static int32_t claim_by_rank(int32_t tag) {
    if (tag & THRONG_IS_PINNED) return THRONG_CLAIM_PINNED;
    return tag & THRONG_HAS_PRIORITY ? THRONG_CLAIM_PRIORITY : 0;
}

// Whoever was placed gets back the claim of their rank.
static void take_back(throng_world *world, uint32_t row) {
    if (throng_is_placed(world->rows.aims[row].manner))
        set_claim(&world->rows.bodies[row], claim_by_rank(world->rows.selves[row].tag));
}

static void stand_still(throng_world *world, uint32_t row) {
    GLOBAL throng_body *body = &world->rows.bodies[row];
    world->rows.selves[row].tag &= ~THRONG_UNPLANNED;
    world->rows.selves[row].pace &= 0xffff;
    world->rows.aims[row] = (throng_aim){body->x, body->y, 0, THRONG_AIM_STOP};
    throng_set_status(body, THRONG_WAITING);
}

static void forget_route(throng_world *world, GLOBAL throng_plan *plan) {
    if (plan->route) throng_tally(&world->walkers[plan->route - 1], THRONG_MINUS_ONE);
    plan->route = 0;
}

// Leaves the person waiting where they are, with no goal.
static GLOBAL throng_plan *drop_plan(throng_world *world, uint32_t row) {
    GLOBAL throng_plan *plan = throng_plan_of(world, row);
    forget_route(world, plan);
    take_back(world, row);
    plan->point = throng_spot_of(&world->rows.bodies[row]);
    if (!(world->rows.selves[row].tag & THRONG_ABOARD))
        plan->way = throng_straight_way(plan->point);
    plan->legs += plan->phase != THRONG_IDLE;
    plan->stop = plan->switches = plan->then = 0;
    plan->phase = THRONG_IDLE;
    world->rows.selves[row].tag &= ~THRONG_NEWS;
    stand_still(world, row);
    return plan;
}

PORTABLE void throng_replan_row(throng_world *world, uint32_t row) {
    uint8_t phase = throng_plan_of(world, row)->phase;
    if (phase < THRONG_FRESH || phase > THRONG_LOST ||
        world->rows.aims[row].manner & THRONG_AIM_ALARM)
        return;
    world->rows.selves[row].tag |= THRONG_UNPLANNED;
#ifndef THRONG_ON_DEVICE
    world->has_unplanned = true;
#endif
}

static void set_off(throng_world *world, uint32_t row, uint8_t then) {
    GLOBAL throng_plan *plan = throng_plan_of(world, row);
    plan->then = then;
    plan->phase = THRONG_FRESH;
    throng_set_status(&world->rows.bodies[row], THRONG_WALKING);
    throng_replan_row(world, row);
}

static void start_route(throng_world *world, uint32_t row, const throng_command *command) {
    drop_plan(world, row)->route = command->number;
    if (!command->number) return;
    throng_tally(&world->walkers[command->number - 1], 1);
    set_off(world, row, command->then);
}

static void set_speed(throng_world *world, uint32_t row, uint16_t speed) {
    GLOBAL throng_plan *plan = throng_plan_of(world, row);
    GLOBAL throng_self *self = &world->rows.selves[row];
    plan->speed = speed;
    self->pace = (self->pace & ~0xffff) | throng_free_pace(world, plan, world->rows.bodies[row].y);
}

static void set_rank(throng_world *world, uint32_t row, uint8_t rank) {
    const int32_t tags[] = {0, THRONG_HAS_PRIORITY, THRONG_IS_PINNED};
    GLOBAL throng_self *self = &world->rows.selves[row];
    self->tag = (self->tag & ~(THRONG_HAS_PRIORITY | THRONG_IS_PINNED)) | tags[rank];
    if (!throng_is_placed(world->rows.aims[row].manner))
        set_claim(&world->rows.bodies[row], claim_by_rank(self->tag));
}

static void add_row(throng_world *world, const throng_command *command) {
    uint32_t row = throng_tally(&world->row_count, 1);
    bool wheelchair = command->word & THRONG_IN_WHEELCHAIR;
    world->slots[command->slot].row = row;
    world->plans[command->slot] = (throng_plan){{throng_straight_way(command->at)},
                                                command->at,
                                                0,
                                                0,
                                                0,
                                                0,
                                                0,
                                                0,
                                                0,
                                                THRONG_IDLE,
                                                0,
                                                0,
                                                wheelchair,
                                                0,
                                                0};
    world->rows.bodies[row] = (throng_body){command->at.x, command->at.y, 0, command->radius};
    world->rows.selves[row] = (throng_self){command->serial, (int32_t)command->slot, 0,
                                            command->word & THRONG_HEADING_MASK};
    set_rank(world, row, command->rank);
    set_speed(world, row, command->speed);
    start_route(world, row, command);
}

static void start_wait(throng_world *world, uint32_t row, uint32_t ticks) {
    uint8_t phase = throng_plan_of(world, row)->phase;
    if (phase < THRONG_FRESH || phase > THRONG_RESTING || phase == THRONG_LOST) return;
    stand_still(world, row);
    throng_set_alarm(&world->rows.aims[row], world->ticks + ticks - 1);
}

static void drive(throng_world *world, uint32_t row, int32_t velocity, bool by_flow) {
    GLOBAL throng_body *body = &world->rows.bodies[row];
    if (throng_plan_of(world, row)->phase != THRONG_DRIVEN)
        drop_plan(world, row)->phase = THRONG_DRIVEN;
    take_back(world, row);
    world->rows.aims[row] =
        (throng_aim){body->x, body->y, velocity, by_flow ? THRONG_AIM_CARRIED : THRONG_AIM_DRIVEN};
    throng_set_status(body, velocity || by_flow ? THRONG_WALKING : THRONG_WAITING);
}

// The order of the rows relies on nobody going further than a stride, or to another sheet.
static throng_spot within_a_stride(const throng_world *world, throng_spot from, throng_spot to) {
    const throng_place *place = world->place;
    if (throng_sheet_at(place, from.y) != throng_sheet_at(place, to.y)) return from;
    double x = (double)to.x - from.x, y = (double)to.y - from.y, length = sqrt(x * x + y * y);
    double most = throng_top_speed(world) * world->time_step * THRONG_METRE - 1;
    if (length <= most) return to;
    return (throng_spot){from.x + throng_round(x * (most / length)),
                         from.y + throng_round(y * (most / length))};
}

// Others see the velocity of the coming step, and not that of the last.
static void place_row(throng_world *world, uint32_t row, const throng_command *command) {
    GLOBAL throng_body *body = &world->rows.bodies[row];
    GLOBAL throng_self *self = &world->rows.selves[row];
    throng_spot to = within_a_stride(world, throng_spot_of(body), command->at);
    double rate = 1 / (THRONG_METRE * world->time_step);
    double vx = (to.x - body->x) * rate, vy = (to.y - body->y) * rate;
    double speed = sqrt(vx * vx + vy * vy);
    body->velocity = throng_pack(vx * THRONG_SPEED_UNITS, vy * THRONG_SPEED_UNITS);
    drive(world, row, body->velocity, false);
    world->rows.aims[row] = (throng_aim){to.x, to.y, body->velocity, THRONG_AIM_PLACED};

    bool walks = speed >= STROLLING;
    int32_t wish =
        walks ? (throng_round(7 * vx / speed) & 15) | throng_round(7 * vy / speed) * 16 : 0;
    body->state = throng_radius_of(body) | wish * (1 << THRONG_WISH_SHIFT);
    throng_set_status(body, walks ? THRONG_WALKING : THRONG_WAITING);
    set_claim(body, walks ? THRONG_CLAIM_PLACED : THRONG_CLAIM_PINNED);
    if (command->word) self->poise = command->word;
    else if (walks) self->poise = throng_pack_heading(vx / speed, vy / speed);
}

// Members count their stops as the leader does, so that they draw the same random goals.
static void join_group(throng_world *world, uint32_t row, const throng_command *command) {
    GLOBAL throng_plan *plan = throng_plan_of(world, row);
    plan->group = command->number;
    throng_replan_row(world, row);
    if (!plan->group) return;
    GLOBAL throng_group *group = &world->groups[plan->group - 1];
    if (command->kind == THRONG_COMMAND_JOIN) {
        plan->legs = group->legs;
        return;
    }
    throng_define_group(group, world->rows.selves[row].serial, command);
    group->legs = plan->legs;
}

PORTABLE void throng_obey(throng_world *world, throng_command command) {
    uint32_t row = world->slots[command.slot].row;
    switch ((throng_command_kind)command.kind) {
    case THRONG_COMMAND_ADD: add_row(world, &command); break;
    case THRONG_COMMAND_REMOVE:
        drop_plan(world, row)->group = 0;
        world->rows.bodies[row].state |= THRONG_GONE;
        break;
    case THRONG_COMMAND_GOAL:
        drop_plan(world, row)->point = command.at;
        set_off(world, row, command.then);
        break;
    case THRONG_COMMAND_ROUTE:
        start_route(world, row, &command);
        throng_plan_of(world, row)->stop = (uint16_t)command.serial;
        break;
    case THRONG_COMMAND_VEER:
        throng_set_veer(&world->rows.aims[row], command.word / (double)THRONG_VEER_UNITS);
        break;
    case THRONG_COMMAND_NATURE: world->natures[command.slot] = command.word; break;
    case THRONG_COMMAND_FORGET: forget_route(world, &world->plans[command.slot]); break;
    case THRONG_COMMAND_SPEED: set_speed(world, row, command.speed); break;
    case THRONG_COMMAND_RANK: set_rank(world, row, command.rank); break;
    case THRONG_COMMAND_WAIT: start_wait(world, row, command.number); break;
    case THRONG_COMMAND_DRIVE: drive(world, row, command.word, command.number); break;
    case THRONG_COMMAND_PLACE: place_row(world, row, &command); break;
    case THRONG_COMMAND_ASIDE: throng_send_aside(&world->rows.aims[row], command.at); break;
    case THRONG_COMMAND_LEAD:
    case THRONG_COMMAND_JOIN: join_group(world, row, &command); break;
    }
}
