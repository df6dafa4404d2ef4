#include "tracks.h"

#include <math.h>

#include "base/memory.h"
#include "base/sort.h"
#include "base/try.h"

#define SAME_TICK 1e-5 // A sample this near to a tick is on it.

struct tracks {
    throng_csv *csv;
    double interval, ticks_apart;
    uint64_t frame;         // The next to be written.
    uint64_t *order;        // Serial, then index, for each person of the tick in hand.
    throng_person *earlier; // The tick before, in order, if a sample lies between the two.
    uint32_t earlier_count;
};

throng_status tracks_create(throng_output *output, const throng_scene_info *scene, double interval,
                            tracks **out, throng_error *err) {
    tracks *t = *out = throng_allocate(NULL, 1, sizeof *t);
    if (!t) return throng_fail_memory(err);
    t->interval = interval;
    t->ticks_apart = interval / scene->time_step;
    return throng_csv_create(output, scene->place, scene->controller, &t->csv, err);
}

void tracks_destroy(tracks *t) {
    if (!t) return;
    throng_csv_destroy(t->csv);
    throng_release(NULL, t->order);
    throng_release(NULL, t->earlier);
    throng_release(NULL, t);
}

static double ticks_to_sample(const tracks *t, uint64_t tick) {
    return (double)t->frame * t->ticks_apart - (double)tick;
}

void tracks_skip(tracks *t, uint64_t tick) {
    t->frame = (uint64_t)((double)tick / t->ticks_apart);
    while (ticks_to_sample(t, tick) <= SAME_TICK) t->frame++;
}

bool tracks_need(const tracks *t, uint64_t tick) {
    return ticks_to_sample(t, tick) < 1 - SAME_TICK;
}

static throng_person blend(const throng_person *from, const throng_person *to, double share) {
    throng_person person = *to; // Its velocity is that of the whole step.
    person.x = from->x + share * (to->x - from->x);
    person.y = from->y + share * (to->y - from->y);
    person.z = from->z + share * (to->z - from->z);
    const double circle = 6.283185307179586;
    double turn = remainder((double)to->heading - from->heading, circle);
    person.heading = (float)remainder(from->heading + share * turn, circle);
    return person;
}

// `share` is how far the sample is from the tick before to this one. Somebody who enters on this
// tick is not there until then.
static throng_status write_sample(tracks *t, const throng_person *people, uint32_t count,
                                  double share, throng_error *err) {
    throng_csv_begin_frame(t->csv, t->frame, (double)t->frame * t->interval);
    for (uint32_t i = 0, old = 0; i < count; i++) {
        const throng_person *person = &people[(uint32_t)t->order[i]];
        if (share > 1 - SAME_TICK) {
            RETURN_IF_FAILED(throng_csv_add(t->csv, person, err));
            continue;
        }
        while (old < t->earlier_count && t->earlier[old].serial < person->serial) old++;
        if (old == t->earlier_count || t->earlier[old].serial != person->serial) continue;
        throng_person between = blend(&t->earlier[old], person, share);
        RETURN_IF_FAILED(throng_csv_add(t->csv, &between, err));
    }
    return THRONG_OK;
}

throng_status tracks_add(tracks *t, uint64_t tick, const throng_person *people, uint32_t count,
                         throng_error *err) {
    if (!throng_reserve(NULL, t->order, count)) return throng_fail_memory(err);
    for (uint32_t i = 0; i < count; i++) t->order[i] = (uint64_t)people[i].serial << 32 | i;
    throng_sort_keys(t->order, count);
    for (; ticks_to_sample(t, tick) <= SAME_TICK; t->frame++)
        RETURN_IF_FAILED(write_sample(t, people, count, 1 + ticks_to_sample(t, tick), err));
    if (!tracks_need(t, tick)) return THRONG_OK;
    if (!throng_reserve(NULL, t->earlier, count)) return throng_fail_memory(err);
    for (uint32_t i = 0; i < count; i++) t->earlier[i] = people[(uint32_t)t->order[i]];
    t->earlier_count = count;
    return THRONG_OK;
}

throng_status tracks_finish(tracks *t, throng_error *err) { return throng_csv_flush(t->csv, err); }
