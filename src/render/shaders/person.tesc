// Splits each edge of a close-up into pieces of a few pixels. Only an edge's own ends count, so the
// two triangles that share it agree.
#include "light.glsl"
#include "person_common.glsl"

layout(vertices = 3) out;
in Surface { SURFACE_MEMBERS } given[];
in float closeness[];
out Surface { SURFACE_MEMBERS } corners[];
patch out float strength;

layout(location = 2) uniform float pixel_at_a_metre; // In millimetres.

const float PIECE = 7.0, MOST_PIECES = 9.0; // The first is in pixels.
const float SLACK = 1.3;                    // Of the picture's width, for what bulges into it.

float pieces(vec3 from, vec3 to) {
    float pixels = 1000.0 * distance(from, to) / (pixel_at_a_metre * distance(eye, 0.5 * (from + to)));
    return mix(1.0, clamp(pixels / PIECE, 1.0, MOST_PIECES), closeness[0]);
}

void main() {
    corners[gl_InvocationID].rest = given[gl_InvocationID].rest;
    corners[gl_InvocationID].paint = given[gl_InvocationID].paint;
    corners[gl_InvocationID].more = given[gl_InvocationID].more;
    corners[gl_InvocationID].position = given[gl_InvocationID].position;
    corners[gl_InvocationID].normal = given[gl_InvocationID].normal;
#if KIND == FACE
    corners[gl_InvocationID].own_sun = given[gl_InvocationID].own_sun;
#endif
    vec4 out_by = vec4(1e9);
    for (int i = 0; i < 3; i++) {
        vec4 clip = gl_in[i].gl_Position;
        out_by = min(out_by, vec4(clip.xy, -clip.xy) - SLACK * clip.w);
    }
    float in_view = any(greaterThan(out_by, vec4(0.0))) ? 0.0 : 1.0;
    vec3 a = given[0].position.xyz, b = given[1].position.xyz, c = given[2].position.xyz;
    vec3 edges = in_view * vec3(pieces(b, c), pieces(c, a), pieces(a, b));
    gl_TessLevelOuter[0] = edges.x;
    gl_TessLevelOuter[1] = edges.y;
    gl_TessLevelOuter[2] = edges.z;
    gl_TessLevelInner[0] = (edges.x + edges.y + edges.z) / 3.0;
    strength = closeness[0];
}
