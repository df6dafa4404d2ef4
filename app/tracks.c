#include "tracks.h"

#include <math.h>

#include "base/memory.h"
#include "base/sort.h"
#include "base/try.h"
#include "cluster/in_order.h"
#include "formats/csv.h"
#include "formats/jupedsim.h"
#include "formats/petrack.h"
#include "formats/text.h"

#define SAME_TICK 1e-5 // A sample this near to a tick is on it.

struct tracks {
    throng_peers *peers;
    throng_csv *csv; // Rank 0 has one of these three.
    throng_petrack *petrack;
    throng_jupedsim *jupedsim;
    uint32_t storey;
    double interval, ticks_apart;
    uint64_t frame;         // The next to be written.
    uint64_t *order;        // Serial, then index, for each person of the tick in hand.
    throng_person *earlier; // The tick before, in order, if a sample lies between the two.
    uint32_t earlier_count;
};

throng_status tracks_create(const tracks_def *def, const throng_scene_info *scene, tracks **out,
                            throng_error *err) {
    tracks *t = *out = throng_allocate(NULL, 1, sizeof *t);
    if (!t) return throng_fail_memory(err);
    t->interval = def->interval;
    t->ticks_apart = def->interval / scene->time_step;
    t->peers = def->peers;
    t->storey = def->storey;
    if (!def->output) return THRONG_OK;
    const char *path = throng_output_path(def->output);
    if (throng_has_extension(path, ".txt"))
        return throng_petrack_create(def->output, 1 / t->interval, &t->petrack, err);
    if (throng_has_extension(path, ".sqlite"))
        return throng_jupedsim_create(def->output, scene->place, t->storey, 1 / t->interval,
                                      &t->jupedsim, err);
    return throng_csv_create(def->output, scene->place, scene->controller, &t->csv, err);
}

void tracks_destroy(tracks *t) {
    if (!t) return;
    throng_csv_destroy(t->csv);
    throng_petrack_destroy(t->petrack);
    throng_jupedsim_destroy(t->jupedsim);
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

typedef struct sample {
    tracks *tracks;
    const throng_person *people;
    uint32_t count, done, old;
    double share; // How far it is from the tick before to this one.
} sample;

// Somebody who enters on this tick is not there until then.
static bool next_person(void *context, void *item) {
    sample *s = context;
    const tracks *t = s->tracks;
    while (s->done < s->count) {
        const throng_person *person = &s->people[(uint32_t)t->order[s->done++]];
        if (s->share > 1 - SAME_TICK) {
            *(throng_person *)item = *person;
            return true;
        }
        while (s->old < t->earlier_count && t->earlier[s->old].serial < person->serial) s->old++;
        if (s->old == t->earlier_count || t->earlier[s->old].serial != person->serial) continue;
        *(throng_person *)item = blend(&t->earlier[s->old], person, s->share);
        return true;
    }
    return false;
}

static throng_status write_person(void *context, const void *item, throng_error *err) {
    const tracks *t = ((sample *)context)->tracks;
    const throng_person *person = item;
    if (t->storey != THRONG_EVERY_STOREY && person->storey != t->storey) return THRONG_OK;
    if (t->petrack) return throng_petrack_add(t->petrack, t->frame, person, err);
    if (t->jupedsim) return throng_jupedsim_add(t->jupedsim, person, err);
    return throng_csv_add(t->csv, person, err);
}

static throng_status write_sample(sample s, throng_error *err) {
    const tracks *t = s.tracks;
    if (t->csv) throng_csv_begin_frame(t->csv, t->frame, (double)t->frame * t->interval);
    if (t->jupedsim) RETURN_IF_FAILED(throng_jupedsim_begin_frame(t->jupedsim, t->frame, err));
    const throng_serial_stream stream = {&s, sizeof *s.people, offsetof(throng_person, serial),
                                         next_person, write_person};
    return throng_bring_in_order(t->peers, &stream, err);
}

throng_status tracks_add(tracks *t, uint64_t tick, const throng_person *people, uint32_t count,
                         throng_error *err) {
    if (!throng_reserve(NULL, t->order, count)) return throng_fail_memory(err);
    for (uint32_t i = 0; i < count; i++) t->order[i] = (uint64_t)people[i].serial << 32 | i;
    throng_sort_keys(t->order, count);
    for (; ticks_to_sample(t, tick) <= SAME_TICK; t->frame++)
        RETURN_IF_FAILED(
            write_sample((sample){t, people, count, 0, 0, 1 + ticks_to_sample(t, tick)}, err));
    if (!tracks_need(t, tick)) return THRONG_OK;
    if (!throng_reserve(NULL, t->earlier, count)) return throng_fail_memory(err);
    for (uint32_t i = 0; i < count; i++) t->earlier[i] = people[(uint32_t)t->order[i]];
    t->earlier_count = count;
    return THRONG_OK;
}

throng_status tracks_finish(tracks *t, throng_error *err) {
    if (t->petrack) return throng_petrack_flush(t->petrack, err);
    if (t->jupedsim) return throng_jupedsim_finish(t->jupedsim, err);
    return t->csv ? throng_csv_flush(t->csv, err) : THRONG_OK;
}
