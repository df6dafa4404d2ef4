// Trains a head detector in rounds. The first sets heads against windows taken at random; each
// later one adds the windows that the model so far mistakes for heads.
#ifndef THRONG_VISION_TRAINER_H
#define THRONG_VISION_TRAINER_H

#include "base/tasks.h"
#include "vision/lesson.h"
#include "vision/model.h"

typedef struct throng_training {
    const throng_lesson *lessons;
    uint32_t lesson_count, rounds, seed;
    double cost; // The SVM's C.
    throng_tasks *tasks;
    void (*report)(void *context, double share_done); // May be NULL.
    void *context;
} throng_training;

// `*heads` is the number of labels that were large and clear enough to learn from.
throng_status throng_train(const throng_training *training, throng_head_model *out, size_t *heads,
                           throng_error *err);

#endif
