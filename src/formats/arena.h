// Many small blocks that are freed together.
#ifndef THRONG_FORMATS_ARENA_H
#define THRONG_FORMATS_ARENA_H

#include <stddef.h>

// Starts zeroed.
typedef struct throng_arena {
    struct throng_arena_page *pages;
    char *next;
    size_t room;
} throng_arena;

// Zeroed, and aligned for pointers and doubles. Both return NULL only if there is no memory.
void *throng_arena_take(throng_arena *arena, size_t count, size_t size);
char *throng_arena_text(throng_arena *arena, const char *text, size_t length);
void throng_arena_clear(throng_arena *arena);

#endif
