// `throng check` of a state machine, and what a run writes about its people's states.
#ifndef THRONG_APP_MACHINE_H
#define THRONG_APP_MACHINE_H

#include "cluster/peers.h"
#include "commands.h"
#include "formats/output.h"

throng_status check_machine(const char *path, bool as_json, throng_error *err);

// The rows of --states for the run's latest step. The first call of a run adds the header. In a
// shared run every rank must make these calls, and only rank 0 has an output.
throng_status state_log_add(throng_output *output, throng_peers *peers, throng_run *run,
                            bool is_first, throng_error *err);
// For each machine, how many people are in each state now. NULL if the run has no machine.
json_t *count_states(throng_run *run);

#endif
