// Who crosses each line, and when.
#include "base/memory.h"
#include "measure/state.h"

#define LONGEST_STEP (2 * THRONG_MAX_STRIDE) // Room for a push as well as a stride.

bool throng_lines_start(throng_measurer *m) {
    m->lines = throng_allocate(NULL, m->gauges->line_count, sizeof *m->lines);
    for (uint32_t i = 0; m->lines && i < m->gauges->line_count; i++) {
        throng_point a = m->gauges->lines[i].from, b = m->gauges->lines[i].to;
        m->lines[i].bounds =
            (throng_box){fmin(a.x, b.x) - LONGEST_STEP, fmin(a.y, b.y) - LONGEST_STEP,
                         fmax(a.x, b.x) + LONGEST_STEP, fmax(a.y, b.y) + LONGEST_STEP};
        m->lines[i].crossed = throng_allocate(NULL, m->scene->people / 8 + 1, 1);
        if (!m->lines[i].crossed) return false;
    }
    return m->lines != NULL;
}

void throng_lines_end(throng_measurer *m) {
    for (uint32_t i = 0; m->lines && i < m->gauges->line_count; i++) {
        throng_release(NULL, m->lines[i].crossed);
        throng_release(NULL, m->lines[i].crossings);
    }
    throng_release(NULL, m->lines);
}

// Positive on the left of the way from `a` to `b`.
static double side_of(throng_point a, throng_point b, throng_point p) {
    return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
}

// The line itself belongs to its right, so that whoever stops on it crosses only once.
static bool count_step(throng_measurer *m, uint32_t index, const throng_person *person) {
    const throng_line_gauge *gauge = &m->gauges->lines[index];
    const throng_trace *trace = throng_trace_of(m, person);
    if (!trace || !trace->seen || trace->seen != m->tick || trace->storey != gauge->storey)
        return true;
    throng_point was = trace->at, is = {person->x, person->y};
    double before = side_of(gauge->from, gauge->to, was),
           after = side_of(gauge->from, gauge->to, is);
    if ((before > 0) == (after > 0) ||
        side_of(was, is, gauge->from) * side_of(was, is, gauge->to) > 0)
        return true;
    throng_line_count *line = &m->lines[index];
    uint8_t *byte = &line->crossed[person->serial / 8], bit = (uint8_t)(1 << person->serial % 8);
    if (*byte & bit) {
        line->repeats++;
        return true;
    }
    if (!throng_reserve(NULL, line->crossings, (size_t)line->count + 1)) return false;
    *byte |= bit;
    line->to_left += after > 0;
    double time = ((double)(m->tick - 1) + before / (before - after)) * m->time_step;
    line->crossings[line->count++] = (throng_crossing){time, m->tick, person->serial};
    return true;
}

bool throng_lines_add(throng_measurer *m, const throng_person *people, uint32_t count) {
    for (uint32_t i = 0; i < m->gauges->line_count; i++) {
        const throng_box near = m->lines[i].bounds;
        for (const throng_person *p = people; p < people + count; p++)
            if (throng_box_holds(near, p) && !count_step(m, i, p)) return false;
    }
    return true;
}

bool throng_lines_report(throng_measurer *m, throng_measurements *out) {
    out->line_count = m->gauges->line_count;
    throng_line_result *results = throng_arena_take(&out->arena, out->line_count, sizeof *results);
    out->lines = results;
    for (uint32_t i = 0; results && i < out->line_count; i++) {
        const throng_line_gauge *gauge = &m->gauges->lines[i];
        throng_line_count *line = &m->lines[i];
        throng_line_result *r = &results[i];
        *r = (throng_line_result){.name = throng_keep_name(out, gauge->name),
                                  .from = gauge->from,
                                  .to = gauge->to,
                                  .storey = gauge->storey,
                                  .width = gauge->width,
                                  .to_left = line->to_left,
                                  .to_right = line->count - line->to_left,
                                  .repeats = line->repeats};
        if (!r->name ||
            !throng_passage_of(m, line->crossings, line->count, out, &r->passage, &r->flows))
            return false;
        r->specific_flow = r->passage.flow / r->width;
    }
    return results != NULL;
}
