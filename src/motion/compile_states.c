// A controller's layers: state machines with sub-states.
#include <string.h>

#include "base/memory.h"
#include "motion/compile.h"

enum { DEEPEST_STATE = 6 };

static const throng_state usual = {THRONG_NONE,         THRONG_NONE,          THRONG_NONE,
                                   .next = THRONG_NONE, .leave = THRONG_NONE, .fade = 0.35F};

// Adds the last child of `parent`, if there is one.
static throng_status add_state(throng_compiler *k, const throng_node *node, int32_t parent,
                               int32_t *out) {
    throng_controller *c = k->made;
    if (c->state_count == THRONG_MOST_STATES)
        return throng_fail_on(k->err, node, "too many states; expected at most %d",
                              THRONG_MOST_STATES);
    if (!throng_reserve(&c->allocator, c->states, c->state_count + 1))
        return throng_fail_memory(k->err);
    *out = (int32_t)c->state_count++;
    c->states[*out] = usual;
    c->states[*out].parent = parent;
    if (parent == THRONG_NONE) return THRONG_OK;
    int32_t *link = &c->states[parent].first_child;
    while (*link != THRONG_NONE) link = &c->states[*link].sibling;
    *link = *out;
    return THRONG_OK;
}

// The states of one mapping, which are numbered in a row, and those that hold them.
typedef struct scope {
    const throng_node *states;
    int32_t first;
    const struct scope *outer;
} scope;

static throng_status find_state(throng_compiler *k, const scope *inner, const throng_node *name,
                                int32_t *out) {
    const char *known[THRONG_MOST_STATES + 1] = {0};
    int32_t states[THRONG_MOST_STATES];
    int count = 0, index;
    for (const scope *s = inner; s; s = s->outer)
        for (uint32_t i = 0; i < s->states->count; i++) {
            states[count] = s->first + (int32_t)i;
            known[count++] = s->states->entries[i].key->text;
        }
    THRONG_TRY(throng_take_word(name, "state", known, &index, k->err));
    *out = states[index];
    return THRONG_OK;
}

static throng_status read_transitions(throng_compiler *k, const scope *s, const throng_node *to,
                                      throng_state *state) {
    if (to->kind != THRONG_NODE_MAP || to->count > THRONG_MOST_STATES)
        return throng_refuse(k->err, to, "to",
                             "states and their conditions, such as {move: {speed: 0.5..}}");
    throng_controller *c = k->made;
    if (!throng_reserve(&c->allocator, c->transitions, c->transition_count + to->count))
        return throng_fail_memory(k->err);
    state->transitions = (throng_run_of){c->transition_count, to->count};
    for (uint32_t i = 0; i < to->count; i++) {
        throng_transition *transition = &c->transitions[c->transition_count++];
        THRONG_TRY(find_state(k, s, to->entries[i].key, &transition->to));
        THRONG_TRY(throng_compile_condition(k, to->entries[i].value, &transition->when));
    }
    return THRONG_OK;
}

static throng_status read_timing(throng_compiler *k, const throng_node *node, throng_state *state) {
    THRONG_TRY(throng_compile_condition(k, throng_value_of(node, "until"), &state->until));
    THRONG_TRY(
        throng_take_number(throng_value_of(node, "hold"), "hold", 0, 1, &state->holds, k->err));
    THRONG_TRY(
        throng_take_number(throng_value_of(node, "fade"), "fade", 0.01, 10, &state->fade, k->err));
    return throng_take_number(throng_value_of(node, "delay"), "delay", 0, 60, &state->delay,
                              k->err);
}

static throng_status read_children(throng_compiler *k, const scope *outer, const throng_node *node,
                                   int32_t parent, int depth);

static throng_status read_state(throng_compiler *k, const scope *s, const throng_node *node,
                                int32_t index, int depth) {
    static const char *const keys[] = {"play", "states", "leave", "when", "until", "to",
                                       "next", "fade",   "delay", "hold", NULL};
    THRONG_TRY(throng_take_keys(node, "the state", keys, NULL, k->err));
    const throng_node *play = throng_value_of(node, "play"),
                      *states = throng_value_of(node, "states");
    if (!play == !states || (play && throng_value_of(node, "leave")))
        return throng_fail_on(
            k->err, node,
            "expected a state to have either 'play', or 'states' and perhaps 'leave'");
    throng_state state = k->made->states[index];
    const throng_node *next = throng_value_of(node, "next"), *to = throng_value_of(node, "to");
    state.fade = k->made->states[state.parent].fade;
    THRONG_TRY(read_timing(k, node, &state));
    THRONG_TRY(throng_compile_condition(k, throng_value_of(node, "when"), &state.when));
    if (play) THRONG_TRY(throng_compile_motion(k, play, NULL, &state.branch));
    if (next) THRONG_TRY(find_state(k, s, next, &state.next));
    if (to) THRONG_TRY(read_transitions(k, s, to, &state));
    k->made->states[index] = state;
    return states ? read_children(k, s, node, index, depth + 1) : THRONG_OK;
}

static throng_status read_children(throng_compiler *k, const scope *outer, const throng_node *node,
                                   int32_t parent, int depth) {
    const throng_node *states = throng_value_of(node, "states"),
                      *leave = throng_value_of(node, "leave");
    if (!states)
        return throng_fail_on(k->err, node, "a layer has no 'states'; expected at least one");
    if (states->kind != THRONG_NODE_MAP || !states->count)
        return throng_refuse(k->err, states, "states",
                             "names and their states, such as {still: {play: stand}}");
    if (depth > DEEPEST_STATE)
        return throng_fail_on(k->err, states,
                              "states are nested too deeply; expected at most %d levels",
                              DEEPEST_STATE);
    const scope s = {states, (int32_t)k->made->state_count, outer}, alone = {states, s.first, NULL};
    int32_t index;
    for (uint32_t i = 0; i < states->count; i++)
        THRONG_TRY(add_state(k, states->entries[i].key, parent, &index));
    for (uint32_t i = 0; i < states->count; i++)
        THRONG_TRY(read_state(k, &s, states->entries[i].value, s.first + (int32_t)i, depth));
    return leave ? find_state(k, &alone, leave, &k->made->states[parent].leave) : THRONG_OK;
}

throng_status throng_compile_layer(throng_compiler *k, const throng_node *node, int32_t *root) {
    static const char *const keys[] = {"states", "fade", NULL};
    THRONG_TRY(throng_take_keys(node, "the layer", keys, NULL, k->err));
    THRONG_TRY(add_state(k, node, THRONG_NONE, root));
    THRONG_TRY(read_timing(k, node, &k->made->states[*root]));
    return read_children(k, NULL, node, *root, 1);
}

// The first table in a tree stands for it.
static const throng_motion *sample_of(const throng_controller *c, int32_t index) {
    for (int depth = 0; depth < 2 * THRONG_DEEPEST_TREE && index > 0; depth++) {
        const throng_branch *branch = &c->branches[index];
        if (branch->kind == THRONG_BRANCH_TABLE) return &c->tables[branch->child].motion;
        index = branch->twigs.count ? c->twigs[branch->twigs.first].branch : branch->child;
    }
    return NULL;
}

throng_status throng_compile_action(throng_compiler *k, const throng_node *node, uint32_t action,
                                    const char *const *layer_names) {
    static const char *const keys[] = {"layer", "when", "until", "fade",
                                       "delay", "hold", "lasts", NULL};
    throng_controller *c = k->made;
    if (node->kind == THRONG_NODE_NULL) return THRONG_OK;
    const throng_node *lasts = throng_value_of(node, "lasts");
    THRONG_TRY(throng_take_number(lasts, "lasts", 0, 600, &c->action_seconds[action], k->err));
    if (node->kind == THRONG_NODE_MAP && node->count == (lasts != NULL)) return THRONG_OK;

    int32_t branch, index;
    THRONG_TRY(throng_compile_motion(k, node, keys, &branch));
    const throng_motion *motion = sample_of(c, branch);
    bool has_legs = motion && motion->parts & THRONG_MOVES_LEGS;
    int layer = has_legs ? 0 : 1;
    const throng_node *named = throng_value_of(node, "layer"),
                      *when = throng_value_of(node, "when");
    if (named) THRONG_TRY(throng_take_word(named, "layer", layer_names, &layer, k->err));
    if (!lasts)
        c->action_seconds[action] = motion && motion->timing == THRONG_ONCE ? motion->seconds : 0;
    THRONG_TRY(add_state(k, node, c->layers[layer], &index));
    throng_state *state = &c->states[index];
    state->branch = branch;
    state->delay = 0.3F;
    THRONG_TRY(read_timing(k, node, state));
    if (state->holds > 0 && !lasts) c->action_seconds[action] = 0;
    // Feet that do something of their own would slide under a body that walks.
    bool on_the_spot = has_legs && !when && motion->timing != THRONG_BY_STRIDE;
    if (on_the_spot)
        THRONG_TRY(throng_flow_read("speed: ..0.3, wheelchair: no", &k->spare_room, &when, k->err));
    THRONG_TRY(throng_compile_asked(k, action, when, &state->when));
    if (!on_the_spot) return THRONG_OK;
    if (!throng_reserve(&c->allocator, c->transitions, c->transition_count + 1))
        return throng_fail_memory(k->err);
    state->transitions = (throng_run_of){c->transition_count, 1};
    throng_transition *walk_off = &c->transitions[c->transition_count++];
    walk_off->to = c->states[c->layers[layer]].first_child;
    THRONG_TRY(throng_flow_read("speed: 0.4..", &k->spare_room, &when, k->err));
    return throng_compile_condition(k, when, &walk_off->when);
}
