// Splats one person who has no pose, or with TILES one tile, and their shadow.
#include "quadtree.glsl"
#include "splats.glsl"

layout(binding = 13) uniform usamplerBuffer verdicts;
layout(binding = 14) uniform usamplerBuffer large;

const float SHADOW_WIDTH = 0.2; // In heights.

struct Speck {
    Spot feet;
    float height, sunk;
    float overhead; // The sine of the angle from which they are seen.
};

Speck speck_at(vec3 feet, float height, float sunk) {
    Spot spot = spot_at(feet);
    return Speck(spot, height, sunk, min(abs(dot(spot.seen, to_eye[2].xyz)) / length(spot.seen), 1.0));
}

// An upright block: its bottom, its top and half its width, in heights, and how much of it is filled.
Box block_of(Speck s, vec4 block, int layer, vec3 colour) {
    vec2 up = s.height * step_from(s.feet, to_eye[2].xyz);
    float halfway = 0.5 * (block.y - block.x), radius = block.z * s.height * s.feet.scale;
    float cap = 0.7 * s.overhead * radius;
    // Seen from above and aside, it leans, and fills only some of its box.
    float area = radius * (halfway * length(up) + cap);
    vec2 reach = vec2(max(radius, halfway * abs(up.x)), halfway * abs(up.y) + max(cap, 0.2 * radius));
    return Box(s.feet.pixel + (block.x + halfway) * up, reach, s.feet.seen.z,
               min(block.w * area / (reach.x * reach.y), 1.0), 1.0, layer, colour, radius > 2.0);
}

Box shadow_of(Speck s, float piece, float pieces) {
    vec2 tip = s.height * step_from(s.feet, to_shadow_tip);
    float pixels = s.height * s.feet.scale, halfway = 0.5 * (1.0 - s.sunk) / pieces;
    float breadth = 0.5 * SHADOW_WIDTH * pixels, along = halfway * (2.0 * piece + 1.0);
    float area = breadth * halfway * length(to_shadow_tip) * pixels * s.overhead * length(vec3(s.feet.slopes, 1.0));
    vec2 reach = max(halfway * abs(tip), vec2(breadth, breadth * s.overhead + 1e-3));
    return Box(s.feet.pixel + along * tip, reach, max(s.feet.seen.z + along * s.height * to_shadow_tip.z, near),
               min(area / (reach.x * reach.y), 1.0), 1.0, SHADOW, vec3(0.0), false);
}

vec4 whole_block(Speck s) { return vec4(0.0, 1.0 - s.sunk, 0.115, 0.75); }

vec3 dyed(vec3 colour, int rung) { return coloured ? rungs[rung].yzw : colour; }

#ifdef TILES
// The point of its mean person, spread as widely as its people are likely to be.
void splat_speck(uint index, uint verdict) {
    Tile tile = tile_at(int(index));
    Speck s = speck_at(tile.feet, tile.height, tile.sunk);
    if (s.feet.seen.z <= near) return;
    vec2 east = step_from(s.feet, to_eye[0].xyz), north = step_from(s.feet, to_eye[1].xyz);
    float count = float(tile.count), side = side_of(tile.level);
    vec2 spread = 0.25 * side * side * (1.0 - 1.0 / count) * (east * east + north * north);
    vec3 colour = dyed(mix(tile.from_side, tile.from_above, s.overhead * s.overhead), TILE);
    int piece = (verdict & CASTS) != 0u ? 0 : 1, end = (verdict & SEEN) != 0u ? 2 : 1;
    do {
        Box box = block_of(s, whole_block(s), 1, colour);
        if (piece == 0) box = shadow_of(s, 0.0, 1.0);
        vec2 reach = sqrt(box.reach * box.reach + spread);
        box.cover *= box.reach.x * box.reach.y / (reach.x * reach.y);
        box.reach = reach;
        box.count = count;
        splat(box, float(index * 157u & 255u) / 256.0);
    } while (++piece < end);
}
const bool FOLLOWS_PEOPLE = true;
#else
void splat_speck(uint index, uint verdict) {
    Person who = person_at(index);
    // A sitter's hips are behind their feet.
    float behind = (who.flags & MOTE_WHEELCHAIR) != 0u ? 0.0 : 0.2 * who.seated * who.height;
    vec3 feet = place_at(who, share) + anchor - behind * vec3(cos(who.heading), sin(who.heading), 0.0);
    Speck s = speck_at(feet, who.height, sunk_by(who));
    if (s.feet.seen.z <= near) return;
    bool whole = (verdict & WHOLE) != 0u;
    vec3 mean = colour_from(who, s.overhead * s.overhead);
    float blend = whole ? 1.0 : float(verdict >> 8 & 255u) / 255.0;
    // Pieces of the shadow count up to -1, and those of the body from 0.
    int pieces = whole ? 1 : 4, piece = (verdict & CASTS) != 0u ? -pieces : 0;
    int end = (verdict & SEEN) != 0u ? pieces : 0;
    do {
        vec4 block = piece == 0   ? vec4(0.94, 1.0, 0.052, 1.0)
                     : piece == 1 ? vec4(0.85, 0.94, 0.046, 1.0)
                     : piece == 2 ? vec4(0.5, 0.85, 0.115, 1.0)
                                  : vec4(0.0, 0.5, 0.1, 0.8 + 0.5 * s.sunk);
        block.xy = max(block.xy - s.sunk, 0.0);
        vec3 own = piece == 0 ? who.hair : piece == 1 ? who.skin : piece == 2 ? who.top : who.bottom;
        Box box = block_of(s, whole ? whole_block(s) : block, whole ? 1 : max(piece - 1, 0),
                           dyed(mix(own, mean, blend), whole ? POINT : LIMBS));
        if (piece < 0) box = shadow_of(s, float(piece + pieces), float(pieces));
        splat(box, who.dice);
    } while (++piece < end);
}
const bool FOLLOWS_PEOPLE = false;
#endif

void main() {
    if (!has_item()) return;
    bool takes_large = work.z > 0u;
    uint index = takes_large ? texelFetch(large, int(own_item())).r : own_item();
    uint verdict = texelFetch(verdicts, int(FOLLOWS_PEOPLE ? people + index : index)).r;
    if (verdict != 0u && takes_large == ((verdict & IS_LARGE) != 0u)) splat_speck(index, verdict);
}
