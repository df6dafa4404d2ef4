// Curves through tables of measurements. Exact arithmetic only, so every machine agrees.
#ifndef THRONG_PEOPLE_CURVE_H
#define THRONG_PEOPLE_CURVE_H

#include <stddef.h>

typedef struct knot {
    double x, y;
} knot;

// Straight lines between knots in order of x, and level beyond the ends.
static inline double follow(const knot *knots, size_t count, double x) {
    if (x <= knots[0].x) return knots[0].y;
    for (size_t i = 1; i < count; i++) {
        knot a = knots[i - 1], b = knots[i];
        if (x < b.x) return a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x);
    }
    return knots[count - 1].y;
}
#define FOLLOW(knots, x) follow((knots), sizeof(knots) / sizeof *(knots), (x))

// The same with its corners rounded over `reach` either way.
static inline double follow_rounded(const knot *knots, size_t count, double x, double reach) {
    double sum = 0;
    for (int i = -2; i <= 2; i++)
        sum += (3 - (i < 0 ? -i : i)) * follow(knots, count, x + reach * i / 2);
    return sum / 9;
}
#define FOLLOW_ROUNDED(knots, x, reach)                                                            \
    follow_rounded((knots), sizeof(knots) / sizeof *(knots), (x), (reach))

#endif
