#include "mind/inference.h"

#include <fenv.h>

#include "base/memory.h"
#include "base/try.h"
#include "mind/cpu.h"

static throng_status check_finished(const throng_fuzzy *system, throng_error *err) {
    return system && system->code
               ? THRONG_OK
               : throng_fail(err, THRONG_BAD_ARGUMENT, "there is no fuzzy system");
}

static throng_status send(const throng_inference *inference, const throng_column *columns,
                          throng_error *err) {
    const throng_fuzzy *system = inference->system;
    RETURN_IF_FAILED(throng_engine_reserve_scratch(inference->engine, system->slots, err));
    RETURN_IF_FAILED(throng_engine_write(inference->engine, inference->buffer, 0, system->code,
                                         system->code_words * sizeof *system->code, err));
    for (uint32_t v = 0; v < system->variable_count; v++)
        RETURN_IF_FAILED(throng_inference_bind(inference, v, columns[v], err));
    return THRONG_OK;
}

throng_status throng_inference_load(throng_engine *engine, const throng_fuzzy *system,
                                    const throng_column *columns, throng_inference *out,
                                    throng_error *err) {
    RETURN_IF_FAILED(check_finished(system, err));
    *out = (throng_inference){.engine = engine, .system = system};
    size_t bytes = system->code_words * sizeof *system->code;
    RETURN_IF_FAILED(throng_engine_add(engine, bytes, &out->buffer, err));
    return send(out, columns, err);
}

throng_status throng_inference_replace(throng_inference *inference, const throng_fuzzy *system,
                                       const throng_column *columns, throng_error *err) {
    RETURN_IF_FAILED(check_finished(system, err));
    inference->system = system;
    RETURN_IF_FAILED(throng_engine_resize(inference->engine, inference->buffer,
                                          system->code_words * sizeof *system->code, err));
    return send(inference, columns, err);
}

throng_status throng_inference_bind(const throng_inference *inference, uint32_t variable,
                                    throng_column column, throng_error *err) {
    if (variable >= inference->system->variable_count || column.buffer >= THRONG_MIND_BUFFERS ||
        (column.shared && inference->system->variables[variable].is_output))
        return throng_fail(err, THRONG_BAD_ARGUMENT, "variable %u cannot have that column",
                           variable);
    return throng_engine_write(inference->engine, inference->buffer, variable * sizeof column,
                               &column, sizeof column, err);
}

throng_status throng_inference_run(const throng_inference *inference, uint32_t rows,
                                   const uint32_t *outputs, uint32_t count, throng_error *err) {
    const throng_fuzzy *system = inference->system;
    uint64_t wanted[THRONG_FUZZY_MAX_VARIABLES / 64] = {0};
    for (uint32_t i = 0; outputs && i < count; i++) {
        if (!throng_fuzzy_is_output(system, outputs[i]))
            return throng_fail(err, THRONG_BAD_ARGUMENT,
                               "variable %u cannot be inferred; expected an output", outputs[i]);
        wanted[outputs[i] / 64] |= 1ULL << outputs[i] % 64;
    }
    // Outputs that follow one another share a launch, so each tile passes through the cache once.
    for (uint32_t first = 0, end = 0; first < system->output_count; first = ++end) {
        while (end < system->output_count &&
               (!outputs || wanted[system->order[end] / 64] >> system->order[end] % 64 & 1))
            end++;
        if (end == first) continue;
        throng_mind_words words = {{inference->buffer, system->starts[first], system->starts[end]}};
        RETURN_IF_FAILED(
            throng_engine_launch(inference->engine, THRONG_MIND_infer, rows, words, err));
    }
    return THRONG_OK;
}

throng_status throng_fuzzy_evaluate(const throng_fuzzy *system, float *values, throng_error *err) {
    RETURN_IF_FAILED(check_finished(system, err));
    if (!values)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "values is NULL; expected one for each variable");
    float nearby[512], *scratch = nearby;
    if (system->slots > sizeof nearby / sizeof *nearby)
        scratch = throng_allocate(&system->allocator, system->slots, sizeof *scratch);
    if (!scratch) return throng_fail_memory(err);
    const throng_mind_buffers buffers = {{values, system->code}};
    const throng_mind_call call = {.buffers = &buffers,
                                   .words = {{1, system->starts[0], system->code_words}},
                                   .end = 1,
                                   .scratch = scratch,
                                   .scratch_stride = 1};
    fenv_t hosts;
    fegetenv(&hosts);
    fesetenv(FE_DFL_ENV);
    throng_mind_run_plain(THRONG_MIND_infer, &call);
    fesetenv(&hosts);
    if (scratch != nearby) throng_release(&system->allocator, scratch);
    return THRONG_OK;
}
