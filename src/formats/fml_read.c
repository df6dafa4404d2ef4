// The rules of IEEE 1855 Fuzzy Markup Language, and of the FML that came before the standard.
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/fml.h"

// A term that is made of others. Each rule that names it gets what it stands for.
typedef struct compound {
    const char *variable, *name;
    const throng_xml *term;
} compound;

typedef struct reader {
    throng_fuzzy *system;
    throng_error *err;
    compound *compounds; // In order.
    uint32_t compound_count, depth;
    int operators[2]; // The AND and the OR of the rule being read; -1 until it uses one.
} reader;

static int compare_compounds(const void *left, const void *right) {
    const compound *a = left, *b = right;
    int order = strcmp(a->variable, b->variable);
    return order ? order : strcmp(a->name, b->name);
}

static throng_status list_compounds(reader *r, const throng_xml *base) {
    for (const throng_xml *v = base->first_child; v; v = v->next)
        for (const throng_xml *term = v->first_child; term; term = term->next) {
            compound c = {throng_xml_value(v, "name"), throng_xml_value(term, "name"), term};
            if (!c.variable || !c.name) continue;
            if (!throng_xml_is(term, "aggregatedFuzzyTerm") &&
                !throng_xml_child(term, "circularDefinition"))
                continue;
            if (!throng_reserve(NULL, r->compounds, r->compound_count + 1))
                return throng_fail_memory(r->err);
            r->compounds[r->compound_count++] = c;
        }
    if (r->compounds) qsort(r->compounds, r->compound_count, sizeof(compound), compare_compounds);
    return THRONG_OK;
}

// ---- Clauses ----

typedef struct clause {
    const throng_xml *element;
    const char *variable, *term;
    throng_fuzzy_hedge hedges[THRONG_FML_MAX_HEDGES + 1]; // In the order that they apply.
    uint32_t hedge_count;
} clause;

// One of the standard's, or a chain that throng wrote, such as custom_not.very or custom_power4.
static bool read_hedges(const char *text, clause *out) {
    out->hedge_count = throng_hedge_named(text, THRONG_RULES_FML, &out->hedges[0]);
    if (out->hedge_count) return true;
    if (strncasecmp(text, THRONG_FML_CUSTOM, strlen(THRONG_FML_CUSTOM)) != 0) return false;
    text += strlen(THRONG_FML_CUSTOM);
    for (const char *end = text + strlen(text); out->hedge_count < THRONG_FML_MAX_HEDGES;) {
        const char *start = end;
        while (start > text && !(start[-1] == '.' && *start > '9')) start--;
        throng_excerpt word = throng_excerpt_of(start, (size_t)(end - start));
        throng_fuzzy_hedge *hedge = &out->hedges[out->hedge_count++];
        *hedge = (throng_fuzzy_hedge){.kind = THRONG_HEDGE_POWER};
        if (strncmp(word.text, "power", 5) == 0
                ? !throng_rule_number(word.text + 5, &hedge->power)
                : !throng_hedge_named(word.text, THRONG_RULES_FML, hedge))
            return false;
        if (start == text) return true;
        end = start - 1;
    }
    return false;
}

static throng_status read_clause(const reader *r, const throng_xml *element, clause *out) {
    RETURN_IF_FAILED(throng_xml_check(element, THRONG_WORDS("modifier", "not"),
                                      THRONG_WORDS("variable", "term"), r->err));
    const throng_xml *variable = throng_xml_child(element, "variable");
    const throng_xml *term = throng_xml_child(element, "term");
    if (!variable || !term || element->child_count != 2)
        return throng_xml_refuse(element, r->err,
                                 "the clause is not whole; expected one <variable> "
                                 "and one <term>");
    *out = (clause){.element = element, .variable = variable->text, .term = term->text};
    const char *modifier = throng_xml_value(element, "modifier");
    if (modifier && *modifier && !read_hedges(modifier, out))
        return throng_xml_refuse(element, r->err,
                                 "modifier is '%s'; expected not, very, extremely, somewhat, "
                                 "more_or_less, plus, intensify, seldom or any",
                                 throng_excerpt_of(modifier, strlen(modifier)).text);
    if (throng_fml_is_true(element, "not"))
        out->hedges[out->hedge_count++] = (throng_fuzzy_hedge){.kind = THRONG_HEDGE_NOT};
    return THRONG_OK;
}

static const compound *find_compound(const reader *r, const clause *c) {
    const compound key = {c->variable, c->term, NULL};
    return r->compounds
               ? bsearch(&key, r->compounds, r->compound_count, sizeof key, compare_compounds)
               : NULL;
}

static throng_status find_set(const reader *r, const clause *c, uint32_t *out) {
    for (uint32_t i = 0; i < r->compound_count; i++)
        if (strcmp(r->compounds[i].variable, c->variable) == 0 &&
            throng_fuzzy_find(r->system, c->variable) == THRONG_FUZZY_NONE)
            return throng_xml_refuse(c->element, r->err,
                                     "'%s' has no term '%s'; expected one such "
                                     "as '%s'",
                                     c->variable, c->term, r->compounds[i].name);
    bool is_known = throng_fuzzy_find(r->system, c->variable) != THRONG_FUZZY_NONE;
    const throng_xml *at = throng_xml_child(c->element, is_known ? "term" : "variable");
    return throng_fuzzy_need_set(r->system, c->variable, c->term, (at ? at : c->element)->line, out,
                                 r->err);
}

// ---- Conditions ----

static throng_status add_hedge(reader *r, throng_fuzzy_hedge hedge, uint32_t line, uint32_t *node) {
    throng_fuzzy_node hedged = {
        .kind = THRONG_NODE_HEDGE, .line = line, .left = *node, .hedge = hedge};
    return throng_fuzzy_add_node(r->system, &hedged, node, r->err);
}

static throng_status add_not(reader *r, uint32_t line, uint32_t *node) {
    return add_hedge(r, (throng_fuzzy_hedge){.kind = THRONG_HEDGE_NOT}, line, node);
}

static throng_status add_part(reader *r, const throng_xml *part, const char *variable,
                              uint32_t *out);

static throng_status add_joined(reader *r, const throng_xml *parent, bool is_or, int by,
                                const char *variable, uint32_t *out) {
    if (!parent->first_child)
        return throng_xml_refuse(parent, r->err, "<%s> is empty; expected clauses", parent->name);
    if (parent->child_count > 1 && r->operators[is_or] >= 0 && r->operators[is_or] != by)
        return throng_xml_refuse(parent, r->err, "a rule uses two kinds of %s; expected one",
                                 is_or ? "OR" : "AND");
    if (parent->child_count > 1) r->operators[is_or] = by;
    RETURN_IF_FAILED(add_part(r, parent->first_child, variable, out));
    for (const throng_xml *part = parent->first_child->next; part; part = part->next) {
        throng_fuzzy_node node = {
            .kind = is_or ? THRONG_NODE_OR : THRONG_NODE_AND, .line = part->line, .left = *out};
        RETURN_IF_FAILED(add_part(r, part, variable, &node.right));
        RETURN_IF_FAILED(throng_fuzzy_add_node(r->system, &node, out, r->err));
    }
    return THRONG_OK;
}

static throng_status add_clause(reader *r, const clause *c, uint32_t *out) {
    const compound *made = find_compound(r, c);
    uint32_t line = c->element->line;
    if (made) {
        const throng_xml *circular = throng_xml_child(made->term, "circularDefinition");
        RETURN_IF_FAILED(add_joined(r, circular ? circular : made->term, false, THRONG_AND_MIN,
                                    c->variable, out));
        if (throng_fml_is_true(made->term, "complement")) RETURN_IF_FAILED(add_not(r, line, out));
    } else {
        throng_fuzzy_node node = {.kind = THRONG_NODE_IS, .line = line};
        RETURN_IF_FAILED(find_set(r, c, &node.set));
        RETURN_IF_FAILED(throng_fuzzy_add_node(r->system, &node, out, r->err));
    }
    for (uint32_t i = 0; i < c->hedge_count; i++)
        RETURN_IF_FAILED(add_hedge(r, c->hedges[i], line, out));
    return THRONG_OK;
}

// `variable` is that of the compound term that the part is in, or NULL.
static throng_status add_part(reader *r, const throng_xml *part, const char *variable,
                              uint32_t *out) {
    if (++r->depth > THRONG_FUZZY_MAX_DEPTH)
        return throng_xml_refuse(part, r->err,
                                 "a term is made of itself, or nests too deeply; expected at most "
                                 "%d levels",
                                 THRONG_FUZZY_MAX_DEPTH);
    bool is_or = throng_xml_is(part, "or");
    clause c = {.element = part, .variable = variable, .term = part->text};
    if (is_or || throng_xml_is(part, "and")) {
        int by = 0;
        RETURN_IF_FAILED(throng_fml_choice(part, is_or ? "t-conorm" : "t-norm",
                                           is_or ? THRONG_CHOICE_OR : THRONG_CHOICE_AND, &by,
                                           r->err));
        RETURN_IF_FAILED(add_joined(r, part, is_or, by, variable, out));
    } else if (variable && throng_xml_is(part, "termName")) {
        c.hedge_count = throng_fml_is_true(part, "complement"); // A zeroed hedge is NOT.
        RETURN_IF_FAILED(add_clause(r, &c, out));
    } else {
        RETURN_IF_FAILED(read_clause(r, part, &c));
        RETURN_IF_FAILED(add_clause(r, &c, out));
    }
    r->depth--;
    return THRONG_OK;
}

// ---- Rules ----

static throng_status read_conclusion(const reader *r, const throng_xml *element,
                                     throng_fuzzy_conclusion *out) {
    clause c;
    RETURN_IF_FAILED(read_clause(r, element, &c));
    if (find_compound(r, &c))
        return throng_xml_refuse(element, r->err,
                                 "the term '%s' is made of others; expected a "
                                 "conclusion with a shape of its own",
                                 c.term);
    if (c.hedge_count > THRONG_FUZZY_MAX_HEDGES)
        return throng_xml_refuse(element, r->err, "a conclusion has %u hedges; expected at most %d",
                                 c.hedge_count, THRONG_FUZZY_MAX_HEDGES);
    out->hedge_count = c.hedge_count;
    memcpy(out->hedges, c.hedges, c.hedge_count * sizeof *c.hedges);
    return find_set(r, &c, &out->set);
}

static throng_status read_condition(reader *r, const throng_xml *element, throng_fuzzy_rule *rule) {
    const throng_fuzzy_block *block = &r->system->blocks[rule->block];
    const char *connector = throng_xml_value(element, "connector");
    bool is_or = connector && strcasecmp(connector, "or") == 0;
    if (connector && !is_or && strcasecmp(connector, "and") != 0)
        return throng_xml_refuse(element, r->err, "connector is '%s'; expected and or or",
                                 throng_excerpt_of(connector, strlen(connector)).text);
    const throng_xml *antecedent = throng_xml_child(element, "antecedent");
    throng_rule_choice choice = is_or ? THRONG_CHOICE_OR : THRONG_CHOICE_AND;
    int by = is_or ? (int)block->or_by : (int)block->and_by;
    if (antecedent->child_count > 1)
        RETURN_IF_FAILED(throng_fml_choice(element, "operator", choice, &by, r->err));
    RETURN_IF_FAILED(
        throng_fml_choice(element, is_or ? "orMethod" : "andMethod", choice, &by, r->err));
    r->operators[0] = r->operators[1] = -1;
    RETURN_IF_FAILED(throng_xml_check(antecedent, NULL, THRONG_WORDS("clause", "ClauseA"), r->err));
    RETURN_IF_FAILED(add_joined(r, antecedent, is_or, by, NULL, &rule->condition));
    rule->and_by = r->operators[0] < 0 ? block->and_by : (throng_fuzzy_and)r->operators[0];
    rule->or_by = r->operators[1] < 0 ? block->or_by : (throng_fuzzy_or)r->operators[1];
    rule->own_operators = rule->and_by != block->and_by || rule->or_by != block->or_by;
    return THRONG_OK;
}

// What follows ELSE is a rule of its own, with NOT before the same condition.
static throng_status add_rule(reader *r, const throng_xml *element, const throng_xml *clauses,
                              bool is_else) {
    throng_fuzzy_rule rule = {.name = throng_xml_value(element, "name"),
                              .line = element->line,
                              .block = r->system->block_count - 1,
                              .weight = 1};
    RETURN_IF_FAILED(
        throng_xml_check(clauses, NULL, THRONG_WORDS("clause", "tskClause", "ClauseC"), r->err));
    RETURN_IF_FAILED(throng_fml_number(element, "weight", false, &rule.weight, r->err));
    RETURN_IF_FAILED(read_condition(r, element, &rule));
    if (is_else) RETURN_IF_FAILED(add_not(r, clauses->line, &rule.condition));
    throng_fuzzy_conclusion *all = throng_allocate(NULL, clauses->child_count, sizeof *all);
    throng_status status = all ? THRONG_OK : throng_fail_memory(r->err);
    for (const throng_xml *c = clauses->first_child; c && status == THRONG_OK; c = c->next)
        status = read_conclusion(r, c, &all[rule.conclusion_count++]);
    rule.conclusions = all;
    if (status == THRONG_OK) status = throng_fuzzy_add_rule(r->system, &rule, r->err);
    throng_release(NULL, all);
    return status;
}

static throng_status read_rule(reader *r, const throng_xml *element) {
    RETURN_IF_FAILED(throng_xml_check(element,
                                      THRONG_WORDS("name", "connector", "andMethod", "orMethod",
                                                   "weight", "operator", "networkAddress"),
                                      THRONG_WORDS("antecedent", "consequent", "tskConsequent"),
                                      r->err));
    const throng_xml *consequent = throng_xml_child(element, "consequent");
    if (!consequent) consequent = throng_xml_child(element, "tskConsequent");
    if (!consequent || !throng_xml_child(element, "antecedent") || element->child_count != 2)
        return throng_xml_refuse(
            element, r->err,
            "the rule is not whole; expected one <antecedent> and one <consequent>");
    if (!throng_xml_child(consequent, "then") && !throng_xml_child(consequent, "tskThen"))
        return add_rule(r, element, consequent, false);
    RETURN_IF_FAILED(throng_xml_check(consequent, NULL,
                                      THRONG_WORDS("then", "else", "tskThen", "tskElse"), r->err));
    for (const throng_xml *part = consequent->first_child; part; part = part->next)
        RETURN_IF_FAILED(add_rule(r, element, part,
                                  throng_xml_is(part, "else") || throng_xml_is(part, "tskElse")));
    return THRONG_OK;
}

static throng_status read_base(reader *r, const throng_xml *element) {
    RETURN_IF_FAILED(throng_xml_check(element,
                                      THRONG_WORDS("name", "activationMethod", "andMethod",
                                                   "orMethod", "type", "networkAddress", "ip"),
                                      THRONG_WORDS("rule", "tskRule"), r->err));
    int and_by = THRONG_AND_MIN, or_by = THRONG_OR_MAX, activation = THRONG_AND_MIN;
    RETURN_IF_FAILED(throng_fml_choice(element, "andMethod", THRONG_CHOICE_AND, &and_by, r->err));
    RETURN_IF_FAILED(throng_fml_choice(element, "orMethod", THRONG_CHOICE_OR, &or_by, r->err));
    RETURN_IF_FAILED(
        throng_fml_choice(element, "activationMethod", THRONG_CHOICE_AND, &activation, r->err));
    throng_fuzzy_block block = {.name = throng_xml_value(element, "name"),
                                .line = element->line,
                                .and_by = and_by,
                                .activation = activation,
                                .or_by = or_by};
    RETURN_IF_FAILED(throng_fuzzy_add_block(r->system, &block, r->err));
    for (const throng_xml *rule = element->first_child; rule; rule = rule->next)
        RETURN_IF_FAILED(read_rule(r, rule));
    return THRONG_OK;
}

throng_status throng_fml_read(const throng_xml *root, throng_fuzzy *system, throng_error *err) {
    const throng_xml *knowledge = throng_xml_child(root, "knowledgeBase");
    if (!knowledge)
        return throng_xml_refuse(root, err,
                                 "the system has no variables; expected <knowledgeBase>");
    RETURN_IF_FAILED(throng_fml_read_knowledge(knowledge, system, err));
    RETURN_IF_FAILED(throng_xml_check(
        root, THRONG_WORDS("name", "networkAddress", "ip"),
        THRONG_WORDS("knowledgeBase", "mamdaniRuleBase", "tskRuleBase", "RuleBase"), err));
    system->name = throng_fuzzy_keep(system, throng_xml_value(root, "name"));
    if (!system->name) return throng_fail_memory(err);
    reader r = {.system = system, .err = err};
    throng_status status = list_compounds(&r, knowledge);
    for (const throng_xml *base = root->first_child; base && status == THRONG_OK; base = base->next)
        if (base != knowledge) status = read_base(&r, base);
    throng_release(NULL, r.compounds);
    return status;
}
