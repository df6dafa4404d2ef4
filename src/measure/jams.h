// Jams: patches of people who want to walk, and hardly can for those around them.
#ifndef THRONG_MEASURE_JAMS_H
#define THRONG_MEASURE_JAMS_H

#include "measure/state.h"

bool throng_jams_start(throng_measurer *m);
// After the same people's densities.
bool throng_jams_add(throng_measurer *m, const throng_person *people, uint32_t count);
// After the lines and the exits.
bool throng_jams_report(const throng_measurer *m, throng_measurements *out);
void throng_jams_end(throng_measurer *m);

// Seconds for which somebody has kept within a metre, and has not begun or ceased to walk.
static inline double throng_seconds_held(const throng_measurer *m, const throng_trace *trace) {
    return (m->sample - trace->anchored) * throng_sample_seconds(m);
}

#endif
