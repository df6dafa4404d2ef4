// A square on the floor under each person.
#include "light.glsl"

layout(location = 0) in vec4 spot; // Its centre, and half its side.

flat out vec4 feet;

void main() {
    vec2 from_centre = vec2(gl_VertexID % 2, gl_VertexID / 2) * 2.0 - 1.0;
    feet = spot;
    gl_Position = to_clip * vec4(spot.xy + spot.w * from_centre, spot.z, 1.0);
}
