// Still pictures as PNG.
#ifndef THRONG_FORMATS_PNG_H
#define THRONG_FORMATS_PNG_H

#include "formats/output.h"

// `pixels` is sRGB red, green, blue and an unused byte, top row first.
throng_status throng_png_write(const uint8_t *pixels, uint32_t width, uint32_t height,
                               throng_output *output, throng_error *err);

#endif
