#include "scene/spawn.h"

#include <math.h>
#include <stdlib.h>

#include "base/memory.h"
#include "base/random.h"
#include "base/try.h"
#include "scene/fill.h"

typedef struct spawner {
    throng_scene *scene;
    throng_discs discs;
    throng_barrier *near; // Room for all of the scene's.
    throng_error *err;
} spawner;

// Bodies left to age and build are about this wide, and never under half of it.
static double usual_radius(const throng_crowd *crowd) {
    return crowd->radius.mean > 0 ? crowd->radius.mean : 0.2;
}

static double widest_radius(const throng_crowd *crowd, uint64_t seed, uint32_t count) {
    if (!throng_crowd_radii_vary(crowd)) return crowd->radius.mean;
    double widest = 0;
    for (uint32_t i = 0; i < count; i++) widest = fmax(widest, throng_crowd_radius(crowd, seed, i));
    return widest;
}

static throng_status scan_start(const spawner *s, const throng_crowd *crowd, throng_spans *out) {
    RETURN_IF_FAILED(throng_spans_scan(crowd->start, s->scene->place, crowd->storey,
                                       usual_radius(crowd) / 5, out, s->err));
    if (out->count) return THRONG_OK;
    throng_box ground = throng_area_bounds(throng_place_ground(s->scene->place, crowd->storey));
    return throng_fail_on(
        s->err, crowd,
        "the start has no room, as none of it is walkable; expected it to overlap "
        "%s%.60s, which is within [%.10g, %.10g, %.10g, %.10g]",
        s->scene->storey_count > 1 ? "the storey " : "the ",
        s->scene->storey_count > 1 ? s->scene->storey_names[crowd->storey] : "ground", ground.x0,
        ground.y0, ground.x1, ground.y1);
}

// ---- Crowds with a rate ----

static throng_status check_room_for_one(const spawner *s, const throng_vacancy *v,
                                        const throng_crowd *crowd) {
    double radius = widest_radius(crowd, s->scene->world.seed, (uint32_t)fmin(crowd->count, 1000));
    const throng_spans *spans = &crowd->doorway;
    for (const throng_span *span = spans->items; span < spans->items + spans->count; span++) {
        double width = span->x1 - span->x0;
        uint32_t steps = (uint32_t)fmin(width / radius * 8, 4096) | 1;
        for (uint32_t i = 0; i < steps; i++) {
            throng_point point = {span->x0 + width * (i + 0.5) / steps, span->y};
            if (throng_vacancy_admits(v, point, radius)) return THRONG_OK;
        }
    }
    return throng_fail_on(s->err, crowd,
                          "the start has no room for a body of radius %.3g; expected a part that "
                          "is so far from the walls",
                          radius);
}

// A group that seldom finds room in an empty start would hold up everybody behind it for good.
static bool group_fits(const throng_vacancy *v, const throng_crowd *crowd, uint64_t seed,
                       uint32_t first) {
    enum { TRIES = 2000 };
    double radius = throng_crowd_radius(crowd, seed, first);
    for (uint32_t attempt = 0; attempt < TRIES; attempt++) {
        uint64_t bits = throng_random(seed, THRONG_STREAM_SPAWN, first, attempt);
        throng_point spot = throng_spans_pick(v->start, bits);
        if (!throng_vacancy_admits(v, spot, radius)) continue;
        throng_discs_keep(v->discs, 0);
        throng_discs_add(v->discs, v->storey, spot, radius);
        if (throng_vacancy_gather(v, crowd, seed, first, bits)) return true;
    }
    return false;
}

static throng_status check_room_for_groups(const spawner *s, const throng_vacancy *v,
                                           const throng_crowd *crowd) {
    uint64_t seed = s->scene->world.seed;
    for (uint32_t first = 0, size; first < crowd->count && first < 1000; first += size) {
        size = throng_crowd_group_size(crowd, seed, first);
        if (size > 1 && !group_fits(v, crowd, seed, first))
            return throng_fail_on(s->err, crowd,
                                  "the start has no room for a group of %u to enter together; "
                                  "expected a larger start or smaller groups",
                                  size);
    }
    return THRONG_OK;
}

// Barriers are left out, since they may open.
static throng_status prepare_doorway(spawner *s, throng_crowd *crowd) {
    throng_discs group;
    const throng_vacancy v = {.storey = crowd->storey, .start = &crowd->doorway, .discs = &group};
    RETURN_IF_FAILED(scan_start(s, crowd, &crowd->doorway));
    RETURN_IF_FAILED(check_room_for_one(s, &v, crowd));
    if (crowd->largest_group == 1) return THRONG_OK;
    RETURN_IF_FAILED(throng_discs_init(&group, THRONG_MAX_GROUP, usual_radius(crowd), s->err));
    throng_status status = check_room_for_groups(s, &v, crowd);
    throng_discs_clear(&group);
    return status;
}

// ---- Crowds that are there from the start ----

static throng_status fail_for_room(const spawner *s, const throng_fill *fill, double fit) {
    bool spaced = false;
    for (uint32_t i = 0; i < fill->tenant_count; i++) spaced |= fill->tenants[i].crowd->spacing > 0;
    return throng_fail_on(
        s->err, fill->tenants[fill->tenant_count - 1].crowd,
        "the start has no room for %u people%s: about %.0f fit on its %.1f square "
        "metres of walkable ground%s; expected a lower count%s, a larger start or a "
        "rate",
        fill->people, fill->tenant_count > 1 ? " from the crowds that share it" : "", fit,
        fill->ground.start->length * fill->ground.start->pitch,
        fill->ground.barrier_count ? ", beside closed barriers" : "", spaced ? " or spacing" : "");
}

// Refuses a hopeless count before any time or memory goes on it.
static throng_status check_room(const spawner *s, const throng_fill *fill) {
    throng_box box = fill->ground.start->bounds;
    double least = 0, usual = 0, rim = fill->ground.start->pitch;
    for (uint32_t i = 0; i < fill->tenant_count; i++) {
        const throng_crowd *crowd = fill->tenants[i].crowd;
        double radius = throng_crowd_room(crowd, usual_radius(crowd)),
               square = crowd->count * radius * radius;
        least += 3.14 * square / 4;
        usual += 3.7 * square;
        rim = fmax(rim, 2 * radius);
    }
    if (least <= (box.x1 - box.x0 + 2 * rim) * (box.y1 - box.y0 + 2 * rim)) return THRONG_OK;
    return fail_for_room(
        s, fill, fill->people * fill->ground.start->length * fill->ground.start->pitch / usual);
}

static void add_discs(spawner *s, const throng_crowd *crowd) {
    for (uint32_t i = 0; i < crowd->count; i++)
        throng_discs_add(&s->discs, throng_crowd_storey(crowd, i), crowd->spots[i],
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

// Each try at a spot looks at every barrier, so those that cannot matter are left out.
static throng_vacancy vacancy_in(spawner *s, const throng_spans *start, uint32_t storey) {
    throng_vacancy v = {.storey = storey, .start = start, .barriers = s->near, .discs = &s->discs};
    throng_box a = start->bounds;
    double reach = THRONG_MAX_RADIUS + start->pitch;
    for (uint32_t i = 0; i < s->scene->barrier_count; i++) {
        const throng_barrier *barrier = &s->scene->barriers[i];
        throng_box b = throng_area_bounds(barrier->area);
        double apart = fmax(fmax(a.x0 - b.x1, b.x0 - a.x1), fmax(a.y0 - b.y1, b.y0 - a.y1));
        if (barrier->closed && barrier->storey == storey && apart < reach)
            s->near[v.barrier_count++] = *barrier;
    }
    return v;
}

static throng_status place_tenants(spawner *s, throng_tenant *tenants, uint32_t count) {
    throng_spans start;
    RETURN_IF_FAILED(scan_start(s, tenants[0].crowd, &start));
    throng_fill fill = {vacancy_in(s, &start, tenants[0].crowd->storey), tenants, count, 0,
                        s->scene->world.seed};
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
    if (a->storey != b->storey) return a->storey < b->storey ? -1 : 1;
    int order = compare_areas(a->start, b->start);
    return order ? order : (a > b) - (a < b);
}

static bool share_a_start(const throng_crowd *a, const throng_crowd *b) {
    return a->storey == b->storey && throng_areas_equal(a->start, b->start);
}

static throng_status place_everybody(spawner *s, throng_tenant *tenants, uint32_t count) {
    throng_scene *scene = s->scene;
    uint32_t people = 0;
    double radii = 0;
    for (throng_crowd *crowd = scene->crowds; crowd < scene->crowds + scene->crowd_count; crowd++) {
        if (crowd->inflow.points || crowd->playback) continue;
        people += crowd->count;
        radii += crowd->count * throng_crowd_room(crowd, usual_radius(crowd));
    }
    RETURN_IF_FAILED(throng_discs_init(&s->discs, people + scene->replay.appearance_count,
                                       radii / fmax(people, 1), s->err));
    throng_replay_take_spots(scene, &s->discs);
    for (throng_crowd *crowd = scene->crowds; crowd < scene->crowds + scene->crowd_count; crowd++)
        if (!crowd->inflow.points && !crowd->start && !crowd->playback) add_discs(s, crowd);

    qsort(tenants, count, sizeof *tenants, compare_tenants);
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && share_a_start(tenants[first].crowd, tenants[end].crowd)) end++;
        RETURN_IF_FAILED(place_tenants(s, tenants + first, end - first));
        for (uint32_t i = first; i < end && end < count; i++) add_discs(s, tenants[i].crowd);
    }
    return THRONG_OK;
}

throng_status throng_spawn_prepare(throng_scene *scene, throng_error *err) {
    spawner s = {.scene = scene, .err = err};
    throng_tenant *tenants = throng_allocate(NULL, scene->crowd_count, sizeof *tenants);
    s.near = throng_allocate(NULL, scene->barrier_count, sizeof *s.near);
    uint32_t count = 0;
    throng_status status = tenants && s.near ? THRONG_OK : throng_fail_memory(err);
    for (uint32_t i = 0; i < scene->crowd_count && status == THRONG_OK; i++) {
        throng_crowd *crowd = &scene->crowds[i];
        if (!crowd->start || crowd->count == 0) continue;
        if (crowd->inflow.points) status = prepare_doorway(&s, crowd);
        else tenants[count++].crowd = crowd;
    }
    if (status == THRONG_OK && count) status = place_everybody(&s, tenants, count);
    throng_discs_clear(&s.discs);
    throng_release(NULL, s.near);
    throng_release(NULL, tenants);
    return status;
}
