// Every check. To add one, write its function in the file for its subject and give it a line here.
// Each is called once for each model.
#ifndef THRONG_GPU_CHECK_CHECKS_H
#define THRONG_GPU_CHECK_CHECKS_H

#include "check.h"

// The name; the least effort that includes it; whether it means anything with the CPU as the
// device.
#define CHECKS(X)                                                                                  \
    X(tour, TINY, true)   /* mixed.c */                                                            \
    X(plaza, QUICK, true) /* walking.c */                                                          \
    X(walls, QUICK, true)                                                                          \
    X(heap, QUICK, true)                                                                           \
    X(sparse, QUICK, true)                                                                         \
    X(giant, QUICK, true)                                                                          \
    X(searches, TINY, true)  /* searches.c */                                                      \
    X(models, TINY, true)    /* models.c */                                                        \
    X(placed, QUICK, true)   /* placed.c */                                                        \
    X(spawning, QUICK, true) /* editing.c */                                                       \
    X(orders, QUICK, true)                                                                         \
    X(handlers, QUICK, true)                                                                       \
    X(routes, QUICK, true)                                                                         \
    X(barriers, QUICK, true)                                                                       \
    X(storeys, QUICK, true) /* together.c */                                                       \
    X(turns, QUICK, true)                                                                          \
    X(alternatives, QUICK, true)                                                                   \
    X(groups, QUICK, true)                                                                         \
    X(reads, QUICK, true) /* mixed.c */                                                            \
    X(snapshots, QUICK, true)                                                                      \
    X(mix, QUICK, true)                                                                            \
    X(two_worlds, QUICK, true)                                                                     \
    X(inference, TINY, true) /* inference.c */                                                     \
    X(spectators, TINY, true)                                                                      \
    X(machines, QUICK, true) /* machines.c */                                                      \
    X(policy, TINY, true)                                                                          \
    X(flow, TINY, true)                                                                            \
    X(swarms, TINY, true)                                                                          \
    X(upkeep, QUICK, false) /* upkeep.c */                                                         \
    X(shortage, QUICK, false)                                                                      \
    X(memory, QUICK, false) /* limits.c */                                                         \
    X(bus, QUICK, false)

#define DECLARE(name, least, on_cpu) void check_##name(check *c);
CHECKS(DECLARE)
#undef DECLARE

// Prints rows of its own. False if a run failed or a hash differed; a low rate is only reported.
bool run_benchmarks(const check *settings);

#endif
