// When people arrive, by exit and by crowd.
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "measure/exits.h"

// One named area may be an exit on several storeys.
static const char *name_exit(const throng_measurer *m, uint32_t index, throng_measurements *out) {
    const throng_exit_site *all = m->exits->items, *site = &all[index];
    char name[32];
    if (!site->name) {
        uint32_t number = 1; // Among the nameless, so that it holds when a named exit is shut.
        for (uint32_t i = 0; i < index; i++) number += !all[i].name;
        (void)snprintf(name, sizeof name, "exit %u", number);
        return throng_keep_name(out, name);
    }
    for (uint32_t i = 0; i < m->exits->count; i++) {
        if (i == index || !all[i].name || strcmp(all[i].name, site->name) != 0) continue;
        const char *storey = m->scene->storey_names[site->stop->storey];
        size_t room = strlen(site->name) + strlen(storey) + sizeof " ()";
        char *both = throng_arena_take(&out->arena, room, 1);
        if (both) (void)snprintf(both, room, "%s (%s)", site->name, storey);
        return both;
    }
    return throng_keep_name(out, site->name);
}

static throng_crossing arrival_of(const throng_measurer *m, uint32_t id) {
    uint64_t tick = m->traces[id].arrived - 1;
    return (throng_crossing){throng_time_of(m, tick), tick, id};
}

// `list` has room for everybody who arrived.
static bool report_exits(const throng_measurer *m, throng_crossing *list,
                         throng_measurements *out) {
    uint32_t counts[THRONG_MOST_EXITS + 1] = {0}, ends[THRONG_MOST_EXITS + 1] = {0};
    const uint32_t people = m->scene->people, known = m->exits->count;
    for (uint32_t id = 1; id <= people; id++)
        if (m->traces[id].arrived) counts[m->traces[id].exit]++;
    for (uint32_t i = 1; i <= THRONG_MOST_EXITS; i++) ends[i] = ends[i - 1] + counts[i - 1];
    for (uint32_t id = 1; id <= people; id++)
        if (m->traces[id].arrived) list[ends[m->traces[id].exit]++] = arrival_of(m, id);
    out->exit_count = known + (counts[THRONG_ELSEWHERE] > 0);
    throng_exit_result *results = throng_arena_take(&out->arena, out->exit_count, sizeof *results);
    out->exits = results;
    for (uint32_t i = 0; results && i < out->exit_count; i++) {
        const uint32_t index = i < known ? i : THRONG_ELSEWHERE;
        throng_exit_result *r = &results[i];
        *r = (throng_exit_result){.name = "elsewhere", .bounds = {NAN, NAN, NAN, NAN}};
        if (i < known) {
            r->name = name_exit(m, i, out);
            r->bounds = m->exits->items[i].bounds;
            r->storey = m->exits->items[i].stop->storey;
        }
        if (!r->name || !throng_passage_of(m, list + ends[index] - counts[index], counts[index],
                                           out, &r->passage, &r->flows))
            return false;
    }
    return results != NULL;
}

// `r` comes with the count of its stragglers as its people.
static bool report_crowd(const throng_measurer *m, uint32_t first, uint32_t count,
                         throng_crossing *list, throng_measurements *out, throng_crowd_result *r) {
    uint32_t arrived = 0;
    for (uint32_t id = first; id < first + count; id++)
        if (m->traces[id].arrived) list[arrived++] = arrival_of(m, id);
    if (!r->name || !throng_passage_of(m, list, arrived, out, &r->passage, NULL)) return false;
    r->people += arrived;
    r->clearing_time = r->overdue ? NAN : r->passage.last;
    return true;
}

static bool report_crowds(const throng_measurer *m, throng_crossing *list,
                          throng_measurements *out) {
    out->crowd_count = m->scene->crowd_count;
    throng_crowd_result *results =
        throng_arena_take(&out->arena, out->crowd_count, sizeof *results);
    out->crowds = results;
    if (!results) return false;
    out->all = (throng_crowd_result){.name = "", .people = out->straggler_count};
    for (uint32_t i = 0; i < out->straggler_count; i++) {
        const throng_straggler *s = &out->stragglers[i];
        results[s->crowd].people++;
        results[s->crowd].overdue += s->reason != THRONG_NO_END;
        out->all.overdue += s->reason != THRONG_NO_END;
    }
    for (uint32_t i = 0; i < out->crowd_count; i++) {
        const throng_crowd *crowd = &m->scene->crowds[i];
        char number[32];
        (void)snprintf(number, sizeof number, "crowd %u", i);
        results[i].name = throng_keep_name(out, crowd->name ? crowd->name : number);
        if (!report_crowd(m, crowd->first_serial, crowd->count, list, out, &results[i]))
            return false;
    }
    return report_crowd(m, 1, m->scene->people, list, out, &out->all);
}

bool throng_arrivals_report(throng_measurer *m, throng_measurements *out) {
    throng_crossing *list = throng_allocate(NULL, m->arrived, sizeof *list);
    bool is_whole = list && report_exits(m, list, out) && report_crowds(m, list, out);
    throng_release(NULL, list);
    return is_whole;
}
