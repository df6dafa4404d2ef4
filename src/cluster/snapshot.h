// The snapshot of a shared run, which is written and read a batch of people at a time. It is a run
// of sealed blocks. The first holds the number of people, the hash, and the snapshot of the run
// with nobody in it. Each of the others holds a batch (travellers.h). It says nothing of ranks.
#ifndef THRONG_CLUSTER_SNAPSHOT_H
#define THRONG_CLUSTER_SNAPSHOT_H

#include <stdio.h>

#include "cluster/cluster.h"
#include "formats/output.h"
#include "scene/snapshot.h"

// As throng_world_describe and throng_run_hash, for the whole crowd. Every rank must call it.
throng_status throng_cluster_describe(throng_cluster *cluster, throng_world_info *info,
                                      uint64_t *hash, throng_error *err);
// Likewise. Only rank 0 has an output.
throng_status throng_cluster_save(throng_cluster *cluster, throng_output *output,
                                  throng_error *err);

// These three take the snapshot of a plain run too.
bool throng_any_snapshot_recognise(const void *data, size_t size);
throng_status throng_any_snapshot_describe(FILE *file, throng_snapshot_facts *out,
                                           throng_error *err);
// With a cluster, every rank must call it and only rank 0 has a file. Without, it makes a plain
// run. Destroy `*out` even if this fails.
throng_status throng_any_snapshot_load(FILE *file, const throng_scene *scene,
                                       const throng_world_def *host, throng_cluster *cluster,
                                       throng_run **out, throng_error *err);

#endif
