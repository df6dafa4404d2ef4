// What a study keeps of one run. It is small, and is all that the statistics are made from.
#ifndef THRONG_APP_TRIAL_H
#define THRONG_APP_TRIAL_H

#include "measure/results.h"

enum { CURVE_STEPS = 100, TRIAL_JAMS = 24 };

typedef struct trial {
    bool done;
    uint64_t seed, hash;
    double seconds;        // Simulated.
    uint32_t due, overdue; // Those with somewhere to go, and those of them who never got there.
    uint32_t reasons[THRONG_REASON_COUNT];
    // When each hundredth of `due` had arrived: INFINITY if never, and NAN if nobody is due.
    double curve[CURVE_STEPS + 1];
    throng_figure *figures; // A time to clear that was never reached is INFINITY.
    throng_jam *jams;       // The largest, with only their storey, centre and bounds.
    uint32_t figure_count, jam_count;
    throng_arena arena;
} trial;

// The figures that every trial starts with.
enum { FIGURE_CLEAR, FIGURE_HALF, FIGURE_NEARLY_ALL, OWN_FIGURE_COUNT };

// A line of the journal. NULL if there is no memory.
json_t *trial_json(const throng_measurements *results, uint64_t seed, uint64_t hash);
// Fresh runs come this way too, so that a resumed study has the same bits. False if it is damaged.
bool trial_read(const json_t *json, trial *out);
// Both of those, for a run that goes in no journal. False if there is no memory.
bool trial_of(const throng_measurements *results, uint64_t seed, uint64_t hash, trial *out);
// In their state hashes and all their figures.
bool trials_agree(const trial *a, const trial *b);
void trial_clear(trial *t);

// NAN if the trial has no such figure. `hint` is where it probably is.
double trial_figure(const trial *t, const throng_figure *which, uint32_t hint);
bool figures_match(const throng_figure *a, const throng_figure *b);

// Gives the indexes of up to `most` jams, largest first, and returns how many.
uint32_t largest_jams(const throng_measurements *results, uint32_t *order, uint32_t most);

#endif
