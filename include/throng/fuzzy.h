// Fuzzy rules, and Mamdani inference by them for whole crowds. docs/minds/inference.md has more.
//
// A system is constant, and any number of threads and crowds may share it. The same inputs give the
// same bits whatever the threads, instruction set and device.
#ifndef THRONG_FUZZY_H
#define THRONG_FUZZY_H

#include <throng/world.h>

#ifdef __cplusplus
extern "C" {
#endif

// ---- A system: variables, their sets, and rules ----

typedef struct throng_fuzzy throng_fuzzy;

#define THRONG_FUZZY_NONE UINT32_MAX

THRONG_API void throng_fuzzy_destroy(throng_fuzzy *system);

// Inputs and outputs are numbered together, from 0, in the order that they were declared.
THRONG_API uint32_t throng_fuzzy_variable_count(const throng_fuzzy *system);
// NULL past the last.
THRONG_API const char *throng_fuzzy_variable_name(const throng_fuzzy *system, uint32_t variable);
// The number of a variable, or THRONG_FUZZY_NONE. Case matters only if two names differ by it.
THRONG_API uint32_t throng_fuzzy_find(const throng_fuzzy *system, const char *name);
THRONG_API bool throng_fuzzy_is_output(const throng_fuzzy *system, uint32_t variable);

// One inference. `values` has an entry for each variable: inputs are read and outputs written.
// An input that is NaN belongs to no set. An output for which no rule fires takes its default.
THRONG_API throng_status throng_fuzzy_evaluate(const throng_fuzzy *system, float *values,
                                               throng_error *err);

// ---- Minds: a value of every variable for each of many people, kept on a device ----

// One thread at a time may call into it.
typedef struct throng_minds throng_minds;

typedef struct throng_minds_def {
    uint32_t size;              // Set by throng_minds_def_init.
    uint32_t count;             // People: 1 to THRONG_MAX_PEOPLE.
    const throng_fuzzy *system; // It must outlast the minds.
    // The rest are as in throng_world_def, and none of them changes a result.
    throng_device device;
    uint32_t device_number;
    uint32_t threads; // Default 1. 0 takes every core.
    throng_simd simd;
    throng_scheduler_fn *scheduler;
    void *scheduler_context;
    throng_allocator allocator;
} throng_minds_def;

THRONG_API void throng_minds_def_init_sized(throng_minds_def *def, size_t size);
#define throng_minds_def_init(def) throng_minds_def_init_sized((def), sizeof *(def))

// Inputs start at the middle of their ranges, and outputs at their defaults.
THRONG_API throng_status throng_minds_create(const throng_minds_def *def, throng_minds **out,
                                             throng_error *err);
THRONG_API void throng_minds_destroy(throng_minds *minds);

// Gives `count` people, from `first`, values of their own.
THRONG_API throng_status throng_minds_write(throng_minds *minds, uint32_t variable, uint32_t first,
                                            uint32_t count, const float *values, throng_error *err);
// Gives everybody one value. For an input, only those four bytes go to the device.
THRONG_API throng_status throng_minds_share(throng_minds *minds, uint32_t variable, float value,
                                            throng_error *err);
// Infers `count` outputs for everybody, each after those that it depends on; the others keep their
// values. NULL infers them all. On a GPU it does not wait.
THRONG_API throng_status throng_minds_infer(throng_minds *minds, const uint32_t *outputs,
                                            uint32_t count, throng_error *err);
THRONG_API throng_status throng_minds_read(throng_minds *minds, uint32_t variable, uint32_t first,
                                           uint32_t count, float *values, throng_error *err);

#ifdef __cplusplus
}
#endif
#endif
