// throng check for fuzzy rules: what they hold, and where they have gaps.
#include <stdio.h>
#include <string.h>

#include "base/try.h"
#include "formats/json.h"
#include "formats/rule_file.h"
#include "fuzzy.h"

// Warns of an output's gap, and returns it as JSON.
static json_t *report_gap(const throng_fuzzy *system, uint32_t output, const fuzzy_gap *g,
                          json_t *warnings) {
    const throng_fuzzy_variable *v = &system->variables[output];
    bool causes[THRONG_FUZZY_MAX_VARIABLES];
    fuzzy_mark_causes(system, output, causes);
    json_t *example = json_object();
    char place[600] = "", extent[48] = "less than 1%", result[64] = "keeps its value";
    for (uint32_t i = 0; i < system->variable_count; i++) {
        const throng_fuzzy_variable *input = &system->variables[i];
        if (!causes[i] || input->is_output) continue;
        size_t used = strlen(place);
        (void)snprintf(place + used, sizeof place - used, "%s %s=%s", used ? "" : ", such as",
                       input->name, fuzzy_numeral_of(input, g->example[i]).text);
        json_object_set_new(example, input->name, fuzzy_json_of(input, g->example[i]));
    }
    double share = g->share;
    if (share >= 0.01) (void)snprintf(extent, sizeof extent, "about %.0f%%", 100 * share);
    if (!v->keeps)
        (void)snprintf(result, sizeof result, "is its default, %s",
                       fuzzy_numeral_of(v, v->fallback).text);
    throng_error warning;
    throng_report(
        &warning, THRONG_OK, system->file, v->line,
        "warning: the rules for '%s' have a gap: none fires for %s of inputs%s; there it %s",
        v->name, extent, place, result);
    print_message(warning.message);
    json_array_append_new(warnings, throng_json_text(warning.message));
    return json_pack("{sosfso}", "output", throng_json_text(v->name), "share", share, "example",
                     example);
}

static void report_stray_sets(const throng_fuzzy *system, json_t *warnings) {
    for (const throng_fuzzy_set *set = system->sets; set < system->sets + system->set_count;
         set++) {
        const throng_fuzzy_variable *v = &system->variables[set->variable];
        if (!fuzzy_set_is_stray(set, v)) continue;
        throng_error warning;
        throng_report(&warning, THRONG_OK, system->file, set->line,
                      "warning: set '%.60s' is 0 all through the range of '%.60s', so concluding "
                      "it does nothing; expected some of it from %g to %g",
                      set->name, v->name, v->low, v->high);
        print_message(warning.message);
        json_array_append_new(warnings, throng_json_text(warning.message));
    }
}

static json_t *variables_as_json(const throng_fuzzy *system, bool outputs) {
    json_t *all = json_array();
    for (uint32_t i = 0; i < system->variable_count; i++) {
        const throng_fuzzy_variable *v = &system->variables[i];
        if (v->is_output != outputs) continue;
        json_t *sets = json_array();
        for (uint32_t set = 0; set < system->set_count; set++)
            if (system->sets[set].variable == i)
                json_array_append_new(sets, throng_json_text(system->sets[set].name));
        json_array_append_new(all, json_pack("{sos[ff]so}", "name", throng_json_text(v->name),
                                             "range", v->low, v->high, "sets", sets));
    }
    return all;
}

static const char *plural(uint32_t count) { return count == 1 ? "" : "s"; }

static void describe(const throng_fuzzy *system, const char *format) {
    uint32_t inputs = system->variable_count - system->output_count;
    printf("%s: fuzzy rules in %s: %u input%s, %u output%s, %u rule%s in %u block%s\n",
           system->file, format, inputs, plural(inputs), system->output_count,
           plural(system->output_count), system->rule_count, plural(system->rule_count),
           system->block_count, plural(system->block_count));
    for (uint32_t i = 0; i < system->variable_count; i++) {
        const throng_fuzzy_variable *v = &system->variables[i];
        printf("  %-6s %s, %g to %g", v->is_output ? "output" : "input",
               fuzzy_name_of(v->name).text, v->low, v->high);
        for (uint32_t set = 0, seen = 0; set < system->set_count; set++)
            if (system->sets[set].variable == i)
                printf("%s %s", seen++ ? "," : ":", fuzzy_name_of(system->sets[set].name).text);
        printf("\n");
    }
}

static throng_status report(const throng_fuzzy *system, const fuzzy_gap *found,
                            throng_rules_format format, bool as_json, throng_error *err) {
    static const char *const names[] = {"SBML", "FCL", "FCL", "FML"};
    json_t *gaps = json_array(), *warnings = json_array();
    report_stray_sets(system, warnings);
    for (uint32_t i = 0; i < system->variable_count; i++)
        if (found[i].example)
            json_array_append_new(gaps, report_gap(system, i, &found[i], warnings));
    json_t *all =
        json_pack("{sssssosososisisoso}", "kind", "rules", "format", names[format], "name",
                  throng_json_text(system->name), "inputs", variables_as_json(system, false),
                  "outputs", variables_as_json(system, true), "blocks", (int)system->block_count,
                  "rules", (int)system->rule_count, "gaps", gaps, "warnings", warnings);
    if (as_json) return print_json(all, err);
    json_decref(all);
    describe(system, names[format]);
    return THRONG_OK;
}

throng_status check_rules(const char *path, bool as_json, throng_error *err) {
    throng_fuzzy *system;
    throng_rules_format format;
    RETURN_IF_FAILED(throng_rule_file_load(path, &system, &format, err));
    fuzzy_gap *gaps;
    throng_status status = fuzzy_gaps_find(system, &gaps, err);
    if (status == THRONG_OK) status = report(system, gaps, format, as_json, err);
    fuzzy_gaps_release(system, gaps);
    throng_fuzzy_destroy(system);
    return status;
}
