// Moving the borders to follow the load, and people to the ranks whose ground they are on. A group
// stays with one rank, and goes to another only once all its members have left the region.
#include "base/memory.h"
#include "base/sort.h"
#include "base/try.h"
#include "cluster/cluster.h"
#include "cluster/travellers.h"
#include "scene/clock.h"
#include "world/guests.h"

#define PERIOD 8 // Ticks. In between, those who cross a border only widen the halo a little.
#define SAMPLE 16384
#define SAMPLE_A_RANK 1024
#define MOST_NOTED 10000 // Rebalancings.
#define CHOSEN UINT32_MAX

static bool is_there(const throng_world *world, uint32_t row) {
    return !(world->rows.bodies[row].state & THRONG_GONE);
}

static throng_spot spot_in(const throng_world *world, uint32_t row) {
    return throng_flat_spot_of(world->place, &world->rows.bodies[row]);
}

// ---- Who goes ----

typedef struct departures {
    throng_cluster *cluster;
    throng_bounds region;
    uint32_t *outside; // For each group, its members who are; or CHOSEN.
    uint64_t *keys;
    uint32_t count;
    uint32_t has_more;
    throng_parcel *lists; // Of keys, for each rank; and then of bytes.
} departures;

static bool is_outside(const departures *d, uint32_t row) {
    const throng_world *world = d->cluster->run->world;
    return !throng_bounds_hold(d->region, spot_in(world, row)) && is_there(world, row);
}

static bool choose(departures *d, uint32_t group) {
    const throng_world *world = d->cluster->run->world;
    if (group && d->outside[group - 1] != world->groups[group - 1].members)
        return d->outside[group - 1] == CHOSEN;
    if (d->count >= THRONG_BATCH_PEOPLE) {
        d->has_more = true;
        return false;
    }
    if (group) d->outside[group - 1] = CHOSEN;
    return true;
}

static bool list_departures(departures *d) {
    const throng_world *world = d->cluster->run->world;
    for (uint32_t row = 0; world->grouped && row < world->row_count; row++)
        if (is_outside(d, row) && throng_plan_of(world, row)->group)
            d->outside[throng_plan_of(world, row)->group - 1]++;
    for (uint32_t row = 0; row < world->row_count && (world->grouped || !d->has_more); row++) {
        if (!is_outside(d, row)) continue;
        uint32_t group = throng_plan_of(world, row)->group;
        if (!choose(d, group)) continue;
        if (!throng_reserve(NULL, d->keys, d->count + 1)) return false;
        d->keys[d->count++] = throng_traveller_key(group, row);
    }
    if (d->count) throng_sort_keys(d->keys, d->count);
    return true;
}

static bool sort_by_rank(departures *d) {
    throng_cluster *cluster = d->cluster;
    const throng_world *world = cluster->run->world;
    for (uint32_t first = 0, end; first < d->count; first = end) {
        end = throng_party_end(d->keys, first, d->count);
        uint32_t to =
            throng_regions_owner(&cluster->regions, spot_in(world, (uint32_t)d->keys[first]));
        if (!throng_parcel_add(&d->lists[to], d->keys + first, (end - first) * sizeof *d->keys))
            return false;
    }
    return true;
}

static bool pack(const throng_run *run, throng_parcel *list) {
    uint32_t count = (uint32_t)(list->size / sizeof(uint64_t));
    if (!count) return true;
    size_t room = throng_batch_bytes(run, count);
    throng_codec c = {.out = throng_allocate(NULL, room, 1), .size = room};
    if (!c.out) return false;
    throng_batch_pack(&c, run, (const void *)list->bytes, count);
    throng_release(NULL, list->bytes);
    *list = (throng_parcel){c.out, c.at};
    return true;
}

static throng_status see_off(departures *d, throng_error *err) {
    throng_run *run = d->cluster->run;
    throng_world *world = run->world;
    bool whole = d->outside && d->lists && list_departures(d) && sort_by_rank(d);
    for (uint32_t rank = 0; whole && rank < d->cluster->peers->count; rank++)
        whole = pack(run, &d->lists[rank]);
    if (!whole) return throng_fail_memory(err);
    for (uint32_t i = 0; i < d->count; i++) {
        uint32_t row = (uint32_t)d->keys[i], slot = throng_slot_of(&world->rows.selves[row]);
        world->slots[slot].row = row; // That saves looking up everybody's.
        RETURN_IF_FAILED(throng_remove_slot(world, slot, err));
    }
    d->cluster->handed_over += d->count;
    return THRONG_OK;
}

static throng_status welcome(void *run, const throng_parcel *batch, throng_error *err) {
    throng_codec c = {.in = batch->bytes, .size = batch->size};
    return throng_batch_unpack(&c, run, err);
}

// One batch from each rank. `*more` is whether any has more to send.
static throng_status hand_over(throng_cluster *cluster, uint32_t *more, throng_error *err) {
    throng_peers *peers = cluster->peers;
    throng_world *world = cluster->run->world;
    RETURN_IF_FAILED(throng_open_rows(world, 0, err));
    departures d = {.cluster = cluster,
                    .region = throng_regions_bounds(&cluster->regions, peers->rank),
                    .outside = throng_allocate(NULL, world->group_count, sizeof *d.outside),
                    .lists = throng_allocate(NULL, peers->count, sizeof *d.lists)};
    throng_status status = see_off(&d, err);
    if (!status) status = throng_peers_deal(peers, d.lists, welcome, cluster->run, err);
    for (uint32_t rank = 0; d.lists && rank < peers->count; rank++)
        throng_release(NULL, d.lists[rank].bytes);
    throng_release(NULL, d.lists);
    throng_release(NULL, d.outside);
    throng_release(NULL, d.keys);
    *more = d.has_more;
    return status ? status : throng_peers_fold_words(peers, more, 1, THRONG_FOLD_MOST, err);
}

// ---- Balance ----

static uint32_t crowd_of(const throng_cluster *cluster) {
    return cluster->run->world->count + cluster->run->world->elsewhere;
}

static throng_status measure_load(throng_cluster *cluster, double *load, throng_error *err) {
    uint32_t busiest = cluster->run->world->count, people = crowd_of(cluster);
    RETURN_IF_FAILED(throng_peers_fold_words(cluster->peers, &busiest, 1, THRONG_FOLD_MOST, err));
    *load = people ? (double)busiest * cluster->peers->count / people : 1;
    return THRONG_OK;
}

// Rows are in order of place, so every so many is a fair sample.
static throng_status cut_regions(throng_cluster *cluster, throng_error *err) {
    throng_world *world = cluster->run->world;
    RETURN_IF_FAILED(throng_open_rows(world, 0, err));
    uint32_t stride = crowd_of(cluster) / (SAMPLE + SAMPLE_A_RANK * cluster->peers->count) + 1;
    throng_parcel *sample = &cluster->pooled;
    sample->size = 0;
    for (uint32_t row = 0, seen = stride / 2; row < world->row_count; row++) {
        if (!is_there(world, row) || ++seen < stride) continue;
        seen = 0;
        throng_spot spot = spot_in(world, row);
        if (!throng_parcel_add(sample, &spot, sizeof spot)) return throng_fail_memory(err);
    }
    RETURN_IF_FAILED(throng_peers_pool(cluster->peers, sample, err));
    throng_regions_cut(&cluster->regions, (void *)sample->bytes,
                       (uint32_t)(sample->size / sizeof(throng_spot)));
    return THRONG_OK;
}

static throng_status settle(throng_cluster *cluster, throng_error *err) {
    throng_world *world = cluster->run->world;
    throng_rebalancing note = {.tick = world->ticks, .people = crowd_of(cluster)};
    RETURN_IF_FAILED(measure_load(cluster, &note.before, err));
    // With a handful of people, no cut can do better than to round their share up.
    double least = 1 + (double)cluster->peers->count / fmax(note.people, 1);
    bool cuts =
        note.people && (!cluster->regions.is_cut || note.before > fmax(cluster->tolerance, least));
    if (cuts) RETURN_IF_FAILED(cut_regions(cluster, err));
    for (uint32_t more = 1; more;) RETURN_IF_FAILED(hand_over(cluster, &more, err));
    RETURN_IF_FAILED(throng_world_agree(world, err));
    if (!cuts) return THRONG_OK;
    RETURN_IF_FAILED(measure_load(cluster, &note.after, err));
    return cluster->rebalancings.size >= MOST_NOTED * sizeof note ||
                   throng_parcel_add(&cluster->rebalancings, &note, sizeof note)
               ? THRONG_OK
               : throng_fail_memory(err);
}

throng_status throng_cluster_attach(throng_cluster *cluster, throng_run *run, throng_error *err) {
    cluster->run = run;
    cluster->regions.is_cut = false; // They may be those of an earlier run.
    RETURN_IF_FAILED(throng_world_agree(run->world, err));
    return cluster->peers->count > 1 ? settle(cluster, err) : THRONG_OK;
}

throng_status throng_cluster_settle(throng_cluster *cluster, bool *moved, throng_error *err) {
    throng_run *run = cluster->run;
    *moved = cluster->peers->count > 1 && run->world->ticks % PERIOD == PERIOD - 1;
    if (!*moved) return THRONG_OK;
    double start = throng_wall_clock();
    uint64_t sent = cluster->peers->bytes_sent;
    run->leaver_count = 0;
    RETURN_IF_FAILED(settle(cluster, err));
    run->step_seconds += throng_wall_clock() - start;
    cluster->step_bytes += cluster->peers->bytes_sent - sent;
    return THRONG_OK;
}
