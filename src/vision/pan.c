#include "vision/pan.h"

#include <math.h>

#include "vision/lucas_kanade.h"

enum { COLUMNS = 8, ROWS = 6, PROBES = COLUMNS * ROWS, RADIUS = 7, OCTAVES = 3 };
#define STILL 0.3F // Pixels.

bool throng_has_panned(const throng_pyramid *before, const throng_pyramid *after) {
    const throng_plane *frame = &before->octaves[0];
    throng_shift shifts[PROBES];
    int count = 0;
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++) {
            shifts[count] = (throng_shift){0};
            count += throng_lucas_kanade(
                before, after, (float)frame->width * ((float)column + 0.5F) / COLUMNS,
                (float)frame->height * ((float)row + 0.5F) / ROWS, RADIUS, OCTAVES, &shifts[count]);
        }
    if (count < PROBES / 4) return false;
    for (const throng_shift *s = shifts; s < shifts + count; s++) {
        const float length = hypotf(s->x, s->y);
        int agree = 0;
        for (int i = 0; i < count && length > STILL; i++)
            agree += hypotf(shifts[i].x - s->x, shifts[i].y - s->y) < length / 3;
        if (3 * agree > 2 * count) return true;
    }
    return false;
}
