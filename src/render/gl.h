// OpenGL 4.3 core with no display: a context, and programs from the embedded shaders.
#ifndef THRONG_RENDER_GL_H
#define THRONG_RENDER_GL_H

#include <epoxy/gl.h>
#include <throng/base.h>

typedef struct throng_gl throng_gl;

// Takes the first GPU that will do, or else a software driver, and enters the new context.
// Returns THRONG_UNSUPPORTED, naming the packages to install, if there is neither.
throng_status throng_gl_create(throng_gl **out, throng_error *err);
// Frees every OpenGL object of the context too.
void throng_gl_destroy(throng_gl *gl);
const char *throng_gl_name(const throng_gl *gl);

// Makes the context current on this thread. Leaving puts back the one that the host had.
throng_status throng_gl_enter(throng_gl *gl, throng_error *err);
void throng_gl_leave(throng_gl *gl);

// Links two files of src/render/shaders, named as in "sky.vert". `fragment` may be NULL, to draw
// depth alone. Each gets a #version line, then `defines` (whole lines, or NULL), and may have lines
// such as `#include "light.glsl"`.
throng_status throng_gl_program(const char *vertex, const char *fragment, const char *defines,
                                GLuint *out, throng_error *err);

// The same for the four stages of tessellation, in order.
throng_status throng_gl_patch_program(const char *const names[4], const char *defines, GLuint *out,
                                      throng_error *err);
// The same for one compute shader.
throng_status throng_gl_compute_program(const char *name, const char *defines, GLuint *out,
                                        throng_error *err);

// Turns any pending OpenGL error into ours. `doing` is a phrase such as "uploading the crowd".
throng_status throng_gl_check(const char *doing, throng_error *err);

#endif
