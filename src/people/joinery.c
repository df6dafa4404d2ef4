#include "people/joinery.h"

#include "base/memory.h"

enum { MOST_POINTS = 48 };

static const struct fineness {
    int tube_sides, hoop_steps, bend_steps;
    double thicken; // Far off, a tube that is true to size flickers between the samples.
} finenesses[THRONG_SEAT_LEVELS] = {{10, 48, 5, 1},  {6, 32, 3, 1},  {5, 24, 2, 1.05},
                                    {4, 14, 1, 1.2}, {3, 8, 0, 1.6}, {3, 5, 0, 3}};

static void add_vertex(throng_joinery *j, vec3 at, vec3 normal) {
    throng_seat_meshes *m = j->meshes;
    j->failed = j->failed || !throng_reserve(NULL, m->vertices, m->vertex_count + 1);
    if (j->failed) return;
    m->vertices[m->vertex_count++] = (throng_seat_vertex){
        .position = {(float)at.x, (float)(j->side * at.y), (float)at.z},
        .normal = {(float)normal.x, (float)(j->side * normal.y), (float)normal.z},
        .material = (uint8_t)j->material};
}

static void add_triangle(throng_joinery *j, uint32_t a, uint32_t b, uint32_t c) {
    throng_seat_meshes *m = j->meshes;
    j->failed = j->failed || !throng_reserve(NULL, m->indices, m->index_count + 3);
    if (j->failed) return;
    m->indices[m->index_count++] = a;
    m->indices[m->index_count++] = j->side > 0 ? b : c;
    m->indices[m->index_count++] = j->side > 0 ? c : b;
}

// Joins the last `rings` rings of vertices, which run anticlockwise when seen from beyond the last.
static void join_rings(throng_joinery *j, int rings, int sides, bool capped) {
    if (j->failed) return;
    uint32_t first = j->meshes->vertex_count - (uint32_t)(rings * sides);
    uint32_t last = j->meshes->vertex_count - (uint32_t)sides;
    for (uint32_t ring = first; ring < last; ring += sides)
        for (int k = 0; k < sides; k++) {
            uint32_t a = ring + k, b = ring + (k + 1) % sides;
            add_triangle(j, a, b, b + sides);
            add_triangle(j, a, b + sides, a + sides);
        }
    // Strips from side to side, since a fan would cut across a face that is curved.
    for (int k = 0; capped && 2 * k + 2 < sides; k++) {
        uint32_t a = k, b = k + 1, c = sides - 2 - k, d = sides - 1 - k;
        add_triangle(j, last + a, last + b, last + d);
        add_triangle(j, first + a, first + d, first + b);
        if (b == c) break;
        add_triangle(j, last + b, last + c, last + d);
        add_triangle(j, first + b, first + d, first + c);
    }
}

static void sweep(throng_joinery *j, const vec3 *path, int count, double radius, int sides,
                  bool capped) {
    vec3 across = {0.31, 0.9, 0.17}; // Along no tube.
    for (int i = 0; i < count; i++) {
        vec3 before = i > 0 ? vec3_unit(vec3_sub(path[i], path[i - 1])) : (vec3){0};
        vec3 after = i + 1 < count ? vec3_unit(vec3_sub(path[i + 1], path[i])) : (vec3){0};
        vec3 along = vec3_unit(vec3_add(before, after));
        across = vec3_unit(vec3_step(across, along, -vec3_dot(across, along)));
        for (int k = 0; k < sides; k++) {
            double angle = 2 * HALF_TURN * k / sides;
            vec3 out =
                vec3_step(vec3_scale(across, cos(angle)), vec3_cross(along, across), sin(angle));
            add_vertex(j, vec3_step(path[i], out, radius), out);
        }
    }
    join_rings(j, count, sides, capped);
}

static vec3 towards(vec3 from, vec3 to, double distance) {
    return vec3_mix(from, to, fmin(distance / vec3_length(vec3_sub(to, from)), 0.48));
}

void throng_join_tube(throng_joinery *j, const vec3 *points, size_t count, double radius,
                      double bend) {
    const struct fineness *f = &finenesses[j->level];
    vec3 path[MOST_POINTS] = {points[0]};
    int length = 1;
    for (size_t i = 1; i + 1 < count && length + f->bend_steps + 2 <= MOST_POINTS; i++) {
        vec3 from = towards(points[i], points[i - 1], bend);
        vec3 to = towards(points[i], points[i + 1], bend);
        for (int s = 0; s <= f->bend_steps; s++) {
            double t = f->bend_steps ? (double)s / f->bend_steps : 0.5;
            path[length++] = vec3_mix(vec3_mix(from, points[i], t), vec3_mix(points[i], to, t), t);
        }
    }
    path[length++] = points[count - 1];
    sweep(j, path, length, radius * f->thicken, f->tube_sides, f->bend_steps > 1);
}

void throng_join_wire(throng_joinery *j, vec3 from, vec3 to, double radius) {
    sweep(j, (const vec3[]){from, to}, 2, radius, 3, false);
}

void throng_join_hoop(throng_joinery *j, vec3 centre, double radius, double deep, double wide) {
    const struct fineness *f = &finenesses[j->level];
    int steps = radius > 0.1 ? f->hoop_steps : f->hoop_steps / 3 + 2;
    radius -= deep * (f->thicken - 1); // So that it reaches no further.
    for (int i = 0; i <= steps; i++) {
        double round = 2 * HALF_TURN * i / steps;
        const vec3 out = {cos(round), 0, sin(round)}, left = {0, 1, 0};
        for (int k = 0; k < f->tube_sides; k++) {
            double c = cos(2 * HALF_TURN * k / f->tube_sides);
            double s = -sin(2 * HALF_TURN * k / f->tube_sides);
            vec3 at = vec3_step(centre, out, radius + f->thicken * deep * c);
            add_vertex(j, vec3_step(at, left, -f->thicken * wide * s),
                       vec3_unit(vec3_step(vec3_scale(out, wide * c), left, -deep * s)));
        }
    }
    join_rings(j, steps + 1, f->tube_sides, false);
}

// A pad is made flat, with its thinnest axis along z. This turns it to that axis and back.
static vec3 cycled(vec3 v, int times) {
    for (int i = 0; i < times; i++) v = (vec3){v.z, v.x, v.y};
    return v;
}

static void add_pad_vertex(throng_joinery *j, const throng_pad *pad, vec3 at, vec3 normal) {
    at.x += pad->wrap * square(at.y / pad->half.y);
    normal.y -= normal.x * 2 * pad->wrap * at.y / square(pad->half.y);
    double c = cos(pad->lean), s = sin(pad->lean);
    add_vertex(
        j, vec3_add(pad->centre, (vec3){c * at.x - s * at.z, at.y, s * at.x + c * at.z}),
        vec3_unit((vec3){c * normal.x - s * normal.z, normal.y, s * normal.x + c * normal.z}));
}

// One ring of a flat pad. `rise` goes from a quarter turn below its rim to a quarter turn above.
static void add_pad_ring(throng_joinery *j, const throng_pad *pad, int turns, double rise,
                         int steps, int spans) {
    vec3 half = cycled(pad->half, (3 - turns) % 3);
    double edge = steps > 1 ? fmin(0.9 * half.z, 0.018) : 0, corner = steps ? pad->corner : 0;
    for (int quarter = 0; quarter < 4; quarter++) {
        double sx = quarter == 0 || quarter == 3 ? 1 : -1, sy = quarter < 2 ? 1 : -1;
        // The edges along x have points of their own, so that a back rest can curve.
        for (int k = 0; k <= steps + spans; k++) {
            int from_end = quarter % 2 ? steps + spans - k : k;
            double angle = HALF_TURN / 2 * (steps ? fmin((double)from_end / steps, 1) : 0.5);
            double along = from_end > steps ? 1 - (from_end - steps) / (spans + 0.5) : 1;
            double reach = corner - edge * (1 - cos(rise));
            vec3 at = {sx * (along * (half.x - corner) + reach * cos(angle)),
                       sy * (half.y - corner + reach * sin(angle)),
                       copysign(half.z - edge, rise) + edge * sin(rise)};
            vec3 normal = {sx * cos(angle) * cos(rise), sy * sin(angle) * cos(rise), sin(rise)};
            add_pad_vertex(j, pad, cycled(at, turns), cycled(normal, turns));
        }
    }
}

void throng_join_pad(throng_joinery *j, throng_pad pad) {
    static const double rounded[] = {-90, -45, -5, 5, 45, 90}, square_edged[] = {-70, 70};
    int turns = pad.half.x < pad.half.z ? 1 : pad.half.y < pad.half.z ? 2 : 0;
    int steps = finenesses[j->level].bend_steps, spans = pad.wrap != 0 ? (steps + 1) / 2 : 0;
    int rings = steps > 1 ? COUNT_OF(rounded) : COUNT_OF(square_edged);
    if (steps == 0) pad.wrap = 0;
    for (int r = 0; r < rings; r++)
        add_pad_ring(j, &pad, turns, DEGREE * (steps > 1 ? rounded : square_edged)[r], steps,
                     spans);
    join_rings(j, rings, 4 * (steps + spans + 1), true);
}
