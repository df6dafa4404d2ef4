// An allocator that runs out.
#ifndef THRONG_TESTS_RATION_H
#define THRONG_TESTS_RATION_H

#include <stdlib.h>

typedef struct ration {
    int left, held;
} ration;

static inline void *allocate_ration(void *context, size_t size) {
    ration *blocks = context;
    if (blocks->left-- <= 0) return NULL;
    blocks->held++;
    return malloc(size);
}

static inline void release_ration(void *context, void *block) {
    ((ration *)context)->held--;
    free(block);
}

#endif
