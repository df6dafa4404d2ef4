// What a measurer holds, for the files that each keep one kind of figure.
//
// Sums over people are in integers, and ties go by id, so that their order changes nothing.
#ifndef THRONG_MEASURE_STATE_H
#define THRONG_MEASURE_STATE_H

#include <math.h>

#include "measure/measure.h"
#include "scene/scene.h"

// What is remembered of one person.
typedef struct throng_trace {
    throng_point at;
    uint64_t seen, arrived; // One more than the tick, or 0 for never.
    uint32_t storey, link;
    uint32_t trail; // One more than its index, while they are near an area.
    uint32_t exit;
    throng_person_status status;
    // The rest change only when densities are sampled.
    uint32_t samples_above;
    throng_point anchor; // They have kept within a metre of it,
    uint32_t anchored;   // since this sample,
    bool is_walking;     // and have been trying to walk all that time, or none of it.
    bool is_slow, is_jammed;
} throng_trace;

typedef struct throng_crossing {
    double time;
    uint64_t tick; // The first after it.
    uint32_t id;
} throng_crossing;

typedef struct throng_line_count {
    throng_box bounds;
    uint8_t *crossed;           // A bit for each id.
    throng_crossing *crossings; // Each person's first, in order of tick.
    uint32_t count, to_left;
    uint64_t repeats;
} throng_line_count;

typedef struct throng_area_counts throng_area_counts;
typedef struct throng_exits throng_exits;
typedef struct throng_density_grid throng_density_grid;
typedef struct throng_jam_watch throng_jam_watch;

// The clearing curve's share of one bin.
typedef struct throng_bin {
    uint32_t ticks, inside, arrived;
} throng_bin;

struct throng_measurer {
    const throng_scene *scene;
    const throng_gauges *gauges;
    bool wants_maps;
    double time_step;
    uint64_t tick;          // That is being added; afterwards, how many have been.
    uint32_t sample_period; // Ticks from one sample of densities to the next.
    uint32_t sample;        // Counts from 1.
    throng_trace *traces;   // By id.
    uint32_t arrived;
    throng_bin *bins;
    throng_person *people; // Room for throng_measurer_add_run.

    throng_line_count *lines;
    throng_area_counts *areas;
    throng_exits *exits;
    throng_density_grid *grid;
    throng_jam_watch *jams;
};

// NULL for somebody whom the host added.
static inline throng_trace *throng_trace_of(const throng_measurer *m, const throng_person *person) {
    return person->serial && person->serial <= m->scene->people ? &m->traces[person->serial] : NULL;
}

static inline double throng_time_of(const throng_measurer *m, uint64_t tick) {
    return (double)tick * m->time_step;
}

// A bin holds its end, and the first holds time 0 too.
static inline uint32_t throng_bin_of(const throng_measurer *m, double time) {
    return (uint32_t)fmin(fmax(ceil(time / m->gauges->interval - 1e-6) - 1, 0), UINT32_MAX - 1);
}

static inline double throng_sample_seconds(const throng_measurer *m) {
    return m->sample_period * m->time_step;
}

static inline bool throng_box_holds(throng_box box, const throng_person *p) {
    return p->y >= box.y0 && p->y <= box.y1 && p->x >= box.x0 && p->x <= box.x1;
}

static inline double throng_box_distance(throng_box box, throng_point p) {
    double dx = fmax(fmax(box.x0 - p.x, p.x - box.x1), 0);
    double dy = fmax(fmax(box.y0 - p.y, p.y - box.y1), 0);
    return sqrt(dx * dx + dy * dy);
}

// Each `start` and `add` returns false if there is no memory, as does each `report`, which fills in
// its part of the results. `end` takes a measurer that may never have started.

bool throng_lines_start(throng_measurer *m);
// Before the traces are brought up to date.
bool throng_lines_add(throng_measurer *m, const throng_person *people, uint32_t count);
bool throng_lines_report(throng_measurer *m, throng_measurements *out);
void throng_lines_end(throng_measurer *m);

bool throng_areas_start(throng_measurer *m);
bool throng_areas_add(throng_measurer *m, const throng_person *people, uint32_t count);
// Counts the last ticks, which were waiting for later ones. Before the lines are reported.
bool throng_areas_flush(throng_measurer *m);
// After them.
bool throng_areas_report(throng_measurer *m, throng_measurements *out);
void throng_areas_end(throng_measurer *m);

// Exits and crowds, after the stragglers.
bool throng_arrivals_report(throng_measurer *m, throng_measurements *out);

throng_status throng_stragglers_report(const throng_measurer *m, const throng_run *run,
                                       throng_measurements *out, throng_error *err);
// Gives a reason and a barrier to those of the list whom a closed one keeps from their route.
throng_status throng_find_shut_in(const throng_measurer *m, const throng_run *run,
                                  throng_straggler *list, uint32_t count, throng_error *err);

// Last of all.
bool throng_figures_report(throng_measurements *out);

// ---- For reports ----

// A copy in the results, or NULL.
const char *throng_keep_name(throng_measurements *out, const char *name);
// Sorts `crossings`. Unless `flows` is NULL, it gets their series.
bool throng_passage_of(const throng_measurer *m, throng_crossing *crossings, uint32_t count,
                       throng_measurements *out, throng_passage *passage, const double **flows);
// The index of the first of `count` in order by which this many in a hundred have come.
static inline uint32_t throng_rank_of(uint32_t percent, uint32_t count) {
    return (uint32_t)(((uint64_t)percent * count + 99) / 100) - 1;
}

#endif
