// A camera's keys `calibration` and `unit`.
#include "base/lens.h"
#include "base/try.h"
#include "formats/calibration_file.h"
#include "scene/read.h"

static throng_status gather(throng_scene_reader *r, const throng_node *value,
                            throng_calibration_parts *parts) {
    uint32_t count = value->kind == THRONG_NODE_LIST ? value->count : 1;
    for (uint32_t i = 0; i < count; i++) {
        const throng_node *item = value->kind == THRONG_NODE_LIST ? value->items[i] : value;
        const char *path;
        if (item->kind == THRONG_NODE_MAP) {
            RETURN_IF_FAILED(throng_calibration_gather(parts, item, r->err));
            continue;
        }
        RETURN_IF_FAILED(throng_read_path(r, item, "the calibration", &path));
        RETURN_IF_FAILED(throng_calibration_gather_file(parts, path, r->err));
    }
    return THRONG_OK;
}

throng_status throng_read_calibration(throng_scene_reader *r, const throng_node *map,
                                      throng_camera_def *camera) {
    const throng_node *value = throng_key_value(map, KEY_CALIBRATION);
    RETURN_IF_FAILED(throng_key_exclude(map, KEY_CALIBRATION, KEY_FOV, r->err));
    double unit = 1;
    RETURN_IF_FAILED(throng_key_number(map, KEY_CALIBRATION_UNIT, &unit, r->err));
    throng_calibration_parts parts = {0};
    RETURN_IF_FAILED(gather(r, value, &parts));
    throng_calibration *c = throng_arena_take(&r->scene->arena, 1, sizeof *c);
    if (!c) return throng_fail_memory(r->err);
    RETURN_IF_FAILED(throng_calibration_assemble(&parts, unit, value->origin, c, r->err));
    camera->calibration = c;
    camera->automatic = 0;
    throng_calibration_eye(c, camera->from);
    for (int i = 0; i < 3; i++) camera->to[i] = camera->from[i] + c->rotation[2][i];
    return THRONG_OK;
}
