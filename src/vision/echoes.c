#include "vision/echoes.h"

#include "base/error.h"
#include "base/memory.h"

#define BESIDE 1.3F // Sizes of a head.
#define MOSTLY 0.65F

typedef struct span {
    const throng_track_point *points;
    uint32_t first, length; // Frames.
    float score;            // The mean.
    bool echo;
} span;

static bool rides_with(const span *weak, const span *clear) {
    uint32_t beside = 0;
    for (uint32_t i = 0; i < weak->length; i++) {
        uint32_t j = weak->first + i - clear->first;
        if (j >= clear->length) continue;
        const throng_track_point *a = &weak->points[i], *b = &clear->points[j];
        float dx = a->x - b->x, dy = a->y - b->y, reach = BESIDE * b->size;
        beside += dx * dx + dy * dy < reach * reach;
    }
    return (float)beside > MOSTLY * (float)weak->length;
}

throng_status throng_drop_echoes(throng_track_point *points, size_t *count, throng_error *err) {
    if (!*count) return THRONG_OK;
    const uint32_t tracks = points[*count - 1].id;
    span *spans = throng_allocate(NULL, tracks, sizeof *spans);
    if (!spans) return throng_fail_memory(err);
    const span *end = spans + tracks;
    for (const throng_track_point *p = points; p < points + *count; p++) {
        span *s = &spans[p->id - 1];
        if (!s->length) *s = (span){.points = p, .first = p->frame};
        s->length++;
        s->score += (p->score - s->score) / (float)s->length;
    }
    for (span *a = spans; a < end; a++)
        for (span *b = a + 1; b < end && b->first < a->first + a->length; b++) {
            span *weak = a->score < b->score ? a : b;
            weak->echo = weak->echo || rides_with(weak, weak == a ? b : a);
        }
    *count = 0;
    uint32_t id = 0;
    for (const span *s = spans; s < end; s++) {
        id += !s->echo;
        for (uint32_t i = 0; i < s->length && !s->echo; i++) {
            points[*count] = s->points[i];
            points[(*count)++].id = id;
        }
    }
    throng_release(NULL, spans);
    return THRONG_OK;
}
