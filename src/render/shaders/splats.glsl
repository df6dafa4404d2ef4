// Adds boxes to the sheet that splats.frag reads. Every sum is of integers, so the order in which
// they arrive never shows. A pixel has eight words:
//     the nearest body there, of those that fill most of it if any do: a bit for that, then its
//     depth, its layer or 3 if it is large, and its colour;
//     the thickness of shadows, with a top bit that is set if any layer has overflowed;
//     and two for each of three layers, heads, trunks and legs: red, green, blue and thickness.
// Thickness is -log of what is left uncovered, in 256ths. Colours are multiplied by it.
#include "occluders.glsl"
#include "sieve.glsl"

layout(std430, binding = 0) buffer Sheet { uint sheet[]; };
layout(location = 0) uniform ivec2 rows; // The first that the sheet holds, and the end.
layout(location = 1) uniform uvec2 work;  // The first item, and their count.
#ifdef SHARED
layout(location = 2) uniform int sharing; // The log of how many invocations share each.
#else
const int sharing = 0;
#endif

struct Box {
    vec2 middle, reach; // Pixels.
    float depth;
    float cover; // How much of it is filled,
    float count; // by each of so many.
    int layer;
    vec3 colour;
};

uint own_item() { return work.x + (invocation() >> sharing); }
bool has_item() { return invocation() >> sharing < work.y; }

ivec2 along_rows(int pixels, int width) {
    int down = int((float(pixels) + 0.5) / float(width));
    return ivec2(pixels - down * width, down);
}

// The pixels of a box that this invocation takes.
struct Sweep {
    vec2 low, high;
    ivec2 first, size, at, stride;
    float nearness;
};

Sweep sweep_of(Box box) {
    vec2 low = max(box.middle - box.reach, vec2(0.0, rows.x));
    vec2 high = min(box.middle + box.reach, vec2(picture.x, rows.y));
    ivec2 size = all(lessThan(low, high)) ? ivec2(ceil(high)) - ivec2(low) : ivec2(1, 0);
    return Sweep(low, high, ivec2(low), size,
                 sharing == 0 ? ivec2(0) : along_rows(int(invocation()) & (1 << sharing) - 1, size.x),
                 sharing == 0 ? ivec2(1, 0) : along_rows(1 << sharing, size.x), nearness_of(box.depth - BULGE, near, far));
}

bool goes_on(inout Sweep s) {
    s.at += s.stride;
    if (s.at.x >= s.size.x) s.at += ivec2(-s.size.x, 1);
    return s.at.y < s.size.y;
}

// How much of the current pixel is filled, and the first of its words.
float filled(Sweep s, Box box, out int word) {
    ivec2 pixel = s.first + s.at;
    vec2 overlap = min(s.high, vec2(pixel + 1)) - max(s.low, vec2(pixel));
    word = 8 * ((pixel.y - rows.x) * picture.x + pixel.x);
    bool shows = scenery_nearness(clamp(pixel, ivec2(0), picture - 1)) <= s.nearness;
    return shows && s.at.y < s.size.y ? box.cover * overlap.x * overlap.y : 0.0;
}

// Close to the logarithm, but finite for a pixel that is wholly filled.
float thickness_of(float part, float count) {
    return 256.0 * min(count * part * (1.0 - 0.4 * part) / (1.0 - 0.86 * part), 4.0);
}

// In both of these, `dice` rounds the sums, so that many faint specks still add up.
void splat_shadow(Box box, float dice) {
    Sweep s = sweep_of(box);
    do {
        int word;
        uint thickness = uint(thickness_of(filled(s, box, word), box.count) + dice);
        if (thickness > 0u) atomicAdd(sheet[word + 1], thickness);
    } while (goes_on(s));
}

void splat_body(Box box, float dice) {
    Sweep s = sweep_of(box);
    uvec3 dye = uvec3(vec3(31.0, 31.0, 15.0) * box.colour + 0.5);
    uint slice = floatBitsToUint(clamp(box.depth, 0.0625, 2e8)) - floatBitsToUint(0.0625) >> 13;
    uint key = 0x7fffu - slice << 16 | (sharing > 0 ? 3u : uint(box.layer)) << 14 | dye.b << 10 | dye.g << 5 | dye.r;
    do {
        int word;
        float part = filled(s, box, word);
        uvec4 sums = uvec4(thickness_of(part, box.count) * vec4(box.colour, 1.0) + dice);
        if (sums.a > 0u) {
            atomicMax(sheet[word], key | uint(part > 0.5) << 31);
            atomicAdd(sheet[word + 2 + 2 * box.layer], sums.r | sums.g << 16);
            uint gain = sums.b | sums.a << 16;
            if (atomicAdd(sheet[word + 3 + 2 * box.layer], gain) + gain >= 0xf0000000u)
                atomicOr(sheet[word + 1], 0x80000000u);
        }
    } while (goes_on(s));
}

// How the picture is stretched round a point.
struct Spot {
    vec3 seen;
    vec2 pixel, slopes;
    float scale; // Pixels to a metre.
};

Spot spot_at(vec3 place) {
    vec3 seen = (to_eye * vec4(place, 1.0)).xyz;
    return Spot(seen, pixel_of(seen), seen.xy / seen.z, pixels_per_metre / seen.z);
}

// How far a short step, in the eye's axes, goes in the picture.
vec2 step_from(Spot spot, vec3 step) { return spot.scale * (step.xy - spot.slopes * step.z); }
