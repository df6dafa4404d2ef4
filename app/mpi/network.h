// The ranks of MPI_COMM_WORLD, as peers.
#ifndef THRONG_APP_MPI_NETWORK_H
#define THRONG_APP_MPI_NETWORK_H

#include "ranks.h"

typedef struct network network;

// Starts MPI. NULL if there is no memory.
network *network_open(ranks *out);
// Every rank calls it with how its own work ended. It stops the others if that failed, waits for
// all, and ends MPI. The lowest rank with a failure of its own prints that, and all return it.
throng_status network_close(network *net, throng_status status, const throng_error *err);

#endif
