// Raising a plan. Small holes in the ground become solid blocks. Every other border gets a wall
// just outside it, with lawn beyond. Nothing stands where a person may.
#include "render/models.h"

#define THICKNESS 0.24F
#define THINNEST 0.01F
#define LARGEST_BLOCK 120.0F // Square metres, unless it is no thicker than a wall or a bench.
#define MAX_BLOCK_CORNERS 512
#define EDGES_IN_PART 256
#define SHADE_REACH 0.9F
#define FACE_COLOUR 0xf4f1ea
#define TOP_COLOUR 0x5a5856

typedef struct border {
    throng_pen pen;
    const throng_area *ground;
    const throng_ring *ring; // The ground is on its left.
} border;

static vec3s corner(const border *line, uint32_t i) {
    throng_point point = line->ring->points[i % line->ring->count];
    throng_point origin = line->pen.mesh->origin;
    return throng_xyz((float)(point.x - origin.x), (float)(point.y - origin.y), 0);
}

static vec3s raised(vec3s point) { return throng_xyz(point.x, point.y, THRONG_WALL_HEIGHT); }

static float left_of(vec3s a, vec3s b, vec3s point) {
    return (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
}

static vec3s outwards(const border *line, uint32_t edge) {
    vec3s along = glms_vec3_sub(corner(line, edge + 1), corner(line, edge));
    return glms_vec3_normalize(throng_xyz(along.y, -along.x, 0));
}

// Where corner i goes when both its edges move out by a metre, cut short at a spike.
static vec3s mitre(const border *line, uint32_t i) {
    vec3s before = outwards(line, i + line->ring->count - 1), after = outwards(line, i);
    float bend = fmaxf(1 + glms_vec3_dot(before, after), 0.5F);
    return glms_vec3_divs(glms_vec3_add(before, after), bend);
}

static void add_face(throng_pen pen, vec3s a, vec3s b) {
    throng_add_graded_quad(throng_pen_with(pen, FACE_COLOUR, THRONG_PAINT),
                           (vec3s[]){a, b, raised(b), raised(a)}, 0.72F, 1);
}

static void add_inner_face(const border *line, uint32_t edge) {
    vec3s a = corner(line, edge), b = corner(line, edge + 1);
    vec3s strip[] = {a, b, glms_vec3_muladds(mitre(line, edge + 1), -SHADE_REACH, b),
                     glms_vec3_muladds(mitre(line, edge), -SHADE_REACH, a)};
    add_face(line->pen, a, b);
    throng_add_shade_strip(line->pen, strip, 0.55F);
}

// ---- Walls ----

static bool crosses_ground(const border *line, vec3s a, vec3s b) {
    throng_point origin = line->pen.mesh->origin;
    int probes = 2 + (int)fminf(2 * glms_vec3_distance(a, b), 64);
    for (int i = 0; i < probes; i++) {
        vec3s at = glms_vec3_lerp(a, b, ((float)i + 0.5F) / (float)probes);
        if (throng_area_contains(line->ground, (throng_point){origin.x + at.x, origin.y + at.y}))
            return true;
    }
    return false;
}

// Where there is more ground close behind an edge, its wall is made thinner until it fits.
static void add_wall(const border *line, uint32_t edge) {
    vec3s a = corner(line, edge), b = corner(line, edge + 1);
    vec3s a_out = mitre(line, edge), b_out = mitre(line, edge + 1), c, d;
    float thickness = THICKNESS / 0.6F;
    do {
        thickness *= 0.6F;
        c = glms_vec3_muladds(b_out, thickness, b);
        d = glms_vec3_muladds(a_out, thickness, a);
    } while (thickness > THINNEST && crosses_ground(line, d, c));
    add_inner_face(line, edge);
    add_face(line->pen, b, c);
    add_face(line->pen, c, d);
    add_face(line->pen, d, a);
    throng_add_quad(line->pen, raised(a), raised(b), raised(c), raised(d));
}

// ---- Blocks ----

static bool encloses(const border *line, throng_point point) {
    const throng_ring *ring = line->ring;
    bool inside = false;
    for (uint32_t i = 0; i < ring->count; i++) {
        throng_point a = ring->points[i], b = ring->points[(i + 1) % ring->count];
        if ((a.y > point.y) != (b.y > point.y) &&
            point.x < a.x + (b.x - a.x) * (point.y - a.y) / (b.y - a.y))
            inside = !inside;
    }
    return inside;
}

static bool is_block(const border *line, const throng_ring *rings) {
    if (line->ring->kind == THRONG_OUTLINE || line->ring->count > MAX_BLOCK_CORNERS) return false;
    float area = 0, length = 0;
    for (uint32_t i = 0; i < line->ring->count; i++) {
        area -= left_of(corner(line, 0), corner(line, i), corner(line, i + 1)) / 2;
        length += glms_vec3_distance(corner(line, i), corner(line, i + 1));
    }
    if (area > LARGEST_BLOCK && area > length / 2) return false;
    // Its top would hide an island of ground. Outlines come first, and the hole is one of `rings`.
    for (const throng_ring *outline = rings; outline->kind == THRONG_OUTLINE; outline++)
        if (encloses(line, outline->points[0])) return false;
    return true;
}

static bool is_ear(const vec3s *corners, uint32_t count, uint32_t tip) {
    vec3s a = corners[(tip + count - 1) % count], b = corners[tip], c = corners[(tip + 1) % count];
    if (left_of(a, b, c) > 0) return false;
    for (uint32_t i = 2; i + 1 < count; i++) {
        vec3s other = corners[(tip + i) % count];
        if (glms_vec3_eqv(other, a) || glms_vec3_eqv(other, b) || glms_vec3_eqv(other, c)) continue;
        if (left_of(a, b, other) <= 0 && left_of(b, c, other) <= 0 && left_of(c, a, other) <= 0)
            return false;
    }
    return true;
}

// Clips ears from the clockwise ring. If rounding leaves none, the sliver that remains stays open.
static void add_top(const border *line) {
    vec3s corners[MAX_BLOCK_CORNERS];
    uint32_t count = line->ring->count;
    for (uint32_t i = 0; i < count; i++) corners[i] = raised(corner(line, i));
    for (uint32_t tip = 0, misses = 0; count >= 3 && misses < count; tip = (tip + 1) % count) {
        misses++;
        if (!is_ear(corners, count, tip)) continue;
        throng_add_triangle(line->pen, corners[(tip + count - 1) % count], corners[tip],
                            corners[(tip + 1) % count]);
        count--;
        for (uint32_t i = tip; i < count; i++) corners[i] = corners[i + 1];
        misses = 0;
    }
}

void throng_model_plan(throng_geometry *mesh, const throng_area *ground) {
    uint32_t ring_count = 0, edges = 0;
    const throng_ring *rings = throng_area_rings(ground, &ring_count);
    throng_pen pen = throng_pen_with(throng_pen_for(mesh), TOP_COLOUR, THRONG_PAINT);
    for (uint32_t i = 0; i < ring_count; i++) {
        border line = {pen, ground, &rings[i]};
        bool block = is_block(&line, rings);
        throng_geometry_add_floor(mesh, line.ring);
        if (block) add_top(&line);
        for (uint32_t edge = 0; edge < line.ring->count; edge++) {
            if (block) add_inner_face(&line, edge);
            else add_wall(&line, edge);
            if (++edges % EDGES_IN_PART == 0) throng_geometry_end_part(mesh);
        }
    }
    throng_geometry_end_part(mesh);
}
