#include "statistics.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

#define QUARTER_TURN 1.5707963267948966

// The share of Student's distribution within sqrt(degrees) * tan(angle) of 0. For whole degrees
// of freedom it is a finite series in the angle's cosine.
static double student_share(double angle, uint32_t degrees) {
    bool is_odd = degrees % 2;
    double c = cos(angle), term = is_odd ? c : 1, sum = 0;
    for (uint32_t power = is_odd; power + 2 <= degrees; power += 2) {
        sum += term;
        term *= c * c * (power + 1) / (power + 2);
    }
    return is_odd ? (angle + sin(angle) * sum) / QUARTER_TURN : sin(angle) * sum;
}

double student_95(uint32_t degrees) {
    double low = 0, high = QUARTER_TURN;
    for (int i = 0; i < 50; i++) {
        double middle = (low + high) / 2;
        *(student_share(middle, degrees) < 0.95 ? &low : &high) = middle;
    }
    return sqrt(degrees) * tan(high);
}

double nearest_rank(const double *sorted, uint32_t count, double share) {
    return sorted[(uint32_t)fmax(ceil(share * count - 1e-9), 1) - 1];
}

// How many values lie under the true percentile is binomial. Each end may be wrong 2.5% of the
// time.
static void bracket_percentile(const double *sorted, estimate *e) {
    double n = e->count, log_chance = n * log(0.05), at_most = 0;
    for (uint32_t under = 0; under < e->count; under++) {
        at_most += exp(log_chance);
        if (at_most <= 0.025) e->p95_low = sorted[under];
        if (at_most >= 0.975) {
            e->p95_high = sorted[under];
            return;
        }
        log_chance += log((n - under) / (under + 1) * (0.95 / 0.05));
    }
    e->p95_low = NAN;
}

static int compare_values(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return isnan(a) || isnan(b) ? !!isnan(a) - !!isnan(b) : (a > b) - (a < b);
}

estimate estimate_of(double *values, uint32_t count) {
    estimate e = {0, 0, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN};
    if (count) qsort(values, count, sizeof *values, compare_values);
    for (; e.count < count && !isnan(values[e.count]); e.count++)
        e.unfinished += !!isinf(values[e.count]);
    if (!e.count) return e;
    e.least = values[0];
    e.most = values[e.count - 1];
    e.p95 = nearest_rank(values, e.count, 0.95);
    bracket_percentile(values, &e);
    if (e.unfinished) return e;
    double sum = 0, squares = 0;
    for (uint32_t i = 0; i < e.count; i++) sum += values[i] - e.least;
    e.mean = e.least + sum / e.count;
    if (e.count < 2) return e;
    for (uint32_t i = 0; i < e.count; i++) squares += (values[i] - e.mean) * (values[i] - e.mean);
    e.sd = sqrt(squares / (e.count - 1));
    double margin = student_95(e.count - 1) * e.sd / sqrt(e.count);
    e.low = e.mean - margin;
    e.high = e.mean + margin;
    return e;
}
