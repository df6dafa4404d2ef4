#include "scene/read.h"

#include <math.h>

#include "base/try.h"
#include "formats/number.h"
#include "scene/focus.h"

const throng_node *const *throng_items_of(const throng_node *const *node, uint32_t *count) {
    const throng_node *list = *node;
    *count = 1;
    if (list->kind != THRONG_NODE_LIST) return node;
    double number;
    if (list->count > 1 && list->items[0]->kind == THRONG_NODE_TEXT &&
        throng_parse_number(list->items[0]->text, list->items[0]->count, &number))
        return node;
    *count = list->count;
    return list->items;
}

throng_status throng_read_names(throng_scene_reader *r, const throng_node *map, throng_key key,
                                uint32_t most, const char ***names, uint32_t *count) {
    if (map && map->kind != THRONG_NODE_MAP && (map->kind != THRONG_NODE_LIST || map->count))
        return throng_key_fail(map, key, r->err);
    if (map && map->count > most)
        return throng_fail_on(r->err, map, "there are %u %s; expected at most %u", map->count,
                              throng_key_name(key), most);
    *count = map ? map->count : 0;
    *names = throng_arena_take(&r->scene->arena, *count + 1, sizeof **names);
    if (!*names) return throng_fail_memory(r->err);
    for (uint32_t i = 0; map && i < map->count; i++) {
        const throng_node *name = map->entries[i].key;
        (*names)[i] = throng_arena_text(&r->scene->arena, name->text, name->count);
        if (!(*names)[i]) return throng_fail_memory(r->err);
    }
    return THRONG_OK;
}

throng_status throng_find_name(const char *const *names, const throng_node *node, const char *noun,
                               uint32_t *index, throng_error *err) {
    const char *name = node->kind == THRONG_NODE_TEXT ? node->text : NULL;
    int found = name ? throng_word_index(names, name) : -1;
    if (found >= 0) {
        *index = (uint32_t)found;
        return THRONG_OK;
    }
    throng_description given = throng_node_describe(node);
    throng_word_list all = throng_words_listed(names);
    if (!names[0])
        return throng_fail_on(err, node, "unknown %s %s; expected a name from %ss, which has none",
                              noun, given.text, noun);
    if (!name)
        return throng_fail_on(err, node, "the %s is %s; expected %s", noun, given.text, all.text);
    return throng_fail_on(err, node, "unknown %s %s; did you mean '%.60s'? Expected %s", noun,
                          given.text, throng_word_nearest(names, name), all.text);
}

static throng_status read_version(const throng_node *root, throng_error *err) {
    uint64_t version = THRONG_SCENE_VERSION;
    RETURN_IF_FAILED(throng_key_whole(root, KEY_VERSION, &version, err));
    if (version == THRONG_SCENE_VERSION) return THRONG_OK;
    return throng_key_fail(throng_key_value(root, KEY_VERSION), KEY_VERSION, err);
}

static throng_status read_clock(throng_scene *scene, const throng_node *root, throng_error *err) {
    double duration = 60;
    RETURN_IF_FAILED(throng_key_whole(root, KEY_SEED, &scene->world.seed, err));
    RETURN_IF_FAILED(throng_key_number(root, KEY_DURATION, &duration, err));
    RETURN_IF_FAILED(throng_key_number(root, KEY_DT, &scene->world.time_step, err));
    scene->has_duration = throng_key_value(root, KEY_DURATION);
    scene->steps = throng_scene_ticks(scene, duration);
    return THRONG_OK;
}

static throng_status read_steering(throng_world_def *world, const throng_node *root,
                                   throng_error *err) {
    const throng_node *steering;
    uint64_t neighbours = world->neighbours;
    world->max_speed = fmin(world->max_speed, THRONG_MAX_STRIDE / world->time_step);
    RETURN_IF_FAILED(throng_key_map(root, KEY_STEERING, &steering, err));
    RETURN_IF_FAILED(throng_read_models(steering, world, err));
    RETURN_IF_FAILED(throng_key_whole(steering, KEY_NEIGHBOURS, &neighbours, err));
    RETURN_IF_FAILED(throng_key_number(steering, KEY_RANGE, &world->range, err));
    RETURN_IF_FAILED(throng_key_number(steering, KEY_HORIZON, &world->horizon, err));
    RETURN_IF_FAILED(throng_key_number(steering, KEY_MAX_SPEED, &world->max_speed, err));
    world->neighbours = (uint32_t)neighbours;
    const throng_node *max_speed = throng_key_value(steering, KEY_MAX_SPEED);
    if (max_speed && world->max_speed * world->time_step > THRONG_MAX_STRIDE)
        return throng_fail_on(
            err, max_speed,
            "max_speed is %g, too fast for a dt of %g; expected at most %g m a step",
            world->max_speed, world->time_step, THRONG_MAX_STRIDE);
    return THRONG_OK;
}

static throng_status warn_of_long_steps(throng_scene *scene, const throng_node *root,
                                        throng_error *err) {
    const throng_node *dt = throng_key_value(root, KEY_DT);
    if (!dt || scene->world.model == THRONG_ORCA || scene->world.time_step <= 0.15)
        return THRONG_OK;
    return throng_scene_warn(scene, dt->origin, err,
                             "a dt of %g slows the flow through doors, by about a quarter at 0.25 "
                             "and half at 0.5; for true times, use 0.15 or less",
                             scene->world.time_step);
}

static throng_status read_parts(throng_scene_reader *reader, const throng_node *root) {
    throng_scene *scene = reader->scene;
    throng_error *err = reader->err;
    throng_world_def_init(&scene->world);
    scene->world.seed = 1;
    RETURN_IF_FAILED(read_version(root, err)); // First, since a later version has other keys.
    RETURN_IF_FAILED(throng_key_check(root, KEY_SCENE, err));
    RETURN_IF_FAILED(read_clock(scene, root, err));
    RETURN_IF_FAILED(throng_read_recordings(reader, root));
    RETURN_IF_FAILED(read_steering(&scene->world, root, err));
    RETURN_IF_FAILED(warn_of_long_steps(scene, root, err));
    RETURN_IF_FAILED(throng_read_video(reader, root));
    RETURN_IF_FAILED(throng_read_place(reader, root));
    scene->world.place = scene->place;
    RETURN_IF_FAILED(throng_read_search(reader, root));
    RETURN_IF_FAILED(throng_read_signals(reader, root));
    RETURN_IF_FAILED(throng_read_assets(reader, root));
    RETURN_IF_FAILED(throng_read_scenery(reader, root));
    RETURN_IF_FAILED(throng_read_light(reader, root));
    RETURN_IF_FAILED(throng_read_controller(reader, root));
    RETURN_IF_FAILED(throng_read_barriers(reader, root));
    RETURN_IF_FAILED(throng_read_crowds(reader, root));
    RETURN_IF_FAILED(throng_read_shut(reader, root));
    RETURN_IF_FAILED(throng_read_flow(reader, root));
    RETURN_IF_FAILED(throng_read_machines(reader, root));
    RETURN_IF_FAILED(throng_read_focus(reader, root));
    RETURN_IF_FAILED(throng_read_camera(reader, root));
    throng_take_preset_view(scene, root);
    RETURN_IF_FAILED(throng_read_looks(reader, root));
    RETURN_IF_FAILED(throng_read_recorded_pictures(reader, root));
    RETURN_IF_FAILED(throng_read_overlays(reader, root));
    RETURN_IF_FAILED(throng_read_gauges(reader, root));
    RETURN_IF_FAILED(throng_read_match(reader, root));
    return throng_read_cues(reader, root);
}

throng_status throng_scene_read(throng_scene *scene, const throng_node *root, const char *text,
                                throng_error *err) {
    throng_scene_reader reader = {.scene = scene,
                                  .plan = scene->is_plan ? text : NULL,
                                  .recording = scene->is_recording ? text : NULL,
                                  .err = err};
    throng_status status = read_parts(&reader, root);
    throng_arena_clear(&reader.scratch);
    return status;
}
