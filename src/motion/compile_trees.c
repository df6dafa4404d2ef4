// A controller's motions: names, blend trees, keyed curves and clips.
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "motion/compile.h"

enum { MOST_TWIGS = 256, MOST_BRANCHES = 65536, MOST_ROWS_IN_ALL = 1000000, MOST_CLIP_KEYS = 64 };

static throng_status add_branch(throng_compiler *k, const throng_node *node, throng_branch branch,
                                int32_t *out) {
    throng_controller *c = k->made;
    if (c->branch_count == MOST_BRANCHES)
        return throng_fail_on(k->err, node, "too many motions; expected at most %d", MOST_BRANCHES);
    if (!throng_reserve(&c->allocator, c->branches, c->branch_count + 1))
        return throng_fail_memory(k->err);
    *out = (int32_t)c->branch_count++;
    c->branches[*out] = branch;
    return THRONG_OK;
}

// ---- Names ----

static throng_status find_name(throng_compiler *k, const throng_node *node,
                               throng_motion_name **out) {
    THRONG_TRY(throng_take_name(node, "the motion", k->err));
    int index = throng_word_index(k->name_list, node->text);
    if (index < 0 && k->name_count == THRONG_MOST_NAMES)
        return throng_fail_on(k->err, node, "too many motions; expected at most %d with names",
                              THRONG_MOST_NAMES);
    *out = &k->names[index < 0 ? k->name_count : (uint32_t)index];
    if (index >= 0) return THRONG_OK;
    memcpy((*out)->text, node->text, node->count);
    (*out)->origin = node->origin;
    k->name_list[k->name_count++] = (*out)->text;
    return add_branch(k, node, (throng_branch){.kind = THRONG_BRANCH_NAME, .child = THRONG_NONE},
                      &(*out)->branch);
}

throng_status throng_compile_name(throng_compiler *k, const throng_node *name, int32_t *branch) {
    throng_motion_name *found;
    THRONG_TRY(find_name(k, name, &found));
    if (found != k->defining) found->is_used = true;
    // In its own definition, a name is the motion that it replaces.
    int32_t earlier = k->made->branches[found->branch].child;
    *branch = found == k->defining && earlier != THRONG_NONE ? earlier : found->branch;
    k->strides |= found->strides;
    return THRONG_OK;
}

const char *throng_gait_named(const throng_compiler *k, const throng_node *name) {
    int index =
        name && name->kind == THRONG_NODE_TEXT ? throng_word_index(k->name_list, name->text) : -1;
    return index >= 0 && k->names[index].strides ? k->names[index].text : NULL;
}

// ---- Tables ----

static void prepare(throng_table *table, const throng_posture *standing) {
    enum { NUMBERS = sizeof(throng_posture) / sizeof(float) };
    enum {
        FEET = offsetof(throng_posture, legs.feet) / sizeof(float),
        FEET_END = offsetof(throng_posture, legs.stride) / sizeof(float)
    };
    uint32_t count = table->motion.row_count, in_cycle = count > 1 ? count - 1 : 1;
    float *mean = (float *)&table->mean;
    for (uint32_t i = 0; i < count; i++) {
        const throng_legs_posture *legs = &table->motion.rows[i].legs;
        float stray =
            hypotf(legs->shift[0], legs->shift[1]) + fmaxf(legs->shift[2], 0) + legs->rise;
        table->stray = fmaxf(table->stray, stray);
        float *row = (float *)&table->motion.rows[i],
              share = i < in_cycle ? 1 / (float)in_cycle : 0;
        for (int n = 0; n < NUMBERS; n++) {
            row[n] -= ((const float *)standing)[n];
            mean[n] += share * row[n];
        }
        for (int n = FEET; n < FEET_END; n++) table->has_feet = table->has_feet || row[n] != 0;
    }
}

// Takes the motion's rows, even if it fails.
static throng_status add_table(throng_compiler *k, const throng_node *node, throng_motion motion,
                               float varies, int32_t *out) {
    throng_controller *c = k->made;
    if (!throng_reserve(&c->allocator, c->tables, c->table_count + 1)) {
        throng_release(&c->allocator, motion.rows);
        return throng_fail_memory(k->err);
    }
    throng_table *table = &c->tables[c->table_count++];
    *table =
        (throng_table){.motion = motion, .varies = motion.timing == THRONG_BY_STRIDE ? varies : 0};
    prepare(table, &c->standing);
    k->strides |= motion.timing == THRONG_BY_STRIDE;
    k->rows += motion.row_count;
    if (k->rows > MOST_ROWS_IN_ALL)
        return throng_fail_on(k->err, node,
                              "the motions are too long; expected at most %d frames in all",
                              MOST_ROWS_IN_ALL);
    return add_branch(
        k, node, (throng_branch){.kind = THRONG_BRANCH_TABLE, .child = (int32_t)c->table_count - 1},
        out);
}

static throng_status compile_clip(throng_compiler *k, const throng_node *node,
                                  const char *const *others, int32_t *out) {
    if (!k->read_clip)
        return throng_fail_on(k->err, node,
                              "a clip is a file; expected it in a controller file, which "
                              "throng_controller_load reads");
    if (node->count > MOST_CLIP_KEYS) return throng_refuse(k->err, node, "the clip", "a few keys");
    throng_entry entries[MOST_CLIP_KEYS];
    throng_node own = {.origin = node->origin, .kind = THRONG_NODE_MAP, .entries = entries};
    for (uint32_t i = 0; i < node->count; i++) {
        const char *key = node->entries[i].key->text;
        if (strcmp(key, "varies") != 0 && (!others || throng_word_index(others, key) < 0))
            entries[own.count++] = node->entries[i];
    }
    float varies = 0.5F;
    THRONG_TRY(
        throng_take_number(throng_value_of(node, "varies"), "varies", 0, 1, &varies, k->err));
    throng_motion motion = {0};
    THRONG_TRY(k->read_clip(k->context, &own, k->gait, &k->made->allocator, &motion, k->err));
    for (uint32_t i = 0; motion.timing != THRONG_BY_STRIDE && i < motion.row_count; i++)
        motion.rows[i].arms[1].carries = 0;
    return add_table(k, node, motion, varies, out);
}

static throng_status start_sketch(throng_compiler *k, const throng_node *like, throng_sketch *out) {
    *out = throng_sketch_blank();
    if (!like) return THRONG_OK;
    int index;
    THRONG_TRY(throng_take_word(like, "motion", k->name_list, &index, k->err));
    if (!k->names[index].sketch)
        return throng_refuse(k->err, like, "like",
                             "a motion made of keys that comes earlier, and not a clip or a tree");
    k->names[index].is_used = true;
    *out = *k->names[index].sketch;
    return THRONG_OK;
}

static throng_status compile_keys(throng_compiler *k, const throng_node *node,
                                  const char *const *others, int32_t *out) {
    static const char *const tree_keys[] = {"clip", "play", "blend", "pick", "vary", "add"};
    const throng_allocator *allocator = &k->made->allocator;
    // The keys of other kinds of motion are not here, but a slip may have meant one.
    const char *more[32] = {0};
    size_t count = sizeof tree_keys / sizeof *tree_keys;
    memcpy(more, tree_keys, sizeof tree_keys);
    while (others && *others) more[count++] = *others++;
    THRONG_TRY(throng_take_keys(node, "the motion", throng_sketch_keys, more, k->err));
    throng_sketch sketch;
    THRONG_TRY(start_sketch(k, throng_value_of(node, "like"), &sketch));
    THRONG_TRY(throng_sketch_read(node, allocator, &k->keys, &sketch, k->err));
    if (k->defining && k->depth == 1) {
        if (!k->defining->sketch)
            k->defining->sketch = throng_allocate(allocator, 1, sizeof sketch);
        if (!k->defining->sketch) return throng_fail_memory(k->err);
        *k->defining->sketch = sketch;
    }
    throng_motion motion;
    if (!throng_sketch_bake(&sketch, k->keys.keys, allocator, &motion))
        return throng_fail_memory(k->err);
    return add_table(k, node, motion, sketch.varies, out);
}

// ---- Trees ----

// Twigs are compiled first, since each may add twigs of its own.
static throng_status add_fork(throng_compiler *k, const throng_node *node, throng_branch fork,
                              const throng_twig *twigs, uint32_t count, int32_t *out) {
    throng_controller *c = k->made;
    if (!throng_reserve(&c->allocator, c->twigs, c->twig_count + count))
        return throng_fail_memory(k->err);
    memcpy(c->twigs + c->twig_count, twigs, count * sizeof *twigs);
    fork.twigs = (throng_run_of){c->twig_count, count};
    c->twig_count += count;
    return add_branch(k, node, fork, out);
}

static throng_status take_amount(throng_compiler *k, const throng_node *node, throng_input *out) {
    int input;
    THRONG_TRY(throng_take_word(node, "input", throng_input_names, &input, k->err));
    *out = (throng_input)input;
    if (input < THRONG_FIRST_WORD_INPUT && input != THRONG_IN_TIME && input != THRONG_IN_DWELL)
        return THRONG_OK;
    return throng_refuse(k->err, node, "the input",
                         "an amount to blend by, such as pace or turning");
}

static throng_status compile_blend(throng_compiler *k, const throng_node *node, int32_t *out) {
    throng_branch blend = {.kind = THRONG_BRANCH_BLEND};
    THRONG_TRY(take_amount(k, throng_value_of(node, "blend"), &blend.input));
    const throng_node *at = throng_value_of(node, "at");
    if (!at)
        return throng_fail_on(k->err, node,
                              "a blend has no 'at'; expected one such as {0: stand, 1: walk}");
    if (at->kind != THRONG_NODE_MAP || !at->count || at->count > MOST_TWIGS)
        return throng_refuse(k->err, at, "at",
                             "1 to 256 values and their motions, such as {0: stand, 1: walk}");
    throng_twig twigs[MOST_TWIGS];
    for (uint32_t i = 0; i < at->count; i++) {
        const throng_node *value = at->entries[i].key;
        THRONG_TRY(throng_take_number(value, "the value", -1e6, 1e6, &twigs[i].at, k->err));
        if (i && twigs[i].at <= twigs[i - 1].at)
            return throng_refuse(k->err, value, "the value", "one above the value before");
        THRONG_TRY(throng_compile_motion(k, at->entries[i].value, NULL, &twigs[i].branch));
    }
    return add_fork(k, node, blend, twigs, at->count, out);
}

// A list of motions, or for a choice a mapping of their names to shares.
static throng_status compile_list(throng_compiler *k, const throng_node *list, const char *key,
                                  throng_branch_kind kind, int32_t *out) {
    bool has_shares = list->kind == THRONG_NODE_MAP && kind != THRONG_BRANCH_ADD;
    if ((list->kind != THRONG_NODE_LIST && !has_shares) || !list->count || list->count > MOST_TWIGS)
        return throng_refuse(k->err, list, key, "a list of 1 to 256 motions");
    throng_twig twigs[MOST_TWIGS];
    float sum = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        float share = 1;
        if (has_shares)
            THRONG_TRY(
                throng_take_number(list->entries[i].value, "the share", 0, 1e6, &share, k->err));
        twigs[i].at = sum += share;
        THRONG_TRY(throng_compile_motion(k, has_shares ? list->entries[i].key : list->items[i],
                                         NULL, &twigs[i].branch));
    }
    if (sum == 0) return throng_fail_on(k->err, list, "every share is 0; expected one above that");
    for (uint32_t i = 0; i < list->count; i++) twigs[i].at /= sum;
    return add_fork(k, list, (throng_branch){.kind = kind}, twigs, list->count, out);
}

static throng_status compile_play(throng_compiler *k, const throng_node *node, int32_t *out) {
    THRONG_TRY(throng_compile_motion(k, throng_value_of(node, "play"), NULL, out));
    const throng_node *grows = throng_value_of(node, "grows");
    if (!grows) return THRONG_OK;
    throng_branch grow = {.kind = THRONG_BRANCH_GROW, .child = *out};
    THRONG_TRY(take_amount(k, grows, &grow.input));
    return add_branch(k, node, grow, out);
}

static throng_status compile_mapping(throng_compiler *k, const throng_node *node,
                                     const char *const *others, int32_t *out) {
    static const struct {
        throng_branch_kind kind;
        const char *keys[3];
    } forms[] = {{THRONG_BRANCH_GROW, {"play", "grows"}},
                 {THRONG_BRANCH_BLEND, {"blend", "at"}},
                 {THRONG_BRANCH_PICK, {"pick"}},
                 {THRONG_BRANCH_VARY, {"vary"}},
                 {THRONG_BRANCH_ADD, {"add"}}};
    if (throng_value_of(node, "clip")) return compile_clip(k, node, others, out);
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        const throng_node *value = throng_value_of(node, forms[i].keys[0]);
        if (!value) continue;
        THRONG_TRY(throng_take_keys(node, "the motion", forms[i].keys, others, k->err));
        // What is blended with a walk, or added to it, need have no stride of its own.
        if (forms[i].kind == THRONG_BRANCH_BLEND || forms[i].kind == THRONG_BRANCH_ADD)
            k->gait = NULL;
        if (forms[i].kind == THRONG_BRANCH_GROW) return compile_play(k, node, out);
        if (forms[i].kind == THRONG_BRANCH_BLEND) return compile_blend(k, node, out);
        return compile_list(k, value, forms[i].keys[0], forms[i].kind, out);
    }
    return compile_keys(k, node, others, out);
}

throng_status throng_compile_motion(throng_compiler *k, const throng_node *node,
                                    const char *const *others, int32_t *branch) {
    *branch = 0;
    if (node->kind == THRONG_NODE_TEXT && strchr(node->text, '.'))
        return throng_refuse(k->err, node, "the motion", "a name, or for a file {clip: FILE}");
    if (node->kind == THRONG_NODE_TEXT)
        return strcmp(node->text, "nothing") == 0 ? THRONG_OK
                                                  : throng_compile_name(k, node, branch);
    if (node->kind != THRONG_NODE_MAP)
        return throng_refuse(k->err, node, "the motion",
                             "a name, or keys such as clip, like or blend");
    if (k->depth == THRONG_DEEPEST_TREE)
        return throng_fail_on(k->err, node,
                              "motions are nested too deeply; expected at most %d levels",
                              THRONG_DEEPEST_TREE);
    const char *gait = k->gait;
    k->depth++;
    throng_status status = compile_mapping(k, node, others, branch);
    k->depth--;
    k->gait = gait;
    return status;
}

// Makes `joiner` a choice beside a motion, whose own share is 1.
static throng_status join(throng_compiler *k, const throng_node *node, int32_t joiner) {
    const throng_node *target = throng_value_of(node, "join");
    int index;
    float share = 1;
    THRONG_TRY(throng_take_word(target, "motion", k->name_list, &index, k->err));
    THRONG_TRY(throng_take_number(throng_value_of(node, "share"), "share", 0, 1e6, &share, k->err));
    int32_t name = k->names[index].branch, pick;
    if (name == joiner || k->made->branches[name].child == THRONG_NONE)
        return throng_refuse(k->err, target, "join", "another motion that comes earlier");
    float *joined = &k->names[index].joined;
    const throng_twig twigs[] = {
        {(1 + *joined) / (1 + *joined + share), k->made->branches[name].child}, {1, joiner}};
    *joined += share;
    THRONG_TRY(add_fork(k, node, (throng_branch){.kind = THRONG_BRANCH_PICK}, twigs, 2, &pick));
    k->made->branches[name].child = pick;
    return THRONG_OK;
}

throng_status throng_define_motion(throng_compiler *k, const throng_node *name,
                                   const throng_node *node) {
    static const char *const others[] = {"join", "share", NULL};
    throng_motion_name *found;
    int32_t branch;
    THRONG_TRY(find_name(k, name, &found));
    k->defining = found;
    k->strides = false;
    k->gait = throng_gait_named(k, name);
    if (!k->gait) k->gait = throng_gait_named(k, throng_value_of(node, "join"));
    throng_status status = throng_compile_motion(k, node, others, &branch);
    k->defining = NULL;
    k->gait = NULL;
    found->strides = k->strides;
    THRONG_TRY(status);
    found->origin = name->origin;
    k->made->branches[found->branch].child = branch;
    if (throng_value_of(node, "join")) found->is_used = true;
    if (throng_value_of(node, "join")) return join(k, node, found->branch);
    const throng_node *share = throng_value_of(node, "share");
    if (!share) return THRONG_OK;
    return throng_fail_on(k->err, share,
                          "a share of nothing; expected 'join' beside it, such as 'join: walk'");
}
