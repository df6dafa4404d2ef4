#include "cluster/regions.h"

#include <stdlib.h>

#define EDGE (INT32_MAX / 8 * 7) // Beyond any ground, with room to add a margin.
#define LOYALTY 1.5 // A cut that turns sends half the crowd away, so it needs this good a reason.

static int compare_x(const void *a, const void *b) {
    int32_t p = ((const throng_spot *)a)->x, q = ((const throng_spot *)b)->x;
    return (p > q) - (p < q);
}

static int compare_y(const void *a, const void *b) {
    int32_t p = ((const throng_spot *)a)->y, q = ((const throng_spot *)b)->y;
    return (p > q) - (p < q);
}

// Across the longer side, which keeps the border short.
static bool should_be_upright(const throng_spot *sample, uint32_t size, bool was) {
    throng_bounds box = {sample[0], sample[0]};
    for (uint32_t i = 1; i < size; i++) throng_bounds_add(&box, sample[i]);
    double width = (double)box.high.x - box.low.x, height = (double)box.high.y - box.low.y;
    return was ? LOYALTY * width > height : width > LOYALTY * height;
}

// Ranks from `low` up to `high`, and their part of the sample.
typedef struct share {
    uint32_t low, high;
    throng_spot *sample;
    uint32_t size;
} share;

void throng_regions_cut(throng_regions *regions, throng_spot *sample, uint32_t size) {
    share waiting[34] = {{0, regions->count, sample, size}};
    for (uint32_t depth = 1; depth;) {
        share s = waiting[--depth];
        if (s.high - s.low < 2 || !s.size) continue;
        uint32_t middle = (s.low + s.high) / 2;
        uint32_t below = (uint32_t)((uint64_t)s.size * (middle - s.low) / (s.high - s.low));
        throng_divide *cut = &regions->cuts[middle];
        cut->upright = should_be_upright(s.sample, s.size, cut->upright);
        int (*compare)(const void *, const void *) = cut->upright ? compare_x : compare_y;
        qsort(s.sample, s.size, sizeof *s.sample, compare);
        cut->at = cut->upright ? s.sample[below].x : s.sample[below].y;
        // Every rank must get the same two sets, however its qsort breaks ties.
        while (below && compare(&s.sample[below - 1], &s.sample[below]) == 0) below--;
        waiting[depth++] = (share){s.low, middle, s.sample, below};
        waiting[depth++] = (share){middle, s.high, s.sample + below, s.size - below};
    }
    regions->is_cut = true;
}

uint32_t throng_regions_owner(const throng_regions *regions, throng_spot spot) {
    uint32_t low = 0;
    for (uint32_t high = regions->count; regions->is_cut && high - low > 1;) {
        uint32_t middle = (low + high) / 2;
        throng_divide cut = regions->cuts[middle];
        *((cut.upright ? spot.x : spot.y) < cut.at ? &high : &low) = middle;
    }
    return low;
}

throng_bounds throng_regions_bounds(const throng_regions *regions, uint32_t rank) {
    throng_bounds box = {{-EDGE, -EDGE}, {EDGE, EDGE}};
    for (uint32_t low = 0, high = regions->count; regions->is_cut && high - low > 1;) {
        uint32_t middle = (low + high) / 2;
        throng_divide cut = regions->cuts[middle];
        int32_t *least = cut.upright ? &box.low.x : &box.low.y,
                *most = cut.upright ? &box.high.x : &box.high.y;
        if (rank < middle && cut.at - 1 < *most) *most = cut.at - 1;
        if (rank >= middle && cut.at > *least) *least = cut.at;
        *(rank < middle ? &high : &low) = middle;
    }
    return box;
}
