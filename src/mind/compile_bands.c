// Exact centroids of straight-sided sets.
//
// Cut the range wherever an outline bends or two cross, and in each cell the sets are straight
// lines in a fixed order. What is concluded there is a signed sum of those lines, each filled to
// some level. All the lines that share a level make one figure. Between the heights of its corners
// a figure's width is linear in height, so its area and moment are polynomials in the level.
#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "mind/compiler.h"

// Past these, an output is sampled.
enum { MAX_SOURCES = 256, MAX_CUTS = 4096, MAX_LINES = 16384 };

#define SAME 1e-7 // Widths and moments that are nearer than this, in a range from -1 to 1.

// The sources whose greatest strength is a figure's level; or, if `least`, the lesser of two.
typedef struct level {
    uint64_t members[MAX_SOURCES / 64];
    uint64_t least;
} level;

typedef struct line {
    level level;
    double x0, y0, x1, y1, sign;
    uint32_t number; // Makes the sort's order the same everywhere.
} line;

typedef struct outline {
    double *pairs;
    uint32_t points;
} outline;

typedef struct bander {
    throng_compiler *c;
    const throng_allocator *allocator;
    outline outlines[MAX_SOURCES];
    double *cuts;
    line *lines;
    throng_layer *bands[3]; // Whole, paired and raised.
    uint32_t cut_count, line_count, band_counts[3];
} bander;

#define append(b, array, count, item)                                                              \
    (throng_reserve((b)->allocator, (b)->array, (b)->count + 1)                                    \
         ? (void)((b)->array[(b)->count++] = (item))                                               \
         : (void)((b)->c->failed = true))

static int by_value(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

static int compare_levels(const level *a, const level *b) {
    for (int i = 0; i < MAX_SOURCES / 64; i++)
        if (a->members[i] != b->members[i]) return a->members[i] < b->members[i] ? -1 : 1;
    return (int)a->least - (int)b->least;
}

static int by_level(const void *first, const void *second) {
    const line *a = first, *b = second;
    int order = compare_levels(&a->level, &b->level);
    return order ? order : (a->number > b->number) - (a->number < b->number);
}

static void sort_cuts(bander *b) {
    if (!b->cut_count) return;
    qsort(b->cuts, b->cut_count, sizeof *b->cuts, by_value);
    uint32_t kept = 1;
    for (uint32_t i = 1; i < b->cut_count; i++)
        if (b->cuts[i] != b->cuts[kept - 1]) b->cuts[kept++] = b->cuts[i];
    b->cut_count = kept;
}

// An outline's piece over a cell that it does not bend in.
static line line_over(const outline *o, double x0, double x1) {
    const double *p = o->pairs, *last = p + 2 * ((size_t)o->points - 1);
    line l = {.x0 = x0, .x1 = x1, .sign = 1};
    if (x1 <= p[0] || x0 >= last[0]) {
        l.y0 = l.y1 = x1 <= p[0] ? p[1] : last[1];
        return l;
    }
    while (p[2] <= x0) p += 2;
    l.y0 = p[1] + (p[3] - p[1]) * ((x0 - p[0]) / (p[2] - p[0]));
    l.y1 = p[1] + (p[3] - p[1]) * ((x1 - p[0]) / (p[2] - p[0]));
    return l;
}

static bool find_cuts(bander *b, bool overlaps_matter) {
    uint32_t count = b->c->source_count;
    append(b, cuts, cut_count, -1);
    append(b, cuts, cut_count, 1);
    for (const outline *o = b->outlines; o < b->outlines + count; o++)
        for (size_t i = 0; i < o->points; i++)
            if (fabs(o->pairs[2 * i]) < 1) append(b, cuts, cut_count, o->pairs[2 * i] + 0.0);
    sort_cuts(b);
    for (uint32_t cell = 1, bends = b->cut_count; overlaps_matter && cell < bends; cell++) {
        if (b->cut_count > MAX_CUTS) return false;
        double x0 = b->cuts[cell - 1], x1 = b->cuts[cell], starts[MAX_SOURCES], ends[MAX_SOURCES];
        for (uint32_t i = 0; i < count; i++) {
            line l = line_over(&b->outlines[i], x0, x1);
            starts[i] = l.y0;
            ends[i] = l.y1;
            for (uint32_t j = 0; j < i; j++) {
                double before = starts[i] - starts[j], after = ends[i] - ends[j];
                if (before * after < 0)
                    append(b, cuts, cut_count, x0 + (x1 - x0) * (before / (before - after)));
            }
        }
    }
    sort_cuts(b);
    return b->cut_count <= MAX_CUTS;
}

// Heights go to a fine grid, so that rounding makes no slivers of bands.
static double snapped(double y) { return floor(y * 0x1p36 + 0.5) * 0x1p-36; }

static void add_line(bander *b, line l, level filled_to, double sign) {
    line added = {filled_to, l.x0, snapped(l.y0), l.x1, snapped(l.y1), sign, b->line_count};
    append(b, lines, line_count, added);
}

static void cut_cell(bander *b, double x0, double x1, bool overlaps_matter) {
    uint32_t order[MAX_SOURCES], count = 0; // From the highest.
    double heights[MAX_SOURCES];
    for (uint32_t i = 0; i < b->c->source_count; i++) {
        line l = line_over(&b->outlines[i], x0, x1);
        heights[i] = l.y0 + l.y1;
        if (heights[i] <= 0) continue;
        uint32_t at = count++;
        for (; at && heights[order[at - 1]] < heights[i]; at--) order[at] = order[at - 1];
        order[at] = i;
    }
    level above = {{0}, 0};
    for (uint32_t rank = 0; rank < count; rank++) {
        line l = line_over(&b->outlines[order[rank]], x0, x1);
        level own = {{0}, 0}, with = above;
        own.members[order[rank] / 64] = 1ULL << order[rank] % 64;
        with.members[order[rank] / 64] |= own.members[order[rank] / 64];
        if (!overlaps_matter || !rank) add_line(b, l, own, 1);
        else if (count == 2) {
            // Both whole, less their overlap. That keeps a triangle or a trapezoid to one band.
            add_line(b, l, own, 1);
            with.least = 1;
            add_line(b, l, with, -1);
        } else {
            // Under this line, its set may fill what those above it leave. The terms grow with the
            // number of sets, where taking away every overlap would double them for each.
            add_line(b, l, above, -1);
            add_line(b, l, with, 1);
        }
        above = with;
    }
}

// At a height u over its floor, a band's width and its moment about 0.
typedef struct strip {
    double floor, top, width[2], moment[3];
} strip;

static strip strip_of(const line *lines, size_t count, double bottom, double top) {
    strip s = {.floor = bottom, .top = top};
    for (const line *l = lines; l < lines + count; l++) {
        if (fmax(l->y0, l->y1) <= bottom) continue;
        double left = l->x0, right = l->x1, left_rate = 0, right_rate = 0;
        if (l->y0 <= bottom)
            left += (bottom - l->y0) * (left_rate = (l->x1 - l->x0) / (l->y1 - l->y0));
        if (l->y1 <= bottom)
            right += (bottom - l->y1) * (right_rate = (l->x1 - l->x0) / (l->y1 - l->y0));
        s.width[0] += l->sign * (right - left);
        s.width[1] += l->sign * (right_rate - left_rate);
        s.moment[0] += l->sign * (right * right - left * left) / 2;
        s.moment[1] += l->sign * (right * right_rate - left * left_rate);
        s.moment[2] += l->sign * (right_rate * right_rate - left_rate * left_rate) / 2;
    }
    return s;
}

static double width_at(const strip *s, double y) {
    return s->width[0] + (y - s->floor) * s->width[1];
}

static double moment_at(const strip *s, double y) {
    return s->moment[0] + (y - s->floor) * (s->moment[1] + (y - s->floor) * s->moment[2]);
}

// Whether `next` is only more of `s`.
static bool continues(const strip *s, const strip *next) {
    double scale = SAME * fmax(fabs(s->width[0]), 1e-4);
    for (int i = 0; i < 3; i++) {
        double y = next->floor + (next->top - next->floor) * i / 2;
        if (fabs(width_at(s, y) - width_at(next, y)) > scale ||
            fabs(moment_at(s, y) - moment_at(next, y)) > scale)
            return false;
    }
    return true;
}

// `slots` are those whose lesser is the level. It may make them one.
static void add_band(bander *b, const strip *s, uint32_t slots[2]) {
    if (continues(&(strip){.floor = 0}, s)) return; // It is empty.
    int kind = s->floor > 0 ? 2 : slots[0] != slots[1] || s->top < 1;
    if (kind == 2 && slots[0] != slots[1])
        slots[0] = slots[1] = throng_compiler_pairs(b->c, slots, 1);
    throng_layer band = {
        slots[0],
        slots[1],
        (float)s->floor,
        (float)(s->top - s->floor),
        {(float)s->width[0], (float)(s->width[1] / 2)},
        {(float)s->moment[0], (float)(s->moment[1] / 2), (float)(s->moment[2] / 3)}};
    append(b, bands[kind], band_counts[kind], band);
}

// A figure that is scaled by its level, not cut at it, has an area and a moment in proportion.
static void add_scaled(bander *b, const line *lines, size_t count, uint32_t slots[2]) {
    strip all = {.top = 1};
    for (const line *l = lines; l < lines + count; l++) {
        double run = l->x1 - l->x0;
        all.width[0] += run * (l->y0 + l->y1) / 2;
        all.moment[0] += run * (l->y0 * (2 * l->x0 + l->x1) + l->y1 * (l->x0 + 2 * l->x1)) / 6;
    }
    add_band(b, &all, slots);
}

static void add_figure(bander *b, const line *lines, size_t count) {
    uint32_t pairs[2 * MAX_SOURCES] = {0};
    size_t members = 0;
    bool scaled = false;
    for (uint32_t i = 0; i < b->c->source_count; i++) {
        if (!(lines->level.members[i / 64] >> i % 64 & 1)) continue;
        pairs[2 * members] = pairs[2 * members + 1] = b->c->sources[i].slot;
        scaled = b->c->sources[i].activation == THRONG_AND_PRODUCT;
        members++;
    }
    uint32_t slots[2] = {pairs[0], pairs[lines->level.least ? 2 : 0]};
    if (members > 1 && !lines->level.least)
        slots[0] = slots[1] = throng_compiler_pairs(b->c, pairs, (uint32_t)members);
    if (scaled) {
        add_scaled(b, lines, count, slots);
        return;
    }
    b->cut_count = 0; // From here they are heights.
    append(b, cuts, cut_count, 0);
    for (const line *l = lines; l < lines + count; l++) {
        append(b, cuts, cut_count, l->y0);
        append(b, cuts, cut_count, l->y1);
    }
    sort_cuts(b);
    strip open = {.floor = 0};
    for (uint32_t i = 1; i < b->cut_count; i++) {
        strip next = strip_of(lines, count, b->cuts[i - 1], b->cuts[i]);
        if (i > 1 && continues(&open, &next)) open.top = next.top;
        else {
            add_band(b, &open, slots);
            open = next;
        }
    }
    add_band(b, &open, slots);
}

// Copies the outlines, with the output's range running from -1 to 1. False if a set is curved.
static bool take_outlines(bander *b, const throng_fuzzy_variable *v) {
    throng_compiler *c = b->c;
    for (uint32_t i = 0; i < c->source_count; i++) {
        outline *o = &b->outlines[i];
        o->points = throng_fuzzy_outline(&c->system->sets[c->sources[i].set], c->outline);
        o->pairs = throng_allocate(b->allocator, o->points, 2 * sizeof *o->pairs);
        c->failed |= !o->pairs;
        if (!o->points || !o->pairs) return false;
        for (size_t p = 0; p < 2 * (size_t)o->points; p += 2) {
            o->pairs[p] = (c->outline[p] - v->low) / (v->high - v->low) * 2 - 1;
            o->pairs[p + 1] = c->outline[p + 1];
        }
    }
    return true;
}

static bool find_bands(bander *b, const throng_fuzzy_variable *v) {
    bool overlaps_matter = v->gather == THRONG_OR_MAX;
    if (!take_outlines(b, v) || !find_cuts(b, overlaps_matter)) return false;
    for (uint32_t i = 1; i < b->cut_count && b->line_count <= MAX_LINES; i++)
        cut_cell(b, b->cuts[i - 1], b->cuts[i], overlaps_matter);
    if (b->line_count > MAX_LINES || b->c->failed) return false;
    if (b->line_count) qsort(b->lines, b->line_count, sizeof *b->lines, by_level);
    for (uint32_t first = 0, end = 0; first < b->line_count; first = end) {
        while (end < b->line_count && !compare_levels(&b->lines[first].level, &b->lines[end].level))
            end++;
        add_figure(b, b->lines + first, end - first);
    }
    return true;
}

bool throng_compile_bands(throng_compiler *c, throng_verdict_step step) {
    const throng_fuzzy_variable *v = &c->system->variables[step.variable];
    bool summed = v->gather == THRONG_OR_SUM;
    bool exact = v->method == THRONG_CENTROID && (summed || v->gather == THRONG_OR_MAX) &&
                 c->source_count <= MAX_SOURCES;
    for (uint32_t i = 0; i < c->source_count; i++)
        exact &= c->sources[i].activation == THRONG_AND_MIN ||
                 (summed && c->sources[i].activation == THRONG_AND_PRODUCT);
    bander b = {.c = c, .allocator = &c->system->allocator};
    exact = exact && find_bands(&b, v);
    if (exact) {
        step.op = THRONG_OP_EXACT;
        step.words = THRONG_WORDS_OF(step);
        for (int i = 0; i < 3; i++)
            step.words += (step.counts[i] = b.band_counts[i]) * THRONG_WORDS_OF(throng_layer);
        throng_compiler_put(c, &step, sizeof step);
    }
    for (int i = 0; i < 3; i++) {
        if (exact) throng_compiler_put(c, b.bands[i], b.band_counts[i] * sizeof(throng_layer));
        throng_release(b.allocator, b.bands[i]);
    }
    for (int i = 0; i < MAX_SOURCES; i++) throng_release(b.allocator, b.outlines[i].pairs);
    throng_release(b.allocator, b.cuts);
    throng_release(b.allocator, b.lines);
    return exact;
}
