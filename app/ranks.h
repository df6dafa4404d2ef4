// What the commands need in order to run under throng-mpi. Wherever they take `ranks`, NULL means
// one plain process.
#ifndef THRONG_APP_RANKS_H
#define THRONG_APP_RANKS_H

#include "cluster/peers.h"
#include "commands.h"
#include "formats/output.h"

typedef struct throng_cluster throng_cluster;

typedef struct ranks {
    throng_peers *peers;
    uint32_t here, all_here; // This one's place among those on its machine, and their number.
} ranks;

static inline throng_peers *ranks_peers(const ranks *all) { return all ? all->peers : NULL; }
// Whether this process has the files.
static inline bool ranks_lead(const ranks *all) { return !all || !all->peers->rank; }

// As load_scene. With ranks it also makes their cluster, which is to be destroyed even on failure.
throng_status ranks_load_scene(const ranks *all, const char *path, const option_texts *settings,
                               throng_scene **scene, throng_cluster **cluster, throng_error *err);
// Where the def leaves them open, shares out a machine's cores and GPUs.
void ranks_share_machine(const ranks *all, throng_world_def *host);
// As throng_frame_record, with this rank's people. `cluster` may be NULL.
throng_status ranks_record(throng_cluster *cluster, throng_frame *frame, double time,
                           const throng_person *people, uint32_t count, throng_error *err);
// Makes a flag true on all if it is on any.
throng_status ranks_agree(const ranks *all, bool *flag, throng_error *err);
// The JSON of --rank-report. Every rank must call it, and only rank 0 has an output.
throng_status ranks_report(throng_cluster *cluster, uint64_t steps, throng_output *output,
                           throng_error *err);

throng_status command_run_on(const ranks *all, char **arguments, throng_error *err);

#endif
