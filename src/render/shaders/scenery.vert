// Walls, buildings and props. Each material is a few numbers for one pattern, since a software
// driver runs every branch of a shader.
#include "canvas.glsl"

layout(location = 0) in vec3 mesh_position;
layout(location = 1) in vec4 normal_and_material;
layout(location = 2) in vec4 colour_and_openness;

out vec3 position, normal;
out vec4 paint;
flat out vec4 blockwork; // A block's width and height, and the contrast of blocks and of joints.
flat out vec4 surface;   // Staining, mirroring, translucence, and whether it has a back.
flat out vec2 marking;   // Whether it has a floor's tiles or a forest's litter, and whether it has stripes.
#if LIGHTING == ANY_HOUR
flat out vec3 glow;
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
    int material = int(normal_and_material.w);
    position = mesh_position + mesh_offset;
    normal = normal_and_material.xyz / 127.0;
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
    gl_Position = to_clip * vec4(position, 1.0);
}
