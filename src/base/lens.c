#include "base/lens.h"

#include <math.h>

#include "base/def.h"

#define STEEPEST 20.0 // 87 degrees off the axis.
#define REACH_STEP 0.01
#define MOST_ROUNDS 30

static const throng_calibration defaults = {.size = sizeof defaults};

void throng_calibration_init_sized(throng_calibration *calibration, size_t size) {
    throng_def_init(calibration, size, &defaults, sizeof defaults);
}

static double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static void cross(const double a[3], const double b[3], double out[3]) {
    for (int i = 0; i < 3; i++)
        out[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
}

static double volume(const double a[3], const double b[3], const double c[3]) {
    double normal[3];
    cross(a, b, normal);
    return dot(normal, c);
}

// ---- Calibrations ----

throng_status throng_calibration_read(throng_calibration *out, const throng_calibration *theirs,
                                      throng_error *err) {
    *out = defaults;
    throng_status status =
        throng_def_read(out, sizeof *out, sizeof *out, theirs, "throng_calibration", err);
    if (status != THRONG_OK) return status;
    double largest = 0;
    for (int i = 0; i < THRONG_DISTORTION_TERMS; i++)
        if (!(fabs(out->distortion[i]) <= largest) && !isnan(largest))
            largest = fabs(out->distortion[i]);
    const throng_limit limits[] = {{"the camera's fx", out->fx, 1, 1e6},
                                   {"the camera's fy", out->fy, 1, 1e6},
                                   {"the camera's cx", out->cx, -1e5, 1e5},
                                   {"the camera's cy", out->cy, -1e5, 1e5},
                                   {"the camera's skew", out->skew, -out->fx, out->fx},
                                   {"the camera's largest term of distortion", largest, 0, 1e6},
                                   {"the length of the camera's translation",
                                    sqrt(dot(out->translation, out->translation)), 0, 2e9}};
    status = throng_check_limits(limits, sizeof limits / sizeof *limits, err);
    if (status != THRONG_OK) return status;
    if (!out->width != !out->height)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "the camera's picture is %u x %u; expected both sides, or neither",
                           out->width, out->height);
    bool turns = volume(out->rotation[0], out->rotation[1], out->rotation[2]) > 0;
    for (int i = 0; i < 9; i++)
        turns &= fabs(dot(out->rotation[i / 3], out->rotation[i % 3]) - (i / 3 == i % 3)) < 1e-4;
    if (turns) return THRONG_OK;
    return throng_fail(err, THRONG_BAD_ARGUMENT,
                       "the camera's rotation stretches or mirrors; expected rows of length 1 at "
                       "right angles, with a determinant of 1");
}

// An RQ decomposition, by Gram and Schmidt from the last row up. The last column goes along.
throng_status throng_calibration_set_projection(throng_calibration *calibration,
                                                const double matrix[12], throng_error *err) {
    throng_calibration c = defaults;
    throng_status status =
        throng_def_read(&c, sizeof c, sizeof c, calibration, "throng_calibration", err);
    if (status != THRONG_OK) return status;
    double size = matrix ? volume(matrix, matrix + 4, matrix + 8) : 0, rows[3][4], k[3][3] = {{0}};
    if (!matrix || size == 0 || !isfinite(size))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "the projection has no eye; expected a 3 x 4 matrix whose first three "
                           "columns can be inverted");
    for (int r = 2; r >= 0; r--) {
        for (int i = 0; i < 4; i++) rows[r][i] = size > 0 ? matrix[4 * r + i] : -matrix[4 * r + i];
        for (int below = 2; below > r; below--) {
            k[r][below] = dot(rows[r], rows[below]);
            for (int i = 0; i < 4; i++) rows[r][i] -= k[r][below] * rows[below][i];
        }
        k[r][r] = sqrt(dot(rows[r], rows[r]));
        for (int i = 0; i < 4; i++) rows[r][i] /= k[r][r];
        memcpy(c.rotation[r], rows[r], sizeof c.rotation[r]);
        c.translation[r] = rows[r][3];
    }
    c.fx = k[0][0] / k[2][2];
    c.fy = k[1][1] / k[2][2];
    c.cx = k[0][2] / k[2][2];
    c.cy = k[1][2] / k[2][2];
    c.skew = k[0][1] / k[2][2];
    throng_calibration checked;
    status = throng_calibration_read(&checked, &c, err);
    if (status == THRONG_OK) *calibration = checked;
    return status;
}

void throng_calibration_eye(const throng_calibration *c, double eye[3]) {
    // The true inverse, since map coordinates would magnify any rounding in the rotation.
    double size = volume(c->rotation[0], c->rotation[1], c->rotation[2]);
    eye[0] = eye[1] = eye[2] = 0;
    for (int r = 0; r < 3; r++) {
        double column[3];
        cross(c->rotation[(r + 1) % 3], c->rotation[(r + 2) % 3], column);
        for (int i = 0; i < 3; i++) eye[i] -= column[i] * c->translation[r] / size;
    }
}

throng_calibration throng_calibration_upright(const double from[3], const double to[3],
                                              double focal, uint32_t width, uint32_t height) {
    throng_calibration c = {.size = sizeof c,
                            .width = width,
                            .height = height,
                            .fx = focal,
                            .fy = focal,
                            .cx = (width - 1.0) / 2,
                            .cy = (height - 1.0) / 2,
                            .rotation = {{1, 0, 0}}};
    const double way[3] = {to[0] - from[0], to[1] - from[1], to[2] - from[2]};
    double level = sqrt(way[0] * way[0] + way[1] * way[1]), length = sqrt(dot(way, way));
    for (int i = 0; i < 3; i++) c.rotation[2][i] = way[i] / length;
    if (level > 1e-6 * length) {
        c.rotation[0][0] = way[1] / level;
        c.rotation[0][1] = -way[0] / level;
    }
    cross(c.rotation[2], c.rotation[0], c.rotation[1]);
    for (int r = 0; r < 3; r++) c.translation[r] = -dot(c.rotation[r], from);
    return c;
}

// ---- Lenses ----

// By how much the radial terms stretch a slope whose square is `s`.
static double swell(const double *d, double s) {
    return (1 + s * (d[0] + s * (d[1] + s * d[4]))) / (1 + s * (d[5] + s * (d[6] + s * d[7])));
}

static void distort(const double *d, double x, double y, double out[2]) {
    double s = x * x + y * y, grown = swell(d, s);
    out[0] = x * grown + 2 * d[2] * x * y + d[3] * (s + 2 * x * x) + s * (d[8] + s * d[9]);
    out[1] = y * grown + d[2] * (s + 2 * y * y) + 2 * d[3] * x * y + s * (d[10] + s * d[11]);
}

throng_lens throng_lens_of(const throng_calibration *calibration, uint32_t width, uint32_t height) {
    throng_lens lens = {.is = *calibration, .reach = REACH_STEP};
    throng_calibration *c = &lens.is;
    if (c->width && (c->width != width || c->height != height)) {
        double across = (double)width / c->width, down = (double)height / c->height;
        c->fx *= across;
        c->skew *= across;
        c->fy *= down;
        c->cx = (c->cx + 0.5) * across - 0.5;
        c->cy = (c->cy + 0.5) * down - 0.5;
    }
    c->width = width;
    c->height = height;
    for (double last = 0; lens.reach < STEEPEST;) {
        double next = lens.reach + REACH_STEP, radius = next * swell(c->distortion, next * next);
        if (!(radius > last)) break;
        last = radius;
        lens.reach = next;
    }
    return lens;
}

void throng_lens_locate(const throng_lens *lens, const double point[3], double seen[3]) {
    for (int r = 0; r < 3; r++)
        seen[r] = dot(lens->is.rotation[r], point) + lens->is.translation[r];
}

static bool bring_within(double reach, double slope[2]) {
    double squared = slope[0] * slope[0] + slope[1] * slope[1];
    if (squared <= reach * reach) return true;
    for (int i = 0; i < 2; i++) slope[i] *= reach / sqrt(squared);
    return false;
}

bool throng_lens_pixel(const throng_lens *lens, const double slope[2], double pixel[2]) {
    const throng_calibration *c = &lens->is;
    double near[2] = {slope[0], slope[1]}, bent[2];
    bool within = bring_within(lens->reach, near);
    distort(c->distortion, near[0], near[1], bent);
    pixel[0] = c->fx * bent[0] + c->skew * bent[1] + c->cx;
    pixel[1] = c->fy * bent[1] + c->cy;
    return within;
}

// Newton's method.
bool throng_lens_slope(const throng_lens *lens, const double pixel[2], double slope[2]) {
    const throng_calibration *c = &lens->is;
    const double nudge = 1e-6, y = (pixel[1] - c->cy) / c->fy;
    const double x = (pixel[0] - c->cx - c->skew * y) / c->fx;
    slope[0] = x;
    slope[1] = y;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        (void)bring_within(0.999 * lens->reach, slope);
        double at[2], right[2], down[2];
        distort(c->distortion, slope[0], slope[1], at);
        double short_x = x - at[0], short_y = y - at[1];
        if (fabs(short_x) * c->fx + fabs(short_y) * c->fy < 1e-3) return true;
        distort(c->distortion, slope[0] + nudge, slope[1], right);
        distort(c->distortion, slope[0], slope[1] + nudge, down);
        double xx = right[0] - at[0], yx = right[1] - at[1];
        double xy = down[0] - at[0], yy = down[1] - at[1], area = xx * yy - xy * yx;
        if (!(area > 0)) return false;
        slope[0] += nudge * (yy * short_x - xy * short_y) / area;
        slope[1] += nudge * (xx * short_y - yx * short_x) / area;
    }
    return false;
}
