#include "compare_table.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "formats/csv_cells.h"

static const struct column {
    const char *title, *unit, *csv;
    int decimals;
} columns[MEASURE_COUNT] = {
    [MEASURE_ARRIVED] = {"Arrived", "%", "arrived_percent", 1},
    [MEASURE_HALF] = {"Half", "s", "half_seconds", 1},
    [MEASURE_CLEAR] = {"Clear", "s", "clear_seconds", 1},
    [MEASURE_SPEED] = {"Speed", "m/s", "mean_speed", 2},
    [MEASURE_ACCELERATION] = {"Accel.", "m/s2", "mean_acceleration", 2},
    [MEASURE_OVERLAPPING] = {"Overlap", "%", "overlapping_percent", 2},
    [MEASURE_DEEPEST] = {"Deepest", "m", "deepest_overlap", 2},
    [MEASURE_COST] = {"Cost", "ns", "nanoseconds_per_person_step", 0},
};

double results_mean(const results *r, uint32_t index, measure which, double *deviation) {
    const score *runs = &r->scores[index * r->seeds];
    double mean = 0, squares = 0;
    for (uint32_t i = 0; i < r->seeds; i++) mean += runs[i].measures[which] / r->seeds;
    for (uint32_t i = 0; i < r->seeds; i++) squares += pow(runs[i].measures[which] - mean, 2);
    if (deviation) *deviation = r->seeds > 1 ? sqrt(squares / (r->seeds - 1)) : 0;
    return mean;
}

void results_caption(const results *r, uint32_t index, char *out, size_t room) {
    const score *first = &r->scores[index * r->seeds];
    const double *m = first->measures;
    if (!isnan(m[MEASURE_CLEAR])) (void)snprintf(out, room, "clear in %.1f s", m[MEASURE_CLEAR]);
    else if (!isnan(m[MEASURE_ARRIVED]))
        (void)snprintf(out, room, "%.0f%% in %.4g s", floor(m[MEASURE_ARRIVED]), first->seconds);
    else if (!isnan(m[MEASURE_SPEED])) (void)snprintf(out, room, "%.2f m/s", m[MEASURE_SPEED]);
    else *out = 0;
}

static void print_cell(const results *r, uint32_t index, measure which, int width) {
    char text[64] = "-";
    double deviation, mean = results_mean(r, index, which, &deviation);
    if (!isnan(mean)) {
        int used = snprintf(text, sizeof text, "%.*f", columns[which].decimals, mean);
        if (r->seeds > 1 && which == MEASURE_CLEAR)
            (void)snprintf(text + used, sizeof text - (size_t)used, " sd %.1f", deviation);
    }
    printf(" %*s", width, text);
}

void results_print(const results *r) {
    const variants *all = r->variants;
    int name_width = 0, widths[MEASURE_COUNT];
    for (uint32_t i = 0; i < all->count; i++)
        name_width = (int)fmax(name_width, (double)strlen(all->items[i].name));
    for (measure m = 0; m < MEASURE_COUNT; m++)
        widths[m] = r->seeds > 1 && m == MEASURE_CLEAR ? 13 : 7;
    for (int line = 0; line < 2; line++) {
        printf("%*s", name_width, "");
        for (measure m = 0; m < MEASURE_COUNT; m++)
            printf(" %*s", widths[m], line ? columns[m].unit : columns[m].title);
        printf("\n");
    }
    for (uint32_t i = 0; i < all->count; i++) {
        printf("%-*s", name_width, all->items[i].name);
        for (measure m = 0; m < MEASURE_COUNT; m++) print_cell(r, i, m, widths[m]);
        printf("\n");
    }
    printf(
        "\nLess acceleration is smoother. Overlap is the share of the time that people spend over\n"
        "%.0f cm into another. Cost is for one person and one step.\n",
        100 * SCORE_OVERLAP);
    if (r->seeds > 1) printf("Means of %u seeds; - if any run gave no figure.\n", r->seeds);
}

throng_status results_write(const results *r, throng_output *output, throng_error *err) {
    throng_typist w = {.output = output, .err = err};
    char cell[64];
    throng_type(&w, "variant,seed");
    for (measure m = 0; m < MEASURE_COUNT; m++) {
        throng_type(&w, ",");
        throng_type(&w, columns[m].csv);
    }
    throng_type(&w, ",simulated_seconds,state_hash\n");
    for (uint32_t i = 0; i < r->variants->count * r->seeds; i++) {
        const score *s = &r->scores[i];
        csv_type_text(&w, r->variants->items[i / r->seeds].name);
        (void)snprintf(cell, sizeof cell, ",%" PRIu64, s->seed);
        throng_type(&w, cell);
        for (measure m = 0; m < MEASURE_COUNT; m++) {
            (void)snprintf(cell, sizeof cell, ",%.6g", s->measures[m]);
            throng_type(&w, isnan(s->measures[m]) ? "," : cell);
        }
        (void)snprintf(cell, sizeof cell, ",%.10g,%016" PRIx64 "\n", s->seconds, s->state_hash);
        throng_type(&w, cell);
    }
    return w.status;
}
