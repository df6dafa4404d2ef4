// Adds boxes to the sheet that splats.frag reads. Every sum is of integers, so the order in which
// they arrive never shows. A pixel has eight words:
//     the nearest thing there: whether it is a body, its depth, whether it is solid, and its colour;
//     the thickness of shadows, with a top bit that is set if any layer has overflowed;
//     and two for each of three layers, heads, trunks and legs: red, green, blue and thickness.
// Thickness is -log of what is left uncovered, in 256ths. Colours are multiplied by it.
#include "occluders.glsl"
#include "sieve.glsl"

layout(std430, binding = 0) buffer Sheet { uint sheet[]; };
layout(location = 0) uniform ivec2 rows; // The first that the sheet holds, and the end.
// The first item, their count, and the log of how many invocations share each.
layout(location = 1) uniform uvec3 work;

const int SHADOW = -1; // In place of a layer.

struct Box {
    vec2 middle, reach; // Pixels.
    float depth;
    float cover; // How much of it is filled,
    float count; // by each of so many.
    int layer;
    vec3 colour;
    bool solid; // It hides what is behind it, and does not blend with it.
};

uint own_item() { return work.x + (invocation() >> work.z); }
bool has_item() { return invocation() >> work.z < work.y; }

ivec2 along_rows(int pixels, int width) {
    int down = int((float(pixels) + 0.5) / float(width));
    return ivec2(pixels - down * width, down);
}

// `dice` rounds the sums, so that many faint specks still add up.
void splat(Box box, float dice) {
    vec2 low = max(box.middle - box.reach, vec2(0.0, rows.x));
    vec2 high = min(box.middle + box.reach, vec2(picture.x, rows.y));
    if (!all(lessThan(low, high))) return;
    ivec2 first = ivec2(low), size = ivec2(ceil(high)) - first;
    ivec2 at = along_rows(int(invocation()) & (1 << work.z) - 1, size.x), stride = along_rows(1 << work.z, size.x);
    float nearness = nearness_of(box.depth - BULGE, near, far);
    uvec3 dye = uvec3(31.0 * box.colour + 0.5);
    uint slice = floatBitsToUint(clamp(box.depth, 0.0625, 2e8)) - floatBitsToUint(0.0625) >> 13;
    uint key = uint(box.layer != SHADOW) << 31 | 0x7fffu - slice << 16 | dye.b << 10 | dye.g << 5 | dye.r;
    do {
        ivec2 pixel = first + ivec2(at.x, min(at.y, size.y - 1));
        vec2 overlap = min(high, vec2(pixel + 1)) - max(low, vec2(pixel));
        float filled = box.cover * overlap.x * overlap.y;
        float thickness = min(-box.count * log(1.0 - min(filled, 0.98)), 4.0);
        uvec4 sums = uvec4(256.0 * thickness * vec4(box.colour, 1.0) + dice);
        if (at.y < size.y && sums.a > 0u && scenery_nearness(pixel) <= nearness) {
            int word = 8 * ((pixel.y - rows.x) * picture.x + pixel.x);
            atomicMax(sheet[word], key | uint(box.solid && filled > 0.5) << 15);
            if (box.layer != SHADOW) atomicAdd(sheet[word + 2 + 2 * box.layer], sums.r | sums.g << 16);
            uint gain = box.layer == SHADOW ? sums.a : sums.b | sums.a << 16;
            uint total = atomicAdd(sheet[word + 3 + 2 * box.layer], gain) + gain;
            if (box.layer != SHADOW && total >= 0xf0000000u) atomicOr(sheet[word + 1], 0x80000000u);
        }
        at += stride;
        if (at.x >= size.x) at += ivec2(-size.x, 1);
    } while (at.y < size.y);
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
