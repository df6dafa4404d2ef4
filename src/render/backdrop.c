#include "render/backdrop.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/random.h"
#include "render/bounds.h"
#include "render/models.h"

#define CROWD_HEIGHT 2.1F
#define CROWD_MARGIN 2.0F
#define CEILING_SAMPLES 0x9 // The first and the last of four.

static throng_extents extents_of(const throng_geometry *mesh, throng_place_bounds bounds) {
    throng_box ground = bounds.plan;
    float top = (float)(bounds.highest - bounds.lowest) + CROWD_HEIGHT;
    float x = (float)(ground.x1 - ground.x0) / 2 + CROWD_MARGIN;
    float y = (float)(ground.y1 - ground.y0) / 2 + CROWD_MARGIN;
    throng_extents extents = {
        .origin = mesh->origin, .base = mesh->base, .crowd = {{-x, -y, 0}, {x, y, top}}};
    memcpy(extents.scenery, extents.crowd, sizeof extents.crowd);
    for (uint32_t i = 0; i < mesh->part_count; i++)
        glm_aabb_merge(extents.scenery, mesh->parts[i].bounds, extents.scenery);
    return extents;
}

// ---- Handing it to OpenGL ----

static void add_attribute(GLuint location, int components, GLenum type, size_t offset) {
    glEnableVertexAttribArray(location);
    glVertexAttribFormat(location, components, type, type == GL_UNSIGNED_BYTE, (GLuint)offset);
    glVertexAttribBinding(location, 0);
}

// Makes the buffer, unless it has been made before.
static void fill_buffer(GLuint *buffer, GLenum target, const void *data, size_t size) {
    if (!*buffer) glGenBuffers(1, buffer);
    glBindBuffer(target, *buffer);
    glBufferData(target, (GLsizeiptr)size, data, GL_STATIC_DRAW);
}

static GLuint upload_marks(throng_marks marks) {
    GLuint array = 0, buffer = 0;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    fill_buffer(&buffer, GL_ARRAY_BUFFER, marks.items, marks.count * sizeof *marks.items);
    glBindVertexBuffer(0, buffer, 0, sizeof *marks.items);
    add_attribute(0, 3, GL_FLOAT, 0);
    return array;
}

// Takes the mesh's parts.
static void upload_solids(throng_solids *solids, throng_geometry *mesh) {
    if (!solids->array) glGenVertexArrays(1, &solids->array);
    glBindVertexArray(solids->array);
    fill_buffer(&solids->vertices, GL_ARRAY_BUFFER, mesh->vertices,
                mesh->vertex_count * sizeof *mesh->vertices);
    fill_buffer(&solids->indices, GL_ELEMENT_ARRAY_BUFFER, mesh->indices,
                mesh->index_count * sizeof *mesh->indices);
    glBindVertexBuffer(0, solids->vertices, 0, sizeof *mesh->vertices);
    add_attribute(0, 3, GL_FLOAT, offsetof(throng_painted_vertex, position));
    add_attribute(1, 4, GL_BYTE, offsetof(throng_painted_vertex, normal));
    add_attribute(2, 4, GL_UNSIGNED_BYTE, offsetof(throng_painted_vertex, colour));
    throng_release(NULL, solids->parts);
    solids->parts = mesh->parts;
    solids->part_count = mesh->part_count;
    mesh->parts = NULL;
}

static void upload(throng_backdrop *backdrop, throng_geometry *mesh) {
    upload_solids(&backdrop->fixed, mesh);
    backdrop->floor = upload_marks(mesh->floor);
    backdrop->floor_count = mesh->floor.count;
    backdrop->shade = upload_marks(mesh->shade);
    backdrop->shade_count = mesh->shade.count;
    backdrop->lamps = mesh->lamps;
    mesh->lamps = (throng_lamps){0};
}

// What each landscape's solids, floor and surroundings are compiled with. A forest has no floor.
static const struct {
    const char *solid, *paving, *lawn;
} landscapes[] = {
    [THRONG_TOWN] = {"#define TOWN\n", "#define TOWN\n", NULL},
    [THRONG_STADIUM] = {"#define TOWN\n", "#define PITCH\n", NULL},
    [THRONG_MOSQUE] = {"#define TOWN\n", "#define MARBLE\n", "#define DESERT\n"},
    [THRONG_OPEN_GROUND] = {"#define TOWN\n", "#define MEADOW\n", NULL},
    [THRONG_FOREST] = {"#define TOWN\n#define FOREST\n", "#define MEADOW\n", NULL},
};

static throng_status build_programs(throng_backdrop *backdrop, const throng_scenery *town,
                                    throng_error *err) {
    const char *studio = backdrop->studio ? "#define STUDIO\n" : NULL;
    const struct {
        GLuint *program;
        const char *vertex, *fragment, *defines;
    } list[] = {
        {&backdrop->programs.solid, "scenery.vert", "scenery.frag",
         town ? landscapes[town->landscape].solid : NULL},
        {&backdrop->programs.shadow, "scenery_shadow.vert", NULL, NULL},
        {&backdrop->programs.floor, "mark.vert", NULL, NULL},
        {&backdrop->programs.shade, "mark.vert", "mark.frag", NULL},
        {&backdrop->programs.paving, "screen.vert", "ground.frag",
         studio ? studio
         : town ? landscapes[town->landscape].paving
                : "#define FLOOR\n"},
        {&backdrop->programs.lawn, "screen.vert", "ground.frag",
         studio || !town ? studio : landscapes[town->landscape].lawn},
        {&backdrop->programs.sky, "screen.vert", "sky.frag", studio},
    };
    for (size_t i = 0; i < THRONG_COUNT(list); i++) {
        throng_status status = throng_gl_program(list[i].vertex, list[i].fragment, list[i].defines,
                                                 list[i].program, err);
        if (status != THRONG_OK) return status;
    }
    if (town && !studio) {
        double x = backdrop->extents.origin.x, y = backdrop->extents.origin.y;
        throng_box square = town->square;
        glUseProgram(backdrop->programs.paving);
        if (town->landscape == THRONG_TOWN)
            glUniform4f(1, (float)(square.x0 - x), (float)(square.y0 - y), (float)(square.x1 - x),
                        (float)(square.y1 - y));
        glUniform2f(2, (float)(town->centre.x - x), (float)(town->centre.y - y));
    }
    return throng_gl_check("uploading the scenery", err);
}

throng_status throng_backdrop_init(throng_backdrop *backdrop, const throng_place *place,
                                   const throng_scenery *scenery, bool studio, throng_error *err) {
    memset(backdrop, 0, sizeof *backdrop);
    throng_link_def link;
    backdrop->studio = studio;
    backdrop->bare = studio && !throng_place_link(place, 0, &link, sizeof link);
    throng_place_bounds bounds = throng_place_bounds_of(place);
    throng_box box = bounds.plan;
    throng_geometry mesh = {.origin = {(box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2},
                            .base = bounds.lowest};
    throng_model_place(&mesh, place, scenery);
    bool modelled = !mesh.failed;
    if (modelled) {
        backdrop->extents = extents_of(&mesh, bounds);
        memcpy(backdrop->own_bounds, backdrop->extents.scenery, sizeof backdrop->own_bounds);
        upload(backdrop, &mesh);
    }
    throng_geometry_release(&mesh);
    return modelled ? build_programs(backdrop, scenery, err) : throng_fail_memory(err);
}

void throng_backdrop_release(throng_backdrop *backdrop) {
    throng_release(NULL, backdrop->fixed.parts);
    throng_release(NULL, backdrop->obstacles.parts);
    throng_fixtures_release(&backdrop->fixtures);
    throng_release(NULL, backdrop->lamps.items);
    backdrop->lamps = (throng_lamps){0};
    backdrop->fixed.parts = backdrop->obstacles.parts = NULL;
}

static uint64_t digest_of(const throng_geometry *mesh) {
    uint64_t digest = 0;
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        uint32_t bits[3];
        memcpy(bits, mesh->vertices[i].position, sizeof bits);
        digest = throng_mix(throng_mix(digest + bits[0]) + ((uint64_t)bits[1] << 32 | bits[2]));
    }
    return digest;
}

void throng_backdrop_set_obstacles(throng_backdrop *backdrop, throng_geometry *mesh) {
    uint64_t digest = digest_of(mesh);
    if (digest == backdrop->obstacle_digest) return;
    upload_solids(&backdrop->obstacles, mesh);
    backdrop->obstacle_digest = digest;
    backdrop->drawn = false;
}

throng_status throng_backdrop_set_fixtures(throng_backdrop *backdrop,
                                           const throng_shown_fixture *shown, uint32_t count,
                                           size_t size, throng_error *err) {
    throng_extents *extents = &backdrop->extents;
    throng_status status =
        throng_fixtures_set(&backdrop->fixtures, shown, count, size, extents, err);
    if (status != THRONG_OK) return status;
    memcpy(extents->scenery, backdrop->own_bounds, sizeof extents->scenery);
    throng_fixtures_enclose(&backdrop->fixtures, extents->scenery);
    backdrop->drawn = false;
    return THRONG_OK;
}

// ---- Drawing ----

static void draw_parts(const throng_solids *solids, const float to_clip[16],
                       const throng_shot *shot, bool ceilings) {
    vec4 planes[6];
    throng_shot_sides(shot, to_clip, planes);
    glBindVertexArray(solids->array);
    for (uint32_t i = 0; i < solids->part_count; i++) {
        throng_part *part = &solids->parts[i];
        if (part->ceiling != ceilings || part->level > shot->top_level ||
            !glm_aabb_frustum(part->bounds, planes))
            continue;
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
        const void *first = (const void *)(part->first_index * sizeof(uint32_t));
        glDrawElements(GL_TRIANGLES, (GLsizei)part->index_count, GL_UNSIGNED_INT, first);
    }
}

static int compare_distances(const void *left, const void *right) {
    const throng_part *a = left, *b = right;
    if (a->distance != b->distance) return a->distance < b->distance ? -1 : 1;
    return a->first_index < b->first_index ? -1 : a->first_index > b->first_index;
}

// Nearest first, so that what they hide is not shaded.
static void sort_parts(throng_backdrop *backdrop) {
    throng_solids *solids = &backdrop->fixed;
    for (uint32_t i = 0; i < solids->part_count; i++) {
        throng_part *part = &solids->parts[i];
        vec3s middle;
        glm_aabb_center(part->bounds, middle.raw);
        middle = glms_vec3_add(middle, backdrop->shot.offset);
        float *eye = backdrop->shot.view.eye;
        part->distance =
            part->ceiling ? fabsf(middle.z - eye[2]) : glm_vec3_distance(middle.raw, eye);
    }
    qsort(solids->parts, solids->part_count, sizeof *solids->parts, compare_distances);
}

static void draw_marks(GLuint program, GLuint array, uint32_t count) {
    glUseProgram(program);
    glBindVertexArray(array);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)count);
}

static void draw_shadows(const throng_backdrop *backdrop, const throng_lighting *lighting) {
    throng_shadow_map_begin(&lighting->scenery);
    glEnable(GL_DEPTH_CLAMP);
    glUseProgram(backdrop->programs.shadow);
    const throng_shot *shot = &backdrop->shot;
    if (!backdrop->bare) {
        draw_parts(&backdrop->obstacles, shot->to_scenery_shadow, shot, false);
        draw_parts(&backdrop->fixed, shot->to_scenery_shadow, shot, false);
    }
    if (!backdrop->bare && !shot->see_through)
        draw_parts(&backdrop->fixed, shot->to_scenery_shadow, shot, true);
    throng_fixtures_draw(&backdrop->fixtures, shot, true);
    glDisable(GL_DEPTH_CLAMP);
}

// A ceiling that covers only half of each pixel's samples lets what is under it show through,
// people included, with no sorting or blending. shaders/canvas.glsl knows which half.
static void draw_solids(const throng_backdrop *backdrop) {
    const throng_shot *shot = &backdrop->shot;
    glUseProgram(backdrop->programs.solid);
    if (shot->see_through) glEnable(GL_SAMPLE_MASK);
    glSampleMaski(0, CEILING_SAMPLES);
    draw_parts(&backdrop->fixed, shot->view.to_clip, shot, true);
    glDisable(GL_SAMPLE_MASK);
    draw_parts(&backdrop->obstacles, shot->view.to_clip, shot, false);
    draw_parts(&backdrop->fixed, shot->view.to_clip, shot, false);
}

static void draw_ground_shade(const throng_backdrop *backdrop, const throng_canvas *canvas) {
    throng_canvas_begin_ground_shade(canvas);
    glEnable(GL_BLEND);
    glBlendEquation(GL_MAX);
    if (!backdrop->bare)
        draw_marks(backdrop->programs.shade, backdrop->shade, backdrop->shade_count);
    glBlendEquation(GL_FUNC_ADD);
}

// Marks the floor in the stencil buffer, which needs no triangulation of the plan.
static void mark_floor(const throng_backdrop *backdrop) {
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glDisable(GL_DEPTH_TEST);
    glStencilFunc(GL_ALWAYS, 0, 0);
    glStencilOp(GL_KEEP, GL_KEEP, GL_INVERT);
    draw_marks(backdrop->programs.floor, backdrop->floor, backdrop->floor_count);
    glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
    glEnable(GL_DEPTH_TEST);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

// With only lawn behind it, a translucent floor has nothing to show, and is filled in. It is drawn
// at the far plane, where it hides nobody, and marks the stencil buffer as paving does.
static void fill_ceilings(const throng_backdrop *backdrop) {
    glUseProgram(backdrop->programs.solid);
    glDepthRange(1, 1);
    glStencilOp(GL_KEEP, GL_KEEP, GL_INVERT);
    draw_parts(&backdrop->fixed, backdrop->shot.view.to_clip, &backdrop->shot, true);
    glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
    glDepthRange(0, 1);
}

// The ground and the sky go last, at the far plane, so only what shows of them is shaded. The
// camera never rolls, so the horizon is level.
static void draw_ground_and_sky(const throng_backdrop *backdrop, const throng_canvas *canvas) {
    const throng_shot *shot = &backdrop->shot;
    float horizon = glm_clamp(-shot->forward.z / fmaxf(shot->up.z, 1e-9F), -1, 1);
    glDepthMask(GL_FALSE);
    glDepthFunc(GL_LEQUAL);
    glEnable(GL_STENCIL_TEST);
    mark_floor(backdrop);
    glStencilFunc(GL_NOTEQUAL, 0, 1);
    glUseProgram(backdrop->programs.paving);
    throng_canvas_cover(canvas, -1, horizon);
    glStencilFunc(GL_EQUAL, 0, 1);
    if (shot->see_through) fill_ceilings(backdrop);
    glUseProgram(backdrop->programs.lawn);
    throng_canvas_cover(canvas, -1, horizon);
    glDisable(GL_STENCIL_TEST);
    glUseProgram(backdrop->programs.sky);
    if (horizon < 1) throng_canvas_cover(canvas, horizon, 1);
}

static bool same_matrix(const float a[16], const float b[16]) {
    for (int i = 0; i < 16; i++)
        if (a[i] != b[i]) return false;
    return true;
}

void throng_backdrop_draw(throng_backdrop *backdrop, const throng_shot *shot,
                          const throng_canvas *canvas, const throng_lighting *lighting) {
    const throng_shot *last = &backdrop->shot;
    bool same_scene = backdrop->drawn && last->see_through == shot->see_through &&
                      last->top_level == shot->top_level &&
                      glms_vec3_eqv(last->offset, shot->offset);
    bool moved = backdrop->drawn && !same_matrix(last->view.to_clip, shot->view.to_clip);
    if (same_scene && last->light_digest == shot->light_digest && !moved && !backdrop->rough)
        return;
    backdrop->rough = moved && canvas->fast && !shot->see_through;
    bool same_sun = same_scene && same_matrix(last->to_scenery_shadow, shot->to_scenery_shadow);
    backdrop->shot = *shot;
    backdrop->drawn = true;
    backdrop->revision++;

    if (!same_sun) draw_shadows(backdrop, lighting);
    draw_ground_shade(backdrop, canvas);
    sort_parts(backdrop);
    throng_canvas_begin_scenery(canvas, backdrop->rough);
    if (!backdrop->bare) draw_solids(backdrop);
    throng_fixtures_draw(&backdrop->fixtures, shot, false);
    draw_ground_and_sky(backdrop, canvas);
    throng_canvas_end_scenery(canvas, backdrop->rough);
}
