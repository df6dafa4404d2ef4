#include "study_variants.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/try.h"
#include "commands.h"
#include "formats/json.h"
#include "formats/number.h"
#include "formats/yaml.h"
#include "scene/scene.h"

#define AS_WRITTEN "As planned"

// Messages about the command line come from here.
static const throng_node typed = {.origin = {"throng study", 0, false}};

static throng_status add_variant(variants *all, const throng_node *where, const char *name,
                                 size_t length, throng_error *err) {
    if (all->count == MOST_VARIANTS)
        return throng_fail_on(err, where, "there are too many variants; expected at most %d",
                              MOST_VARIANTS);
    if (!length || length > 120)
        return throng_fail_on(err, where, "a variant's name has %zu bytes; expected from 1 to 120",
                              length);
    (void)snprintf(all->items[all->count++].name, VARIANT_TEXT_ROOM, "%.*s", (int)length, name);
    return THRONG_OK;
}

// To the latest variant.
static throng_status add_change(variants *all, const throng_node *where, const char *setting,
                                size_t length, throng_error *err) {
    variant *v = &all->items[all->count - 1];
    if (v->setting_count == MOST_CHANGES)
        return throng_fail_on(err, where, "'%.60s' has too many changes; expected at most %d",
                              v->name, MOST_CHANGES);
    const char *copy = throng_arena_text(&all->texts, setting, length);
    if (!copy) return throng_fail_memory(err);
    v->settings[v->setting_count++] = copy;
    return THRONG_OK;
}

// ---- Values, as --set takes them ----

static void spell_text(FILE *to, const char *text) {
    size_t plain = strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                "0123456789_./+-");
    if (plain && !text[plain] && strcmp(text, "null") != 0 && strcmp(text, "-") != 0) {
        (void)fputs(text, to);
        return;
    }
    (void)fputc('"', to);
    for (; *text; text++)
        if ((unsigned char)*text < ' ') (void)fprintf(to, "\\x%02x", (unsigned)*text);
        else (void)fprintf(to, "%s%c", strchr("\"\\", *text) ? "\\" : "", *text);
    (void)fputc('"', to);
}

static void spell(FILE *to, const throng_node *node) {
    if (node->kind == THRONG_NODE_NULL) (void)fputs("null", to);
    if (node->kind == THRONG_NODE_TEXT) spell_text(to, node->text);
    if (node->kind != THRONG_NODE_LIST && node->kind != THRONG_NODE_MAP) return;
    bool is_list = node->kind == THRONG_NODE_LIST;
    (void)fputc(is_list ? '[' : '{', to);
    for (uint32_t i = 0; i < node->count; i++) {
        if (i) (void)fputs(", ", to);
        if (!is_list) spell(to, node->entries[i].key);
        if (!is_list) (void)fputs(": ", to);
        spell(to, is_list ? node->items[i] : node->entries[i].value);
    }
    (void)fputc(is_list ? ']' : '}', to);
}

// "key=value". NULL if there is no memory.
static const char *spell_setting(variants *all, const char *key, const throng_node *value) {
    char *text = NULL;
    size_t length = 0;
    FILE *to = open_memstream(&text, &length);
    if (!to) return NULL;
    (void)fprintf(to, "%s=", key);
    spell(to, value);
    const char *kept = fclose(to) == 0 ? throng_arena_text(&all->texts, text, length) : NULL;
    free(text);
    return kept;
}

// ---- The file ----

static const throng_node *value_of(const throng_node *map, const char *key) {
    uint32_t index = throng_node_index(map, key);
    const throng_node *value = index < map->count ? map->entries[index].value : NULL;
    return value && value->kind != THRONG_NODE_NULL ? value : NULL;
}

static throng_status refuse(const throng_node *node, const char *what, const char *expected,
                            throng_error *err) {
    throng_description found = throng_node_describe(node);
    return throng_fail_on(err, node, "%.80s is %s; expected %s", what, found.text, expected);
}

static throng_status read_variant(variants *all, const throng_entry *entry, throng_error *err) {
    const throng_node *changes = entry->value;
    RETURN_IF_FAILED(add_variant(all, entry->key, entry->key->text, entry->key->count, err));
    if (changes->kind == THRONG_NODE_NULL) return THRONG_OK;
    if (changes->kind != THRONG_NODE_MAP)
        return refuse(changes, entry->key->text,
                      "keys of the scene and their values, as in {shut: east, crowds.0.count: 900}",
                      err);
    for (const throng_entry *e = changes->entries; e < changes->entries + changes->count; e++) {
        const char *setting = spell_setting(all, e->key->text, e->value);
        if (!setting) return throng_fail_memory(err);
        RETURN_IF_FAILED(add_change(all, e->key, setting, strlen(setting), err));
    }
    return THRONG_OK;
}

static throng_status check_file(const throng_node *root, throng_error *err) {
    static const char *const keys[] = {"version", "seeds", "variants", "vary", NULL};
    if (root->kind != THRONG_NODE_MAP)
        return refuse(root, "the file", "keys such as version and variants", err);
    const throng_node *version = value_of(root, "version");
    if (version && (version->kind != THRONG_NODE_TEXT || strcmp(version->text, "1") != 0))
        return refuse(version, "version", "1, the only version that this throng reads", err);
    for (const throng_entry *e = root->entries; e < root->entries + root->count; e++)
        if (throng_word_index(keys, e->key->text) < 0)
            return throng_fail_on(err, e->key,
                                  "unknown key '%.60s'; did you mean '%s'? Expected version, "
                                  "seeds, variants or vary",
                                  e->key->text, throng_word_nearest(keys, e->key->text));
    return THRONG_OK;
}

static throng_status read_file(variants *all, const throng_node *root, uint32_t *seeds,
                               throng_error *err) {
    RETURN_IF_FAILED(check_file(root, err));
    const throng_node *count = value_of(root, "seeds"), *named = value_of(root, "variants");
    uint64_t number = *seeds;
    if (count && (count->kind != THRONG_NODE_TEXT || !throng_parse_whole(count->text, &number)))
        number = 0;
    if (count && (number < 1 || number > MOST_STUDY_SEEDS))
        return refuse(count, "seeds", "a whole number from 1 to 1000", err);
    *seeds = (uint32_t)number;
    if (named && named->kind != THRONG_NODE_MAP)
        return refuse(named, "variants", "names and changes, as in {East shut: {shut: east}}", err);
    for (uint32_t i = 0; named && i < named->count; i++)
        RETURN_IF_FAILED(read_variant(all, &named->entries[i], err));
    return THRONG_OK;
}

static throng_status read_sweeps(variants *all, const throng_node *map, throng_error *err) {
    if (map->kind != THRONG_NODE_MAP)
        return refuse(map, "vary", "keys and their values, as in {crowds.0.count: [600, 900]}",
                      err);
    for (const throng_entry *e = map->entries; e < map->entries + map->count; e++) {
        if (e->value->kind != THRONG_NODE_LIST || !e->value->count)
            return refuse(e->value, e->key->text, "a list of the values to try", err);
        const char *list = spell_setting(all, "", e->value); // "=[a, b]"
        const char *values =
            list ? throng_arena_text(&all->texts, list + 2, strlen(list) - 3) : NULL;
        if (!values) return throng_fail_memory(err);
        RETURN_IF_FAILED(variants_vary(all, "vary", e->key->text, e->key->count, values, err));
    }
    return THRONG_OK;
}

// ---- The command line ----

// "NAME: KEY=VALUE; KEY=VALUE". The name may have colons of its own.
static throng_status read_typed(variants *all, const char *text, throng_error *err) {
    const char *colon = strchr(text, ':');
    while (colon && colon[1 + strcspn(colon + 1, ":=")] != '=') colon = strchr(colon + 1, ':');
    if (!colon)
        return options_refuse("study", "--variant", text,
                              "'NAME: KEY=VALUE; KEY=VALUE', as in 'Full: crowds.0.count=900'",
                              err);
    RETURN_IF_FAILED(add_variant(all, &typed, text, (size_t)(colon - text), err));
    for (const char *at = colon + 1; *(at += strspn(at, "; "));) {
        size_t length = strcspn(at, ";");
        RETURN_IF_FAILED(add_change(all, &typed, at, length, err));
        at += length;
    }
    return THRONG_OK;
}

// Raises `*longest` to the length of `name`, if the list starts with the whole of it.
static void try_name(const char *list, const char *name, size_t *longest) {
    size_t length = name ? strlen(name) : 0;
    if (length > *longest && strncmp(list, name, length) == 0 &&
        (!list[length] || list[length] == ','))
        *longest = length;
}

// A name ends at a comma, unless the scene has a longer one. `scene` may be NULL.
static size_t first_name_in(const char *list, const throng_scene *scene) {
    size_t length = strcspn(list, ",");
    if (!scene) return length;
    for (size_t i = 0; i < scene->named_area_count; i++)
        try_name(list, scene->named_areas[i].name, &length);
    for (uint32_t i = 0; i < scene->plan.zone_count; i++)
        try_name(list, scene->plan.zones[i].name, &length);
    for (uint32_t i = 0; i < scene->link_count; i++) try_name(list, scene->link_names[i], &length);
    for (uint32_t i = 0; i < scene->barrier_count; i++)
        try_name(list, scene->barriers[i].name, &length);
    for (uint32_t i = 0; i < scene->crowd_count; i++)
        for (uint32_t j = 0; scene->crowds[i].stop_names && j < scene->crowds[i].stop_count; j++)
            try_name(list, scene->crowds[i].stop_names[j], &length);
    return length;
}

static throng_status read_shut(variants *all, const char *text, const throng_scene *scene,
                               throng_error *err) {
    char name[VARIANT_TEXT_ROOM] = "";
    throng_node names[MOST_CHANGES];
    const throng_node *items[MOST_CHANGES];
    throng_node list = {.kind = THRONG_NODE_LIST, .items = items};
    for (const char *at = text; *(at += strspn(at, ", ")) && list.count < MOST_CHANGES;) {
        size_t length = first_name_in(at, scene), used = strlen(name);
        const char *one = throng_arena_text(&all->texts, at, length);
        if (!one) return throng_fail_memory(err);
        (void)snprintf(name + used, sizeof name - used, "%s%s ", used ? "and " : "", one);
        names[list.count] = throng_text_node(one);
        items[list.count] = &names[list.count];
        list.count++;
        at += length;
    }
    if (!list.count) return options_refuse("study", "--shut", text, "the name of an exit", err);
    (void)snprintf(name + strlen(name), sizeof name - strlen(name), "shut");
    RETURN_IF_FAILED(add_variant(all, &typed, name, strlen(name), err));
    const char *setting = spell_setting(all, "shut", list.count > 1 ? &list : items[0]);
    return setting ? add_change(all, &typed, setting, strlen(setting), err)
                   : throng_fail_memory(err);
}

static throng_status read_shuts(variants *all, const option_texts *texts, throng_error *err) {
    throng_scene *scene = NULL;
    throng_status status = THRONG_OK;
    for (uint32_t i = 0; i < texts->count && status == THRONG_OK; i++) {
        if (!scene && strchr(texts->items[i], ','))
            status = variants_load(all, 0, NULL, &scene, err);
        if (status == THRONG_OK) status = read_shut(all, texts->items[i], scene, err);
    }
    throng_scene_destroy(scene);
    return status;
}

// ---- All together ----

static throng_status check_variants(const variants *all, throng_error *err) {
    for (const variant *v = all->items; v < all->items + all->count; v++) {
        for (const variant *other = all->items; other < v; other++)
            if (strcmp(other->name, v->name) == 0)
                return throng_fail_on(
                    err, &typed, "two variants are named '%.60s'; expected a name each", v->name);
        for (uint32_t i = 0; i < v->setting_count; i++)
            if (strncmp(v->settings[i], "seed=", 5) == 0)
                return throng_fail_on(err, &typed,
                                      "'%.60s' sets the seed, but all variants share their seeds; "
                                      "expected --seed or --seeds",
                                      v->name);
    }
    return THRONG_OK;
}

throng_status study_variants_list(const variant_request *request, variants *all, uint32_t *seeds,
                                  throng_error *err) {
    const throng_node *root = NULL;
    if (request->file) {
        RETURN_IF_FAILED(throng_yaml_load(request->file, &all->texts, &root, err));
        RETURN_IF_FAILED(read_file(all, root, seeds, err));
    }
    const throng_node *sweeps = root ? value_of(root, "vary") : NULL;
    if (!all->count && (request->named.count || request->shut.count))
        RETURN_IF_FAILED(add_variant(all, &typed, AS_WRITTEN, strlen(AS_WRITTEN), err));
    RETURN_IF_FAILED(read_shuts(all, &request->shut, err));
    for (uint32_t i = 0; i < request->named.count; i++)
        RETURN_IF_FAILED(read_typed(all, request->named.items[i], err));
    if (sweeps) RETURN_IF_FAILED(read_sweeps(all, sweeps, err));
    RETURN_IF_FAILED(variants_vary_each(all, &request->varied, err));
    if (!all->count)
        RETURN_IF_FAILED(add_variant(all, &typed, AS_WRITTEN, strlen(AS_WRITTEN), err));
    return check_variants(all, err);
}

bool variant_file_recognise(const char *path) {
    return throng_yaml_file_is_marked(path, (const char *const[]){"variants", "vary", NULL});
}

throng_status check_variant_file(const char *path, bool as_json, throng_error *err) {
    variants all = {.command = "check"};
    uint32_t seeds = 0;
    throng_status status = study_variants_list(&(variant_request){.file = path}, &all, &seeds, err);
    if (status == THRONG_OK && as_json) {
        json_t *names = json_array();
        for (uint32_t i = 0; i < all.count; i++)
            json_array_append_new(names, throng_json_text(all.items[i].name));
        status = print_json(json_pack("{ss so}", "kind", "variants", "variants", names), err);
    } else if (status == THRONG_OK)
        printf("%s is a valid file of %u variant%s. throng study checks them against a scene.\n",
               path, all.count, all.count == 1 ? "" : "s");
    variants_clear(&all);
    return status;
}
