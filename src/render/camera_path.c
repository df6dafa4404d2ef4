// Each number of the camera goes from one key's value to the next without ever turning back, so
// the camera cannot overshoot a key or dip into the ground. Its speed is continuous at the keys,
// and between them is in proportion to its distance from what it looks at.
#include "render/camera_path.h"

#include <string.h>

#define RADIANS (3.14159265358979323846 / 180)

enum { FROM = 0, TO = 3, LENS = 6, CHANNELS };

typedef struct station {
    double time, values[CHANNELS];
    double scale; // The logarithm of the distance.
} station;

throng_camera_key throng_camera_key_at(const throng_camera_def *camera, uint32_t index) {
    throng_camera_key key;
    memcpy(&key, (const char *)camera->keys + (size_t)index * camera->key_size, sizeof key);
    return key;
}

static station station_at(const throng_camera_def *camera, uint32_t index) {
    throng_camera_key key = throng_camera_key_at(camera, index);
    station result = {.time = key.time, .scale = log(throng_distance_between(key.from, key.to))};
    memcpy(result.values + FROM, key.from, sizeof key.from);
    memcpy(result.values + TO, key.to, sizeof key.to);
    result.values[LENS] = log(tan((isnan(key.fov) ? camera->fov : key.fov) * RADIANS / 2));
    return result;
}

static double growth_of(const station *a, const station *b, int channel) {
    return channel == LENS ? 0 : b->scale - a->scale;
}

// The share of a leg that has been covered after this share of its growth in scale.
static double covered(double growth, double share) {
    return fabs(growth) < 1e-9 ? share : expm1(growth * share) / expm1(growth);
}

// The speed at `here` of a leg that went evenly in scale between there and `other`.
static double even_speed(const station *here, const station *other, int channel) {
    if (other->time == here->time) return 0;
    double growth = growth_of(here, other, channel);
    double mean = (other->values[channel] - here->values[channel]) / (other->time - here->time);
    return fabs(growth) < 1e-9 ? mean : mean * growth / expm1(growth);
}

// The speed at a key is the harmonic mean of what its two legs want, which is under twice either.
// This gives it as a multiple of what the leg to `along` wants.
static double pace_at(const station *key, const station *along, const station *beyond,
                      int channel) {
    double ours = even_speed(key, along, channel), theirs = even_speed(key, beyond, channel);
    return ours * theirs > 0 ? 2 * theirs / (ours + theirs) : 0;
}

// Starts with a slope of 1, and has died away at `reach`.
static double bend(double share, double reach) {
    double left = fmax(1 - share / reach, 0);
    return share * left * left;
}

static double value_at(const station s[4], int channel, double share) {
    double growth = growth_of(&s[1], &s[2], channel);
    // With a reach of 1 this is a cubic Hermite curve. A long zoom is eased only near its ends.
    double reach = 1 / fmax(1, fabs(growth));
    double eased = share + (pace_at(&s[1], &s[2], &s[0], channel) - 1) * bend(share, reach) -
                   (pace_at(&s[2], &s[1], &s[3], channel) - 1) * bend(1 - share, reach);
    double start = s[1].values[channel];
    return start + (s[2].values[channel] - start) * covered(growth, eased);
}

void throng_camera_path_aim(throng_camera_def *camera, double time) {
    uint32_t last = camera->key_count - 1, at = 0;
    while (at < last && throng_camera_key_at(camera, at + 1).time <= time) at++;
    const station s[4] = {station_at(camera, at ? at - 1 : 0), station_at(camera, at),
                          station_at(camera, at < last ? at + 1 : last),
                          station_at(camera, at + 1 < last ? at + 2 : last)};
    double share = at < last ? fmax(time - s[1].time, 0) / (s[2].time - s[1].time) : 0;
    for (int i = 0; i < 3; i++) {
        camera->from[i] = value_at(s, FROM + i, share);
        camera->to[i] = value_at(s, TO + i, share);
    }
    camera->fov = 2 * atan(exp(value_at(s, LENS, share))) / RADIANS;
    // A path may lead right through what it looks at.
    if (throng_distance_between(camera->from, camera->to) < 1e-6)
        for (int i = 0; i < 3; i++) camera->to[i] += s[1].values[TO + i] - s[1].values[FROM + i];
}
