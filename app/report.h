// --report: one page of HTML that needs nothing else, on a screen or on paper.
#ifndef THRONG_APP_REPORT_H
#define THRONG_APP_REPORT_H

#include "findings.h"

// The findings must be analysed, and each variant must have its detail.
throng_status report_write(const findings *f, throng_output *output, throng_error *err);

// The same for `throng run`, whose witness it finishes and takes. `arguments` follow that word.
throng_status report_of_run(witness *w, const throng_run *run, char **arguments,
                            const option_texts *settings, throng_output *output, throng_error *err);

#endif
