#include "render/characters.h"

#include <math.h>
#include <stdio.h>

#include "base/memory.h"
#include "render/gl.h"

// As in the character shaders.
enum { UNIT_RECORDS = 8, UNIT_MORPHS, UNIT_IMAGE };
enum { UNIFORM_COLOUR, UNIFORM_ROLE, UNIFORM_MEANS };
enum { IN_POSITION, IN_NORMAL, IN_UV, IN_JOINTS, IN_WEIGHTS, IN_ZONE, IN_COLOUR, IN_RECORD };

enum { TEXEL_BYTES = 16, RECORD_TEXELS = sizeof(throng_character_record) / TEXEL_BYTES };
enum { MOST_RECORDS = 1000000, LAST_FINE_LEVEL = 2 };

typedef enum finish {
    FINISH_FINE,
    FINISH_PLAIN,
    FINISH_SHADOW,
    FINISH_WELDED,
    FINISH_COUNT
} finish;
enum { BUFFER_VERTICES, BUFFER_ZONES, BUFFER_COLOURS, BUFFER_INDICES, BUFFER_MORPHS, BUFFER_COUNT };

typedef struct morph_texel {
    float position[3];
    int8_t normal[4]; // Half of it, in 127ths.
} morph_texel;

typedef struct drawn_family {
    GLuint array, buffers[BUFFER_COUNT], morphs;
    GLuint *images; // Each is made when it is first worn.
} drawn_family;

struct throng_character_drawer {
    throng_character_list list;
    drawn_family families[THRONG_MAX_FAMILIES];
    GLuint programs[FINISH_COUNT][2]; // Solid, and cut out.
    GLuint records, records_texture, instances, white;
    GLint most_texels;
};

static throng_status link_programs(throng_character_drawer *drawer, throng_error *err) {
    static const char *const names[FINISH_COUNT] = {"FINE", "PLAIN", "SHADOW", "WELDED"};
    bool any_cut_out = false;
    for (uint32_t f = 0; f < drawer->list.family_count; f++) {
        const throng_character *character = drawer->list.families[f].character;
        for (uint32_t p = 0; p < character->piece_count; p++)
            any_cut_out |= character->pieces[p].cut_out;
    }
    throng_status status = THRONG_OK;
    for (int f = 0; f < FINISH_COUNT; f++)
        for (int cut = 0; cut <= (any_cut_out && f != FINISH_WELDED) && !status; cut++) {
            char defines[160];
            (void)snprintf(defines, sizeof defines,
                           "#define %s\n#define CUT_OUT %d\n#define RECORD_TEXELS %d\n"
                           "#define FIRST_BONE %d\n",
                           names[f], cut, RECORD_TEXELS,
                           (int)(offsetof(throng_character_record, bones) / TEXEL_BYTES));
            status = throng_gl_program("character.vert",
                                       f == FINISH_SHADOW && !cut ? NULL : "character.frag",
                                       defines, &drawer->programs[f][cut], err);
        }
    return status;
}

static void fill(GLuint buffer, const void *items, size_t bytes, GLenum use) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)bytes, items, use);
}

// From the buffer that is bound.
static void feed(GLuint location, GLint size, GLenum type, size_t stride, size_t offset) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes this offset as a pointer.
    const void *first = (const void *)offset;
    glEnableVertexAttribArray(location);
    if (location == IN_JOINTS || location == IN_ZONE || location == IN_RECORD)
        glVertexAttribIPointer(location, size, type, (GLsizei)stride, first);
    else glVertexAttribPointer(location, size, type, type != GL_FLOAT, (GLsizei)stride, first);
}

static throng_status upload_morphs(const throng_character *character, GLuint buffer,
                                   GLint most_texels, throng_error *err) {
    size_t count = (size_t)character->morph_count * character->vertex_count;
    if (count > (size_t)most_texels)
        return throng_fail(
            err, THRONG_UNSUPPORTED,
            "this OpenGL driver's buffer textures hold %d texels; a family needs %zu", most_texels,
            count);
    morph_texel *texels = throng_allocate(NULL, count + 1, sizeof *texels);
    if (!texels) return throng_fail_memory(err);
    for (size_t i = 0; i < count; i++)
        for (int c = 0; c < 3; c++) {
            texels[i].position[c] = character->morphs[i][c];
            texels[i].normal[c] =
                (int8_t)lroundf(63.5F * fmaxf(-2, fminf(character->morphs[i][3 + c], 2)));
        }
    fill(buffer, texels, (count + 1) * sizeof *texels, GL_STATIC_DRAW);
    throng_release(NULL, texels);
    return THRONG_OK;
}

static throng_status upload_family(throng_character_drawer *drawer, uint32_t index,
                                   throng_error *err) {
    typedef throng_character_vertex vertex;
    const throng_character *character = drawer->list.families[index].character;
    const throng_character_levels *levels = &drawer->list.families[index].levels;
    drawn_family *family = &drawer->families[index];
    size_t count = character->vertex_count;
    family->images = throng_allocate(NULL, character->texture_count, sizeof *family->images);
    if (!family->images) return throng_fail_memory(err);
    glGenBuffers(BUFFER_COUNT, family->buffers);
    glGenTextures(1, &family->morphs);
    glGenVertexArrays(1, &family->array);
    glBindVertexArray(family->array);
    fill(family->buffers[BUFFER_INDICES], levels->indices, levels->index_count * sizeof(uint32_t),
         GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, family->buffers[BUFFER_INDICES]);
    fill(family->buffers[BUFFER_VERTICES], character->vertices, count * sizeof(vertex),
         GL_STATIC_DRAW);
    feed(IN_POSITION, 3, GL_FLOAT, sizeof(vertex), offsetof(vertex, position));
    feed(IN_NORMAL, 3, GL_FLOAT, sizeof(vertex), offsetof(vertex, normal));
    feed(IN_UV, 2, GL_FLOAT, sizeof(vertex), offsetof(vertex, uv));
    feed(IN_JOINTS, 4, GL_UNSIGNED_BYTE, sizeof(vertex), offsetof(vertex, joints));
    feed(IN_WEIGHTS, 4, GL_UNSIGNED_BYTE, sizeof(vertex), offsetof(vertex, weights));
    fill(family->buffers[BUFFER_ZONES], levels->zones, count, GL_STATIC_DRAW);
    feed(IN_ZONE, 1, GL_UNSIGNED_BYTE, 1, 0);
    if (character->colours) {
        fill(family->buffers[BUFFER_COLOURS], character->colours, 4 * count, GL_STATIC_DRAW);
        feed(IN_COLOUR, 4, GL_UNSIGNED_BYTE, 4, 0);
    }
    glBindBuffer(GL_ARRAY_BUFFER, drawer->instances);
    feed(IN_RECORD, 1, GL_INT, sizeof(uint32_t), 0);
    glVertexAttribDivisor(IN_RECORD, 1);
    glBindVertexArray(0);
    return upload_morphs(character, family->buffers[BUFFER_MORPHS], drawer->most_texels, err);
}

// It stays in sRGB, which the shaders undo more cheaply than a software driver does.
static GLuint upload_image(const throng_texture *image) {
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, (GLsizei)image->width, (GLsizei)image->height, 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, image->pixels);
    // A tiny image is a palette, whose colours must not run together.
    bool palette = image->width <= 64 && image->height <= 64;
    if (!palette) glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    palette ? GL_NEAREST : GL_LINEAR_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, palette ? GL_NEAREST : GL_LINEAR);
    return texture;
}

static throng_status set_up(throng_character_drawer *drawer,
                            const throng_character *const *families, uint32_t count,
                            throng_error *err) {
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &drawer->most_texels);
    uint32_t most = (uint32_t)drawer->most_texels / RECORD_TEXELS;
    throng_status status = throng_character_list_init(
        &drawer->list, families, count, most < MOST_RECORDS ? most : MOST_RECORDS, err);
    if (status == THRONG_OK) status = link_programs(drawer, err);
    glGenBuffers(1, &drawer->records);
    glGenBuffers(1, &drawer->instances);
    glGenTextures(1, &drawer->records_texture);
    glActiveTexture(GL_TEXTURE0 + UNIT_IMAGE);
    drawer->white = upload_image(&(throng_texture){1, 1, (uint8_t[]){255, 255, 255, 255}});
    for (uint32_t f = 0; f < count && status == THRONG_OK; f++)
        status = upload_family(drawer, f, err);
    return status == THRONG_OK ? throng_gl_check("uploading the families", err) : status;
}

throng_status throng_character_drawer_create(const throng_character *const *families,
                                             uint32_t count, throng_character_drawer **out,
                                             throng_error *err) {
    *out = NULL;
    if (count == 0) return THRONG_OK;
    throng_character_drawer *drawer = throng_allocate(NULL, 1, sizeof *drawer);
    if (!drawer) return throng_fail_memory(err);
    throng_status status = set_up(drawer, families, count, err);
    if (status == THRONG_OK) *out = drawer;
    else throng_character_drawer_destroy(drawer);
    return status;
}

void throng_character_drawer_destroy(throng_character_drawer *drawer) {
    if (!drawer) return;
    for (uint32_t f = 0; f < drawer->list.family_count; f++) {
        drawn_family *family = &drawer->families[f];
        glDeleteTextures((GLsizei)(throng_block_size(family->images) / sizeof(GLuint)),
                         family->images);
        glDeleteTextures(1, &family->morphs);
        glDeleteVertexArrays(1, &family->array);
        glDeleteBuffers(BUFFER_COUNT, family->buffers);
        throng_release(NULL, family->images);
    }
    for (int p = 0; p < 2 * FINISH_COUNT; p++) glDeleteProgram(drawer->programs[p / 2][p % 2]);
    glDeleteTextures(2, (GLuint[]){drawer->records_texture, drawer->white});
    glDeleteBuffers(2, (GLuint[]){drawer->records, drawer->instances});
    throng_character_list_release(&drawer->list);
    throng_release(NULL, drawer);
}

throng_character_list *throng_characters_begin(throng_character_drawer *drawer) {
    if (!drawer) return NULL;
    throng_character_list_clear(&drawer->list);
    return &drawer->list;
}

throng_status throng_characters_upload(throng_character_drawer *drawer, throng_error *err) {
    if (!drawer) return THRONG_OK;
    throng_character_list *list = &drawer->list;
    throng_status status = throng_character_list_sort(list, err);
    if (status != THRONG_OK) return status;
    fill(drawer->records, list->records, list->record_count * sizeof *list->records,
         GL_STREAM_DRAW);
    fill(drawer->instances, list->instances, list->key_count * sizeof(uint32_t), GL_STREAM_DRAW);
    glActiveTexture(GL_TEXTURE0 + UNIT_IMAGE);
    for (uint32_t b = 0; b < list->batch_count; b++) {
        const throng_character_batch *batch = &list->batches[b];
        if (batch->texture == THRONG_NO_TEXTURE) continue;
        GLuint *image = &drawer->families[batch->family].images[batch->texture];
        if (!*image)
            *image =
                upload_image(&list->families[batch->family].character->textures[batch->texture]);
    }
    glActiveTexture(GL_TEXTURE0);
    return THRONG_OK;
}

static void bind_texels(GLenum unit, GLuint texture, GLuint texels) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_BUFFER, texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32UI, texels);
}

static void draw_batch(const throng_character_drawer *drawer, const throng_character_batch *batch,
                       const throng_cubicles *apart) {
    const throng_listed_family *listed = &drawer->list.families[batch->family];
    const drawn_family *family = &drawer->families[batch->family];
    const throng_piece *piece = &listed->character->pieces[batch->piece];
    const throng_piece_level *mesh = &listed->levels.pieces[batch->piece][batch->level];
    if (mesh->index_count == 0) return;
    finish f = batch->pass == THRONG_PASS_SHADOW ? FINISH_SHADOW
               : mesh->welded                    ? FINISH_WELDED
               : batch->level <= LAST_FINE_LEVEL ? FINISH_FINE
                                                 : FINISH_PLAIN;
    glUseProgram(drawer->programs[f][piece->cut_out]);
    if (f != FINISH_SHADOW) {
        glUniform4fv(UNIFORM_COLOUR, 1, piece->colour);
        glUniform1i(UNIFORM_ROLE, (GLint)piece->role);
        glUniform4fv(UNIFORM_MEANS, THRONG_ZONE_COUNT, batch->colours->zones[0]);
    }
    if (piece->two_sided) glDisable(GL_CULL_FACE);
    else glEnable(GL_CULL_FACE);
    glBindVertexArray(family->array);
    glVertexAttrib4f(IN_COLOUR, 1, 1, 1, 1);
    bind_texels(UNIT_MORPHS, family->morphs, family->buffers[BUFFER_MORPHS]);
    glActiveTexture(GL_TEXTURE0 + UNIT_IMAGE);
    glBindTexture(GL_TEXTURE_2D, batch->texture == THRONG_NO_TEXTURE
                                     ? drawer->white
                                     : family->images[batch->texture]);
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes this offset as a pointer.
    const void *first = (const void *)(mesh->first_index * sizeof(uint32_t));
    const throng_character_list *list = &drawer->list;
    uint32_t at_once = apart ? 1 : batch->count;
    for (uint32_t i = batch->first; i < batch->first + batch->count; i += at_once)
        if (!apart || throng_cubicle_enter(apart, list->records[list->instances[i]].drawn))
            glDrawElementsInstancedBaseInstance(GL_TRIANGLES, (GLsizei)mesh->index_count,
                                                GL_UNSIGNED_INT, first, (GLsizei)at_once, i);
}

void throng_characters_draw(const throng_character_drawer *drawer, throng_pass pass,
                            const throng_cubicles *apart) {
    if (!drawer || drawer->list.batch_count == 0) return;
    bind_texels(UNIT_RECORDS, drawer->records_texture, drawer->records);
    for (uint32_t b = 0; b < drawer->list.batch_count; b++)
        if (drawer->list.batches[b].pass == pass)
            draw_batch(drawer, &drawer->list.batches[b], apart);
    glActiveTexture(GL_TEXTURE0);
}
