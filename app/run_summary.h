// The summary of a run as it stands, apart from its pictures.
#ifndef THRONG_APP_RUN_SUMMARY_H
#define THRONG_APP_RUN_SUMMARY_H

#include "cluster/cluster.h"
#include "formats/summary.h"

// It fills `world`, and points into it.
throng_summary run_summary_of(throng_run *run, throng_world_info *world);
// The same for a whole shared run. Every rank must call it.
throng_status run_summary_of_all(throng_cluster *cluster, throng_world_info *world,
                                 throng_summary *out, throng_error *err);

#endif
