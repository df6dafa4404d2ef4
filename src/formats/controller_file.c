#include "formats/controller_file.h"

#include <string.h>
#include <throng/scene.h>

#include "base/flow.h"
#include "base/try.h"
#include "formats/character_file.h"
#include "formats/take.h"
#include "formats/typist.h"
#include "formats/yaml.h"

static const struct section {
    const char *name, *about;
} sections[] = {
    {"motions", "Keyed curves, clips, and blend trees of those."},
    {"styles", "Ways of walking: which motions they swap, who they suit and what they carry."},
    {"actions", "What can be asked of somebody."},
    {"layers", "State machines. Later layers lie over earlier ones."},
};
enum { SECTION_COUNT = sizeof sections / sizeof *sections };

bool throng_controller_file_recognise(const char *path) {
    const char *keys[SECTION_COUNT + 1] = {0};
    for (int i = 0; i < SECTION_COUNT; i++) keys[i] = sections[i].name;
    return throng_yaml_file_is_marked(path, keys);
}

throng_status throng_controller_file_read(const char *path, throng_clip_listener *listener,
                                          throng_controller **out, throng_error *err) {
    if (throng_bvh_recognise(path) || throng_character_recognise(path))
        return throng_fail_at(err, THRONG_BAD_INPUT, path, 0,
                              "this is a clip or a character; expected a controller, such as "
                              "'motions: {walk: {clip: FILE}}'");
    throng_arena arena = {0};
    const throng_node *root;
    throng_status status = throng_yaml_load(path, &arena, &root, err);
    if (status == THRONG_OK)
        status = throng_controller_build(root, throng_clip_motion, listener, NULL, out, err);
    throng_arena_clear(&arena);
    return status;
}

throng_status throng_controller_load(const char *path, throng_controller **out, throng_error *err) {
    if (!path || !out)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "%s is NULL", path ? "out" : "path");
    *out = NULL;
    return throng_controller_file_read(path, NULL, out, err);
}

// ---- Writing ----

static void new_line(throng_typist *w, size_t indent) {
    throng_type(w, "\n");
    while (w->column < indent) throng_type(w, " ");
}

static void put_comment(throng_typist *w, const char *text, size_t indent) {
    for (bool first = true; *text; first = false) {
        size_t length = strcspn(text, " \n");
        if (first || w->column + 1 + length > THRONG_LINE_WIDTH) {
            new_line(w, indent);
            throng_type(w, "#");
        }
        throng_type(w, " ");
        throng_type_part(w, text, length);
        text += length + strspn(text + length, " \n");
    }
}

static bool needs_quotes(const char *word) {
    return strchr("*&!#|>%@`?\"", *word) || strstr(word, " #") || strcmp(word, "-") == 0;
}

static size_t length_of(const throng_node *node) {
    if (node->kind == THRONG_NODE_TEXT) return node->count + (needs_quotes(node->text) ? 2U : 0U);
    size_t length = 0;
    for (uint32_t i = 0; i < node->count; i++)
        length += node->kind == THRONG_NODE_LIST
                      ? 2 + length_of(node->items[i])
                      : 4 + length_of(node->entries[i].key) + length_of(node->entries[i].value);
    return length;
}

// On one line if it fits; otherwise it goes on at `indent`.
static void put_flow(throng_typist *w, const throng_node *node, size_t indent) {
    if (node->kind == THRONG_NODE_TEXT) {
        const char *quote = needs_quotes(node->text) ? "'" : "";
        throng_type(w, quote);
        throng_type(w, node->text);
        throng_type(w, quote);
        return;
    }
    bool is_list = node->kind == THRONG_NODE_LIST;
    throng_type(w, is_list ? "[" : "{");
    for (uint32_t i = 0; i < node->count; i++) {
        const throng_node *value = is_list ? node->items[i] : node->entries[i].value;
        size_t length = length_of(value) + (is_list ? 0 : length_of(node->entries[i].key) + 2);
        if (i) throng_type(w, ",");
        if (i && w->column + length + 3 > THRONG_LINE_WIDTH) new_line(w, indent);
        else if (i) throng_type(w, " ");
        if (!is_list) {
            put_flow(w, node->entries[i].key, indent);
            throng_type(w, ": ");
        }
        put_flow(w, value, indent + 2);
    }
    throng_type(w, is_list ? "]" : "}");
}

static void put_entry(throng_typist *w, throng_entry entry, size_t indent) {
    const throng_node *value = entry.value;
    new_line(w, indent);
    put_flow(w, entry.key, indent);
    throng_type(w, ":");
    bool is_long = w->column + 1 + length_of(value) > THRONG_LINE_WIDTH;
    if (is_long && value->kind == THRONG_NODE_MAP) {
        for (uint32_t i = 0; i < value->count; i++) put_entry(w, value->entries[i], indent + 2);
    } else if (is_long && value->kind == THRONG_NODE_LIST &&
               value->items[0]->kind == THRONG_NODE_MAP) {
        for (uint32_t i = 0; i < value->count; i++) {
            new_line(w, indent + 2);
            throng_type(w, "- ");
            put_flow(w, value->items[i], indent + 5);
        }
    } else {
        throng_type(w, " ");
        put_flow(w, value, w->column + 1);
    }
}

static throng_status put_section(throng_typist *w, const struct section *section) {
    throng_type(w, "\n");
    put_comment(w, section->about, 0);
    new_line(w, 0);
    throng_type(w, section->name);
    throng_type(w, ":");
    throng_builtin_entry entry;
    for (uint32_t i = 0, written = 0; throng_controller_builtin(i, &entry); i++) {
        if (strcmp(entry.section, section->name) != 0) continue;
        throng_flow room;
        const throng_node name = throng_text_node(entry.name), *value;
        RETURN_IF_FAILED(throng_flow_read(entry.flow, &room, &value, w->err));
        if (written++ && *entry.comment) throng_type(w, "\n");
        put_comment(w, entry.comment, 2);
        put_entry(w, (throng_entry){&name, value}, 2);
    }
    return w->status;
}

throng_status throng_controller_file_write(throng_output *output, throng_error *err) {
    throng_typist w = {.output = output, .err = err};
    throng_type(
        &w,
        "# The built-in controller. A file's entries are laid over the built-in ones by name, so"
        "\n# delete those that you do not change. `throng motion NAME --controller FILE --sheet"
        "\n# F.png` draws the result, and a scene takes it with `motion: FILE`."
        "\nversion: 1");
    for (int i = 0; i < SECTION_COUNT; i++) RETURN_IF_FAILED(put_section(&w, &sections[i]));
    throng_type(&w, "\n");
    return w.status;
}
