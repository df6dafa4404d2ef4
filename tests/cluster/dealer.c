#include "dealer.h"

#include <math.h>

#include "base/memory.h"
#include "base/try.h"
#include "cluster/shared_frame.h"

static throng_status start(dealer *d, throng_error *err) {
    throng_scene_describe(d->scene, &d->about, sizeof d->about);
    throng_world_def host;
    throng_world_def_init(&host);
    host.threads = 1;
    RETURN_IF_FAILED(throng_run_create(d->scene, &host, &d->run, err));
    return throng_run_make_frame(d->run, NULL, &d->frame, err);
}

// Metres from the nearest of this rank's strips, which are dealt in turn. It is below 0 inside one.
static double outside_by(const dealer *d, const throng_person *person) {
    double round = d->strip * d->peers->count;
    double along = 0.8 * person->x + 0.6 * person->y + d->drift * d->time + 0.123456;
    return fabs(remainder(along - d->strip * d->peers->rank, round)) - d->strip / 2;
}

throng_status dealer_step(dealer *d, throng_error *err) {
    RETURN_IF_FAILED(d->run ? throng_run_step(d->run, err) : start(d, err));
    d->time = (double)d->ticks++ * d->about.time_step;
    throng_run_info state;
    throng_run_describe(d->run, &state, sizeof state);
    if (!throng_reserve(NULL, d->people, state.present) ||
        !throng_reserve(NULL, d->ghosts, state.present))
        return throng_fail_memory(err);
    uint32_t count = throng_run_read(d->run, d->people, state.present, sizeof *d->people);
    throng_roll roll = {.owned = d->people, .ghosts = d->ghosts};
    for (uint32_t i = 0; i < count; i++) {
        double gap = outside_by(d, &d->people[i]);
        if (gap < 0 || d->peers->count == 1) d->people[roll.owned_count++] = d->people[i];
        else if (gap < THRONG_GHOST_REACH) d->ghosts[roll.ghost_count++] = d->people[i];
    }
    return throng_shared_frame_record(d->peers, d->frame, d->time, roll, err);
}

void dealer_release(dealer *d) {
    throng_frame_destroy(d->frame);
    throng_run_destroy(d->run);
    throng_release(NULL, d->people);
    throng_release(NULL, d->ghosts);
}
