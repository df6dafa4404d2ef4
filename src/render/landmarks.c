// The town hall and the church.
#include "render/facade.h"
#include "render/models.h"

#define TRIM 0xf4ecda
#define COPPER 0x74a090
#define ARCADE_HEIGHT 4.8F
#define HALL_EAVES 10.0F

// ---- Towers ----

static void add_clock(throng_pen wall, float z, float radius) {
    throng_pen iron = throng_pen_with(wall, THRONG_IRON, THRONG_PAINT);
    vec3s hub = throng_xyz(0, -0.1F, z);
    throng_add_arc(throng_pen_with(wall, 0xfaf6ea, THRONG_PAINT), throng_xyz(0, -0.06F, z), 0,
                   radius, 0, 360);
    throng_add_arc(iron, hub, radius, 1.08F * radius, 0, 360);
    throng_add_arc(throng_pen_with(wall, THRONG_GOLD, THRONG_PAINT), hub, 1.08F * radius,
                   1.2F * radius, 0, 360);
    for (int hour = 0; hour < 12; hour++)
        throng_add_arc(iron, hub, 0.72F * radius, 0.92F * radius, 30 * (float)hour - 3,
                       30 * (float)hour + 3);
    throng_add_rod(iron, hub, throng_xyz(0.52F * radius, -0.1F, z - 0.1F * radius), 0.07F, 0.05F);
    throng_add_rod(iron, hub, throng_xyz(-0.1F * radius, -0.1F, z + 0.8F * radius), 0.06F, 0.04F);
}

static void add_tower_face(throng_pen wall, float half, float height, bool clock) {
    throng_pen trim = throng_pen_with(wall, TRIM, THRONG_PAINT);
    throng_rect top = {-half, half, height - 3.4F, height};
    throng_rect hole = {-0.65F, 0.65F, top.z0 + 0.4F, top.z1 - 0.8F};
    throng_add_panel(wall, -half, half, 0, 0, top.z0);
    if (clock) {
        throng_add_panel(wall, -half, half, 0, top.z0, top.z1);
        add_clock(wall, height - 1.9F, 0.52F * half);
    } else {
        throng_add_opening(wall, top, hole, true, 0.4F);
        throng_add_panel(throng_pen_with(wall, 0x2a2622, THRONG_PAINT), hole.x0, hole.x1, 0.4F,
                         hole.z0, hole.z1);
    }
    throng_add_box(trim, -half - 0.08F, 0.4F - half, -0.08F, 0.4F, 0, height - 0.2F);
    throng_add_box(trim, -half - 0.15F, half + 0.15F, -0.15F, 0, top.z0 - 0.25F, top.z0);
    throng_add_cornice(trim, -half - 0.4F, half, height, 0.4F);
}

// The pen stands at the middle of its foot.
static void add_tower(throng_pen wall, float half, float height, bool clock) {
    for (int side = 0; side < 4; side++)
        add_tower_face(throng_pen_moved(throng_pen_turned(wall, 90 * (float)side), 0, -half, 0),
                       half, height, clock);
}

static void add_finial(throng_pen pen, float z) {
    throng_pen gold = throng_pen_with(pen, THRONG_GOLD, THRONG_PAINT);
    throng_add_rod(gold, throng_xyz(0, 0, z - 0.3F), throng_xyz(0, 0, z + 1), 0.05F, 0.03F);
    throng_add_ball(gold, throng_xyz(0, 0, z + 0.2F), 0.2F);
}

// ---- The town hall ----

static void add_arcade_bay(throng_pen wall, float half, uint64_t *dice) {
    throng_pen stone = throng_pen_with(wall, 0xcfc0a4, THRONG_STONE);
    throng_pen trim = throng_pen_with(wall, TRIM, THRONG_PAINT);
    throng_rect arch = {0.45F - half, half - 0.45F, 0, 4};
    throng_add_opening(stone, (throng_rect){-half, half, 0, ARCADE_HEIGHT}, arch, true, 1.1F);
    throng_add_arc(trim, throng_xyz(0, -0.04F, arch.z1 - arch.x1), arch.x1, arch.x1 + 0.24F, 0,
                   180);
    throng_add_box(trim, -0.16F, 0.16F, -0.12F, 0, arch.z1 - 0.05F, arch.z1 + 0.45F);
    throng_add_glazing(throng_pen_with(wall, 0x5a3c28, THRONG_PAINT), arch, 1.1F, 4, 3, dice);
}

static void add_hall_bay(throng_pen wall, float half, uint64_t *dice) {
    throng_pen trim = throng_pen_with(wall, TRIM, THRONG_PAINT);
    throng_rect hole = {-0.8F, 0.8F, ARCADE_HEIGHT + 0.9F, HALL_EAVES - 1.2F};
    throng_add_opening(wall, (throng_rect){-half, half, ARCADE_HEIGHT, HALL_EAVES}, hole, true,
                       THRONG_REVEAL);
    throng_add_glazing(trim, hole, THRONG_REVEAL, 3, 4, dice);
    throng_add_arc(trim, throng_xyz(0, -0.04F, hole.z1 - 0.8F), 0.8F, 1.02F, 0, 180);
    throng_add_box(trim, -1.05F, 1.05F, -0.15F, 0, hole.z0 - 0.14F, hole.z0);
    throng_model_bush(wall, throng_xyz(0, -0.26F, hole.z0 + 0.05F), throng_xyz(0.9F, 0.2F, 0.26F),
                      0xe0303a, dice);
}

// Festival stripes, each ending in a point like bunting.
static void add_banner(throng_pen pen) {
    enum { STRIPES = 3, SKY_BLUE = 0x3f86c4, SAND = 0xf0cf78 };
    const float width = 0.3F, out = -0.4F, hem = 6.6F;
    for (int i = 0; i < STRIPES; i++) {
        throng_pen cloth = throng_pen_with(pen, i % 2 ? SAND : SKY_BLUE, THRONG_CLOTH);
        float left = width * ((float)i - STRIPES / 2.0F), right = left + width;
        throng_add_panel(cloth, left, right, out, hem, 9);
        throng_add_triangle(cloth, throng_xyz(left, out, hem),
                            throng_xyz(left + width / 2, out, hem - 0.3F),
                            throng_xyz(right, out, hem));
    }
}

static void add_pilaster(throng_pen trim, bool has_banner) {
    throng_add_box(trim, -0.24F, 0.24F, -0.14F, 0, ARCADE_HEIGHT, HALL_EAVES - 0.4F);
    throng_add_box(trim, -0.33F, 0.33F, -0.2F, 0, HALL_EAVES - 0.75F, HALL_EAVES - 0.45F);
    if (has_banner) add_banner(trim);
}

static void add_hall_roof(throng_pen wall, const throng_building *hall, uint64_t *dice) {
    static const float cupola[][2] = {{2.3F, 0},    {1.75F, 0.3F}, {1.65F, 0.8F}, {1.35F, 1.4F},
                                      {0.8F, 1.9F}, {0.35F, 2.2F}, {0.14F, 2.7F}, {0.04F, 3.3F}};
    throng_pen tiles = throng_pen_with(wall, 0x9c5a46, THRONG_TILES);
    float half = hall->width / 2, depth = hall->depth + 0.8F, tower = 5.2F;
    throng_add_roof(throng_pen_moved(tiles, 0, -0.4F, 0), wall,
                    (throng_roof){half, depth, 5, 3, 3, depth / 2});
    for (int i = -2; i <= 2; i++)
        if (i != 0)
            throng_add_dormer(
                throng_pen_moved(tiles, (float)i * 2.2F + (i < 0 ? -1.6F : 1.6F), 0.8F, 0.85F),
                TRIM, dice);
    throng_pen foot = throng_pen_moved(wall, 0, 1.95F, 0);
    add_tower(foot, 1.95F, tower, true);
    throng_add_turned(throng_pen_moved(throng_pen_with(foot, COPPER, THRONG_PLASTER), 0, 0, tower),
                      cupola, 4);
    add_finial(foot, tower + 3.3F);
}

void throng_model_town_hall(throng_pen pen, const throng_building *hall) {
    uint64_t dice = hall->seed;
    throng_pen wall = throng_pen_with(pen, hall->wall_colour, THRONG_PLASTER);
    throng_pen trim = throng_pen_with(pen, TRIM, THRONG_PAINT);
    int bays = (int)(hall->width / 3.4F) | 1;
    float half = hall->width / 2, bay = hall->width / (float)bays;
    for (int i = 0; i < bays; i++) {
        throng_pen middle = throng_pen_moved(wall, bay * ((float)i + 0.5F) - half, 0, 0);
        add_arcade_bay(middle, bay / 2, &dice);
        add_hall_bay(middle, bay / 2, &dice);
    }
    for (int i = 0; i <= bays; i++) {
        float x = glm_clamp(bay * (float)i - half, 0.33F - half, half - 0.33F);
        add_pilaster(throng_pen_moved(trim, x, 0, 0), i % bays != 0);
    }
    throng_add_cornice(trim, -half, half, ARCADE_HEIGHT + 0.15F, 0.25F);
    throng_add_cornice(trim, -half, half, HALL_EAVES, 0.55F);
    throng_add_box(wall, -half, half, 1.15F, hall->depth, 0, HALL_EAVES);
    throng_add_box(wall, -half, 0.1F - half, 0.01F, 1.15F, 0, HALL_EAVES);
    throng_add_box(wall, half - 0.1F, half, 0.01F, 1.15F, 0, HALL_EAVES);
    throng_add_box(throng_pen_with(wall, 0x77726a, THRONG_STONE), -half, half, 0, 1.15F, 0, 0.09F);
    throng_model_threshold(wall, hall->width);
    add_hall_roof(throng_pen_moved(wall, 0, 0, HALL_EAVES), hall, &dice);
}

// ---- The church ----

static void add_rose_window(throng_pen trim, float z, float radius) {
    vec3s hub = throng_xyz(0, -0.08F, z);
    throng_add_arc(throng_pen_with(trim, 0x2c3c5c, THRONG_GLASS), throng_xyz(0, -0.04F, z), 0,
                   radius, 0, 360);
    throng_add_arc(trim, hub, radius, radius + 0.3F, 0, 360);
    throng_add_arc(trim, hub, 0.25F * radius, 0.35F * radius, 0, 360);
    for (int i = 0; i < 12; i++)
        throng_add_arc(trim, hub, 0.3F * radius, radius, 30 * (float)i - 3, 30 * (float)i + 3);
}

void throng_model_church(throng_pen pen, const throng_building *church) {
    static const float spire[][2] = {{3, 0}, {2, 1}, {0.05F, 8.5F}};
    uint64_t dice = church->seed;
    throng_pen wall = throng_pen_with(pen, church->wall_colour, THRONG_STONE);
    throng_pen trim = throng_pen_with(pen, TRIM, THRONG_PAINT);
    float half = church->width / 2, eaves = 11, tower = 11;
    throng_add_doorway(wall, (throng_rect){-half, half, 0, eaves}, 3, TRIM, &dice);
    throng_add_box(wall, -half, half, 0.3F, church->depth, 0, eaves);
    add_rose_window(trim, 7.8F, 1.5F);
    for (int side = -1; side <= 1; side += 2)
        throng_add_box(trim, 2.7F * (float)side - 0.35F, 2.7F * (float)side + 0.35F, -0.2F, 0, 0,
                       eaves);
    throng_add_cornice(trim, -half, half, eaves, 0.4F);
    throng_model_threshold(wall, church->width);

    wall = throng_pen_moved(wall, 0, 0.1F, eaves);
    throng_add_roof(throng_pen_with(wall, 0x84564a, THRONG_TILES), wall,
                    (throng_roof){half, church->depth, 6, half, half, 0});
    throng_pen foot = throng_pen_moved(wall, 0, 2.6F, 0);
    add_tower(foot, 2.7F, tower, false);
    throng_add_turned(throng_pen_moved(throng_pen_with(foot, COPPER, THRONG_PLASTER), 0, 0, tower),
                      spire, 8);
    add_finial(foot, tower + 8.5F);
}
