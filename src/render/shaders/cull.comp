// Decides, for one person or with TILES one tile, whether they and their shadow can be seen, and on
// which rung. It lists those whom the CPU has to pose, and the specks for splats.comp.
//
// A software driver runs the body of a loop once more after a test at its top, so here and in
// splats.glsl the tests are at the bottom.
#include "occluders.glsl"
#include "quadtree.glsl"

layout(std430, binding = 0) buffer Tallies {
    uint listed_count, speck_counts[SPECK_KINDS];
    uint tallies[]; // Several sets, so that groups seldom wait for each other.
};
layout(std430, binding = 1) writeonly buffer Listed { uvec4 listed[]; }; // Of throng_sighted.
layout(std430, binding = 2) writeonly buffer Specks { uint specks[]; };
layout(location = 0) uniform uint listed_room;
layout(location = 1) uniform uint first_specks[SPECK_KINDS];

const float MARGIN = 2.0;  // Pixels. A speck is spread over those beside it.
const int MOST_ACROSS = 8; // Squares of the pyramid, that one question looks at.

// All within `radius` of a line.
struct Sweep {
    vec3 from, to;
    float radius;
};

bool may_touch(vec4 plane, Sweep s) {
    return max(dot(plane.xyz, s.from), dot(plane.xyz, s.to)) + plane.w >= -s.radius;
}

bool may_be_seen(Sweep s) {
    bool may = true;
    for (int p = 0; p < 6; p++) may = may && may_touch(seen_planes[p], s);
    return may;
}

bool may_be_sunlit(Sweep s) {
    bool may = true;
    for (int p = 0; p < 4; p++) may = may && may_touch(sunlit_planes[p], s);
    return may;
}

// The first and last pixels of a block round a sweep, whose ends are each inside a cube. Returns
// its least depth.
float block_round(Sweep s, out ivec4 block) {
    vec3 a = (to_eye * vec4(s.from, 1.0)).xyz, b = (to_eye * vec4(s.to, 1.0)).xyz;
    vec4 low = vec4(a.xy, b.xy) - s.radius, high = vec4(a.xy, b.xy) + s.radius, depths = vec4(a.zz, b.zz);
    low /= depths + sign(low) * s.radius;
    high /= depths - sign(high) * s.radius;
    vec4 slopes = vec4(min(low.xy, low.zw), max(high.xy, high.zw)), size = vec4(picture, picture);
    vec4 pixels = 0.5 * size + pixels_per_metre * slopes + MARGIN * vec4(-1.0, -1.0, 1.0, 1.0);
    float nearest = min(a.z, b.z) - s.radius;
    block = nearest > near ? ivec4(clamp(pixels, vec4(0.0), size - 1.0)) : ivec4(0, 0, picture - 1);
    return nearest;
}

// True only if every point of it is behind scenery or out of the picture.
bool is_covered(Sweep s) {
    ivec4 block;
    float nearest = block_round(s, block), nearness = nearness_of(nearest, near, far);
    int span = max(block.z - block.x, block.w - block.y) / (4 * MOST_ACROSS);
    int level = min((floatBitsToInt(float(2 * span + 1)) >> 23) - 127, PYRAMID_LEVELS - 1);
    ivec4 squares = block >> 2 + level, grid = pyramid_levels[level];
    ivec2 at = squares.xy;
    bool covered = nearest > near;
    do {
        covered = texelFetch(pyramid, grid.z + at.y * grid.x + at.x).r > nearness && covered;
        at = at.x < squares.z ? ivec2(at.x + 1, at.y) : ivec2(squares.x, at.y + 1);
    } while (covered && at.y <= squares.w);
    return covered;
}

struct Sight {
    bool in_view, hidden; // The second is by scenery.
    bool casts, shadow_hidden;
    Sweep with_shadow;
};

Sight look_for(vec3 feet, float height, float radius, bool may_hide) {
    vec3 middle = feet + vec3(0.0, 0.0, 0.5 * height);
    Sweep body = Sweep(middle, middle, radius);
    // From an upper storey, a shadow may fall all the way to the ground.
    Sweep shadow = Sweep(middle, middle - sun * (max(feet.z, 0.0) + 0.6 * height) * sun_slant, radius * sun_slant);
    Sight sight = Sight(may_be_seen(body), false, may_be_sunlit(body) && may_be_seen(shadow), false, shadow);
    if (!may_hide || !has_occluders || !(sight.in_view || sight.casts)) return sight;
    shadow.radius += shadow_slack;
    bool of_body = sight.in_view, asks_again;
    do {
        bool covered = is_covered(Sweep(middle, of_body ? middle : shadow.to, of_body ? radius : shadow.radius));
        if (of_body) sight.hidden = covered;
        else sight.shadow_hidden = covered;
        asks_again = of_body && covered && sight.casts;
        of_body = false;
    } while (asks_again);
    return sight;
}

bool is_drawn(Sight sight) { return sight.in_view && (sees_all || !sight.hidden); }
bool shadow_is_drawn(Sight sight) { return sight.casts && (sees_all || !sight.shadow_hidden); }

uint own_tallies() { return gl_WorkGroupID.x % uint(TALLY_SETS) * uint(TALLIES); }

void count_heads(Sight sight, int rung, uint heads) {
    atomicAdd(tallies[own_tallies() + uint(is_drawn(sight) ? rung : sight.hidden ? TALLY_HIDDEN : TALLY_OUTSIDE)], heads);
}

// Notes which thirty-seconds of the picture's width, and of its height, hold specks.
void mark_extent(Sight sight) {
    ivec4 block;
    block_round(sight.with_shadow, block);
    uvec4 bands = uvec4(clamp((vec4(block) + 0.5) * 32.0 / max(vec4(picture, picture), 1.0), 0.0, 31.0));
    for (int axis = 0; axis < 2; axis++)
        atomicOr(tallies[own_tallies() + uint(TALLY_EXTENT + axis)], (2u << bands[2 + axis]) - (1u << bands[axis]));
}

struct Verdict {
    uint bits; // SEEN and CASTS, or 0 if it is no speck.
    int kind;
};

Verdict verdict_on(Sight sight, bool shows_body, vec3 feet, float size, int kind) {
    // Only a forced rung makes large specks, so they would all have been of one kind.
    bool large = forced_rung != NOT_DRAWN && size * pixels_per_metre >= LARGE * (to_eye * vec4(feet, 1.0)).z;
    if (is_drawn(sight) || shadow_is_drawn(sight)) mark_extent(sight);
    return Verdict((shows_body && is_drawn(sight) ? SEEN : 0u) | (shadow_is_drawn(sight) ? CASTS : 0u),
                   large ? LARGE_SPECKS : kind);
}

#ifdef TILES
Verdict judge(uint index) {
    Tile tile = tile_at(int(min(index, tile_count - 1u)));
    if (index >= tile_count || tile.count == 0u || !is_merged(tile.cell, tile.level) || is_merged(tile.cell >> 1, tile.level + 1))
        return Verdict(0u, 0);
    float side = side_of(tile.level);
    Sight sight = look_for(tile.feet, tile.height, tile.height + BULGE + side, true);
    count_heads(sight, TILE, tile.count);
    return verdict_on(sight, true, tile.feet, tile.height + side, TILE_SPECKS);
}
#else
int rung_for(float pixels) {
    int rung = 0;
    for (int finer = 0; finer < POINT; finer++) rung += int(pixels < rungs[finer].x);
    return rung;
}

Verdict judge(uint index) {
    Person who = person_at(min(index, people - 1u));
    vec3 place = place_at(who, share), feet = place + anchor;
    vec3 in_tile = place_at(who, tile_share);
    if (index >= people || is_merged(leaf_under(in_tile), 0) || !is_present(who, place)) return Verdict(0u, 0);
    // Children have the same features in less room, so all count as being of the base height.
    float range = distance(eye, feet + vec3(0.0, 0.0, 0.5 * who.height));
    float pixels = BASE_HEIGHT * pixels_per_metre / range;
    int rung = rung_for(pixels);
    if (rung >= IMPOSTOR - 1) rung = max(rung_for(pixels * (1.0 + SCATTER * (2.0 * who.dice - 1.0))), IMPOSTOR - 1);
    if (forced_rung != NOT_DRAWN) rung = min(int(forced_rung), POINT);
    if (full_detail) rung = 0;

    float rounding = 1e-6 * (length(place) + length(anchor));
    float radius = who.reach * who.height + who.stray + rounding;
    // Cloth that moves has to keep moving, or it would hang otherwise when it came into sight.
    Sight sight = look_for(feet, who.height, radius + (rung > IMPOSTOR ? BULGE : 0.0),
                           !full_detail && !(who.cloth_hangs && rung <= LAST_CLOTH_RUNG));
    if (full_detail) sight.in_view = sight.casts = true;
    count_heads(sight, rung, 1u);
    uint shadow_rung = (rung < 8 ? shadow_rungs.x : shadow_rungs.y) >> 4 * (rung & 7) & 15u;
    bool seen = is_drawn(sight), casts = shadow_is_drawn(sight);

    bool has_seat = (who.flags & uint(MOTE_CHAIR | MOTE_WHEELCHAIR)) != 0u && rung < POINT;
    bool lists_body = rung <= OCTREE || has_seat, lists_shadow = shadow_rung <= uint(IMPOSTOR) || has_seat;
    if ((seen && lists_body) || (casts && lists_shadow)) {
        bool needless = !(sight.in_view && !sight.hidden) && !(sight.casts && !sight.shadow_hidden && lists_shadow);
        uint state = (seen ? uint(rung) : NOT_DRAWN) | (casts ? shadow_rung : NOT_DRAWN) << 8 |
                     uint(sight.hidden) << 16 | uint(needless) << 24;
        uint slot = atomicAdd(listed_count, 1u);
        if (slot < listed_room) listed[slot] = uvec4(floatBitsToUint(range), index, state, floatBitsToUint(pixels));
    }
    if (rung <= IMPOSTOR) return Verdict(0u, 0);
    return verdict_on(sight, rung > OCTREE, feet, who.height, rung == POINT ? POINT_SPECKS : LIMB_SPECKS);
}
#endif

// A group takes its room in each list of specks all at once, which spares the lists' counters.
shared uint group_specks[SPECK_KINDS];

void main() {
    uint own = gl_LocalInvocationIndex, slot = 0u;
    if (own < SPECK_KINDS) group_specks[own] = 0u;
    memoryBarrierShared();
    barrier();
    Verdict verdict = judge(invocation());
    if (verdict.bits != 0u) slot = atomicAdd(group_specks[verdict.kind], 1u);
    memoryBarrierShared();
    barrier();
    if (own < SPECK_KINDS) group_specks[own] = first_specks[own] + atomicAdd(speck_counts[own], group_specks[own]);
    memoryBarrierShared();
    barrier();
    if (verdict.bits != 0u) specks[group_specks[verdict.kind] + slot] = invocation() | verdict.bits;
}
