// Paints one kind of part from its place on the base man, and lights it.
#include "slivers.glsl"
#include "light.glsl"
#include "person_common.glsl"

in Surface { SURFACE_MEMBERS } surface;
HIGHLIGHT_VARYING(in)
out vec4 colour;

layout(location = 0) uniform vec4 cut; // These two are the part's brush: see paint.h.
layout(location = 1) uniform uint trim;
layout(location = 2) uniform float pixel_at_a_metre; // In millimetres.

#include "person_brush.glsl"
#include "person_balding.glsl"
#if KIND == FACE || KIND == LIMB
#include "person_skin.glsl"
#elif KIND == HAIR
#include "person_hair.glsl"
#elif KIND == GEAR
#include "person_gear.glsl"
#else
#include "person_cloth.glsl"
#endif

#if defined(OWN_MAIN) // Near hair is lit strand by strand.
#elif defined(FINE)
// Tilts the normal by the slope of `relief`, in millimetres (Mikkelsen 2010).
vec3 bumped(vec3 position, vec3 normal, float relief) {
    vec3 right = 1000.0 * dFdx(position), up = 1000.0 * dFdy(position);
    vec3 across = cross(up, normal), along = cross(normal, right);
    float area = dot(right, across);
    vec3 slope = (dFdx(relief) * across + dFdy(relief) * along) * area / (area * area + 1e-12);
    return normalize(normal - slope / max(1.0, 1.5 * length(slope)));
}

// From near by, the shadow map's texels would show as steps along the edge of a shadow.
float soft_sunlight(vec3 position, vec3 normal) {
    position += 0.05 * sun + 0.01 * normal;
    vec3 place = shadow_place(to_shadow, position, normal, crowd_texel);
    vec3 aside = vec3(vec2(0.75, 0.4) / vec2(textureSize(crowd_shadow_map, 0)), 0.0), turned = vec3(-aside.y, aside.xz);
    float sum = texture(crowd_shadow_map, place + aside) + texture(crowd_shadow_map, place - aside) +
                texture(crowd_shadow_map, place + turned) + texture(crowd_shadow_map, place - turned);
    return 0.25 * sum * sunlight_past_scenery(position, normal);
}

void main() {
    SKIP_UNCOVERED;
    vec3 position = surface.position.xyz, normal = normalize(surface.normal.xyz);
    pixel = pixel_at_a_metre * distance(eye, position);
    Finish f = paint(surface.rest.xyz, vec2(surface.rest.w, surface.position.w));
    float sunlight = soft_sunlight(position, normal), openness = clamp(surface.normal.w, 0.1, 1.0);
#if KIND == FACE
    sunlight *= sunlight_past_features();
#endif
    if (!gl_FrontFacing) {
        openness = 0.3;
        sunlight = 0.0;
    }
    normal = bumped(position, normal, f.relief);
    // Surfaces mirror the sky at a glancing angle, which is what gives dark ones their form.
    vec3 view = normalize(eye - position);
    float glancing = 1.0 - abs(dot(normal, view));
    float mirrored = (0.004 + 0.16 * f.gloss) * (0.3 + 2.0 * glancing * glancing) * openness;
    float to_fill = max(dot(reflect(-view, normal), fill_direction()), 0.0);
    mirrored += 0.55 * flesh * f.gloss * openness * to_fill * to_fill * to_fill;
    vec3 light = light_person(f.albedo, normal, sunlight, openness) +
                 SKY_LIGHT * (mirrored * (0.7 + 0.6 * normal.z)) +
                 f.gloss * sun_glint(position, normal, sunlight, f.sharpness) + sparkle * float(LIGHTING != CLASSIC);
    colour = finish(light, position);
}
#else
void main() {
    SKIP_UNCOVERED;
    // At an edge, samples lie outside the triangle, where the light may be extrapolated below zero.
    vec4 light = max(surface.light, LIGHTING == CLASSIC ? 0.0 : 0.02);
    TAKE_HIGHLIGHT;
    pixel = pixel_at_a_metre * light.w;
    Finish f = paint(surface.rest.xyz, vec2(surface.rest.w, 0.0));
    colour = finish((f.albedo + 0.003) * light.rgb, eye + vec3(light.w, 0.0, 0.0));
}
#endif
