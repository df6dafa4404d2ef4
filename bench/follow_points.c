// Follows points between two grey frames, for tracking.py. Standard input has the width, height
// and number of points as 32-bit integers, both frames, and each x and y as floats. Standard output
// gets where they went, or NaN.
#include <math.h>
#include <stdio.h>

#include "vision/lucas_kanade.h"

enum { RADIUS = 10, OCTAVES = 4 }; // OpenCV's defaults.

int main(void) {
    int32_t sizes[3];
    throng_pyramid frames[2] = {0};
    bool good = fread(sizes, sizeof sizes, 1, stdin) == 1;
    for (int i = 0; i < 2 && good; i++) {
        good = throng_pyramid_init(&frames[i], sizes[0], sizes[1]) &&
               fread(frames[i].octaves[0].pixels, (size_t)sizes[0] * sizes[1], 1, stdin) == 1;
        if (good) throng_pyramid_halve(&frames[i]);
    }
    for (int i = 0; good && i < sizes[2]; i++) {
        float at[2];
        throng_shift shift = {0};
        if (!(good = fread(at, sizeof at, 1, stdin) == 1)) break;
        if (!throng_lucas_kanade(&frames[0], &frames[1], at[0], at[1], RADIUS, OCTAVES, &shift))
            shift.x = shift.y = NAN;
        good = fwrite((float[]){at[0] + shift.x, at[1] + shift.y}, sizeof at, 1, stdout) == 1;
    }
    for (int i = 0; i < 2; i++) throng_pyramid_release(&frames[i]);
    return !good;
}
