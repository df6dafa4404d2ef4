// A host's own scenery, cut off under the ground and above a cut-away.
#include "canvas.glsl"

layout(location = 0) in vec3 own_position;
layout(location = 1) in vec3 own_normal;
layout(location = 2) in vec2 own_uv;
layout(location = 3) in vec4 own_colour;

layout(location = 0) uniform vec4 position_and_scale;
layout(location = 1) uniform vec2 turn; // Its cosine and sine.
layout(location = 2) uniform float cut_height;
layout(location = 3) uniform vec4 piece_colour;

out vec3 position, normal;
out vec2 uv;
out vec4 paint;

vec3 turned(vec3 v) { return vec3(turn.x * v.x - turn.y * v.y, turn.y * v.x + turn.x * v.y, v.z); }

void main() {
    position = position_and_scale.w * turned(own_position) + (position_and_scale.xyz + mesh_offset);
    normal = turned(own_normal);
    uv = own_uv;
    paint = own_colour * piece_colour;
    gl_ClipDistance[0] = position.z + 0.02;
    gl_ClipDistance[1] = cut_height - position.z;
#ifdef SHADOW
    gl_Position = to_scenery_shadow * vec4(position, 1.0);
#else
    gl_Position = to_clip * vec4(position, 1.0);
#endif
}
