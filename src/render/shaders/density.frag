// Colours whatever shows at each pixel by the density of the people who stand at about its height.
#include "canvas.glsl"

in vec2 clip;
out vec4 colour;

layout(binding = 6) uniform sampler2DArray cells; // See density.h.
layout(location = 1) uniform vec4 grid;           // Its corner and its size.
layout(location = 2) uniform float top;
layout(location = 3) uniform vec3 stops[5];
layout(location = 8) uniform bool over_people;

void main() {
    vec3 ray = ray_through(clip);
    vec3 position = eye + ray * depth_of_backdrop(stored_depth(ivec2(gl_FragCoord.xy)), ray);
    float density = 0.0;
    for (int storey = 0; storey < textureSize(cells, 0).z; storey++) {
        vec2 cell = textureLod(cells, vec3((position.xy - grid.xy) / grid.zw, storey), 0.0).rg;
        density += cell.x * (1.0 - smoothstep(0.45, 0.68, abs(cell.y / max(cell.x, 1e-6) - position.z)));
    }
    float share = density / top;
    vec3 paint = stops[0];
    for (int i = 1; i < 5; i++) paint = mix(paint, stops[i], clamp(4.0 * share - float(i - 1), 0.0, 1.0));
    // A contour at each whole person a square metre.
    float slope = fwidth(density), off = abs(fract(density + 0.5) - 0.5);
    float contour = clamp(1.0 - off / (slope + 1e-5), 0.0, 1.0) * step(0.5, density) * (1.0 - smoothstep(0.1, 0.3, slope));
    // People hide the ground just where there are most of them, so there it is laid over them too.
    float alpha = over_people ? 0.62 * smoothstep(0.2, 0.8, share) : 0.86 * smoothstep(0.0, 0.11, share);
    vec3 facing = cross(dFdx(position), dFdy(position));
    if (abs(facing.z) < 0.1 * length(facing.xy) && abs(position.z) > 0.05) alpha = 0.0; // A wall.
    colour = vec4(paint * (1.0 - 0.3 * contour) * alpha, alpha);
}
