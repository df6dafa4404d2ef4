#include "scene/discs.h"

#include "base/error.h"
#include "base/memory.h"

throng_status throng_discs_init(throng_discs *discs, uint32_t capacity, double usual_radius,
                                throng_error *err) {
    uint32_t buckets = 1024;
    while (buckets < capacity) buckets *= 2;
    *discs = (throng_discs){.items = throng_allocate(NULL, capacity, sizeof *discs->items),
                            .buckets = throng_allocate(NULL, buckets, sizeof *discs->buckets),
                            .mask = buckets - 1,
                            .cells_a_metre = 1 / (4 * usual_radius + 0.1)};
    if (discs->items && discs->buckets) return THRONG_OK;
    throng_discs_clear(discs);
    return throng_fail_memory(err);
}

void throng_discs_clear(throng_discs *discs) {
    throng_release(NULL, discs->items);
    throng_release(NULL, discs->buckets);
    *discs = (throng_discs){0};
}

// The offset makes every coordinate positive, so that the cast rounds down.
static int64_t cell_of(const throng_discs *discs, double coordinate) {
    return (int64_t)((coordinate + 2e9) * discs->cells_a_metre);
}

// Cells side by side have buckets side by side, and so mostly share a cache line.
static uint32_t *bucket_of(const throng_discs *discs, uint32_t storey, int64_t column,
                           int64_t row) {
    uint64_t row_start = ((uint64_t)row * 257 + storey) * 0x9e3779b97f4a7c15U >> 32;
    return &discs->buckets[(row_start + (uint64_t)column) & discs->mask];
}

static uint32_t *bucket_at(const throng_discs *discs, uint32_t storey, throng_point point) {
    return bucket_of(discs, storey, cell_of(discs, point.x), cell_of(discs, point.y));
}

void throng_discs_add(throng_discs *discs, uint32_t storey, throng_point centre, double radius) {
    uint32_t *bucket = bucket_at(discs, storey, centre);
    discs->items[discs->count++] = (throng_disc){centre, (float)radius, *bucket, storey};
    *bucket = discs->count;
    if (radius > discs->widest) discs->widest = radius;
}

void throng_discs_keep(throng_discs *discs, uint32_t count) {
    while (discs->count > count) {
        const throng_disc *last = &discs->items[--discs->count];
        *bucket_at(discs, last->storey, last->centre) = last->next;
    }
}

const throng_disc *throng_discs_hit(const throng_discs *discs, uint32_t storey, throng_point centre,
                                    double radius) {
    double range = radius + discs->widest;
    int64_t west = cell_of(discs, centre.x - range), east = cell_of(discs, centre.x + range);
    int64_t south = cell_of(discs, centre.y - range), north = cell_of(discs, centre.y + range);
    for (int64_t row = south; row <= north; row++)
        for (int64_t column = east; column >= west; column--)
            for (uint32_t i = *bucket_of(discs, storey, column, row); i;
                 i = discs->items[i - 1].next) {
                const throng_disc *disc = &discs->items[i - 1];
                double dx = disc->centre.x - centre.x, dy = disc->centre.y - centre.y;
                double apart = radius + disc->radius;
                if (dx * dx + dy * dy < apart * apart && disc->storey == storey) return disc;
            }
    return NULL;
}
