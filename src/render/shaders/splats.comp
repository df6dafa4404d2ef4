// Splats one speck and its shadow: a person's four blocks, or with POINTS their one, or with TILES a
// tile's.
#include "splats.glsl"
#include "quadtree.glsl"

layout(binding = 13) uniform usamplerBuffer specks;

const float SHADOW_WIDTH = 0.218; // In heights.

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
               min(block.w * area / (reach.x * reach.y), 1.0), 1.0, layer, colour);
}

Box shadow_of(Speck s, float piece, float pieces) {
    vec2 tip = s.height * step_from(s.feet, to_shadow_tip);
    float pixels = s.height * s.feet.scale, halfway = 0.5 * (1.0 - s.sunk) / pieces;
    float breadth = 0.5 * SHADOW_WIDTH * pixels, along = halfway * (2.0 * piece + 1.0);
    float area = breadth * halfway * length(to_shadow_tip) * pixels * s.overhead * length(vec3(s.feet.slopes, 1.0));
    vec2 reach = max(halfway * abs(tip), vec2(breadth, breadth * s.overhead + 1e-3));
    return Box(s.feet.pixel + along * tip, reach, max(s.feet.seen.z + along * s.height * to_shadow_tip.z, near),
               min(area / (reach.x * reach.y), 1.0), 1.0, 0, vec3(0.0));
}

vec4 whole_block(Speck s) { return vec4(0.0, 1.0 - s.sunk, 0.115 + 0.1 * s.sunk, 0.8); }

vec3 dyed(vec3 colour, int rung) { return coloured ? rungs[rung].yzw : colour; }

#ifdef TILES
// The point of a tile's mean person, widened by some of the spread of its people. By all of it, a
// tile would have less grain than its points had.
Box widened(Box box, Spot feet, Tile tile) {
    vec2 east = step_from(feet, to_eye[0].xyz), north = step_from(feet, to_eye[1].xyz);
    float count = float(tile.count), side = side_of(tile.level), part = (count - 1.0) / (count + 4.0);
    vec2 reach = sqrt(box.reach * box.reach + 0.25 * side * side * part * (east * east + north * north));
    box.cover *= box.reach.x * box.reach.y / (reach.x * reach.y);
    box.reach = reach;
    box.count = count;
    return box;
}

void splat_speck(uint speck) {
    Tile tile = tile_at(int(speck & INDEX));
    Speck s = speck_at(tile.feet, tile.height, tile.sunk);
    if (s.feet.seen.z <= near) return;
    vec3 colour = dyed(mix(tile.from_side, tile.from_above, s.overhead * s.overhead), TILE);
    float dice = float((speck & INDEX) * 0x9e3779b1u >> 24) / 256.0;
    if ((speck & CASTS) != 0u) splat_shadow(widened(shadow_of(s, 0.0, 1.0), s.feet, tile), dice);
    if ((speck & SEEN) != 0u) splat_body(widened(block_of(s, whole_block(s), 1, colour), s.feet, tile), dice);
}
#else
void splat_speck(uint speck) {
    Person who = person_at(speck & INDEX);
    // A sitter's hips are behind their feet.
    float behind = (who.flags & uint(MOTE_WHEELCHAIR)) != 0u ? 0.0 : 0.2 * who.seated * who.height;
    vec3 feet = place_at(who, share) + anchor - vec3(behind * who.facing, 0.0);
    Speck s = speck_at(feet, who.height, sunk_by(who));
    if (s.feet.seen.z <= near) return;
    vec3 mean = colour_from(who, s.overhead * s.overhead);
#ifdef POINTS
    if ((speck & CASTS) != 0u) splat_shadow(shadow_of(s, 0.0, 1.0), who.dice);
    if ((speck & SEEN) != 0u) splat_body(block_of(s, whole_block(s), 1, dyed(mean, POINT)), who.dice);
#else
    // As limbs shrink, their colours run into that of the point, and their shadow needs fewer pieces.
    float pixels = BASE_HEIGHT * pixels_per_metre / length(s.feet.seen);
    float blend = forced_rung == NOT_DRAWN ? clamp(2.0 - pixels / rungs[LIMBS].x, 0.0, 1.0) : 0.0;
    float pieces = clamp(ceil(0.6 * pixels + who.dice - 0.5), 1.0, 4.0), piece = 0.0;
    if ((speck & CASTS) != 0u) {
        do splat_shadow(shadow_of(s, piece, pieces), who.dice);
        while (++piece < pieces);
    }
    if ((speck & SEEN) == 0u) return;
    float turned = smoothstep(-0.9, 0.6, dot(who.facing, normalize(eye - feet).xy));
    vec3 face = mix(who.hair, who.skin, (0.2 + 0.7 * turned) * (1.0 - 0.5 * s.overhead * s.overhead));
    vec2 lap = step_from(s.feet, mat3(to_eye) * vec3(0.7 * behind * who.facing, 0.0));
    int part = 0;
    do {
        vec4 block = part == 0   ? vec4(0.94, 1.0, 0.052, 1.0)
                     : part == 1 ? vec4(0.85, 0.94, 0.046, 1.0)
                     : part == 2 ? vec4(0.5, 0.85, 0.121, 1.0)
                                 : vec4(0.0, 0.5 + 0.2 * s.sunk, 0.1 + 0.2 * s.sunk, 0.8 + 0.5 * s.sunk);
        block.xy = max(block.xy - s.sunk, 0.0);
        vec3 own = part == 0 ? who.hair : part == 1 ? face : part == 2 ? who.top : who.bottom;
        float raised = part == 0 ? arms_raised(who) : 0.0;
        block = mix(block, vec4(0.9, 1.22, 0.12, 0.6), raised);
        own = mix(own, who.skin, raised);
        if (part == 3) s.feet.pixel += lap;
        splat_body(block_of(s, block, max(part - 1, 0), dyed(mix(own, mean, blend), LIMBS)), who.dice);
    } while (++part < 4);
#endif
}
#endif

void main() {
    if (has_item()) splat_speck(texelFetch(specks, int(own_item())).r);
}
