#include "cluster/snapshot.h"

#include <errno.h>
#include <string.h>

#include "base/memory.h"
#include "base/sort.h"
#include "base/try.h"
#include "cluster/travellers.h"
#include "mind/troupe.h"
#include "world/guests.h"

#define VERSION 1
#define SEAL_BYTES 32 // Round a block's contents.
#define LENGTH_AT 16

static const char head_kind[8] = {'\x89', 'T', 'H', 'R', 'A', 'L', 'L', '\n'};
static const char batch_kind[8] = {'\x89', 'T', 'H', 'R', 'P', 'E', 'O', '\n'};

// ---- What all ranks have alike ----

// A view of a run with nobody in it. It borrows everything, so there is nothing to release.
typedef struct bare_run {
    throng_run run;
    throng_world world;
    throng_troupe troupe;
} bare_run;

static throng_status make_bare(throng_run *run, bare_run *bare, throng_error *err) {
    RETURN_IF_FAILED(throng_open_rows(run->world, 0, err)); // For a GPU's lifts.
    throng_world *world = memcpy(&bare->world, run->world, sizeof *world);
    world->count = world->row_count = world->slot_count = world->group_count = 0;
    world->gpu = NULL;
    bare->run = *run;
    bare->run.world = world;
    bare->run.capacity = world->def.capacity = 1; // Whoever loads it knows what they need.
    if (!run->troupe) return THRONG_OK;
    bare->troupe = *run->troupe;
    bare->troupe.world = world;
    bare->run.troupe = &bare->troupe;
    return THRONG_OK;
}

throng_status throng_cluster_describe(throng_cluster *cluster, throng_world_info *info,
                                      uint64_t *hash, throng_error *err) {
    bare_run bare;
    RETURN_IF_FAILED(make_bare(cluster->run, &bare, err));
    throng_world_describe(cluster->run->world, info, sizeof *info);
    uint64_t common = throng_run_hash(&bare.run);
    uint64_t sums[] = {throng_run_hash(cluster->run) - common, info->added, info->left, info->count,
                       info->unreachable};
    RETURN_IF_FAILED(throng_peers_sum(cluster->peers, sums, sizeof sums / sizeof *sums, err));
    *hash = common + sums[0];
    info->added = sums[1];
    info->left = sums[2];
    info->count = (uint32_t)sums[3];
    info->unreachable = (uint32_t)sums[4];
    return THRONG_OK;
}

// ---- Writing ----

static bool begin_block(throng_parcel *block, size_t contents, const char *kind, throng_codec *c) {
    block->size = 0;
    *c = (throng_codec){.out = throng_parcel_add(block, NULL, SEAL_BYTES + contents)};
    c->size = block->size;
    if (c->out) throng_seal_begin(c, kind, VERSION);
    return c->out;
}

static throng_status make_head(throng_run *run, const throng_world_info *whole, uint64_t hash,
                               throng_parcel *block, throng_error *err) {
    bare_run bare;
    RETURN_IF_FAILED(make_bare(run, &bare, err));
    bare.world.added = whole->added;
    bare.world.left = whole->left;
    size_t size = throng_run_save(&bare.run, NULL, 0);
    throng_codec c;
    if (!begin_block(block, sizeof whole->count + sizeof hash + size, head_kind, &c))
        return throng_fail_memory(err);
    throng_code(&c, whole->count);
    throng_code_u64(&c, &hash);
    c.at += throng_run_save(&bare.run, c.out + c.at, size);
    block->size = throng_seal_end(&c);
    return THRONG_OK;
}

typedef struct saver {
    throng_cluster *cluster;
    throng_output *output;
    uint64_t *keys; // Of all our people.
    uint32_t done;
    throng_parcel block, request;
} saver;

// The block is empty once there are no more.
static throng_status make_batch(saver *s, throng_error *err) {
    const throng_run *run = s->cluster->run;
    uint32_t first = s->done, count = run->world->count;
    while (s->done < count && s->done - first < THRONG_BATCH_PEOPLE)
        s->done = throng_party_end(s->keys, s->done, count);
    s->block.size = 0;
    if (s->done == first) return THRONG_OK;
    throng_codec c;
    if (!begin_block(&s->block, throng_batch_bytes(run, s->done - first), batch_kind, &c))
        return throng_fail_memory(err);
    throng_batch_pack(&c, run, s->keys + first, s->done - first);
    s->block.size = throng_seal_end(&c);
    return THRONG_OK;
}

static throng_status send_batches(saver *s, throng_error *err) {
    throng_peers *peers = s->cluster->peers;
    do {
        RETURN_IF_FAILED(make_batch(s, err));
        RETURN_IF_FAILED(peers->receive(peers, 0, &s->request, err));
        RETURN_IF_FAILED(peers->send(peers, 0, s->block.bytes, s->block.size, err));
    } while (s->block.size);
    return THRONG_OK;
}

// Each is asked for, so that they cannot pile up.
static throng_status write_batches(saver *s, throng_error *err) {
    throng_peers *peers = s->cluster->peers;
    for (uint32_t rank = 0; rank < peers->count; rank += !s->block.size) {
        if (rank) RETURN_IF_FAILED(peers->send(peers, rank, NULL, 0, err));
        RETURN_IF_FAILED(rank ? peers->receive(peers, rank, &s->block, err) : make_batch(s, err));
        if (s->block.size)
            RETURN_IF_FAILED(throng_output_write(s->output, s->block.bytes, s->block.size, err));
    }
    return THRONG_OK;
}

static throng_status save(saver *s, throng_error *err) {
    throng_world_info whole;
    uint64_t hash;
    RETURN_IF_FAILED(throng_cluster_describe(s->cluster, &whole, &hash, err));
    if (s->output) {
        RETURN_IF_FAILED(make_head(s->cluster->run, &whole, hash, &s->block, err));
        RETURN_IF_FAILED(throng_output_write(s->output, s->block.bytes, s->block.size, err));
    }
    const throng_world *world = s->cluster->run->world;
    for (uint32_t row = 0, count = 0; row < world->row_count; row++)
        if (!(world->rows.bodies[row].state & THRONG_GONE))
            s->keys[count++] =
                throng_traveller_key(world->grouped ? throng_plan_of(world, row)->group : 0, row);
    if (world->grouped) throng_sort_keys(s->keys, world->count);
    return s->output ? write_batches(s, err) : send_batches(s, err);
}

throng_status throng_cluster_save(throng_cluster *cluster, throng_output *output,
                                  throng_error *err) {
    saver s = {.cluster = cluster,
               .output = output,
               .keys = throng_allocate(NULL, cluster->run->world->count, sizeof *s.keys)};
    throng_status status = s.keys ? save(&s, err) : throng_fail_memory(err);
    throng_release(NULL, s.keys);
    throng_release(NULL, s.block.bytes);
    throng_release(NULL, s.request.bytes);
    return status;
}

// ---- Reading ----

static bool is_kind(const void *data, size_t size, const char *kind) {
    return size >= 8 && memcmp(data, kind, 8) == 0;
}

bool throng_any_snapshot_recognise(const void *data, size_t size) {
    return throng_snapshot_recognise(data, size) || is_kind(data, size, head_kind);
}

// A block's stated length is not trusted with memory: it grows only as bytes come.
static throng_status read_up_to(FILE *file, uint64_t size, throng_parcel *block,
                                throng_error *err) {
    const size_t chunk = 1 << 20;
    while (block->size < size && !feof(file)) {
        size_t wanted = size - block->size < chunk ? (size_t)(size - block->size) : chunk;
        void *end = throng_parcel_add(block, NULL, wanted);
        if (!end) return throng_fail_memory(err);
        block->size -= wanted - fread(end, 1, wanted, file);
        if (ferror(file))
            return throng_fail(err, THRONG_BAD_INPUT, "cannot read it: %s", strerror(errno));
    }
    return THRONG_OK;
}

// What is no snapshot might never end, so only its start is read.
static throng_status read_block(FILE *file, throng_parcel *block, throng_error *err) {
    uint64_t length = 0;
    block->size = 0;
    RETURN_IF_FAILED(read_up_to(file, SEAL_BYTES, block, err));
    if (throng_snapshot_recognise(block->bytes, block->size)) length = UINT64_MAX;
    else if (is_kind(block->bytes, block->size, head_kind) ||
             is_kind(block->bytes, block->size, batch_kind))
        throng_code_u64(&(throng_codec){.in = block->bytes, .size = block->size, .at = LENGTH_AT},
                        &length);
    return read_up_to(file, length, block, err);
}

typedef struct loader {
    FILE *file;
    throng_parcel block;
    const uint8_t *run_data; // In the first block.
    size_t run_size;
    bool is_shared;
    uint32_t people, people_read; // In batches.
    uint64_t hash;
} loader;

static throng_status open_head(loader *l, throng_error *err) {
    throng_codec c = {.in = l->block.bytes, .size = l->block.size};
    l->is_shared = is_kind(c.in, c.size, head_kind);
    if (l->is_shared) {
        RETURN_IF_FAILED(
            throng_seal_open(&c, c.in, c.size, head_kind, VERSION, "snapshot of a run", err));
        l->people = throng_code(&c, 0);
        throng_code_u64(&c, &l->hash);
    }
    l->run_size = c.at < c.size ? c.size - c.at : 0;
    l->run_data = l->run_size ? c.in + c.at : NULL;
    return THRONG_OK;
}

static throng_status open_batch(const loader *l, throng_codec *c, throng_error *err) {
    return throng_seal_open(c, l->block.bytes, l->block.size, batch_kind, VERSION,
                            "snapshot's batch of people", err);
}

// The block is empty after the last.
static throng_status read_batch(loader *l, throng_error *err) {
    RETURN_IF_FAILED(read_block(l->file, &l->block, err));
    if (!l->block.size && l->people_read == l->people) return THRONG_OK;
    if (l->block.size < SEAL_BYTES && l->people_read < l->people)
        return throng_fail(err, THRONG_BAD_INPUT,
                           "the snapshot is cut off after %u of its %u people", l->people_read,
                           l->people);
    throng_codec c;
    RETURN_IF_FAILED(open_batch(l, &c, err));
    uint32_t count = throng_code(&c, 0);
    if (!count || count > l->people - l->people_read)
        return throng_fail(err, THRONG_BAD_INPUT, "the snapshot is damaged, in its counts");
    l->people_read += count;
    return THRONG_OK;
}

throng_status throng_any_snapshot_describe(FILE *file, throng_snapshot_facts *out,
                                           throng_error *err) {
    loader l = {.file = file};
    throng_status status = read_block(file, &l.block, err);
    if (!status) status = open_head(&l, err);
    if (!status) status = throng_snapshot_describe(l.run_data, l.run_size, out, err);
    if (!status && l.is_shared) {
        out->remaining = l.people;
        out->hash = l.hash;
        while (!status && l.block.size) status = read_batch(&l, err);
    }
    throng_release(NULL, l.block.bytes);
    return status;
}

static throng_status unpack_batch(const loader *l, throng_run *run, throng_error *err) {
    throng_codec c;
    RETURN_IF_FAILED(open_batch(l, &c, err));
    return throng_batch_unpack(&c, run, err);
}

// Each rank gets a run of batches, which it asks for one by one. `peers` may be NULL.
static throng_status deal_batches(loader *l, throng_peers *peers, throng_run *run,
                                  throng_error *err) {
    const uint32_t ranks = peers ? peers->count : 1;
    for (;;) {
        uint32_t to = l->people ? (uint32_t)((uint64_t)l->people_read * ranks / l->people) : 0;
        if (peers && to && to < ranks) RETURN_IF_FAILED(peers->receive(peers, to, &l->block, err));
        RETURN_IF_FAILED(read_batch(l, err));
        if (!l->block.size) break;
        RETURN_IF_FAILED(peers && to ? peers->send(peers, to, l->block.bytes, l->block.size, err)
                                     : unpack_batch(l, run, err));
    }
    for (uint32_t rank = 1; rank < ranks; rank++) {
        RETURN_IF_FAILED(peers->receive(peers, rank, &l->block, err));
        RETURN_IF_FAILED(peers->send(peers, rank, NULL, 0, err));
    }
    return THRONG_OK;
}

static throng_status take_batches(loader *l, throng_peers *peers, throng_run *run,
                                  throng_error *err) {
    run->world->added = run->world->left = 0; // Rank 0 has the totals so far.
    for (;;) {
        RETURN_IF_FAILED(peers->send(peers, 0, NULL, 0, err));
        RETURN_IF_FAILED(peers->receive(peers, 0, &l->block, err));
        if (!l->block.size) return THRONG_OK;
        RETURN_IF_FAILED(unpack_batch(l, run, err));
    }
}

// Rank 0 takes everybody from a plain snapshot, and gives the others the run with nobody in it.
static throng_status share_head(loader *l, throng_peers *peers, throng_run *run,
                                throng_error *err) {
    if (!l->is_shared)
        RETURN_IF_FAILED(make_head(run, &(throng_world_info){.count = 0}, 0, &l->block, err));
    return throng_peers_share(peers, &l->block, err);
}

static throng_status load(loader *l, const throng_scene *scene, const throng_world_def *host,
                          throng_cluster *cluster, throng_run **out, throng_error *err) {
    throng_peers *peers = cluster ? cluster->peers : NULL;
    const bool reads = !peers || !peers->rank;
    RETURN_IF_FAILED(reads ? read_block(l->file, &l->block, err)
                           : throng_peers_share(peers, &l->block, err));
    RETURN_IF_FAILED(open_head(l, err));
    RETURN_IF_FAILED(throng_run_load_part(scene, host, cluster ? &cluster->sharing : NULL,
                                          l->run_data, l->run_size, out, err));
    if (reads && peers) RETURN_IF_FAILED(share_head(l, peers, *out, err));
    RETURN_IF_FAILED(reads ? deal_batches(l, peers, *out, err) : take_batches(l, peers, *out, err));
    (*out)->world->lost_ways = false; // Those who come from now on have ways of our own graph.
    return THRONG_OK;
}

throng_status throng_any_snapshot_load(FILE *file, const throng_scene *scene,
                                       const throng_world_def *host, throng_cluster *cluster,
                                       throng_run **out, throng_error *err) {
    loader l = {.file = file};
    *out = NULL;
    throng_status status = load(&l, scene, host, cluster, out, err);
    throng_release(NULL, l.block.bytes);
    return status;
}
