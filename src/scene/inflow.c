#include "scene/inflow.h"

#include <math.h>

#define HAIR 1e-6 // Of a person or a second: more than ticks and sums are rounded by.

void throng_inflow_sum(throng_inflow *inflow) {
    for (throng_rate_point *p = inflow->points + 1; p < inflow->points + inflow->count; p++)
        p->before = p[-1].before + (p->time - p[-1].time) * (p->rate + p[-1].rate) / 2;
}

double throng_inflow_total(const throng_inflow *inflow) {
    const throng_rate_point *last = &inflow->points[inflow->count - 1];
    return last->rate > 0 ? INFINITY : fmax(ceil(last->before - HAIR), 0);
}

double throng_inflow_due(const throng_inflow *inflow, double time) {
    const throng_rate_point *p = inflow->points, *last = p + inflow->count - 1;
    if (p->time > time + HAIR) return 0;
    for (uint32_t rest = inflow->count; rest > 1; rest -= rest / 2)
        p += p[rest / 2].time <= time + HAIR ? rest / 2 : 0;
    double since = fmax(time - p->time, 0), rate = p->rate;
    if (p < last) rate += (p[1].rate - p->rate) * (since / (p[1].time - p->time));
    double come = p->before + since * (p->rate + rate) / 2;
    return fmin(rate > 0 ? floor(come + (1 + HAIR)) : ceil(come - HAIR),
                throng_inflow_total(inflow));
}
