// Turning the rules of each output into the steps of mind/code.h.
#include "base/error.h"
#include "base/memory.h"
#include "mind/compiler.h"

enum { MAX_WORDS = 1 << 24, MAX_SLOTS = 1 << 16, MAX_PAIRS = 16 };

void throng_compiler_put(throng_compiler *c, const void *words, size_t bytes) {
    throng_fuzzy *system = c->system;
    size_t total = system->code_words + bytes / sizeof *system->code;
    c->too_large |= total > MAX_WORDS || c->slots > MAX_SLOTS;
    c->failed =
        c->failed || c->too_large || !throng_reserve(&system->allocator, system->code, total);
    if (c->failed || !bytes) return;
    memcpy(system->code + system->code_words, words, bytes);
    system->code_words = (uint32_t)total;
}

uint32_t throng_compiler_step(throng_compiler *c, throng_degree_step step, const void *list,
                              size_t bytes) {
    step.to = c->spares ? c->spare[--c->spares] : c->slots++;
    step.words = (uint32_t)((sizeof step + bytes) / sizeof(uint32_t));
    throng_compiler_put(c, &step, sizeof step);
    throng_compiler_put(c, list, bytes);
    return step.to;
}

uint32_t throng_compiler_pairs(throng_compiler *c, const uint32_t *pairs, uint32_t count) {
    return throng_compiler_step(c, (throng_degree_step){.op = THRONG_OP_RULES, .b = count}, pairs,
                                2 * sizeof *pairs * count);
}

// A degree that is the lesser of two slots, which may be the same. Leaving that minimum undone lets
// one step take in many rules.
typedef struct pending {
    uint32_t slots[2];
    bool owns[2]; // Whether nothing else will read the slot.
} pending;

static pending in_slot(uint32_t slot, bool owned) {
    return (pending){{slot, slot}, {owned, false}};
}

// Every step reads a row before it writes it, so the next step may both read and fill these slots.
static void let_go(throng_compiler *c, pending p) {
    for (int i = 0; i < 2; i++) {
        if (!p.owns[i]) continue;
        if (throng_reserve(&c->system->allocator, c->spare, c->spares + 1))
            c->spare[c->spares++] = p.slots[i];
        else c->failed = true;
    }
}

static pending settled(throng_compiler *c, pending p) {
    if (p.slots[0] == p.slots[1]) return p;
    let_go(c, p);
    return in_slot(throng_compiler_pairs(c, p.slots, 1), true);
}

static pending changed(throng_compiler *c, pending p, throng_op op, uint32_t kind, double number) {
    p = settled(c, p);
    let_go(c, p);
    throng_degree_step step = {.op = op, .a = p.slots[0], .kind = kind, .numbers = {(float)number}};
    return in_slot(throng_compiler_step(c, step, NULL, 0), true);
}

static pending joined(throng_compiler *c, pending a, pending b, throng_op op, uint32_t kind) {
    if (op == THRONG_OP_OR && kind == THRONG_OR_MAX) {
        let_go(c, a);
        let_go(c, b);
        const uint32_t pairs[] = {a.slots[0], a.slots[1], b.slots[0], b.slots[1]};
        return in_slot(throng_compiler_pairs(c, pairs, 2), true);
    }
    a = settled(c, a);
    b = settled(c, b);
    if (op == THRONG_OP_AND && kind == THRONG_AND_MIN)
        return (pending){{a.slots[0], b.slots[0]}, {a.owns[0], b.owns[0]}};
    let_go(c, a);
    let_go(c, b);
    throng_degree_step step = {.op = op, .a = a.slots[0], .b = b.slots[0], .kind = kind};
    return in_slot(throng_compiler_step(c, step, NULL, 0), true);
}

static pending condition(throng_compiler *c, const throng_fuzzy_rule *rule, uint32_t number) {
    const throng_fuzzy *system = c->system;
    const throng_fuzzy_node *node = &system->nodes[number];
    if (node->kind == THRONG_NODE_IS)
        return in_slot(throng_compile_membership(c, node->set), false);
    if (node->kind == THRONG_NODE_FIRED) {
        uint32_t slot = c->fired[node->set];
        return slot == THRONG_FUZZY_NONE
                   ? in_slot(throng_compiler_step(c, (throng_degree_step){.op = THRONG_OP_ZERO},
                                                  NULL, 0),
                             true)
                   : in_slot(slot, false);
    }
    pending left = condition(c, rule, node->left);
    if (node->kind == THRONG_NODE_HEDGE)
        return changed(c, left, THRONG_OP_HEDGE, node->hedge.kind,
                       node->hedge.kind == THRONG_HEDGE_POWER ? node->hedge.power : 0);
    pending right = condition(c, rule, node->right);
    if (node->kind == THRONG_NODE_AND)
        return joined(c, left, right, THRONG_OP_AND, throng_fuzzy_and_of(system, rule));
    return joined(c, left, right, THRONG_OP_OR, throng_fuzzy_or_of(system, rule));
}

static pending weighted(throng_compiler *c, const throng_fuzzy_rule *rule) {
    pending p = condition(c, rule, rule->condition);
    // Adding 0 turns a weight of -0 into 0.
    return rule->weight == 1 ? p : changed(c, p, THRONG_OP_SCALE, 0, rule->weight + 0.0);
}

static pending concluded(throng_compiler *c, pending p, const throng_fuzzy_conclusion *conclusion) {
    for (const throng_fuzzy_hedge *h = conclusion->hedges;
         h < conclusion->hedges + conclusion->hedge_count; h++)
        p = changed(c, p, THRONG_OP_HEDGE, h->kind, h->kind == THRONG_HEDGE_POWER ? h->power : 0);
    return p;
}

static void add_source(throng_compiler *c, throng_source source) {
    if (throng_reserve(&c->system->allocator, c->sources, c->source_count + 1))
        c->sources[c->source_count++] = source;
    else c->failed = true;
}

static pending greatest(throng_compiler *c, const pending *list, uint32_t count) {
    if (count == 1) return settled(c, list[0]);
    uint32_t pairs[2 * MAX_PAIRS];
    for (uint32_t i = 0; i < count; i++) {
        memcpy(pairs + 2 * (size_t)i, list[i].slots, sizeof list[i].slots);
        let_go(c, list[i]);
    }
    return in_slot(throng_compiler_pairs(c, pairs, count), true);
}

// Under the maximum only a set's strongest rule counts, so the set is one source. `rules` lists
// those that conclude the output.
static void gather_set(throng_compiler *c, const uint32_t *rules, uint32_t rule_count, uint32_t set,
                       throng_fuzzy_and activation) {
    pending list[MAX_PAIRS];
    uint32_t count = 0;
    for (uint32_t r = 0; r < rule_count; r++) {
        const throng_fuzzy_rule *rule = &c->system->rules[rules[r]];
        if (c->system->blocks[rule->block].activation != activation) continue;
        for (uint32_t i = 0; i < rule->conclusion_count; i++) {
            if (rule->conclusions[i].set != set) continue;
            if (count == MAX_PAIRS) {
                list[0] = greatest(c, list, count);
                count = 1;
            }
            list[count++] = concluded(c, weighted(c, rule), &rule->conclusions[i]);
        }
    }
    if (count) add_source(c, (throng_source){set, greatest(c, list, count).slots[0], activation});
}

// The general way, rule by rule, which also keeps what has fired so far for rules that read it.
static void fire_in_order(throng_compiler *c, const throng_fuzzy_rule *rule, uint32_t output,
                          const throng_fuzzy_needs *needs) {
    const throng_fuzzy *system = c->system;
    uint32_t strength = settled(c, weighted(c, rule)).slots[0];
    for (uint32_t i = 0; i < rule->conclusion_count; i++) {
        const throng_fuzzy_conclusion *conclusion = &rule->conclusions[i];
        uint32_t set = conclusion->set, variable = throng_fuzzy_concluded(system, conclusion);
        if (variable != output && !needs->fired[set]) continue;
        uint32_t slot = concluded(c, in_slot(strength, false), conclusion).slots[0];
        if (variable == output)
            add_source(c, (throng_source){set, slot, system->blocks[rule->block].activation});
        if (!needs->fired[set]) continue;
        throng_fuzzy_or by = system->variables[variable].gather;
        if (c->fired[set] != THRONG_FUZZY_NONE)
            slot = joined(c, in_slot(c->fired[set], false), in_slot(slot, false), THRONG_OP_OR,
                          by == THRONG_OR_SUM ? THRONG_OR_BOUNDED : by)
                       .slots[0];
        c->fired[set] = slot;
    }
}

// Under the maximum, leaves one source for each set and activation.
static void merge_sources(throng_compiler *c) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < c->source_count; i++) {
        throng_source source = c->sources[i], *twin = c->sources;
        while (twin < c->sources + kept &&
               (twin->set != source.set || twin->activation != source.activation))
            twin++;
        if (twin == c->sources + kept) c->sources[kept++] = source;
        else
            twin->slot = joined(c, in_slot(twin->slot, false), in_slot(source.slot, false),
                                THRONG_OP_OR, THRONG_OR_MAX)
                             .slots[0];
    }
    c->source_count = kept;
}

static void compile_output(throng_compiler *c, uint32_t output, throng_fuzzy_needs *needs,
                           uint32_t *rules) {
    throng_fuzzy *system = c->system;
    c->slots = c->spares = c->source_count = 0;
    memset(c->loaded, 0xff,
           (system->variable_count + 2 * (size_t)system->set_count) * sizeof *c->loaded);
    throng_fuzzy_find_needs(system, output, needs);
    uint32_t count = 0;
    for (uint32_t r = 0; r < system->rule_count; r++)
        if (needs->rules[r]) rules[count++] = r;
    bool by_maximum = system->variables[output].gather == THRONG_OR_MAX;
    if (by_maximum && !memchr(needs->fired, true, system->set_count)) {
        for (uint32_t set = 0; set < system->set_count; set++)
            for (int by = 0; system->sets[set].variable == output && by < THRONG_AND_COUNT; by++)
                gather_set(c, rules, count, set, (throng_fuzzy_and)by);
    } else {
        for (uint32_t r = 0; r < count; r++)
            fire_in_order(c, &system->rules[rules[r]], output, needs);
        if (by_maximum) merge_sources(c);
    }
    if (!c->failed) throng_compile_verdict(c, output);
    if (c->slots > system->slots) system->slots = c->slots;
}

throng_status throng_fuzzy_compile(throng_fuzzy *system, throng_fuzzy_needs *needs,
                                   throng_error *err) {
    const throng_allocator *allocator = &system->allocator;
    size_t slots = system->variable_count + 2 * (size_t)system->set_count;
    throng_compiler c = {
        .system = system,
        .loaded = throng_allocate(allocator, slots + system->rule_count, sizeof *c.loaded),
        .outline = throng_allocate(allocator, THRONG_FUZZY_MAX_POINTS, 2 * sizeof *c.outline)};
    c.failed = !c.loaded || !c.outline;
    throng_compiler_put(&c, NULL, 0);
    // These columns suit one row whose values follow one another.
    for (uint32_t v = 0; v < system->variable_count; v++)
        throng_compiler_put(&c, &(throng_column){.first = v}, sizeof(throng_column));
    uint32_t done = 0;
    for (; done < system->output_count && c.loaded && !c.failed; done++) {
        c.degrees = c.loaded + system->variable_count;
        c.fired = c.degrees + system->set_count;
        system->starts[done] = system->code_words;
        compile_output(&c, system->order[done], needs, c.loaded + slots);
    }
    system->starts[done] = system->code_words;
    void *blocks[] = {c.loaded, c.outline, c.spare, c.sources};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
        throng_release(allocator, blocks[i]);
    if (!c.failed) return THRONG_OK;
    throng_release(allocator, system->code);
    system->code = NULL;
    system->code_words = 0;
    if (!c.too_large) return throng_fail_memory(err);
    const throng_fuzzy_variable *last = &system->variables[system->order[done - 1]];
    return throng_fail_at(err, THRONG_BAD_INPUT, system->file, last->line,
                          "with '%s' the system needs over %d MB of code or %d degrees at once; "
                          "expected fewer rules or samples",
                          QUOTED(last->name), MAX_WORDS >> 18, MAX_SLOTS);
}
