// Curved sets, hedges and operators over lanes. They use only arithmetic and square roots, which
// round alike on every device.
#ifndef THRONG_MIND_DEGREES_H
#define THRONG_MIND_DEGREES_H

#include "mind/lanes.h"
#include "mind/terms.h"

// Cut to [0, 1]. NaN gives 0.
KERNEL floats degree(floats a) { return lower(most(a, splat(0)), splat(1)); }

// e^a, to about 2e-7 of itself. It is 0 below e^-69, so that products stay clear of denormals.
KERNEL floats exponential(floats a) {
    floats x = clamp(a, -70, 80);
    ints twos = rounded(x * 1.44269504F);
    floats whole = to_floats(twos);
    floats r = x - whole * 0.693359375F + whole * 2.12194440e-4F; // ln 2, in two parts.
    floats sum = 1.0F / 24 + r * (1.0F / 120 + r * (1.0F / 720 + r * (1.0F / 5040)));
    sum = 1.0F + r * (1.0F + r * (0.5F + r * (1.0F / 6 + r * sum)));
    return only(less(splat(-69), a), sum * from_bits((twos + 127) * 0x800000));
}

// a^exponent, for an `a` that is not negative. What is below 1e-30 counts as 1e-30.
KERNEL floats raised(floats a, float exponent) {
    ints bits = to_bits(clamp(a, 1e-30F, 1e30F));
    ints twos = (bits - 0x3f3504f3) >> 23; // Leaves a fraction between the roots of 1/2 and 2.
    floats fraction = from_bits(bits - twos * 0x800000);
    floats z = (fraction - 1.0F) / (fraction + 1.0F), zz = z * z;
    floats sum = 2.0F + zz * (2.0F / 3 + zz * (2.0F / 5 + zz * (2.0F / 7 + zz * (2.0F / 9))));
    return exponential((to_floats(twos) * 0.693147181F + z * sum) * exponent);
}

KERNEL floats gaussian(floats offset, float deviation) {
    floats z = offset / deviation;
    return exponential(z * z * -0.5F);
}

KERNEL floats sigmoid(floats x, float inflection, float slope) {
    return 1.0F / (1.0F + exponential((inflection - x) * slope));
}

KERNEL floats intensified(floats m) {
    floats rest = 1.0F - m;
    return pick(less(splat(0.5F), m), 1.0F - 2.0F * rest * rest, 2.0F * m * m);
}

// From 0 at `foot` to 1 at `head`, which differ.
KERNEL floats smooth_step(floats x, float foot, float head) {
    return intensified(degree((x - foot) / (head - foot)));
}

// (1 + cos) / 2, as the square of a sine that is exactly 0 at the edges.
KERNEL floats cosine_hump(floats x, float centre, float width) {
    floats angle = most(0.5F - magnitude((x - centre) / width), splat(0)) * 3.14159265F;
    floats aa = angle * angle;
    floats sum = 1.0F / 120 + aa * (-1.0F / 5040 + aa * (1.0F / 362880 - aa * (1.0F / 39916800)));
    floats sine = angle * (1.0F + aa * (-1.0F / 6 + aa * sum));
    return sine * sine;
}

KERNEL floats concave(floats x, float inflection, float end) {
    return 1.0F / (1.0F + most((end - x) / (end - inflection), splat(0)));
}

static floats curve_at(uint32_t shape, floats x, float a, float b, float c, float d) {
    floats left = least(x - a, splat(0));
    switch (shape) {
    case THRONG_SHAPE_GAUSSIAN: return gaussian(x - a, b);
    case THRONG_SHAPE_LEFT_GAUSSIAN: return gaussian(most(x - a, splat(0)), b);
    case THRONG_SHAPE_RIGHT_GAUSSIAN: return gaussian(left, b);
    case THRONG_SHAPE_GAUSSIAN_PRODUCT:
        return gaussian(left, b) * gaussian(most(x - c, splat(0)), d);
    case THRONG_SHAPE_BELL: return 1.0F / (1.0F + raised(magnitude((x - a) / b), 2 * c));
    case THRONG_SHAPE_SIGMOID: return sigmoid(x, a, b);
    case THRONG_SHAPE_SIGMOID_DIFFERENCE: {
        // Far to the right both are nearly 1, so there it takes what each lacks of 1.
        floats side = pick(positive((x - a) * b + (x - d) * c), splat(-1), splat(1));
        return magnitude(sigmoid((x - a) * side, 0, b) - sigmoid((x - d) * side, 0, c));
    }
    case THRONG_SHAPE_SIGMOID_PRODUCT: return sigmoid(x, a, b) * sigmoid(x, d, c);
    case THRONG_SHAPE_S: return smooth_step(x, a, b);
    case THRONG_SHAPE_Z: return smooth_step(x, b, a);
    case THRONG_SHAPE_PI: return smooth_step(x, a, b) * smooth_step(x, d, c);
    case THRONG_SHAPE_COSINE: return cosine_hump(x, a, b);
    case THRONG_SHAPE_CONCAVE: return concave(x, a, b);
    default: return exponential(magnitude((x - a) / b) * -10.0F); // A spike.
    }
}

// `numbers` are those of a THRONG_OP_CURVE.
KERNEL floats curve_degree(uint32_t shape, floats x, GLOBAL const float *numbers) {
    floats m = curve_at(shape, x, numbers[0], numbers[1], numbers[2], numbers[3]);
    m = only(less(splat(1e-30F), m), m) * numbers[4] + numbers[5];
    return only(less(x, splat(3e38F)), degree(m)); // Not for NaN.
}

KERNEL floats hedged(uint32_t kind, floats m, float power) {
    switch (kind) {
    case THRONG_HEDGE_NOT: return 1.0F - m;
    case THRONG_HEDGE_VERY: return m * m;
    case THRONG_HEDGE_SOMEWHAT: return root(m);
    case THRONG_HEDGE_INTENSIFY: return intensified(m);
    case THRONG_HEDGE_SELDOM: {
        floats r = root(lower(m, 1.0F - m) * 0.5F);
        return pick(less(splat(0.5F), m), 1.0F - r, r);
    }
    case THRONG_HEDGE_ANY: return splat(1);
    default: return only(positive(m), degree(raised(m, power)));
    }
}

// Each is written so that a 0 or a 1 has its exact effect, whatever the rounding.
KERNEL floats both(uint32_t kind, floats a, floats b) {
    floats low = lower(a, b);
    if (kind == THRONG_AND_MIN) return low;
    floats high = higher(a, b), lack = 1.0F - high;
    switch (kind) {
    case THRONG_AND_PRODUCT: return a * b;
    case THRONG_AND_BOUNDED: return most(low - lack, splat(0));
    case THRONG_AND_DRASTIC: return pick(positive(lack), splat(0), low);
    case THRONG_AND_EINSTEIN: return a * b / (1.0F + lack * (1.0F - low));
    case THRONG_AND_HAMACHER: return degree(low * (high / (high + low * lack)));
    default: return only(less(lack, low), low);
    }
}

KERNEL floats either(uint32_t kind, floats a, floats b) {
    floats high = higher(a, b);
    if (kind == THRONG_OR_MAX) return high;
    floats low = lower(a, b), lack = 1.0F - high;
    switch (kind) {
    case THRONG_OR_PROBABILISTIC: return degree(high + low * lack);
    case THRONG_OR_BOUNDED: return degree(a + b);
    case THRONG_OR_DRASTIC: return pick(positive(low), splat(1), high);
    case THRONG_OR_EINSTEIN: return degree((a + b) / (1.0F + a * b));
    case THRONG_OR_HAMACHER: {
        floats rest = 1.0F - low;
        return degree(high + degree(low * lack * (lack / (rest + low * lack))));
    }
    case THRONG_OR_NILPOTENT: return pick(less(low, lack), high, splat(1));
    default: return a + b;
    }
}

#endif
