#include "scene/curve.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/sort.h"

// Each level picks a quarter, then turns and mirrors the square so that the curve runs on.
static uint32_t hilbert_index(uint32_t x, uint32_t y) {
    uint32_t index = 0;
    for (int level = 15; level >= 0; level--) {
        uint32_t east = x >> level & 1, north = y >> level & 1;
        index = index << 2 | ((3 * east) ^ north);
        uint32_t mirror = 0 - (east & ~north), swap = (x ^ y) & (north - 1);
        x ^= mirror ^ swap;
        y ^= mirror ^ swap;
    }
    return index;
}

static uint32_t grid_step(double offset, double side) {
    return (uint32_t)fmin(fmax(offset / side * 65536, 0), 65535);
}

throng_status throng_sort_along_curve(throng_point *points, uint32_t count, throng_box bounds,
                                      throng_error *err) {
    uint64_t *keys = throng_allocate(NULL, count, sizeof *keys);
    throng_point *copy = throng_allocate(NULL, count, sizeof *copy);
    bool room = keys && copy;
    if (room) {
        memcpy(copy, points, count * sizeof *copy);
        double side = fmax(fmax(bounds.x1 - bounds.x0, bounds.y1 - bounds.y0), 1);
        for (uint32_t i = 0; i < count; i++) {
            uint64_t along = hilbert_index(grid_step(copy[i].x - bounds.x0, side),
                                           grid_step(copy[i].y - bounds.y0, side));
            keys[i] = along << 32 | i;
        }
        throng_sort_keys(keys, count);
        for (uint32_t i = 0; i < count; i++) points[i] = copy[(uint32_t)keys[i]];
    }
    throng_release(NULL, keys);
    throng_release(NULL, copy);
    return room ? THRONG_OK : throng_fail_memory(err);
}
