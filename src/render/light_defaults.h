// What the renderer and the reader of scenes, which does not link it, must agree on about light.
#ifndef THRONG_RENDER_LIGHT_DEFAULTS_H
#define THRONG_RENDER_LIGHT_DEFAULTS_H

#include <math.h>
#include <throng/light.h>

#define THRONG_DEFAULT_HOUR 15.0
#define THRONG_MAX_HAZE 1000.0
#define THRONG_MAX_BRIGHTNESS 1000.0
#define THRONG_MAX_SHININESS 1000.0
#define THRONG_MAX_LIGHT_REACH 1e5

static inline throng_light_def throng_light_defaults(void) {
    return (throng_light_def){.size = sizeof(throng_light_def),
                              .hour = NAN,
                              .haze = 1,
                              .ambient = {0.6, 0.6, 0.6},
                              .specular = {0.12, 0.12, 0.12},
                              .shininess = 24,
                              .light_size = sizeof(throng_light)};
}

#endif
