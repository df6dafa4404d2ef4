// The keys of a crowd that say what its people are like.
#include <math.h>

#include "base/try.h"
#include "scene/read.h"

typedef struct quantity {
    throng_key key, first; // `first` is its mean, which sd, min and max follow.
    double least, most;    // Where a normal spread is cut off, at the widest.
} quantity;

static throng_status read_spread_keys(const throng_node *map, quantity what, throng_spread *out,
                                      throng_error *err) {
    double mean = NAN, sd = NAN, min = NAN, max = NAN;
    double *const values[] = {&mean, &sd, &min, &max};
    RETURN_IF_FAILED(throng_key_check(map, what.key, err));
    for (int i = 0; i < 4; i++)
        RETURN_IF_FAILED(throng_key_number(map, what.first + i, values[i], err));
    const char *name = throng_key_name(what.key), *lacks = NULL;
    bool bounded = !isnan(min) || !isnan(max);
    if (!isnan(mean)) lacks = bounded && isnan(sd) ? "sd" : NULL;
    else if (!isnan(sd) || !bounded) lacks = "mean";
    else if (isnan(min) || isnan(max)) lacks = isnan(min) ? "min" : "max";
    if (lacks)
        return throng_fail_on(
            err, map, "%s has no %s; expected {mean: M, sd: S}, {min: A, max: B} or a number", name,
            lacks);
    if (min > max || min > mean || mean > max)
        return throng_fail_on(err, map, "%s is out of order; expected min <= %smax", name,
                              isnan(mean) ? "" : "mean <= ");
    if (isnan(mean)) *out = (throng_spread){(min + max) / 2, 0, min, max};
    else if (!(sd > 0)) *out = (throng_spread){mean, 0, mean, mean};
    else
        *out = (throng_spread){mean, sd,
                               isnan(min) ? fmax(mean - 2 * sd, fmin(mean, what.least)) : min,
                               isnan(max) ? fmin(mean + 2 * sd, what.most) : max};
    return THRONG_OK;
}

static throng_status read_spread(const throng_node *crowd, quantity what, throng_spread *out,
                                 throng_error *err) {
    const throng_node *node = throng_key_value(crowd, what.key);
    if (node && node->kind == THRONG_NODE_MAP) return read_spread_keys(node, what, out, err);
    RETURN_IF_FAILED(throng_key_number(crowd, what.key, &out->mean, err));
    out->low = out->high = out->mean;
    return THRONG_OK;
}

static throng_status read_speed(const throng_node *map, double time_step, throng_spread *out,
                                throng_error *err) {
    // A wide spread must not leave anybody all but rooted to the spot.
    const quantity speed = {KEY_SPEED, KEY_SPEED_MEAN, 0.1, THRONG_MAX_SPEED};
    RETURN_IF_FAILED(read_spread(map, speed, out, err));
    const throng_node *given = throng_key_value(map, KEY_SPEED);
    if (!given || out->high * time_step <= THRONG_MAX_STRIDE) return THRONG_OK;
    return throng_fail_on(err, given,
                          "speed reaches %g, too fast for a dt of %g; expected at most %g m a "
                          "step, so lower dt",
                          out->high, time_step, THRONG_MAX_STRIDE);
}

static throng_status read_shares(const throng_node *map, throng_crowd *crowd, throng_error *err) {
    double full = NAN;
    RETURN_IF_FAILED(throng_key_check(map, KEY_MOBILITY, err));
    RETURN_IF_FAILED(throng_key_number(map, KEY_FULL, &full, err));
    RETURN_IF_FAILED(throng_key_number(map, KEY_IMPAIRED, &crowd->impaired, err));
    RETURN_IF_FAILED(throng_key_number(map, KEY_WHEELCHAIR, &crowd->wheelchairs, err));
    double others = crowd->impaired + crowd->wheelchairs;
    double sum = isnan(full) ? fmax(others, 1) : full + others;
    if (fabs(sum - 1) > 0.011) // Thirds may be written as 0.33.
        return throng_fail_on(
            err, map,
            "the shares of mobility add up to %g; expected 1, or less if full is left out", sum);
    crowd->impaired /= sum;
    crowd->wheelchairs /= sum;
    return THRONG_OK;
}

static throng_status read_mobility(const throng_node *map, throng_crowd *crowd, throng_error *err) {
    const throng_node *node = throng_key_value(map, KEY_MOBILITY);
    if (node && node->kind == THRONG_NODE_MAP) return read_shares(node, crowd, err);
    int mobility = THRONG_FULLY_MOBILE;
    RETURN_IF_FAILED(throng_key_word(map, KEY_MOBILITY, &mobility, err));
    crowd->impaired = mobility == THRONG_IMPAIRED;
    crowd->wheelchairs = mobility == THRONG_IN_WHEELCHAIR;
    return THRONG_OK;
}

throng_status throng_read_bodies(const throng_node *map, double time_step, throng_crowd *crowd,
                                 throng_error *err) {
    const quantity radius = {KEY_RADIUS, KEY_RADIUS_MEAN, THRONG_MIN_RADIUS, THRONG_MAX_RADIUS};
    const quantity mass = {KEY_MASS, KEY_MASS_MEAN, THRONG_MIN_MASS, THRONG_MAX_MASS};
    const quantity delay = {KEY_DELAY, KEY_DELAY_MEAN, 0, THRONG_MAX_WAIT};
    RETURN_IF_FAILED(read_speed(map, time_step, &crowd->speed, err));
    RETURN_IF_FAILED(read_spread(map, radius, &crowd->radius, err));
    RETURN_IF_FAILED(read_spread(map, mass, &crowd->mass, err));
    RETURN_IF_FAILED(read_spread(map, delay, &crowd->delay, err));
    return read_mobility(map, crowd, err);
}
