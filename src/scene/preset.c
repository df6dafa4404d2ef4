#include "scene/preset.h"

#include "base/angle.h"
#include "base/memory.h"

// Each preset is one block of memory, and is the first thing in it.
void throng_preset_destroy(throng_preset *preset) { throng_release(NULL, preset); }

void throng_trace_ellipse(throng_box box, uint32_t count, throng_point *points) {
    for (uint32_t i = 0; i < count; i++) {
        throng_point unit = throng_direction_of(360 * THRONG_DEGREE * i / count);
        points[i] = (throng_point){(box.x0 + box.x1 + unit.x * (box.x1 - box.x0)) / 2,
                                   (box.y0 + box.y1 + unit.y * (box.y1 - box.y0)) / 2};
    }
}
