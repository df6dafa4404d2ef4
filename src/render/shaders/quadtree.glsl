// The tiles of quadtree.h. A cell is a tile's place from the anchor, in its own sides.
#include "sieve.glsl"

// A tile is three texels of sums over its people:
//     their count, and their x, y and z within the tile;
//     their red, green and blue from the side, and their height;
//     the same from above, and how far they have sunk.
// All but the count run from 0 to `tile_steps` for each of them.
layout(binding = 12) uniform usamplerBuffer tiles;
const float TALLEST = 2.2;

float side_of(int level) { return leaf_side * float(1 << level); }

ivec2 leaf_under(vec3 place) { return ivec2(floor(place.xy / leaf_side)); }

// Whether a tile is so far off that its people are drawn as one. Then so are its four children.
bool is_merged(ivec2 cell, int level) {
    float dice = float(uint(cell.x * 0x2f6b45 ^ cell.y * 0x5bd1e9) * 0x9e3779b1u >> 24) / 255.0;
    precise float from = leaves_from * float(1 << level) * (1.0 + SCATTER * (2.0 * dice - 1.0));
    float side = side_of(level);
    vec3 low = vec3(vec2(cell) * side, lowest), high = vec3(vec2(cell + 1) * side, highest);
    precise vec3 gap = eye_from_anchor - clamp(eye_from_anchor, low, high);
    precise float squared = gap.x * gap.x + gap.y * gap.y + gap.z * gap.z;
    return level < tile_levels && squared >= from * from;
}

int index_of(ivec2 cell, int level) {
    ivec4 grid = tile_grids[level];
    return grid.w + (cell.y - grid.y) * grid.z + cell.x - grid.x;
}

struct Tile {
    ivec2 cell;
    int level;
    uint count;
    vec3 feet; // The mean, like the rest.
    vec3 from_side, from_above;
    float height, sunk;
};

Tile tile_at(int index) {
    int level = 0;
    for (int i = 1; i < MOST_TILE_LEVELS; i++) level += int(i < tile_levels && index >= tile_grids[i].w);
    ivec4 grid = tile_grids[level];
    int within = index - grid.w, row = int((float(within) + 0.5) / float(grid.z));
    ivec2 cell = grid.xy + ivec2(within - row * grid.z, row);
    uvec4 first = texelFetch(tiles, 3 * index);
    float scale = 1.0 / (tile_steps * max(float(first.x), 1.0));
    vec3 at = scale * vec3(first.yzw);
    vec4 side = scale * vec4(texelFetch(tiles, 3 * index + 1));
    vec4 above = scale * vec4(texelFetch(tiles, 3 * index + 2));
    vec3 place = vec3((vec2(cell) + at.xy) * side_of(level), mix(lowest, highest, at.z));
    return Tile(cell, level, first.x, place + anchor, side.rgb, above.rgb, TALLEST * side.w, above.w);
}
