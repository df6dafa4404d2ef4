// Every shader is compiled for one kind of lighting, which it sees as the macro LIGHTING. A
// software driver runs every branch, so this is how broad daylight pays nothing for the others.
#ifndef THRONG_RENDER_VARIANTS_H
#define THRONG_RENDER_VARIANTS_H

#include "render/gl.h"

// As in shaders/light.glsl.
typedef enum throng_variant { THRONG_BROAD_DAY, THRONG_ANY_HOUR, THRONG_CLASSIC } throng_variant;

typedef struct throng_variants {
    throng_variant now;
    GLuint *programs;
    uint32_t count;
} throng_variants;

// From now on, the current context lists its programs in `variants`, which must not move.
void throng_variants_init(throng_variants *variants);
void throng_variants_release(throng_variants *variants);

// Lists a program that is being made, and returns the line that its shaders must have after their
// #version; NULL if there is no memory.
const char *throng_variants_enlist(GLuint program);

// Compiles and links every program again, if need be. They keep their names and their uniforms.
throng_status throng_variants_switch(throng_variants *variants, throng_variant wanted,
                                     throng_error *err);

#endif
