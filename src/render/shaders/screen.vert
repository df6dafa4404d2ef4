// A rectangle of the picture, at the far plane.
layout(location = 0) uniform vec4 rectangle; // Two opposite corners, in clip space.

out vec2 clip;

void main() {
    clip = vec2(gl_VertexID % 2 == 0 ? rectangle.x : rectangle.z,
                gl_VertexID < 2 ? rectangle.y : rectangle.w);
    gl_Position = vec4(clip, 1.0, 1.0);
}
