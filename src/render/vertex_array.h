// Vertex arrays from tables of attributes.
#ifndef THRONG_RENDER_VERTEX_ARRAY_H
#define THRONG_RENDER_VERTEX_ARRAY_H

#include "render/gl.h"

typedef struct throng_attribute {
    GLuint location;
    GLint size;
    GLenum type;
    bool integer;
    GLuint offset, binding; // Binding 0 is read for each vertex, and 1 for each instance.
} throng_attribute;

// Leaves the new array bound.
GLuint throng_vertex_array(const throng_attribute *attributes, size_t count, GLuint indices);

#endif
