// throng check for fuzzy rules: what they hold, and where they have gaps.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"
#include "base/try.h"
#include "formats/json.h"
#include "formats/rule_file.h"
#include "fuzzy.h"

// ---- Gaps ----

// Between two corners of an input's straight sets, each set is 0 all along or nowhere. So the
// corners and a point between each two show every way in which rules can fail to fire.
typedef struct landmarks {
    float *values;
    uint32_t count;
} landmarks;

typedef struct gap {
    uint32_t hits;  // Among the evenly spread tries.
    float *example; // A value of every variable, or NULL if no gap was found.
} gap;

typedef struct search {
    const throng_fuzzy *system;
    fuzzy_case *c;
    uint32_t tries;
    landmarks marks[THRONG_FUZZY_MAX_VARIABLES];
    gap gaps[THRONG_FUZZY_MAX_VARIABLES];
    bool reads_outputs;
    throng_error *err;
} search;

static int compare_floats(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

static bool add_landmark(landmarks *marks, double x) {
    if (!throng_reserve(NULL, marks->values, marks->count + 1)) return false;
    marks->values[marks->count++] = (float)x;
    return true;
}

static bool find_landmarks(const throng_fuzzy *system, uint32_t input, landmarks *marks) {
    const throng_fuzzy_variable *v = &system->variables[input];
    if (!add_landmark(marks, v->low) || !add_landmark(marks, v->high)) return false;
    for (const throng_fuzzy_set *set = system->sets; set < system->sets + system->set_count; set++)
        for (uint32_t i = 0; set->variable == input && i < set->number_count;
             i += set->shape == THRONG_SHAPE_POINTS ? 2 : 1)
            if (set->numbers[i] > v->low && set->numbers[i] < v->high &&
                !add_landmark(marks, set->numbers[i]))
                return false;
    qsort(marks->values, marks->count, sizeof(float), compare_floats);
    uint32_t corners = 1;
    for (uint32_t i = 1; i < marks->count; i++)
        if (marks->values[i] != marks->values[corners - 1])
            marks->values[corners++] = marks->values[i];
    marks->count = corners;
    for (uint32_t i = 1; i < corners; i++)
        if (!add_landmark(marks, ((double)marks->values[i - 1] + marks->values[i]) / 2))
            return false;
    return true;
}

static throng_status try_case(search *s, bool counts) {
    const throng_fuzzy *system = s->system;
    if (s->reads_outputs) RETURN_IF_FAILED(fuzzy_case_infer(system, s->c, s->err));
    else throng_fuzzy_strengths(system, s->c->values, s->c->strengths);
    for (const uint32_t *v = system->order; v < system->order + system->output_count; v++) {
        gap *g = &s->gaps[*v];
        if ((g->example && !counts) || !fuzzy_case_is_gap(system, s->c, *v)) continue;
        g->hits += counts;
        if (g->example) continue;
        g->example = throng_allocate(NULL, system->variable_count, sizeof(float));
        if (!g->example) return throng_fail_memory(s->err);
        memcpy(g->example, s->c->values, system->variable_count * sizeof(float));
    }
    return THRONG_OK;
}

// Every combination if there are few enough, from the last, so that an example lies well inside
// its gap if it can. Otherwise a random choice of them.
static throng_status try_landmarks(search *s) {
    const throng_fuzzy *system = s->system;
    double combinations = 1;
    for (uint32_t i = 0; i < system->variable_count; i++)
        if (s->marks[i].count) combinations *= s->marks[i].count;
    bool all = combinations <= s->tries;
    for (uint32_t try = all ? (uint32_t)combinations : s->tries; try-- > 0;) {
        for (uint32_t i = 0, rest = try; i < system->variable_count; i++) {
            uint32_t count = s->marks[i].count;
            if (!count) continue;
            s->c->values[i] =
                s->marks[i].values[(all ? rest : throng_mix((uint64_t)try << 32 | i)) % count];
            rest /= count;
        }
        RETURN_IF_FAILED(try_case(s, false));
    }
    return THRONG_OK;
}

static throng_status try_evenly(search *s) {
    for (uint32_t try = 0; try < s->tries; try++) {
        for (uint32_t i = 0; i < s->system->variable_count; i++) {
            const throng_fuzzy_variable *v = &s->system->variables[i];
            double share = throng_uniform(throng_mix(throng_mix(try) + i));
            s->c->values[i] = (float)(v->low + share * (v->high - v->low));
        }
        RETURN_IF_FAILED(try_case(s, true));
    }
    return THRONG_OK;
}

static throng_status find_gaps(search *s) {
    const throng_fuzzy *system = s->system;
    double work = 1 + system->condition_nodes + system->variable_count +
                  (double)system->rule_count * system->output_count;
    for (const throng_fuzzy_node *n = system->nodes; n < system->nodes + system->node_count; n++) {
        s->reads_outputs |=
            n->kind == THRONG_NODE_IS && system->variables[system->sets[n->set].variable].is_output;
        if (n->kind == THRONG_NODE_FIRED) work += system->rule_count;
    }
    s->tries = (uint32_t)fmin(fmax(4e6 / work, 10), 20000);
    for (uint32_t i = 0; i < system->variable_count; i++)
        if (!system->variables[i].is_output && !find_landmarks(system, i, &s->marks[i]))
            return throng_fail_memory(s->err);
    RETURN_IF_FAILED(try_landmarks(s));
    return try_evenly(s);
}

// ---- The report ----

// Warns of an output's gap, and returns it as JSON.
static json_t *report_gap(const search *s, uint32_t output, json_t *warnings) {
    const throng_fuzzy *system = s->system;
    const throng_fuzzy_variable *v = &system->variables[output];
    const gap *g = &s->gaps[output];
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
    double share = (double)g->hits / s->tries;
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

// Only the part of an output's set that is in its range counts, but a singleton counts anywhere.
static bool is_out_of_range(const throng_fuzzy_set *set, const throng_fuzzy_variable *v) {
    double pairs[2 * THRONG_FUZZY_MAX_POINTS];
    size_t points = throng_fuzzy_outline(set, pairs);
    if (!v->is_output || !points || set->shape == THRONG_SHAPE_SINGLETON) return false;
    for (size_t i = 0; i < points; i++)
        if (pairs[2 * i] > v->low && pairs[2 * i] < v->high && pairs[2 * i + 1] > 0) return false;
    return throng_fuzzy_membership(set, v->low) == 0 && throng_fuzzy_membership(set, v->high) == 0;
}

static void report_stray_sets(const throng_fuzzy *system, json_t *warnings) {
    for (const throng_fuzzy_set *set = system->sets; set < system->sets + system->set_count;
         set++) {
        const throng_fuzzy_variable *v = &system->variables[set->variable];
        if (!is_out_of_range(set, v)) continue;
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

static throng_status report(search *s, throng_rules_format format, bool as_json) {
    static const char *const names[] = {"SBML", "FCL", "FCL", "FML"};
    const throng_fuzzy *system = s->system;
    RETURN_IF_FAILED(find_gaps(s));
    json_t *gaps = json_array(), *warnings = json_array();
    report_stray_sets(system, warnings);
    for (uint32_t i = 0; i < system->variable_count; i++)
        if (s->gaps[i].example) json_array_append_new(gaps, report_gap(s, i, warnings));
    json_t *all =
        json_pack("{sssssosososisisoso}", "kind", "rules", "format", names[format], "name",
                  throng_json_text(system->name), "inputs", variables_as_json(system, false),
                  "outputs", variables_as_json(system, true), "blocks", (int)system->block_count,
                  "rules", (int)system->rule_count, "gaps", gaps, "warnings", warnings);
    if (as_json) return print_json(all, s->err);
    json_decref(all);
    describe(system, names[format]);
    return THRONG_OK;
}

throng_status check_rules(const char *path, bool as_json, throng_error *err) {
    fuzzy_request request = {.command = "check"};
    throng_rules_format format;
    RETURN_IF_FAILED(throng_rule_file_load(path, &request.system, &format, err));
    search *s = throng_allocate(NULL, 1, sizeof *s);
    throng_status status = s ? fuzzy_case_create(&request, 0, &s->c, err) : throng_fail_memory(err);
    if (status == THRONG_OK) {
        s->system = request.system;
        s->err = err;
        status = report(s, format, as_json);
    }
    for (uint32_t i = 0; s && i < request.system->variable_count; i++) {
        throng_release(NULL, s->marks[i].values);
        throng_release(NULL, s->gaps[i].example);
    }
    if (s) throng_release(NULL, s->c);
    throng_release(NULL, s);
    throng_fuzzy_destroy(request.system);
    return status;
}
