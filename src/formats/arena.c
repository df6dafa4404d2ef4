#include "formats/arena.h"

#include <string.h>

#include "base/memory.h"

enum { PAGE_SIZE = 1 << 16, GRAIN = 8 };

struct throng_arena_page {
    struct throng_arena_page *older;
    double blocks[];
};

static char *add_page(throng_arena *arena, size_t size) {
    struct throng_arena_page *page = throng_allocate(NULL, 1, sizeof *page + size);
    if (!page) return NULL;
    page->older = arena->pages;
    arena->pages = page;
    return (char *)page->blocks;
}

void *throng_arena_take(throng_arena *arena, size_t count, size_t size) {
    if (size && count > SIZE_MAX / 2 / size) return NULL;
    size_t bytes = (count * size + GRAIN - 1) / GRAIN * GRAIN;
    if (bytes > PAGE_SIZE / 4) return add_page(arena, bytes);
    if (!arena->next || bytes > arena->room) {
        arena->next = add_page(arena, PAGE_SIZE);
        arena->room = PAGE_SIZE;
        if (!arena->next) return NULL;
    }
    arena->next += bytes;
    arena->room -= bytes;
    return arena->next - bytes;
}

char *throng_arena_text(throng_arena *arena, const char *text, size_t length) {
    char *copy = throng_arena_take(arena, length + 1, 1);
    if (copy) memcpy(copy, text, length);
    return copy;
}

void throng_arena_clear(throng_arena *arena) {
    while (arena->pages) {
        struct throng_arena_page *page = arena->pages;
        arena->pages = page->older;
        throng_release(NULL, page);
    }
    *arena = (throng_arena){0};
}
