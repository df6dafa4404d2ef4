// Lays a user's entries over the built-in ones, and compiles them section by section.
#include <string.h>

#include "base/memory.h"
#include "motion/builtin.h"
#include "motion/compile.h"

#define VERSION 1

bool throng_controller_builtin(uint32_t index, throng_builtin_entry *out) {
    static const throng_builtin_entry *const lists[] = {throng_builtin_gaits,
                                                        throng_builtin_styles,
                                                        throng_builtin_gestures,
                                                        throng_builtin_dances,
                                                        throng_builtin_seated,
                                                        throng_builtin_machines,
                                                        NULL};
    static const char *const sections[] = {"motions", "styles", "actions", "layers"};
    for (size_t s = 0; s < sizeof sections / sizeof *sections; s++)
        for (size_t i = 0; lists[i]; i++)
            for (const throng_builtin_entry *entry = lists[i]; entry->name; entry++) {
                if (entry->section[0] != sections[s][0] || index--) continue;
                *out = *entry;
                return true;
            }
    return false;
}

// ---- Sections ----

// The names of a section, the built-in ones first, each with its last value.
typedef struct section {
    throng_words *names;
    const char *flows[THRONG_MOST_WORDS + 1];
    const throng_node *nodes[THRONG_MOST_WORDS + 1]; // The user's, or NULL.
} section;

static uint32_t add_word(throng_words *words, const char *word) {
    int index = throng_word_index(words->list, word);
    if (index >= 0) return (uint32_t)index;
    words->list[words->count] = memcpy(words->text[words->count], word, strlen(word) + 1);
    return words->count++;
}

// NULL if the user has none.
static throng_status own_entries(throng_compiler *k, const throng_node *changes, const char *key,
                                 const throng_node **out) {
    *out = throng_value_of(changes, key);
    if (*out && (*out)->kind == THRONG_NODE_NULL) *out = NULL;
    if (!*out || (*out)->kind == THRONG_NODE_MAP) return THRONG_OK;
    return throng_refuse(k->err, *out, key, "a mapping of names");
}

static throng_status list_section(throng_compiler *k, const throng_node *changes, const char *key,
                                  uint32_t most, section *s) {
    throng_builtin_entry entry;
    for (uint32_t i = 0; throng_controller_builtin(i, &entry); i++)
        if (strcmp(entry.section, key) == 0) s->flows[add_word(s->names, entry.name)] = entry.flow;
    const throng_node *own;
    THRONG_TRY(own_entries(k, changes, key, &own));
    for (uint32_t i = 0; own && i < own->count; i++) {
        const throng_node *name = own->entries[i].key;
        THRONG_TRY(throng_take_name(name, "the name", k->err));
        if (strcmp(name->text, "none") == 0 || strcmp(name->text, "own") == 0)
            return throng_refuse(k->err, name, "the name",
                                 "any but 'none' and 'own', which are taken");
        if (s->names->count == most && throng_word_index(s->names->list, name->text) < 0)
            return throng_fail_on(k->err, name,
                                  "too many %s; expected at most %u, with the built-in ones", key,
                                  (unsigned)most);
        s->nodes[add_word(s->names, name->text)] = own->entries[i].value;
    }
    return THRONG_OK;
}

static throng_status value_in(throng_compiler *k, const section *s, uint32_t index,
                              const throng_node **out) {
    *out = s->nodes[index];
    return *out ? THRONG_OK : throng_flow_read(s->flows[index], &k->room, out, k->err);
}

static throng_motion_name *name_in(throng_compiler *k, const throng_node *node) {
    int index =
        node && node->kind == THRONG_NODE_TEXT ? throng_word_index(k->name_list, node->text) : -1;
    return index < 0 ? NULL : &k->names[index];
}

// Defines the built-in motions. After `changed` has been given new keys, it defines again only
// those that are like it, unless the user has had a hand in them.
static throng_status define_builtins(throng_compiler *k, throng_motion_name *changed) {
    throng_builtin_entry entry;
    bool follows[THRONG_MOST_NAMES] = {0};
    if (changed) follows[changed - k->names] = true;
    for (uint32_t i = 0;
         throng_controller_builtin(i, &entry) && strcmp(entry.section, "motions") == 0; i++) {
        if (changed && strncmp(entry.flow, "like:", 5) != 0) continue;
        throng_node name = throng_text_node(entry.name);
        const throng_node *value;
        THRONG_TRY(throng_flow_read(entry.flow, &k->room, &value, k->err));
        const throng_motion_name *own = name_in(k, &name),
                                 *like = name_in(k, throng_value_of(value, "like"));
        if (changed &&
            (!own || !like || !follows[like - k->names] || own->is_users || own->joined > 0))
            continue;
        THRONG_TRY(throng_define_motion(k, &name, value));
        if (own) follows[own - k->names] = true;
    }
    return THRONG_OK;
}

static throng_status compile_motions(throng_compiler *k, const throng_node *changes) {
    THRONG_TRY(define_builtins(k, NULL));
    k->builtin_names = k->name_count;
    const throng_node *own;
    THRONG_TRY(own_entries(k, changes, "motions", &own));
    for (uint32_t i = 0; own && i < own->count; i++) {
        const throng_node *value = own->entries[i].value;
        THRONG_TRY(throng_define_motion(k, own->entries[i].key, value));
        throng_motion_name *name = name_in(k, own->entries[i].key);
        if (!name) continue;
        name->is_users = true;
        if (name < k->names + k->builtin_names && name->sketch && !throng_value_of(value, "clip"))
            THRONG_TRY(define_builtins(k, name));
    }
    return THRONG_OK;
}

// ---- Styles ----

static throng_status add_swap(throng_compiler *k, throng_style *style, const throng_node *name,
                              const throng_node *motion, const char *const *others) {
    int32_t swapped;
    THRONG_TRY(throng_compile_name(k, name, &swapped));
    k->made->branches[swapped].swapped = true;
    uint32_t i = 0;
    while (i < style->swap_count && style->swaps[i].name != swapped) i++;
    if (i == THRONG_MOST_SWAPS)
        return throng_fail_on(k->err, motion, "a style swaps too many motions; expected at most %d",
                              THRONG_MOST_SWAPS);
    style->swap_count += i == style->swap_count;
    style->swaps[i].name = swapped;
    k->gait = throng_gait_named(k, name);
    throng_status status = throng_compile_motion(k, motion, others, &style->swaps[i].branch);
    k->gait = NULL;
    return status;
}

static throng_status read_hands(throng_compiler *k, const throng_node *carries,
                                throng_style *style) {
    static const char *const hands[] = {"left_hand", "right_hand", NULL};
    int items[2] = {THRONG_NONE, THRONG_NONE};
    THRONG_TRY(throng_take_keys(carries, "carries", hands, NULL, k->err));
    for (int side = 0; side < 2; side++) {
        const throng_node *item = throng_value_of(carries, hands[side]);
        if (item)
            THRONG_TRY(
                throng_take_word(item, hands[side], throng_hand_names[side], &items[side], k->err));
    }
    style->left_hand = items[0];
    style->right_hand = items[1];
    return THRONG_OK;
}

// Changes only what the entry has keys for.
static throng_status compile_style(throng_compiler *k, const throng_node *node,
                                   throng_style *style) {
    static const char *const keys[] = {"share", "suits", "always", "carries",
                                       "rolls", "with",  NULL};
    const throng_node *join = throng_value_of(node, "join"),
                      *carries = throng_value_of(node, "carries");
    if (join)
        return throng_fail_on(k->err, join,
                              "a style cannot join; expected 'join' on an entry under motions");
    const throng_node *suits = throng_value_of(node, "suits"),
                      *always = throng_value_of(node, "always");
    float rolls = style->rolls;
    THRONG_TRY(
        throng_take_number(throng_value_of(node, "share"), "share", 0, 1e6, &style->share, k->err));
    THRONG_TRY(throng_take_number(throng_value_of(node, "rolls"), "rolls", 0, 1, &rolls, k->err));
    style->rolls = rolls > 0;
    if (suits) THRONG_TRY(throng_compile_condition(k, suits, &style->suits));
    if (always) THRONG_TRY(throng_compile_condition(k, always, &style->always));
    if (carries) THRONG_TRY(read_hands(k, carries, style));
    const throng_node *with;
    THRONG_TRY(own_entries(k, node, "with", &with));
    for (uint32_t i = 0; with && i < with->count; i++)
        THRONG_TRY(add_swap(k, style, with->entries[i].key, with->entries[i].value, NULL));
    // Whatever else the entry holds is its walk.
    bool has_walk = node->kind == THRONG_NODE_TEXT || node->kind == THRONG_NODE_LIST;
    for (uint32_t i = 0; node->kind == THRONG_NODE_MAP && i < node->count; i++)
        has_walk = has_walk || throng_word_index(keys, node->entries[i].key->text) < 0;
    const throng_node walk = throng_text_node("walk");
    return has_walk ? add_swap(k, style, &walk, node, keys) : THRONG_OK;
}

// ---- The whole ----

static throng_status check_top(const throng_node *changes, throng_error *err) {
    static const char *const keys[] = {"version", "motions", "styles", "actions", "layers", NULL};
    THRONG_TRY(throng_take_keys(changes, "the controller", keys, NULL, err));
    const throng_node *stated = throng_value_of(changes, "version");
    float version = VERSION;
    if (throng_take_number(stated, "version", VERSION, VERSION, &version, NULL) == THRONG_OK)
        return THRONG_OK;
    return throng_refuse(err, stated, "version", "1, which is the latest that this throng reads");
}

static throng_status compile(throng_compiler *k, const throng_node *changes) {
    throng_controller *c = k->made;
    if (changes) THRONG_TRY(check_top(changes, k->err));
    throng_sketch blank = throng_sketch_blank();
    throng_motion standing;
    if (!throng_reserve(&c->allocator, c->branches, 1) ||
        !throng_sketch_bake(&blank, NULL, &c->allocator, &standing))
        return throng_fail_memory(k->err);
    c->branch_count = 1;
    c->standing = standing.rows[0];
    throng_release(&c->allocator, standing.rows);

    throng_words layer_names = {0};
    section actions = {.names = &c->actions}, styles = {.names = &c->style_names},
            layers = {.names = &layer_names};
    add_word(&c->actions, "none");
    THRONG_TRY(list_section(k, changes, "actions", THRONG_MOST_WORDS + 1, &actions));
    THRONG_TRY(list_section(k, changes, "styles", THRONG_MOST_WORDS + 1, &styles));
    THRONG_TRY(list_section(k, changes, "layers", THRONG_MOST_LAYERS, &layers));
    THRONG_TRY(compile_motions(k, changes));
    const throng_node *node;
    for (uint32_t i = 0; i < c->style_names.count; i++) {
        c->styles[i].left_hand = c->styles[i].right_hand = THRONG_NONE;
        if (styles.flows[i]) THRONG_TRY(throng_flow_read(styles.flows[i], &k->room, &node, k->err));
        if (styles.flows[i]) THRONG_TRY(compile_style(k, node, &c->styles[i]));
        if (styles.nodes[i]) THRONG_TRY(compile_style(k, styles.nodes[i], &c->styles[i]));
    }
    for (; c->layer_count < layer_names.count; c->layer_count++) {
        THRONG_TRY(value_in(k, &layers, c->layer_count, &node));
        THRONG_TRY(throng_compile_layer(k, node, &c->layers[c->layer_count]));
    }
    for (uint32_t i = 1; i < c->actions.count; i++) {
        THRONG_TRY(value_in(k, &actions, i, &node));
        THRONG_TRY(throng_compile_action(k, node, i, layer_names.list));
    }
    return throng_check_motions(k);
}

throng_status throng_controller_build(const throng_node *changes, throng_clip_fn *read_clip,
                                      void *context, const throng_allocator *allocator,
                                      throng_controller **out, throng_error *err) {
    if (!out) return throng_fail(err, THRONG_BAD_ARGUMENT, "out is NULL");
    *out = throng_allocate(allocator, 1, sizeof **out);
    if (!*out) return throng_fail_memory(err);
    if (allocator) (*out)->allocator = *allocator;
    throng_compiler *k = throng_allocate(allocator, 1, sizeof *k);
    throng_status status = k ? THRONG_OK : throng_fail_memory(err);
    if (k) {
        k->made = *out;
        k->err = err;
        k->read_clip = read_clip;
        k->context = context;
        status = compile(k, changes);
        for (uint32_t i = 0; i < k->name_count; i++) throng_release(allocator, k->names[i].sketch);
        throng_release(allocator, k->keys.keys);
        throng_release(allocator, k);
    }
    if (status == THRONG_OK) return status;
    throng_controller_destroy(*out);
    *out = NULL;
    return status;
}

throng_status throng_controller_create(const char *changes, const throng_allocator *allocator,
                                       throng_controller **out, throng_error *err) {
    if (!changes || !*changes)
        return throng_controller_build(NULL, NULL, NULL, allocator, out, err);
    if (out) *out = NULL;
    throng_flow *room = throng_allocate(allocator, 1, sizeof *room);
    if (!room) return throng_fail_memory(err);
    const throng_node *tree;
    throng_status status = throng_flow_read(changes, room, &tree, err);
    if (status == THRONG_OK)
        status = throng_controller_build(tree, NULL, NULL, allocator, out, err);
    throng_release(allocator, room);
    return status;
}

void throng_controller_destroy(throng_controller *controller) {
    if (!controller) return;
    throng_allocator allocator = controller->allocator;
    for (uint32_t i = 0; i < controller->table_count; i++)
        throng_release(&allocator, controller->tables[i].motion.rows);
    void *const blocks[] = {controller->tests,  controller->branches,    controller->twigs,
                            controller->tables, controller->transitions, controller->states,
                            controller};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
        throng_release(&allocator, blocks[i]);
}

uint32_t throng_controller_action(const throng_controller *controller, const char *name) {
    int index = controller && name ? throng_word_index(controller->actions.list, name) : 0;
    return index < 0 ? 0 : (uint32_t)index;
}

const char *throng_controller_action_name(const throng_controller *controller, uint32_t action) {
    return controller && action && action < controller->actions.count
               ? controller->actions.list[action]
               : NULL;
}

const char *throng_controller_style_name(const throng_controller *controller, uint32_t style) {
    return controller && style < controller->style_names.count ? controller->style_names.list[style]
                                                               : NULL;
}

float throng_controller_action_seconds(const throng_controller *controller, uint32_t action) {
    return action < controller->actions.count ? controller->action_seconds[action] : 0;
}
