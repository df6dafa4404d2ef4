#include "swarm/algorithm.h"

#include <stdio.h>

#include "base/def.h"
#include "base/memory.h"
#include "base/try.h"

enum { FIRST_MOVE_SIZE = offsetof(throng_move_def, context) + sizeof(void *) };

static const throng_move_def move_defaults = {
    .chance = 1,
    .attraction = 1,
    .distance_power = 2,
    .distance_multiplier = 1,
    .velocity_multiplier = 0.7,
    .velocity_fade = 1,
    .random_size = 0.05,
    .random_decay = 1,
    .random_fade = 1,
};

static const char *const against_words[] = {"none", "better", "random", "fitter", NULL};
static const char *const vector_words[] = {"none", "gaussian", "uniform", "anywhere", NULL};

#define SWITCH(group, name, kind, low, high, words)                                                \
    { group, #name, offsetof(throng_move_def, name), THRONG_SWITCH_##kind, low, high, words }
#define FLAG(group, name) SWITCH(group, name, FLAG, 0, 1, NULL)
#define NUMBER(name, low, high) SWITCH("next_position", name, NUMBER, low, high, NULL)

const throng_switch throng_switches[] = {
    FLAG("update", only_if_better),
    FLAG("update", save_global_best),
    FLAG("update", only_if_not_updated),
    FLAG("update", by_fitness),
    SWITCH("update", chance, NUMBER, 0, 1, NULL),
    SWITCH("update", after_failures, WHOLE, 0, 100000, NULL),
    SWITCH("particle", against, WORD, 0, THRONG_AGAINST_FITTER, against_words),
    SWITCH("particle", sample, WHOLE, 0, THRONG_MAX_PARTICLES, NULL),
    NUMBER(attraction, -10, 10),
    FLAG("next_position", exponential),
    FLAG("next_position", use_distance),
    NUMBER(distance_power, 0, 10),
    NUMBER(distance_multiplier, 0, 1e6),
    FLAG("next_position", use_velocity),
    NUMBER(velocity_multiplier, -2, 2),
    NUMBER(velocity_fade, 0, 1),
    NUMBER(damping, 0, 1e9),
    NUMBER(global_best, -10, 10),
    NUMBER(personal_best, -10, 10),
    FLAG("next_position", randomness),
    FLAG("next_position", either_way),
    SWITCH("next_position", random_vector, WORD, 0, THRONG_RANDOM_ANYWHERE, vector_words),
    NUMBER(random_size, 0, 1e9),
    NUMBER(random_decay, 0, 1),
    NUMBER(random_fade, 0, 1),
    FLAG("next_position", one_coordinate),
    FLAG("next_position", plain_units),
    {0},
};

_Static_assert(sizeof(throng_against) == sizeof(uint32_t), "words are kept as whole numbers");

double throng_switch_get(const throng_switch *which, const throng_move_def *move) {
    const void *field = (const char *)move + which->offset;
    if (which->kind == THRONG_SWITCH_FLAG) return *(const bool *)field;
    if (which->kind == THRONG_SWITCH_NUMBER) return *(const double *)field;
    return *(const uint32_t *)field;
}

void throng_switch_set(const throng_switch *which, throng_move_def *move, double value) {
    void *field = (char *)move + which->offset;
    if (which->kind == THRONG_SWITCH_FLAG) *(bool *)field = value != 0;
    else if (which->kind == THRONG_SWITCH_NUMBER) *(double *)field = value;
    else *(uint32_t *)field = (uint32_t)value;
}

void throng_move_def_init_sized(throng_move_def *def, size_t size) {
    throng_def_init(def, size, &move_defaults, sizeof move_defaults);
}

throng_status throng_algorithm_create(const char *name, throng_algorithm **out, throng_error *err) {
    if (!name || !out)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "%s is NULL", name ? "out" : "name");
    *out = throng_allocate(NULL, 1, sizeof **out);
    if (!*out) return throng_fail_memory(err);
    (void)snprintf((*out)->name, sizeof(*out)->name, "%s", name);
    return THRONG_OK;
}

throng_status throng_algorithm_add(throng_algorithm *algorithm, const throng_move_def *move,
                                   throng_error *err) {
    if (!algorithm) return throng_fail(err, THRONG_BAD_ARGUMENT, "algorithm is NULL");
    throng_move_def m = move_defaults;
    RETURN_IF_FAILED(throng_def_read(&m, sizeof m, FIRST_MOVE_SIZE, move, "throng_move_def", err));
    for (const throng_switch *s = throng_switches; s->name; s++) {
        throng_limit limit = {s->name, throng_switch_get(s, &m), s->low, s->high};
        RETURN_IF_FAILED(throng_check_limits(&limit, 1, err));
    }
    if (!m.against && !m.random_vector && !m.use_velocity && m.global_best == 0 &&
        m.personal_best == 0 && !m.callback)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "this move goes nowhere; expected against, global_best, personal_best, "
                           "use_velocity or random_vector");
    if (algorithm->move_count == THRONG_MAX_MOVES)
        return throng_fail(err, THRONG_FULL, "there are too many moves; expected at most %d",
                           THRONG_MAX_MOVES);
    algorithm->moves[algorithm->move_count++] = m;
    return THRONG_OK;
}

const char *throng_algorithm_name(const throng_algorithm *algorithm) {
    return algorithm ? algorithm->name : NULL;
}

void throng_algorithm_destroy(throng_algorithm *algorithm) { throng_release(NULL, algorithm); }
