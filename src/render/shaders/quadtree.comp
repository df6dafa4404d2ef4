// Adds each person to their tile at every level.
#include "quadtree.glsl"

layout(std430, binding = 0) buffer Tiles { uint sums[]; };

void add(int first, uvec4 words) {
    for (int i = 0; i < 4; i++)
        if (words[i] != 0u) atomicAdd(sums[first + i], words[i]);
}

uvec4 in_steps(vec4 shares) { return uvec4(clamp(shares, 0.0, 1.0) * tile_steps + 0.5); }

void main() {
    if (invocation() >= people) return;
    Person who = person_at(invocation());
    vec3 place = place_at(who, tile_share);
    if (!is_present(who, place)) return;
    int level = 0;
    do {
        ivec2 cell = leaf_under(place) >> level;
        int first = 12 * index_of(cell, level);
        vec3 at = vec3(place.xy / side_of(level) - vec2(cell), (place.z - lowest) / max(highest - lowest, 1e-6));
        add(first, uvec4(1u, in_steps(vec4(at, 0.0)).xyz));
        add(first + 4, in_steps(vec4(colour_from(who, 0.0), who.height / TALLEST)));
        add(first + 8, in_steps(vec4(colour_from(who, 1.0), sunk_by(who))));
    } while (++level < tile_levels);
}
