#include "measure/jams.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/sort.h"
#include "measure/density.h"

#define SLOW_METRE 3.0    // Seconds. Whoever takes longer over one is slow,
#define JAM_DENSITY 1.0   // and is jammed if there are this many people a square metre.
#define FEWEST_PEOPLE 5   // In cells that touch.
#define SHORTEST_JAM 5.0  // Seconds.
#define LONGEST_BREAK 5.0 // Seconds, after which a jam on the same ground is another.
#define MOST_JAMS 4096

typedef struct record {
    throng_jam jam;
    uint32_t first, last; // Samples. 0 if the record is spare.
    uint32_t joined;      // The record that it became part of, or else itself.
    uint32_t people;      // In the last sample,
    throng_point sum;     // and the sum of their places.
    uint64_t person_samples;
} record;

struct throng_jam_watch {
    record *records;
    uint32_t count;
    bool is_full;
    uint64_t *keys;  // Of the cells in which anybody is jammed.
    uint32_t *patch; // Those of them that touch.
};

bool throng_jams_start(throng_measurer *m) {
    m->jams = throng_allocate(NULL, 1, sizeof *m->jams);
    return m->jams != NULL;
}

void throng_jams_end(throng_measurer *m) {
    if (!m->jams) return;
    throng_release(NULL, m->jams->records);
    throng_release(NULL, m->jams->keys);
    throng_release(NULL, m->jams->patch);
    throng_release(NULL, m->jams);
}

// ---- Who is jammed ----

// A recording says nothing of what people want, so they are taken to be going somewhere.
static bool wants_to_walk(const throng_measurer *m, const throng_person *person) {
    if (person->status == THRONG_WALKING) return !person->carried;
    return m->scene->replay.playback_count && person->status == THRONG_WAITING &&
           throng_scene_crowd_of(m->scene, person->serial)->playback;
}

static void follow_progress(const throng_measurer *m, const throng_person *person,
                            throng_trace *trace) {
    const bool walks = wants_to_walk(m, person);
    const bool is_new = !trace->anchored || walks != trace->is_walking;
    const double dx = person->x - trace->anchor.x, dy = person->y - trace->anchor.y;
    const bool has_moved = dx * dx + dy * dy > 1;
    const bool is_late = !is_new && throng_seconds_held(m, trace) > SLOW_METRE;
    // Whoever was slow over one metre is so until they have been quick over another.
    trace->is_slow = is_late || (trace->is_slow && !is_new && !has_moved);
    if (!is_new && !has_moved) return;
    trace->anchor = trace->at;
    trace->anchored = m->sample;
    trace->is_walking = walks;
}

// ---- Records ----

static bool is_recent(const throng_measurer *m, uint32_t sample) {
    return sample && (m->sample - sample) * throng_sample_seconds(m) <= LONGEST_BREAK;
}

static bool is_worth_listing(const throng_measurer *m, uint32_t index) {
    const record *r = &m->jams->records[index];
    return r->first && r->joined == index &&
           (r->last - r->first) * throng_sample_seconds(m) >= SHORTEST_JAM;
}

// A record is spare only once no cell that names it can count as recent.
static bool begin_record(throng_measurer *m, uint64_t key, uint32_t *out) {
    throng_jam_watch *w = m->jams;
    uint32_t i = 0;
    while (i < w->count && (is_recent(m, w->records[i].last) || is_worth_listing(m, i))) i++;
    w->is_full |= i == MOST_JAMS;
    if (i == MOST_JAMS) return true;
    if (!throng_reserve(NULL, w->records, i + 1)) return false;
    w->count += i == w->count;
    w->records[i] =
        (record){.jam = {.storey = throng_cell_storey(key), .bounds = throng_cell_bounds(m, key)},
                 .first = m->sample,
                 .joined = i};
    *out = i;
    return true;
}

static throng_box both(throng_box a, throng_box b) {
    return (throng_box){fmin(a.x0, b.x0), fmin(a.y0, b.y0), fmax(a.x1, b.x1), fmax(a.y1, b.y1)};
}

static void bring_up_to_date(const throng_measurer *m, record *r) {
    if (r->last == m->sample) return;
    r->last = m->sample;
    r->people = 0;
    r->sum = (throng_point){0, 0};
}

// Two jams that have grown together are one, from the start of the earlier.
static uint32_t join(throng_measurer *m, uint32_t one, uint32_t other) {
    record *records = m->jams->records;
    while (records[other].joined != other) other = records[other].joined;
    if (one == THRONG_NO_CELL || one == other) return other;
    record *kept = &records[one], *gone = &records[other];
    bring_up_to_date(m, kept);
    bring_up_to_date(m, gone);
    gone->joined = one;
    throng_box bounds = both(kept->jam.bounds, gone->jam.bounds);
    if (gone->jam.most_people > kept->jam.most_people) kept->jam = gone->jam;
    kept->jam.bounds = bounds;
    if (gone->first < kept->first) kept->first = gone->first;
    kept->people += gone->people;
    kept->sum = (throng_point){kept->sum.x + gone->sum.x, kept->sum.y + gone->sum.y};
    kept->person_samples += gone->person_samples;
    return one;
}

// ---- Patches ----

// Lists the jammed cells that touch the first, and returns how many there are.
static uint32_t gather_patch(throng_measurer *m, uint32_t first) {
    throng_density_cell *cells = m->grid->cells;
    uint32_t *patch = m->jams->patch, count = 0;
    patch[count++] = first;
    cells[first].is_gathered = true;
    for (uint32_t done = 0; done < count; done++)
        for (uint32_t i = 0; i < 9; i++) {
            uint64_t key = cells[patch[done]].key - THRONG_KEY_ROW - 1;
            uint32_t next = throng_density_find(m->grid, key + i / 3 * THRONG_KEY_ROW + i % 3);
            if (next == THRONG_NO_CELL || !cells[next].jammed || cells[next].is_gathered) continue;
            cells[next].is_gathered = true;
            patch[count++] = next;
        }
    return count;
}

static void add_patch(throng_measurer *m, uint32_t count, uint32_t index) {
    record *r = &m->jams->records[index];
    bring_up_to_date(m, r);
    for (uint32_t i = 0; i < count; i++) {
        throng_density_cell *cell = &m->grid->cells[m->jams->patch[i]];
        const throng_box box = throng_cell_bounds(m, cell->key);
        cell->jam = index;
        cell->jam_sample = m->sample;
        r->jam.bounds = both(r->jam.bounds, box);
        r->people += cell->jammed;
        r->person_samples += cell->jammed;
        r->sum.x += cell->jammed * (box.x0 + box.x1) / 2;
        r->sum.y += cell->jammed * (box.y0 + box.y1) / 2;
    }
    if (r->people <= r->jam.most_people) return;
    r->jam.most_people = r->people;
    r->jam.peak_time = throng_time_of(m, m->tick);
    r->jam.centre = (throng_point){r->sum.x / r->people, r->sum.y / r->people};
}

static bool follow_patch(throng_measurer *m, uint32_t first) {
    const throng_density_cell *cells = m->grid->cells;
    const uint32_t count = gather_patch(m, first), *patch = m->jams->patch;
    uint32_t people = 0, index = THRONG_NO_CELL;
    for (uint32_t i = 0; i < count; i++) people += cells[patch[i]].jammed;
    if (people < FEWEST_PEOPLE) return true;
    for (uint32_t i = 0; i < count; i++)
        if (is_recent(m, cells[patch[i]].jam_sample)) index = join(m, index, cells[patch[i]].jam);
    if (index == THRONG_NO_CELL && !begin_record(m, cells[first].key, &index)) return false;
    if (index != THRONG_NO_CELL) add_patch(m, count, index);
    return true;
}

bool throng_jams_add(throng_measurer *m, const throng_person *people, uint32_t count) {
    throng_jam_watch *w = m->jams;
    throng_density_grid *grid = m->grid;
    if (!throng_reserve(NULL, w->keys, count) || !throng_reserve(NULL, w->patch, count))
        return false;
    uint32_t cells = 0;
    for (uint32_t i = 0; i < count; i++) {
        throng_trace *trace = throng_trace_of(m, &people[i]);
        if (!trace) continue;
        follow_progress(m, &people[i], trace);
        throng_density_cell *cell =
            grid->homes[i] == THRONG_NO_CELL ? NULL : &grid->cells[grid->homes[i]];
        trace->is_jammed = cell && trace->is_walking && trace->is_slow && cell->heads > 1 &&
                           throng_cell_density(cell) >= JAM_DENSITY;
        if (cell && trace->is_jammed && !cell->jammed++) w->keys[cells++] = cell->key;
    }
    throng_sort_keys(w->keys, cells);
    for (uint32_t i = 0; i < cells; i++) {
        uint32_t index = throng_density_find(grid, w->keys[i]);
        if (!grid->cells[index].is_gathered && !follow_patch(m, index)) return false;
        grid->cells[index].jammed = 0;
        grid->cells[index].is_gathered = false;
    }
    return true;
}

// ---- Results ----

static double distance_to_line(const throng_line_result *line, throng_point p) {
    double dx = line->to.x - line->from.x, dy = line->to.y - line->from.y;
    double px = p.x - line->from.x, py = p.y - line->from.y;
    double share = fmin(fmax((px * dx + py * dy) / (dx * dx + dy * dy), 0), 1);
    return sqrt((px - share * dx) * (px - share * dx) + (py - share * dy) * (py - share * dy));
}

static void consider(throng_jam *jam, const char *name, uint32_t storey, double distance) {
    if (storey != jam->storey || distance >= jam->distance) return;
    jam->near = name;
    jam->distance = distance;
}

static void find_landmark(throng_jam *jam, const throng_measurements *out) {
    jam->distance = NAN;
    for (const throng_line_result *l = out->lines; l < out->lines + out->line_count; l++)
        consider(jam, l->name, l->storey, distance_to_line(l, jam->centre));
    for (const throng_exit_result *e = out->exits; e < out->exits + out->exit_count; e++)
        if (!isnan(e->bounds.x0))
            consider(jam, e->name, e->storey, throng_box_distance(e->bounds, jam->centre));
}

static int compare_jams(const void *left, const void *right) {
    const throng_jam *a = left, *b = right;
    const double order[] = {a->from - b->from, (double)a->storey - b->storey,
                            a->centre.y - b->centre.y, a->centre.x - b->centre.x};
    for (size_t i = 0; i < sizeof order / sizeof *order; i++)
        if (order[i] != 0) return order[i] < 0 ? -1 : 1;
    return 0;
}

bool throng_jams_report(const throng_measurer *m, throng_measurements *out) {
    const throng_jam_watch *w = m->jams;
    const double period = throng_sample_seconds(m);
    throng_jam *jams = throng_arena_take(&out->arena, w->count, sizeof *jams);
    if (!jams) return false;
    for (uint32_t i = 0; i < w->count; i++) {
        if (!is_worth_listing(m, i)) continue;
        const record *r = &w->records[i];
        throng_jam *jam = &jams[out->jam_count++];
        *jam = r->jam;
        jam->from = (r->first - 1) * period;
        jam->to = (r->last - 1) * period;
        jam->person_seconds = (double)r->person_samples * period;
        find_landmark(jam, out);
    }
    qsort(jams, out->jam_count, sizeof *jams, compare_jams);
    out->jams = jams;
    out->has_more_jams = w->is_full;
    return true;
}
