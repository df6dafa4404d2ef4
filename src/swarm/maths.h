// Elementary functions and random numbers over lanes, with the same bits on every device. It
// follows one of kernels/lanes_*.h. The series are Taylor's, cut where a float cannot tell.
#ifndef THRONG_SWARM_MATHS_H
#define THRONG_SWARM_MATHS_H

#if LANES == 1
typedef uint32_t swarm_bits;
#else
typedef uint32_t swarm_bits __attribute__((vector_size(4 * LANES)));
#endif

#define SWARM_PI 3.14159265F
#define SWARM_ROUNDER 12582912.0F // Adding it leaves a whole number in the lowest bits.
#define SWARM_ROUNDER_BITS 0x4b400000
#define SWARM_INFINITY_BITS 0x7f800000

KERNEL floats swarm_nan(void) { return from_bits(splat_int(0x7fc00000)); }
KERNEL floats swarm_infinity(void) { return from_bits(splat_int(SWARM_INFINITY_BITS)); }
KERNEL floats swarm_abs(floats x) { return from_bits(to_bits(x) & INT32_MAX); }
KERNEL mask swarm_is_nan(floats x) {
    return less_int(splat_int(SWARM_INFINITY_BITS), to_bits(x) & INT32_MAX);
}
KERNEL mask swarm_unequal(floats a, floats b) { return less(a, b) | less(b, a); }

// The nearest whole number to one that is not negative.
KERNEL floats swarm_round(floats x) {
    return pick(less(x, splat(0x1p23F)), (x + 0x1p23F) - 0x1p23F, x);
}

KERNEL floats swarm_floor(floats x) {
    floats whole = swarm_round(swarm_abs(x));
    whole = pick(less(x, splat(0)), 0.0F - whole, whole);
    return pick(less(x, whole), whole - 1.0F, whole);
}

// e^x - 1, for x within 0.35 of 0.
KERNEL floats swarm_small_growth(floats x) {
    floats tail = 1.0F / 24 + x * (1.0F / 120 + x * (1.0F / 720 + x * (1.0F / 5040)));
    return x + x * x * (0.5F + x * (1.0F / 6 + x * tail));
}

// Results below 2^-125 are 0, since processors are slow at denormals.
KERNEL floats swarm_exp(floats x) {
    floats held = least(splat(89), most(splat(-86.5F), x)); // NaN passes through.
    floats shifted = held * 1.44269504F + SWARM_ROUNDER, twos = shifted - SWARM_ROUNDER;
    floats rest = held - twos * 0.693359375F + twos * 2.12194440e-4F;
    floats half_scale = from_bits((((to_bits(shifted) & 255) + 126) & 255) << 23);
    return pick(less(x, splat(-86.5F)), splat(0),
                (2.0F + 2.0F * swarm_small_growth(rest)) * half_scale);
}

// 1 - e^-x, which stays accurate as x nears 0.
KERNEL floats swarm_saturation(floats x) {
    return pick(less(x, splat(0.34F)), 0.0F - swarm_small_growth(0.0F - x),
                1.0F - swarm_exp(0.0F - x));
}

KERNEL floats swarm_log(floats x) {
    mask tiny = less(x, splat(0x1p-100F));
    ints bits = to_bits(pick(tiny, x * 0x1p30F, x)) & INT32_MAX;
    floats part = from_bits(and_or(bits, 0x7fffff, splat_int(0x3f800000)));
    mask upper = less(splat(1.41421356F), part);
    floats twos = to_floats(bits >> 23) - pick(tiny, splat(157), splat(127));
    twos = pick(upper, twos + 1.0F, twos);
    part = pick(upper, part * 0.5F, part);
    floats s = (part - 1.0F) / (part + 1.0F), q = s * s;
    floats result = twos * 0.693147181F +
                    s * (2.0F + q * (2.0F / 3 + q * (2.0F / 5 + q * (2.0F / 7 + q * (2.0F / 9)))));
    result = pick(less(splat(0), x), result, 0.0F - swarm_infinity());
    result = pick(less(x, swarm_infinity()), result, x);
    return pick(less(x, splat(0)), swarm_nan(), result);
}

// sin(pi x) for x within a half of 0.
KERNEL floats swarm_small_sine(floats x) {
    floats a = x * SWARM_PI, q = a * a;
    floats tail = 1.0F / 362880 - q * (1.0F / 39916800 - q * 1.60590438e-10F);
    return a - a * q * (1.0F / 6 - q * (1.0F / 120 - q * (1.0F / 5040 - q * tail)));
}

// 1 - cos(2 pi x), which stays accurate near its zeros.
KERNEL floats swarm_ripple(floats x) {
    floats size = swarm_abs(x), sine = swarm_small_sine(size - swarm_round(size));
    return 2.0F * sine * sine;
}

// sin(2 pi x).
KERNEL floats swarm_sine(floats x) {
    floats size = swarm_abs(x), halves = 2.0F * (size - swarm_round(size));
    halves = pick(less(splat(0.5F), halves), 1.0F - halves, halves);
    halves = pick(less(halves, splat(-0.5F)), -1.0F - halves, halves);
    return swarm_small_sine(pick(less(x, splat(0)), 0.0F - halves, halves));
}

// ---- Random numbers. Each is a pure function of a stream and an index. ----

// Two rounds of xorshift and multiply, with the constants of Wellons' "lowbias32".
KERNEL swarm_bits swarm_draw(swarm_bits stream, uint32_t index) {
    swarm_bits x = stream + index * 0x9e3779b9U;
    x = (x ^ x >> 16) * 0x7feb352dU;
    x = (x ^ x >> 15) * 0x846ca68bU;
    return x ^ x >> 16;
}

// In (0, 1), and symmetric about a half.
KERNEL floats swarm_uniform(swarm_bits bits) {
    return (to_floats((ints)(bits >> 9)) + 0.5F) * 0x1p-23F;
}

// Close to a standard normal, within 3.5 sd: a sum of four uniforms.
KERNEL floats swarm_normal(swarm_bits bits) {
    swarm_bits more = swarm_draw(bits, 1);
    ints sum = (ints)((bits & 0xffffU) + (bits >> 16) + (more & 0xffffU) + (more >> 16));
    return to_floats(sum - 2 * 0xffff) * (1.73205081F / 65536);
}

// From 0 to `count` - 1. The count is at most 2^22.
KERNEL ints swarm_choose(swarm_bits bits, uint32_t count) {
    floats place = least(swarm_uniform(bits) * (float)count - 0.5F, splat((float)count - 1.0F));
    return to_bits(most(place, splat(0)) + SWARM_ROUNDER) - SWARM_ROUNDER_BITS;
}

#endif
