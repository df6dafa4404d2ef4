// Making a swarm, and reading it.
#include "swarm/swarm.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

#include "base/def.h"
#include "base/memory.h"
#include "base/try.h"
#include "base/words.h"
#include "mind/cpu.h"

#define FARTHEST 1e12           // Squares of coordinates, summed, must fit a float.
#define MOST_COORDINATES 0x1p28 // An index must fit 32 bits.

static const throng_swarm_def defaults = {
    .population = 30,
    .pace = 1,
    .function = "ackley",
    .scale = 1,
    .low = -2,
    .high = 2,
    .dimensions = 2,
    .attraction = 1,
    .absorption = 2,
    .light = 1.245,
    .pull = 0.5,
    .trap_slope = 20,
    .target = -INFINITY,
    .iterations = 100,
    .threads = 1,
};

void throng_swarm_def_init_sized(throng_swarm_def *def, size_t size) {
    throng_def_init(def, size, &defaults, sizeof defaults);
}

float throng_swarm_narrow(double value) {
    return value > FLT_MAX ? INFINITY : value < -FLT_MAX ? -INFINITY : (float)value;
}

static throng_status check_points(const char *name, const double *values, size_t count,
                                  throng_error *err) {
    for (size_t i = 0; values && i < count; i++)
        if (!(fabs(values[i]) <= FARTHEST))
            return throng_fail(err, THRONG_BAD_ARGUMENT, "%s[%zu] is %g; expected %g to %g", name,
                               i, values[i], -FARTHEST, FARTHEST);
    return THRONG_OK;
}

static throng_status check(const throng_swarm_def *def, throng_error *err) {
    const throng_limit limits[] = {
        {"population", def->population, 1, THRONG_MAX_PARTICLES},
        {"dimensions", def->dimensions, 1, THRONG_MAX_DIMENSIONS},
        {"population times dimensions", (double)def->population * def->dimensions, 1,
         MOST_COORDINATES},
        {"pace", def->pace, 0.01, 1e6},
        {"scale", def->scale, 1e-9, 1e9},
        {"attractor_count", def->attractor_count, 0, THRONG_MAX_ATTRACTORS},
        {"attraction", def->attraction, 0, 1e6},
        {"absorption", def->absorption, 0, 1e6},
        {"light", def->light, 0, 1e9},
        {"pull", def->pull, 0, 1},
        {"trap_slope", def->trap_slope, 0, 1e9},
        {"dimming", def->dimming, 0, 1e6},
        {"target", def->target, -INFINITY, INFINITY},
    };
    RETURN_IF_FAILED(throng_check_limits(limits, sizeof limits / sizeof *limits, err));
    if (!def->algorithm || !def->algorithm->move_count)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "algorithm is NULL or has no moves");
    if (!def->function && !def->cost)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "function and cost are both NULL");
    if (def->attractor_count && !def->attractors)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "attractors is NULL");
    if (def->evaluations && def->evaluations < def->population)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "evaluations is %u; expected at least the population, %u",
                           (uint32_t)def->evaluations, def->population);
    size_t each = def->dimensions;
    RETURN_IF_FAILED(check_points("offset", def->offset, each, err));
    RETURN_IF_FAILED(check_points("attractors", def->attractors, each * def->attractor_count, err));
    return check_points("starts", def->starts, each * def->population, err);
}

// Bounds are rounded inwards, so that a callback never sees a point beyond them.
static throng_status set_bounds(throng_swarm *swarm, const throng_swarm_def *def,
                                throng_error *err) {
    for (uint32_t d = 0; d < def->dimensions; d++) {
        double low = def->lows ? def->lows[d] : def->low;
        double high = def->highs ? def->highs[d] : def->high;
        throng_swarm_axis *axis = &swarm->axes[d];
        if (fabs(low) <= FARTHEST && fabs(high) <= FARTHEST) {
            axis->low = (float)low < low ? nextafterf((float)low, INFINITY) : (float)low;
            axis->high = (float)high > high ? nextafterf((float)high, -INFINITY) : (float)high;
            axis->width = axis->high - axis->low;
        }
        if (!(axis->width >= 1 / FARTHEST))
            return throng_fail(err, THRONG_BAD_ARGUMENT,
                               "the bounds of dimension %u are %.10g and %.10g; expected a low and "
                               "a high within %g of 0, which differ in their first 7 digits",
                               d + 1, low, high, FARTHEST);
        axis->per_width = 1 / axis->width;
    }
    return THRONG_OK;
}

static throng_status allocate(throng_swarm *swarm, throng_error *err) {
    const throng_swarm_def *def = &swarm->def;
    const throng_allocator *a = &def->allocator;
    size_t each = def->dimensions;
    swarm->axes = throng_allocate(a, each, sizeof *swarm->axes);
    swarm->lures = throng_allocate(a, (each + 1) * def->attractor_count, sizeof(float));
    swarm->bests = throng_allocate(a, 2 * each, sizeof(float));
    swarm->tallies = throng_allocate(a, throng_swarm_tiles(swarm), sizeof *swarm->tallies);
    swarm->best = throng_allocate(a, 5 * each + def->attractor_count, sizeof(double));
    if (!swarm->axes || !swarm->lures || !swarm->bests || !swarm->tallies || !swarm->best)
        return throng_fail_memory(err);
    swarm->info.best = swarm->best;
    swarm->info.offset = swarm->offset = swarm->best + each;
    swarm->points = swarm->offset + each;
    swarm->info.strengths = swarm->strengths = swarm->points + 3 * each;
    return THRONG_OK;
}

static throng_status open_engine(throng_swarm *swarm, throng_error *err) {
    const throng_swarm_def *def = &swarm->def;
    // A swarm of one tile has nothing to share, and threads take long to start.
    bool alone = def->population <= SWARM_TILE && def->threads <= THRONG_MAX_THREADS;
    throng_engine_def engine = {def->device,   def->device_number, alone ? 1 : def->threads,
                                def->simd,     def->scheduler,     def->scheduler_context,
                                def->allocator};
    RETURN_IF_FAILED(throng_engine_open(&engine, &swarm->engine, err));
    bool has_velocity = false;
    for (uint32_t i = 0; i < swarm->algorithm.move_count; i++) {
        has_velocity |= swarm->algorithm.moves[i].use_velocity;
        swarm->orders.remembers |= swarm->algorithm.moves[i].personal_best != 0;
    }
    size_t points = throng_swarm_bytes(swarm, def->dimensions);
    const struct {
        size_t bytes;
        const void *contents;
    } buffers[SWARM_BUFFER_COUNT] = {
        [SWARM_ORDERS] = {sizeof swarm->orders, NULL},
        [SWARM_CODE] = {swarm->formula.length * sizeof(throng_swarm_op), swarm->formula.code},
        [SWARM_AXES] = {throng_block_size(swarm->axes), swarm->axes},
        [SWARM_LURES] = {throng_block_size(swarm->lures), swarm->lures},
        [SWARM_ROWS] = {throng_swarm_bytes(swarm, SWARM_COLUMNS), NULL},
        [SWARM_TALLIES] = {throng_block_size(swarm->tallies), NULL},
        [SWARM_BESTS] = {throng_block_size(swarm->bests), NULL},
        [SWARM_POSITIONS] = {points, NULL},
        [SWARM_TRIALS] = {points, NULL},
        [SWARM_VELOCITIES] = {has_velocity ? points : 0, NULL},
        [SWARM_MEMORIES] = {swarm->orders.remembers ? points : 0, NULL},
    };
    for (uint32_t i = 0, buffer; i < SWARM_BUFFER_COUNT; i++) {
        size_t bytes = buffers[i].bytes;
        RETURN_IF_FAILED(throng_engine_add(swarm->engine, bytes ? bytes : 1, &buffer, err));
        if (bytes && buffers[i].contents)
            RETURN_IF_FAILED(
                throng_engine_write(swarm->engine, buffer, 0, buffers[i].contents, bytes, err));
    }
    return THRONG_OK;
}

static throng_status build(throng_swarm *swarm, const throng_swarm_def *def, throng_error *err) {
    swarm->algorithm = *def->algorithm;
    if (!def->cost) {
        RETURN_IF_FAILED(
            throng_formula_compile(def->function, def->dimensions, &swarm->formula, err));
        (void)snprintf(swarm->function, sizeof swarm->function, "%s",
                       throng_excerpt_of(def->function, strlen(def->function)).text);
    }
    swarm->orders = (throng_swarm_orders){
        .population = def->population,
        .dimensions = def->dimensions,
        // Columns a large power of two apart would fight over the same lines of the cache.
        .stride = THRONG_MIND_PADDED(def->population) | 64,
        .function = swarm->formula.function,
        .code_length = swarm->formula.length,
        .scale = (float)def->scale,
    };
    swarm->info.population = def->population;
    swarm->info.dimensions = def->dimensions;
    swarm->info.attractor_count = def->attractor_count;
    RETURN_IF_FAILED(allocate(swarm, err));
    RETURN_IF_FAILED(set_bounds(swarm, def, err));
    throng_swarm_place_attractors(swarm, def);
    RETURN_IF_FAILED(open_engine(swarm, err));
    return throng_swarm_start(swarm, def->starts, err);
}

throng_status throng_swarm_create(const throng_swarm_def *def, throng_swarm **out,
                                  throng_error *err) {
    if (!out) return throng_fail(err, THRONG_BAD_ARGUMENT, "out is NULL");
    *out = NULL;
    throng_swarm_def d = defaults;
    size_t first_size = offsetof(throng_swarm_def, allocator) + sizeof d.allocator;
    RETURN_IF_FAILED(throng_def_read(&d, sizeof d, first_size, def, "throng_swarm_def", err));
    RETURN_IF_FAILED(check(&d, err));
    throng_swarm *swarm = throng_allocate(&d.allocator, 1, sizeof *swarm);
    if (!swarm) return throng_fail_memory(err);
    swarm->def = d;
    throng_status status = build(swarm, &d, err);
    if (status) throng_swarm_destroy(swarm);
    else *out = swarm;
    return status;
}

void throng_swarm_destroy(throng_swarm *swarm) {
    if (!swarm) return;
    throng_allocator allocator = swarm->def.allocator;
    throng_engine_close(swarm->engine);
    void *blocks[] = {swarm->axes, swarm->lures,     swarm->bests,  swarm->tallies, swarm->best,
                      swarm->rows, swarm->positions, swarm->trials, swarm};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
        throng_release(&allocator, blocks[i]);
}

void throng_swarm_describe_sized(const throng_swarm *swarm, throng_swarm_info *info, size_t size) {
    if (info)
        throng_copy_sized(info, size, swarm ? &swarm->info : &(throng_swarm_info){0}, sizeof *info);
}

// Widens a column into every `step`th of `out`.
static throng_status read_column(throng_swarm *swarm, uint32_t buffer, uint32_t column, double *out,
                                 size_t step, throng_error *err) {
    enum { PIECE = 4096 };
    float piece[PIECE];
    for (uint32_t row = 0, left; (left = swarm->def.population - row);) {
        uint32_t count = left < PIECE ? left : PIECE;
        RETURN_IF_FAILED(throng_engine_read(swarm->engine, buffer,
                                            throng_swarm_bytes(swarm, column) + row * sizeof *piece,
                                            piece, count * sizeof *piece, err));
        for (uint32_t i = 0; i < count; i++) out[step * row++] = piece[i];
    }
    return THRONG_OK;
}

throng_status throng_swarm_read(throng_swarm *swarm, double *positions, double *costs,
                                throng_error *err) {
    if (!swarm) return throng_fail(err, THRONG_BAD_ARGUMENT, "swarm is NULL");
    uint32_t each = swarm->def.dimensions;
    for (uint32_t d = 0; positions && d < each; d++)
        RETURN_IF_FAILED(read_column(swarm, SWARM_POSITIONS, d, positions + d, each, err));
    return costs ? read_column(swarm, SWARM_ROWS, SWARM_COST, costs, 1, err) : THRONG_OK;
}

// The CPU runs the kernel on buffers of its own, so the swarm is left as it was.
throng_status throng_swarm_evaluate(throng_swarm *swarm, const double *points, uint32_t count,
                                    double *costs, throng_error *err) {
    if (!swarm || (count && (!points || !costs)))
        return throng_fail(err, THRONG_BAD_ARGUMENT, "swarm, points or costs is NULL");
    size_t each = swarm->def.dimensions;
    if (swarm->def.cost) {
        for (uint32_t i = 0; i < count; i++)
            costs[i] = throng_swarm_call_cost(swarm, points + i * each);
        return THRONG_OK;
    }
    enum { RUN = 64 };
    float *rows = throng_allocate(&swarm->def.allocator, SWARM_COLUMNS + each, RUN * sizeof *rows);
    if (!rows) return throng_fail_memory(err);
    float *trials = rows + (size_t)SWARM_COLUMNS * RUN;
    for (size_t i = 0; i < RUN; i++)
        memcpy(rows + (size_t)SWARM_STATE * RUN + i, &(int32_t){SWARM_MOVED}, sizeof(int32_t));
    throng_swarm_orders orders = swarm->orders;
    orders.stride = RUN;
    throng_mind_buffers buffers = {{[SWARM_ORDERS] = &orders,
                                    [SWARM_CODE] = swarm->formula.code,
                                    [SWARM_AXES] = swarm->axes,
                                    [SWARM_LURES] = swarm->lures,
                                    [SWARM_ROWS] = rows,
                                    [SWARM_TRIALS] = trials}};
    throng_mind_call call = {.buffers = &buffers, .words = {{SWARM_PRICE}}};
    for (size_t first = 0; first < count; first += RUN) {
        call.end = count - first < RUN ? (uint32_t)(count - first) : RUN;
        for (size_t i = 0; i < call.end; i++)
            for (size_t d = 0; d < each; d++)
                trials[d * RUN + i] = throng_swarm_narrow(points[(first + i) * each + d]);
        throng_engine_kernels(swarm->def.simd)(THRONG_MIND_swarm, &call);
        for (size_t i = 0; i < call.end; i++)
            costs[first + i] = rows[(size_t)SWARM_TRIAL_COST * RUN + i];
    }
    throng_release(&swarm->def.allocator, rows);
    return THRONG_OK;
}
