// An iteration. In each move, everybody proposes a trial from the same state, the trials that are
// somewhere new get costs, and each particle keeps its trial or drops it.
#include <stdio.h>

#include "kernels/lanes_plain.h"

#include "base/memory.h"
#include "base/random.h"
#include "base/try.h"
#include "swarm/maths.h"
#include "swarm/swarm.h"

enum { REST_ITERATIONS = 100 };

typedef struct launch {
    const throng_swarm *swarm;
    uint32_t stages;
} launch;

static void run_tile(void *context, uint32_t tile, uint32_t worker) {
    (void)worker;
    const launch *l = context;
    const throng_engine *engine = l->swarm->engine;
    uint32_t begin = tile * SWARM_TILE, left = l->swarm->def.population - begin;
    throng_engine_call(engine, THRONG_MIND_swarm, begin,
                       begin + (left < SWARM_TILE ? left : SWARM_TILE),
                       (throng_mind_words){{l->stages}});
    if (l->stages == SWARM_ACCEPT)
        throng_engine_call(engine, THRONG_MIND_swarm, tile, tile + 1,
                           (throng_mind_words){{SWARM_TALLY}});
}

// Accepting also tallies. The CPU shares single tiles, since a particle may be a lot of work.
static throng_status run_stages(throng_swarm *swarm, uint32_t stages, throng_error *err) {
    uint32_t tiles = throng_swarm_tiles(swarm);
    if (swarm->in_task) {
        run_tile(&(launch){swarm, stages}, 0, 0);
        return THRONG_OK;
    }
    if (throng_engine_threads(swarm->engine)) {
        throng_engine_share(swarm->engine, run_tile, &(launch){swarm, stages}, tiles);
        return THRONG_OK;
    }
    RETURN_IF_FAILED(throng_engine_launch(swarm->engine, THRONG_MIND_swarm, swarm->def.population,
                                          (throng_mind_words){{stages}}, err));
    return throng_engine_launch(swarm->engine, THRONG_MIND_swarm,
                                stages == SWARM_ACCEPT ? tiles : 0,
                                (throng_mind_words){{SWARM_TALLY}}, err);
}

static throng_status refuse_cost(throng_swarm *swarm, uint32_t row, throng_error *err) {
    enum { SHOWN = 6 };
    char place[SHOWN * 20 + 8] = "";
    float value;
    for (uint32_t d = 0; d < swarm->def.dimensions && d < SHOWN; d++) {
        RETURN_IF_FAILED(throng_engine_read(swarm->engine, SWARM_TRIALS,
                                            throng_swarm_bytes(swarm, d) + row * sizeof value,
                                            &value, sizeof value, err));
        size_t used = strlen(place);
        (void)snprintf(place + used, sizeof place - used, "%s%.7g", d ? ", " : "", value);
    }
    RETURN_IF_FAILED(throng_engine_read(
        swarm->engine, SWARM_ROWS, throng_swarm_bytes(swarm, SWARM_TRIAL_COST) + row * sizeof value,
        &value, sizeof value, err));
    return throng_fail(err, THRONG_BAD_INPUT,
                       "the cost %s%s is %s at (%s%s), for particle %u in iteration %u; expected a "
                       "number everywhere within the bounds",
                       swarm->def.cost ? "from the callback" : "of ", swarm->function,
                       isnan(value) ? "NaN" : "minus infinity", place,
                       swarm->def.dimensions > SHOWN ? ", ..." : "", row, swarm->info.iterations);
}

static throng_status keep_best(throng_swarm *swarm, uint32_t row, uint32_t which,
                               throng_error *err) {
    throng_mind_words words = {{SWARM_KEEP, row, which}};
    uint32_t rows = swarm->def.dimensions;
    if (!throng_engine_threads(swarm->engine))
        return throng_engine_launch(swarm->engine, THRONG_MIND_swarm, rows, words, err);
    throng_engine_call(swarm->engine, THRONG_MIND_swarm, 0, rows, words);
    return THRONG_OK;
}

static throng_status take_stock(throng_swarm *swarm, bool saves, throng_error *err) {
    uint32_t tiles = throng_swarm_tiles(swarm);
    RETURN_IF_FAILED(throng_engine_read(swarm->engine, SWARM_TALLIES, 0, swarm->tallies,
                                        tiles * sizeof *swarm->tallies, err));
    throng_swarm_info *info = &swarm->info;
    const throng_swarm_tally *best = swarm->tallies;
    double sum = 0;
    for (const throng_swarm_tally *t = swarm->tallies; t < swarm->tallies + tiles; t++) {
        if (t->bad_row < info->population) return refuse_cost(swarm, t->bad_row, err);
        if (t->least < best->least) best = t;
        sum += t->sum;
        info->evaluations += t->evaluations;
        if (t->evaluations) swarm->last_motion = info->iterations;
    }
    info->average_cost = sum / info->population;
    bool starting = swarm->orders.move.switches & SWARM_START;
    if (starting || best->least < info->best_cost) {
        info->best_cost = swarm->orders.best_cost = best->least;
        swarm->last_gain = info->iterations;
        swarm->best_has_moved = true;
        RETURN_IF_FAILED(keep_best(swarm, best->least_row, 0, err));
    }
    if (!starting && !(saves && best->least < swarm->saved_cost)) return THRONG_OK;
    swarm->saved_cost = best->least;
    return keep_best(swarm, best->least_row, 1, err);
}

// Makes the move that is in the orders. `def` is NULL for the engine's own.
static throng_status make_move(throng_swarm *swarm, const throng_move_def *def, uint32_t number,
                               throng_error *err) {
    throng_swarm_orders *o = &swarm->orders;
    throng_swarm_info *info = &swarm->info;
    uint64_t key = throng_random(swarm->def.seed, THRONG_STREAM_SWARM, info->iterations, number);
    o->key[0] = (uint32_t)key;
    o->key[1] = (uint32_t)(key >> 32);
    uint64_t left =
        swarm->def.evaluations ? swarm->def.evaluations - info->evaluations : UINT64_MAX;
    o->allowed = left < o->population ? (uint32_t)left : o->population;
    RETURN_IF_FAILED(throng_engine_write(swarm->engine, SWARM_ORDERS, 0, o, sizeof *o, err));

    bool custom = def && def->callback, priced = !custom && !swarm->def.cost;
    RETURN_IF_FAILED(run_stages(swarm, SWARM_PROPOSE | (priced ? SWARM_PRICE : 0), err));
    if (custom) RETURN_IF_FAILED(throng_swarm_call_move(swarm, def, key, err));
    if (swarm->def.cost) RETURN_IF_FAILED(throng_swarm_call_costs(swarm, err));
    else if (!priced) RETURN_IF_FAILED(run_stages(swarm, SWARM_PRICE, err));
    RETURN_IF_FAILED(run_stages(swarm, SWARM_ACCEPT, err));
    RETURN_IF_FAILED(take_stock(swarm, !def || def->save_global_best, err));

    if (info->best_cost <= swarm->def.target) info->stop = THRONG_SWARM_TARGET;
    else if (left < o->population || info->evaluations == swarm->def.evaluations)
        info->stop = THRONG_SWARM_EVALUATIONS;
    return THRONG_OK;
}

// How much of the run has gone, from 0 to 1.
static double progress(const throng_swarm *swarm) {
    const throng_swarm_def *def = &swarm->def;
    double by_iterations = def->iterations ? (swarm->info.iterations - 1.0) / def->iterations : 0;
    if (!def->evaluations) return by_iterations;
    return fmax(by_iterations, (double)swarm->info.evaluations / (double)def->evaluations);
}

static double power(double share, double exponent) {
    if (share == 1 || exponent == 0) return 1;
    return swarm_exp((float)exponent * swarm_log((float)share));
}

static uint32_t switches_of(const throng_move_def *m) {
    static const uint32_t against[] = {0, SWARM_TO_BETTER, SWARM_TO_RANDOM, SWARM_TO_FITTER};
    static const uint32_t vectors[] = {0, SWARM_GAUSSIAN, SWARM_UNIFORM, SWARM_ANYWHERE};
    return against[m->against] | vectors[m->random_vector] |
           m->only_if_better * SWARM_ONLY_IF_BETTER |
           m->only_if_not_updated * SWARM_ONLY_IF_NOT_UPDATED | m->by_fitness * SWARM_BY_FITNESS |
           m->exponential * SWARM_EXPONENTIAL | m->use_distance * SWARM_USE_DISTANCE |
           m->use_velocity * SWARM_USE_VELOCITY | m->randomness * SWARM_RANDOMNESS |
           m->either_way * SWARM_EITHER_WAY | m->one_coordinate * SWARM_ONE_COORDINATE |
           m->plain_units * SWARM_PLAIN_UNITS;
}

static throng_swarm_move move_now(const throng_swarm *swarm, const throng_move_def *m) {
    double pace = swarm->def.pace, gone = progress(swarm), size = 1;
    if (m->random_vector != THRONG_RANDOM_ANYWHERE) {
        double faded = power(m->random_fade, gone);
        double decayed = power(m->random_decay, swarm->info.iterations - 1.0);
        bool both = m->random_fade < 1 && m->random_decay < 1;
        size = m->random_size * (both ? fmax(faded, decayed) : faded * decayed);
    }
    return (throng_swarm_move){
        .switches = switches_of(m),
        .sample = m->sample < swarm->def.population ? m->sample : 0,
        .after_failures = (int32_t)(m->after_failures * swarm->def.dimensions),
        .chance = (float)m->chance,
        .attraction = (float)(m->attraction / pace),
        .half_power = (float)(m->distance_power / 2),
        .distance_multiplier = (float)m->distance_multiplier,
        .velocity_multiplier =
            (float)(m->velocity_multiplier * (1 - gone * (1 - m->velocity_fade))),
        .damping = (float)(m->damping / pace),
        .global_best = (float)(m->global_best / pace),
        .personal_best = (float)(m->personal_best / pace),
        .random_size = (float)(size / pace),
    };
}

static throng_status finish_iteration(throng_swarm *swarm, throng_error *err) {
    const throng_swarm_def *def = &swarm->def;
    throng_swarm_info *info = &swarm->info;
    if (!info->iterations || info->average_cost < info->best_average_cost)
        info->best_average_cost = info->average_cost;
    if (!info->stop && def->stall && info->iterations - swarm->last_gain >= def->stall)
        info->stop = THRONG_SWARM_STALLED;
    if (!info->stop && info->iterations == (def->iterations ? def->iterations : UINT32_MAX))
        info->stop = THRONG_SWARM_ITERATIONS;
    // A swarm that has come to rest spends nothing, and would never reach its limit.
    if (!info->stop && def->evaluations && info->iterations - swarm->last_motion >= REST_ITERATIONS)
        info->stop = THRONG_SWARM_STALLED;
    if (!swarm->best_has_moved) return THRONG_OK;
    swarm->best_has_moved = false;
    RETURN_IF_FAILED(throng_engine_read(swarm->engine, SWARM_BESTS, 0, swarm->bests,
                                        def->dimensions * sizeof(float), err));
    for (uint32_t d = 0; d < def->dimensions; d++) swarm->best[d] = swarm->bests[d];
    return THRONG_OK;
}

// Particles that will be scattered wait at the low corner.
static throng_status place(throng_swarm *swarm, const double *starts, throng_error *err) {
    const throng_swarm_def *def = &swarm->def;
    float *column = throng_allocate(&def->allocator, def->population, sizeof *column);
    throng_status status = column ? THRONG_OK : throng_fail_memory(err);
    for (uint32_t d = 0; !status && d < def->dimensions; d++) {
        const throng_swarm_axis *axis = &swarm->axes[d];
        for (size_t i = 0; i < def->population; i++)
            column[i] = starts ? (float)starts[i * def->dimensions + d] : axis->low;
        status = throng_engine_write(swarm->engine, SWARM_POSITIONS, throng_swarm_bytes(swarm, d),
                                     column, throng_block_size(column), err);
    }
    throng_release(&def->allocator, column);
    return status;
}

throng_status throng_swarm_start(throng_swarm *swarm, const double *starts, throng_error *err) {
    RETURN_IF_FAILED(place(swarm, starts, err));
    swarm->orders.move = (throng_swarm_move){
        .switches = SWARM_START | (starts ? 0 : SWARM_ANYWHERE), .chance = 1, .random_size = 1};
    RETURN_IF_FAILED(make_move(swarm, NULL, 0, err));
    return finish_iteration(swarm, err);
}

static throng_status iterate(throng_swarm *swarm, throng_error *err) {
    const throng_swarm_def *def = &swarm->def;
    swarm->info.iterations++;
    for (uint32_t i = 0; i < swarm->algorithm.move_count && !swarm->info.stop; i++) {
        swarm->orders.move = move_now(swarm, &swarm->algorithm.moves[i]);
        if (i == 0) swarm->orders.move.switches |= SWARM_FIRST;
        RETURN_IF_FAILED(make_move(swarm, &swarm->algorithm.moves[i], i, err));
    }
    if (swarm->orders.lure_end && def->pull > 0 && !swarm->info.stop) {
        swarm->orders.move = (throng_swarm_move){
            .switches = SWARM_TO_LURES,
            .chance = 1,
            .attraction = (float)(def->pull / def->pace),
            .distance_multiplier = swarm->info.trap < 0 ? (float)def->absorption : 0};
        RETURN_IF_FAILED(make_move(swarm, NULL, THRONG_MAX_MOVES, err));
    }
    return finish_iteration(swarm, err);
}

static void iterate_or_fail(void *context, uint32_t item, uint32_t worker) {
    (void)item;
    (void)worker;
    throng_swarm *swarm = context;
    if (iterate(swarm, &swarm->failure)) swarm->info.stop = THRONG_SWARM_FAILED;
}

// A task sets the floating-point mode, which takes as long as a stage of a small swarm does. So
// those make a whole iteration one task, unless a callback ties them to the caller's thread.
static bool fits_one_task(const throng_swarm *swarm) {
    for (uint32_t i = 0; i < swarm->algorithm.move_count; i++)
        if (swarm->algorithm.moves[i].callback) return false;
    return !swarm->def.cost && throng_swarm_tiles(swarm) == 1 &&
           throng_engine_threads(swarm->engine);
}

throng_status throng_swarm_step(throng_swarm *swarm, throng_error *err) {
    if (!swarm) return throng_fail(err, THRONG_BAD_ARGUMENT, "swarm is NULL");
    if (!swarm->info.stop) {
        swarm->in_task = fits_one_task(swarm);
        if (swarm->in_task) throng_engine_share(swarm->engine, iterate_or_fail, swarm, 1);
        else iterate_or_fail(swarm, 0, 0);
    }
    if (swarm->info.stop != THRONG_SWARM_FAILED) return THRONG_OK;
    if (err) *err = swarm->failure;
    return swarm->failure.status;
}

throng_status throng_swarm_run(throng_swarm *swarm, throng_error *err) {
    if (swarm && !swarm->def.iterations && !swarm->def.evaluations && !swarm->def.stall)
        return throng_fail(
            err, THRONG_BAD_ARGUMENT,
            "this swarm might never stop; expected iterations, evaluations or stall");
    do RETURN_IF_FAILED(throng_swarm_step(swarm, err));
    while (!swarm->info.stop);
    return THRONG_OK;
}
