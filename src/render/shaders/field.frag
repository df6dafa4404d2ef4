// Lays a number in colour, and a lattice of arrows, on whatever shows at about the field's height.
#include "canvas.glsl"

in vec2 clip;
out vec4 colour;

layout(binding = 6) uniform sampler2D cells; // See field_overlay.h.
layout(location = 1) uniform vec4 grid;      // Its corner, and the side of a cell.
layout(location = 2) uniform float spacing;
layout(location = 3) uniform vec3 stops[5];
layout(location = 8) uniform float veil; // How opaque the colour is.

// Empty cells are left out of the blend, and w says how much of it they were not.
vec4 field_at(vec2 metres) {
    vec4 cell = textureLod(cells, metres / (grid.w * vec2(textureSize(cells, 0))), 0.0);
    return vec4(cell.xyz / max(cell.w, 1e-6), cell.w);
}

float distance_to_stroke(vec2 at, vec2 from, vec2 to) {
    vec2 along = to - from;
    return distance(at, from + along * clamp(dot(at - from, along) / dot(along, along), 0.0, 1.0));
}

// How much of a pixel the arrow of its square covers. Lengths are in squares.
float arrow_cover(vec2 metres, float side, float pixel, out vec3 ink) {
    vec2 middle = floor(metres / side) + 0.5, offset = metres / side - middle;
    vec4 there = field_at(middle * side);
    float size = length(there.yz);
    ink = there.x < 0.6 ? vec3(1.0) : vec3(0.03, 0.1, 0.12);
    if (there.w < 0.7 || size < 0.02) return 0.0;
    vec2 way = there.yz / size, at = vec2(dot(offset, way), abs(way.x * offset.y - way.y * offset.x));
    float reach = 0.08 + 0.24 * min(size, 1.0);
    vec2 tip = vec2(reach, 0.0);
    float gap = min(distance_to_stroke(at, -tip, tip), distance_to_stroke(at, tip, reach * vec2(0.35, 0.45)));
    return clamp(0.5 + (0.03 - gap) * side / pixel, 0.0, 1.0);
}

void main() {
    vec3 ray = ray_through(clip);
    vec3 position = eye + ray * depth_of_backdrop(stored_depth(ivec2(gl_FragCoord.xy)), ray);
    vec2 metres = position.xy - grid.xy;
    vec4 here = field_at(metres);
    vec3 paint = stops[0];
    for (int i = 1; i < 5; i++) paint = mix(paint, stops[i], clamp(4.0 * here.x - float(i - 1), 0.0, 1.0));

    // Far arrows would be a haze, so they spread out to stay about a dozen pixels long.
    float pixel = max(length(fwidth(metres)) * 0.6, 1e-6);
    float apart = distance(eye, vec3(grid.xy + 0.5 * grid.w * vec2(textureSize(cells, 0)), grid.z));
    float side = spacing * exp2(max(ceil(log2(12.0 * apart / (pixels_per_metre * spacing))), 0.0));
    vec3 ink;
    float arrow = arrow_cover(metres, side, pixel, ink) * smoothstep(3.0, 7.0, side / pixel);

    float above = abs(position.z - grid.z);
    vec3 facing = cross(dFdx(position), dFdy(position));
    bool is_wall = abs(facing.z) < 0.1 * length(facing.xy) && above > 0.05;
    float alpha = above < 0.5 && !is_wall ? mix(veil, 0.92, arrow) * smoothstep(0.3, 0.6, here.w) : 0.0;
    colour = vec4(mix(paint, ink, 0.9 * arrow) * alpha, alpha);
}
