// Triangles that lie on the ground.
#include "canvas.glsl"

layout(location = 0) in vec3 mark; // x, y and shade.

out float root_of_shade;

void main() {
    root_of_shade = sqrt(mark.z);
    gl_Position = to_clip * vec4(mark.xy + mesh_offset.xy, 0.0, 1.0);
}
