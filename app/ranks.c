#include "ranks.h"

#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/tasks.h"
#include "base/try.h"
#include "cluster/cluster.h"
#include "cluster/shared_frame.h"
#include "formats/json.h"

#define MOST_DEVICES 64

throng_status ranks_load_scene(const ranks *all, const char *path, const option_texts *settings,
                               throng_scene **scene, throng_cluster **cluster, throng_error *err) {
    if (!all) return load_scene(path, settings, scene, err);
    if (strcmp(path, "-") == 0)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "throng-mpi: only one rank has standard input; expected a scene's file, "
                           "which all can read");
    throng_scene_def def;
    RETURN_IF_FAILED(define_scene(path, settings, &def, err));
    RETURN_IF_FAILED(throng_scene_load_part(&def, scene, err));
    return throng_cluster_create(all->peers, *scene, cluster, err);
}

// 0 if there is none, which leaves the world to say why.
static uint32_t own_device(const ranks *all, throng_device kind) {
    throng_device_info devices[MOST_DEVICES];
    uint32_t listed = throng_devices_list(devices, MOST_DEVICES, sizeof *devices);
    uint32_t numbers[MOST_DEVICES], count = 0;
    for (uint32_t i = 0; i < listed && i < MOST_DEVICES; i++)
        if (devices[i].device == kind && !devices[i].problem[0])
            numbers[count++] = devices[i].number;
    return count ? numbers[all->here % count] : 0;
}

void ranks_share_machine(const ranks *all, throng_world_def *host) {
    if (!all) return;
    if (!host->threads) {
        // A launcher may already have bound each rank to its own cores.
        long share = sysconf(_SC_NPROCESSORS_ONLN) / all->all_here, allowed = throng_core_count();
        host->threads = (uint32_t)(share < 1 ? 1 : share < allowed ? share : allowed);
    }
    if (host->device != THRONG_DEVICE_CPU && !host->device_number && all->all_here > 1)
        host->device_number = own_device(all, host->device);
}

throng_status ranks_record(throng_cluster *cluster, throng_frame *frame, double time,
                           const throng_person *people, uint32_t count, throng_error *err) {
    if (!cluster) return throng_frame_record(frame, time, people, count, sizeof *people, err);
    throng_items near;
    RETURN_IF_FAILED(
        throng_cluster_people_near(cluster, people, count, THRONG_GHOST_REACH + 0.01, &near, err));
    return throng_shared_frame_record(cluster->peers, frame, time,
                                      (throng_roll){people, count, near.at, near.count}, err);
}

throng_status ranks_agree(const ranks *all, bool *flag, throng_error *err) {
    uint32_t word = *flag;
    if (all) RETURN_IF_FAILED(throng_peers_fold_words(all->peers, &word, 1, THRONG_FOLD_MOST, err));
    *flag = word;
    return THRONG_OK;
}

// ---- The report ----

typedef struct rank_facts {
    json_int_t people, handed_over, step_bytes, bytes, peak_memory;
    double step_seconds, seconds_waited;
} rank_facts;

static rank_facts facts_of(const throng_cluster *cluster) {
    struct rusage usage = {.ru_maxrss = 0};
    (void)getrusage(RUSAGE_SELF, &usage);
    return (rank_facts){throng_run_world_info(cluster->run).count,
                        (json_int_t)cluster->handed_over,
                        (json_int_t)cluster->step_bytes,
                        (json_int_t)cluster->peers->bytes_sent,
                        (json_int_t)usage.ru_maxrss * 1024,
                        cluster->run->step_seconds,
                        cluster->peers->seconds_waited};
}

static json_t *list_ranks(const rank_facts *facts, uint32_t count, uint64_t steps) {
    json_t *list = json_array();
    for (const rank_facts *f = facts; f < facts + count; f++)
        json_array_append_new(list,
                              json_pack("{sI sI sI sI sI sf sf}", "people", f->people,
                                        "handed_over", f->handed_over, "bytes_per_step",
                                        steps ? f->step_bytes / (json_int_t)steps : 0, "bytes_sent",
                                        f->bytes, "peak_memory", f->peak_memory, "step_seconds",
                                        f->step_seconds, "waiting_seconds", f->seconds_waited));
    return list;
}

static json_t *list_rebalancings(const throng_cluster *cluster) {
    const throng_rebalancing *notes = (const void *)cluster->rebalancings.bytes;
    json_t *list = json_array();
    for (size_t i = 0; i < cluster->rebalancings.size / sizeof *notes; i++)
        json_array_append_new(list, json_pack("{sI sI sf sf}", "step", (json_int_t)notes[i].tick,
                                              "people", (json_int_t)notes[i].people, "load_before",
                                              notes[i].before, "load_after", notes[i].after));
    return list;
}

throng_status ranks_report(throng_cluster *cluster, uint64_t steps, throng_output *output,
                           throng_error *err) {
    const rank_facts own = facts_of(cluster);
    throng_items all;
    RETURN_IF_FAILED(cluster->sharing.pool(&cluster->sharing, &own, 1, sizeof own, &all, err));
    if (!output) return THRONG_OK;
    return throng_json_write(json_pack("{so so}", "ranks", list_ranks(all.at, all.count, steps),
                                       "rebalancings", list_rebalancings(cluster)),
                             output, err);
}
