// Unless TOWN is defined, everything but floors and stripes is plain paint.
#include "canvas.glsl"
#include "pattern.glsl"
#include "sky.glsl"

in vec3 position, normal;
in vec4 paint;
flat in vec4 blockwork, surface;
flat in vec2 marking;
#if LIGHTING == ANY_HOUR
flat in vec3 glow;
#endif
out vec4 colour;

vec3 marked_paint(vec3 at, vec3 facing) {
    // Stripes slant at 45 degrees on every side, whichever way it faces.
    vec2 along = abs(facing.z) > 0.95 ? vec2(1.0) : vec2(-facing.y, facing.x);
    float slant = (dot(at.xy, along) + at.z) / 0.6;
    float white = lines(vec2(slant), vec2(0.4), vec2(fwidth(slant))).x;
    vec3 albedo = mix(paint.rgb, vec3(0.7), marking.y * white);
#ifndef TOWN
    albedo *= mix(1.0, floor_tiles(at.xy, fwidth(at.xy)), marking.x);
#endif
#ifdef FOREST
    // On a trunk, the grain runs upwards.
    vec2 uv = mat2(0.8, 0.6, -0.6, 0.8) * at.xy + 0.12 * at.z;
    float blur = length(fwidth(uv));
    float litter = faded_noise(uv * 19.0, blur * 19.0), clods = faded_noise(uv.yx * 5.0, blur * 5.0);
    albedo *= 1.0 + marking.x * (0.55 * litter + clods * vec3(0.5, 0.35, 0.25));
#endif
    return albedo;
}

void main() {
    vec3 facing = normalize(gl_FrontFacing || surface.w == 0.0 ? normal : -normal);
    float towards_sun = dot(facing, sun);
    vec3 lit_side = towards_sun < 0.0 && surface.z > 0.0 ? -facing : facing;
    vec3 place = shadow_place(to_scenery_shadow, position, 1.3 * lit_side, scenery_texel);
    float sunlight = soft_shadow(scenery_shadow_map, place);
    vec3 at = position - mesh_offset;
    vec3 light = light_surface(marked_paint(at, facing), facing, sunlight, paint.a);

#ifdef TOWN
    // Patterns run level along walls and roofs, and follow the map on what is flat.
    vec2 along = normalize(vec2(-facing.y, facing.x) + 1e-4);
    vec2 uv = abs(facing.z) > 0.95 ? at.xy : vec2(dot(at.xy, along), at.z);
#ifdef FOREST
    uv = at.xy;
#endif
    vec2 blur = fwidth(uv);
    vec3 block = blocks(uv / blockwork.xy, 0.5, vec2(0.015, 0.03) / blockwork.xy,
                        blur / blockwork.xy);
    float stain = noise(uv * vec2(0.7, 0.35)) + 0.6 * faded_noise(uv * 2.7, 2.7 * blur.y);
    light += paint.rgb * SUN_LIGHT * (surface.z * sunlight * max(-towards_sun, 0.0));
    light *= max(1.0 + blockwork.z * block.x - blockwork.w * 0.6 * block.z + surface.x * stain, 0.2);

    vec3 view = normalize(position - eye), mirrored = reflect(view, facing);
    float glancing = 1.0 - abs(dot(view, facing));
    float mirror = surface.y * (1.0 + 8.0 * glancing * glancing * glancing) * (1.0 + stain);
#if LIGHTING != CLASSIC
    light = mix(light, clear_sky(abs(mirrored)), min(mirror, 0.5) * paint.a);
#endif
#endif
#if LIGHTING == ANY_HOUR
    light += glow * (1.0 + 0.8 * noise(1.3 * vec2(at.x + at.y, at.z)));
#endif
    colour = finish_backdrop(light, position, sunlight * max(towards_sun, 0.0));
}
