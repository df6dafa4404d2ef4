#include "scene/area_set.h"

#include <string.h>

#include "base/memory.h"
#include "base/random.h"

uint64_t throng_area_digest(const throng_area *area) {
    uint32_t count;
    const throng_ring *rings = throng_area_rings(area, &count);
    uint64_t sum = 0;
    for (const throng_ring *ring = rings; ring < rings + count; ring++)
        for (const throng_point *p = ring->points; p < ring->points + ring->count; p++)
            sum += throng_digest_number(throng_digest_number(0, p->x), p->y);
    return sum;
}

bool throng_areas_equal(const throng_area *a, const throng_area *b) {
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

// The slot that has this shape, or the empty one where it belongs.
static throng_area **slot_for(const throng_area_set *set, const throng_area *area) {
    uint64_t at = throng_area_digest(area);
    while (set->slots[at % set->size] && !throng_areas_equal(set->slots[at % set->size], area))
        at++;
    return &set->slots[at % set->size];
}

static bool grow(throng_area_set *set) {
    throng_area_set larger = {.size = set->size ? 2 * set->size : 64, .count = set->count};
    larger.slots = throng_allocate(NULL, larger.size, sizeof(throng_area *));
    if (!larger.slots) return false;
    for (uint32_t i = 0; i < set->size; i++)
        if (set->slots[i]) *slot_for(&larger, set->slots[i]) = set->slots[i];
    throng_release(NULL, set->slots);
    *set = larger;
    return true;
}

const throng_area *throng_area_set_add(throng_area_set *set, throng_area *area) {
    throng_area **slot = 2 * set->count < set->size || grow(set) ? slot_for(set, area) : NULL;
    if (slot && !*slot) {
        set->count++;
        return *slot = area;
    }
    throng_area_destroy(area);
    return slot ? *slot : NULL;
}

void throng_area_set_clear(throng_area_set *set) {
    for (uint32_t i = 0; i < set->size; i++) throng_area_destroy(set->slots[i]);
    throng_release(NULL, set->slots);
    *set = (throng_area_set){0};
}
