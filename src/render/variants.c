#include "render/variants.h"

#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"

#define DEFINE "#define LIGHTING "
#define MOST_STAGES 6

static void GLAPIENTRY ignore(GLenum source, GLenum type, GLuint id, GLenum severity,
                              GLsizei length, const GLchar *message, const void *user) {
    (void)source, (void)type, (void)id, (void)severity, (void)length, (void)message, (void)user;
}

// The debug callback's argument is the one pointer of ours that a context will hold. It spares
// everything that makes a program from having to be handed the list.
void throng_variants_init(throng_variants *variants) {
    *variants = (throng_variants){0};
    glDebugMessageCallback(ignore, variants);
}

void throng_variants_release(throng_variants *variants) {
    throng_release(NULL, variants->programs);
    *variants = (throng_variants){0};
}

const char *throng_variants_enlist(GLuint program) {
    static const char *const lines[] = {DEFINE "0\n", DEFINE "1\n", DEFINE "2\n"};
    void *held = NULL;
    glGetPointerv(GL_DEBUG_CALLBACK_USER_PARAM, &held);
    throng_variants *variants = held;
    if (!variants) return lines[THRONG_BROAD_DAY];
    for (uint32_t i = 0; i < variants->count; i++)
        if (variants->programs[i] == program) return lines[variants->now];
    if (!throng_reserve(NULL, variants->programs, variants->count + 1)) return NULL;
    variants->programs[variants->count++] = program;
    return lines[variants->now];
}

// ---- Uniforms, which linking forgets ----

typedef struct uniform {
    char name[96];
    GLenum type;
    union {
        GLfloat floats[16];
        GLint ints[4];
        GLuint uints[4];
    };
} uniform;

static bool is_unsigned(GLenum type) {
    return type == GL_UNSIGNED_INT ||
           (type >= GL_UNSIGNED_INT_VEC2 && type <= GL_UNSIGNED_INT_VEC4);
}

static bool is_signed(GLenum type) {
    return type == GL_INT || (type >= GL_INT_VEC2 && type <= GL_BOOL);
}

// Each element of an array is kept on its own.
static bool save_uniforms(GLuint program, uniform **saved, uint32_t *count) {
    GLint active = 0;
    glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &active);
    for (GLint i = 0; i < active; i++) {
        char name[80] = "";
        GLint length = 0;
        uniform u = {0};
        glGetActiveUniform(program, (GLuint)i, sizeof name, NULL, &length, &u.type, name);
        if (glGetUniformLocation(program, name) < 0) continue; // It is in a block.
        if (length > 1) name[strcspn(name, "[")] = '\0';
        for (GLint k = 0; k < length; k++) {
            if (length > 1) (void)snprintf(u.name, sizeof u.name, "%s[%d]", name, k);
            else (void)snprintf(u.name, sizeof u.name, "%s", name);
            GLint at = glGetUniformLocation(program, u.name);
            if (at < 0) continue;
            if (is_unsigned(u.type)) glGetUniformuiv(program, at, u.uints);
            else if (is_signed(u.type)) glGetUniformiv(program, at, u.ints);
            else glGetUniformfv(program, at, u.floats);
            if (!throng_reserve(NULL, *saved, *count + 1)) return false;
            (*saved)[(*count)++] = u;
        }
    }
    return true;
}

static void restore_uniform(GLuint program, const uniform *u) {
    GLint at = glGetUniformLocation(program, u->name);
    switch (u->type) {
    case GL_FLOAT: glProgramUniform1fv(program, at, 1, u->floats); break;
    case GL_FLOAT_VEC2: glProgramUniform2fv(program, at, 1, u->floats); break;
    case GL_FLOAT_VEC3: glProgramUniform3fv(program, at, 1, u->floats); break;
    case GL_FLOAT_VEC4: glProgramUniform4fv(program, at, 1, u->floats); break;
    case GL_FLOAT_MAT3: glProgramUniformMatrix3fv(program, at, 1, GL_FALSE, u->floats); break;
    case GL_FLOAT_MAT4: glProgramUniformMatrix4fv(program, at, 1, GL_FALSE, u->floats); break;
    case GL_BOOL:
    case GL_INT: glProgramUniform1iv(program, at, 1, u->ints); break;
    case GL_INT_VEC2: glProgramUniform2iv(program, at, 1, u->ints); break;
    case GL_INT_VEC3: glProgramUniform3iv(program, at, 1, u->ints); break;
    case GL_INT_VEC4: glProgramUniform4iv(program, at, 1, u->ints); break;
    case GL_UNSIGNED_INT: glProgramUniform1uiv(program, at, 1, u->uints); break;
    case GL_UNSIGNED_INT_VEC2: glProgramUniform2uiv(program, at, 1, u->uints); break;
    case GL_UNSIGNED_INT_VEC3: glProgramUniform3uiv(program, at, 1, u->uints); break;
    case GL_UNSIGNED_INT_VEC4: glProgramUniform4uiv(program, at, 1, u->uints); break;
    default: break; // Samplers are bound in the source.
    }
}

// ---- Switching ----

// Sets `*lit` if the shader tests the macro, and leaves it alone if not.
static throng_status recompile(GLuint shader, throng_variant wanted, bool *lit, throng_error *err) {
    GLint length = 0, compiled = GL_TRUE;
    glGetShaderiv(shader, GL_SHADER_SOURCE_LENGTH, &length);
    char *text = throng_allocate(NULL, (size_t)length + 1, 1);
    if (!text) return throng_fail_memory(err);
    glGetShaderSource(shader, length, NULL, text);
    char *line = strstr(text, DEFINE);
    if (line && strstr(line + strlen(DEFINE), "LIGHTING")) {
        line[strlen(DEFINE)] = (char)('0' + wanted);
        glShaderSource(shader, 1, (const char *const[]){text}, NULL);
        glCompileShader(shader);
        glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
        *lit = true;
    }
    throng_release(NULL, text);
    if (compiled) return THRONG_OK;
    char log[900] = "";
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    return throng_fail(err, THRONG_UNSUPPORTED,
                       "the OpenGL driver refused a shader for this light: %s", log);
}

static throng_status relink(GLuint program, throng_error *err) {
    uniform *saved = NULL;
    uint32_t count = 0;
    GLint linked = GL_FALSE;
    bool kept = save_uniforms(program, &saved, &count);
    if (kept) {
        glLinkProgram(program);
        glGetProgramiv(program, GL_LINK_STATUS, &linked);
    }
    for (uint32_t i = 0; linked && i < count; i++) restore_uniform(program, &saved[i]);
    throng_release(NULL, saved);
    if (!kept) return throng_fail_memory(err);
    if (linked) return THRONG_OK;
    char log[900] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return throng_fail(err, THRONG_UNSUPPORTED,
                       "the OpenGL driver cannot link a shader for this light: %s", log);
}

static throng_status switch_program(GLuint program, throng_variant wanted, throng_error *err) {
    if (!glIsProgram(program)) return THRONG_OK;
    GLuint shaders[MOST_STAGES];
    GLsizei count = 0;
    bool lit = false;
    glGetAttachedShaders(program, MOST_STAGES, &count, shaders);
    for (GLsizei i = 0; i < count; i++) {
        throng_status status = recompile(shaders[i], wanted, &lit, err);
        if (status != THRONG_OK) return status;
    }
    return lit ? relink(program, err) : THRONG_OK;
}

throng_status throng_variants_switch(throng_variants *variants, throng_variant wanted,
                                     throng_error *err) {
    if (wanted == variants->now) return THRONG_OK;
    glUseProgram(0);
    for (uint32_t i = 0; i < variants->count; i++) {
        throng_status status = switch_program(variants->programs[i], wanted, err);
        if (status == THRONG_OK) continue;
        for (uint32_t k = 0; k <= i; k++)
            (void)switch_program(variants->programs[k], variants->now, NULL);
        return status;
    }
    variants->now = wanted;
    return throng_gl_check("changing the light", err);
}
