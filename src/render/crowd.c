#include "render/crowd.h"

#include <stdio.h>

#include "base/error.h"
#include "base/memory.h"
#include "render/characters.h"
#include "render/crowd_batches.h"
#include "render/cubicles.h"
#include "render/impostors.h"
#include "render/seats.h"
#include "render/splats.h"
#include "render/vertex_array.h"

// As in the person shaders.
enum { UNIT_RECORDS = 8, UNIT_OFFSETS = 9 };
enum { UNIFORM_CUT, UNIFORM_TRIM, UNIFORM_PIXEL, UNIFORM_SWELL };
enum { IN_POSITION, IN_NORMAL, IN_MARKS, IN_BONES, IN_WEIGHTS, IN_RECORD };

enum { TEXEL_BYTES = 16, RECORD_TEXELS = sizeof(throng_record) / TEXEL_BYTES };
enum { MOST_RECORDS = 1000000 }; // A gigabyte.
_Static_assert(sizeof(throng_offset) == TEXEL_BYTES, "the shaders read whole texels");

typedef enum buffer {
    BUFFER_VERTICES,
    BUFFER_INDICES,
    BUFFER_OFFSETS,
    BUFFER_RECORDS,
    BUFFER_INSTANCES,
    BUFFER_COMMANDS,
    BUFFER_COUNT
} buffer;

// One batch, as an indirect draw reads it. The driver steps over what follows `first_instance`.
typedef struct command {
    uint32_t index_count, instance_count, first_index, first_vertex, first_instance;
    uint8_t level, part, style;
} command;

struct throng_crowd_drawer {
    throng_part_mesh meshes[THRONG_LEVEL_COUNT][THRONG_PART_COUNT];
    GLuint programs[THRONG_KIND_COUNT][THRONG_STYLE_COUNT], shadow_program;
    GLuint buffers[BUFFER_COUNT];
    GLuint mesh_array;
    GLuint records_texture, offsets_texture;
    uint32_t most_records;
    throng_sieve sieve;
    throng_culler culler;
    throng_splats splats;
    throng_crowd_list list;
    command *commands;
    uint32_t first_commands[THRONG_PASS_COUNT + 1]; // Of each pass, and then their count.
    throng_character_drawer *characters;
    throng_impostor_drawer impostors;
    throng_seat_drawer seats;
    throng_quality quality;
    bool prepared;
    float pixels_per_metre;
};

static throng_finish finish_of(int style) { return style / THRONG_PRINT_COUNT; }

// The style whose program draws this one.
static int painted_as(throng_part_kind kind, int style) {
    return kind == THRONG_KIND_HAIR ? style - style % THRONG_PRINT_COUNT : style;
}

static throng_status link_person(const char *fragment, bool tessellated, const char *switches,
                                 GLuint *out, throng_error *err) {
    char defines[512];
    (void)snprintf(defines, sizeof defines,
                   "#define SHAPES %d\n#define BODY_SHAPES %d\n#define KINDS %d\n"
                   "#define RECORD_TEXELS %d\n#define SPREAD_TEXEL %d\n#define FIRST_HEM %d\n%s",
                   THRONG_SHAPE_COUNT, THRONG_BODY_SHAPE_COUNT, THRONG_KIND_COUNT, RECORD_TEXELS,
                   (int)(offsetof(throng_record, bones.spread) / TEXEL_BYTES), THRONG_HEM_FRONT,
                   switches);
    const char *const stages[] = {"person.vert", "person.tesc", "person.tese", fragment};
    return tessellated ? throng_gl_patch_program(stages, defines, out, err)
                       : throng_gl_program(stages[0], fragment, defines, out, err);
}

// A program for each kind of part and print, since a software driver pays for branches that are not
// taken. Each is made when it is first needed.
static throng_status link_programs(throng_crowd_drawer *drawer, throng_error *err) {
    static const char *const finishes[THRONG_FINISH_COUNT] = {
        "", "#define FINE\n", "#define FINE\n#define TESSELLATED\n"};
    for (int level = 0; level < THRONG_LEVEL_COUNT; level++)
        for (int i = 0; i < THRONG_PART_COUNT * THRONG_STYLE_COUNT; i++) {
            int part = i / THRONG_STYLE_COUNT, style = i % THRONG_STYLE_COUNT;
            throng_part_kind kind = throng_part_kind_of(part);
            GLuint *program = &drawer->programs[kind][painted_as(kind, style)];
            if (*program || drawer->list.batches[THRONG_PASS_COLOUR][level][part][style].count == 0)
                continue;
            int print = painted_as(kind, style) % THRONG_PRINT_COUNT;
            char switches[160];
            (void)snprintf(switches, sizeof switches,
                           "#define KIND %d\n#define PATTERNS %d\n#define IMAGES %d\n%s%s", kind,
                           print != THRONG_PRINT_NONE, print == THRONG_PRINT_IMAGE,
                           finishes[finish_of(style)],
                           drawer->quality == THRONG_QUALITY_FAST ? "#define FAST\n" : "");
            throng_status status =
                link_person("person.frag", finish_of(style) == THRONG_FINISH_TESSELLATED, switches,
                            program, err);
            if (status != THRONG_OK) return status;
        }
    return THRONG_OK;
}

static void upload(const throng_crowd_drawer *drawer, buffer which, const void *items,
                   size_t bytes) {
    glBindBuffer(GL_ARRAY_BUFFER, drawer->buffers[which]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)bytes, items,
                 which >= BUFFER_RECORDS ? GL_STREAM_DRAW : GL_STATIC_DRAW);
}

static void upload_family(throng_crowd_drawer *drawer, const throng_family *family) {
    static const throng_attribute attributes[] = {
        {IN_POSITION, 3, GL_FLOAT, false, offsetof(throng_body_vertex, position), 0},
        {IN_NORMAL, 3, GL_FLOAT, false, offsetof(throng_body_vertex, normal), 0},
        // The marks and, after them, the openness.
        {IN_MARKS, 3, GL_FLOAT, false, offsetof(throng_body_vertex, marks), 0},
        {IN_BONES, 4, GL_UNSIGNED_BYTE, true, offsetof(throng_body_vertex, bones), 0},
        {IN_WEIGHTS, 4, GL_UNSIGNED_BYTE, false, offsetof(throng_body_vertex, weights), 0},
        {IN_RECORD, 1, GL_INT, true, 0, 1},
    };
    for (int level = 0; level < THRONG_LEVEL_COUNT; level++)
        for (int part = 0; part < THRONG_PART_COUNT; part++)
            drawer->meshes[level][part] = family->meshes[level][part];
    upload(drawer, BUFFER_VERTICES, family->vertices,
           family->vertex_count * sizeof(throng_body_vertex));
    upload(drawer, BUFFER_INDICES, family->indices, family->index_count * sizeof(uint16_t));
    upload(drawer, BUFFER_OFFSETS, family->offsets,
           family->vertex_count * sizeof(throng_offset) * THRONG_OFFSET_COUNT);
    drawer->mesh_array = throng_vertex_array(attributes, sizeof attributes / sizeof *attributes,
                                             drawer->buffers[BUFFER_INDICES]);
    glBindVertexBuffer(0, drawer->buffers[BUFFER_VERTICES], 0, sizeof(throng_body_vertex));
    glBindVertexBuffer(1, drawer->buffers[BUFFER_INSTANCES], 0, sizeof(uint32_t));
}

static throng_status set_up(throng_crowd_drawer *drawer, const throng_renderer_def *def,
                            throng_error *err) {
    drawer->quality = def->quality;
    GLint most_texels = 0;
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &most_texels);
    drawer->most_records = (uint32_t)most_texels / RECORD_TEXELS;
    if (drawer->most_records > MOST_RECORDS) drawer->most_records = MOST_RECORDS;

    const throng_texture anatomy = {def->anatomy_width, def->anatomy_height,
                                    (uint8_t *)def->anatomy};
    const throng_texture garment = {def->garment_width, def->garment_height,
                                    (uint8_t *)def->garment};
    const throng_family_def family_def = {.garment = def->garment ? &garment : NULL,
                                          .anatomy = def->anatomy ? &anatomy : NULL};
    throng_family *family = NULL;
    throng_status status =
        link_person(NULL, false, "#define SHADOW\n", &drawer->shadow_program, err);
    if (!status) status = throng_family_create(&family_def, &family, err);
    if (status) return status;
    uint32_t texels = family->vertex_count * THRONG_OFFSET_COUNT;
    glGenBuffers(BUFFER_COUNT, drawer->buffers);
    glGenTextures(1, &drawer->records_texture);
    glGenTextures(1, &drawer->offsets_texture);
    upload(drawer, BUFFER_INSTANCES, NULL, 0);
    upload_family(drawer, family);
    glBindVertexArray(0);
    drawer->list.cloth = throng_near_cloth_create(family);
    if (!drawer->list.cloth) return throng_fail_memory(err);
    if (texels > (uint32_t)most_texels)
        return throng_fail(err, THRONG_UNSUPPORTED,
                           "this OpenGL driver's buffer textures hold %d texels; people need %u",
                           most_texels, texels);
    return throng_gl_check("uploading the people's meshes", err);
}

throng_status throng_crowd_drawer_create(const throng_renderer_def *def, throng_crowd_drawer **out,
                                         throng_error *err) {
    *out = throng_allocate(NULL, 1, sizeof **out);
    if (!*out) return throng_fail_memory(err);
    throng_status status =
        throng_character_drawer_create(def->families, def->family_count, &(*out)->characters, err);
    if (!status) status = set_up(*out, def, err);
    if (status) {
        throng_crowd_drawer_destroy(*out);
        *out = NULL;
    }
    return status;
}

void throng_crowd_drawer_destroy(throng_crowd_drawer *drawer) {
    if (!drawer) return;
    for (int kind = 0; kind < THRONG_KIND_COUNT; kind++)
        for (int style = 0; style < THRONG_STYLE_COUNT; style++)
            glDeleteProgram(drawer->programs[kind][style]);
    glDeleteProgram(drawer->shadow_program);
    glDeleteTextures(2, (GLuint[]){drawer->records_texture, drawer->offsets_texture});
    glDeleteVertexArrays(1, &drawer->mesh_array);
    glDeleteBuffers(BUFFER_COUNT, drawer->buffers);
    throng_character_drawer_destroy(drawer->characters);
    throng_impostors_release(&drawer->impostors);
    throng_seats_release(&drawer->seats);
    throng_sieve_release(&drawer->sieve);
    throng_crowd_list_release(&drawer->list);
    throng_release(NULL, drawer->commands);
    throng_release(NULL, drawer);
}

// Near before far, and outer before inner, so that less is painted only to be covered.
static bool list_commands(throng_crowd_drawer *drawer) {
    uint32_t count = 0;
    for (int pass = 0; pass < THRONG_PASS_COUNT; drawer->first_commands[++pass] = count)
        for (int level = 0; level < THRONG_LEVEL_COUNT; level++)
            for (int i = THRONG_PART_COUNT * THRONG_STYLE_COUNT - 1; i >= 0; i--) {
                int part = i / THRONG_STYLE_COUNT, style = i % THRONG_STYLE_COUNT;
                throng_batch batch = drawer->list.batches[pass][level][part][style];
                const throng_part_mesh *mesh = &drawer->meshes[level][part];
                if (batch.count == 0 || mesh->index_count == 0) continue;
                if (!throng_reserve(NULL, drawer->commands, count + 1)) return false;
                drawer->commands[count++] = (command){
                    mesh->index_count, batch.count,    mesh->first_index, mesh->first_vertex,
                    batch.first,       (uint8_t)level, (uint8_t)part,     (uint8_t)style};
            }
    upload(drawer, BUFFER_COMMANDS, drawer->commands, count * sizeof(command));
    return true;
}

throng_status throng_crowd_prepare(throng_crowd_drawer *drawer, const throng_frame *frame,
                                   const throng_view *view, throng_error *err) {
    throng_crowd_list *list = &drawer->list;
    drawer->prepared = false;
    drawer->pixels_per_metre = view->pixels_per_metre;
    list->characters = throng_characters_begin(drawer->characters);
    throng_status status = throng_sieve_load(&drawer->sieve, frame, view, list, err);
    if (!status)
        status = throng_cull(&drawer->culler, &drawer->sieve, drawer->most_records, list, err);
    if (!status) status = throng_crowd_list_fill(list, frame, view, drawer->most_records, err);
    if (!status) status = throng_characters_upload(drawer->characters, err);
    if (!status) status = link_programs(drawer, err);
    if (!status) status = throng_impostors_prepare(&drawer->impostors, list, err);
    if (!status) status = throng_seats_prepare(&drawer->seats, list, err);
    if (!status && !list_commands(drawer)) status = throng_fail_memory(err);
    if (status) return status;
    upload(drawer, BUFFER_RECORDS, list->records,
           (list->record_count + list->cloth_records) * sizeof(throng_record));
    upload(drawer, BUFFER_INSTANCES, list->instances, list->instance_count * sizeof(uint32_t));
    status = throng_gl_check("uploading the crowd", err);
    drawer->prepared = status == THRONG_OK;
    return status;
}

const throng_crowd_list *throng_crowd_listed(const throng_crowd_drawer *drawer) {
    return &drawer->list;
}

static void bind_texels(GLenum unit, GLuint texture, GLuint texels) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_BUFFER, texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32UI, texels);
    glActiveTexture(GL_TEXTURE0);
}

static void use_paint(const throng_crowd_drawer *drawer, int level, throng_body_part part,
                      int style) {
    throng_part_kind kind = throng_part_kind_of(part);
    glUseProgram(drawer->programs[kind][painted_as(kind, style)]);
    glFrontFace(painted_as(kind, style) == style ? GL_CCW : GL_CW);
    throng_brush brush = kind == THRONG_KIND_HAIR   ? throng_hair_brush(part, level)
                         : kind == THRONG_KIND_GEAR ? throng_gear_brush(part)
                                                    : throng_outfit_brush(part);
    glUniform4fv(UNIFORM_CUT, 1, brush.cut);
    glUniform1ui(UNIFORM_TRIM, brush.trim);
    glUniform1f(UNIFORM_PIXEL, 1000 / drawer->pixels_per_metre);
    // A coarse mesh's flat faces cut inside the curves that they stand for, by about this much.
    // Thinned meshes already make up for that.
    static const float swells[THRONG_LEVEL_COUNT] = {0, 0, 0.002F, 0.003F, 0.005F};
    bool thinned = level == 2 && (kind == THRONG_KIND_HAIR || kind == THRONG_KIND_GEAR);
    glUniform1f(UNIFORM_SWELL, thinned ? 0 : swells[level]);
    if (brush.two_sided) glDisable(GL_CULL_FACE);
    else glEnable(GL_CULL_FACE);
}

static void run_commands(GLenum mode, uint32_t first, uint32_t count) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes this offset as a pointer.
    const void *offset = (const void *)(first * sizeof(command));
    if (count > 0)
        glMultiDrawElementsIndirect(mode, GL_UNSIGNED_SHORT, offset, (GLsizei)count,
                                    sizeof(command));
}

static void run_apart(const throng_crowd_drawer *drawer, GLenum mode, const command *c,
                      const throng_cubicles *apart) {
    const throng_crowd_list *list = &drawer->list;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes this offset as a pointer.
    const void *first = (const void *)(c->first_index * sizeof(uint16_t));
    for (uint32_t i = c->first_instance; i < c->first_instance + c->instance_count; i++)
        if (throng_cubicle_enter(apart, list->listings[list->instances[i]].drawn))
            glDrawElementsInstancedBaseVertexBaseInstance(mode, (GLsizei)c->index_count,
                                                          GL_UNSIGNED_SHORT, first, 1,
                                                          (GLint)c->first_vertex, i);
}

// `apart` may be NULL.
static void draw_meshes(const throng_crowd_drawer *drawer, throng_pass pass,
                        const throng_cubicles *apart) {
    bind_texels(UNIT_RECORDS, drawer->records_texture, drawer->buffers[BUFFER_RECORDS]);
    bind_texels(UNIT_OFFSETS, drawer->offsets_texture, drawer->buffers[BUFFER_OFFSETS]);
    glBindVertexArray(drawer->mesh_array);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, drawer->buffers[BUFFER_COMMANDS]);
    uint32_t first = drawer->first_commands[pass], end = drawer->first_commands[pass + 1];
    if (pass == THRONG_PASS_SHADOW) {
        glUseProgram(drawer->shadow_program);
        run_commands(GL_TRIANGLES, first, end - first);
        return;
    }
    for (uint32_t i = first; i < end; i++) {
        const command *c = &drawer->commands[i];
        use_paint(drawer, c->level, c->part, c->style);
        GLenum mode = finish_of(c->style) == THRONG_FINISH_TESSELLATED ? GL_PATCHES : GL_TRIANGLES;
        if (apart) run_apart(drawer, mode, c, apart);
        else run_commands(mode, i, 1);
    }
    glFrontFace(GL_CCW);
}

static void draw_pass(const throng_crowd_drawer *drawer, throng_pass pass) {
    if (!drawer->prepared) return;
    bool was_culling = glIsEnabled(GL_CULL_FACE);
    glEnable(GL_CULL_FACE);
    if (drawer->list.record_count > 0) draw_meshes(drawer, pass, NULL);
    throng_characters_draw(drawer->characters, pass, NULL);
    throng_impostors_draw(&drawer->impostors, &drawer->list, pass);
    glEnable(GL_CULL_FACE);
    throng_seats_draw(&drawer->seats, &drawer->list, pass);
    if (!was_culling) glDisable(GL_CULL_FACE);
    glBindVertexArray(0);
}

void throng_crowd_draw_shadows(throng_crowd_drawer *drawer) {
    draw_pass(drawer, THRONG_PASS_SHADOW);
}

void throng_crowd_draw(throng_crowd_drawer *drawer) { draw_pass(drawer, THRONG_PASS_COLOUR); }

void throng_crowd_draw_apart(throng_crowd_drawer *drawer, const throng_cubicles *apart) {
    if (drawer->list.record_count > 0) draw_meshes(drawer, THRONG_PASS_COLOUR, apart);
    throng_characters_draw(drawer->characters, THRONG_PASS_COLOUR, apart);
    throng_impostors_draw_apart(&drawer->impostors, &drawer->list, apart);
    glDisable(GL_CULL_FACE);
    glBindVertexArray(0);
}

void throng_crowd_draw_seats(throng_crowd_drawer *drawer) {
    glEnable(GL_CULL_FACE);
    throng_seats_draw(&drawer->seats, &drawer->list, THRONG_PASS_COLOUR);
    glDisable(GL_CULL_FACE);
}

throng_status throng_crowd_draw_specks(throng_crowd_drawer *drawer, const throng_canvas *canvas,
                                       throng_error *err) {
    if (!drawer->prepared) return THRONG_OK;
    return throng_splats_draw(&drawer->splats, &drawer->sieve, &drawer->culler, &drawer->list,
                              canvas, err);
}
