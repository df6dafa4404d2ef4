// People as they go from one rank to another, or into a snapshot. A batch is a count of people, and
// then parties. A party is its size, whether it is a group, that group if so, and for each member
// their record, their nature and, in a run with machines, their mind.
#ifndef THRONG_CLUSTER_TRAVELLERS_H
#define THRONG_CLUSTER_TRAVELLERS_H

#include "base/codec.h"
#include "scene/run.h"

#define THRONG_BATCH_PEOPLE 32768 // About the most that travel at once.

// A list of people is their keys in rising order, with every group whole.
static inline uint64_t throng_traveller_key(uint32_t group, uint32_t row) {
    return (uint64_t)group << 32 | row;
}
// The end of the party that starts at `first`.
uint32_t throng_party_end(const uint64_t *keys, uint32_t first, uint32_t count);

// The most that a batch of so many can take.
size_t throng_batch_bytes(const throng_run *run, uint32_t count);
// The world's rows must be open.
void throng_batch_pack(throng_codec *c, const throng_run *run, const uint64_t *keys,
                       uint32_t count);
// Adds them to the world. THRONG_BAD_INPUT if they are damaged.
throng_status throng_batch_unpack(throng_codec *c, throng_run *run, throng_error *err);

#endif
