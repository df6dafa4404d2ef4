// The costs of a run of lanes: the named functions, and formulas. It is part of swarm/kernel.h.
//
// The functions are arranged so that nothing cancels near a minimum. In floats, the usual forms
// would have a floor of about 1e-6.
#ifndef THRONG_SWARM_COSTS_H
#define THRONG_SWARM_COSTS_H

#include "swarm/view.h"

// A coordinate of the trial, as the function sees it.
KERNEL floats swarm_argument(const swarm_view *v, uint32_t d) {
    floats x = load_floats(v->trials + swarm_column(v, d)) - v->axes[d].offset;
    return v->orders->scale == 1 ? x : x / v->orders->scale;
}

static floats swarm_named_cost(const swarm_view *v) {
    uint32_t function = v->orders->function, count = v->orders->dimensions;
    floats squares = splat(0), other = splat(0), last = splat(0);
    for (uint32_t d = 0; d < count; d++) {
        floats x = swarm_argument(v, d);
        if (function == SWARM_ROSENBROCK) {
            floats gap = x - last * last, miss = 1.0F - last;
            if (d) other += 100.0F * gap * gap + miss * miss;
            last = x;
            continue;
        }
        squares += x * x;
        if (function == SWARM_SPHERE) continue;
        bool product = function == SWARM_GRIEWANK;
        floats ripple = swarm_ripple(product ? x * (0.5F / SWARM_PI / sqrtf((float)(d + 1))) : x);
        other += product ? ripple - other * ripple : ripple; // 1 - the product of the cosines.
    }
    if (function == SWARM_ACKLEY)
        return 20.0F * swarm_saturation(0.2F * root(squares / (float)count)) +
               2.71828183F * swarm_saturation(other / (float)count);
    if (function == SWARM_RASTRIGIN) return squares + 10.0F * other;
    if (function == SWARM_GRIEWANK) return squares / 4000.0F + other;
    return squares + other;
}

// A negative base needs a whole exponent.
static floats swarm_power(floats base, floats exponent) {
    floats size = swarm_exp(exponent * swarm_log(swarm_abs(base))), halved = exponent * 0.5F;
    floats odd = halved - swarm_floor(halved); // 0 if even and a half if odd.
    floats signed_size = pick(swarm_unequal(odd, splat(0.5F)), swarm_nan(), 0.0F - size);
    size = pick(less(base, splat(0)) & swarm_unequal(odd, splat(0)), signed_size, size);
    return pick(swarm_unequal(exponent, splat(0)) | swarm_is_nan(exponent), size, splat(1));
}

KERNEL floats swarm_binary(int32_t kind, floats a, floats b) {
    switch (kind) {
    case SWARM_ADD: return a + b;
    case SWARM_SUBTRACT: return a - b;
    case SWARM_MULTIPLY: return a * b;
    case SWARM_DIVIDE: return a / b;
    case SWARM_POWER: return swarm_power(a, b);
    case SWARM_LEAST: return pick(swarm_is_nan(a), a, least(a, b));
    default: return pick(swarm_is_nan(a), a, most(a, b));
    }
}

KERNEL floats swarm_unary(int32_t kind, int32_t whole, floats a) {
    switch (kind) {
    case SWARM_NEGATE: return 0.0F - a;
    case SWARM_ABS: return swarm_abs(a);
    case SWARM_SQRT: return root(a);
    case SWARM_EXP: return swarm_exp(a);
    case SWARM_LOG: return swarm_log(a);
    case SWARM_SIN: return swarm_sine(a * (0.5F / SWARM_PI));
    case SWARM_COS: return 1.0F - swarm_ripple(a * (0.5F / SWARM_PI));
    case SWARM_FLOOR: return swarm_floor(a);
    default: break;
    }
    floats result = a;
    for (int32_t i = 1; i < whole; i++) result *= a;
    return result;
}

static floats swarm_formula_cost(const swarm_view *v, GLOBAL const throng_swarm_op *code) {
    floats stack[SWARM_STACK], top = splat(0);
    uint32_t depth = 0, index = 0;
    for (uint32_t at = 0; at < v->orders->code_length;) {
        int32_t kind = code[at].kind, whole = code[at].whole;
        float number = code[at++].number;
        if (kind < SWARM_ADD) {
            stack[depth++] = top;
            if (kind == SWARM_NUMBER) top = splat(number);
            else if (kind == SWARM_INDEX) top = splat((float)(index + 1));
            else top = swarm_argument(v, (uint32_t)whole + (kind == SWARM_EACH ? index : 0));
        } else if (kind < SWARM_NEGATE) {
            if (depth) top = swarm_binary(kind, stack[--depth], top);
        } else if (kind < SWARM_REPEAT) {
            top = swarm_unary(kind, whole, top);
        } else if ((float)++index < number) {
            at = (uint32_t)whole;
        } else {
            index = 0;
        }
    }
    return top;
}

// From the trials to an attractor, squared.
KERNEL floats swarm_lure_distance(const swarm_view *v, GLOBAL const float *lure) {
    floats squares = splat(0);
    for (uint32_t d = 0; d < v->orders->dimensions; d++) {
        floats gap = lure[1 + d] - load_floats(v->trials + swarm_column(v, d));
        squares += gap * gap;
    }
    return squares;
}

static void swarm_price(const swarm_view *v, GLOBAL const throng_swarm_op *code) {
    GLOBAL const throng_swarm_orders *o = v->orders;
    if (!any(swarm_has(load_ints(swarm_ints(v, SWARM_STATE)), SWARM_MOVED))) return;
    floats cost = o->function == SWARM_FORMULA ? swarm_formula_cost(v, code) : swarm_named_cost(v);
    if (o->trap >= 0)
        cost += o->trap_slope * root(swarm_lure_distance(v, swarm_lure(v, (uint32_t)o->trap)));
    store_floats(swarm_floats(v, SWARM_TRIAL_COST), cost);
}

#endif
