// The public face of inference: one buffer, with a column for each variable.
#include "base/def.h"
#include "base/memory.h"
#include "mind/compiler.h"
#include "mind/inference.h"

struct throng_minds {
    throng_minds_def def;
    throng_engine *engine;
    throng_inference inference;
    throng_column *columns;
    uint32_t buffer;
};

static const throng_minds_def defaults = {.threads = 1};

void throng_minds_def_init_sized(throng_minds_def *def, size_t size) {
    throng_def_init(def, size, &defaults, sizeof defaults);
}

static throng_status fill(throng_minds *minds, uint32_t variable, float value, throng_error *err) {
    throng_mind_words words = {{minds->buffer, minds->columns[variable].first}};
    memcpy(&words.at[2], &value, sizeof value);
    return throng_engine_launch(minds->engine, THRONG_MIND_fill, minds->def.count, words, err);
}

static throng_status start(throng_minds *minds, throng_error *err) {
    const throng_minds_def *def = &minds->def;
    const throng_fuzzy *system = def->system;
    // A few lines more, or columns of a round length would compete for the same lines of the cache.
    size_t stride = THRONG_MIND_PADDED(def->count) + 80;
    if (stride * system->variable_count > UINT32_MAX)
        return throng_fail(err, THRONG_FULL,
                           "%u people with %u variables make too many values; expected at most %u",
                           def->count, system->variable_count, UINT32_MAX);
    const throng_engine_def engine = {def->device,   def->device_number, def->threads,
                                      def->simd,     def->scheduler,     def->scheduler_context,
                                      def->allocator};
    RETURN_IF_FAILED(throng_engine_open(&engine, &minds->engine, err));
    RETURN_IF_FAILED(throng_engine_add(
        minds->engine, stride * system->variable_count * sizeof(float), &minds->buffer, err));
    minds->columns =
        throng_allocate(&def->allocator, system->variable_count, sizeof *minds->columns);
    if (!minds->columns) return throng_fail_memory(err);
    for (uint32_t v = 0; v < system->variable_count; v++) {
        const throng_fuzzy_variable *variable = &system->variables[v];
        minds->columns[v] = (throng_column){minds->buffer, (uint32_t)(v * stride), 0};
        float middle = (float)((variable->low + variable->high) / 2);
        RETURN_IF_FAILED(
            fill(minds, v, variable->is_output ? throng_fuzzy_fallback(variable) : middle, err));
    }
    return throng_inference_load(minds->engine, system, minds->columns, &minds->inference, err);
}

throng_status throng_minds_create(const throng_minds_def *def, throng_minds **out,
                                  throng_error *err) {
    throng_minds_def own = defaults;
    RETURN_IF_FAILED(throng_def_read(&own, sizeof own,
                                     offsetof(throng_minds_def, allocator) + sizeof own.allocator,
                                     def, "throng_minds_def", err));
    RETURN_IF_FAILED(
        throng_check_limits(&(throng_limit){"count", own.count, 1, THRONG_MAX_PEOPLE}, 1, err));
    if (!own.system || !out)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "minds need a fuzzy system, and somewhere to go");
    throng_minds *minds = throng_allocate(&own.allocator, 1, sizeof *minds);
    if (!minds) return throng_fail_memory(err);
    minds->def = own;
    throng_status status = start(minds, err);
    if (status) throng_minds_destroy(minds);
    else *out = minds;
    return status;
}

void throng_minds_destroy(throng_minds *minds) {
    if (!minds) return;
    throng_allocator allocator = minds->def.allocator;
    throng_engine_close(minds->engine);
    throng_release(&allocator, minds->columns);
    throng_release(&allocator, minds);
}

static throng_status check_people(const throng_minds *minds, uint32_t variable, uint32_t first,
                                  uint32_t count, const float *values, throng_error *err) {
    if (!minds || (count && !values))
        return throng_fail(err, THRONG_BAD_ARGUMENT, "the minds or the values are NULL");
    if (variable == THRONG_FUZZY_NONE)
        return throng_fail(
            err, THRONG_BAD_ARGUMENT,
            "the variable is THRONG_FUZZY_NONE; expected one whose name throng_fuzzy_find knows");
    const throng_limit limits[] = {
        {"variable", variable, 0, minds->def.system->variable_count - 1.0},
        {"first + count", (double)first + count, 0, minds->def.count}};
    return throng_check_limits(limits, 2, err);
}

static size_t offset_of(const throng_minds *minds, uint32_t variable, uint32_t row) {
    return ((size_t)minds->columns[variable].first + row) * sizeof(float);
}

static throng_status set_shared(throng_minds *minds, uint32_t variable, bool shared,
                                throng_error *err) {
    if (minds->columns[variable].shared == shared) return THRONG_OK;
    minds->columns[variable].shared = shared;
    return throng_inference_bind(&minds->inference, variable, minds->columns[variable], err);
}

// Gives each person a copy of a shared value.
static throng_status spread(throng_minds *minds, uint32_t variable, throng_error *err) {
    if (!minds->columns[variable].shared) return THRONG_OK;
    float value;
    RETURN_IF_FAILED(throng_engine_read(minds->engine, minds->buffer, offset_of(minds, variable, 0),
                                        &value, sizeof value, err));
    RETURN_IF_FAILED(fill(minds, variable, value, err));
    return set_shared(minds, variable, false, err);
}

throng_status throng_minds_write(throng_minds *minds, uint32_t variable, uint32_t first,
                                 uint32_t count, const float *values, throng_error *err) {
    RETURN_IF_FAILED(check_people(minds, variable, first, count, values, err));
    RETURN_IF_FAILED(spread(minds, variable, err));
    return throng_engine_write(minds->engine, minds->buffer, offset_of(minds, variable, first),
                               values, count * sizeof *values, err);
}

throng_status throng_minds_share(throng_minds *minds, uint32_t variable, float value,
                                 throng_error *err) {
    RETURN_IF_FAILED(check_people(minds, variable, 0, 1, &value, err));
    if (throng_fuzzy_is_output(minds->def.system, variable))
        return fill(minds, variable, value, err);
    RETURN_IF_FAILED(set_shared(minds, variable, true, err));
    return throng_engine_write(minds->engine, minds->buffer, offset_of(minds, variable, 0), &value,
                               sizeof value, err);
}

throng_status throng_minds_infer(throng_minds *minds, const uint32_t *outputs, uint32_t count,
                                 throng_error *err) {
    if (!minds) return throng_fail(err, THRONG_BAD_ARGUMENT, "the minds are NULL");
    return throng_inference_run(&minds->inference, minds->def.count, outputs, count, err);
}

throng_status throng_minds_read(throng_minds *minds, uint32_t variable, uint32_t first,
                                uint32_t count, float *values, throng_error *err) {
    RETURN_IF_FAILED(check_people(minds, variable, first, count, values, err));
    RETURN_IF_FAILED(spread(minds, variable, err));
    return throng_engine_read(minds->engine, minds->buffer, offset_of(minds, variable, first),
                              values, count * sizeof *values, err);
}
