#include "formats/rule_text.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/try.h"
#include "base/words.h"

// ---- Tokens ----

#define SPACES " \t\n\f\v"
#define SIGNS "():;,|="

static bool starts(const char *text, const char *pair) {
    return text[0] == pair[0] && text[1] == pair[1];
}

static bool ends_word(const char *at) {
    return !*at || strchr(SPACES SIGNS "\"#", *at) || starts(at, "..") || starts(at, "//") ||
           starts(at, "/*");
}

static void spoil(throng_tokens *t, const char *message) {
    t->kind = THRONG_TOKEN_BAD;
    t->next = "";
    (void)snprintf(t->text, sizeof t->text, "%s", message);
}

static bool pass_comments(throng_tokens *t) {
    for (;;) {
        const char *at = t->next, *end;
        if (*at && strchr(SPACES, *at)) end = at + 1;
        else if (*at == '#' || starts(at, "//")) end = at + strcspn(at, "\n");
        else if (starts(at, "/*") || starts(at, "(*")) {
            end = strstr(at + 2, *at == '/' ? "*/" : "*)");
            if (!end) return false;
            end += 2;
        } else return true;
        for (; t->next < end; t->next++) t->at.line += *t->next == '\n';
    }
}

// Two quotes stand for one.
static void read_quoted(throng_tokens *t) {
    size_t length = 0;
    const char *at = t->next + 1;
    for (; *at != '"' || at[1] == '"'; at += 1 + (*at == '"')) {
        if (!*at || *at == '\n' || length == THRONG_MAX_RULE_WORD) {
            spoil(t, "the quotes are not closed; expected \" within 255 bytes, on this line");
            return;
        }
        t->text[length++] = *at;
    }
    t->text[length] = 0;
    t->kind = THRONG_TOKEN_QUOTED;
    t->next = at + 1;
}

void throng_tokens_advance(throng_tokens *t) {
    if (t->kind == THRONG_TOKEN_BAD) return;
    t->previous_line = t->at.line;
    if (!pass_comments(t)) {
        spoil(t, "the comment is never closed; expected */ or *)");
        return;
    }
    const char *at = t->next;
    if (*at == '"') {
        read_quoted(t);
        return;
    }
    size_t length = 0;
    while (!ends_word(at + length)) length++;
    t->kind = length ? THRONG_TOKEN_WORD : *at ? THRONG_TOKEN_SIGN : THRONG_TOKEN_END;
    if (t->kind == THRONG_TOKEN_SIGN) length = starts(at, ":=") || starts(at, "..") ? 2 : 1;
    if (t->kind == THRONG_TOKEN_END) t->at.line = t->previous_line;
    if (length > THRONG_MAX_RULE_WORD) {
        spoil(t, "a word is too long; expected at most 255 bytes");
        return;
    }
    memcpy(t->text, at, length);
    t->text[length] = 0;
    t->next += length;
}

bool throng_tokens_at(const throng_tokens *t, const char *word) {
    return (t->kind == THRONG_TOKEN_WORD || t->kind == THRONG_TOKEN_SIGN) &&
           strcasecmp(t->text, word) == 0;
}

bool throng_tokens_take(throng_tokens *t, const char *word) {
    if (!throng_tokens_at(t, word)) return false;
    throng_tokens_advance(t);
    return true;
}

bool throng_tokens_take_number(throng_tokens *t, double *out) {
    if (t->kind != THRONG_TOKEN_WORD || !throng_rule_number(t->text, out)) return false;
    throng_tokens_advance(t);
    return true;
}

bool throng_tokens_at_name(const throng_tokens *t) {
    return t->kind == THRONG_TOKEN_WORD || t->kind == THRONG_TOKEN_QUOTED;
}

void throng_tokens_report(const throng_tokens *t, const char *expected) {
    if (t->kind == THRONG_TOKEN_BAD) (void)throng_rule_refuse(t->at, "%s", t->text);
    else if (t->kind == THRONG_TOKEN_END)
        (void)throng_rule_refuse(t->at, "the %s ends early; expected %s",
                                 t->at.format == THRONG_RULES_SBML ? "rule" : "file", expected);
    else
        (void)throng_rule_refuse(t->at, "found '%s'; expected %s",
                                 throng_excerpt_of(t->text, strlen(t->text)).text, expected);
}

// The words that may follow a set's name.
static bool is_joint(const char *word) {
    static const char *const joints[] = {"and", "or", "then", "with", "rule", "end_ruleblock"};
    for (size_t i = 0; i < sizeof joints / sizeof *joints; i++)
        if (strcasecmp(word, joints[i]) == 0) return true;
    return false;
}

bool throng_rule_name_is_plain(const char *name) {
    throng_fuzzy_hedge hedge;
    const char *end = name;
    while (!ends_word(end)) end++;
    return end > name && !*end && *name != '*' && !is_joint(name) &&

           !throng_hedge_named(name, THRONG_RULES_SBML, &hedge);
}

// ---- Sentences ----

typedef struct parser {
    throng_tokens *t;
    throng_fuzzy *system;
    throng_error *err;
    uint32_t depth;
} parser;

static throng_status add(parser *p, throng_fuzzy_node node, uint32_t *out) {
    node.line = p->t->previous_line;
    return throng_fuzzy_add_node(p->system, &node, out, p->err);
}

static bool at_verb(const throng_tokens *t) {
    return throng_tokens_at(t, "is") || throng_tokens_at(t, "=") ||
           (t->at.format == THRONG_RULES_SBML && throng_tokens_at(t, "fired"));
}

// A word such as `very` is a hedge only if something follows for it to change, so a set or a
// variable may have the same name.
static bool take_hedge(throng_tokens *t, throng_fuzzy_hedge *out) {
    if (t->kind != THRONG_TOKEN_WORD) return false;
    bool is_power = t->at.format == THRONG_RULES_SBML && throng_tokens_at(t, "power");
    if (!is_power && !throng_hedge_named(t->text, t->at.format, out)) return false;
    throng_tokens ahead = *t;
    throng_tokens_advance(&ahead);
    if (is_power) {
        out->kind = THRONG_HEDGE_POWER;
        if (!throng_tokens_take_number(&ahead, &out->power)) return false;
    }
    bool is_word = ahead.kind == THRONG_TOKEN_WORD && !is_joint(ahead.text) && !at_verb(&ahead);
    if (!is_word && ahead.kind != THRONG_TOKEN_QUOTED && !throng_tokens_at(&ahead, "("))
        return false;
    *t = ahead;
    return true;
}

// "variable IS hedges set". The hedge nearest to the set comes first.
typedef struct clause {
    uint32_t set, hedge_count;
    bool fired;
    throng_fuzzy_hedge hedges[THRONG_MAX_RULE_NESTING + 1];
} clause;

static void push_hedge(clause *c, throng_fuzzy_hedge hedge) {
    memmove(c->hedges + 1, c->hedges, c->hedge_count++ * sizeof hedge);
    c->hedges[0] = hedge;
}

static uint32_t first_set_of(const throng_fuzzy *system, uint32_t variable) {
    for (uint32_t set = 0; set < system->set_count; set++)
        if (system->sets[set].variable == variable) return set;
    return THRONG_FUZZY_NONE;
}

static throng_status read_clause(parser *p, clause *out) {
    throng_tokens *t = p->t;
    uint32_t variable;
    if (!throng_tokens_at_name(t) || (t->kind == THRONG_TOKEN_WORD && is_joint(t->text)))
        return throng_tokens_refuse(t, "a variable's name");
    RETURN_IF_FAILED(throng_fuzzy_need_variable(p->system, t->text, t->at.line, &variable, p->err));
    throng_tokens_advance(t);
    if (!at_verb(t)) return throng_tokens_refuse(t, "IS and a set's name");
    out->fired = throng_tokens_at(t, "fired");
    out->hedge_count = 0;
    throng_tokens_advance(t);
    throng_fuzzy_hedge hedge = {0};
    while (out->hedge_count < THRONG_MAX_RULE_NESTING && take_hedge(t, &hedge))
        push_hedge(out, hedge);
    if (!throng_tokens_at_name(t)) return throng_tokens_refuse(t, "a set's name");
    out->set = throng_fuzzy_find_set(p->system, variable, t->text);
    if (out->set == THRONG_FUZZY_NONE && throng_tokens_at(t, "any")) {
        out->set = first_set_of(p->system, variable);
        push_hedge(out, (throng_fuzzy_hedge){.kind = THRONG_HEDGE_ANY});
    }
    if (out->set == THRONG_FUZZY_NONE)
        RETURN_IF_FAILED(throng_fuzzy_need_set(p->system, p->system->variables[variable].name,
                                               t->text, t->at.line, &out->set, p->err));
    throng_tokens_advance(t);
    return THRONG_OK;
}

static throng_status add_hedge(parser *p, throng_fuzzy_hedge hedge, uint32_t *node) {
    return add(p, (throng_fuzzy_node){.kind = THRONG_NODE_HEDGE, .left = *node, .hedge = hedge},
               node);
}

static throng_status read_test(parser *p, uint32_t *out) {
    clause c;
    RETURN_IF_FAILED(read_clause(p, &c));
    throng_fuzzy_node test = {.kind = c.fired ? THRONG_NODE_FIRED : THRONG_NODE_IS, .set = c.set};
    RETURN_IF_FAILED(add(p, test, out));
    for (uint32_t i = 0; i < c.hedge_count; i++) RETURN_IF_FAILED(add_hedge(p, c.hedges[i], out));
    return THRONG_OK;
}

static throng_status read_joined(parser *p, throng_fuzzy_node_kind kind, uint32_t *out);

static throng_status read_factor(parser *p, uint32_t *out) {
    if (++p->depth > THRONG_MAX_RULE_NESTING)
        return throng_rule_refuse(p->t->at, "the rule nests too deeply; expected at most %d levels",
                                  THRONG_MAX_RULE_NESTING);
    throng_fuzzy_hedge hedge = {0};
    if (take_hedge(p->t, &hedge)) {
        RETURN_IF_FAILED(read_factor(p, out));
        RETURN_IF_FAILED(add_hedge(p, hedge, out));
    } else if (throng_tokens_take(p->t, "(")) {
        RETURN_IF_FAILED(read_joined(p, THRONG_NODE_OR, out));
        if (!throng_tokens_take(p->t, ")")) return throng_tokens_refuse(p->t, "AND, OR or )");
    } else {
        RETURN_IF_FAILED(read_test(p, out));
    }
    p->depth--;
    return THRONG_OK;
}

// AND binds more tightly than OR.
static throng_status read_joined(parser *p, throng_fuzzy_node_kind kind, uint32_t *out) {
    bool is_or = kind == THRONG_NODE_OR, first = true;
    do {
        uint32_t part;
        RETURN_IF_FAILED(is_or ? read_joined(p, THRONG_NODE_AND, &part) : read_factor(p, &part));
        if (first) *out = part;
        else
            RETURN_IF_FAILED(
                add(p, (throng_fuzzy_node){.kind = kind, .left = *out, .right = part}, out));
        first = false;
    } while (throng_tokens_take(p->t, is_or ? "or" : "and"));
    return THRONG_OK;
}

enum { MAX_CONCLUSIONS = 256 };
typedef struct conclusions {
    throng_fuzzy_conclusion items[MAX_CONCLUSIONS];
    double weights[MAX_CONCLUSIONS];
    uint32_t count;
    bool weighed_apart; // One that is not the last has a weight.
} conclusions;

static throng_status read_conclusion(parser *p, throng_fuzzy_conclusion *out) {
    clause c;
    bool bracketed = throng_tokens_take(p->t, "(");
    RETURN_IF_FAILED(read_clause(p, &c));
    if (bracketed && !throng_tokens_take(p->t, ")")) return throng_tokens_refuse(p->t, ")");
    if (c.hedge_count > THRONG_FUZZY_MAX_HEDGES)
        return throng_rule_refuse(p->t->at, "a conclusion has %u hedges; expected at most %d",
                                  c.hedge_count, THRONG_FUZZY_MAX_HEDGES);
    *out = (throng_fuzzy_conclusion){.set = c.set, .hedge_count = c.hedge_count};
    memcpy(out->hedges, c.hedges, c.hedge_count * sizeof *c.hedges);
    if (p->t->at.format == THRONG_RULES_SBML)
        p->system->variables[p->system->sets[c.set].variable].is_output = true;
    return THRONG_OK;
}

static throng_status read_conclusions(parser *p, conclusions *out) {
    throng_tokens *t = p->t;
    out->count = 0;
    out->weighed_apart = false;
    for (bool more = true; more; out->count++) {
        if (out->count == MAX_CONCLUSIONS)
            return throng_rule_refuse(t->at, "there are too many conclusions; expected at most %d",
                                      MAX_CONCLUSIONS);
        RETURN_IF_FAILED(read_conclusion(p, &out->items[out->count]));
        out->weights[out->count] = 1;
        bool weighed = throng_tokens_take(t, "with");
        if (weighed && !throng_tokens_take_number(t, &out->weights[out->count]))
            return throng_tokens_refuse(t, "a weight, as a number from 0 to 1");
        more = throng_tokens_take(t, ",");
        // With no semicolon before it, `AND : MIN` may follow a rule.
        throng_tokens ahead = *t;
        if (throng_tokens_take(&ahead, "and") && !throng_tokens_at(&ahead, ":"))
            *t = ahead, more = true;
        out->weighed_apart |= weighed && more;
    }
    return THRONG_OK;
}

// IEC gives each conclusion its own weight, while both dialects put one for the rule at its end.
// So a last weight is the rule's unless another has one, and then each becomes a rule.
throng_status throng_rule_text_read(throng_tokens *t, throng_fuzzy_rule rule,
                                    throng_fuzzy *system) {
    parser p = {.t = t, .system = system, .err = t->at.err};
    if (!throng_tokens_take(t, "if")) return throng_tokens_refuse(t, "IF");
    const throng_tokens start = *t;
    RETURN_IF_FAILED(read_joined(&p, THRONG_NODE_OR, &rule.condition));
    (void)throng_tokens_take(t, ",");
    if (!throng_tokens_take(t, "then")) return throng_tokens_refuse(t, "AND, OR or THEN");
    conclusions all;
    RETURN_IF_FAILED(read_conclusions(&p, &all));
    double weight = rule.weight;
    rule.conclusion_count = all.weighed_apart ? 1 : all.count;
    for (uint32_t i = 0; i < all.count; i += rule.conclusion_count) {
        throng_tokens again = start;
        p.t = &again;
        if (i) RETURN_IF_FAILED(read_joined(&p, THRONG_NODE_OR, &rule.condition));
        rule.conclusions = all.items + i;
        rule.weight = weight * all.weights[i + rule.conclusion_count - 1];
        RETURN_IF_FAILED(throng_fuzzy_add_rule(system, &rule, p.err));
    }
    return THRONG_OK;
}
