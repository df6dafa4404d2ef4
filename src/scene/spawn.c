#include "scene/spawn.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"
#include "base/try.h"
#include "scene/strips.h"

typedef struct spawner {
    const throng_scene *scene;
    throng_arena *arena; // The scene's, while it loads.
    throng_discs discs;
    throng_barrier *near; // Room for all of the scene's.
    throng_error *err;
} spawner;

// Bodies left to age and build are about this wide, and never under half of it.
static double usual_radius(const throng_crowd *crowd) {
    return crowd->radius.mean > 0 ? crowd->radius.mean : 0.2;
}

static double widest_radius(const throng_crowd *crowd, uint64_t seed, uint32_t first,
                            uint32_t count) {
    if (!throng_crowd_radii_vary(crowd)) return crowd->radius.mean;
    double widest = 0;
    for (uint32_t i = 0; i < count; i++)
        widest = fmax(widest, throng_crowd_radius(crowd, seed, first + i));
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
    double radius =
        widest_radius(crowd, s->scene->world.seed, 0, (uint32_t)fmin(crowd->count, 1000));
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

// Of those between two lines.
static void add_discs(spawner *s, const throng_tenant *t, double south, double north) {
    for (uint32_t i = 0; i < t->count; i++)
        if (t->spots[i].y > south && t->spots[i].y < north)
            throng_discs_add(&s->discs, throng_crowd_storey(t->crowd, t->first + i), t->spots[i],
                             throng_crowd_radius(t->crowd, s->scene->world.seed, t->first + i));
}

static throng_tenant all_of(throng_crowd *crowd) {
    return (throng_tenant){.crowd = crowd, .count = crowd->count, .spots = crowd->spots};
}

static throng_status find_spots(const spawner *s, const throng_fill *fill, uint32_t *fit) {
    for (throng_tenant *t = fill->tenants; t < fill->tenants + fill->tenant_count; t++)
        t->widest = widest_radius(t->crowd, fill->seed, t->first, t->count);
    return throng_fill_start(fill, fit, s->err);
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

static throng_fill fill_of(spawner *s, const throng_spans *start, throng_tenant *tenants,
                           uint32_t count) {
    throng_fill fill = {vacancy_in(s, start, tenants[0].crowd->storey), tenants, count, 0,
                        s->scene->world.seed};
    for (uint32_t i = 0; i < count; i++) fill.people += tenants[i].count;
    return fill;
}

// A large one is only made ready for its strips.
static throng_status fill_start(spawner *s, const throng_fill *fill) {
    RETURN_IF_FAILED(check_room(s, fill));
    bool is_large = fill->people > THRONG_STRIP_PEOPLE;
    for (throng_tenant *t = fill->tenants; t < fill->tenants + fill->tenant_count; t++) {
        if (is_large) RETURN_IF_FAILED(scan_start(s, fill->tenants[0].crowd, &t->crowd->doorway));
        if (is_large && s->scene->defers_strips) continue;
        t->spots = t->crowd->spots = throng_arena_take(s->arena, t->count, sizeof *t->spots);
        if (!t->spots) return throng_fail_memory(s->err);
    }
    if (is_large) return THRONG_OK;
    uint32_t fit;
    RETURN_IF_FAILED(find_spots(s, fill, &fit));
    return fit == fill->people ? THRONG_OK : fail_for_room(s, fill, fit);
}

static throng_status place_tenants(spawner *s, throng_tenant *tenants, uint32_t count) {
    throng_spans start;
    RETURN_IF_FAILED(scan_start(s, tenants[0].crowd, &start));
    throng_fill fill = fill_of(s, &start, tenants, count);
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

// Of those from `first` on who have one start.
static uint32_t end_of_start(const throng_tenant *tenants, uint32_t first, uint32_t count) {
    const throng_crowd *a = tenants[first].crowd;
    uint32_t end = first + 1;
    while (end < count && a->storey == tenants[end].crowd->storey &&
           throng_areas_equal(a->start, tenants[end].crowd->start))
        end++;
    return end;
}

static bool is_placed(const throng_crowd *crowd) {
    return crowd->spots && !crowd->inflow.points && !crowd->playback && !crowd->doorway.count;
}

// With room for at most `most` more, and with those who have their spots between two lines.
static throng_status start_discs(spawner *s, uint32_t most, double south, double north) {
    const throng_scene *scene = s->scene;
    double people = 0, placed = 0, radii = 0;
    for (const throng_crowd *c = scene->crowds; c < scene->crowds + scene->crowd_count; c++) {
        if (c->inflow.points || c->playback) continue;
        people += c->count;
        placed += is_placed(c) ? c->count : 0;
        radii += c->count * throng_crowd_room(c, usual_radius(c));
    }
    uint32_t room = (uint32_t)fmin(people, placed + most) + scene->replay.appearance_count;
    RETURN_IF_FAILED(throng_discs_init(&s->discs, room, radii / fmax(people, 1), s->err));
    throng_replay_take_spots(scene, &s->discs);
    for (uint32_t i = 0; i < scene->crowd_count; i++) {
        const throng_tenant all = all_of(&scene->crowds[i]);
        if (is_placed(all.crowd)) add_discs(s, &all, south, north);
    }
    return THRONG_OK;
}

static throng_status place_everybody(spawner *s, throng_tenant *tenants, uint32_t count) {
    RETURN_IF_FAILED(start_discs(s, UINT32_MAX, -INFINITY, INFINITY));
    qsort(tenants, count, sizeof *tenants, compare_tenants);
    for (uint32_t first = 0, end; first < count; first = end) {
        end = end_of_start(tenants, first, count);
        RETURN_IF_FAILED(place_tenants(s, tenants + first, end - first));
        for (uint32_t i = first; i < end && end < count; i++)
            if (is_placed(tenants[i].crowd)) add_discs(s, &tenants[i], -INFINITY, INFINITY);
    }
    return THRONG_OK;
}

// ---- Strips ----

// The message is about the whole start.
static throng_status fail_in_strip(const spawner *s, throng_fill fill, uint32_t fit) {
    double share = (double)fit / fill.people;
    fill.ground.start = &fill.tenants[0].crowd->doorway;
    fill.people = 0;
    for (uint32_t i = 0; i < fill.tenant_count; i++) fill.people += fill.tenants[i].crowd->count;
    return fail_for_room(s, &fill, share * fill.people);
}

static throng_status place_in_strip(spawner *s, uint32_t strip, throng_tenant *tenants,
                                    uint32_t count) {
    throng_spans start;
    RETURN_IF_FAILED(
        throng_strip_spans(s->scene, strip, &tenants[0].crowd->doorway, &start, s->err));
    throng_fill fill = fill_of(s, &start, tenants, count);
    double inset = 0;
    for (uint32_t i = 0; i < count; i++) inset = fmax(inset, tenants[i].crowd->spacing / 2);
    fill.ground.south = s->scene->cuts[strip] + inset + THRONG_LEAST_GAP;
    fill.ground.north = s->scene->cuts[strip + 1] - inset - THRONG_LEAST_GAP;
    uint32_t fit = 0;
    throng_status status = start.count ? find_spots(s, &fill, &fit) : THRONG_OK;
    if (status == THRONG_OK && fit < fill.people) status = fail_in_strip(s, fill, fit);
    throng_spans_clear(&start);
    return status;
}

static throng_status fill_strip(spawner *s, uint32_t strip, throng_filled_strip *out) {
    const throng_scene *scene = s->scene;
    uint32_t people = 0;
    for (uint32_t i = 0; i < scene->crowd_count; i++) {
        const uint32_t *firsts = scene->crowds[i].strip_firsts;
        if (!firsts || firsts[strip] == firsts[strip + 1]) continue;
        out->tenants[out->count] = (throng_tenant){.crowd = &scene->crowds[i],
                                                   .first = firsts[strip],
                                                   .count = firsts[strip + 1] - firsts[strip]};
        people += out->tenants[out->count++].count;
    }
    throng_point *spots = out->spots = throng_allocate(NULL, people, sizeof *spots);
    if (!spots) return throng_fail_memory(s->err);
    for (uint32_t i = 0; i < out->count; spots += out->tenants[i++].count)
        out->tenants[i].spots = spots;
    RETURN_IF_FAILED(start_discs(s, people, scene->cuts[strip] - THRONG_MAX_RADIUS,
                                 scene->cuts[strip + 1] + THRONG_MAX_RADIUS));
    qsort(out->tenants, out->count, sizeof *out->tenants, compare_tenants);
    for (uint32_t first = 0, end; first < out->count; first = end) {
        end = end_of_start(out->tenants, first, out->count);
        RETURN_IF_FAILED(place_in_strip(s, strip, out->tenants + first, end - first));
        for (uint32_t i = first; i < end && end < out->count; i++)
            add_discs(s, &out->tenants[i], -INFINITY, INFINITY);
    }
    return THRONG_OK;
}

throng_status throng_strip_fill(const throng_scene *scene, uint32_t strip, throng_filled_strip *out,
                                throng_error *err) {
    spawner s = {.scene = scene, .err = err};
    s.near = throng_allocate(NULL, scene->barrier_count, sizeof *s.near);
    *out = (throng_filled_strip){
        .tenants = throng_allocate(NULL, scene->crowd_count, sizeof *out->tenants)};
    throng_status status =
        s.near && out->tenants ? fill_strip(&s, strip, out) : throng_fail_memory(err);
    throng_discs_clear(&s.discs);
    throng_release(NULL, s.near);
    return status;
}

void throng_strip_clear(throng_filled_strip *strip) {
    throng_release(NULL, strip->tenants);
    throng_release(NULL, strip->spots);
}

static throng_status fill_every_strip(throng_scene *scene, throng_error *err) {
    throng_status status = throng_strips_plan(scene, err);
    for (uint32_t i = 0; !status && !scene->defers_strips && i < scene->strip_count; i++) {
        throng_filled_strip strip;
        status = throng_strip_fill(scene, i, &strip, err);
        for (const throng_tenant *t = strip.tenants; !status && t < strip.tenants + strip.count;
             t++)
            memcpy(t->crowd->spots + t->first, t->spots, t->count * sizeof *t->spots);
        throng_strip_clear(&strip);
    }
    return status;
}

throng_status throng_spawn_prepare(throng_scene *scene, throng_error *err) {
    spawner s = {.scene = scene, .arena = &scene->arena, .err = err};
    throng_tenant *tenants = throng_allocate(NULL, scene->crowd_count, sizeof *tenants);
    s.near = throng_allocate(NULL, scene->barrier_count, sizeof *s.near);
    uint32_t count = 0;
    throng_status status = tenants && s.near ? THRONG_OK : throng_fail_memory(err);
    for (uint32_t i = 0; i < scene->crowd_count && status == THRONG_OK; i++) {
        throng_crowd *crowd = &scene->crowds[i];
        if (!crowd->start || crowd->count == 0) continue;
        if (crowd->inflow.points) status = prepare_doorway(&s, crowd);
        else tenants[count++] = all_of(crowd);
    }
    if (status == THRONG_OK && count) status = place_everybody(&s, tenants, count);
    throng_discs_clear(&s.discs);
    throng_release(NULL, s.near);
    throng_release(NULL, tenants);
    return status == THRONG_OK ? fill_every_strip(scene, err) : status;
}
