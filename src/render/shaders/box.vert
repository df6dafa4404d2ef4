// A part's bounds, as one strip of 14 vertices, to ask whether any of it shows.
#include "canvas.glsl"

layout(location = 0) uniform vec3 bounds[2];

void main() {
    // Bit i of each says which end of that axis vertex i is at.
    vec3 corner = vec3(ivec3(0x287a, 0x02af, 0x31e3) >> gl_VertexID & 1);
    vec3 margin = 0.05 + 0.002 * (bounds[1] - bounds[0]);
    gl_Position = to_clip * vec4(mix(bounds[0] - margin, bounds[1] + margin, corner) + mesh_offset, 1.0);
}
