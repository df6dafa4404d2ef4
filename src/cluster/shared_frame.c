#include "cluster/shared_frame.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/sort.h"
#include "base/try.h"
#include "motion/track.h"

enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS };

// Working memory. A key is two numbers in one, which is sorted by the upper.
typedef struct work {
    throng_peers *peers;
    throng_frame *frame;
    throng_parcel *outbox; // One for each rank.
    throng_parcel inbox, pooled;
    uint64_t *keys;
} work;

static uint64_t key_of(uint32_t upper, uint32_t lower) { return (uint64_t)upper << 32 | lower; }
static uint32_t upper_of(uint64_t key) { return (uint32_t)(key >> 32); }
static uint64_t *keys_in(const throng_parcel *parcel) { return (void *)parcel->bytes; }
static size_t count_keys(const throng_parcel *parcel) { return parcel->size / sizeof(uint64_t); }

static throng_status add_key(throng_parcel *parcel, uint32_t upper, uint32_t lower,
                             throng_error *err) {
    uint64_t key = key_of(upper, lower);
    return throng_parcel_add(parcel, &key, sizeof key) ? THRONG_OK : throng_fail_memory(err);
}

// NULL if none of the sorted keys has that upper half.
static const uint64_t *find_key(const uint64_t *keys, size_t count, uint32_t upper) {
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (upper_of(keys[middle]) < upper) low = middle + 1;
        else high = middle;
    }
    return low < count && upper_of(keys[low]) == upper ? &keys[low] : NULL;
}

// Empties the outboxes, and fills the inbox with what all have sent here.
static throng_status deliver(work *w, throng_error *err) {
    throng_peers *peers = w->peers;
    for (uint32_t to = 0; to < peers->count; to++)
        if (to != peers->rank)
            RETURN_IF_FAILED(peers->send(peers, to, w->outbox[to].bytes, w->outbox[to].size, err));
    w->inbox.size = 0;
    for (uint32_t from = 0; from < peers->count; from++) {
        throng_parcel *box = &w->outbox[from];
        if (from != peers->rank) RETURN_IF_FAILED(peers->receive(peers, from, box, err));
        if (!throng_parcel_add(&w->inbox, box->bytes, box->size)) return throng_fail_memory(err);
        box->size = 0;
    }
    return THRONG_OK;
}

// Each is a serial above an index.
static throng_status sort_people(work *w, const throng_person *people, uint32_t count,
                                 throng_error *err) {
    if (!throng_reserve(NULL, w->keys, (size_t)count + 1)) return throng_fail_memory(err);
    for (uint32_t i = 0; i < count; i++) w->keys[i] = key_of(people[i].serial, i);
    throng_sort_keys(w->keys, count);
    return THRONG_OK;
}

// ---- Changes of owner ----

// Pools, as a serial above a rank, those who were in a rank's last record and are not in its next.
static throng_status report_missing(work *w, uint32_t count, throng_error *err) {
    const throng_track *track = w->frame->tracks;
    w->pooled.size = 0;
    for (uint32_t i = 0, next = 0; i < w->frame->track_count; i++, track++) {
        while (next < count && upper_of(w->keys[next]) < track->serial) next++;
        bool stays = next < count && upper_of(w->keys[next]) == track->serial;
        if (!stays && track->seen[THRONG_LATER])
            RETURN_IF_FAILED(add_key(&w->pooled, track->serial, w->peers->rank, err));
    }
    return throng_peers_pool(w->peers, &w->pooled, err);
}

// Leaves in the inbox the claims on this rank, as a serial above the claimant. The rest of the
// missing have left the run, and are shown going by whoever had them.
static throng_status claim_missing(work *w, uint32_t count, throng_error *err) {
    for (size_t i = 0; i < count_keys(&w->pooled); i++) {
        uint64_t missing = keys_in(&w->pooled)[i];
        if (find_key(w->keys, count, upper_of(missing)))
            RETURN_IF_FAILED(
                add_key(&w->outbox[(uint32_t)missing], upper_of(missing), w->peers->rank, err));
    }
    return deliver(w, err);
}

static throng_status give_tracks(work *w, throng_error *err) {
    throng_frame *frame = w->frame;
    uint64_t *claims = keys_in(&w->inbox);
    size_t count = count_keys(&w->inbox), next = 0;
    throng_sort_keys(claims, count);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < frame->track_count; i++) {
        const throng_track *track = &frame->tracks[i];
        if (next == count || upper_of(claims[next]) != track->serial) {
            if (kept++ != i) frame->tracks[kept - 1] = *track;
        } else if (!throng_parcel_add(&w->outbox[(uint32_t)claims[next++]], track, sizeof *track)) {
            return throng_fail_memory(err);
        }
    }
    frame->track_count = kept;
    return deliver(w, err);
}

// Merges from the back, so that no track is overwritten before it has moved.
static throng_status take_tracks(work *w, throng_error *err) {
    throng_frame *frame = w->frame;
    const throng_track *given = (const void *)w->inbox.bytes;
    uint32_t count = (uint32_t)(w->inbox.size / sizeof *given), old = frame->track_count;
    if (!throng_reserve(NULL, w->keys, count) ||
        !throng_reserve(&frame->allocator, frame->tracks, old + count))
        return throng_fail_memory(err);
    for (uint32_t i = 0; i < count; i++) w->keys[i] = key_of(given[i].serial, i);
    throng_sort_keys(w->keys, count);
    frame->track_count += count;
    for (; count > 0; count--) {
        const throng_track *track = &given[(uint32_t)w->keys[count - 1]];
        for (; old > 0 && frame->tracks[old - 1].serial > track->serial; old--)
            frame->tracks[old + count - 1] = frame->tracks[old - 1];
        frame->tracks[old + count - 1] = *track;
    }
    return THRONG_OK;
}

static throng_status hand_over(work *w, throng_roll roll, throng_error *err) {
    RETURN_IF_FAILED(sort_people(w, roll.owned, roll.owned_count, err));
    RETURN_IF_FAILED(report_missing(w, roll.owned_count, err));
    if (!w->pooled.size) return THRONG_OK;
    RETURN_IF_FAILED(claim_missing(w, roll.owned_count, err));
    RETURN_IF_FAILED(give_tracks(w, err));
    return take_tracks(w, err);
}

// ---- Company ----

static throng_status list_ghosts(work *w, throng_roll roll, uint32_t *count, throng_error *err) {
    throng_frame *frame = w->frame;
    RETURN_IF_FAILED(sort_people(w, roll.ghosts, roll.ghost_count, err));
    for (uint32_t i = 0; i < roll.ghost_count; i++) {
        const throng_person *ghost = &roll.ghosts[(uint32_t)w->keys[i]];
        const throng_track *own = throng_frame_find(frame, ghost->serial);
        if ((own && own->seen[THRONG_LATER]) || (i && upper_of(w->keys[i - 1]) == ghost->serial))
            continue;
        if (!throng_frame_glimpse(frame, ghost, &frame->presences[*count]))
            return throng_fail_memory(err);
        frame->companies[(*count)++] = (throng_company){0};
    }
    return THRONG_OK;
}

// Adds up the lower halves of the keys that share an upper, in place. Returns how many are left.
static size_t add_up(uint64_t *keys, size_t count) {
    throng_sort_keys(keys, count);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (kept && upper_of(keys[kept - 1]) == upper_of(keys[i]))
            keys[kept - 1] += (uint32_t)keys[i];
        else keys[kept++] = keys[i];
    return kept;
}

// A heap may hold people from far apart, so each is counted by one rank. This pools those that are
// too full, each above its count.
static throng_status weigh_heaps(work *w, uint32_t owned, uint32_t whole, throng_error *err) {
    if (!throng_reserve(NULL, w->keys, owned)) return throng_fail_memory(err);
    for (uint32_t i = 0; i < owned; i++)
        w->keys[i] = key_of(throng_company_heap(&w->frame->presences[i], whole), 1);
    for (size_t i = 0, count = add_up(w->keys, owned); i < count; i++) {
        uint32_t heap = upper_of(w->keys[i]);
        RETURN_IF_FAILED(
            add_key(&w->outbox[heap % w->peers->count], heap, (uint32_t)w->keys[i], err));
    }
    RETURN_IF_FAILED(deliver(w, err));
    uint64_t *heaps = keys_in(&w->inbox);
    w->pooled.size = 0;
    for (size_t i = 0, count = add_up(heaps, count_keys(&w->inbox)); i < count; i++)
        if ((uint32_t)heaps[i] > THRONG_MOST_IN_HEAP)
            RETURN_IF_FAILED(add_key(&w->pooled, upper_of(heaps[i]), (uint32_t)heaps[i], err));
    RETURN_IF_FAILED(throng_peers_pool(w->peers, &w->pooled, err));
    throng_sort_keys(keys_in(&w->pooled), count_keys(&w->pooled));
    return THRONG_OK;
}

static throng_status survey(work *w, throng_roll roll, throng_error *err) {
    throng_frame *frame = w->frame;
    uint64_t whole = roll.owned_count;
    RETURN_IF_FAILED(throng_peers_sum(w->peers, &whole, 1, err));
    if (!throng_feelings_reserve(frame, roll.owned_count + roll.ghost_count))
        return throng_fail_memory(err);
    uint32_t count = throng_feelings_list(frame);
    RETURN_IF_FAILED(weigh_heaps(w, count, (uint32_t)whole, err));
    RETURN_IF_FAILED(list_ghosts(w, roll, &count, err));
    for (uint32_t i = 0; w->pooled.size && i < count; i++) {
        throng_presence *person = &frame->presences[i];
        const uint64_t *heap = find_key(keys_in(&w->pooled), count_keys(&w->pooled),
                                        throng_company_heap(person, (uint32_t)whole));
        person->overlooked = heap && throng_company_overlooks(person->serial, (uint32_t)*heap);
    }
    frame->survey.is_part = true;
    throng_feelings_update(frame, count);
    return THRONG_OK;
}

// ---- Motes ----

static uint32_t tracks_below(const throng_frame *frame, uint64_t serial) {
    uint32_t low = 0, high = frame->track_count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (frame->tracks[middle].serial < serial) low = middle + 1;
        else high = middle;
    }
    return low;
}

// The serials of those who come at three positions in the whole crowd, a digit at a time.
static throng_status find_serials(work *w, const uint64_t positions[3], uint64_t serials[3],
                                  throng_error *err) {
    for (int shift = 32 - DIGIT_BITS; shift >= 0; shift -= DIGIT_BITS) {
        uint64_t below[3 * DIGITS];
        for (uint64_t i = 0; i < sizeof below / sizeof *below; i++)
            below[i] = tracks_below(w->frame, serials[i / DIGITS] + (i % DIGITS << shift));
        RETURN_IF_FAILED(throng_peers_sum(w->peers, below, sizeof below / sizeof *below, err));
        for (size_t k = 0; k < 3; k++) {
            uint64_t digit = DIGITS - 1;
            while (digit && below[k * DIGITS + digit] > positions[k]) digit--;
            serials[k] += digit << shift;
        }
    }
    return THRONG_OK;
}

// The one that a single frame would have, since it decides how places are rounded and tiled.
static throng_status agree_on_anchor(work *w, uint64_t whole, double anchor[3], throng_error *err) {
    const uint64_t positions[3] = {0, whole / 2, whole - 1};
    uint64_t serials[3] = {0}, bits[9];
    double places[9] = {0};
    if (whole) RETURN_IF_FAILED(find_serials(w, positions, serials, err));
    for (size_t k = 0; whole && k < 3; k++) {
        const throng_track *track = throng_frame_find(w->frame, (uint32_t)serials[k]);
        if (track)
            throng_motes_place(w->frame, (uint32_t)(track - w->frame->tracks), places + 3 * k);
    }
    memcpy(bits, places, sizeof bits); // Only one rank's are not zero.
    RETURN_IF_FAILED(throng_peers_sum(w->peers, bits, sizeof bits / sizeof *bits, err));
    memcpy(places, bits, sizeof bits);
    throng_motes_anchor(places, anchor);
    return THRONG_OK;
}

typedef struct spread {
    uint64_t digest;
    float low[3], high[3], longest_step;
    uint32_t has_comings_or_goings;
} spread;

static throng_status update_motes(work *w, throng_error *err) {
    uint64_t whole = w->frame->track_count;
    double anchor[3];
    RETURN_IF_FAILED(throng_peers_sum(w->peers, &whole, 1, err));
    RETURN_IF_FAILED(agree_on_anchor(w, whole, anchor, err));
    throng_motes_update(w->frame, anchor);
    throng_motes *motes = &w->frame->motes;
    spread own = {.digest = motes->whole_digest,
                  .longest_step = motes->longest_step,
                  .has_comings_or_goings = motes->has_comings_or_goings};
    memcpy(own.low, motes->low, sizeof own.low);
    memcpy(own.high, motes->high, sizeof own.high);
    w->pooled.size = 0;
    if (!throng_parcel_add(&w->pooled, &own, sizeof own)) return throng_fail_memory(err);
    RETURN_IF_FAILED(throng_peers_pool(w->peers, &w->pooled, err));
    motes->whole_count = (uint32_t)whole;
    motes->whole_digest = 0;
    const spread *each = (const void *)w->pooled.bytes;
    for (size_t left = w->pooled.size / sizeof *each; left > 0; left--, each++) {
        motes->whole_digest += each->digest;
        motes->has_comings_or_goings |= each->has_comings_or_goings;
        motes->longest_step = fmaxf(motes->longest_step, each->longest_step);
        for (int c = 0; c < 3; c++) {
            motes->low[c] = fminf(motes->low[c], each->low[c]);
            motes->high[c] = fmaxf(motes->high[c], each->high[c]);
        }
    }
    return THRONG_OK;
}

throng_status throng_shared_frame_record(throng_peers *peers, throng_frame *frame, double time,
                                         throng_roll roll, throng_error *err) {
    if (peers->count == 1)
        return throng_frame_record(frame, time, roll.owned, roll.owned_count, sizeof *roll.owned,
                                   err);
    work w = {.peers = peers, .frame = frame};
    w.outbox = throng_allocate(NULL, peers->count, sizeof *w.outbox);
    if (!w.outbox) return throng_fail_memory(err);
    throng_status status = hand_over(&w, roll, err);
    if (!status)
        status = throng_frame_begin_record(frame, time, roll.owned, roll.owned_count,
                                           sizeof *roll.owned, err);
    if (!status) status = survey(&w, roll, err);
    if (!status) status = update_motes(&w, err);
    if (!status) throng_frame_end_record(frame);
    for (uint32_t i = 0; i < peers->count; i++) throng_release(NULL, w.outbox[i].bytes);
    throng_release(NULL, w.outbox);
    throng_release(NULL, w.inbox.bytes);
    throng_release(NULL, w.pooled.bytes);
    throng_release(NULL, w.keys);
    return status;
}
