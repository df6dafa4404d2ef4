#include "render/store.h"

#include "base/error.h"

enum { GROUPS_ACROSS = 32768 }; // Every driver allows 65,535 each way.

static size_t texel_bytes(GLenum format) { return format == GL_RGBA32UI ? 16 : 4; }

static size_t driver_limit(GLenum name) {
    GLint64 limit = 0;
    glGetInteger64v(name, &limit);
    return (size_t)limit;
}

size_t throng_store_limit(GLenum format) {
    size_t read = driver_limit(GL_MAX_TEXTURE_BUFFER_SIZE);
    size_t written = driver_limit(GL_MAX_SHADER_STORAGE_BLOCK_SIZE) / texel_bytes(format);
    return written < read ? written : read;
}

throng_status throng_store_reserve(throng_store *store, GLenum format, size_t texels,
                                   const char *what, throng_error *err) {
    size_t size = texel_bytes(format);
    if (store->bytes > 0 && texels * size <= store->bytes) return THRONG_OK;
    size_t limit =
        store->is_only_read ? driver_limit(GL_MAX_TEXTURE_BUFFER_SIZE) : throng_store_limit(format);
    if (texels > limit)
        return throng_fail(err, THRONG_UNSUPPORTED,
                           "%s need a buffer of %zu bytes, and this OpenGL driver's hold %zu; "
                           "expected fewer people or a smaller picture",
                           what, texels * size, limit * size);
    size_t room = store->bytes > 0 ? texels + texels / 2 : texels + 1;
    if (room > limit) room = limit;
    if (!store->buffer) {
        glGenBuffers(1, &store->buffer);
        glGenTextures(1, &store->texture);
    }
    glBindBuffer(GL_COPY_WRITE_BUFFER, store->buffer);
    glBufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)(room * size), NULL, GL_DYNAMIC_COPY);
    throng_status status = throng_gl_check("making room for the crowd", err);
    store->format = format;
    store->bytes = status == THRONG_OK ? room * size : 0;
    return status;
}

void throng_store_put(const throng_store *store, const void *from, size_t bytes) {
    glBindBuffer(GL_COPY_WRITE_BUFFER, store->buffer);
    if (bytes > 0) glBufferSubData(GL_COPY_WRITE_BUFFER, 0, (GLsizeiptr)bytes, from);
}

void throng_store_get(const throng_store *store, void *to, size_t bytes) {
    glBindBuffer(GL_COPY_READ_BUFFER, store->buffer);
    if (bytes > 0) glGetBufferSubData(GL_COPY_READ_BUFFER, 0, (GLsizeiptr)bytes, to);
}

void throng_store_clear(const throng_store *store, size_t bytes) {
    glBindBuffer(GL_COPY_WRITE_BUFFER, store->buffer);
    glClearBufferSubData(GL_COPY_WRITE_BUFFER, GL_R8UI, 0, (GLsizeiptr)bytes, GL_RED_INTEGER,
                         GL_UNSIGNED_BYTE, NULL);
}

void throng_store_bind_to_read(const throng_store *store, int unit) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_BUFFER, store->texture);
    if (store->texture) glTexBuffer(GL_TEXTURE_BUFFER, store->format, store->buffer);
}

void throng_store_bind_to_write(const throng_store *store, int binding) {
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, store->buffer);
}

void throng_dispatch(uint64_t count) {
    uint64_t groups = (count + THRONG_GROUP - 1) / THRONG_GROUP;
    if (groups == 0) return;
    uint64_t rows = (groups + GROUPS_ACROSS - 1) / GROUPS_ACROSS;
    glDispatchCompute((GLuint)((groups + rows - 1) / rows), (GLuint)rows, 1);
    glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT |
                    GL_BUFFER_UPDATE_BARRIER_BIT);
}
