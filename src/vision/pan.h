// Whether the camera has moved between two frames.
#ifndef THRONG_VISION_PAN_H
#define THRONG_VISION_PAN_H

#include "vision/pyramid.h"

// True if most of the picture has shifted one way. People who pass a fixed camera do not agree.
bool throng_has_panned(const throng_pyramid *before, const throng_pyramid *after);

#endif
