// The shapes of fuzzy sets: what numbers each takes, and where it lies.
#include <math.h>

#include "base/error.h"
#include "mind/compiler.h"

typedef enum ordering { ANY_ORDER, RISING, APART } ordering;

static const struct shape {
    const char *name, *expected;
    uint32_t numbers;
    ordering order;
    uint32_t widths; // A bit for each number that must not be 0.
} shapes[THRONG_FUZZY_SHAPES] = {
    {"points", "pairs of x and membership", 0, ANY_ORDER, 0},
    {"triangle", "its left, peak and right", 3, RISING, 0},
    {"trapezoid", "its four corners from left to right", 4, RISING, 0},
    {"rectangle", "its start and end", 2, RISING, 0},
    {"ramp", "where it is 0 and where it is 1", 2, APART, 0},
    {"singleton", "its place", 1, ANY_ORDER, 0},
    {"gaussian", "a mean and a deviation", 2, ANY_ORDER, 2},
    {"left gaussian", "a mean and a deviation", 2, ANY_ORDER, 2},
    {"right gaussian", "a mean and a deviation", 2, ANY_ORDER, 2},
    {"gaussian product", "a mean and a deviation for each side", 4, ANY_ORDER, 10},
    {"bell", "a centre, a width and a slope", 3, ANY_ORDER, 6},
    {"sigmoid", "an inflection and a slope", 2, ANY_ORDER, 2},
    {"sigmoid difference", "an inflection, two slopes and an inflection", 4, ANY_ORDER, 6},
    {"sigmoid product", "an inflection, two slopes and an inflection", 4, ANY_ORDER, 6},
    {"s shape", "its start and end", 2, RISING, 0},
    {"z shape", "its start and end", 2, RISING, 0},
    {"pi shape", "its four corners from left to right", 4, RISING, 0},
    {"cosine", "a centre and a width", 2, ANY_ORDER, 2},
    {"concave", "an inflection and an end", 2, APART, 0},
    {"spike", "a centre and a width", 2, ANY_ORDER, 2},
};

const char *throng_fuzzy_shape_name(throng_fuzzy_shape shape) {
    return (uint32_t)shape < THRONG_FUZZY_SHAPES ? shapes[shape].name : NULL;
}

uint32_t throng_fuzzy_shape_numbers(throng_fuzzy_shape shape) {
    return (uint32_t)shape < THRONG_FUZZY_SHAPES ? shapes[shape].numbers : 0;
}

#define refuse(format, ...)                                                                        \
    throng_fail_at(err, THRONG_BAD_INPUT, system->file, set->line, "set '%s' " format,             \
                   QUOTED(set->name), __VA_ARGS__)

static throng_status check_points(const throng_fuzzy *system, const throng_fuzzy_set *set,
                                  throng_error *err) {
    const double *n = set->numbers;
    for (uint32_t i = 0; i < set->number_count; i += 2) {
        if (n[i + 1] < 0 || n[i + 1] > 1)
            return refuse("has a membership of %g at %g; expected 0 to 1", n[i + 1], n[i]);
        if (i && n[i] < n[i - 2])
            return refuse("has x = %g after %g; expected its points from left to right", n[i],
                          n[i - 2]);
    }
    return THRONG_OK;
}

throng_status throng_fuzzy_check_set(const throng_fuzzy *system, const throng_fuzzy_set *set,
                                     throng_error *err) {
    if ((uint32_t)set->shape >= THRONG_FUZZY_SHAPES)
        return refuse("has shape %d, which is unknown", (int)set->shape);
    const struct shape *shape = &shapes[set->shape];
    const double *n = set->numbers;
    uint32_t count = n ? set->number_count : 0;
    if (shape->numbers && count != shape->numbers)
        return refuse("has %u numbers; expected %u for a %s: %s", count, shape->numbers,
                      shape->name, shape->expected);
    if (!shape->numbers && (!count || count % 2 || count > 2 * THRONG_FUZZY_MAX_POINTS))
        return refuse("has %u numbers; expected 1 to %d %s", count, THRONG_FUZZY_MAX_POINTS,
                      shape->expected);
    if (!(set->height > 0 && set->height <= 1))
        return refuse("has a height of %g; expected more than 0, up to 1", set->height);
    for (uint32_t i = 0; i < count; i++) {
        if (!(fabs(n[i]) <= THRONG_FUZZY_MAX_NUMBER))
            return refuse("has the number %g; expected %g to %g", n[i], -THRONG_FUZZY_MAX_NUMBER,
                          THRONG_FUZZY_MAX_NUMBER);
        if (i < 4 && shape->widths >> i & 1 && fabs(n[i]) < 1 / THRONG_FUZZY_MAX_NUMBER)
            return refuse("has a width or slope of %g; expected %s, with none of those 0", n[i],
                          shape->expected);
        if (i && shape->order == RISING && n[i] < n[i - 1])
            return refuse("has %g after %g; expected %s, in rising order", n[i], n[i - 1],
                          shape->expected);
        if (i && shape->order == APART && (float)n[i] == (float)n[i - 1])
            return refuse("has %g twice; expected %s, which differ", n[i], shape->expected);
    }
    return shape->numbers ? THRONG_OK : check_points(system, set, err);
}

uint32_t throng_fuzzy_outline(const throng_fuzzy_set *set, double *pairs) {
    if (set->shape > THRONG_SHAPE_SINGLETON) return 0;
    const double *n = set->numbers;
    uint32_t count = set->number_count;
    if (set->shape == THRONG_SHAPE_POINTS) memcpy(pairs, n, count * sizeof *n);
    else if (set->shape == THRONG_SHAPE_RAMP) {
        bool falls = n[1] < n[0];
        memcpy(pairs, (double[]){n[falls], falls, n[!falls], !falls}, 4 * sizeof *n);
        count = 4;
    } else {
        // The others are all trapezoids.
        bool upright = count < 3;
        double left = n[!upright], right = n[count - 1 - !upright], end = n[count - 1];
        bool pointed = count % 2;
        memcpy(pairs, (double[]){n[0], 0, left, 1, right, 1}, 6 * sizeof *n);
        count = pointed ? 6 : 8;
        pairs[count - 2] = end;
        pairs[count - 1] = 0;
    }
    for (uint32_t i = 1; i < count; i += 2)
        pairs[i] = set->complement ? 1 - pairs[i] * set->height : pairs[i] * set->height;
    return count / 2;
}

double throng_outline_at(const double *pairs, uint32_t points, double x) {
    const double *last = pairs + 2 * (points - 1);
    double best = x <= pairs[0] ? pairs[1] : 0;
    if (x >= last[0]) best = fmax(best, last[1]);
    for (const double *p = pairs; p < last && p[0] <= x; p += 2) {
        if (x > p[2]) continue;
        double here = x == p[2] ? p[3] : p[1] + (p[3] - p[1]) * ((x - p[0]) / (p[2] - p[0]));
        best = fmax(best, here);
    }
    return best;
}

static void cover(double centre, double reach, double *low, double *high) {
    *low = fmin(*low, centre - fabs(reach));
    *high = fmax(*high, centre + fabs(reach));
}

void throng_fuzzy_widen(const throng_fuzzy_set *set, double *low, double *high) {
    const double *n = set->numbers;
    switch (set->shape) {
    case THRONG_SHAPE_GAUSSIAN_PRODUCT: cover(n[2], 4 * n[3], low, high); // Falls through.
    case THRONG_SHAPE_GAUSSIAN:
    case THRONG_SHAPE_LEFT_GAUSSIAN:
    case THRONG_SHAPE_RIGHT_GAUSSIAN:
    case THRONG_SHAPE_BELL: cover(n[0], 4 * n[1], low, high); break;
    case THRONG_SHAPE_SIGMOID_DIFFERENCE:
    case THRONG_SHAPE_SIGMOID_PRODUCT: cover(n[3], 9 / n[2], low, high); // Falls through.
    case THRONG_SHAPE_SIGMOID: cover(n[0], 9 / n[1], low, high); break;
    case THRONG_SHAPE_COSINE:
    case THRONG_SHAPE_SPIKE: cover(n[0], n[1] / 2, low, high); break;
    default:
        for (uint32_t i = 0; i < set->number_count; i += set->shape == THRONG_SHAPE_POINTS ? 2 : 1)
            cover(n[i], 0, low, high);
    }
}

void throng_fuzzy_curve_numbers(const throng_fuzzy_set *set, float *numbers) {
    for (uint32_t i = 0; i < 4; i++)
        numbers[i] = i < set->number_count ? (float)set->numbers[i] : 0;
    numbers[4] = (float)(set->complement ? -set->height : set->height);
    numbers[5] = set->complement;
    // An upright side becomes the steepest that floats allow, with its top where it was.
    bool rises = set->shape == THRONG_SHAPE_S || set->shape == THRONG_SHAPE_PI;
    bool falls = set->shape == THRONG_SHAPE_Z || set->shape == THRONG_SHAPE_PI;
    float *fall = numbers + (rises ? 2 : 0);
    if (rises && numbers[0] == numbers[1]) numbers[0] = throng_float_beside(numbers[0], -1);
    if (falls && fall[0] == fall[1]) fall[1] = throng_float_beside(fall[1], 1);
}

float throng_float_beside(float x, float side) {
    return fabsf(x) < 1e-20F ? x + side * 1e-25F : nextafterf(x, side * INFINITY);
}
