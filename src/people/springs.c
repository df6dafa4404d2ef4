#include "people/springs.h"

double throng_springs_satisfy(const throng_spring *springs, uint32_t count, double give,
                              vec3 *masses) {
    double worst = 0;
    for (const throng_spring *s = springs; s < springs + count; s++) {
        vec3 *from = &masses[s->ends[0]], *to = &masses[s->ends[1]], along = vec3_sub(*to, *from);
        double squared = vec3_dot(along, along);
        bool stretched = squared > square(give * s->longest);
        if (!stretched && (squared >= square(s->shortest) || squared == 0)) continue;
        double excess = 1 - (stretched ? give * s->longest : s->shortest) / sqrt(squared);
        *from = vec3_step(*from, along, excess * s->shares[0]);
        *to = vec3_step(*to, along, -excess * s->shares[1]);
        if (excess > worst) worst = excess;
    }
    return worst;
}

static double larger(double a, double b) { return a > b ? a : b; }
static double longest_of(vec3 radii) { return larger(radii.x, larger(radii.y, radii.z)); }

// Gives how far along the sweep a point is, measuring each axis in its own radius.
static vec3 gradient_of(const throng_ellipsoid *solid, vec3 along, double margin) {
    vec3 mean = vec3_mix(solid->radii[0], solid->radii[1], 0.5), gradient = {0};
    const double radii[3] = {mean.x, mean.y, mean.z};
    for (int a = 0; a < 3; a++)
        gradient = vec3_step(gradient, solid->axes[a],
                             vec3_dot(along, solid->axes[a]) / square(radii[a] + margin));
    return vec3_scale(gradient, 1 / larger(vec3_dot(gradient, along), 1e-12));
}

void throng_ellipsoid_repel(const throng_ellipsoid *solid, double margin, vec3 *masses,
                            uint32_t count) {
    vec3 start = solid->ends[0], along = vec3_sub(solid->ends[1], start);
    vec3 gradient = gradient_of(solid, along, margin);
    double reach = larger(longest_of(solid->radii[0]), longest_of(solid->radii[1])) + margin;
    vec3 middle = vec3_step(start, along, 0.5);
    vec3 half = {fabs(along.x) / 2 + reach, fabs(along.y) / 2 + reach, fabs(along.z) / 2 + reach};
    for (vec3 *mass = masses; mass < masses + count; mass++) {
        if (fabs(mass->z - middle.z) > half.z || fabs(mass->y - middle.y) > half.y ||
            fabs(mass->x - middle.x) > half.x)
            continue;
        vec3 from_start = vec3_sub(*mass, start);
        double t = saturate(vec3_dot(from_start, gradient));
        vec3 out = vec3_step(from_start, along, -t);
        if (vec3_dot(out, out) >= square(reach)) continue;
        vec3 radii = vec3_mix(solid->radii[0], solid->radii[1], t);
        double squared = square(vec3_dot(out, solid->axes[0]) / (radii.x + margin)) +
                         square(vec3_dot(out, solid->axes[1]) / (radii.y + margin)) +
                         square(vec3_dot(out, solid->axes[2]) / (radii.z + margin));
        if (squared < 1 && squared > 0) *mass = vec3_step(*mass, out, 1 / sqrt(squared) - 1);
    }
}
