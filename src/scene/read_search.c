// The keys `steering.search` and `steering.voronoi`.
#include "base/try.h"
#include "scene/read.h"
#include "world/check_search.h"

static throng_status read_count(const throng_node *map, throng_key key, uint32_t *count,
                                throng_error *err) {
    uint64_t whole = *count;
    RETURN_IF_FAILED(throng_key_whole(map, key, &whole, err));
    *count = (uint32_t)whole;
    return THRONG_OK;
}

throng_status throng_read_search(throng_scene_reader *r, const throng_node *root) {
    throng_world_def *def = &r->scene->world;
    throng_error *err = r->err;
    const throng_node *steering = throng_key_value(root, KEY_STEERING), *map;
    int search = THRONG_SEARCH_BANDS;
    RETURN_IF_FAILED(throng_key_word(steering, KEY_SEARCH, &search, err));
    def->search = (throng_search_kind)search;
    RETURN_IF_FAILED(throng_key_map(steering, KEY_VORONOI, &map, err));
    RETURN_IF_FAILED(throng_key_number(map, KEY_VORONOI_CELL, &def->voronoi_cell, err));
    RETURN_IF_FAILED(throng_key_number(map, KEY_VORONOI_RADIUS, &def->voronoi_radius, err));
    RETURN_IF_FAILED(read_count(map, KEY_VORONOI_RAYS, &def->voronoi_rays, err));
    RETURN_IF_FAILED(read_count(map, KEY_VORONOI_ANGLE, &def->voronoi_angle, err));
    RETURN_IF_FAILED(read_count(map, KEY_VORONOI_FEELERS, &def->voronoi_feelers, err));

    // With a radius that always passes, any fault is the cell's.
    throng_world_def probe = *def;
    probe.voronoi_radius = def->voronoi_cell;
    const throng_node *culprit = throng_key_value(map, KEY_VORONOI_CELL);
    throng_status status = throng_check_search(&probe, err);
    if (status == THRONG_OK) {
        culprit = throng_key_value(map, KEY_VORONOI_RADIUS);
        status = throng_check_search(def, err);
    }
    if (status == THRONG_OK) return status;
    if (!culprit) culprit = throng_key_value(steering, KEY_SEARCH);
    return throng_blame(culprit->origin, "steering", status, err);
}
