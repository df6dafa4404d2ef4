// Where no rule fires, and sets that count for nothing.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/random.h"
#include "base/try.h"
#include "fuzzy.h"

// Between two corners of an input's straight sets, each set is 0 all along or nowhere. So the
// corners and a point between each two show every way in which rules can fail to fire.
typedef struct landmarks {
    float *values;
    uint32_t count;
} landmarks;

typedef struct search {
    const throng_fuzzy *system;
    fuzzy_case *c;
    uint32_t tries;
    landmarks marks[THRONG_FUZZY_MAX_VARIABLES];
    fuzzy_gap *gaps;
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
        fuzzy_gap *g = &s->gaps[*v];
        if ((g->example && !counts) || !fuzzy_case_is_gap(system, s->c, *v)) continue;
        g->share += counts;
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
    RETURN_IF_FAILED(try_evenly(s));
    for (uint32_t i = 0; i < system->variable_count; i++) s->gaps[i].share /= s->tries;
    return THRONG_OK;
}

throng_status fuzzy_gaps_find(const throng_fuzzy *system, fuzzy_gap **out, throng_error *err) {
    *out = throng_allocate(NULL, system->variable_count, sizeof **out);
    search *s = throng_allocate(NULL, 1, sizeof *s);
    fuzzy_case *c = throng_allocate(NULL, 1, sizeof *c);
    throng_status status = *out && s && c ? THRONG_OK : throng_fail_memory(err);
    if (status == THRONG_OK) {
        s->system = system;
        s->c = c;
        s->gaps = *out;
        s->err = err;
        status = find_gaps(s);
    }
    for (uint32_t i = 0; s && i < system->variable_count; i++)
        throng_release(NULL, s->marks[i].values);
    throng_release(NULL, c);
    throng_release(NULL, s);
    return status;
}

void fuzzy_gaps_release(const throng_fuzzy *system, fuzzy_gap *gaps) {
    for (uint32_t i = 0; gaps && i < system->variable_count; i++)
        throng_release(NULL, gaps[i].example);
    throng_release(NULL, gaps);
}

// Only the part of an output's set that is in its range counts, but a singleton counts anywhere.
bool fuzzy_set_is_stray(const throng_fuzzy_set *set, const throng_fuzzy_variable *v) {
    double pairs[2 * THRONG_FUZZY_MAX_POINTS];
    size_t points = throng_fuzzy_outline(set, pairs);
    if (!v->is_output || !points || set->shape == THRONG_SHAPE_SINGLETON) return false;
    for (size_t i = 0; i < points; i++)
        if (pairs[2 * i] > v->low && pairs[2 * i] < v->high && pairs[2 * i + 1] > 0) return false;
    return throng_fuzzy_membership(set, v->low) == 0 && throng_fuzzy_membership(set, v->high) == 0;
}
