// A run that is shared among ranks. Each has a run of its own, with the whole scene and the people
// of its region. Every rank must make each of these calls, in the same order.
#ifndef THRONG_CLUSTER_CLUSTER_H
#define THRONG_CLUSTER_CLUSTER_H

#include "cluster/halo.h"
#include "cluster/regions.h"
#include "scene/run.h"

// The loads are the busiest rank's people over the mean.
typedef struct throng_rebalancing {
    uint64_t tick;
    uint32_t people;
    double before, after;
} throng_rebalancing;

typedef struct throng_cluster {
    throng_sharing sharing; // First, so that its calls can find the rest.
    throng_peers *peers;
    const throng_scene *scene;
    throng_run *run;  // The caller's, once it is attached.
    double tolerance; // The load at which the regions are cut again. The caller may change it.
    throng_regions regions;
    throng_halo halo;
    throng_parcel pooled;

    throng_parcel rebalancings;
    uint64_t handed_over, step_bytes; // By this rank, since the start.
} throng_cluster;

#define THRONG_USUAL_TOLERANCE 1.1

// Refuses a scene that cannot be shared, or that differs between ranks. Destroy `*out` even if this
// fails, and after its run.
throng_status throng_cluster_create(throng_peers *peers, const throng_scene *scene,
                                    throng_cluster **out, throng_error *err);
void throng_cluster_destroy(throng_cluster *cluster);

// Takes a run that was just made or loaded with the cluster's `sharing`, and evens out its people.
throng_status throng_cluster_attach(throng_cluster *cluster, throng_run *run, throng_error *err);
// Every few ticks: hands over those who have crossed a border, after moving the borders if the load
// calls for it. Call it before each step. Until that step, those who had just left are not read.
// `*moved` is whether it was due.
throng_status throng_cluster_settle(throng_cluster *cluster, bool *moved, throng_error *err);
throng_status throng_cluster_step(throng_cluster *cluster, throng_error *err);

// Given our people, it brings at least those of others who are within `metres` of them.
throng_status throng_cluster_people_near(throng_cluster *cluster, const throng_person *ours,
                                         uint32_t count, double metres, throng_items *near,
                                         throng_error *err);

#endif
