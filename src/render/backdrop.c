#include "render/backdrop.h"

#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/random.h"
#include "render/bounds.h"
#include "render/models.h"

#define CROWD_HEIGHT 2.1F
#define CROWD_MARGIN 2.0F
#define LAWN 105.0F         // Metres between the walkable ground and the farmland.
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

static GLuint upload_marks(throng_marks marks) {
    GLuint array = 0, buffer = 0;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(1, &buffer);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(marks.count * sizeof *marks.items), marks.items,
                 GL_STATIC_DRAW);
    glEnableVertexAttribArray(0);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof *marks.items, NULL);
    return array;
}

// Only ready-made places have enough small triangles to be worth grading.
static bool upload(throng_backdrop *backdrop, throng_geometry *mesh, bool graded) {
    if (!graded) throng_solids_upload(&backdrop->fixed, mesh);
    else if (!throng_solids_upload_graded(&backdrop->fixed, mesh)) return false;
    backdrop->floor = upload_marks(mesh->floor);
    backdrop->floor_count = mesh->floor.count;
    backdrop->shade = upload_marks(mesh->shade);
    backdrop->shade_count = mesh->shade.count;
    backdrop->lamps = mesh->lamps;
    mesh->lamps = (throng_lamps){0};
    return true;
}

#define COUNTRY "#define COUNTRY\n"

// What each landscape's solids, floor and surroundings are compiled with. A forest has no floor.
static const struct {
    const char *solid, *paving, *surroundings;
} landscapes[] = {
    [THRONG_TOWN] = {"#define TOWN\n", "#define TOWN\n", COUNTRY},
    [THRONG_STADIUM] = {"#define TOWN\n", "#define PITCH\n", COUNTRY},
    [THRONG_MOSQUE] = {"#define TOWN\n", "#define MARBLE\n", COUNTRY "#define DESERT\n"},
    [THRONG_OPEN_GROUND] = {"#define TOWN\n", "#define MEADOW\n", COUNTRY},
    [THRONG_FOREST] = {"#define TOWN\n#define FOREST\n", "#define MEADOW\n", COUNTRY},
};

static throng_status build_graded_programs(throng_solids_programs *programs,
                                           throng_landscape landscape, throng_error *err) {
    throng_status status = landscape == THRONG_TOWN
                               ? throng_gl_program("box.vert", NULL, NULL, &programs->box, err)
                               : THRONG_OK;
    for (int i = THRONG_SHADOWS_BY_PIXEL; i < THRONG_SHADINGS && status == THRONG_OK; i++) {
        char defines[100];
        (void)snprintf(defines, sizeof defines, "%s#define %s\n", landscapes[landscape].solid,
                       i == THRONG_BY_VERTEX ? "BY_VERTEX" : "SHADOWS_BY_PIXEL");
        status =
            throng_gl_program("scenery.vert", "scenery.frag", defines, &programs->shadings[i], err);
    }
    return status;
}

static throng_status build_programs(throng_backdrop *backdrop, const throng_scenery *town,
                                    throng_error *err) {
    const char *studio = backdrop->studio ? "#define STUDIO\n" : NULL;
    const char *surroundings = studio || !town ? studio : landscapes[town->landscape].surroundings;
    const struct {
        GLuint *program;
        const char *vertex, *fragment, *defines;
    } list[] = {
        {&backdrop->programs.solids.shadings[THRONG_BY_PIXEL], "scenery.vert", "scenery.frag",
         town ? landscapes[town->landscape].solid : NULL},
        {&backdrop->programs.shadow, "scenery_shadow.vert", NULL, NULL},
        {&backdrop->programs.floor, "mark.vert", NULL, NULL},
        {&backdrop->programs.shade, "mark.vert", "mark.frag", NULL},
        {&backdrop->programs.paving, "screen.vert", "ground.frag",
         studio                 ? studio
         : town && !town->plain ? landscapes[town->landscape].paving
                                : "#define FLOOR\n"},
        {&backdrop->programs.lawn, "screen.vert", "ground.frag", surroundings},
        {&backdrop->programs.sky, "screen.vert", "sky.frag", surroundings},
    };
    for (size_t i = 0; i < THRONG_COUNT(list); i++) {
        throng_status status = throng_gl_program(list[i].vertex, list[i].fragment, list[i].defines,
                                                 list[i].program, err);
        if (status != THRONG_OK) return status;
    }
    throng_status graded =
        town ? build_graded_programs(&backdrop->programs.solids, town->landscape, err) : THRONG_OK;
    if (graded != THRONG_OK) return graded;
    if (town && !studio) {
        double x = backdrop->extents.origin.x, y = backdrop->extents.origin.y;
        throng_box square = town->square;
        glUseProgram(backdrop->programs.paving);
        if (town->landscape == THRONG_TOWN)
            glUniform4f(1, (float)(square.x0 - x), (float)(square.y0 - y), (float)(square.x1 - x),
                        (float)(square.y1 - y));
        if (!town->plain) glUniform2f(2, (float)(town->centre.x - x), (float)(town->centre.y - y));
        const float *edge = backdrop->extents.crowd[1];
        float lawn = town->mapped ? 1e5F : LAWN; // What lies beyond a map is seldom farmland.
        glUseProgram(backdrop->programs.lawn);
        if (town->landscape != THRONG_MOSQUE)
            glUniform4f(1, -edge[0] - lawn, -edge[1] - lawn, edge[0] + lawn, edge[1] + lawn);
    }
    return throng_gl_check("uploading the scenery", err);
}

throng_status throng_backdrop_init(throng_backdrop *backdrop, const throng_place *place,
                                   const throng_scenery *scenery, bool studio, throng_error *err) {
    memset(backdrop, 0, sizeof *backdrop);
    throng_link_def link;
    backdrop->studio = studio;
    backdrop->featureless = studio && !throng_place_link(place, 0, &link, sizeof link);
    throng_place_bounds bounds = throng_place_bounds_of(place);
    throng_box box = bounds.plan;
    throng_geometry mesh = {.origin = {(box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2},
                            .base = bounds.lowest};
    throng_model_place(&mesh, place, scenery);
    bool modelled = !mesh.failed;
    if (modelled) {
        backdrop->extents = extents_of(&mesh, bounds);
        memcpy(backdrop->own_bounds, backdrop->extents.scenery, sizeof backdrop->own_bounds);
        modelled = upload(backdrop, &mesh, scenery != NULL);
    }
    throng_geometry_release(&mesh);
    return modelled ? build_programs(backdrop, scenery, err) : throng_fail_memory(err);
}

void throng_backdrop_release(throng_backdrop *backdrop) {
    throng_solids_release(&backdrop->fixed);
    throng_solids_release(&backdrop->obstacles);
    throng_fixtures_release(&backdrop->fixtures);
    throng_release(NULL, backdrop->lamps.items);
    backdrop->lamps = (throng_lamps){0};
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
    throng_solids_upload(&backdrop->obstacles, mesh);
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
        throng_solids_draw(&backdrop->obstacles, shot->to_scenery_shadow, shot, false);
        throng_solids_draw(&backdrop->fixed, shot->to_scenery_shadow, shot, false);
    }
    if (!backdrop->bare && !shot->see_through)
        throng_solids_draw(&backdrop->fixed, shot->to_scenery_shadow, shot, true);
    throng_fixtures_draw(&backdrop->fixtures, shot, true);
    glDisable(GL_DEPTH_CLAMP);
}

// A ceiling that covers only half of each pixel's samples lets what is under it show through,
// people included, with no sorting or blending. shaders/canvas.glsl knows which half.
static void draw_solids(throng_backdrop *backdrop, bool fast, bool classic) {
    const throng_shot *shot = &backdrop->shot;
    glUseProgram(backdrop->programs.solids.shadings[THRONG_BY_PIXEL]);
    if (shot->see_through) glEnable(GL_SAMPLE_MASK);
    glSampleMaski(0, CEILING_SAMPLES);
    throng_solids_draw(&backdrop->fixed, shot->view.to_clip, shot, true);
    glDisable(GL_SAMPLE_MASK);
    throng_solids_draw(&backdrop->obstacles, shot->view.to_clip, shot, false);
    // The classic models light every pixel, as their equations ask.
    if (backdrop->fixed.sizes && !classic)
        throng_solids_draw_graded(&backdrop->fixed, &backdrop->programs.solids, shot, fast);
    else throng_solids_draw(&backdrop->fixed, shot->view.to_clip, shot, false);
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
    glUseProgram(backdrop->programs.solids.shadings[THRONG_BY_PIXEL]);
    glDepthRange(1, 1);
    glStencilOp(GL_KEEP, GL_KEEP, GL_INVERT);
    throng_solids_draw(&backdrop->fixed, backdrop->shot.view.to_clip, &backdrop->shot, true);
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
    bool bare = backdrop->featureless || canvas->people_only;
    bool same_scene =
        backdrop->drawn && backdrop->bare == bare && last->see_through == shot->see_through &&
        last->top_level == shot->top_level && glms_vec3_eqv(last->offset, shot->offset);
    bool moved = backdrop->drawn && !same_matrix(last->view.to_clip, shot->view.to_clip);
    if (same_scene && last->light_digest == shot->light_digest && !moved && !backdrop->rough)
        return;
    backdrop->rough = moved && canvas->fast && !shot->see_through;
    bool same_sun = same_scene && same_matrix(last->to_scenery_shadow, shot->to_scenery_shadow);
    backdrop->shot = *shot;
    backdrop->bare = bare;
    backdrop->drawn = true;
    backdrop->revision++;

    if (!same_sun) draw_shadows(backdrop, lighting);
    if (!backdrop->depth_only) draw_ground_shade(backdrop, canvas);
    throng_solids_sort(&backdrop->fixed, shot);
    throng_canvas_begin_scenery(canvas, backdrop->rough);
    if (backdrop->depth_only) glDrawBuffer(GL_NONE);
    if (!backdrop->bare)
        draw_solids(backdrop, canvas->fast, lighting->variants.now == THRONG_CLASSIC);
    throng_fixtures_draw(&backdrop->fixtures, shot, false);
    if (backdrop->depth_only) glDrawBuffer(GL_COLOR_ATTACHMENT0);
    else draw_ground_and_sky(backdrop, canvas);
    throng_canvas_end_scenery(canvas, backdrop->rough);
}

void throng_backdrop_draw_opaque(const throng_backdrop *backdrop) {
    const throng_shot *shot = &backdrop->shot;
    glUseProgram(backdrop->programs.solids.shadings[THRONG_BY_PIXEL]);
    if (!backdrop->bare) {
        if (!shot->see_through)
            throng_solids_draw(&backdrop->fixed, shot->view.to_clip, shot, true);
        throng_solids_draw(&backdrop->obstacles, shot->view.to_clip, shot, false);
        throng_solids_draw(&backdrop->fixed, shot->view.to_clip, shot, false);
    }
    throng_fixtures_draw(&backdrop->fixtures, shot, false);
}

static float metres_of(const throng_shot *shot, float stored) {
    return stored < 1 ? shot->near * shot->far / glm_lerp(shot->far, shot->near, stored) : INFINITY;
}

void throng_backdrop_read_depths(const throng_backdrop *backdrop, const throng_canvas *canvas,
                                 float *depths) {
    glBindFramebuffer(GL_FRAMEBUFFER, canvas->farthest.framebuffer);
    glReadPixels(0, 0, canvas->width, canvas->height, GL_DEPTH_COMPONENT, GL_FLOAT, depths);
    size_t width = (size_t)canvas->width;
    float *top = depths, *bottom = depths + width * (size_t)(canvas->height - 1);
    for (int row = 0; 2 * row < canvas->height; row++)
        for (size_t x = 0; x < width; x++) {
            float *upper = top + row * width + x, *lower = bottom - row * width + x, was = *upper;
            *upper = metres_of(&backdrop->shot, *lower);
            *lower = metres_of(&backdrop->shot, was);
        }
}
