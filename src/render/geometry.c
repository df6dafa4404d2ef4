#include "render/geometry.h"

#include "base/memory.h"
#include "base/random.h"
#include "place/area.h"

#define SMOOTH_SIDES 10
#define PATCH_SIDES 16

// ---- The mesh ----

static bool has_room(throng_geometry *mesh, void *array, size_t count, size_t size) {
    if (!mesh->failed && !throng_reserve_items(NULL, array, count, size)) mesh->failed = true;
    return !mesh->failed;
}

void throng_geometry_end_part(throng_geometry *mesh) {
    if (!has_room(mesh, &mesh->parts, mesh->part_count + 1, sizeof *mesh->parts)) return;
    throng_part part = {.level = mesh->level};
    if (mesh->part_count > 0) {
        const throng_part *last = &mesh->parts[mesh->part_count - 1];
        part.first_index = last->first_index + last->index_count;
    }
    part.index_count = mesh->index_count - part.first_index;
    glm_aabb_invalidate(part.bounds);
    for (uint32_t i = part.first_index; i < mesh->index_count; i++) {
        float *position = mesh->vertices[mesh->indices[i]].position;
        glm_vec3_minv(part.bounds[0], position, part.bounds[0]);
        glm_vec3_maxv(part.bounds[1], position, part.bounds[1]);
    }
    if (part.index_count > 0) mesh->parts[mesh->part_count++] = part;
}

void throng_geometry_end_ceiling(throng_geometry *mesh) {
    uint32_t part = mesh->part_count;
    throng_geometry_end_part(mesh);
    if (part < mesh->part_count) mesh->parts[part].ceiling = true;
}

static void add_mark(throng_geometry *mesh, throng_marks *marks, throng_mark mark) {
    if (has_room(mesh, &marks->items, marks->count + 1, sizeof mark))
        marks->items[marks->count++] = mark;
}

// Any triangles that together have the ring as their border will do. Cutting off every other corner
// in turn makes far fewer long ones than a fan does, so less is drawn twice.
void throng_geometry_add_floor(throng_geometry *mesh, const throng_ring *ring) {
    for (uint32_t step = 1; step < ring->count; step *= 2)
        for (uint32_t i = 0; i + step < ring->count; i += 2 * step)
            for (uint32_t corner = i; corner <= i + 2 * step; corner += step) {
                throng_point point = ring->points[corner < ring->count ? corner : 0];
                add_mark(mesh, &mesh->floor,
                         (throng_mark){(float)(point.x - mesh->origin.x),
                                       (float)(point.y - mesh->origin.y), 0});
            }
}

void throng_geometry_release(throng_geometry *mesh) {
    throng_release(NULL, mesh->vertices);
    throng_release(NULL, mesh->indices);
    throng_release(NULL, mesh->parts);
    throng_release(NULL, mesh->floor.items);
    throng_release(NULL, mesh->shade.items);
    throng_release(NULL, mesh->lamps.items);
    *mesh = (throng_geometry){0};
}

// ---- Pens ----

static vec3s turn(throng_pen pen, vec3s v) {
    return throng_xyz(pen.cos * v.x - pen.sin * v.y, pen.sin * v.x + pen.cos * v.y, v.z);
}

static vec3s locate(throng_pen pen, vec3s v) { return glms_vec3_add(pen.origin, turn(pen, v)); }

throng_pen throng_pen_for(throng_geometry *mesh) {
    return (throng_pen){.mesh = mesh, .cos = 1, .openness = 1};
}

throng_pen throng_pen_moved(throng_pen pen, float x, float y, float z) {
    pen.origin = locate(pen, throng_xyz(x, y, z));
    return pen;
}

throng_pen throng_pen_turned(throng_pen pen, float degrees) {
    vec3s axis = turn(pen, throng_xyz(cosf(glm_rad(degrees)), sinf(glm_rad(degrees)), 0));
    pen.cos = axis.x;
    pen.sin = axis.y;
    return pen;
}

throng_pen throng_pen_with(throng_pen pen, uint32_t colour, throng_material material) {
    pen.colour = colour;
    pen.material = material;
    return pen;
}

throng_pen throng_pen_dimmed(throng_pen pen, float openness) {
    pen.openness *= openness;
    return pen;
}

void throng_add_lamp(throng_pen pen, vec3s position, float strength, float reach) {
    throng_lamps *lamps = &pen.mesh->lamps;
    if (!has_room(pen.mesh, &lamps->items, lamps->count + 1, sizeof *lamps->items)) return;
    throng_lamp lamp = {.position = locate(pen, position), .reach = reach};
    for (int c = 0; c < 3; c++)
        lamp.colour.raw[c] = strength * powf((float)(pen.colour >> (16 - 8 * c) & 255) / 255, 2.2F);
    lamps->items[lamps->count++] = lamp;
}

uint32_t throng_colour_mix(uint32_t from, uint32_t to, float amount) {
    uint32_t mixed = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        float channel = glm_lerpc((float)(from >> shift & 255), (float)(to >> shift & 255), amount);
        mixed |= (uint32_t)lroundf(channel) << shift;
    }
    return mixed;
}

float throng_roll(uint64_t *dice, float low, float high) {
    *dice = throng_mix(*dice);
    return low + (high - low) * (float)throng_uniform(*dice);
}

size_t throng_roll_below(uint64_t *dice, size_t count) {
    *dice = throng_mix(*dice);
    return (size_t)(throng_uniform(*dice) * (double)count);
}

// ---- Shapes ----

uint32_t throng_add_vertex(throng_pen pen, vec3s position, vec3s normal) {
    throng_geometry *mesh = pen.mesh;
    if (!has_room(mesh, &mesh->vertices, mesh->vertex_count + 1, sizeof *mesh->vertices)) return 0;
    throng_painted_vertex *vertex = &mesh->vertices[mesh->vertex_count];
    position = locate(pen, position);
    normal = glms_vec3_normalize(turn(pen, normal));
    for (int i = 0; i < 3; i++) {
        vertex->position[i] = position.raw[i];
        vertex->normal[i] = (int8_t)lroundf(127 * normal.raw[i]);
        vertex->colour[i] = (uint8_t)(pen.colour >> (16 - 8 * i));
    }
    vertex->material = (uint8_t)pen.material;
    vertex->openness = (uint8_t)lroundf(255 * glm_clamp_zo(pen.openness));
    return mesh->vertex_count++;
}

void throng_add_indices(throng_geometry *mesh, uint32_t a, uint32_t b, uint32_t c) {
    if (!has_room(mesh, &mesh->indices, mesh->index_count + 3, sizeof *mesh->indices)) return;
    mesh->indices[mesh->index_count++] = a;
    mesh->indices[mesh->index_count++] = b;
    mesh->indices[mesh->index_count++] = c;
}

static void join_last_four(throng_geometry *mesh) {
    uint32_t first = mesh->vertex_count - 4;
    throng_add_indices(mesh, first, first + 1, first + 2);
    throng_add_indices(mesh, first, first + 2, first + 3);
}

void throng_add_triangle(throng_pen pen, vec3s a, vec3s b, vec3s c) {
    vec3s normal = glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a));
    uint32_t first = throng_add_vertex(pen, a, normal);
    throng_add_vertex(pen, b, normal);
    throng_add_vertex(pen, c, normal);
    throng_add_indices(pen.mesh, first, first + 1, first + 2);
}

void throng_add_graded_quad(throng_pen pen, const vec3s corners[4], float near, float far) {
    vec3s normal = glms_vec3_cross(glms_vec3_sub(corners[2], corners[0]),
                                   glms_vec3_sub(corners[3], corners[1]));
    for (int i = 0; i < 4; i++)
        throng_add_vertex(throng_pen_dimmed(pen, i < 2 ? near : far), corners[i], normal);
    join_last_four(pen.mesh);
}

void throng_add_quad(throng_pen pen, vec3s a, vec3s b, vec3s c, vec3s d) {
    throng_add_graded_quad(pen, (vec3s[]){a, b, c, d}, 1, 1);
}

void throng_add_panel(throng_pen pen, float x0, float x1, float y, float z0, float z1) {
    throng_add_quad(pen, throng_xyz(x0, y, z0), throng_xyz(x1, y, z0), throng_xyz(x1, y, z1),
                    throng_xyz(x0, y, z1));
}

void throng_add_box(throng_pen pen, float x0, float x1, float y0, float y1, float z0, float z1) {
    vec3s low[] = {{{x0, y0, z0}}, {{x1, y0, z0}}, {{x1, y1, z0}}, {{x0, y1, z0}}};
    vec3s high[] = {{{x0, y0, z1}}, {{x1, y0, z1}}, {{x1, y1, z1}}, {{x0, y1, z1}}};
    for (int i = 0; i < 4; i++)
        throng_add_quad(pen, low[i], low[(i + 1) % 4], high[(i + 1) % 4], high[i]);
    throng_add_graded_quad(pen, high, 1, 1);
    if (pen.origin.z + z0 > 0) throng_add_graded_quad(pen, low, 0.6F, 0.6F);
}

void throng_add_area(throng_pen pen, const throng_area *area, throng_point pivot) {
    for (uint32_t edge = 0; edge < area->mesh.edge_count; edge += 3) {
        if (!area->ground[edge / 3]) continue;
        uint32_t first = pen.mesh->vertex_count;
        for (uint32_t i = 0; i < 3; i++) {
            throng_point at = throng_area_to_point(area, throng_tail(&area->mesh, edge + i));
            throng_add_vertex(pen, throng_xyz((float)(at.x - pivot.x), (float)(at.y - pivot.y), 0),
                              GLMS_ZUP);
        }
        throng_add_indices(pen.mesh, first, first + 1, first + 2);
    }
}

void throng_add_rod(throng_pen pen, vec3s from, vec3s to, float from_radius, float to_radius) {
    vec3s axis = glms_vec3_normalize(glms_vec3_sub(to, from));
    vec3s u =
        glms_vec3_normalize(glms_vec3_cross(axis, fabsf(axis.z) < 0.9F ? GLMS_ZUP : GLMS_XUP));
    vec3s v = glms_vec3_cross(axis, u);
    uint32_t sides = from_radius > 0.08F ? 8 : 4, first = pen.mesh->vertex_count;
    for (uint32_t i = 0; i < sides; i++) {
        float angle = 2 * GLM_PIf * (float)i / (float)sides;
        vec3s out = glms_vec3_muladds(u, cosf(angle), glms_vec3_scale(v, sinf(angle)));
        throng_add_vertex(pen, glms_vec3_muladds(out, from_radius, from), out);
        throng_add_vertex(pen, glms_vec3_muladds(out, to_radius, to), out);
        uint32_t here = first + 2 * i, next = first + 2 * ((i + 1) % sides);
        throng_add_indices(pen.mesh, here, next, next + 1);
        throng_add_indices(pen.mesh, here, next + 1, here + 1);
    }
}

static void add_lathe_band(throng_pen pen, const float from[2], const float to[2], int sides) {
    float half = GLM_PIf / (float)sides, out = to[1] - from[1], up = from[0] - to[0];
    bool flat = sides < SMOOTH_SIDES;
    float spread = flat ? 1 / cosf(half) : 1;
    for (int side = 0; side < sides; side++) {
        float middle = 2 * half * (float)side;
        for (int corner = 0; corner < 4; corner++) {
            const float *point = corner < 2 ? from : to;
            float angle = middle + (corner == 1 || corner == 2 ? half : -half);
            float facing = flat ? middle : angle, radius = spread * point[0];
            throng_add_vertex(pen, throng_xyz(radius * cosf(angle), radius * sinf(angle), point[1]),
                              throng_xyz(out * cosf(facing), out * sinf(facing), up));
        }
        join_last_four(pen.mesh);
    }
}

void throng_add_lathe(throng_pen pen, const float (*profile)[2], size_t count, int sides) {
    for (size_t i = 0; i + 1 < count; i++) {
        bool overhangs = profile[i + 1][0] - profile[i][0] > profile[i + 1][1] - profile[i][1];
        add_lathe_band(throng_pen_dimmed(pen, overhangs ? 0.7F : 1), profile[i], profile[i + 1],
                       sides);
    }
}

void throng_add_ball(throng_pen pen, vec3s centre, float radius) {
    const float r = radius,
                profile[][2] = {
                    {0, -r}, {0.7F * r, -0.7F * r}, {r, 0}, {0.7F * r, 0.7F * r}, {0, r}};
    throng_add_turned(throng_pen_moved(pen, centre.x, centre.y, centre.z), profile, 7);
}

void throng_add_arc(throng_pen pen, vec3s centre, float inner, float outer, float from, float to) {
    int steps = (int)ceilf((to - from) / 22.5F);
    for (int i = 0; i < steps; i++) {
        float a = glm_rad(glm_lerp(from, to, (float)i / (float)steps));
        float b = glm_rad(glm_lerp(from, to, (float)(i + 1) / (float)steps));
        vec3s start = throng_xyz(cosf(a), 0, sinf(a)), end = throng_xyz(cosf(b), 0, sinf(b));
        throng_add_quad(
            pen, glms_vec3_muladds(start, inner, centre), glms_vec3_muladds(start, outer, centre),
            glms_vec3_muladds(end, outer, centre), glms_vec3_muladds(end, inner, centre));
    }
}

void throng_pave(throng_pen pen, float x, float y) {
    throng_point middle = {pen.mesh->origin.x + pen.origin.x, pen.mesh->origin.y + pen.origin.y};
    throng_point corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = (throng_point){middle.x + (i % 3 ? x : -x), middle.y + (i < 2 ? -y : y)};
    throng_geometry_add_floor(pen.mesh, &(throng_ring){corners, 4, THRONG_OUTLINE});
}

// ---- Shade on the ground ----

static void add_shade_mark(throng_pen pen, vec3s at, float shade) {
    at = locate(pen, at);
    add_mark(pen.mesh, &pen.mesh->shade, (throng_mark){at.x, at.y, shade});
}

void throng_add_shade_strip(throng_pen pen, const vec3s corners[4], float shade) {
    static const int order[] = {0, 1, 2, 0, 2, 3};
    for (int i = 0; i < 6; i++) add_shade_mark(pen, corners[order[i]], order[i] < 2 ? shade : 0);
}

void throng_add_shade_patch(throng_pen pen, float x_radius, float y_radius, float fade,
                            float shade) {
    for (int i = 0; i < PATCH_SIDES; i++) {
        vec3s corners[4];
        for (int end = 0; end < 2; end++) {
            float angle = 2 * GLM_PIf * (float)(i + end) / PATCH_SIDES;
            float x = cosf(angle), y = sinf(angle);
            corners[end] = throng_xyz(x_radius * x, y_radius * y, 0);
            corners[3 - end] = throng_xyz((x_radius + fade) * x, (y_radius + fade) * y, 0);
            add_shade_mark(pen, corners[end], shade);
        }
        add_shade_mark(pen, GLMS_VEC3_ZERO, shade);
        throng_add_shade_strip(pen, corners, shade);
    }
}
