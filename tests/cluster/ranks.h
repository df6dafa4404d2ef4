// Ranks as threads of one process.
#ifndef THRONG_TESTS_RANKS_H
#define THRONG_TESTS_RANKS_H

#include "cluster/peers.h"

enum { MOST_RANKS = 8 };

// It runs on a thread of its own, where cmocka's assertions may not be used.
typedef throng_status rank_fn(throng_peers *peers, void *context, throng_error *err);

// Runs `work` on each of `count` ranks, and gives the first failure.
throng_status on_ranks(uint32_t count, rank_fn *work, void *context, throng_error *err);

#endif
