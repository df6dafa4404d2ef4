#include "measuring.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/sort.h"
#include "base/try.h"
#include "base/words.h"
#include "cluster/in_order.h"
#include "formats/json.h"
#include "formats/text.h"

#define MOST_PRINTED 8 // Of each kind.

struct measuring {
    throng_peers *peers;
    throng_measurer *measurer; // NULL but on rank 0.
    // With peers: this rank's people, their order, and on rank 0 everybody.
    const throng_person *own;
    uint64_t *order;
    throng_person *all;
    uint32_t own_count, sent, all_count;
};

throng_status measuring_create(const throng_scene *scene, throng_peers *peers, bool wants_maps,
                               measuring **out, throng_error *err) {
    measuring *m = *out = throng_allocate(NULL, 1, sizeof *m);
    if (!m) return throng_fail_memory(err);
    m->peers = peers;
    if (peers && peers->rank) return THRONG_OK;
    return throng_measurer_create(scene, wants_maps, &m->measurer, err);
}

void measuring_destroy(measuring *m) {
    if (!m) return;
    throng_measurer_destroy(m->measurer);
    throng_release(NULL, m->order);
    throng_release(NULL, m->all);
    throng_release(NULL, m);
}

static bool next_person(void *context, void *item) {
    measuring *m = context;
    if (m->sent == m->own_count) return false;
    memcpy(item, &m->own[(uint32_t)m->order[m->sent++]], sizeof *m->own);
    return true;
}

static throng_status take_person(void *context, const void *item, throng_error *err) {
    measuring *m = context;
    if (!throng_reserve(NULL, m->all, (size_t)m->all_count + 1)) return throng_fail_memory(err);
    memcpy(&m->all[m->all_count++], item, sizeof *m->all);
    return THRONG_OK;
}

throng_status measuring_add(measuring *m, const throng_person *people, uint32_t count,
                            throng_error *err) {
    if (!m->peers) return throng_measurer_add(m->measurer, people, count, err);
    if (!throng_reserve(NULL, m->order, count)) return throng_fail_memory(err);
    for (uint32_t i = 0; i < count; i++) m->order[i] = (uint64_t)people[i].serial << 32 | i;
    throng_sort_keys(m->order, count);
    m->own = people;
    m->own_count = count;
    m->sent = m->all_count = 0;
    const throng_serial_stream stream = {m, sizeof *people, offsetof(throng_person, serial),
                                         next_person, take_person};
    RETURN_IF_FAILED(throng_bring_in_order(m->peers, &stream, err));
    return m->measurer ? throng_measurer_add(m->measurer, m->all, m->all_count, err) : THRONG_OK;
}

throng_status measuring_finish(measuring *m, const throng_run *run, throng_measurements **out,
                               throng_error *err) {
    *out = NULL;
    return m->measurer ? throng_measurer_finish(m->measurer, run, out, err) : THRONG_OK;
}

throng_status measurements_write(const throng_measurements *results, throng_output *output,
                                 throng_error *err) {
    if (throng_has_extension(throng_output_path(output), ".csv"))
        return throng_measurements_write_csv(results, output, err);
    return throng_json_write(throng_measurements_json(results), output, err);
}

// ---- Printing ----

// A name may hold what a terminal would obey.
static throng_excerpt plain(const char *name) { return throng_excerpt_of(name, strlen(name)); }

// False once enough of a kind have been printed.
static bool begin_line(const char *kind, const char *name, uint32_t index, uint32_t count) {
    const size_t length = strlen(kind);
    if (!strncasecmp(name, kind, length) && name[length] == ' ') name += length + 1;
    if (index < MOST_PRINTED) printf("%s %s: ", kind, plain(name).text);
    else printf("... and %u more\n", count - index);
    return index < MOST_PRINTED;
}

static void print_times(const throng_passage *p) {
    printf("%u arrived", p->count);
    if (p->count)
        printf(", first %.1f s, median %.1f s, 95%% %.1f s, last %.1f s", p->first, p->median,
               p->p95, p->last);
}

static void print_arrivals(const throng_measurements *r) {
    for (uint32_t i = 0; i < r->exit_count; i++) {
        const throng_exit_result *e = &r->exits[i];
        if (isnan(e->bounds.x0) && r->exit_count == 1) break;
        if (!begin_line("Exit", e->name, i, r->exit_count)) break;
        print_times(&e->passage);
        if (!isnan(e->passage.flow)) printf("; %.2f a second", e->passage.flow);
        printf("\n");
    }
    if (!r->all.passage.count || (r->exit_count == 1 && !isnan(r->exits->bounds.x0))) return;
    printf("In all: ");
    print_times(&r->all.passage);
    printf("\n");
}

static void print_gauges(const throng_measurements *r) {
    for (uint32_t i = 0; i < r->line_count; i++) {
        const throng_line_result *l = &r->lines[i];
        if (!begin_line("Line", l->name, i, r->line_count)) break;
        printf("%u crossed to its left, %u to its right", l->to_left, l->to_right);
        if (!isnan(l->passage.flow))
            printf("; %.2f a second, or %.2f a metre a second", l->passage.flow, l->specific_flow);
        printf("\n");
    }
    for (uint32_t i = 0; i < r->area_count; i++) {
        const throng_area_result *a = &r->areas[i];
        if (!begin_line("Area", a->name, i, r->area_count)) break;
        printf("peak density %.2f", a->peak_density);
        if (!isnan(a->mean_density)) printf(", mean %.2f", a->mean_density);
        printf(" a square metre");
        if (!isnan(a->mean_speed)) printf("; mean speed %.2f m/s", a->mean_speed);
        printf("\n");
    }
}

static void print_crowding(const throng_measurements *r) {
    const throng_exposure *e = &r->exposure;
    if (e->count)
        printf("Above %g a square metre: %u of the people, for up to %.1f s; the peak was %.1f\n",
               r->density_limit, e->count, e->longest, e->peak_density);
    if (!r->jam_count) return;
    const throng_jam *worst = r->jams;
    for (const throng_jam *jam = r->jams; jam < r->jams + r->jam_count; jam++)
        if (jam->person_seconds > worst->person_seconds) worst = jam;
    printf("Jams: %u; the worst held up to %u people at (%.1f, %.1f)", r->jam_count,
           worst->most_people, worst->centre.x, worst->centre.y);
    if (r->storey_count > 1) printf(" on %s", plain(r->storey_names[worst->storey]).text);
    if (worst->near) printf(", %.1f m from %s", worst->distance, plain(worst->near).text);
    printf(", from %.1f to %.1f s\n", worst->from, worst->to);
}

static void print_barrier(const throng_measurements *r) {
    const char *first = NULL;
    bool has_others = false;
    for (const throng_straggler *s = r->stragglers; s < r->stragglers + r->straggler_count; s++) {
        if (!first) first = s->barrier;
        has_others |= s->barrier && strcmp(s->barrier, first) != 0;
    }
    if (first) printf(" by %s%s", plain(first).text, has_others ? " and others" : "");
}

static void print_stragglers(const throng_measurements *r) {
    if (!r->all.overdue) return;
    const char *before = "Never arrived: ";
    for (throng_reason reason = 0; reason < THRONG_NO_END; reason++) {
        if (!r->reason_counts[reason]) continue;
        printf("%s%u %s", before, r->reason_counts[reason], throng_reason_words(reason));
        if (reason == THRONG_SHUT_IN) print_barrier(r);
        before = ", ";
    }
    printf("\n");
}

void measurements_print(const throng_measurements *results) {
    print_arrivals(results);
    print_gauges(results);
    print_crowding(results);
    print_stragglers(results);
}
