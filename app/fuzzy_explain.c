// throng fuzzy explain: the memberships, the rules and the outputs of one case.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/try.h"
#include "formats/json.h"
#include "formats/rule_writer.h"
#include "fuzzy.h"

// For an input, its membership. For an output, how strongly the rules conclude the set.
static double degree_of(const throng_fuzzy *system, const fuzzy_case *c, uint32_t set) {
    uint32_t variable = system->sets[set].variable;
    return system->variables[variable].is_output
               ? throng_fuzzy_fired(system, c->strengths, system->rule_count, set)
               : throng_fuzzy_degree(system, set, c->values[variable]);
}

// As SBML has it. It lasts until the writer's next sentence.
static const char *sentence_of(throng_rule_writer *w, const throng_fuzzy_rule *rule) {
    w->length = 0;
    throng_rule_put_sentence(w, rule);
    return w->status == THRONG_OK ? w->text : "";
}

// ---- As text ----

static void print_degree(double degree) {
    enum { CELLS = 10 };
    if (degree > 0 && degree < 0.0005) printf("  %5.0e ", degree);
    else printf("  %5.3f ", degree);
    for (int i = 0; i < CELLS; i++) putchar(degree * CELLS > i + 0.5 ? '#' : '.');
}

static void print_variable(const throng_fuzzy *system, const fuzzy_case *c, uint32_t number) {
    const throng_fuzzy_variable *v = &system->variables[number];
    float value = c->values[number];
    printf("%s = %s", fuzzy_name_of(v->name).text, fuzzy_numeral_of(v, value).text);
    if (v->is_output && fuzzy_case_is_gap(system, c, number))
        printf(" (its default: no rule fires)");
    else if (!v->is_output && !c->given[number]) printf(" (not given: the middle of its range)");
    else if (!v->is_output && (value < (float)v->low || value > (float)v->high))
        printf(" (outside its range, %g to %g)", v->low, v->high);
    printf("\n");
    for (uint32_t set = 0; set < system->set_count; set++) {
        if (system->sets[set].variable != number) continue;
        print_degree(degree_of(system, c, set));
        printf("  %s\n", fuzzy_name_of(system->sets[set].name).text);
    }
}

static void print_case(throng_rule_writer *w, const fuzzy_case *c, bool all) {
    const throng_fuzzy *system = w->system;
    for (uint32_t i = 0; i < system->variable_count; i++)
        if (!system->variables[i].is_output) print_variable(system, c, i);
    uint32_t fired = 0;
    for (uint32_t i = 0; i < system->rule_count; i++) fired += c->strengths[i] > 0;
    if (system->rule_count) printf("\nRules that fire: %u of %u\n", fired, system->rule_count);
    for (uint32_t i = 0; i < system->rule_count; i++) {
        if (!all && !(c->strengths[i] > 0)) continue;
        print_degree(c->strengths[i]);
        printf("  line %u: %s\n", system->rules[i].line, sentence_of(w, &system->rules[i]));
    }
    if (system->output_count) printf("\n");
    for (uint32_t i = 0; i < system->output_count; i++) print_variable(system, c, system->order[i]);
}

// ---- As JSON ----

static json_t *variables_as_json(const throng_fuzzy *system, const fuzzy_case *c, bool outputs) {
    json_t *all = json_array();
    for (uint32_t i = 0; i < system->variable_count; i++) {
        const throng_fuzzy_variable *v = &system->variables[i];
        if (v->is_output != outputs) continue;
        json_t *sets = json_object();
        for (uint32_t set = 0; set < system->set_count; set++)
            if (system->sets[set].variable == i)
                json_object_set_new(sets, system->sets[set].name,
                                    json_real(degree_of(system, c, set)));
        json_array_append_new(
            all, json_pack("{sososbso}", "name", throng_json_text(v->name), "value",
                           fuzzy_json_of(v, c->values[i]), outputs ? "fired" : "given",
                           outputs ? !fuzzy_case_is_gap(system, c, i) : c->given[i], "sets", sets));
    }
    return all;
}

static json_t *case_as_json(throng_rule_writer *w, const fuzzy_case *c) {
    const throng_fuzzy *system = w->system;
    json_t *rules = json_array();
    for (uint32_t i = 0; i < system->rule_count; i++) {
        const throng_fuzzy_rule *rule = &system->rules[i];
        json_array_append_new(
            rules,
            json_pack("{sososisosf}", "block", throng_json_text(system->blocks[rule->block].name),
                      "name", throng_json_text(rule->name), "line", (int)rule->line, "text",
                      throng_json_text(sentence_of(w, rule)), "strength", c->strengths[i]));
    }
    return json_pack("{sososo}", "inputs", variables_as_json(system, c, false), "rules", rules,
                     "outputs", variables_as_json(system, c, true));
}

throng_status fuzzy_explain(char **arguments, fuzzy_request *request, throng_error *err) {
    bool as_json = false, all = false;
    const option options[] = {
        {"--all", NULL, "List the rules that do not fire too", .flag = &all},
        {"--json", NULL, "Print it all as JSON", .flag = &as_json},
        {0},
    };
    const command_syntax syntax = {
        .name = "fuzzy explain",
        .more = "[INPUT=VALUE ...]",
        .about = "Shows how far each input belongs to each of its sets, which rules fire and how\n"
                 "strongly, and the outputs. An input that is not given is at the middle of its "
                 "range.",
        .examples = "  throng fuzzy explain wave.sbml Wave=0.6 Mood=65\n",
        .options = options,
    };
    RETURN_IF_FAILED(fuzzy_begin(syntax, arguments, 0, UINT32_MAX, request, err));
    if (!request->system) return THRONG_OK;
    fuzzy_case *c;
    throng_rule_writer w = {.system = request->system, .format = THRONG_RULES_SBML, .err = err};
    throng_status status = fuzzy_case_create(request, 0, &c, err);
    if (status == THRONG_OK) status = fuzzy_case_infer(request->system, c, err);
    if (status == THRONG_OK && as_json) status = print_json(case_as_json(&w, c), err);
    else if (status == THRONG_OK) print_case(&w, c, all);
    throng_release(NULL, w.text);
    throng_release(NULL, c);
    return status == THRONG_OK ? w.status : status;
}
