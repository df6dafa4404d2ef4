// A second opinion on the few windows that the SVM does not reject: a network with one small hidden
// layer. Unlike a linear score, it can accept a clear head whose body is hidden or out of the
// picture, and still refuse a rucksack.
#ifndef THRONG_VISION_CRITIC_H
#define THRONG_VISION_CRITIC_H

#include "vision/svm.h"

// On the SVM's scale: 1 or more for a head, and -1 or less for anything else.
float throng_critic_score(const throng_critic *critic, const throng_cell_bins *cells);
// False if there is no memory.
bool throng_critic_fit(const throng_examples *examples, uint64_t seed, uint32_t passes,
                       throng_critic *out);

#endif
