// From the strokes of a drawing to lines and regions.
#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/cad.h"

#define MOST_NESTED 20000    // Outlines that are compared with each other.
#define MOST_NESTING 32      // Islands within holes.
#define SHORTEST_STRAY 0.001 // Metres. A shorter one is the tip of a bridge.
#define MOST_LOCATED 500     // Notes that are given their line of the file, which takes a search.

bool throng_stroke_is_line(const throng_stroke *stroke) {
    return !stroke->fill && (!stroke->is_closed || stroke->role == THRONG_LAYER_WALLS);
}

uint32_t throng_cad_line_near(throng_cad *cad, throng_layer_role role, throng_point at) {
    if (cad->searches++ > MOST_LOCATED) return 0;
    double least = INFINITY;
    uint32_t line = 0;
    for (uint32_t i = 0; i < cad->stroke_count; i++) {
        const throng_stroke *stroke = &cad->strokes[i];
        for (uint32_t k = 0; stroke->role == role && k + 1 < stroke->count; k++) {
            const throng_point *ends = cad->points + stroke->first + k;
            throng_point near = throng_nearest_on_segment(at, ends[0], ends[1]);
            double square = (near.x - at.x) * (near.x - at.x) + (near.y - at.y) * (near.y - at.y);
            if (square < least) line = stroke->line;
            least = fmin(least, square);
        }
    }
    return line;
}

throng_status throng_cad_drop(throng_cad *cad, throng_layer_role role, throng_geometry lines,
                              const char *why) {
    throng_planar *p = cad->planar;
    for (uint32_t i = 0; i < throng_planar_count(p, lines); i++) {
        throng_geometry line = throng_planar_part(p, lines, i);
        double length = throng_planar_length(p, line);
        if (length < SHORTEST_STRAY) continue;
        throng_point at = throng_planar_along(p, line, 0.5);
        RETURN_IF_FAILED(throng_cad_mark(
            cad, THRONG_NOTE_REPAIR, throng_cad_line_near(cad, role, at), at,
            "dropped a stray line %.3g m long at (%.2f, %.2f), as it %s", length, at.x, at.y, why));
        throng_shape *sketch = &cad->plan->storeys[0].sketch;
        if (sketch->point_count < THRONG_MAX_SKETCH_POINTS)
            RETURN_IF_FAILED(throng_planar_take(p, line, sketch, cad->err));
    }
    return THRONG_OK;
}

// ---- Nesting ----

typedef struct nested {
    throng_geometry region;
    throng_box box;
    double area;
    uint32_t order, depth;
} nested;

static int compare_largest_first(const void *first, const void *second) {
    const nested *a = first, *b = second;
    if (a->area != b->area) return a->area > b->area ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

static uint32_t depth_of(throng_planar *p, const nested *all, const nested *inner) {
    uint32_t depth = 0;
    for (const nested *outer = all; outer < inner; outer++)
        if (outer->depth >= depth && outer->box.x0 < inner->box.x0 &&
            outer->box.y0 < inner->box.y0 && outer->box.x1 > inner->box.x1 &&
            outer->box.y1 > inner->box.y1 &&
            throng_planar_surrounds(p, outer->region, inner->region))
            depth = outer->depth + 1;
    return depth;
}

static throng_status nest(throng_cad *cad, nested *all, uint32_t count, throng_geometry *out) {
    throng_planar *p = cad->planar;
    qsort(all, count, sizeof *all, compare_largest_first);
    uint32_t deepest = 0;
    for (uint32_t i = 0; i < count; i++) {
        all[i].depth = depth_of(p, all, &all[i]);
        if (all[i].depth > deepest) deepest = all[i].depth;
        if (deepest > MOST_NESTING)
            return throng_cad_fail(cad, 0,
                                   "outlines lie within each other too deeply near (%.2f, %.2f); "
                                   "expected at most %d",
                                   all[i].box.x0, all[i].box.y0, MOST_NESTING);
    }
    for (uint32_t depth = 0; depth <= deepest; depth++) {
        throng_geometries level = {0};
        for (uint32_t i = 0; i < count; i++)
            if (all[i].depth == depth) throng_planar_list(p, &level, all[i].region);
        throng_geometry joined = throng_planar_join_regions(p, &level);
        *out =
            depth % 2 ? throng_planar_minus(p, *out, joined) : throng_planar_plus(p, *out, joined);
    }
    return THRONG_OK;
}

throng_status throng_cad_nest(throng_cad *cad, throng_geometries *regions, throng_geometry *out) {
    uint32_t count = regions->count;
    nested *all = throng_allocate(NULL, count, sizeof *all);
    for (uint32_t i = 0; all && i < count; i++) {
        throng_geometry region = regions->items[i];
        all[i] = (nested){region, throng_planar_box(cad->planar, region),
                          throng_planar_area(cad->planar, region), i, 0};
    }
    throng_release(NULL, regions->items);
    *regions = (throng_geometries){0};
    *out = NULL;
    if (!all) return throng_fail_memory(cad->err);
    throng_status status =
        count > MOST_NESTED
            ? throng_cad_fail(cad, 0,
                              "the floor or a hatch has %u outlines; expected at most %d, and the "
                              "rest on a layer of obstacles",
                              count, MOST_NESTED)
            : nest(cad, all, count, out);
    throng_release(NULL, all);
    return status;
}

// ---- Linework ----

static throng_geometry inside_of(throng_cad *cad, const throng_stroke *stroke) {
    return throng_planar_region(cad->planar, cad->points + stroke->first, stroke->count);
}

// Moves `*index` to the last of its loops.
static throng_status add_filled(throng_cad *cad, uint32_t *index, throng_geometries *shapes) {
    throng_geometries loops = {0};
    uint32_t fill = cad->strokes[*index].fill;
    for (; *index < cad->stroke_count && cad->strokes[*index].fill == fill; ++*index)
        throng_planar_list(cad->planar, &loops, inside_of(cad, &cad->strokes[*index]));
    --*index;
    throng_geometry shape;
    RETURN_IF_FAILED(throng_cad_nest(cad, &loops, &shape));
    throng_planar_list(cad->planar, shapes, shape);
    return THRONG_OK;
}

static throng_status add_closed(throng_cad *cad, const throng_stroke *stroke,
                                throng_geometries *shapes) {
    throng_geometry inside = inside_of(cad, stroke);
    throng_planar_list(cad->planar, shapes, inside);
    const throng_point *at = cad->points + stroke->first;
    double twice = 0, area = throng_planar_area(cad->planar, inside);
    for (uint32_t i = 1; i + 1 < stroke->count; i++)
        twice +=
            (at[i].x - at->x) * (at[i + 1].y - at->y) - (at[i].y - at->y) * (at[i + 1].x - at->x);
    if (area == 0)
        return throng_cad_drop(cad, stroke->role,
                               throng_planar_line(cad->planar, at, stroke->count),
                               "encloses nothing");
    // One that crosses itself winds backwards or twice round some of its inside.
    if (fabs(fabs(twice) / 2 - area) <= 1e-6 + 1e-9 * area) return THRONG_OK;
    return throng_cad_mark(cad, THRONG_NOTE_REPAIR, stroke->line, *at,
                           "the outline that starts at (%.2f, %.2f) crosses itself; took the "
                           "inside of each of its loops",
                           at->x, at->y);
}

throng_status throng_cad_linework(throng_cad *cad, throng_layer_role role, throng_linework *out) {
    throng_planar *p = cad->planar;
    bool is_solid = role == THRONG_LAYER_WALLS || role == THRONG_LAYER_OBSTACLES;
    for (uint32_t i = 0; i < cad->stroke_count; i++) {
        const throng_stroke *stroke = &cad->strokes[i];
        if (stroke->role != role) continue;
        if (stroke->fill) RETURN_IF_FAILED(add_filled(cad, &i, &out->shapes));
        else if (!throng_stroke_is_line(stroke))
            RETURN_IF_FAILED(add_closed(cad, stroke, &out->shapes));
        if (!is_solid || stroke->width == 0) continue;
        throng_geometry line = throng_planar_line(p, cad->points + stroke->first, stroke->count);
        throng_planar_list(p, &out->shapes, throng_planar_strip(p, line, stroke->width / 2));
    }
    throng_geometries lines = {0};
    throng_status status = throng_cad_mend(cad, role, &lines);
    out->lines = throng_planar_join_lines(p, &lines);
    return status;
}
