#include "base/sort.h"

#define FEW 40 // Up to here, insertion is quicker than another pass.

static void insertion_sort(uint64_t *keys, size_t count) {
    for (size_t i = 1; i < count; i++) {
        uint64_t key = keys[i];
        size_t at = i;
        for (; at > 0 && keys[at - 1] > key; at--) keys[at] = keys[at - 1];
        keys[at] = key;
    }
}

// Deals the keys into 256 piles by their highest bits that differ, then sorts each pile. Each
// level settles eight bits, so it recurses at most eight deep.
void throng_sort_keys(uint64_t *keys, size_t count) {
    if (count <= FEW) {
        insertion_sort(keys, count);
        return;
    }
    uint64_t differing = 0;
    for (size_t i = 1; i < count; i++) differing |= keys[i] ^ keys[0];
    if (!differing) return;
    int shift = 0;
    while (differing >> shift > 255) shift++;

    size_t next[256], end[256] = {0};
    for (size_t i = 0; i < count; i++) end[keys[i] >> shift & 255]++;
    for (size_t pile = 0, total = 0; pile < 256; pile++) {
        next[pile] = total;
        end[pile] = total += end[pile];
    }
    for (size_t pile = 0; pile < 256; pile++) {
        while (next[pile] < end[pile]) {
            uint64_t key = keys[next[pile]];
            size_t here = next[pile], home = next[key >> shift & 255]++;
            keys[here] = keys[home];
            keys[home] = key;
        }
    }
    for (size_t pile = 0, begin = 0; pile < 256; begin = end[pile++])
        throng_sort_keys(keys + begin, end[pile] - begin);
}
