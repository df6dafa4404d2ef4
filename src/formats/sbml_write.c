// SBML, with variables laid out as in the paper's listing. What has its default is left out.
#include "formats/rule_file.h"

static void put_field(throng_rule_writer *w, int indent, const char *name, const char *text) {
    if (!*text) return;
    throng_rule_put(w, "%*s<%s>", indent, "", name);
    throng_rule_put_text(w, text);
    throng_rule_put(w, "</%s>\n", name);
}

static void put_numbers(throng_rule_writer *w, int indent, const char *name, const double *numbers,
                        uint32_t count) {
    throng_rule_put(w, "%*s<%s>", indent, "", name);
    throng_rule_put_numbers(w, numbers, count, ",");
    throng_rule_put(w, "</%s>\n", name);
}

static const char *word(throng_rule_choice choice, int value) {
    return throng_rule_word(choice, THRONG_RULES_SBML, value);
}

static void put_set(throng_rule_writer *w, const throng_fuzzy_set *set) {
    throng_rule_put(w, "      <FuzzySet>\n");
    put_field(w, 8, "Name", set->name);
    put_field(w, 8, "Description", set->description);
    put_numbers(w, 8, throng_shape_word(set->shape, w->format), set->numbers, set->number_count);
    if (set->height != 1) put_numbers(w, 8, "Height", &set->height, 1);
    if (set->complement) put_field(w, 8, "Complement", "true");
    throng_rule_put(w, "      </FuzzySet>\n");
}

static void put_variable(throng_rule_writer *w, uint32_t number) {
    const throng_fuzzy_variable *v = &w->system->variables[number];
    throng_rule_put(w, "    <FuzzyVariable>\n");
    put_field(w, 6, "Name", v->name);
    put_field(w, 6, "Description", v->description);
    if (v->is_output) put_field(w, 6, "Type", "output");
    if (v->low < v->high) put_numbers(w, 6, "Range", (double[]){v->low, v->high}, 2);
    if (v->clamped) put_field(w, 6, "Clamp", "true");
    if (v->is_output) put_numbers(w, 6, "Default", &v->fallback, 1);
    if (v->keeps) put_field(w, 6, "Keep", "true");
    if (v->method) put_field(w, 6, "Method", word(THRONG_CHOICE_METHOD, v->method));
    if (v->gather) put_field(w, 6, "Gather", word(THRONG_CHOICE_OR, v->gather));
    if (v->samples && v->samples != THRONG_FUZZY_SAMPLES)
        put_numbers(w, 6, "Samples", &(double){v->samples}, 1);
    for (uint32_t i = 0; i < w->system->set_count; i++)
        if (w->system->sets[i].variable == number) put_set(w, &w->system->sets[i]);
    throng_rule_put(w, "    </FuzzyVariable>\n");
}

static void put_operators(throng_rule_writer *w, throng_fuzzy_block own, throng_fuzzy_block outer) {
    if (own.and_by != outer.and_by)
        throng_rule_put_attribute(w, "And", word(THRONG_CHOICE_AND, own.and_by));
    if (own.or_by != outer.or_by)
        throng_rule_put_attribute(w, "Or", word(THRONG_CHOICE_OR, own.or_by));
    if (own.activation != outer.activation)
        throng_rule_put_attribute(w, "Activation", word(THRONG_CHOICE_AND, own.activation));
}

static void put_block(throng_rule_writer *w, uint32_t number) {
    const throng_fuzzy_block *block = &w->system->blocks[number];
    throng_rule_put(w, "    <RuleBlock");
    if (*block->name) throng_rule_put_attribute(w, "Name", block->name);
    put_operators(w, *block, (throng_fuzzy_block){0});
    throng_rule_put(w, ">\n");
    put_field(w, 6, "Description", block->description);
    for (uint32_t i = 0; i < w->system->rule_count; i++) {
        const throng_fuzzy_rule *rule = &w->system->rules[i];
        if (rule->block != number) continue;
        throng_rule_put(w, "      <Rule");
        if (*rule->name) throng_rule_put_attribute(w, "Name", rule->name);
        put_operators(w, throng_rule_operators(w->system, rule), *block);
        throng_rule_put(w, ">");
        throng_rule_put_sentence(w, rule);
        throng_rule_put(w, "</Rule>\n");
    }
    throng_rule_put(w, "    </RuleBlock>\n");
}

void throng_sbml_write(throng_rule_writer *w) {
    w->is_xml = true;
    throng_rule_put(w, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<FuzzyControl Version=\"1\"");
    if (*w->system->name) throng_rule_put_attribute(w, "Name", w->system->name);
    throng_rule_put(w, ">\n  <KnowledgeBase>\n");
    for (uint32_t i = 0; i < w->system->variable_count; i++) put_variable(w, i);
    throng_rule_put(w, "  </KnowledgeBase>\n  <RuleBase>\n");
    for (uint32_t i = 0; i < w->system->block_count; i++) put_block(w, i);
    throng_rule_put(w, "  </RuleBase>\n</FuzzyControl>\n");
}
