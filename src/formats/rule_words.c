#include "formats/rule_words.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#include "base/decimal.h"
#include "base/error.h"
#include "base/words.h"

// A word for each throng_rules_format, then others that are only read.
enum { FORMATS = THRONG_RULES_FML + 1, SPELLINGS = FORMATS + 4 };
typedef const char *const spellings[SPELLINGS];

// FML's schema gives the bounded and drastic ANDs the names of their ORs.
static spellings ands[THRONG_AND_COUNT] = {
    {"min", "MIN", "MIN", "MIN", "Minimum"},
    {"product", "PROD", "PROD", "PROD", "AlgebraicProduct"},
    {"bounded", "BDIF", "BDIF", "BDIF", "BoundedDifference", "BSUM"},
    {"drastic", "DMIN", "DPROD", "DRP", "DrasticProduct", "DRS"},
    {"einstein", NULL, "EPROD", "EPROD", "EinsteinProduct"},
    {"hamacher", "HAMACHER", "HPROD", "HPROD", "HamacherProduct"},
    {"nilpotent", "NIPMIN", "NMIN", "NILMIN", "NilpotentMinimum"},
};
static spellings ors[THRONG_OR_COUNT] = {
    {"max", "MAX", "MAX", "MAX", "Maximum"},
    {"probabilistic", "ASUM", "ASUM", "PROBOR", "AlgebraicSum"},
    {"bounded", "BSUM", "BSUM", "BSUM", "BoundedSum"},
    {"drastic", "DMAX", "DSUM", "DRS", "DrasticSum"},
    {"einstein", "EINSTEIN", "ESUM", "ESUM", "EinsteinSum"},
    {"hamacher", NULL, "HSUM", "HSUM", "HamacherSum"},
    {"nilpotent", "NIPMAX", "NMAX", "NILMAX", "NilpotentMaximum"},
    {"sum", "NSUM", "UnboundedSum", "custom_sum", "NormalizedSum"},
};
static spellings methods[THRONG_METHOD_COUNT] = {
    {"centroid", "COG", "COG", "COG", "COGS", "WeightedAverage", "WA"},
    {"bisector", "COA", "COA", "COA", "BIS"},
    {"mean_of_maxima", "MM", "MM", "MOM", "MeanOfMaximum"},
    {"least_maximum", "LM", "LM", "LM", "SOM", "SmallestOfMaximum"},
    {"greatest_maximum", "RM", "RM", "RM", "LOM", "LargestOfMaximum"},
};
static const struct {
    spellings *rows;
    int count;
} choices[] = {{ands, THRONG_AND_COUNT}, {ors, THRONG_OR_COUNT}, {methods, THRONG_METHOD_COUNT}};

const char *throng_rule_word(throng_rule_choice choice, throng_rules_format format, int value) {
    return choices[choice].rows[value][format];
}

static bool is(const char *word, const char *known) { return known && !strcasecmp(word, known); }

throng_status throng_rule_choose(throng_rule_choice choice, const char *key, const char *word,
                                 throng_rule_place at, int *out) {
    const char *known[THRONG_OR_COUNT + 1] = {0};
    for (int value = 0, listed = 0; value < choices[choice].count; value++) {
        const char *const *row = choices[choice].rows[value];
        for (int i = 0; i < SPELLINGS; i++) {
            if (!is(word, row[i])) continue;
            *out = value;
            return THRONG_OK;
        }
        known[listed++] = row[at.format] ? row[at.format] : row[THRONG_RULES_FUZZYLITE];
    }
    return throng_rule_refuse(at, "%s is '%s'; expected %s", key,
                              throng_excerpt_of(word, strlen(word)).text,
                              throng_words_listed(known).text);
}

bool throng_rule_number(const char *text, double *out) {
    const char *word = text + (*text == '-' || *text == '+');
    if (is(word, "nan")) *out = NAN;
    else if (is(word, "inf") || is(word, "infinity")) *out = *text == '-' ? -INFINITY : INFINITY;
    else return throng_parse_number(text, strlen(text), out);
    return true;
}

// ---- Hedges ----

static const struct {
    throng_fuzzy_hedge hedge;
    const char *words[FORMATS];
} hedges[] = {
    {{THRONG_HEDGE_NOT, 0}, {"not", "NOT", "not", "not"}},
    {{THRONG_HEDGE_VERY, 0}, {"very", "very", "very", "very"}},
    {{THRONG_HEDGE_SOMEWHAT, 0}, {"somewhat", "somewhat", "somewhat", "somewhat"}},
    {{THRONG_HEDGE_INTENSIFY, 0}, {"intensify", "extremely", "extremely", "intensify"}},
    {{THRONG_HEDGE_SELDOM, 0}, {"seldom", "seldom", "seldom", "seldom"}},
    {{THRONG_HEDGE_ANY, 0}, {"any", "any", "any", "any"}},
    {{THRONG_HEDGE_POWER, 3}, {"extremely", NULL, NULL, "extremely"}},
    {{THRONG_HEDGE_POWER, 1.25}, {"plus", NULL, NULL, "plus"}},
    {{THRONG_HEDGE_POWER, 1.0 / 3}, {"more_or_less", NULL, NULL, "more_or_less"}},
};
enum { HEDGES = sizeof hedges / sizeof *hedges };

bool throng_hedge_named(const char *word, throng_rules_format format, throng_fuzzy_hedge *out) {
    for (int i = 0; i < HEDGES; i++) {
        if (!is(word, hedges[i].words[format])) continue;
        *out = hedges[i].hedge;
        return true;
    }
    return false;
}

const char *throng_hedge_word(throng_fuzzy_hedge hedge, throng_rules_format format) {
    for (int i = 0; i < HEDGES; i++)
        if (hedges[i].hedge.kind == hedge.kind &&
            (hedge.kind != THRONG_HEDGE_POWER || hedges[i].hedge.power == hedge.power))
            return hedges[i].words[format];
    return NULL;
}

// ---- Shapes ----

static const char *const shapes[THRONG_FUZZY_SHAPES][FORMATS] = {
    [THRONG_SHAPE_POINTS] = {"Coordinates", NULL, "Discrete", "pointSetShape"},
    [THRONG_SHAPE_TRIANGLE] = {"Triangle", "TRIAN", "Triangle", "triangularShape"},
    [THRONG_SHAPE_TRAPEZOID] = {"Trapezoid", "TRAPE", "Trapezoid", "trapezoidShape"},
    [THRONG_SHAPE_RECTANGLE] = {"Rectangle", NULL, "Rectangle", "rectangularShape"},
    [THRONG_SHAPE_RAMP] = {"Ramp", NULL, "Ramp", "rightLinearShape"},
    [THRONG_SHAPE_SINGLETON] = {"Singleton", NULL, "Constant", "singletonShape"},
    [THRONG_SHAPE_GAUSSIAN] = {"Gaussian", "GAUSS", "Gaussian", "gaussianShape"},
    [THRONG_SHAPE_LEFT_GAUSSIAN] = {"LeftGaussian", NULL, NULL, "leftGaussianShape"},
    [THRONG_SHAPE_RIGHT_GAUSSIAN] = {"RightGaussian", NULL, NULL, "rightGaussianShape"},
    [THRONG_SHAPE_GAUSSIAN_PRODUCT] = {"GaussianProduct", "GAUSS2", "GaussianProduct", NULL},
    [THRONG_SHAPE_BELL] = {"Bell", "GBELL", "Bell", NULL},
    [THRONG_SHAPE_SIGMOID] = {"Sigmoid", "SIGM", "Sigmoid", NULL},
    [THRONG_SHAPE_SIGMOID_DIFFERENCE] = {"SigmoidDifference", "DSIGM", "SigmoidDifference", NULL},
    [THRONG_SHAPE_SIGMOID_PRODUCT] = {"SigmoidProduct", NULL, "SigmoidProduct", NULL},
    [THRONG_SHAPE_S] = {"SShape", NULL, "SShape", "sShape"},
    [THRONG_SHAPE_Z] = {"ZShape", NULL, "ZShape", "zShape"},
    [THRONG_SHAPE_PI] = {"PiShape", NULL, "PiShape", NULL},
    [THRONG_SHAPE_COSINE] = {"Cosine", "COSINE", "Cosine", NULL},
    [THRONG_SHAPE_CONCAVE] = {"Concave", NULL, "Concave", NULL},
    [THRONG_SHAPE_SPIKE] = {"Spike", NULL, "Spike", NULL},
};

const char *throng_shape_word(throng_fuzzy_shape shape, throng_rules_format format) {
    return shapes[shape][format];
}

bool throng_shape_named(const char *word, throng_rules_format format, throng_fuzzy_shape *out) {
    for (*out = 0; *out < THRONG_FUZZY_SHAPES; ++*out)
        if (is(word, shapes[*out][format])) return true;
    return false;
}

static void swap(double *a, double *b) {
    double first = *a;
    *a = *b;
    *b = first;
}

// SIGM and DSIGM give a slope before its place, GBELL its centre last, and COSINE half its width.
static bool starts_swapped(throng_fuzzy_shape shape) {
    return shape == THRONG_SHAPE_BELL || shape == THRONG_SHAPE_SIGMOID ||
           shape == THRONG_SHAPE_SIGMOID_DIFFERENCE || shape == THRONG_SHAPE_COSINE;
}

void throng_shape_from_jfuzzylogic(throng_fuzzy_shape shape, double *numbers) {
    if (shape == THRONG_SHAPE_BELL) swap(numbers + 1, numbers + 2);
    if (starts_swapped(shape)) swap(numbers, numbers + 1);
    if (shape == THRONG_SHAPE_COSINE) numbers[1] *= 2;
}

void throng_shape_to_jfuzzylogic(throng_fuzzy_shape shape, double *numbers) {
    if (shape == THRONG_SHAPE_COSINE) numbers[1] /= 2;
    if (starts_swapped(shape)) swap(numbers, numbers + 1);
    if (shape == THRONG_SHAPE_BELL) swap(numbers + 1, numbers + 2);
}
