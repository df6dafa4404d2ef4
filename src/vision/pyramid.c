#include "vision/pyramid.h"

#include "base/memory.h"

bool throng_pyramid_init(throng_pyramid *pyramid, int width, int height) {
    *pyramid = (throng_pyramid){.row = throng_allocate(NULL, (size_t)width + 4, sizeof(uint16_t))};
    for (int i = 0; i < THRONG_OCTAVES; i++) {
        pyramid->octaves[i] = (throng_plane){width, height, throng_allocate(NULL, width, height)};
        if (!pyramid->octaves[i].pixels) return false;
        width = (width + 1) / 2;
        height = (height + 1) / 2;
    }
    return pyramid->row != NULL;
}

void throng_pyramid_release(throng_pyramid *pyramid) {
    for (int i = 0; i < THRONG_OCTAVES; i++) throng_release(NULL, pyramid->octaves[i].pixels);
    throng_release(NULL, pyramid->row);
    *pyramid = (throng_pyramid){0};
}

// Weights of 1, 3, 3, 1 each way.
static void halve(throng_plane from, throng_plane to, uint16_t *restrict sums) {
    for (int y = 0; y < to.height; y++) {
        const uint8_t *a = throng_plane_row(&from, 2 * y - 1), *b = throng_plane_row(&from, 2 * y);
        const uint8_t *c = throng_plane_row(&from, 2 * y + 1);
        const uint8_t *d = throng_plane_row(&from, 2 * y + 2);
        for (int x = 0; x < from.width; x++) sums[x + 1] = a[x] + 3 * (b[x] + c[x]) + d[x];
        sums[0] = sums[1];
        sums[from.width + 1] = sums[from.width + 2] = sums[from.width];
        uint8_t *restrict out = to.pixels + (size_t)y * to.width;
        for (size_t x = 0; x < (size_t)to.width; x++) {
            const uint16_t *s = sums + 2 * x;
            out[x] = (uint16_t)(s[0] + 3 * (s[1] + s[2]) + s[3] + 32) >> 6;
        }
    }
}

void throng_pyramid_halve(throng_pyramid *pyramid) {
    for (int i = 1; i < THRONG_OCTAVES; i++)
        halve(pyramid->octaves[i - 1], pyramid->octaves[i], pyramid->row);
}

void throng_pyramid_of_grey(throng_pyramid *pyramid, const uint8_t *pixels) {
    throng_plane first = pyramid->octaves[0];
    uint8_t *restrict grey = first.pixels;
    for (size_t i = 0; i < (size_t)first.width * first.height; i++) {
        const uint8_t *p = pixels + 4 * i;
        grey[i] = (uint16_t)(77 * p[0] + 150 * p[1] + 29 * p[2] + 128) >> 8;
    }
    throng_pyramid_halve(pyramid);
}
