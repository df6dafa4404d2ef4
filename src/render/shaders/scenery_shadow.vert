#include "canvas.glsl"

layout(location = 0) in vec3 mesh_position;

void main() { gl_Position = to_scenery_shadow * vec4(mesh_position + mesh_offset, 1.0); }
