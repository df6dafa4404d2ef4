// A garden pond at sunset, with koi, water lilies and a floating glass bowl.
#include <math.h>

#include "play_nature.h"

static const play_shades stones = {0x2c3048ff, 0xc8b8b4ff};

static void paint_mountain(const play_pen *pen) {
    pen_blob(pen, ink_down(0x7a68a8ff, -110, 0xe0a0a8ff, 10),
             POINTS(-270, 10, -270, 10, -90, -36, -20, -118, -20, -118, 0, -114, 22, -119, 22, -119,
                    96, -34, 270, 10, 270, 10));
    pen_polygon(pen, ink_fade(0xd8c8f0ff, -30, 0, 0xfff0e4ff, 20, 0),
                POINTS(-20, -118, 0, -115.5, 22, -119, 60, -76, 40, -85, 35, -70, 19, -86, 6, -68,
                       -7, -86, -24, -72, -30, -86, -56, -76));
}

static void paint_gate(const play_pen *pen) {
    play_ink red = ink_down(0xd8483cff, -70, 0xa03038ff, 0);
    for (int side = -1; side <= 1; side += 2)
        pen_stroke(pen, red, 6.5, 5, CURVE(25 * side, 0, 24 * side, -30, 22 * side, -62));
    pen_box(pen, red, (throng_box){-34, -49, 34, -44}, 0.5);
    pen_box(pen, red, (throng_box){-2.5, -60, 2.5, -46}, 0.5);
    pen_stroke(pen, red, 5, 5, CURVE(-38, -63, 0, -56, 38, -63));
    pen_stroke(pen, ink_flat(0x3a2840ff), 4, 4, CURVE(-44, -69, 0, -58, 44, -69));
}

static void paint_lantern(const play_pen *pen) {
    play_ink stone = ink_fade(0x4c4864ff, -20, 0, 0xc0a8acff, 26, 0);
    pen_shade(pen, 0x10102880, -6, 2, 50, 14);
    pen_box(pen, stone, (throng_box){-22, -10, 22, 3}, 4);
    pen_box(pen, stone, (throng_box){-9, -46, 9, -9}, 2);
    pen_polygon(pen, stone, POINTS(-10, -44, -25, -54, -25, -59, 25, -59, 25, -54, 10, -44));
    pen_box(pen, stone, (throng_box){-17, -88, 17, -58}, 2);
    pen_box(pen, ink_halo(0xfffbe0ff, 0, -72, 0xffa848ff, 14), (throng_box){-9, -82, 9, -63}, 3);
    pen_blob(pen, stone,
             POINTS(-42, -94, -42, -94, -16, -96, 0, -118, 16, -96, 42, -94, 42, -94, 30, -85, -30,
                    -85));
    pen_oval(pen, stone, 0, -116, 6, 7);
    pen_glow(pen, 0xffb058b0, 0, -72, 80, 80);
}

static void paint_reed(const play_pen *pen, int seed) {
    play_pen up = pen_turned(pen, 0, 0, chance(seed, 16, -0.15, 0.15));
    double tall = chance(seed, 17, 56, 80);
    pen_stroke(&up, ink_flat(0x80985cff), 2, 0.6, CURVE(0, 0, 0, -40, 0, -tall - 9));
    pen_box(&up, ink_fade(0x48281cff, -3, 0, 0xb07848ff, 3, 0),
            (throng_box){-2.8, -tall, 2.8, 19 - tall}, 3);
}

static void paint_land(const play_pen *pen, throng_box view) {
    paint_band(pen, view, 0x5c5ca0ff, 0, 0xe090a8ff, 105);
    paint_band(pen, view, 0xe090a8ff, 105, 0xffd8a0ff, HORIZON + 8);
    pen_glow(pen, 0xffc080d0, 290, 140, 340, 200);
    pen_oval(pen, ink_down(0xfffae0ff, 110, 0xffdca0ff, 175), 290, 140, 36, 36);
    for (int i = -4; i < 5; i++) {
        play_pen at = pen_stretched(pen, 250 * i + 110, chance(i, 1, view.y0 + 50, 130), 1.3, 0.45);
        paint_cloud(&at, i + 9, (play_shades){0xffc8a848, 0xf0b0c838});
    }
    play_pen mountain = pen_at(pen, -170, 204, 1);
    paint_mountain(&mountain);
    const play_hills far = {5, 208, 44, 0x9878a8ff, 0xd8a0a8ff},
                     near = {11, 218, 26, 0x586080ff, 0x707888ff};
    paint_hills(pen, view, &far);
    for (int i = (int)(view.x0 / 26); i < view.x1 / 26; i++) {
        play_pen at = pen_at(pen, 26 * i + chance(i, 2, -9, 9), hill_top(&near, 26 * i) - 3,
                             chance(i, 3, 0.15, 0.26));
        if (i % 3 == 0) paint_foliage(&at, i, 24, (play_shades){0xa86890ff, 0xffc0c8ff});
        else if (chance(i, 4, 0, 1) < 0.6)
            paint_foliage(&at, i, 24, (play_shades){0x545c80ff, 0x88849cff});
    }
    paint_hills(pen, view, &near);
    paint_band(pen, view, 0x687c78ff, HORIZON, 0x3c6454ff, 380);
    paint_band(pen, view, 0x3c6454ff, 380, 0x1c3c3cff, 800);
    paint_sward(pen, view, (play_shades){0x4c6c64ff, 0x98a480ff},
                (play_shades){0x183434ff, 0x4c7c54ff});
    play_pen gate = pen_at(pen, 150, 222, 0.95), cherry = pen_at(pen, -535, 368, 0.92);
    paint_gate(&gate);
    for (int i = 0; i < 160; i++) { // Fallen petals.
        double out = chance(i, 14, 0, 1), angle = chance(i, 15, 0, TURN);
        pen_oval(&cherry, ink_flat(0xf8b8d0c0), 150 * out * cos(angle), 16 + 44 * out * sin(angle),
                 2.8, 1.5);
    }
    paint_tree(&cherry, 5, (play_shades){0x281c30ff, 0x805860ff},
               (play_shades){0xb05888ff, 0xffe4e8ff});
    for (int i = 0; i < 3; i++) {
        play_pen bush = pen_at(pen, 470 + 75 * i, 250 + 14 * i, 0.55 + 0.12 * i);
        pen_shade(&bush, 0x101828a0, -10, 66, 140, 30);
        paint_foliage(&bush, 20 + i, 20,
                      i == 1 ? (play_shades){0x701c38ff, 0xff8858ff}
                             : (play_shades){0x203c44ff, 0x88a068ff});
    }
    play_pen lantern = pen_at(pen, 492, 420, 1.1);
    paint_lantern(&lantern);
    int count = (int)((view.x1 - view.x0) / 9);
    for (int i = count / 10; i < count; i++) {
        play_pen at;
        if (!verge_place(pen, view, i, count, &at)) continue;
        if (i % 2) paint_reed(&at, i);
        else paint_spire(&at, i, 0x386848ff, (play_shades){0x904090ff, 0xffc8e8ff});
        paint_tuft(&at, i, 44, (play_shades){0x1c403cff, 0x80a860ff});
    }
    // The water, and its rim of stones from the back forwards.
    paint_patch(pen, ink_soft(0x182838e0, 8), 0, 0, 4.95, 0.7);
    paint_patch(pen, ink_down(0x3f8c9cff, 230, 0x0c4860ff, 640), 0, 0, 4.8, 0.5);
    pen_glow(pen, 0xff7050c0, 60, 262, 330, 56);
    for (int i = 0; i < 260; i++) { // Wavelets, which glitter under the sun.
        throng_point at = stage_from_board(chance(i, 8, -4.3, 4.3), chance(i, 9, -4.4, 4.4));
        double half = chance(i, 10, 8, 26),
               sun = clamped(1 - hypot(at.x - 210, 0.6 * (at.y - 250)) / 170, 0, 1);
        play_pen wave = pen_stretched(pen, at.x, at.y, half, 1);
        pen_blob(&wave, ink_flat(colour_mix(0xc8fff41c, 0xffe0b8c0, sun)),
                 POINTS(-1, 0, -1, 0, 0, -3, 1, 0, 1, 0, 0, 0.6));
    }
}

static void paint_rim(const play_pen *pen) {
    for (int row = 0; row <= 20; row++)
        for (int column = 0; column <= 18; column++) {
            int id = 19 * row + column, ends = (row % 20 == 0) + (column % 18 == 0);
            if (!ends) continue;
            double out = ends == 2 ? 4.76 : 4.84 + chance(id, 5, 0, 0.18), size = 0.8 + row / 60.0;
            throng_point at =
                stage_from_board(out * (column / 9.0 - 1), out * (row / 10.0 - 1) - 0.005 * row);
            play_pen stone =
                pen_at(pen, at.x, at.y + 3, size * (ends == 2 ? 1.4 : chance(id, 6, 0.8, 1.3)));
            paint_stone(&stone, id, stones);
            play_pen beside = pen_at(&stone, column < 9 ? -20 : 20, 9, 0.45);
            if (id % 3 == 0) paint_stone(&beside, -id, stones);
            if (id % 3 == 1) paint_tuft(&beside, id, 56, (play_shades){0x204838ff, 0x98c068ff});
            if (id % 4 == 2) pen_shade(&stone, 0x68a050d0, -4, -9, 15, 7); // Moss.
        }
}

static void paint_board(const play_pen *pen) {
    // Flagstones on the bottom.
    for (int i = 0; i < 81; i++) {
        int x = i % 9 - 4, y = i / 9 - 4;
        paint_patch(
            pen,
            ink_soft(colour_faded(0x90e8d8ff, (i % 2 ? 0.09 : 0.19) + chance(i, 7, 0, 0.03)), 1.5),
            x, y, 0.46, 0.18);
    }
}

static void paint_front(const play_pen *pen, throng_box view) {
    paint_rim(pen);
    paint_near_grass(pen, view, (play_shades){0x0c1c28ff, 0x204840ff});
    pen_vignette(pen, 0x20103870);
}

static void paint_air(const play_pen *pen, throng_box view, double time) {
    for (int i = 0; i < 22; i++) { // Cherry petals on the wind.
        double age = fmod(time / chance(i, 11, 13, 20) + i * 0.618, 1);
        double x = -520 + age * chance(i, 12, 200, 1100) + 14 * sin(time + i);
        play_pen at =
            pen_turned(pen, x, 110 + age * chance(i, 13, 0.4, 1) * (view.y1 - 110), time * 0.9 + i);
        at = pen_stretched(&at, 0, 0, 1, 0.6 + 0.4 * sin(2 * time + i));
        at.opacity = clamped(8 * age * (1 - age), 0, 1);
        pen_petal(&at, ink_flat(0xffd4e0ff), 9, 7, false);
    }
}

static void paint_ripple(const play_pen *pen, double age, double radius) {
    age -= floor(age);
    radius *= 1 + 0.55 * age;
    pen_ring(pen, ink_flat(colour_faded(0xe0fff870, 4 * age * (1 - age) * (1 - age))), 0, 3, radius,
             0.56 * radius, 1.4);
}

static void paint_lily(const play_pen *pen, const play_sprite *s) {
    pen_shade(pen, 0x04203490, -4, 11, 44, 22);
    paint_ripple(pen, 0.3 * s->time + 0.37 * s->which, 33);
    play_pen afloat = pen_at(pen, 0, 2 - s->height + sin(1.3 * s->time + s->which), 1);
    play_pen flat = pen_stretched(&afloat, 0, 0, 1, 0.58);
    play_pen pad = pen_turned(
        &flat, 0, 0, chance(s->which, 21, 0.4, 2.6) + 0.08 * sin(0.6 * s->time + s->which));
    double xy[62] = {6, 0};
    for (size_t i = 1; i < 31; i++) {
        double angle = 0.2 + (TURN - 0.4) * (double)(i - 1) / 29, far = 34 + 0.6 * sin(7 * angle);
        xy[2 * i] = far * cos(angle);
        xy[2 * i + 1] = far * sin(angle);
    }
    pen_polygon(&pad, ink_halo(0x286c40ff, 0, 0, 0x7cc464ff, 37), xy, 31);
    for (int i = 1; i < 10; i++) {
        play_pen vein = pen_turned(&pad, 0, 0, TURN * i / 10);
        pen_stroke(&vein, ink_flat(0xc0f0a060), 1.4, 0.4, CURVE(4, 0, 18, 1, 32, 0));
    }
    pen_shade(&afloat, 0x0c3828a0, 0, 3, 28, 13);
    view_colour tip = s->which % 2 ? 0xff8cb8ff : 0xffa8c8ff;
    // Angle from upright, length and paleness: the back petals, the sides, and then the front.
    static const double petals[][3] = {{1.55, 29, 0.3}, {1.15, 30, 0.1}, {0.72, 31, 0},
                                       {0.26, 32, 0.1}, {0.5, 24, 0.5},  {2.0, 22, 0.6},
                                       {1.15, 23, 0.9}, {2.7, 13, 1}};
    for (int i = 0; i < 16; i++) {
        const double *p = petals[i / 2];
        play_pen at = pen_turned(&afloat, 0, -2, -TURN / 4 + (i % 2 ? p[0] : -p[0]));
        pen_petal(&at,
                  ink_fade(colour_mix(0xe8b0d0ff, 0xffffffff, p[2]), 5, 0,
                           colour_mix(tip, 0xffffffff, p[2] * 0.45), p[1], 0),
                  p[1], 14, true);
        for (int j = -3; i == 9 && j <= 3; j++)
            pen_stroke(&afloat, ink_down(0xffe860ff, -15, 0xf0a020ff, -3), 2.2, 2,
                       CURVE(0.6 * j, -2, 1.8 * j, -8, 2.2 * j, -16 + 0.4 * j * j));
    }
}

// Half the width of a koi, and how far its spine swings, from the nose at 0 to the tail at 8.
static const double girth[] = {2.6, 5.6, 6.4, 6.2, 5.4, 4.2, 2.9, 1.8, 1.3};
static double swing(double along, double beat) {
    return (0.3 + 0.075 * along * along) * sin(beat - 0.6 * along);
}

static void paint_fish(const play_pen *pen, int which, double beat) {
    static const view_colour coats[][2] = {{0xfff6ecff, 0xf04820ff},
                                           {0xff8420ff, 0xfff0e0ff},
                                           {0xffc838ff, 0xffe8a0ff},
                                           {0xfff6ecff, 0xff7020ff},
                                           {0xf05028ff, 0x302838ff}};
    const view_colour *coat = coats[which % 5];
    play_ink fin =
        ink_fade(coat[0], 0, 0, colour_faded(colour_mix(coat[0], 0xffffffff, 0.6), 0.45), 13, 0);
    for (int side = -1; side <= 1; side += 2) {
        play_pen front = pen_turned(pen, 8, 4 * side, side * (2.1 + 0.25 * sin(0.7 * beat)));
        pen_petal(&front, fin, 11, 7, false);
        play_pen tail =
            pen_turned(pen, -17, swing(7.6, beat), TURN / 2 + 0.36 * side - 0.5 * sin(beat - 5.6));
        pen_petal(&tail, fin, 15, 8, true);
    }
    double xy[36];
    for (size_t i = 0; i < 18; i++) {
        size_t along = i < 9 ? i : 17 - i;
        xy[2 * i] = 18 - 4.6 * (double)along;
        xy[2 * i + 1] = swing((double)along, beat) + (i < 9 ? 1 : -1) * girth[along];
    }
    pen_blob(pen, ink_flat(coat[0]), xy, 18);
    for (int i = 1; i < 6; i += 2)
        pen_oval(pen, ink_flat(coat[1]), 18 - 4.6 * i - (i == 1),
                 swing(i, beat) + chance(which, 30 + i, -1.4, 1.4), chance(which, 40 + i, 3, 5.2),
                 0.68 * girth[i]);
    pen_stroke(pen, ink_flat(0xffffff60), 1.6, 0.3,
               CURVE(9, swing(2, beat), 0, swing(4, beat), -10, swing(6, beat)));
    for (int side = -1; side <= 1; side += 2)
        pen_oval(pen, ink_flat(0x201828ff), 14.2, 3.6 * side, 1, 1);
}

static void paint_koi(const play_pen *pen, const play_sprite *s) {
    double size = chance(s->which, 22, 0.8, 1.02);
    pen_shade(pen, 0x04203460, -3, 9, 24, 12);
    play_pen flat = pen_stretched(pen, 0, -s->height, size, 0.8 * size),
             fish = pen_turned(&flat, 0, 0, s->heading);
    paint_fish(&fish, s->which, 6 * s->time + s->which + 1.2 * s->effort * sin(9 * s->time));
}

static void paint_bowl(const play_pen *pen, const play_catch *c) {
    double light = sqrt(c->share);
    pen_shade(pen, 0x04203490, -4, 10, 46, 20);
    paint_ripple(pen, 0.25 * c->time, 30);
    paint_ripple(pen, 0.25 * c->time + 0.5, 30);
    pen_glow(pen, colour_faded(0xffd070ff, 0.25 + 0.75 * light), 0, -16 * light, 70 + 50 * light,
             40 + 60 * light);
    play_pen bowl = pen_turned(pen, 0, -22 + sin(1.2 * c->time), 0.03 * sin(0.9 * c->time));
    pen_blob(&bowl, ink_halo(0xd8f8ff30, 0, 0, 0xf0fcffa0, 38),
             POINTS(-22, -28, -22, -28, -38, -12, -35, 19, -15, 34, 15, 34, 35, 19, 38, -12, 22,
                    -28, 22, -28, 0, -36));
    view_colour water = colour_mix(0x58d0e0c0, 0x90f0f0e0, light);
    pen_blob(&bowl, ink_down(water, -12, colour_mix(0x1878a8d0, 0x18a0d0f0, light), 32),
             POINTS(-32, -11, -32, -11, -35, 14, -16, 32, 16, 32, 35, 14, 32, -11, 32, -11));
    pen_oval(&bowl, ink_flat(colour_mix(water, 0xffffffe0, 0.5)), 0, -11, 32, 7);
    for (int i = 0; i < c->count; i++) {
        double angle = c->time * chance(i, 23, 0.7, 1.2) + 2.4 * i, y = chance(i, 24, -2, 21);
        play_pen flat = pen_stretched(&bowl, 0, y, 0.44, 0.32),
                 round = pen_turned(&flat, 0, 0, angle);
        play_pen fish = pen_at(&round, 0, -(58 - 1.2 * fmax(y, 0)) * chance(i, 25, 0.5, 1), 1);
        paint_fish(&fish, i, 9 * c->time + i);
    }
    pen_arc(&bowl, ink_flat(0xffffffb0), (throng_box){-36, -35, 36, 34}, -0.9, TURN / 2 + 0.9, 1.4);
    pen_arc(&bowl, ink_down(0xffffffe8, -20, 0xffffff10, 18), (throng_box){-29, -28, 29, 28}, -0.65,
            0.6, 4);
    pen_ring(&bowl, ink_fade(0xc8e8f8ff, -24, 0, 0xffffffff, 10, 0), 0, -29, 24, 6, 3);
    pen_arc(&bowl, ink_flat(0xe04838ff), (throng_box){-25, -31, 25, -18}, 0.1, TURN / 2 - 0.1, 2.6);
}

const play_theme pond_theme = {
    .title = "Koi Pond",
    .creatures = "koi",
    .daisy = "lily",
    .daisies = "lilies",
    .jar = "bowl",
    .accent = 0xffb088ff,
    .on_accent = 0x481820ff,
    .panel = 0x2c2048ff,
    .edge = 0xe8b0c8ff,
    .text = 0xfff0f0ff,
    .heading = 0xfff0dcff,
    .outline = 0x40204cff,
    .spark = 0xffe8c0ff,
    .mouth = 56,
    .paint_land = paint_land,
    .paint_board = paint_board,
    .paint_front = paint_front,
    .paint_air = paint_air,
    .paint_daisy = paint_lily,
    .paint_jar = paint_bowl,
    .paint_creature = paint_koi,
};
