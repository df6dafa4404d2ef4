#include "formats/shape.h"

#include <string.h>

#include "base/memory.h"
#include "base/try.h"

static void point_rings_at_their_points(throng_shape *shape) {
    const throng_point *next = shape->points;
    for (uint32_t i = 0; i < shape->ring_count; i++) {
        shape->rings[i].points = next;
        next += shape->rings[i].count;
    }
}

throng_status throng_shape_add_ring(throng_shape *shape, throng_ring_kind kind, uint32_t count,
                                    throng_point **points, throng_error *err) {
    if (count > THRONG_MAX_VERTICES - shape->point_count)
        return throng_fail(err, THRONG_BAD_INPUT, "too many points; expected at most %d in all",
                           THRONG_MAX_VERTICES);
    size_t room = throng_block_size(shape->points);
    if (!throng_reserve(NULL, shape->rings, shape->ring_count + 1) ||
        !throng_reserve(NULL, shape->points, shape->point_count + count))
        return throng_fail_memory(err);
    if (throng_block_size(shape->points) != room) point_rings_at_their_points(shape);
    *points = shape->points + shape->point_count;
    shape->rings[shape->ring_count++] = (throng_ring){*points, count, kind};
    shape->point_count += count;
    return THRONG_OK;
}

throng_status throng_shape_add_rings(throng_shape *shape, const throng_ring *rings, uint32_t count,
                                     throng_error *err) {
    for (uint32_t i = 0; i < count; i++) {
        throng_point *points;
        RETURN_IF_FAILED(throng_shape_add_ring(shape, rings[i].kind, rings[i].count, &points, err));
        memcpy(points, rings[i].points, rings[i].count * sizeof *points);
    }
    return THRONG_OK;
}

throng_status throng_shape_add_box(throng_shape *shape, throng_box box, throng_error *err) {
    const throng_point corners[] = {
        {box.x0, box.y0}, {box.x1, box.y0}, {box.x1, box.y1}, {box.x0, box.y1}};
    return throng_shape_add_rings(shape, &(throng_ring){corners, 4, THRONG_OUTLINE}, 1, err);
}

void throng_shape_scale(throng_shape *shape, double factor) {
    for (uint32_t i = 0; i < shape->point_count; i++)
        shape->points[i] = (throng_point){shape->points[i].x * factor, shape->points[i].y * factor};
}

void throng_shape_clear(throng_shape *shape) {
    throng_release(NULL, shape->rings);
    throng_release(NULL, shape->points);
    *shape = (throng_shape){0};
}
