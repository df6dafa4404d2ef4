#include "render/fixtures.h"

#include "base/def.h"
#include "base/memory.h"
#include "render/fixture_mesh.h"
#include "render/vertex_array.h"

#define IMAGE_UNIT 10 // As in shaders/fixture.frag.
#define FARTHEST 1e7  // Metres from the place.

// A fixture as OpenGL holds it.
typedef struct throng_fixture_copy {
    const throng_fixture *source; // Only to tell them apart while they are being set.
    GLuint array, buffers[2], *textures;
    throng_piece *pieces;
    uint32_t piece_count, texture_count;
} copy;

typedef struct throng_fixture_stand {
    uint32_t copy;
    vec3s position;
    float angle, scale;
    vec3 bounds[2];
} stand;

// ---- Setting ----

static GLuint upload_texture(const throng_texture *image) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_SRGB8_ALPHA8, (GLsizei)image->width, (GLsizei)image->height,
                 0, GL_RGBA, GL_UNSIGNED_BYTE, image->pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return texture;
}

static bool upload(copy *to, const throng_fixture *fixture) {
    static const throng_attribute attributes[] = {
        {0, 3, GL_FLOAT, false, offsetof(throng_fixture_vertex, position), 0},
        {1, 3, GL_FLOAT, false, offsetof(throng_fixture_vertex, normal), 0},
        {2, 2, GL_FLOAT, false, offsetof(throng_fixture_vertex, uv), 0},
        {3, 4, GL_UNSIGNED_SHORT, false, offsetof(throng_fixture_vertex, colour), 0}};
    const throng_character *parts = fixture->parts;
    *to = (copy){.source = fixture, .piece_count = parts->piece_count};
    to->pieces = throng_allocate(NULL, parts->piece_count, sizeof *to->pieces);
    to->textures = throng_allocate(NULL, parts->texture_count, sizeof *to->textures);
    if (!to->pieces || !to->textures) return false;
    memcpy(to->pieces, parts->pieces, parts->piece_count * sizeof *to->pieces);
    for (; to->texture_count < parts->texture_count; to->texture_count++)
        to->textures[to->texture_count] = upload_texture(&parts->textures[to->texture_count]);
    glGenBuffers(2, to->buffers);
    to->array = throng_vertex_array(attributes, 4, to->buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(parts->index_count * sizeof *parts->indices),
                 parts->indices, GL_STATIC_DRAW);
    glBindBuffer(GL_ARRAY_BUFFER, to->buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(fixture->vertex_count * sizeof *fixture->vertices),
                 fixture->vertices, GL_STATIC_DRAW);
    glBindVertexBuffer(0, to->buffers[0], 0, sizeof *fixture->vertices);
    return true;
}

void throng_fixtures_release(throng_fixtures *fixtures) {
    for (uint32_t i = 0; i < fixtures->copy_count; i++) {
        throng_release(NULL, fixtures->copies[i].pieces);
        throng_release(NULL, fixtures->copies[i].textures);
    }
    throng_release(NULL, fixtures->copies);
    throng_release(NULL, fixtures->stands);
    *fixtures = (throng_fixtures){0};
}

static void discard(throng_fixtures *fixtures) {
    for (uint32_t i = 0; i < fixtures->copy_count; i++) {
        const copy *c = &fixtures->copies[i];
        glDeleteVertexArrays(1, &c->array);
        glDeleteBuffers(2, c->buffers);
        glDeleteTextures((GLsizei)c->texture_count, c->textures);
    }
    throng_fixtures_release(fixtures);
}

static throng_status add_stand(throng_fixtures *fixtures, const throng_shown_fixture *shown,
                               const throng_extents *extents, throng_error *err) {
    const throng_fixture *fixture = shown->fixture;
    if (!fixture)
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "fixture %u is NULL; expected one from throng_fixture_load",
                           fixtures->stand_count);
    const double at[3] = {shown->position[0] - extents->origin.x,
                          shown->position[1] - extents->origin.y,
                          shown->position[2] - extents->base};
    const throng_limit limits[] = {
        {"a fixture's distance from the place", hypot(hypot(at[0], at[1]), at[2]), 0, FARTHEST},
        {"a fixture's angle", shown->angle, -1e6, 1e6},
        {"a fixture's scale", shown->scale, THRONG_MIN_FIXTURE_SCALE, THRONG_MAX_FIXTURE_SCALE},
        {"a fixture's reach from its origin", shown->scale * throng_fixture_reach(fixture), 0,
         THRONG_MAX_FIXTURE_REACH}};
    throng_status status = throng_check_limits(limits, sizeof limits / sizeof *limits, err);
    if (status != THRONG_OK) return status;
    stand s = {.position = {{(float)at[0], (float)at[1], (float)at[2]}},
               .angle = (float)shown->angle,
               .scale = (float)shown->scale,
               .bounds = {{-fixture->radius, -fixture->radius, fixture->bottom},
                          {fixture->radius, fixture->radius, fixture->top}}};
    for (int k = 0; k < 6; k++)
        s.bounds[k / 3][k % 3] = s.position.raw[k % 3] + s.scale * s.bounds[k / 3][k % 3];
    while (s.copy < fixtures->copy_count && fixtures->copies[s.copy].source != fixture) s.copy++;
    if (s.copy == fixtures->copy_count &&
        !upload(&fixtures->copies[fixtures->copy_count++], fixture))
        return throng_fail_memory(err);
    fixtures->stands[fixtures->stand_count++] = s;
    return THRONG_OK;
}

static throng_status make_programs(throng_fixtures *fixtures, throng_error *err) {
    throng_status status = THRONG_OK;
    if (!fixtures->white)
        fixtures->white = upload_texture(&(throng_texture){1, 1, (uint8_t[]){255, 255, 255, 255}});
    if (!fixtures->colour_program)
        status =
            throng_gl_program("fixture.vert", "fixture.frag", NULL, &fixtures->colour_program, err);
    if (status != THRONG_OK || fixtures->shadow_program) return status;
    return throng_gl_program("fixture.vert", "fixture.frag", "#define SHADOW\n",
                             &fixtures->shadow_program, err);
}

throng_status throng_fixtures_set(throng_fixtures *fixtures, const throng_shown_fixture *shown,
                                  uint32_t count, size_t size, const throng_extents *extents,
                                  throng_error *err) {
    if (count > THRONG_MAX_FIXTURES)
        return throng_fail(err, THRONG_BAD_ARGUMENT, "there are %u fixtures; expected at most %d",
                           count, THRONG_MAX_FIXTURES);
    if (count && (!shown || size < sizeof *shown))
        return throng_fail(err, THRONG_BAD_ARGUMENT,
                           "fixtures is NULL or size is too small; expected %u fixtures, and "
                           "sizeof(throng_shown_fixture)",
                           count);
    glActiveTexture(GL_TEXTURE0 + IMAGE_UNIT);
    throng_status status = count ? make_programs(fixtures, err) : THRONG_OK;
    throng_fixtures next = {.copies = throng_allocate(NULL, count, sizeof(copy)),
                            .stands = throng_allocate(NULL, count, sizeof(stand)),
                            .colour_program = fixtures->colour_program,
                            .shadow_program = fixtures->shadow_program,
                            .white = fixtures->white};
    if (!next.copies || !next.stands) status = throng_fail_memory(err);
    for (uint32_t i = 0; i < count && status == THRONG_OK; i++) {
        throng_shown_fixture one;
        memcpy(&one, (const char *)shown + i * size, sizeof one);
        status = add_stand(&next, &one, extents, err);
    }
    glActiveTexture(GL_TEXTURE8);
    if (status == THRONG_OK) status = throng_gl_check("uploading the fixtures", err);
    discard(status == THRONG_OK ? fixtures : &next);
    if (status == THRONG_OK) *fixtures = next;
    return status;
}

void throng_fixtures_enclose(const throng_fixtures *fixtures, vec3 box[2]) {
    for (uint32_t i = 0; i < fixtures->stand_count; i++)
        glm_aabb_merge(box, fixtures->stands[i].bounds, box);
}

// ---- Drawing ----

static void draw_copy(const copy *c, GLuint white) {
    glBindVertexArray(c->array);
    for (const throng_piece *piece = c->pieces; piece < c->pieces + c->piece_count; piece++) {
        glBindTexture(GL_TEXTURE_2D,
                      piece->texture == THRONG_NO_TEXTURE ? white : c->textures[piece->texture]);
        glUniform4fv(3, 1, piece->colour);
        glUniform1i(4, piece->cut_out);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
        const void *first = (const void *)(piece->first_index * sizeof(uint32_t));
        glDrawElements(GL_TRIANGLES, (GLsizei)piece->index_count, GL_UNSIGNED_INT, first);
    }
}

void throng_fixtures_draw(const throng_fixtures *fixtures, const throng_shot *shot, bool shadows) {
    if (!fixtures->stand_count) return;
    vec4 planes[6];
    throng_shot_sides(shot, shadows ? shot->to_scenery_shadow : shot->view.to_clip, planes);
    glUseProgram(shadows ? fixtures->shadow_program : fixtures->colour_program);
    glUniform1f(2, fminf(shot->cut_height, 2 * FARTHEST));
    glActiveTexture(GL_TEXTURE0 + IMAGE_UNIT);
    glDisable(GL_CULL_FACE);
    glEnable(GL_CLIP_DISTANCE0);
    glEnable(GL_CLIP_DISTANCE1);
    for (stand *s = fixtures->stands; s < fixtures->stands + fixtures->stand_count; s++) {
        if (!glm_aabb_frustum(s->bounds, planes)) continue;
        glUniform4f(0, s->position.x, s->position.y, s->position.z, s->scale);
        glUniform2f(1, cosf(s->angle), sinf(s->angle));
        draw_copy(&fixtures->copies[s->copy], fixtures->white);
    }
    glDisable(GL_CLIP_DISTANCE0);
    glDisable(GL_CLIP_DISTANCE1);
    glActiveTexture(GL_TEXTURE8);
}
