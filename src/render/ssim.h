// How alike two pictures look: the structural similarity of Wang, Bovik, Sheikh and Simoncelli.
#ifndef THRONG_RENDER_SSIM_H
#define THRONG_RENDER_SSIM_H

#include <stdbool.h>
#include <stdint.h>

// Means over two sets of windows. Each is 1 for equal pictures, and NAN if no pixel is chosen.
typedef struct throng_likeness {
    double touching; // Those that hold any chosen pixel.
    double centred;  // Those whose middle is one.
} throng_likeness;

// Pictures are RGBA. It is their luma that is compared, in Gaussian windows of 11 pixels with a
// deviation of 1.5.
throng_likeness throng_ssim(const uint8_t *a, const uint8_t *b, const bool *chosen, int width,
                            int height);

#endif
