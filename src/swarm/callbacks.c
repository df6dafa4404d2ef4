// Costs and moves that the host gives. They work on copies of the buffers, so any device will do.
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"
#include "base/try.h"
#include "swarm/swarm.h"

static throng_status fetch(throng_swarm *swarm, uint32_t buffer, float **copy, throng_error *err) {
    size_t bytes = throng_engine_size(swarm->engine, buffer);
    if (!*copy) *copy = throng_allocate(&swarm->def.allocator, bytes, 1);
    if (!*copy) return throng_fail_memory(err);
    return throng_engine_read(swarm->engine, buffer, 0, *copy, bytes, err);
}

static throng_status send(throng_swarm *swarm, uint32_t buffer, const float *copy,
                          throng_error *err) {
    return throng_engine_write(swarm->engine, buffer, 0, copy, throng_block_size(copy), err);
}

static float *cell(const throng_swarm *swarm, float *buffer, uint32_t column, uint32_t row) {
    return buffer + (size_t)column * swarm->orders.stride + row;
}

static int32_t state_of(const throng_swarm *swarm, uint32_t row) {
    int32_t state;
    memcpy(&state, cell(swarm, swarm->rows, SWARM_STATE, row), sizeof state);
    return state;
}

static void widen(const throng_swarm *swarm, float *buffer, uint32_t row, double *out) {
    for (uint32_t d = 0; d < swarm->def.dimensions; d++) out[d] = *cell(swarm, buffer, d, row);
}

double throng_swarm_call_cost(throng_swarm *swarm, const double *point) {
    const throng_swarm_def *def = &swarm->def;
    double *argument = swarm->points + def->dimensions, squares = 0;
    for (uint32_t d = 0; d < def->dimensions; d++) {
        argument[d] = (point[d] - swarm->offset[d]) / def->scale;
        if (swarm->info.trap < 0) continue;
        double gap =
            point[d] - swarm->lures[swarm->orders.first_lure * (def->dimensions + 1) + 1 + d];
        squares += gap * gap;
    }
    return def->cost(def->cost_context, argument, def->dimensions) +
           def->trap_slope * sqrt(squares);
}

throng_status throng_swarm_call_costs(throng_swarm *swarm, throng_error *err) {
    RETURN_IF_FAILED(fetch(swarm, SWARM_ROWS, &swarm->rows, err));
    RETURN_IF_FAILED(fetch(swarm, SWARM_TRIALS, &swarm->trials, err));
    bool failed = false; // The rest are spared, since a cost may take minutes.
    for (uint32_t row = 0; row < swarm->def.population; row++) {
        if (!(state_of(swarm, row) & SWARM_MOVED)) continue;
        widen(swarm, swarm->trials, row, swarm->points);
        float cost =
            failed ? NAN : throng_swarm_narrow(throng_swarm_call_cost(swarm, swarm->points));
        *cell(swarm, swarm->rows, SWARM_TRIAL_COST, row) = cost;
        failed = !(cost > -INFINITY);
    }
    return send(swarm, SWARM_ROWS, swarm->rows, err);
}

// Takes what the callback left in `next` as the particle's trial.
static throng_status take_trial(throng_swarm *swarm, const throng_particle *particle,
                                const double *next, throng_error *err) {
    int32_t state = state_of(swarm, particle->index) & ~SWARM_MOVED;
    for (uint32_t d = 0; d < particle->dimensions; d++) {
        if (isnan(next[d]))
            return throng_fail(err, THRONG_BAD_INPUT,
                               "a move's callback gave NaN for coordinate %u of particle %u in "
                               "iteration %u; expected a number",
                               d + 1, particle->index, particle->iteration);
        float x = (float)fmin(fmax(next[d], swarm->axes[d].low), swarm->axes[d].high);
        *cell(swarm, swarm->trials, d, particle->index) = x;
        if (x != particle->position[d]) state |= SWARM_MOVED;
    }
    memcpy(cell(swarm, swarm->rows, SWARM_STATE, particle->index), &state, sizeof state);
    return THRONG_OK;
}

throng_status throng_swarm_call_move(throng_swarm *swarm, const throng_move_def *move, uint64_t key,
                                     throng_error *err) {
    RETURN_IF_FAILED(fetch(swarm, SWARM_ROWS, &swarm->rows, err));
    RETURN_IF_FAILED(fetch(swarm, SWARM_TRIALS, &swarm->trials, err));
    RETURN_IF_FAILED(fetch(swarm, SWARM_POSITIONS, &swarm->positions, err));
    RETURN_IF_FAILED(fetch(swarm, SWARM_BESTS, &swarm->bests, err));
    uint32_t each = swarm->def.dimensions;
    double *position = swarm->points, *next = position + each, *best = next + each;
    for (uint32_t d = 0; d < each; d++) best[d] = swarm->bests[each + d];
    for (uint32_t row = 0; row < swarm->def.population; row++) {
        if (!(state_of(swarm, row) & SWARM_TRIED)) continue;
        widen(swarm, swarm->positions, row, position);
        widen(swarm, swarm->trials, row, next);
        throng_particle particle = {.index = row,
                                    .dimensions = each,
                                    .iteration = swarm->info.iterations,
                                    .random = throng_mix(key ^ row),
                                    .position = position,
                                    .global_best = best,
                                    .cost = *cell(swarm, swarm->rows, SWARM_COST, row)};
        move->callback(move->context, &particle, next);
        RETURN_IF_FAILED(take_trial(swarm, &particle, next, err));
    }
    RETURN_IF_FAILED(send(swarm, SWARM_TRIALS, swarm->trials, err));
    return send(swarm, SWARM_ROWS, swarm->rows, err);
}
