// The names by which rules are bound to the spectator engine.
#include <string.h>

#include "base/error.h"
#include "base/try.h"
#include "base/words.h"
#include "mind/stands.h"

static const char *const bound_names[STANDS_BINDINGS + 1] = {
    "Mood",    "Temper", "Personality", "Neighbours", "Wave",  "Mood_Change", "Temper_Change",
    "Applaud", "Cheer",  "Protest",     "Jump",       "Stand", "Involvement", "Join"};

static uint32_t find_bound(const throng_fuzzy *rules, uint32_t binding) {
    uint32_t variable = throng_fuzzy_find(rules, bound_names[binding]);
    if (variable != THRONG_FUZZY_NONE || binding != STANDS_STANDING_NEARBY) return variable;
    return throng_fuzzy_find(rules, "Neighbors"); // Otherwise it would pass for a setting.
}

static throng_status check_bound(const throng_fuzzy *rules, const throng_fuzzy_variable *v,
                                 uint32_t binding, throng_error *err) {
    bool is_output = binding >= STANDS_INPUTS;
    const char *verb = is_output ? "act on" : "supply";
    if (v->is_output != is_output)
        return throng_fail_at(err, THRONG_BAD_INPUT, rules->file, v->line,
                              "spectators %s '%s'; expected it to be an %s", verb, v->name,
                              is_output ? "output" : "input");
    // Rules written from 0 to 1 would run, and leave everybody sitting still.
    if (v->high > 1 || (is_output && binding < STANDS_APPLAUD)) return THRONG_OK;
    return throng_fail_at(err, THRONG_BAD_INPUT, rules->file, v->line,
                          "spectators %s '%s' as a percentage, but its range ends at %g; expected "
                          "a range of 0 to 100",
                          verb, v->name, v->high);
}

throng_status throng_stands_bind(const throng_fuzzy *rules, uint32_t bound[STANDS_BINDINGS],
                                 throng_error *err) {
    if (rules->variable_count > STANDS_MOST_VARIABLES)
        return throng_fail_at(err, THRONG_BAD_INPUT, rules->file, 0,
                              "there are %u variables; expected at most %d for spectators",
                              rules->variable_count, STANDS_MOST_VARIABLES);
    bool acts = false;
    for (uint32_t i = 0; i < STANDS_BINDINGS; i++) {
        uint32_t variable = find_bound(rules, i);
        bound[i] = variable == THRONG_FUZZY_NONE ? STANDS_MOST_VARIABLES : variable;
        if (variable == THRONG_FUZZY_NONE) continue;
        RETURN_IF_FAILED(check_bound(rules, &rules->variables[variable], i, err));
        acts = acts || i >= STANDS_APPLAUD;
    }
    if (acts) return THRONG_OK;
    return throng_fail_at(err, THRONG_BAD_INPUT, rules->file, 0,
                          "these rules would make no spectator do anything; expected an output "
                          "named %s",
                          throng_words_listed(bound_names + STANDS_APPLAUD).text);
}

const char *const *throng_stands_output_names(void) { return bound_names + STANDS_INPUTS; }

bool throng_stands_heed(const throng_fuzzy *rules, const uint32_t *bound, uint32_t output) {
    for (int i = 0; i < STANDS_BINDINGS; i++)
        if (bound[i] == output) return true;
    for (const throng_fuzzy_node *n = rules->nodes; n < rules->nodes + rules->node_count; n++)
        if (n->kind <= THRONG_NODE_FIRED && rules->sets[n->set].variable == output) return true;
    return false;
}

// Which of the engine's inputs a variable is, or STANDS_INPUTS.
static uint32_t binding_of(const throng_fuzzy *rules, uint32_t variable) {
    uint32_t i = 0;
    while (i < STANDS_INPUTS && find_bound(rules, i) != variable) i++;
    return i;
}

// An event's range goes from the other team's doing, through nothing, to one's own team's.
static bool is_offered(const throng_fuzzy *rules, uint32_t variable, bool as_event) {
    const throng_fuzzy_variable *v = &rules->variables[variable];
    uint32_t binding = binding_of(rules, variable);
    if (v->is_output || binding < STANDS_INPUTS) return !as_event && binding < STANDS_ATTRIBUTES;
    return as_event == (v->low < 0 && v->low == -v->high);
}

static throng_status find(const throng_fuzzy *rules, const char *name, bool as_event,
                          uint32_t *variable, throng_error *err) {
    if (!name) name = "";
    *variable = throng_fuzzy_find(rules, name);
    if (*variable != THRONG_FUZZY_NONE && is_offered(rules, *variable, as_event)) return THRONG_OK;
    if (as_event && *variable != THRONG_FUZZY_NONE && !rules->variables[*variable].is_output &&
        binding_of(rules, *variable) == STANDS_INPUTS) {
        const throng_fuzzy_variable *v = &rules->variables[*variable];
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "'%.60s' is a setting, as its range is %g to %g; expected an event, "
                           "whose range is even about 0, such as -1 (theirs) to 1 (ours)",
                           v->name, v->low, v->high);
    }
    const char *names[STANDS_MOST_VARIABLES + 1] = {NULL};
    for (uint32_t i = 0, count = 0; i < rules->variable_count && count < STANDS_MOST_VARIABLES; i++)
        if (is_offered(rules, i, as_event)) names[count++] = rules->variables[i].name;
    return throng_fail(err, THRONG_BAD_ARGUMENT, "'%s' is no %s of the spectators' rules; %s%s",
                       throng_excerpt_of(name, strlen(name)).text, as_event ? "event" : "setting",
                       names[0] ? "expected " : "they have none",
                       names[0] ? throng_words_listed(names).text : "");
}

throng_status throng_stands_find_input(const throng_fuzzy *rules, const char *name, double value,
                                       uint32_t *variable, uint32_t *attribute, throng_error *err) {
    throng_status status = find(rules, name, false, variable, err);
    if (status != THRONG_OK) return status;
    const throng_fuzzy_variable *v = &rules->variables[*variable];
    uint32_t binding = binding_of(rules, *variable);
    bool is_personal = binding < STANDS_ATTRIBUTES;
    double low = is_personal ? 0 : v->low, high = is_personal ? 100 : v->high;
    *attribute = is_personal ? binding : STANDS_ATTRIBUTES;
    if (value >= low && value <= high) return THRONG_OK;
    return throng_fail(err, THRONG_BAD_ARGUMENT, "%.60s is %g; expected %g to %g", v->name, value,
                       low, high);
}

throng_status throng_stands_find_event(const throng_fuzzy *rules, const char *name,
                                       uint32_t *variable, throng_error *err) {
    return find(rules, name, true, variable, err);
}
