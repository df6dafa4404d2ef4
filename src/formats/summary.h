// The summary of a run, as JSON.
#ifndef THRONG_FORMATS_SUMMARY_H
#define THRONG_FORMATS_SUMMARY_H

#include "formats/output.h"

typedef struct throng_summary {
    uint64_t spawned, left, remaining, unreachable, not_entered;
    uint64_t steps, frames;
    uint64_t state_hash;
    double simulated_seconds, step_seconds, render_seconds;
    const char *device, *device_name, *simd;
    uint64_t device_bytes, bytes_to_device, bytes_from_device, device_waits;
    uint32_t threads;
    bool interrupted;
    struct json_t *states;  // Or NULL. The JSON takes it over.
    double machine_seconds; // Written only with `states`.
} throng_summary;

// NULL if there is no memory.
struct json_t *throng_summary_json(const throng_summary *summary);

#endif
