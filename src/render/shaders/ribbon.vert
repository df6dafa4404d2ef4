// Trails, routes, arrows and fields of view. A ribbon turns its face to the eye.
#include "canvas.glsl"

layout(location = 0) in vec3 middle;
layout(location = 1) in vec3 way;
layout(location = 2) in vec2 across_and_along;
layout(location = 3) in vec4 paint;

out vec2 place;
out vec4 tint;

const float USUAL_HALF_WIDTH = 0.05; // Metres. From far off, it is held at about a pixel.
const float CLEARANCE = 0.3;         // So that treads and uneven ground do not cut into it.

void main() {
    vec3 view = middle - eye;
    float range = length(view) + 1e-6;
    float half_width = length(way) * max(1.0, 0.9 * range / (pixels_per_metre * USUAL_HALF_WIDTH));
    vec3 position = middle + across_and_along.x * half_width * normalize(cross(way, view) + 1e-12);
    position = mix(position, eye, min(CLEARANCE / range + 0.002, 0.5));
    place = across_and_along;
    tint = paint;
    gl_Position = to_clip * vec4(position, 1.0);
}
