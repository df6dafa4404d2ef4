// A stadium. Each block of each tier is a part of its own, so that those out of sight cost nothing.
#include "render/models.h"

#define CONCRETE 0xb9b6ae
#define STEEL 0xe9ecee
#define DARK 0x2b3038
#define RED 0xb4232a
#define SEAT_BLUE 0x55677f
#define SEAT_WHITE 0xe8e4dc
#define STEP 0xd9c470
#define FORECOURT 22.0F

typedef struct canopy {
    float front, back; // The distances of its edges from the core,
    float lip, eaves;  // and their heights.
} canopy;

// Its pen stands on the block's origin, with +y outwards.
typedef struct slice {
    throng_pen pen;
    const throng_block *block;
    uint32_t index;
} slice;

static slice in(slice s, uint32_t colour, throng_material material, float openness) {
    s.pen = throng_pen_dimmed(throng_pen_with(s.pen, colour, material), openness);
    return s;
}

static float side_at(slice s, int side, float distance) {
    return (float)throng_block_side(s.block, side, distance);
}

// `across` is from 0 at the left side to 1 at the right.
static vec3s point_at(slice s, float across, float distance, float z) {
    return throng_xyz(glm_lerp(side_at(s, 0, distance), side_at(s, 1, distance), across), distance,
                      z);
}

static void add_patch(slice s, float left, float right, const float from[2], const float to[2]) {
    throng_add_quad(s.pen, point_at(s, left, from[0], from[1]),
                    point_at(s, right, from[0], from[1]), point_at(s, right, to[0], to[1]),
                    point_at(s, left, to[0], to[1]));
}

// Right across the block, from one distance and height to another.
static void add_band(slice s, float near, float near_z, float far, float far_z) {
    add_patch(s, 0, 1, (float[]){near, near_z}, (float[]){far, far_z});
}

// ---- Tiers ----

// Four triangles, in the place of the chair that people/seat.c would give. Its normals lean
// inwards, which makes it look dished.
static void add_seat(throng_pen pen, float x, float pitch) {
    static const struct {
        float half, y, z, openness;
        vec3s normal;
    } ribs[] = {{0.215F, 0.12F, 0.44F, 1, {{0.35F, -0.5F, 1}}},
                {0.24F, 0.5F, 0.41F, 0.55F, {{0.35F, -0.7F, 0.7F}}},
                {0.205F, 0.57F, 0.84F, 1, {{0.35F, -1, 0.45F}}}};
    uint32_t first = pen.mesh->vertex_count;
    for (uint32_t i = 0; i < THRONG_COUNT(ribs); i++) {
        throng_pen rib = throng_pen_dimmed(pen, ribs[i].openness);
        vec3s normal = ribs[i].normal;
        float half = ribs[i].half * pitch / (float)THRONG_SEAT_PITCH;
        throng_add_vertex(rib, throng_xyz(x - half, ribs[i].y, ribs[i].z), normal);
        normal.x = -normal.x;
        throng_add_vertex(rib, throng_xyz(x + half, ribs[i].y, ribs[i].z), normal);
    }
    for (uint32_t at = first; at < first + 4; at += 2) {
        throng_add_indices(pen.mesh, at, at + 1, at + 3);
        throng_add_indices(pen.mesh, at, at + 3, at + 2);
    }
}

// White seats make a chevron in each block of the upper tier, and two hoops round the lower.
static uint32_t seat_colour(bool upper, uint32_t row, float across) {
    float line = upper ? fabsf((float)row - 12 - 9 * fabsf(2 * across - 1))
                       : fabsf(fabsf((float)row - 25) - 2) + 1.2F;
    return line < 1.8F ? SEAT_WHITE : SEAT_BLUE;
}

// Half of the aisle on each side has a step half way up to the next row.
static void add_steps(slice s, float front, float to, float z, float riser) {
    const float from = (front + to) / 2;
    for (int side = 0; side < 2; side++) {
        float inner = side_at(s, side, from) + (side ? -0.5F : 0.5F), top = z + riser / 2;
        vec3s a = {{side_at(s, side, from), from, top}}, b = {{inner, from, top}};
        throng_add_quad(s.pen, a, b, throng_xyz(inner, to, top), point_at(s, (float)side, to, top));
        throng_add_panel(s.pen, a.x, b.x, from, z, top);
        throng_add_quad(s.pen, throng_xyz(inner, from, z), throng_xyz(inner, to, z),
                        throng_xyz(inner, to, top), b);
    }
}

static void add_tier(slice s, const throng_tier *tier, bool upper) {
    for (uint32_t row = 0; row < tier->rows; row++) {
        throng_seat_row seats = throng_seat_row_of(s.block, tier, row);
        float front = (float)(seats.distance - throng_leg_room(tier)), z = (float)seats.z;
        float back = front + (float)tier->row_depth, riser = (float)tier->riser;
        float sky = upper ? 0.9F - 0.25F * (float)row / (float)tier->rows : 1;
        add_band(in(s, CONCRETE, THRONG_PLASTER, 0.8F * sky), front, z, back, z);
        if (row + 1 < tier->rows) {
            add_band(in(s, CONCRETE, THRONG_PLASTER, 0.7F * sky), back, z, back, z + riser);
            add_steps(in(s, STEP, THRONG_PAINT, sky), front, back, z, riser);
        }
        throng_pen pen =
            throng_pen_moved(throng_pen_dimmed(s.pen, sky), 0, (float)seats.distance, z);
        float first = (float)seats.first, pitch = (float)tier->seat_pitch;
        for (uint32_t i = 0; i < seats.count; i++) {
            uint32_t colour = seat_colour(upper, row, ((float)i + 0.5F) / (float)seats.count);
            add_seat(throng_pen_with(pen, colour, THRONG_PAINT), first + pitch * (float)i, pitch);
        }
        // The beam that they are bolted to.
        throng_add_panel(throng_pen_with(pen, DARK, THRONG_PAINT), first - 0.2F,
                         first + pitch * (float)(seats.count - 1) + 0.2F, 0.3F, 0.33F, 0.41F);
    }
}

// A low wall along the front of a tier, with a rail on it.
static void add_parapet(slice s, float distance, float foot, float floor, uint32_t colour) {
    float top = floor + 0.55F, near = distance - 0.2F;
    add_band(in(s, colour, THRONG_PAINT, 1), near, foot, near, top);
    add_band(in(s, STEEL, THRONG_PAINT, 1), near, top, distance, top);
    add_band(in(s, CONCRETE, THRONG_PLASTER, 0.8F), distance, top, distance, floor);
    throng_pen rail = in(s, STEEL, THRONG_PAINT, 1).pen;
    near += 0.1F;
    throng_add_rod(rail, point_at(s, 0, near, top + 0.35F), point_at(s, 1, near, top + 0.35F),
                   0.025F, 0.025F);
    for (int i = 0; i < 6; i++)
        throng_add_rod(rail, point_at(s, (float)i / 6, near, top),
                       point_at(s, (float)i / 6, near, top + 0.35F), 0.02F, 0.02F);
}

// Boards in plain colours, each with a slanting flash.
static void add_hoardings(slice s, float distance) {
    static const uint32_t colours[] = {0x1c3f94, 0xf2c230, 0x0f7b5f, 0xe9ecee, 0xd8562a};
    uint32_t boards = (uint32_t)fmaxf((side_at(s, 1, distance) - side_at(s, 0, distance)) / 5, 1);
    for (uint32_t i = 0; i < boards; i++) {
        uint32_t pick = (2 * s.index + i) % THRONG_COUNT(colours);
        float left = ((float)i + 0.02F) / (float)boards, width = 0.96F / (float)boards;
        add_patch(in(s, colours[pick], THRONG_PAINT, 1), left, left + width,
                  (float[]){distance, 0.1F}, (float[]){distance, 1.15F});
        float y = distance - 0.03F;
        throng_add_quad(in(s, colours[(pick + 3) % THRONG_COUNT(colours)], THRONG_PAINT, 1).pen,
                        point_at(s, left + 0.12F * width, y, 0.35F),
                        point_at(s, left + 0.78F * width, y, 0.35F),
                        point_at(s, left + 0.88F * width, y, 0.9F),
                        point_at(s, left + 0.22F * width, y, 0.9F));
    }
}

// Between the tiers are a gangway, and glazed boxes with a way out beside them.
static void add_gallery(slice s, const throng_tier *tiers) {
    float from = (float)throng_tier_back(&tiers[0]), wall = (float)tiers[1].front;
    float floor = (float)(tiers[0].z + tiers[0].riser * (tiers[0].rows - 1));
    float top = (float)tiers[1].z - 1.4F;
    add_band(in(s, CONCRETE, THRONG_PLASTER, 0.9F), from, floor, wall, floor);
    add_band(in(s, STEEL, THRONG_PLASTER, 0.85F), wall, floor, wall, top);
    for (int i = 0; i < 7; i++) {
        float left = ((float)i + 0.06F) / 7;
        add_patch(i ? in(s, 0x35506a, THRONG_GLASS, 0.9F) : in(s, DARK, THRONG_PAINT, 0.3F), left,
                  left + 0.88F / 7, (float[]){wall - 0.05F, floor + (i ? 0.8F : 0)},
                  (float[]){wall - 0.05F, top - 0.3F});
    }
    add_parapet(s, wall, top, (float)tiers[1].z, 0x1b2a52);
}

// ---- The shell ----

// A smaller stadium's roof is lower, and shorter too, so that it leaves the lower tier in the sun.
static canopy canopy_over(const throng_tier *upper) {
    float back = (float)throng_tier_back(upper), deep = back - (float)upper->front;
    float eaves = (float)(upper->z + upper->riser * upper->rows) + 4.68F, reach = 11.8F + deep / 2;
    return (canopy){back - reach, back, eaves + reach / 7, eaves};
}

static float roof_height(canopy roof, float distance) {
    return glm_lerp(roof.lip, roof.eaves, (distance - roof.front) / (roof.back - roof.front));
}

// A cantilever, which stands above the roof on the block's left side.
static void add_truss(slice s, canopy roof) {
    enum { BAYS = 6 };
    float back = roof.back;
    throng_pen steel = in(s, STEEL, THRONG_PAINT, 1).pen;
    vec3s head = point_at(s, 0, back + 1, roof.eaves + 9),
          tip = point_at(s, 0, roof.front, roof.lip);
    vec3s heel = point_at(s, 0, back, roof.eaves);
    throng_add_rod(steel, point_at(s, 0, back + 4, 0), head, 0.7F, 0.35F);
    throng_add_rod(steel, head, tip, 0.3F, 0.2F);
    throng_add_rod(steel, heel, tip, 0.35F, 0.25F);
    for (int i = 0; i < BAYS; i++) {
        vec3s low = glms_vec3_lerp(heel, tip, ((float)i + 0.5F) / BAYS);
        for (int k = i; k < i + 2 && k < BAYS; k++)
            throng_add_rod(steel, low, glms_vec3_lerp(head, tip, (float)k / BAYS), 0.08F, 0.08F);
    }
}

// A bank of lamps hangs from the roof's edge, tipped towards the pitch.
static void add_floodlights(slice s, canopy roof) {
    enum { LAMPS = 6 };
    throng_pen pen =
        throng_pen_moved(s.pen, point_at(s, 0.5F, roof.front, 0).x, roof.front, roof.lip);
    throng_add_box(throng_pen_with(pen, DARK, THRONG_PAINT), -3.5F, 3.5F, -0.3F, 0.4F, -2.9F,
                   -0.5F);
    pen = throng_pen_with(pen, 0xfffbea, THRONG_LANTERN);
    for (int i = 0; i < 2 * LAMPS; i++) {
        float x = 1.1F * ((float)(i % LAMPS) - LAMPS / 2.0F) + 0.12F, z = i < LAMPS ? -2.7F : -1.6F;
        throng_add_quad(pen, throng_xyz(x, -0.35F, z), throng_xyz(x + 0.86F, -0.35F, z),
                        throng_xyz(x + 0.86F, -0.7F, z + 0.86F), throng_xyz(x, -0.7F, z + 0.86F));
    }
}

static void add_roof(slice s, canopy roof) {
    float back = roof.back, glazed = glm_lerp(roof.front, back, 9.0F / 28);
    add_band(in(s, 0xcfe2ea, THRONG_CLOTH, 1), roof.front, roof.lip, glazed,
             roof_height(roof, glazed));
    add_band(in(s, 0xf0f3f6, THRONG_CLOTH, 1), glazed, roof_height(roof, glazed), back + 1.5F,
             roof_height(roof, back + 1.5F));
    add_band(in(s, RED, THRONG_PAINT, 1), roof.front, roof.lip - 0.7F, roof.front, roof.lip + 0.4F);
    throng_pen rib = in(s, 0xb7bdc2, THRONG_PAINT, 1).pen;
    for (int i = 1; i < 4; i++)
        throng_add_rod(rib, point_at(s, (float)i / 4, roof.front, roof.lip),
                       point_at(s, (float)i / 4, back, roof.eaves), 0.08F, 0.08F);
    add_truss(s, roof);
    add_floodlights(s, roof);
}

// Storeys of glass between pale bands, with a gap under the roof that lets in the sky.
static void add_facade(slice s, canopy roof, float top) {
    enum { STOREYS = 5, FINS = 5 };
    float back = roof.back, storey = top / STOREYS, wall = back + 0.3F;
    for (int i = 0; i < STOREYS; i++) {
        float z = storey * (float)i;
        add_band(in(s, 0x3d566e, THRONG_GLASS, 1), wall, z, wall, z + 0.55F * storey);
        add_band(in(s, i % 4 ? STEEL : RED, THRONG_PLASTER, 1), wall, z + 0.55F * storey, wall,
                 z + storey);
    }
    add_band(in(s, CONCRETE, THRONG_PLASTER, 0.7F), back, top - storey, back, top);
    add_band(in(s, CONCRETE, THRONG_PLASTER, 0.7F), back, top, wall, top);
    for (int i = 0; i < FINS; i++) {
        float x = point_at(s, (float)i / FINS, wall, 0).x;
        throng_add_box(in(s, STEEL, THRONG_PAINT, 1).pen, x - 0.15F, x + 0.15F, wall, wall + 0.8F,
                       0, roof.eaves - 0.3F);
    }
}

// ---- The pitch ----

static void add_net(throng_pen pen, vec3s a, vec3s b, vec3s c, vec3s d) {
    const float mesh = 0.24F, cord = 0.007F;
    for (int way = 0; way < 2; way++) {
        int count = (int)(glms_vec3_distance(a, b) / mesh);
        for (int i = 0; i <= count; i++)
            throng_add_rod(pen, glms_vec3_lerp(a, b, (float)i / (float)count),
                           glms_vec3_lerp(d, c, (float)i / (float)count), cord, cord);
        vec3s other = b;
        b = d;
        d = other;
    }
}

// The pen stands on the goal line, with +x away from the pitch.
static void add_goal(throng_pen pen) {
    const float post = (float)THRONG_GOAL_POST, depth = (float)THRONG_GOAL_DEPTH, bar = 2.44F;
    vec3s corners[2][4];
    pen = throng_pen_with(pen, 0xffffff, THRONG_PAINT);
    for (int side = 0; side < 2; side++) {
        float y = side ? post : -post;
        vec3s *at = corners[side];
        for (int i = 0; i < 4; i++) at[i] = throng_xyz(i < 2 ? 0 : depth, y, i % 3 ? bar : 0);
        throng_add_rod(pen, at[0], at[1], 0.06F, 0.06F);
        add_net(pen, at[0], at[1], at[2], at[3]);

        throng_pen flag = throng_pen_moved(pen, 0, side ? 34 : -34, 0);
        throng_add_rod(flag, GLMS_VEC3_ZERO, throng_xyz(0, 0, 1.6F), 0.015F, 0.015F);
        throng_add_panel(throng_pen_with(flag, 0xf2c230, THRONG_CLOTH), 0, 0.4F, 0, 1.3F, 1.6F);
    }
    throng_add_rod(pen, corners[0][1], corners[1][1], 0.06F, 0.06F);
    for (int i = 1; i < 3; i++)
        add_net(pen, corners[0][i], corners[1][i], corners[1][i + 1], corners[0][i + 1]);
    throng_geometry_end_part(pen.mesh);
}

// An avenue round the forecourt, which reaches so far to each side of the pen.
static void add_avenue(throng_pen pen, const float reach[2]) {
    uint64_t dice = 1;
    for (int side = 0; side < 4; side++) {
        float half = reach[side % 2] + 4;
        int count = (int)(half / 7);
        for (int i = 0; i < count; i++) {
            throng_pen tree = throng_pen_moved(throng_pen_turned(pen, 90.0F * (float)side),
                                               half * (2 * (float)i / (float)count - 1),
                                               reach[(side + 1) % 2] + 4, 0);
            float height = throng_roll(&dice, 12, 16);
            throng_model_broadleaf(tree, height, 0.4F, &dice);
            throng_add_shade_patch(tree, 0.5F, 0.5F, 0.5F * height, 0.4F);
            throng_geometry_end_part(pen.mesh);
        }
    }
}

void throng_model_stadium(throng_pen pen, const throng_scenery *stadium) {
    const throng_tier *tiers = stadium->tiers;
    const canopy roof = canopy_over(&tiers[1]);
    float front = (float)tiers[0].front, back = roof.back;
    for (uint32_t i = 0; i < stadium->block_count; i++) {
        const throng_block *block = &stadium->blocks[i];
        throng_pen origin =
            throng_pen_moved(pen, (float)block->origin.x, (float)block->origin.y, 0);
        slice s = {throng_pen_turned(origin, (float)-block->bearing), block, i};
        add_parapet(s, front, 0, (float)tiers[0].z, DARK);
        add_hoardings(s, front - 0.25F);
        add_tier(s, &tiers[0], false);
        throng_geometry_end_part(pen.mesh);
        add_gallery(s, tiers);
        add_tier(s, &tiers[1], true);
        throng_geometry_end_part(pen.mesh);
        add_facade(s, roof, (float)(tiers[1].z + tiers[1].riser * tiers[1].rows) + 1.2F);
        add_roof(s, roof);
        throng_geometry_end_part(pen.mesh);
    }
    throng_point core = stadium->blocks->origin;
    const float reach[] = {fabsf((float)core.x) + back + FORECOURT,
                           fabsf((float)core.y) + back + FORECOURT};
    throng_pave(pen, reach[0], reach[1]);
    add_avenue(pen, reach);
    // A few lamps stand in for all the floodlights.
    for (int i = 0; i < 4; i++)
        throng_add_lamp(throng_pen_with(pen, 0xf4f6ff, THRONG_PAINT),
                        throng_xyz(i % 2 ? 45 : -45, i < 2 ? 35 : -35, 45), 3.4F, 70);
    for (int end = 0; end < 2; end++)
        add_goal(throng_pen_moved(throng_pen_turned(pen, 180.0F * (float)end),
                                  (float)THRONG_GOAL_LINE, 0, 0));
}
