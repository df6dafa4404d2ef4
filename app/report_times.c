// The section of a report on the time to clear: curves, each run's time, and their statistics.
#include <math.h>

#include "base/memory.h"
#include "report_page.h"

// ---- The clearing curve ----

typedef struct band {
    double first[CURVE_STEPS + 1], median[CURVE_STEPS + 1], last[CURVE_STEPS + 1];
} band;

static void find_band(page *p, const finding *one, band *out) {
    uint32_t seeds = p->f->seeds;
    double *times = throng_allocate(NULL, seeds, sizeof *times);
    p->failed |= !times;
    for (int step = 0; times && step <= CURVE_STEPS; step++) {
        for (uint32_t i = 0; i < seeds; i++) times[i] = one->trials[i].curve[step];
        estimate e = estimate_of(times, seeds);
        out->first[step] = e.least;
        out->median[step] = times[seeds / 2];
        out->last[step] = e.most;
    }
    throng_release(NULL, times);
}

static double end_of(const page *p, const finding *one) {
    double end = 0;
    for (const trial *t = one->trials; t < one->trials + p->f->seeds; t++)
        end = fmax(end, fmin(t->curve[CURVE_STEPS], t->seconds));
    return end;
}

// Where people stop arriving, the curve runs level to the end of the run.
static void put_curve(page *p, const chart *c, const finding *one, const double *times,
                      bool is_return) {
    double x[CURVE_STEPS + 3] = {0}, y[CURVE_STEPS + 3], due = y[0] = one->trials->due;
    int count = 1;
    for (int step = 0; step <= CURVE_STEPS; step++, count++) {
        x[count] = fmin(times[step], end_of(p, one));
        y[count] = isinf(times[step]) ? y[count - 1] : due - ceil(due * step / CURVE_STEPS);
    }
    for (int i = 0; i < count; i++) {
        int at = is_return ? count - 1 - i : i;
        chart_point(p, c, !i && !is_return, x[at], y[at]);
    }
}

void put_clearing_curves(page *p) {
    double end = 0, most = 0;
    EACH_FINDING(one, p) {
        end = fmax(end, end_of(p, one));
        most = fmax(most, one->trials->due);
    }
    if (!most) return;
    double limit = p->f->cover.limit <= 2 * end ? p->f->cover.limit : 0; // Or it is off the chart.
    chart c = {axis_over(0, fmax(end, limit), 9), axis_over(0, fmax(most, 5), 5), "Time (s)",
               "People yet to get out", 150};
    put(p, "<figure>");
    chart_open(p, &c, "The clearing curve");
    chart_open_lines(p);
    EACH_FINDING(one, p) {
        band b = {{0}, {0}, {0}};
        if (!one->trials->due) continue;
        find_band(p, one, &b);
        put(p, "<path class=\"band v%u\" d=\"", style_of(p, one));
        put_curve(p, &c, one, b.first, false);
        put_curve(p, &c, one, b.last, true);
        put(p, "Z\"/><path class=\"curve v%u\" d=\"", style_of(p, one));
        put_curve(p, &c, one, b.median, false);
        put(p, "\"/>");
    }
    chart_close_lines(p);
    if (limit > 0) {
        double x = 100 * axis_share(c.x, limit);
        put(p,
            "<line class=\"limit\" x1=\"%.2f%%\" x2=\"%.2f%%\" y2=\"100%%\"/><text class=\"end\" "
            "x=\"%.2f%%\" dx=\"-5\" y=\"13\">Required</text>",
            x, x, x);
    }
    chart_close(p);
    put_variant_legend(p);
    caption_open(p);
    put(p, "The clearing curve.");
    if (p->f->seeds > 1)
        put(p, " A line is the median of %u runs, and its band holds all of them.", p->f->seeds);
    put(p, "</figcaption></figure>\n");
}

// ---- Every run ----

enum { ROW_HEIGHT = 52 };

static void put_row_of_runs(page *p, const chart *c, const finding *one, uint32_t top) {
    const estimate *e = &one->statistics[FIGURE_CLEAR].runs;
    double y = top + 32;
    put(p, "<g class=\"v%u\"><line class=\"grid\" x2=\"100%%\" y1=\"%g\" y2=\"%g\"/>",
        style_of(p, one), y, y);
    put(p, "<text class=\"row\" y=\"%u\">%s", top + 12, p->f->count > 1 ? one->variant->name : "");
    if (one->uncleared) put(p, " (%u of %u did not clear)", one->uncleared, p->f->seeds);
    put(p, "</text>");
    for (uint32_t i = 0; i < p->f->seeds; i++) {
        double time = one->trials[i].curve[CURVE_STEPS];
        if (isfinite(time))
            put(p, "<circle class=\"run\" cx=\"%.2f%%\" cy=\"%.1f\" r=\"2.6\"/>",
                100 * axis_share(c->x, time), y + 16 * (fmod(0.5 + i * 0.618034, 1) - 0.5));
    }
    if (!isnan(e->mean)) {
        double x = 100 * axis_share(c->x, e->mean);
        put(p, "<line class=\"mean\" x1=\"%.2f%%\" x2=\"%.2f%%\" y1=\"%g\" y2=\"%g\"/>", x, x,
            y - 13, y + 13);
    }
    if (isfinite(e->p95))
        put(p, "<svg x=\"%.2f%%\" y=\"%g\"><path class=\"p95\" d=\"M0-9-4-16h8z\"/></svg>",
            100 * axis_share(c->x, e->p95), y);
    put(p, "</g>");
}

static void put_runs(page *p) {
    double low = INFINITY, high = 0;
    EACH_FINDING(one, p)
    for (const trial *t = one->trials; t < one->trials + p->f->seeds; t++)
        if (isfinite(t->curve[CURVE_STEPS])) {
            low = fmin(low, t->curve[CURVE_STEPS]);
            high = fmax(high, t->curve[CURVE_STEPS]);
        }
    if (isinf(low)) return;
    chart c = {.x = axis_over(low, high, 8),
               .x_title = "Time to clear (s)",
               .height = ROW_HEIGHT * p->f->count};
    put(p, "<figure>");
    chart_open(p, &c, "The time to clear of each run");
    for (uint32_t i = 0; i < p->f->count; i++)
        put_row_of_runs(p, &c, &p->f->items[i], ROW_HEIGHT * i);
    chart_close(p);
    caption_open(p);
    put(p, "Each dot is a run. The bar is the mean, and the triangle the 95th percentile."
           "</figcaption></figure>\n");
}

// ---- Tables ----

static void cell_time(page *p, const finding *one, double seconds) {
    if (!isinf(seconds)) cell_number(p, seconds, 1);
    else cell_text(p, phrase_of("over %.1f", one->trials[one->shown].seconds).text);
}

static void put_statistics(page *p) {
    const char *const *columns = COLUMNS("@Variant", "#Runs cleared", "#Mean", "~95% interval",
                                         "#Standard deviation", "#95th percentile", "#Slowest");
    table_open(p, "times", "The time to clear, in seconds. The interval is that of the mean.",
               columns);
    EACH_FINDING(one, p) {
        const estimate *e = &one->statistics[FIGURE_CLEAR].runs;
        cell_variant(p, one);
        cell_text(p, phrase_of("%u of %u", e->count - e->unfinished, p->f->seeds).text);
        if (!e->unfinished) cell_number(p, e->mean, 1);
        else cell_text(p, phrase_of("over %.1f", finding_least_mean(one, p->f->seeds)).text);
        cell_range(p, e->low, e->high, 1);
        cell_number(p, e->sd, 1);
        cell_time(p, one, e->p95);
        cell_time(p, one, e->most);
    }
    table_close(p);
}

static void put_percentile_note(page *p) {
    uint32_t seeds = p->f->seeds;
    put(p, "<p class=\"note\">The 95th percentile is the time within which 95%% of the runs "
           "cleared. ");
    if (seeds < FEWEST_FOR_PERCENTILE_INTERVAL)
        put(p,
            "%u runs are too few to give it a confidence interval, which takes %u: there is a "
            "%.0f%% chance that its true value is beyond even the slowest run.",
            seeds, FEWEST_FOR_PERCENTILE_INTERVAL, 100 * pow(0.95, seeds));
    else EACH_FINDING(one, p) {
            const estimate *e = &one->statistics[FIGURE_CLEAR].runs;
            put(p, "In <q>%s</q> its 95%% interval ", one->variant->name);
            if (isfinite(e->p95_high)) put(p, "is %.1f to %.1f&nbsp;s. ", e->p95_low, e->p95_high);
            else put(p, "has no upper end, as too few runs cleared. ");
        }
    put(p, "</p>\n");
}

static void put_shares(page *p) {
    static const int order[] = {FIGURE_HALF, FIGURE_NEARLY_ALL, FIGURE_CLEAR};
    const char *const *columns = COLUMNS("@Variant", "#People", "#Half out", "#95% out", "#All out",
                                         "#Change", "~95% interval");
    const char *const *few = COLUMNS("#People", "#Half out", "#95% out", "#All out");
    bool compares = p->f->count > 1;
    table_open(p, "variants",
               compares
                   ? "The variants side by side, in mean seconds. The change is in the time for "
                     "all to get out, from the first variant with the same seed."
               : p->f->seeds > 1 ? "Mean seconds until each share of the people had got out."
                                 : "Seconds until each share of the people had got out.",
               compares ? columns : few);
    EACH_FINDING(one, p) {
        cell_variant(p, one);
        cell_number(p, one->trials->due, 0);
        for (size_t i = 0; i < sizeof order / sizeof *order; i++)
            cell_mean(p, &one->statistics[order[i]].runs, 1);
        const estimate *change = &one->statistics[FIGURE_CLEAR].change;
        if (compares) cell_rounded(p, printed_change(p, one), change->mean, 1);
        if (compares) cell_range(p, change->low, change->high, 1);
    }
    table_close(p);
}

void report_times(page *p) {
    uint32_t due = 0;
    EACH_FINDING(one, p) due |= one->trials->due;
    if (!due) {
        put(p, "<p>Nobody has a last stop, so there is no time to clear.</p>");
        return;
    }
    if (p->f->seeds > 1) {
        put_runs(p);
        put_statistics(p);
        put_percentile_note(p);
    }
    put_shares(p);
}
