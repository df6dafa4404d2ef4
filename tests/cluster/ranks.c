#include "ranks.h"

#include <pthread.h>

#include "base/memory.h"

typedef struct letter {
    struct letter *next;
    throng_parcel parcel;
} letter;

typedef struct office {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    letter *boxes[MOST_RANKS][MOST_RANKS]; // To, then from.
    throng_error failure;
    rank_fn *work;
    void *context;
} office;

typedef struct member {
    throng_peers peers;
    office *office;
    pthread_t thread;
} member;

static throng_status post(throng_peers *peers, uint32_t to, const void *data, size_t size,
                          throng_error *err) {
    office *o = ((member *)peers)->office;
    letter *sent = throng_allocate(NULL, 1, sizeof *sent);
    if (!sent || !throng_parcel_add(&sent->parcel, data, size)) return throng_fail_memory(err);
    peers->bytes_sent += size;
    pthread_mutex_lock(&o->lock);
    letter **end = &o->boxes[to][peers->rank];
    while (*end) end = &(*end)->next;
    *end = sent;
    pthread_cond_broadcast(&o->changed);
    pthread_mutex_unlock(&o->lock);
    return THRONG_OK;
}

static void open_letter(letter **box, throng_parcel *into) {
    letter *first = *box;
    *box = first->next;
    throng_release(NULL, into->bytes);
    *into = first->parcel;
    throng_release(NULL, first);
}

static throng_status collect(throng_peers *peers, uint32_t from, throng_parcel *into,
                             throng_error *err) {
    office *o = ((member *)peers)->office;
    letter **box = &o->boxes[peers->rank][from];
    pthread_mutex_lock(&o->lock);
    while (!*box && !o->failure.status) pthread_cond_wait(&o->changed, &o->lock);
    bool came = *box != NULL;
    if (came) open_letter(box, into);
    pthread_mutex_unlock(&o->lock);
    return came ? THRONG_OK : throng_fail(err, THRONG_SYSTEM_ERROR, "another rank failed");
}

static void *serve(void *context) {
    member *m = context;
    office *o = m->office;
    throng_error err = {THRONG_OK, ""};
    throng_status status = o->work(&m->peers, o->context, &err);
    pthread_mutex_lock(&o->lock);
    if (status && !o->failure.status) {
        o->failure = err;
        o->failure.status = status;
    }
    pthread_cond_broadcast(&o->changed);
    pthread_mutex_unlock(&o->lock);
    return NULL;
}

throng_status on_ranks(uint32_t count, rank_fn *work, void *context, throng_error *err) {
    office o = {.lock = PTHREAD_MUTEX_INITIALIZER,
                .changed = PTHREAD_COND_INITIALIZER,
                .work = work,
                .context = context};
    member members[MOST_RANKS];
    for (uint32_t i = 0; i < count; i++) {
        members[i] = (member){
            .peers = {.rank = i, .count = count, .send = post, .receive = collect}, .office = &o};
        pthread_create(&members[i].thread, NULL, serve, &members[i]);
    }
    for (uint32_t i = 0; i < count; i++) pthread_join(members[i].thread, NULL);
    throng_parcel unread = {0};
    for (uint32_t to = 0; to < count; to++)
        for (uint32_t from = 0; from < count; from++)
            while (o.boxes[to][from]) open_letter(&o.boxes[to][from], &unread);
    throng_release(NULL, unread.bytes);
    *err = o.failure;
    return o.failure.status;
}
