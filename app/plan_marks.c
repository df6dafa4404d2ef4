#include "plan_marks.h"

#include <math.h>

#include "base/memory.h"
#include "base/try.h"

enum { MOST_MARKS = 4000 }; // More could not be told apart.

throng_box box_of_both(throng_box a, throng_box b) {
    return (throng_box){fmin(a.x0, b.x0), fmin(a.y0, b.y0), fmax(a.x1, b.x1), fmax(a.y1, b.y1)};
}

throng_box box_of_rings(const throng_ring *rings, uint32_t count) {
    throng_box box = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (uint32_t i = 0; i < count; i++)
        for (const throng_point *at = rings[i].points; at < rings[i].points + rings[i].count; at++)
            box = box_of_both(box, (throng_box){at->x, at->y, at->x, at->y});
    return box;
}

// A crowd's start or stop is often a named area, which then keeps its name and takes that use.
static throng_status add(plan_marks *marks, plan_mark mark, throng_error *err) {
    throng_box a = mark.box = box_of_rings(mark.rings, mark.ring_count);
    for (plan_mark *old = marks->items; old && old < marks->items + marks->count; old++) {
        throng_box b = old->box;
        if (old->storey != mark.storey ||
            fabs(a.x0 - b.x0) + fabs(a.y0 - b.y0) + fabs(a.x1 - b.x1) + fabs(a.y1 - b.y1) > 0.002)
            continue;
        if (old->kind == MARK_AREA || mark.kind == MARK_BARRIER) old->kind = mark.kind;
        if (!old->name) old->name = mark.name;
        old->people += mark.people;
        return THRONG_OK;
    }
    if (marks->count == MOST_MARKS) return THRONG_OK;
    if (!throng_reserve(NULL, marks->items, marks->count + 1)) return throng_fail_memory(err);
    marks->items[marks->count++] = mark;
    return THRONG_OK;
}

static throng_status add_area(plan_marks *marks, plan_mark mark, const throng_area *area,
                              throng_error *err) {
    mark.rings = throng_area_rings(area, &mark.ring_count);
    return add(marks, mark, err);
}

static throng_status add_crowd(const throng_crowd *crowd, plan_marks *marks, throng_error *err) {
    if (crowd->start && !crowd->starts_anywhere) {
        plan_mark start = {MARK_START, crowd->name, crowd->storey, .people = crowd->count};
        RETURN_IF_FAILED(add_area(marks, start, crowd->start, err));
    }
    bool is_last = crowd->then == THRONG_LEAVE;
    for (uint32_t i = crowd->stop_count; i-- > 0 && !crowd->circles;) {
        const throng_stop *stop = &crowd->stops[i];
        plan_mark mark = {is_last ? MARK_EXIT : MARK_WAYPOINT, .storey = stop->storey};
        if (stop->kind == THRONG_STOP_AREA)
            RETURN_IF_FAILED(add_area(marks, mark, stop->area, err));
        is_last = is_last && stop->alternative;
    }
    return THRONG_OK;
}

throng_status plan_marks_find(const throng_scene *scene, plan_marks *out, throng_error *err) {
    static const plan_mark_kind kinds[] = {[THRONG_ZONE_EXIT] = MARK_EXIT,
                                           [THRONG_ZONE_START] = MARK_START,
                                           [THRONG_ZONE_WAYPOINT] = MARK_WAYPOINT};
    for (uint32_t i = 0; i < scene->plan.zone_count; i++) {
        const throng_zone *zone = &scene->plan.zones[i];
        plan_mark mark = {kinds[zone->kind],      zone->name,
                          zone->storey,           scene->is_plan ? zone->people : 0,
                          zone->shape.ring_count, .rings = zone->shape.rings};
        RETURN_IF_FAILED(add(out, mark, err));
    }
    for (uint32_t i = 0; i < scene->named_area_count; i++) {
        const throng_named_area *named = &scene->named_areas[i];
        plan_mark mark = {MARK_AREA, named->name, .storey = named->storey};
        RETURN_IF_FAILED(add_area(out, mark, named->area, err));
    }
    for (uint32_t i = 0; i < scene->barrier_count; i++) {
        const throng_barrier *barrier = &scene->barriers[i];
        plan_mark mark = {MARK_BARRIER, barrier->name, .storey = barrier->storey};
        RETURN_IF_FAILED(add_area(out, mark, barrier->area, err));
    }
    for (uint32_t i = 0; i < scene->crowd_count; i++)
        RETURN_IF_FAILED(add_crowd(&scene->crowds[i], out, err));
    return THRONG_OK;
}
