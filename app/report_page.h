// Writing a report: its text, tables, charts and plans, and then its sections.
#ifndef THRONG_APP_REPORT_PAGE_H
#define THRONG_APP_REPORT_PAGE_H

#include "doorways.h"
#include "findings.h"
#include "scene/scene.h"

enum { MOST_DRAWN_STOREYS = 12, MOST_COLUMNS = 8 };

typedef struct page {
    FILE *to;
    const findings *f;
    bool failed;    // For want of memory.
    throng_box box; // What every plan shows, so that all have one scale.
    uint32_t figures, tables;
    uint64_t grounds[MOST_VARIANTS * MOST_DRAWN_STOREYS]; // Digests of those defined so far.
    uint32_t ground_count;
    doorway doorways[MOST_VARIANTS][MOST_DOORWAYS]; // By exit, in the runs that are drawn.
    struct open_table {
        const char *name, *columns[MOST_COLUMNS + 1];
        uint32_t column;
        FILE *csv;
        char *text;
        size_t size;
    } table;
} page;

#define EACH_FINDING(one, p)                                                                       \
    for (const finding *(one) = (p)->f->items; (one) < (p)->f->items + (p)->f->count; (one)++)

// ---- report_text.c ----

// As printf with %s, %u, %f and %g, but every %s is escaped: markup comes only from `format`.
void put(page *p, const char *format, ...) THRONG_PRINTF(2, 3);
// One of app/report, as it is.
void put_file(page *p, const char *name);

typedef struct phrase {
    char text[200];
} phrase;
phrase phrase_of(const char *format, ...) THRONG_PRINTF(1, 2);
phrase count_phrase(double count);    // "1,000"
phrase people_phrase(double count);   // "1 person"
phrase time_phrase(double seconds);   // "3 min 12.5 s"
phrase seed_phrase(uint64_t seed);    // Its digits.
phrase point_phrase(throng_point at); // "12.5, 4.0"
// To a tenth, as the page has it, so that a difference agrees with the figures beside it.
double as_printed(double value);

// The name, after a sample of its line in the charts.
void put_variant(page *p, const finding *one);
static inline uint32_t style_of(const page *p, const finding *one) {
    return (uint32_t)(one - p->f->items) % 8;
}
// "Figure 3." The caller goes on with the caption, and closes it and the figure.
void caption_open(page *p);

// Each table comes with itself as CSV. A column whose heading starts with # takes a number, one
// with ~ a range, and one with @ the variant; that is left out if there is only one.
void table_open(page *p, const char *name, const char *caption, const char *const *columns);
#define COLUMNS(...) ((const char *const[]){__VA_ARGS__, NULL})
void cell_variant(page *p, const finding *one);
void cell_text(page *p, const char *text);
void cell_number(page *p, double value, int decimals);
// The page has `shown`, and the CSV `exact`.
void cell_rounded(page *p, double shown, double exact, int decimals);
void cell_range(page *p, double low, double high, int decimals);
// The mean, or words if some runs never got so far.
void cell_mean(page *p, const estimate *e, int decimals);
void table_close(page *p);

// ---- report_chart.c. Text keeps its size at any width, since only the lines are stretched. ----

typedef struct axis {
    double low, high, step;
} axis;
// Round numbers that cover the range, in at most about `ticks` steps.
axis axis_over(double low, double high, int ticks);
static inline double axis_share(axis a, double value) { return (value - a.low) / (a.high - a.low); }

typedef struct chart {
    axis x, y; // With a `y.step` of 0 it has no such axis.
    const char *x_title, *y_title;
    uint32_t height; // Pixels.
} chart;
void chart_open(page *p, const chart *c, const char *description);
// Between these two, paths take their points from chart_point.
void chart_open_lines(page *p);
void chart_close_lines(page *p);
void chart_point(page *p, const chart *c, bool is_first, double x, double y);
void chart_close(page *p);
void put_variant_legend(page *p);

// ---- report_plan.c ----

void plan_choose_box(page *p);
uint32_t plan_storeys(const finding *one); // Those that are drawn.
// Metres from the top left of the box.
static inline throng_point plan_point(const page *p, throng_point at) {
    return (throng_point){at.x - p->box.x0, p->box.y1 - at.y};
}

typedef struct panel {
    const finding *one;
    uint32_t storey;
    uint32_t ground; // The number in the ids of its shapes.
} panel;
// Draws on a plan: `under` in metres, below the walls, and `over` with plan_anchor. Either may be
// NULL.
typedef struct plan_layers {
    void (*under)(page *p, const panel *at, const void *context);
    void (*over)(page *p, const panel *at, const void *context);
    const void *context;
    bool (*is_wanted)(const page *p, const panel *at); // NULL for every panel.
    bool has_axes;                                     // In place of the scale.
} plan_layers;
// A panel for each storey of each variant, or only of the first.
void put_plans(page *p, bool of_all, plan_layers layers);
// Metres to a pixel, where the plans of all the variants are drawn smallest.
double plan_pixel(const page *p);
// Opens an <svg> whose origin is at a point of the plan, and whose unit is a pixel.
void plan_anchor(page *p, throng_point at);
void plan_label(page *p, throng_box beside, const char *style, const char *text);
void put_area_path(page *p, const throng_area *area, const char *style);

// ---- The sections ----

typedef void section_fn(page *p);
section_fn report_summary, report_place, report_times, report_replay, report_doors, report_density,
    report_jams, report_stragglers, report_assumptions, report_repeat;

// For the summary. It draws nothing if nobody has a last stop.
void put_clearing_curves(page *p);
// "near east" or "12 m from east, at (12.5, 4.0)", with the storey if there are several.
phrase jam_place(const throng_measurements *m, const throng_jam *jam);
// From the first variant's mean time to clear, as both are printed. NAN if it is not known.
double printed_change(const page *p, const finding *one);
// False if an earlier variant's plan gave the same repairs and warnings.
bool has_own_notes(const page *p, const finding *one);

// ---- report_doors.c ----

typedef void subject_fn(page *p, const throng_figure *figure, void *context);
// Calls `visit` once for each thing that has a figure of this kind and quantity, and counts them.
uint32_t each_subject(page *p, const char *kind, const char *quantity, subject_fn *visit,
                      void *context);
doorway doorway_of(const page *p, const finding *one, const char *exit);
double exit_flow_per_metre(const page *p, const finding *one, const char *exit);

// ---- report_cautions.c ----

double floor_lost(const throng_scene *scene); // Square metres that its plan's reader left out.
void put_alerts(page *p);                     // Faults of this study, if it has any.
void put_caution(page *p);                    // What holds for any.
void put_door_flows(page *p); // A sentence: the highest flow here, beside the handbook's.

#endif
