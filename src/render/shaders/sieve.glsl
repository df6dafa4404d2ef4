// What the crowd's compute shaders share: the view, and everybody's place and look. sieve.h has the
// same block, and sieve.c defines the constants that are not here.
layout(local_size_x = GROUP) in;

layout(std140, binding = 6) uniform Sieve {
    vec4 seen_planes[6], sunlit_planes[6]; // Facing inwards: the four sides, then near and far.
    mat4 to_eye;                           // To metres right of the eye, above it and ahead.
    vec3 eye;
    float pixels_per_metre;
    vec3 sun;
    float sun_slant;
    vec3 anchor;
    float share;
    vec3 to_shadow_tip;
    float shadow_slack;
    ivec2 picture;
    float near, far;
    uint people, forced_rung;
    bool full_detail, has_occluders;
    bool sees_all, coloured;
    uvec2 shadow_rungs;
    vec3 eye_from_anchor;
    float ceiling;
    int tile_levels;
    uint tile_count;
    float tile_share, tile_steps;
    float leaf_side, lowest, highest, leaves_from;
    ivec4 tile_grids[MOST_TILE_LEVELS];
    vec4 rungs[16];
    ivec4 pyramid_levels[PYRAMID_LEVELS];
};

layout(binding = 8) uniform usamplerBuffer motes;
layout(binding = 9) uniform usamplerBuffer looks;

const float BASE_HEIGHT = 1e-3 * BASE_HEIGHT_MM, SEAT_HEIGHT = 1e-3 * SEAT_HEIGHT_MM;
// Everybody changes rung at a size of their own, within this share either way, so that no line shows.
const float SCATTER = 0.01 * SCATTER_PERCENT;
const float BULGE = 0.3; // Metres by which somebody is nearer than their axis.
// A speck that is taller, in pixels, is shared among many invocations.
const float LARGE = float(LARGE_SPECK);

// A speck is the index of a person or a tile, with these bits above it.
const uint SEEN = 1u << 31, CASTS = 1u << 30, INDEX = CASTS - 1u;

uint invocation() {
    return gl_GlobalInvocationID.y * gl_NumWorkGroups.x * uint(GROUP) + gl_GlobalInvocationID.x;
}

struct Person {
    vec3 from, to;
    uint flags;
    vec2 facing;
    float seated, stray;
    vec3 hair, skin, top, bottom; // sRGB.
    float height;
    float reach; // From their middle, in heights.
    bool cloth_hangs;
    float dice; // Their own, from 0 to 1.
};

Person person_at(uint index) {
    uvec4 first = texelFetch(motes, int(2u * index)), second = texelFetch(motes, int(2u * index + 1u));
    uvec4 look = texelFetch(looks, int(index));
    return Person(uintBitsToFloat(first.xyz), uintBitsToFloat(second.xyz), first.w,
                  unpackSnorm4x8(first.w).zw, unpackUnorm4x8(first.w).y, uintBitsToFloat(second.w),
                  unpackUnorm4x8(look.x).rgb, unpackUnorm4x8(look.y).rgb, unpackUnorm4x8(look.z).rgb,
                  unpackUnorm4x8(look.w).rgb, float(look.x >> 24) / 120.0, float(look.w >> 24) / 100.0,
                  look.y >> 24 != 0u, (float(look.z >> 24) + 0.5) / 256.0);
}

// From the anchor. Every program must agree on the tile that somebody is in, and rounding must not
// take them out of the grid.
vec3 place_at(Person who, float when) {
    precise vec3 between = who.from + (who.to - who.from) * ((who.flags & uint(MOTE_LEAPT)) != 0u ? 0.0 : when);
    return when == 1.0 ? who.to : clamp(between, min(who.from, who.to), max(who.from, who.to));
}

bool is_present(Person who, vec3 place) {
    uint needed = (share < 1.0 ? uint(MOTE_EARLIER) : 0u) | (share > 0.0 ? uint(MOTE_LATER) : 0u);
    return (who.flags & needed) == needed && place.z < ceiling;
}

// How far a sitter's body is lowered, in heights.
float sunk_by(Person who) {
    float seat = SEAT_HEIGHT / ((who.flags & uint(MOTE_WHEELCHAIR)) != 0u ? BASE_HEIGHT : who.height);
    return who.seated * max(0.47 - seat, 0.0);
}

// How far a Mexican wave has raised their arms, which then hide the row behind.
float arms_raised(Person who) {
    return (who.flags & uint(MOTE_WAVES)) != 0u ? (1.0 - who.seated) * (1.0 - who.seated) : 0.0;
}

// Their mean colour, from the side (0) or from straight above (1).
vec3 colour_from(Person who, float above) {
    vec3 usual = (0.082 + 0.195 * above) * who.hair + 0.09 * who.skin + (0.477 + 0.07 * who.seated) * who.top +
                 (0.351 - 0.07 * who.seated - 0.195 * above) * who.bottom;
    return mix(usual, who.skin, 0.45 * arms_raised(who));
}

// Where a point is in the picture, in pixels.
vec2 pixel_of(vec3 seen) { return 0.5 * vec2(picture) + pixels_per_metre / seen.z * seen.xy; }
