#include "render/facade.h"

#include <string.h>

#include "render/models.h"

#define ARCH_STEPS 8
#define CREAM 0xf4eee0

static const uint32_t joinery[] = {0x24493c, 0x6e2429, 0x253a58, 0x3a2c26, 0x2f6068, 0x8a4a26};
static const uint32_t blooms[] = {0xe0303a, 0xe8508a, 0xe0303a, 0xf4f0e8};

// ---- Openings ----

static void add_reveal(throng_pen wall, vec3s a, vec3s b, float depth) {
    throng_add_graded_quad(wall, (vec3s[]){a, b, {{b.x, depth, b.z}}, {{a.x, depth, a.z}}}, 0.75F,
                           0.4F);
}

static void add_arch(throng_pen wall, throng_rect hole, float depth) {
    float radius = (hole.x1 - hole.x0) / 2, middle = hole.x0 + radius, spring = hole.z1 - radius;
    vec3s last = throng_xyz(hole.x1, 0, spring);
    for (int i = 1; i <= ARCH_STEPS; i++) {
        float angle = GLM_PIf * (float)i / ARCH_STEPS;
        vec3s next = throng_xyz(middle + radius * cosf(angle), 0, spring + radius * sinf(angle));
        throng_add_triangle(wall, last,
                            throng_xyz(2 * i <= ARCH_STEPS ? hole.x1 : hole.x0, 0, hole.z1), next);
        add_reveal(wall, last, next, depth);
        last = next;
    }
}

void throng_add_opening(throng_pen wall, throng_rect cell, throng_rect hole, bool arched,
                        float depth) {
    throng_add_panel(wall, cell.x0, hole.x0, 0, cell.z0, cell.z1);
    throng_add_panel(wall, hole.x1, cell.x1, 0, cell.z0, cell.z1);
    throng_add_panel(wall, hole.x0, hole.x1, 0, hole.z1, cell.z1);
    if (hole.z0 > cell.z0) throng_add_panel(wall, hole.x0, hole.x1, 0, cell.z0, hole.z0);
    float spring = arched ? hole.z1 - (hole.x1 - hole.x0) / 2 : hole.z1;
    vec3s corners[] = {{{hole.x0, 0, spring}},
                       {{hole.x0, 0, hole.z0}},
                       {{hole.x1, 0, hole.z0}},
                       {{hole.x1, 0, spring}}};
    for (int i = 0; i < 3; i++) add_reveal(wall, corners[i], corners[i + 1], depth);
    if (arched) add_arch(wall, hole, depth);
    else add_reveal(wall, corners[3], corners[0], depth);
}

void throng_add_glazing(throng_pen frame, throng_rect hole, float y, int columns, int rows,
                        uint64_t *dice) {
    uint32_t room = throng_colour_mix(0x1c242c, 0x46525c, throng_roll(dice, 0, 1));
    throng_add_panel(throng_pen_with(frame, room, THRONG_GLASS), hole.x0, hole.x1, y, hole.z0,
                     hole.z1);
    frame = throng_pen_dimmed(frame, 0.85F);
    for (int i = 0; i <= columns; i++) {
        float x = glm_lerp(hole.x0 + 0.03F, hole.x1 - 0.03F, (float)i / (float)columns);
        throng_add_panel(frame, x - 0.035F, x + 0.035F, y - 0.02F, hole.z0, hole.z1);
    }
    for (int i = 0; i <= rows; i++) {
        float z = glm_lerp(hole.z0 + 0.03F, hole.z1 - 0.03F, (float)i / (float)rows);
        float half = i % rows ? 0.018F : 0.035F;
        throng_add_panel(frame, hole.x0, hole.x1, y - 0.02F, z - half, z + half);
    }
}

// ---- Windows ----

static void add_curtains(throng_pen pen, throng_rect hole, uint64_t *dice) {
    throng_pen cloth = throng_pen_dimmed(throng_pen_with(pen, 0xb8b2a4, THRONG_PAINT), 0.7F);
    float kind = throng_roll(dice, 0, 1), y = THRONG_REVEAL - 0.01F;
    if (kind < 0.35F) {
        float drawn = throng_roll(dice, 0.18F, 0.34F);
        throng_add_panel(cloth, hole.x0, hole.x0 + drawn, y, hole.z0, hole.z1);
        throng_add_panel(cloth, hole.x1 - drawn, hole.x1, y, hole.z0, hole.z1);
    } else if (kind < 0.5F) {
        throng_add_panel(cloth, hole.x0, hole.x1, y, hole.z1 - throng_roll(dice, 0.4F, 1), hole.z1);
    }
}

static void add_shutter(throng_pen wood, float x0, float x1, float z0, float z1) {
    float middle = (z0 + z1) / 2;
    throng_add_box(wood, x0, x1, -0.07F, 0, z0, z1);
    throng_pen slats = throng_pen_with(wood, throng_colour_mix(wood.colour, 0, 0.2F), THRONG_PAINT);
    throng_add_panel(slats, x0 + 0.07F, x1 - 0.07F, -0.08F, z0 + 0.08F, middle - 0.04F);
    throng_add_panel(slats, x0 + 0.07F, x1 - 0.07F, -0.08F, middle + 0.04F, z1 - 0.08F);
}

static void add_flower_box(throng_pen pen, throng_rect hole, uint64_t *dice) {
    float half = (hole.x1 - hole.x0) / 2;
    throng_add_box(throng_pen_with(pen, 0x7a4a34, THRONG_PAINT), hole.x0, hole.x1, -0.3F, -0.1F,
                   hole.z0 - 0.12F, hole.z0 + 0.06F);
    throng_model_bush(pen, throng_xyz(hole.x0 + half, -0.24F, hole.z0 + 0.1F),
                      throng_xyz(half + 0.05F, 0.17F, 0.2F), throng_pick(dice, blooms), dice);
}

void throng_add_window(throng_pen wall, throng_rect cell, throng_rect hole,
                       const throng_dressing *dressing, uint64_t *dice) {
    throng_pen trim = throng_pen_with(wall, dressing->trim, THRONG_PAINT);
    float x0 = hole.x0, x1 = hole.x1, z0 = hole.z0, z1 = hole.z1, edge = 0.13F;
    throng_add_opening(wall, cell, hole, false, THRONG_REVEAL);
    throng_add_glazing(throng_pen_with(wall, CREAM, THRONG_PAINT), hole, THRONG_REVEAL, 2, 3, dice);
    add_curtains(wall, hole, dice);
    throng_add_panel(trim, x0 - edge, x0, -0.025F, z0, z1);
    throng_add_panel(trim, x1, x1 + edge, -0.025F, z0, z1);
    throng_add_panel(trim, x0 - edge, x1 + edge, -0.025F, z1, z1 + 0.17F);
    throng_add_box(trim, x0 - 0.18F, x1 + 0.18F, -0.12F, 0, z0 - 0.1F, z0);
    if (dressing->hoods)
        throng_add_box(trim, x0 - 0.24F, x1 + 0.24F, -0.17F, 0, z1 + 0.24F, z1 + 0.34F);
    if (dressing->shutters) {
        throng_pen wood = throng_pen_with(wall, dressing->shutters, THRONG_PAINT);
        float leaf = fminf((x1 - x0) / 2, x0 - cell.x0 - 0.08F);
        add_shutter(wood, x0 - leaf - 0.02F, x0 - 0.02F, z0, z1);
        add_shutter(wood, x1 + 0.02F, x1 + leaf + 0.02F, z0, z1);
    }
    if (throng_roll(dice, 0, 1) < dressing->flowers) add_flower_box(wall, hole, dice);
}

void throng_add_flat_window(throng_pen trim, throng_rect hole, uint64_t *dice) {
    throng_add_panel(trim, hole.x0 - 0.1F, hole.x1 + 0.1F, -0.02F, hole.z0 - 0.1F, hole.z1 + 0.1F);
    throng_add_glazing(trim, hole, -0.04F, 2, 1, dice);
}

void throng_add_railing(throng_pen pen, float x0, float x1, float y, float z) {
    throng_pen iron = throng_pen_with(pen, THRONG_IRON, THRONG_PAINT);
    int bars = (int)((x1 - x0) / 0.13F);
    throng_add_box(iron, x0, x1, y - 0.02F, y + 0.02F, z + 0.9F, z + 0.95F);
    throng_add_panel(iron, x0, x1, y, z + 0.08F, z + 0.12F);
    throng_add_panel(iron, x0, x1, y, z + 0.72F, z + 0.75F);
    for (int i = 0; i <= bars; i++) {
        float x = glm_lerp(x0, x1, (float)i / (float)bars);
        throng_add_panel(iron, x - 0.014F, x + 0.014F, y, z, z + 0.9F);
    }
}

// ---- The ground floor ----

void throng_add_doorway(throng_pen wall, throng_rect cell, float width, uint32_t trim,
                        uint64_t *dice) {
    float middle = (cell.x0 + cell.x1) / 2, half = width / 2, spring = 1.8F + half;
    throng_rect hole = {middle - half, middle + half, 0, spring + half};
    throng_pen stone = throng_pen_with(wall, trim, THRONG_PAINT);
    throng_pen wood = throng_pen_with(wall, throng_pick(dice, joinery), THRONG_PAINT);
    throng_add_opening(wall, cell, hole, true, THRONG_REVEAL);
    throng_add_arc(stone, throng_xyz(middle, -0.04F, spring), half, half + 0.2F, 0, 180);
    throng_add_box(stone, hole.x0 - 0.2F, hole.x0, -0.06F, 0, 0, spring);
    throng_add_box(stone, hole.x1, hole.x1 + 0.2F, -0.06F, 0, 0, spring);
    throng_add_glazing(wood, (throng_rect){hole.x0, hole.x1, spring, hole.z1}, THRONG_REVEAL, 3, 1,
                       dice);
    throng_add_panel(throng_pen_dimmed(wood, 0.6F), hole.x0, hole.x1, THRONG_REVEAL, 0, spring);
    for (int leaf = 0; leaf < 2; leaf++) {
        float x0 = hole.x0 + (float)leaf * half + 0.1F, x1 = x0 + half - 0.2F;
        throng_add_box(wood, x0, x1, THRONG_REVEAL - 0.03F, THRONG_REVEAL, 0.25F, 0.95F);
        throng_add_box(wood, x0, x1, THRONG_REVEAL - 0.03F, THRONG_REVEAL, 1.1F, spring - 0.15F);
    }
}

void throng_add_awning(throng_pen cloth, uint32_t stripe, throng_rect span, float y0, float y1) {
    int stripes = (int)((span.x1 - span.x0) / 0.28F) | 1;
    float hem = span.z1 - 0.16F;
    for (int i = 0; i < stripes; i++) {
        throng_pen pen = throng_pen_with(cloth, i % 2 ? stripe : cloth.colour, THRONG_CLOTH);
        float x0 = glm_lerp(span.x0, span.x1, (float)i / (float)stripes);
        float x1 = glm_lerp(span.x0, span.x1, (float)(i + 1) / (float)stripes);
        throng_add_quad(pen, throng_xyz(x0, y0, span.z0), throng_xyz(x1, y0, span.z0),
                        throng_xyz(x1, y1, span.z1), throng_xyz(x0, y1, span.z1));
        throng_add_panel(pen, x0, x1, y1, hem, span.z1);
        throng_add_quad(pen, throng_xyz(x0, y1, hem), throng_xyz(x0 + 0.07F, y1, hem - 0.08F),
                        throng_xyz(x1 - 0.07F, y1, hem - 0.08F), throng_xyz(x1, y1, hem));
    }
}

static void add_display(throng_pen pen, throng_rect window, uint64_t *dice) {
    static const uint32_t goods[] = {0xc8a060, 0xa84838, 0xd8d0c0, 0x587898, 0x889858, 0xc88848};
    for (int shelf = 0; shelf < 2; shelf++) {
        float z = window.z0 + 0.08F + 0.75F * (float)shelf;
        for (int i = 0; i < (int)((window.x1 - window.x0 - 0.2F) / 0.36F); i++) {
            float x = window.x0 + 0.15F + 0.36F * (float)i;
            throng_pen item = throng_pen_with(pen, throng_pick(dice, goods), THRONG_GLASS);
            float width = throng_roll(dice, 0.14F, 0.3F), height = throng_roll(dice, 0.15F, 0.5F);
            throng_add_panel(throng_pen_dimmed(item, 0.7F), x, x + width, THRONG_REVEAL - 0.01F, z,
                             z + height);
        }
    }
}

static void add_shop_sign(throng_pen wood, throng_rect board, uint64_t *dice) {
    static const char *const trades[] = {"CAFE",   "BOOKS",  "HOTEL", "BAKERY", "FLORIST", "BISTRO",
                                         "GELATO", "CHEESE", "MUSIC", "TAILOR", "PIZZA",   "TOYS"};
    const char *trade = throng_pick(dice, trades);
    float height = fminf(0.36F, (board.x1 - board.x0 - 0.4F) / (float)strlen(trade));
    throng_add_box(wood, board.x0, board.x1, -0.12F, 0, board.z0, board.z1);
    throng_add_box(wood, board.x0 - 0.06F, board.x1 + 0.06F, -0.2F, 0, board.z1, board.z1 + 0.08F);
    throng_pen letters =
        throng_pen_moved(throng_pen_with(wood, 0xf6e2a8, THRONG_PAINT), (board.x0 + board.x1) / 2,
                         -0.14F, (board.z0 + board.z1) / 2 - 0.02F);
    throng_add_lettering(letters, trade, height);
}

void throng_add_shop(throng_pen wall, throng_rect cell, uint64_t *dice) {
    static const uint32_t canvas[] = {0xb8342f, 0x2c6e4f, 0x2d4f86, 0xd9962b, 0x8c2a3a};
    throng_rect hole = {cell.x0 + 0.6F, cell.x1 - 0.6F, 0, 3.05F};
    throng_pen wood = throng_pen_with(wall, throng_pick(dice, joinery), THRONG_PAINT);
    throng_add_opening(wall, cell, hole, false, THRONG_REVEAL);
    throng_add_box(wood, hole.x0 - 0.22F, hole.x0 + 0.02F, -0.1F, THRONG_REVEAL, 0, hole.z1);
    throng_add_box(wood, hole.x1 - 0.02F, hole.x1 + 0.22F, -0.1F, THRONG_REVEAL, 0, hole.z1);
    add_shop_sign(wood, (throng_rect){hole.x0 - 0.24F, hole.x1 + 0.24F, hole.z1, 3.7F}, dice);

    throng_rect door = {hole.x1 - 1.05F, hole.x1, 0, hole.z1};
    throng_rect window = {hole.x0, door.x0, 0.6F, hole.z1};
    throng_add_glazing(wood, door, THRONG_REVEAL, 1, 3, dice);
    throng_add_glazing(wood, window, THRONG_REVEAL, 1 + (int)((door.x0 - hole.x0) / 1.7F), 1, dice);
    throng_add_box(wood, window.x0, window.x1, 0.02F, THRONG_REVEAL, 0, window.z0);
    add_display(wall, window, dice);

    if (throng_roll(dice, 0, 1) < 0.3F) return;
    throng_pen cloth = throng_pen_with(wall, throng_pick(dice, canvas), THRONG_CLOTH);
    throng_add_awning(cloth, throng_roll(dice, 0, 1) < 0.65F ? CREAM : cloth.colour,
                      (throng_rect){hole.x0 - 0.1F, hole.x1 + 0.1F, hole.z1, 2.45F}, -0.1F, -1.5F);
}

// ---- Roofs ----

void throng_add_roof(throng_pen tiles, throng_pen wall, throng_roof roof) {
    float x = roof.half_width, y = roof.depth, z = roof.rise, front = roof.lean_front;
    float left = roof.lean_left - x, right = x - roof.lean_right;
    vec3s low[] = {{{-x, 0, 0}}, {{x, 0, 0}}, {{x, y, 0}}, {{-x, y, 0}}};
    vec3s high[] = {
        {{left, front, z}}, {{right, front, z}}, {{right, y - front, z}}, {{left, y - front, z}}};
    float leans[] = {front, roof.lean_right, front, roof.lean_left};
    for (int i = 0; i < 4; i++) {
        int next = (i + 1) % 4;
        throng_add_quad(leans[i] > 0 ? tiles : wall, low[i], low[next], high[next], high[i]);
        throng_add_rod(tiles, low[i], high[i], 0.08F, 0.08F);
        if (glms_vec3_distance(high[i], high[next]) > 0.1F)
            throng_add_rod(tiles, high[i], high[next], 0.08F, 0.08F);
    }
}

void throng_add_dormer(throng_pen tiles, uint32_t trim, uint64_t *dice) {
    throng_pen wood = throng_pen_with(tiles, trim, THRONG_PAINT);
    throng_add_box(wood, -0.55F, 0.55F, 0, 2, 0, 1.3F);
    throng_add_glazing(wood, (throng_rect){-0.38F, 0.38F, 0.25F, 1.2F}, -0.02F, 2, 2, dice);
    throng_add_roof(throng_pen_moved(tiles, 0, -0.1F, 1.3F), throng_pen_moved(wood, 0, -0.1F, 1.3F),
                    (throng_roof){0.68F, 2.4F, 0.5F, 0.68F, 0.68F, 0});
}

void throng_add_cornice(throng_pen trim, float x0, float x1, float z, float reach) {
    throng_add_box(trim, x0, x1, -reach, 0, z - 0.14F, z);
    throng_add_box(throng_pen_dimmed(trim, 0.75F), x0, x1, -0.4F * reach, 0, z - 0.42F, z - 0.14F);
    int brackets = (int)((x1 - x0) / 0.7F);
    for (int i = 0; i < brackets && reach > 0.3F; i++) {
        float x = glm_lerp(x0, x1, ((float)i + 0.5F) / (float)brackets);
        throng_add_box(throng_pen_dimmed(trim, 0.9F), x - 0.07F, x + 0.07F, -0.85F * reach, 0,
                       z - 0.32F, z - 0.14F);
    }
}
