// Lays a grid of colours on whatever shows at about its height. Cells are not blended, since they are what people sense.
#include "canvas.glsl"

in vec2 clip;
out vec4 colour;

layout(binding = 6) uniform sampler2D cells;
layout(location = 1) uniform vec4 grid; // Its corner, and the side of a cell.

void main() {
    vec3 ray = ray_through(clip);
    vec3 position = eye + ray * depth_of_backdrop(stored_depth(ivec2(gl_FragCoord.xy)), ray);
    vec2 at = floor((position.xy - grid.xy) / grid.w), last = vec2(textureSize(cells, 0) - 1);
    vec2 inside = clamp(at, vec2(0.0), last);
    vec4 paint = texelFetch(cells, ivec2(inside), 0);
    float above = abs(position.z - grid.z);
    vec3 facing = cross(dFdx(position), dFdy(position));
    bool is_wall = abs(facing.z) < 0.1 * length(facing.xy) && above > 0.05;
    float alpha = at == inside && above < 0.5 && !is_wall ? paint.a : 0.0;
    colour = vec4(paint.rgb * alpha, alpha);
}
