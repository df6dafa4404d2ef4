#include "study_runs.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "interrupt.h"
#include "progress.h"
#include "scene/scene.h"

enum { STACK_BYTES = 8 << 20, PEOPLE_IN_ALL_REPLAYS = 8000 };

typedef struct queue {
    const variants *variants;
    findings *findings;
    journal *journal; // NULL for the runs in detail.
    uint32_t *jobs;   // Each is seed * variants + variant.
    uint32_t count, threads_each;
    atomic_bool failed;
    pthread_mutex_t lock; // For the journal, and all that follows.
    uint32_t next, finished;
    progress bar;
    throng_error error;
} queue;

void study_blame(const variant *v, const uint64_t *seed, throng_error *err) {
    char with[32] = "";
    if (seed) (void)snprintf(with, sizeof with, ", seed %" PRIu64, *seed);
    size_t used = strlen(err->message);
    (void)snprintf(err->message + used, sizeof err->message - used, " (in the variant '%.60s'%s)",
                   v->name, with);
}

// Each seed reads the files afresh, and must not be put down to what they held at the start.
static throng_status check_unchanged(const findings *f, const throng_scene *scene,
                                     throng_error *err) {
    for (const source_file *file = f->files; file < f->files + f->file_count; file++)
        if (throng_word_index(scene->files.items, file->path) >= 0 &&
            strcmp(digest_of_file(file->path).hex, file->digest.hex) != 0)
            return throng_fail_at(err, THRONG_BAD_INPUT, file->path, 0,
                                  "this changed during the study; expected it to stay as it was, "
                                  "so start the study again");
    return THRONG_OK;
}

// Leaves `w` with no results if the study is stopping.
static throng_status watch(queue *q, throng_run *run, witness *w, throng_error *err) {
    throng_run_info state;
    for (;;) {
        RETURN_IF_FAILED(witness_add(w, run, err));
        throng_run_describe(run, &state, sizeof state);
        if (state.finished) return witness_finish(w, run, err);
        if (interrupt_noted() || q->failed) return THRONG_OK;
        RETURN_IF_FAILED(throng_run_step(run, err));
    }
}

static throng_status simulate(queue *q, uint32_t index, uint64_t seed, witness *w,
                              throng_error *err) {
    throng_world_def host;
    throng_world_def_init(&host);
    host.threads = q->threads_each;
    uint32_t share = PEOPLE_IN_ALL_REPLAYS / q->findings->count;
    uint32_t replayed = q->journal                     ? 0
                        : share < PLAYBACK_MOST_PEOPLE ? share
                                                       : PLAYBACK_MOST_PEOPLE;
    throng_scene *scene = NULL;
    throng_run *run = NULL;
    throng_status status = variants_load(q->variants, index, &seed, &scene, err);
    if (status == THRONG_OK) status = check_unchanged(q->findings, scene, err);
    if (status == THRONG_OK) status = throng_run_create(scene, &host, &run, err);
    if (status == THRONG_OK) status = witness_start(w, scene, replayed, err);
    if (status == THRONG_OK) status = watch(q, run, w, err);
    if (!w->results) witness_clear(w);
    throng_run_destroy(run);
    throng_scene_destroy(scene);
    return status;
}

static throng_status keep_trial(queue *q, finding *one, trial *t, uint64_t seed, const witness *w,
                                throng_error *err) {
    json_t *json = trial_json(w->results, seed, w->hash);
    throng_status status = json && trial_read(json, t) ? THRONG_OK : throng_fail_memory(err);
    pthread_mutex_lock(&q->lock);
    if (status == THRONG_OK) status = journal_add(q->journal, &one->key, json, err);
    pthread_mutex_unlock(&q->lock);
    json_decref(json);
    return status;
}

static throng_status do_job(queue *q, uint32_t job, throng_error *err) {
    findings *f = q->findings;
    uint32_t index = job % f->count, seed_index = job / f->count;
    uint64_t seed = f->first_seed + seed_index;
    finding *one = &f->items[index];
    witness own = {0};
    throng_status status = simulate(q, index, seed, q->journal ? &own : &one->detail, err);
    if (own.results) status = keep_trial(q, one, &one->trials[seed_index], seed, &own, err);
    witness_clear(&own);
    if (status != THRONG_OK) study_blame(one->variant, &seed, err);
    return status;
}

static void *take_jobs(void *context) {
    queue *q = context;
    pthread_mutex_lock(&q->lock);
    while (q->next < q->count && !q->failed && !interrupt_noted()) {
        uint32_t job = q->jobs[q->next++];
        pthread_mutex_unlock(&q->lock);
        throng_error err = {THRONG_OK, ""};
        throng_status status = do_job(q, job, &err);
        pthread_mutex_lock(&q->lock);
        if (status != THRONG_OK && !atomic_exchange(&q->failed, true)) q->error = err;
        char note[48];
        (void)snprintf(note, sizeof note, "%u of %u runs", ++q->finished, q->count);
        progress_note(&q->bar, q->finished, note);
    }
    pthread_mutex_unlock(&q->lock);
    return NULL;
}

// If the system gives fewer threads than were asked for, the study only takes longer.
static throng_status work_through(queue *q, uint32_t threads, throng_error *err) {
    uint32_t workers = threads < q->count ? threads : q->count, started = 0;
    if (!workers) return THRONG_OK;
    pthread_t helpers[THRONG_MAX_THREADS];
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes)) return throng_fail_memory(err);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    pthread_mutex_init(&q->lock, NULL);
    q->threads_each = threads / workers;
    q->bar = progress_begin(q->count);
    while (started + 1 < workers && !pthread_create(&helpers[started], &attributes, take_jobs, q))
        started++;
    take_jobs(q);
    while (started) pthread_join(helpers[--started], NULL);
    progress_end(&q->bar);
    pthread_mutex_destroy(&q->lock);
    pthread_attr_destroy(&attributes);
    if (q->failed) *err = q->error;
    return q->error.status;
}

static throng_status fail_if_interrupted(const findings *f, const journal *notes,
                                         throng_error *err) {
    if (!interrupt_noted()) return THRONG_OK;
    uint32_t done = 0;
    for (uint32_t i = 0; i < f->count * f->seeds; i++)
        done += f->items[i % f->count].trials[i / f->count].done;
    return throng_fail(
        err, THRONG_SYSTEM_ERROR, "throng study: interrupted after %u of %u runs; %s", done,
        f->count * f->seeds,
        notes->file ? "the same command goes on from there" : "with no journal, they are lost");
}

throng_status study_run_trials(const variants *all, findings *f, journal *notes, uint32_t threads,
                               throng_error *err) {
    queue q = {.variants = all, .findings = f, .journal = notes};
    q.jobs = throng_allocate(NULL, (size_t)f->count * f->seeds, sizeof *q.jobs);
    if (!q.jobs) return throng_fail_memory(err);
    for (uint32_t job = 0; job < f->count * f->seeds; job++)
        if (!f->items[job % f->count].trials[job / f->count].done) q.jobs[q.count++] = job;
    throng_status status = work_through(&q, threads, err);
    throng_release(NULL, q.jobs);
    return status == THRONG_OK ? fail_if_interrupted(f, notes, err) : status;
}

// Two builds may have one version, and then only their results tell them apart.
static throng_status check_repeat(const finding *one, const journal *notes, throng_error *err) {
    const trial *noted = &one->trials[one->shown];
    trial again = {.done = false};
    bool is_read = trial_of(one->detail.results, noted->seed, one->detail.hash, &again);
    bool agree = is_read && trials_agree(noted, &again);
    trial_clear(&again);
    if (!is_read) return throng_fail_memory(err);
    if (agree) return THRONG_OK;
    return throng_fail_at(
        err, THRONG_BAD_INPUT, notes->path, 0,
        "seed %" PRIu64 " of '%.60s' no longer gives the results that were "
        "noted, so the journal is of another build of throng; expected it to be removed",
        noted->seed, one->variant->name);
}

throng_status study_run_details(const variants *all, findings *f, const journal *notes,
                                uint32_t threads, throng_error *err) {
    uint32_t jobs[MOST_VARIANTS];
    queue q = {.variants = all, .findings = f, .jobs = jobs, .count = f->count};
    for (uint32_t i = 0; i < f->count; i++) jobs[i] = f->items[i].shown * f->count + i;
    RETURN_IF_FAILED(work_through(&q, threads, err));
    RETURN_IF_FAILED(fail_if_interrupted(f, notes, err));
    for (const finding *one = f->items; one < f->items + f->count; one++)
        RETURN_IF_FAILED(check_repeat(one, notes, err));
    return THRONG_OK;
}
