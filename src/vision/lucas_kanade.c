#include "vision/lucas_kanade.h"

#include <math.h>

enum { ROOM = 2 * THRONG_MAX_PATCH_RADIUS + 3, MOST_STEPS = 30 };
#define SETTLED 0.01F   // Pixels.
#define TOO_PLAIN 0.05F // Mean squared gradient, in the direction that has least.

typedef float patch[ROOM][ROOM];

static void sample(const throng_plane *plane, float x, float y, int radius, patch out) {
    const float left = floorf(x - 0.5F), top = floorf(y - 0.5F);
    const float across = x - 0.5F - left, down = y - 0.5F - top;
    const int side = 2 * radius + 1;
    int columns[ROOM + 1];
    for (int i = 0; i <= side; i++)
        columns[i] = throng_between((int)left - radius + i, 0, plane->width - 1);
    for (int j = 0; j < side; j++) {
        const uint8_t *a = throng_plane_row(plane, (int)top - radius + j);
        const uint8_t *b = throng_plane_row(plane, (int)top - radius + j + 1);
        float before = (float)a[columns[0]] + down * (float)(b[columns[0]] - a[columns[0]]);
        for (int i = 0; i < side; i++) {
            int at = columns[i + 1];
            float next = (float)a[at] + down * (float)(b[at] - a[at]);
            out[j][i] = before + across * (next - before);
            before = next;
        }
    }
}

static bool is_near(const throng_plane *plane, float x, float y, float margin) {
    return x >= -margin && y >= -margin && x <= (float)plane->width + margin &&
           y <= (float)plane->height + margin;
}

static bool follow(const throng_plane *before, const throng_plane *after, float x, float y,
                   int radius, throng_shift *shift) {
    patch old = {{0}}, gx, gy, now;
    const int side = 2 * radius + 1;
    sample(before, x, y, radius + 1, old);
    float xx = 0, xy = 0, yy = 0;
    for (int j = 0; j < side; j++)
        for (int i = 0; i < side; i++) { // Scharr's gradient.
            const float *a = &old[j][i], *b = &old[j + 1][i], *c = &old[j + 2][i];
            float dx = gx[j][i] = (3 * (a[2] - a[0] + c[2] - c[0]) + 10 * (b[2] - b[0])) / 32;
            float dy = gy[j][i] = (3 * (c[0] - a[0] + c[2] - a[2]) + 10 * (c[1] - a[1])) / 32;
            xx += dx * dx;
            xy += dx * dy;
            yy += dy * dy;
        }
    const float area = (float)(side * side), determinant = xx * yy - xy * xy;
    float weakest = (xx + yy - sqrtf((xx - yy) * (xx - yy) + 4 * xy * xy)) / 2;
    if (weakest < TOO_PLAIN * area || determinant <= 0) return false;
    for (int step = 0; step < MOST_STEPS; step++) {
        if (!is_near(after, x + shift->x, y + shift->y, (float)radius)) return false;
        sample(after, x + shift->x, y + shift->y, radius, now);
        float bx = 0, by = 0, residual = 0;
        for (int j = 0; j < side; j++)
            for (int i = 0; i < side; i++) {
                float difference = old[j + 1][i + 1] - now[j][i];
                bx += difference * gx[j][i];
                by += difference * gy[j][i];
                residual += fabsf(difference);
            }
        float dx = (yy * bx - xy * by) / determinant, dy = (xx * by - xy * bx) / determinant;
        *shift = (throng_shift){shift->x + dx, shift->y + dy, residual / area};
        if (dx * dx + dy * dy < SETTLED * SETTLED) break;
    }
    return true;
}

bool throng_lucas_kanade(const throng_pyramid *before, const throng_pyramid *after, float x,
                         float y, int radius, int octaves, throng_shift *shift) {
    if (!is_near(&before->octaves[0], x, y, 0)) return false;
    radius = throng_between(radius, 1, THRONG_MAX_PATCH_RADIUS);
    bool followed = false;
    for (int octave = throng_between(octaves, 1, THRONG_OCTAVES) - 1; octave >= 0; octave--) {
        const float scale = (float)(1 << octave);
        throng_shift here = {shift->x / scale, shift->y / scale, 0};
        followed = follow(&before->octaves[octave], &after->octaves[octave], x / scale, y / scale,
                          radius, &here);
        if (followed) *shift = (throng_shift){here.x * scale, here.y * scale, here.residual};
    }
    return followed && is_near(&after->octaves[0], x + shift->x, y + shift->y, 0);
}
