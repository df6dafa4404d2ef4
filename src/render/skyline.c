#include "render/skyline.h"

#include "base/angle.h"
#include "render/scenery.h"

#define CHEST 1.2 // Metres.

bool throng_skyline_hides(const throng_mapped_town *town, throng_outlook outlook, throng_point at) {
    throng_point ahead = throng_direction_of(outlook.bearing * THRONG_DEGREE);
    throng_point down = throng_direction_of(outlook.pitch * THRONG_DEGREE);
    for (uint32_t i = 0; i < town->building_count; i++) {
        const throng_mapped_building *building = &town->buildings[i];
        double near = fmax(building->base - CHEST, 0) * down.x / down.y;
        double far = (building->top - CHEST) * down.x / down.y;
        throng_box box = throng_area_bounds(building->footprint);
        if (at.x < box.x0 - far || at.x > box.x1 + far || at.y < box.y0 - far ||
            at.y > box.y1 + far || throng_area_contains(building->footprint, at))
            continue;
        for (int step = 0; step <= (far - near) / 2; step++) {
            double back = far - 2 * step;
            if (throng_area_contains(building->footprint,
                                     (throng_point){at.x - back * ahead.x, at.y - back * ahead.y}))
                return true;
        }
    }
    return false;
}
