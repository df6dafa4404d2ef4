#include "render/impostors.h"

#include "render/vertex_array.h"

// A software driver is slow to start an instance, so each has many limbs.
#define LIMBS_AT_ONCE 256
#define QUOTED(text) #text
#define DEFINE(name) "#define " #name " " QUOTED(name) "\n"

enum { UNIT_LIMBS = 8 };    // As in person_impostor.vert.
enum { UNIFORM_FIRST = 0 }; // Likewise.
enum { LIMB_INDICES = 6 };

static throng_status set_up(throng_impostor_drawer *drawer, throng_error *err) {
    throng_impostors_release(drawer); // An earlier try may have failed half way.
    throng_status status =
        throng_gl_program("person_impostor.vert", "person_impostor.frag", DEFINE(LIMBS_AT_ONCE),
                          &drawer->programs[THRONG_PASS_COLOUR], err);
    if (status == THRONG_OK)
        status = throng_gl_program("person_impostor.vert", NULL,
                                   DEFINE(LIMBS_AT_ONCE) "#define SHADOW\n",
                                   &drawer->programs[THRONG_PASS_SHADOW], err);
    if (status != THRONG_OK) return status;
    static const uint16_t corners[LIMB_INDICES] = {0, 1, 2, 2, 1, 3};
    uint16_t indices[LIMBS_AT_ONCE * LIMB_INDICES];
    for (int i = 0; i < LIMBS_AT_ONCE * LIMB_INDICES; i++)
        indices[i] = (uint16_t)(4 * (i / LIMB_INDICES) + corners[i % LIMB_INDICES]);
    glGenBuffers(1, &drawer->indices);
    glGenBuffers(THRONG_PASS_COUNT, drawer->limbs);
    glGenTextures(1, &drawer->texture);
    drawer->array = throng_vertex_array(NULL, 0, drawer->indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
    glBindVertexArray(0);
    return THRONG_OK;
}

throng_status throng_impostors_prepare(throng_impostor_drawer *drawer,
                                       const throng_crowd_list *list, throng_error *err) {
    for (int pass = 0; pass < THRONG_PASS_COUNT; pass++) {
        if (list->limb_counts[pass] == 0) continue;
        throng_status status = drawer->array ? THRONG_OK : set_up(drawer, err);
        if (status != THRONG_OK) return status;
        glBindBuffer(GL_ARRAY_BUFFER, drawer->limbs[pass]);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(list->limb_counts[pass] * sizeof(throng_limb)),
                     list->limbs[pass], GL_STREAM_DRAW);
    }
    return THRONG_OK;
}

static void use_limbs(const throng_impostor_drawer *drawer, throng_pass pass) {
    glActiveTexture(GL_TEXTURE0 + UNIT_LIMBS);
    glBindTexture(GL_TEXTURE_BUFFER, drawer->texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32UI, drawer->limbs[pass]);
    glDisable(GL_CULL_FACE);
    glBindVertexArray(drawer->array);
    glUseProgram(drawer->programs[pass]);
}

void throng_impostors_draw(const throng_impostor_drawer *drawer, const throng_crowd_list *list,
                           throng_pass pass) {
    GLsizei count = (GLsizei)list->limb_counts[pass], rest = count % LIMBS_AT_ONCE;
    if (count == 0) return;
    use_limbs(drawer, pass);
    glUniform1i(UNIFORM_FIRST, 0);
    glDrawElementsInstanced(GL_TRIANGLES, LIMBS_AT_ONCE * LIMB_INDICES, GL_UNSIGNED_SHORT, NULL,
                            count / LIMBS_AT_ONCE);
    glUniform1i(UNIFORM_FIRST, count - rest);
    glDrawElements(GL_TRIANGLES, rest * LIMB_INDICES, GL_UNSIGNED_SHORT, NULL);
}

void throng_impostors_draw_apart(const throng_impostor_drawer *drawer,
                                 const throng_crowd_list *list, const throng_cubicles *apart) {
    if (list->limb_counts[THRONG_PASS_COLOUR] == 0) return;
    use_limbs(drawer, THRONG_PASS_COLOUR);
    for (uint32_t i = apart->first; i < apart->end; i++) {
        const throng_drawn *who = &list->drawn[i];
        if (who->limb_count == 0 || !throng_cubicle_enter(apart, i)) continue;
        glUniform1i(UNIFORM_FIRST, (GLint)who->first_limb);
        glDrawElements(GL_TRIANGLES, (GLsizei)who->limb_count * LIMB_INDICES, GL_UNSIGNED_SHORT,
                       NULL);
    }
}

void throng_impostors_release(throng_impostor_drawer *drawer) {
    for (int pass = 0; pass < THRONG_PASS_COUNT; pass++) glDeleteProgram(drawer->programs[pass]);
    glDeleteBuffers(THRONG_PASS_COUNT, drawer->limbs);
    glDeleteBuffers(1, &drawer->indices);
    glDeleteVertexArrays(1, &drawer->array);
    glDeleteTextures(1, &drawer->texture);
    *drawer = (throng_impostor_drawer){0};
}
