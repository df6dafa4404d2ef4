// From the times at which people passed somewhere to their flow.
#include <stdlib.h>

#include "measure/state.h"

static int compare_crossings(const void *left, const void *right) {
    const throng_crossing *a = left, *b = right;
    if (a->time != b->time) return a->time < b->time ? -1 : 1;
    return (a->id > b->id) - (a->id < b->id);
}

static void summarise(throng_passage *p) {
    p->first = p->median = p->p95 = p->last = p->t10 = p->t90 = p->flow = NAN;
    if (!p->count) return;
    uint32_t early = throng_rank_of(10, p->count), late = throng_rank_of(90, p->count);
    p->first = p->times[0];
    p->median = p->times[throng_rank_of(50, p->count)];
    p->p95 = p->times[throng_rank_of(95, p->count)];
    p->last = p->times[p->count - 1];
    p->t10 = p->times[early];
    p->t90 = p->times[late];
    if (p->t90 > p->t10) p->flow = (late - early) / (p->t90 - p->t10);
}

static const double *flows_of(const throng_measurer *m, const throng_passage *passage,
                              throng_measurements *out) {
    double *flows = throng_arena_take(&out->arena, out->bin_count, sizeof *flows);
    if (!flows) return NULL;
    for (uint32_t i = 0; i < passage->count; i++)
        flows[throng_bin_of(m, fmin(passage->times[i], out->seconds))]++;
    for (uint32_t i = 0; i < out->bin_count; i++) flows[i] /= out->interval;
    return flows;
}

bool throng_passage_of(const throng_measurer *m, throng_crossing *crossings, uint32_t count,
                       throng_measurements *out, throng_passage *passage, const double **flows) {
    double *times = throng_arena_take(&out->arena, count, sizeof *times);
    uint32_t *ids = throng_arena_take(&out->arena, count, sizeof *ids);
    if (!times || !ids) return false;
    if (count) qsort(crossings, count, sizeof *crossings, compare_crossings);
    for (uint32_t i = 0; i < count; i++) {
        times[i] = crossings[i].time;
        ids[i] = crossings[i].id;
    }
    *passage = (throng_passage){.count = count, .times = times, .ids = ids};
    summarise(passage);
    if (!flows) return true;
    *flows = flows_of(m, passage, out);
    return *flows != NULL;
}
