// Walls, buildings and props. Each material is a few numbers for one pattern, since a software
// driver runs every branch of a shader.
#include "canvas.glsl"

layout(location = 0) in vec3 mesh_position;
layout(location = 1) in ivec4 normal_and_material;
layout(location = 2) in vec4 colour_and_openness;
layout(location = 3) in vec3 side; // The normal of its faces, or zero if only their fronts show.

invariant gl_Position; // Triangles that meet may be drawn by different programs.

#if defined(BY_VERTEX) || defined(SHADOWS_BY_PIXEL)
#define LIT_HERE
#define SMOOTH
#define FLAT
#else
#define SMOOTH out
#define FLAT flat out
#endif

SMOOTH vec3 position, normal;
SMOOTH vec4 paint;
FLAT vec4 blockwork; // A block's width and height, and the contrast of blocks and of joints.
FLAT vec4 surface;   // Staining, mirroring, translucence, and whether it has a back.
FLAT vec2 marking;   // Whether it has a floor's tiles or a forest's litter, and whether it has stripes.
#if LIGHTING == ANY_HOUR
FLAT vec3 glow;
#endif

#ifdef LIT_HERE
#define BLUR(x) vec2(8.0) // Fine patterns become their means.
#include "scenery_surface.glsl"

#ifdef BY_VERTEX
out vec4 shown;
#else
out vec4 in_sun;
out vec3 in_shade, place;
#endif

void light_vertex() {
    vec3 facing = normalize(dot(side, eye - position) >= 0.0 || surface.w == 0.0 ? normal : -normal);
#ifdef BY_VERTEX
    shown = shade_scenery(facing, texture(scenery_shadow_map, place_in_shadow_map(facing)));
#else
    place = place_in_shadow_map(facing);
    in_sun = shade_scenery(facing, 1.0);
    in_shade = shade_scenery(facing, 0.0).rgb;
#endif
}
#endif

// In the order of throng_material.
const vec4 BLOCKWORK[] = {
    vec4(1.0, 1.0, 0.0, 0.0),     // Paint.
    vec4(1.0, 1.0, 0.0, 0.0),     // Plaster.
    vec4(0.9, 0.42, 0.16, 0.55),  // Stone.
    vec4(0.28, 0.26, 0.42, 1.5),  // Tiles.
    vec4(1.0, 1.0, 0.0, 0.0),     // Glass.
    vec4(1.0, 1.0, 0.0, 0.0),     // Water.
    vec4(1.0, 1.0, 0.0, 0.0),     // Cloth.
    vec4(1.0, 1.0, 0.0, 0.0),     // Leaves.
    vec4(1.0, 1.0, 0.0, 0.0),     // Floor.
    vec4(1.0, 1.0, 0.0, 0.0),     // Hazard.
    vec4(1.0, 1.0, 0.0, 0.0),     // Lantern.
    vec4(1.0, 1.0, 0.0, 0.0),     // Gilt.
    vec4(1.0, 1.0, 0.0, 0.0),     // Earth.
};
const vec4 SURFACE[] = {
    vec4(0.05, 0.0, 0.0, 1.0),  // Paint.
    vec4(0.16, 0.0, 0.0, 1.0),  // Plaster.
    vec4(0.22, 0.0, 0.0, 1.0),  // Stone.
    vec4(0.36, 0.0, 0.0, 1.0),  // Tiles.
    vec4(1.1, 0.065, 0.0, 1.0),  // Glass.
    vec4(0.25, 0.06, 0.0, 1.0),  // Water.
    vec4(0.0, 0.0, 0.35, 1.0),  // Cloth.
    vec4(0.0, 0.0, 0.3, 0.0),   // Leaves.
    vec4(0.0, 0.0, 0.0, 1.0),   // Floor.
    vec4(0.0, 0.0, 0.0, 1.0),   // Hazard.
    vec4(0.0, 0.0, 0.35, 1.0),  // Lantern.
    vec4(0.45, 0.01, 0.0, 1.0), // Gilt.
    vec4(0.4, 0.0, 0.0, 1.0),   // Earth.
};
const int GLASS = 4, FLOOR = 8, HAZARD = 9, LANTERN = 10, EARTH = 12;

// Each window has a shade of its own, which serves as the dice for when its light goes on, if ever.
// Shops are all lit.
vec3 glow_of(int material, vec3 albedo) {
    if (material == LANTERN) return lamps_on * vec3(9.0, 6.0, 2.6) * albedo;
#ifdef TOWN
    if (material == GLASS) {
        float dice = fract(dot(colour_and_openness.rgb, vec3(97.3, 157.1, 61.7)));
        vec3 room = mix(vec3(1.0, 0.5, 0.15), vec3(1.0, 0.72, 0.4), fract(7.0 * dice));
        float on = smoothstep(0.0, 0.1, (mesh_position.z < 3.6 ? 1.1 : 0.5) * lamps_on - dice);
        return on * room * (0.3 + 0.75 * fract(13.0 * dice)) * (albedo.r + albedo.b > 0.17 ? 2.0 * albedo : vec3(1.0));
    }
#endif
    return vec3(0.0);
}

void main() {
    int material = normal_and_material.w;
    position = mesh_position + mesh_offset;
    normal = vec3(normal_and_material.xyz) / 127.0;
    paint = vec4(0.8 * from_srgb(colour_and_openness.rgb), colour_and_openness.a);
    blockwork = BLOCKWORK[material];
    surface = SURFACE[material];
    marking = vec2(material == FLOOR, material == HAZARD);
#if LIGHTING == ANY_HOUR
    glow = glow_of(material, paint.rgb);
#endif
#ifdef FOREST
    marking.x = float(material == EARTH);
#endif
#ifdef LIT_HERE
    light_vertex();
#endif
    gl_Position = to_clip * vec4(position, 1.0);
}
