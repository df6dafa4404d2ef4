// The section of a report on exits, and on the lines and areas that the scene measures.
#include <math.h>
#include <string.h>

#include "report_page.h"

enum { MOST_CHARTS = 12, MOST_BINS = 24, MOST_ROWS = 400 };

// Whether no earlier variant has this figure, so that each thing is listed once.
static bool is_first_of(const page *p, const finding *one, const throng_figure *figure) {
    for (const finding *other = p->f->items; other < one; other++)
        if (finding_statistic(other, figure->kind, figure->name, figure->quantity)) return false;
    return true;
}

uint32_t each_subject(page *p, const char *kind, const char *quantity, subject_fn *visit,
                      void *context) {
    uint32_t count = 0;
    EACH_FINDING(one, p)
    for (uint32_t i = 0; i < one->statistic_count && count < MOST_ROWS; i++) {
        const throng_figure *figure = &one->statistics[i].figure;
        if (strcmp(figure->kind, kind) != 0 || strcmp(figure->quantity, quantity) != 0 ||
            !is_first_of(p, one, figure))
            continue;
        if (visit) visit(p, figure, context);
        count++;
    }
    return count;
}

doorway doorway_of(const page *p, const finding *one, const char *exit) {
    const throng_measurements *m = one->detail.results;
    for (uint32_t i = 0; i < m->exit_count && i < MOST_DOORWAYS; i++)
        if (strcmp(m->exits[i].name, exit) == 0) return p->doorways[one - p->f->items][i];
    return (doorway){.width = NAN};
}

double exit_flow_per_metre(const page *p, const finding *one, const char *exit) {
    return finding_estimate(one, "exit", exit, "flow").mean / doorway_of(p, one, exit).width;
}

// ---- Tables ----

typedef struct column {
    const char *quantity;
    int decimals;
    bool is_interval;
} column;

static void put_rows(page *p, const throng_figure *subject, void *context) {
    EACH_FINDING(one, p) {
        cell_text(p, subject->name);
        cell_variant(p, one);
        for (const column *c = context; c->quantity; c++) {
            estimate e = finding_estimate(one, subject->kind, subject->name, c->quantity);
            if (strcmp(c->quantity, "clear_width") == 0)
                cell_number(p, doorway_of(p, one, subject->name).width, c->decimals);
            else if (strcmp(c->quantity, "flow_per_metre") == 0)
                cell_number(p, exit_flow_per_metre(p, one, subject->name), c->decimals);
            else if (!c->is_interval) cell_mean(p, &e, c->decimals);
            else if (p->f->seeds > 1) cell_range(p, e.low, e.high, c->decimals);
        }
    }
}

// A heading that starts with ~ is left out of the report of a single seed.
static void put_table(page *p, const char *kind, const char *caption, const char *const *headings,
                      column *columns) {
    if (!each_subject(p, kind, columns->quantity, NULL, NULL)) return;
    const char *kept[MOST_COLUMNS + 1] = {0};
    for (int count = 0; *headings; headings++)
        if (**headings != '~' || p->f->seeds > 1) kept[count++] = *headings;
    phrase name = phrase_of("by-%s", kind);
    table_open(p, name.text,
               p->f->seeds > 1 ? phrase_of("%s Means of %u runs.", caption, p->f->seeds).text
                               : caption,
               kept);
    each_subject(p, kind, columns->quantity, put_rows, columns);
    table_close(p);
}

static void put_tables(page *p) {
    put_table(p, "exit",
              "Exits. Flow is taken between the first and last tenth of those who use one.",
              COLUMNS("Exit", "@Variant", "#People", "#Clear width (m)", "#Flow (people/s)",
                      "~95% interval", "#Flow per metre", "#Last person (s)"),
              (column[]){{"arrived", 0, false},
                         {"clear_width", 2, false},
                         {"flow", 2, false},
                         {"flow", 2, true},
                         {"flow_per_metre", 2, false},
                         {"last", 1, false},
                         {0}});
    if (each_subject(p, "exit", "arrived", NULL, NULL))
        put(p,
            "<p class=\"note\">The clear width is that of the narrowest opening within 15&nbsp;m "
            "of an exit, on its storey, that nine in ten of its people pass. It is not given if "
            "they "
            "share no such opening, and then no one door limits that exit.</p>");
    put_table(p, "line", "Flow across measured lines.",
              COLUMNS("Line", "@Variant", "#People", "#Flow (people/s)", "~95% interval",
                      "#Flow per metre"),
              (column[]){{"crossed", 0, false},
                         {"flow", 2, false},
                         {"flow", 2, true},
                         {"specific_flow", 2, false},
                         {0}});
    put_table(p, "area", "Density, in people/m\xc2\xb2, and speed in measured areas.",
              COLUMNS("Area", "@Variant", "#Mean density", "#Peak density", "~95% interval",
                      "#Speed (m/s)"),
              (column[]){{"mean_density", 2, false},
                         {"peak_density", 2, false},
                         {"peak_density", 2, true},
                         {"mean_speed", 2, false},
                         {0}});
    if (each_subject(p, "crowd", "clearing_time", NULL, NULL) > 1)
        put_table(p, "crowd", "Seconds for each crowd to get out.",
                  COLUMNS("Crowd", "@Variant", "#All out", "~95% interval", "#Half out"),
                  (column[]){{"clearing_time", 1, false},
                             {"clearing_time", 1, true},
                             {"median", 1, false},
                             {0}});
}

// ---- Flow against time ----

typedef struct flows {
    chart frame;
    double bin; // Seconds.
    uint32_t drawn;
} flows;

static const throng_passage *passage_of(const finding *one, const throng_figure *subject) {
    const throng_measurements *m = one->detail.results;
    bool is_exit = strcmp(subject->kind, "exit") == 0;
    for (uint32_t i = 0; i < (is_exit ? m->exit_count : m->line_count); i++)
        if (strcmp(is_exit ? m->exits[i].name : m->lines[i].name, subject->name) == 0)
            return is_exit ? &m->exits[i].passage : &m->lines[i].passage;
    return NULL;
}

// Returns how many bins the run lasted.
static int bin_flows(const finding *one, const throng_passage *passage, double bin,
                     double out[MOST_BINS + 1]) {
    int count = (int)fmin(fmax(ceil(one->detail.results->seconds / bin), 1), MOST_BINS + 1);
    memset(out, 0, (MOST_BINS + 1) * sizeof *out);
    for (uint32_t i = 0; i < passage->count; i++)
        out[(int)fmin(fmax(passage->times[i] / bin, 0), count - 1)] += 1 / bin;
    return count;
}

static void raise_top(page *p, const throng_figure *subject, void *context) {
    flows *all = context;
    EACH_FINDING(one, p) {
        const throng_passage *passage = passage_of(one, subject);
        double rates[MOST_BINS + 1];
        for (int i = passage ? bin_flows(one, passage, all->bin, rates) : 0; i--;)
            all->frame.y.high = fmax(all->frame.y.high, rates[i]);
    }
}

static void put_flow_chart(page *p, const throng_figure *subject, void *context) {
    flows *all = context;
    if (all->drawn++ >= MOST_CHARTS) return;
    put(p,
        "<div class=\"panel\"><p class=\"heading\"><span>%s</span><span "
        "class=\"storey\">%s</span></p>",
        subject->name, strcmp(subject->kind, "line") == 0 ? "measured line" : "");
    chart_open(p, &all->frame, "Flow against time");
    chart_open_lines(p);
    EACH_FINDING(one, p) {
        const throng_passage *passage = passage_of(one, subject);
        if (!passage) continue;
        double rates[MOST_BINS + 1];
        int count = bin_flows(one, passage, all->bin, rates);
        put(p, "<path class=\"curve v%u\" d=\"", style_of(p, one));
        for (int i = 0; i < count; i++)
            chart_point(p, &all->frame, !i, fmin((i + 0.5) * all->bin, all->frame.x.high),
                        rates[i]);
        put(p, "\"/>");
    }
    chart_close_lines(p);
    chart_close(p);
    put(p, "</div>");
}

static void put_flows(page *p) {
    double end = 1;
    EACH_FINDING(one, p) end = fmax(end, one->detail.results->seconds);
    flows all = {{axis_over(0, end, 4), {0, 0, 0}, "Time (s)", "People/s", 84},
                 fmax(axis_over(0, end, MOST_BINS).step, 2),
                 0};
    each_subject(p, "exit", "arrived", raise_top, &all);
    each_subject(p, "line", "crossed", raise_top, &all);
    all.frame.y = axis_over(0, all.frame.y.high, 4);
    put(p, "<figure><div class=\"panels smalls\">");
    each_subject(p, "exit", "arrived", put_flow_chart, &all);
    each_subject(p, "line", "crossed", put_flow_chart, &all);
    put(p, "</div>");
    put_variant_legend(p);
    caption_open(p);
    put(p, "Flow in each %g&nbsp;s%s. A level top usually means a queue.", all.bin,
        p->f->seeds > 1 ? " of the runs in the replay" : "");
    if (all.drawn > MOST_CHARTS) put(p, " Only the first %u are drawn.", MOST_CHARTS);
    put(p, "</figcaption></figure>\n");
}

void report_doors(page *p) {
    if (each_subject(p, "exit", "arrived", NULL, NULL) +
        each_subject(p, "line", "crossed", NULL, NULL))
        put_flows(p);
    else put(p, "<p>The scene has no exits, and measures no lines.</p>");
    put_tables(p);
    bool all_cleared = true;
    EACH_FINDING(one, p) all_cleared &= !one->uncleared;
    if (!all_cleared)
        put(p, "<p class=\"note\">Where a run did not clear, these figures count only the people "
               "who had passed by its end.</p>");
}
