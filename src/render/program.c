// Compiling and linking the embedded shaders.
#include <string.h>

#include "base/error.h"
#include "render/gl.h"
#include "render/shaders.h"
#include "render/variants.h"

#define MAX_PIECES 64
#define INCLUDE "#include \""

// A shader as OpenGL takes it: runs of text, here cut at each #include.
typedef struct shader_source {
    const char *texts[MAX_PIECES];
    GLint lengths[MAX_PIECES];
    int count;
} shader_source;

static const char *find_file(const char *name, size_t length) {
    for (const throng_shader_file *file = throng_shader_files; file->name; file++)
        if (strlen(file->name) == length && memcmp(file->name, name, length) == 0)
            return file->text;
    return NULL;
}

static bool add_piece(shader_source *source, const char *text, size_t length) {
    if (source->count == MAX_PIECES) return false;
    source->texts[source->count] = text;
    source->lengths[source->count++] = (GLint)length;
    return true;
}

static const char *next_include(const char *text) {
    for (const char *at = text; (at = strstr(at, INCLUDE)); at++)
        if (at == text || at[-1] == '\n') return at;
    return NULL;
}

// A file that is already in the source is skipped, so shaders need no include guards.
static bool add_file(shader_source *source, const char *name, size_t length) {
    const char *text = find_file(name, length);
    if (!text) return false;
    for (int i = 0; i < source->count; i++)
        if (source->texts[i] == text) return true;
    for (const char *line; (line = next_include(text));) {
        const char *included = line + strlen(INCLUDE), *end = strchr(included, '"');
        if (!end || !add_piece(source, text, (size_t)(line - text)) ||
            !add_file(source, included, (size_t)(end - included)))
            return false;
        text = end + 1;
    }
    return add_piece(source, text, strlen(text));
}

static throng_status attach(GLuint program, GLenum stage, const char *name, const char *defines,
                            throng_error *err) {
    static const char version[] = "#version 430 core\n";
    shader_source source = {0};
    add_piece(&source, version, strlen(version));
    const char *variant = throng_variants_enlist(program);
    if (!variant) return throng_fail_memory(err);
    add_piece(&source, variant, strlen(variant));
    static const char software[] = "#define LLVMPIPE\n";
    const char *driver = (const char *)glGetString(GL_RENDERER);
    if (driver && strstr(driver, "llvmpipe")) add_piece(&source, software, strlen(software));
    if (defines) add_piece(&source, defines, strlen(defines));
    if (!add_file(&source, name, strlen(name)))
        return throng_fail(err, THRONG_SYSTEM_ERROR,
                           "shader %s, or one that it includes, is not in this build", name);

    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, source.count, source.texts, source.lengths);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader); // It lives as long as the program.
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled) return THRONG_OK;
    char log[900] = "";
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    return throng_fail(err, THRONG_UNSUPPORTED, "the OpenGL driver refused shader %s: %s", name,
                       log);
}

static throng_status link_program(GLuint program, const char *name, throng_error *err) {
    glLinkProgram(program);
    GLint linked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) return THRONG_OK;
    char log[900] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return throng_fail(err, THRONG_UNSUPPORTED, "the OpenGL driver cannot link shader %s: %s", name,
                       log);
}

typedef struct stage {
    GLenum kind;
    const char *name; // NULL leaves it out.
} stage;

static throng_status make_program(const stage *stages, int count, const char *defines, GLuint *out,
                                  throng_error *err) {
    GLuint program = glCreateProgram();
    throng_status status = THRONG_OK;
    for (int i = 0; i < count && status == THRONG_OK; i++)
        if (stages[i].name) status = attach(program, stages[i].kind, stages[i].name, defines, err);
    if (status == THRONG_OK) status = link_program(program, stages[0].name, err);
    if (status != THRONG_OK) glDeleteProgram(program);
    *out = status == THRONG_OK ? program : 0;
    return status;
}

throng_status throng_gl_program(const char *vertex, const char *fragment, const char *defines,
                                GLuint *out, throng_error *err) {
    const stage stages[] = {{GL_VERTEX_SHADER, vertex}, {GL_FRAGMENT_SHADER, fragment}};
    return make_program(stages, 2, defines, out, err);
}

throng_status throng_gl_patch_program(const char *const names[4], const char *defines, GLuint *out,
                                      throng_error *err) {
    const stage stages[] = {{GL_VERTEX_SHADER, names[0]},
                            {GL_TESS_CONTROL_SHADER, names[1]},
                            {GL_TESS_EVALUATION_SHADER, names[2]},
                            {GL_FRAGMENT_SHADER, names[3]}};
    return make_program(stages, 4, defines, out, err);
}

throng_status throng_gl_compute_program(const char *name, const char *defines, GLuint *out,
                                        throng_error *err) {
    return make_program(&(stage){GL_COMPUTE_SHADER, name}, 1, defines, out, err);
}
