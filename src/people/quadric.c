#include "people/quadric.h"

static void add_to_plane(quadric_plane *sum, quadric_plane more, double weight) {
    sum->slope = vec3_step(sum->slope, more.slope, weight);
    sum->height += weight * more.height;
}

static void add_square(throng_quadric *sum, quadric_plane plane, double weight) {
    vec3 s = plane.slope, weighted = vec3_scale(s, weight);
    sum->xx += weighted.x * s.x;
    sum->yy += weighted.y * s.y;
    sum->zz += weighted.z * s.z;
    sum->xy += weighted.x * s.y;
    sum->xz += weighted.x * s.z;
    sum->yz += weighted.y * s.z;
    add_to_plane(&sum->linear, (quadric_plane){vec3_scale(s, 2), plane.height},
                 weight * plane.height);
}

void throng_quadric_add_plane(throng_quadric *sum, vec3 normal, vec3 through, double weight) {
    add_square(sum, (quadric_plane){normal, -vec3_dot(normal, through)}, weight);
}

throng_quadric throng_quadric_of_triangle(const quadric_point *a, const quadric_point *b,
                                          const quadric_point *c) {
    vec3 ab = vec3_sub(b->place, a->place), ac = vec3_sub(c->place, a->place);
    vec3 cross = vec3_cross(ab, ac), normal = vec3_unit(cross);
    throng_quadric q = {.area = vec3_length(cross) / 2};
    if (q.area < 1e-6) return (throng_quadric){0};
    throng_quadric_add_plane(&q, normal, a->place, q.area);
    vec3 towards_b = vec3_scale(vec3_cross(ac, normal), 0.5 / q.area);
    vec3 towards_c = vec3_scale(vec3_cross(normal, ab), 0.5 / q.area);
    for (int i = 0; i < QUADRIC_VALUES; i++) {
        vec3 slope = vec3_step(vec3_scale(towards_b, b->values[i] - a->values[i]), towards_c,
                               c->values[i] - a->values[i]);
        quadric_plane plane = {slope, a->values[i] - vec3_dot(slope, a->place)};
        add_square(&q, plane, q.area);
        add_to_plane(&q.values[i], plane, q.area);
    }
    return q;
}

void throng_quadric_add(throng_quadric *sum, const throng_quadric *more) {
    sum->xx += more->xx;
    sum->yy += more->yy;
    sum->zz += more->zz;
    sum->xy += more->xy;
    sum->xz += more->xz;
    sum->yz += more->yz;
    sum->area += more->area;
    add_to_plane(&sum->linear, more->linear, 1);
    for (int i = 0; i < QUADRIC_VALUES; i++) add_to_plane(&sum->values[i], more->values[i], 1);
}

double throng_quadric_error(const throng_quadric *q, const quadric_point *point) {
    vec3 p = point->place;
    double error = p.x * (q->xx * p.x + 2 * (q->xy * p.y + q->xz * p.z)) +
                   p.y * (q->yy * p.y + 2 * q->yz * p.z) + q->zz * p.z * p.z +
                   vec3_dot(q->linear.slope, p) + q->linear.height;
    // The planes are summed before they meet the place, which is much less work.
    quadric_plane sum = {0};
    double squares = 0;
    for (int i = 0; i < QUADRIC_VALUES; i++) {
        add_to_plane(&sum, q->values[i], point->values[i]);
        squares += square(point->values[i]);
    }
    error += q->area * squares - 2 * (vec3_dot(sum.slope, p) + sum.height);
    return error > 0 ? error : 0;
}
