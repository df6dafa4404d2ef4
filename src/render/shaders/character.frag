// Textures, tints and lights one piece of a character.
#include "character_common.glsl"

in Surface { SURFACE_MEMBERS } surface;
HIGHLIGHT_VARYING(in)

#ifdef SHADOW
void main() {
    if (texture(image, surface.uv).a < 0.4) discard;
}
#elif defined(WELDED)
out vec4 colour;

void main() {
    vec4 light = max(surface.light, 0.001);
    TAKE_HIGHLIGHT;
    colour = finish(light.rgb, eye + vec3(light.w, 0.0, 0.0));
}
#else
out vec4 colour;

void main() {
    vec4 texel = texture(image, surface.uv.xy);
#if CUT_OUT
    // Alpha becomes a number of the pixel's four samples, so nothing needs sorting.
    int samples = int(clamp(5.0 * texel.a * surface.uv.w + 0.2, 0.0, 4.0));
    if (samples == 0) discard;
    gl_SampleMask[0] = samples == 4 ? -1 : (1 << samples) - 1;
#endif
    // At an edge, samples lie outside the triangle, where values may be extrapolated below zero.
    vec3 albedo = dyed(from_srgb(texel.rgb) * max(surface.gain, 0.0), surface.dye,
                       max(surface.uv.z, 0.002));
#ifdef FINE
    vec3 position = surface.position, normal = normalize(surface.normal);
    if (!gl_FrontFacing) normal = -normal;
    float sunlight = sunlight_on_character(position, normal);
    // Surfaces mirror the sky at a glancing angle, which is what gives dark ones their form.
    float glancing = 1.0 - abs(dot(normal, normalize(eye - position)));
    float gloss = role == SKIN ? 0.05 : role == FIXED ? 0.1 : 0.015;
    vec3 light = light_surface(albedo, normal, sunlight, 0.9) +
                 SKY_LIGHT * ((0.004 + 0.16 * gloss) * (0.3 + 2.0 * glancing * glancing)) +
                 gloss * sun_glint(position, normal, sunlight, 14.0);
    colour = finish(light, position);
#else
    vec4 light = max(surface.light, LIGHTING == CLASSIC ? 0.0 : 0.02);
    TAKE_HIGHLIGHT;
    colour = finish(albedo * light.rgb, eye + vec3(light.w, 0.0, 0.0));
#endif
}
#endif
