// `people.families`, which names characters, and those names where a look gives a family.
#include <stdio.h>
#include <string.h>

#include "base/try.h"
#include "formats/number.h"
#include "people/character.h"
#include "scene/read.h"

static throng_status load_family(throng_scene_reader *r, throng_entry entry) {
    throng_scene *scene = r->scene;
    double number;
    if (strcmp(entry.key->text, THRONG_BUILT_IN_FAMILY) == 0 ||
        throng_parse_number(entry.key->text, entry.key->count, &number))
        return throng_fail_on(r->err, entry.key,
                              "a family is called '%.60s'; expected a name that is neither a "
                              "number nor " THRONG_BUILT_IN_FAMILY,
                              entry.key->text);
    const char *path;
    RETURN_IF_FAILED(throng_read_path(r, entry.value, "the family", &path));
    throng_character **family = &scene->families[scene->family_count];
    throng_status status = throng_character_load(path, family, r->err);
    if (status != THRONG_OK) return throng_blame(entry.value->origin, "the family", status, r->err);
    r->family_names[++scene->family_count] = entry.key->text;
    for (uint32_t w = 0; w < (*family)->warning_count; w++) {
        const char *text = (*family)->warnings[w], *mark = strstr(text, "warning: ");
        RETURN_IF_FAILED(throng_scene_warn(scene, entry.value->origin, r->err, "%.*s%s",
                                           (int)(mark - text), text, mark + strlen("warning: ")));
    }
    return THRONG_OK;
}

throng_status throng_read_families(throng_scene_reader *r, const throng_node *map) {
    if (map && (map->kind != THRONG_NODE_MAP || map->count > THRONG_MAX_FAMILIES))
        return throng_key_fail(map, KEY_FAMILIES, r->err);
    uint32_t count = map ? map->count : 0;
    r->family_names = throng_arena_take(&r->scratch, count + 2, sizeof(const char *));
    r->scene->families = throng_arena_take(&r->scene->arena, count + 1, sizeof(throng_character *));
    if (!r->family_names || !r->scene->families) return throng_fail_memory(r->err);
    r->family_names[0] = THRONG_BUILT_IN_FAMILY;
    for (uint32_t i = 0; i < count; i++) RETURN_IF_FAILED(load_family(r, map->entries[i]));
    return THRONG_OK;
}

// Replaces `*node`, a family's name or number, with its number.
static throng_status number_family(throng_scene_reader *r, const throng_node **node) {
    double given = -1;
    if ((*node)->kind == THRONG_NODE_TEXT &&
        throng_parse_number((*node)->text, (*node)->count, &given) && given >= 0 &&
        given <= r->scene->family_count)
        return THRONG_OK;
    uint32_t number;
    RETURN_IF_FAILED(throng_find_name(r->family_names, *node, "family", &number, r->err));
    throng_node *copy = throng_arena_take(&r->scratch, 1, sizeof *copy);
    char *text = throng_arena_take(&r->scratch, 12, 1);
    if (!copy || !text) return throng_fail_memory(r->err);
    *copy = **node;
    copy->count = (uint32_t)snprintf(text, 12, "%u", number);
    copy->text = text;
    *node = copy;
    return THRONG_OK;
}

throng_status throng_read_family_names(throng_scene_reader *r, throng_entry *entry) {
    if (strcmp(entry->key->text, "family") != 0) return THRONG_OK;
    r->names_a_family = true;
    const throng_node *given = entry->value;
    bool is_map = given->kind == THRONG_NODE_MAP;
    if (!is_map && given->kind != THRONG_NODE_LIST) return number_family(r, &entry->value);
    throng_node *copy = throng_arena_take(&r->scratch, 1, sizeof *copy);
    void *room = throng_arena_take(&r->scratch, given->count + 1, sizeof(throng_entry));
    if (!copy || !room) return throng_fail_memory(r->err);
    *copy = *given;
    if (is_map) copy->entries = room;
    else copy->items = room;
    entry->value = copy;
    for (uint32_t i = 0; i < given->count; i++) {
        if (is_map) copy->entries[i] = given->entries[i];
        else copy->items[i] = given->items[i];
        RETURN_IF_FAILED(number_family(r, is_map ? &copy->entries[i].key : &copy->items[i]));
    }
    return THRONG_OK;
}

throng_status throng_share_out_families(throng_scene_reader *r) {
    throng_scene *scene = r->scene;
    if (scene->family_count == 0) return THRONG_OK;
    RETURN_IF_FAILED(throng_cast_set_families(scene->cast,
                                              (const throng_character *const *)scene->families,
                                              scene->family_count, r->err));
    if (r->names_a_family) return THRONG_OK;
    char all[24];
    (void)snprintf(all, sizeof all, "1..%u", scene->family_count);
    return throng_cast_set_text(scene->cast, 0, THRONG_EVERYBODY, THRONG_PIN, "family", all,
                                r->err);
}
