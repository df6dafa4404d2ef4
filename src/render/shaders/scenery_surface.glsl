// The light that leaves a point of the scenery, for a pixel or for a vertex. The including shader
// declares position, paint, blockwork, surface, marking and glow, and defines BLUR(x) as the change
// in x across a pixel. Unless TOWN is defined, everything but floors and stripes is plain paint.
#include "canvas.glsl"
#include "pattern.glsl"
#include "sky.glsl"

vec3 marked_paint(vec3 at, vec3 facing) {
    // Stripes slant at 45 degrees on every side, whichever way it faces.
    vec2 along = abs(facing.z) > 0.95 ? vec2(1.0) : vec2(-facing.y, facing.x);
    vec2 slant = vec2(dot(at.xy, along) + at.z) / 0.6;
    float white = lines(slant, vec2(0.4), BLUR(slant)).x;
    vec3 albedo = mix(paint.rgb, vec3(0.7), marking.y * white);
#ifndef TOWN
    albedo *= mix(1.0, floor_tiles(at.xy, BLUR(at.xy)), marking.x);
#endif
#ifdef FOREST
    // On a trunk, the grain runs upwards.
    vec2 uv = mat2(0.8, 0.6, -0.6, 0.8) * at.xy + 0.12 * at.z;
    float blur = length(BLUR(uv));
    float litter = faded_noise(uv * 19.0, blur * 19.0), clods = faded_noise(uv.yx * 5.0, blur * 5.0);
    albedo *= 1.0 + marking.x * (0.55 * litter + clods * vec3(0.5, 0.35, 0.25));
#endif
    return albedo;
}

// Cloth and leaves are looked up on whichever side the sun is.
vec3 place_in_shadow_map(vec3 facing) {
    vec3 lit_side = dot(facing, sun) < 0.0 && surface.z > 0.0 ? -facing : facing;
    return shadow_place(to_scenery_shadow, position, 1.3 * lit_side, scenery_texel);
}

vec4 shade_scenery(vec3 facing, float sunlight) {
    float towards_sun = dot(facing, sun);
    vec3 at = position - mesh_offset;
    vec3 light = light_surface(marked_paint(at, facing), facing, sunlight, paint.a);

#ifdef TOWN
    // Patterns run level along walls and roofs, and follow the map on what is flat.
    vec2 along = normalize(vec2(-facing.y, facing.x) + 1e-4);
    vec2 uv = abs(facing.z) > 0.95 ? at.xy : vec2(dot(at.xy, along), at.z);
#ifdef FOREST
    uv = at.xy;
#endif
    vec2 blur = BLUR(uv);
    float stain = noise(uv * vec2(0.7, 0.35)) + 0.6 * faded_noise(uv * 2.7, 2.7 * blur.y);
    light += paint.rgb * SUN_LIGHT * (surface.z * sunlight * max(-towards_sun, 0.0));
#ifdef FOREST // It has no masonry, and nothing that mirrors.
    light *= max(1.0 + surface.x * stain, 0.2);
#else
    vec3 block = blocks(uv / blockwork.xy, 0.5, vec2(0.015, 0.03) / blockwork.xy,
                        blur / blockwork.xy);
    light *= max(1.0 + blockwork.z * block.x - blockwork.w * 0.6 * block.z + surface.x * stain, 0.2);

    vec3 view = normalize(position - eye), mirrored = reflect(view, facing);
    float glancing = 1.0 - abs(dot(view, facing));
    float mirror = surface.y * (1.0 + 8.0 * glancing * glancing * glancing) * (1.0 + stain);
#if LIGHTING != CLASSIC
    light = mix(light, clear_sky(abs(mirrored)), min(mirror, 0.5) * paint.a);
#endif
#endif
#endif
#if LIGHTING == ANY_HOUR
    light += glow * (1.0 + 0.8 * noise(1.3 * vec2(at.x + at.y, at.z)));
#endif
    return finish_backdrop(light, position, sunlight * max(towards_sun, 0.0));
}
