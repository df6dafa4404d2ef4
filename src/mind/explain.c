// Fuzzy inference by the definitions, in doubles. It shares no arithmetic with the kernels, and its
// last bits may differ between machines, so nothing in a simulation may depend on it.
#include <math.h>

#include "base/angle.h"
#include "mind/compiler.h"

static double gaussian(double offset, double deviation) {
    return exp(-offset * offset / (2 * deviation * deviation));
}

static double sigmoid(double x, double inflection, double slope) {
    return 1 / (1 + exp(-slope * (x - inflection)));
}

static double intensified(double m) { return m <= 0.5 ? 2 * m * m : 1 - 2 * (1 - m) * (1 - m); }

static double rise(double x, double start, double end) {
    return x >= end ? 1 : x <= start ? 0 : intensified((x - start) / (end - start));
}

static double curve_at(throng_fuzzy_shape shape, const double *n, double x) {
    double from = x - n[0];
    switch (shape) {
    case THRONG_SHAPE_GAUSSIAN: return gaussian(from, n[1]);
    case THRONG_SHAPE_LEFT_GAUSSIAN: return gaussian(fmax(from, 0), n[1]);
    case THRONG_SHAPE_RIGHT_GAUSSIAN: return gaussian(fmin(from, 0), n[1]);
    case THRONG_SHAPE_GAUSSIAN_PRODUCT:
        return gaussian(fmin(from, 0), n[1]) * gaussian(fmax(x - n[2], 0), n[3]);
    case THRONG_SHAPE_BELL: return 1 / (1 + pow(fabs(from / n[1]), 2 * n[2]));
    case THRONG_SHAPE_SIGMOID: return sigmoid(x, n[0], n[1]);
    case THRONG_SHAPE_SIGMOID_DIFFERENCE:
        return fabs(sigmoid(x, n[0], n[1]) - sigmoid(x, n[3], n[2]));
    case THRONG_SHAPE_SIGMOID_PRODUCT: return sigmoid(x, n[0], n[1]) * sigmoid(x, n[3], n[2]);
    case THRONG_SHAPE_S: return rise(x, n[0], n[1]);
    case THRONG_SHAPE_Z: return rise(-x, -n[1], -n[0]);
    case THRONG_SHAPE_PI: return rise(x, n[0], n[1]) * rise(-x, -n[3], -n[2]);
    case THRONG_SHAPE_COSINE:
        return fabs(from / n[1]) < 0.5 ? (1 + cos(360 * THRONG_DEGREE * from / n[1])) / 2 : 0;
    case THRONG_SHAPE_CONCAVE:
        return (n[0] < n[1]) == (x < n[1]) ? (n[1] - n[0]) / (2 * n[1] - n[0] - x) : 1;
    default: return exp(-fabs(10 * from / n[1]));
    }
}

double throng_fuzzy_membership(const throng_fuzzy_set *set, double x) {
    if (isnan(x)) return 0;
    double pairs[2 * THRONG_FUZZY_MAX_POINTS];
    uint32_t points = throng_fuzzy_outline(set, pairs);
    if (points) return throng_outline_at(pairs, points, x);
    double m = set->height * curve_at(set->shape, set->numbers, x);
    return set->complement ? 1 - m : m;
}

static double hedged(throng_fuzzy_hedge hedge, double m) {
    switch (hedge.kind) {
    case THRONG_HEDGE_NOT: return 1 - m;
    case THRONG_HEDGE_VERY: return m * m;
    case THRONG_HEDGE_SOMEWHAT: return sqrt(m);
    case THRONG_HEDGE_INTENSIFY: return intensified(m);
    case THRONG_HEDGE_SELDOM: return m <= 0.5 ? sqrt(m / 2) : 1 - sqrt((1 - m) / 2);
    case THRONG_HEDGE_ANY: return 1;
    default: return pow(m, hedge.power);
    }
}

static double both(throng_fuzzy_and by, double a, double b) {
    if (by == THRONG_AND_MIN || a == 0 || b == 0 || a == 1 || b == 1) return fmin(a, b);
    switch (by) {
    case THRONG_AND_PRODUCT: return a * b;
    case THRONG_AND_BOUNDED: return fmax(0, a + b - 1);
    case THRONG_AND_DRASTIC: return 0;
    case THRONG_AND_EINSTEIN: return a * b / (2 - (a + b - a * b));
    case THRONG_AND_HAMACHER: return a * b / (a + b - a * b);
    default: return a + b > 1 ? fmin(a, b) : 0;
    }
}

static double either(throng_fuzzy_or by, double a, double b) {
    if (by == THRONG_OR_SUM) return a + b;
    if (by == THRONG_OR_MAX || a == 0 || b == 0 || a == 1 || b == 1) return fmax(a, b);
    switch (by) {
    case THRONG_OR_PROBABILISTIC: return fmin(1, a + b - a * b);
    case THRONG_OR_BOUNDED: return fmin(1, a + b);
    case THRONG_OR_DRASTIC: return 1;
    case THRONG_OR_EINSTEIN: return fmin(1, (a + b) / (1 + a * b));
    case THRONG_OR_HAMACHER: return fmin(1, (a + b - 2 * a * b) / (1 - a * b));
    default: return a + b < 1 ? fmax(a, b) : 1;
    }
}

static double concluded(const throng_fuzzy_conclusion *conclusion, double strength) {
    for (uint32_t i = 0; i < conclusion->hedge_count; i++)
        strength = hedged(conclusion->hedges[i], strength);
    return strength;
}

double throng_fuzzy_fired(const throng_fuzzy *system, const double *strengths, uint32_t rule,
                          uint32_t set) {
    throng_fuzzy_or by = system->variables[system->sets[set].variable].gather;
    double total = 0;
    for (uint32_t r = 0; r < rule; r++)
        for (uint32_t i = 0; i < system->rules[r].conclusion_count; i++)
            if (system->rules[r].conclusions[i].set == set)
                total =
                    either(by, total, concluded(&system->rules[r].conclusions[i], strengths[r]));
    return fmin(total, 1);
}

// The kernels hold corners as floats, so an input that was written as a corner is on it.
static double at_corner(const throng_fuzzy_set *set, float x) {
    for (uint32_t i = 0; i < set->number_count; i += set->shape == THRONG_SHAPE_POINTS ? 2 : 1)
        if ((float)set->numbers[i] == x) return set->numbers[i];
    return x;
}

double throng_fuzzy_degree(const throng_fuzzy *system, uint32_t number, float value) {
    const throng_fuzzy_set *set = &system->sets[number];
    const throng_fuzzy_variable *v = &system->variables[set->variable];
    double x = at_corner(set, value);
    if (v->clamped) x = x < v->low ? v->low : x > v->high ? v->high : x;
    return throng_fuzzy_membership(set, x);
}

static double truth(const throng_fuzzy *system, const float *values, const double *strengths,
                    uint32_t rule, uint32_t number) {
    const throng_fuzzy_node *node = &system->nodes[number];
    if (node->kind == THRONG_NODE_FIRED)
        return throng_fuzzy_fired(system, strengths, rule, node->set);
    if (node->kind == THRONG_NODE_IS)
        return throng_fuzzy_degree(system, node->set, values[system->sets[node->set].variable]);
    double left = truth(system, values, strengths, rule, node->left);
    if (node->kind == THRONG_NODE_HEDGE) return hedged(node->hedge, left);
    double right = truth(system, values, strengths, rule, node->right);
    const throng_fuzzy_rule *r = &system->rules[rule];
    return node->kind == THRONG_NODE_AND ? both(throng_fuzzy_and_of(system, r), left, right)
                                         : either(throng_fuzzy_or_of(system, r), left, right);
}

void throng_fuzzy_strengths(const throng_fuzzy *system, const float *values, double *strengths) {
    for (uint32_t r = 0; r < system->rule_count; r++)
        strengths[r] = system->rules[r].weight *
                       truth(system, values, strengths, r, system->rules[r].condition);
}

double throng_fuzzy_gathered(const throng_fuzzy *system, const double *strengths, uint32_t output,
                             double x) {
    double height = 0;
    for (uint32_t r = 0; r < system->rule_count; r++) {
        const throng_fuzzy_rule *rule = &system->rules[r];
        for (const throng_fuzzy_conclusion *c = rule->conclusions;
             c < rule->conclusions + rule->conclusion_count; c++) {
            if (throng_fuzzy_concluded(system, c) != output) continue;
            double strength = concluded(c, strengths[r]);
            if (strength == 0) continue;
            double cut = both(system->blocks[rule->block].activation, strength,
                              throng_fuzzy_membership(&system->sets[c->set], x));
            height = either(system->variables[output].gather, height, cut);
        }
    }
    return height;
}
