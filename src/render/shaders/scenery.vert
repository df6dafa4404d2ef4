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
flat out vec2 marking;   // Whether it has a floor's tiles, and whether it has stripes.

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
};
const int FLOOR = 8, HAZARD = 9;

void main() {
    int material = int(normal_and_material.w);
    position = mesh_position + mesh_offset;
    normal = normal_and_material.xyz / 127.0;
    paint = vec4(0.8 * from_srgb(colour_and_openness.rgb), colour_and_openness.a);
    blockwork = BLOCKWORK[material];
    surface = SURFACE[material];
    marking = vec2(material == FLOOR, material == HAZARD);
    gl_Position = to_clip * vec4(position, 1.0);
}
