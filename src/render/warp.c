#include "render/warp.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"

#define DEGREES (180 / 3.14159265358979323846)
#define FINENESS 1.25  // Of the plate over the picture, which makes up for the blur of sampling.
#define MOST_GROWTH 6  // Of the count of pixels. Beyond it the plate is made coarser.
#define STEEPEST 5.671 // 80 degrees off the axis. A flat plate that took in more would be vast.

// The slope along the plate's axes. False if no ray comes to that pixel.
static bool upright_slope(const throng_warp *warp, int x, int y, double out[2]) {
    double slope[2];
    if (!throng_lens_slope(&warp->lens, (double[]){x, y}, slope)) return false;
    out[0] = warp->turn[0] * slope[0] - warp->turn[1] * slope[1];
    out[1] = warp->turn[1] * slope[0] + warp->turn[0] * slope[1];
    return out[0] * out[0] + out[1] * out[1] <= STEEPEST * STEEPEST;
}

static throng_spot spot_at(const throng_warp *warp, double right, double down) {
    const throng_calibration *plate = &warp->plate.is;
    return (throng_spot){(float)(plate->cx + 0.5 + plate->fx * right),
                         (float)(plate->cy + 0.5 + plate->fy * down)};
}

// Leaves slopes in `spots`, and the steepest along each axis in `widest`.
static void trace_rays(throng_warp *warp, double widest[2]) {
    throng_spot *spot = warp->spots;
    for (int y = 0; y < (int)warp->lens.is.height; y++)
        for (int x = 0; x < (int)warp->lens.is.width; x++, spot++) {
            double slope[2];
            *spot = (throng_spot){NAN, NAN};
            if (!upright_slope(warp, x, y, slope)) continue;
            *spot = (throng_spot){(float)slope[0], (float)slope[1]};
            for (int i = 0; i < 2; i++) widest[i] = fmax(widest[i], fabs(slope[i]));
        }
}

static throng_status cut_plate(throng_warp *warp, const throng_camera_def *aimed,
                               throng_error *err) {
    const throng_calibration *c = &warp->lens.is;
    size_t count = (size_t)c->width * c->height;
    if (!throng_reserve(NULL, warp->spots, count)) return throng_fail_memory(err);
    throng_calibration plate = throng_calibration_upright(aimed->from, aimed->to, 1, 1, 1);
    for (int r = 0; r < 2; r++) {
        warp->turn[r] = 0;
        for (int i = 0; i < 3; i++) warp->turn[r] += plate.rotation[r][i] * c->rotation[0][i];
    }
    double widest[2] = {1 / c->fx, 1 / c->fy};
    trace_rays(warp, widest);
    double room = fmin(MOST_GROWTH * (double)count, 0.99 * THRONG_MAX_PIXELS);
    double focal = fmin(FINENESS * fmax(c->fx, c->fy), sqrt(room / (4 * widest[0] * widest[1])));
    focal = fmin(focal, (THRONG_MAX_PICTURE_SIDE - 4) / (2 * fmax(widest[0], widest[1])));
    plate = throng_calibration_upright(aimed->from, aimed->to, focal,
                                       (uint32_t)(2 * focal * widest[0]) + 3,
                                       (uint32_t)(2 * focal * widest[1]) + 3);
    warp->plate = throng_lens_of(&plate, plate.width, plate.height);
    for (size_t i = 0; i < count; i++)
        warp->spots[i] = spot_at(warp, warp->spots[i].x, warp->spots[i].y);
    if (!throng_reserve(NULL, warp->pixels, (size_t)4 * plate.width * plate.height))
        return throng_fail_memory(err);
    warp->active = true;
    return THRONG_OK;
}

static bool same_bytes(const void *a, const void *b, size_t size) { return !memcmp(a, b, size); }

throng_status throng_warp_plan(throng_warp *warp, const throng_calibration *calibration,
                               throng_camera_def *aimed, uint32_t width, uint32_t height,
                               throng_error *err) {
    if (!calibration) {
        const throng_calibration upright = throng_calibration_upright(
            aimed->from, aimed->to, height / (2 * tan(aimed->fov / DEGREES / 2)), width, height);
        warp->plate = warp->lens = throng_lens_of(&upright, width, height);
        warp->active = false;
        return THRONG_OK;
    }
    const throng_lens lens = throng_lens_of(calibration, width, height);
    if (!warp->active || !same_bytes(&lens, &warp->lens, sizeof lens)) {
        warp->active = false;
        warp->lens = lens;
        throng_status status = cut_plate(warp, aimed, err);
        if (status != THRONG_OK) return status;
    }
    aimed->fov = 2 * DEGREES * atan(warp->plate.is.height / (2 * warp->plate.is.fy));
    return THRONG_OK;
}

void throng_warp_release(throng_warp *warp) {
    throng_release(NULL, warp->spots);
    throng_release(NULL, warp->pixels);
}

throng_spot throng_warp_spot(const throng_warp *warp, int x, int y) {
    if (!warp->active) return (throng_spot){(float)x + 0.5F, (float)y + 0.5F};
    if ((uint32_t)x < warp->lens.is.width && (uint32_t)y < warp->lens.is.height)
        return warp->spots[(size_t)y * warp->lens.is.width + (size_t)x];
    double slope[2];
    return upright_slope(warp, x, y, slope) ? spot_at(warp, slope[0], slope[1])
                                            : (throng_spot){NAN, NAN};
}

void throng_warp_pixel(const throng_warp *warp, throng_spot spot, double pixel[2]) {
    const throng_calibration *plate = &warp->plate.is;
    pixel[0] = spot.x - 0.5;
    pixel[1] = spot.y - 0.5;
    if (!warp->active) return;
    double right = (pixel[0] - plate->cx) / plate->fx, down = (pixel[1] - plate->cy) / plate->fy;
    const double slope[2] = {warp->turn[0] * right + warp->turn[1] * down,
                             warp->turn[0] * down - warp->turn[1] * right};
    (void)throng_lens_pixel(&warp->lens, slope, pixel);
}

ptrdiff_t throng_warp_index(const throng_warp *warp, throng_spot spot) {
    const throng_calibration *plate = &warp->plate.is;
    if (!(spot.x >= 0 && spot.y >= 0 && spot.x < (float)plate->width &&
          spot.y < (float)plate->height))
        return -1;
    return (ptrdiff_t)spot.y * plate->width + (ptrdiff_t)spot.x;
}

// The plate has a pixel to spare all round, so every spot has four about it.
void throng_warp_colours(const throng_warp *warp, uint8_t alpha, uint8_t *pixels) {
    size_t count = (size_t)warp->lens.is.width * warp->lens.is.height;
    size_t row = (size_t)4 * warp->plate.is.width;
    for (size_t i = 0; i < count; i++, pixels += 4) {
        throng_spot spot = warp->spots[i];
        if (isnan(spot.x)) {
            memcpy(pixels, (uint8_t[]){0, 0, 0, alpha}, 4);
            continue;
        }
        uint32_t x = (uint32_t)(256 * (spot.x - 0.5F)), y = (uint32_t)(256 * (spot.y - 0.5F));
        const uint8_t *from = warp->pixels + (y >> 8) * row + (size_t)4 * (x >> 8);
        x &= 255;
        y &= 255;
        for (int c = 0; c < 4; c++) {
            uint32_t upper = from[c] * (256 - x) + from[c + 4] * x;
            uint32_t lower = from[row + c] * (256 - x) + from[row + c + 4] * x;
            pixels[c] = (uint8_t)((upper * (256 - y) + lower * y + 32768) >> 16);
        }
    }
}
