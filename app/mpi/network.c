// Nothing here blocks inside MPI, so a rank that waits can hear that another has failed. A failure
// of MPI itself ends every rank, as is its default.
#include "network.h"

#include <limits.h>
#include <mpi.h>
#include <sched.h>

#include "base/memory.h"
#include "scene/clock.h"

// NOLINTBEGIN(clang-analyzer-optin.mpi.MPI-Checker): it does not know that MPI_Test ends a request.

enum { TAG_MESSAGE, TAG_ALARM };

// On its way out or in.
typedef struct letter {
    struct letter *next;
    MPI_Request request;
    int from;
    throng_parcel parcel;
} letter;

struct network {
    throng_peers peers; // First, so that its calls can find the rest.
    letter *outbox, *inbox;
    bool is_alarmed, heard_alarm; // The second once a call has failed for that reason.
    bool is_full;
};

static letter *new_letter(const void *data, size_t size) {
    letter *l = throng_allocate(NULL, 1, sizeof *l);
    if (l && throng_parcel_add(&l->parcel, data, size)) return l;
    throng_release(NULL, l);
    return NULL;
}

static void discard(letter **link) {
    letter *l = *link;
    *link = l->next;
    throng_release(NULL, l->parcel.bytes);
    throng_release(NULL, l);
}

static bool is_done(MPI_Request *request) {
    int done;
    MPI_Test(request, &done, MPI_STATUS_IGNORE);
    return done;
}

static void discard_done(letter **link) {
    while (*link)
        if (is_done(&(*link)->request)) discard(link);
        else link = &(*link)->next;
}

// Starts to receive whatever has been sent to us, so that it comes in while we work.
static void take_in(throng_peers *peers) {
    network *net = (network *)peers;
    discard_done(&net->outbox);
    letter **end = &net->inbox;
    for (; *end; end = &(*end)->next) (void)is_done(&(*end)->request);
    for (;; end = &(*end)->next) {
        int found, size;
        MPI_Status status;
        MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &found, &status);
        if (!found) return;
        MPI_Get_count(&status, MPI_BYTE, &size);
        letter *l = *end = new_letter(NULL, (size_t)size);
        net->is_full = !l;
        if (!l) return;
        net->is_alarmed |= status.MPI_TAG == TAG_ALARM;
        l->from = status.MPI_SOURCE;
        MPI_Irecv(l->parcel.bytes, size, MPI_BYTE, l->from, status.MPI_TAG, MPI_COMM_WORLD,
                  &l->request);
    }
}

// A short wait spins. A long one sleeps, and leaves the core to whoever is being waited for.
static void idle(network *net, double since) {
    double waited = throng_wall_clock() - since;
    if (waited < 1e-3) (void)sched_yield();
    else (void)nanosleep(&(struct timespec){0, waited < 0.05 ? 20000 : 1000000}, NULL);
    take_in(&net->peers);
}

static bool post(network *net, uint32_t to, int tag, const void *data, size_t size) {
    letter *l = new_letter(data, size);
    if (!l) return false;
    l->next = net->outbox;
    net->outbox = l;
    MPI_Isend(l->parcel.bytes, (int)size, MPI_BYTE, (int)to, tag, MPI_COMM_WORLD, &l->request);
    return true;
}

static throng_status send_to(throng_peers *peers, uint32_t to, const void *data, size_t size,
                             throng_error *err) {
    if (size > INT_MAX)
        return throng_fail(err, THRONG_FULL, "a message has %zu bytes; expected at most %d", size,
                           INT_MAX);
    peers->bytes_sent += size;
    return post((network *)peers, to, TAG_MESSAGE, data, size) ? THRONG_OK
                                                               : throng_fail_memory(err);
}

static throng_status receive_from(throng_peers *peers, uint32_t from, throng_parcel *into,
                                  throng_error *err) {
    network *net = (network *)peers;
    double start = throng_wall_clock();
    for (take_in(peers); !net->is_alarmed && !net->is_full; idle(net, start)) {
        letter **link = &net->inbox;
        while (*link && (*link)->from != (int)from) link = &(*link)->next;
        if (!*link || !is_done(&(*link)->request)) continue;
        throng_parcel old = *into;
        *into = (*link)->parcel;
        (*link)->parcel = old;
        discard(link);
        peers->seconds_waited += throng_wall_clock() - start;
        return THRONG_OK;
    }
    if (!net->is_alarmed) return throng_fail_memory(err);
    net->heard_alarm = true;
    return throng_fail(err, THRONG_SYSTEM_ERROR, "another rank has failed");
}

network *network_open(ranks *out) {
    int provided, rank, count, here, all_here;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &count);
    MPI_Comm machine;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, rank, MPI_INFO_NULL, &machine);
    MPI_Comm_rank(machine, &here);
    MPI_Comm_size(machine, &all_here);
    MPI_Comm_free(&machine);
    network *net = throng_allocate(NULL, 1, sizeof *net);
    if (!net) return NULL;
    net->peers = (throng_peers){.rank = (uint32_t)rank,
                                .count = (uint32_t)count,
                                .send = send_to,
                                .receive = receive_from,
                                .listen = take_in};
    *out = (ranks){&net->peers, (uint32_t)here, (uint32_t)all_here};
    return net;
}

// Messages that nobody wants any more must still be received, or their senders could not end.
static void wait_for(network *net, MPI_Request *request) {
    for (double start = throng_wall_clock(); !is_done(request); idle(net, start))
        discard_done(&net->inbox);
}

static void tell_failure(uint32_t rank, const throng_error *err) {
    throng_error told = *err;
    if (rank) throng_report(&told, err->status, NULL, 0, "%.480s (on rank %u)", err->message, rank);
    silence_messages(false);
    print_message(told.message);
}

throng_status network_close(network *net, throng_status status, const throng_error *err) {
    const uint32_t rank = net->peers.rank;
    bool failed = status != THRONG_OK && !net->heard_alarm;
    for (uint32_t to = 0; failed && to < net->peers.count; to++)
        if (to != rank && !post(net, to, TAG_ALARM, NULL, 0)) MPI_Abort(MPI_COMM_WORLD, 1);
    while (net->outbox) {
        take_in(&net->peers);
        discard_done(&net->inbox);
    }
    int64_t own = failed ? (int64_t)rank << 32 | status : INT64_MAX, first;
    MPI_Request request;
    MPI_Iallreduce(&own, &first, 1, MPI_INT64_T, MPI_MIN, MPI_COMM_WORLD, &request);
    wait_for(net, &request);
    while (net->inbox) discard_done(&net->inbox);
    throng_release(NULL, net);
    // Before the others can end, since mpirun then stops whoever is left.
    if (failed && first == own) tell_failure(rank, err);
    MPI_Finalize();
    return first == INT64_MAX ? THRONG_OK : (throng_status)(first & INT32_MAX);
}

// NOLINTEND(clang-analyzer-optin.mpi.MPI-Checker)
