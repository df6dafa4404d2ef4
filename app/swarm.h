// The jobs of `throng swarm`. Each has a file of its own and a row in swarm.c.
#ifndef THRONG_APP_SWARM_H
#define THRONG_APP_SWARM_H

#include "commands.h"

command_fn swarm_run, swarm_compare, swarm_fit;
command_fn swarm_print;

// For `throng check`.
throng_status check_algorithm(const char *path, bool as_json, throng_error *err);

#endif
