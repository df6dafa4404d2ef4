// From a fuzzy system to the editor's document.
#include <math.h>

#include "formats/rule_words.h"
#include "serve_rules_json.h"

void rules_give_ids(throng_fuzzy *system) {
    uint32_t id = 0;
    for (uint32_t i = 0; i < system->variable_count; i++) system->variables[i].line = ++id;
    for (uint32_t i = 0; i < system->set_count; i++) system->sets[i].line = ++id;
    for (uint32_t i = 0; i < system->block_count; i++) system->blocks[i].line = ++id;
    for (uint32_t i = 0; i < system->rule_count; i++) system->rules[i].line = ++id;
}

static const char *word(throng_rule_choice choice, int value) {
    return throng_rule_word(choice, THRONG_RULES_SBML, value);
}

static json_t *words(throng_rule_choice choice, int count) {
    json_t *all = json_array();
    for (int i = 0; i < count; i++) json_array_append_new(all, json_string(word(choice, i)));
    return all;
}

json_t *rules_vocabulary(void) {
    return json_pack("{sosososo}", "and", words(THRONG_CHOICE_AND, THRONG_AND_COUNT), "or",
                     words(THRONG_CHOICE_OR, THRONG_OR_SUM), "gather",
                     words(THRONG_CHOICE_OR, THRONG_OR_COUNT), "method",
                     words(THRONG_CHOICE_METHOD, THRONG_METHOD_COUNT));
}

static json_t *part_json(uint32_t id, const char *name, const char *description, json_t *rest) {
    json_object_set_new(rest, "id", json_integer(id));
    json_object_set_new(rest, "name", throng_json_text(name));
    if (description) json_object_set_new(rest, "description", throng_json_text(description));
    return rest;
}

static json_t *set_json(const throng_fuzzy_set *set) {
    json_t *numbers = json_array();
    for (uint32_t i = 0; i < set->number_count; i++)
        json_array_append_new(numbers, json_real(set->numbers[i]));
    return part_json(set->line, set->name, set->description,
                     json_pack("{sssosfsb}", "shape",
                               throng_shape_word(set->shape, THRONG_RULES_SBML), "numbers", numbers,
                               "height", set->height, "complement", set->complement));
}

static json_t *variable_json(const throng_fuzzy *system, uint32_t number) {
    const throng_fuzzy_variable *v = &system->variables[number];
    json_t *sets = json_array();
    for (uint32_t i = 0; i < system->set_count; i++)
        if (system->sets[i].variable == number)
            json_array_append_new(sets, set_json(&system->sets[i]));
    return part_json(v->line, v->name, v->description,
                     json_pack("{sbsfsfsbsosbsssssiso}", "output", v->is_output, "low", v->low,
                               "high", v->high, "clamp", v->clamped, "default",
                               isfinite(v->fallback) ? json_real(v->fallback) : json_null(), "keep",
                               v->keeps, "method", word(THRONG_CHOICE_METHOD, v->method), "gather",
                               word(THRONG_CHOICE_OR, v->gather), "samples", (int)v->samples,
                               "sets", sets));
}

// A word, or a power that has none.
static json_t *hedge_json(throng_fuzzy_hedge hedge) {
    const char *name = throng_hedge_word(hedge, THRONG_RULES_SBML);
    return name ? json_string(name) : json_real(hedge.power);
}

static json_t *condition_json(const throng_fuzzy *system, const throng_fuzzy_node *node) {
    json_t *hedges = json_array();
    for (; node->kind == THRONG_NODE_HEDGE; node = &system->nodes[node->left])
        json_array_append_new(hedges, hedge_json(node->hedge));
    if (node->kind == THRONG_NODE_IS || node->kind == THRONG_NODE_FIRED)
        return json_pack("{sisbso}", "set", (int)system->sets[node->set].line, "fired",
                         node->kind == THRONG_NODE_FIRED, "hedges", hedges);
    // Only a chain to the left is flattened, as that is how it will be built again.
    json_t *parts = json_array();
    throng_fuzzy_node_kind kind = node->kind;
    for (; node->kind == kind; node = &system->nodes[node->left])
        json_array_insert_new(parts, 0, condition_json(system, &system->nodes[node->right]));
    json_array_insert_new(parts, 0, condition_json(system, node));
    return json_pack("{sssoso}", "join", kind == THRONG_NODE_AND ? "and" : "or", "parts", parts,
                     "hedges", hedges);
}

json_t *rules_rule_to_json(const throng_fuzzy *system, const throng_fuzzy_rule *rule) {
    json_t *conclusions = json_array();
    for (uint32_t i = 0; i < rule->conclusion_count; i++) {
        const throng_fuzzy_conclusion *c = &rule->conclusions[i];
        json_t *hedges = json_array();
        for (uint32_t h = c->hedge_count; h-- > 0;)
            json_array_append_new(hedges, hedge_json(c->hedges[h]));
        json_array_append_new(
            conclusions,
            json_pack("{siso}", "set", (int)system->sets[c->set].line, "hedges", hedges));
    }
    return part_json(
        rule->line, rule->name, NULL,
        json_pack("{sososfss*ss*}", "if", condition_json(system, &system->nodes[rule->condition]),
                  "then", conclusions, "weight", rule->weight, "and",
                  rule->own_operators ? word(THRONG_CHOICE_AND, rule->and_by) : NULL, "or",
                  rule->own_operators ? word(THRONG_CHOICE_OR, rule->or_by) : NULL));
}

static json_t *block_json(const throng_fuzzy *system, uint32_t number) {
    const throng_fuzzy_block *block = &system->blocks[number];
    json_t *rules = json_array();
    for (uint32_t i = 0; i < system->rule_count; i++)
        if (system->rules[i].block == number)
            json_array_append_new(rules, rules_rule_to_json(system, &system->rules[i]));
    return part_json(block->line, block->name, block->description,
                     json_pack("{ssssssso}", "and", word(THRONG_CHOICE_AND, block->and_by), "or",
                               word(THRONG_CHOICE_OR, block->or_by), "activation",
                               word(THRONG_CHOICE_AND, block->activation), "rules", rules));
}

json_t *rules_to_json(const throng_fuzzy *system) {
    json_t *variables = json_array(), *blocks = json_array();
    for (uint32_t i = 0; i < system->variable_count; i++)
        json_array_append_new(variables, variable_json(system, i));
    for (uint32_t i = 0; i < system->block_count; i++)
        json_array_append_new(blocks, block_json(system, i));
    return json_pack("{sososo}", "name", throng_json_text(system->name), "variables", variables,
                     "blocks", blocks);
}
