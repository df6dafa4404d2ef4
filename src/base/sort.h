// Sorting that never allocates, which qsort may.
#ifndef THRONG_BASE_SORT_H
#define THRONG_BASE_SORT_H

#include <stddef.h>
#include <stdint.h>

// Into rising order, in place, in time proportional to `count` at worst.
void throng_sort_keys(uint64_t *keys, size_t count);

#endif
