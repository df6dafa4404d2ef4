// The boats on the city's river.
#include "render/models.h"

#define WHITE 0xf2eee4

// Its bow points along +x.
static void add_hull(throng_pen pen, float length, float beam, float height, uint32_t colour) {
    // Shares of half the length, of half the beam and of the height, from stern to bow.
    static const float ribs[][3] = {{-1, 0.7F, 1.05F},   {-0.6F, 0.96F, 1},     {0.2F, 1, 1},
                                    {0.6F, 0.75F, 1.1F}, {0.85F, 0.38F, 1.25F}, {1, 0, 1.4F}};
    throng_pen planks = throng_pen_with(pen, colour, THRONG_PAINT);
    vec3s last[2][2];
    for (size_t i = 0; i < THRONG_COUNT(ribs); i++) {
        vec3s now[2][2]; // On each side, the waterline and the gunwale.
        for (int side = 0; side < 2; side++) {
            float x = ribs[i][0] * length / 2, y = (side ? 0.5F : -0.5F) * ribs[i][1] * beam;
            now[side][0] = throng_xyz(0.9F * x, 0.8F * y, 0);
            now[side][1] = throng_xyz(x, y, ribs[i][2] * height);
            if (!i) continue;
            throng_add_quad(planks, last[side][0], now[side][0], now[side][1], last[side][1]);
            throng_add_rod(throng_pen_with(pen, WHITE, THRONG_PAINT), last[side][1], now[side][1],
                           0.07F, 0.07F);
        }
        if (i)
            throng_add_quad(throng_pen_with(pen, 0xa98458, THRONG_PAINT), last[0][1], now[0][1],
                            now[1][1], last[1][1]);
        else throng_add_quad(planks, now[0][0], now[1][0], now[1][1], now[0][1]);
        for (int k = 0; k < 4; k++) last[k / 2][k % 2] = now[k / 2][k % 2];
    }
}

static void add_barge(throng_pen pen, uint32_t colour) {
    add_hull(pen, 15, 3.8F, 0.8F, colour);
    throng_add_box(throng_pen_with(pen, WHITE, THRONG_PAINT), -5, 3, -1.3F, 1.3F, 0.8F, 1.9F);
    throng_add_box(throng_pen_with(pen, colour, THRONG_PAINT), -5.2F, 3.2F, -1.45F, 1.45F, 1.9F, 2);
    for (int i = 0; i < 6; i++) {
        float x = 1.25F * (float)i - 4.55F;
        throng_add_box(throng_pen_with(pen, 0x28323a, THRONG_GLASS), x, x + 0.85F, -1.32F, 1.32F,
                       1.2F, 1.7F);
    }
    throng_add_rod(throng_pen_with(pen, 0x2b3038, THRONG_PAINT), throng_xyz(-4, 0.5F, 2),
                   throng_xyz(-4, 0.5F, 2.7F), 0.1F, 0.1F);
}

static void add_yacht(throng_pen pen, uint32_t sail) {
    add_hull(pen, 7, 2.3F, 0.55F, WHITE);
    throng_pen spar = throng_pen_with(pen, 0x8a6a44, THRONG_PAINT);
    vec3s foot = {{0.7F, 0, 1.3F}}, head = {{0.7F, 0, 8}}, clew = {{-2.9F, 0.9F, 1.4F}};
    throng_add_rod(spar, throng_xyz(foot.x, 0, 0.5F), head, 0.06F, 0.04F);
    throng_add_rod(spar, foot, clew, 0.04F, 0.04F);
    throng_add_triangle(throng_pen_with(pen, sail, THRONG_CLOTH), foot, head, clew);
    throng_add_triangle(throng_pen_with(pen, WHITE, THRONG_CLOTH), throng_xyz(3.4F, 0, 0.9F),
                        throng_xyz(foot.x, 0, 6.8F), throng_xyz(0.9F, 0.7F, 1.2F));
}

// Those under sail keep well to the sides, out of the way of a camera that looks into the square.
void throng_model_boats(throng_pen pen) {
    add_barge(throng_pen_moved(pen, -24, -3, 0), 0x24493c);
    add_barge(throng_pen_turned(throng_pen_moved(pen, 27, -3, 0), 180), 0x7a2a2a);
    add_barge(throng_pen_moved(pen, 45, -3, 0), 0x253a58);
    add_yacht(throng_pen_turned(throng_pen_moved(pen, 36, -17, 0), 165), 0xb8492f);
    add_yacht(throng_pen_turned(throng_pen_moved(pen, -44, -21, 0), 20), WHITE);
    for (int i = 0; i < 3; i++)
        add_hull(
            throng_pen_turned(throng_pen_moved(pen, 2.3F * (float)i - 9, -3, 0), 80 + 9 * (float)i),
            4, 1.4F, 0.35F, i % 2 ? 0xd9962b : 0x2d6f96);
}
