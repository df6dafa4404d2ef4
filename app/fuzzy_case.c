// One set of inputs to a fuzzy system, and its numbers as people read them.
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/decimal.h"
#include "base/memory.h"
#include "base/try.h"
#include "base/words.h"
#include "fuzzy.h"

static throng_status set_input(const fuzzy_request *request, const char *setting, fuzzy_case *c,
                               throng_error *err) {
    const char *equals = strrchr(setting, '=');
    double value;
    if (!equals || !throng_parse_number(equals + 1, strlen(equals + 1), &value) ||
        fabs(value) > FLT_MAX)
        return options_refuse(request->command, "an input", setting, "NAME=NUMBER", err);
    char name[256];
    (void)snprintf(name, sizeof name, "%.*s", (int)(equals - setting), setting);
    uint32_t variable;
    RETURN_IF_FAILED(throng_fuzzy_need_variable(request->system, name, 0, &variable, err));
    if (request->system->variables[variable].is_output)
        return throng_fail(
            err, THRONG_BAD_INPUT,
            "throng %s: '%.60s' is an output, which the rules decide; expected an input",
            request->command, request->system->variables[variable].name);
    c->values[variable] = (float)value;
    c->given[variable] = true;
    return THRONG_OK;
}

throng_status fuzzy_case_create(const fuzzy_request *request, uint32_t first, fuzzy_case **out,
                                throng_error *err) {
    fuzzy_case *c = *out = throng_allocate(NULL, 1, sizeof *c);
    if (!c) return throng_fail_memory(err);
    const throng_fuzzy *system = request->system;
    for (uint32_t i = 0; i < system->variable_count; i++)
        c->values[i] = (float)((system->variables[i].low + system->variables[i].high) / 2);
    for (uint32_t i = first; i < request->rest.count; i++)
        RETURN_IF_FAILED(set_input(request, request->rest.items[i], c, err));
    return THRONG_OK;
}

throng_status fuzzy_case_infer(const throng_fuzzy *system, fuzzy_case *c, throng_error *err) {
    for (uint32_t i = 0; i < system->output_count; i++)
        c->values[system->order[i]] = (float)system->variables[system->order[i]].fallback;
    RETURN_IF_FAILED(throng_fuzzy_evaluate(system, c->values, err));
    throng_fuzzy_strengths(system, c->values, c->strengths);
    return THRONG_OK;
}

bool fuzzy_case_is_gap(const throng_fuzzy *system, const fuzzy_case *c, uint32_t output) {
    for (uint32_t set = 0; set < system->set_count; set++)
        if (system->sets[set].variable == output &&
            throng_fuzzy_fired(system, c->strengths, system->rule_count, set) >= FLT_MIN)
            return false;
    return true;
}

static void mark_read(const throng_fuzzy *system, uint32_t number, bool *causes) {
    const throng_fuzzy_node *node = &system->nodes[number];
    if (node->kind == THRONG_NODE_IS || node->kind == THRONG_NODE_FIRED) {
        causes[system->sets[node->set].variable] = true;
        return;
    }
    mark_read(system, node->left, causes);
    if (node->kind != THRONG_NODE_HEDGE) mark_read(system, node->right, causes);
}

void fuzzy_mark_causes(const throng_fuzzy *system, uint32_t output, bool *causes) {
    bool followed[THRONG_FUZZY_MAX_VARIABLES] = {0};
    memset(causes, 0, system->variable_count * sizeof *causes);
    for (uint32_t next = output; next < system->variable_count;) {
        followed[next] = true;
        for (const throng_fuzzy_rule *r = system->rules; r < system->rules + system->rule_count;
             r++)
            for (uint32_t i = 0; i < r->conclusion_count; i++)
                if (system->sets[r->conclusions[i].set].variable == next)
                    mark_read(system, r->condition, causes);
        next = 0;
        while (next < system->variable_count &&
               (followed[next] || !causes[next] || !system->variables[next].is_output))
            next++;
    }
}

// ---- Names and numbers ----

throng_excerpt fuzzy_name_of(const char *name) { return throng_excerpt_of(name, strlen(name)); }

int fuzzy_decimals(const throng_fuzzy_variable *variable) {
    double decimals = 6 - floor(log10(fmax(fabs(variable->low), fabs(variable->high))));
    return (int)fmin(fmax(decimals, 0), 18);
}

char *fuzzy_put_value(char *out, double value, int decimals) {
    uint64_t unit = 1;
    for (int i = 0; i < decimals; i++) unit *= 10;
    double scaled = fabs(value) * (double)unit + 0.5;
    if (!(scaled < 1e18))
        return out + snprintf(out, sizeof(fuzzy_numeral), "%.7g", isnan(value) ? NAN : value);
    uint64_t units = (uint64_t)scaled;
    if (value < 0 && units) *out++ = '-';
    out = throng_put_whole(out, units / unit);
    if (units % unit == 0) return out;
    char *end = throng_put_whole(out, unit + units % unit);
    *out = '.';
    while (end[-1] == '0') end--;
    return end;
}

fuzzy_numeral fuzzy_numeral_of(const throng_fuzzy_variable *variable, double value) {
    fuzzy_numeral numeral;
    *fuzzy_put_value(numeral.text, value, fuzzy_decimals(variable)) = 0;
    return numeral;
}

json_t *fuzzy_json_of(const throng_fuzzy_variable *variable, double value) {
    fuzzy_numeral numeral = fuzzy_numeral_of(variable, value);
    return throng_parse_number(numeral.text, strlen(numeral.text), &value) ? json_real(value)
                                                                           : json_null();
}
