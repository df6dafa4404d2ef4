// A buffer that stays on the device, which compute shaders write and any shader reads as texels.
#ifndef THRONG_RENDER_STORE_H
#define THRONG_RENDER_STORE_H

#include "render/gl.h"

enum { THRONG_GROUP = 256 }; // Invocations in a group of throng_dispatch.

// Starts zeroed. The context owns its objects.
typedef struct throng_store {
    GLuint buffer, texture;
    GLenum format;
    size_t bytes;
    bool is_only_read; // By shaders, so that it may be larger.
} throng_store;

// How many texels of `format` a store that shaders write can have. That is GL_R32F, GL_R32UI or
// GL_RGBA32UI.
size_t throng_store_limit(GLenum format);
// Makes room, and may lose the contents. `what` is a phrase for the error, such as "the people".
throng_status throng_store_reserve(throng_store *store, GLenum format, size_t texels,
                                   const char *what, throng_error *err);
// Each of these three is of its first `bytes`, and waits for the shaders that have written them.
void throng_store_put(const throng_store *store, const void *from, size_t bytes);
void throng_store_get(const throng_store *store, void *to, size_t bytes);
void throng_store_clear(const throng_store *store, size_t bytes);

void throng_store_bind_to_read(const throng_store *store, int unit);
void throng_store_bind_to_write(const throng_store *store, int binding);

// Runs the current program at least `count` times. Whatever follows sees what it wrote.
void throng_dispatch(uint64_t count);

#endif
