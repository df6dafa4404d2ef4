// Scenery in each of the shadings of solids.h.
#include "canvas.glsl"

out vec4 colour;

#if defined(BY_VERTEX)
in vec4 shown;

void main() { colour = shown; }

#elif defined(SHADOWS_BY_PIXEL)
in vec4 in_sun;
in vec3 in_shade, place;

void main() { colour = mix(vec4(in_shade, 0.0), in_sun, texture(scenery_shadow_map, place)); }

#else
in vec3 position, normal;
in vec4 paint;
flat in vec4 blockwork, surface;
flat in vec2 marking;
#if LIGHTING == ANY_HOUR
flat in vec3 glow;
#endif

#define BLUR(x) fwidth(x)
#include "scenery_surface.glsl"

void main() {
    vec3 facing = normalize(gl_FrontFacing || surface.w == 0.0 ? normal : -normal);
    colour = shade_scenery(facing, soft_shadow(scenery_shadow_map, place_in_shadow_map(facing)));
}
#endif
