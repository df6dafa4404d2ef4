// The keys `overlays` and `cut_above`.
#include "base/try.h"
#include "render/overlay_defaults.h"
#include "scene/navigation.h"
#include "scene/read.h"

static throng_status read_shown(const throng_node *list, uint32_t *shown, throng_error *err) {
    static const char *const words[] = {THRONG_OVERLAY_WORDS, NULL};
    if (!list) return THRONG_OK;
    uint32_t count = 0, index = 0;
    const throng_node *const *items = throng_items_of(&list, &count);
    for (uint32_t i = 0; i < count; i++) {
        RETURN_IF_FAILED(throng_find_name(words, items[i], "overlay", &index, err));
        *shown |= 1U << index;
    }
    return THRONG_OK;
}

// With no name, the overlay takes the first that is painted, or else the first.
static throng_status read_shown_map(throng_scene_reader *r, const throng_node *overlays) {
    throng_script *script = &r->scene->script;
    const char *known[THRONG_MAX_MAPS + 1] = {0};
    uint32_t count = 0, index = 0; // Signals follow the maps.
    for (; count < script->map_count && script->maps[count].kind != THRONG_MAP_SIGNAL; count++) {
        known[count] = script->maps[count].name;
        if (script->maps[count].kind == THRONG_MAP_PAINT &&
            script->maps[index].kind != THRONG_MAP_PAINT)
            index = count;
    }
    const throng_node *name = throng_key_value(overlays, KEY_OVERLAY_MAP);
    if (name) RETURN_IF_FAILED(throng_find_name(known, name, "map", &index, r->err));
    const throng_node *show = throng_key_value(overlays, KEY_SHOW);
    if (name && !show) r->scene->overlays.shown |= THRONG_OVERLAY_MAP;
    script->shown_map = count ? index + 1 : 0;
    if (count || !show || !(r->scene->overlays.shown & THRONG_OVERLAY_MAP)) return THRONG_OK;
    return throng_fail_on(r->err, show, "there is no map to show; expected some under maps");
}

static throng_status check_landscape(throng_scene_reader *r, const throng_node *show) {
    if (!(r->scene->overlays.shown & THRONG_OVERLAY_LANDSCAPE)) return THRONG_OK;
    for (uint32_t i = 0; i < r->scene->crowd_count; i++)
        if (r->scene->crowds[i].quest) return THRONG_OK;
    return throng_fail_on(r->err, show,
                          "there is no landscape to show; expected a crowd with a swarm");
}

throng_status throng_read_overlays(throng_scene_reader *r, const throng_node *root) {
    throng_overlay_def *def = &r->scene->overlays;
    throng_error *err = r->err;
    *def = throng_overlay_defaults();
    const throng_node *map;
    uint64_t serial = 0;
    bool legend = true;
    RETURN_IF_FAILED(throng_key_map(root, KEY_OVERLAYS, &map, err));
    RETURN_IF_FAILED(read_shown(throng_key_value(map, KEY_SHOW), &def->shown, err));
    if (def->shown & THRONG_OVERLAY_FLOW && !r->scene->first_carried)
        RETURN_IF_FAILED(
            throng_scene_warn(r->scene, throng_key_value(map, KEY_SHOW)->origin, err,
                              "there is no flow to show; give a crowd navigation: flow"));
    RETURN_IF_FAILED(read_shown_map(r, map));
    RETURN_IF_FAILED(check_landscape(r, throng_key_value(map, KEY_SHOW)));
    RETURN_IF_FAILED(throng_read_shown_policy(r, map));
    RETURN_IF_FAILED(throng_key_whole(map, KEY_OVERLAY_PERSON, &serial, err));
    RETURN_IF_FAILED(throng_key_flag(map, KEY_LEGEND, &legend, err));
    RETURN_IF_FAILED(throng_key_number(map, KEY_TRAIL_SECONDS, &def->trail_seconds, err));
    RETURN_IF_FAILED(throng_key_number(map, KEY_TOP_SPEED, &def->top_speed, err));
    RETURN_IF_FAILED(throng_key_number(map, KEY_TOP_DENSITY, &def->top_density, err));
    const throng_world_def *world = &r->scene->world;
    bool cells = false;
    RETURN_IF_FAILED(throng_key_flag(map, KEY_OVERLAY_CELLS, &cells, err));
    def->voronoi_radius = world->voronoi_radius;
    def->voronoi_cell = cells ? world->voronoi_cell : 0;
    if (world->search == THRONG_SEARCH_VORONOI) {
        def->view_angle = world->voronoi_angle;
        def->view_range = world->range;
    }
    RETURN_IF_FAILED(throng_key_number(map, KEY_VIEW_ANGLE, &def->view_angle, err));
    RETURN_IF_FAILED(throng_key_number(map, KEY_VIEW_RANGE, &def->view_range, err));
    if (serial > r->scene->people)
        return throng_fail_on(err, throng_key_value(map, KEY_OVERLAY_PERSON),
                              "person is %u; expected the id of one of the scene's %u people",
                              (uint32_t)serial, r->scene->people);
    def->serial = (uint32_t)serial;
    def->legend = legend;

    const throng_node *cut = throng_key_value(root, KEY_CUT_ABOVE);
    r->scene->cut_above = THRONG_NO_CUT;
    if (!cut) return THRONG_OK;
    return throng_find_name(r->scene->storey_names, cut, "storey", &r->scene->cut_above, err);
}
