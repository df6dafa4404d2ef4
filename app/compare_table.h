// The results of `throng compare`, for people and as CSV.
#ifndef THRONG_APP_COMPARE_TABLE_H
#define THRONG_APP_COMPARE_TABLE_H

#include "compare_score.h"
#include "compare_variants.h"
#include "formats/output.h"

// `scores` has `seeds` for each variant in turn.
typedef struct results {
    const variants *variants;
    score *scores;
    uint32_t seeds;
} results;

// Over the seeds; NAN if any of them lacks the measure. `deviation` may be NULL.
double results_mean(const results *r, uint32_t index, measure which, double *deviation);
// Such as "clear in 41.2 s".
void results_caption(const results *r, uint32_t index, char *out, size_t room);

// A line for each variant, on standard output.
void results_print(const results *r);
// A row for each run.
throng_status results_write(const results *r, throng_output *output, throng_error *err);

#endif
