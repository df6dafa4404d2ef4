// The fuzzy systems that are timed, and the spectator paper's test of them. The fuzzylite peer in
// bench/ and gpu_check are built with this same code. docs/minds/inference.md gives the method.
#ifndef THRONG_APP_BENCH_RULES_H
#define THRONG_APP_BENCH_RULES_H

#include <throng/fuzzy.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { BENCH_SPECTATORS = 65536, BENCH_UPDATES = 120, BENCH_READS = 47, BENCH_CHAIN = 10 };

// Inference k has variables 3k and 3k + 1 as inputs and 3k + 2 as its output, each with 3 sets, and
// 9 rules. An odd one reads the output before it in place of its second input.
throng_status bench_rules_create(uint32_t inferences, throng_fuzzy **out, throng_error *err);
// From 0 to 100.
float bench_rules_input(uint32_t variable, uint32_t person);

typedef struct bench_match {
    double seconds, cpu_seconds; // Of the updates and the reads.
    uint64_t inferences;
    uint64_t hash; // Of all that was read.
} bench_match;

// `def` gives the count of spectators and the device.
throng_status bench_match_run(throng_minds_def def, bench_match *match, throng_error *err);

#ifdef __cplusplus
}
#endif
#endif
