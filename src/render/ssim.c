#include "render/ssim.h"

#include <math.h>
#include <stddef.h>

#define DEVIATION 1.5
#define STEADY_MEANS (0.01 * 255 * 0.01 * 255)
#define STEADY_SPREADS (0.03 * 255 * 0.03 * 255)
enum { REACH = 5 };

typedef struct pair {
    const uint8_t *a, *b;
    int width, height;
    double weights[2 * REACH + 1];
} pair;

static double luma(const uint8_t *pixel) {
    return 0.299 * pixel[0] + 0.587 * pixel[1] + 0.114 * pixel[2];
}

// Only the part of the window that is inside the picture counts.
static double in_window(const pair *p, int middle_x, int middle_y) {
    double total = 0, a = 0, b = 0, squares = 0, product = 0;
    for (int y = middle_y - REACH; y <= middle_y + REACH; y++)
        for (int x = middle_x - REACH; x <= middle_x + REACH; x++) {
            if (x < 0 || x >= p->width || y < 0 || y >= p->height) continue;
            size_t at = 4 * ((size_t)y * p->width + x);
            double weight = p->weights[x - middle_x + REACH] * p->weights[y - middle_y + REACH];
            double u = luma(p->a + at), v = luma(p->b + at);
            total += weight;
            a += weight * u;
            b += weight * v;
            squares += weight * (u * u + v * v);
            product += weight * u * v;
        }
    a /= total;
    b /= total;
    return (2 * a * b + STEADY_MEANS) * (2 * (product / total - a * b) + STEADY_SPREADS) /
           ((a * a + b * b + STEADY_MEANS) * (squares / total - a * a - b * b + STEADY_SPREADS));
}

static bool holds_any(const pair *p, const bool *chosen, int middle_x, int middle_y) {
    for (int y = middle_y - REACH; y <= middle_y + REACH; y++)
        for (int x = middle_x - REACH; x <= middle_x + REACH; x++)
            if (x >= 0 && x < p->width && y >= 0 && y < p->height &&
                chosen[(size_t)y * p->width + x])
                return true;
    return false;
}

throng_likeness throng_ssim(const uint8_t *a, const uint8_t *b, const bool *chosen, int width,
                            int height) {
    pair p = {a, b, width, height, {0}};
    for (int i = -REACH; i <= REACH; i++)
        p.weights[i + REACH] = exp(-i * i / (2 * DEVIATION * DEVIATION));
    double touching = 0, touching_count = 0, centred = 0, centred_count = 0;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            if (!holds_any(&p, chosen, x, y)) continue;
            double likeness = in_window(&p, x, y);
            touching += likeness;
            touching_count++;
            if (!chosen[(size_t)y * width + x]) continue;
            centred += likeness;
            centred_count++;
        }
    if (centred_count == 0) return (throng_likeness){NAN, NAN};
    return (throng_likeness){touching / touching_count, centred / centred_count};
}
