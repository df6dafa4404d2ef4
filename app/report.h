// --report: one page of HTML that needs nothing else, on a screen or on paper.
#ifndef THRONG_APP_REPORT_H
#define THRONG_APP_REPORT_H

#include "findings.h"

// The findings must be analysed, and each variant must have its detail.
throng_status report_write(const findings *f, throng_output *output, throng_error *err);

typedef struct finished_run {
    const throng_run *run;
    throng_measurements *results; // With maps.
    const playback *playback;
    char **arguments; // Those after `throng run`.
    const option_texts *settings;
    report_cover cover;
} finished_run;
throng_status report_of_run(const finished_run *r, throng_output *output, throng_error *err);

#endif
