// The messages that a shared world asks for, and the step.
#include "cluster/cluster.h"

#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "scene/clock.h"
#include "scene/fingerprint.h"
#include "world/guests.h"

static throng_cluster *cluster_of(throng_sharing *sharing) { return (throng_cluster *)sharing; }

// ---- Totals ----

static throng_status sum(throng_sharing *s, uint32_t *words, size_t count, throng_error *err) {
    return throng_peers_fold_words(cluster_of(s)->peers, words, count, THRONG_FOLD_SUM, err);
}

static throng_status most(throng_sharing *s, uint32_t *words, size_t count, throng_error *err) {
    return throng_peers_fold_words(cluster_of(s)->peers, words, count, THRONG_FOLD_MOST, err);
}

static throng_status pool(throng_sharing *s, const void *items, uint32_t count, size_t size,
                          throng_items *all, throng_error *err) {
    throng_parcel *parcel = &cluster_of(s)->pooled;
    parcel->size = 0;
    if (!throng_parcel_add(parcel, items, count * size)) return throng_fail_memory(err);
    RETURN_IF_FAILED(throng_peers_pool(cluster_of(s)->peers, parcel, err));
    *all = (throng_items){parcel->bytes, (uint32_t)(parcel->size / size)};
    return THRONG_OK;
}

// ---- Borders ----

static throng_halo *begin_halo(throng_cluster *cluster) {
    throng_halo_begin(&cluster->halo,
                      throng_regions_bounds(&cluster->regions, cluster->peers->rank));
    return &cluster->halo;
}

typedef throng_spot spot_fn(const throng_place *place, const void *item);

static throng_spot leading_spot(const throng_place *place, const void *item) {
    (void)place;
    throng_spot spot;
    memcpy(&spot, item, sizeof spot);
    return spot;
}

static throng_spot flat_spot(const throng_place *place, throng_point point) {
    throng_point origin = place->ground->origin;
    return (throng_spot){throng_round((point.x - origin.x) * THRONG_METRE),
                         throng_round((point.y - origin.y) * THRONG_METRE)};
}

static throng_spot person_spot(const throng_place *place, const void *item) {
    const throng_person *person = item;
    return flat_spot(place, (throng_point){person->x, person->y});
}

static inline throng_status spread_by(throng_cluster *cluster, spot_fn *spot_of, throng_items ours,
                                      size_t size, int32_t reach, throng_items *near,
                                      throng_error *err) {
    const throng_place *place = cluster->scene->place;
    const char *items = ours.at;
    throng_halo *halo = begin_halo(cluster);
    for (size_t i = 0; i < ours.count; i++)
        throng_halo_note(halo, spot_of(place, items + i * size));
    RETURN_IF_FAILED(throng_halo_meet(halo, reach, err));
    for (size_t i = 0; halo->neighbour_count && i < ours.count; i++) {
        throng_spot spot = spot_of(place, items + i * size);
        if (throng_halo_may_want(halo, spot)) throng_halo_offer(halo, spot, items + i * size, size);
    }
    RETURN_IF_FAILED(throng_halo_send(halo, err));
    RETURN_IF_FAILED(throng_halo_receive(halo, err));
    *near = (throng_items){halo->received.bytes, (uint32_t)(halo->received.size / size)};
    return THRONG_OK;
}

static throng_status spread(throng_sharing *s, const void *items, uint32_t count, size_t size,
                            int32_t reach, throng_items *near, throng_error *err) {
    return spread_by(cluster_of(s), leading_spot, (throng_items){items, count}, size, reach, near,
                     err);
}

throng_status throng_cluster_people_near(throng_cluster *cluster, const throng_person *ours,
                                         uint32_t count, double metres, throng_items *near,
                                         throng_error *err) {
    return spread_by(cluster, person_spot, (throng_items){ours, count}, sizeof *ours,
                     throng_round(metres * THRONG_METRE), near, err);
}

// Images of our own people are sent too, so nobody need mirror a ghost.
static throng_status send_ghosts(throng_sharing *s, throng_world *world, throng_error *err) {
    const throng_place *place = world->place;
    const throng_body *bodies = world->rows.bodies;
    const uint32_t rows = s->parts > 1 ? world->row_count : 0;
    throng_halo *halo = begin_halo(cluster_of(s));
    for (uint32_t row = 0; row < rows; row++)
        if (!(bodies[row].state & THRONG_GONE))
            throng_halo_note(halo, throng_flat_spot_of(place, &bodies[row]));
    RETURN_IF_FAILED(throng_halo_meet(halo, throng_ghost_reach(world), err));
    for (uint32_t row = 0; halo->neighbour_count && row < rows; row++) {
        throng_spot spot = throng_flat_spot_of(place, &bodies[row]);
        if (bodies[row].state & THRONG_GONE || !throng_halo_may_want(halo, spot)) continue;
        throng_ghost ghost = throng_ghost_of(world, row);
        throng_halo_offer(halo, spot, &ghost, sizeof ghost);
    }
    return throng_halo_send(halo, err);
}

static void help_along(throng_sharing *s) {
    throng_peers *peers = cluster_of(s)->peers;
    if (peers->listen) peers->listen(peers);
}

static throng_status take_ghosts(throng_sharing *s, throng_world *world, throng_error *err) {
    throng_halo *halo = &cluster_of(s)->halo;
    RETURN_IF_FAILED(throng_halo_receive(halo, err));
    return throng_add_ghosts(world, (const void *)halo->received.bytes,
                             (uint32_t)(halo->received.size / sizeof(throng_ghost)), err);
}

static bool owns(const throng_sharing *s, throng_point point) {
    const throng_cluster *cluster = (const throng_cluster *)s;
    return throng_regions_owner(&cluster->regions, flat_spot(cluster->scene->place, point)) ==
           s->part;
}

// ---- The whole ----

static throng_status refuse(throng_origin origin, const char *thing, const char *expected,
                            throng_error *err) {
    return throng_fail_at(err, THRONG_BAD_INPUT, origin.file, origin.line,
                          "%s cannot be shared among ranks; expected %s, or throng run", thing,
                          expected);
}

static throng_status check_scene(const throng_scene *scene, throng_error *err) {
    if (scene->world.search != THRONG_SEARCH_BANDS)
        return refuse(scene->origin, "this steering.search", "bands", err);
    for (const throng_crowd *c = scene->crowds; c < scene->crowds + scene->crowd_count; c++) {
        if (c->playback) return refuse(c->origin, "a recorded crowd", "a simulated one", err);
        if (c->carried) return refuse(c->origin, "a flow", "a crowd that steers", err);
        if (c->quest) return refuse(c->origin, "a swarm", "a crowd with a route", err);
    }
    return THRONG_OK;
}

static throng_status check_sameness(throng_cluster *cluster, throng_error *err) {
    const throng_scene *scene = cluster->scene;
    throng_fingerprint print = throng_fingerprint_of(scene);
    uint64_t digest = throng_place_digest(scene->place) ^ scene->steps;
    for (int i = 0; i < THRONG_FINGERPRINT_PARTS; i++) digest = 31 * digest + print.parts[i];
    uint64_t extremes[] = {digest, ~digest};
    RETURN_IF_FAILED(throng_peers_most(cluster->peers, extremes, 2, err));
    if (extremes[0] == ~extremes[1]) return THRONG_OK;
    return throng_fail_at(err, THRONG_BAD_INPUT, scene->origin.file, 0,
                          "the ranks have read different scenes; expected the same files and "
                          "options on every machine");
}

throng_status throng_cluster_create(throng_peers *peers, const throng_scene *scene,
                                    throng_cluster **out, throng_error *err) {
    throng_cluster *cluster = *out = throng_allocate(NULL, 1, sizeof *cluster);
    if (!cluster) return throng_fail_memory(err);
    *cluster =
        (throng_cluster){.sharing = {peers->rank, peers->count, sum, most, pool, spread,
                                     send_ghosts, help_along, take_ghosts, owns},
                         .peers = peers,
                         .scene = scene,
                         .tolerance = THRONG_USUAL_TOLERANCE,
                         .regions = {throng_allocate(NULL, peers->count, sizeof(throng_divide)),
                                     peers->count, false},
                         .halo = {.peers = peers}};
    if (!cluster->regions.cuts) return throng_fail_memory(err);
    RETURN_IF_FAILED(check_scene(scene, err));
    return check_sameness(cluster, err);
}

void throng_cluster_destroy(throng_cluster *cluster) {
    if (!cluster) return;
    throng_halo_release(&cluster->halo);
    throng_release(NULL, cluster->regions.cuts);
    throng_release(NULL, cluster->pooled.bytes);
    throng_release(NULL, cluster->rebalancings.bytes);
    throng_release(NULL, cluster);
}

throng_status throng_cluster_step(throng_cluster *cluster, throng_error *err) {
    throng_run *run = cluster->run;
    uint64_t sent = cluster->peers->bytes_sent;
    RETURN_IF_FAILED(throng_run_step(run, err));
    double start = throng_wall_clock();
    RETURN_IF_FAILED(throng_world_agree(run->world, err));
    run->step_seconds += throng_wall_clock() - start;
    cluster->step_bytes += cluster->peers->bytes_sent - sent;
    return THRONG_OK;
}
