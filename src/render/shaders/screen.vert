// A band across the whole picture, at the far plane.
layout(location = 0) uniform vec2 bottom_and_top;

out vec2 clip;

void main() {
    clip = vec2(gl_VertexID % 2 * 2 - 1, gl_VertexID < 2 ? bottom_and_top.x : bottom_and_top.y);
    gl_Position = vec4(clip, 1.0, 1.0);
}
