#include "render/vertex_array.h"

GLuint throng_vertex_array(const throng_attribute *attributes, size_t count, GLuint indices) {
    GLuint array;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
    for (const throng_attribute *a = attributes; a < attributes + count; a++) {
        glEnableVertexAttribArray(a->location);
        if (a->integer) glVertexAttribIFormat(a->location, a->size, a->type, a->offset);
        else glVertexAttribFormat(a->location, a->size, a->type, a->type != GL_FLOAT, a->offset);
        glVertexAttribBinding(a->location, a->binding);
    }
    glVertexBindingDivisor(1, 1);
    return array;
}
