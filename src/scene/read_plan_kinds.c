// The keys `map`, `image`, `level` and `islands` of a place.
#include <math.h>

#include "base/try.h"
#include "scene/read.h"

static throng_status read_choice(const throng_node *map, throng_key key, throng_said *out,
                                 throng_error *err) {
    bool said = false;
    RETURN_IF_FAILED(throng_key_flag(map, key, &said, err));
    if (throng_key_value(map, key)) *out = said ? THRONG_SAID_YES : THRONG_SAID_NO;
    return THRONG_OK;
}

static throng_status read_frame(const throng_node *map, throng_map_options *out,
                                throng_error *err) {
    const throng_node *origin = throng_key_value(map, KEY_GEO_ORIGIN);
    const throng_node *bounds = throng_key_value(map, KEY_GEO_BOUNDS);
    double v[4];
    if (origin) {
        RETURN_IF_FAILED(throng_key_coordinates(origin, KEY_GEO_ORIGIN, 2, v, err));
        if (fabs(v[0]) > 180 || fabs(v[1]) > 90)
            return throng_key_fail(origin, KEY_GEO_ORIGIN, err);
        out->origin = (throng_point){v[0], v[1]};
    }
    if (bounds) {
        RETURN_IF_FAILED(throng_key_coordinates(bounds, KEY_GEO_BOUNDS, 4, v, err));
        if (v[0] >= v[2] || v[1] >= v[3]) return throng_key_fail(bounds, KEY_GEO_BOUNDS, err);
        out->bounds = (throng_box){v[0], v[1], v[2], v[3]};
    }
    out->has_origin = origin != NULL;
    out->has_bounds = bounds != NULL;
    return THRONG_OK;
}

static throng_status read_map(const throng_node *map, throng_map_options *out, throng_error *err) {
    int walk = -1;
    RETURN_IF_FAILED(throng_key_word(map, KEY_GEO_WALK, &walk, err));
    out->walk = (throng_map_walk)(walk + 1);
    RETURN_IF_FAILED(read_choice(map, KEY_GEO_SWAP, &out->swap, err));
    RETURN_IF_FAILED(throng_key_number(map, KEY_GEO_PATH_WIDTH, &out->path_width, err));
    RETURN_IF_FAILED(throng_key_number(map, KEY_GEO_BUILDING_HEIGHT, &out->building_height, err));
    RETURN_IF_FAILED(throng_key_number(map, KEY_GEO_LEVEL_HEIGHT, &out->level_height, err));
    return read_frame(map, out, err);
}

static throng_status read_image(const throng_node *map, throng_image_options *out,
                                throng_error *err) {
    int exits = -1, starts = -1;
    RETURN_IF_FAILED(throng_key_word(map, KEY_IMAGE_EXITS, &exits, err));
    RETURN_IF_FAILED(throng_key_word(map, KEY_IMAGE_STARTS, &starts, err));
    out->exits = (throng_mark_hue)(exits + 1);
    out->starts = (throng_mark_hue)(starts + 1);
    out->has_lettering = throng_key_value(map, KEY_IMAGE_LETTERING) != NULL;
    RETURN_IF_FAILED(throng_key_number(map, KEY_IMAGE_LETTERING, &out->lettering, err));
    RETURN_IF_FAILED(throng_key_number(map, KEY_IMAGE_WIDTH, &out->width, err));
    RETURN_IF_FAILED(throng_key_number(map, KEY_IMAGE_DARK, &out->dark, err));
    RETURN_IF_FAILED(throng_key_number(map, KEY_IMAGE_THINNEST, &out->thinnest, err));
    RETURN_IF_FAILED(throng_key_number(map, KEY_IMAGE_WIDEST_DOOR, &out->widest_door, err));
    return throng_key_flag(map, KEY_IMAGE_INVERT, &out->invert, err);
}

static throng_status read_level(const throng_node *map, throng_level_options *out,
                                throng_error *err) {
    int up = 0;
    RETURN_IF_FAILED(throng_key_word(map, KEY_LEVEL_UP, &up, err));
    out->z_up = up == 1;
    RETURN_IF_FAILED(throng_key_number(map, KEY_LEVEL_SLOPE, &out->slope, err));
    RETURN_IF_FAILED(throng_key_number(map, KEY_LEVEL_STEP, &out->step, err));
    RETURN_IF_FAILED(throng_key_number(map, KEY_LEVEL_HEADROOM, &out->headroom, err));
    RETURN_IF_FAILED(throng_key_number(map, KEY_LEVEL_CELL, &out->cell, err));
    return read_choice(map, KEY_LEVEL_DRAW, &out->draw, err);
}

throng_status throng_read_plan_kinds(const throng_node *place, throng_plan_options *options,
                                     throng_error *err) {
    const throng_node *map, *image, *level;
    RETURN_IF_FAILED(throng_key_number(place, KEY_ISLANDS, &options->islands, err));
    RETURN_IF_FAILED(throng_key_map(place, KEY_PLAN_MAP, &map, err));
    RETURN_IF_FAILED(throng_key_map(place, KEY_PLAN_IMAGE, &image, err));
    RETURN_IF_FAILED(throng_key_map(place, KEY_PLAN_LEVEL, &level, err));
    if (map) RETURN_IF_FAILED(read_map(map, &options->map, err));
    if (image) RETURN_IF_FAILED(read_image(image, &options->image, err));
    return level ? read_level(level, &options->level, err) : THRONG_OK;
}
