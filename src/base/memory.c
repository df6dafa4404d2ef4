#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 64 };

// Sits just before the block that the caller sees.
typedef struct block_header {
    void *start;
    size_t size;
} block_header;

static const block_header *header_of(const void *block) { return (const block_header *)block - 1; }

void *throng_allocate(const throng_allocator *allocator, size_t count, size_t size) {
    const size_t extra = ALIGNMENT + sizeof(block_header);
    if (size && count > (SIZE_MAX - extra) / size) return NULL;
    size_t total = count * size + extra;
    bool hooked = allocator && allocator->allocate;
    // calloc leaves large blocks untouched, so capacity that is never used costs no real memory.
    char *start = hooked ? allocator->allocate(allocator->context, total) : calloc(1, total);
    if (!start) return NULL;
    if (hooked) memset(start, 0, total);
    char *block = start + extra - (uintptr_t)(start + extra) % ALIGNMENT;
    ((block_header *)(void *)block)[-1] = (block_header){start, count * size};
    return block;
}

void throng_release(const throng_allocator *allocator, void *block) {
    if (!block) return;
    void *start = header_of(block)->start;
    if (!allocator || !allocator->allocate) free(start);
    else if (allocator->release) allocator->release(allocator->context, start);
}

size_t throng_block_size(const void *block) { return block ? header_of(block)->size : 0; }

bool throng_reserve_items(const throng_allocator *allocator, void *pointer, size_t count,
                          size_t size) {
    void *block;
    memcpy(&block, pointer, sizeof block);
    size_t held = throng_block_size(block) / size;
    if (block && count <= held) return true;
    void *larger = throng_allocate(allocator, count > 2 * held ? count : 2 * held, size);
    if (!larger) return false;
    if (block) memcpy(larger, block, held * size);
    throng_release(allocator, block);
    memcpy(pointer, &larger, sizeof larger);
    return true;
}
