// Those who never arrived, and why.
#include "base/memory.h"
#include "base/try.h"
#include "measure/exits.h"
#include "measure/jams.h"

#define STUCK_SECONDS 10.0 // Within a metre. Two people can block a door, and be no crowd.

const char *throng_reason_key(throng_reason reason) {
    static const char *const keys[THRONG_REASON_COUNT] = {
        "unreachable", "shut_in", "not_entered", "jammed", "on_the_way", "never_leaving"};
    return keys[reason];
}

const char *throng_reason_words(throng_reason reason) {
    static const char *const words[THRONG_REASON_COUNT] = {
        "with no way to their goal", "shut in",
        "still waiting to enter",    "stuck in a jam",
        "still on their way",        "never meant to leave"};
    return words[reason];
}

static throng_reason reason_for(const throng_measurer *m, const throng_crowd *crowd,
                                const throng_trace *trace) {
    if (!throng_should_arrive(m, crowd)) return THRONG_NO_END;
    if (!trace->seen) return THRONG_NOT_ENTERED;
    if (trace->status == THRONG_UNREACHABLE) return THRONG_NO_WAY;
    bool is_stuck = trace->is_walking && throng_seconds_held(m, trace) > STUCK_SECONDS;
    return trace->is_jammed || is_stuck ? THRONG_JAMMED : THRONG_ON_THE_WAY;
}

// A recording's ids may have gaps, which are nobody.
static bool *find_recorded(const throng_scene *scene) {
    bool *exists = throng_allocate(NULL, (size_t)scene->people + 1, sizeof *exists);
    for (uint32_t i = 0; exists && i < scene->replay.appearance_count; i++)
        exists[scene->replay.appearances[i].serial] = true;
    return exists;
}

static uint32_t list_stragglers(const throng_measurer *m, const bool *is_recorded,
                                throng_straggler *list) {
    uint32_t count = 0;
    for (uint32_t c = 0; c < m->scene->crowd_count; c++) {
        const throng_crowd *crowd = &m->scene->crowds[c];
        for (uint32_t id = crowd->first_serial; id < crowd->first_serial + crowd->count; id++) {
            const throng_trace *trace = &m->traces[id];
            if (trace->arrived || (crowd->playback && !is_recorded[id])) continue;
            list[count++] =
                (throng_straggler){.id = id,
                                   .crowd = c,
                                   .reason = reason_for(m, crowd, trace),
                                   .storey = trace->seen ? trace->storey : crowd->storey,
                                   .at = trace->seen ? trace->at : (throng_point){NAN, NAN}};
        }
    }
    return count;
}

// Neighbours in the list are mostly behind the same one.
static bool keep_barrier_names(throng_straggler *list, throng_measurements *out) {
    const char *original = NULL, *copy = NULL;
    for (throng_straggler *s = list; s < list + out->straggler_count; s++) {
        if (!s->barrier) continue;
        if (s->barrier != original) copy = throng_keep_name(out, s->barrier);
        if (!copy) return false;
        original = s->barrier;
        s->barrier = copy;
    }
    return true;
}

throng_status throng_stragglers_report(const throng_measurer *m, const throng_run *run,
                                       throng_measurements *out, throng_error *err) {
    throng_straggler *list =
        throng_arena_take(&out->arena, m->scene->people - m->arrived, sizeof *list);
    bool *is_recorded = list ? find_recorded(m->scene) : NULL;
    if (!is_recorded) return throng_fail_memory(err);
    out->stragglers = list;
    out->straggler_count = list_stragglers(m, is_recorded, list);
    throng_release(NULL, is_recorded);
    RETURN_IF_FAILED(throng_find_shut_in(m, run, list, out->straggler_count, err));
    for (uint32_t i = 0; i < out->straggler_count; i++) out->reason_counts[list[i].reason]++;
    return keep_barrier_names(list, out) ? THRONG_OK : throng_fail_memory(err);
}
