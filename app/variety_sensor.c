// What a real camera does to a picture, short of moving its pixels.
#include "base/memory.h"
#include "variety_paint.h"

enum { BLUR_REACH = 4 }; // Pixels.
#define DARKEST 0.33     // Of white: the mean brightness of a picture.
#define BRIGHTEST 0.66

static uint8_t byte_of(float value) {
    float raised = value + 0.5F;
    return raised < 0 ? 0 : raised > 255 ? 255 : (uint8_t)raised;
}

// Bends `gamma` until the picture's mean is in bounds, as a camera's automatic exposure would.
static double expose(const label_page *page, double black, double gain, double gamma) {
    size_t counts[256] = {0}, total = (size_t)page->width * page->height;
    for (const uint8_t *pixel = page->pixels; pixel < page->pixels + 4 * total; pixel += 4)
        counts[(77 * pixel[0] + 151 * pixel[1] + 28 * pixel[2]) >> 8]++;
    for (int step = 0; step < 200; step++) {
        double sum = 0;
        for (int i = 0; i < 256; i++) sum += (double)counts[i] * pow(i / 255.0, gamma);
        double mean = black + (gain - black) * sum / (double)total;
        if (mean >= DARKEST && mean <= BRIGHTEST) break;
        gamma *= mean < DARKEST ? 0.99 : 1.01;
    }
    return gamma;
}

void sensor_grade(uint64_t key, label_page *page) {
    double gain = roll_scale(&key, 0.75, 1.2), gamma = roll_scale(&key, 0.75, 1.35);
    double black = roll(&key, -0.03, 0.05);
    gamma = expose(page, black, gain, gamma);
    float saturation = (float)roll(&key, 0.4, 1.2), curves[3][256];
    // Real light is warm or cool, and seldom far towards green or magenta.
    double warmth = roll(&key, -0.06, 0.06);
    const double balance[3] = {1 + warmth, roll(&key, 0.99, 1.03), 1 - warmth};
    for (int c = 0; c < 3; c++) {
        double own = gain * balance[c];
        for (int i = 0; i < 256; i++)
            curves[c][i] = (float)(255 * (black + (own - black) * pow(i / 255.0, gamma)));
    }
    for (size_t i = 0; i < (size_t)page->width * page->height; i++) {
        uint8_t *pixel = page->pixels + 4 * i;
        const float rgb[3] = {curves[0][pixel[0]], curves[1][pixel[1]], curves[2][pixel[2]]};
        float grey = 0.3F * rgb[0] + 0.59F * rgb[1] + 0.11F * rgb[2];
        for (int c = 0; c < 3; c++) pixel[c] = byte_of(grey + saturation * (rgb[c] - grey));
    }
}

// Along each row, and writes it as a column. So twice blurs both ways, and turns it back.
static void blur_rows(const uint8_t *from, int width, int height, const float *weights,
                      uint8_t *to) {
    for (int y = 0; y < height; y++, from += (size_t)4 * width)
        for (int x = 0; x < width; x++) {
            float sums[4] = {0};
            for (int k = -BLUR_REACH; k <= BLUR_REACH; k++) {
                int at = x + k < 0 ? 0 : x + k >= width ? width - 1 : x + k;
                for (int c = 0; c < 4; c++)
                    sums[c] += weights[BLUR_REACH + k] * (float)from[4 * at + c];
            }
            for (int c = 0; c < 4; c++) to[4 * ((size_t)x * height + y) + c] = byte_of(sums[c]);
        }
}

bool sensor_blur(uint64_t key, label_page *page) {
    double sd = roll(&key, 0.1, 1.3), total = 0;
    float weights[2 * BLUR_REACH + 1];
    for (int k = -BLUR_REACH; k <= BLUR_REACH; k++) total += exp(-k * k / (2 * sd * sd));
    for (int k = -BLUR_REACH; k <= BLUR_REACH; k++)
        weights[BLUR_REACH + k] = (float)(exp(-k * k / (2 * sd * sd)) / total);
    uint8_t *turned = throng_allocate(NULL, (size_t)page->width * page->height, 4);
    if (!turned) return false;
    blur_rows(page->pixels, (int)page->width, (int)page->height, weights, turned);
    blur_rows(turned, (int)page->height, (int)page->width, weights, page->pixels);
    throng_release(NULL, turned);
    return true;
}

// Mostly in brightness. The sum of two bytes has an sd of 104.5.
void sensor_add_noise(uint64_t key, label_page *page) {
    float strength = (float)(roll_scale(&key, 0.7, 7) / 104.5);
    key = throng_mix(key + page->skipped + page->number);
    for (size_t i = 0; i < (size_t)page->width * page->height; i++) {
        uint64_t bits = throng_mix(key + i);
        float draws[4];
        for (int d = 0; d < 4; d++, bits >>= 16)
            draws[d] = (float)((bits & 255) + (bits >> 8 & 255)) - 255;
        uint8_t *pixel = page->pixels + 4 * i;
        for (int c = 0; c < 3; c++)
            pixel[c] = byte_of((float)pixel[c] + strength * (0.9F * draws[3] + 0.44F * draws[c]));
    }
}
