#include "vision/perspective.h"

#include <math.h>
#include <stdlib.h>

enum { FEWEST = 16, MOST = 128 };
#define SPREAD 0.3F // Octaves either way, for children and for the detector's own error.

static int by_value(const void *a, const void *b) {
    float p = *(const float *)a, q = *(const float *)b;
    return (p > q) - (p < q);
}

static float median(float *values, size_t count) {
    qsort(values, count, sizeof *values, by_value);
    return values[count / 2];
}

// Theil and Sen's line: the median slope between pairs, which false finds hardly move.
throng_perspective throng_perspective_fit(const throng_find *finds, size_t count) {
    const throng_perspective unknown = {0};
    if (count < FEWEST) return unknown;
    throng_find some[MOST];
    float values[MOST * MOST / 2];
    size_t n = count < MOST ? count : MOST, pairs = 0, near = 0;
    for (size_t i = 0; i < n; i++) some[i] = finds[i * count / n];
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j < i; j++) {
            float rows = some[i].y - some[j].y;
            if (fabsf(rows) > 2 * (some[i].size + some[j].size))
                values[pairs++] = (some[i].size - some[j].size) / rows;
        }
    if (pairs < n * n / 10) return unknown;
    throng_perspective line = {.known = true, .slope = median(values, pairs)};
    for (size_t i = 0; i < n; i++) values[i] = some[i].size - line.slope * some[i].y;
    line.size = median(values, n);
    for (size_t i = 0; i < n; i++) values[i] = some[i].y;
    (void)median(values, n);
    line.top = values[n / 20];
    line.bottom = values[n - 1 - n / 20];
    for (size_t i = 0; i < n; i++)
        near += throng_perspective_excess(&line, some[i].y, some[i].size) == 0;
    return 10 * near >= 7 * n ? line : unknown;
}

float throng_perspective_excess(const throng_perspective *perspective, float y, float size) {
    const throng_perspective *p = perspective;
    if (!p->known) return 0;
    float expected = fmaxf(p->size + p->slope * y, 1);
    // The line is less sure, the further it is from where it was measured.
    float beyond = fmaxf(fmaxf(p->top - y, y - p->bottom), 0) / (p->bottom - p->top + 1);
    return fmaxf(fabsf(log2f(size / expected)) - SPREAD * (1 + fminf(beyond, 2)), 0);
}
