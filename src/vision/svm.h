// Examples of heads and of other windows, and the linear SVM that LIBLINEAR fits to them.
#ifndef THRONG_VISION_SVM_H
#define THRONG_VISION_SVM_H

#include "vision/model.h"

typedef struct throng_example {
    bool head;
    bool easy;                         // Too much so to matter to the SVM.
    uint8_t features[THRONG_FEATURES]; // In 255ths.
} throng_example;

// It starts zeroed; release `items`.
typedef struct throng_examples {
    throng_example *items;
    size_t count;
} throng_examples;

// Fails if LIBLINEAR cannot be loaded, so that nobody waits to learn that.
throng_status throng_svm_check(throng_error *err);
// False if there is no memory.
bool throng_examples_add(throng_examples *examples, const throng_cell_bins *cells, bool head);
// Leaves `out` alone unless there are examples of both kinds. Afterwards, it marks those that are
// easy. It reseeds rand(), which LIBLINEAR uses.
throng_status throng_svm_fit(throng_examples *examples, double cost, throng_judge *out,
                             throng_error *err);

#endif
