// IEC 61131-7 Fuzzy Control Language, with what fuzzylite and jFuzzyLogic add to it or leave out.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/try.h"
#include "formats/fcl_term.h"
#include "formats/rule_file.h"

// The standard gives ACCU to a rule block, and fuzzylite to an output.
typedef enum accumulation_source { NOWHERE, FROM_BLOCK, FROM_OUTPUT } accumulation_source;

typedef struct reader {
    throng_tokens t;
    throng_fuzzy *system;
    throng_error *err;
    uint8_t sources[THRONG_FUZZY_MAX_VARIABLES];
    bool by_cogs[THRONG_FUZZY_MAX_VARIABLES];
} reader;

static bool take(reader *r, const char *word) { return throng_tokens_take(&r->t, word); }

// Semicolons end statements in the standard, but the dialects leave many out.
static void pass_semicolons(reader *r) {
    while (take(r, ";")) continue;
}

static bool take_assignment(reader *r) { return take(r, ":=") || take(r, ":") || take(r, "="); }

static throng_status refuse_keyword(reader *r, const char *const *known) {
    const char *meant = r->t.kind == THRONG_TOKEN_WORD ? throng_word_meant(known, r->t.text) : NULL;
    if (meant && throng_edit_distance(meant, r->t.text) <= 2)
        return throng_rule_refuse(r->t.at, "unknown word '%s'; did you mean '%s'?", r->t.text,
                                  meant);
    return throng_tokens_refuse(&r->t, throng_words_listed(known).text);
}

static throng_status read_choice(reader *r, throng_rule_choice choice, const char *key, int *out) {
    (void)take_assignment(r);
    if (r->t.kind != THRONG_TOKEN_WORD) return throng_tokens_refuse(&r->t, "a method's name");
    RETURN_IF_FAILED(throng_rule_choose(choice, key, r->t.text, r->t.at, out));
    throng_tokens_advance(&r->t);
    return THRONG_OK;
}

static throng_status read_enabled(reader *r) {
    (void)take_assignment(r);
    return take(r, "TRUE") ? THRONG_OK
                           : throng_tokens_refuse(&r->t, "TRUE, as nothing can be disabled");
}

// A name that may be left out is on the line of its keyword.
static throng_tokens take_title(reader *r) {
    throng_tokens title = {0};
    for (; throng_tokens_at_name(&r->t) && r->t.at.line == r->t.previous_line;
         throng_tokens_advance(&r->t)) {
        throng_tokens ahead = r->t;
        throng_tokens_advance(&ahead);
        if (throng_tokens_at(&ahead, ":") || throng_tokens_at(&r->t, "VAR_INPUT") ||
            throng_tokens_at(&r->t, "VAR_OUTPUT") || throng_tokens_at(&r->t, "RULE"))
            break;
        size_t used = strlen(title.text);
        (void)snprintf(title.text + used, sizeof title.text - used, "%s%.200s", used ? " " : "",
                       r->t.text);
    }
    return title;
}

// ---- Variables ----

static throng_status read_range(reader *r, throng_fuzzy_variable *v) {
    double low, high;
    throng_rule_place at = r->t.at;
    (void)take_assignment(r);
    bool bracketed = take(r, "(");
    if (!throng_tokens_take_number(&r->t, &low) || !(take(r, "..") || take(r, ",")) ||
        !throng_tokens_take_number(&r->t, &high) || (bracketed && !take(r, ")")))
        return throng_tokens_refuse(&r->t, "a range such as (0 .. 10)");
    if (low > high)
        return throng_rule_refuse(at, "the range is %g to %g; expected the lower end first", low,
                                  high);
    v->low = low;
    v->high = high;
    return THRONG_OK;
}

static throng_status read_declaration(reader *r, bool is_output) {
    throng_fuzzy *system = r->system;
    uint32_t first = system->variable_count;
    do {
        if (!throng_tokens_at_name(&r->t))
            return throng_tokens_refuse(&r->t, "a variable's name or END_VAR");
        // With no ACCU, jFuzzyLogic sums, and so does fuzzylite where it needs none.
        throng_fuzzy_variable v = {.name = r->t.text,
                                   .line = r->t.at.line,
                                   .is_output = is_output,
                                   .gather = is_output ? THRONG_OR_SUM : THRONG_OR_MAX};
        RETURN_IF_FAILED(throng_fuzzy_add_variable(system, &v, r->err));
        throng_tokens_advance(&r->t);
    } while (take(r, ","));
    (void)take(r, ":");
    if (!take(r, "REAL") && !take(r, "LREAL") && !take(r, "INT") && !take(r, "DINT"))
        return throng_tokens_refuse(&r->t, ": REAL");
    throng_fuzzy_variable given = {0};
    if (take(r, ":=") && !throng_tokens_take_number(&r->t, &given.fallback))
        return throng_tokens_refuse(&r->t, "the variable's first value");
    pass_semicolons(r);
    throng_tokens ahead = r->t; // A variable may be called Range.
    if (throng_tokens_take(&ahead, "RANGE") &&
        (throng_tokens_at(&ahead, ":=") || throng_tokens_at(&ahead, "("))) {
        r->t = ahead;
        RETURN_IF_FAILED(read_range(r, &given));
    }
    for (uint32_t i = first; i < system->variable_count; i++) {
        throng_fuzzy_variable *v = &system->variables[i];
        v->low = given.low, v->high = given.high, v->fallback = given.fallback;
    }
    return THRONG_OK;
}

static throng_status read_declarations(reader *r, bool is_output) {
    for (pass_semicolons(r); !take(r, "END_VAR"); pass_semicolons(r))
        RETURN_IF_FAILED(read_declaration(r, is_output));
    return THRONG_OK;
}

static throng_status read_default(reader *r, throng_fuzzy_variable *v) {
    (void)take_assignment(r);
    do {
        if (take(r, "NC")) v->keeps = true;
        else if (!throng_tokens_take_number(&r->t, &v->fallback))
            return throng_tokens_refuse(&r->t, "a number, nan or NC");
    } while (take(r, "|"));
    return THRONG_OK;
}

static throng_status read_lock(reader *r, throng_fuzzy_variable *v) {
    (void)take_assignment(r);
    do {
        if (take(r, "RANGE")) v->clamped = true;
        else if (take(r, "PREVIOUS") || take(r, "VALID")) v->keeps = true;
        else return throng_tokens_refuse(&r->t, "RANGE or PREVIOUS");
    } while (take(r, "|"));
    return THRONG_OK;
}

// COGS over other shapes than singletons is Tsukamoto's inference, and over functions Sugeno's.
static throng_status check_singletons(const reader *r, uint32_t variable) {
    for (uint32_t i = 0; i < r->system->set_count; i++) {
        const throng_fuzzy_set *set = &r->system->sets[i];
        if (set->variable == variable && set->shape != THRONG_SHAPE_SINGLETON)
            return throng_fail_at(r->err, THRONG_BAD_INPUT, r->system->file, set->line,
                                  "the term '%s' is no singleton, so COGS makes this a Tsukamoto "
                                  "system; expected singletons, or a method such as COG",
                                  set->name);
    }
    return THRONG_OK;
}

static throng_status read_output_item(reader *r, uint32_t variable) {
    throng_fuzzy_variable *v = &r->system->variables[variable];
    int choice;
    if (take(r, "DEFAULT")) return read_default(r, v);
    if (take(r, "ACCU")) {
        RETURN_IF_FAILED(read_choice(r, THRONG_CHOICE_OR, "ACCU", &choice));
        v->gather = choice;
        r->sources[variable] = FROM_OUTPUT;
        return THRONG_OK;
    }
    if (!take(r, "METHOD"))
        return refuse_keyword(
            r, THRONG_WORDS("TERM", "METHOD", "DEFAULT", "RANGE", "ACCU", "END_DEFUZZIFY"));
    (void)take_assignment(r);
    r->by_cogs[variable] = throng_tokens_at(&r->t, "COGS");
    RETURN_IF_FAILED(read_choice(r, THRONG_CHOICE_METHOD, "METHOD", &choice));
    v->method = choice;
    return THRONG_OK;
}

static throng_status read_terms(reader *r, bool defuzzify) {
    uint32_t variable;
    if (!throng_tokens_at_name(&r->t)) return throng_tokens_refuse(&r->t, "a variable's name");
    RETURN_IF_FAILED(
        throng_fuzzy_need_variable(r->system, r->t.text, r->t.at.line, &variable, r->err));
    throng_fuzzy_variable *v = &r->system->variables[variable];
    if (defuzzify && !v->is_output)
        return throng_rule_refuse(r->t.at, "'%s' is an input; expected an output after DEFUZZIFY",
                                  v->name);
    throng_tokens_advance(&r->t);
    const char *end = defuzzify ? "END_DEFUZZIFY" : "END_FUZZIFY";
    for (pass_semicolons(r); !take(r, end); pass_semicolons(r)) {
        if (take(r, "TERM")) RETURN_IF_FAILED(throng_fcl_term_read(&r->t, variable, r->system));
        else if (take(r, "RANGE")) RETURN_IF_FAILED(read_range(r, v));
        else if (take(r, "LOCK")) RETURN_IF_FAILED(read_lock(r, v));
        else if (take(r, "ENABLED")) RETURN_IF_FAILED(read_enabled(r));
        else if (defuzzify) RETURN_IF_FAILED(read_output_item(r, variable));
        else return refuse_keyword(r, THRONG_WORDS("TERM", "RANGE", end));
    }
    return r->by_cogs[variable] ? check_singletons(r, variable) : THRONG_OK;
}

// ---- Rules ----

// fuzzylite is known by its `if` in lower case, together with ACCU in DEFUZZIFY. It never reads an
// output's crisp value, and its COGS sums whatever ACCU says.
static void follow_fuzzylite(reader *r, uint32_t first_node) {
    throng_fuzzy *system = r->system;
    for (throng_fuzzy_node *n = system->nodes + first_node; n < system->nodes + system->node_count;
         n++)
        if (n->kind == THRONG_NODE_IS && r->sources[system->sets[n->set].variable] == FROM_OUTPUT)
            n->kind = THRONG_NODE_FIRED;
    const throng_fuzzy_rule *rule = &system->rules[system->rule_count - 1];
    for (uint32_t i = 0; i < rule->conclusion_count; i++) {
        uint32_t variable = system->sets[rule->conclusions[i].set].variable;
        if (r->by_cogs[variable] && r->sources[variable] == FROM_OUTPUT)
            system->variables[variable].gather = THRONG_OR_SUM;
    }
}

static throng_status read_rule(reader *r) {
    throng_fuzzy *system = r->system;
    char name[sizeof r->t.text] = "";
    throng_fuzzy_rule rule = {
        .name = name, .line = r->t.previous_line, .block = system->block_count - 1, .weight = 1};
    if (throng_tokens_at_name(&r->t) && !throng_tokens_at(&r->t, "IF")) {
        memcpy(name, r->t.text, sizeof name);
        throng_tokens_advance(&r->t);
    }
    (void)take(r, ":");
    bool in_lower_case = strcmp(r->t.text, "if") == 0;
    uint32_t first = system->node_count;
    RETURN_IF_FAILED(throng_rule_text_read(&r->t, rule, system));
    if (in_lower_case) follow_fuzzylite(r, first);
    return THRONG_OK;
}

typedef struct methods {
    int and_by, or_by, activation, accumulation; // -1 until given.
} methods;

static throng_status read_block_item(reader *r, methods *m) {
    if (take(r, "RULE")) return read_rule(r);
    if (take(r, "AND")) return read_choice(r, THRONG_CHOICE_AND, "AND", &m->and_by);
    if (take(r, "OR")) return read_choice(r, THRONG_CHOICE_OR, "OR", &m->or_by);
    if (take(r, "ACT")) return read_choice(r, THRONG_CHOICE_AND, "ACT", &m->activation);
    if (take(r, "ACCU") || take(r, "ACCUM"))
        return read_choice(r, THRONG_CHOICE_OR, "ACCU", &m->accumulation);
    if (take(r, "ENABLED")) return read_enabled(r);
    return refuse_keyword(r, THRONG_WORDS("RULE", "AND", "OR", "ACT", "ACCU", "END_RULEBLOCK"));
}

static throng_status accumulate(reader *r, const throng_fuzzy_rule *rule, throng_fuzzy_or by) {
    for (uint32_t i = 0; i < rule->conclusion_count; i++) {
        uint32_t number = r->system->sets[rule->conclusions[i].set].variable;
        throng_fuzzy_variable *v = &r->system->variables[number];
        if (r->sources[number] == FROM_OUTPUT) continue;
        if (r->sources[number] == FROM_BLOCK && v->gather != by)
            return throng_fail_at(r->err, THRONG_BAD_INPUT, r->system->file, rule->line,
                                  "an earlier block concludes '%s' with another ACCU; expected one "
                                  "for each output",
                                  v->name);
        v->gather = by;
        r->sources[number] = FROM_BLOCK;
    }
    return THRONG_OK;
}

static throng_status read_block(reader *r) {
    throng_fuzzy *system = r->system;
    uint32_t line = r->t.previous_line, first_rule = system->rule_count;
    throng_tokens title = take_title(r);
    RETURN_IF_FAILED(throng_fuzzy_add_block(
        system, &(throng_fuzzy_block){.name = title.text, .line = line}, r->err));
    methods m = {-1, -1, THRONG_AND_MIN, -1};
    for (pass_semicolons(r); !take(r, "END_RULEBLOCK"); pass_semicolons(r))
        RETURN_IF_FAILED(read_block_item(r, &m));
    // The standard pairs AND with OR by De Morgan's law, so one may be left out.
    if (m.and_by < 0) m.and_by = m.or_by < 0 || m.or_by >= THRONG_AND_COUNT ? 0 : m.or_by;
    throng_fuzzy_block *block = &system->blocks[system->block_count - 1];
    block->and_by = m.and_by;
    block->or_by = m.or_by < 0 ? m.and_by : m.or_by;
    block->activation = m.activation;
    for (uint32_t i = first_rule; m.accumulation >= 0 && i < system->rule_count; i++)
        RETURN_IF_FAILED(accumulate(r, &system->rules[i], m.accumulation));
    return THRONG_OK;
}

// ---- The function block ----

// What they hold is each maker's own.
static throng_status pass_options(reader *r) {
    for (; !take(r, "END_OPTION") && !take(r, "END_OPTIONS"); throng_tokens_advance(&r->t))
        if (r->t.kind == THRONG_TOKEN_END || r->t.kind == THRONG_TOKEN_BAD)
            return throng_tokens_refuse(&r->t, "END_OPTION");
    return THRONG_OK;
}

static throng_status read_part(reader *r) {
    if (take(r, "VAR_INPUT")) return read_declarations(r, false);
    if (take(r, "VAR_OUTPUT") || take(r, "VAR")) return read_declarations(r, true);
    if (take(r, "FUZZIFY")) return read_terms(r, false);
    if (take(r, "DEFUZZIFY")) return read_terms(r, true);
    if (take(r, "RULEBLOCK")) return read_block(r);
    if (take(r, "OPTION") || take(r, "OPTIONS")) return pass_options(r);
    return refuse_keyword(r, THRONG_WORDS("VAR_INPUT", "VAR_OUTPUT", "FUZZIFY", "DEFUZZIFY",
                                          "RULEBLOCK", "END_FUNCTION_BLOCK"));
}

throng_status throng_fcl_read(const char *text, throng_fuzzy *system, throng_error *err) {
    reader r = {.t = {.next = text, .at = {THRONG_RULES_FCL, system->file, 1, err}},
                .system = system,
                .err = err};
    throng_tokens_advance(&r.t);
    if (!take(&r, "FUNCTION_BLOCK"))
        return throng_tokens_refuse(
            &r.t, "FUNCTION_BLOCK for FCL, <FuzzyControl> for SBML or <fuzzySystem> for FML");
    throng_tokens title = take_title(&r);
    system->name = throng_fuzzy_keep(system, title.text);
    if (!system->name) return throng_fail_memory(err);
    for (pass_semicolons(&r); !take(&r, "END_FUNCTION_BLOCK"); pass_semicolons(&r))
        RETURN_IF_FAILED(read_part(&r));
    pass_semicolons(&r);
    return r.t.kind == THRONG_TOKEN_END
               ? THRONG_OK
               : throng_tokens_refuse(&r.t, "the file to end, as it may hold one FUNCTION_BLOCK");
}
