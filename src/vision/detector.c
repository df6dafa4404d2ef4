#include "vision/detector.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "vision/background.h"
#include "vision/critic.h"

enum { PER_OCTAVE = 3, MOST_LEVELS = 8 * PER_OCTAVE, HALF_WIDTH = THRONG_WINDOW_COLUMNS / 2 };
#define NO_SCORE (-100.0F)
#define WRONG_SIZE_COST 2.5F // Score, for each octave by which a head does not fit the perspective.
#define WORST_SIZE 0.5F      // Octaves. Such windows are not scored at all.
#define SAME_HEAD 0.6F       // Sizes apart.
#define REJECTED (-0.85F)    // The SVM's score, up to which a window is surely no head.
#define CRITICS_SHARE 0.75F  // Of a score.

typedef struct level {
    throng_patterns patterns;
    float *scores, *bodies; // At the corners of its own cells, and of those an octave up.
    throng_peak *peaks;
    size_t peak_count;
    bool failed;
} level;

struct throng_detector {
    throng_tasks *tasks;
    throng_pyramid grey, foreground;
    uint32_t *totals;
    throng_sight sight;
    throng_perspective perspective;
    float smallest;
    int level_count; // With windows. Another octave holds their coarse cells.
    level levels[MOST_LEVELS + PER_OCTAVE];
    // Of the scan under way.
    const throng_weights *weights;
    const throng_critic *critic;
    float least;
    throng_peak *peaks;
};

throng_status throng_detector_create(int width, int height, throng_tasks *tasks,
                                     throng_detector **out, throng_error *err) {
    throng_detector *d = throng_allocate(NULL, 1, sizeof *d);
    if (!d) return throng_fail_memory(err);
    d->tasks = tasks;
    d->totals = throng_allocate(NULL, (size_t)(width + 1) * (height + 1), sizeof *d->totals);
    if (!d->totals || !throng_pyramid_init(&d->grey, width, height) ||
        !throng_pyramid_init(&d->foreground, width, height)) {
        throng_detector_destroy(d);
        return throng_fail_memory(err);
    }
    *out = d;
    return THRONG_OK;
}

void throng_detector_destroy(throng_detector *detector) {
    if (!detector) return;
    for (level *l = detector->levels; l < detector->levels + MOST_LEVELS + PER_OCTAVE; l++) {
        throng_patterns_release(&l->patterns);
        throng_release(NULL, l->scores);
        throng_release(NULL, l->bodies);
        throng_release(NULL, l->peaks);
    }
    throng_pyramid_release(&detector->grey);
    throng_pyramid_release(&detector->foreground);
    throng_release(NULL, detector->totals);
    throng_release(NULL, detector->peaks);
    throng_release(NULL, detector);
}

static throng_status run_levels(throng_detector *d, throng_item_fn *function, int count,
                                throng_error *err) {
    throng_tasks_run(d->tasks, function, d, count);
    for (int i = 0; i < count; i++)
        if (d->levels[i].failed) return throng_fail_memory(err);
    return THRONG_OK;
}

// ---- Looking ----

static void look_at_level(void *context, uint32_t item, uint32_t worker) {
    (void)worker;
    static const float thirds[PER_OCTAVE] = {1, 1.259921F, 1.587401F};
    throng_detector *d = context;
    float size = d->smallest * thirds[item % PER_OCTAVE] * (float)(1 << item / PER_OCTAVE);
    // Only the rows that some window will read, as its fine cells or as its coarse ones.
    const float step = size / THRONG_HEAD_PIXELS, side = THRONG_CELL * step;
    float top = INFINITY, bottom = 0;
    for (int row = 0; (float)row * side / 2 < (float)d->sight.grey->octaves[0].height; row++) {
        const float y = (float)row * side / 2;
        for (int coarse = 0; coarse < 2; coarse++) {
            if (throng_perspective_excess(&d->perspective, y, coarse ? size / 2 : size) >
                WORST_SIZE)
                continue;
            top = fminf(top, y - side * (THRONG_FINE_ABOVE + 1));
            bottom = fmaxf(bottom, y + side * (coarse ? THRONG_COARSE_ROWS : THRONG_FINE_ROWS));
        }
    }
    level *l = &d->levels[item];
    l->failed = !throng_patterns_find(&l->patterns, &d->sight, step, top, bottom);
}

throng_status throng_detector_look(throng_detector *detector, const throng_frame_view *frame,
                                   throng_view_kind *kind, throng_error *err) {
    throng_detector *d = detector;
    throng_pyramid_of_grey(&d->grey, frame->pixels);
    bool fixed =
        frame->background && throng_foreground(frame->pixels, frame->background, &d->foreground);
    *kind = fixed ? THRONG_FOREGROUND_VIEW : THRONG_WHOLE_VIEW;
    d->sight = throng_sight_of(&d->grey, fixed ? &d->foreground : NULL, d->totals);
    d->smallest = frame->smallest;
    d->perspective = frame->perspective;
    int steps = (int)lroundf(PER_OCTAVE * log2f(frame->largest / frame->smallest));
    d->level_count = throng_between(steps + 1, 1, MOST_LEVELS);
    return run_levels(d, look_at_level, d->level_count + PER_OCTAVE, err);
}

// ---- Scoring ----

// Sixteen sums side by side fill vector lanes, and add up in one order on any processor.
static float correlate(const throng_patterns *p, int column, int top, int rows,
                       const throng_cell_bins *weights) {
    float sums[16] = {0}, total = 0;
    for (int y = 0; y < rows; y++) {
        const uint32_t *slots = throng_patterns_slot(p, column - HALF_WIDTH, top + y);
        for (int x = 0; x < THRONG_WINDOW_COLUMNS; x++, weights++) {
            if (!slots[x]) continue;
            const float *a = p->cells[slots[x]].bins, *b = weights->bins;
            for (int i = 0; i < 16; i++) sums[i] += a[i] * b[i] + a[i + 16] * b[i + 16];
        }
    }
    for (int i = 0; i < 16; i++) total += sums[i];
    return total;
}

// A window at an odd corner lies between coarse ones, and takes their mean.
static float score_body(const throng_detector *d, level *l, int column, int row) {
    const throng_patterns *coarse = &l[PER_OCTAVE].patterns;
    float sum = 0;
    for (int i = 0; i < 4; i++) {
        int x = (column + i % 2) / 2, y = (row + i / 2) / 2;
        float *known = &l->bodies[(size_t)y * (coarse->columns + 1) + x];
        if (*known == NO_SCORE)
            *known = correlate(coarse, x, y - THRONG_COARSE_ABOVE, THRONG_COARSE_ROWS,
                               d->weights->cells + THRONG_FINE_CELLS);
        sum += *known;
    }
    return sum / 4;
}

// After the lower edge's bins come those for the nearer side and for the top.
static throng_cell_bins edges_at(const throng_patterns *p, int column, int row) {
    enum { SIDE = THRONG_ROWS_BELOW, TOP = SIDE + THRONG_WINDOW_COLUMNS };
    throng_cell_bins edges = {{0}};
    throng_mark_lower_edge(&edges, p->rows - row);
    for (int i = 2 * column < p->columns ? column : p->columns - column; i < THRONG_WINDOW_COLUMNS;
         i++)
        edges.bins[SIDE + i] = THRONG_EDGE_MARK;
    for (int i = row; i < 2 * THRONG_COARSE_ABOVE; i++) edges.bins[TOP + i] = THRONG_EDGE_MARK;
    return edges;
}

static float score_edges(const throng_detector *d, const throng_patterns *p, int column, int row) {
    const throng_cell_bins edges = edges_at(p, column, row);
    float sum = 0;
    for (int i = 0; i < THRONG_CELL_BINS; i++)
        sum += edges.bins[i] * d->weights->cells[THRONG_EDGE_CELL].bins[i];
    return sum;
}

static float size_cost(const throng_detector *d, const throng_patterns *p, int row) {
    float excess = throng_perspective_excess(&d->perspective, (float)row * THRONG_CELL * p->step,
                                             THRONG_HEAD_PIXELS * p->step);
    return excess > WORST_SIZE ? INFINITY : WRONG_SIZE_COST * excess;
}

static bool has_middle(const throng_patterns *p, int column, int row) {
    const uint32_t *above = throng_patterns_slot(p, column, row - 1);
    const uint32_t *below = throng_patterns_slot(p, column, row);
    return below[-1] && below[0] && (above[-1] || above[0]);
}

static void score_level(const throng_detector *d, level *l) {
    const throng_patterns *p = &l->patterns;
    for (int row = 1; row < p->rows; row++) {
        const float cost = size_cost(d, p, row);
        if (isinf(cost)) continue;
        const float inner_edges = score_edges(d, p, p->columns / 2, row);
        float *scores = l->scores + (size_t)row * (p->columns + 1);
        for (int column = 1; column < p->columns; column++) {
            if (!has_middle(p, column, row)) continue;
            const bool inner =
                column >= THRONG_WINDOW_COLUMNS && p->columns - column >= THRONG_WINDOW_COLUMNS;
            scores[column] =
                d->weights->bias - cost + (inner ? inner_edges : score_edges(d, p, column, row)) +
                score_body(d, l, column, row) +
                correlate(p, column, row - THRONG_FINE_ABOVE, THRONG_FINE_ROWS, d->weights->cells);
        }
    }
}

static float review(const throng_detector *d, throng_window window, float score) {
    if (!d->critic) return score;
    throng_cell_bins cells[THRONG_WINDOW_CELLS];
    throng_detector_features(d, window, cells);
    const float second = throng_critic_score(d->critic, cells) -
                         size_cost(d, &d->levels[window.level].patterns, window.row);
    return score + CRITICS_SHARE * (second - score);
}

// Where the parabola through three scores is highest, from the middle one.
static float summit(float before, float here, float after) {
    float bend = 2 * here - before - after;
    return before == NO_SCORE || after == NO_SCORE || bend <= 0 ? 0 : (after - before) / (2 * bend);
}

static bool is_peak(const float *at, ptrdiff_t stride) {
    for (ptrdiff_t y = -1; y <= 1; y++)
        for (ptrdiff_t x = -1; x <= 1; x++)
            if (at[y * stride + x] > *at) return false;
    return true;
}

static bool clear_scores(float **scores, const throng_patterns *p) {
    size_t count = (size_t)(p->columns + 1) * (p->rows + 1);
    if (!throng_reserve(NULL, *scores, count)) return false;
    for (size_t i = 0; i < count; i++) (*scores)[i] = NO_SCORE;
    return true;
}

static void scan_level(void *context, uint32_t item, uint32_t worker) {
    (void)worker;
    throng_detector *d = context;
    level *l = &d->levels[item];
    const throng_patterns *p = &l->patterns;
    l->peak_count = 0;
    l->failed = !clear_scores(&l->scores, p) || !clear_scores(&l->bodies, &l[PER_OCTAVE].patterns);
    if (l->failed) return;
    score_level(d, l);
    const ptrdiff_t stride = p->columns + 1;
    const float side = THRONG_CELL * p->step;
    for (int row = 1; row < p->rows; row++)
        for (int column = 1; column < p->columns; column++) {
            const float *at = l->scores + row * stride + column;
            if (*at <= REJECTED || !is_peak(at, stride)) continue;
            const throng_window window = {(int)item, column, row};
            const float score = review(d, window, *at);
            if (score <= d->least) continue;
            if ((l->failed = !throng_reserve(NULL, l->peaks, l->peak_count + 1))) return;
            l->peaks[l->peak_count++] =
                (throng_peak){{side * ((float)column + summit(at[-1], *at, at[1])),
                               side * ((float)row + summit(at[-stride], *at, at[stride])),
                               THRONG_HEAD_PIXELS * p->step, score},
                              window};
        }
}

static int best_first(const void *a, const void *b) {
    const throng_peak *p = a, *q = b;
    if (p->find.score != q->find.score) return p->find.score > q->find.score ? -1 : 1;
    return memcmp(&p->window, &q->window, sizeof p->window);
}

throng_status throng_detector_scan(throng_detector *detector, const throng_judge *judge,
                                   float least, throng_peak **peaks, size_t *count,
                                   throng_error *err) {
    throng_detector *d = detector;
    d->weights = &judge->svm;
    d->critic = judge->has_critic ? &judge->critic : NULL;
    d->least = least;
    throng_status status = run_levels(d, scan_level, d->level_count, err);
    *count = 0;
    for (const level *l = d->levels; l < d->levels + d->level_count && !status; l++) {
        if (!throng_reserve(NULL, d->peaks, *count + l->peak_count + 1))
            return throng_fail_memory(err);
        for (size_t i = 0; i < l->peak_count; i++) d->peaks[(*count)++] = l->peaks[i];
    }
    if (*count) qsort(d->peaks, *count, sizeof *d->peaks, best_first);
    *peaks = d->peaks;
    return status;
}

size_t throng_suppress(throng_peak *peaks, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (peaks[i].find.score == NO_SCORE) continue;
        // Those that it suppresses, at other scales, refine its place and size.
        const throng_find best = peaks[i].find;
        throng_find sum = {best.x, best.y, best.size, 1};
        for (size_t j = i + 1; j < count; j++) {
            throng_find *f = &peaks[j].find;
            float dx = f->x - best.x, dy = f->y - best.y;
            float reach = SAME_HEAD * (f->size > best.size ? f->size : best.size);
            if (dx * dx + dy * dy > reach * reach || f->score == NO_SCORE) continue;
            float weight = fmaxf(1 - (best.score - f->score), 0);
            sum = (throng_find){sum.x + weight * f->x, sum.y + weight * f->y,
                                sum.size + weight * f->size, sum.score + weight};
            f->score = NO_SCORE;
        }
        peaks[kept++] =
            (throng_peak){{sum.x / sum.score, sum.y / sum.score, sum.size / sum.score, best.score},
                          peaks[i].window};
    }
    return kept;
}

// ---- For training ----

bool throng_detector_nearest(const throng_detector *detector, throng_find head,
                             throng_window *out) {
    long index = lroundf(PER_OCTAVE * log2f(head.size / detector->smallest));
    if (index < 0 || index >= detector->level_count) return false;
    const throng_patterns *p = &detector->levels[index].patterns;
    const float side = THRONG_CELL * p->step;
    float column = roundf(head.x / side), row = roundf(head.y / side);
    if (!(column >= 1 && column < (float)p->columns && row >= 1 && row < (float)p->rows))
        return false;
    *out = (throng_window){(int)index, (int)column, (int)row};
    return has_middle(p, out->column, out->row);
}

static void add_cells(const throng_patterns *p, int column, int top, int rows, float share,
                      throng_cell_bins *out) {
    for (int y = 0; y < rows; y++) {
        const uint32_t *slots = throng_patterns_slot(p, column - HALF_WIDTH, top + y);
        for (int x = 0; x < THRONG_WINDOW_COLUMNS; x++, out++)
            for (int i = 0; i < THRONG_CELL_BINS; i++)
                out->bins[i] += share * p->cells[slots[x]].bins[i];
    }
}

void throng_detector_features(const throng_detector *detector, throng_window window,
                              throng_cell_bins out[THRONG_WINDOW_CELLS]) {
    const level *l = &detector->levels[window.level];
    memset(out, 0, THRONG_WINDOW_CELLS * sizeof *out);
    add_cells(&l->patterns, window.column, window.row - THRONG_FINE_ABOVE, THRONG_FINE_ROWS, 1,
              out);
    for (int i = 0; i < 4; i++)
        add_cells(&l[PER_OCTAVE].patterns, (window.column + i % 2) / 2,
                  (window.row + i / 2) / 2 - THRONG_COARSE_ABOVE, THRONG_COARSE_ROWS, 0.25F,
                  out + THRONG_FINE_CELLS);
    out[THRONG_EDGE_CELL] = edges_at(&l->patterns, window.column, window.row);
}
