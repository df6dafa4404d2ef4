// The sun, the moon and the colours of the sky at an hour of the day.
#ifndef THRONG_RENDER_DAYLIGHT_H
#define THRONG_RENDER_DAYLIGHT_H

#include <cglm/struct.h>

// Linear, and already exposed: a night is far brighter here than it is outside.
typedef struct throng_palette {
    vec3s direct, sky, bounced; // What falls on things.
    vec3s horizon, zenith;
    vec3s glow; // Added to the sky round the sun.
    vec3s cloud, cloud_shade;
} throng_palette;

typedef struct throng_daylight {
    throng_palette colours;
    vec3s sun;    // Towards it, even when it has set.
    vec3s caster; // Towards what casts shadows: the sun, kept off the horizon, or the moon.
    float lamps;  // How far they are turned up, from 0 to 1.
    float stars;  // Likewise.
    bool broad;   // There is no glow, and there are no lamps or stars.
} throng_daylight;

// Any finite hour will do: days repeat.
throng_daylight throng_daylight_at(double hour);

#endif
