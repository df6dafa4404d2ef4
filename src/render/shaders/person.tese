// Bends a close-up's triangles to the curve that their normals imply, and raises on cloth the folds
// that are otherwise only shaded.
#include "light.glsl"
#include "person_common.glsl"

// New vertices slide out of old ones, so nothing jumps as the camera nears.
layout(triangles, fractional_odd_spacing, ccw) in;
in Surface { SURFACE_MEMBERS } corners[];
patch in float strength;
out Surface { SURFACE_MEMBERS } shaped;

struct Point {
    vec4 rest;
    uvec4 paint, more;
} surface;

#if KIND == TOP || KIND == BOTTOM
#define FOLDS
layout(location = 0) uniform vec4 cut;
layout(location = 1) uniform uint trim;
#include "person_brush.glsl"
#include "person_cloth.glsl"
// In millimetres. Straps lie close over cloth, and other cloth close under it.
const float HIGHEST_FOLD = 4.0, DEEPEST_FOLD = 2.5;
const float FINEST_FOLD = 5.0;
#endif

// Four times how far the middle of an edge is from its curve. A crease stays straight.
vec3 bow(int i, int j) {
    vec3 edge = corners[j].position.xyz - corners[i].position.xyz;
    vec3 first = corners[i].normal.xyz, second = corners[j].normal.xyz;
    return 0.5 * smoothstep(0.2, 0.7, dot(first, second)) * (dot(edge, second) * second - dot(edge, first) * first);
}

#define BLEND(member) (at.x * corners[0].member + at.y * corners[1].member + at.z * corners[2].member)

void main() {
    vec3 at = gl_TessCoord;
    surface = Point(BLEND(rest), corners[0].paint, corners[0].more);
    vec4 position = BLEND(position), normal = BLEND(normal);
    vec3 moved = at.x * at.y * bow(0, 1) + at.y * at.z * bow(1, 2) + at.z * at.x * bow(2, 0);
#ifdef FOLDS
    pixel = FINEST_FOLD;
    float relief = paint(surface.rest.xyz, vec2(surface.rest.w, position.w)).relief - (KIND == TOP ? 5.2 : 0.0) * (1.0 - flesh);
    float most = relief > 0.0 ? HIGHEST_FOLD : DEEPEST_FOLD;
    moved += 0.001 * relief * inversesqrt(1.0 + relief * relief / (most * most)) * normal.xyz;
#endif
    position.xyz += strength * moved;
    gl_Position = to_clip * vec4(position.xyz, 1.0);
    shaped.rest = surface.rest;
    shaped.paint = surface.paint;
    shaped.more = surface.more;
    shaped.position = position;
    shaped.normal = normal;
#if KIND == FACE
    shaped.own_sun = BLEND(own_sun);
#endif
}
