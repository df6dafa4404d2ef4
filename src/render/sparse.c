#include "render/sparse.h"

#include <string.h>

#include "base/memory.h"

enum { NUMBER, GIVEN, REPEATED, HEAD };

size_t throng_sparse_pack(uint32_t number, const uint32_t *block, uint32_t *out) {
    size_t length = HEAD;
    uint32_t given = 0, repeated = 0;
    for (int i = 0; i < THRONG_BLOCK_WORDS; i++) {
        uint32_t repeats = i >= 2 && block[i] == block[i - 2], is_new = !repeats & (block[i] != 0);
        repeated |= repeats << i;
        given |= is_new << i;
        out[length] = block[i];
        length += is_new;
    }
    out[NUMBER] = number;
    out[GIVEN] = given;
    out[REPEATED] = repeated;
    return length;
}

void throng_sparse_take(throng_sparse *from, uint32_t *block) {
    const uint32_t *words = from->words;
    size_t length = HEAD;
    if (block)
        for (int i = 0; i < THRONG_BLOCK_WORDS; i++)
            block[i] = words[GIVEN] >> i & 1                ? words[length++]
                       : i >= 2 && words[REPEATED] >> i & 1 ? block[i - 2]
                                                            : 0;
    else
        for (uint32_t left = words[GIVEN]; left; left &= left - 1) length++;
    from->words += length;
    from->count -= length;
}

bool throng_sparse_merge(throng_sparse a, throng_sparse b, throng_fold_fn *fold, uint8_t **out,
                         size_t *size) {
    for (*size = 0; a.count || b.count;) {
        if (!throng_reserve(NULL, *out, *size + THRONG_LONGEST_PACKED * sizeof *a.words))
            return false;
        uint32_t *end = (void *)(*out + *size);
        if (a.count && b.count && *a.words == *b.words) {
            uint32_t number = *a.words, ours[THRONG_BLOCK_WORDS], theirs[THRONG_BLOCK_WORDS];
            throng_sparse_take(&a, ours);
            throng_sparse_take(&b, theirs);
            fold(ours, theirs);
            *size += throng_sparse_pack(number, ours, end) * sizeof *end;
            continue;
        }
        throng_sparse *first = !b.count || (a.count && *a.words < *b.words) ? &a : &b, was = *first;
        throng_sparse_take(first, NULL);
        memcpy(end, was.words, (was.count - first->count) * sizeof *end);
        *size += (was.count - first->count) * sizeof *end;
    }
    return true;
}
