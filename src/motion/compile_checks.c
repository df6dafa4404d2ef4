// Once a controller is read: every name is defined, and no tree holds itself or is too large.
#include "base/memory.h"
#include "motion/compile.h"

// The most that a tree can come to.
typedef struct bulk {
    uint8_t leaves, depth; // A depth of 0 is not yet known.
} bulk;

static const bulk too_much = {THRONG_MOST_LEAVES + 1, THRONG_DEEPEST_TREE + 1};

static uint32_t larger(uint32_t a, uint32_t b) { return a > b ? a : b; }

static bulk measure(const throng_controller *c, bulk *known, int32_t index, int depth) {
    if (known[index].depth) return known[index];
    if (depth > THRONG_DEEPEST_TREE) return too_much;
    known[index] = too_much; // Which is what it is, if it is met again below.
    const throng_branch *branch = &c->branches[index];
    uint32_t leaves = branch->kind == THRONG_BRANCH_TABLE, deepest = 0, last = 0;
    bool has_child = branch->kind == THRONG_BRANCH_NAME || branch->kind == THRONG_BRANCH_GROW;
    for (uint32_t i = 0; i < (has_child ? 1 : branch->twigs.count); i++) {
        bulk twig =
            measure(c, known, has_child ? branch->child : c->twigs[branch->twigs.first + i].branch,
                    depth + 1);
        deepest = larger(deepest, twig.depth);
        if (branch->kind == THRONG_BRANCH_ADD) leaves += twig.leaves;
        else
            leaves = larger(leaves, twig.leaves + (branch->kind == THRONG_BRANCH_BLEND ? last : 0));
        last = twig.leaves;
    }
    if (leaves <= THRONG_MOST_LEAVES && deepest < THRONG_DEEPEST_TREE)
        known[index] = (bulk){(uint8_t)leaves, (uint8_t)(deepest + 1)};
    return known[index];
}

static throng_status check_defined(throng_compiler *k) {
    const char *defined[THRONG_MOST_NAMES + 1] = {0};
    const throng_motion_name *missing = NULL;
    for (uint32_t i = 0, count = 0; i < k->name_count; i++) {
        if (k->made->branches[k->names[i].branch].child != THRONG_NONE)
            defined[count++] = k->names[i].text;
        else if (!missing) missing = &k->names[i];
    }
    if (!missing) return THRONG_OK;
    return throng_fail_on(k->err, missing, "unknown motion '%s'; did you mean '%s'?", missing->text,
                          throng_word_nearest(defined, missing->text));
}

// A name that no style swaps need not be looked up while people are posed.
static void skip_name(const throng_controller *c, int32_t *index) {
    while (c->branches[*index].kind == THRONG_BRANCH_NAME && !c->branches[*index].swapped)
        *index = c->branches[*index].child;
}

static void skip_names(const throng_controller *c) {
    for (uint32_t i = 0; i < c->twig_count; i++) skip_name(c, &c->twigs[i].branch);
    for (uint32_t i = 0; i < c->state_count; i++) skip_name(c, &c->states[i].branch);
}

// A spare motion is allowed, but not one whose name is a slip for a built-in one's.
static throng_status check_used(throng_compiler *k) {
    for (const throng_motion_name *own = k->names + k->builtin_names;
         own < k->names + k->name_count; own++)
        for (uint32_t i = 0; !own->is_used && i < k->builtin_names; i++)
            if (throng_edit_distance(own->text, k->names[i].text) <= 1)
                return throng_fail_on(k->err, own,
                                      "nothing plays the motion '%s'; did you mean '%s'?",
                                      own->text, k->names[i].text);
    return THRONG_OK;
}

throng_status throng_check_motions(throng_compiler *k) {
    THRONG_TRY(check_defined(k));
    THRONG_TRY(check_used(k));
    const throng_controller *c = k->made;
    bulk *known = throng_allocate(&c->allocator, c->branch_count, sizeof *known);
    if (!known) return throng_fail_memory(k->err);
    const throng_motion_name *faulty = NULL;
    // A user's own motion is the likelier cause, and has a line.
    for (uint32_t i = 0; i < k->name_count; i++)
        if (measure(c, known, k->names[i].branch, 0).depth > THRONG_DEEPEST_TREE &&
            (!faulty || !faulty->origin.file))
            faulty = &k->names[i];
    throng_release(&c->allocator, known);
    if (!faulty) skip_names(c);
    if (!faulty) return THRONG_OK;
    return throng_fail_on(k->err, faulty,
                          "the motion '%s' holds itself, or is too large; expected at most %d "
                          "levels, and %d motions blended at once",
                          faulty->text, THRONG_DEEPEST_TREE, THRONG_MOST_LEAVES);
}
