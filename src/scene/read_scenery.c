// The key `scenery`: fixtures from glTF files.
#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "render/escort.h"
#include "render/fixture_mesh.h"
#include "scene/read.h"

#define RADIANS_PER_DEGREE 0.017453292519943295

// A file that is named again is shared.
static throng_status load_file(throng_scene_reader *r, const throng_node *node, const char **names,
                               const throng_fixture **out) {
    throng_scene *scene = r->scene;
    int known = node->kind == THRONG_NODE_TEXT ? throng_word_index(names, node->text) : -1;
    if (known >= 0) {
        *out = scene->fixture_files[known];
        return THRONG_OK;
    }
    const char *path;
    RETURN_IF_FAILED(throng_read_path(r, node, "the scenery", &path));
    throng_fixture **fixture = &scene->fixture_files[scene->fixture_file_count];
    throng_status status = throng_fixture_load(path, fixture, r->err);
    if (status != THRONG_OK) return throng_blame(node->origin, "the scenery", status, r->err);
    names[scene->fixture_file_count++] = node->text;
    *out = *fixture;
    for (const char *const *warning = throng_fixture_warnings(*fixture); *warning; warning++)
        RETURN_IF_FAILED(throng_scene_add_warning(scene, *warning, r->err));
    return THRONG_OK;
}

static throng_status read_fixture(throng_scene_reader *r, const throng_node *item,
                                  const char **names, throng_shown_fixture *out) {
    const throng_node *map = item->kind == THRONG_NODE_TEXT ? NULL : item;
    if (map) RETURN_IF_FAILED(throng_key_check(map, KEY_SCENERY, r->err));
    const throng_node *file = map ? throng_key_value(map, KEY_FIXTURE_FILE) : item;
    const throng_node *at = throng_key_value(map, KEY_FIXTURE_AT);
    if (!file)
        return throng_fail_on(r->err, item, "the scenery has no file; expected a glTF or GLB");
    *out = (throng_shown_fixture){.scale = 1};
    if (at)
        RETURN_IF_FAILED(throng_key_coordinates(at, KEY_FIXTURE_AT, at->count == 2 ? 2 : 3,
                                                out->position, r->err));
    if (!at || at->count == 2) // Or a hill would bury it.
        out->position[2] =
            throng_ground_under(r->scene->place, 0, out->position[0], out->position[1]);
    RETURN_IF_FAILED(throng_key_number(map, KEY_FIXTURE_TURN, &out->angle, r->err));
    out->angle *= RADIANS_PER_DEGREE;
    RETURN_IF_FAILED(throng_key_number(map, KEY_FIXTURE_SCALE, &out->scale, r->err));
    RETURN_IF_FAILED(load_file(r, file, names, &out->fixture));
    double reach = out->scale * throng_fixture_reach(out->fixture);
    if (reach <= THRONG_MAX_FIXTURE_REACH) return THRONG_OK;
    return throng_fail_on(r->err, item,
                          "the scenery reaches %.4g m from its origin; expected a scale that keeps "
                          "it within %g km",
                          reach, THRONG_MAX_FIXTURE_REACH / 1000);
}

throng_status throng_read_scenery(throng_scene_reader *r, const throng_node *root) {
    throng_scene *scene = r->scene;
    const throng_node *list = throng_key_value(root, KEY_SCENERY);
    const throng_plan_setting *setting = &scene->plan.setting;
    if (!list && !setting->mesh) return THRONG_OK;
    uint32_t count = 0;
    const throng_node *const *items = list ? throng_items_of(&list, &count) : NULL;
    if (count > THRONG_MAX_FIXTURES)
        return throng_fail_on(r->err, list, "the scenery has %u items; expected at most %d", count,
                              THRONG_MAX_FIXTURES);
    const char **names = throng_arena_take(&r->scratch, count + 1, sizeof *names);
    scene->fixtures = throng_arena_take(&scene->arena, count + 1, sizeof *scene->fixtures);
    scene->fixture_files = throng_arena_take(&scene->arena, count + 1, sizeof(throng_fixture *));
    if (!names || !scene->fixtures || !scene->fixture_files) return throng_fail_memory(r->err);
    throng_script *script = &scene->script;
    script->lamps = throng_arena_take(&scene->arena, count + 1, sizeof *script->lamps);
    if (!script->lamps) return throng_fail_memory(r->err);
    if (setting->mesh)
        scene->fixtures[scene->fixture_count++] =
            (throng_shown_fixture){.fixture = setting->mesh, .scale = setting->mesh_scale};
    for (uint32_t i = 0; i < count; i++) {
        const throng_node *signal = items[i]->kind == THRONG_NODE_MAP
                                        ? throng_key_value(items[i], KEY_FIXTURE_WHILE)
                                        : NULL;
        throng_lamp *lamp = signal ? &script->lamps[script->lamp_count++] : NULL;
        RETURN_IF_FAILED(read_fixture(
            r, items[i], names, lamp ? &lamp->shown : &scene->fixtures[scene->fixture_count++]));
        if (lamp) RETURN_IF_FAILED(throng_read_lamp(r, signal, lamp));
    }
    return THRONG_OK;
}
