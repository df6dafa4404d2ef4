#include "scene/live_rules.h"

#include <sys/stat.h>

#include "base/try.h"
#include "mind/stands.h"
#include "mind/troupe.h"
#include "scene/run.h"

static bool comes_from(const throng_fuzzy *rules, const char *path) {
    struct stat ours, theirs;
    return rules && rules->file && path && stat(rules->file, &ours) == 0 &&
           stat(path, &theirs) == 0 && ours.st_dev == theirs.st_dev && ours.st_ino == theirs.st_ino;
}

const throng_fuzzy *throng_live_rules_pick(const throng_scene *scene, const char *path) {
    const throng_fuzzy *first = scene->match.rules;
    if (comes_from(first, path)) return first;
    for (uint32_t i = 0; i < scene->script.machine_count; i++) {
        const throng_fuzzy *rules = scene->script.machines[i]->rules;
        if (comes_from(rules, path)) return rules;
        if (!first) first = rules;
    }
    return first;
}

static throng_status check_call(const throng_match *match, const throng_match_call *call,
                                const throng_fuzzy *rules, throng_error *err) {
    if (call->kind == THRONG_MATCH_START_WAVE) return THRONG_OK;
    const char *name = match->rules->variables[call->variable].name;
    uint32_t variable, attribute;
    throng_error cause;
    throng_status status =
        call->kind == THRONG_MATCH_TELL
            ? throng_stands_find_event(rules, name, &variable, &cause)
            : throng_stands_find_input(rules, name, call->amount, &variable, &attribute, &cause);
    if (status == THRONG_OK) return THRONG_OK;
    variable = throng_fuzzy_find(rules, name);
    return throng_fail_at(err, THRONG_BAD_INPUT, rules->file,
                          variable == THRONG_FUZZY_NONE ? 0 : rules->variables[variable].line,
                          "the scene uses '%.60s', but %s", name, cause.message);
}

static throng_status check_variables(const throng_fuzzy *picked, const throng_fuzzy *rules,
                                     throng_error *err) {
    if (rules->variable_count != picked->variable_count)
        return throng_fail_at(err, THRONG_BAD_INPUT, rules->file, 0,
                              "there are %u variables; expected the %u that the scene started with",
                              rules->variable_count, picked->variable_count);
    for (uint32_t i = 0; i < picked->variable_count; i++) {
        const throng_fuzzy_variable *was = &picked->variables[i], *v = &rules->variables[i];
        if (strcmp(was->name, v->name) != 0 || was->is_output != v->is_output)
            return throng_fail_at(err, THRONG_BAD_INPUT, rules->file, v->line,
                                  "variable %u is '%.60s'; expected the %s '%.60s', which the "
                                  "scene started with",
                                  i + 1, v->name, was->is_output ? "output" : "input", was->name);
    }
    return THRONG_OK;
}

throng_status throng_live_rules_check(const throng_scene *scene, const throng_fuzzy *picked,
                                      const throng_fuzzy *rules, throng_error *err) {
    const throng_match *match = &scene->match;
    if (!picked) return throng_fail(err, THRONG_BAD_INPUT, "nobody in the scene follows rules");
    if (picked != match->rules) return check_variables(picked, rules, err);
    uint32_t bound[STANDS_BINDINGS];
    RETURN_IF_FAILED(throng_stands_bind(rules, bound, err));
    for (uint32_t i = 0; i < match->call_count; i++)
        RETURN_IF_FAILED(check_call(match, &match->calls[i], rules, err));
    return THRONG_OK;
}

throng_status throng_live_rules_swap(throng_run *run, const throng_fuzzy *picked,
                                     const throng_fuzzy *rules, throng_error *err) {
    const throng_scene *scene = run->scene;
    RETURN_IF_FAILED(throng_live_rules_check(scene, picked, rules, err));
    if (picked == scene->match.rules)
        return throng_stands_swap_rules(run->match.engine, rules, err);
    // Crowds that name one file each have a copy of it, which was read at the same moment.
    for (uint32_t i = 0; i < scene->script.machine_count; i++) {
        const throng_fuzzy *own = scene->script.machines[i]->rules;
        if (own && strcmp(own->file, picked->file) == 0 &&
            check_variables(own, rules, NULL) == THRONG_OK)
            RETURN_IF_FAILED(throng_troupe_use_rules(run->troupe, i, rules, err));
    }
    return THRONG_OK;
}
