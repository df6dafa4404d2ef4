// Morphs and skins one piece of one character. character_list.h gives the layout of a record.
#include "character_common.glsl"

layout(location = 0) in vec3 base_position;
layout(location = 1) in vec3 base_normal;
layout(location = 2) in vec2 uv;
layout(location = 3) in ivec4 joints;
layout(location = 4) in vec4 weights;
layout(location = 5) in int zone;
layout(location = 6) in vec4 vertex_colour;
layout(location = 7) in int record;

layout(binding = 8) uniform usamplerBuffer records;
layout(binding = 9) uniform usamplerBuffer morphs;

#ifndef SHADOW
layout(location = 2) uniform vec4 means[4]; // Of the piece's colour in each zone.
#endif
#if !defined(SHADOW) || CUT_OUT
out Surface { SURFACE_MEMBERS } surface;
HIGHLIGHT_VARYING(out)
#endif

uvec4 read_record(int texel) { return texelFetch(records, record * RECORD_TEXELS + texel); }

mat3x4 bone_rows(int joint) {
    int first = FIRST_BONE + 3 * joint;
    return mat3x4(uintBitsToFloat(read_record(first)), uintBitsToFloat(read_record(first + 1)),
                  uintBitsToFloat(read_record(first + 2)));
}

vec4 colour_of(uint word) {
    vec4 colour = unpackUnorm4x8(word);
    return vec4(from_srgb(colour.rgb), colour.a);
}

void main() {
    vec3 shaped = base_position, normal = base_normal;
    uvec4 person = read_record(1); // Skin, shade and the number of morphs.
    for (int m = 0; m < int(person.z); m += 2) {
        uvec4 pair = read_record(2 + m / 2);
        uvec4 a = texelFetch(morphs, int(pair.x) + gl_VertexID);
        uvec4 b = texelFetch(morphs, int(pair.z) + gl_VertexID);
        vec2 shares = uintBitsToFloat(pair.yw);
        shaped += shares.x * uintBitsToFloat(a.xyz) + shares.y * uintBitsToFloat(b.xyz);
        normal += 2.0 * (shares.x * unpackSnorm4x8(a.w).xyz + shares.y * unpackSnorm4x8(b.w).xyz);
    }

#ifdef FINE
    mat3x4 rows = weights.x * bone_rows(joints.x) + weights.y * bone_rows(joints.y) +
                  weights.z * bone_rows(joints.z) + weights.w * bone_rows(joints.w);
#else
    float second = weights.y / (weights.x + weights.y);
    mat3x4 rows = (1.0 - second) * bone_rows(joints.x) + second * bone_rows(joints.y);
#endif
    vec3 position = vec4(shaped, 1.0) * rows;

#ifdef SHADOW
    gl_Position = to_shadow * vec4(position, 1.0);
#if CUT_OUT
    surface.uv = uv;
#endif
#else
    gl_Position = to_clip * vec4(position, 1.0);
    normal = normalize(vec4(normal, 0.0) * rows);

    // A hat takes the colour of the top.
    int which = role == HAIR ? ZONE_HEAD : role == SHOES ? ZONE_FEET : zone % ZONE_HEAD;
    vec4 dye = colour_of(read_record(0)[which]);
    float mean = luminance(means[zone].rgb);
    if (role != HAIR) dye.rgb *= sqrt(sqrt(mean / luminance(dye.rgb)));
    if (role == SKIN || role == FIXED || (role == WHOLE && zone == ZONE_HEAD)) dye.a = 0.0;
    vec3 gain = piece_colour.rgb * vertex_colour.rgb * uintBitsToFloat(person.y);
    if (role == SKIN) {
        // One gain for the whole piece, or its seams would show.
        vec3 usual = vec3(1e-6);
        float area = 1e-6;
        for (int z = 0; z < 4; z++) {
            float weight = means[z].a * (z == ZONE_HEAD ? 4.0 : 1.0); // The face matters most.
            usual += means[z].rgb * weight;
            area += weight;
        }
        vec4 skin = colour_of(person.x);
        gain *= mix(vec3(1.0), skin.rgb * area / usual, skin.a);
    }

#ifndef FINE
    vec3 light = light_surface(vec3(1.0), normal, sunlight_on_character(position, normal), 0.9);
#endif
#ifdef WELDED
    float blur = log2(max(float(textureSize(image, 0).x) / 512.0, 1.0));
    light *= dyed(from_srgb(textureLod(image, uv, blur).rgb) * gain, dye, mean);
#else
    surface.uv = vec4(uv, mean, piece_colour.a * vertex_colour.a);
    surface.gain = gain;
    surface.dye = dye;
#endif
#ifdef FINE
    surface.position = position;
    surface.normal = normal;
#else
    surface.light = vec4(light, distance(eye, position));
    SEND_HIGHLIGHT;
#endif
#endif
}
