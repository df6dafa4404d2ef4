#include "scene/spans.h"

#include <math.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/random.h"

enum { FEWEST_ROWS = 64, MOST_ROWS = 1 << 17, MOST_CROSSINGS = 1 << 21 };

// Where a row meets the border of one of the two shapes.
typedef struct crossing {
    double x;
    uint32_t row;
    uint32_t shape; // 1 or 2.
} crossing;

typedef struct scan {
    throng_box box;
    double pitch;
    uint32_t rows;
    crossing *crossings;
    size_t count;
} scan;

static double row_y(const scan *s, uint32_t row) { return s->box.y0 + (row + 0.5) * s->pitch; }

// How far the border climbs and falls within the box, which is what crossings grow with.
static double climb_of(const throng_area *area, throng_box box) {
    uint32_t count;
    const throng_ring *rings = throng_area_rings(area, &count);
    double climb = 0;
    for (const throng_ring *ring = rings; ring < rings + count; ring++)
        for (uint32_t i = 0, j = ring->count - 1; i < ring->count; j = i++) {
            double a = ring->points[j].y, b = ring->points[i].y;
            climb += fmax(0, fmin(fmax(a, b), box.y1) - fmax(fmin(a, b), box.y0));
        }
    return climb;
}

static bool cross_edge(scan *s, throng_point a, throng_point b, uint32_t shape) {
    double low = fmin(a.y, b.y), high = fmax(a.y, b.y);
    if (low == high || high < s->box.y0 || low > s->box.y1) return true;
    uint32_t row = (uint32_t)fmax(0, (low - s->box.y0) / s->pitch - 1);
    for (; row < s->rows && row_y(s, row) < high; row++) {
        double y = row_y(s, row);
        if (y < low) continue;
        if (!throng_reserve(NULL, s->crossings, s->count + 1)) return false;
        s->crossings[s->count++] =
            (crossing){a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y)), row, shape};
    }
    return true;
}

static bool cross_border(scan *s, const throng_area *area, uint32_t shape) {
    uint32_t count;
    const throng_ring *rings = throng_area_rings(area, &count);
    for (const throng_ring *ring = rings; ring < rings + count; ring++)
        for (uint32_t i = 0, j = ring->count - 1; i < ring->count; j = i++)
            if (!cross_edge(s, ring->points[j], ring->points[i], shape)) return false;
    return true;
}

// A total order, so that every qsort gives the same one.
static int compare_crossings(const void *left, const void *right) {
    const crossing *a = left, *b = right;
    if (a->row != b->row) return a->row < b->row ? -1 : 1;
    if (a->x != b->x) return a->x < b->x ? -1 : 1;
    return (int)a->shape - (int)b->shape;
}

static bool join_crossings(const scan *s, throng_spans *out) {
    if (s->count == 0) return true;
    qsort(s->crossings, s->count, sizeof *s->crossings, compare_crossings);
    uint32_t inside = 0;
    for (const crossing *at = s->crossings; at + 1 < s->crossings + s->count; at++) {
        inside ^= at->shape;
        if (inside != (1 | 2) || at[1].x <= at->x) continue;
        if (!throng_reserve(NULL, out->items, out->count + 1)) return false;
        throng_span span = {row_y(s, at->row), at->x, at[1].x, out->length};
        if (out->count == 0) out->bounds = (throng_box){span.x0, span.y, span.x1, span.y};
        out->bounds = (throng_box){fmin(out->bounds.x0, span.x0), out->bounds.y0,
                                   fmax(out->bounds.x1, span.x1), span.y};
        out->items[out->count++] = span;
        out->length += span.x1 - span.x0;
    }
    return true;
}

throng_status throng_spans_scan(const throng_area *area, const throng_place *place, uint32_t storey,
                                double pitch, throng_spans *out, throng_error *err) {
    const throng_area *ground = throng_place_ground(place, storey);
    throng_box a = throng_area_bounds(area), b = throng_area_bounds(ground);
    scan s = {.box = {fmax(a.x0, b.x0), fmax(a.y0, b.y0), fmin(a.x1, b.x1), fmin(a.y1, b.y1)}};
    *out = (throng_spans){.area = area, .place = place};
    double height = s.box.y1 - s.box.y0;
    if (height <= 0 || s.box.x1 <= s.box.x0) return THRONG_OK;

    double climb = climb_of(area, s.box) + climb_of(ground, s.box);
    double rows = fmin(fmax(height / pitch, FEWEST_ROWS), MOST_ROWS);
    if (rows * climb > MOST_CROSSINGS * height) rows = MOST_CROSSINGS * height / climb;
    s.rows = (uint32_t)rows | 1; // Odd, so that one runs along the middle of a narrow passage.
    out->pitch = s.pitch = height / s.rows;
    bool done = cross_border(&s, area, 1) && cross_border(&s, ground, 2) && join_crossings(&s, out);
    throng_release(NULL, s.crossings);
    if (done) return THRONG_OK;
    throng_spans_clear(out);
    return throng_fail_memory(err);
}

void throng_spans_clear(throng_spans *spans) {
    throng_release(NULL, spans->items);
    *spans = (throng_spans){0};
}

throng_point throng_spans_pick(const throng_spans *spans, uint64_t bits) {
    double along = throng_uniform(bits) * spans->length;
    const throng_span *span = spans->items;
    for (uint32_t rest = spans->count; rest > 1; rest -= rest / 2)
        span += span[rest / 2].before <= along ? rest / 2 : 0;
    double across = (throng_uniform(throng_mix(bits)) - 0.5) * spans->pitch;
    return (throng_point){span->x0 + (along - span->before), span->y + across};
}
