// Turns states into commands to the world. Each person's orders are compared with what their states
// ask on every step, so one that has to wait, as on a stair, is given later.
#include "gpu/gpu.h"
#include "mind/troupe_world.h"

#define FOR_GOOD (1U << 30) // Ticks.
#define FULL_PULL 100.0     // In thousandths. With less, those whom only maps move slow down.

typedef struct pupil {
    throng_troupe *troupe;
    const throng_actor *actor;
    throng_mind *mind;
    uint32_t slot, row;
    throng_status status;
    throng_error *err;
} pupil;

static void give(pupil *p, throng_command command) {
    throng_world *world = p->troupe->world;
    command.slot = p->slot;
    // Their row is at hand, which saves looking up everybody's.
    if (!world->gpu) world->slots[p->slot].row = p->row;
    if (p->status == THRONG_OK) p->status = throng_give_command(world, command, p->err);
}

// ---- Where they go ----

static void remember_plan(const pupil *p) {
    const throng_world *world = p->troupe->world;
    const throng_plan *plan = &world->plans[p->slot];
    throng_own_plan *own = &p->troupe->own_plans[p->slot];
    own->route =
        (throng_route_id){plan->route, plan->route ? world->routes[plan->route - 1].generation : 0};
    own->has_goal = plan->phase != THRONG_IDLE && plan->phase != THRONG_DRIVEN && !plan->route;
    own->goal = own->has_goal ? plan->point : (throng_spot){0, 0};
    own->stop = plan->stop;
    own->then = plan->then;
}

// A route that has been removed since leaves them with none.
static throng_command resumption(const pupil *p) {
    const throng_own_plan *own = &p->troupe->own_plans[p->slot];
    if (own->has_goal)
        return (throng_command){
            .kind = THRONG_COMMAND_GOAL, .at = own->goal, .then = (uint8_t)own->then};
    throng_command command = {.kind = THRONG_COMMAND_ROUTE};
    throng_route_id id = {own->route.slot - 1, own->route.generation};
    const throng_route *route = own->route.slot ? throng_find_route(p->troupe->world, id) : NULL;
    if (!route || own->stop >= route->stop_count) return command;
    throng_name_route(p->troupe->world, id, &command);
    command.serial = own->stop;
    return command;
}

static uint32_t going_for(const throng_mind *mind, int32_t go) {
    return go == THRONG_GO_NOWHERE ? mind->going | THRONG_HALTED : (uint32_t)go;
}

// To halt is to wait, which keeps their plan, and a wanderer's goal.
static void send(pupil *p, uint32_t going) {
    uint32_t from = p->mind->going & ~THRONG_HALTED, to = going & ~THRONG_HALTED;
    p->mind->going = going;
    if (from == to) {
        if (to != THRONG_GO_MAPS)
            give(p, (throng_command){.kind = THRONG_COMMAND_WAIT,
                                     .number = going & THRONG_HALTED ? FOR_GOOD : 1});
        return;
    }
    if (from == THRONG_GO_ROUTE) remember_plan(p);
    if (to == THRONG_GO_ROUTE) give(p, resumption(p));
    if (to < THRONG_GO_JOURNEY) return;
    throng_command command = {.kind = THRONG_COMMAND_ROUTE};
    throng_name_route(p->troupe->world,
                      p->troupe->routes[p->mind->machine - 1][to - THRONG_GO_JOURNEY], &command);
    give(p, command);
}

// ---- How fast ----

static void set_speed(pupil *p, const throng_conduct *conduct) {
    throng_world *world = p->troupe->world;
    throng_own_plan *own = &p->troupe->own_plans[p->slot];
    uint32_t speed = 0;
    if (!p->mind->speed) own->speed = world->plans[p->slot].speed;
    if (conduct->speed_kind != THRONG_UNSAID) {
        int32_t amount =
            conduct->speed_word ? ((int32_t *)p->mind)[conduct->speed_word] : conduct->speed;
        double unit =
            conduct->speed_kind == THRONG_SPEED_PACE ? (double)own->speed : THRONG_SPEED_UNITS;
        speed = 1 + (uint32_t)throng_round(throng_clamp(
                        unit * amount / 1000, 0, throng_top_speed(world) * THRONG_SPEED_UNITS));
    }
    if (speed == p->mind->speed) return;
    p->mind->speed = speed;
    uint16_t units = (uint16_t)(speed ? speed - 1 : own->speed);
    throng_order_admit(world, world->largest, units);
    give(p, (throng_command){.kind = THRONG_COMMAND_SPEED, .speed = units});
}

// ---- Steering by maps ----

// The steering kernel still keeps them out of walls and off each other.
static void drive(pupil *p, bool is_new) {
    const throng_world *world = p->troupe->world;
    double x = p->actor->pull_x, y = p->actor->pull_y;
    double speed = p->mind->speed ? p->mind->speed - 1 : p->troupe->own_plans[p->slot].speed;
    double scale =
        p->mind->going & THRONG_HALTED ? 0 : speed / fmax(sqrt(x * x + y * y), FULL_PULL);
    int32_t velocity = throng_pack(x * scale, y * scale);
    const throng_aim *aim = &world->rows.aims[p->row];
    if (is_new || !(aim->manner & THRONG_AIM_DRIVEN) || aim->onward != velocity)
        give(p, (throng_command){.kind = THRONG_COMMAND_DRIVE, .word = velocity});
}

// Turns them from their way by the part of the pull that lies across it.
static void lean(pupil *p) {
    const throng_world *world = p->troupe->world;
    throng_aim aim = world->rows.aims[p->row];
    const throng_body *body = &world->rows.bodies[p->row];
    bool is_pulled = p->actor->pull_x || p->actor->pull_y;
    if (!(aim.manner & THRONG_AIM_ONWARD) || (!is_pulled && !(aim.manner >> THRONG_VEER_SHIFT)))
        return;
    double x = (double)aim.x - body->x, y = (double)aim.y - body->y;
    double across = (x * p->actor->pull_y - y * p->actor->pull_x) / (sqrt(x * x + y * y) + 1);
    int32_t before = aim.manner;
    throng_set_veer(&aim, across / 1000);
    if (aim.manner != before)
        give(p, (throng_command){.kind = THRONG_COMMAND_VEER,
                                 .word = aim.manner >> THRONG_VEER_SHIFT});
}

// ---- Everybody ----

// What somebody's states ask of them now.
typedef struct brief {
    throng_conduct conduct;
    uint32_t going;
    bool is_new, driven, paced;
} brief;

static inline brief brief_for(const throng_troupe *troupe, const throng_actor *actor,
                              const throng_mind *mind) {
    brief b;
    b.conduct = throng_conduct_in(troupe->machines[actor->machine - 1], mind->states);
    bool on_link = actor->sheet >= (int32_t)troupe->world->place->storey_count;
    b.going = on_link ? mind->going : going_for(mind, b.conduct.go);
    b.is_new = b.going != mind->going;
    b.driven = (b.going & ~THRONG_HALTED) == THRONG_GO_MAPS;
    b.paced = b.conduct.speed_kind != THRONG_UNSAID || mind->speed || (b.driven && b.is_new);
    return b;
}

// A GPU's plans are fetched only on a step when somebody's own is to be remembered.
static bool needs_plans(const throng_troupe *troupe) {
    const throng_actor *actors = troupe->board.actors;
    for (const throng_actor *actor = actors; actor < actors + troupe->board.beat.count; actor++) {
        if (!actor->machine) continue;
        const throng_mind *mind = throng_actor_mind(troupe, actor);
        brief b = brief_for(troupe, actor, mind);
        bool leaves_route = (mind->going & ~THRONG_HALTED) == THRONG_GO_ROUTE &&
                            (b.going & ~THRONG_HALTED) != THRONG_GO_ROUTE;
        if (leaves_route || (b.paced && !mind->speed)) return true;
    }
    return false;
}

static throng_status direct(throng_troupe *troupe, const throng_actor *actor, uint32_t row,
                            throng_error *err) {
    throng_mind *mind = throng_actor_mind(troupe, actor);
    brief b = brief_for(troupe, actor, mind);
    bool steers = troupe->machines[actor->machine - 1]->table.pull_count > 0;
    if (!b.is_new && !b.paced && !b.driven && !steers) return THRONG_OK;
    const throng_self *self = &troupe->world->rows.selves[row];
    pupil p = {troupe, actor, mind, throng_slot_of(self), row, THRONG_OK, err};
    if (b.paced) set_speed(&p, &b.conduct);
    if (b.is_new) send(&p, b.going);
    if (b.driven && !(self->tag & THRONG_ABOARD)) drive(&p, b.is_new);
    else if (steers && !b.is_new) lean(&p);
    return p.status;
}

throng_status throng_give_orders(throng_troupe *troupe, throng_error *err) {
    throng_gpu *gpu = troupe->world->gpu;
    if (gpu && needs_plans(troupe) && !throng_gpu_fetch(gpu, THRONG_FETCH_ALL))
        return throng_gpu_status(gpu, err);
    const throng_board *board = &troupe->board;
    throng_status status = THRONG_OK;
    for (int32_t who = 0; who < board->beat.count && status == THRONG_OK; who++) {
        const throng_actor *actor = &board->actors[who];
        uint32_t row = troupe->rows[who] & ~THRONG_RESTLESS;
        if (actor->machine &&
            (actor->outcome != actor->states || troupe->rows[who] != row || actor->pull_x ||
             actor->pull_y || troupe->world->rows.aims[row].manner >> THRONG_VEER_SHIFT))
            status = direct(troupe, actor, row, err);
    }
    return status;
}
