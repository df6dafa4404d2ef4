#include "people/face.h"

#include "people/curve.h"

vec3 throng_head_direction(double azimuth, double elevation) {
    double level = cos(elevation * DEGREE);
    return (vec3){level * cos(azimuth * DEGREE), level * sin(azimuth * DEGREE),
                  sin(elevation * DEGREE)};
}

// These return a distance to the surface, or near enough, that is negative inside.
static double ellipsoid(vec3 p, vec3 centre, vec3 radii) {
    vec3 q = {(p.x - centre.x) / radii.x, (p.y - centre.y) / radii.y, (p.z - centre.z) / radii.z};
    double size = vec3_length(q);
    double slope = vec3_length((vec3){q.x / radii.x, q.y / radii.y, q.z / radii.z});
    return size * (size - 1) / fmax(slope, 1e-9);
}

static double rod(vec3 p, vec3 a, vec3 b, double radius) {
    vec3 along = vec3_sub(b, a);
    double t = saturate(vec3_dot(vec3_sub(p, a), along) / vec3_dot(along, along));
    return vec3_length(vec3_sub(p, vec3_step(a, along, t))) - radius;
}

static double blend(double a, double b, double reach) {
    return fmin(a, b) - square(fmax(reach - fabs(a - b), 0)) / (4 * reach);
}

static double skull_distance(vec3 p) {
    p.y = sqrt(p.y * p.y + 9); // Mirrored, without a crease down the middle.
    double d = ellipsoid(p, (vec3){-8, 0, 74}, (vec3){95, 74, 84});
    d = blend(d, ellipsoid(p, (vec3){36, 0, 82}, (vec3){52, 58, 56}), 14);    // Forehead.
    d = blend(d, ellipsoid(p, (vec3){32, 0, 6}, (vec3){56, 62, 65}), 14);     // Cheeks.
    d = blend(d, rod(p, (vec3){59, 37, 20}, (vec3){22, 51, 26}, 14), 18);     // Cheekbone.
    d = blend(d, ellipsoid(p, (vec3){64, 0, -20}, (vec3){29, 30, 32}), 14);   // Teeth.
    d = blend(d, rod(p, (vec3){74, 7, -55}, (vec3){16, 44, -27}, 15), 19);    // Jaw.
    return blend(d, rod(p, (vec3){-12, 0, 10}, (vec3){-15, 0, -130}, 52), 9); // Neck.
}

vec3 throng_skull_point(vec3 direction) {
    double inside = 40, outside = 160;
    for (int step = 0; step < 14; step++) {
        double middle = (inside + outside) / 2;
        if (skull_distance(vec3_step(HEAD_CENTRE, direction, middle)) < 0) inside = middle;
        else outside = middle;
    }
    return vec3_step(HEAD_CENTRE, direction, (inside + outside) / 2);
}

static double spot(vec3 p, double y, double z, double width, double height) {
    return bell(hypot((fabs(p.y) - y) / width, (p.z - z) / height), 1);
}

static double nose_relief(vec3 p) {
    static const knot ridge[] = {{-5, 0},    {-1, 6},  {3, 16}, {9, 21.5},
                                 {15, 20.5}, {32, 12}, {48, 4}, {60, 0}};
    static const knot width[] = {{0, 10}, {10, 12.5}, {22, 11}, {45, 8.5}, {60, 11}};
    double bridge = FOLLOW_ROUNDED(ridge, p.z, 3) * bell(p.y, FOLLOW_ROUNDED(width, p.z, 6));
    double wing = 1 - square((fabs(p.y) - 10.5) / 9.5) - square((p.z - 7) / 9);
    return -blend(-bridge, -11 * smooth_ramp(-0.25, 0.9, wing), 4) - 1;
}

static double mouth_relief(vec3 p) {
    double across = saturate(1 - square(p.y / 27));
    double thick = 0.45 + 0.55 * across, z = p.z + 25;
    double upper = 4.4 * bell(z - 4.5 * thick, 5 * thick);
    double lower = 4.6 * bell(z + 5.5 * thick, 5 * thick);
    return across * (upper + lower - 2.4 * bell(z, 1.8)) - 2.2 * spot(p, 27, -25, 6, 6) -
           2.6 * spot(p, 0, -42, 20, 6) - 0.9 * spot(p, 0, -12, 3.5, 6) +
           3 * spot(p, 0, -56, 15, 12);
}

static double eye_relief(vec3 p) {
    double socket = -9 * spot(p, 28, 46, 21, 13) - 3 * spot(p, 17, 44, 7, 10);
    return socket + 6 * spot(p, 33, 44.5, 12, 8.5) + 2.6 * spot(p, 27, 63, 24, 8);
}

vec3 throng_face_relief(vec3 point) {
    point.x += smooth_ramp(35, 60, point.x) *
               (nose_relief(point) + mouth_relief(point) + eye_relief(point));
    return point;
}

double throng_hairline(double azimuth) {
    static const knot line[] = {{0, 46},   {24, 46},   {40, 44},   {49, 36},  {56, 24},
                                {66, 16},  {72, 3},    {80, 3},    {85, 25},  {101, 26},
                                {111, 12}, {122, -10}, {142, -26}, {180, -30}};
    return FOLLOW_ROUNDED(line, 180 - fabs(180 - fabs(azimuth)), 3);
}

// How far each feature of the face is from the base man's, with 1 a marked difference.
typedef struct features {
    double long_nose, broad_nose, full_lips, square_jaw, long_face, wide_cheeks;
    double soft_brow, large_eyes, plump, sagging, slim_neck;
} features;

static const features features_by_shape[THRONG_SHAPE_COUNT] = {
    [THRONG_SHAPE_WOMAN] = {-0.65, -0.45, 0.45, -1.0, -0.4, 0.1, 1, 0.7, 0.1, 0, 1},
    [THRONG_SHAPE_CHILD] = {-1.35, -0.5, 0.1, -1.1, -2.3, 0, 1.3, 1.1, 0.4, 0, 1.6},
    [THRONG_SHAPE_HEAVY_MAN] = {.broad_nose = 0.2, .plump = 1},
    [THRONG_SHAPE_HEAVY_WOMAN] = {-0.65, -0.25, 0.45, -1.0, -0.4, 0.1, 1, 0.7, 1.1, 0, 1},
    [THRONG_SHAPE_OLD] = {0.35, 0.35, -0.8, .large_eyes = -0.4, .sagging = 1},
    [THRONG_SHAPE_LONG_NOSE] = {.long_nose = 1},
    [THRONG_SHAPE_BROAD_NOSE] = {.broad_nose = 1},
    [THRONG_SHAPE_FULL_LIPS] = {.full_lips = 1},
    [THRONG_SHAPE_SQUARE_JAW] = {.square_jaw = 1},
    [THRONG_SHAPE_LONG_FACE] = {.long_face = 1},
    [THRONG_SHAPE_WIDE_CHEEKS] = {.wide_cheeks = 1},
};

// The offset of a point of the face, which takes what is painted there with it.
static vec3 move_features(const features *f, vec3 p) {
    double front = smooth_ramp(30, 70, p.x), side = p.y < 0 ? -1 : 1;
    double nose = front * fmax(nose_relief(p), 0) / 22, wings = front * spot(p, 0, 7, 27, 17);
    double lips = front * spot(p, 0, -25, 30, 15), eye = front * spot(p, 32, 45, 19, 14);
    double jaw = bell(p.z + 42, 36) * smooth_ramp(-40, 10, p.x);
    double cheek = bell(p.z - 20, 32) * smooth_ramp(-30, 30, p.x);
    double jowl = bell(p.z + 22, 42) * smooth_ramp(-70, 10, p.x);
    double throat = bell(hypot(p.x - 52, p.z + 68), 24) * bell(p.y, 45);
    vec3 move = {0};
    move.x += nose * (4.2 * f->long_nose - 2.5 * f->broad_nose);
    move.z -= nose * 2.5 * f->long_nose;
    move.y += p.y * (0.3 * wings * f->broad_nose + 0.07 * lips * f->full_lips);
    move.x += 2.6 * lips * f->full_lips;
    move.z += (p.z + 25) * 0.36 * lips * f->full_lips;
    move.y += p.y * (0.085 * jaw * f->square_jaw + 0.06 * cheek * f->wide_cheeks);
    move.x += 3 * front *
              (spot(p, 0, -58, 30, 18) * f->square_jaw + spot(p, 42, 20, 22, 20) * f->wide_cheeks);
    move.z += 0.06 * f->long_face * fmin(p.z - 45, 0) * smooth_ramp(-50, 30, p.x);
    move.x -= 2.6 * front * f->soft_brow * spot(p, 18, 62, 32, 10);
    move.y += 0.12 * eye * f->large_eyes * (p.y - 32 * side);
    move.z += 0.22 * eye * f->large_eyes * (p.z - 45);
    move.y += p.y * jowl * (0.19 * f->plump + 0.03 * f->sagging);
    move.x += 5 * front * f->plump * spot(p, 42, -4, 20, 26);
    move = vec3_step(move, (vec3){11, 0, -11}, throat * (f->plump + 0.5 * f->sagging));
    move.z -= 4 * front * f->sagging * spot(p, 42, -30, 17, 28);
    move.x -= 2 * front * f->sagging * spot(p, 38, 20, 18, 14);
    double neck = smooth_ramp(0, -35, p.z + 0.55 * fmax(p.x, 0)) * f->slim_neck;
    return vec3_step(move, (vec3){p.x + 15, p.y, 0}, -0.12 * neck);
}

void throng_place_on_head(const throng_anatomy *bodies, draft_vertex *vertex, vec3 point) {
    for (int s = 0; s < THRONG_SHAPE_COUNT; s++) {
        const throng_anatomy *body = &bodies[s];
        // Whatever its size, the crown of a head is at the person's height.
        double scale = 1.02 + 0.02 * body->woman + 0.41 * body->child;
        vec3 moved = vec3_add(point, move_features(&features_by_shape[s], point));
        vertex->at[s] = (vec3){moved.x * scale - 4 * body->child + 9 * body->old, moved.y * scale,
                               1000 * THRONG_BASE_HEIGHT + (moved.z - 160) * scale};
    }
    vertex->weights[THRONG_HEAD] = 1;
}
