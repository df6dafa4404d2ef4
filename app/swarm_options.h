// The options that the jobs of `throng swarm` share: the problem, the swarm and where it runs.
//
//     swarm_options shared;
//     option table[SWARM_OPTION_ROOM];
//     swarm_options_table(&shared, own_options, table);
//     ... options_parse, then swarm_options_read, and at the end swarm_options_free.
#ifndef THRONG_APP_SWARM_OPTIONS_H
#define THRONG_APP_SWARM_OPTIONS_H

#include <throng/swarm.h>

#include "device_options.h"

enum { SWARM_OPTION_ROOM = 62 };

typedef struct swarm_options {
    throng_swarm_def def; // Whole after swarm_options_read, but for its algorithm.
    // As given.
    const char *bounds, *offset, *seed;
    option_texts attractors;
    device_texts device;
    uint32_t iterations;
    double evaluations;
    int simd;
    double *numbers; // What the def's lists point into.
} swarm_options;

// Sets the defaults, and fills `table` with `own`, which ends as any table does, and then the
// shared options. One of `own` hides the shared option of the same name.
void swarm_options_table(swarm_options *options, const option *own, option *table);
// `command` is such as "swarm run".
throng_status swarm_options_read(const char *command, swarm_options *options, throng_error *err);
void swarm_options_free(swarm_options *options);

// "iterations", "evaluations", "target" and so on.
const char *swarm_stop_name(throng_swarm_stop stop);

#endif
