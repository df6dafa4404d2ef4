// FCL. The standard's words are used where they serve, and jFuzzyLogic's for curves. A system that
// needs any of fuzzylite's is written wholly in that dialect if it can be, so that fuzzylite reads
// it.
#include <math.h>

#include "base/memory.h"
#include "formats/rule_file.h"

static bool is_fuzzylite(const throng_rule_writer *w) {
    return w->format == THRONG_RULES_FUZZYLITE;
}

static void put_remark(throng_rule_writer *w, const char *indent, const char *text) {
    if (!*text) return;
    throng_rule_put(w, "%s// ", indent);
    throng_rule_put_text(w, text);
    throng_rule_put(w, "\n");
}

static void put_choice(throng_rule_writer *w, const char *key, throng_rule_choice choice,
                       int value) {
    const char *word = throng_rule_word(choice, w->format, value);
    w->borrowed |= !word;
    throng_rule_put(w, "  %s : %s;\n", key,
                    word ? word : throng_rule_word(choice, THRONG_RULES_FUZZYLITE, value));
}

static void put_range(throng_rule_writer *w, const char *before, const throng_fuzzy_variable *v) {
    if (v->low < v->high)
        throng_rule_put(w, "%sRANGE := (%s .. %s);", before, throng_numeral_of(v->low).text,
                        throng_numeral_of(v->high).text);
}

// ---- Terms ----

static void put_points(throng_rule_writer *w, const throng_fuzzy_set *set) {
    double pairs[2 * THRONG_FUZZY_MAX_POINTS];
    for (uint32_t i = 0, count = throng_fuzzy_outline(set, pairs); i < count; i++) {
        throng_rule_put(w, i ? " (" : "(");
        throng_rule_put_numbers(w, pairs + 2 * i, 2, ", ");
        throng_rule_put(w, ")");
    }
}

// Whether two points share an x. Readers differ over points there, but not over a named shape.
static bool has_upright_edge(const throng_fuzzy_set *set) {
    const double *n = set->numbers;
    return n[0] == n[1] || n[set->number_count - 2] == n[set->number_count - 1];
}

static bool is_written_as_points(const throng_rule_writer *w, const throng_fuzzy_set *set) {
    if (set->shape >= THRONG_SHAPE_SINGLETON) return false;
    if (set->shape == THRONG_SHAPE_POINTS || set->complement) return true;
    return !is_fuzzylite(w) && (!throng_shape_word(set->shape, w->format) || set->height != 1 ||
                                !has_upright_edge(set));
}

static void put_shape(throng_rule_writer *w, const throng_fuzzy_variable *v,
                      const throng_fuzzy_set *set) {
    double n[4] = {0};
    throng_fuzzy_shape shape = set->shape;
    for (uint32_t i = 0; i < set->number_count; i++) n[i] = set->numbers[i];
    // A half Gaussian is a double one whose other side lies far outside the range.
    double far = 1000 * (v->high - v->low);
    if (shape == THRONG_SHAPE_LEFT_GAUSSIAN)
        n[2] = n[0], n[3] = n[1], n[0] = fmin(v->low, n[2]) - far;
    if (shape == THRONG_SHAPE_RIGHT_GAUSSIAN) n[2] = fmax(v->high, n[0]) + far, n[3] = n[1];
    if (shape == THRONG_SHAPE_LEFT_GAUSSIAN || shape == THRONG_SHAPE_RIGHT_GAUSSIAN)
        shape = THRONG_SHAPE_GAUSSIAN_PRODUCT;
    const char *word = throng_shape_word(shape, THRONG_RULES_FCL);
    if (word && set->height == 1 && !is_fuzzylite(w)) {
        throng_shape_to_jfuzzylogic(shape, n);
    } else {
        word = throng_shape_word(shape, THRONG_RULES_FUZZYLITE);
        w->borrowed = true;
    }
    throng_rule_put(w, "%s ", word);
    throng_rule_put_numbers(w, n, throng_fuzzy_shape_numbers(shape), " ");
    if (set->height != 1) throng_rule_put(w, " %s", throng_numeral_of(set->height).text);
}

static void put_singleton(throng_rule_writer *w, const throng_fuzzy_variable *v,
                          const throng_fuzzy_set *set) {
    throng_numeral x = throng_numeral_of(set->numbers[0]), height = throng_numeral_of(set->height);
    // There a bare number is a constant, whose membership is that number everywhere.
    if (is_fuzzylite(w) && (!v->is_output || v->method != THRONG_CENTROID || set->height != 1))
        throng_rule_cannot_hold(w, set->line, "the singleton '%s', except for a weighted mean",
                                set->name);
    if (set->height == 1) throng_rule_put(w, "%s", x.text);
    else throng_rule_put(w, "SINGLETONS (%s, %s)", x.text, height.text);
}

// Returns whether they are singletons.
static bool put_terms(throng_rule_writer *w, uint32_t variable) {
    const throng_fuzzy_variable *v = &w->system->variables[variable];
    bool singletons = false;
    for (uint32_t i = 0; i < w->system->set_count; i++) {
        const throng_fuzzy_set *set = &w->system->sets[i];
        if (set->variable != variable) continue;
        singletons = set->shape == THRONG_SHAPE_SINGLETON;
        put_remark(w, "  ", set->description);
        if (set->complement && set->shape >= THRONG_SHAPE_SINGLETON)
            put_remark(w, "  ", "The set is the complement of this, so rules put NOT before it.");
        throng_rule_put(w, "  TERM ");
        throng_rule_put_set(w, i);
        throng_rule_put(w, " := ");
        if (singletons) put_singleton(w, v, set);
        else if (is_written_as_points(w, set)) put_points(w, set);
        else put_shape(w, v, set);
        throng_rule_put(w, ";\n");
    }
    return singletons;
}

// ---- Variables ----

// The one way in which a block's outputs gather their rules, or -1 if they differ.
static int accumulation_of(const throng_fuzzy *system, uint32_t block) {
    int found = -1;
    for (const throng_fuzzy_rule *r = system->rules; r < system->rules + system->rule_count; r++)
        for (uint32_t i = 0; r->block == block && i < r->conclusion_count; i++) {
            int by = system->variables[system->sets[r->conclusions[i].set].variable].gather;
            if (found >= 0 && by != found) return -1;
            found = by;
        }
    return found < 0 ? THRONG_OR_MAX : found;
}

static bool blocks_can_accumulate(const throng_rule_writer *w) {
    for (uint32_t i = 0; i < w->system->block_count; i++)
        if (accumulation_of(w->system, i) < 0) return false;
    return !is_fuzzylite(w);
}

static void put_declarations(throng_rule_writer *w, bool outputs) {
    if (w->system->output_count == (outputs ? 0 : w->system->variable_count)) return;
    throng_rule_put(w, "VAR_%s\n", outputs ? "OUTPUT" : "INPUT");
    for (uint32_t i = 0; i < w->system->variable_count; i++) {
        const throng_fuzzy_variable *v = &w->system->variables[i];
        if (v->is_output != outputs) continue;
        put_remark(w, "  ", v->description);
        throng_rule_put(w, "  ");
        throng_rule_put_variable(w, i);
        throng_rule_put(w, " : REAL;");
        if (!outputs && !is_fuzzylite(w)) put_range(w, " ", v);
        throng_rule_put(w, "\n");
    }
    throng_rule_put(w, "END_VAR\n\n");
}

static void put_output_items(throng_rule_writer *w, const throng_fuzzy_variable *v, bool singletons,
                             bool accumulates) {
    bool weighs = singletons && v->method == THRONG_CENTROID;
    if (weighs) throng_rule_put(w, "  METHOD : COGS;\n");
    else put_choice(w, "METHOD", THRONG_CHOICE_METHOD, v->method);
    if (weighs && is_fuzzylite(w) && v->gather != THRONG_OR_SUM)
        throng_rule_cannot_hold(w, v->line, "singletons that are not summed, as '%s' has", v->name);
    if (accumulates) put_choice(w, "ACCU", THRONG_CHOICE_OR, v->gather);
    if (v->keeps && v->fallback == 0 && !is_fuzzylite(w)) throng_rule_put(w, "  DEFAULT := NC;\n");
    else
        throng_rule_put(w, "  DEFAULT := %s%s;\n", throng_numeral_of(v->fallback).text,
                        v->keeps ? " | NC" : "");
    if (v->clamped) throng_rule_put(w, "  LOCK : RANGE;\n");
    w->borrowed |=
        accumulates || v->clamped || !isfinite(v->fallback) || (v->keeps && v->fallback != 0);
}

static void put_variable(throng_rule_writer *w, uint32_t number, bool accumulates) {
    const throng_fuzzy_variable *v = &w->system->variables[number];
    const char *keyword = v->is_output ? "DEFUZZIFY" : "FUZZIFY";
    if (v->clamped && !v->is_output)
        throng_rule_cannot_hold(w, v->line, "the clamping of the input '%s'", v->name);
    throng_rule_put(w, "%s ", keyword);
    throng_rule_put_variable(w, number);
    if (v->is_output || is_fuzzylite(w)) put_range(w, "\n  ", v);
    throng_rule_put(w, "\n");
    bool singletons = put_terms(w, number);
    if (v->is_output) put_output_items(w, v, singletons, accumulates);
    throng_rule_put(w, "END_%s\n\n", keyword);
}

// ---- Rules ----

static bool work_alike(throng_fuzzy_block a, throng_fuzzy_block b) {
    return a.and_by == b.and_by && a.or_by == b.or_by;
}

// A block's rules from `first`, for as long as they have the same operators. Returns where it ends.
static uint32_t put_block(throng_rule_writer *w, uint32_t first, bool is_sequel, bool accumulates) {
    const throng_fuzzy *system = w->system;
    uint32_t number = system->rules[first].block, end = first;
    throng_fuzzy_block block = throng_rule_operators(system, &system->rules[first]);
    put_remark(w, "", block.description);
    throng_rule_put(w, "RULEBLOCK ");
    if (*block.name) throng_rule_put_plain(w, block.name);
    else throng_rule_put(w, "rules%u", number + 1);
    if (is_sequel) throng_rule_put(w, "_%u", first + 1);
    throng_rule_put(w, "\n");
    put_choice(w, "AND", THRONG_CHOICE_AND, block.and_by);
    put_choice(w, "OR", THRONG_CHOICE_OR, block.or_by);
    put_choice(w, "ACT", THRONG_CHOICE_AND, block.activation);
    int gather = accumulates ? accumulation_of(system, number) : -1;
    if (gather == THRONG_OR_PROBABILISTIC) throng_rule_put(w, "  ACCU : PROBOR;\n");
    else if (gather >= 0) put_choice(w, "ACCU", THRONG_CHOICE_OR, gather);
    w->borrowed |= block.activation > THRONG_AND_PRODUCT ||
                   (gather > THRONG_OR_BOUNDED && gather != THRONG_OR_SUM);
    for (uint32_t count = 0; end < system->rule_count; end++) {
        const throng_fuzzy_rule *rule = &system->rules[end];
        if (rule->block != number) continue;
        if (!work_alike(throng_rule_operators(system, rule), block)) break;
        throng_rule_put(w, "  RULE %u : ", ++count);
        throng_rule_put_sentence(w, rule);
        throng_rule_put(w, is_fuzzylite(w) ? "\n" : ";\n");
    }
    throng_rule_put(w, "END_RULEBLOCK\n\n");
    throng_rule_check_readings(w, number, first, end);
    return end;
}

static void put_function_block(throng_rule_writer *w) {
    const throng_fuzzy *system = w->system;
    bool in_blocks = blocks_can_accumulate(w);
    throng_rule_put(w, "FUNCTION_BLOCK ");
    throng_rule_put_plain(w, *system->name ? system->name : "rules");
    throng_rule_put(w, "\n\n");
    put_declarations(w, false);
    put_declarations(w, true);
    for (int outputs = 0; outputs < 2; outputs++)
        for (uint32_t i = 0; i < system->variable_count; i++)
            if (system->variables[i].is_output == outputs) put_variable(w, i, !in_blocks);
    for (uint32_t block = 0; block < system->block_count; block++) {
        uint32_t first = 0;
        while (first < system->rule_count && system->rules[first].block != block) first++;
        for (uint32_t at = first; at < system->rule_count;)
            at = put_block(w, at, at > first, in_blocks);
    }
    throng_rule_put(w, "END_FUNCTION_BLOCK\n");
}

void throng_fcl_write(throng_rule_writer *w) {
    put_function_block(w);
    if (is_fuzzylite(w) || (w->status == THRONG_OK && !w->borrowed)) return;
    throng_rule_writer other = {.system = w->system, .format = THRONG_RULES_FUZZYLITE};
    put_function_block(&other);
    throng_release(NULL, other.status == THRONG_OK ? w->text : other.text);
    if (other.status == THRONG_OK) *w = other;
}
