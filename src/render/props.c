// Street furniture. Below head height, each stays inside its footprint in scenery.h.
#include "render/facade.h"
#include "render/models.h"

#define STONE 0xd2c8b4
#define WOOD 0xa8743f
#define DARK_GREEN 0x263a34
#define LAMPLIGHT 0xffd49c
#define WATER 0x4c8078

static void add_tree_pit(throng_pen pen) {
    static const float kerb[][2] = {{0.93F, 0}, {0.93F, 0.14F}, {0.78F, 0.14F}, {0.78F, 0.08F}};
    static const float earth[][2] = {{0.78F, 0.08F}, {0, 0.12F}};
    throng_add_turned(throng_pen_with(pen, STONE, THRONG_PLASTER), kerb, 16);
    throng_add_turned(throng_pen_with(pen, 0x54442f, THRONG_PLASTER), earth, 16);
}

// shaders/spray.vert adds the moving water.
static void add_fountain(throng_pen pen) {
    static const float basin[][2] = {{4.28F, 0},     {4.28F, 0.14F}, {3.95F, 0.14F}, {3.95F, 0.26F},
                                     {3.85F, 0.32F}, {3.88F, 0.62F}, {4.0F, 0.68F},  {4.0F, 0.8F},
                                     {3.55F, 0.8F},  {3.55F, 0.5F}};
    static const float tiers[][2] = {{1.0F, 0.5F},   {1.0F, 0.9F},   {0.75F, 1.0F},  {0.5F, 1.2F},
                                     {0.62F, 1.5F},  {0.42F, 1.8F},  {0.7F, 1.92F},  {1.4F, 2.08F},
                                     {1.75F, 2.3F},  {1.88F, 2.36F}, {1.88F, 2.46F}, {1.7F, 2.46F},
                                     {1.7F, 2.38F},  {0.45F, 2.38F}, {0.42F, 2.6F},  {0.25F, 2.8F},
                                     {0.36F, 3.1F},  {0.2F, 3.45F},  {0.7F, 3.6F},   {1.02F, 3.78F},
                                     {1.02F, 3.86F}, {0.9F, 3.86F},  {0.9F, 3.8F},   {0.22F, 3.8F},
                                     {0.12F, 4.2F},  {0.24F, 4.45F}, {0.16F, 4.7F},  {0.04F, 4.9F}};
    static const float pools[][2][2] = {
        {{3.56F, 0.6F}, {0, 0.6F}}, {{1.71F, 2.43F}, {0, 2.43F}}, {{0.91F, 3.84F}, {0, 3.84F}}};
    for (int side = 0; side < 3; side++) // Under the water.
        throng_add_lamp(throng_pen_turned(throng_pen_with(pen, 0xc8f0ff, THRONG_LANTERN),
                                          120 * (float)side + 10),
                        throng_xyz(2.8F, 0, 0.8F), 7, 2.2F);
    throng_add_turned(throng_pen_with(pen, STONE, THRONG_STONE), basin, 40);
    throng_add_turned(throng_pen_with(pen, 0xc4bca8, THRONG_PLASTER), tiers, 24);
    for (size_t i = 0; i < THRONG_COUNT(pools); i++)
        throng_add_turned(throng_pen_with(pen, WATER, THRONG_WATER), pools[i], 40);
}

static void add_lantern(throng_pen iron) {
    static const float cup[][2] = {{0.02F, -0.15F}, {0.05F, -0.05F}, {0.11F, 0}, {0.11F, 0.03F}};
    static const float glass[][2] = {{0.1F, 0.03F}, {0.18F, 0.45F}};
    static const float cap[][2] = {{0.18F, 0.45F}, {0.22F, 0.47F}, {0.07F, 0.62F}, {0, 0.8F}};
    throng_add_turned(iron, cup, 6);
    throng_add_turned(throng_pen_with(iron, 0xf4efdc, THRONG_LANTERN), glass, 6);
    throng_add_turned(iron, cap, 6);
}

static void add_lamp(throng_pen pen) {
    static const float post[][2] = {{0.22F, 0},     {0.22F, 0.15F}, {0.15F, 0.25F}, {0.13F, 0.9F},
                                    {0.16F, 0.95F}, {0.08F, 1.15F}, {0.05F, 3.4F},  {0.09F, 3.45F},
                                    {0.04F, 3.55F}, {0.035F, 4.2F}};
    throng_pen iron = throng_pen_with(pen, DARK_GREEN, THRONG_PAINT);
    throng_add_turned(iron, post, 10);
    add_lantern(throng_pen_moved(iron, 0, 0, 4.3F));
    throng_add_lamp(throng_pen_with(pen, LAMPLIGHT, THRONG_LANTERN), throng_xyz(0, 0, 4.1F), 12,
                    5.2F);
    for (int side = 0; side < 2; side++) {
        throng_pen arm = throng_pen_turned(iron, 180 * (float)side);
        vec3s curve[] = {
            {{0, 0, 3.55F}}, {{0.2F, 0, 3.36F}}, {{0.45F, 0, 3.36F}}, {{0.6F, 0, 3.6F}}};
        for (int i = 0; i < 3; i++) throng_add_rod(arm, curve[i], curve[i + 1], 0.03F, 0.03F);
        add_lantern(throng_pen_moved(arm, 0.6F, 0, 3.7F));
    }
}

static void add_bench(throng_pen pen) {
    throng_pen wood = throng_pen_with(pen, WOOD, THRONG_PAINT);
    throng_pen iron = throng_pen_with(pen, DARK_GREEN, THRONG_PAINT);
    for (int i = 0; i < 4; i++) {
        float y = -0.28F + 0.12F * (float)i, z = 0.52F + 0.12F * (float)i, back = 0.03F * (float)i;
        throng_add_box(wood, -0.95F, 0.95F, y, y + 0.1F, 0.42F, 0.46F);
        if (i < 3) throng_add_box(wood, -0.95F, 0.95F, 0.2F + back, 0.23F + back, z, z + 0.1F);
    }
    for (int side = -1; side <= 1; side += 2) {
        float x = 0.85F * (float)side;
        throng_add_rod(iron, throng_xyz(x, -0.28F, 0), throng_xyz(x, -0.24F, 0.64F), 0.03F, 0.03F);
        throng_add_rod(iron, throng_xyz(x, 0.2F, 0), throng_xyz(x, 0.32F, 0.88F), 0.03F, 0.03F);
        throng_add_rod(iron, throng_xyz(x, -0.26F, 0.64F), throng_xyz(x, 0.28F, 0.64F), 0.03F,
                       0.03F);
    }
}

static void add_chair(throng_pen pen) {
    throng_pen cane = throng_pen_with(pen, WOOD, THRONG_PAINT);
    throng_pen iron = throng_pen_with(pen, THRONG_IRON, THRONG_PAINT);
    throng_add_box(cane, -0.2F, 0.2F, -0.2F, 0.2F, 0.43F, 0.47F);
    throng_add_box(cane, -0.2F, 0.2F, 0.2F, 0.23F, 0.64F, 0.86F);
    for (int leg = 0; leg < 4; leg++) {
        float x = leg % 2 ? 0.19F : -0.19F, y = leg < 2 ? -0.19F : 0.21F;
        throng_add_rod(iron, throng_xyz(x, y, 0), throng_xyz(x, y, leg < 2 ? 0.43F : 0.86F), 0.017F,
                       0.017F);
    }
}

static void add_cafe_table(throng_pen pen, uint32_t colour, uint64_t *dice) {
    static const float stem[][2] = {{0.25F, 0}, {0.04F, 0.06F}, {0.025F, 0.7F}, {0.025F, 3}};
    static const float top[][2] = {{0, 0.7F}, {0.42F, 0.7F}, {0.42F, 0.74F}, {0, 0.74F}};
    static const float parasol[][2] = {{1.55F, 2.2F}, {1.55F, 2.36F}, {0.7F, 2.65F}, {0, 3}};
    throng_add_turned(throng_pen_with(pen, THRONG_IRON, THRONG_PAINT), stem, 6);
    throng_add_turned(throng_pen_with(pen, 0xece6da, THRONG_PAINT), top, 14);
    throng_add_turned(throng_pen_with(pen, colour, THRONG_CLOTH), parasol, 8);
    for (int i = 0; i < 3; i++) {
        throng_pen side = throng_pen_turned(pen, 120 * (float)i + throng_roll(dice, -15, 15));
        add_chair(
            throng_pen_turned(throng_pen_moved(side, 0, 0.74F, 0), throng_roll(dice, -20, 20)));
    }
}

static void add_crate(throng_pen wood, uint64_t *dice) {
    static const uint32_t produce[] = {0xd8382c, 0xf09020, 0x7aa838, 0xf0d040, 0x6a3468, 0x4a8a38};
    throng_pen fruit = throng_pen_with(wood, throng_pick(dice, produce), THRONG_PAINT);
    throng_add_box(wood, -0.26F, 0.26F, -0.26F, 0.26F, 0, 0.14F);
    for (int row = -1; row <= 1; row++)
        for (int column = -1; column <= 1; column++)
            throng_add_ball(fruit,
                            throng_xyz(0.15F * (float)column, 0.15F * (float)row,
                                       throng_roll(dice, 0.15F, 0.22F)),
                            0.09F);
}

static void add_stall(throng_pen pen, uint32_t colour, uint64_t *dice) {
    throng_pen wood = throng_pen_with(pen, WOOD, THRONG_PAINT);
    throng_pen cloth = throng_pen_with(pen, colour, THRONG_CLOTH);
    throng_add_box(throng_pen_with(pen, throng_colour_mix(colour, 0, 0.3F), THRONG_PAINT), -1.45F,
                   1.45F, -0.85F, 0.85F, 0, 0.76F);
    throng_add_box(wood, -1.52F, 1.52F, -0.92F, 0.92F, 0.76F, 0.82F);
    for (int side = 0; side < 2; side++) {
        float turn = 180 * (float)side;
        throng_pen half = throng_pen_turned(wood, turn);
        for (int i = -2; i <= 2; i++)
            add_crate(throng_pen_moved(half, 0.56F * (float)i, -0.56F, 0.82F), dice);
        throng_add_box(half, -1.55F, -1.49F, -0.95F, -0.89F, 0, 2.5F);
        throng_add_box(half, 1.49F, 1.55F, -0.95F, -0.89F, 0, 2.5F);
        throng_add_awning(throng_pen_turned(cloth, turn), 0xf6f0e2,
                          (throng_rect){-1.75F, 1.75F, 3, 2.36F}, 0, -1.35F);
    }
}

static void add_planter(throng_pen pen, uint32_t colour, uint64_t *dice) {
    static const float bowl[][2] = {{0.5F, 0},      {0.5F, 0.1F},   {0.42F, 0.16F}, {0.66F, 0.5F},
                                    {0.74F, 0.54F}, {0.74F, 0.62F}, {0.62F, 0.62F}};
    static const float mound[][2] = {{0.62F, 0.6F}, {0.4F, 0.82F}, {0, 0.92F}};
    throng_add_turned(throng_pen_with(pen, STONE, THRONG_PLASTER), bowl, 18);
    throng_add_turned(throng_pen_with(pen, 0x2f4a22, THRONG_PAINT), mound, 10);
    throng_model_bush(pen, throng_xyz(0, 0, 0.8F), throng_xyz(0.68F, 0.68F, 0.34F), colour, dice);
}

static void add_poster_column(throng_pen pen, uint64_t *dice) {
    static const uint32_t inks[] = {0xd8483a, 0xf0c850, 0x3a78a8, 0xf0e8d8, 0x48987a, 0x30343c};
    static const float body[][2] = {{0.68F, 0},     {0.68F, 0.4F},  {0.58F, 0.48F}, {0.58F, 3},
                                    {0.86F, 3.15F}, {0.86F, 3.3F},  {0.58F, 3.4F},  {0.5F, 3.75F},
                                    {0.2F, 4},      {0.05F, 4.15F}, {0, 4.6F}};
    throng_add_turned(throng_pen_with(pen, DARK_GREEN, THRONG_PAINT), body, 8);
    for (int side = 0; side < 8; side++)
        for (int row = 0; row < 3; row++) {
            throng_pen face = throng_pen_turned(pen, 45 * (float)side);
            throng_pen paper = throng_pen_with(face, throng_pick(dice, inks), THRONG_PAINT);
            throng_pen print = throng_pen_with(face, throng_pick(dice, inks), THRONG_PAINT);
            float z = 0.65F + 0.76F * (float)row;
            throng_add_panel(paper, -0.22F, 0.22F, -0.59F, z, z + 0.7F);
            throng_add_panel(print, -0.16F, 0.16F, -0.6F, z + 0.08F, z + 0.16F);
            throng_add_arc(print, throng_xyz(0, -0.6F, z + 0.44F), 0, 0.15F, 0, 360);
        }
}

static vec3s on_cord(float length, float share) {
    return throng_xyz(length * (share - 0.5F), 0, 7.2F - 0.36F * length * share * (1 - share));
}

static void add_bunting(throng_pen pen, float length) {
    static const uint32_t dyes[] = {0xd83a34, 0xf6f0e2, 0x3468b0, 0xf0c030, 0x3c9460};
    int flags = (int)(length / 0.5F);
    for (int i = 0; i < flags; i++) {
        vec3s from = on_cord(length, (float)i / (float)flags);
        vec3s to = on_cord(length, (float)(i + 1) / (float)flags);
        throng_add_rod(throng_pen_with(pen, THRONG_IRON, THRONG_PAINT), from, to, 0.01F, 0.01F);
        to = glms_vec3_lerp(from, to, 0.75F);
        throng_add_triangle(
            throng_pen_with(pen, dyes[(size_t)i % THRONG_COUNT(dyes)], THRONG_CLOTH), from,
            throng_xyz((from.x + to.x) / 2, 0.06F, from.z - 0.48F), to);
    }
}

static void add_quay(throng_pen pen, float length) {
    static const float baluster[][2] = {{0.05F, 0.2F}, {0.09F, 0.4F}, {0.04F, 0.86F}};
    throng_pen stone = throng_pen_with(pen, STONE, THRONG_PLASTER);
    float half = length / 2, far = -THRONG_RIVER_WIDTH, reach = 4 * length;
    throng_add_box(stone, -half, half, -0.5F, -0.02F, 0, 0.2F);
    throng_add_box(stone, -half, half, -0.45F, -0.07F, 0.86F, 1);
    for (int i = 0; i <= (int)(length / 0.4F); i++) {
        throng_pen post = throng_pen_moved(stone, 0.4F * (float)i - half, -0.26F, 0);
        if (i % 10 == 0) throng_add_box(post, -0.22F, 0.22F, -0.23F, 0.23F, 0, 1.15F);
        else throng_add_turned(post, baluster, 4);
    }
    throng_add_quad(throng_pen_with(pen, 0x385450, THRONG_WATER), throng_xyz(-reach, far, 0),
                    throng_xyz(reach, far, 0), throng_xyz(reach, -0.5F, 0),
                    throng_xyz(-reach, -0.5F, 0));
    throng_add_box(throng_pen_with(pen, 0xa8a090, THRONG_STONE), -half, half, far - 6, far, 0,
                   0.09F);
    throng_geometry_end_part(pen.mesh);
    throng_model_boats(pen);
}

void throng_model_prop(throng_pen pen, const throng_prop *prop, uint64_t dice) {
    switch (prop->kind) {
    case THRONG_TREE:
        add_tree_pit(pen);
        throng_model_tree(pen, prop->size, &dice);
        break;
    case THRONG_FOUNTAIN: add_fountain(pen); break;
    case THRONG_LAMP: add_lamp(pen); break;
    case THRONG_BENCH: add_bench(pen); break;
    case THRONG_CAFE_TABLE: add_cafe_table(pen, prop->colour, &dice); break;
    case THRONG_STALL: add_stall(pen, prop->colour, &dice); break;
    case THRONG_PLANTER: add_planter(pen, prop->colour, &dice); break;
    case THRONG_POSTER_COLUMN: add_poster_column(pen, &dice); break;
    case THRONG_BUNTING: add_bunting(pen, prop->size); break;
    case THRONG_QUAY: add_quay(pen, prop->size); break;
    }
    if (prop->kind == THRONG_STALL || prop->kind == THRONG_CAFE_TABLE)
        throng_add_lamp(throng_pen_with(pen, LAMPLIGHT, THRONG_LANTERN), throng_xyz(0, 0, 1.9F), 8,
                        1.9F);
    throng_footprint footprint = throng_prop_footprint(prop->kind);
    if (footprint.x > 0)
        throng_add_shade_patch(pen, 0.9F * footprint.x, 0.9F * footprint.y,
                               fminf(footprint.x, 1.2F), 0.4F);
}
