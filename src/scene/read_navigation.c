// A crowd's key `navigation`, and the overlay's key `policy`.
#include <math.h>

#include "base/try.h"
#include "formats/number.h"
#include "scene/navigation.h"
#include "world/navigator_calls.h"

enum { BY_WAYS, BY_MDP, BY_FLOW };
#define FAINT 0.25 // What arriving must be worth across a storey, as a share of walking for ever.

static throng_status read_costs(throng_scene_reader *r, const throng_node *list,
                                throng_navigator_def *def) {
    const throng_script *script = &r->scene->script;
    const char *known[THRONG_MAX_MAPS + 1] = {0};
    for (uint32_t i = 0; i < script->map_count; i++) known[i] = script->maps[i].name;
    const throng_node *const *names = throng_items_of(&list, &def->cost_count);
    throng_map *maps = throng_arena_take(&r->scene->arena, def->cost_count, sizeof *maps);
    if (!maps) return throng_fail_memory(r->err);
    for (uint32_t i = 0, index = 0; i < def->cost_count; i++) {
        RETURN_IF_FAILED(throng_find_name(known, names[i], "map", &index, r->err));
        maps[i] = script->maps[index];
        if (maps[i].kind != THRONG_MAP_HEIGHT)
            return throng_fail_on(r->err, names[i],
                                  "'%.60s' cannot give costs; expected a map with kind: height",
                                  known[index]);
    }
    def->costs = maps;
    return THRONG_OK;
}

static throng_status read_rewards(throng_scene_reader *r, const throng_node *node, uint32_t stops,
                                  throng_navigator_def *def) {
    bool is_list = node->kind == THRONG_NODE_LIST;
    def->reward_count = is_list ? node->count : stops;
    double *rewards = throng_arena_take(&r->scene->arena, def->reward_count, sizeof *rewards);
    if (!rewards) return throng_fail_memory(r->err);
    for (uint32_t i = 0; i < def->reward_count; i++) {
        const throng_node *item = is_list ? node->items[i] : node;
        if (item->kind != THRONG_NODE_TEXT ||
            !throng_parse_number(item->text, item->count, &rewards[i]))
            return throng_key_fail(item, KEY_MDP_REWARD, r->err);
    }
    def->rewards = rewards;
    return THRONG_OK;
}

static throng_status read_settings(throng_scene_reader *r, const throng_node *map, uint32_t stops,
                                   throng_navigator_def *def) {
    const struct {
        throng_key key;
        double *number;
    } numbers[] = {{KEY_MDP_CELL, &def->cell},         {KEY_MDP_CLEARANCE, &def->clearance},
                   {KEY_MDP_DISCOUNT, &def->discount}, {KEY_MDP_SLIP, &def->slip},
                   {KEY_MDP_RADIUS, &def->radius},     {KEY_MDP_PERIOD, &def->period},
                   {KEY_MDP_CROWDING, &def->crowding}};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        RETURN_IF_FAILED(throng_key_number(map, numbers[i].key, numbers[i].number, r->err));
    if (!(def->discount > 0 && def->discount <= 1))
        return throng_key_fail(throng_key_value(map, KEY_MDP_DISCOUNT), KEY_MDP_DISCOUNT, r->err);
    const throng_node *costs = throng_key_value(map, KEY_MDP_COSTS);
    const throng_node *reward = throng_key_value(map, KEY_MDP_REWARD);
    if (costs) RETURN_IF_FAILED(read_costs(r, costs, def));
    return reward ? read_rewards(r, reward, stops, def) : THRONG_OK;
}

// A textbook's discount is for a move on a small board. Here it is for a metre, and can leave the
// goal worth less than keeping clear of a jam for good.
static throng_status warn_of_a_faint_goal(throng_scene_reader *r, const throng_node *settings,
                                          const throng_crowd *crowd) {
    const throng_navigator_def *def = crowd->navigation;
    double across = 0, reward = def->reward_count ? -INFINITY : 0, rate = -log(def->discount);
    for (uint32_t i = 0; i < def->reward_count; i++) reward = fmax(reward, def->rewards[i]);
    for (uint32_t i = 0; i < crowd->stop_count; i++) {
        throng_box b =
            throng_area_bounds(throng_place_ground(r->scene->place, crowd->stops[i].storey));
        across = fmax(across, hypot(b.x1 - b.x0, b.y1 - b.y0));
    }
    if ((1 + reward * rate) * exp(-rate * across) >= FAINT) return THRONG_OK;
    return throng_scene_warn(
        r->scene, throng_key_value(settings, KEY_MDP_DISCOUNT)->origin, r->err,
        "a discount of %g for each metre leaves a stop %.0f m away worth so "
        "little that people may never go; raise the reward, or use %.4g or more",
        def->discount, across, ceil(1e4 * pow(FAINT, 1 / across)) / 1e4);
}

throng_status throng_read_navigation(throng_scene_reader *r, const throng_node *map,
                                     throng_crowd *crowd) {
    const throng_node *node = throng_key_value(map, KEY_NAVIGATION);
    if (!node) return THRONG_OK;
    const throng_node *settings = node->kind == THRONG_NODE_MAP ? node : NULL;
    int method = BY_MDP;
    if (settings) RETURN_IF_FAILED(throng_key_check(settings, KEY_NAVIGATION, r->err));
    RETURN_IF_FAILED(throng_key_word(settings ? settings : map,
                                     settings ? KEY_NAVIGATION_METHOD : KEY_NAVIGATION, &method,
                                     r->err));
    throng_navigator_def *def = throng_arena_take(&r->scene->arena, 1, sizeof *def);
    if (!def) return throng_fail_memory(r->err);
    throng_navigator_def_init(def);
    RETURN_IF_FAILED(read_settings(r, settings, crowd->stop_count, def));
    crowd->carried = method == BY_FLOW;
    if (crowd->carried && settings && settings->count > 1)
        return throng_fail_on(r->err, node,
                              "these settings are for mdp; expected those of a flow under the "
                              "scene's key 'flow'");
    if (method != BY_MDP) return THRONG_OK;
    if (crowd->circles || crowd->weighs_queues)
        return throng_fail_on(r->err, node, "a crowd that navigates by mdp cannot %s",
                              crowd->circles ? "circle; expected a route of points and areas"
                                             : "choose the quickest, since its policy weighs jams "
                                               "itself; expected no 'choose'");
    crowd->navigation = def;
    crowd->has_clearance = throng_key_value(settings, KEY_MDP_CLEARANCE);
    RETURN_IF_FAILED(throng_blame(
        node->origin, "the navigation",
        throng_navigator_check(def, r->scene->place, crowd->stops, crowd->stop_count, r->err),
        r->err));
    return def->discount < 1 ? warn_of_a_faint_goal(r, settings, crowd) : THRONG_OK;
}

throng_status throng_read_shown_policy(throng_scene_reader *r, const throng_node *overlays) {
    throng_scene *scene = r->scene;
    const throng_node *map, *show = throng_key_value(overlays, KEY_SHOW);
    uint64_t crowd = 0, stop = 0;
    int colour = 0;
    while (crowd < scene->crowd_count && !scene->crowds[crowd].navigation) crowd++;
    RETURN_IF_FAILED(throng_key_map(overlays, KEY_OVERLAY_POLICY, &map, r->err));
    RETURN_IF_FAILED(throng_key_whole(map, KEY_POLICY_CROWD, &crowd, r->err));
    RETURN_IF_FAILED(throng_key_whole(map, KEY_POLICY_STOP, &stop, r->err));
    RETURN_IF_FAILED(throng_key_word(map, KEY_POLICY_COLOUR, &colour, r->err));
    if (map && !show) scene->overlays.shown |= THRONG_OVERLAY_POLICY;
    scene->shown_policy = (throng_shown_policy){(uint32_t)crowd, (uint32_t)stop, colour == 1};
    if (!(scene->overlays.shown & THRONG_OVERLAY_POLICY)) return THRONG_OK;
    const throng_node *blamed = map ? map : show;
    if (crowd >= scene->crowd_count || !scene->crowds[crowd].navigation)
        return throng_fail_on(r->err, blamed,
                              "there is no policy to show; expected a crowd with navigation: mdp");
    if (stop < scene->crowds[crowd].stop_count) return THRONG_OK;
    return throng_fail_on(r->err, blamed, "stop is %u; expected 0 to %u", (uint32_t)stop,
                          scene->crowds[crowd].stop_count - 1);
}
