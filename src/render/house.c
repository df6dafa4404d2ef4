// Terraced houses: a shop below, rooms above, and one of four roofs.
#include "base/random.h"
#include "render/facade.h"
#include "render/models.h"

#define GROUND_STOREY 4.1F
#define BAY 2.15F
#define MANSARD_RISE 2.5F
#define MANSARD_LEAN 1.0F

typedef struct house {
    const throng_building *plan;
    throng_dressing dressing;
    float storey, eaves; // Heights.
    uint32_t tiles;
    bool quoins;
    uint64_t dice;
} house;

static bool is_gabled(const house *home) {
    return home->plan->style == THRONG_STEPPED_GABLE || home->plan->style == THRONG_CURVED_GABLE;
}

static house design(const throng_building *plan) {
    static const uint32_t shutters[] = {0x4f7a62, 0x5f8098, 0x7a4636, 0x3f6a58, 0xe8e0d0};
    static const uint32_t clay[] = {0xa8644a, 0x985844, 0xb47454, 0x84564a};
    house home = {.plan = plan, .dice = throng_random(0, THRONG_STREAM_SCENERY, plan->seed, 1)};
    uint64_t *dice = &home.dice;
    bool mansard = plan->style == THRONG_MANSARD;
    home.dressing.trim = throng_colour_mix(0xf6f0e2, plan->wall_colour, 0.12F);
    if (plan->style == THRONG_EAVES) home.dressing.shutters = throng_pick(dice, shutters);
    home.dressing.hoods = !home.dressing.shutters;
    home.dressing.flowers = !mansard && throng_roll(dice, 0, 1) < 0.7F ? 0.55F : 0;
    home.storey = throng_roll(dice, 2.8F, 3.15F);
    home.eaves = GROUND_STOREY + home.storey * (float)(plan->storeys - 1) + 0.35F;
    home.tiles = mansard ? 0x626b7a : throng_pick(dice, clay);
    home.quoins = throng_roll(dice, 0, 1) < 0.5F;
    return home;
}

static int bays_in(float width) { return (int)fmaxf(2, roundf((width - 0.7F) / BAY)); }

static float bay_middle(float width, int bay) {
    return (width - 0.7F) * (((float)bay + 0.5F) / (float)bays_in(width) - 0.5F);
}

// ---- Walls ----

static void add_ground_floor(house *home, throng_pen wall, float width) {
    float half = width / 2, split = -half;
    if (throng_roll(&home->dice, 0, 1) < 0.6F)
        wall = throng_pen_with(wall, throng_colour_mix(wall.colour, 0xcfc4b0, 0.65F), THRONG_STONE);
    wall = throng_pen_dimmed(wall, 0.88F);
    if (width > 6.6F) {
        split += 2.2F;
        throng_add_doorway(wall, (throng_rect){-half, split, 0, GROUND_STOREY}, 1.25F,
                           home->dressing.trim, &home->dice);
    }
    throng_add_shop(wall, (throng_rect){split, half, 0, GROUND_STOREY}, &home->dice);
}

static void add_balcony(throng_pen trim, float x0, float x1, float z) {
    throng_add_box(trim, x0, x1, -0.55F, 0, z - 0.14F, z);
    throng_add_railing(trim, x0, x1, -0.52F, z);
    throng_add_railing(throng_pen_turned(trim, 90), -0.52F, 0, -x0, z);
    throng_add_railing(throng_pen_turned(trim, 90), -0.52F, 0, -x1, z);
}

static void add_storey(house *home, throng_pen wall, float width, uint32_t storey) {
    throng_pen trim = throng_pen_with(wall, home->dressing.trim, THRONG_PAINT);
    float floor = GROUND_STOREY + home->storey * (float)(storey - 1);
    float ceiling = storey + 1 == home->plan->storeys ? home->eaves : floor + home->storey;
    bool french = home->plan->style == THRONG_MANSARD;
    int bays = bays_in(width);
    for (int bay = 0; bay < bays; bay++) {
        float x = bay_middle(width, bay), half_bay = (width - 0.7F) / (float)bays / 2;
        throng_rect cell = {bay == 0 ? -width / 2 : x - half_bay,
                            bay + 1 == bays ? width / 2 : x + half_bay, floor, ceiling};
        throng_rect hole = {x - 0.52F, x + 0.52F, floor + (french ? 0.25F : 0.75F),
                            floor + home->storey - 0.55F};
        throng_add_window(wall, cell, hole, &home->dressing, &home->dice);
        if (french && storey > 1) add_balcony(trim, x - 0.75F, x + 0.75F, floor + 0.16F);
    }
    if (french && storey == 1) add_balcony(trim, 0.5F - width / 2, width / 2 - 0.5F, floor + 0.16F);
    if (storey == 1 || !home->dressing.shutters)
        throng_add_box(trim, -width / 2, width / 2, -0.09F, 0, floor - 0.14F, floor + 0.04F);
}

static void add_corner_stones(const house *home, throng_pen trim, float x, float inwards) {
    int courses = home->quoins ? (int)((home->eaves - GROUND_STOREY) / 0.42F) : 1;
    float course = (home->eaves - GROUND_STOREY) / (float)courses;
    for (int i = 0; i < courses; i++) {
        float inner = x + inwards * (i % 2 ? 0.48F : 0.3F), z = GROUND_STOREY + course * (float)i;
        throng_add_box(trim, fminf(x, inner), fmaxf(x, inner), -0.04F, 0, z, z + course - 0.03F);
    }
}

// The pen stands at the middle of the wall's foot.
static void add_street_wall(house *home, throng_pen wall, float width) {
    throng_pen trim = throng_pen_with(wall, home->dressing.trim, THRONG_PAINT);
    float half = width / 2;
    add_ground_floor(home, wall, width);
    for (uint32_t storey = 1; storey < home->plan->storeys; storey++)
        add_storey(home, wall, width, storey);
    add_corner_stones(home, trim, -half, 1);
    add_corner_stones(home, trim, half, -1);
    throng_add_cornice(trim, -half, half, home->eaves, is_gabled(home) ? 0.22F : 0.45F);
    throng_add_rod(throng_pen_with(wall, 0x6a7074, THRONG_PAINT),
                   throng_xyz(0.08F - half, -0.12F, 0),
                   throng_xyz(0.08F - half, -0.12F, home->eaves), 0.06F, 0.06F);
    throng_model_threshold(wall, width);
}

static void add_back_wall(house *home, throng_pen wall, float width, bool windows) {
    throng_pen trim = throng_pen_with(wall, home->dressing.trim, THRONG_PAINT);
    throng_add_panel(wall, -width / 2, width / 2, 0, 0, home->eaves);
    for (uint32_t storey = 0; windows && storey < home->plan->storeys; storey++)
        for (int bay = 0; bay < bays_in(width); bay++) {
            float x = bay_middle(width, bay), z = 1.7F + home->storey * (float)storey;
            throng_add_flat_window(trim, (throng_rect){x - 0.45F, x + 0.45F, z, z + 1.5F},
                                   &home->dice);
        }
}

// ---- Roofs ----

static void add_chimney(house *home, throng_pen pen, float x, float y, float top) {
    static const float pot[][2] = {{0.13F, 0}, {0.1F, 0.45F}, {0, 0.45F}};
    throng_pen stack = throng_pen_with(
        pen, throng_colour_mix(home->plan->wall_colour, 0xa87058, 0.6F), THRONG_PLASTER);
    stack = throng_pen_moved(stack, x, y, 0);
    throng_add_box(stack, -0.3F, 0.3F, -0.55F, 0.55F, 0, top);
    throng_add_box(stack, -0.37F, 0.37F, -0.62F, 0.62F, top - 0.25F, top - 0.1F);
    throng_pen clay = throng_pen_with(stack, 0xb8643c, THRONG_PAINT);
    throng_add_turned(throng_pen_moved(clay, 0, -0.25F, top), pot, 6);
    throng_add_turned(throng_pen_moved(clay, 0, 0.25F, top), pot, 6);
}

// Here and below, the pens stand at the eaves.
static void add_sloping_roof(house *home, throng_pen tiles, throng_pen wall) {
    const throng_building *plan = home->plan;
    float half = plan->width / 2, rise = throng_roll(&home->dice, 4, 5), depth = plan->depth + 0.8F;
    float hip = fminf(0.8F * half, 3.5F);
    throng_add_roof(throng_pen_moved(tiles, 0, -0.4F, 0), throng_pen_moved(wall, 0, -0.4F, 0),
                    (throng_roof){half, depth, rise, plan->open_left ? hip : 0,
                                  plan->open_right ? hip : 0, depth / 2});
    int dormers = plan->open_left || plan->open_right ? 1 : bays_in(plan->width) - 1;
    for (int i = 0; i < dormers; i++)
        throng_add_dormer(throng_pen_moved(tiles, BAY * ((float)i - (float)(dormers - 1) / 2), 0.7F,
                                           0.17F * rise),
                          home->dressing.trim, &home->dice);
    add_chimney(home, wall, plan->open_left ? half - 0.5F : 0.5F - half, 4, rise + 0.7F);
}

static void add_mansard(house *home, throng_pen tiles, throng_pen wall) {
    const throng_building *plan = home->plan;
    float left = plan->open_left ? MANSARD_LEAN : 0, right = plan->open_right ? MANSARD_LEAN : 0;
    float half = plan->width / 2, depth = plan->depth - 2 * MANSARD_LEAN;
    throng_add_roof(tiles, wall,
                    (throng_roof){half, plan->depth, MANSARD_RISE, left, right, MANSARD_LEAN});
    throng_pen top = throng_pen_moved(tiles, (left - right) / 2, MANSARD_LEAN, MANSARD_RISE);
    throng_add_roof(
        throng_pen_with(top, 0x8a929c, THRONG_PLASTER),
        throng_pen_with(top, wall.colour, wall.material),
        (throng_roof){half - (left + right) / 2, depth, 1.3F, 2 * left, 2 * right, depth / 2});
    for (int bay = 0; bay < bays_in(plan->width); bay++)
        throng_add_dormer(throng_pen_moved(tiles, bay_middle(plan->width, bay), 0.1F, 0.3F),
                          home->dressing.trim, &home->dice);
    add_chimney(home, wall, plan->open_left ? half - 1.4F : 0.4F - half, 2.6F, MANSARD_RISE + 2);
}

static void add_stepped_gable(const house *home, throng_pen wall, float rise) {
    throng_pen trim = throng_pen_with(wall, home->dressing.trim, THRONG_PAINT);
    int steps = (int)(rise / 0.85F) + 1;
    float tread = home->plan->width / 2 / (float)steps, riser = (rise + 0.9F) / (float)steps;
    for (int i = 0; i < steps; i++) {
        float x = tread * (float)(steps - i), z = riser * (float)(i + 1);
        throng_add_box(wall, -x, x, 0, 0.4F, z - riser, z);
        throng_add_box(trim, -x - 0.06F, tread - x, -0.08F, 0.46F, z, z + 0.12F);
        throng_add_box(trim, x - tread, x + 0.06F, -0.08F, 0.46F, z, z + 0.12F);
    }
}

static void add_curved_gable(const house *home, throng_pen wall, float rise) {
    // Half of the outline, as shares of the half width and of the rise: a scroll, a neck and a cap.
    static const float outline[][2] = {
        {1, 0},         {1, 0.12F},     {0.97F, 0.21F}, {0.88F, 0.28F}, {0.76F, 0.33F},
        {0.64F, 0.42F}, {0.54F, 0.55F}, {0.48F, 0.7F},  {0.46F, 0.86F}, {0.53F, 0.87F},
        {0.44F, 0.98F}, {0.31F, 1.06F}, {0.16F, 1.11F}, {0, 1.13F}};
    throng_pen trim = throng_pen_with(wall, home->dressing.trim, THRONG_PAINT);
    float half = home->plan->width / 2;
    for (size_t i = 0; i + 1 < THRONG_COUNT(outline); i++) {
        float x0 = half * outline[i][0], x1 = half * outline[i + 1][0];
        float z0 = rise * outline[i][1], z1 = rise * outline[i + 1][1];
        throng_add_quad(wall, throng_xyz(-x0, 0, z0), throng_xyz(x0, 0, z0), throng_xyz(x1, 0, z1),
                        throng_xyz(-x1, 0, z1));
        throng_add_rod(trim, throng_xyz(x0, 0, z0), throng_xyz(x1, 0, z1), 0.14F, 0.14F);
        throng_add_rod(trim, throng_xyz(-x0, 0, z0), throng_xyz(-x1, 0, z1), 0.14F, 0.14F);
    }
    throng_add_box(trim, -0.53F * half, 0.53F * half, -0.14F, 0, 0.84F * rise, 0.87F * rise);
    throng_add_ball(trim, throng_xyz(0, 0, 1.13F * rise + 0.35F), 0.25F);
}

static void add_gabled_roof(house *home, throng_pen tiles, throng_pen wall) {
    throng_pen trim = throng_pen_with(wall, home->dressing.trim, THRONG_PAINT);
    float half = home->plan->width / 2, rise = fminf(1.3F * half, 5.2F);
    throng_add_roof(throng_pen_moved(tiles, 0, 0.2F, 0), throng_pen_moved(wall, 0, 0.2F, 0),
                    (throng_roof){half, home->plan->depth - 0.2F, rise, half, half, 0});
    if (home->plan->style == THRONG_STEPPED_GABLE) add_stepped_gable(home, wall, rise);
    else add_curved_gable(home, wall, rise);
    for (int side = -1; side <= 1; side += 2) {
        float x = 0.24F * half * (float)side;
        throng_add_flat_window(trim, (throng_rect){x - 0.4F, x + 0.4F, 0.6F, 1.9F}, &home->dice);
    }
    vec3s eye = throng_xyz(0, -0.03F, fmaxf(0.64F * rise, 2.7F));
    throng_add_arc(trim, eye, 0.3F, 0.45F, 0, 360);
    throng_add_arc(throng_pen_with(wall, 0x28323a, THRONG_GLASS), eye, 0, 0.3F, 0, 360);
    add_chimney(home, wall, 0.4F * half, 6, rise + 0.3F);
}

// ---- The whole ----

void throng_model_threshold(throng_pen wall, float width) {
    float x = width / 2 + THRONG_FACADE_RELIEF, y = 0.01F - THRONG_FACADE_RELIEF;
    throng_add_box(throng_pen_dimmed(throng_pen_with(wall, 0x9a948a, THRONG_PLASTER), 0.7F),
                   0.01F - x, x - 0.01F, y, THRONG_REVEAL, 0, 0.1F);
    throng_add_shade_strip(
        wall, (vec3s[]){{{-x, 0, 0}}, {{x, 0, 0}}, {{x + 2, -6, 0}}, {{-x - 2, -6, 0}}}, 0.35F);
}

void throng_model_house(throng_pen pen, const throng_building *plan) {
    house home = design(plan);
    float half = plan->width / 2, depth = plan->depth;
    throng_pen wall = throng_pen_with(pen, plan->wall_colour, THRONG_PLASTER);
    if (plan->distant) add_back_wall(&home, wall, plan->width, true);
    else add_street_wall(&home, wall, plan->width);
    add_back_wall(&home, throng_pen_turned(throng_pen_moved(wall, 0, depth, 0), 180), plan->width,
                  !plan->distant);
    for (int side = -1; side <= 1; side += 2) {
        throng_pen flank = throng_pen_turned(
            throng_pen_moved(wall, half * (float)side, depth / 2, 0), 90 * (float)side);
        if (side < 0 ? plan->open_left : plan->open_right) add_street_wall(&home, flank, depth);
        else add_back_wall(&home, flank, depth, false);
    }

    wall = throng_pen_moved(wall, 0, 0, home.eaves);
    throng_pen tiles = throng_pen_with(wall, home.tiles, THRONG_TILES);
    if (is_gabled(&home)) add_gabled_roof(&home, tiles, wall);
    else if (plan->style == THRONG_MANSARD) add_mansard(&home, tiles, wall);
    else add_sloping_roof(&home, tiles, wall);
}
