// How alike two pictures look: the structural similarity of Wang, Bovik, Sheikh and Simoncelli.
#ifndef THRONG_RENDER_SSIM_H
#define THRONG_RENDER_SSIM_H

#include <stdbool.h>
#include <stdint.h>

// Pictures are RGBA. The mean is of luma, in Gaussian windows of 11 pixels with a deviation of 1.5,
// round each pixel whose `chosen` is set. It is 1 for equal pictures, and NAN if none is chosen.
double throng_ssim(const uint8_t *a, const uint8_t *b, const bool *chosen, int width, int height);

#endif
