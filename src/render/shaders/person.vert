// Shapes and skins one part of one person. crowd_list.h gives the layout of a record.
#include "light.glsl"
#include "person_common.glsl"

layout(location = 0) in vec3 base_position;
layout(location = 1) in vec3 base_normal;
layout(location = 2) in vec3 marks_and_openness;
layout(location = 3) in ivec4 bones;
layout(location = 4) in vec4 weights;
layout(location = 5) in int record;

layout(binding = 8) uniform usamplerBuffer records;
layout(binding = 9) uniform usamplerBuffer offsets;

#ifndef SHADOW
layout(location = 3) uniform float swell;
out Surface { SURFACE_MEMBERS } surface;
HIGHLIGHT_VARYING(out)
#endif
#ifdef TESSELLATED
out float closeness;
#endif

// The shapes of the face are too slight to see on anybody far off.
#if defined(KIND) && KIND == GEAR
const int USED_SHAPES = SHAPES - HAIR_SHAPES;
#elif defined(FINE) && (KIND == FACE || KIND == HAIR)
const int USED_SHAPES = SHAPES - HAIR_SHAPES - 3; // Three are those of accessories.
#else
const int USED_SHAPES = BODY_SHAPES;
#endif

const int SHAPE_TEXELS = (SHAPES + 3) / 4;

vec4 read_record(int texel) {
    return uintBitsToFloat(texelFetch(records, record * RECORD_TEXELS + texel));
}

mat3x4 bone_rows(int bone) {
    int first = SHAPE_TEXELS + 2 * KINDS + 3 * bone;
    return mat3x4(read_record(first), read_record(first + 1), read_record(first + 2));
}

#if defined(KIND) && KIND == HAIR
#include "person_hair_shape.glsl"
#elif defined(KIND) && KIND == GEAR
#include "person_flutter.glsl"
#endif

#include "person_drape.glsl"

void main() {
    vec3 shaped = base_position, normal = base_normal;
    vec4 shares[SHAPE_TEXELS];
    for (int i = 0; i < (USED_SHAPES + 3) / 4; i++) shares[i] = read_record(i);
    for (int s = 1; s < USED_SHAPES; s++) {
        uvec4 offset = texelFetch(offsets, gl_VertexID * (SHAPES - 1) + s - 1);
        shaped += shares[s / 4][s % 4] * uintBitsToFloat(offset.xyz);
        normal += shares[s / 4][s % 4] * unpackSnorm4x8(offset.w).xyz;
    }
#if defined(KIND) && KIND == HAIR
    shape_hair(shaped, normal);
#elif defined(FINE) && KIND == FACE
    // Hair or cloth that hangs over the ears lays them flat: see paint_hair.c.
    uint covered = texelFetch(records, record * RECORD_TEXELS + SHAPE_TEXELS + 1).w >> 8 & 1u;
    shaped.y -= float(covered) * 0.8 * sign(shaped.y) * max(abs(base_position.y) - 0.075, 0.0);
#elif defined(KIND) && KIND == GEAR
    flutter(shaped, normal, marks_and_openness.x,
            texelFetch(records, record * RECORD_TEXELS + SHAPE_TEXELS + 2 * KIND).x >> 24);
#elif !defined(KIND) || KIND == TOP || KIND == BOTTOM
    // As throng_hem_spread. There are four hem bones.
    float hanging = dot(weights, vec4(lessThan(uvec4(bones - FIRST_HEM), uvec4(4u))));
    vec2 drop = vec2(0.925 - max(base_position.z, 0.505), max(0.505 - base_position.z, 0.0));
    vec3 spread_and_cover = read_record(SPREAD_TEXEL).xyz;
    shaped.y *= 1.0 + hanging * dot(spread_and_cover.xy, drop);
#if defined(KIND) && KIND == BOTTOM
    shaped.xy *= 1.0 - 0.85 * clamp((base_position.z - spread_and_cover.z) / 0.06, 0.0, 1.0);
#endif
#endif

#ifndef SHADOW
    shaped += swell * normal;
#endif

#ifdef FINE
    mat3x4 rows = weights.x * bone_rows(bones.x) + weights.y * bone_rows(bones.y) +
                  weights.z * bone_rows(bones.z) + weights.w * bone_rows(bones.w);
#else
    float second = weights.y / (weights.x + weights.y);
    mat3x4 rows = (1.0 - second) * bone_rows(bones.x) + second * bone_rows(bones.y);
#endif
    vec3 position = vec4(shaped, 1.0) * rows;
    vec4 draped = drape(position);

#ifdef SHADOW
    gl_Position = to_shadow * vec4(position, 1.0);
#else
    gl_Position = to_clip * vec4(position, 1.0);
    normal = mix(normalize(vec4(normal, 0.0) * rows), draped.xyz, draped.w);
    surface.rest = vec4(1000.0 * base_position, marks_and_openness.x);
    surface.paint = texelFetch(records, record * RECORD_TEXELS + SHAPE_TEXELS + 2 * KIND);
#ifdef FINE
    surface.more = texelFetch(records, record * RECORD_TEXELS + SHAPE_TEXELS + 2 * KIND + 1);
    surface.position = vec4(position, marks_and_openness.y);
    surface.normal = vec4(normal, marks_and_openness.z);
#ifdef TESSELLATED
    closeness = read_record(SPREAD_TEXEL).w;
#endif
#if KIND == FACE
    surface.own_sun = (rows * sun).xyz;
#endif
#else
    vec3 light = light_person(vec3(1.0), normal, sunlight_on_person(position, normal),
                              marks_and_openness.z);
    surface.light = vec4(light, distance(eye, position));
    SEND_HIGHLIGHT;
#endif
#endif
}
