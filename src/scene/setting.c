#include "scene/setting.h"

#include <stdio.h>
#include <string.h>

#include "base/try.h"
#include "formats/number.h"

typedef const throng_node *node_ref;

typedef struct change {
    throng_origin origin;
    const char *names[THRONG_MAX_YAML_DEPTH + 1]; // The parts of the path, ending with NULL.
    node_ref value;
    throng_arena *arena;
    throng_error *err;
} change;

static throng_status split_path(change *c, const char *path, size_t length) {
    char *rest = throng_arena_text(c->arena, path, length);
    if (!rest) return throng_fail_memory(c->err);
    for (int depth = 0; rest; depth++) {
        char *dot = strchr(rest, '.');
        if (dot) *dot = '\0';
        if (!*rest || strchr(rest, '[') || depth == THRONG_MAX_YAML_DEPTH)
            return throng_fail_on(c->err, c, "expected key.path=value, as in crowds.0.count=50");
        c->names[depth] = rest;
        rest = dot ? dot + 1 : NULL;
    }
    return THRONG_OK;
}

static throng_status changed(const change *c, node_ref old, int depth, node_ref *out);

// Only what is there is removed, so that a misspelt name is still refused by its reader.
static bool removes(const change *c, int depth, uint32_t index, uint32_t count) {
    return !c->names[depth + 1] && c->value->kind == THRONG_NODE_NULL && index < count;
}

// `list` is a copy that still shares its items with the original.
static throng_status change_item(const change *c, throng_node *list, int depth) {
    uint64_t index;
    if (!throng_parse_whole(c->names[depth], &index) || index > list->count) {
        throng_excerpt name = throng_excerpt_of(c->names[depth], strlen(c->names[depth]));
        return throng_fail_on(c->err, c,
                              "'%s' picks nothing from a list of %u; expected an index that counts "
                              "from 0, or %u to add one",
                              name.text, list->count, list->count);
    }
    node_ref *items = throng_arena_take(c->arena, list->count + 1, sizeof(node_ref));
    if (!items) return throng_fail_memory(c->err);
    if (list->count) memcpy(items, list->items, list->count * sizeof(node_ref));
    list->items = items;
    if (removes(c, depth, (uint32_t)index, list->count)) {
        memmove(items + index, items + index + 1, (--list->count - index) * sizeof(node_ref));
        return THRONG_OK;
    }
    list->count += index == list->count;
    return changed(c, items[index], depth + 1, &items[index]);
}

static throng_status change_entry(const change *c, throng_node *map, int depth) {
    const char *name = c->names[depth];
    uint32_t index = throng_node_index(map, name);
    throng_entry *entries = throng_arena_take(c->arena, map->count + 1, sizeof *entries);
    throng_node *key = throng_arena_take(c->arena, 1, sizeof *key);
    if (!entries || !key) return throng_fail_memory(c->err);
    if (map->count) memcpy(entries, map->entries, map->count * sizeof *entries);
    map->entries = entries;
    if (removes(c, depth, index, map->count)) {
        memmove(entries + index, entries + index + 1, (--map->count - index) * sizeof *entries);
        return THRONG_OK;
    }
    if (index == map->count) {
        *key = (throng_node){c->origin, THRONG_NODE_TEXT, (uint32_t)strlen(name), {.text = name}};
        entries[map->count++].key = key;
    }
    return changed(c, entries[index].value, depth + 1, &entries[index].value);
}

// Every node on the path is copied, since an alias elsewhere may share it.
static throng_status changed(const change *c, node_ref old, int depth, node_ref *out) {
    if (!c->names[depth]) {
        *out = c->value;
        return THRONG_OK;
    }
    throng_node *node = throng_arena_take(c->arena, 1, sizeof *node);
    if (!node) return throng_fail_memory(c->err);
    uint64_t index;
    node->origin = c->origin;
    node->kind = throng_parse_whole(c->names[depth], &index) ? THRONG_NODE_LIST : THRONG_NODE_MAP;
    if (old && (old->kind == THRONG_NODE_LIST || old->kind == THRONG_NODE_MAP)) *node = *old;
    *out = node;
    return node->kind == THRONG_NODE_LIST ? change_item(c, node, depth)
                                          : change_entry(c, node, depth);
}

throng_status throng_setting_apply(const char *setting, const char *file, throng_arena *arena,
                                   const throng_node **root, throng_error *err) {
    char source[500];
    throng_excerpt shown = throng_excerpt_of(setting, strlen(setting));
    (void)snprintf(source, sizeof source, "%.400s: --set %s", file, shown.text);
    change c = {.arena = arena, .err = err};
    c.origin.file = throng_arena_text(arena, source, strlen(source));
    if (!c.origin.file) return throng_fail_memory(err);
    const char *equals = strchr(setting, '=');
    if (!equals || !equals[1])
        return throng_fail_on(
            err, &c, "there is no value; expected key.path=value, as in crowds.0.count=50");
    RETURN_IF_FAILED(split_path(&c, setting, (size_t)(equals - setting)));
    RETURN_IF_FAILED(throng_yaml_read(equals + 1, c.origin, arena, &c.value, err));
    return changed(&c, *root, 0, root);
}
