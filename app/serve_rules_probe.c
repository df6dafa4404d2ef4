#include "serve_rules_probe.h"

#include <math.h>
#include <stdio.h>

#include "base/memory.h"
#include "base/try.h"
#include "fuzzy.h"
#include "mind/stands.h"
#include "scene/clock.h"

enum { SHAPE_SAMPLES = 200, SURFACE_CELLS = 32, TRIAL_CELLS = 2, MOST_CANDIDATES = 16 };
#define MOST_SECONDS 1.0 // For one answer, since others wait for it.

typedef struct probe {
    const throng_fuzzy *system;
    fuzzy_case *c;
    double deadline;
    throng_error *err;
} probe;

typedef struct id_key {
    char text[12];
} id_key;

static id_key key_of(uint32_t id) {
    id_key key;
    (void)snprintf(key.text, sizeof key.text, "%u", id);
    return key;
}

static uint32_t find_variable(const throng_fuzzy *system, const json_t *id, bool is_output) {
    for (uint32_t i = 0; i < system->variable_count; i++)
        if (system->variables[i].line == json_integer_value(id) &&
            system->variables[i].is_output == is_output)
            return i;
    return THRONG_FUZZY_NONE;
}

static void set_inputs(const probe *p, const json_t *inputs) {
    for (uint32_t i = 0; i < p->system->variable_count; i++) {
        const throng_fuzzy_variable *v = &p->system->variables[i];
        const json_t *given = json_object_get(inputs, key_of(v->line).text);
        double value = json_is_number(given) ? json_number_value(given) : (v->low + v->high) / 2;
        p->c->values[i] = (float)fmin(fmax(value, v->low), v->high);
    }
}

static void add_case(const probe *p, json_t *answer) {
    const throng_fuzzy *system = p->system;
    json_t *values = json_object(), *strengths = json_object(), *silent = json_array();
    for (uint32_t i = 0; i < system->variable_count; i++) {
        const throng_fuzzy_variable *v = &system->variables[i];
        json_object_set_new(values, key_of(v->line).text, fuzzy_json_of(v, p->c->values[i]));
        if (v->is_output && fuzzy_case_is_gap(system, p->c, i))
            json_array_append_new(silent, json_integer(v->line));
    }
    for (uint32_t i = 0; i < system->rule_count; i++)
        json_object_set_new(strengths, key_of(system->rules[i].line).text,
                            json_real(p->c->strengths[i]));
    json_object_set_new(answer, "values", values);
    json_object_set_new(answer, "strengths", strengths);
    json_object_set_new(answer, "silent", silent);
}

static double along(const throng_fuzzy_variable *v, int step, int steps) {
    return v->low + (v->high - v->low) * step / steps;
}

static json_t *gathered_shape(const probe *p, uint32_t output) {
    json_t *heights = json_array();
    for (int i = 0; i <= SHAPE_SAMPLES; i++) {
        double x = along(&p->system->variables[output], i, SHAPE_SAMPLES);
        json_array_append_new(
            heights, json_real(throng_fuzzy_gathered(p->system, p->c->strengths, output, x)));
    }
    return heights;
}

// ---- The control surface ----

// Row by row, with the first input changing fastest, and NaN where no rule fires.
static throng_status sweep(const probe *p, uint32_t output, const uint32_t across[2], int cells,
                           double *heights) {
    float *values = p->c->values, before[2] = {values[across[0]], values[across[1]]};
    for (int i = 0; i < (cells + 1) * (cells + 1); i++) {
        if (throng_wall_clock() > p->deadline)
            return throng_fail(p->err, THRONG_FULL, "these rules are too slow to draw a surface");
        values[across[1]] = (float)along(&p->system->variables[across[1]], i / (cells + 1), cells);
        values[across[0]] = (float)along(&p->system->variables[across[0]], i % (cells + 1), cells);
        RETURN_IF_FAILED(fuzzy_case_infer(p->system, p->c, p->err));
        heights[i] = fuzzy_case_is_gap(p->system, p->c, output) ? NAN : values[output];
    }
    values[across[0]] = before[0];
    values[across[1]] = before[1];
    return THRONG_OK;
}

// High when both inputs matter.
static double interest_of(const double *heights) {
    double change[2] = {0, 0};
    for (int row = 0; row <= TRIAL_CELLS; row++)
        for (int i = 0; i < TRIAL_CELLS; i++) {
            const double *a = heights + row * (TRIAL_CELLS + 1) + i;
            const double *b = heights + i * (TRIAL_CELLS + 1) + row;
            change[0] += fmax(fabs(a[1] - a[0]), 0); // NaN counts as 0.
            change[1] += fmax(fabs(b[TRIAL_CELLS + 1] - b[0]), 0);
        }
    return change[0] + change[1] + 4 * fmin(change[0], change[1]);
}

// Leaves `across` alone if there are no inputs. With one input, both are that.
static throng_status choose_inputs(const probe *p, uint32_t output, uint32_t across[2]) {
    bool causes[THRONG_FUZZY_MAX_VARIABLES];
    uint32_t candidates[MOST_CANDIDATES], count = 0;
    fuzzy_mark_causes(p->system, output, causes);
    for (int wanted = 1; wanted >= 0; wanted--)
        for (uint32_t i = 0; i < p->system->variable_count; i++)
            if (!p->system->variables[i].is_output && causes[i] == wanted &&
                count < (wanted ? MOST_CANDIDATES : 2))
                candidates[count++] = i;
    if (count) across[0] = across[1] = candidates[0];
    double best = -1, heights[(TRIAL_CELLS + 1) * (TRIAL_CELLS + 1)];
    for (uint32_t a = 0; a < count; a++)
        for (uint32_t b = a + 1; b < count; b++) {
            RETURN_IF_FAILED(
                sweep(p, output, (uint32_t[]){candidates[a], candidates[b]}, TRIAL_CELLS, heights));
            if (interest_of(heights) <= best) continue;
            best = interest_of(heights);
            across[0] = candidates[a];
            across[1] = candidates[b];
        }
    return THRONG_OK;
}

static throng_status make_surface(const probe *p, uint32_t output, const json_t *ids,
                                  json_t **out) {
    const throng_fuzzy_variable *variables = p->system->variables;
    uint32_t across[2] = {find_variable(p->system, json_array_get(ids, 0), false),
                          find_variable(p->system, json_array_get(ids, 1), false)};
    if (across[0] == THRONG_FUZZY_NONE || across[1] == THRONG_FUZZY_NONE)
        RETURN_IF_FAILED(choose_inputs(p, output, across));
    if (across[0] == THRONG_FUZZY_NONE)
        return throng_fail(p->err, THRONG_BAD_INPUT, "a surface needs an input");
    double heights[(SURFACE_CELLS + 1) * (SURFACE_CELLS + 1)];
    RETURN_IF_FAILED(sweep(p, output, across, SURFACE_CELLS, heights));
    json_t *list = json_array();
    for (size_t i = 0; i < sizeof heights / sizeof *heights; i++)
        json_array_append_new(list, fuzzy_json_of(&variables[output], heights[i]));
    *out = json_pack("{sis[ii]siso}", "output", (int)variables[output].line, "across",
                     (int)variables[across[0]].line, (int)variables[across[1]].line, "cells",
                     SURFACE_CELLS, "heights", list);
    return THRONG_OK;
}

static throng_status answer_probe(const probe *p, const json_t *request, json_t *answer) {
    set_inputs(p, json_object_get(request, "inputs"));
    RETURN_IF_FAILED(fuzzy_case_infer(p->system, p->c, p->err));
    add_case(p, answer);
    uint32_t shown = find_variable(p->system, json_object_get(request, "shown"), true);
    if (shown != THRONG_FUZZY_NONE)
        json_object_set_new(answer, "gathered", gathered_shape(p, shown));
    uint32_t output = find_variable(p->system, json_object_get(request, "surface"), true);
    if (output == THRONG_FUZZY_NONE) return THRONG_OK;
    json_t *surface = NULL;
    // The rest of the answer is worth having without it.
    if (make_surface(p, output, json_object_get(request, "across"), &surface) != THRONG_OK)
        surface = json_pack("{so}", "missing", throng_json_text(p->err->message));
    json_object_set_new(answer, "surface", surface);
    return THRONG_OK;
}

throng_status rules_probe(const throng_fuzzy *system, const json_t *request, json_t *answer,
                          throng_error *err) {
    probe p = {system, throng_allocate(NULL, 1, sizeof *p.c), throng_wall_clock() + MOST_SECONDS,
               err};
    throng_status status = p.c ? answer_probe(&p, request, answer) : throng_fail_memory(err);
    throng_release(NULL, p.c);
    return status;
}

// ---- Warnings ----

static json_t *gap_json(const throng_fuzzy *system, uint32_t output, const fuzzy_gap *gap) {
    bool causes[THRONG_FUZZY_MAX_VARIABLES];
    fuzzy_mark_causes(system, output, causes);
    json_t *example = json_object();
    for (uint32_t i = 0; i < system->variable_count; i++)
        if (causes[i] && !system->variables[i].is_output)
            json_object_set_new(example, key_of(system->variables[i].line).text,
                                json_real(gap->example[i]));
    return json_pack("{sisssfso}", "id", (int)system->variables[output].line, "kind", "gap",
                     "share", gap->share, "example", example);
}

static void add_warning(json_t *warnings, uint32_t id, const char *kind) {
    json_array_append_new(warnings, json_pack("{siss}", "id", (int)id, "kind", kind));
}

throng_status rules_review(const throng_fuzzy *system, bool for_spectators, json_t *answer,
                           throng_error *err) {
    uint32_t bound[STANDS_BINDINGS];
    if (for_spectators) RETURN_IF_FAILED(throng_stands_bind(system, bound, err));
    fuzzy_gap *gaps;
    throng_status status = fuzzy_gaps_find(system, &gaps, err);
    json_t *warnings = json_array();
    for (uint32_t i = 0; status == THRONG_OK && i < system->variable_count; i++) {
        const throng_fuzzy_variable *v = &system->variables[i];
        if (gaps[i].example) json_array_append_new(warnings, gap_json(system, i, &gaps[i]));
        if (for_spectators && v->is_output && !throng_stands_heed(system, bound, i))
            add_warning(warnings, v->line, "idle");
    }
    for (uint32_t i = 0; i < system->set_count; i++)
        if (fuzzy_set_is_stray(&system->sets[i], &system->variables[system->sets[i].variable]))
            add_warning(warnings, system->sets[i].line, "stray");
    json_object_set_new(answer, "warnings", warnings);
    fuzzy_gaps_release(system, gaps);
    return status;
}
