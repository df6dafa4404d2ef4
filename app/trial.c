#include "trial.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "formats/json.h"
#include "formats/number.h"

#define NEVER "never"

bool figures_match(const throng_figure *a, const throng_figure *b) {
    return !strcmp(a->quantity, b->quantity) && !strcmp(a->name, b->name) &&
           !strcmp(a->kind, b->kind);
}

double trial_figure(const trial *t, const throng_figure *which, uint32_t hint) {
    for (uint32_t i = 0; i < t->figure_count; i++) {
        const throng_figure *figure = &t->figures[(hint + i) % t->figure_count];
        if (figures_match(figure, which)) return figure->value;
    }
    return NAN;
}

uint32_t largest_jams(const throng_measurements *results, uint32_t *order, uint32_t most) {
    const throng_jam *jams = results->jams;
    uint32_t count = 0;
    for (uint32_t i = 0; i < results->jam_count; i++) {
        uint32_t at = count;
        for (; at && jams[order[at - 1]].person_seconds < jams[i].person_seconds; at--)
            if (at < most) order[at] = order[at - 1];
        if (at < most) order[at] = i;
        count += count < most;
    }
    return count;
}

// ---- Writing ----

static json_t *value_json(double value) {
    return isnan(value) ? json_null() : isinf(value) ? json_string(NEVER) : json_real(value);
}

// Leaves `*list` NULL if there is no memory.
static void append(json_t **list, json_t *item) {
    if (json_array_append_new(*list, item) == 0) return;
    json_decref(*list);
    *list = NULL;
}

// Those who never arrive count as last, so a share of everybody is never flattered by their loss.
static double time_of_step(const throng_crowd_result *all, uint32_t step) {
    uint64_t due = (uint64_t)all->passage.count + all->overdue;
    uint64_t rank = step ? (due * step + CURVE_STEPS - 1) / CURVE_STEPS : 1;
    return !due ? NAN : rank <= all->passage.count ? all->passage.times[rank - 1] : INFINITY;
}

static json_t *figure_json(throng_figure f) {
    return json_pack("[sosso]", f.kind, throng_json_text(f.name), f.quantity, f.unit,
                     value_json(f.value));
}

static bool never_cleared(const throng_measurements *m, const throng_figure *f) {
    if (strcmp(f->kind, "crowd") != 0 || strcmp(f->quantity, "clearing_time") != 0) return false;
    for (uint32_t i = 0; i < m->crowd_count; i++)
        if (m->crowds[i].overdue && strcmp(m->crowds[i].name, f->name) == 0) return true;
    return false;
}

static json_t *figures_json(const throng_measurements *m) {
    const throng_figure own[OWN_FIGURE_COUNT] = {
        [FIGURE_CLEAR] = {"all", "", "clearing_time", "s", time_of_step(&m->all, CURVE_STEPS)},
        [FIGURE_HALF] = {"all", "", "time_for_50_percent", "s", time_of_step(&m->all, 50)},
        [FIGURE_NEARLY_ALL] = {"all", "", "time_for_95_percent", "s", time_of_step(&m->all, 95)},
    };
    json_t *list = json_array();
    for (int i = 0; i < OWN_FIGURE_COUNT; i++) append(&list, figure_json(own[i]));
    for (uint32_t i = 0; i < m->figure_count; i++) {
        throng_figure figure = m->figures[i];
        if (never_cleared(m, &figure)) figure.value = INFINITY;
        if (!figures_match(&figure, &own[FIGURE_CLEAR])) append(&list, figure_json(figure));
    }
    return list;
}

static json_t *jams_json(const throng_measurements *m) {
    uint32_t order[TRIAL_JAMS], count = largest_jams(m, order, TRIAL_JAMS);
    json_t *list = json_array();
    for (uint32_t i = 0; i < count; i++) {
        const throng_jam *j = &m->jams[order[i]];
        append(&list, json_pack("[iffffff]", (int)j->storey, j->centre.x, j->centre.y, j->bounds.x0,
                                j->bounds.y0, j->bounds.x1, j->bounds.y1));
    }
    return list;
}

json_t *trial_json(const throng_measurements *results, uint64_t seed, uint64_t hash) {
    json_t *curve = json_array(), *reasons = json_array();
    for (uint32_t i = 0; i <= CURVE_STEPS; i++)
        append(&curve, value_json(time_of_step(&results->all, i)));
    for (int i = 0; i < THRONG_REASON_COUNT; i++)
        append(&reasons, json_integer(results->reason_counts[i]));
    return json_pack("{so so sf si si so so so so}", "seed", json_sprintf("%" PRIu64, seed),
                     "state_hash", json_sprintf("%016" PRIx64, hash), "seconds", results->seconds,
                     "due", (int)(results->all.passage.count + results->all.overdue), "overdue",
                     (int)results->all.overdue, "reasons", reasons, "curve", curve, "jams",
                     jams_json(results), "figures", figures_json(results));
}

// ---- Reading ----

static bool read_value(const json_t *json, double *out) {
    bool is_never = json_is_string(json) && strcmp(json_string_value(json), NEVER) == 0;
    *out = is_never ? INFINITY : json_is_number(json) ? json_number_value(json) : NAN;
    return !isnan(*out) || json_is_null(json);
}

static bool read_figures(const json_t *list, trial *t) {
    t->figure_count = (uint32_t)json_array_size(list);
    t->figures = throng_arena_take(&t->arena, t->figure_count, sizeof *t->figures);
    if (!t->figures || t->figure_count < OWN_FIGURE_COUNT) return false;
    for (uint32_t i = 0; i < t->figure_count; i++) {
        const json_t *row = json_array_get(list, i);
        throng_figure *f = &t->figures[i];
        const char **texts[] = {&f->kind, &f->name, &f->quantity, &f->unit};
        for (size_t j = 0; j < 4; j++) {
            const char *text = json_string_value(json_array_get(row, j));
            if (!text || !(*texts[j] = throng_arena_text(&t->arena, text, strlen(text))))
                return false;
        }
        if (!read_value(json_array_get(row, 4), &f->value)) return false;
    }
    return true;
}

static bool read_jams(const json_t *list, trial *t) {
    t->jam_count = (uint32_t)json_array_size(list);
    t->jams = throng_arena_take(&t->arena, t->jam_count, sizeof *t->jams);
    for (uint32_t i = 0; t->jams && i < t->jam_count; i++) {
        throng_jam *j = &t->jams[i];
        int storey;
        if (json_unpack(json_array_get(list, i), "[iFFFFFF]", &storey, &j->centre.x, &j->centre.y,
                        &j->bounds.x0, &j->bounds.y0, &j->bounds.x1, &j->bounds.y1))
            return false;
        j->storey = (uint32_t)storey;
    }
    return t->jams != NULL;
}

static bool read_trial(json_t *json, trial *t) {
    const char *seed, *hash;
    json_t *reasons, *curve, *jams, *figures;
    int due, overdue;
    if (json_unpack(json, "{ss ss sF si si so so so so}", "seed", &seed, "state_hash", &hash,
                    "seconds", &t->seconds, "due", &due, "overdue", &overdue, "reasons", &reasons,
                    "curve", &curve, "jams", &jams, "figures", &figures) ||
        overdue < 0 || due < overdue || !throng_parse_whole(seed, &t->seed))
        return false;
    t->hash = strtoull(hash, NULL, 16);
    t->due = (uint32_t)due;
    t->overdue = (uint32_t)overdue;
    for (int i = 0; i < THRONG_REASON_COUNT; i++)
        t->reasons[i] = (uint32_t)json_integer_value(json_array_get(reasons, i));
    for (int i = 0; i <= CURVE_STEPS; i++)
        if (!read_value(json_array_get(curve, i), &t->curve[i])) return false;
    return read_jams(jams, t) && read_figures(figures, t);
}

bool trial_read(const json_t *json, trial *out) {
    trial_clear(out);
    out->done = read_trial((json_t *)json, out);
    return out->done;
}

bool trial_of(const throng_measurements *results, uint64_t seed, uint64_t hash, trial *out) {
    json_t *json = trial_json(results, seed, hash);
    bool is_read = json && trial_read(json, out);
    json_decref(json);
    return is_read;
}

bool trials_agree(const trial *a, const trial *b) {
    bool agree = a->hash == b->hash && a->figure_count == b->figure_count;
    for (uint32_t i = 0; agree && i < a->figure_count; i++) {
        double one = a->figures[i].value, other = b->figures[i].value;
        agree = figures_match(&a->figures[i], &b->figures[i]) &&
                (one == other || (isnan(one) && isnan(other)));
    }
    return agree;
}

void trial_clear(trial *t) {
    throng_arena_clear(&t->arena);
    *t = (trial){.done = false};
}
