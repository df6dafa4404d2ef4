#include "formats/algorithm_file.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/decimal.h"
#include "base/try.h"
#include "formats/yaml.h"
#include "swarm/algorithm.h"

enum { VERSION = 1, MOST_SWITCHES = 32 };

const char *const throng_algorithm_names[] = {"firefly", "pso", "abc", NULL};

const char *throng_algorithm_source(const char *name) {
    size_t length = strlen(name);
    for (const throng_algorithm_text *t = throng_algorithm_texts; t->name; t++)
        if (strncmp(t->name, name, length) == 0 && strcmp(t->name + length, ".yaml") == 0)
            return t->text;
    return NULL;
}

bool throng_algorithm_file_recognise(const char *path) {
    return throng_yaml_file_is_marked(path, (const char *const[]){"moves", NULL});
}

static const throng_node *value_of(const throng_node *map, const char *key) {
    uint32_t index = throng_node_index(map, key);
    return index < map->count ? map->entries[index].value : NULL;
}

static const throng_switch *switch_named(const char *name) {
    for (const throng_switch *s = throng_switches; s->name; s++)
        if (strcmp(s->name, name) == 0) return s;
    return NULL;
}

// `noun` is what the keys of `what` are called.
static throng_status check_keys(const throng_node *map, const char *what, const char *noun,
                                const char *const *known, throng_error *err) {
    if (map->kind != THRONG_NODE_MAP)
        return throng_fail_on(err, map, "%s is %s; expected a mapping, with keys such as %s", what,
                              throng_node_describe(map).text, known[0]);
    for (uint32_t i = 0; i < map->count; i++) {
        const throng_node *key = map->entries[i].key;
        if (throng_word_index(known, key->text) >= 0) continue;
        const throng_switch *stray = switch_named(key->text);
        if (stray)
            return throng_fail_on(err, key, "%s is in %s; expected it in a move's %s", stray->name,
                                  what, stray->group);
        throng_description found = throng_node_describe(key);
        const char *meant = throng_word_meant(known, key->text);
        if (meant)
            return throng_fail_on(err, key, "unknown %s %s in %s; did you mean '%s'?", noun,
                                  found.text, what, meant);
        char list[MOST_SWITCHES * 24] = "";
        for (const char *const *word = known; *word; word++)
            (void)snprintf(list + strlen(list), sizeof list - strlen(list), "%s%s",
                           word == known ? ""
                           : word[1]     ? ", "
                                         : " or ",
                           *word);
        return throng_fail_on(err, key, "unknown %s %s in %s; expected %s", noun, found.text, what,
                              list);
    }
    return THRONG_OK;
}

static throng_status read_switch(const throng_switch *s, const throng_node *node,
                                 throng_move_def *move, throng_error *err) {
    static const char *const flags[] = {"false", "true", "no", "yes", "off", "on", "0", "1"};
    const char *text = node->kind == THRONG_NODE_TEXT ? node->text : "";
    throng_word_list expected = {"true or false"};
    double value = NAN;
    if (s->kind == THRONG_SWITCH_FLAG) {
        for (size_t i = 0; i < sizeof flags / sizeof *flags; i++)
            if (strcasecmp(text, flags[i]) == 0) value = (double)(i % 2);
    } else if (s->kind == THRONG_SWITCH_WORD) {
        value = throng_word_index(s->words, text);
        expected = throng_words_listed(s->words);
    } else {
        bool whole = s->kind == THRONG_SWITCH_WHOLE;
        if (!throng_parse_number(text, strlen(text), &value) || (whole && value != floor(value)))
            value = NAN;
        (void)snprintf(expected.text, sizeof expected.text, "a %snumber from %.10g to %.10g",
                       whole ? "whole " : "", s->low, s->high);
    }
    if (!(value >= s->low && value <= s->high))
        return throng_fail_on(err, node, "%s is %s; expected %s", s->name,
                              throng_node_describe(node).text, expected.text);
    throng_switch_set(s, move, value);
    return THRONG_OK;
}

static throng_status read_group(const throng_node *group, const char *name, throng_move_def *move,
                                throng_error *err) {
    if (!group || group->kind == THRONG_NODE_NULL) return THRONG_OK;
    const char *known[MOST_SWITCHES] = {0}, **end = known;
    for (const throng_switch *s = throng_switches; s->name; s++)
        if (strcmp(s->group, name) == 0) *end++ = s->name;
    RETURN_IF_FAILED(check_keys(group, name, "switch", known, err));
    for (const throng_switch *s = throng_switches; s->name; s++) {
        const throng_node *value = value_of(group, s->name);
        if (value) RETURN_IF_FAILED(read_switch(s, value, move, err));
    }
    return THRONG_OK;
}

// Leaves `out` alone if there is none.
static throng_status read_name(const throng_node *map, char *out, size_t room, throng_error *err) {
    const throng_node *name = value_of(map, "name");
    if (!name) return THRONG_OK;
    bool fits = name->kind == THRONG_NODE_TEXT && name->count && name->count < room;
    for (uint32_t i = 0; fits && i < name->count; i++) fits = (unsigned char)name->text[i] >= ' ';
    if (!fits)
        return throng_fail_on(err, name, "name is %s; expected one line of 1 to %zu bytes",
                              throng_node_describe(name).text, room - 1);
    memcpy(out, name->text, name->count + 1);
    return THRONG_OK;
}

static throng_status read_move(const throng_node *node, throng_algorithm *algorithm,
                               throng_error *err) {
    static const char *const keys[] = {"name", "update", "particle", "next_position", NULL};
    RETURN_IF_FAILED(check_keys(node, "a move", "key", keys, err));
    throng_move_def move;
    throng_move_def_init(&move);
    for (const char *const *group = keys + 1; *group; group++)
        RETURN_IF_FAILED(read_group(value_of(node, *group), *group, &move, err));
    throng_error why;
    if (throng_algorithm_add(algorithm, &move, &why))
        return throng_fail_on(err, node, "%s", why.message);
    return read_name(node, algorithm->move_names[algorithm->move_count - 1],
                     sizeof *algorithm->move_names, err);
}

static throng_status read_algorithm(const throng_node *root, throng_algorithm *algorithm,
                                    throng_error *err) {
    static const char *const keys[] = {"moves", "version", "name", NULL};
    // First, since a later version may have other keys.
    const throng_node *version = root->kind == THRONG_NODE_MAP ? value_of(root, "version") : NULL;
    uint64_t number = 0;
    if (version && (version->kind != THRONG_NODE_TEXT ||
                    !throng_parse_whole(version->text, &number) || number != VERSION))
        return throng_fail_on(err, version, "version is %s; this throng reads version %d",
                              throng_node_describe(version).text, VERSION);
    RETURN_IF_FAILED(check_keys(root, "the algorithm", "key", keys, err));
    RETURN_IF_FAILED(read_name(root, algorithm->name, sizeof algorithm->name, err));
    const throng_node *moves = value_of(root, "moves");
    if (!moves || moves->kind != THRONG_NODE_LIST || !moves->count)
        return throng_fail_on(err, moves ? moves : root, "moves is %s; expected a list of 1 to %d",
                              moves ? throng_node_describe(moves).text : "missing",
                              THRONG_MAX_MOVES);
    for (uint32_t i = 0; i < moves->count; i++)
        RETURN_IF_FAILED(read_move(moves->items[i], algorithm, err));
    return THRONG_OK;
}

throng_status throng_algorithm_load(const char *name_or_path, throng_algorithm **out,
                                    throng_error *err) {
    const char *path = name_or_path;
    if (!path || !out)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "%s is NULL", path ? "out" : "name_or_path");
    *out = NULL;
    const char *text = throng_algorithm_source(path);
    if (!text && !strpbrk(path, "./") && access(path, F_OK) != 0)
        return throng_fail(err, THRONG_BAD_INPUT, "unknown algorithm '%s'; expected a file, or %s",
                           throng_excerpt_of(path, strlen(path)).text,
                           throng_words_listed(throng_algorithm_names).text);
    const char *name = throng_file_name(path);
    throng_arena arena = {0};
    const throng_node *root;
    throng_algorithm *algorithm = NULL;
    throng_status status =
        text ? throng_yaml_read(text, (throng_origin){path, 1, true}, &arena, &root, err)
             : throng_yaml_load(path, &arena, &root, err);
    if (!status)
        status = throng_algorithm_create(throng_excerpt_of(name, strcspn(name, ".")).text,
                                         &algorithm, err);
    if (!status) status = read_algorithm(root, algorithm, err);
    throng_arena_clear(&arena);
    if (status) throng_algorithm_destroy(algorithm);
    else *out = algorithm;
    return status;
}
