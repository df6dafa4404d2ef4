// All that a study, or a single run, found: what its tables and its report are made from.
#ifndef THRONG_APP_FINDINGS_H
#define THRONG_APP_FINDINGS_H

#include "compare_variants.h"
#include "report_options.h"
#include "sha256.h"
#include "statistics.h"
#include "witness.h"

typedef struct statistic {
    throng_figure figure; // What it is of. The value means nothing.
    estimate runs;
    estimate change; // From the first variant, seed by seed. Empty if either has an unfinished run.
} statistic;

typedef struct finding {
    const variant *variant;
    const throng_scene *scene; // With the first seed.
    digest key;                // Of all that decides its results but the seed.
    trial *trials;             // One for each seed.
    statistic *statistics;     // The first are those of OWN_FIGURE_COUNT.
    uint32_t statistic_count;
    uint32_t uncleared; // Runs that left somebody behind.
    uint32_t shown;     // The run that is drawn: the median, or the worst if any is uncleared.
    witness detail;     // Of that run, for a report.
} finding;

typedef struct source_file {
    const char *path;
    digest digest;
} source_file;

// Starts zeroed.
typedef struct findings {
    const char *command; // "run" or "study".
    char **arguments;
    report_cover cover;
    const option_texts *common; // Settings of every variant.
    bool interrupted;           // A single run was cut short.
    uint64_t first_seed;
    uint32_t seeds, count;
    finding items[MOST_VARIANTS];
    source_file *files; // Of all the variants, each once. The scene is first.
    uint32_t file_count;
    char *scene_text; // NULL if the scene is a plan or a recording, is long, or came by a pipe.
} findings;

// Set `common` and `seeds` first. It borrows both arguments.
throng_status findings_add(findings *f, const variant *v, const throng_scene *scene,
                           throng_error *err);
// Once every trial is done.
throng_status findings_analyse(findings *f, throng_error *err);
void findings_clear(findings *f);

// NULL if no run of the variant has it.
const statistic *finding_statistic(const finding *one, const char *kind, const char *name,
                                   const char *quantity);
// Empty in that case.
estimate finding_estimate(const finding *one, const char *kind, const char *name,
                          const char *quantity);
// The mean with each unfinished run counted as clearing when it was stopped, which is too low.
double finding_least_mean(const finding *one, uint32_t seeds);

// Whether the 95th percentile of the time to clear is known, and within the cover's limit.
static inline bool finding_passes(const findings *f, const finding *one) {
    // A time is a count of steps, so one that is just on the limit may be a rounding above it.
    return one->statistics[FIGURE_CLEAR].runs.p95 <= f->cover.limit * (1 + 1e-7);
}

// ---- findings_files.c ----

void findings_print(const findings *f);
throng_status findings_write_json(const findings *f, throng_output *output, throng_error *err);
// A row for each variant and figure, and one for each run and figure.
throng_status findings_write_table(const findings *f, throng_output *output, throng_error *err);
throng_status findings_write_runs(const findings *f, throng_output *output, throng_error *err);

#endif
