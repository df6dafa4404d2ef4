// Made-up backgrounds, and a made-up sensor. Each is a pure function of its key.
#ifndef THRONG_APP_VARIETY_PAINT_H
#define THRONG_APP_VARIETY_PAINT_H

#include <math.h>

#include "base/random.h"
#include "label_page.h"
#include "people/texture.h"

// Each call moves `*key` on.
static inline double roll(uint64_t *key, double low, double high) {
    return low + (high - low) * throng_uniform(*key = throng_mix(*key));
}
static inline double roll_scale(uint64_t *key, double low, double high) {
    return exp(roll(key, log(low), log(high)));
}

// Both fill three bytes for each of the page's pixels. Level ground at height `z`, seen through its
// camera, with a skyline above the horizon;
void paint_ground(uint64_t key, const label_page *page, double z, uint8_t *out);
// or a part of a photograph.
void paint_photograph(uint64_t key, const label_page *page, const throng_texture *photograph,
                      uint8_t *out);

// Changes exposure, colour balance and saturation. The exposure also follows from the page.
void sensor_grade(uint64_t key, label_page *page);
// False if there is no memory.
bool sensor_blur(uint64_t key, label_page *page);
// Its strength follows from the key, and its grain from the page's number too.
void sensor_add_noise(uint64_t key, label_page *page);

#endif
