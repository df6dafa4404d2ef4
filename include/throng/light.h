// The light in a renderer's pictures: the time of day, a host's own lights, and the classic
// lighting models. docs/drawing/light.md describes them. Link with libthrong-render.
#ifndef THRONG_LIGHT_H
#define THRONG_LIGHT_H

#include <throng/render.h>

#ifdef __cplusplus
extern "C" {
#endif

#define THRONG_MAX_LIGHTS 16

// All but the first have no sun, sky, shadows, haze or tone curve.
typedef enum throng_light_model {
    THRONG_LIGHT_NATURAL = 0,
    THRONG_LIGHT_AMBIENT = 1,
    THRONG_LIGHT_DIFFUSE = 2,
    THRONG_LIGHT_SPECULAR = 3,
    THRONG_LIGHT_PHONG = 4, // The sum of those three.
} throng_light_model;

// It casts no shadows. Zero the fields that you do not need.
typedef struct throng_light {
    double position[3]; // If it is distant, the direction towards it.
    double colour[3];   // Linear. At pi, a white surface that faces it is fully white.
    double reach;       // Metres at which it has fallen to half; 0 if it never fades.
    uint32_t distant;
    uint32_t unused;
} throng_light;

typedef struct throng_light_def {
    uint32_t size;
    throng_light_model model;
    // Solar time when the frame's time is 0, from 0 to 24. Default NAN: the place's own, or 15.
    double hour;
    double hours_per_second; // Of the frame's time. Default 0.
    double haze;             // 0 is clear air, and 30 is mist. Default 1.
    // These three are for the classic models.
    double ambient[3];  // Indirect light. Default 0.6.
    double specular[3]; // How much every surface mirrors. Default 0.12.
    double shininess;   // The highlight's exponent. Default 24.
    // With none, the classic models get a key light and a fill light. They are copied.
    const throng_light *lights;
    uint32_t light_count;
    uint32_t light_size; // Set by throng_light_def_init, so that throng_light can grow.
} throng_light_def;

#define throng_light_def_init(def)                                                                 \
    throng_light_def_init_sized((def), sizeof *(def), sizeof(throng_light))
THRONG_API void throng_light_def_init_sized(throng_light_def *def, size_t size, size_t light_size);

// Lights the pictures that follow. NULL is the default. It may be called for every picture, and a
// call with a bad argument changes nothing.
THRONG_API throng_status throng_renderer_set_light(throng_renderer *renderer,
                                                   const throng_light_def *def, throng_error *err);

#ifdef __cplusplus
}
#endif
#endif
