#include "formats/outlines.h"

#include <math.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/sort.h"
#include "base/try.h"

#define TOLERANCE_SQUARED 2.1 // A straight line's staircase is up to the root of 2 cells deep.
#define MOST_CORNERS 4000000

enum { SET = 1, TRACED = 2 }; // The second is for a cell's lower side.

// Each ring ends with its first corner again.
typedef struct corner {
    int32_t x, y;
    bool kept, ends_ring, clashes;
} corner;

typedef struct tracer {
    const throng_mask *mask;
    corner *corners;
    uint32_t count;
    throng_error *err;
} tracer;

// ---- Following the border, with the set cells on the left ----

static uint8_t *cell_at(const throng_mask *mask, int32_t x, int32_t y) {
    return &mask->cells[(size_t)y * mask->columns + (size_t)x];
}

static void part_diagonals(const throng_mask *mask) {
    size_t columns = mask->columns, size = columns * mask->rows;
    uint8_t *c = mask->cells;
    for (size_t i = 0; i < size; i++) c[i] = c[i] != 0;
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = 0; i + columns + 1 < size; i++) {
            if (c[i] == c[i + 1] || c[i] != c[i + columns + 1] || c[i + 1] != c[i + columns])
                continue;
            c[i + columns] = c[i + columns + 1] = 0;
            changed = true;
        }
    }
}

static throng_status add_corner(tracer *t, int32_t x, int32_t y) {
    if (t->count == MOST_CORNERS)
        return throng_fail(t->err, THRONG_FULL, "the outlines have over %d corners", MOST_CORNERS);
    if (!throng_reserve(NULL, t->corners, t->count + 1)) return throng_fail_memory(t->err);
    t->corners[t->count++] = (corner){.x = x, .y = y};
    return THRONG_OK;
}

static throng_status follow(tracer *t, int32_t start_x, int32_t start_y) {
    // East, north, west and south: the step, and the cell that it has on its left.
    static const int steps[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    static const int lefts[4][2] = {{0, 0}, {-1, 0}, {-1, -1}, {0, -1}};
    int32_t x = start_x, y = start_y;
    int way = 0;
    RETURN_IF_FAILED(add_corner(t, x, y));
    do {
        if (way == 0) *cell_at(t->mask, x, y) |= TRACED;
        x += steps[way][0];
        y += steps[way][1];
        int right = (way + 3) % 4, was = way;
        if (!*cell_at(t->mask, x + lefts[way][0], y + lefts[way][1])) way = (way + 1) % 4;
        else if (*cell_at(t->mask, x + lefts[right][0], y + lefts[right][1])) way = right;
        if (way != was) RETURN_IF_FAILED(add_corner(t, x, y));
    } while (x != start_x || y != start_y);
    t->corners[t->count - 1].ends_ring = true;
    return THRONG_OK;
}

// ---- Straightening, after Douglas and Peucker ----

static int64_t turn_of(const corner *a, const corner *b, const corner *c) {
    return (int64_t)(b->x - a->x) * (c->y - a->y) - (int64_t)(b->y - a->y) * (c->x - a->x);
}

static double distance_squared(const corner *a, const corner *b, const corner *p) {
    double dx = b->x - a->x, dy = b->y - a->y, px = p->x - a->x, py = p->y - a->y;
    double length = dx * dx + dy * dy, along = px * dx + py * dy;
    if (along <= 0) return px * px + py * py;
    if (along >= length) return (px - dx) * (px - dx) + (py - dy) * (py - dy);
    double turn = (double)turn_of(a, b, p);
    return turn * turn / length;
}

// Of those between. NULL if none is further than that.
static corner *farthest(corner *a, corner *b, double least_squared) {
    corner *found = NULL;
    for (corner *p = a + 1; p < b; p++) {
        double distance = distance_squared(a, b, p);
        if (distance <= least_squared) continue;
        least_squared = distance;
        found = p;
    }
    return found;
}

static corner *next_kept(corner *c) {
    do c++;
    while (!c->kept);
    return c;
}

static void straighten(corner *first, corner *last) {
    first->kept = last->kept = true;
    uint32_t kept = 1;
    for (corner *a = first; a < last;) {
        corner *b = next_kept(a), *split = farthest(a, b, TOLERANCE_SQUARED);
        if (split) split->kept = true, kept++;
        else a = b;
    }
    // A split may have fallen in the middle of a slanting wall.
    for (corner *a = first, *b; (b = next_kept(a)) < last && kept > 4;) {
        if (farthest(a, next_kept(b), TOLERANCE_SQUARED)) a = b;
        else b->kept = false, kept--;
    }
    for (corner *c = first; kept < 4 && c < last; c++) c->kept = true; // A sliver stays as it is.
}

// ---- Undoing what made lines meet ----

static bool straddles(const corner *a, const corner *b, const corner *c, const corner *d) {
    int64_t first = turn_of(a, b, c), second = turn_of(a, b, d);
    return (first <= 0 || second <= 0) && (first >= 0 || second >= 0);
}

static bool are_same(const corner *a, const corner *b) { return a->x == b->x && a->y == b->y; }

static bool meet(const corner *a, const corner *b, const corner *c, const corner *d) {
    if (are_same(b, c)) return distance_squared(a, b, d) == 0 || distance_squared(c, d, a) == 0;
    if (are_same(d, a)) return distance_squared(a, b, c) == 0 || distance_squared(c, d, b) == 0;
    if (turn_of(a, b, c) || turn_of(a, b, d)) return straddles(a, b, c, d) && straddles(c, d, a, b);
    return distance_squared(a, b, c) == 0 || distance_squared(a, b, d) == 0 ||
           distance_squared(c, d, a) == 0;
}

// Sweeps from left to right. `order` and `ends` have room for every corner.
static void mark_clashes(tracer *t, uint64_t *order, uint32_t *ends) {
    uint32_t count = 0;
    for (corner *a = t->corners; a < t->corners + t->count; a++) {
        if (!a->kept || a->ends_ring) continue;
        const corner *b = next_kept(a);
        ends[a - t->corners] = (uint32_t)(b - t->corners);
        order[count++] = (uint64_t)(a->x < b->x ? a->x : b->x) << 32 | (uint64_t)(a - t->corners);
    }
    throng_sort_keys(order, count);
    for (uint32_t i = 0; i < count; i++) {
        corner *a = &t->corners[(uint32_t)order[i]], *b = &t->corners[ends[(uint32_t)order[i]]];
        uint64_t right = (uint64_t)(a->x > b->x ? a->x : b->x);
        for (uint32_t j = i + 1; j < count && order[j] >> 32 <= right; j++) {
            corner *c = &t->corners[(uint32_t)order[j]];
            if (meet(a, b, c, &t->corners[ends[(uint32_t)order[j]]]))
                a->clashes = c->clashes = true;
        }
    }
}

static bool split_clashes(tracer *t) {
    bool any = false;
    for (corner *a = t->corners; a < t->corners + t->count; a++) {
        corner *split = a->clashes ? farthest(a, next_kept(a), -1) : NULL;
        a->clashes = false;
        if (split) any = split->kept = true;
    }
    return any;
}

static throng_status part_lines(tracer *t) {
    uint64_t *order = throng_allocate(NULL, t->count, sizeof *order);
    uint32_t *ends = throng_allocate(NULL, t->count, sizeof *ends);
    bool has_room = order && ends;
    if (has_room) do
            mark_clashes(t, order, ends);
        while (split_clashes(t));
    throng_release(NULL, order);
    throng_release(NULL, ends);
    return has_room ? THRONG_OK : throng_fail_memory(t->err);
}

// ---- The whole ----

static throng_status add_ring(const tracer *t, corner *first, const corner *last,
                              throng_shape *shape) {
    uint32_t count = 0;
    int64_t area = 0;
    for (corner *c = first; c < last; c = next_kept(c), count++)
        area += turn_of(first, c, next_kept(c));
    throng_point *points;
    RETURN_IF_FAILED(throng_shape_add_ring(shape, area > 0 ? THRONG_OUTLINE : THRONG_HOLE, count,
                                           &points, t->err));
    for (corner *c = first; c < last; c = next_kept(c))
        *points++ = (throng_point){t->mask->corner.x + c->x * t->mask->side,
                                   t->mask->corner.y + c->y * t->mask->side};
    return THRONG_OK;
}

static throng_status trace(tracer *t, throng_shape *shape) {
    const throng_mask *mask = t->mask;
    for (int32_t y = 1; y < (int32_t)mask->rows; y++)
        for (int32_t x = 1; x < (int32_t)mask->columns; x++) {
            if (*cell_at(mask, x, y) != SET || *cell_at(mask, x, y - 1)) continue;
            uint32_t first = t->count;
            RETURN_IF_FAILED(follow(t, x, y));
            straighten(t->corners + first, t->corners + t->count - 1);
        }
    if (!t->count) return THRONG_OK;
    RETURN_IF_FAILED(part_lines(t));
    for (corner *first = t->corners, *last; first < t->corners + t->count; first = last + 1) {
        for (last = first; !last->ends_ring;) last++;
        RETURN_IF_FAILED(add_ring(t, first, last, shape));
    }
    return THRONG_OK;
}

throng_status throng_trace_outlines(const throng_mask *mask, throng_shape *shape,
                                    throng_error *err) {
    part_diagonals(mask);
    tracer t = {.mask = mask, .err = err};
    throng_status status = trace(&t, shape);
    throng_release(NULL, t.corners);
    return status;
}
