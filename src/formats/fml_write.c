// IEEE 1855 FML. What the standard has no word for gets one of its custom labels.
#include <math.h>
#include <stdio.h>

#include "formats/fml.h"

static void put_number(throng_rule_writer *w, const char *key, double value) {
    throng_rule_put_attribute(w, key, isnan(value) ? "NaN" : throng_numeral_of(value).text);
}

static void put_choice(throng_rule_writer *w, const char *key, throng_rule_choice choice,
                       int value) {
    throng_rule_put_attribute(w, key, throng_rule_word(choice, THRONG_RULES_FML, value));
}

// ---- The knowledge base ----

static void put_points(throng_rule_writer *w, throng_fuzzy_set set) {
    double pairs[2 * THRONG_FUZZY_MAX_POINTS];
    set.complement = false;
    throng_rule_put(w, "        <pointSetShape>\n");
    for (uint32_t i = 0, count = throng_fuzzy_outline(&set, pairs); i < count; i++) {
        throng_rule_put(w, "          <point");
        put_number(w, "x", pairs[2 * i]);
        put_number(w, "y", pairs[2 * i + 1]);
        throng_rule_put(w, "/>\n");
    }
    throng_rule_put(w, "        </pointSetShape>\n");
}

static void put_custom_shape(throng_rule_writer *w, const throng_fuzzy_set *set) {
    throng_rule_put(w, "        <customShape name=\"" THRONG_FML_CUSTOM "%s\">\n",
                    throng_shape_word(set->shape, THRONG_RULES_SBML));
    for (uint32_t i = 0; i < set->number_count + (set->height != 1); i++) {
        throng_rule_put(w, "          <parameter");
        put_number(w, "value", i < set->number_count ? set->numbers[i] : set->height);
        throng_rule_put(w, "/>\n");
    }
    throng_rule_put(w, "        </customShape>\n");
}

static void put_shape(throng_rule_writer *w, const throng_fuzzy_set *set) {
    const char *tag = throng_shape_word(set->shape, THRONG_RULES_FML);
    const double *n = set->numbers;
    uint32_t count = set->number_count;
    if (set->shape == THRONG_SHAPE_PI && n[1] == n[2] && n[3] == 2 * n[1] - n[0])
        tag = "piShape", count = 2;
    if (set->shape == THRONG_SHAPE_POINTS ||
        (set->shape < THRONG_SHAPE_SINGLETON && set->height != 1)) {
        put_points(w, *set);
    } else if (!tag || set->height != 1) {
        put_custom_shape(w, set);
    } else {
        bool falls = set->shape == THRONG_SHAPE_RAMP && n[0] > n[1];
        throng_rule_put(w, "        <%s", falls ? "leftLinearShape" : tag);
        for (uint32_t i = 0; i < count; i++)
            throng_rule_put(w, " param%u=\"%s\"", i + 1,
                            throng_numeral_of(n[falls ? 1 - i : i]).text);
        throng_rule_put(w, "/>\n");
    }
}

static void put_variable(throng_rule_writer *w, uint32_t number) {
    const throng_fuzzy_variable *v = &w->system->variables[number];
    if (v->clamped) throng_rule_cannot_hold(w, v->line, "the clamping of '%s'", v->name);
    if (v->keeps)
        throng_rule_cannot_hold(w, v->line, "an output that keeps its value, as '%s' does",
                                v->name);
    throng_rule_put(w, "    <fuzzyVariable");
    throng_rule_put_attribute(w, "name", v->name);
    put_number(w, "domainleft", v->low);
    put_number(w, "domainright", v->high);
    throng_rule_put_attribute(w, "type", v->is_output ? "output" : "input");
    if (v->is_output) {
        put_choice(w, "accumulation", THRONG_CHOICE_OR, v->gather);
        put_choice(w, "defuzzifier", THRONG_CHOICE_METHOD, v->method);
        put_number(w, "defaultValue", v->fallback);
    }
    throng_rule_put(w, ">\n");
    for (uint32_t i = 0; i < w->system->set_count; i++) {
        const throng_fuzzy_set *set = &w->system->sets[i];
        if (set->variable != number) continue;
        throng_rule_put(w, "      <fuzzyTerm");
        throng_rule_put_attribute(w, "name", set->name);
        throng_rule_put(w, " complement=\"%s\">\n", set->complement ? "true" : "false");
        put_shape(w, set);
        throng_rule_put(w, "      </fuzzyTerm>\n");
    }
    throng_rule_put(w, "    </fuzzyVariable>\n");
}

// ---- Clauses ----

// A rule of FML is a list of clauses with one connector. Any group within it becomes a term of
// this aggregated variable.
static throng_numeral groups_name(const throng_fuzzy *system) {
    throng_numeral name = {"groups"};
    for (uint32_t i = 2; throng_fuzzy_find(system, name.text) != THRONG_FUZZY_NONE; i++)
        (void)snprintf(name.text, sizeof name.text, "groups%u", i);
    return name;
}

static bool is_group(const throng_fuzzy_node *node) {
    return node->kind == THRONG_NODE_AND || node->kind == THRONG_NODE_OR;
}

// The hedges are in the order that they are spoken.
static void open_clause(throng_rule_writer *w, const throng_fuzzy_hedge *hedges, uint32_t count) {
    throng_rule_put(w, "          <clause");
    for (uint32_t i = 0; i < count; i++) {
        const char *word = throng_hedge_word(hedges[i], THRONG_RULES_FML);
        if (i) throng_rule_put(w, ".");
        else throng_rule_put(w, " modifier=\"%s", count == 1 && word ? "" : THRONG_FML_CUSTOM);
        if (word) throng_rule_put(w, "%s", word);
        else throng_rule_put(w, "power%s", throng_numeral_of(hedges[i].power).text);
    }
    throng_rule_put(w, count ? "\">" : ">");
}

static void close_clause(throng_rule_writer *w, uint32_t number) {
    const throng_fuzzy_set *set = &w->system->sets[number];
    throng_rule_put(w, "<variable>");
    throng_rule_put_text(w, w->system->variables[set->variable].name);
    throng_rule_put(w, "</variable><term>");
    throng_rule_put_text(w, set->name);
    throng_rule_put(w, "</term></clause>\n");
}

static void put_clause(throng_rule_writer *w, uint32_t number) {
    const throng_fuzzy_node *nodes = w->system->nodes;
    throng_fuzzy_hedge hedges[THRONG_FML_MAX_HEDGES] = {0};
    uint32_t count = 0;
    for (; nodes[number].kind == THRONG_NODE_HEDGE; number = nodes[number].left)
        if (count < THRONG_FML_MAX_HEDGES) hedges[count++] = nodes[number].hedge;
        else throng_rule_cannot_hold(w, nodes[number].line, "so many hedges in a row", NULL);
    open_clause(w, hedges, count);
    if (!is_group(&nodes[number])) close_clause(w, nodes[number].set);
    else
        throng_rule_put(w, "<variable>%s</variable><term>group%u</term></clause>\n",
                        groups_name(w->system).text, number);
}

// `listed` is whether the rule itself lists this node's parts.
static void put_groups(throng_rule_writer *w, const throng_fuzzy_rule *rule, uint32_t number,
                       bool listed, bool *opened) {
    const throng_fuzzy_node *node = &w->system->nodes[number];
    if (node->kind == THRONG_NODE_HEDGE) put_groups(w, rule, node->left, false, opened);
    if (!is_group(node)) return;
    put_groups(w, rule, node->left, listed && w->system->nodes[node->left].kind == node->kind,
               opened);
    put_groups(w, rule, node->right, false, opened);
    if (listed) return;
    if (!*opened)
        throng_rule_put(w, "    <aggregatedFuzzyVariable name=\"%s\" type=\"input\">\n",
                        groups_name(w->system).text);
    *opened = true;
    bool is_or = node->kind == THRONG_NODE_OR;
    throng_fuzzy_block by = throng_rule_operators(w->system, rule);
    throng_rule_put(w, "      <aggregatedFuzzyTerm name=\"group%u\">\n        <%s", number,
                    is_or ? "or" : "and");
    if (is_or) put_choice(w, "t-conorm", THRONG_CHOICE_OR, by.or_by);
    else put_choice(w, "t-norm", THRONG_CHOICE_AND, by.and_by);
    throng_rule_put(w, ">\n");
    put_clause(w, node->left);
    put_clause(w, node->right);
    throng_rule_put(w, "        </%s>\n      </aggregatedFuzzyTerm>\n", is_or ? "or" : "and");
}

static void put_list(throng_rule_writer *w, uint32_t number, throng_fuzzy_node_kind connector) {
    const throng_fuzzy_node *node = &w->system->nodes[number];
    if (node->kind == connector) put_list(w, node->left, connector);
    put_clause(w, node->kind == connector ? node->right : number);
}

// ---- Rules ----

static void put_rule(throng_rule_writer *w, uint32_t number) {
    const throng_fuzzy_rule *rule = &w->system->rules[number];
    bool is_or = w->system->nodes[rule->condition].kind == THRONG_NODE_OR;
    throng_fuzzy_block by = throng_rule_operators(w->system, rule);
    throng_rule_put(w, "    <rule");
    // The standard's names cannot start with a digit, and FCL's rules are numbered.
    if ((unsigned char)*rule->name > '9') throng_rule_put_attribute(w, "name", rule->name);
    else throng_rule_put(w, " name=\"rule%u\"", number + 1);
    throng_rule_put_attribute(w, "connector", is_or ? "or" : "and");
    if (is_or) put_choice(w, "orMethod", THRONG_CHOICE_OR, by.or_by);
    else put_choice(w, "andMethod", THRONG_CHOICE_AND, by.and_by);
    put_number(w, "weight", rule->weight);
    throng_rule_put(w, ">\n      <antecedent>\n");
    put_list(w, rule->condition, is_or ? THRONG_NODE_OR : THRONG_NODE_AND);
    throng_rule_put(w, "      </antecedent>\n      <consequent>\n        <then>\n");
    for (uint32_t i = 0; i < rule->conclusion_count; i++) {
        const throng_fuzzy_conclusion *c = &rule->conclusions[i];
        throng_fuzzy_hedge spoken[THRONG_FUZZY_MAX_HEDGES] = {0};
        for (uint32_t h = 0; h < c->hedge_count; h++) spoken[h] = c->hedges[c->hedge_count - 1 - h];
        open_clause(w, spoken, c->hedge_count);
        close_clause(w, c->set);
    }
    throng_rule_put(w, "        </then>\n      </consequent>\n    </rule>\n");
}

static void put_base(throng_rule_writer *w, uint32_t number) {
    const throng_fuzzy_block *block = &w->system->blocks[number];
    throng_rule_check_readings(w, number, 0, w->system->rule_count);
    throng_rule_put(w, "  <mamdaniRuleBase");
    if (*block->name) throng_rule_put_attribute(w, "name", block->name);
    else throng_rule_put(w, " name=\"rules%u\"", number + 1);
    put_choice(w, "activationMethod", THRONG_CHOICE_AND, block->activation);
    put_choice(w, "andMethod", THRONG_CHOICE_AND, block->and_by);
    put_choice(w, "orMethod", THRONG_CHOICE_OR, block->or_by);
    throng_rule_put(w, ">\n");
    for (uint32_t i = 0; i < w->system->rule_count; i++)
        if (w->system->rules[i].block == number) put_rule(w, i);
    throng_rule_put(w, "  </mamdaniRuleBase>\n");
}

void throng_fml_write(throng_rule_writer *w) {
    const throng_fuzzy *system = w->system;
    w->is_xml = true;
    throng_rule_put(w, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                       "<fuzzySystem xmlns=\"http://www.ieee1855.org\"");
    throng_rule_put_attribute(w, "name", *system->name ? system->name : "system");
    throng_rule_put(w, ">\n  <knowledgeBase>\n");
    for (uint32_t i = 0; i < system->variable_count; i++) put_variable(w, i);
    bool opened = false;
    for (uint32_t i = 0; i < system->rule_count; i++)
        put_groups(w, &system->rules[i], system->rules[i].condition, true, &opened);
    if (opened) throng_rule_put(w, "    </aggregatedFuzzyVariable>\n");
    throng_rule_put(w, "  </knowledgeBase>\n");
    for (uint32_t i = 0; i < system->block_count; i++) put_base(w, i);
    throng_rule_put(w, "</fuzzySystem>\n");
}
