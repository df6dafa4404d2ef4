#include "scene/strips.h"

#include <math.h>

#include "base/error.h"
#include "base/memory.h"

#define NARROWEST 16.0 // Metres. Nobody stands on a cut, so each takes a little room.
#define FAR 1e12

static bool has_strips(const throng_crowd *crowd) {
    return crowd->doorway.count && !crowd->inflow.points;
}

static uint32_t first_span_from(const throng_spans *spans, double y) {
    uint32_t low = 0;
    for (uint32_t high = spans->count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (spans->items[middle].y < y) low = middle + 1;
        else high = middle;
    }
    return low;
}

static double length_below(const throng_spans *spans, double y) {
    uint32_t first = first_span_from(spans, y);
    return first < spans->count ? spans->items[first].before : spans->length;
}

static double people_below(const throng_scene *scene, double y) {
    double people = 0;
    for (const throng_crowd *c = scene->crowds; c < scene->crowds + scene->crowd_count; c++)
        if (has_strips(c)) people += c->count * length_below(&c->doorway, y) / c->doorway.length;
    return people;
}

static double line_above(const throng_scene *scene, double people) {
    throng_box box = throng_scene_bounds(scene);
    for (int halving = 0; halving < 32; halving++) {
        double middle = (box.y0 + box.y1) / 2;
        *(people_below(scene, middle) < people ? &box.y0 : &box.y1) = middle;
    }
    return box.y1;
}

static void cut(throng_scene *scene, double people, uint32_t wanted) {
    double last = line_above(scene, 1), top = line_above(scene, people - 1);
    scene->cuts[0] = -FAR;
    for (uint32_t i = 1; i < wanted; i++) {
        double y = line_above(scene, people * i / wanted);
        if (y - last >= NARROWEST && top - y >= NARROWEST)
            last = scene->cuts[++scene->strip_count] = y;
    }
    scene->cuts[++scene->strip_count] = FAR;
}

// Ground by a cut does not count, or a sliver of a start would be given people who cannot fit.
static double room_in(const throng_scene *scene, const throng_crowd *crowd, uint32_t strip) {
    double margin = 2 * throng_crowd_room(crowd, fmax(crowd->radius.high, 0.25));
    return fmax(length_below(&crowd->doorway, scene->cuts[strip + 1] - margin) -
                    length_below(&crowd->doorway, scene->cuts[strip] + margin),
                0);
}

static void share_out(const throng_scene *scene, throng_crowd *crowd) {
    double whole = 0, so_far = 0;
    for (uint32_t strip = 0; strip < scene->strip_count; strip++)
        whole += room_in(scene, crowd, strip);
    uint32_t next = 0;
    for (uint32_t strip = 0; strip < scene->strip_count; strip++) {
        so_far += room_in(scene, crowd, strip);
        uint32_t end = so_far < whole ? (uint32_t)(crowd->count * so_far / whole) : crowd->count;
        if (crowd->largest_group == 1) next = end;
        while (next < end) next += throng_crowd_group_size(crowd, scene->world.seed, next);
        crowd->strip_firsts[strip + 1] = next;
    }
}

throng_status throng_strips_plan(throng_scene *scene, throng_error *err) {
    double people = people_below(scene, FAR);
    if (people == 0) return THRONG_OK;
    // A number that divides well, so that processes get equal shares.
    uint32_t wanted = ((uint32_t)(people / THRONG_STRIP_PEOPLE) / 4 + 1) * 4;
    scene->cuts = throng_arena_take(&scene->arena, wanted + 1, sizeof *scene->cuts);
    if (!scene->cuts) return throng_fail_memory(err);
    cut(scene, people, wanted);
    for (throng_crowd *c = scene->crowds; c < scene->crowds + scene->crowd_count; c++) {
        if (!has_strips(c)) continue;
        c->strip_firsts = throng_arena_take(&scene->arena, wanted + 1, sizeof *c->strip_firsts);
        if (!c->strip_firsts) return throng_fail_memory(err);
        share_out(scene, c);
    }
    return THRONG_OK;
}

throng_status throng_strip_spans(const throng_scene *scene, uint32_t strip,
                                 const throng_spans *whole, throng_spans *out, throng_error *err) {
    uint32_t first = first_span_from(whole, scene->cuts[strip]);
    *out = *whole;
    out->count = first_span_from(whole, scene->cuts[strip + 1]) - first;
    out->items = throng_allocate(NULL, out->count, sizeof *out->items);
    if (!out->items) return throng_fail_memory(err);
    out->length = 0;
    for (uint32_t i = 0; i < out->count; i++) {
        throng_span *span = &out->items[i];
        *span = whole->items[first + i];
        span->before = out->length;
        out->length += span->x1 - span->x0;
        if (!i) out->bounds.y0 = span->y;
        out->bounds.y1 = span->y;
    }
    return THRONG_OK;
}
