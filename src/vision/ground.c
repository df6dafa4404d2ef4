// A homography gives a first camera, and Levenberg and Marquardt's method brings its pixels as near
// to the given ones as they can be.
#include "vision/ground.h"

#include <math.h>
#include <stdio.h>

#include "base/try.h"
#include "formats/typist.h"

enum { MOST = 8, UNKNOWNS = 7, FOCAL = 6, MOST_STEPS = 100 };
#define DEGREE (3.14159265358979323846 / 180)
#define USUAL_FOV 45.0 // It settles what the points leave open, with the pull of one pixel.
#define THIN 0.01      // Points are in a line if they are this much narrower than long.

typedef struct equations {
    double rows[MOST][MOST + 1]; // Normal equations, with the right side last.
} equations;

static void add_row(equations *e, int n, const double *row, double value) {
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < n; j++) e->rows[i][j] += row[i] * row[j];
        e->rows[i][MOST] += row[i] * value;
    }
}

// They are positive definite, so there is no need to pivot.
static bool solve(equations e, int n, double *out) {
    for (int i = 0; i < n; i++) {
        if (!(e.rows[i][i] > 1e-18)) return false;
        for (int other = 0; other < n; other++) {
            double share = e.rows[other][i] / e.rows[i][i];
            for (int j = 0; j <= MOST && other != i; j++) e.rows[other][j] -= share * e.rows[i][j];
        }
    }
    for (int i = 0; i < n; i++) out[i] = e.rows[i][MOST] / e.rows[i][i];
    return true;
}

typedef struct fitting {
    const throng_ground_point *points;
    uint32_t count;
    throng_point middle; // Of the points on the ground. The fit has its origin there.
    double spread, focal;
    bool free_focal;
} fitting;

// ---- Points that cannot be used ----

static bool in_line(const fitting *f, bool pixels, uint32_t left_out) {
    double n = 0, x = 0, y = 0, xx = 0, xy = 0, yy = 0;
    for (uint32_t i = 0; i < f->count; i++) {
        if (i == left_out) continue;
        const throng_ground_point *p = &f->points[i];
        double a = pixels ? p->u : p->x - f->middle.x, b = pixels ? p->v : p->y - f->middle.y;
        n++, x += a, y += b, xx += a * a, xy += a * b, yy += b * b;
    }
    xx -= x * x / n, xy -= x * y / n, yy -= y * y / n;
    double gap = hypot(xx - yy, 2 * xy);
    return xx + yy - gap <= THIN * THIN * (xx + yy + gap) + 1e-12;
}

static throng_status check_spread(const fitting *f, const char *name, throng_error *err) {
    for (uint32_t left_out = f->count + 1; left_out--;)
        for (int pixels = 0; pixels < 2; pixels++)
            if (in_line(f, pixels, left_out))
                return throng_fail_at(err, THRONG_BAD_INPUT, name, 0,
                                      "%s ground points are in a line %s; expected four with no "
                                      "three in a line, so give --ground a point off that line",
                                      left_out == f->count ? "the" : "all but one of the",
                                      pixels ? "in the picture" : "on the ground");
    return THRONG_OK;
}

// ---- The first camera ----

static void cross(const double *a, const double *b, double *out) {
    for (int i = 0; i < 3; i++)
        out[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
}

static double make_unit(double *v) {
    double length = sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]);
    for (int i = 0; i < 3; i++) v[i] /= length;
    return length;
}

static bool start_camera(const fitting *f, throng_ground_camera *c) {
    equations e = {0};
    for (const throng_ground_point *p = f->points; p < f->points + f->count; p++) {
        double x = (p->x - f->middle.x) / f->spread, y = (p->y - f->middle.y) / f->spread;
        double u = (p->u - c->width / 2.0) / c->focal, v = (p->v - c->height / 2.0) / c->focal;
        add_row(&e, 8, (const double[]){x, y, 1, 0, 0, 0, -u * x, -u * y}, u);
        add_row(&e, 8, (const double[]){0, 0, 0, x, y, 1, -v * x, -v * y}, v);
    }
    double h[8];
    if (!solve(e, 8, h)) return false;
    double axes[3][3] = {{h[0], h[3], h[6]}, {h[1], h[4], h[7]}};
    double depth = f->spread / sqrt(make_unit(axes[0]) * make_unit(axes[1]));
    cross(axes[0], axes[1], axes[2]);
    (void)make_unit(axes[2]);
    cross(axes[2], axes[0], axes[1]);
    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) c->rotation[i][j] = axes[j][i];
        c->translation[i] = depth * (i < 2 ? h[2 + 3 * i] : 1);
    }
    return isfinite(depth + axes[1][0]);
}

// ---- Refining it ----

// Three turns, three shifts and the logarithm of the focal length.
static throng_ground_camera moved(const fitting *f, throng_ground_camera c, const double *step) {
    for (int axis = 0; axis < 3; axis++) {
        double *a = c.rotation[(axis + 1) % 3], *b = c.rotation[(axis + 2) % 3];
        double cosine = cos(step[axis]), sine = sin(step[axis]);
        for (int j = 0; j < 3; j++) {
            double old = a[j];
            a[j] = cosine * old - sine * b[j];
            b[j] = sine * old + cosine * b[j];
        }
        c.translation[axis] += f->spread * step[3 + axis];
    }
    // Backing away while zooming in changes little, so that is made one unknown.
    c.focal *= exp(step[FOCAL]);
    c.translation[2] *= exp(step[FOCAL]);
    return c;
}

// Two for each point, and last the pull towards the usual field of view.
static double error_of(const fitting *f, const throng_ground_camera *c, uint32_t index) {
    if (index == 2 * f->count) return log(c->focal / f->focal);
    const throng_ground_point *p = &f->points[index / 2];
    double at[3];
    for (int i = 0; i < 3; i++)
        at[i] = c->rotation[i][0] * (p->x - f->middle.x) +
                c->rotation[i][1] * (p->y - f->middle.y) + c->translation[i];
    double offset = c->focal * at[index % 2] / fmax(at[2], 1e-6 * f->spread);
    return offset - (index % 2 ? p->v - c->height / 2.0 : p->u - c->width / 2.0);
}

static double squared_error(const fitting *f, const throng_ground_camera *c, uint32_t errors) {
    double sum = 0;
    for (uint32_t i = 0; i < errors; i++) sum += pow(error_of(f, c, i), 2);
    return sum;
}

static equations linearise(const fitting *f, const throng_ground_camera *c) {
    const double nudge = 1e-6;
    throng_ground_camera nudged[UNKNOWNS];
    for (int j = 0; j < UNKNOWNS; j++) {
        double step[UNKNOWNS] = {0};
        step[j] = nudge;
        nudged[j] = moved(f, *c, step);
    }
    equations e = {0};
    for (uint32_t i = 0; i <= 2 * f->count; i++) {
        double error = error_of(f, c, i), row[UNKNOWNS];
        for (int j = 0; j < UNKNOWNS; j++) row[j] = (error_of(f, &nudged[j], i) - error) / nudge;
        add_row(&e, UNKNOWNS, row, -error);
    }
    return e;
}

static double refine(const fitting *f, throng_ground_camera *c) {
    double best = squared_error(f, c, 2 * f->count + 1), damping = 1e-3;
    for (int i = 0; i < MOST_STEPS && damping < 1e9; i++) {
        equations e = linearise(f, c);
        for (int j = 0; j < UNKNOWNS; j++) e.rows[j][j] *= 1 + damping;
        double step[UNKNOWNS] = {0};
        if (!solve(e, f->free_focal ? UNKNOWNS : FOCAL, step)) break;
        throng_ground_camera next = moved(f, *c, step);
        double error = squared_error(f, &next, 2 * f->count + 1);
        damping *= error < best ? 0.2 : 10;
        if (error < best) best = error, *c = next;
    }
    return best;
}

// Whether an error of a pixel in the points could change the focal length by a third.
static bool is_focal_loose(const fitting *f, const throng_ground_camera *c) {
    equations e = linearise(f, c);
    for (int i = 0; i < UNKNOWNS; i++) e.rows[i][MOST] = i == FOCAL;
    double covariances[UNKNOWNS];
    return !solve(e, UNKNOWNS, covariances) || covariances[FOCAL] > 0.1;
}

static double focal_for(double fov, uint32_t height) {
    return height / (2 * tan(fov * DEGREE / 2));
}

throng_status throng_ground_fit(const throng_ground_point *points, uint32_t count, uint32_t width,
                                uint32_t height, double fov, const char *name,
                                throng_ground_camera *out, throng_error *err) {
    if (count < 4 || count > THRONG_MAX_GROUND_POINTS)
        return throng_fail_at(err, THRONG_BAD_INPUT, name, 0,
                              "the ground points number %u; expected --ground to give from 4 to %d",
                              count, THRONG_MAX_GROUND_POINTS);
    fitting f = {points, count, {0, 0}, 0, focal_for(fov ? fov : USUAL_FOV, height), !fov};
    for (uint32_t i = 0; i < count; i++) {
        f.middle.x += points[i].x / count;
        f.middle.y += points[i].y / count;
    }
    for (uint32_t i = 0; i < count; i++)
        f.spread += hypot(points[i].x - f.middle.x, points[i].y - f.middle.y) / count;
    RETURN_IF_FAILED(check_spread(&f, name, err));

    static const double first_fovs[] = {USUAL_FOV, 15, 90};
    double best = INFINITY;
    for (int i = 0; i < (fov ? 1 : 3); i++) {
        throng_ground_camera c = {.width = width, .height = height};
        c.focal = focal_for(fov ? fov : first_fovs[i], height);
        double error = start_camera(&f, &c) ? refine(&f, &c) : INFINITY;
        if (error < best) best = error, *out = c;
    }
    if (isfinite(best)) out->misfit = sqrt(squared_error(&f, out, 2 * count) / count);
    if (!isfinite(best) || out->misfit > height / 30.0)
        return throng_fail_at(err, THRONG_BAD_INPUT, name, 0,
                              "no camera%s sees the ground points at those pixels; expected "
                              "--ground to give each as u,v in pixels, then x,y in metres on level "
                              "ground",
                              fov ? " with this --fov" : "");
    out->fov_guessed = !fov && is_focal_loose(&f, out);
    for (int i = 0; i < 3; i++)
        out->translation[i] -= out->rotation[i][0] * f.middle.x + out->rotation[i][1] * f.middle.y;
    double eye[3];
    throng_ground_eye(out, eye);
    if (eye[2] > 0) return THRONG_OK;
    return throng_fail_at(err, THRONG_BAD_INPUT, name, 0,
                          "the ground points are mirrored, which puts the camera underground; "
                          "expected y to the left of x as seen from above, so negate each y in "
                          "--ground");
}

// ---- Using it ----

static void to_world(const throng_ground_camera *c, const double *v, double scale, double *out) {
    for (int i = 0; i < 3; i++)
        out[i] = scale *
                 (c->rotation[0][i] * v[0] + c->rotation[1][i] * v[1] + c->rotation[2][i] * v[2]);
}

void throng_ground_eye(const throng_ground_camera *camera, double out[3]) {
    to_world(camera, camera->translation, -1, out);
}

bool throng_ground_locate(const throng_ground_camera *camera, double u, double v, double z,
                          throng_point *out) {
    const double ahead[3] = {u - camera->width / 2.0, v - camera->height / 2.0, camera->focal};
    double eye[3], ray[3];
    throng_ground_eye(camera, eye);
    to_world(camera, ahead, 1 / camera->focal, ray);
    double depth = (z - eye[2]) / ray[2];
    *out = (throng_point){eye[0] + depth * ray[0], eye[1] + depth * ray[1]};
    return depth > 0 && depth < 1e4 * fmax(eye[2] / 100, 1);
}

double throng_ground_depth(const throng_ground_camera *camera, throng_point at, double z) {
    const double *ahead = camera->rotation[2];
    return ahead[0] * at.x + ahead[1] * at.y + ahead[2] * z + camera->translation[2];
}

// Rodrigues's vector, by way of the quaternion's largest part, since a camera that looks straight
// down is turned by half a circle.
static void rotation_vector(const double r[3][3], double *out) {
    const double products[4][4] = {
        {1 + r[0][0] + r[1][1] + r[2][2], r[2][1] - r[1][2], r[0][2] - r[2][0], r[1][0] - r[0][1]},
        {r[2][1] - r[1][2], 1 + r[0][0] - r[1][1] - r[2][2], r[0][1] + r[1][0], r[0][2] + r[2][0]},
        {r[0][2] - r[2][0], r[0][1] + r[1][0], 1 - r[0][0] + r[1][1] - r[2][2], r[1][2] + r[2][1]},
        {r[1][0] - r[0][1], r[0][2] + r[2][0], r[1][2] + r[2][1], 1 - r[0][0] - r[1][1] + r[2][2]}};
    int largest = 0;
    for (int i = 1; i < 4; i++) largest = products[i][i] > products[largest][largest] ? i : largest;
    const double *q = products[largest];
    double sine = sqrt(q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    double scale = sine > 0 ? copysign(2 * atan2(sine, fabs(q[0])) / sine, q[0]) : 0;
    for (int i = 0; i < 3; i++) out[i] = scale * q[i + 1];
}

static void type_matrix(throng_typist *w, const char *name, int rows, int columns,
                        const double *values) {
    char text[128];
    (void)snprintf(text, sizeof text,
                   "%s: !!opencv-matrix\n   rows: %d\n   cols: %d\n   dt: d\n   data: [", name,
                   rows, columns);
    throng_type(w, text);
    // Every digit counts where the origin is a map's, thousands of kilometres away.
    for (int i = 0; i < rows * columns; i++) {
        (void)snprintf(text, sizeof text, " %.17g%s", values[i],
                       i + 1 < rows * columns ? "," : " ]\n");
        throng_type(w, text);
    }
}

throng_status throng_ground_write(const throng_ground_camera *camera, double stretch,
                                  throng_output *output, throng_error *err) {
    const throng_ground_camera *c = camera;
    throng_typist w = {.output = output, .err = err};
    const uint32_t width = (uint32_t)round(c->width / stretch);
    char head[128];
    (void)snprintf(head, sizeof head, "%%YAML:1.0\n---\nimage_width: %u\nimage_height: %u\n", width,
                   c->height);
    throng_type(&w, head);
    // OpenCV counts from the middle of the top left pixel.
    const double lens[9] = {
        c->focal / stretch, 0, (width - 1) / 2.0, 0, c->focal, (c->height - 1) / 2.0, 0, 0, 1};
    double turn[3];
    rotation_vector(c->rotation, turn);
    type_matrix(&w, "camera_matrix", 3, 3, lens);
    type_matrix(&w, "distortion_coefficients", 5, 1, (const double[5]){0});
    type_matrix(&w, "rvec", 3, 1, turn);
    type_matrix(&w, "tvec", 3, 1, c->translation);
    return w.status;
}
