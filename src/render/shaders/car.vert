// The floor of a lift car: a thin square box, with no underside.
#include "light.glsl"

layout(location = 0) uniform vec3 middle; // Of its top.
layout(location = 1) uniform vec2 reach;  // From there to the middle of a side.

out vec3 position;
flat out vec3 normal;

const float THICKNESS = 0.16;

void main() {
    int face = gl_VertexID / 6, k = gl_VertexID % 6;
    vec2 corner = vec2(k == 1 || k == 2 || k == 4, k == 2 || k > 3);
    vec2 outwards = face % 2 == 0 ? reach : vec2(-reach.y, reach.x);
    if (face > 1) outwards = -outwards;
    bool top = face == 4;
    position = middle + vec3((2.0 * corner.x - 1.0) * vec2(-outwards.y, outwards.x), 0.0) +
               (top ? vec3((2.0 * corner.y - 1.0) * outwards, 0.0)
                    : vec3(outwards, -THICKNESS * corner.y));
    normal = top ? vec3(0.0, 0.0, 1.0) : vec3(normalize(outwards), 0.0);
    gl_Position = to_clip * vec4(position, 1.0);
}
