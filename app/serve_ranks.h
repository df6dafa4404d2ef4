// `throng-mpi serve`. Rank 0 has the server, and passes each call of its stage on to the others.
#ifndef THRONG_APP_SERVE_RANKS_H
#define THRONG_APP_SERVE_RANKS_H

#include "ranks.h"

throng_status command_serve_on(const ranks *all, char **arguments, throng_error *err);

#endif
