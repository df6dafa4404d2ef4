// `preset: open`: a level field of any size, with nothing in anybody's way.
#include "base/error.h"
#include "base/memory.h"
#include "render/scenery.h"
#include "scene/preset.h"

enum { AREAS = 6 };

typedef struct open_ground {
    throng_preset preset; // First, so that it names the whole.
    throng_scenery scenery;
    throng_point corners[4];
    throng_ring outline;
    throng_named_box areas[AREAS];
} open_ground;

throng_status throng_open_ground_over(throng_box box, bool plain, throng_preset **out,
                                      throng_error *err) {
    open_ground *field = throng_allocate(NULL, 1, sizeof *field);
    *out = field ? &field->preset : NULL;
    if (!field) return throng_fail_memory(err);
    double x = (box.x1 - box.x0) / 2, y = (box.y1 - box.y0) / 2;
    throng_point middle = {(box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2};
    const throng_named_box areas[AREAS] = {
        {"field", {-x, -y, x, y}, false},        {"centre", {-x / 2, -y / 2, x / 2, y / 2}, true},
        {"north", {-x, 0.8 * y, x, y}, false},   {"east", {0.8 * x, -y, x, y}, false},
        {"south", {-x, -y, x, -0.8 * y}, false}, {"west", {-x, -y, -0.8 * x, y}, false},
    };
    for (int i = 0; i < AREAS; i++) {
        throng_box own = areas[i].box;
        field->areas[i] = areas[i];
        field->areas[i].box = (throng_box){own.x0 + middle.x, own.y0 + middle.y, own.x1 + middle.x,
                                           own.y1 + middle.y};
    }
    for (int i = 0; i < 4; i++)
        field->corners[i] = (throng_point){i % 3 ? box.x1 : box.x0, i < 2 ? box.y0 : box.y1};
    field->outline = (throng_ring){field->corners, 4, THRONG_OUTLINE};
    field->scenery =
        (throng_scenery){.landscape = THRONG_OPEN_GROUND, .square = box, .plain = plain};
    field->preset = (throng_preset){.rings = &field->outline,
                                    .ring_count = 1,
                                    .areas = field->areas,
                                    .area_count = AREAS,
                                    .scenery = &field->scenery};
    return THRONG_OK;
}

throng_status throng_open_ground_create(double width, double depth, throng_preset **out,
                                        throng_error *err) {
    return throng_open_ground_over((throng_box){-width / 2, -depth / 2, width / 2, depth / 2},
                                   false, out, err);
}
