// Checking a fuzzy system as a whole, and putting its outputs in order.
#include <fenv.h>
#include <math.h>

#include "base/error.h"
#include "base/memory.h"
#include "mind/compiler.h"

#define refuse(line, ...) throng_fail_at(err, THRONG_BAD_INPUT, system->file, (line), __VA_ARGS__)

static throng_status settle_variable(throng_fuzzy *system, uint32_t number, throng_error *err) {
    throng_fuzzy_variable *v = &system->variables[number];
    double low = INFINITY, high = -INFINITY;
    uint32_t singletons = 0, seen = 0;
    for (const throng_fuzzy_set *set = system->sets; seen < v->set_count; set++) {
        if (set->variable != number) continue;
        throng_fuzzy_widen(set, &low, &high);
        seen++;
        singletons += set->shape == THRONG_SHAPE_SINGLETON && !set->complement;
        if (v->is_output && singletons && singletons < seen)
            return refuse(set->line,
                          "output '%s' mixes singletons, which have no area, with other sets; "
                          "expected one kind or the other",
                          QUOTED(v->name));
    }
    if (v->low == v->high) {
        double margin = low < high ? 0 : 0.5;
        v->low = (seen ? low : 0.5) - margin;
        v->high = (seen ? high : 0.5) + margin;
    } else if (seen) {
        // fuzzylite writes an unbounded range as -inf to inf.
        if (v->low == -INFINITY) v->low = fmin(low, v->high - 1);
        if (v->high == INFINITY) v->high = fmax(high, v->low + 1);
    }
    if (!(v->low < v->high && v->low >= -20 * THRONG_FUZZY_MAX_NUMBER &&
          v->high <= 20 * THRONG_FUZZY_MAX_NUMBER))
        return refuse(
            v->line,
            "'%s' ranges from %g to %g; expected the lesser first, and both within %g of 0",
            QUOTED(v->name), v->low, v->high, THRONG_FUZZY_MAX_NUMBER);
    if (!v->is_output) return THRONG_OK;
    if (v->samples > THRONG_FUZZY_MAX_SAMPLES)
        return refuse(v->line, "'%s' has %u samples; expected at most %d", QUOTED(v->name),
                      v->samples, THRONG_FUZZY_MAX_SAMPLES);
    if (fabs(v->fallback) > THRONG_FUZZY_MAX_NUMBER)
        return refuse(v->line, "'%s' has a default of %g; expected NaN, or a number within %g of 0",
                      QUOTED(v->name), v->fallback, THRONG_FUZZY_MAX_NUMBER);
    if ((uint32_t)v->gather >= THRONG_OR_COUNT || (uint32_t)v->method >= THRONG_METHOD_COUNT)
        return refuse(v->line, "'%s' has an unknown accumulation or method", QUOTED(v->name));
    return THRONG_OK;
}

// For each variable, one more than the first rule that concludes it: anywhere, and in this block.
typedef struct concluders {
    uint32_t *first, *in_block;
} concluders;

static throng_status settle_node(throng_fuzzy *system, uint32_t number, uint32_t rule,
                                 const concluders *by, throng_error *err) {
    throng_fuzzy_node *node = &system->nodes[number];
    uint32_t children = throng_fuzzy_children(node);
    if (children) RETURN_IF_FAILED(settle_node(system, node->left, rule, by, err));
    if (children)
        return children == 2 ? settle_node(system, node->right, rule, by, err) : THRONG_OK;
    uint32_t variable = system->sets[node->set].variable, first = by->first[variable];
    if (by->in_block[variable]) node->kind = THRONG_NODE_FIRED;
    if (node->kind == THRONG_NODE_FIRED && (!first || first > rule))
        return refuse(
            node->line ? node->line : system->rules[rule].line,
            "the rule reads '%s' before any rule has concluded it, which makes a cycle; expected "
            "it after those rules, or in a block of its own",
            QUOTED(system->variables[variable].name));
    return THRONG_OK;
}

static throng_status note_conclusions(const throng_fuzzy *system, uint32_t rule, uint32_t *first,
                                      throng_error *err) {
    const throng_fuzzy_rule *r = &system->rules[rule];
    for (uint32_t i = 0; i < r->conclusion_count; i++) {
        uint32_t variable = throng_fuzzy_concluded(system, &r->conclusions[i]);
        if (!system->variables[variable].is_output)
            return refuse(r->line, "the rule concludes '%s', which is an input; expected an output",
                          QUOTED(system->variables[variable].name));
        if (!first[variable]) first[variable] = rule + 1;
    }
    if ((uint32_t)throng_fuzzy_and_of(system, r) >= THRONG_AND_COUNT ||
        (uint32_t)system->blocks[r->block].activation >= THRONG_AND_COUNT)
        return refuse(r->line, "the rule has an unknown AND or activation");
    if ((uint32_t)throng_fuzzy_or_of(system, r) >= THRONG_OR_SUM)
        return refuse(r->line,
                      "the rule's OR could exceed 1; expected a bounded one, such as the maximum");
    return THRONG_OK;
}

static throng_status settle_rules(throng_fuzzy *system, const concluders *by, throng_error *err) {
    for (uint32_t r = 0; r < system->rule_count; r++)
        RETURN_IF_FAILED(note_conclusions(system, r, by->first, err));
    for (uint32_t block = 0; block < system->block_count; block++) {
        memset(by->in_block, 0, system->variable_count * sizeof *by->in_block);
        for (uint32_t r = 0; r < system->rule_count; r++)
            if (system->rules[r].block == block)
                RETURN_IF_FAILED(note_conclusions(system, r, by->in_block, err));
        for (uint32_t r = 0; r < system->rule_count; r++)
            if (system->rules[r].block == block)
                RETURN_IF_FAILED(settle_node(system, system->rules[r].condition, r, by, err));
    }
    return THRONG_OK;
}

static void note_reads(const throng_fuzzy *system, uint32_t number, uint32_t rule,
                       throng_fuzzy_needs *needs) {
    const throng_fuzzy_node *node = &system->nodes[number];
    if (node->kind == THRONG_NODE_IS) needs->reads[system->sets[node->set].variable] = rule + 1;
    if (node->kind == THRONG_NODE_FIRED) needs->fired[node->set] = true;
    for (uint32_t i = 0; i < throng_fuzzy_children(node); i++)
        note_reads(system, i ? node->right : node->left, rule, needs);
}

void throng_fuzzy_find_needs(const throng_fuzzy *system, uint32_t output,
                             throng_fuzzy_needs *needs) {
    memset(needs->fired, 0, system->set_count * sizeof *needs->fired);
    memset(needs->reads, 0, system->variable_count * sizeof *needs->reads);
    for (uint32_t r = system->rule_count; r--;) {
        const throng_fuzzy_rule *rule = &system->rules[r];
        needs->rules[r] = false;
        for (uint32_t i = 0; i < rule->conclusion_count; i++)
            needs->rules[r] |= throng_fuzzy_concluded(system, &rule->conclusions[i]) == output ||
                               needs->fired[rule->conclusions[i].set];
        if (needs->rules[r]) note_reads(system, rule->condition, r, needs);
    }
}

enum { UNSEEN, OPEN, PLACED };

// A search in depth, which keeps its path in `path` so that a long chain needs no long stack.
static throng_status place_output(throng_fuzzy *system, uint32_t output, throng_fuzzy_needs *needs,
                                  uint32_t *marks, uint32_t *path, throng_error *err) {
    path[0] = output;
    for (uint32_t length = 1; length;) {
        uint32_t at = path[length - 1], next = 0;
        marks[at] = OPEN;
        throng_fuzzy_find_needs(system, at, needs);
        while (next < system->variable_count &&
               !(needs->reads[next] && system->variables[next].is_output && marks[next] != PLACED))
            next++;
        if (next == system->variable_count) {
            marks[at] = PLACED;
            system->order[system->output_count++] = at;
            length--;
        } else if (marks[next] == OPEN) {
            const char *name = system->variables[at].name;
            return refuse(
                system->rules[needs->reads[next] - 1].line,
                "the rule blocks make a cycle: '%s' depends on '%s' here, which depends on '%s'; "
                "expected each output to follow from inputs and other outputs",
                QUOTED(name), QUOTED(system->variables[next].name), QUOTED(name));
        } else path[length++] = next;
    }
    return THRONG_OK;
}

// `work` has four zeroed words for each variable.
static throng_status finish(throng_fuzzy *system, throng_fuzzy_needs *needs, uint32_t *work,
                            throng_error *err) {
    size_t count = system->variable_count;
    uint32_t *marks = work + 2 * count, *path = work + 3 * count;
    for (uint32_t v = 0; v < count; v++) RETURN_IF_FAILED(settle_variable(system, v, err));
    RETURN_IF_FAILED(settle_rules(system, &(concluders){work, work + count}, err));
    system->output_count = 0;
    for (uint32_t v = 0; v < count; v++)
        if (system->variables[v].is_output && marks[v] == UNSEEN)
            RETURN_IF_FAILED(place_output(system, v, needs, marks, path, err));
    return throng_fuzzy_compile(system, needs, err);
}

throng_status throng_fuzzy_finish(throng_fuzzy *system, throng_error *err) {
    if (system->code) return THRONG_OK;
    const throng_allocator *allocator = &system->allocator;
    size_t count = system->variable_count;
    bool *flags =
        throng_allocate(allocator, (size_t)system->rule_count + system->set_count, sizeof *flags);
    uint32_t *work = throng_allocate(allocator, 5 * count, sizeof *work);
    throng_status status;
    if (flags && work && throng_reserve(allocator, system->order, count) &&
        throng_reserve(allocator, system->starts, count + 1)) {
        throng_fuzzy_needs needs = {flags, flags + system->rule_count, work + 4 * count};
        fenv_t hosts;
        fegetenv(&hosts);
        fesetenv(FE_DFL_ENV);
        status = finish(system, &needs, work, err);
        fesetenv(&hosts);
    } else status = throng_fail_memory(err);
    throng_release(allocator, flags);
    throng_release(allocator, work);
    return status;
}
