// Memory through the host's hooks. In every call, `allocator` may be NULL or zeroed for malloc.
#ifndef THRONG_BASE_MEMORY_H
#define THRONG_BASE_MEMORY_H

#include <throng/base.h>

// Zeroed and aligned to 64 bytes. NULL only if there is no memory, even for a count of 0.
void *throng_allocate(const throng_allocator *allocator, size_t count, size_t size);
void throng_release(const throng_allocator *allocator, void *block);
// The bytes that were asked for; 0 for NULL.
size_t throng_block_size(const void *block);

// Makes room for `count` items in the block that `*pointer` names (NULL at first), keeping its
// contents and at least doubling it. On failure the block is untouched.
bool throng_reserve_items(const throng_allocator *allocator, void *pointer, size_t count,
                          size_t size);
#define throng_reserve(allocator, array, count)                                                    \
    throng_reserve_items((allocator), &(array), (count), sizeof *(array))

// For memory that is too large or too scattered for a processor to fetch the next by itself.
static inline void throng_fetch_ahead(const void *start, size_t bytes) {
#if defined(__GNUC__)
    for (size_t at = 0; at < bytes; at += 64) __builtin_prefetch((const char *)start + at);
    __asm__ volatile(""); // Or gcc drops a call that does nothing else.
#else
    (void)start;
    (void)bytes;
#endif
}

#endif
