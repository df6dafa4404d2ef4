// A square on the floor under each person.
#include "canvas.glsl"

layout(location = 0) in vec4 spot; // Its centre, and half its side.

layout(location = 0) uniform float smallest; // Pixels to a metre, at which it has faded away.

flat out vec4 feet;
flat out float strength;

void main() {
    vec2 from_centre = vec2(gl_VertexID % 2, gl_VertexID / 2) * 2.0 - 1.0;
    feet = spot;
    float ahead = max(dot(spot.xyz - eye, lens_forward), 0.01);
    strength = 0.5 * smoothstep(smallest, 2.5 * smallest, pixels_per_metre / ahead);
    gl_Position = to_clip * vec4(spot.xy + spot.w * from_centre, spot.z, 1.0);
}
