#include "render/solids.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/sort.h"
#include "render/vertex_array.h"

enum { WAVES = 4, WORTH_ASKING = 200 }; // Triangles in a part.
// Light changes little along a strip, such as a step or a cornice, though shadows cross it. It may
// be this many times as large as another triangle before all its pixels are lit.
#define STRIP_LEEWAY 5.0F
#define FLAT 0.97F // The length of the mean of a vertex's faces' normals, above which they are one.

// ---- Handing them to OpenGL ----

static void fill_buffer(GLuint *buffer, const void *data, size_t size) {
    if (!*buffer) glGenBuffers(1, buffer);
    glBindBuffer(GL_ARRAY_BUFFER, *buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, data, GL_STATIC_DRAW);
}

void throng_solids_upload(throng_solids *solids, throng_geometry *mesh) {
    // In the order of their locations in scenery.vert. Graded solids have one more.
    static const throng_attribute attributes[] = {
        {0, 3, GL_FLOAT, false, offsetof(throng_painted_vertex, position), 0},
        {1, 4, GL_BYTE, true, offsetof(throng_painted_vertex, normal), 0},
        {2, 4, GL_UNSIGNED_BYTE, false, offsetof(throng_painted_vertex, colour), 0},
    };
    fill_buffer(&solids->vertices, mesh->vertices, mesh->vertex_count * sizeof *mesh->vertices);
    fill_buffer(&solids->indices, mesh->indices, mesh->index_count * sizeof *mesh->indices);
    if (!solids->array)
        solids->array = throng_vertex_array(attributes, THRONG_COUNT(attributes), solids->indices);
    glBindVertexArray(solids->array);
    glBindVertexBuffer(0, solids->vertices, 0, sizeof *mesh->vertices);
    throng_release(NULL, solids->parts);
    solids->parts = mesh->parts;
    solids->part_count = mesh->part_count;
    mesh->parts = NULL;
}

void throng_solids_release(throng_solids *solids) {
    throng_release(NULL, solids->parts);
    throng_release(NULL, solids->sizes);
    solids->parts = NULL;
    solids->sizes = NULL;
}

// ---- Grading ----

static vec3s corner_of(const throng_geometry *mesh, const uint32_t *triangle, int corner) {
    const float *at = mesh->vertices[triangle[corner % 3]].position;
    return throng_xyz(at[0], at[1], at[2]);
}

// Twice the triangle's area in length.
static vec3s normal_of(const throng_geometry *mesh, const uint32_t *triangle) {
    vec3s first = corner_of(mesh, triangle, 0);
    return glms_vec3_cross(glms_vec3_sub(corner_of(mesh, triangle, 1), first),
                           glms_vec3_sub(corner_of(mesh, triangle, 2), first));
}

// How much more a triangle's width counts than its length. A pattern needs pixels for as long as
// there is room to see it.
static float fussiness_of(throng_material material) {
    switch (material) {
    case THRONG_PAINT:
    case THRONG_CLOTH:
    case THRONG_LEAVES:
    case THRONG_LANTERN: return 0;
    case THRONG_PLASTER:
    case THRONG_GLASS:
    case THRONG_GILT: return 4;
    default: return 24;
    }
}

static float size_of(const throng_geometry *mesh, const uint32_t *triangle, bool *is_strip) {
    float length = 1e-6F;
    for (int i = 0; i < 3; i++)
        length = fmaxf(length, glms_vec3_distance(corner_of(mesh, triangle, i),
                                                  corner_of(mesh, triangle, i + 1)));
    float width = glms_vec3_norm(normal_of(mesh, triangle)) / length;
    float patterned = width * fussiness_of(mesh->vertices[triangle[0]].material);
    *is_strip = length > STRIP_LEEWAY * fmaxf(width, patterned / 3);
    return fmaxf(length, *is_strip ? STRIP_LEEWAY * patterned : patterned);
}

// Sizes are rounded up to a few steps in each octave. Triangles that share vertices then mostly
// stay together, and the driver shades those once.
static void grade_part(const throng_geometry *mesh, throng_part *part, uint64_t *keys,
                       uint32_t *indices, float *sizes) {
    const uint32_t step = 1U << 21, count = part->index_count / 3;
    const uint32_t *old = mesh->indices + part->first_index;
    part->first_strip = part->first_index / 3;
    for (uint32_t i = 0; i < count; i++) {
        bool is_strip;
        float size = size_of(mesh, old + 3 * (size_t)i, &is_strip);
        part->first_strip += !is_strip;
        uint32_t bits;
        memcpy(&bits, &size, sizeof bits);
        keys[i] = (uint64_t)is_strip << 63 | (uint64_t)(~(bits | (step - 1)) & INT32_MAX) << 32 | i;
    }
    throng_sort_keys(keys, count);
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = ~(uint32_t)(keys[i] >> 32) & INT32_MAX;
        memcpy(&sizes[part->first_index / 3 + i], &bits, sizeof bits);
        memcpy(&indices[part->first_index + 3 * i], old + 3 * (keys[i] & UINT32_MAX),
               3 * sizeof *old);
    }
}

// A vertex shader is not told which side of a face it sees. So each vertex gets its faces' normal,
// or zero if they bend there, as round a rod, whose inside is never seen.
static bool upload_sides(throng_solids *solids, const throng_geometry *mesh) {
    vec4s *sums = throng_allocate(NULL, mesh->vertex_count, sizeof *sums);
    int8_t(*sides)[4] = throng_allocate(NULL, mesh->vertex_count, sizeof *sides);
    bool made = sums && sides;
    for (uint32_t i = 0; made && i < mesh->index_count; i += 3) {
        vec4s face = glms_vec4(glms_vec3_scale_as(normal_of(mesh, mesh->indices + i), 1), 1);
        for (uint32_t k = i; k < i + 3; k++)
            sums[mesh->indices[k]] = glms_vec4_add(sums[mesh->indices[k]], face);
    }
    for (uint32_t i = 0; made && i < mesh->vertex_count; i++)
        if (glms_vec3_norm(glms_vec3(sums[i])) > FLAT * sums[i].w)
            for (int c = 0; c < 3; c++) sides[i][c] = (int8_t)(127 * sums[i].raw[c] / sums[i].w);
    if (made) {
        fill_buffer(&solids->sides, sides, mesh->vertex_count * sizeof *sides);
        glEnableVertexAttribArray(3);
        glVertexAttribPointer(3, 4, GL_BYTE, GL_FALSE, 0, NULL);
    }
    throng_release(NULL, sums);
    throng_release(NULL, sides);
    return made;
}

bool throng_solids_upload_graded(throng_solids *solids, throng_geometry *mesh) {
    uint64_t *keys = throng_allocate(NULL, mesh->index_count / 3, sizeof *keys);
    uint32_t *indices = throng_allocate(NULL, mesh->index_count, sizeof *indices);
    solids->sizes = throng_allocate(NULL, mesh->index_count / 3, sizeof *solids->sizes);
    bool made = keys && indices && solids->sizes;
    if (made) {
        for (uint32_t i = 0; i < mesh->part_count; i++)
            grade_part(mesh, &mesh->parts[i], keys, indices, solids->sizes);
        if (mesh->index_count) memcpy(mesh->indices, indices, mesh->index_count * sizeof *indices);
        throng_solids_upload(solids, mesh);
    }
    throng_release(NULL, keys);
    throng_release(NULL, indices);
    return made && upload_sides(solids, mesh);
}

// ---- Drawing ----

static int compare_distances(const void *left, const void *right) {
    const throng_part *a = left, *b = right;
    if (a->distance != b->distance) return a->distance < b->distance ? -1 : 1;
    return a->first_index < b->first_index ? -1 : a->first_index > b->first_index;
}

void throng_solids_sort(throng_solids *solids, const throng_shot *shot) {
    const float *eye = shot->view.eye;
    for (uint32_t i = 0; i < solids->part_count; i++) {
        throng_part *part = &solids->parts[i];
        vec3s middle;
        glm_aabb_center(part->bounds, middle.raw);
        vec3s away =
            glms_vec3_sub(glms_vec3_add(middle, shot->offset), throng_xyz(eye[0], eye[1], eye[2]));
        part->distance = part->ceiling ? fabsf(away.z) : glms_vec3_norm(away);
    }
    if (solids->part_count)
        qsort(solids->parts, solids->part_count, sizeof *solids->parts, compare_distances);
}

static float distance_to(const throng_part *part, const throng_shot *shot) {
    vec3s gap;
    for (int i = 0; i < 3; i++) {
        float eye = shot->view.eye[i] - shot->offset.raw[i];
        gap.raw[i] = eye - glm_clamp(eye, part->bounds[0][i], part->bounds[1][i]);
    }
    return glms_vec3_norm(gap);
}

// The first triangle from `begin` on whose size is at most `size`.
static uint32_t first_within(const float *sizes, uint32_t begin, uint32_t end, float size) {
    while (begin < end) {
        uint32_t middle = begin + (end - begin) / 2;
        if (sizes[middle] > size) begin = middle + 1;
        else end = middle;
    }
    return begin;
}

static void draw_triangles(uint32_t begin, uint32_t end) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
    const void *first = (const void *)(3 * sizeof(uint32_t) * begin);
    glDrawElements(GL_TRIANGLES, (GLsizei)(3 * (end - begin)), GL_UNSIGNED_INT, first);
}

static bool is_in_view(throng_part *part, const throng_shot *shot, vec4 planes[6], bool ceilings) {
    return part->ceiling == ceilings && part->level <= shot->top_level &&
           glm_aabb_frustum(part->bounds, planes);
}

void throng_solids_draw(const throng_solids *solids, const float to_clip[16],
                        const throng_shot *shot, bool ceilings) {
    vec4 planes[6];
    throng_shot_sides(shot, to_clip, planes);
    glBindVertexArray(solids->array);
    for (uint32_t i = 0; i < solids->part_count; i++) {
        throng_part *part = &solids->parts[i];
        if (is_in_view(part, shot, planes, ceilings))
            draw_triangles(part->first_index / 3, (part->first_index + part->index_count) / 3);
    }
}

// Draws each part's box against the depths so far. One that the near plane might cut is not asked.
static void ask_what_shows(throng_part *begin, const throng_part *end, const throng_shot *shot,
                           GLuint program) {
    float corner =
        glms_vec3_norm(glms_vec3_add(shot->forward, glms_vec3_add(shot->right, shot->up)));
    glUseProgram(program);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glDepthMask(GL_FALSE);
    for (throng_part *part = begin; part < end; part++) {
        float clearance = corner * shot->near + 0.1F + 0.01F * glm_aabb_size(part->bounds);
        part->queried = part->in_view && part->index_count >= 3 * WORTH_ASKING &&
                        distance_to(part, shot) > clearance;
        if (!part->queried) continue;
        if (!part->query) glGenQueries(1, &part->query);
        glUniform3fv(0, 2, part->bounds[0]);
        glBeginQuery(GL_ANY_SAMPLES_PASSED, part->query);
        glDrawArrays(GL_TRIANGLE_STRIP, 0, 14);
        glEndQuery(GL_ANY_SAMPLES_PASSED);
    }
    glDepthMask(GL_TRUE);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

static void draw_shading(const throng_solids *solids, const throng_part *part,
                         const throng_shot *shot, int shading, bool fast) {
    float pixel = fmaxf(distance_to(part, shot), shot->near) / shot->view.pixels_per_metre;
    if (fast) pixel *= 2;
    const uint32_t ends[] = {part->first_index / 3, part->first_strip,
                             (part->first_index + part->index_count) / 3};
    if (part->queried) glBeginConditionalRender(part->query, GL_QUERY_WAIT);
    for (int strips = 0; strips < 2; strips++) {
        // The sizes on screen, in pixels, at which each shading gives way to the next.
        const float limits[THRONG_SHADINGS + 1] = {INFINITY, strips ? 100 * STRIP_LEEWAY : 100, 16,
                                                   0};
        uint32_t end = ends[strips + 1];
        uint32_t begin = first_within(solids->sizes, ends[strips], end, limits[shading] * pixel);
        end = first_within(solids->sizes, begin, end, limits[shading + 1] * pixel);
        if (begin < end) draw_triangles(begin, end);
    }
    if (part->queried) glEndConditionalRender();
}

// Parts go in waves, from near to far, and each wave is tried against those before it.
void throng_solids_draw_graded(throng_solids *solids, const throng_solids_programs *programs,
                               const throng_shot *shot, bool fast) {
    vec4 planes[6];
    throng_shot_sides(shot, shot->view.to_clip, planes);
    throng_part *begin = solids->parts, *last = begin + solids->part_count;
    uint32_t total = 0;
    for (throng_part *part = begin; part < last; part++) {
        part->in_view = is_in_view(part, shot, planes, false);
        part->queried = false;
        if (part->in_view) total += part->index_count;
    }
    glBindVertexArray(solids->array);
    for (throng_part *end = begin; begin < last; begin = end) {
        for (uint32_t taken = 0; end < last && taken <= total / WAVES; end++)
            if (end->in_view) taken += end->index_count;
        if (begin > solids->parts && programs->box) ask_what_shows(begin, end, shot, programs->box);
        for (int shading = 0; shading < THRONG_SHADINGS; shading++) {
            glUseProgram(programs->shadings[shading]);
            for (const throng_part *part = begin; part < end; part++)
                if (part->in_view) draw_shading(solids, part, shot, shading, fast);
        }
    }
}
