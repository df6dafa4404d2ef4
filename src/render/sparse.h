// Arrays of words that are mostly zero, packed for sending. Each block that holds anything is its
// number, a mask of the words that follow, a mask of those that equal the last but one, and then
// the words. Blocks are in rising order.
#ifndef THRONG_RENDER_SPARSE_H
#define THRONG_RENDER_SPARSE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { THRONG_BLOCK_WORDS = 32, THRONG_LONGEST_PACKED = THRONG_BLOCK_WORDS + 3 };

// What is still to be read. Its first word is the number of the next block.
typedef struct throng_sparse {
    const uint32_t *words;
    size_t count;
} throng_sparse;

static inline throng_sparse throng_sparse_of(const void *bytes, size_t size) {
    return (throng_sparse){bytes, size / sizeof(uint32_t)};
}

// Folds one block into another. A block of zeros must change nothing.
typedef void throng_fold_fn(uint32_t *ours, const uint32_t *theirs);

// Returns how many words it wrote.
size_t throng_sparse_pack(uint32_t number, const uint32_t *block, uint32_t *out);
// Reads the next block, or with a `block` of NULL steps over it.
void throng_sparse_take(throng_sparse *from, uint32_t *block);
// Into `*out`, which grows as with throng_reserve, and has `*size` bytes in use. False if there is
// no memory.
bool throng_sparse_merge(throng_sparse a, throng_sparse b, throng_fold_fn *fold, uint8_t **out,
                         size_t *size);

#endif
