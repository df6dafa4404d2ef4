// Density and speed in areas.
//
// A speed is taken from half a second before a tick to half a second after, which hides the sway of
// a recorded head. So each tick's visitors wait that long to be counted.
#include "base/memory.h"
#include "measure/state.h"

#define HALF_SPAN 0.5   // Seconds.
#define SPEED_UNITS 1e6 // To a metre a second.

typedef struct tally {
    uint64_t heads, timed, speed; // `speed` is the sum over the `timed`.
} tally;

// The totals before the tick of one of a line's crossings.
typedef struct mark {
    uint64_t tick;
    tally before;
} mark;

typedef struct area_count {
    throng_box bounds, near;
    tally now, total, in_span, *bins;
    mark *marks;
    uint32_t mark_count;
    uint64_t first, last; // Ticks with anybody in it.
    uint64_t span_ticks, ticks_above, peak_heads, peak_tick;
} area_count;

// The latest positions of somebody who is near an area.
typedef struct trail {
    uint32_t id; // 0 if it is spare.
    uint32_t next_spare;
    uint64_t first, last; // Ticks.
} trail;

typedef struct visit {
    uint32_t area, trail;
} visit;

typedef struct visits {
    visit *items;
    size_t count;
} visits;

struct throng_area_counts {
    area_count *items;
    uint32_t lag, ring; // Ticks in half the span, and positions in a trail.
    visits *waiting;    // For each of the last lag + 1 ticks.
    trail *trails;
    throng_point *points;              // A ring for each trail.
    uint32_t trail_count, first_spare; // One more than its index.
};

bool throng_areas_start(throng_measurer *m) {
    throng_area_counts *a = m->areas = throng_allocate(NULL, 1, sizeof *a);
    if (!a) return false;
    a->lag = (uint32_t)fmax(floor(HALF_SPAN / m->time_step + 1e-6), 1);
    a->ring = 2 * a->lag + 1;
    a->items = throng_allocate(NULL, m->gauges->area_count, sizeof *a->items);
    a->waiting = throng_allocate(NULL, a->lag + 1, sizeof *a->waiting);
    if (!a->items || !a->waiting) return false;
    const double reach = THRONG_MAX_SPEED * HALF_SPAN;
    for (uint32_t i = 0; i < m->gauges->area_count; i++) {
        throng_box b = a->items[i].bounds = throng_area_bounds(m->gauges->areas[i].area);
        a->items[i].near = (throng_box){b.x0 - reach, b.y0 - reach, b.x1 + reach, b.y1 + reach};
    }
    return true;
}

void throng_areas_end(throng_measurer *m) {
    throng_area_counts *a = m->areas;
    if (!a) return;
    for (uint32_t i = 0; a->items && i < m->gauges->area_count; i++) {
        throng_release(NULL, a->items[i].bins);
        throng_release(NULL, a->items[i].marks);
    }
    for (uint32_t i = 0; a->waiting && i <= a->lag; i++) throng_release(NULL, a->waiting[i].items);
    throng_release(NULL, a->items);
    throng_release(NULL, a->waiting);
    throng_release(NULL, a->trails);
    throng_release(NULL, a->points);
    throng_release(NULL, a);
}

// ---- Trails ----

static bool begin_trail(throng_measurer *m, uint32_t id) {
    throng_area_counts *a = m->areas;
    uint32_t index = a->first_spare ? a->first_spare - 1 : a->trail_count;
    if (!throng_reserve(NULL, a->trails, (size_t)index + 1) ||
        !throng_reserve(NULL, a->points, ((size_t)index + 1) * a->ring))
        return false;
    if (a->first_spare) a->first_spare = a->trails[index].next_spare;
    else a->trail_count++;
    a->trails[index] = (trail){id, 0, m->tick, m->tick};
    m->traces[id].trail = index + 1;
    return true;
}

static void drop_old_trails(throng_measurer *m) {
    throng_area_counts *a = m->areas;
    for (uint32_t i = 0; i < a->trail_count; i++) {
        trail *t = &a->trails[i];
        if (!t->id || t->last + a->lag > m->tick) continue;
        m->traces[t->id].trail = 0;
        *t = (trail){.next_spare = a->first_spare};
        a->first_spare = i + 1;
    }
}

// The span is cut short at either end of a track. NAN if nothing is left of it.
static double speed_at(const throng_measurer *m, uint32_t index, uint64_t tick) {
    const throng_area_counts *a = m->areas;
    const trail *t = &a->trails[index];
    uint64_t from = tick > t->first + a->lag ? tick - a->lag : t->first;
    if (t->first > tick || t->last == from) return NAN;
    const throng_point *ring = &a->points[(size_t)index * a->ring];
    throng_point p = ring[from % a->ring], q = ring[t->last % a->ring];
    return sqrt((q.x - p.x) * (q.x - p.x) + (q.y - p.y) * (q.y - p.y)) /
           throng_time_of(m, t->last - from);
}

// ---- Counting ----

static void add_to(tally *sum, tally part) {
    *sum = (tally){sum->heads + part.heads, sum->timed + part.timed, sum->speed + part.speed};
}

static bool mark_crossings(area_count *area, const throng_line_count *line, uint64_t tick) {
    while (area->mark_count < line->count && line->crossings[area->mark_count].tick <= tick) {
        if (!throng_reserve(NULL, area->marks, (size_t)area->mark_count + 1)) return false;
        area->marks[area->mark_count++] = (mark){tick, area->total};
    }
    return true;
}

static bool close_tick(throng_measurer *m, uint32_t index, uint64_t tick) {
    const throng_area_gauge *gauge = &m->gauges->areas[index];
    area_count *area = &m->areas->items[index];
    const double time = throng_time_of(m, tick), hair = 1e-6 * m->time_step;
    const uint32_t bin = throng_bin_of(m, time);
    const tally now = area->now;
    if (!throng_reserve(NULL, area->bins, (size_t)bin + 1) ||
        (gauge->line != THRONG_NO_GAUGE && !mark_crossings(area, &m->lines[gauge->line], tick)))
        return false;
    if (time >= gauge->from - hair && time <= gauge->to + hair) {
        add_to(&area->in_span, now);
        area->span_ticks++;
    }
    if (!now.heads) return true;
    if (!area->total.heads) area->first = tick;
    area->last = tick;
    add_to(&area->total, now);
    add_to(&area->bins[bin], now);
    area->ticks_above +=
        (double)now.heads > m->gauges->density_limit * throng_area_size(gauge->area);
    if (now.heads > area->peak_heads) {
        area->peak_heads = now.heads;
        area->peak_tick = tick;
    }
    area->now = (tally){0};
    return true;
}

static bool count_tick(throng_measurer *m, uint64_t tick) {
    throng_area_counts *a = m->areas;
    visits *waiting = &a->waiting[tick % (a->lag + 1)];
    for (size_t i = 0; i < waiting->count; i++) {
        double speed = speed_at(m, waiting->items[i].trail, tick);
        add_to(&a->items[waiting->items[i].area].now,
               isnan(speed) ? (tally){1, 0, 0} : (tally){1, 1, (uint64_t)(speed * SPEED_UNITS)});
    }
    waiting->count = 0;
    for (uint32_t i = 0; i < m->gauges->area_count; i++)
        if (!close_tick(m, i, tick)) return false;
    return true;
}

static bool add_visitors(throng_measurer *m, uint32_t index, const throng_person *people,
                         uint32_t count) {
    throng_area_counts *a = m->areas;
    const throng_area_gauge *gauge = &m->gauges->areas[index];
    const throng_box near = a->items[index].near, bounds = a->items[index].bounds;
    const size_t place = m->tick % a->ring;
    visits *waiting = &a->waiting[m->tick % (a->lag + 1)];
    if (!throng_reserve(NULL, waiting->items, waiting->count + count)) return false;
    for (const throng_person *p = people; p < people + count; p++) {
        throng_trace *trace = throng_box_holds(near, p) ? throng_trace_of(m, p) : NULL;
        if (!trace) continue;
        if (!trace->trail && !begin_trail(m, p->serial)) return false;
        trail *t = &a->trails[trace->trail - 1];
        if (t->last + 1 < m->tick) t->first = m->tick;
        t->last = m->tick;
        a->points[(size_t)(trace->trail - 1) * a->ring + place] = trace->at;
        if (p->storey == gauge->storey && throng_box_holds(bounds, p) &&
            throng_area_contains(gauge->area, trace->at))
            waiting->items[waiting->count++] = (visit){index, trace->trail - 1};
    }
    return true;
}

bool throng_areas_add(throng_measurer *m, const throng_person *people, uint32_t count) {
    const uint32_t lag = m->areas->lag;
    for (uint32_t i = 0; i < m->gauges->area_count; i++)
        if (!add_visitors(m, i, people, count)) return false;
    if (m->tick >= lag && !count_tick(m, m->tick - lag)) return false;
    if (m->tick % lag == 0) drop_old_trails(m);
    return true;
}

bool throng_areas_flush(throng_measurer *m) {
    const uint32_t lag = m->areas->lag;
    for (uint64_t tick = m->tick > lag ? m->tick - lag : 0; tick < m->tick; tick++)
        if (!count_tick(m, tick)) return false;
    return true;
}

// ---- Results ----

static double density_of(tally t, uint64_t ticks, double size) {
    return ticks ? (double)t.heads / (double)ticks / size : NAN;
}

static double speed_of(tally t) {
    return t.timed ? (double)t.speed / (double)t.timed / SPEED_UNITS : NAN;
}

static void take_means(const throng_measurer *m, uint32_t index, const throng_measurements *out,
                       throng_area_result *r) {
    const throng_area_gauge *gauge = &m->gauges->areas[index];
    const area_count *area = &m->areas->items[index];
    tally sum = {0};
    uint64_t ticks = 0;
    r->from = r->to = NAN;
    if (area->span_ticks) {
        sum = area->in_span;
        ticks = area->span_ticks;
        r->from = gauge->from;
        r->to = fmin(gauge->to, out->seconds);
    } else if (area->mark_count) {
        mark a = area->marks[throng_rank_of(10, area->mark_count)];
        mark b = area->marks[throng_rank_of(90, area->mark_count)];
        sum = (tally){b.before.heads - a.before.heads, b.before.timed - a.before.timed,
                      b.before.speed - a.before.speed};
        ticks = b.tick - a.tick;
        r->from = out->lines[gauge->line].passage.t10;
        r->to = out->lines[gauge->line].passage.t90;
    } else if (gauge->line == THRONG_NO_GAUGE && isnan(gauge->from)) {
        sum = area->total;
        ticks = sum.heads ? area->last - area->first + 1 : m->tick;
        r->from = throng_time_of(m, area->first);
        r->to = sum.heads ? throng_time_of(m, area->last) : out->seconds;
    }
    r->mean_density = density_of(sum, ticks, r->size);
    r->mean_speed = speed_of(sum);
}

static bool report_area(const throng_measurer *m, uint32_t index, throng_measurements *out,
                        throng_area_result *r) {
    const throng_area_gauge *gauge = &m->gauges->areas[index];
    const area_count *area = &m->areas->items[index];
    double *densities = throng_arena_take(&out->arena, out->bin_count, sizeof *densities);
    double *speeds = throng_arena_take(&out->arena, out->bin_count, sizeof *speeds);
    const double size = throng_area_size(gauge->area);
    *r = (throng_area_result){
        .name = throng_keep_name(out, gauge->name),
        .bounds = area->bounds,
        .storey = gauge->storey,
        .size = size,
        .peak_density = (double)area->peak_heads / size,
        .peak_time = area->peak_heads ? throng_time_of(m, area->peak_tick) : NAN,
        .seconds_above = fmin(throng_time_of(m, area->ticks_above), out->seconds),
        .densities = densities,
        .speeds = speeds};
    if (!r->name || !densities || !speeds) return false;
    for (uint32_t i = 0; i < out->bin_count; i++) {
        densities[i] = density_of(area->bins[i], m->bins[i].ticks, size);
        speeds[i] = speed_of(area->bins[i]);
    }
    take_means(m, index, out, r);
    return true;
}

bool throng_areas_report(throng_measurer *m, throng_measurements *out) {
    out->area_count = m->gauges->area_count;
    throng_area_result *results = throng_arena_take(&out->arena, out->area_count, sizeof *results);
    out->areas = results;
    for (uint32_t i = 0; results && i < out->area_count; i++)
        if (!report_area(m, i, out, &results[i])) return false;
    return results != NULL;
}
