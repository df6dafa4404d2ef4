#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for the cores that we may use.
#include "base/tasks.h"

#include <fenv.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <unistd.h>

#include "base/error.h"
#include "base/memory.h"

#define SPINS 200 // Times to yield before sleeping: the next stage of a step comes sooner.
#define STACK_BYTES (1 << 20)

// The items that one worker starts with. It takes the same stretch in every stage, so that rows
// stay in its cache, and then helps the others with theirs.
typedef struct share {
    _Alignas(64) atomic_uint next;
    uint32_t end;
    throng_tasks *tasks;
    pthread_t thread;
} share;

struct throng_tasks {
    throng_scheduler_fn *scheduler;
    void *scheduler_context;
    share *shares;
    uint32_t workers, started;

    throng_item_fn *function;
    void *context;
    // Odd while a job is open. A thread that wakes late finds it closed, so nobody waits for one.
    atomic_uint job;
    atomic_uint inside; // Threads that may be working on the job.
    atomic_bool quit;
    pthread_mutex_t lock;
    pthread_cond_t wake;
};

uint32_t throng_core_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
#if defined(CPU_COUNT)
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) count = CPU_COUNT(&allowed);
#endif
    return count < 1 ? 1 : count > THRONG_MAX_THREADS ? THRONG_MAX_THREADS : (uint32_t)count;
}

static void work(void *argument, uint32_t worker) {
    throng_tasks *tasks = argument;
    fenv_t hosts;
    fegetenv(&hosts);
    fesetenv(FE_DFL_ENV);
    for (uint32_t i = 0; i < tasks->workers; i++) {
        share *s = &tasks->shares[(worker + i) % tasks->workers];
        for (uint32_t item; (item = atomic_fetch_add(&s->next, 1)) < s->end;)
            tasks->function(tasks->context, item, worker);
    }
    fesetenv(&hosts);
}

static uint32_t wait_for_change(throng_tasks *tasks, uint32_t seen) {
    for (int spin = 0; spin < SPINS && atomic_load(&tasks->job) == seen; spin++) sched_yield();
    if (atomic_load(&tasks->job) == seen) {
        pthread_mutex_lock(&tasks->lock);
        while (atomic_load(&tasks->job) == seen) pthread_cond_wait(&tasks->wake, &tasks->lock);
        pthread_mutex_unlock(&tasks->lock);
    }
    return atomic_load(&tasks->job);
}

static void *serve(void *argument) {
    share *own = argument;
    throng_tasks *tasks = own->tasks;
    for (uint32_t job = 0; !atomic_load(&tasks->quit);) {
        job = wait_for_change(tasks, job);
        if (job % 2 == 0) continue;
        atomic_fetch_add(&tasks->inside, 1);
        if (atomic_load(&tasks->job) == job) work(tasks, (uint32_t)(own - tasks->shares));
        atomic_fetch_sub(&tasks->inside, 1);
    }
    return NULL;
}

static void announce(throng_tasks *tasks, uint32_t change) {
    pthread_mutex_lock(&tasks->lock);
    atomic_fetch_add(&tasks->job, change);
    pthread_cond_broadcast(&tasks->wake);
    pthread_mutex_unlock(&tasks->lock);
}

void throng_tasks_run(throng_tasks *tasks, throng_item_fn *function, void *context,
                      uint32_t count) {
    tasks->function = function;
    tasks->context = context;
    for (uint32_t i = 0; i < tasks->workers; i++) {
        atomic_store(&tasks->shares[i].next, (uint32_t)((uint64_t)count * i / tasks->workers));
        tasks->shares[i].end = (uint32_t)((uint64_t)count * (i + 1) / tasks->workers);
    }
    if (count < 2 || tasks->workers == 1) work(tasks, 0);
    else if (tasks->scheduler)
        tasks->scheduler(tasks->scheduler_context, work, tasks,
                         count < tasks->workers ? count : tasks->workers);
    else {
        announce(tasks, 1);
        work(tasks, 0);
        atomic_fetch_add(&tasks->job, 1);
        while (atomic_load(&tasks->inside)) sched_yield();
    }
}

static bool start_threads(throng_tasks *tasks) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes)) return false;
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    while (tasks->started + 1 < tasks->workers) {
        share *own = &tasks->shares[tasks->started + 1];
        own->tasks = tasks;
        if (pthread_create(&own->thread, &attributes, serve, own)) break;
        tasks->started++;
    }
    pthread_attr_destroy(&attributes);
    return tasks->started + 1 == tasks->workers;
}

throng_status throng_tasks_create(uint32_t workers, throng_scheduler_fn *scheduler,
                                  void *scheduler_context, const throng_allocator *allocator,
                                  throng_tasks **out, throng_error *err) {
    throng_tasks *tasks = throng_allocate(allocator, 1, sizeof *tasks);
    if (!tasks) return throng_fail_memory(err);
    tasks->scheduler = scheduler;
    tasks->scheduler_context = scheduler_context;
    tasks->workers = workers;
    pthread_mutex_init(&tasks->lock, NULL);
    pthread_cond_init(&tasks->wake, NULL);
    tasks->shares = throng_allocate(allocator, workers, sizeof *tasks->shares);
    throng_status status = THRONG_OK;
    if (!tasks->shares) status = throng_fail_memory(err);
    else if (!scheduler && !start_threads(tasks))
        status =
            throng_fail(err, THRONG_SYSTEM_ERROR, "the system would not start %u threads", workers);
    if (status == THRONG_OK) *out = tasks;
    else throng_tasks_destroy(tasks, allocator);
    return status;
}

void throng_tasks_destroy(throng_tasks *tasks, const throng_allocator *allocator) {
    if (!tasks) return;
    atomic_store(&tasks->quit, true);
    announce(tasks, 2);
    for (uint32_t i = 1; i <= tasks->started; i++) pthread_join(tasks->shares[i].thread, NULL);
    pthread_cond_destroy(&tasks->wake);
    pthread_mutex_destroy(&tasks->lock);
    throng_release(allocator, tasks->shares);
    throng_release(allocator, tasks);
}
