#include "view_worker.h"

#include <string.h>

#include "base/error.h"

static void *serve(void *argument) {
    view_worker *w = argument;
    pthread_mutex_lock(&w->lock);
    while (!w->leaving) {
        if (!w->working) {
            pthread_cond_wait(&w->changed, &w->lock);
            continue;
        }
        pthread_mutex_unlock(&w->lock);
        view_session_work(w->session, &w->order, &w->still);
        pthread_mutex_lock(&w->lock);
        w->working = false;
    }
    pthread_mutex_unlock(&w->lock);
    return NULL;
}

throng_status view_worker_start(view_worker *w, view_session *session, throng_error *err) {
    w->session = session;
    w->lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
    w->changed = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
    int code = pthread_create(&w->thread, NULL, serve, w);
    w->started = code == 0;
    if (w->started) return THRONG_OK;
    return throng_fail(err, THRONG_SYSTEM_ERROR, "throng view: cannot start a thread: %s",
                       strerror(code));
}

static void raise_flag(view_worker *w, bool *flag) {
    pthread_mutex_lock(&w->lock);
    *flag = true;
    pthread_cond_signal(&w->changed);
    pthread_mutex_unlock(&w->lock);
}

void view_worker_stop(view_worker *w) {
    if (w->started) {
        raise_flag(w, &w->leaving);
        pthread_join(w->thread, NULL);
    }
    view_still_release(&w->still);
}

void view_worker_send(view_worker *w, const view_order *order) {
    w->order = *order;
    raise_flag(w, &w->working);
}

bool view_worker_collect(view_worker *w) {
    pthread_mutex_lock(&w->lock);
    bool done = !w->working;
    pthread_mutex_unlock(&w->lock);
    return done;
}
