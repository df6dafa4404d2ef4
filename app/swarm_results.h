// What the lab keeps of its runs: each algorithm on each function, with each seed.
#ifndef THRONG_APP_SWARM_RESULTS_H
#define THRONG_APP_SWARM_RESULTS_H

#include <throng/place.h>

#include "formats/output.h"

enum { LAB_MOST_ALGORITHMS = 8, LAB_MOST_FUNCTIONS = 8 };
enum { LAB_MOST_MARKS = 512, LAB_MOST_SHOWN = 2000 };

// A run as it was after one iteration.
typedef struct lab_mark {
    double iteration, evaluations;
    double best, average; // The lowest cost so far, and the mean of the particles' costs now.
} lab_mark;

typedef struct lab_run {
    uint64_t seed;
    double best, best_average, final_average;
    double iterations, evaluations, seconds;
    double evaluations_to_goal; // NAN if it never got there.
    lab_mark *marks;            // The first and last iterations, and evenly spaced ones between.
    uint32_t mark_count;
} lab_run;

typedef struct lab_entry {
    const char *algorithm, *function;
    lab_run *runs;
    // For pictures, which show the first run: at each mark, `shown` particles and then the best
    // point so far.
    throng_point *spots;
    uint32_t shown;
} lab_entry;

typedef struct lab_results {
    lab_entry entries[LAB_MOST_FUNCTIONS * LAB_MOST_ALGORITHMS]; // Function by function.
    uint32_t algorithms, functions, seeds;
    uint32_t dimensions;
    bool by_evaluations; // Whether it is those that are equal, and not the iterations.
    double goal;         // A run succeeds if its best cost is no more.
} lab_results;

static inline uint32_t lab_entry_count(const lab_results *r) {
    return r->algorithms * r->functions;
}

// How far a run has got, in whatever is equal.
static inline double lab_along(const lab_results *r, const lab_mark *mark) {
    return r->by_evaluations ? mark->evaluations : mark->iteration;
}

// The farthest that any run on a function got.
double lab_end(const lab_results *r, uint32_t function);
// The index of the last mark that is no farther than `along`, or else of the first.
uint32_t lab_mark_at(const lab_results *r, const lab_run *run, double along);

typedef struct lab_spread {
    double least, lower, median, upper, most;
} lab_spread;

// It sorts `values`.
lab_spread lab_spread_of(double *values, uint32_t count);

void lab_results_release(lab_results *r);

throng_status lab_print_table(const lab_results *r, throng_error *err);
throng_status lab_write_table(const lab_results *r, throng_output *output, throng_error *err);
// A row for each run.
throng_status lab_write_runs(const lab_results *r, throng_output *output, throng_error *err);

#endif
