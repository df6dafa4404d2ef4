// A thread that carries out a session's orders, one at a time.
#ifndef THRONG_APP_VIEW_WORKER_H
#define THRONG_APP_VIEW_WORKER_H

#include <pthread.h>

#include "view_session.h"

// It starts zeroed. The order and the still are the thread's from a send until its collection.
typedef struct view_worker {
    view_session *session;
    view_order order;
    view_still still;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    bool started, working, leaving;
} view_worker;

throng_status view_worker_start(view_worker *worker, view_session *session, throng_error *err);
// Waits for the order in hand.
void view_worker_stop(view_worker *worker);

void view_worker_send(view_worker *worker, const view_order *order);
// Whether the last order is done. It never waits.
bool view_worker_collect(view_worker *worker);

#endif
