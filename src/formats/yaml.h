// YAML, and so JSON, as a tree whose nodes know their lines.
#ifndef THRONG_FORMATS_YAML_H
#define THRONG_FORMATS_YAML_H

#include "base/error.h"
#include "formats/arena.h"
#include "formats/text.h"

#define THRONG_MAX_YAML_DEPTH 32
#define THRONG_MAX_YAML_KEYS 10000     // In one mapping.
#define THRONG_MAX_YAML_ANCHORS 200000 // In one text.
#define THRONG_MAX_YAML_SIZE 10000000  // Values, with aliases expanded; 32 bytes of text add one.

typedef enum throng_node_kind {
    THRONG_NODE_NULL,
    THRONG_NODE_TEXT, // Numbers too: the reader of each key knows what it wants.
    THRONG_NODE_LIST,
    THRONG_NODE_MAP,
} throng_node_kind;

// Aliases share nodes, so a node never changes once it is in a tree.
typedef struct throng_node {
    throng_origin origin;
    throng_node_kind kind;
    uint32_t count; // Bytes of text, items of a list, or entries of a mapping.
    union {
        const char *text;
        const struct throng_node **items;
        struct throng_entry *entries;
    };
} throng_node;

typedef struct throng_entry {
    const throng_node *key, *value; // The key is text.
} throng_entry;

// Reads one document. Aliases and `<<` merges are resolved, and duplicate keys are refused. The
// nodes live in `arena`, and point to `origin.file`.
throng_status throng_yaml_read(const char *text, throng_origin origin, throng_arena *arena,
                               const throng_node **out, throng_error *err);

// The entry's index, or `map->count` if the mapping has no such key.
uint32_t throng_node_index(const throng_node *map, const char *key);

// "'text'", "a list of 3", "a mapping" or "empty", for messages.
typedef struct throng_description {
    char text[72];
} throng_description;
throng_description throng_node_describe(const throng_node *node);

// `thing` is a node, or anything else with an origin.
#define throng_fail_on(err, thing, ...)                                                            \
    throng_fail_at((err), THRONG_BAD_INPUT, (thing)->origin.file, (thing)->origin.line, __VA_ARGS__)

#endif
