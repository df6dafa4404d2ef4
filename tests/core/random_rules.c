#include "random_rules.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "base/try.h"

enum { SETS = 4, RULES = 7 };

typedef struct maker {
    throng_fuzzy *system;
    throng_error *err;
    uint64_t dice;
    rule_kind kind;
} maker;

static uint32_t below(maker *m, uint32_t count) {
    return (uint32_t)((m->dice = throng_mix(m->dice)) >> 33) % count;
}

// On a coarse grid, so that corners often meet and edges are often upright.
static double place_in(maker *m, const throng_fuzzy_variable *v) {
    return v->low + (v->high - v->low) * ((double)below(m, 21) - 2) / 16;
}

static void rising_places(maker *m, const throng_fuzzy_variable *v, double *numbers, size_t count,
                          size_t step) {
    for (size_t i = 0; i < count; i++) {
        double x = place_in(m, v);
        size_t at = i;
        for (; at && numbers[step * (at - 1)] > x; at--)
            numbers[step * at] = numbers[step * (at - 1)];
        numbers[step * at] = x;
    }
}

static void draw_numbers(maker *m, const throng_fuzzy_variable *v, throng_fuzzy_set *set,
                         double *n) {
    set->number_count = throng_fuzzy_shape_numbers(set->shape);
    rising_places(m, v, n, set->number_count, 1);
    double width = (v->high - v->low) * (2 + below(m, 8)) / 32, side = below(m, 2) ? 1 : -1;
    switch (set->shape) {
    case THRONG_SHAPE_POINTS:
        set->number_count = 2 + 2 * below(m, 6);
        rising_places(m, v, n, set->number_count / 2, 2);
        for (uint32_t i = 1; i < set->number_count; i += 2) n[i] = below(m, 5) / 4.0;
        break;
    case THRONG_SHAPE_RAMP:
    case THRONG_SHAPE_CONCAVE: n[1] = n[0] + side * width; break;
    case THRONG_SHAPE_BELL: n[2] = 0.5 + below(m, 8) / 2.0; // Falls through.
    case THRONG_SHAPE_GAUSSIAN:
    case THRONG_SHAPE_LEFT_GAUSSIAN:
    case THRONG_SHAPE_RIGHT_GAUSSIAN:
    case THRONG_SHAPE_GAUSSIAN_PRODUCT: n[1] = n[3] = width; break;
    case THRONG_SHAPE_COSINE:
    case THRONG_SHAPE_SPIKE: n[1] = 4 * width; break;
    case THRONG_SHAPE_SIGMOID:
    case THRONG_SHAPE_SIGMOID_DIFFERENCE:
    case THRONG_SHAPE_SIGMOID_PRODUCT:
        n[1] = 2 / width;
        n[2] = side * 3 / width;
        break;
    default: break;
    }
}

static throng_status add_variable(maker *m, uint32_t number) {
    const char *const names[] = {"a", "b", "c", "d", "e", "f"};
    const throng_fuzzy_or smooth[] = {THRONG_OR_MAX,           THRONG_OR_SUM,
                                      THRONG_OR_PROBABILISTIC, THRONG_OR_BOUNDED,
                                      THRONG_OR_EINSTEIN,      THRONG_OR_HAMACHER};
    throng_fuzzy_variable v = {
        .name = names[number], .is_output = number >= RANDOM_INPUTS, .samples = 48};
    v.clamped = below(m, 2);
    v.low = (double)below(m, 100) - 50;
    v.high = v.low + 4 * (1 + below(m, 30));
    v.fallback = below(m, 3) ? v.low - 1 : NAN;
    v.gather = below(m, 2) ? THRONG_OR_MAX : smooth[below(m, m->kind == STRAIGHT_RULES ? 2 : 6)];
    if (m->kind == ANY_RULES) {
        v.gather = below(m, 2) ? v.gather : (throng_fuzzy_or)below(m, THRONG_OR_COUNT);
        v.method =
            below(m, 2) ? THRONG_CENTROID : (throng_fuzzy_method)below(m, THRONG_METHOD_COUNT);
        v.keeps = below(m, 2);
    }
    RETURN_IF_FAILED(throng_fuzzy_add_variable(m->system, &v, m->err));
    bool singletons = v.is_output && m->kind != STRAIGHT_RULES && !below(m, 6);
    bool straight = m->kind == STRAIGHT_RULES || below(m, 2);
    for (uint32_t i = 0; i < SETS; i++) {
        double numbers[12] = {0};
        throng_fuzzy_set set = {.name = names[i], .variable = number, .numbers = numbers};
        set.shape =
            (throng_fuzzy_shape)below(m, straight ? THRONG_SHAPE_SINGLETON : THRONG_FUZZY_SHAPES);
        if (v.is_output && set.shape == THRONG_SHAPE_SINGLETON) set.shape = THRONG_SHAPE_TRIANGLE;
        if (singletons) set.shape = THRONG_SHAPE_SINGLETON;
        set.height = below(m, 5) ? 1 : 0.75;
        set.complement = !singletons && !below(m, 8);
        draw_numbers(m, &v, &set, numbers);
        RETURN_IF_FAILED(throng_fuzzy_add_set(m->system, &set, m->err));
    }
    return THRONG_OK;
}

static throng_fuzzy_hedge draw_hedge(maker *m) {
    throng_fuzzy_hedge hedge = {.power = 0.75 + below(m, 8) / 2.0};
    hedge.kind =
        below(m, 3) ? (throng_fuzzy_hedge_kind)below(m, THRONG_HEDGE_COUNT) : THRONG_HEDGE_NOT;
    return hedge;
}

// The numbers of an AND and of its dual OR are the same.
static uint32_t draw_operator(maker *m) {
    uint32_t by = below(m, 2) ? THRONG_AND_MIN : below(m, THRONG_AND_COUNT);
    bool jumps = by == THRONG_AND_DRASTIC || by == THRONG_AND_NILPOTENT;
    return jumps && m->kind != ANY_RULES ? THRONG_AND_PRODUCT : by;
}

static throng_status add_condition(maker *m, uint32_t output, bool first, int depth,
                                   uint32_t *number) {
    throng_fuzzy_node node = {.kind = THRONG_NODE_IS};
    if (depth && below(m, 4)) node.kind = (throng_fuzzy_node_kind)(THRONG_NODE_HEDGE + below(m, 3));
    node.hedge = draw_hedge(m);
    uint32_t variable =
        below(m, 4) ? below(m, RANDOM_INPUTS) : output + below(m, RANDOM_VARIABLES - output);
    node.set = (variable == output && first ? 0 : variable) * SETS + below(m, SETS);
    if (node.kind != THRONG_NODE_IS)
        RETURN_IF_FAILED(add_condition(m, output, first, depth - 1, &node.left));
    if (node.kind >= THRONG_NODE_AND)
        RETURN_IF_FAILED(add_condition(m, output, first, depth - 1, &node.right));
    return throng_fuzzy_add_node(m->system, &node, number, m->err);
}

static throng_status add_block(maker *m, uint32_t output) {
    throng_fuzzy_block block = {.and_by = (throng_fuzzy_and)draw_operator(m)};
    block.or_by = (throng_fuzzy_or)draw_operator(m);
    if (m->kind != STRAIGHT_RULES) block.activation = (throng_fuzzy_and)draw_operator(m);
    else if (m->system->variables[output].gather == THRONG_OR_SUM)
        block.activation = (throng_fuzzy_and)below(m, 2);
    RETURN_IF_FAILED(throng_fuzzy_add_block(m->system, &block, m->err));
    for (uint32_t r = 0, count = 1 + below(m, RULES); r < count; r++) {
        throng_fuzzy_conclusion conclusions[2] = {{0}};
        throng_fuzzy_rule rule = {.block = m->system->block_count - 1, .conclusions = conclusions};
        rule.weight = below(m, 3) ? 1 : below(m, 5) / 4.0;
        rule.conclusion_count = 1 + !below(m, 4);
        rule.own_operators = !below(m, 6);
        rule.and_by = (throng_fuzzy_and)draw_operator(m);
        for (uint32_t i = 0; i < rule.conclusion_count; i++) {
            conclusions[i].set = output * SETS + below(m, SETS);
            conclusions[i].hedge_count = !below(m, 8);
            conclusions[i].hedges[0] = draw_hedge(m);
        }
        RETURN_IF_FAILED(add_condition(m, output, r == 0, 2, &rule.condition));
        RETURN_IF_FAILED(throng_fuzzy_add_rule(m->system, &rule, m->err));
    }
    return THRONG_OK;
}

throng_status random_rules(uint64_t seed, rule_kind kind, const throng_allocator *allocator,
                           throng_fuzzy **out, throng_error *err) {
    maker m = {.err = err, .dice = seed, .kind = kind};
    RETURN_IF_FAILED(throng_fuzzy_create("random", NULL, allocator, &m.system, err));
    throng_status status = THRONG_OK;
    for (uint32_t v = 0; !status && v < RANDOM_VARIABLES; v++) status = add_variable(&m, v);
    for (uint32_t v = RANDOM_INPUTS; !status && v < RANDOM_VARIABLES; v++)
        status = add_block(&m, v);
    if (!status) status = throng_fuzzy_finish(m.system, err);
    if (status) throng_fuzzy_destroy(m.system);
    else *out = m.system;
    return status;
}

float random_input(const throng_fuzzy *system, uint32_t variable, uint32_t row) {
    const throng_fuzzy_variable *v = &system->variables[variable];
    maker m = {.dice = (uint64_t)row * RANDOM_VARIABLES + variable};
    const float odd[] = {NAN, INFINITY, -INFINITY, 1e-42F, -0.0F};
    uint32_t roll = below(&m, 100);
    if (roll < 5) return odd[roll];
    if (roll < 25) return (float)place_in(&m, v);
    return (float)(v->low + (v->high - v->low) * (1.2 * throng_uniform(m.dice) - 0.1));
}

static throng_status infer_twice(throng_minds *minds, const throng_minds_def *def, float *values,
                                 uint64_t *hash, throng_error *err) {
    for (uint32_t round = 0; round < 2; round++) {
        for (uint32_t v = 0; v < RANDOM_INPUTS; v++) {
            for (uint32_t row = 0; row < def->count; row++)
                values[row] = random_input(def->system, v, row + round);
            if (v == round) RETURN_IF_FAILED(throng_minds_share(minds, v, values[0], err));
            else RETURN_IF_FAILED(throng_minds_write(minds, v, 0, def->count, values, err));
        }
        RETURN_IF_FAILED(throng_minds_infer(minds, NULL, 0, err));
        for (uint32_t v = RANDOM_INPUTS; v < RANDOM_VARIABLES; v++) {
            RETURN_IF_FAILED(throng_minds_read(minds, v, 0, def->count, values, err));
            for (uint32_t row = 0, bits; row < def->count; row++) {
                memcpy(&bits, &values[row], sizeof bits);
                *hash = throng_mix(*hash ^ bits);
            }
        }
    }
    return THRONG_OK;
}

throng_status hash_inferences(const throng_minds_def *def, uint64_t *hash, throng_error *err) {
    throng_minds *minds;
    RETURN_IF_FAILED(throng_minds_create(def, &minds, err));
    float *values = calloc(def->count, sizeof *values);
    throng_status status =
        values ? infer_twice(minds, def, values, hash, err) : throng_fail_memory(err);
    free(values);
    throng_minds_destroy(minds);
    return status;
}
