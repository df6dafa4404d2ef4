// The keys `preset` and `size`, those of a stadium, and what a preset gives to the rest of a scene.
#include <string.h>

#include "base/try.h"
#include "scene/read.h"

#define USUAL_SIZE 200.0 // Metres.

static throng_status read_size(const throng_node *place, double sides[2], throng_error *err) {
    const throng_node *size = throng_key_value(place, KEY_SIZE);
    if (!size || size->kind != THRONG_NODE_LIST) {
        sides[0] = USUAL_SIZE;
        RETURN_IF_FAILED(throng_key_number(place, KEY_SIZE, &sides[0], err));
        sides[1] = sides[0];
        return THRONG_OK;
    }
    RETURN_IF_FAILED(throng_key_coordinates(size, KEY_SIZE, 2, sides, err));
    for (int i = 0; i < 2; i++)
        if (sides[i] < THRONG_LEAST_OPEN_GROUND || sides[i] > THRONG_MOST_OPEN_GROUND)
            return throng_key_fail(size->items[i], KEY_SIZE, err);
    return THRONG_OK;
}

static throng_status read_stadium(const throng_node *place, throng_preset **out,
                                  throng_error *err) {
    throng_stadium_plan plan = throng_usual_stadium;
    uint64_t seats = plan.seats;
    RETURN_IF_FAILED(throng_key_whole(place, KEY_PLACE_SEATS, &seats, err));
    plan.seats = (uint32_t)seats;
    RETURN_IF_FAILED(throng_key_number(place, KEY_SEAT_PITCH, &plan.seat_pitch, err));
    RETURN_IF_FAILED(throng_key_number(place, KEY_ROW_DEPTH, &plan.row_depth, err));
    for (int tier = 0; tier < 2; tier++)
        RETURN_IF_FAILED(throng_key_number(place, KEY_ROW_RISE, &plan.rises[tier], err));
    RETURN_IF_FAILED(throng_stadium_create(&plan, out, err));
    const throng_node *asked = throng_key_value(place, KEY_PLACE_SEATS);
    if (!asked || (*out)->seating->count == plan.seats) return THRONG_OK;
    return throng_fail_on(err, asked,
                          "seats is %u; expected at most %u, as no more of this size fit",
                          plan.seats, (*out)->seating->count);
}

throng_status throng_read_preset(throng_scene_reader *r, const throng_node *place) {
    int kind = -1;
    RETURN_IF_FAILED(throng_key_word(place, KEY_PRESET, &kind, r->err));
    if (kind != THRONG_PRESET_OPEN && throng_key_value(place, KEY_SIZE))
        return throng_fail_on(r->err, throng_key_value(place, KEY_SIZE),
                              "only open ground has a size; expected preset: open");
    for (throng_key key = KEY_PLACE_SEATS; key <= KEY_ROW_RISE; key++)
        if (kind != THRONG_PRESET_STADIUM && throng_key_value(place, key))
            return throng_fail_on(r->err, throng_key_value(place, key),
                                  "only a stadium has seats; expected preset: stadium");
    double sides[2];
    RETURN_IF_FAILED(read_size(place, sides, r->err));
    throng_preset **out = &r->scene->preset;
    switch (kind) {
    case THRONG_PRESET_CITY: return throng_city_create(out, r->err);
    case THRONG_PRESET_STADIUM: return read_stadium(place, out, r->err);
    case THRONG_PRESET_MOSQUE: return throng_mosque_create(out, r->err);
    case THRONG_PRESET_OPEN: return throng_open_ground_create(sides[0], sides[1], out, r->err);
    case THRONG_PRESET_FOREST: return throng_forest_create(out, r->err);
    default: return THRONG_OK;
    }
}

throng_status throng_add_preset_area(const throng_named_box *area, throng_shape *shape,
                                     throng_error *err) {
    enum { SIDES = 48 };
    if (!area->round) return throng_shape_add_box(shape, area->box, err);
    throng_point *points;
    RETURN_IF_FAILED(throng_shape_add_ring(shape, THRONG_OUTLINE, SIDES, &points, err));
    throng_trace_ellipse(area->box, SIDES, points);
    return THRONG_OK;
}

void throng_take_preset_view(throng_scene *scene, const throng_node *root) {
    const throng_viewpoint *view = scene->preset ? scene->preset->view : NULL;
    if (!view || throng_key_value(root, KEY_CAMERA) || scene->camera_names[0]) return;
    scene->camera.automatic = 0;
    scene->camera.fov = view->fov;
    memcpy(scene->camera.from, view->from, sizeof view->from);
    memcpy(scene->camera.to, view->to, sizeof view->to);
}

throng_status throng_check_solemn(throng_scene_reader *r, const throng_node *name) {
    static const char *const fitting[] = {"none", "walk", "child",      "older",
                                          "limp", "cane", "wheelchair", NULL};
    const throng_preset *preset = r->scene->preset;
    if (!preset || !preset->solemn || throng_word_index(fitting, name->text) >= 0) return THRONG_OK;
    return throng_fail_on(r->err, name,
                          "'%.60s' does not belong in a place of worship, where people only walk "
                          "and turn; expected no action, and a style such as walk, cane or "
                          "wheelchair",
                          name->text);
}
