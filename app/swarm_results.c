#include "swarm_results.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/try.h"
#include "formats/csv_cells.h"

double lab_end(const lab_results *r, uint32_t function) {
    double end = 1;
    for (uint32_t a = 0; a < r->algorithms; a++) {
        const lab_run *runs = r->entries[function * r->algorithms + a].runs;
        for (const lab_run *run = runs; run < runs + r->seeds; run++)
            end = fmax(end, lab_along(r, &run->marks[run->mark_count - 1]));
    }
    return end;
}

uint32_t lab_mark_at(const lab_results *r, const lab_run *run, double along) {
    uint32_t low = 0;
    for (uint32_t high = run->mark_count; high - low > 1;) {
        uint32_t middle = (low + high) / 2;
        *(lab_along(r, &run->marks[middle]) <= along ? &low : &high) = middle;
    }
    return low;
}

static int compare_numbers(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

static double quantile(const double *sorted, uint32_t count, double share) {
    double place = share * (count - 1), part = place - floor(place);
    const double *below = &sorted[(size_t)place];
    return part == 0 || below[0] == below[1] ? *below : (1 - part) * below[0] + part * below[1];
}

lab_spread lab_spread_of(double *values, uint32_t count) {
    qsort(values, count, sizeof *values, compare_numbers);
    return (lab_spread){values[0], quantile(values, count, 0.25), quantile(values, count, 0.5),
                        quantile(values, count, 0.75), values[count - 1]};
}

void lab_results_release(lab_results *r) {
    for (lab_entry *e = r->entries; e < r->entries + lab_entry_count(r); e++) {
        for (uint32_t i = 0; e->runs && i < r->seeds; i++) throng_release(NULL, e->runs[i].marks);
        throng_release(NULL, e->runs);
        throng_release(NULL, e->spots);
    }
}

// ---- Tables ----

// All but the first two are medians.
typedef struct row {
    lab_spread best;
    double success;
    double best_average, final_average, iterations, evaluations, seconds;
    double evaluations_to_goal; // Of the runs that succeeded.
} row;

static lab_spread spread_of_field(const lab_results *r, const lab_entry *e, size_t offset,
                                  double *values) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < r->seeds; i++) {
        memcpy(&values[count], (const char *)&e->runs[i] + offset, sizeof *values);
        count += !isnan(values[count]);
    }
    return count ? lab_spread_of(values, count) : (lab_spread){NAN, NAN, NAN, NAN, NAN};
}

static throng_status row_of(const lab_results *r, const lab_entry *e, row *out, throng_error *err) {
    double *values = throng_allocate(NULL, r->seeds, sizeof *values), successes = 0;
    if (!values) return throng_fail_memory(err);
    for (uint32_t i = 0; i < r->seeds; i++) successes += e->runs[i].best <= r->goal;
#define SPREAD(field) spread_of_field(r, e, offsetof(lab_run, field), values)
    out->best = SPREAD(best);
    out->success = 100 * successes / r->seeds;
    out->best_average = SPREAD(best_average).median;
    out->final_average = SPREAD(final_average).median;
    out->iterations = SPREAD(iterations).median;
    out->evaluations = SPREAD(evaluations).median;
    out->seconds = SPREAD(seconds).median;
    out->evaluations_to_goal = SPREAD(evaluations_to_goal).median;
#undef SPREAD
    throng_release(NULL, values);
    return THRONG_OK;
}

throng_status lab_print_table(const lab_results *r, throng_error *err) {
    int width = 0;
    for (uint32_t i = 0; i < r->algorithms; i++)
        width = (int)fmax(width, (double)strlen(r->entries[i].algorithm));
    for (uint32_t i = 0; i < lab_entry_count(r); i++) {
        const lab_entry *e = &r->entries[i];
        if (i % r->algorithms == 0)
            printf("%s, %u-D\n%*s %9s %9s %9s %9s %9s %7s %9s %7s\n", e->function, r->dimensions,
                   width, "", "Median", "Q1", "Q3", "Best", "Average", "Success", "Evals", "ms");
        row w;
        RETURN_IF_FAILED(row_of(r, e, &w, err));
        printf("%-*s %9.3g %9.3g %9.3g %9.3g %9.3g %6.0f%% %9.0f %7.*f\n", width, e->algorithm,
               w.best.median, w.best.lower, w.best.upper, w.best.least, w.best_average, w.success,
               w.evaluations, w.seconds < 0.1 ? 2 : 0, 1000 * w.seconds);
        if ((i + 1) % r->algorithms == 0) printf("\n");
    }
    printf("The best costs of %u run%s each. Average is the median best average cost.\n"
           "Success is a best cost of %g or less. Evaluations and time are for a median run.\n",
           r->seeds, r->seeds > 1 ? "s" : "", r->goal);
    return THRONG_OK;
}

static void type_names(throng_typist *w, const lab_entry *e) {
    csv_type_text(w, e->function);
    throng_type(w, ",");
    csv_type_text(w, e->algorithm);
}

throng_status lab_write_table(const lab_results *r, throng_output *output, throng_error *err) {
    throng_typist w = {.output = output, .err = err};
    throng_type(&w, "function,algorithm,seeds,median,lower_quartile,upper_quartile,best,worst,"
                    "best_average_cost,final_average_cost,success_percent,evaluations_to_success,"
                    "iterations,evaluations,seconds\n");
    for (const lab_entry *e = r->entries; e < r->entries + lab_entry_count(r); e++) {
        row v;
        RETURN_IF_FAILED(row_of(r, e, &v, err));
        const double cells[] = {
            r->seeds,     v.best.median,  v.best.lower,    v.best.upper, v.best.least,
            v.best.most,  v.best_average, v.final_average, v.success,    v.evaluations_to_goal,
            v.iterations, v.evaluations,  v.seconds};
        type_names(&w, e);
        csv_end_row(&w, cells, sizeof cells / sizeof *cells);
    }
    return w.status;
}

throng_status lab_write_runs(const lab_results *r, throng_output *output, throng_error *err) {
    throng_typist w = {.output = output, .err = err};
    throng_type(&w, "function,algorithm,seed,best_cost,best_average_cost,final_average_cost,"
                    "evaluations_to_success,iterations,evaluations,seconds\n");
    for (const lab_entry *e = r->entries; e < r->entries + lab_entry_count(r); e++)
        for (const lab_run *v = e->runs; v < e->runs + r->seeds; v++) {
            const double cells[] = {
                v->best,       v->best_average, v->final_average, v->evaluations_to_goal,
                v->iterations, v->evaluations,  v->seconds};
            char seed[24];
            (void)snprintf(seed, sizeof seed, ",%" PRIu64, v->seed);
            type_names(&w, e);
            throng_type(&w, seed);
            csv_end_row(&w, cells, sizeof cells / sizeof *cells);
        }
    return w.status;
}
