// The findings of a study as a table on the terminal, as JSON and as CSV.
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#include "findings.h"
#include "formats/csv_cells.h"
#include "formats/json.h"

// ---- The terminal ----

typedef struct cell {
    char text[64];
} cell;

// A time that was never reached is at least `limit`.
static cell seconds_cell(double value, double limit) {
    cell c = {"-"};
    if (isinf(value)) (void)snprintf(c.text, sizeof c.text, ">%.1f", limit);
    else if (!isnan(value)) (void)snprintf(c.text, sizeof c.text, "%.1f", value);
    return c;
}

static int letters_in(const char *text) {
    int count = 0;
    for (; *text; text++) count += (*text & 0xc0) != 0x80;
    return count;
}

static void print_name(const char *name, int width) {
    for (const char *at = name; *at; at++) putchar((unsigned char)*at < ' ' ? ' ' : *at);
    printf("%*s", width - letters_in(name), "");
}

static void print_row(const findings *f, const finding *one, int width) {
    const statistic *s = &one->statistics[FIGURE_CLEAR];
    const estimate *e = &s->runs;
    double end = one->trials[one->shown].seconds;
    cell mean = seconds_cell(e->unfinished ? INFINITY : e->mean, finding_least_mean(one, f->seeds));
    cell cleared = {"-"}, interval = {"-"};
    if (e->count)
        (void)snprintf(cleared.text, sizeof cleared.text, "%u/%u", f->seeds - one->uncleared,
                       f->seeds);
    if (!isnan(e->low))
        (void)snprintf(interval.text, sizeof interval.text, "%.1f to %.1f", e->low, e->high);
    print_name(one->variant->name, width);
    printf("  %7s %7s %5s %15s %8s %8s", cleared.text, mean.text, seconds_cell(e->sd, end).text,
           interval.text, seconds_cell(e->p95, end).text, seconds_cell(e->most, end).text);
    if (!isnan(s->change.mean)) printf("  %+.1f", s->change.mean);
    if (!isnan(s->change.low)) printf(" (%+.1f to %+.1f)", s->change.low, s->change.high);
    printf("\n");
}

static void print_notes(const findings *f, const finding *one) {
    const estimate *e = &one->statistics[FIGURE_CLEAR].runs;
    const trial *worst = &one->trials[one->shown];
    if (e->count && !one->uncleared && isnan(e->p95_high)) return;
    print_name(one->variant->name, letters_in(one->variant->name));
    if (!e->count) printf(": nobody has a last stop, so there is no time to clear.\n");
    else if (!one->uncleared)
        printf(": the 95th percentile is from %.1f to %.1f, at 95%% confidence.\n", e->p95_low,
               e->p95_high);
    if (!one->uncleared) return;
    printf(": %u of %u runs did not clear in %.10g s. Seed %" PRIu64 " left %u", one->uncleared,
           f->seeds, worst->seconds, worst->seed, worst->overdue);
    for (throng_reason why = 0; why < THRONG_NO_END; why++)
        if (worst->reasons[why]) printf("; %u %s", worst->reasons[why], throng_reason_words(why));
    printf(".\n");
}

void findings_print(const findings *f) {
    int width = letters_in("variant");
    for (uint32_t i = 0; i < f->count; i++)
        width = (int)fmax(width, letters_in(f->items[i].variant->name));
    printf("Seconds to clear, over %u seed%s from %" PRIu64 "\n", f->seeds, f->seeds > 1 ? "s" : "",
           f->first_seed);
    printf("%-*s  %7s %7s %5s %15s %8s %8s%s\n", width, "variant", "cleared", "mean", "sd",
           "95% interval", "95th pct", "slowest", f->count > 1 ? "  change" : "");
    for (uint32_t i = 0; i < f->count; i++) print_row(f, &f->items[i], width);
    for (uint32_t i = 0; i < f->count; i++) print_notes(f, &f->items[i]);
    for (uint32_t i = 0; i < f->count && f->cover.limit > 0; i++) {
        print_name(f->items[i].variant->name, width);
        printf("  %s the limit of %g s, by the 95th percentile\n",
               finding_passes(f, &f->items[i]) ? "passes" : "fails", f->cover.limit);
    }
    if (f->items->trials->due && f->seeds < FEWEST_FOR_PERCENTILE_INTERVAL)
        printf("The 95th percentile is rough: an interval for it needs %d seeds.\n",
               FEWEST_FOR_PERCENTILE_INTERVAL);
}

// ---- The columns that JSON and CSV share ----

static const char *const columns[] = {
    "runs", "unfinished", "mean",    "sd",       "mean_low", "mean_high",  "least",
    "most", "p95",        "p95_low", "p95_high", "change",   "change_low", "change_high"};
enum { COLUMN_COUNT = sizeof columns / sizeof *columns, COUNTING_COLUMNS = 2 };

static double finite_or_nan(double value) { return isfinite(value) ? value : NAN; }

static void fill_columns(const statistic *s, double out[COLUMN_COUNT]) {
    const estimate *e = &s->runs;
    const double values[COLUMN_COUNT] = {e->count,      e->unfinished, e->mean,     e->sd,
                                         e->low,        e->high,       e->least,    e->most,
                                         e->p95,        e->p95_low,    e->p95_high, s->change.mean,
                                         s->change.low, s->change.high};
    for (int i = 0; i < COLUMN_COUNT; i++) out[i] = finite_or_nan(values[i]);
}

// ---- JSON ----

static json_t *number_json(double value) {
    return isfinite(value) ? json_real(value) : json_null();
}

// These two leave the container NULL if there is no memory.
static void append(json_t **list, json_t *item) {
    if (json_array_append_new(*list, item) == 0) return;
    json_decref(*list);
    *list = NULL;
}

static void put(json_t **object, const char *key, json_t *value) {
    if (json_object_set_new(*object, key, value) == 0) return;
    json_decref(*object);
    *object = NULL;
}

static json_t *texts_json(const char *const *texts, uint32_t count) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < count; i++) append(&list, throng_json_text(texts[i]));
    return list;
}

static json_t *statistic_json(const findings *f, const finding *one, uint32_t index) {
    const throng_figure *figure = &one->statistics[index].figure;
    double numbers[COLUMN_COUNT];
    fill_columns(&one->statistics[index], numbers);
    json_t *values = json_array();
    json_t *object = json_pack("{ss ss ss ss}", "kind", figure->kind, "name", figure->name,
                               "quantity", figure->quantity, "unit", figure->unit);
    for (int i = 0; i < COLUMN_COUNT; i++)
        put(&object, columns[i],
            i < COUNTING_COLUMNS ? json_integer((json_int_t)numbers[i]) : number_json(numbers[i]));
    for (uint32_t i = 0; i < f->seeds; i++)
        append(&values, number_json(trial_figure(&one->trials[i], figure, index)));
    put(&object, "values", values);
    return object;
}

static json_t *finding_json(const findings *f, const finding *one) {
    json_t *runs = json_array(), *figures = json_array();
    for (const trial *t = one->trials; t < one->trials + f->seeds; t++)
        append(&runs, json_pack("{so so sf si}", "seed", json_sprintf("%" PRIu64, t->seed),
                                "state_hash", json_sprintf("%016" PRIx64, t->hash),
                                "simulated_seconds", t->seconds, "never_arrived", (int)t->overdue));
    for (uint32_t i = 0; i < one->statistic_count; i++) append(&figures, statistic_json(f, one, i));
    json_t *object =
        json_pack("{so so si so so}", "name", throng_json_text(one->variant->name), "settings",
                  texts_json(one->variant->settings, one->variant->setting_count), "uncleared",
                  (int)one->uncleared, "runs", runs, "figures", figures);
    if (f->cover.limit > 0) {
        put(&object, "limit", json_real(f->cover.limit));
        put(&object, "passes", json_boolean(finding_passes(f, one)));
    }
    return object;
}

throng_status findings_write_json(const findings *f, throng_output *output, throng_error *err) {
    json_t *files = json_array(), *list = json_array();
    for (const source_file *file = f->files; file < f->files + f->file_count; file++)
        append(&files, json_pack("{so ss}", "path", throng_json_text(file->path), "sha256",
                                 file->digest.hex));
    for (uint32_t i = 0; i < f->count; i++) append(&list, finding_json(f, &f->items[i]));
    return throng_json_write(json_pack("{ss si so so so}", "version", throng_version(), "seeds",
                                       (int)f->seeds, "files", files, "settings",
                                       texts_json(f->common->items, f->common->count), "variants",
                                       list),
                             output, err);
}

// ---- CSV ----

static void type_figure(throng_typist *w, const finding *one, const throng_figure *figure) {
    const char *texts[] = {one->variant->name, figure->kind, figure->name, figure->quantity,
                           figure->unit};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
        if (i) throng_type(w, ",");
        csv_type_text(w, texts[i]);
    }
}

throng_status findings_write_table(const findings *f, throng_output *output, throng_error *err) {
    throng_typist w = {.output = output, .err = err};
    throng_type(&w, "variant,kind,name,quantity,unit");
    for (int i = 0; i < COLUMN_COUNT; i++) {
        throng_type(&w, ",");
        throng_type(&w, columns[i]);
    }
    throng_type(&w, "\n");
    for (const finding *one = f->items; one < f->items + f->count; one++)
        for (uint32_t i = 0; i < one->statistic_count; i++) {
            double numbers[COLUMN_COUNT];
            fill_columns(&one->statistics[i], numbers);
            type_figure(&w, one, &one->statistics[i].figure);
            csv_end_row(&w, numbers, COLUMN_COUNT);
        }
    return w.status;
}

throng_status findings_write_runs(const findings *f, throng_output *output, throng_error *err) {
    throng_typist w = {.output = output, .err = err};
    throng_type(&w, "variant,kind,name,quantity,unit,seed,state_hash,never_arrived,value\n");
    for (const finding *one = f->items; one < f->items + f->count; one++)
        for (const trial *t = one->trials; t < one->trials + f->seeds; t++) {
            char run[64];
            (void)snprintf(run, sizeof run, ",%" PRIu64 ",\"%016" PRIx64 "\",%u", t->seed, t->hash,
                           t->overdue);
            for (const throng_figure *at = t->figures; at < t->figures + t->figure_count; at++) {
                type_figure(&w, one, at);
                throng_type(&w, run);
                csv_end_row(&w, &(double){finite_or_nan(at->value)}, 1);
            }
        }
    return w.status;
}
