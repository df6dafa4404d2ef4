// Making, solving and reading a policy.
#include "route/policy.h"

#include "base/def.h"
#include "base/memory.h"
#include "base/try.h"
#include "kernels/lanes_plain.h"

#include "kernels/policy_backup.h"

static const throng_policy_def defaults = {.discount = 1};

void throng_policy_def_init_sized(throng_policy_def *def, size_t size) {
    throng_def_init(def, size, &defaults, sizeof defaults);
}

double throng_policy_power(double base, double exponent) {
    double result = 1, factor = base;
    for (int whole = (int)exponent; whole > 0; whole--) result *= base;
    exponent -= floor(exponent);
    for (int bit = 0; bit < 40; bit++) {
        factor = sqrt(factor);
        exponent *= 2;
        if (exponent < 1) continue;
        result *= factor;
        exponent--;
    }
    return result;
}

throng_status throng_policy_check_chances(double discount, double slip, throng_error *err) {
    if (!(discount > 0 && discount <= 1))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "discount is %.10g; expected a number above 0 and at most 1", discount);
    return throng_check_limits(&(throng_limit){"slip", slip, 0, THRONG_MAX_SLIP}, 1, err);
}

static throng_status check_def(const throng_policy_def *def, throng_error *err) {
    const throng_limit limits[] = {
        {"columns", def->columns, 1, THRONG_MAX_POLICY_SIDE},
        {"rows", def->rows, 1, THRONG_MAX_POLICY_SIDE},
        {"goal_count", def->goals ? def->goal_count : 0, 1, (double)def->columns * def->rows},
        {"simd", def->simd, THRONG_SIMD_AUTO, THRONG_SIMD_NEON},
        {"device", def->device, THRONG_DEVICE_CPU, THRONG_DEVICE_CUDA}};
    RETURN_IF_FAILED(throng_check_limits(limits, sizeof limits / sizeof *limits, err));
    if (!throng_simd_available(def->simd))
        return throng_fail(err, THRONG_UNSUPPORTED, "this machine cannot run %s; it has %s",
                           throng_simd_name(def->simd), throng_simd_name(throng_simd_best()));
    return throng_policy_check_chances(def->discount, def->slip, err);
}

static throng_status lay_out(throng_policy *p, const throng_policy_def *def, throng_error *err) {
    enum { TILE = THRONG_POLICY_TILE };
    p->columns = def->columns;
    p->rows = def->rows;
    p->across = (def->columns + TILE - 1) / TILE + 2;
    p->tile_count = ((def->rows + TILE - 1) / TILE + 2) * p->across;
    // A discount that rounded to 0 would make a wall's cost to go NaN.
    double discount = fmax(def->discount, 1e-20);
    p->rules = (throng_policy_rules){
        .discount = {(float)discount, (float)throng_policy_power(discount, sqrt(2))},
        .slip = def->slip < 1e-9 ? 0 : (float)def->slip,
        .stride = (int32_t)(p->across * TILE),
        .cells = p->tile_count * TILE * TILE,
        .stamps = p->tile_count};
    p->run = throng_engine_kernels(def->simd);
    p->base.to_go = throng_allocate(&p->allocator, p->rules.cells, sizeof(float));
    p->base.costs = throng_allocate(&p->allocator, p->rules.cells, sizeof(float));
    p->tiles = throng_allocate(&p->allocator, p->tile_count, sizeof *p->tiles);
    p->heap = throng_allocate(&p->allocator, p->tile_count, sizeof *p->heap);
    p->stamps = throng_allocate(&p->allocator, 2 * p->rules.stamps + 1, sizeof *p->stamps);
    if (!p->base.to_go || !p->base.costs || !p->tiles || !p->heap || !p->stamps)
        return throng_fail_memory(err);
    for (uint32_t tile = p->across; tile < p->tile_count - p->across; tile++)
        p->tiles[tile].holds_cells = (tile + 1) % p->across > 1;
    return THRONG_OK;
}

static bool is_a_cost(float cost) {
    return ((cost >= (float)THRONG_MIN_COST) & (cost <= (float)THRONG_MAX_COST)) |
           (cost == INFINITY);
}

static void wall_off(throng_policy *p, uint32_t first, uint32_t end) {
    for (uint32_t cell = first; cell < end; cell++)
        p->base.to_go[cell] = p->base.costs[cell] = INFINITY;
}

static throng_status take_costs(throng_policy *p, const float *given, throng_error *err) {
    uint32_t done = 0;
    for (uint32_t row = 0; row < p->rows; row++) {
        uint32_t first = throng_policy_index(p, 0, row), sound = 0;
        float *costs = p->base.costs + first, *to_go = p->base.to_go + first;
        size_t columns = p->columns;
        wall_off(p, done, first);
        done = first + p->columns;
        if (given) memcpy(costs, given + row * columns, columns * sizeof *costs);
        for (size_t x = 0; !given && x < columns; x++) costs[x] = 1;
        for (size_t x = 0; x < columns; x++) {
            sound += is_a_cost(costs[x]);
            to_go[x] = costs[x] > THRONG_UNREACHED ? costs[x] : THRONG_UNREACHED;
        }
        for (uint32_t x = 0; sound < columns && x < columns; x++)
            if (!is_a_cost(costs[x]))
                return throng_fail(err, THRONG_BAD_ARGUMENT,
                                   "the cost in column %u of row %u is %g; expected %g to %g, or "
                                   "INFINITY",
                                   x, row, costs[x], THRONG_MIN_COST, THRONG_MAX_COST);
    }
    wall_off(p, done, p->rules.cells);
    return THRONG_OK;
}

static throng_status take_goals(throng_policy *p, const throng_policy_def *def, throng_error *err) {
    for (const throng_policy_cell *goal = def->goals; goal < def->goals + def->goal_count; goal++) {
        const throng_limit limits[] = {
            {"a goal's column", goal->column, 0, p->columns - 1},
            {"a goal's row", goal->row, 0, p->rows - 1},
            {"a reward", goal->amount, -THRONG_MAX_REWARD, THRONG_MAX_REWARD}};
        RETURN_IF_FAILED(throng_check_limits(limits, sizeof limits / sizeof *limits, err));
        uint32_t cell = throng_policy_index(p, goal->column, goal->row);
        if (p->base.to_go[cell] == INFINITY)
            return throng_fail(
                err, THRONG_BAD_ARGUMENT,
                "the goal in column %u of row %u is in a wall; expected an open cell", goal->column,
                goal->row);
        p->base.to_go[cell] = least(0 - goal->amount, p->base.to_go[cell]);
        p->base.costs[cell] = INFINITY;
        throng_policy_wake(p, cell, p->base.to_go[cell]);
    }
    return THRONG_OK;
}

static throng_status solve(throng_policy *p, const throng_policy_def *def, throng_error *err) {
    RETURN_IF_FAILED(lay_out(p, def, err));
    RETURN_IF_FAILED(take_costs(p, def->costs, err));
    RETURN_IF_FAILED(take_goals(p, def, err));
    p->owns_engine = !p->engine && def->device != THRONG_DEVICE_CPU;
    if (p->owns_engine)
        RETURN_IF_FAILED(throng_policy_open_engine(def->device, def->device_number, &p->allocator,
                                                   &p->engine, err));
    return throng_policy_relax(p, p->base, 1, p->tile_count / p->across - 1, err);
}

throng_status throng_policy_solve_on(const throng_policy_def *def, throng_engine *engine,
                                     throng_policy **out, throng_error *err) {
    if (!out) return throng_fail(err, THRONG_BAD_ARGUMENT, "`out` is NULL");
    *out = NULL;
    throng_policy_def own = defaults;
    RETURN_IF_FAILED(throng_def_read(&own, sizeof own, sizeof own, def, "throng_policy_def", err));
    RETURN_IF_FAILED(check_def(&own, err));
    throng_policy *p = throng_allocate(&own.allocator, 1, sizeof *p);
    if (!p) return throng_fail_memory(err);
    p->allocator = own.allocator;
    p->engine = engine;
    throng_status status = solve(p, &own, err);
    if (status == THRONG_OK) *out = p;
    else throng_policy_destroy(p);
    return status;
}

throng_status throng_policy_solve(const throng_policy_def *def, throng_policy **out,
                                  throng_error *err) {
    return throng_policy_solve_on(def, NULL, out, err);
}

void throng_policy_destroy(throng_policy *policy) {
    if (!policy) return;
    const throng_allocator allocator = policy->allocator;
    if (policy->owns_engine) throng_engine_close(policy->engine);
    void *const blocks[] = {policy->base.to_go,    policy->base.costs, policy->adapted.to_go,
                            policy->adapted.costs, policy->tiles,      policy->heap,
                            policy->stamps,        policy->extras,     policy->marks,
                            policy->marked,        policy->path,       policy};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
        throng_release(&allocator, blocks[i]);
}

int throng_policy_choose(const throng_policy *p, throng_policy_planes planes, uint32_t cell,
                         float prices[8]) {
    if (planes.costs[cell] == INFINITY || planes.to_go[cell] >= THRONG_UNREACHED)
        return THRONG_NO_MOVE;
    price_moves(&p->rules, planes.to_go + cell, planes.costs[cell], prices);
    int best = 0;
    for (int move = 1; move < 8; move++) best = prices[move] < prices[best] ? move : best;
    return best;
}

float throng_policy_value(const throng_policy *policy, uint32_t column, uint32_t row) {
    if (!policy || column >= policy->columns || row >= policy->rows) return -INFINITY;
    uint32_t cell = throng_policy_index(policy, column, row);
    float to_go = throng_policy_planes_at(policy, cell).to_go[cell];
    return to_go < THRONG_UNREACHED ? 0 - to_go : -INFINITY;
}

int throng_policy_move(const throng_policy *policy, uint32_t column, uint32_t row) {
    if (!policy || column >= policy->columns || row >= policy->rows) return -1;
    uint32_t cell = throng_policy_index(policy, column, row);
    float prices[8];
    int move = throng_policy_choose(policy, throng_policy_planes_at(policy, cell), cell, prices);
    return move == THRONG_NO_MOVE ? -1 : move;
}
