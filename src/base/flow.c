#include "base/flow.h"

#include <string.h>

enum { MOST_CHILDREN = 64, DEEPEST = 12 };

typedef struct scanner {
    const char *at;
    throng_flow *room;
    uint32_t nodes, entries, items, bytes; // How much of the room is taken.
} scanner;

static char peek(scanner *s) {
    while (*s->at == ' ') s->at++;
    return *s->at;
}

static bool take(scanner *s, char mark) {
    if (peek(s) != mark) return false;
    s->at += mark != '\0';
    return true;
}

static const throng_node *keep(scanner *s, throng_node node) {
    if (s->nodes == THRONG_FLOW_NODES) return NULL;
    s->room->nodes[s->nodes] = node;
    return &s->room->nodes[s->nodes++];
}

static const throng_node *scan_word(scanner *s) {
    const char *start = s->at;
    uint32_t length = (uint32_t)strcspn(start, ",:[]{}");
    s->at += length;
    while (length && start[length - 1] == ' ') length--;
    if (!length || length >= THRONG_FLOW_BYTES - s->bytes) return NULL;
    char *text = memcpy(s->room->text + s->bytes, start, length);
    text[length] = '\0';
    s->bytes += length + 1;
    return keep(s, (throng_node){.kind = THRONG_NODE_TEXT, .count = length, .text = text});
}

static const throng_node *scan_children(scanner *s, char end, int depth);

static const throng_node *scan_value(scanner *s, int depth) {
    if (take(s, '{')) return scan_children(s, '}', depth + 1);
    if (take(s, '[')) return scan_children(s, ']', depth + 1);
    return scan_word(s);
}

// Every child is a node that has been kept, so there is always room to point to them.
static const throng_node *gather(scanner *s, const throng_entry *children, uint32_t count) {
    throng_node node = {.kind = children->key ? THRONG_NODE_MAP : THRONG_NODE_LIST, .count = count};
    if (children->key) node.entries = s->room->entries + s->entries;
    else node.items = s->room->items + s->items;
    for (uint32_t i = 0; i < count; i++) {
        if (!children[i].key != !children->key) return NULL;
        if (children->key) s->room->entries[s->entries++] = children[i];
        else s->room->items[s->items++] = children[i].value;
    }
    return keep(s, node);
}

static const throng_node *scan_children(scanner *s, char end, int depth) {
    throng_entry children[MOST_CHILDREN];
    uint32_t count = 0;
    do {
        if (count == MOST_CHILDREN || depth > DEEPEST) return NULL;
        throng_entry child = {.value = scan_value(s, depth)};
        if (child.value && child.value->kind == THRONG_NODE_TEXT && take(s, ':'))
            child = (throng_entry){child.value, scan_value(s, depth)};
        if (!child.value) return NULL;
        children[count++] = child;
    } while (take(s, ','));
    if (!take(s, end)) return NULL;
    return !end && count == 1 && !children->key ? children->value : gather(s, children, count);
}

throng_status throng_flow_read(const char *text, throng_flow *room, const throng_node **out,
                               throng_error *err) {
    scanner s = {.at = text, .room = room};
    *out = scan_children(&s, '\0', 0);
    if (*out) return THRONG_OK;
    throng_excerpt shown = throng_excerpt_of(text, strlen(text));
    return throng_fail(err, THRONG_BAD_INPUT,
                       "cannot read '%s'; expected a value, 'a, b' or 'a: 1, b: 3', with at most "
                       "%d values",
                       shown.text, MOST_CHILDREN);
}
