// The processes that share a run, and the messages between them. All else in this folder is written
// over these calls, so it runs on MPI and, in the tests, on threads.
#ifndef THRONG_CLUSTER_PEERS_H
#define THRONG_CLUSTER_PEERS_H

#include "base/error.h"

// Bytes that grow. It starts zeroed, and keeps its memory when `size` is set back to 0.
typedef struct throng_parcel {
    uint8_t *bytes; // Aligned for any type. Free it with throng_release.
    size_t size;
} throng_parcel;

// Adds `size` bytes, copied from `data` unless that is NULL, and returns where they are. NULL if
// there is no memory.
void *throng_parcel_add(throng_parcel *parcel, const void *data, size_t size);

typedef struct throng_peers throng_peers;
struct throng_peers {
    uint32_t rank, count;
    uint64_t bytes_sent;
    double seconds_waited;
    // Copies the bytes, and returns at once. Those from one rank to another arrive in order.
    throng_status (*send)(throng_peers *peers, uint32_t to, const void *data, size_t size,
                          throng_error *err);
    // Waits for the next message from a rank, which replaces what `into` held. It fails as soon as
    // any rank has, so an error needs only to be passed up.
    throng_status (*receive)(throng_peers *peers, uint32_t from, throng_parcel *into,
                             throng_error *err);
    // Helps messages along while the caller works. It may be NULL.
    void (*listen)(throng_peers *peers);
};

// ---- Every rank must make each of these calls, in the same order ----

// Folds `theirs`, from higher ranks, into `mine`.
typedef throng_status throng_merge_fn(void *context, throng_parcel *mine,
                                      const throng_parcel *theirs, throng_error *err);

// Merges up a binary tree, and leaves the whole with rank 0.
throng_status throng_peers_merge(throng_peers *peers, throng_parcel *mine, throng_merge_fn *merge,
                                 void *context, throng_error *err);
// Gives everybody rank 0's.
throng_status throng_peers_share(throng_peers *peers, throng_parcel *parcel, throng_error *err);
// Gives everybody all the parcels, joined in order of rank.
throng_status throng_peers_pool(throng_peers *peers, throng_parcel *parcel, throng_error *err);
// Gives everybody the sums, which wrap round, or the largest of each.
throng_status throng_peers_sum(throng_peers *peers, uint64_t *values, size_t count,
                               throng_error *err);
throng_status throng_peers_most(throng_peers *peers, uint64_t *values, size_t count,
                                throng_error *err);
typedef enum throng_fold { THRONG_FOLD_SUM, THRONG_FOLD_MOST } throng_fold;
// The same for 32-bit words.
throng_status throng_peers_fold_words(throng_peers *peers, uint32_t *words, size_t count,
                                      throng_fold how, throng_error *err);

typedef throng_status throng_receipt_fn(void *context, const throng_parcel *parcel,
                                        throng_error *err);
// Sends each other rank its parcel, unless that is empty, and passes on those that come.
throng_status throng_peers_deal(throng_peers *peers, const throng_parcel *parcels,
                                throng_receipt_fn *take, void *context, throng_error *err);

#endif
