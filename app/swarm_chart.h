// Charts of cost against iterations or evaluations.
#ifndef THRONG_APP_SWARM_CHART_H
#define THRONG_APP_SWARM_CHART_H

#include "figure.h"
#include "fuzzy_panels.h"
#include "swarm_results.h"

typedef struct lab_scale {
    double low, high;
    bool is_log;
} lab_scale;

// From 0 to 1. Values beyond the scale stay at its ends.
double lab_share(lab_scale scale, double value);

typedef struct lab_ticks {
    double values[12];
    char labels[12][24];
    uint32_t count;
} lab_ticks;

// Round numbers along a scale, in at most about `steps` steps.
lab_ticks lab_ticks_of(lab_scale scale, double steps);

view_colour lab_colour(uint32_t algorithm);
// Cuts `text` to fit in `room`, and returns about how wide it came out.
double lab_write_fitted(figure *f, throng_point at, double anchor, view_type type, const char *text,
                        double room);

typedef struct lab_chart {
    figure *figure;
    throng_box box; // Its numbers go outside this.
    uint32_t function;
    uint32_t seeds;  // How many of the runs to take.
    bool of_average; // Or else of the best cost.
} lab_chart;

// For each algorithm, the median and a band between the quartiles.
throng_status lab_draw_chart(const lab_results *r, const lab_chart *chart, throng_error *err);
// Both costs on every function, as PNG or SVG.
throng_status lab_write_plot(const lab_results *r, throng_output *output, throng_error *err);

#endif
