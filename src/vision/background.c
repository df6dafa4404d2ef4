#include "vision/background.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/try.h"

enum {
    FEWEST_SAMPLES = 5,
    BLOCK = 256,        // Bytes whose medians are found together.
    PROBE_STEP = 37,    // Pixels between those that measure exposure and noise.
    LEAST_CHANGE = 9,   // Levels of 255. Compression alone makes less.
    SURE_CHANGE = 24,   // How much more than the least is surely foreground.
    MOVED_PER_CENT = 45 // Of the picture.
};

void throng_background_release(throng_background *background) {
    for (int i = 0; i < THRONG_BACKGROUND_SAMPLES; i++)
        throng_release(NULL, background->samples[i]);
    throng_release(NULL, background->median);
    *background = (throng_background){0};
}

// Bit by bit from the top, by counting, which needs no sort and fills vector lanes.
static void find_median(const throng_background *b, size_t from, size_t size) {
    uint8_t found[BLOCK] = {0}, below[BLOCK];
    const uint8_t half = (uint8_t)(b->count / 2);
    for (uint8_t bit = 128; bit; bit >>= 1) {
        memset(below, 0, sizeof below);
        for (uint32_t s = 0; s < b->count; s++) {
            const uint8_t *sample = b->samples[s] + from;
            for (size_t i = 0; i < size; i++) below[i] += sample[i] < (uint8_t)(found[i] | bit);
        }
        for (size_t i = 0; i < size; i++) found[i] |= below[i] <= half ? bit : 0;
    }
    memcpy(b->median + from, found, size);
}

// Keeps its memory for a later sample.
static void drop_sample(throng_background *b, uint32_t index) {
    uint8_t *spare = b->samples[index];
    for (uint32_t i = index + 1; i < b->count; i++) b->samples[i - 1] = b->samples[i];
    b->samples[--b->count] = spare;
}

throng_status throng_background_learn(throng_background *background, throng_footage *footage,
                                      uint32_t frames, throng_error *err) {
    throng_background *b = background;
    throng_footage_info info = throng_footage_about(footage);
    size_t size = (size_t)info.width * info.height * 4;
    bool first = !b->seen, got = true;
    if (first) b->stride = 1;
    for (uint32_t i = 0; i < frames && got; i++) {
        bool due = b->seen % b->stride == 0;
        if (due && b->count == THRONG_BACKGROUND_SAMPLES) {
            for (uint32_t odd = 1; first && odd < b->count; odd++) drop_sample(b, odd);
            if (first) b->stride *= 2;
            else drop_sample(b, 0);
        }
        if (due && !b->samples[b->count] &&
            !(b->samples[b->count] = throng_allocate(NULL, size, 1)))
            return throng_fail_memory(err);
        RETURN_IF_FAILED(
            throng_footage_read(footage, due ? b->samples[b->count] : NULL, &got, err));
        b->count += due && got;
        b->seen += got;
    }
    if (b->count < FEWEST_SAMPLES) return THRONG_OK;
    if (!b->median && !(b->median = throng_allocate(NULL, size, 1))) return throng_fail_memory(err);
    for (size_t at = 0; at < size; at += BLOCK)
        find_median(b, at, size - at < BLOCK ? size - at : BLOCK);
    return THRONG_OK;
}

// ---- Foreground ----

static int middle_of(const uint32_t *histogram, size_t total) {
    int at = 0;
    for (size_t sum = histogram[0]; 2 * sum < total;) sum += histogram[++at];
    return at;
}

static inline int16_t change(const uint8_t *a, const uint8_t *b, int16_t shift) {
    int16_t most = 0;
    for (int c = 0; c < 3; c++) {
        int16_t d = a[c] - b[c] - shift, size = d < 0 ? -d : d;
        most = size > most ? size : most;
    }
    return most > 255 ? 255 : most;
}

// A cloud, or the camera's own exposure, shifts the whole picture.
static int16_t exposure_shift(const uint8_t *pixels, const uint8_t *median, size_t area) {
    uint32_t histogram[511] = {0};
    for (size_t i = 0; i < area; i += PROBE_STEP)
        histogram[255 + pixels[4 * i + 1] - median[4 * i + 1]]++;
    return middle_of(histogram, (area + PROBE_STEP - 1) / PROBE_STEP) - 255;
}

// Weights of 1, 2, 1 each way, in place.
static void soften(throng_plane plane, uint8_t *restrict above, uint16_t *restrict sums) {
    memcpy(above, plane.pixels, plane.width);
    for (int y = 0; y < plane.height; y++) {
        uint8_t *row = plane.pixels + (size_t)y * plane.width;
        const uint8_t *below = throng_plane_row(&plane, y + 1);
        for (int x = 0; x < plane.width; x++) sums[x + 1] = above[x] + 2 * row[x] + below[x];
        sums[0] = sums[1];
        sums[plane.width + 1] = sums[plane.width];
        memcpy(above, row, plane.width);
        for (int x = 0; x < plane.width; x++)
            row[x] = (uint16_t)(sums[x] + 2 * sums[x + 1] + sums[x + 2] + 8) >> 4;
    }
}

bool throng_foreground(const uint8_t *pixels, const uint8_t *median, throng_pyramid *out) {
    throng_plane plane = out->octaves[0];
    size_t area = (size_t)plane.width * plane.height, changed = 0;
    uint8_t *restrict mask = plane.pixels;
    int16_t shift = exposure_shift(pixels, median, area);
    for (size_t i = 0; i < area; i++) mask[i] = change(pixels + 4 * i, median + 4 * i, shift);

    // Strong changes are capped first, or softening would swell dark clothes more than pale ones.
    uint32_t histogram[256] = {0};
    for (size_t i = 0; i < area; i += PROBE_STEP) histogram[mask[i]]++;
    int noise = middle_of(histogram, (area + PROBE_STEP - 1) / PROBE_STEP);
    const uint8_t least = throng_between(2 * noise + 4, LEAST_CHANGE, 3 * LEAST_CHANGE);
    const uint8_t cap = least + 2 * SURE_CHANGE;
    for (size_t i = 0; i < area; i++) mask[i] = mask[i] < cap ? mask[i] : cap;
    uint8_t above[8192];
    if ((size_t)plane.width <= sizeof above) soften(plane, above, out->row);
    for (size_t i = 0; i < area; i++) {
        uint8_t over = mask[i] > least ? mask[i] - least : 0;
        mask[i] = (uint16_t)((over < SURE_CHANGE ? over : SURE_CHANGE) * 255) / SURE_CHANGE;
    }
    for (size_t i = 0; i < area; i += PROBE_STEP) changed += mask[i] > 0;
    throng_pyramid_halve(out);
    return changed * PROBE_STEP * 100 < area * MOVED_PER_CENT;
}
