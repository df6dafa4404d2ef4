// Closing the small gaps between the lines of a drawing.
#include <math.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/cad.h"

#define ROUNDING 1e-4  // Metres. Ends that are nearer than this were meant to meet.
#define OVERSHOOT 3e-4 // A bridge goes so far past the line that it joins, to be sure to cross it.
#define SHORTEST_WALL 0.3 // That stands alone.
#define MOST_VISITS 100000000

typedef struct segment {
    const throng_stroke *stroke;
    const throng_point *points;
} segment;

// The search from one end of a stroke.
typedef struct search {
    const throng_stroke *stroke;
    const throng_point *end, *before; // Its last point, and the one next to that.
    double gap, distance;
    throng_point nearest;
    const throng_point *other_end; // If that is what `nearest` is.
    bool is_joined;
    uint64_t visits;
} search;

static double apart(throng_point a, throng_point b) { return hypot(a.x - b.x, a.y - b.y); }

throng_point throng_nearest_on_segment(throng_point at, throng_point a, throng_point b) {
    double dx = b.x - a.x, dy = b.y - a.y, along = (at.x - a.x) * dx + (at.y - a.y) * dy;
    double whole = dx * dx + dy * dy;
    if (along <= 0) return a;
    return along >= whole ? b : (throng_point){a.x + dx * along / whole, a.y + dy * along / whole};
}

static double side_of(throng_point a, throng_point b, throng_point at) {
    return (b.x - a.x) * (at.y - a.y) - (b.y - a.y) * (at.x - a.x);
}

static bool cross(throng_point a, throng_point b, throng_point c, throng_point d) {
    return side_of(a, b, c) * side_of(a, b, d) <= 0 && side_of(c, d, a) * side_of(c, d, b) < 0;
}

// A stroke is always near itself, so a part of it counts only if it is a long way round.
static bool is_far_along(const search *s, const throng_point *point) {
    double length = 0;
    for (const throng_point *at = s->end; at != point; at += s->before - s->end)
        if ((length += apart(*at, at[s->before - s->end])) > 2 * s->gap + ROUNDING) return true;
    return false;
}

static void consider(void *item, void *context) {
    const segment *other = item;
    search *s = context;
    s->visits++;
    const throng_point *a = other->points, *b = a + 1;
    if (s->is_joined) return;
    if (other->stroke == s->stroke && !is_far_along(s, s->before > s->end ? a : b)) return;
    throng_point nearest = throng_nearest_on_segment(*s->end, *a, *b);
    double distance = apart(nearest, *s->end);
    if (distance > s->gap + ROUNDING) return;
    bool is_at_a = apart(nearest, *a) == 0, is_at_b = apart(nearest, *b) == 0;
    s->is_joined = (distance == 0 && (is_at_a || is_at_b)) || cross(*s->before, *s->end, *a, *b);
    // What meets a short stroke at its other end is near, but is no gap.
    if (distance >= s->distance || (distance > ROUNDING && apart(nearest, *s->before) <= ROUNDING))
        return;
    s->distance = distance;
    s->nearest = nearest;
    s->other_end = is_at_a ? a : is_at_b ? b : NULL;
}

typedef struct mender {
    throng_cad *cad;
    throng_geometries *lines;
    bool *is_bridged; // For each point.
    double gap;
    uint64_t visits;
} mender;

static throng_status bridge(mender *m, const search *s) {
    throng_cad *cad = m->cad;
    throng_point from = *s->end, to = s->nearest;
    if (s->other_end) {
        m->is_bridged[s->other_end - cad->points] = true;
    } else if (s->distance > 1e-9) {
        to.x += (to.x - from.x) * OVERSHOOT / s->distance;
        to.y += (to.y - from.y) * OVERSHOOT / s->distance;
    }
    m->is_bridged[s->end - cad->points] = true;
    if (apart(from, to) > 0)
        throng_planar_list(cad->planar, m->lines,
                           throng_planar_line(cad->planar, (throng_point[]){from, to}, 2));
    if (s->distance <= ROUNDING) return THRONG_OK;
    throng_point at = {(from.x + to.x) / 2, (from.y + to.y) / 2};
    throng_note note = {THRONG_NOTE_REPAIR, s->stroke->line, .has_place = true, .at = at,
                        .is_minor = true};
    return throng_floor_plan_note(cad->plan, note, cad->err,
                                  "closed a gap of %.*f mm at (%.2f, %.2f)", s->distance < 0.01,
                                  1000 * s->distance, at.x, at.y);
}

static throng_status mend_end(mender *m, const throng_stroke *stroke, bool is_last, bool *is_free) {
    const throng_point *end = m->cad->points + stroke->first + (is_last ? stroke->count - 1 : 0);
    *is_free = false;
    if (m->is_bridged[end - m->cad->points]) return THRONG_OK;
    search s = {.stroke = stroke,
                .end = end,
                .before = is_last ? end - 1 : end + 1,
                .gap = m->gap,
                .distance = INFINITY};
    double reach = m->gap + ROUNDING;
    throng_box near = {end->x - reach, end->y - reach, end->x + reach, end->y + reach};
    throng_planar_index_visit(m->cad->planar, near, consider, &s);
    if ((m->visits += s.visits) > MOST_VISITS)
        return throng_cad_fail(m->cad, stroke->line,
                               "too many lines lie on top of each other near (%.2f, %.2f); "
                               "expected copies removed, as OVERKILL does",
                               end->x, end->y);
    if (s.is_joined) return THRONG_OK;
    *is_free = isinf(s.distance);
    return *is_free ? THRONG_OK : bridge(m, &s);
}

static throng_status mend_stroke(mender *m, const throng_stroke *stroke) {
    throng_cad *cad = m->cad;
    bool is_free[2] = {false, false};
    for (int end = 0; end < 2 && !stroke->is_closed; end++)
        RETURN_IF_FAILED(mend_end(m, stroke, end, &is_free[end]));
    throng_geometry line =
        throng_planar_line(cad->planar, cad->points + stroke->first, stroke->count);
    if (stroke->role == THRONG_LAYER_WALLS && is_free[0] && is_free[1] && stroke->width == 0 &&
        throng_planar_length(cad->planar, line) < SHORTEST_WALL)
        return throng_cad_drop(cad, stroke->role, line, "is too short for a wall, and meets none");
    throng_planar_list(cad->planar, m->lines, line);
    return THRONG_OK;
}

static void index_segments(throng_cad *cad, throng_layer_role role, segment *next) {
    throng_planar_index_reset(cad->planar);
    for (uint32_t i = 0; i < cad->stroke_count; i++) {
        const throng_stroke *stroke = &cad->strokes[i];
        if (stroke->role != role || !throng_stroke_is_line(stroke)) continue;
        for (uint32_t k = 0; k + 1 < stroke->count; k++) {
            const throng_point *p = cad->points + stroke->first + k;
            *next = (segment){stroke, p};
            throng_box box = {fmin(p[0].x, p[1].x), fmin(p[0].y, p[1].y), fmax(p[0].x, p[1].x),
                              fmax(p[0].y, p[1].y)};
            throng_planar_index_add(cad->planar, box, next++);
        }
    }
}

throng_status throng_cad_mend(throng_cad *cad, throng_layer_role role, throng_geometries *lines) {
    segment *segments = throng_allocate(NULL, cad->point_count, sizeof *segments);
    mender m = {.cad = cad,
                .lines = lines,
                .is_bridged = throng_allocate(NULL, cad->point_count, sizeof(bool)),
                .gap = cad->options->has_gap ? cad->options->gap : THRONG_USUAL_GAP};
    throng_status status = segments && m.is_bridged ? THRONG_OK : throng_fail_memory(cad->err);
    if (status == THRONG_OK) index_segments(cad, role, segments);
    for (uint32_t i = 0; i < cad->stroke_count && status == THRONG_OK; i++)
        if (cad->strokes[i].role == role && throng_stroke_is_line(&cad->strokes[i]))
            status = mend_stroke(&m, &cad->strokes[i]);
    throng_release(NULL, segments);
    throng_release(NULL, m.is_bridged);
    return status;
}
