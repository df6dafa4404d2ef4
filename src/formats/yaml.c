#include "formats/yaml.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <yaml.h>

#include "base/memory.h"
#include "base/try.h"

typedef const throng_node *node_ref;

typedef struct anchor {
    const struct anchor *next;
    const char *name;
    node_ref node;
    size_t size;
} anchor;

enum { ANCHOR_CHAINS = 4096 };

typedef struct reader {
    yaml_parser_t parser;
    yaml_event_t event;
    const char *text;
    throng_origin origin;
    throng_arena *arena;
    throng_error *err;
    size_t size;       // As THRONG_MAX_YAML_SIZE counts it.
    node_ref *pending; // Children of the lists and mappings that are still open.
    size_t pending_count;
    uint32_t anchor_count;
    const anchor *anchors[ANCHOR_CHAINS];
} reader;

static uint32_t file_line(const reader *r, size_t line) {
    return r->origin.line + (r->origin.keeps_lines ? (uint32_t)line : 0);
}

#define fail_on_line(r, line, ...)                                                                 \
    throng_fail_at((r)->err, THRONG_BAD_INPUT, (r)->origin.file, file_line(r, line), __VA_ARGS__)
#define fail_here(r, ...) fail_on_line(r, (r)->event.start_mark.line, __VA_ARGS__)

// ---- Events ----

// Whether a #rrggbb after a colon has turned the rest of its line into a comment, up to this line.
static bool has_bare_colour(const char *text, const char *line) {
    const char *end = line + strcspn(line, "\n");
    for (const char *at = text; (at = strstr(at, ": #")) && at < end; at++)
        if (strspn(at + 3, "0123456789abcdefABCDEF") == 6 && strchr(",}] ", at[9])) return true;
    return false;
}

static throng_status fail_to_parse(const reader *r) {
    const yaml_parser_t *parser = &r->parser;
    if (parser->error == YAML_MEMORY_ERROR) return throng_fail_memory(r->err);
    bool by_offset = parser->error == YAML_READER_ERROR;
    size_t line = 0;
    const char *start = r->text; // Of the line at fault. A fault at the very end is on the last.
    for (const char *end; (end = strchr(start, '\n')) && end[1]; start = end + 1, line++)
        if (by_offset ? (size_t)(end - r->text) >= parser->problem_offset
                      : line == parser->problem_mark.line)
            break;
    if (memchr(start, '\t', strspn(start, " \t")))
        return fail_on_line(r, line,
                            "broken YAML: the line is indented with a tab; expected spaces");
    if (has_bare_colour(r->text, start))
        return fail_on_line(
            r, line,
            "broken YAML: %s; a colour needs quotes, as in '#ff0000', or its # starts a comment",
            parser->problem);
    if (!parser->context || !r->origin.keeps_lines)
        return fail_on_line(r, line, "broken YAML: %s", parser->problem);
    return fail_on_line(r, line, "broken YAML: %s, %s that starts on line %u", parser->problem,
                        parser->context, file_line(r, parser->context_mark.line));
}

static throng_status next_event(reader *r) {
    yaml_event_delete(&r->event);
    return yaml_parser_parse(&r->parser, &r->event) ? THRONG_OK : fail_to_parse(r);
}

static throng_status grow_by(reader *r, size_t size) {
    r->size += size;
    if (r->size <= THRONG_MAX_YAML_SIZE) return THRONG_OK;
    return fail_here(r, "the YAML is too large; expected at most %d values, with aliases expanded",
                     THRONG_MAX_YAML_SIZE);
}

// ---- Anchors ----

static const anchor **chain_of(reader *r, const char *name) {
    uint32_t hash = 0;
    while (*name) hash = 31 * hash + (unsigned char)*name++;
    return &r->anchors[hash % ANCHOR_CHAINS];
}

static throng_status add_anchor(reader *r, const char *name, node_ref node, size_t size) {
    if (++r->anchor_count > THRONG_MAX_YAML_ANCHORS)
        return throng_fail_on(r->err, node, "too many anchors; expected at most %d",
                              THRONG_MAX_YAML_ANCHORS);
    anchor *added = throng_arena_take(r->arena, 1, sizeof *added);
    if (!added) return throng_fail_memory(r->err);
    const anchor **chain = chain_of(r, name);
    *added = (anchor){*chain, name, node, size};
    *chain = added;
    return THRONG_OK;
}

// A node gets its anchor only once it is complete, so it cannot contain itself.
static throng_status read_alias(reader *r, node_ref *out) {
    const char *name = (const char *)r->event.data.alias.anchor;
    for (const anchor *known = *chain_of(r, name); known; known = known->next) {
        if (strcmp(known->name, name) != 0) continue;
        *out = known->node;
        return grow_by(r, known->size);
    }
    throng_excerpt shown = throng_excerpt_of(name, strlen(name));
    return fail_here(r, "the alias *%s names nothing; expected a whole value marked &%s before it",
                     shown.text, shown.text);
}

// ---- Mappings ----

static int compare_entries(const void *left, const void *right) {
    node_ref a = ((const throng_entry *)left)->key, b = ((const throng_entry *)right)->key;
    int order = strcmp(a->text, b->text);
    return order ? order : (a->origin.line > b->origin.line) - (a->origin.line < b->origin.line);
}

static throng_status refuse_duplicates(reader *r, const throng_node *map) {
    throng_entry *sorted = throng_allocate(NULL, map->count, sizeof *sorted);
    if (!sorted) return throng_fail_memory(r->err);
    memcpy(sorted, map->entries, map->count * sizeof *sorted);
    qsort(sorted, map->count, sizeof *sorted, compare_entries);
    throng_status status = THRONG_OK;
    for (uint32_t i = 1; i < map->count && status == THRONG_OK; i++) {
        node_ref first = sorted[i - 1].key, second = sorted[i].key;
        if (strcmp(first->text, second->text) != 0) continue;
        throng_description name = throng_node_describe(second);
        status =
            throng_fail_on(r->err, second, "duplicate key %s; expected each key once", name.text);
    }
    throng_release(NULL, sorted);
    return status;
}

// Replaces the `<<` entry with those entries of its mappings that are not there already.
static throng_status apply_merge(reader *r, throng_node *map) {
    enum { MOST_KEYS = 256 }; // Each is compared with every other.
    uint32_t at = throng_node_index(map, "<<");
    if (at == map->count) return THRONG_OK;
    node_ref value = map->entries[at].value;
    const node_ref *sources = value->kind == THRONG_NODE_LIST ? value->items : &value;
    uint32_t source_count = value->kind == THRONG_NODE_LIST ? value->count : 1, most = map->count;
    for (uint32_t i = 0; i < source_count; i++) {
        most += sources[i]->count;
        if (sources[i]->kind != THRONG_NODE_MAP || most > MOST_KEYS)
            return throng_fail_on(r->err, map->entries[at].key,
                                  "cannot merge this; expected mappings, of %d keys at most in all",
                                  MOST_KEYS);
    }
    throng_entry *entries = throng_arena_take(r->arena, most, sizeof *entries);
    if (!entries) return throng_fail_memory(r->err);
    memcpy(entries, map->entries, map->count * sizeof *entries);
    entries[at] = entries[--map->count];
    map->entries = entries;
    for (uint32_t i = 0; i < source_count; i++)
        for (uint32_t j = 0; j < sources[i]->count; j++)
            if (throng_node_index(map, sources[i]->entries[j].key->text) == map->count)
                entries[map->count++] = sources[i]->entries[j];
    return THRONG_OK;
}

static throng_status finish_map(reader *r, throng_node *map, const node_ref *children,
                                uint32_t count) {
    map->count = count / 2;
    if (map->count > THRONG_MAX_YAML_KEYS)
        return throng_fail_on(r->err, map, "the mapping has %u keys; expected at most %d",
                              map->count, THRONG_MAX_YAML_KEYS);
    map->entries = throng_arena_take(r->arena, map->count, sizeof *map->entries);
    if (!map->entries) return throng_fail_memory(r->err);
    for (uint32_t i = 0; i < map->count; i++) {
        node_ref key = children[2 * i];
        throng_description found = throng_node_describe(key);
        if (key->kind != THRONG_NODE_TEXT)
            return throng_fail_on(r->err, key, "a key is %s; expected a name", found.text);
        map->entries[i] = (throng_entry){key, children[2 * i + 1]};
    }
    RETURN_IF_FAILED(refuse_duplicates(r, map));
    return apply_merge(r, map);
}

// ---- Nodes ----

static throng_status read_scalar(reader *r, throng_node *node) {
    static const char *const nulls[] = {"", "~", "null", "Null", "NULL", NULL};
    const char *text = (const char *)r->event.data.scalar.value;
    size_t length = r->event.data.scalar.length;
    yaml_scalar_style_t style = r->event.data.scalar.style;
    if (strlen(text) != length) return fail_here(r, "a text holds a zero; expected plain text");
    if (style == YAML_PLAIN_SCALAR_STYLE && throng_word_index(nulls, text) >= 0) return THRONG_OK;
    RETURN_IF_FAILED(grow_by(r, length / 32));
    node->kind = THRONG_NODE_TEXT;
    node->count = (uint32_t)length;
    node->text = throng_arena_text(r->arena, text, length);
    node->origin.keeps_lines = r->origin.keeps_lines && style == YAML_LITERAL_SCALAR_STYLE;
    node->origin.line += node->origin.keeps_lines; // The text starts under its "|".
    return node->text ? THRONG_OK : throng_fail_memory(r->err);
}

static throng_status read_node(reader *r, int depth, node_ref *out);

static throng_status read_children(reader *r, int depth, throng_node *node) {
    if (depth >= THRONG_MAX_YAML_DEPTH)
        return fail_here(r, "the YAML is nested too deeply; expected at most %d levels",
                         THRONG_MAX_YAML_DEPTH);
    node->kind = r->event.type == YAML_MAPPING_START_EVENT ? THRONG_NODE_MAP : THRONG_NODE_LIST;
    size_t first = r->pending_count;
    for (;;) {
        RETURN_IF_FAILED(next_event(r));
        if (r->event.type == YAML_MAPPING_END_EVENT || r->event.type == YAML_SEQUENCE_END_EVENT)
            break;
        node_ref child = NULL;
        RETURN_IF_FAILED(read_node(r, depth + 1, &child));
        if (!throng_reserve_items(NULL, &r->pending, r->pending_count + 1, sizeof(node_ref)))
            return throng_fail_memory(r->err);
        r->pending[r->pending_count++] = child;
    }
    uint32_t count = (uint32_t)(r->pending_count - first);
    r->pending_count = first;
    if (node->kind == THRONG_NODE_MAP) return finish_map(r, node, r->pending + first, count);
    node->count = count;
    node->items = throng_arena_take(r->arena, count, sizeof(node_ref));
    if (!node->items) return throng_fail_memory(r->err);
    memcpy(node->items, r->pending + first, count * sizeof(node_ref));
    return THRONG_OK;
}

static const char *anchor_of(const yaml_event_t *event) {
    if (event->type == YAML_SCALAR_EVENT) return (const char *)event->data.scalar.anchor;
    if (event->type == YAML_MAPPING_START_EVENT)
        return (const char *)event->data.mapping_start.anchor;
    return (const char *)event->data.sequence_start.anchor;
}

// Reads the node that starts with the event in hand, and stops on its last event.
static throng_status read_node(reader *r, int depth, node_ref *out) {
    if (r->event.type == YAML_ALIAS_EVENT) return read_alias(r, out);
    size_t size_before = r->size;
    RETURN_IF_FAILED(grow_by(r, 1));
    throng_node *node = throng_arena_take(r->arena, 1, sizeof *node);
    const char *marked = anchor_of(&r->event);
    const char *name = marked ? throng_arena_text(r->arena, marked, strlen(marked)) : NULL;
    if (!node || (marked && !name)) return throng_fail_memory(r->err);
    node->origin = (throng_origin){r->origin.file, file_line(r, r->event.start_mark.line), false};
    RETURN_IF_FAILED(r->event.type == YAML_SCALAR_EVENT ? read_scalar(r, node)
                                                        : read_children(r, depth, node));
    *out = node;
    return name ? add_anchor(r, name, node, r->size - size_before) : THRONG_OK;
}

// Empty documents, as a stray "---" makes, are passed over.
static throng_status read_stream(reader *r, node_ref *out) {
    throng_node *nothing = throng_arena_take(r->arena, 1, sizeof *nothing);
    if (!nothing) return throng_fail_memory(r->err);
    nothing->origin = r->origin;
    *out = nothing;
    do {
        RETURN_IF_FAILED(next_event(r));
        if (r->event.type != YAML_DOCUMENT_START_EVENT) continue;
        RETURN_IF_FAILED(next_event(r));
        node_ref document = nothing;
        RETURN_IF_FAILED(read_node(r, 0, &document));
        if (document->kind == THRONG_NODE_NULL) continue;
        if (*out != nothing)
            return throng_fail_on(r->err, document, "a second YAML document; expected only one");
        *out = document;
    } while (r->event.type != YAML_STREAM_END_EVENT);
    return THRONG_OK;
}

throng_status throng_yaml_read(const char *text, throng_origin origin, throng_arena *arena,
                               const throng_node **out, throng_error *err) {
    reader r = {.text = text, .origin = origin, .arena = arena, .err = err};
    if (!yaml_parser_initialize(&r.parser)) return throng_fail_memory(err);
    yaml_parser_set_input_string(&r.parser, (const unsigned char *)text, strlen(text));
    r.pending = throng_allocate(NULL, 64, sizeof(node_ref));
    throng_status status = r.pending ? read_stream(&r, out) : throng_fail_memory(err);
    yaml_event_delete(&r.event);
    yaml_parser_delete(&r.parser);
    throng_release(NULL, r.pending);
    return status;
}
