#include "scene/spawn.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "formats/try.h"
#include "scene/fill.h"

typedef struct spawner {
    throng_scene *scene;
    throng_discs discs;
    throng_error *err;
} spawner;

// Bodies left to age and build are about this wide, and never under half of it.
static double usual_radius(const throng_crowd *crowd) {
    return crowd->radius.mean > 0 ? crowd->radius.mean : 0.2;
}

static double widest_radius(const throng_crowd *crowd, uint64_t seed, uint32_t count) {
    if (crowd->radius.mean > 0 && crowd->radius.sd == 0) return crowd->radius.mean;
    double widest = 0;
    for (uint32_t i = 0; i < count; i++) widest = fmax(widest, throng_crowd_radius(crowd, seed, i));
    return widest;
}

static throng_status scan_start(const spawner *s, const throng_crowd *crowd, throng_spans *out) {
    RETURN_IF_FAILED(
        throng_spans_scan(crowd->start, s->scene->place, usual_radius(crowd) / 5, out, s->err));
    if (out->count) return THRONG_OK;
    throng_box ground = throng_area_bounds(throng_place_ground(s->scene->place, 0));
    return throng_fail_on(
        s->err, crowd,
        "the start has no room, as none of it is walkable; expected it to overlap "
        "the ground, which is within [%.10g, %.10g, %.10g, %.10g]",
        ground.x0, ground.y0, ground.x1, ground.y1);
}

// ---- Crowds with a rate ----

static throng_status prepare_doorway(spawner *s, throng_crowd *crowd) {
    RETURN_IF_FAILED(scan_start(s, crowd, &crowd->doorway));
    double radius = widest_radius(crowd, s->scene->world.seed, (uint32_t)fmin(crowd->count, 1000));
    const throng_spans *spans = &crowd->doorway;
    for (const throng_span *span = spans->items; span < spans->items + spans->count; span++) {
        double width = span->x1 - span->x0;
        uint32_t steps = (uint32_t)fmin(width / radius * 8, 4096) | 1;
        for (uint32_t i = 0; i < steps; i++) {
            throng_point point = {span->x0 + width * (i + 0.5) / steps, span->y};
            if (throng_spans_admit(spans, point, radius)) return THRONG_OK;
        }
    }
    return throng_fail_on(s->err, crowd,
                          "the start has no room for a body of radius %.3g; expected a part that "
                          "is so far from the walls",
                          radius);
}

// ---- Crowds that are there from the start ----

static throng_status fail_for_room(const spawner *s, const throng_fill *fill, double fit) {
    return throng_fail_on(
        s->err, fill->tenants[fill->tenant_count - 1].crowd,
        "the start has no room for %u people%s: about %.0f fit on its %.1f square "
        "metres of walkable ground; expected a lower count, a larger start or a "
        "rate",
        fill->people, fill->tenant_count > 1 ? " from the crowds that share it" : "", fit,
        fill->start->length * fill->start->pitch);
}

// Refuses a hopeless count before any time or memory goes on it.
static throng_status check_room(const spawner *s, const throng_fill *fill) {
    throng_box box = fill->start->bounds;
    double least = 0, usual = 0, rim = fill->start->pitch;
    for (uint32_t i = 0; i < fill->tenant_count; i++) {
        const throng_crowd *crowd = fill->tenants[i].crowd;
        double radius = usual_radius(crowd), square = crowd->count * radius * radius;
        least += 3.14 * square / 4;
        usual += 3.7 * square;
        rim = fmax(rim, 2 * radius);
    }
    if (least <= (box.x1 - box.x0 + 2 * rim) * (box.y1 - box.y0 + 2 * rim)) return THRONG_OK;
    return fail_for_room(s, fill, fill->people * fill->start->length * fill->start->pitch / usual);
}

static void add_discs(spawner *s, const throng_crowd *crowd) {
    for (uint32_t i = 0; i < crowd->count; i++)
        throng_discs_add(&s->discs, crowd->spots[i],
                         throng_crowd_radius(crowd, s->scene->world.seed, i));
}

static throng_status fill_start(spawner *s, const throng_fill *fill) {
    RETURN_IF_FAILED(check_room(s, fill));
    for (uint32_t i = 0; i < fill->tenant_count; i++) {
        throng_crowd *crowd = fill->tenants[i].crowd;
        fill->tenants[i].widest = widest_radius(crowd, fill->seed, crowd->count);
        crowd->spots = throng_arena_take(&s->scene->arena, crowd->count, sizeof *crowd->spots);
        if (!crowd->spots) return throng_fail_memory(s->err);
    }
    uint32_t fit;
    RETURN_IF_FAILED(throng_fill_start(fill, &fit, s->err));
    return fit == fill->people ? THRONG_OK : fail_for_room(s, fill, fit);
}

static throng_status place_tenants(spawner *s, throng_tenant *tenants, uint32_t count) {
    throng_spans start;
    RETURN_IF_FAILED(scan_start(s, tenants[0].crowd, &start));
    throng_fill fill = {&start, &s->discs, tenants, count, 0, s->scene->world.seed};
    for (uint32_t i = 0; i < count; i++) fill.people += tenants[i].crowd->count;
    throng_status status = fill_start(s, &fill);
    throng_spans_clear(&start);
    return status;
}

// Small starts come first, before a crowd that may go anywhere has taken their room.
static int compare_areas(const throng_area *a, const throng_area *b) {
    throng_box p = throng_area_bounds(a), q = throng_area_bounds(b);
    const double pairs[][2] = {{throng_area_size(a), throng_area_size(b)},
                               {p.x0, q.x0},
                               {p.y0, q.y0},
                               {p.x1, q.x1},
                               {p.y1, q.y1}};
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++)
        if (pairs[i][0] != pairs[i][1]) return pairs[i][0] < pairs[i][1] ? -1 : 1;
    return 0;
}

static int compare_tenants(const void *left, const void *right) {
    const throng_crowd *a = ((const throng_tenant *)left)->crowd;
    const throng_crowd *b = ((const throng_tenant *)right)->crowd;
    int order = compare_areas(a->start, b->start);
    return order ? order : (a > b) - (a < b);
}

static bool are_same_area(const throng_area *a, const throng_area *b) {
    if (a == b) return true;
    uint32_t count, other_count;
    const throng_ring *p = throng_area_rings(a, &count), *q = throng_area_rings(b, &other_count);
    if (count != other_count) return false;
    for (uint32_t i = 0; i < count; i++) {
        if (p[i].count != q[i].count) return false;
        for (uint32_t j = 0; j < p[i].count; j++)
            if (p[i].points[j].x != q[i].points[j].x || p[i].points[j].y != q[i].points[j].y)
                return false;
    }
    return true;
}

static throng_status place_everybody(spawner *s, throng_tenant *tenants, uint32_t count) {
    throng_scene *scene = s->scene;
    uint32_t people = 0;
    double radii = 0;
    for (throng_crowd *crowd = scene->crowds; crowd < scene->crowds + scene->crowd_count; crowd++) {
        if (crowd->rate > 0) continue;
        people += crowd->count;
        radii += crowd->count * usual_radius(crowd);
    }
    RETURN_IF_FAILED(throng_discs_init(&s->discs, people, radii / fmax(people, 1), s->err));
    for (throng_crowd *crowd = scene->crowds; crowd < scene->crowds + scene->crowd_count; crowd++)
        if (crowd->rate == 0 && !crowd->start) add_discs(s, crowd);

    qsort(tenants, count, sizeof *tenants, compare_tenants);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && are_same_area(tenants[first].crowd->start, tenants[end].crowd->start))
            end++;
        RETURN_IF_FAILED(place_tenants(s, tenants + first, end - first));
        for (uint32_t i = first; i < end && end < count; i++) add_discs(s, tenants[i].crowd);
    }
    return THRONG_OK;
}

throng_status throng_spawn_prepare(throng_scene *scene, throng_error *err) {
    spawner s = {.scene = scene, .err = err};
    throng_tenant *tenants = throng_allocate(NULL, scene->crowd_count, sizeof *tenants);
    if (!tenants) return throng_fail_memory(err);
    uint32_t count = 0;
    throng_status status = THRONG_OK;
    for (uint32_t i = 0; i < scene->crowd_count && status == THRONG_OK; i++) {
        throng_crowd *crowd = &scene->crowds[i];
        if (!crowd->start || crowd->count == 0) continue;
        if (crowd->rate > 0) status = prepare_doorway(&s, crowd);
        else tenants[count++].crowd = crowd;
    }
    if (status == THRONG_OK && count) status = place_everybody(&s, tenants, count);
    throng_discs_clear(&s.discs);
    throng_release(NULL, tenants);
    return status;
}
